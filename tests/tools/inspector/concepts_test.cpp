// Tests what the inspector and scenarios make of named rules, rows, timers, steps and answered hits.
#include <bestiary/tools/scenario.h>

#include "support/stage.h"
#include "tools/debugger/dialogue_view.h"
#include "tools/debugger/rule_values.h"
#include "tools/debugger/state_edges.h"
#include "tools/debugger/tick_monitor.h"

namespace bestiary::test {
namespace {

using namespace tools;
using testing::ElementsAre;
using testing::HasSubstr;

Draft trader_game() {
    return Draft()
        .game(R"toml(
on.level = ["spawn(trader)"]
timers = ["sale"]
vars = { coins = 0, prize.row = "items", bag.each = "items" }
define = { limit = 3, rich = "coins > limit", "buy(item)" = "bag[item] += 1; coins -= item.price if coins >= item.price" }
tables.items = { potion = { price = 5, text = "Potion" }, sword = { price = 30, glow = "#ff8000" } })toml")
        .creature("ghost", "vars.bag.each = 'items'")
        .creature("trader", R"toml(
team = "t"
health = 4
vars = { plan = ["rest", "work"], bag.each = "items" }
define = { healthy = "health > max_health / 2", calm = "healthy and not game.rich", flee_if_weak = "go(rest) if not healthy" }
do = ["emit(fine) if calm", "flee_if_weak; flee_if_weak"]
on.incoming = ["refuse if event.damage > 5", "event.damage *= 2"]
states.idle.steps = ["wait(0.1); go(plan)"]
states.rest = { go = ["plan if time > 9"], enter = ["go(idle if healthy else work) if time > 9"] }
states.work.steps = ["wait_until(not healthy)"])toml");
}

std::string outcome_of(Draft draft, const std::string& toml) {
    const ScenarioOutcome outcome = run_scenario({draft.file("tests/t.toml", toml).source()}, "tests/t.toml");
    return outcome.problems.empty() ? "passed" : outcome.problems.front().message;
}

TEST(Inspector, ShowsANamedRuleByNameWithWhatItReadAndStandsFor) {
    Stage stage(trader_game());
    const Simulation& sim = simulation_of(stage.world);
    const Slot slot = stage.first("trader").slot;
    const Kind& kind = sim.kind_of(slot);
    const Node& rule = *kind.script.each_tick[0].source;
    EXPECT_EQ(rule_values(sim, rule, slot), "calm = true (health = 4, max_health = 4, game.coins = 0)");
    std::vector<std::string> names;
    for (const Node* entry : named_rules_in(sim, rule, slot)) names.push_back(entry->key);
    EXPECT_THAT(names, testing::IsSupersetOf({"calm", "healthy"}));
    EXPECT_THAT(rule_values(sim, *kind.states[2].script.steps[0].source, slot), HasSubstr("healthy = true"));
    EXPECT_EQ(rule_values(sim, *kind.states[1].script.transitions[0].source, slot), "plan = rest, time = 0");
    const Table& items = sim.game->tables[0];
    EXPECT_EQ(cells_text(sim, items, items.rows[1]), "price = 30, glow = #ff8000");
}

TEST(Inspector, ShowsTheNodeTheLineAndTheVariablesOfAConversation) {
    Stage stage(Draft()
                    .game("vars = { gold = 5, unrelated = 0, met = false }\non.press.left = ['talk(Start)']")
                    .file("dialogue/a.yarn",
                          "title: Start\n---\n<<wait 1>>\n<<jump Shop>>\n===\ntitle: Shop\n---\n"
                          "Ann: You have {$gold}.\n-> Buy\n    <<set $met to true>>\n-> Leave\n===\n"));
    const Simulation& sim = simulation_of(stage.world);
    EXPECT_EQ(view_dialogue(sim).node, "");
    std::vector<std::string> names;
    for (const VariableId id : view_dialogue(sim).variables)
        names.push_back(sim.game->variables[static_cast<std::size_t>(id)].name);
    EXPECT_THAT(names, testing::UnorderedElementsAre("gold", "met"));

    stage.press(Action::left);
    stage.run(10);
    const DialogueView waiting = view_dialogue(sim);
    EXPECT_EQ(waiting.node, "Start");
    ASSERT_NE(waiting.line, nullptr);
    EXPECT_EQ(place_text(*waiting.line), "dialogue/a.yarn:3");

    stage.run(90);
    const DialogueView asking = view_dialogue(sim);
    EXPECT_EQ(asking.node, "Shop");
    EXPECT_EQ(asking.speaker, "Ann");
    ASSERT_NE(asking.line, nullptr);
    EXPECT_EQ(place_text(*asking.line), "dialogue/a.yarn:8");
    ASSERT_EQ(asking.choices.size(), 2);
    EXPECT_EQ(asking.choices[1]->text, "Leave");
    EXPECT_THAT(asking.visits, ElementsAre("Start 1"));
}

TEST(Inspector, NamesTheSlowestRuleOnlyWhileAskedTo) {
    Stage stage(Draft()
                    .game("enter = ['spawn(a, copies = 200)', 'spawn(b, copies = 200)']")
                    .creature("a", "team = 't'\nvars.n = 0\ndo = [\n'n = count(t, it.n + n > 1)',\n]")
                    .creature("b", "like = 'a'"));
    TickMonitor monitor(stage.world);
    stage.run(2);
    EXPECT_THAT(monitor.rule_profile().slowest(5), testing::IsEmpty());
    monitor.times_rules = true;
    stage.run(2);
    const std::vector<RuleProfile::Cost> slowest = monitor.rule_profile().slowest(5);
    ASSERT_EQ(slowest.size(), 1) << "the two kinds share the rule";
    EXPECT_EQ(slowest[0].place, "creatures/a.toml:4");
    EXPECT_EQ(slowest[0].text, "n = count(t, it.n + n > 1)");
    EXPECT_GT(slowest[0].ms, 0);
}

TEST(Inspector, HasAnEdgeForEachStateThatARuleCanChoose) {
    const Content content = trader_game().content();
    const Kind& kind = game_of(content).kind(*content.kind("trader"));
    std::vector<std::string> edges;
    for (const auto& [from, to, label] : state_edges(game_of(content), kind))
        edges.push_back(state_name(kind, from) + ">" + state_name(kind, to) + " " + label);
    EXPECT_THAT(edges, ElementsAre("any>rest do: flee_if_weak; flee_if_weak", "idle>rest steps", "idle>work steps",
                                   "rest>rest plan if time > 9", "rest>work plan if time > 9",
                                   "rest>idle enter if time > 9", "rest>work enter if time > 9"));
}

TEST(Inspector, RecallsHitsAndTheStepThatChangedTheState) {
    Stage stage(trader_game());
    const CreatureId trader = stage.first("trader"), ghost = stage.spawn("ghost");
    stage.run(2);
    TickMonitor monitor(stage.world);
    monitor.watch(trader);
    stage.world.creature(trader).damage(9);
    stage.world.creature(trader).damage(0.5, ghost);
    stage.run(10);
    ASSERT_EQ(monitor.hits().size(), 2U);
    EXPECT_EQ(monitor.hits()[0].outcome, "took 1 from ghost 2");
    EXPECT_THAT(monitor.hits()[0].rules, ElementsAre("event.damage *= 2"));
    EXPECT_EQ(monitor.hits()[1].outcome, "refused 9");
    EXPECT_THAT(monitor.hits()[1].rules, ElementsAre("refuse if event.damage > 5"));
    EXPECT_EQ(monitor.changes().at(0).rule, "steps: wait(0.1); go(plan)");
}

TEST(Scenarios, UseNamedRulesRowsAndTimers) {
    const auto expecting = [](const std::string& condition) {
        return outcome_of(
            trader_game(),
            "seconds = 0.5\nsetup = ['coins = 7; prize = sword; sale = 2', 'buy(items.potion); buy(prize)', "
            "'trader.bag[prize] = 3; damage(trader, 1)']\nexpect = ['finally " +
                condition + "']");
    };
    EXPECT_EQ(expecting("bag[potion] == 1 and bag[sword] == 0 and sale == 1.5 and not trader.healthy"), "passed");
    EXPECT_EQ(expecting("sum(items, trader.bag[it]) == 3 and (ghost.bag[prize] if ghost else 1) == 1"), "passed");
    using testing::EndsWith;
    EXPECT_THAT(expecting("rich"), EndsWith(": rich = false (coins = 2)"));
    EXPECT_THAT(expecting("coins > limit"), EndsWith(": coins = 2, limit = 3"));
    EXPECT_THAT(expecting("trader.healthy"),
                EndsWith(": trader.healthy = false (trader.health = 2, trader.max_health = 4)"));
    EXPECT_THAT(expecting("prize.price < sale"), EndsWith(": prize.price = 30, prize = sword, sale = 1.5"));
    EXPECT_THAT(expecting("trader.bag[prize] == bag[potion]"),
                EndsWith(": trader.bag[prize] = 3, prize = sword, bag[potion] = 1"));
    EXPECT_THAT(expecting("ghost.bag[prize] == 0"), HasSubstr("ghost.bag[prize] = (no such creature)"));
}

Draft parry_game(const std::string& answer) {
    return Draft()
        .game("view = 'side'\non.level = ['spawn(hero, at = point(60, 180))', 'spawn(chaser, at = point(75, 180))']")
        .creature("hero",
                  "like = 'player'\nhealth = 1\nstart = 'parry'\nstates.parry.go = ['idle if time > 9']\n" + answer);
}

TEST(Scenarios, AParryRefusesAHitThatARefundOnlyRepairs) {
    const Draft refund =
        parry_game("on.hit = ['health += event.damage if state == parry', 'go(hurt) if state != parry']");
    const Draft parry = parry_game("on.incoming = ['refuse if state == parry']");
    const std::string alive = "seconds = 1\nexpect = ['finally hero.health == 1 and hero.state == parry']",
                      health = "seconds = 1\nexpect = ['always hero.health == 1']",
                      push = "seconds = 1\nexpect = ['always hero.x == 60']";
    EXPECT_EQ(outcome_of(refund, alive), "passed");
    EXPECT_THAT(outcome_of(refund, health), HasSubstr("fails in tick 17"));
    EXPECT_THAT(outcome_of(refund, push), HasSubstr("fails in tick 21"));
    for (const std::string& scenario : {alive, health, push}) EXPECT_EQ(outcome_of(parry, scenario), "passed");
}

TEST(Scenarios, PointsHaveArithmetic) {
    const Draft game = Draft().game(
        "vars = { a = [1, 2], b = [3, 4], c = [0, 0] }\n"
        "do = ['a += b', 'a = (a + b) / 2; c = a', 'a = point(sin(clock * 1800), 0)']");
    EXPECT_EQ(game.errors(), "");
    EXPECT_EQ(outcome_of(game, "expect = ['c == point(3.5, 5) and abs(a.x - 0.5) < 0.01 within 0.02']"), "passed");
}

TEST(Scenarios, ASpawnedCreatureCanBeNamedByTheNextRule) {
    const Draft game = Draft()
                           .creature("ice", "vars.victim = 'creature'")
                           .game("on.level = ['spawn(chaser, at = point(70, 90))', 'spawn(ice, victim = chaser)']");
    EXPECT_EQ(outcome_of(game, "expect = ['ice.victim within 1']"), "passed");
}

}  // namespace
}  // namespace bestiary::test

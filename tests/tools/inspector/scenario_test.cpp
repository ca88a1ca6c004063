// Tests scenarios, which are the scripted tests in a game's `tests` folder.
#include <bestiary/creature.h>
#include <bestiary/tools/scenario.h>
#include <bestiary/tools/workbench.h>
#include <gmock/gmock.h>

#include "host/desktop/input_script.h"
#include "support/yard.h"

namespace bestiary::test {

using namespace host;

namespace {

using testing::HasSubstr;

Program counting_game() {
    return {{.files = {{"game.toml",
                        "vars.n = 0\ndo = ['n += 1']\nlevels = ['one.txt']\nlegend = { '@' = 'hero', g = 'goblin' }"},
                       {"one.txt", "@........."},
                       {"tests/near.txt", "@..g"},
                       {"tests/walk.inputs", "1 +right\n31 -right"},
                       {"creatures/hero.toml", "like = 'player'"},
                       {"creatures/goblin.toml", "like = 'chaser'"}}}};
}

std::string verdict(const std::string& toml, Program program = counting_game(), bool twice = false) {
    program.game.files["tests/t.toml"] = toml;
    const ScenarioOutcome outcome = run_scenario(program, "tests/t.toml", {twice});
    std::string text;
    for (const Problem& problem : outcome.problems) text += to_string(problem) + "\n";
    return text.empty() ? "passed in " + std::to_string(outcome.ticks) : text + (outcome.picture ? "pictured" : "");
}

TEST(Scenarios, EachFormPassesAndFailsOnItsOwnTick) {
    EXPECT_EQ(verdict("expect = ['n == 30 within 0.5']"), "passed in 30");
    EXPECT_EQ(verdict("expect = ['n == 10 within 5']"), "passed in 10");
    EXPECT_EQ(verdict("expect = ['n == 31 within 0.5']"),
              "tests/t.toml:1: \"n == 31 within 0.5\" fails in tick 30 (0.50 s): n = 30\npictured");
    EXPECT_EQ(verdict("seconds = 1\nexpect = ['always n <= 60', 'never n > 60', 'finally n == 60']"), "passed in 60");
    EXPECT_THAT(verdict("seconds = 1\nexpect = ['always n < 60']"), HasSubstr("tick 60"));
    EXPECT_THAT(verdict("seconds = 1\nexpect = ['never n == 7']"), HasSubstr("tick 7"));
    EXPECT_THAT(verdict("seconds = 1\nexpect = ['finally n == 59']"), HasSubstr("tick 60"));
}

TEST(Scenarios, ACreatureThatIsNotThereSatisfiesNothing) {
    for (const char* line :
         {"goblin.y <= 64 within 1", "always goblin.health < 9", "never goblin.was_hit", "finally not goblin.was_hit"})
        EXPECT_THAT(verdict(std::string("seconds = 1\nexpect = '") + line + "'"), HasSubstr("(no such creature)"))
            << line;
    EXPECT_EQ(verdict("seconds = 1\nexpect = ['always not goblin or goblin.health > 0', 'finally count(goblin) == 0']"),
              "passed in 60");
}

TEST(Scenarios, AMapSetupAndInputsOfTheirOwn) {
    EXPECT_THAT(verdict("level = 'tests/near.txt'\nseconds = 3\nexpect = ['never hero.was_hit']"),
                HasSubstr("hero.was_hit = true"));
    EXPECT_EQ(verdict("setup = ['spawn(goblin, at = point(90, 8))', 'goblin.health = 7']\nexpect = ['goblin.health == "
                      "7 within 1']"),
              "passed in 1");
    for (const char* inputs : {"'tests/walk.inputs'", "['1 +right', '31 -right']"})
        EXPECT_EQ(verdict(std::string("expect = ['finally hero.x > 30']\ninputs = ") + inputs), "passed in 31");
}

TEST(Scenarios, InputsCanWaitForTheGame) {
    const std::string waiting =
        "inputs = ['1 +right', 'until hero.x > 60', '1 -right',\n'until n >= 100', '5 +attack']\n";
    EXPECT_EQ(verdict(waiting + "expect = ['hero.state == attack and hero.x < 64 within 2']"), "passed in 105");
    EXPECT_EQ(verdict(waiting + "expect = ['always n > 0']"), "passed in 105");
    EXPECT_THAT(verdict("inputs = ['until n < 0', '1 +right']\nexpect = ['always n > 0']"),
                HasSubstr("in tick 3600 the inputs are still waiting"));
    EXPECT_THAT(verdict(waiting + "seconds = 1\nexpect = ['always n > 0']"),
                HasSubstr(R"(t.toml:2: in tick 60 the inputs are still waiting until "n >= 100")"));
}

TEST(Scenarios, MistakesHaveALineAndAFix) {
    const std::pair<const char*, const char*> cases[] = {
        {"seconds = 1", "t.toml:1: this scenario expects nothing"},
        {"expect = ['always n > 0']", "say how long it is"},
        {"\nexpect = ['n > 0']", "t.toml:2: this does not say when"},
        {"expect = ['n > 0 within 3s']", "with no unit"},
        {"expect = ['never n > 0 within 3']", "do not go together"},
        {"expect = ['hero.helth > 0 within 3']", "did you mean \"health\"?"},
        {"expect = ['chance(0.5) within 3']", "t.toml:1"},
        {"expect = ['true within 1']\ninputs = [\n'1 +right',\n'2 +jmup']", "t.toml:4: "},
        {"expect = ['true within 1']\nlevel = 4", "t.toml:2: \"level\" must be"},
        {"expect = ['true within 1']\nlevel = 'nowhere.txt'", "t.toml:2: there is no map"},
        {"expect = ['true within 1']\nsave = 'one.txt'", "one.txt: this is not a saved game"},
        {"expect = ['true within 1']\nsave = 'a'\nseed = 1", "t.toml:3: \"save\" already gives the seed"},
        {"expect = ['true within 1']\nsetup = ['goblin.health = 1']", "t.toml:2: the creature that this sets is not"},
        {"expect = ['true within 2']\nseconds = 1", "t.toml:2: this ends before"},
        {"expect = ['true within 1']\ninputs = 'walk.inputs'", "did you mean \"tests/walk.inputs\"?"},
        {"expect = ['true within 1']\ninputs = '''\n1 +right\n'''", "write these as a list"},
        {"expects = ['true within 1']", "did you mean \"expect\"?"},
    };
    for (const auto& [toml, message] : cases) {
        EXPECT_THAT(verdict(toml), HasSubstr(message));
        EXPECT_THAT(verdict(toml), testing::Not(HasSubstr("pictured")));
    }
}

TEST(Twice, NamesTheTickAndTheValueThatHiddenStateChanged) {
    Program honest = counting_game(), cheating = honest;
    honest.after_tick = [](World& world) {
        world.creature(world.creatures()[0]).set("health", static_cast<int>(world.tick()));
    };
    cheating.after_tick = [calls = 0](World& world) mutable {
        if (++calls == 21) world.creature(world.creatures()[0]).set("health", 1);
    };
    const std::string toml = "seconds = 1\nexpect = ['finally n == 60']";
    EXPECT_EQ(verdict(toml, honest, true), "passed in 60");
    EXPECT_EQ(verdict(toml, cheating), "passed in 60");
    EXPECT_THAT(verdict(toml, cheating, true),
                HasSubstr(R"(tick 11 came out differently when it was played again, in "health" of hero 1)"));
}

TEST(InputScripts, TheLinesWrittenForAnyInputsGiveThemBack) {
    const Content content = yard().content();
    std::vector<Input> inputs;
    Input input;
    input.players[0].held = 5;
    for (std::uint32_t tick = 0; tick < 400; ++tick) {
        for (std::uint32_t change = 0; change < 4; ++change) {
            const auto roll = [&](std::uint32_t stream, int most) {
                return static_cast<int>(random_between(random_bits(change, stream, tick), 0, most));
            };
            PlayerInput& player = input.players[static_cast<std::size_t>(roll(0, 1))];
            roll(1, 1) == 0 ? player.press(static_cast<Action>(roll(2, 1)))
                            : player.release(static_cast<Action>(roll(2, 1)));
            if (roll(3, 9) == 0) player.axis(Axis::move_x) = static_cast<std::int16_t>(roll(4, 2048) - 1024);
            if (roll(5, 9) == 0) player.pointer = {roll(6, 300), -roll(7, 9)};
            if (roll(8, 19) == 0) player.tap({roll(6, 300), 4});
        }
        inputs.push_back(input);
        input.next_tick();
    }
    std::string text;
    for (const std::string& line : InputScript::lines_for(inputs, content)) text += line + "\n";
    InputScript script = InputScript::parse(text, "", content).or_exit();
    for (std::size_t i = 0; i < inputs.size(); ++i)
        ASSERT_EQ(script.input_for(static_cast<std::int64_t>(i) + 1), inputs[i]) << i;
}

TEST(Diagrams, HaveEveryWayOfChangingStateAndKeepNamesAsText) {
    const Content content = Draft()
                                .creature("imp", R"x(
        any = ["gone if (health) <= 0"]
        on.press.attack = ["go('a\"|b') if not done"]
        states.idle = {}
        states.'a"|b'.go = ["idle"])x")
                                .content();
    const KindId imp = content.kind("imp").or_exit();
    EXPECT_EQ(brain_diagram(content, imp, DiagramFormat::mermaid), R"x(flowchart TD
    s0[["idle"]]
    s1("a#34;#124;b")
    any((any))
    gone((gone))
    any -.->|"(health) #60;= 0"| gone
    any -.->|"on.press.attack if not done"| s1
    s1 -->|"at once"| s0
)x");
    EXPECT_THAT(brain_diagram(content, imp, DiagramFormat::dot), HasSubstr(R"(s1 [label="a\"|b"];)"));
}

}  // namespace
}  // namespace bestiary::test

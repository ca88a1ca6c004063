// Holds the results of planned selectors to those of a plain scan, and checks that crowds can afford them.
#include <random>

#include <fmt/core.h>

#include <bestiary/parallel.h>

#include "support/stage.h"

namespace bestiary::test {
namespace {

using testing::IsEmpty;

class Backwards final : public Workers {
public:
    int count() const override { return 4; }
    void parallel_for(int jobs, const std::function<void(int)>& job) override {
        while (jobs-- > 0) job(jobs);
    }
};

// Writes random rules. Each selector's condition starts with "@", which stands for what decides how it is evaluated.
class RuleWriter {
public:
    explicit RuleWriter(unsigned seed) : dice_(seed) {}

    int below(int limit) { return static_cast<int>(dice_() % static_cast<unsigned>(limit)); }
    std::string one_of(std::initializer_list<const char*> texts) {
        return texts.begin()[below(static_cast<int>(texts.size()))];
    }

    std::string condition() {
        std::string text = "@";
        for (int parts = below(4); parts > 0; --parts) text += " and " + part();
        return text;
    }

    std::string creature() {
        const std::string word = one_of({"nearest", "nearest", "first", "pick"});
        return word + "(" + arguments() + ")";
    }

    std::string number() {
        if (below(2) == 0) return "count(" + arguments() + ")";
        const std::string term = one_of({"it.n", "it.health", "it.m * 2", "it.x - x", "it.mate.n"});
        return "sum(" + arguments(term + ", ") + ")";
    }

    // `may_change_others` is false for rules that are to run in parallel.
    std::string statement(bool may_change_others) {
        std::string text;
        switch (below(may_change_others ? 10 : 6)) {
            case 0: text = "mate = " + creature(); break;
            case 1: text = "mate = mate." + creature(); break;
            case 2:
            case 3: text = "seen = seen % 1000 * 3 + " + number(); break;
            case 4: text = "n = " + number() + " % 4"; break;
            case 5:
                text = one_of({"n = roll(0, 3)", "m = roll(0, 3)", "health = roll(0, 3)", "facing += 90", "go(busy)"});
                break;
            case 6:
                text = one_of({"hunt(mate)", "game.level_up = n", "mate.n = 2", "spawn(blue) if chance(0.1)"});
                break;
            case 7: text = "send(all(" + arguments() + "), poke, n) if chance(0.02)"; break;
            default:
                text = "all(" + arguments() + ").";
                text += one_of({"n = m", "seen = x", "gifts += n", "gifts -= 1", "n += 1", "health -= 0.001"});
        }
        return text.find(" if ") == std::string::npos && below(3) == 0 ? text + " if chance(0.3)" : text;
    }

    std::string statements(int count, bool may_change_others) {
        std::string text;
        while (count-- > 0) text += "'" + statement(may_change_others) + "', ";
        return text;
    }

private:
    std::string arguments(const std::string& term = "") {
        const std::string group = one_of({"foes", "red", "blue", "mob", "mob", "quarry"});
        return group + ", " + term + condition();
    }

    std::string part() {
        switch (below(5)) {
            case 0:
                return one_of({"it.health > 0", "it.health <= 0", "it.n > 1", "it.state == idle", "it.facing < 180",
                               "it.is(foes)", "it.mate.n == 1", "it.n < game.level_up", "it.distance(red) < 90",
                               "it.time > 0.02", "it.owner", "m > 0"});
            case 1:
                return one_of({"it.n == n", "m == it.m", "it.mate == self", "it.owner == self", "it.target == self",
                               "it.kind == kind", "it == mate", "it != self", "it != self"});
            case 2:
                return one_of({"distance(it) < 48", "distance(it) <= 32", "16 * n > distance(it)", "inside(cone, it)",
                               "distance(it) < it.m * 20", "it.distance(mate) <= 48", "it.distance(self) < 64"});
            case 3: return one_of({"it.n < n", "it.n >= m", "it.m != m", "health < it.health", "it.x <= x"});
            default: return one_of({"(it.n == n or it.m == m)", "it.n + n == 3", "distance(it) > 40", "it.m == 1"});
        }
    }

    std::mt19937 dice_;
};

std::string replaced(std::string text, const std::string& start) {
    for (std::size_t at = 0; (at = text.find('@', at)) != std::string::npos;) text.replace(at, 1, start);
    return text;
}

// A condition in C++ might do anything, so a selector that has one tests every member in turn.
Content random_game(unsigned seed, int reds, const std::string& condition_start, std::string& rules) {
    RuleWriter writer(seed);
    const bool is_serial = reds < 512 || seed % 3 == 0;
    Draft draft;
    draft.extensions().condition("plain", [](const Creature&) { return true; });
    rules.clear();
    for (const char* kind : {"red", "blue", "green"}) {
        std::string text = fmt::format("team = '{}s'\n", kind) + R"(
            tags = ["mob"]
            health = 3
            shapes.cone = { radius = 70, arc = 100 }
            vars = { n = 0, m = 0, seen = 0, gifts = 0, mate = "creature", quarry = ["red", "green"] }
            any = ["die if health <= 0"]
            states.idle.do = ["wander if m > 1"]
            states.die.go = []
            on.poke = ["seen = seen % 1000 * 2 + event.value; n = event.value"]
        )";
        text += "target = '" + writer.creature() + "'\n";
        text += "enter = ['n = roll(0, 3); m = roll(0, 3); quarry = next(quarry) if plain and chance(0.7)', ";
        text += "'send(self, poke) if chance(0.5)', " + writer.statements(1, false) + "]\n";
        text += "do = [" + writer.statements(3, is_serial) + "]\n";
        text += "on.touch.green = [" + writer.statements(1, true) + "]\n";
        text += "states.busy.go = ['idle if " + writer.number() + " % 2 == 0', 'gone if chance(0.1)']\n";
        text += "states.idle.go = ['busy if chance(0.2)']\n";
        draft.creature(kind, replaced(text, condition_start));
        rules += text;
    }
    // Creatures on whole tiles are often equally far apart, and exactly at a radius.
    std::vector<std::string> rows(30, std::string(40, '.'));
    for (int i = 0; i < reds + 60; ++i) {
        std::size_t cell = 0;
        do cell = static_cast<std::size_t>(writer.below(1200));
        while (rows[cell / 40][cell % 40] != '.');
        rows[cell / 40][cell % 40] = i < reds ? 'r' : "bg"[i % 2];
    }
    return draft
        .level(rows, "vars.level_up = 1\ndo = ['level_up = roll(0, 3)', 'spawn(green, at = centre, copies = 5)']",
               "r = 'red'\nb = 'blue'\ng = 'green'")
        .content();
}

void expect_same_as_scan(unsigned seed, int reds, int ticks) {
    std::string rules;
    World planned(random_game(seed, reds, "true", rules)), scanned(random_game(seed, reds, "plain", rules));
    Backwards workers;
    planned.use_workers(&workers);
    for (int tick = 0; tick <= ticks; ++tick) {
        ASSERT_EQ(planned.hash(), scanned.hash()) << "seed " << seed << ", tick " << tick << "\n" << rules;
        planned.step();
        scanned.step();
    }
}

unsigned games_to_try(unsigned usual) {
    const char* factor = std::getenv("BESTIARY_SELECTOR_ROUNDS");
    return usual * (factor != nullptr ? static_cast<unsigned>(std::atoi(factor)) : 1);
}

TEST(SelectorPlans, GiveWhatAPlainScanGives) {
    for (unsigned seed = 0; seed < games_to_try(40) && !HasFailure(); ++seed) expect_same_as_scan(seed, 80, 5);
}

TEST(SelectorPlans, GiveWhatAPlainScanGivesInParallelJobs) {
    for (unsigned seed = 0; seed < games_to_try(3) && !HasFailure(); ++seed) expect_same_as_scan(seed, 530, 2);
}

TEST(SelectorPlans, FollowWhatCppChanges) {
    Draft draft;
    draft.game("enter = ['spawn(a, copies = 200)']")
        .creature("a",
                  "vars = { n = 0, seen = 0 }\non.turn = ['seen = count(a, it.n == 0); mark']\n"
                  "enter = ['send(self, turn)']");
    draft.extensions().action("mark", [](Creature& self) { self.set("n", 1); });
    Stage stage(draft);
    stage.run(2);
    Number left = 200;
    for (const CreatureId id : stage.world.creatures())
        EXPECT_EQ(stage.number("seen", id), std::exchange(left, left - 1));
    EXPECT_EQ(left, 0);
}

TEST(SelectorPlans, SumsStopAtTheLimitOfANumber) {
    Stage stage(Draft()
                    .game("enter = ['spawn(a, copies = 100)']")
                    .creature("a", "vars = { big = 1000000000000, n = 0 }\ndo = ['n = sum(a, it.big, it != self)']"));
    stage.run();
    for (const CreatureId id : stage.world.creatures()) EXPECT_EQ(stage.number("n", id).raw, INT64_MAX);
}

TEST(SelectorPlans, KindsThatShareASpatialHashAreSearchedTogether) {
    Draft draft;
    draft.level(std::vector<std::string>(20, std::string(40, '.')))
        .creature("bell",
                  "team = 'b'\nvars = { near = 0, touched = 0 }\non.touch.odd = ['touched += 1']\n"
                  "do = ['near = count(odd, distance(it) < 70); noise']");
    for (int i = 0; i < 12; ++i) {
        draft.creature(fmt::format("k{}", i),
                       fmt::format("team = 'm'\ntags = ['{}']\nsenses.hearing = {}\nvars.heard = false\n"
                                   "on.noise = ['heard = true']\ndo = ['wander if false']",
                                   i % 2 == 1 ? "odd" : "even", i < 6 ? 50 : 170));
    }
    Stage stage(draft);
    const CreatureId bell = stage.spawn("bell", {120, 100});
    std::vector<CreatureId> row;
    for (int i = 0; i < 12; ++i) row.push_back(stage.spawn(fmt::format("k{}", i), {100 + 20 * i, 100}));
    stage.run(2);
    EXPECT_EQ(stage.number("near", bell), 2);
    EXPECT_EQ(stage.number("touched", bell), 2);
    std::string heard;
    for (const CreatureId id : row) heard += std::get<bool>(stage.variable("heard", id).value) ? 'x' : '.';
    EXPECT_EQ(heard, "xxxx..xxxx..");
}

// Going through every member for each of 8,000 creatures would pass the tick's limit on effort.
TEST(SelectorPlans, LetEveryCreatureOfACrowdAsk) {
    const std::vector<std::string> field(200, std::string(200, '.'));
    for (const char* rule :
         {"n = count(a, it.health > 0)", "n = count(a, it.owner == self)", "n = count(a, it.n == n)",
          "n = count(a, it.x < x and it != self)", "n = sum(a, it.x, it != self)", "mate = pick(a, it != self)",
          "mate = first(a, it.n == n)", "mate = nearest(a, it.health < it.max_health)",
          "mate = nearest(a, it.health < health)", "mate = nearest(a, it.distance(self) < 1 and it.n + n > 5)",
          "n = count(a, distance(it) < it.health)", "all(a).n = 1", "all(a, it.health > 0).n += 1"}) {
        // A write to all from each creature as it spawns has a different set of members every time.
        const std::string keys = fmt::format("vars = {{ n = 0, mate = 'creature' }}\nenter = ['{}']\ndo = ['{}']",
                                             std::string_view(rule).starts_with("all") ? "n = 0" : rule, rule);
        Stage stage(Draft()
                        .level(field, "do = ['spawn(a, at = random_point(), copies = 8000) if not a']")
                        .creature("a", "health = 3\n" + keys));
        stage.run(2);
        EXPECT_EQ(stage.count("a"), 8000);
        EXPECT_THAT(stage.ticks_of(Event::Type::overload), IsEmpty()) << rule;
    }
}

}  // namespace
}  // namespace bestiary::test

// Games that are written by a generator, whose every choice is made by a byte of the input. Changing a text seldom
// leaves it well typed, so this is how the fuzzer gets to play rules that are deeply combined.
#include <fmt/format.h>

#include "core/random.h"
#include "fuzz/subjects.h"
#include "support/stage.h"

namespace bestiary::fuzz {
namespace {

constexpr const char* shared_keys = R"toml(
timers = ["reload", "charge"]
[vars]
n = 1
spot = [8, 8]
mate = "creature"
plan = ["idle", "busy"]
prize = { row = "items", first = "sword" }
bag = { each = "items", first = "it.price" }
charge = { each = "items" }
[define]
healthy = "health > max_health / 2 + n"
worth = "bag[prize] * prize.price"
"twice(a)" = "a * 2"
"gain(a)" = ["n = a % 50 if not healthy", "bag[prize] += 1 if n > 2"]
)toml";

constexpr const char* tables = R"toml(
[tables]
items = { potion = { price = 5, weight = 3, at = [1, 2] }, sword = { price = 9, better = "axe" }, axe = {}, none = {} }
loot = { spark.weight = 2, none = {} }
)toml";

// Each function returns the text of a part of a rule. In the patterns, `$` and a letter stand for another part.
class GameWriter {
public:
    explicit GameWriter(std::string_view choices) : choices_(choices) {}

    std::string creature() {
        std::string text = "like = ['base', 'trait']\n";
        // Most kinds change only themselves in `do`, because only then do they run it on several threads.
        text += list("do", below(4) == 0 ? "$A if $F" : "$S if $F", 3);
        text += list("enter", "$A", 1) + list("on.reload", "$A; $A", 1) + list("on.hit", "$A if $F", 1);
        text += list("on.incoming", "$H; $A if $F", 2);
        text += list("on.wall", "facing = angle(event.normal); $A", 1) + list("any", "$T if every(0.1) and $F", 1);
        for (const std::string state : {"states.idle", "states.busy"})
            text += list(state + ".steps", "$A; $W if $F", 3) + list(state + ".go", "$T if time > 0.05 and $F", 1);
        return text;
    }

private:
    using Patterns = std::initializer_list<std::string_view>;

    std::size_t below(std::size_t count) {
        return next_ < choices_.size() ? static_cast<unsigned char>(choices_[next_++]) % count : 0;
    }

    std::string list(const std::string& key, std::string_view pattern, int count) {
        std::string text = key + " = [";
        for (; count > 0; --count) text += '"' + fill(pattern) + "\", ";
        return text + "]\n";
    }

    std::string fill(std::string_view pattern) {
        std::string text;
        ++depth_;
        for (std::size_t i = 0; i < pattern.size(); ++i)
            text += pattern[i] == '$' ? part(pattern[++i]) : std::string(1, pattern[i]);
        --depth_;
        return text;
    }

    std::string one_of(Patterns patterns) { return fill(patterns.begin()[below(patterns.size())]); }

    // Selectors cannot stand inside each other, and only leaves are written past a certain depth.
    std::string value(Patterns leaves, Patterns branches, Patterns selectors) {
        const std::size_t which = depth_ > 4 ? 0 : below(is_in_selector_ ? 4 : 5);
        if (which < 4) return one_of(which < 2 ? leaves : branches);
        is_in_selector_ = true;
        std::string text = one_of(selectors);
        is_in_selector_ = false;
        return text;
    }

    std::string part(char letter) {
        switch (letter) {
            case 'N':
                return value(
                    {"n", "2", "0.05", "-1", "9000000000000", "reload", "health", "worth", "x", "game.n", "time"},
                    {"($N + $N)",  "($N * $N)",  "($N / $N)",          "twice($N)",    "sqrt($N)",
                     "sin($N)",    "length($P)", "angle($P)",          "bag[$R]",      "charge[$R]",
                     "$R.price",   "$R.index",   "($N if $F else $N)", "$C.n",         "$C.worth",
                     "$C.bag[$R]", "$C.frame",   "$C.distance($P)",    "game.bag[$R]", "random(0, $N)"},
                    {"count(items, bag[it] > $N)", "sum(items, it.price * $N)", "sum(boss, it.n, $F)"});
            case 'F':
                return value({"true", "healthy", "blocked", "reload == 0", "plan == busy", "not mate", "every(0.05)"},
                             {"$N < $N", "($F and $F)", "($F or not $F)", "$C.healthy", "$C.sees", "$C.grounded",
                              "$C.is(boss)", "$C.in_reach", "$C.moving", "$R == axe", "chance(0.5)"},
                             {"count(boss, it.healthy and $F) > 0", "first(items, it.price > $N) == prize"});
            case 'P':
                return value({"position", "spot", "velocity", "goal"},
                             {"($P + $P)", "($P * $N)", "($P / $N)", "direction($N)", "$R.at", "$C.position",
                              "$C.velocity", "$C.ahead($N)", "($P if $F else $P)"},
                             {"nearest(boss, $F).spot"});
            case 'R':
                return value({"prize", "items.potion", "next(prize)"},
                             {"items[$N]", "items[$R.better]", "$C.prize", "($R if $F else $R)"},
                             {"pick(items)", "pick(items, $F, weight = $N)", "first(items, bag[it] > $N)"});
            case 'C':
                return value({"self", "mate", "owner", "target", "boss"}, {"$C.mate", "(mate if $F else game)"},
                             {"nearest(boss)", "pick(boss, $F)"});
            case 'T': return one_of({"idle", "busy", "plan"});
            case 'S':
                return one_of({"n = $N", "gain($N)", "prize = $R", "bag[$R] += $N",
                               "bag[all(items, it.price > n)] = $N", "reload = 0.05", "charge[$R] = $N", "spot += $P",
                               "spot *= $N", "mate = $C", "plan = next(plan)", "move($N)", "push($P)",
                               "face($P, rate = $N)", "go(plan)", "go(idle if $F else busy)"});
            case 'A':
                return one_of({"$S", "$S", "$S", "damage($C, $N)", "damage(all(boss), 1)", "$C.n = $N",
                               "$C.bag[$R] = $N", "game.bag[$R] += 1",
                               "mate = spawn(spark, n = copy, mate = mate); send(mate, reload)",
                               "spawn(pick(loot), at = $P)", "hunt($C)"});
            case 'W': return one_of({"wait(0.05)", "wait($N)", "wait_until($F)", "move_to($P); wait(0.1)", "go(plan)"});
            default:
                return one_of(
                    {"refuse", "event.damage /= $N", "event.knockback = $N", "event.stop = $N", "mate = event.weapon"});
        }
    }

    std::string_view choices_;
    std::size_t next_ = 0;
    int depth_ = 0;
    bool is_in_selector_ = false;
};

constexpr std::size_t min_choices = 64;

Inputs generated_seeds() { return {random_choices(0), random_choices(1)}; }

bool becomes_a_program(const std::string& input) {
    if (input.size() < min_choices) return false;
    return plays(bake(generated_game(input, 6)), 20);
}

}  // namespace

std::string random_choices(std::uint32_t seed) {
    std::string choices;
    for (std::uint32_t i = 0; i < 1000; ++i) choices += static_cast<char>(core::random_bits(20, seed, i));
    return choices;
}

GameSource generated_game(std::string_view choices, int crowd) {
    GameWriter writer(choices);
    test::Draft draft;
    draft.game(fmt::format(R"toml(
on.level = ["spawn(boss, at = point(9, 9), copies = 2)", "spawn(mob, at = random_point(0), copies = {}, n = copy % 7)"]
vars = {{ n = 3, bag.each = "items" }}
{})toml",
                           crowd, tables));
    draft.creature("base", "health = 9\nstates = { idle = {}, busy.hit = { radius = 4, frames = [0, 0] } }");
    draft.creature("trait", shared_keys);
    draft.creature("spark", "like = 'trait'\non.reload = ['n += 1']\nany = ['gone if time > 0.03']");
    draft.creature("mob", "team = 'mobs'\n" + writer.creature());
    draft.creature("boss", "team = 'players'\n" + writer.creature());
    return draft.source();
}

std::vector<Subject> generated_subjects() { return {{"programs", false, generated_seeds, becomes_a_program}}; }

}  // namespace bestiary::fuzz

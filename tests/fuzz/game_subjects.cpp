// What a maker types: TOML files, text levels, rules and inputs.
#include "fuzz/subjects.h"
#include "host/desktop/input_script.h"
#include "language/compile.h"
#include "model/game.h"
#include "support/yard.h"

namespace bestiary::fuzz {

using namespace host;
using namespace language;

namespace {

// An input holds several files, each after a line of this and its name.
constexpr std::string_view file_mark = "\n=== ";

Inputs folder_seeds() {
    Inputs seeds;
    std::vector<GameSource> games{project_game("tests/portable/arena"), project_game("tests/fuzz/games/side"),
                                  project_game("tests/fuzz/games/first-person"),
                                  project_game("tests/fuzz/games/composed")};
    for (const char* name : {"bombs", "boss", "door", "screens", "tap", "upgrades", "weapons"})
        games.push_back(project_game(std::string("examples/cookbook/") + name));
    for (const GameSource& game : games) {
        std::string& seed = seeds.emplace_back();
        for (const auto& [path, text] : game.files) seed.append(file_mark).append(path).append("\n").append(text);
    }
    return seeds;
}

Result<Content> bake_folder(const std::string& input) {
    static const test::Draft with_sheet;
    GameSource game = with_sheet.source();
    for (std::size_t at = input.find(file_mark); at != std::string::npos;) {
        const std::size_t name = at + file_mark.size(), text = input.find('\n', name);
        if (text == std::string::npos) break;
        at = input.find(file_mark, text + 1);
        game.files[input.substr(name, text - name)] = input.substr(text + 1, at - text - 1);
    }
    return bake(game);
}

// The first line is a condition, the second a statement and the third a number. Any further lines are a step, a rule
// of `on.incoming`, a named value and a named rule.
Inputs rule_seeds() {
    return {
        "sees and distance <= 28 or not (lost > 2)\nblows += 1; mood = cross if health < max_health / 2\n2",
        ("count(goblin, it.mood == calm and it != self) > 1\n"
         "spawn(goblin, at = random_point(8), blows = 3) if every(0.1)\nblows * tile"),
        "time >= 0.05\nsend(all(monsters, it.health > 0), rally); body.speed *= 1.5\nmin(blows, 3) + abs(-2)",
        "target and done\nkeep_distance(16, 28); face(target); target.health -= 1\nrandom(1, 4)",
        "game.score < 3\nmove_to(nearest(hero).position); game.score += blows % 2; emit(cheer, 2)\n-(1 - 3)",
        "blocked\nflee; go(gone) if time > 0.1\nhealth",
        ("named > 1 and target.healthy\nact(2); bag[prize] += 1; reload = 0.05 if reload == 0\n"
         "sum(items, bag[it] * it.price, it.rare)\nmove_to(home); wait_until(arrived); go(odd if sees else idle)\n"
         "refuse; damage(other, 1) if event.weapon.is(hero)\nprize.price if prize else items[blows].index\n"
         "prize = pick(items, it.price > amount); bag[all(items)] = 0 if healthy"),
        ("length(velocity) > sqrt(4)\npet = spawn(goblin, at = position + direction(copy * 9) * 4) if not pet\n"
         "angle(home - position) * sin(30) + cos(first(items).price)\nwait(0.05); notify('Hi'); damage(all(goblin), "
         "1)\n"
         "event.damage /= 2; event.knockback = named; event.stop = 0.1\n3\npet.blows = amount; face(pet, rate = 90)")};
}

void put_rules(Node& node, const std::vector<std::string_view>& lines) {
    for (const auto& [line, mark] : {std::pair(0, "7001 > 0"),
                                     {1, "blows = 7002"},
                                     {2, "7003"},
                                     {3, "blows = 7004"},
                                     {4, "blows = 7005"},
                                     {5, "7006"},
                                     {6, "blows = 7007"}}) {
        if (const std::size_t at = node.text.find(mark); at != std::string::npos && line < std::ssize(lines)) {
            node.text.replace(at, std::string_view(mark).size(), lines[line]);
            break;
        }
    }
    for (Node& child : node.children) put_rules(child, lines);
}

// It goes round the TOML and the baking, which would take most of the time.
bool become_rules(const std::string& input) {
    static const Content yard =
        test::yard("tables.items = { potion.price = 5, sword = { price = 9, rare = true } }\n")
            .creature("stocked",
                      "timers = ['reload']\nvars = { pet = 'creature', prize.row = 'items', bag.each = 'items' }")
            .creature("base", test::goblin_toml)
            .creature("goblin", R"toml(
like = ["base", "stocked"]
any = ["odd if 7001 > 0", "..."]
do = ["blows = 7002"]
define = { healthy = "health > 1", named = "7006", "act(amount)" = "blows = 7007" }
on.rally = ["send(self, rally)"]
on.incoming = ["blows = 7005"]
states.idle.steps = ["damage(self, 0.1)", "blows = 7004"]
states.odd = { hit = { damage = "7003" }, go = ["idle"] })toml")
            .content();
    std::vector<std::string_view> lines;
    for (std::size_t start = 0; start <= input.size(); start += lines.back().size() + 1)
        lines.push_back(std::string_view(input).substr(start, input.find('\n', start) - start));
    if (lines.size() < 3) return false;
    Package package = game_of(yard).package;
    for (Node& creature : package.creatures) put_rules(creature, lines);
    return plays(compile_game(std::move(package), {}), 12);
}

Inputs yarn_seeds() {
    return {R"yarn(title: Start
---
<<declare $pet = "cat">>
<<declare $rich = $gold > 3 xor not visited("Side")>>
Ann: You have {$gold * 2} \# and a {$pet}. <<once if $rich>> #line:a
Bob: Well? // A comment.
-> Buy <<if $gold >= 1>>
    <<set $gold -= dice(2)>>
    -> More <<once>>
        <<detour Side>>
-> Leave
    <<jump {$pet}>>
=> One <<if round($gold) is 2>>
=> Two #shadow:b
=> Two #line:b
<<shake 2 {0.5}>>
===
title: Side
tracking: never
---
<<if $pet == "dog">>
    <<return>>
<<elseif $rich>>
    <<wait 0.05>>
<<else>>
    <<stop>>
<<endif>>
<<once>>
    <<notify "Gold {$gold}">>
<<endonce>>
===
)yarn"};
}

bool become_yarn(const std::string& input) {
    static const test::Draft game = test::Draft().game("vars.gold = 5\ndo = ['talk(Start)']");
    return plays(bake(test::Draft(game).file("dialogue/a.yarn", input).source()), 60);
}

Inputs inputs_seeds() {
    return {project_file("examples/meadow.inputs"), "1 +right\n3 -right # a note\n4 tap 20 12\n5 p2 +left\n"};
}

bool become_inputs(const std::string& input) {
    static const Content yard = test::yard().content();
    Result<InputScript> script = InputScript::parse(input, "inputs", yard);
    if (!script) return false;
    World world(yard);
    for (int tick = 1; tick <= 8; ++tick) world.step(script->input_for(tick));
    return true;
}

Inputs translation_seeds() {
    return {project_file("stock/text/fr.po"), R"po(msgid ""
msgstr "Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && (n<12 || !(n>14)) ? 1 : 2);\n"
#, fuzzy
msgid "Cat"
msgstr "Kot\x21\041"
msgctxt "hud"
msgid "{n} coin for {pet}"
msgid_plural "{n} coins for {pet}"
msgstr[0] "{pet}: moneta"
msgstr[1] "{pet}: "
"{n} monety"
msgstr[2] "{n}\n{pet} {{{n}}}"
#~ msgid "Old"
)po"};
}

bool becomes_a_translation(const std::string& input) {
    const Result<Content> content = bake({.files = {{"text/pl.po", input}, {"game.toml", R"toml(
vars = { n = 0, pet = ["Cat", "Dog"] }
enter = ["language = next(language)"]
do = ["n += 1"]
hud = [{ text = "{#hud}{n} {n: coin|coins} for {pet}", wrap = 60 }, { text = "{pet} {key(jump)} {language_name}" }]
)toml"}}});
    return plays(content, 2);
}

}  // namespace

std::vector<Content> small_games() {
    std::vector<Content> games;
    for (const std::string& seed : folder_seeds()) games.push_back(bake_folder(seed).or_exit());
    for (const char* name : {"tiled", "isometric"})
        games.push_back(bake(project_game(std::string("examples/levels/") + name)).or_exit());
    return games;
}

std::vector<Subject> game_subjects() {
    return {{"folders", true, folder_seeds, [](const std::string& input) { return plays(bake_folder(input), 20); }},
            {"rules", true, rule_seeds, become_rules},
            {"translations", true, translation_seeds, becomes_a_translation},
            {"yarn", true, yarn_seeds, become_yarn},
            {"inputs", true, inputs_seeds, become_inputs}};
}

}  // namespace bestiary::fuzz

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
                                  project_game("tests/fuzz/games/first-person")};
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

// The first line is a condition, the second a statement and the third a number.
Inputs rule_seeds() {
    return {"sees and distance <= 28 or not (lost > 2)\nblows += 1; mood = cross if health < max_health / 2\n2",
            ("count(goblin, it.mood == calm and it != self) > 1\n"
             "spawn(goblin, at = random_point(8), blows = 3) if every(0.1)\nblows * tile"),
            "time >= 0.05\nsend(all(monsters, it.health > 0), rally); body.speed *= 1.5\nmin(blows, 3) + abs(-2)",
            "target and done\nkeep_distance(16, 28); face(target); target.health -= 1\nrandom(1, 4)",
            "game.score < 3\nmove_to(nearest(hero).position); game.score += blows % 2; emit(cheer, 2)\n-(1 - 3)",
            "blocked\nflee; go(gone) if time > 0.1\nhealth"};
}

void put_rules(Node& node, const std::vector<std::string_view>& lines) {
    for (const auto& [line, mark] : {std::pair(0, "7001 > 0"), {1, "blows = 7002"}, {2, "7003"}}) {
        if (const std::size_t at = node.text.find(mark); at != std::string::npos) {
            node.text.replace(at, std::string_view(mark).size(), lines[line]);
            break;
        }
    }
    for (Node& child : node.children) put_rules(child, lines);
}

// It goes round the TOML and the baking, which would take most of the time.
bool become_rules(const std::string& input) {
    static const Content yard =
        test::yard()
            .creature("goblin",
                      std::string(test::goblin_toml) +
                          "any = ['odd if 7001 > 0', '...']\ndo = ['blows = 7002']\non.rally = ['send(self, rally)']\n"
                          "states.odd = { hit = { damage = '7003' }, go = ['idle'] }\n")
            .content();
    const std::size_t first = input.find('\n'), second = input.find('\n', first + 1);
    if (second == std::string::npos) return false;
    const std::string_view text = input;
    Package package = game_of(yard).package;
    for (Node& creature : package.creatures)
        put_rules(creature,
                  {text.substr(0, first), text.substr(first + 1, second - first - 1), text.substr(second + 1)});
    return plays(compile_game(std::move(package), {}), 12);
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
            {"inputs", true, inputs_seeds, become_inputs}};
}

}  // namespace bestiary::fuzz

#include "tools/starter/scenario_keys.h"

#include <fmt/format.h>

namespace bestiary::tools {
namespace {

const Keys<ScenarioDef>& scenario_keys() {
    // clang-format off
    static const Keys<ScenarioDef> keys = {
        key("format", &ScenarioDef::format, form::whole(1, 1), "The version of this file's format."),
        key("level", &ScenarioDef::level, form::node("a level's number, or the path of a map"), "Where it starts, with no title screen. The map need not be one that the game lists. Default 0."),
        key("seed", &ScenarioDef::seed, form::whole(0, INT32_MAX), "Default 0."),
        key("save", &ScenarioDef::save, form::text(), "A saved game to start from, in place of `level` and `seed`."),
        key("recording", &ScenarioDef::recording, form::text(), "A recording, which gives both the start and the inputs."),
        key("setup", &ScenarioDef::setup, form::rules(), "Run once before the first tick, one after another, as if they stood in game.toml."),
        key("inputs", &ScenarioDef::inputs, form::node("a list of lines, or the path of a file of them"), "What the players do, as in `30 +jump`. Ticks count from the scenario's start; or in a list, from the last line `until CONDITION`, which waits for that."),
        key("seconds", &ScenarioDef::seconds, form::number(0, 86'400), "How long it plays. Default: all of a recording; or else to the last input or the longest `within`."),
        key("expect", &ScenarioDef::expect, form::rules(), "Each is `always X`, `never X`, `finally X` or `X within SECONDS`, where X is a condition."),
    };
    // clang-format on
    return keys;
}

}  // namespace

ScenarioDef read_scenario_def(const Node& tree, Problems& problems) {
    ScenarioDef def;
    read_keys(scenario_keys(), tree, def, problems);
    const auto exclude = [&](const char* start, std::initializer_list<const char*> others) {
        for (const char* other : others) {
            if (tree.find(start) != nullptr && tree.find(other) != nullptr)
                report(problems, *tree.find(other),
                       fmt::format(R"("{}" already gives the {}; take one of the two away)", start, other));
        }
    };
    exclude("save", {"level", "seed"});
    exclude("recording", {"level", "seed", "inputs"});
    if (def.save && def.recording)
        report(problems, *tree.find("save"), "a recording has its own start; take one of the two away");
    if (def.expect.empty())
        problems.push_back({{tree.place.file, 1},
                            R"(this scenario expects nothing; add a line such as expect = ["never players.was_hit"])"});
    return def;
}

std::vector<KeyDoc> scenario_key_docs() { return docs_of(scenario_keys()); }

}  // namespace bestiary::tools

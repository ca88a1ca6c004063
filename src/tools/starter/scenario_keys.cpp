#include "tools/starter/scenario_keys.h"

#include <algorithm>

#include <fmt/format.h>

namespace bestiary::tools {
namespace {

const Keys<ScenarioDef>& scenario_keys() {
    // clang-format off
    static const Keys<ScenarioDef> keys = {
        key("format", &ScenarioDef::format, form::whole(1, 1), "The version of the scenario file format. It is optional, and 1 is the only version."),
        key("level", &ScenarioDef::level, form::node("a level's name or number, or the path of a map"), "The level in which the scenario starts, with no title screen. Levels are numbered from 0. A map does not have to be in the game's `levels`. Default 0."),
        key("seed", &ScenarioDef::seed, form::whole(0, INT32_MAX), "The seed of the game's random numbers. Default 0."),
        key("save", &ScenarioDef::save, form::text(), "The path of a saved game to start from. It cannot be used with `level`, `seed` or `recording`."),
        key("recording", &ScenarioDef::recording, form::text(), "The path of a recording to replay. It supplies both the starting state and the inputs, so it cannot be used with `level`, `seed`, `save` or `inputs`."),
        key("setup", &ScenarioDef::setup, form::rules(), "Rules that prepare the test, such as by spawning a creature. They run once, in order, before the first tick, and can do whatever a rule in game.toml can."),
        key("inputs", &ScenarioDef::inputs, form::node("a list of lines, or the path of a file of them"), "The players' input. For example, `30 +jump` presses jump in tick 30 of the scenario. In a list, the line `until CONDITION` waits until the condition is true, and the ticks of later lines count from that moment."),
        key("seconds", &ScenarioDef::seconds, form::number(0, 86'400), "How many seconds the scenario plays. By default it plays the whole recording. With no recording, it plays until the last input or the longest `within` of `expect`, whichever is later."),
        key("expect", &ScenarioDef::expect, form::rules(), "The assertions that must hold for the scenario to pass. For a condition X, `always X` must be true after every tick, `never X` after none, `finally X` after the last tick, and `X within SECONDS` at least once in that time."),
        key("never_finds", &ScenarioDef::never_finds, form::text(), "A type of [the explorer's findings](scenarios.md#keeping-a-finding): `unfinished`, `trap`, `unreached`, `in_wall`, `out_of_level` or `overload`. The scenario fails if its `recording`, or exploring on from there, shows one."),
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
    if (def.never_finds && std::ranges::count(finding_types, def.never_finds->text) == 0)
        report(problems, *tree.find("never_finds"),
               fmt::format("this must be one of: {}", fmt::join(finding_types, ", ")));
    if (def.never_finds && !def.recording)
        report(problems, *tree.find("never_finds"), "this needs a recording; make the scenario with explore --keep");
    if (def.expect.empty() && !def.never_finds)
        problems.push_back({{tree.place.file, 1},
                            R"(this scenario expects nothing; add a line such as expect = ["never players.was_hit"])"});
    return def;
}

std::vector<KeyDoc> scenario_key_docs() { return docs_of(scenario_keys()); }

}  // namespace bestiary::tools

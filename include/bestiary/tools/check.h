/// Runs everything that `bestiary check` does after a game has baked. See docs/check.md.
#pragma once

#include <optional>

#include <bestiary/tools/playable.h>
#include <bestiary/tools/reachable.h>
#include <bestiary/tools/scenario.h>
#include <bestiary/tools/translation.h>

namespace bestiary {

/// Returns what the checks find, without the bake's own warnings. `program` is what `content` was baked from. Without
/// it, as for a bundle, there are no scenarios to read.
inline Problems check_baked_game(const Content& content, const PlayableDef& def,
                                 const std::optional<Program>& program) {
    Problems problems = check_playable(content, def);
    const auto add = [&](const Problems& more) { problems.insert(problems.end(), more.begin(), more.end()); };
    // A player who cannot even start can reach nothing, and a warning for each coin would bury the real cause.
    if (!has_errors(problems)) add(check_reachable(content));
    add(check_translations(content));
    if (program) add(ScenarioRunner(*program, content).check(find_scenarios(program->game)));
    return problems;
}

}  // namespace bestiary

/// Playing a game while making it: rewind, the inspector, hot reload and quick saves. A program that calls nothing
/// here contains none of it.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include <bestiary/play.h>

namespace bestiary {

struct WorkbenchOptions {
    /// Its `after_tick` is called again for ticks that are played again, so it must depend on nothing but the world.
    PlayOptions play;
    /// Called many times a second, on a thread of its own. It gives nothing while the files are as they were; a failure
    /// is shown, and the last good version plays on. See `WatchedGame`.
    std::function<std::optional<Result<Content>>()> reload;
    std::filesystem::path
        folder;                   ///< The game's, for the scenarios that the inspector saves. Default: the present one.
    bool inspector = false;       ///< At the start: F2 switches it.
    Recording* future = nullptr;  ///< Inputs to lay out ahead of the world, which `future->start` gave.
};

/// As `play`, with the time machine.
Result<Done> play_in_workbench(World& world, const WorkbenchOptions& options = {});

enum class DiagramFormat : std::uint8_t { dot, mermaid };

/// A kind's states and the rules that lead between them. `KindId::none` gives those of game.toml.
std::string brain_diagram(const Content& content, KindId kind, DiagramFormat format);

}  // namespace bestiary

/// Plays a game with the development tools: rewind, the inspector, hot reload and quick saves. They are linked only
/// into a program that calls a function of this header.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include <bestiary/play.h>

namespace bestiary {

struct WorkbenchOptions {
    /// `play.after_tick` is called again for each tick that is replayed after a rewind, so it must depend only on the
    /// world.
    PlayOptions play;
    /// Polls for a hot reload. It is called many times a second, on its own thread, and returns nothing if no file has
    /// changed. If it returns errors, they are shown and the last good version keeps playing. See `WatchedGame`.
    std::function<std::optional<Result<Content>>()> reload;
    /// The game's folder, in which the inspector saves scenarios. The default is the working directory.
    std::filesystem::path folder;
    bool inspector = false;       ///< Starts with the inspector open. F2 toggles it.
    Recording* future = nullptr;  ///< A recording to put on the timeline. The world must come from its `start`.
};

/// Plays in a window as `play` does, with the development tools.
Result<Done> play_in_workbench(World& world, const WorkbenchOptions& options = {});

enum class DiagramFormat : std::uint8_t { dot, mermaid };

/// Returns a diagram of a kind's state machine, with its transitions. `KindId::none` chooses the state machine of
/// game.toml.
std::string brain_diagram(const Content& content, KindId kind, DiagramFormat format);

}  // namespace bestiary

/// Runs a world: in a window, or headless at full speed.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>

#include <bestiary/draw.h>
#include <bestiary/error.h>
#include <bestiary/image.h>
#include <bestiary/world.h>

namespace bestiary {

struct PlayOptions {
    std::function<void(World&)> after_tick;  ///< The place for a game's own C++.
    int threads = 0;                         ///< For drawing. 0 means one for each core.
    bool overlay = false;                    ///< At the start: F1 switches it.
};

/// Plays in a window until the player closes it or presses Escape. F11 switches full screen.
Result<Done> play(World& world, const PlayOptions& options = {});

struct HeadlessOptions {
    std::int64_t ticks = 0;
    std::filesystem::path inputs;  ///< A script of changes to the input, or empty.
    std::filesystem::path trace;   ///< Where to write `trace_line` after each tick, or empty.
    std::function<void(World&)> after_tick;
};

Result<Done> play_headless(World& world, const HeadlessOptions& options);

/// The world and its last events, as one line of JSON.
std::string trace_line(const World& world);
/// What the window would show.
Image screenshot(const World& world, const DrawOptions& options = {}, int threads = 1);

}  // namespace bestiary

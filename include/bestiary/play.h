/// Runs a world: in a window, or headless at full speed.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>

#include <bestiary/draw.h>
#include <bestiary/error.h>
#include <bestiary/image.h>
#include <bestiary/recording.h>
#include <bestiary/tools/exhibit.h>
#include <bestiary/world.h>

namespace bestiary {

enum class RendererKind : std::uint8_t {
    automatic,  ///< `gl` where there is a graphics card that can do the job, and otherwise `soft`.
    soft,       ///< On the CPU.
    gl,         ///< OpenGL ES 3.
};

struct PlayOptions {
    std::function<void(World&)> after_tick;  ///< The place for a game's own C++.
    int threads = 0;                         ///< For crowds and the software renderer. 0 means one for each core.
    bool overlay = false;                    ///< At the start: F1 switches it.
    bool save_kept = false;                  ///< Saves `World::kept()` as it changes, for `load_kept`.
    RecordingDef record;                     ///< Nothing is recorded unless it names a file.
    RendererKind renderer = RendererKind::automatic;
};

/// Plays in a window, with sound, until the player closes it or the game quits. F11 switches full screen.
Result<Done> play(World& world, const PlayOptions& options = {});

/// What earlier plays of the game saved in the user's data folder. It always gives a value: a file that cannot be
/// read gives an empty one and a warning, and `play` leaves that file as it is.
Result<Kept> load_kept(const Content& content);

struct HeadlessOptions {
    std::int64_t ticks = 0;
    std::filesystem::path inputs;  ///< A script of changes to the input, or empty.
    std::filesystem::path trace;   ///< Where to write `trace_line` after each tick, or empty.
    std::function<void(World&)> after_tick;
    RecordingDef record;  ///< Nothing is recorded unless it names a file.
    int threads = 0;      ///< For crowds. 0 means one for each core.
    bool twice = false;   ///< Plays each tick twice from a snapshot, and fails if the two differ.
};

Result<Done> play_headless(World& world, const HeadlessOptions& options);

struct ReplayOptions {
    bool verify = false;                              ///< Stops and fails at the first tick that differs.
    bool headless = false;                            ///< Otherwise in a window, with sound, where Escape leaves.
    std::filesystem::path trace;                      ///< As for `play_headless`, and only if headless.
    std::function<void(World&)> after_tick;           ///< It must change the world just as the recorded one did.
    RendererKind renderer = RendererKind::automatic;  ///< Only in a window.
    bool twice = false;                               ///< These two only if headless. This is as for `play_headless`.
    std::int64_t last_tick = INT64_MAX;
};

/// Plays a recording to its end, in the world that `recording.start` gave.
Result<Done> replay(World& world, Recording& recording, const ReplayOptions& options = {});

struct ViewOptions {
    /// Called ten times a second. It gives nothing while the file is as it was; a failure is shown over the last good
    /// one.
    std::function<std::optional<Result<Exhibit>>()> reload;
    int level = 0;  ///< Which of the exhibit's to begin with.
    RendererKind renderer = RendererKind::automatic;
};

/// Shows a creature's clips or some levels in a window, until it is closed.
Result<Done> view(Exhibit exhibit, const ViewOptions& options = {});

/// The world and its last events, as one line of JSON.
std::string trace_line(const World& world);
/// What the window would show.
Image screenshot(const World& world, const DrawOptions& options = {}, int threads = 1);
/// The same by `RendererKind::gl`, within rounding. It needs no display, and must not be called while a window is open.
Result<Image> gl_screenshot(const World& world, const DrawOptions& options = {});

}  // namespace bestiary

/// Starts a game, and plays or replays it: in a window, or headless at full speed.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include <bestiary/draw.h>
#include <bestiary/error.h>
#include <bestiary/image.h>
#include <bestiary/recording.h>
#include <bestiary/world.h>

namespace bestiary {

enum class RendererKind : std::uint8_t {
    automatic,  ///< Uses `gl` if there is a capable graphics card, and `soft` if there is none or it fails.
    soft,       ///< Renders on the CPU.
    gl,         ///< Renders with OpenGL 3.3 or OpenGL ES 3, and gives an error if that fails.
};

struct StartOptions {
    std::optional<int> level;           ///< Starts on this level, from 0, with no title screen. It must exist.
    std::optional<std::uint64_t> seed;  ///< The default is a random seed, or 0 in headless play.
    bool headless = false;              ///< Skips the title screen, and loads nothing from the user's data folder.
    std::function<void(World&)> start;  ///< Called once with the new world, before its first tick.
    /// A folder to use in place of the user's data folder. Kept values and saves are loaded from it even if `headless`.
    std::filesystem::path data;
    /// A tag such as "fr". The default is the language that the player last chose, or else the system's. In headless
    /// play, the source language takes the place of the system's.
    std::string language;
};

struct StartedGame {
    World world;
    WorldDef def;  ///< What the world was made with. Give it to `RecordingDef::world` to record the play.
};

/// Starts a game as the `play` command and an exported game do: at its title screen, with a random seed, and with the
/// values and saves that earlier runs stored. `options` can change each of these.
StartedGame start_game(Content content, const StartOptions& options = {});

struct PlayOptions {
    std::function<void(World&)> after_tick;  ///< Called after every tick. A game's own C++ goes here.
    int threads = 0;                         ///< Threads for crowds and software rendering. 0 means one per core.
    bool overlay = false;                    ///< Starts with the debug overlay on. F1 toggles it.
    /// Stores `World::kept()` as it changes, for `load_kept`, and the save slots of a world from `start_game`.
    bool save_kept = false;
    RecordingDef record;  ///< Nothing is recorded unless it names a file.
    RendererKind renderer = RendererKind::automatic;
    std::filesystem::path data;  ///< The `StartOptions::data` that the world was started with.
};

/// Plays in a window, with sound, until the player closes it or the game quits. F11 switches full screen.
Result<Done> play(World& world, const PlayOptions& options = {});

/// Loads the kept values, such as a high score, that earlier runs stored in the user's data folder. This never fails.
/// If the file cannot be read, the result is empty and has a warning, and `play` will not overwrite that file.
/// `data` is as in `StartOptions`.
Result<Kept> load_kept(const Content& content, const std::filesystem::path& data = {});

/// The parts of a `Program` that an exported game needs. The game's data is in its bundle.
struct GameCode {
    Extensions extensions;
    std::function<void(World&)> start;
    std::function<void(World&)> after_tick;
};

/// Plays the bundle at the end of this program's own file or, in a browser, the page's bundle. Returns the exit status.
/// `run` calls this in an exported game, so programs have no need to.
int run_exported(const GameCode& code, int argc, char** argv);

struct HeadlessOptions {
    std::int64_t ticks = 0;        ///< How many ticks to play.
    std::filesystem::path inputs;  ///< An input script, with lines such as `30 +jump`. Empty means no input.
    std::filesystem::path trace;   ///< If not empty, `trace_line` is written to this file after each tick.
    std::function<void(World&)> after_tick;
    RecordingDef record;  ///< Nothing is recorded unless it names a file.
    int threads = 0;      ///< Threads for crowds. 0 means one per core.
    bool twice = false;   ///< Plays each tick twice from a snapshot, and fails if the two differ.
    /// The `StartOptions::data` that the world was started with. If it is empty, no kept value or save is stored.
    std::filesystem::path data;
};

/// Plays a number of ticks as fast as possible, with no window and no sound.
Result<Done> play_headless(World& world, const HeadlessOptions& options);

struct ReplayOptions {
    bool verify = false;                              ///< Stops and fails at the first tick that differs.
    bool headless = false;                            ///< If false, it plays in a window, and Escape closes it.
    std::filesystem::path trace;                      ///< A file for `trace_line`. Used only in headless replay.
    std::function<void(World&)> after_tick;           ///< Must change the world exactly as it did when recording.
    RendererKind renderer = RendererKind::automatic;  ///< Used only in a window.
    bool twice = false;                               ///< Like `HeadlessOptions::twice`. Used only in headless replay.
    std::int64_t last_tick = INT64_MAX;               ///< Stops after this tick. Used only in headless replay.
};

/// Plays a recording to its end, in the world that `recording.start` returned.
Result<Done> replay(World& world, Recording& recording, const ReplayOptions& options = {});

/// Describes the world and the events of its last tick, as one line of JSON.
std::string trace_line(const World& world);
/// Renders what the window would show, with the software renderer.
Image screenshot(const World& world, const DrawOptions& options = {}, int threads = 1);
/// Renders what the window would show with OpenGL, which matches `screenshot` to within rounding. It needs no display,
/// and must not be called while a window is open.
Result<Image> gl_screenshot(const World& world, const DrawOptions& options = {});

}  // namespace bestiary

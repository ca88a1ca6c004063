/// Runs a world: in a window, or headless at full speed.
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
    automatic,  ///< `gl` where there is a graphics card that can do the job, and otherwise `soft`.
    soft,       ///< On the CPU.
    gl,         ///< OpenGL ES 3.
};

struct StartOptions {
    std::optional<int> level;           ///< Starts on this level, with no title screen. It must be one of the game's.
    std::optional<std::uint64_t> seed;  ///< The default is a random seed, or 0 in headless play.
    bool headless = false;              ///< Skips the title screen, and loads nothing from the user's data folder.
    std::function<void(World&)> start;  ///< Called once with the new world, before its first tick.
};

struct StartedGame {
    World world;
    WorldDef def;  ///< What the world was made with. Give it to `RecordingDef::world` to record the play.
};

/// Starts a game as the `play` command and an exported game do: at its title screen, with a random seed, and with the
/// values that earlier runs stored.
StartedGame start_game(Content content, const StartOptions& options = {});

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

/// The world and its last events, as one line of JSON.
std::string trace_line(const World& world);
/// What the window would show.
Image screenshot(const World& world, const DrawOptions& options = {}, int threads = 1);
/// The same by `RendererKind::gl`, within rounding. It needs no display, and must not be called while a window is open.
Result<Image> gl_screenshot(const World& world, const DrawOptions& options = {});

}  // namespace bestiary

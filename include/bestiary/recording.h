/// Records play to a small file, and replays it. The file holds how the world began, each tick's input, and hashes with
/// which a replay can be verified. See docs/recordings.md.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include <bestiary/error.h>
#include <bestiary/world.h>

namespace bestiary {

/// Goes up with each release in which the same game and inputs can play differently. A recording of another version
/// opens with a warning, and may not verify.
inline constexpr int simulation_version = 2;

/// Says where to record, and what is being played.
struct RecordingDef {
    std::filesystem::path file;  ///< The file to write.
    WorldDef world;              ///< The WorldDef that the recorded world was made with.
    std::filesystem::path game;  ///< The game's folder or bundle, so that `bestiary replay` can find it.
    std::string built_in;        ///< In place of `game`: the name of a game that is built into the program.
    /// A `BakeCache`'s folder, or empty. The recording never holds an absolute path or a user's name, so the game's
    /// full path is noted here instead, for `Recording::find_game` on this machine.
    std::filesystem::path cache;
};

/// Writes a recording. Each second is written as it ends, so even a program that is killed leaves a file that replays.
class Recorder {
public:
    /// Creates the file. It may replace an earlier recording but no other kind of file, and on failure the earlier one
    /// stays. `world` must not have played a tick yet.
    static Result<Recorder> create(const RecordingDef& def, const World& world);
    Recorder(Recorder&&) noexcept;
    Recorder& operator=(Recorder&&) noexcept;
    ~Recorder();  ///< Finishes the recording, but cannot report a failure as `finish` does.

    /// Records one tick. Call it straight after each `world.step(input)`.
    void add(const Input& input, const World& world);
    /// Removes everything after `tick`, rounded down to a whole second. Returns the last tick that is left. The next
    /// call to `add` must be for the tick after that one.
    std::int64_t rewind(std::int64_t tick);
    /// Returns whether recording has failed. After a failure `add` does nothing, and `finish` returns the reason.
    bool failed() const;
    /// Writes the remaining ticks, and returns any failure.
    Result<Done> finish();

private:
    struct Writing;
    explicit Recorder(std::unique_ptr<Writing> writing);

    std::unique_ptr<Writing> writing_;
};

/// Reads a recording, to replay and verify it.
class Recording {
public:
    /// Reads and checks the whole file. A file that was cut short opens with a warning, and plays as far as it goes.
    static Result<Recording> open(const std::filesystem::path& file);
    /// The same as `open`, for a file that is already in memory. `file` is only its name in messages.
    static Result<Recording> from_bytes(std::string bytes, const std::filesystem::path& file = {});
    Recording(Recording&&) noexcept;
    Recording& operator=(Recording&&) noexcept;
    ~Recording();

    const std::filesystem::path& file() const;
    const WorldDef& world() const;        ///< How the recorded world began.
    std::int64_t ticks() const;           ///< The length of the recording, in ticks.
    const std::string& built_in() const;  ///< The name of the built-in game that was played, or empty.
    /// Finds the game's folder or bundle. It tries the recorded paths relative to the file and to the home folder, and
    /// then the path that is noted in `cache`. See `RecordingDef::cache`.
    Result<std::filesystem::path> find_game(const std::filesystem::path& cache = {}) const;

    /// Goes back to the first tick, and returns a new world to replay in. It warns if the game or the engine has
    /// changed.
    Result<World> start(const Content& content);
    /// Returns the next tick's input, or nothing after the last tick.
    std::optional<Input> next();
    /// Returns whether the replay still matches the recording. If you use it, call it after every
    /// `world.step(*next())`.
    bool verify(const World& world);
    /// Returns the first tick for which `verify` returned false, if there was one.
    std::optional<std::int64_t> first_difference() const;

private:
    struct Reading;
    explicit Recording(std::unique_ptr<Reading> reading);

    std::unique_ptr<Reading> reading_;
};

}  // namespace bestiary

/// A play kept in a small file: how it began, each tick's input, and digests to check a replay by.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include <bestiary/error.h>
#include <bestiary/world.h>

namespace bestiary {

/// Rises with each release in which the same game and inputs can play otherwise. A recording of another version opens
/// with a warning, and may not verify.
inline constexpr int simulation_version = 2;

struct RecordingDef {
    std::filesystem::path file;
    WorldDef world;              ///< What the recorded world was made with.
    std::filesystem::path game;  ///< Its folder or bundle, by which `bestiary replay` finds it.
    std::string built_in;        ///< In place of `game`: the name of a game that is built into the program.
    /// A `BakeCache`'s folder, or empty. The recording never holds an absolute path or a user's name, so the game's
    /// full path is noted here instead, for `Recording::find_game` on this machine.
    std::filesystem::path cache;
};

/// Writes each second as it completes, so a program that is killed leaves a file that plays.
class Recorder {
public:
    /// Replaces an earlier recording, and no other file. If it fails, the earlier one stays. `world` must not have
    /// played a tick yet.
    static Result<Recorder> create(const RecordingDef& def, const World& world);
    Recorder(Recorder&&) noexcept;
    Recorder& operator=(Recorder&&) noexcept;
    ~Recorder();  ///< Finishes, but cannot report a failure.

    /// Call straight after each `world.step(input)`.
    void add(const Input& input, const World& world);
    /// Takes back all after `tick`, and a little before. Gives the last tick that is left, from which `add` goes on.
    std::int64_t rewind(std::int64_t tick);
    /// If so, nothing more is added, and `finish` says why.
    bool failed() const;
    Result<Done> finish();

private:
    struct Writing;
    explicit Recorder(std::unique_ptr<Writing> writing);

    std::unique_ptr<Writing> writing_;
};

class Recording {
public:
    /// Checks the whole file. One that ends in mid-write comes with a warning, and plays up to there.
    static Result<Recording> open(const std::filesystem::path& file);
    Recording(Recording&&) noexcept;
    Recording& operator=(Recording&&) noexcept;
    ~Recording();

    const std::filesystem::path& file() const;
    const WorldDef& world() const;
    std::int64_t ticks() const;
    const std::string& built_in() const;  ///< Empty unless the game was a built-in one.
    /// The game's folder or bundle: where it lay as seen from the file or from the home folder, or else where `cache`
    /// says that it was. See `RecordingDef::cache`.
    Result<std::filesystem::path> find_game(const std::filesystem::path& cache = {}) const;

    /// Goes to the beginning, and gives the world to play it in; with a warning if the game or the engine has changed.
    Result<World> start(const Content& content);
    /// The next tick's input, or nothing after the last.
    std::optional<Input> next();
    /// Whether the play is still the recorded one. Call it straight after every `world.step(*next())`, or never.
    bool verify(const World& world);
    /// The first tick for which `verify` was false.
    std::optional<std::int64_t> first_difference() const;

private:
    struct Reading;
    explicit Recording(std::unique_ptr<Reading> reading);

    std::unique_ptr<Reading> reading_;
};

}  // namespace bestiary

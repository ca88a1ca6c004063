/// The explorer: a playtester that knows nothing of a game, and searches for a way to finish each level and for faults.
/// A search can prove that something can be done, but never that it cannot. See docs/scenarios.md.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <bestiary/program.h>
#include <bestiary/recording.h>

namespace bestiary {

/// How a level is going, for a display of progress.
struct ExploreProgress {
    int level = 0;
    std::string_view task;  ///< Such as "looking for traps".
    std::int64_t ticks = 0;
    std::size_t situations = 0;
};

struct ExploreOptions {
    std::optional<int> level;  ///< By default, every level is explored. In a world of rooms, play starts in this one.
    /// The budget for all the levels together. With `ticks`, the result depends only on the game and the seed. With
    /// neither, each level gets a minute, and each room of a world 15 seconds. The explorer stops sooner if it finds
    /// nothing more to try.
    std::optional<double> seconds;
    std::optional<std::int64_t> ticks;
    std::uint64_t seed = 0;
    int threads = 0;               ///< 0 means one for each core. More than 16 are no faster.
    std::size_t memory = 1 << 30;  ///< The most bytes that snapshots may take.
    int shard = 0;                 ///< With `shards`: which part of the work to do, from 0.
    int shards = 1;
    std::string goal;  ///< A condition in the rule language that counts as finishing a level.
    /// Plays from the title screen to the end of the game in one run, which is written as `game.recording`.
    bool whole_game = false;
    std::filesystem::path folder;  ///< Where to write the recordings.
    RecordingDef recorded_as;      ///< Says how a replay finds the game. Its `file` and `world` are not used.
    std::function<void(const ExploreProgress&)> progress;
};

/// How hard a level is for a bot that repeats the winning run with a human's delays and slips. Figures are for one run.
struct Difficulty {
    int runs = 0;
    double deaths = 0;
    double seconds = 0;
    std::map<std::string, double> damage;  ///< By the kind that dealt it. The name is empty for hazards and rules.
};

/// The rooms of a world are one search, so they share `finished`, `recording`, `seconds` and `ticks`.
struct ExploredLevel {
    /// A pickup, a lever or an exit that the level places.
    struct Objective {
        std::string kind;
        std::array<int, 2> at{};     ///< In pixels.
        bool is_in_finding = false;  ///< A finding tells of it too.

        bool operator==(const Objective& other) const { return kind == other.kind && at == other.at; }
    };

    int level = 0;
    std::string name;
    bool is_room = false;
    bool entered = true;  ///< It is false for a room that the explorer never got into.
    bool finished = false;
    std::filesystem::path recording;  ///< The shortest winning run, or else the run that made most progress.
    double seconds = 0;               ///< The length of that run.
    std::int64_t ticks = 0;           ///< How many were played in all.
    std::vector<Objective> unreached;
    std::optional<Difficulty> difficulty;
    /// Where the explorer went and where it died, row by row, in squares of `square` pixels.
    int square = 0;
    int columns = 0;
    std::vector<std::uint32_t> visits;
    std::vector<std::uint32_t> deaths;
};

struct Finding {
    /// "unfinished", "trap", "unreached", "in_wall", "out_of_level", "overload" or "broken".
    std::string type;
    int level = 0;
    std::array<int, 2> at{};  ///< In pixels.
    std::string message;
    std::filesystem::path recording;  ///< A run that ends where the finding is.
    std::string file;                 ///< With `line`: the map, or the scenario whose expectation was broken.
    int line = 0;
};

/// A part of the game that never ran. That is often no fault, so it is not a finding.
struct UnusedPart {
    std::string type;  ///< "state", "rule" or "clip".
    std::string text;
    std::string file;
    int line = 0;

    auto operator<=>(const UnusedPart&) const = default;
};

struct Exploration {
    std::vector<ExploredLevel> levels;
    std::vector<Finding> findings;
    std::vector<UnusedPart> unused;
};

/// Explores a game. If `program.game` has a folder, the scenarios there that only state what must always or never be
/// true are checked too. A program that has `after_tick` or extensions is explored on one thread.
Result<Exploration> explore(const Program& program, const Content& content, const ExploreOptions& options);

/// Returns a position in pixels as the explorer's messages give it, such as "tile 7, 1". Tiles are counted from 0.
std::string tile_text(const Content& content, std::array<int, 2> at);

/// Writes JSON, in which the recordings' paths are relative to the file.
Result<Done> write_exploration(const Exploration& exploration, const std::filesystem::path& file);
Result<Exploration> read_exploration(const std::filesystem::path& file);
/// Joins the results of shards, or of several runs. What any of them finished or reached counts as finished or reached.
Exploration merge_explorations(const std::vector<Exploration>& parts);
/// Writes one HTML page, with each level's picture under a heat map.
Result<Done> write_report(const Exploration& exploration, const Content& content, const std::filesystem::path& file);

/// Copies one of the explorer's recordings into the game's folder `tests`, with a scenario that fails for as long as
/// its finding holds. Returns the scenario's path.
Result<std::filesystem::path> keep_finding(const GameSource& game, const std::filesystem::path& recording);

}  // namespace bestiary

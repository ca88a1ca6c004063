// Searches one level, or a whole world of rooms, by going back to promising moments and playing on from them. It works
// in rounds of a fixed number of runs, and takes in their results in a fixed order, so the number of threads changes
// nothing.
#pragma once

#include <chrono>
#include <set>

#include "tools/explorer/search/crew.h"
#include "tools/explorer/search/search_area.h"

namespace bestiary::tools {

using Deadline = std::optional<std::chrono::steady_clock::time_point>;
using SharedMoment = std::shared_ptr<const Moment>;

class LevelSearch {
public:
    // What the search knows of a place that it has reached. A rank is that of a Chapter.
    struct Visited {
        // Of the moments there with the lowest rank, the earliest. If no memory was left, it has 0 bytes and no
        // snapshot.
        SharedMoment earliest;
        int highest_rank = 0;
    };
    // A step of some run. It leads to no place if the run then won, died or began again.
    struct Step {
        PlaceId from = 0;
        std::optional<PlaceId> to;
        int rank_gained = 0;
        bool wins = false;

        auto operator<=>(const Step&) const = default;
    };

    LevelSearch(Crew& crew, const Moment& start, std::uint64_t seed, std::size_t max_bytes);

    // The runs are cut short at the deadline, because one tick of a game can take very long.
    void play_round(Deadline deadline = {});
    // Plays on from the start with no input, to see what the rules come to when they are left alone.
    void stand_idle(Deadline deadline);

    // Whether it has long found nothing new, and has tried all that it has found several times.
    bool is_exhausted() const;
    // Whether some run has won, died or begun again.
    bool has_way_out() const { return win || has_died_ || has_restarted_; }
    std::int64_t ticks() const { return ticks_; }
    // Returns how many ticks it has played since it last came to a new place or objective.
    std::int64_t ticks_since_discovery() const { return ticks_ - last_discovery_; }
    // Returns how many ticks it has played since it last made progress, or came to a new place, objective or layout.
    std::int64_t ticks_since_news() const { return ticks_ - std::max(last_discovery_, last_news_); }

    // Returns the moment with the most progress.
    const Moment& best() const;
    // Returns every moment that it could go on from, or only those in one level.
    std::vector<SharedMoment> moments(std::optional<int> level = {}) const;
    std::size_t moment_count() const;

    std::optional<Trail> win;  // The shortest winning run so far.
    std::map<PlaceId, Visited> visited;
    std::map<Step, int> steps;                  // Each has the lowest rank from which it was taken.
    std::map<int, SharedMoment> first_moments;  // For each level that it has been in.

private:
    using AreaKey = std::pair<int, std::uint64_t>;  // A level, and the hash of a chapter.

    // Where a run was when it looked.
    struct Waypoint {
        PlaceId place = 0;
        int rank = 0;
        int tick = 0;
        Vec2 came_from;  // Where the player was a tick before.
    };
    // What came of one run.
    struct Run {
        SearchArea* area = nullptr;
        SearchArea::Start start;
        std::uint64_t seed = 0;
        std::vector<std::pair<int, Moment>> kept;  // Each has the tick of the run at which it was kept.
        std::vector<Waypoint> waypoints;
        Playthrough::Outcome outcome = Playthrough::Outcome::playing;
        Trail trail;
        int ticks = 0;
    };

    static AreaKey key_of(const Situation& situation) { return {level_of(situation.place), situation.chapter.hash}; }
    SearchArea& area_for(const Moment& moment);
    double reluctance_for(const SearchArea& area) const;
    void plan(std::span<Run> runs);
    bool wants(const Situation& situation) const;
    void play(Run& run, Crew::Member& member, Deadline deadline) const;
    // Keeps the moment if it is the earliest at its place. Returns true if the search had never reached that place.
    bool note_visit(const Moment& moment);
    // Offers the moment to its area as a start for later runs. Returns true if the search had never reached its place.
    bool add(Moment moment);
    void note_steps(const Run& run);
    void take_in(Run& run);
    void trim();

    // The highest rank and the most progress that a room has had.
    struct Records {
        int rank = 0;
        int stage = 0;
    };

    Crew& crew_;
    Dice dice_;
    std::size_t bytes_for_areas_;
    std::size_t bytes_left_for_visits_;
    std::map<AreaKey, SearchArea> areas_;
    std::map<int, Records> records_;
    int highest_rank_ = 0;
    std::int64_t ticks_ = 0;
    std::int64_t last_discovery_ = 0;
    std::int64_t last_news_ = 0;
    std::unordered_set<std::uint64_t> layouts_;
    std::ptrdiff_t objectives_reached_ = 0;
    bool has_died_ = false;
    bool has_restarted_ = false;
};

}  // namespace bestiary::tools

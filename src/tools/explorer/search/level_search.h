// Searches one level, by going back to promising moments and playing on from them at random. It works in rounds of a
// fixed number of runs, and takes in their results in a fixed order, so the number of threads changes nothing.
#pragma once

#include <chrono>
#include <set>

#include "tools/explorer/pilot/pilot.h"
#include "tools/explorer/search/archive.h"

namespace bestiary::tools {

using Deadline = std::optional<std::chrono::steady_clock::time_point>;

// The worlds in which a round's runs are played. Several searches of one level can share them.
class Crew {
public:
    static constexpr int size = 16;

    struct Member {
        Member(const Mission& mission, const Moment* later) : play(mission, later) {}

        Playthrough play;
        Pilot pilot{play};
    };

    // It starts from the beginning of the mission, or else from the moment `later`, which may be in another level.
    Crew(const Mission& mission, Workers& threads, const Moment* later = nullptr);

    // Calls `job(index, member)` for each member, on any threads.
    void each(const std::function<void(int, Member&)>& job);
    // Brings `known` and `faults` up to date. Call it after each round.
    void gather();
    // Returns everything that the members have seen.
    Sightings sightings() const;

    int level() const { return level_; }
    Playthrough& first() { return members_.front()->play; }

    Moment start;               // The level as it begins.
    Sightings known;            // Only its `visits` and `reached` are kept up to date.
    std::vector<Fault> faults;  // The shortest run for each type and subject.
    bool has_puzzle = false;    // The level has things to push, or things that a rule counts.
    std::int64_t ticks = 0;     // All that have been played.

private:
    Workers& threads_;
    int level_ = 0;
    std::vector<std::unique_ptr<Member>> members_;
};

// Returns how many threads may play a game at once. A program's own C++ may keep state outside the world.
int threads_for(const Program& program, int wanted);

class LevelSearch {
public:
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

    Archive archive;
    std::optional<Trail> win;  // The shortest winning run so far.
    // By place: the places that a run has gone to next, whether one was there just before it won, died or began again,
    // and the earliest moment there. That moment has no snapshot, and 0 bytes, if there was no memory left for one.
    std::vector<std::set<std::uint32_t>> onward;
    std::vector<bool> leads_out;
    std::vector<std::shared_ptr<const Moment>> earliest;

private:
    // What came of one run.
    struct Run {
        Archive::Choice choice = Archive::Choice::furthest;
        std::shared_ptr<const Moment> from;
        std::uint64_t seed = 0;
        std::vector<std::pair<int, Moment>> kept;  // Each has the tick of the run at which it was kept.
        std::vector<std::uint32_t> places;
        Playthrough::Outcome outcome = Playthrough::Outcome::playing;
        Trail trail;
        int ticks = 0;
    };

    Archive::Choice next_choice();
    void play(Run& run, Crew::Member& member, Deadline deadline) const;
    void note_earliest(const Moment& moment);
    void take_in(Run& run);

    Crew& crew_;
    Dice dice_;
    std::size_t bytes_left_for_earliest_;
    std::int64_t ticks_ = 0;
    std::int64_t last_discovery_ = 0;
    std::int64_t last_gain_ = 0;  // When the best moment last got better, or the archive was refined.
    std::int64_t last_new_cell_ = 0;
    std::int64_t last_news_ = 0;
    std::unordered_set<std::uint64_t> layouts_;
    std::size_t objectives_reached_ = 0;
    bool has_died_ = false;
    bool has_restarted_ = false;
    bool is_fully_refined_ = false;
    std::array<double, 4> yields_{1, 1, 0, 0};  // For each Archive::Choice: how often it has led to something lately.
};

}  // namespace bestiary::tools

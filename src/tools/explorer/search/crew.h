// The worlds in which the explorer's runs are played, and what they have seen. Several searches can share one crew.
#pragma once

#include "tools/explorer/pilot/pilot.h"

namespace bestiary::tools {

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

    // Calls `job(index, member)` for each member, on any threads. Each job must begin by going back to a moment.
    void each(const std::function<void(int, Member&)>& job);
    // Brings `known`, `faults` and `ticks` up to date. Call it after `each`.
    void gather();
    // Returns everything that the members have seen.
    Sightings sightings() const;

    int level() const { return level_of(start.situation.place); }
    // Returns the levels that its runs may get to: the one that they start in, or all those of a world of rooms.
    std::vector<int> levels() const;
    const Mission& mission() const { return members_.front()->play.mission; }
    Playthrough& first() { return members_.front()->play; }

    Moment start;                     // The level as it begins.
    Sightings known;                  // Only its `levels` and its counts by place are kept up to date.
    std::map<int, RoomGuide> guides;  // For each room that has been entered.
    std::vector<Fault> faults;        // The shortest run for each type and subject.
    std::int64_t ticks = 0;           // All that have been played.

private:
    Workers& threads_;
    std::vector<std::unique_ptr<Member>> members_;
};

// Returns how many threads may play a game at once. A program's own C++ may keep state outside the world.
int threads_for(const Program& program, int wanted);

}  // namespace bestiary::tools

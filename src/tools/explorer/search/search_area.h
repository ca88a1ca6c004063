// The part of a search that is in one level during one chapter. It has an archive of its own, and chooses where the
// next run there starts and what it heads for. The search of a game without rooms has a single area.
#pragma once

#include "tools/explorer/search/archive.h"
#include "tools/explorer/search/room_guide.h"

namespace bestiary::tools {

class SearchArea {
public:
    // How a run begins.
    struct Start {
        std::shared_ptr<const Moment> from;
        Archive::Choice choice = Archive::Choice::furthest;
        std::shared_ptr<const Directions> directions;  // If set, the run heads for their goal, and has no `choice`.
        bool scouts = false;                           // The run heads for places that no run has been to.
    };

    // `play` is at the area's first moment. `guide` is null in a game without rooms, and in a generated level.
    SearchArea(const Playthrough& play, const Situation& first, RoomGuide* guide);

    // `known` is what all runs so far have seen.
    Start choose_start(Dice& dice, const Sightings& known, bool is_won);
    // In a world, a generated level is new each time that it is entered. An area keeps to the one that it began in.
    bool has_map_of(const Situation& situation) const { return situation.generation == generation_; }
    // Returns true if the moment is in a square that the area has not had before.
    bool add(Moment moment);
    // Call it for each run that began here, once its moments have been added.
    void note_run(const Start& start, int ticks, bool has_gained, bool has_discovered);
    // Notes that a run has left by this goal of the guide.
    void note_exit(std::size_t goal) { attempts_[goal].has_succeeded = true; }
    // Tells more situations apart if the archive has stopped growing.
    void refine_if_stale();

    // Whether it has long found nothing new, and has tried all that it has found several times.
    bool is_exhausted() const;
    // Whether a run has lately brought a boss of this room to a new low in health.
    bool is_in_a_fight() const;
    // Whether some exit or rare thing is still worth heading for.
    bool has_errands(const Sightings& known, bool is_won) const;

    Archive archive;
    int level = 0;
    int rank = 0;
    std::int64_t idle_ticks = 0;  // Those that were played here, less a credit for each thing that came of them.

private:
    struct Attempts {
        bool is_present = true;
        bool has_succeeded = false;
        int count = 0;
        std::vector<std::uint16_t> by_square;  // How many of them began in each.
    };

    Archive::Choice next_choice(Dice& dice, bool is_won) const;
    double appeal_of(std::size_t goal, const Sightings& known, bool is_won) const;
    Start start_towards(std::size_t goal, Dice& dice);
    std::shared_ptr<const Moment> moment_at_the_frontier(Dice& dice, const Sightings& known);

    const GameProfile& profile_;
    RoomGuide* guide_;
    std::uint64_t generation_;
    bool has_puzzle_;
    std::vector<Attempts> attempts_;  // For each of the guide's goals.
    std::vector<bool> has_square_;
    std::int64_t ticks_ = 0;
    std::int64_t last_gain_ = 0;  // When the best moment last got better, or the archive was refined.
    std::int64_t last_new_cell_ = 0;
    std::int64_t last_blow_ = 0;  // When `boss_steps_` last grew.
    int boss_steps_ = 0;          // The most that any moment has had.
    bool is_fully_refined_ = false;
    PlaceGrid grid_;
    std::vector<int> scouts_sent_;              // By the square in which they began.
    bool can_scout_;                            // A platformer has a move of its own that jumps to somewhere new.
    double scouting_yield_ = 0.8;               // How often scouting has led to a new place lately.
    std::array<double, 4> yields_{1, 1, 0, 0};  // For each Archive::Choice: how often it has led to something lately.
};

}  // namespace bestiary::tools

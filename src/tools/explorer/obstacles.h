// Works out what lies between the places that a search got to and a thing that it never reached.
#pragma once

#include "tools/explorer/search/level_search.h"

namespace bestiary::tools {

// A creature, and where it is.
struct Whereabouts {
    int level = 0;
    KindId kind{};
    Vec2 at;
    std::uint32_t origin = 0;  // Its Creatures::origin, which is 0 if a rule spawned it.
};

Whereabouts whereabouts_of(const Simulation& sim, Slot slot);
// Returns the line of a text map on which the creature was placed, or 0 if there is no such line.
int line_in_map(const Mission& mission, const Whereabouts& one);
// Returns a text such as "the key on tile 6, 3 (levels/cellar.txt:4)".
std::string text_for(const Mission& mission, const Whereabouts& one);

// Returns a sample of a search's moments, or of those in one level.
std::vector<SharedMoment> sample_of(const LevelSearch& search, std::optional<int> level = {});
// Returns the solid things of a moment's level, such as doors, that were shut and in their places whenever the search
// looked. It leaves `play` at that moment.
std::vector<Slot> solids_that_never_opened(Playthrough& play, const LevelSearch& search, const Moment& first);

struct Obstacle {
    // `distance` means that the map shows nothing in the way, and `none` that the player did come near.
    enum class Type : std::uint8_t { none, door, walls, hazard, narrow_gap, distance };

    Type type = Type::none;
    std::string clause;  // It follows the thing's name, as in ", which lies beyond the door on tile 4, 2".
    Whereabouts door;
};

class Obstacles {
public:
    Obstacles(Playthrough& play, const LevelSearch& search) : play_(play), search_(search) {}

    // The search must have been in the thing's level. This moves the playthrough to another moment.
    Obstacle in_front_of(const Whereabouts& thing);
    // Returns the solid things that never opened although the player came up to them, the nearest to `thing` first.
    std::vector<Whereabouts> doors_tried_near(const Whereabouts& thing);

private:
    struct Solid {
        Whereabouts where;
        Box body;
    };

    const std::vector<Solid>& shut_in(int level);
    Obstacle on_the_map(const Whereabouts& thing, const std::vector<Solid>& shut,
                        const std::vector<SharedMoment>& moments);

    Playthrough& play_;
    const LevelSearch& search_;
    std::map<int, std::vector<Solid>> shut_;  // By level.
};

}  // namespace bestiary::tools

// The maps and fields that are in use. They are no part of the state: each follows from the tiles, a gait and a goal.
#pragma once

#include <memory>

#include <bestiary/world.h>

#include "sim/navigation/platformer/ledge_field.h"

namespace bestiary::sim {

class Ledges {
public:
    using Changes = std::vector<std::pair<std::uint32_t, Collision>>;  // From the level as it was made, by rising cell.

    // One gait's in one level. It outlives that, since a rewind or a reload often comes back to the same ground.
    class Guide {
    public:
        Guide(std::uint64_t base, const PlatformerParams& params) : map(params), base_(base) {}

        // It lasts until the next call.
        LedgeField& field_to(const LedgeGoal& goal, Fixed tile_side);

        LedgeMap map;

    private:
        friend class Ledges;
        bool serves(std::uint64_t base, const PlatformerParams& params) const {
            return base == base_ && map.params() == params;
        }

        std::uint64_t base_;

        std::vector<LedgeField> fields_;  // The last used comes first.
        std::size_t fields_aimed_ = 0;
        Changes changes_;  // That the map was built with.
        std::int64_t last_used_ = 0;
        bool is_built_ = false;
        bool is_fresh_ = false;
    };

    // What the maps are of: the tiles, and the obstacles as tiles. It holds from a call of guide_for or ready_map on.
    CollisionMap ground(const Simulation& sim) const;
    Guide& guide_for(const Simulation& sim, const PlatformerParams& params);
    // For drawing, which builds nothing.
    const LedgeMap* ready_map(const PlatformerParams& params) const;
    // After a change of tiles, level or content.
    void outdate(const Simulation& sim);

    LeapSearch search;  // For those who improvise.

private:
    void refresh_ground(const Simulation& sim);
    void refresh(const Simulation& sim, Guide& guide);

    std::vector<std::unique_ptr<Guide>> guides_;
    Changes changes_;
    std::vector<std::uint16_t> cells_;  // Each a Collision.
    bool is_fresh_ = false;
    std::optional<Content> content_;
    std::uint32_t level_ = 0;
    std::uint64_t base_ = 0;  // That level's ground_hash, once it is needed.
};

inline Ledges& ledges_of(const Simulation& sim) { return sim.scratch.of<Ledges>(); }

}  // namespace bestiary::sim

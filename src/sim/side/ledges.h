// The maps and fields that are in use. They are no part of the state: each follows from the tiles, a gait and a goal.
#pragma once

#include <memory>

#include "sim/side/ledge_field.h"

namespace bestiary {

struct Simulation;

class Ledges {
public:
    // One gait's.
    class Guide {
    public:
        explicit Guide(const Gait& gait) : map(gait) {}

        // It lasts until the next call.
        LedgeField& field_to(const LedgeGoal& goal, Fixed tile_side);

        LedgeMap map;

    private:
        friend class Ledges;

        std::vector<LedgeField> fields_;  // The last used comes first.
        std::size_t fields_aimed_ = 0;
        std::vector<std::pair<std::uint32_t, Collision>> changes_;  // That the map was built with.
        std::int64_t last_used_ = 0;
        bool is_built_ = false;
        bool is_fresh_ = false;
    };

    Guide& guide_for(const Simulation& sim, const Gait& gait);
    // For drawing, which builds nothing.
    const LedgeMap* ready_map(const Gait& gait) const;
    // After a change of tiles, level or content.
    void outdate(const Simulation& sim);

    LeapSearch search;  // For those who improvise.

private:
    void refresh(const Simulation& sim, Guide& guide);

    std::vector<std::unique_ptr<Guide>> guides_;
    std::optional<Content> content_;
    std::uint32_t level_ = 0;
};

}  // namespace bestiary

// Caches the platformers' navigation graphs, and the fields that lead over them to goals. None of it is part of the
// state, because it all follows from the tiles, the movement parameters and the goal.
#pragma once

#include <memory>

#include <bestiary/world.h>

#include "sim/navigation/platformer/nav_graph_field.h"

namespace bestiary::sim {

class NavGraphCache {
public:
    // The cells that differ from the level's file, in rising order.
    using Changes = std::vector<std::pair<std::uint32_t, Collision>>;

    // The graph for one set of movement parameters in one level. It is kept after that level ends, because a rewind or
    // a reload often comes back to it.
    class CachedGraph {
    public:
        CachedGraph(std::uint64_t base, const PlatformerParams& params) : graph(params), base_(base) {}

        // Returns the field that leads to a goal. The reference is valid until the next call.
        NavGraphField& field_to(const NavGoal& goal, Fixed tile_size);

        NavGraph graph;

    private:
        friend class NavGraphCache;
        bool serves(std::uint64_t base, const PlatformerParams& params) const {
            return base == base_ && graph.params() == params;
        }

        std::uint64_t base_;

        std::vector<NavGraphField> fields_;  // The most recently used comes first.
        std::size_t fields_aimed_ = 0;
        Changes changes_;  // The changed cells that the graph was built with.
        std::int64_t last_used_ = 0;
        bool is_built_ = false;
        bool is_fresh_ = false;
    };

    // Returns the tiles that the graphs are built on, with obstacles turned into tiles. It is valid once `graph_for` or
    // `ready_graph` has returned a graph, until the next `invalidate`.
    CollisionMap ground(const Simulation& sim) const;
    CachedGraph& graph_for(const Simulation& sim, const PlatformerParams& params);
    // Returns a graph only if it is already built and up to date. Drawing uses this, since it must build nothing.
    const NavGraph* ready_graph(const PlatformerParams& params) const;
    // Call it after the tiles, the level or the game have changed.
    void invalidate(const Simulation& sim);

    JumpSearch search;  // For the creatures that search for a jump from where they are.

private:
    void refresh_ground(const Simulation& sim);
    void refresh(const Simulation& sim, CachedGraph& cached);

    std::vector<std::unique_ptr<CachedGraph>> graphs_;
    Changes changes_;
    std::vector<std::uint16_t> cells_;  // The Collision of each cell.
    bool is_fresh_ = false;
    std::optional<Content> content_;
    std::uint32_t level_ = 0;
    std::uint64_t base_ = 0;  // The level's `collision_hash`, or 0 until it is needed.
};

inline NavGraphCache& nav_graphs_of(const Simulation& sim) { return sim.scratch.of<NavGraphCache>(); }

}  // namespace bestiary::sim

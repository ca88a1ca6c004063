#include "sim/navigation/platformer/nav_graph_cache.h"

#include <algorithm>
#include <iterator>

#include "sim/bodies/platformer/params.h"
#include "sim/systems/tiles.h"

namespace bestiary::sim {

NavGraphField& NavGraphCache::CachedGraph::field_to(const NavGoal& goal, Fixed tile_size) {
    constexpr std::size_t max_fields = 16;
    std::size_t index = 0;
    while (index < fields_aimed_ && fields_[index].goal() != goal) ++index;
    if (index == fields_aimed_) {
        fields_aimed_ = std::min(fields_aimed_ + 1, max_fields);
        fields_.resize(std::max(fields_.size(), fields_aimed_));
        index = fields_aimed_ - 1;
        fields_[index].aim(graph, goal, tile_size);
    }
    std::rotate(fields_.data(), fields_.data() + index, fields_.data() + index + 1);
    return fields_.front();
}

CollisionMap NavGraphCache::ground(const Simulation& sim) const { return CollisionMap(sim); }

void NavGraphCache::refresh_ground(const Simulation& sim) {
    const auto collision_of = [&](std::uint16_t tile) {
        return static_cast<std::uint16_t>(sim.game->collisions[tile]);
    };
    cells_.resize(sim.cells().size());
    std::transform(sim.cells().begin(), sim.cells().end(), cells_.begin(), collision_of);
    for (const auto [cell, is_one_way] : sim.navigation.obstacles)
        cells_[cell] = static_cast<std::uint16_t>(is_one_way != 0 ? Collision::one_way : Collision::solid);
    changes_.clear();
    for (std::uint32_t cell = 0; cell < cells_.size(); ++cell) {
        if (cells_[cell] != collision_of(sim.level().cells[cell]))
            changes_.emplace_back(cell, static_cast<Collision>(cells_[cell]));
    }
    is_fresh_ = true;
}

void NavGraphCache::refresh(const Simulation& sim, CachedGraph& cached) {
    if (!is_fresh_) refresh_ground(sim);
    cached.is_fresh_ = true;
    if (std::exchange(cached.is_built_, true) && changes_ == cached.changes_) return;
    Changes differences;
    std::set_symmetric_difference(changes_.begin(), changes_.end(), cached.changes_.begin(), cached.changes_.end(),
                                  std::back_inserter(differences));
    std::vector<std::uint32_t> cells;
    for (const auto& change : differences) cells.push_back(change.first);
    cached.graph.build(ground(sim), cells);
    cached.changes_ = changes_;
    cached.fields_aimed_ = 0;
}

NavGraphCache::CachedGraph& NavGraphCache::graph_for(const Simulation& sim, const PlatformerParams& params) {
    constexpr std::size_t always_kept = 32;
    if (base_ == 0) base_ = collision_hash(*sim.game, sim.globals.level);
    auto found =
        std::find_if(graphs_.begin(), graphs_.end(), [&](const auto& cached) { return cached->serves(base_, params); });
    if (found == graphs_.end()) {
        if (graphs_.size() >= always_kept) {
            std::erase_if(graphs_, [&](const auto& cached) {
                return std::abs(sim.globals.tick - cached->last_used_) > 10 * ticks_per_second;
            });
        }
        found = graphs_.insert(graphs_.end(), std::make_unique<CachedGraph>(base_, params));
    }
    CachedGraph& cached = **found;
    cached.last_used_ = sim.globals.tick;
    if (!cached.is_fresh_) refresh(sim, cached);
    return cached;
}

const NavGraph* NavGraphCache::ready_graph(const PlatformerParams& params) const {
    for (const std::unique_ptr<CachedGraph>& cached : graphs_) {
        if (cached->is_fresh_ && cached->serves(base_, params)) return &cached->graph;
    }
    return nullptr;
}

void NavGraphCache::invalidate(const Simulation& sim) {
    if (!content_ || &game_of(*content_) != sim.game || level_ != sim.globals.level) base_ = 0;
    content_ = sim.content;
    level_ = sim.globals.level;
    is_fresh_ = false;
    for (const std::unique_ptr<CachedGraph>& cached : graphs_) cached->is_fresh_ = false;
}

}  // namespace bestiary::sim

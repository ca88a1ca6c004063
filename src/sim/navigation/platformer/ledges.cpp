#include "sim/navigation/platformer/ledges.h"

#include <algorithm>
#include <iterator>

#include "sim/bodies/platformer/params.h"
#include "sim/systems/tiles.h"

namespace bestiary::sim {

LedgeField& Ledges::Guide::field_to(const LedgeGoal& goal, Fixed tile_size) {
    constexpr std::size_t max_fields = 16;
    std::size_t index = 0;
    while (index < fields_aimed_ && fields_[index].goal() != goal) ++index;
    if (index == fields_aimed_) {
        fields_aimed_ = std::min(fields_aimed_ + 1, max_fields);
        fields_.resize(std::max(fields_.size(), fields_aimed_));
        index = fields_aimed_ - 1;
        fields_[index].aim(map, goal, tile_size);
    }
    std::rotate(fields_.data(), fields_.data() + index, fields_.data() + index + 1);
    return fields_.front();
}

CollisionMap Ledges::ground(const Simulation& sim) const {
    using enum TileCollision;
    static constexpr std::array identity{empty, solid, one_way, slope_up, slope_down, ladder, hazard};
    return {sim, cells_.data(), identity.data()};
}

void Ledges::refresh_ground(const Simulation& sim) {
    const auto collision_of = [&](std::uint16_t tile) {
        return static_cast<std::uint16_t>(sim.game->collisions[tile]);
    };
    cells_.resize(sim.cells().size());
    std::transform(sim.cells().begin(), sim.cells().end(), cells_.begin(), collision_of);
    for (const auto [cell, is_thin] : sim.navigation.obstacles)
        cells_[cell] = static_cast<std::uint16_t>(is_thin != 0 ? Collision::one_way : Collision::solid);
    changes_.clear();
    for (std::uint32_t cell = 0; cell < cells_.size(); ++cell) {
        if (cells_[cell] != collision_of(sim.level().cells[cell]))
            changes_.emplace_back(cell, static_cast<Collision>(cells_[cell]));
    }
    is_fresh_ = true;
}

void Ledges::refresh(const Simulation& sim, Guide& guide) {
    if (!is_fresh_) refresh_ground(sim);
    guide.is_fresh_ = true;
    if (std::exchange(guide.is_built_, true) && changes_ == guide.changes_) return;
    Changes differences;
    std::set_symmetric_difference(changes_.begin(), changes_.end(), guide.changes_.begin(), guide.changes_.end(),
                                  std::back_inserter(differences));
    std::vector<std::uint32_t> cells(differences.size());
    std::transform(differences.begin(), differences.end(), cells.begin(),
                   [](const auto& change) { return change.first; });
    guide.map.build(ground(sim), cells);
    guide.changes_ = changes_;
    guide.fields_aimed_ = 0;
}

Ledges::Guide& Ledges::guide_for(const Simulation& sim, const PlatformerParams& params) {
    constexpr std::size_t always_kept = 32;
    if (base_ == 0) base_ = ground_hash(*sim.game, sim.globals.level);
    auto found =
        std::find_if(guides_.begin(), guides_.end(), [&](const auto& guide) { return guide->serves(base_, params); });
    if (found == guides_.end()) {
        if (guides_.size() >= always_kept) {
            std::erase_if(guides_, [&](const auto& guide) {
                return std::abs(sim.globals.tick - guide->last_used_) > 10 * ticks_per_second;
            });
        }
        found = guides_.insert(guides_.end(), std::make_unique<Guide>(base_, params));
    }
    Guide& guide = **found;
    guide.last_used_ = sim.globals.tick;
    if (!guide.is_fresh_) refresh(sim, guide);
    return guide;
}

const LedgeMap* Ledges::ready_map(const PlatformerParams& params) const {
    for (const std::unique_ptr<Guide>& guide : guides_) {
        if (guide->is_fresh_ && guide->serves(base_, params)) return &guide->map;
    }
    return nullptr;
}

void Ledges::outdate(const Simulation& sim) {
    if (!content_ || &game_of(*content_) != sim.game || level_ != sim.globals.level) base_ = 0;
    content_ = sim.content;
    level_ = sim.globals.level;
    is_fresh_ = false;
    for (const std::unique_ptr<Guide>& guide : guides_) guide->is_fresh_ = false;
}

}  // namespace bestiary::sim

#include "sim/side/ledges.h"

#include <algorithm>
#include <iterator>

#include "sim/side/gaits.h"

namespace bestiary {

LedgeField& Ledges::Guide::field_to(const LedgeGoal& goal, Fixed tile_side) {
    constexpr std::size_t most_kept = 16;
    std::size_t index = 0;
    while (index < fields_aimed_ && fields_[index].goal() != goal) ++index;
    if (index == fields_aimed_) {
        fields_aimed_ = std::min(fields_aimed_ + 1, most_kept);
        fields_.resize(std::max(fields_.size(), fields_aimed_));
        index = fields_aimed_ - 1;
        fields_[index].aim(map, goal, tile_side);
    }
    std::rotate(fields_.data(), fields_.data() + index, fields_.data() + index + 1);
    return fields_.front();
}

void Ledges::refresh(const Simulation& sim, Guide& guide) {
    const std::vector<Collision>& collisions = sim.game->collisions;
    decltype(guide.changes_) changes, differences;
    for (const auto [cell, tile] : sim.tile_changes) {
        if (collisions[tile] != collisions[sim.level().cells[cell]]) changes.emplace_back(cell, collisions[tile]);
    }
    guide.is_fresh_ = true;
    if (std::exchange(guide.is_built_, true) && changes == guide.changes_) return;
    std::set_symmetric_difference(changes.begin(), changes.end(), guide.changes_.begin(), guide.changes_.end(),
                                  std::back_inserter(differences));
    std::vector<std::uint32_t> cells(differences.size());
    std::transform(differences.begin(), differences.end(), cells.begin(),
                   [](const auto& change) { return change.first; });
    guide.map.build(ground_of(sim), cells);
    guide.changes_ = std::move(changes);
    guide.fields_aimed_ = 0;
}

Ledges::Guide& Ledges::guide_for(const Simulation& sim, const Gait& gait) {
    constexpr std::size_t always_kept = 32;
    auto found =
        std::find_if(guides_.begin(), guides_.end(), [&](const auto& guide) { return guide->map.gait() == gait; });
    if (found == guides_.end()) {
        if (guides_.size() >= always_kept) {
            std::erase_if(guides_, [&](const auto& guide) {
                return std::abs(sim.globals.tick - guide->last_used_) > 10 * ticks_per_second;
            });
        }
        found = guides_.insert(guides_.end(), std::make_unique<Guide>(gait));
    }
    Guide& guide = **found;
    guide.last_used_ = sim.globals.tick;
    if (!guide.is_fresh_) refresh(sim, guide);
    return guide;
}

const LedgeMap* Ledges::ready_map(const Gait& gait) const {
    for (const std::unique_ptr<Guide>& guide : guides_) {
        if (guide->is_fresh_ && guide->map.gait() == gait) return &guide->map;
    }
    return nullptr;
}

void Ledges::outdate(const Simulation& sim) {
    if (!content_ || &content_->game() != sim.game || level_ != sim.globals.level) guides_.clear();
    content_ = sim.content;
    level_ = sim.globals.level;
    for (const std::unique_ptr<Guide>& guide : guides_) guide->is_fresh_ = false;
}

}  // namespace bestiary

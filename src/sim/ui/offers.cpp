#include "sim/ui/offers.h"

#include <algorithm>

#include "core/random.h"
#include "sim/ui/parts.h"

namespace bestiary::sim {
namespace {

struct OfferScratch {
    std::vector<std::size_t> candidates;  // Indexes into the menu.
};

}  // namespace

void draw_offer(Simulation& sim, const Screen& screen, OpenScreen& open) {
    std::vector<std::size_t>& candidates = sim.scratch.of<OfferScratch>().candidates;
    const auto weight = [&](std::size_t choice) { return screen.menu[choice].weight; };
    candidates.clear();
    Value total = 0;
    for (std::size_t i = 0; i < screen.menu.size(); ++i) {
        if (!screen.draws_for(screen.menu[i]) || weight(i) <= 0 || !is_shown(sim, screen.menu[i])) continue;
        candidates.push_back(i);
        total += weight(i);
    }
    const auto count = static_cast<std::size_t>(screen.offer);
    const auto has_usual_weight = [&](std::size_t choice) { return weight(choice) == weight(candidates.front()); };
    if (candidates.size() <= count || std::all_of(candidates.begin(), candidates.end(), has_usual_weight)) {
        // With equal weights, the draws pick the items to leave out. Recordings replay correctly only in this order.
        while (candidates.size() > count)
            candidates.erase(candidates.begin() + static_cast<std::ptrdiff_t>(sim.draw(game_slot) % candidates.size()));
        for (const std::size_t choice : candidates) open.offer(choice);
        return;
    }
    for (std::size_t drawn = 0; drawn < count; ++drawn) {
        auto picked = candidates.begin();
        for (Value left = random_between(sim.draw(game_slot), 1, total); left > weight(*picked); ++picked)
            left -= weight(*picked);
        open.offer(*picked);
        total -= weight(*picked);
        candidates.erase(picked);
    }
}

}  // namespace bestiary::sim

// Keeps the platformers' navigation graph true to the level, and no larger than its present use needs.
#include <algorithm>

#include "sim/navigation/platformer/ledge_graph.h"

namespace bestiary::sim {
namespace {

// The graph is in every snapshot, so what is not being used is soon let go.
constexpr int ticks_between_tidying = 4 * ticks_per_second;
constexpr int ticks_kept = 20 * ticks_per_second;
constexpr std::size_t max_ledges = 8192;
constexpr std::size_t max_links = 65'536;
// Both limits are multiplied by one more for each so many routes, since a crowd has more of the level in use.
constexpr std::size_t routes_for_more_room = 1000;

void keep_ledges_used_since(LedgeState& state, std::int64_t clock) {
    std::erase_if(state.ledges, [&](const Ledge& ledge) { return ledge.body == 0 || ledge.last_used < clock; });
    // Moving the links down in their present order needs no second list.
    std::vector<std::uint64_t> order;
    for (std::size_t id = 0; id < state.ledges.size(); ++id)
        order.push_back(std::uint64_t{state.ledges[id].first_link} << 32 | id);
    std::sort(order.begin(), order.end());
    std::uint32_t used = 0;
    for (const std::uint64_t entry : order) {
        Ledge& ledge = state.ledges[static_cast<LedgeId>(entry)];
        // The links of two ledges overlap only in a damaged save.
        if (ledge.first_link < used) ledge.link_count = 0;
        if (ledge.first_link > used)
            std::copy_n(state.links.data() + ledge.first_link, ledge.link_count, state.links.data() + used);
        ledge.first_link = std::exchange(used, used + ledge.link_count);
    }
    state.links.resize(used);
}

}  // namespace

void forget_ledges_near(Simulation& sim, std::span<const Box> areas) {
    // More areas than this are treated as one box around them all, which limits the work for each ledge.
    constexpr std::size_t max_told_apart = 32;
    if (areas.empty()) return;
    Box all = areas.front();
    for (const Box& area : areas) all = joined(all, area);
    if (areas.size() > max_told_apart) areas = {&all, 1};
    const auto is_touched = [&](const Box& box) {
        return std::any_of(areas.begin(), areas.end(), [&](const Box& area) { return overlaps(area, box); });
    };
    LedgeState& state = sim.navigation.platformers;
    bool touches_any = false;
    for (Ledge& ledge : state.ledges) {
        if (ledge.body == 0 || !overlaps(all, ledge.reach) || !is_touched(ledge.reach)) continue;
        touches_any = true;
        ledge.stage = std::min(ledge.stage, Ledge::Stage::outdated);
        if (is_touched(ledge.bounds)) ledge.body = 0;
    }
    state.counters.version += touches_any ? 1 : 0;
}

void tidy_ledges(Simulation& sim) {
    LedgeState& state = sim.navigation.platformers;
    const auto is_over = [&](std::size_t eighths) {
        eighths *= 1 + state.routes.size() / routes_for_more_room;
        return state.ledges.size() > max_ledges / 8 * eighths || state.links.size() > max_links / 8 * eighths;
    };
    const bool is_full = is_over(8);
    if (!is_full && sim.globals.clock % ticks_between_tidying != 0) return;
    // A full graph gives up ever younger ledges, and at last all, until it is three quarters full. With less room, it
    // would be full again at once.
    std::int64_t age = ticks_kept;
    do {
        keep_ledges_used_since(state, sim.globals.clock - age);
        age = age > 0 ? age / 4 : -max_tick;
    } while (is_full && is_over(6) && !state.ledges.empty());
    forget_ledge_index(sim);
}

}  // namespace bestiary::sim

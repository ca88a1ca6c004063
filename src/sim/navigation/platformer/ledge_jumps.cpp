// The part of LedgeGraph that finds a ledge's jumps.
#include <algorithm>
#include <utility>

#include "core/sort.h"
#include "sim/navigation/platformer/fixtures.h"
#include "sim/navigation/platformer/ledge_graph.h"
#include "sim/navigation/platformer/lift_track.h"

namespace bestiary::sim {

struct LedgeGraph::FoundJumps {
    struct Jump {
        LedgeLink link;
        Foothold end;
    };

    std::vector<Jump> jumps;
    Box reach;
    bool is_complete = true;
};

namespace {

// A jump is kept only if it saves this many ticks over walking to another jump that lands on the same ledge.
constexpr int worth_keeping = 20;
constexpr int units_in_reach = 24;  // A ledge's jumps know of the fixtures that are this near.
// Once a ledge has this many jumps, it takes only those that lead to a ledge that none of them reaches.
constexpr std::size_t plenty_of_jumps = 64;

// Returns the spots that jumps start from: the two ends, and then every second one from there inward. Flights from the
// ends go furthest, and so prune most of the others. In a level of whole tiles, those in between are the tiles'
// middles.
std::vector<int> take_off_spots(const Ledge& ledge, Fixed spacing) {
    const Vec2 first = ledge.first.at;
    const int parity = (ledge.first.footing == Footing::ladder ? first.y : first.x).raw / spacing.raw;
    std::vector<int> spots;
    for (int i = 0; i < ledge.spot_count; ++i) {
        const int index = i % 2 == 0 ? i / 2 : ledge.spot_count - 1 - i / 2;
        if (i < 2 || (parity + index) % 2 != 0) spots.push_back(index);
    }
    return spots;
}

}  // namespace

void LedgeGraph::search_from(LedgeId id, std::span<const int> spots, Work limit, FoundJumps& found) {
    const Spot first = (*this)[id].spot(spots.front());
    PlanningGround ground(sim_, body, first.lift ? first.at : (*this)[id].bounds.centre(), body.unit * units_in_reach);
    if (first.lift) ground.add_stop(first);
    std::vector<Motion> starts;
    for (const int spot : spots) starts.push_back(ground.at_rest((*this)[id].spot(spot)));
    search.stops = ground.stops_in_range();
    std::erase_if(search.stops, [&](const PlanningGround::Stop& stop) { return stop.spot.lift == first.lift; });
    for (const Landing& landing : search.run(ground, starts, limit)) {
        if (first.lift && landing.platform == first.lift) continue;
        const std::optional<Foothold> end =
            landing.stop != nullptr ? find(*landing.stop) : find_near(ground, landing.at, landing.footing, {});
        if (!end || adjoin(id, end->ledge)) continue;
        int cost = cost_of(landing.plan);
        // On average, the body waits for half of a lift's round trip.
        if (landing.stop != nullptr) cost += LiftTrack(sim_, *lift_fixture(sim_, landing.platform)).period() / 2;
        found.jumps.push_back({{(*this)[end->ledge].spot(end->spot), landing.plan, as_cost(cost),
                                static_cast<std::uint8_t>(spots[landing.start]), LedgeLink::Kind::jump},
                               *end});
    }
    found.reach = joined(found.reach, search.reach());
    found.is_complete &= search.is_complete();
    work += ground.work;
}

// Appends to LedgeState::links the jumps that no cheaper one makes needless.
void LedgeGraph::keep_useful_jumps(LedgeId id, FoundJumps& found) {
    using Jump = FoundJumps::Jump;
    std::vector<const Jump*> sorted, kept;
    for (const Jump& jump : found.jumps) sorted.push_back(&jump);
    const auto rank = [](const Jump* jump) { return std::pair(jump->link.cost, jump); };
    compact_sort(sorted.begin(), sorted.end(), [&](const Jump* a, const Jump* b) { return rank(a) < rank(b); });
    for (const Jump* jump : sorted) {
        const auto serves_as_well = [&](const Jump* other) {
            if (other->end.ledge != jump->end.ledge) return false;
            const int detour = std::abs(jump->link.from - other->link.from) * (*this)[id].ticks_per_spot +
                               std::abs(jump->end.spot - other->end.spot) * (*this)[jump->end.ledge].ticks_per_spot;
            return kept.size() >= plenty_of_jumps || detour + other->link.cost < jump->link.cost + worth_keeping;
        };
        work += 4 + std::ssize(kept) / 4;
        if (std::any_of(kept.rbegin(), kept.rend(), serves_as_well)) continue;
        kept.push_back(jump);
        state_.links.push_back(jump->link);
    }
}

void LedgeGraph::search_jumps(LedgeId id, Work limit, Ledge::Stage stage) {
    const std::vector<int> spots = take_off_spots((*this)[id], body.spacing());
    FoundJumps found{.reach = (*this)[id].bounds};
    if ((*this)[id].first.lift) {
        // A lift is at only one of its stops at a time, so each needs a search of its own.
        for (const int& spot : spots) search_from(id, {&spot, 1}, limit / std::ssize(spots), found);
    } else {
        search_from(id, spots, limit, found);
    }
    // The ledge's links move to the end of the list, where there is room for the new ones.
    Ledge& ledge = (*this)[id];
    const auto first = static_cast<std::uint32_t>(state_.links.size());
    for (std::uint32_t i = ledge.first_link; i < ledge.first_link + ledge.link_count; ++i) {
        if (const LedgeLink link = state_.links[i]; link.kind <= LedgeLink::Kind::walk_over)
            state_.links.push_back(link);
    }
    keep_useful_jumps(id, found);
    ledge.first_link = first;
    ledge.link_count = static_cast<std::uint16_t>(state_.links.size() - first);
    ledge.reach = found.reach;
    ledge.stage = found.is_complete ? Ledge::Stage::thorough : stage;
}

void LedgeGraph::drop_link(const RouteLeg& leg) {
    const std::optional<Foothold> start = look_up(leg.from);
    if (!start) return;
    const Ledge& ledge = (*this)[start->ledge];
    for (LedgeLink& link : std::span(state_.links).subspan(ledge.first_link, ledge.link_count)) {
        if (link.from == start->spot && link.to == leg.link.to) link.kind = LedgeLink::Kind::dropped;
    }
}

}  // namespace bestiary::sim

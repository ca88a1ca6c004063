// The one search behind flow fields and errands. It spreads from the goal, and can stop and go on in any tick.
#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>

#include "sim/state/simulation.h"

namespace bestiary::sim {

// Clockwise from the right. The odd ones are diagonal, and are taken only if both places beside them are open.
inline constexpr std::array<Point, 8> steps{{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }

inline int tiles_between(Point a, Point b) { return std::max(std::abs(a.x - b.x), std::abs(a.y - b.y)); }

void forget(DistanceField& chart);

class Search {
public:
    Search(const Simulation& sim, DistanceField& chart) : sim_(sim), chart_(chart), now_(chart.progress) {}

    // Places keep their old ways until this round reaches them. Those lead to the old goal, and so into the new round.
    // A quest of another span needs `forget` first.
    void begin(const SearchQuery& query);

    // From this place, whatever the goal, as the nearest that a walker can get.
    void begin_at_dead_end(const SearchQuery& query, Point place);

    // Goes on until it is finished or has used `effort`, which counts places, and gives what it used. Once all that can
    // reach the goal is settled, it goes on from the nearest place that cannot if it is `thorough`, or else finishes.
    int advance(int effort, bool thorough);

    bool is_open(Point place) { return chart_.holds(place) && !spot(place).has(FieldCell::closed); }
    // Whether a body as big as a place could go straight from the one to the other.
    bool is_straight(Point from, Point to);

private:
    FieldCell& spot(Point place);
    Page& prepare_page(Point place);
    void sow(Size margin);
    void offer(Point place, std::uint32_t cost);
    Candidate take_best();
    void settle(Point place);
    void smooth(Point place, FieldCell& here, unsigned open_steps);
    bool sees_by_neighbours(Point place, Point via, unsigned open_steps);
    void cast_about();

    const Simulation& sim_;
    DistanceField& chart_;
    DistanceField::Progress& now_;
    int work_ = 0;  // In looks at a place.
};

}  // namespace bestiary::sim

#include "sim/navigation/platformer/route_planner.h"

#include <algorithm>

#include "sim/bodies/platformer/platformers.h"
#include "sim/navigation/platformer/fixtures.h"
#include "sim/navigation/platformer/lift_track.h"
#include "sim/navigation/platformer/route_search.h"

namespace bestiary::sim {
namespace {

// A search that has begun is not cut short, so a tick can go over this by one `thorough_search`.
constexpr Work work_in_a_tick = 80'000;
constexpr Work planner_work = 60;  // What it costs to begin on any creature's need.
// A far goal needs a great many ledges searched, so a creature sets off once it knows how to get this much nearer.
constexpr int units_of_progress = 48;
// For creatures that the usual searches leave with nowhere to go, a tick does more work, by so much for each and up to
// a limit. It looks only for ways that lead `units_of_hasty_progress` nearer. With `many_stranded`, that work goes
// first.
constexpr std::size_t many_stranded = 32;
constexpr Work work_for_one_stranded = 1000;
constexpr Work most_work_for_stranded = 240'000;
constexpr int units_of_hasty_progress = 24;
constexpr int units_of_least_progress = 3;
constexpr int units_counted_as_near = 24;
// A creature whose search runs out of work goes first in the next tick too, for up to this many searches in a row.
constexpr int longest_turn = 30;
// After this many searches in a row without a route, a creature settles for a dead end.
constexpr int searches_before_hurry = 120;
constexpr int ticks_between_jump_searches = 12;
constexpr int ticks_between_transfer_searches = 4;
constexpr int ticks_unused_routes_last = 2 * ticks_per_second;

// Answers one creature's need.
class RoutePlanner {
public:
    RoutePlanner(Simulation& sim, Route& route, Work budget) : sim_(sim), route_(route), budget_(budget) {}

    // Returns false if the creature needs more work than was left.
    bool plan() {
        using enum Route::Need;
        if (route_.need == transfer) {
            plan_transfer();
            return true;
        }
        std::optional<Foothold> here;
        if (!m_.is_aloft()) here = graph_.find_near(ground_, m_.at, m_.footing, m_.platform);
        if (here && route_.need == route) return plan_from(*here);
        if (platformer_.search_delay == 0) plan_jump(here);
        return true;
    }

    // Lets a creature that has no route walk along its floor. It returns false if that gets it nowhere.
    bool walk_own_floor() {
        const std::optional<Foothold> here = graph_.find_near(ground_, m_.at, m_.footing, m_.platform);
        if (here && m_.footing == Footing::ground) take_bounds_of(here->ledge);
        return std::clamp(goal_.x, route_.low, route_.high) != m_.at.x;
    }

    // Looks for a short route that leads nearer to the goal.
    void plan_hastily() {
        route_.asked = 1;
        const std::optional<Foothold> here = graph_.find_near(ground_, m_.at, m_.footing, m_.platform);
        if (!here) return;
        if (route_.end == Route::End::unknown && m_.footing == Footing::ground) take_bounds_of(here->ledge);
        begin_search();
        search_.add_start(*here, 0, 0);
        const Route::End end = search_.run_hastily(nearest_so_far() - body_.unit * units_of_hasty_progress,
                                                   nearest_so_far() - body_.unit * units_of_least_progress);
        if (end == Route::End::unknown) return;
        route_.nearest = nearest_so_far();
        route_.goal = goal_;
        take_found_route(end);
    }

    Work work() const { return graph_.work + ground_.work; }

private:
    CreatureId platform_of_target() const {
        const PlatformerState* target =
            sim_.creatures.alive(route_.target) ? platformer_state_of(sim_, route_.target.slot) : nullptr;
        return target != nullptr ? target->motion.platform : CreatureId{};
    }

    void begin_search() { search_.begin(graph_, graph_.find_goal(goal_, platform_of_target()), goal_); }

    // Progress is measured from the nearest that the creature has been, or a long detour would look like a mistake.
    Fixed nearest_so_far() const {
        return std::min(route_.nearest + length(goal_ - route_.goal), length(goal_ - m_.at));
    }

    Route::End run_search(bool is_hurried) {
        route_.nearest = nearest_so_far();
        route_.goal = goal_;
        return search_.run(budget_ - ground_.work, route_.nearest - body_.unit * units_of_progress, is_hurried);
    }

    // Returns false if the search has to go on in another tick.
    bool plan_from(Foothold here) {
        begin_search();
        search_.add_start(here, 0, 0);
        const Vec2 old_goal = route_.goal;
        const Route::End end = run_search(route_.asked >= searches_before_hurry);
        if (end == Route::End::unknown) {
            // The creature keeps any route that it has, which stays as outdated as it was.
            route_.asked += route_.asked < UINT16_MAX ? 1 : 0;
            if (route_.end != Route::End::unknown) route_.goal = old_goal;
            if (route_.end == Route::End::unknown && m_.footing == Footing::ground) take_bounds_of(here.ledge);
            return false;
        }
        take_found_route(end);
        return true;
    }

    void take_found_route(Route::End end) {
        route_.forget();
        route_.end = search_.write_legs(route_) ? end : Route::End::unfinished;
        take_bounds_of(search_.last_ledge());
        route_.version = sim_.navigation.platformers.counters.version;
        route_.planned = sim_.globals.clock;
        // The more a route has cost to find, the longer it has to last.
        route_.delay = static_cast<std::uint16_t>(search_.ledges_visited() / 4);
        route_.asked = 0;
    }

    void take_bounds_of(LedgeId id) {
        route_.low = graph_[id].low;
        route_.high = graph_[id].high;
    }

    // Searches the jumps from the body's present motion, and makes it wait `delay` ticks before it may search again.
    const std::vector<Landing>& landings_from_here(int delay) {
        platformer_.search_delay = static_cast<std::uint8_t>(delay);
        ground_.add_moving_solids(slot_);
        graph_.search.stops.clear();
        return graph_.search.run(ground_, {&m_, 1}, quick_search);
    }

    // Whether the floor will be there when the body lands. A lift may not move quite as was forecast, so the middle of
    // the body must come down on it, and no other solid creature counts while it moves.
    bool is_secure(const Landing& landing) const {
        const std::optional<Box> platform = ground_.platform_in_tick(landing.platform, landing.plan.ticks);
        if (!platform)
            return !sim_.creatures.alive(landing.platform) || sim_.last_move_of(landing.platform.slot) == Vec2{};
        return landing.at.x >= platform->x && landing.at.x <= platform->right();
    }

    void start(const JumpPlan& plan) {
        platformer_.plan = plan;
        platformer_.plan_tick = 0;
    }

    // Whether a body that boards by this jump gets to the stop where it leaves, with no wall to sweep it off. A lift
    // that is going the wrong way takes it to the far end first.
    bool is_ride_clear(const Landing& boarding) {
        if (route_.next + 1 >= route_.count) return true;
        const LiftTrack track(sim_, *lift_fixture(sim_, boarding.platform));
        const std::vector<Vec2> stops = track.stops(body_.unit);
        const int count = static_cast<int>(stops.size()), exit = route_.legs[route_.next + 1].from.stop;
        const std::vector<Vec2> ahead = track.forecast(boarding.plan.ticks + 1);
        // The body may board far from the stop that its route names.
        int direction = 1, stop = nearest_stop(stops, ahead.back());
        if (track.goes_to_and_fro() &&
            raw_dot(ahead.back() - ahead[ahead.size() - 2], stops.back() - stops.front()) < 0)
            direction = -1;
        const Box& lift = sim_.kind_of(boarding.platform.slot).physics.box;
        ground_.work += 4 * Work{count};
        for (int passed = 0; stop != exit && stop < count && passed < 2 * count; ++passed) {
            if (!has_room_at(ground_.map, body_, on_top_of(lift, stops[stop]))) return false;
            if (track.goes_to_and_fro() && (stop + direction < 0 || stop + direction == count)) direction = -direction;
            stop = (stop + direction) % count;
        }
        return true;
    }

    // Looks for a jump from where the body is that does what the next leg should, now that its lift is near.
    void plan_transfer() {
        LedgeLink& link = route_.legs[route_.next].link;
        const std::optional<Foothold> wanted = graph_.find(link.to);
        if (!wanted) return route_.forget();
        const Landing* best = nullptr;
        for (const Landing& landing : landings_from_here(ticks_between_transfer_searches)) {
            if ((best != nullptr && cost_of(landing.plan) >= cost_of(best->plan)) || !is_secure(landing)) continue;
            if (link.to.lift || ground_.is_lift(landing.platform)) {
                if (landing.platform == link.to.lift) best = &landing;
            } else if (const std::optional<Foothold> end = graph_.find_near(ground_, landing.at, landing.footing, {});
                       end && graph_.adjoin(wanted->ledge, end->ledge)) {
                best = &landing;
            }
        }
        if (best == nullptr || (link.to.lift && !is_ride_clear(*best))) return;
        if (!link.to.lift) link.to.at = best->at;
        route_.is_under_way = true;
        start(best->plan);
    }

    // A hop along its own floor helps only if it gets the body past what is in its way.
    bool is_pointless(const Landing& landing, std::optional<Foothold> here, Foothold end) {
        if (!m_.is_aloft() && landing.at == m_.at) return true;
        const Fixed wanted_x = route_.has_leg() ? route_.legs[route_.next].from.at.x : goal_.x;
        const Fixed progress = wanted_x > m_.at.x ? landing.at.x - m_.at.x : m_.at.x - landing.at.x;
        return here && graph_.adjoin(here->ledge, end.ledge) && progress < body_.spacing();
    }

    // Starts the best jump from where the body is. That is for a body that was knocked into the air, or stands where
    // the graph has no ledge, or has met a solid creature that the graph does not know.
    void plan_jump(std::optional<Foothold> here) {
        // This is a copy, since the search for a route runs the jump search again.
        const std::vector<Landing> landings = landings_from_here(ticks_between_jump_searches);
        const CreatureId wanted_platform = platform_of_target();
        begin_search();
        // A body in the air takes the simplest safe landing if none leads into the graph.
        std::optional<std::uint32_t> chosen;
        bool has_starts = false;
        for (std::uint32_t index = 0; index < landings.size(); ++index) {
            const Landing& landing = landings[index];
            if (!is_secure(landing)) continue;
            if (landing.platform && landing.platform == wanted_platform && landing.platform != m_.platform)
                return start(landing.plan);
            if (m_.is_aloft() && !chosen) chosen = index;
            std::optional<Foothold> end = graph_.find_near(ground_, landing.at, landing.footing, landing.platform);
            // From the top of a solid creature that the graph does not know, the way goes on along the floor below.
            if (!end && landing.platform) end = graph_.find_goal(landing.at + Vec2{0, 2}, {});
            if (!end || is_pointless(landing, here, *end)) continue;
            search_.add_start(*end, cost_of(landing.plan) / 4, index);
            has_starts = true;
        }
        if (has_starts) {
            const Route::End end = run_search(true);
            route_.asked = 0;
            // A body that is safe where it is does not leap on the strength of an unfinished search.
            if (end == Route::End::unknown && !m_.is_aloft()) return;
            chosen = search_.start_tag();
        }
        if (!chosen) return;
        route_.forget();
        start(landings[*chosen].plan);
    }

    Simulation& sim_;
    Route& route_;
    Work budget_;
    Slot slot_ = route_.walker.slot;
    PlatformerState& platformer_ = sim_.platformer_states[slot_];
    const Motion& m_ = platformer_.motion;
    const Vec2 goal_ = sim_.creatures.path_goal[slot_];
    const PlannedBody body_{sim_, slot_};
    LedgeGraph graph_{sim_, body_};
    PlanningGround ground_{sim_, body_, m_.at, body_.unit* units_counted_as_near};
    RouteSearch& search_ = sim_.scratch.of<RouteSearch>();
};

// The last route takes the place of each one that is dropped, and its walker is told the new index.
void drop_unused_routes(Simulation& sim) {
    std::vector<Route>& routes = sim.navigation.platformers.routes;
    for (std::size_t index = 0; index < routes.size();) {
        const Route& route = routes[index];
        const bool is_held = sim.creatures.alive(route.walker) && route_of(sim, route.walker.slot) == &route;
        if (is_held && sim.globals.clock - route.last_used <= ticks_unused_routes_last) {
            ++index;
            continue;
        }
        const CreatureId last = routes.back().walker;
        if (sim.creatures.alive(last) && route_of(sim, last.slot) == &routes.back())
            sim.platformer_states[last.slot].route = static_cast<std::uint32_t>(index + 1);
        routes[index] = routes.back();
        routes.pop_back();
    }
}

// Those in the air or at a lift cannot wait, and those near their goals are the ones that a player sees.
bool is_urgent(const Simulation& sim, const Route& route) {
    const Slot slot = route.walker.slot;
    return route.need != Route::Need::route ||
           chebyshev_length(sim.creatures.path_goal[slot] - sim.creatures.position[slot]) <
               rough_unit_of(*sim.game) * units_counted_as_near;
}

// Answers the route's need, if it has one, and takes the work from `left`. It returns false if another turn is needed.
bool answer_need(Simulation& sim, Route& route, Work& left) {
    if (route.need == Route::Need::nothing || sim.platformer_states[route.walker.slot].follows_plan() ||
        (route.need == Route::Need::transfer && !route.has_leg()))
        return true;
    RoutePlanner planner(sim, route, left);
    const bool is_done = planner.plan();
    left -= planner.work() + planner_work;
    route.need = Route::Need::nothing;
    return is_done;
}

// It begins at another route in each tick, so that no creature is always last.
void answer_urgent_needs(Simulation& sim, Work& left) {
    std::vector<Route>& routes = sim.navigation.platformers.routes;
    const auto first = static_cast<std::size_t>(scramble(static_cast<std::uint64_t>(sim.globals.clock)) >> 40);
    for (std::size_t i = 0; i < routes.size() && left > 0; ++i) {
        Route& route = routes[(first + i) % routes.size()];
        if (route.need != Route::Need::nothing && is_urgent(sim, route)) answer_need(sim, route, left);
    }
}

// It goes on from the route at which the last tick's work ran out.
void answer_needs_in_turn(Simulation& sim, Work& left) {
    std::vector<Route>& routes = sim.navigation.platformers.routes;
    std::uint32_t& turn = sim.navigation.platformers.counters.next_route;
    for (std::size_t i = 0; i < routes.size() && left > 0; ++i, ++turn) {
        Route& route = routes[turn %= routes.size()];
        if (!answer_need(sim, route, left) && left <= 0 && route.asked % longest_turn != 0) break;
    }
}

struct StrandedRoutes {
    std::vector<Route*> routes;
};

// Lists the routes of the creatures that wait with nowhere to go, from a different one in each tick.
const std::vector<Route*>& list_stranded(Simulation& sim) {
    std::vector<Route*>& stranded = sim.scratch.of<StrandedRoutes>().routes;
    std::vector<Route>& routes = sim.navigation.platformers.routes;
    const auto first = static_cast<std::size_t>(scramble(static_cast<std::uint64_t>(sim.globals.clock)) >> 40);
    stranded.clear();
    for (Route& route : routes) {
        if (route.need != Route::Need::route || route.has_leg() || route.end > Route::End::unfinished) continue;
        const PlatformerState& platformer = sim.platformer_states[route.walker.slot];
        if (!platformer.follows_plan() && !platformer.motion.is_aloft()) stranded.push_back(&route);
    }
    if (!stranded.empty())
        std::rotate(stranded.begin(), stranded.begin() + static_cast<std::ptrdiff_t>(first % stranded.size()),
                    stranded.end());
    return stranded;
}

// The usual searches serve a few creatures in a tick, and this gets the others going. Finding the ends of a floor is
// cheap, so that comes first. A creature that cannot even set off along its floor has work put by for it.
void serve_stranded(Simulation& sim, const std::vector<Route*>& stranded) {
    const Work share = std::min<Work>(std::ssize(stranded) * work_for_one_stranded, most_work_for_stranded);
    std::size_t floors_left = std::max<std::size_t>(sim.navigation.platformers.routes.size() / 12, 256);
    Work left = share, put_by = share;
    for (Route* const route : stranded) {
        const bool knows_floor = route->low != route->high;
        if (route->asked != 0 || (left <= 0 && (knows_floor || floors_left == 0))) continue;
        RoutePlanner planner(sim, *route, 0);
        route->need = Route::Need::nothing;
        Work& purse = left > 0 ? left : put_by;
        if (left <= 0) {
            --floors_left;
            if (planner.walk_own_floor()) continue;
            if (put_by <= 0) {
                route->forget();
                continue;
            }
        }
        planner.plan_hastily();
        purse -= planner.work() + planner_work;
    }
    // Any work that is left goes to those for whom haste has failed, as it does in a maze.
    for (std::size_t i = 0; i < stranded.size() && stranded.size() >= many_stranded && left > 0; ++i)
        answer_need(sim, *stranded[i], left);
}

}  // namespace

const Route* route_of(const Simulation& sim, Slot slot) {
    const std::vector<Route>& routes = sim.navigation.platformers.routes;
    const PlatformerState* platformer = platformer_state_of(sim, slot);
    if (platformer == nullptr || platformer->route - 1 >= routes.size()) return nullptr;
    const Route& route = routes[platformer->route - 1];
    return route.walker == sim.creatures.id(slot) ? &route : nullptr;
}

Route& take_route(Simulation& sim, Slot slot) {
    std::vector<Route>& routes = sim.navigation.platformers.routes;
    if (route_of(sim, slot) == nullptr) {
        routes.push_back(
            {.walker = sim.creatures.id(slot), .last_at = sim.creatures.position[slot], .nearest = limits::level_side});
        routes.back().forget();
        sim.platformer_states[slot].route = static_cast<std::uint32_t>(routes.size());
    }
    return routes[sim.platformer_states[slot].route - 1];
}

void plan_platformer_routes(Simulation& sim) {
    LedgeState& state = sim.navigation.platformers;
    if (state.routes.empty() && state.ledges.empty()) return;
    update_fixtures(sim);
    tidy_ledges(sim);
    drop_unused_routes(sim);
    const std::vector<Route*>& stranded = list_stranded(sim);
    const bool is_crowded = stranded.size() >= many_stranded;
    if (is_crowded) serve_stranded(sim, stranded);
    Work left = work_in_a_tick;
    // The urgent go first in three ticks out of four. In the fourth all are equal, so that none waits for ever.
    if (sim.globals.clock % 4 != 0) answer_urgent_needs(sim, left);
    answer_needs_in_turn(sim, left);
    if (!is_crowded && left <= 0) serve_stranded(sim, list_stranded(sim));
    for (Route& route : state.routes) route.need = Route::Need::nothing;
}

}  // namespace bestiary::sim

#include "sim/navigation/platformer/route_planner.h"

#include <algorithm>

#include "sim/bodies/platformer/params.h"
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
constexpr int units_counted_as_near = 24;
constexpr int longest_turn = 30;
constexpr int ticks_before_hurry = 120;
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
        const bool is_aloft = m_.footing == Footing::air || m_.is_off_edge;
        std::optional<Foothold> here;
        if (!is_aloft) here = graph_.find_near(ground_, m_.at, m_.footing, m_.platform);
        if (here && route_.need == route) return plan_from(*here);
        if (platformer_.search_delay == 0) plan_jump(here, is_aloft);
        return true;
    }

    Work work() const { return graph_.work + ground_.work; }

private:
    CreatureId platform_of_target() const {
        const PlatformerState* target =
            sim_.creatures.alive(route_.target) ? platformer_state_of(sim_, route_.target.slot) : nullptr;
        return target != nullptr ? target->motion.platform : CreatureId{};
    }

    void begin_search() { search_.begin(graph_, graph_.find_goal(goal_, platform_of_target()), goal_); }

    Route::End run_search() {
        // Progress is measured from the nearest that the creature has been, or a long detour would look like a mistake.
        route_.nearest = std::min(route_.nearest + length(goal_ - route_.goal), length(goal_ - m_.at));
        route_.goal = goal_;
        return search_.run(budget_ - ground_.work, route_.nearest - body_.unit * units_of_progress,
                           route_.asked >= ticks_before_hurry);
    }

    bool plan_from(Foothold here) {
        begin_search();
        search_.add_start(here, 0, 0);
        const Vec2 old_goal = route_.goal;
        const Route::End end = run_search();
        if (end == Route::End::unknown) {
            // The creature keeps any route that it has, which stays as outdated as it was.
            route_.asked += route_.asked < UINT16_MAX ? 1 : 0;
            if (route_.end != Route::End::unknown) route_.goal = old_goal;
            if (route_.end == Route::End::unknown && m_.footing == Footing::ground) take_bounds_of(here.ledge);
            return false;
        }
        route_.forget();
        route_.end = search_.write_legs(route_) ? end : Route::End::unfinished;
        take_bounds_of(search_.last_ledge());
        route_.version = sim_.navigation.platformers.counters.version;
        route_.planned = sim_.globals.clock;
        route_.delay = static_cast<std::uint16_t>(search_.ledges_visited() / 4);
        route_.asked = 0;
        return true;
    }

    void take_bounds_of(LedgeId id) {
        route_.low = graph_[id].low;
        route_.high = graph_[id].high;
    }

    const std::vector<Landing>& landings_from_here(int delay) {
        platformer_.search_delay = static_cast<std::uint8_t>(delay);
        ground_.add_moving_solids(slot_);
        graph_.search.stops.clear();
        return graph_.search.run(ground_, {&m_, 1}, quick_search);
    }

    // A lift may not move quite as was forecast, so a body aims for the middle of one.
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
        int direction = 1, stop = route_.legs[route_.next].link.to.stop;
        if (track.goes_to_and_fro() && raw_dot(ahead.back() - ahead[ahead.size() - 2], stops.back() - stops.front()) < 0)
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

    // Starts the best jump from where the body is. That is for a body that was knocked into the air, or stands where
    // the graph has no ledge, or has met a solid creature that the graph does not know.
    void plan_jump(std::optional<Foothold> here, bool is_aloft) {
        const std::vector<Landing> landings = landings_from_here(ticks_between_jump_searches);
        const Fixed onward = route_.has_leg() ? route_.legs[route_.next].from.at.x - m_.at.x : goal_.x - m_.at.x;
        const CreatureId wanted_platform = platform_of_target();
        begin_search();
        std::optional<std::uint32_t> chosen;
        for (std::uint32_t index = 0; index < landings.size(); ++index) {
            const Landing& landing = landings[index];
            if (!is_secure(landing)) continue;
            if (landing.platform && landing.platform == wanted_platform && landing.platform != m_.platform)
                return start(landing.plan);
            std::optional<Foothold> end = graph_.find_near(ground_, landing.at, landing.footing, landing.platform);
            if (!end && landing.platform) end = graph_.find_goal(landing.at + Vec2{0, 2}, {});
            if (is_aloft && !chosen) chosen = index;
            // A hop along its own floor helps only if it gets the body past what is in its way.
            const bool is_pointless = here && end && graph_.adjoin(here->ledge, end->ledge) &&
                                      (landing.at.x - m_.at.x) * (onward > 0 ? 1 : -1) < body_.spacing();
            if (!end || is_pointless || (!is_aloft && landing.at == m_.at)) continue;
            search_.add_start(*end, cost_of(landing.plan) / 4, index);
            chosen = no_choice_yet;
        }
        if (chosen == no_choice_yet) {
            route_.asked = ticks_before_hurry;
            const Route::End end = run_search();
            route_.asked = 0;
            // A body that is safe where it is does not leap on the strength of an unfinished search.
            if (end == Route::End::unknown && !is_aloft) return;
            chosen = search_.start_tag();
        }
        if (!chosen) return;
        route_.forget();
        start(landings[*chosen].plan);
    }

    static constexpr std::uint32_t no_choice_yet = UINT32_MAX;

    Simulation& sim_;
    Route& route_;
    Work budget_;
    Slot slot_ = route_.walker.slot;
    PlatformerState& platformer_ = sim_.platformer_states[slot_];
    const Motion& m_ = platformer_.motion;
    const Vec2 goal_ = sim_.creatures.path_goal[slot_];
    const PlannedBody body_{sim_, slot_, planning_params_of(sim_, slot_)};
    LedgeGraph graph_{sim_, body_};
    PlanningGround ground_{sim_, body_, m_.at, body_.unit* units_counted_as_near};
    RouteSearch& search_ = sim_.scratch.of<RouteSearch>();
};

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
               std::max(sim.game->tile_size, 8) * units_counted_as_near;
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
    Work left = work_in_a_tick;
    // Returns false if the route needs another turn.
    const auto answer = [&](Route& route) {
        const bool can_start = !sim.platformer_states[route.walker.slot].follows_plan();
        if (route.need == Route::Need::nothing || !can_start ||
            (route.need == Route::Need::transfer && !route.has_leg()))
            return true;
        RoutePlanner planner(sim, route, left);
        const bool is_done = planner.plan();
        left -= planner.work() + planner_work;
        route.need = Route::Need::nothing;
        return is_done;
    };
    const std::size_t count = state.routes.size();
    std::uint32_t& turn = state.counters.next_route;
    // The urgent go first in three ticks out of four. In the fourth all are equal, so that none waits for ever.
    const bool has_priorities = sim.globals.clock % 4 != 0;
    const auto first_urgent = static_cast<std::size_t>(scramble(static_cast<std::uint64_t>(sim.globals.clock)) >> 40);
    for (std::size_t i = 0; i < count && has_priorities && left > 0; ++i) {
        Route& route = state.routes[(first_urgent + i) % count];
        if (route.need != Route::Need::nothing && is_urgent(sim, route)) answer(route);
    }
    for (std::size_t i = 0; i < count && left > 0; ++i, ++turn) {
        Route& route = state.routes[turn %= count];
        if (!answer(route) && left <= 0 && route.asked % longest_turn != 0) break;
    }
    for (Route& route : state.routes) route.need = Route::Need::nothing;
}

}  // namespace bestiary::sim

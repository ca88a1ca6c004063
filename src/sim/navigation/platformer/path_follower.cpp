#include "sim/navigation/platformer/path_follower.h"

#include <algorithm>

#include "sim/bodies/platformer/params.h"
#include "sim/bodies/platformer/platformers.h"
#include "sim/navigation/platformer/fixtures.h"
#include "sim/navigation/platformer/ledge_graph.h"
#include "sim/navigation/platformer/lift_track.h"
#include "sim/navigation/platformer/route_planner.h"

namespace bestiary::sim {
namespace {

constexpr int units_around_a_jump = 16;  // A jump that is checked knows of the fixtures that are this near.
// A dead end is looked at again this often, since the body's own abilities may have changed.
constexpr int ticks_between_retries = 2 * ticks_per_second;
// A jump is simulated this often while something is in its way, and while it is heading for a lift.
constexpr int ticks_between_checks = 6;
constexpr int longest_wait_for_a_clear_jump = ticks_per_second / 2;

class PathFollower {
public:
    PathFollower(Simulation& sim, Slot slot, Vec2 goal, CreatureId target)
        : sim_(sim), slot_(slot), goal_point_(goal), target_(target) {}

    PathStep find() {
        const bool has_strayed = is_astray();
        route_.last_used = sim_.globals.clock;
        route_.last_at = m_.at;
        route_.target = target_;
        // While its route is still being searched, a creature hopes for the best.
        platformer_.has_path = route_.end != Route::End::dead_end;
        if (platformer_.follows_plan()) return watch_flight();
        if (route_.is_under_way) finish_leg();
        if (has_strayed || m_.is_aloft() || is_on_the_wrong_lift()) route_.forget();
        if (m_.is_aloft()) return ask_for_jump();
        const bool is_outdated = needs_planning();
        const std::int64_t age = sim_.globals.clock - route_.planned;
        if (route_.end == Route::End::unknown || (is_outdated && age >= route_.delay) ||
            (route_.end == Route::End::dead_end && !route_.has_leg() && age > ticks_between_retries + route_.delay))
            route_.need = Route::Need::route;
        if (is_stopped() || is_below_target()) ask_for_jump();
        return route_.has_leg() ? take(route_.legs[route_.next]) : final_approach(is_outdated);
    }

private:
    static constexpr PathStep busy{PathStep::Kind::busy};

    PathStep step_to(PathStep::Kind kind, Fixed x) const { return {.kind = kind, .point = {x, m_.at.y}}; }
    PathStep onto(Fixed x) const { return step_to(PathStep::Kind::onto, x); }
    CreatureId lift_underfoot() const {
        return m_.platform && lift_fixture(sim_, m_.platform) != nullptr ? m_.platform : CreatureId{};
    }
    bool is_on_the_wrong_lift() const {
        return route_.has_leg() && route_.legs[route_.next].from.lift != lift_underfoot();
    }

    // Whether the creature has left its route while its rules were doing something else. A few steps on the route's
    // last floor do not count, so that it can go on without waiting for a new one.
    bool is_astray() const {
        const Vec2 moved = m_.at - route_.last_at;
        if (sim_.globals.clock - route_.last_used <= 1 || moved == Vec2{}) return false;
        return route_.has_leg() || abs(moved.x) > tile_ || abs(moved.y) > abs(moved.x);
    }

    PathStep climb_to(Fixed y) {
        const Fixed speed = platformer_params_of(sim_, slot_).abilities.climb_speed;
        platformer_.requests.climb = std::clamp(y - m_.at.y, -speed, speed);
        return busy;
    }

    // The planner searches from the body's Motion, so nothing is asked while new knockback has yet to be added to that.
    PathStep ask_for_jump() {
        if (platformer_.search_delay == 0 && sim_.creatures.drift[slot_] == Vec2{m_.drift, 0})
            route_.need = Route::Need::jump;
        return step_to(PathStep::Kind::through, m_.at.x);
    }

    // The further off a goal is, the further it may move before the route is planned again.
    bool needs_planning() const {
        const Vec2 goal = sim_.creatures.path_goal[slot_];
        const Fixed allowance = std::max(tile_ / 4, chebyshev_length(goal - m_.at) / 8);
        return route_.end == Route::End::unknown || chebyshev_length(goal - route_.goal) > allowance ||
               route_.version != sim_.navigation.platformers.counters.version ||
               (!route_.has_leg() && route_.end == Route::End::unfinished);
    }

    // Whether something that the route knows nothing of is in the way.
    bool is_stopped() const {
        return sim_.creatures.has(slot_, Flag::blocked) && m_.footing == Footing::ground && !lift_underfoot() &&
               (route_.has_leg() || (route_.end == Route::End::at_goal && last_x() != m_.at.x));
    }

    // Whether a nearby target stands on a solid creature that is no part of the graph.
    bool is_below_target() const {
        const PlatformerState* other = target_ ? platformer_state_of(sim_, target_.slot) : nullptr;
        if (other == nullptr || !sim_.creatures.alive(other->motion.platform)) return false;
        const CreatureId platform = other->motion.platform;
        return platform != m_.platform && abs(goal_point_.x - m_.at.x) < tile_ * 3 &&
               !is_obstacle(sim_, platform.slot) && lift_fixture(sim_, platform) == nullptr;
    }

    // Near their target, creatures of one kind wait in line. On a single floor, pushing each other would only make them
    // jitter.
    bool is_waiting_in_line(Fixed x) const {
        constexpr int tiles_of_line = 12;
        const Creatures& c = sim_.creatures;
        const Kind& kind = sim_.kind_of(slot_);
        if (!target_ || kind.physics.crowd == no_crowd || abs(x - m_.at.x) > tile_ * tiles_of_line) return false;
        const Fixed direction = x > m_.at.x ? 1 : -1, room = std::min(kind.physics.box.width, abs(x - m_.at.x));
        bool waits = false;
        each_near(sim_, c.kind[slot_], {m_.at.x, m_.at.y}, kind.physics.box.width, [&](Slot other) {
            if (waits || c.velocity[other].x != 0) return;
            const Vec2 apart = c.position[other] - m_.at;
            const bool is_ahead =
                apart.x == 0 ? sim_.seniority(other) < sim_.seniority(slot_) : apart.x * direction > 0;
            waits = is_ahead && abs(apart.x) < room && abs(apart.y) <= abs(apart.x) && c.target[other] == target_ &&
                    c.has(other, Flag::sees);
        });
        return waits;
    }

    // Returns the x nearest to the goal that the body can walk to on its last floor, or on the creature that carries
    // it.
    Fixed last_x() const {
        if (!sim_.creatures.alive(m_.platform) || is_obstacle(sim_, m_.platform.slot))
            return std::clamp(goal_point_.x, route_.low, route_.high);
        const Box platform = sim_.body_of(m_.platform.slot);
        return std::clamp(goal_point_.x, platform.x, platform.right());
    }

    // No legs are left. While the route is outdated, the body claims neither to have arrived nor to be at a dead end.
    PathStep final_approach(bool is_outdated) {
        constexpr PathStep::Kind there = PathStep::Kind::there, up_to = PathStep::Kind::up_to;
        const bool is_final = !is_outdated && route_.end != Route::End::unfinished;
        if (m_.footing == Footing::ladder) {
            if (route_.end == Route::End::unknown) return busy;
            const Fixed y = std::clamp(sim_.creatures.path_goal[slot_].y, route_.low, route_.high);
            if (y != m_.at.y || !is_final) return climb_to(y);
            const bool is_there = route_.end == Route::End::at_goal && abs(goal_point_.x - m_.at.x) <= tile_ / 2;
            platformer_.has_path = is_there;
            return step_to(is_there ? there : up_to, m_.at.x);
        }
        const Fixed x = last_x();
        const bool arrives = route_.end == Route::End::at_goal;
        if (arrives && is_waiting_in_line(x)) return busy;
        if (!is_final) return onto(x);
        if (arrives && x == goal_point_.x) return {};
        if (x != m_.at.x) return step_to(arrives ? PathStep::Kind::onto : up_to, x);
        platformer_.has_path = false;
        return step_to(up_to, x);
    }

    // Goes to the start of the leg, and from there begins it.
    PathStep take(const RouteLeg& leg) {
        if (leg.from.lift) {
            const Fixed middle = sim_.centre_of(leg.from.lift.slot).x;
            wait_for_lift(leg, leg.from);
            return onto(middle);
        }
        const bool is_walk = leg.link.kind == LedgeLink::Kind::walk_over;
        const Vec2 start = is_walk ? leg.link.to.at : leg.from.at;
        if (m_.footing == Footing::ground && m_.at.x != start.x) return onto(start.x);
        if (m_.footing != leg.from.footing || (m_.footing == Footing::ground && m_.at != start)) return give_up();
        if (m_.at != start) {
            const bool is_stuck = sim_.last_move_of(slot_) == Vec2{} && ++route_.waited > ticks_per_second;
            return is_stuck ? give_up() : climb_to(start.y);
        }
        if (is_walk) {
            pass_leg();
        } else if (leg.link.to.lift) {
            wait_for_lift(leg, leg.link.to);
        } else if (m_.drift == 0 && m_.dash_left == 0 && sim_.state_of(slot_).pace != 0) {
            take_off(leg);
        }
        return busy;
    }

    PathStep give_up() {
        route_.forget();
        route_.waited = 0;
        route_.need = Route::Need::route;
        return busy;
    }

    // Gives up the route, and tells the graph that this leg does not work, so that the next route avoids it.
    void give_up_link(const RouteLeg& leg) {
        const PlannedBody body(sim_, slot_);
        LedgeGraph(sim_, body).drop_link(leg);
        give_up();
    }

    // Asks for a transfer while the lift is near. A lift that goes past twice in vain is given up.
    void wait_for_lift(const RouteLeg& leg, const Spot& stop) {
        const Fixture* lift = lift_fixture(sim_, stop.lift);
        if (lift == nullptr) return static_cast<void>(give_up());
        if (++route_.waited % ticks_per_second == 0) {
            const int patience =
                std::min(2 * LiftTrack(sim_, *lift).period() + 5 * ticks_per_second, UINT16_MAX - ticks_per_second);
            if (route_.waited > patience) return give_up_link(leg);
        }
        const Slot slot = stop.lift.slot;
        const Vec2 top = on_top_of(sim_.kind_of(slot).physics.box, sim_.creatures.position[slot]);
        const int ticks_ahead = std::max<int>(leg.link.plan.ticks, ticks_per_second / 2);
        const Fixed near = rough_unit_of(*sim_.game) * 2 + chebyshev_length(sim_.last_move_of(slot)) * ticks_ahead;
        // The jump to the stop was found with the lift standing there. One that is moving away may be out of reach by
        // then, so a body that wants to board also tries wherever the lift is as close as that stop.
        const bool is_in_reach =
            chebyshev_length(top - stop.at) <= near ||
            (stop.lift != lift_underfoot() && chebyshev_length(top - m_.at) <= chebyshev_length(stop.at - m_.at));
        if (platformer_.search_delay == 0 && m_.drift == 0 && sim_.state_of(slot_).pace != 0 && is_in_reach)
            route_.need = Route::Need::transfer;
    }

    // Whether the body has come down where the link leads, give or take the walk to the nearest spot.
    bool is_at_end_of(const LedgeLink& link, const Motion& m) const {
        if (link.to.lift) return m.platform == link.to.lift;
        const Vec2 offset = m.at - link.to.at;
        const PlatformerDef& abilities = sim_.kind_of(slot_).physics.platformer;
        const Fixed near = rough_unit_of(*sim_.game);
        const Fixed rise =
            m.footing == Footing::ladder ? near : abs(offset.x) * abilities.max_rise + abilities.step_up + 1;
        return m.footing == link.to.footing && abs(offset.x) <= near && abs(offset.y) <= rise;
    }

    // A jump is simulated once more before it is made, since the level may have changed since it was found, and the
    // graph knows nothing of solid creatures that move.
    void take_off(const RouteLeg& leg) {
        if (route_.waited++ % ticks_between_checks != 0) return;
        const PlannedBody body(sim_, slot_);
        PlanningGround ground(sim_, body, m_.at, body.unit * units_around_a_jump);
        const Motion at_rest = ground.at_rest(leg.from);
        Motion m = at_rest;
        if (!ground.replay(leg.link.plan, 0, m) || !is_at_end_of(leg.link, m)) return give_up_link(leg);
        const std::size_t fixed_solids = ground.map.platforms.size();
        ground.add_moving_solids(slot_);
        m = at_rest;
        if (ground.map.platforms.size() > fixed_solids && (!ground.replay(leg.link.plan, 0, m) || m.at == m_.at)) {
            if (route_.waited > longest_wait_for_a_clear_jump) ask_for_jump();
            return;
        }
        m_ = at_rest;
        if (m_.platform) platformer_.platform_at = sim_.creatures.position[m_.platform.slot];
        platformer_.plan = leg.link.plan;
        platformer_.plan_tick = 0;
        route_.is_under_way = true;
    }

    // A lift can stop or turn while a body is on its way there, and then that body had better land somewhere else.
    PathStep watch_flight() {
        if (!route_.is_under_way || !route_.has_leg() || !route_.legs[route_.next].link.to.lift ||
            platformer_.plan_tick % ticks_between_checks != 1)
            return busy;
        const PlannedBody body(sim_, slot_);
        PlanningGround ground(sim_, body, m_.at, body.unit * units_around_a_jump);
        ground.add_moving_solids(slot_);
        if (Motion m = m_; ground.replay(platformer_.plan, platformer_.plan_tick, m)) return busy;
        platformer_.plan = {};
        route_.forget();
        route_.need = Route::Need::jump;
        platformer_.search_delay = 0;
        return busy;
    }

    // Call it when the leg's plan has ended. The route goes on only if the body is where the leg should have led.
    void finish_leg() {
        if (!route_.has_leg() || !is_at_end_of(route_.legs[route_.next].link, m_)) return route_.forget();
        route_.is_under_way = false;
        route_.waited = 0;
        pass_leg();
    }

    // If more legs were planned than fit in the route, its bounds are those of a ledge further on.
    void pass_leg() {
        if (++route_.next == route_.legs.size() && route_.end == Route::End::unfinished) route_.forget();
    }

    Simulation& sim_;
    Slot slot_;
    Vec2 goal_point_;
    CreatureId target_;
    Fixed tile_ = sim_.game->tile_size;
    PlatformerState& platformer_ = sim_.platformer_states[slot_];
    Motion& m_ = platformer_.motion;
    Route& route_ = take_route(sim_, slot_);
};

}  // namespace

PathStep find_platformer_path(Simulation& sim, Slot slot, Vec2 goal, CreatureId target) {
    PlatformerState& platformer = sim.platformer_states[slot];
    platformer.requests.follows_path = true;
    platformer.requests.steered = false;
    // A target in mid-jump is sought where it last stood, so that paths do not change with every hop.
    const PlatformerState* other = target ? platformer_state_of(sim, target.slot) : nullptr;
    sim.creatures.path_goal[slot] = other != nullptr ? other->motion.ledge : goal;
    return PathFollower(sim, slot, goal, target).find();
}

}  // namespace bestiary::sim

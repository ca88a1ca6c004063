#include "sim/navigation/platformer/planning_ground.h"

#include <algorithm>

#include "sim/bodies/platformer/params.h"
#include "sim/navigation/platformer/fixtures.h"
#include "sim/navigation/platformer/lift_track.h"

namespace bestiary::sim {
namespace {

// One PlanningGround knows only the nearest fixtures and lifts, since every simulated tick tests them all.
constexpr std::size_t max_fixtures = 48;
constexpr std::size_t max_lifts = 4;
constexpr int ticks_forecast = 3 * ticks_per_second;

Fixed distance_between(const Box& box, Vec2 point) {
    return std::max({box.x - point.x, point.x - box.right(), box.y - point.y, point.y - box.bottom(), Fixed()});
}

int planning_unit(const Game& game, const Box& body) {
    int unit = game.tile_size;
    while (unit < smallest_planning_unit) unit *= 2;
    // With spots no further apart than the body is wide, every floor has one, however narrow it is.
    while (game.has_shapes && unit >= 2 * smallest_planning_unit && unit % 2 == 0 && body.width * 2 < unit) unit /= 2;
    return unit;
}

}  // namespace

PlannedBody::PlannedBody(const Simulation& sim, Slot slot) : PlannedBody(sim, slot, planning_params_of(sim, slot)) {}

PlannedBody::PlannedBody(const Simulation& sim, Slot slot, const PlatformerParams& own)
    : params(own), springs(sim.kind_of(slot).physics.springs), unit(planning_unit(*sim.game, own.body)) {
    const auto mix = [&](auto... parts) { ((hash = scramble(hash + static_cast<std::uint32_t>(parts) + 1)), ...); };
    const PlatformerDef& can = own.abilities;
    for (const Fixed part :
         {own.body.x, own.body.y, own.body.width, own.body.height, own.speed, own.acceleration, own.gravity,
          own.jump_height, can.coyote_reach.x, can.coyote_reach.y, can.jump_cut, can.fall_speed, can.corner,
          can.air_control, can.max_rise, can.step_up, can.climb_speed, can.wall_slide, can.dash_speed})
        mix(part.raw);
    mix(own.jumps, can.coyote_ticks, can.buffer_ticks, can.dash_ticks, can.dash_cooldown_ticks, can.wall_jump);
    for (const SpringDef& spring : springs) mix(spring.spring, spring.height.raw, spring.needs_fall);
    hash |= 1;  // The hash 0 marks a ledge that has been removed.
}

int PlannedBody::ticks_to_walk(Fixed distance) const {
    constexpr int longest = 1'000'000, slowest = Fixed::one / 64;
    return std::min(abs(distance).raw / std::max(params.speed.raw, slowest), longest);
}

PlanningGround::PlanningGround(const Simulation& sim, const PlannedBody& planned, Vec2 middle, Fixed range)
    : body(planned), map(sim), sim_(sim), area_(grown(planned.params.body.moved(middle), range)) {
    for (const Fixture* fixture : nearest_fixtures(false, max_fixtures)) {
        if (fixture->role != Fixture::Role::spring) {
            add_solid({fixture->box, {}, fixture->id, fixture->role == Fixture::Role::one_way});
            continue;
        }
        for (const SpringDef& def : body.springs) {
            if (def.spring == sim.creatures.kind[fixture->id.slot])
                springs_.push_back(
                    {fixture->box, speed_for_height(body.params, std::max<Fixed>(def.height, 0)), def.needs_fall});
        }
    }
}

std::vector<const Fixture*> PlanningGround::nearest_fixtures(bool are_lifts, std::size_t limit) const {
    const std::vector<Fixture>& all = sim_.navigation.platformers.fixtures;
    std::vector<const Fixture*> near;
    for (const Fixture& fixture : all) {
        if ((fixture.role == Fixture::Role::lift) == are_lifts && overlaps(fixture.box, area_) &&
            sim_.creatures.alive(fixture.id))
            near.push_back(&fixture);
    }
    work += std::ssize(all) / 2 + std::ssize(near) * 4;
    if (near.size() <= limit) return near;
    const auto rank = [middle = area_.centre()](const Fixture* one) {
        return std::pair(distance_between(one->box, middle), one);
    };
    std::partial_sort(near.begin(), near.begin() + static_cast<std::ptrdiff_t>(limit), near.end(),
                      [&](const Fixture* a, const Fixture* b) { return rank(a) < rank(b); });
    near.resize(limit);
    return near;
}

void PlanningGround::add_solid(const SolidBody& solid) {
    solids_.push_back(solid);
    map.platforms = solids_;
}

void PlanningGround::add_moving_solids(Slot walker) {
    constexpr int units_in_a_jump = 12;
    if (sim_.game->solid_kinds.empty()) return;
    const NearbySolids near(sim_, walker, body.unit * units_in_a_jump);
    for (const SolidBody& solid : near.all()) {
        if (std::any_of(solids_.begin(), solids_.end(), [&](const SolidBody& known) { return known.id == solid.id; }))
            continue;
        const Fixture* lift = lift_fixture(sim_, solid.id);
        if (lift != nullptr && lifts_.size() == max_lifts) continue;
        if (lift != nullptr) {
            const Box& own = sim_.kind_of(solid.id.slot).physics.box;
            lifts_.push_back({solids_.size(), LiftTrack(sim_, *lift).forecast(ticks_forecast)});
            for (Vec2& corner : lifts_.back().corners) corner += {own.x, own.y};
            work += ticks_forecast;
        }
        add_solid(solid);
    }
}

std::vector<PlanningGround::Stop> PlanningGround::stops_in_range() const {
    std::vector<Stop> found;
    for (const Fixture* lift : nearest_fixtures(true, max_lifts)) {
        const Box& own = sim_.kind_of(lift->id.slot).physics.box;
        std::uint16_t index = 0;
        for (const Vec2 at : LiftTrack(sim_, *lift).stops(body.unit)) {
            if (overlaps(own.moved(at), area_)) found.push_back({own.moved(at), {on_top_of(own, at), lift->id, index}});
            ++index;
        }
        work += index;
    }
    return found;
}

void PlanningGround::add_stop(const Spot& spot) {
    const Box& own = sim_.kind_of(spot.lift.slot).physics.box;
    add_solid({own.moved(spot.at - on_top_of(own, {})), {}, spot.lift, !is_barrier(solidity_of(sim_, spot.lift.slot))});
}

bool PlanningGround::is_lift(CreatureId id) const { return id && lift_fixture(sim_, id) != nullptr; }

std::optional<Box> PlanningGround::platform_in_tick(CreatureId id, int ticks) const {
    for (const Lift& lift : lifts_) {
        const Vec2 corner = lift.corners[static_cast<std::size_t>(std::min(ticks, ticks_forecast))];
        const SolidBody& solid = solids_[lift.solid];
        if (solid.id == id) return Box{corner.x, corner.y, solid.box.width, solid.box.height};
    }
    return std::nullopt;
}

// As in play, lifts move first, and carry, catch or push the body before its own step.
void PlanningGround::move_lifts(int tick, Motion& m) {
    const auto index = static_cast<std::size_t>(std::min(tick - first_tick_, ticks_forecast - 1));
    for (const Lift& lift : lifts_) {
        SolidBody& solid = solids_[lift.solid];
        solid.box.x = lift.corners[index + 1].x;
        solid.box.y = lift.corners[index + 1].y;
        solid.moved = lift.corners[index + 1] - lift.corners[index];
        if (m.platform == solid.id) shift_body(map, body.params.body, solid.moved, m);
        meet_solid(map, body.params.body, solid, solidity_of(sim_, solid.id.slot) == Solidity::yes, m);
    }
}

Work PlanningGround::step_cost() const { return (sim_.level_rules().has_shapes ? 12 : 8) + std::ssize(solids_) / 2; }

StepResult PlanningGround::step(const JumpInput& input, int tick, Motion& m, JumpPlan& plan) {
    const PlatformerParams& params = body.params;
    const Vec2 from = m.at;
    if (!lifts_.empty()) move_lifts(tick, m);
    StepResult outcome;
    if (only_steers(input, tick) && step_in_open_air(map, params, unchecked(params.speed.raw * input.direction), m)) {
        work += 1 + std::ssize(solids_) / 8;
    } else {
        outcome = step_platformer(map, params, planned_input(params, input, tick), m);
        work += step_cost();
    }
    for (const Spring& spring : springs_) {
        const bool falls = m.footing == Footing::air && m.speed.y >= 0;
        const Box own = grown(params.body.moved(from), epsilon);
        ++work;
        if ((spring.needs_fall && !falls) || !overlaps(swept(own, m.at - from), spring.box) ||
            !time_of_impact(own, m.at - from, spring.box))
            continue;
        launch(m, -spring.speed);
        plan.uses_spring = true;
    }
    return outcome;
}

bool PlanningGround::replay(JumpPlan plan, int first_tick, Motion& m) {
    first_tick_ = first_tick;
    for (int tick = first_tick; tick < plan.ticks; ++tick) {
        const StepResult outcome = step(input_at(plan, tick), tick, m, plan);
        if (outcome.is_hurt || outcome.is_lost) return false;
        if (outcome.landed && !plan.uses_spring) break;
    }
    return m.footing != Footing::air;
}

Motion PlanningGround::at_rest(const Spot& spot) const {
    Motion motion = standing_at(spot.at, spot.footing);
    const std::optional<Support> floor = map.floor_below(body.params.body.moved(spot.at), 0);
    if (spot.footing == Footing::ground && floor && floor->platform != nullptr) motion.platform = floor->platform->id;
    return motion;
}

bool PlanningGround::holds(Vec2 at, Footing footing) const {
    const Box box = body.params.body.moved(at);
    work += step_cost();
    const auto is_in_the_way = [&](const SolidBody& solid) { return !solid.is_one_way && overlaps(box, solid.box); };
    const auto launches = [&](const Spring& spring) {
        return !spring.needs_fall && overlaps(grown(box, 2 * epsilon), spring.box);
    };
    if (!has_room_at(map, body, at) || std::any_of(solids_.begin(), solids_.end(), is_in_the_way) ||
        std::any_of(springs_.begin(), springs_.end(), launches))
        return false;
    if (footing == Footing::ladder) return body.params.abilities.climb_speed != 0 && map.ladder_row(box);
    const std::optional<Support> floor = map.floor_below(box, 0);
    return floor && map.can_stand_on(box, *floor, body.params.abilities.max_rise);
}

std::optional<Vec2> PlanningGround::moved_along(Vec2 from, Footing footing, Fixed move) const {
    work += 2 * step_cost();
    std::optional<Vec2> to = from + Vec2{0, move};
    if (footing == Footing::ground) {
        to = walk_on_floor(map, body.params, from, move);
        if (to && to->x != from.x + move) return std::nullopt;
    } else if (const Box box = body.params.body.moved(from);
               move < 0 ? map.headroom(box, -move) != -move : map.floor_below(box, move - epsilon, true).has_value()) {
        return std::nullopt;
    }
    return to && holds(*to, footing) ? to : std::nullopt;
}

}  // namespace bestiary::sim

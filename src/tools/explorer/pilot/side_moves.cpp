// The part of Pilot that moves a platformer. Its jumps come from the search that enemies plan theirs with.
#include <algorithm>

#include "sim/bodies/platformer/params.h"
#include "sim/navigation/platformer/ledge_graph.h"
#include "tools/explorer/pilot/pilot.h"

namespace bestiary::tools {
namespace {

std::uint32_t keys_for_direction(int direction) {
    return direction == 0 ? 0 : PlayerInput::bit(direction < 0 ? Action::left : Action::right);
}

// Returns the keys with which a player makes one tick of a planned jump.
PlayerInput keys_for(const JumpPlan& plan, int tick, std::optional<Action> dash_button) {
    using enum JumpInput::Act;
    const JumpInput& planned = input_at(plan, tick);
    const std::uint32_t jump_key = PlayerInput::bit(Action::jump), down_key = PlayerInput::bit(Action::down);
    const auto has_jumped = [&](const JumpInput& input) { return input.act == jump && input.tick <= tick; };
    PlayerInput input{.held = keys_for_direction(planned.direction)};
    if (!planned.releases_jump && std::ranges::any_of(std::span(plan.inputs).first(plan.count), has_jumped))
        input.held |= jump_key;
    if (planned.act == climb_up) input.held |= PlayerInput::bit(Action::up);
    if (planned.act == climb_down) input.held |= down_key;
    if (tick != planned.tick) return input;
    if (planned.act == jump) input.pressed = jump_key;
    if (planned.act == drop) input.pressed = jump_key | down_key;
    if (planned.act == dash && dash_button) input.pressed = PlayerInput::bit(*dash_button);
    return input;
}

}  // namespace

// Walks or climbs as far towards a point as its floor or ladder goes. It returns false if the move must end.
bool Pilot::walk_towards(Vec2 point, CreatureId target, const Trigger& trigger) {
    const Creatures& c = sim().creatures;
    const bool fights = c.alive(target) && is_foe(target.slot);
    const Fixed distance = fights ? trigger.range * dice_.between(2, 8) / 10 : Fixed(2);
    const int lookahead = dice_.between(2, 14);
    for (int left = dice_.between(10, 100), still = 0; left > 0 && still < 4; --left) {
        if (c.alive(target)) point = c.position[target.slot];
        const Vec2 offset = point - position();
        const int direction = offset.x < 0 ? -1 : 1;
        const bool is_there = abs(offset.x) <= distance;
        const bool faces_it = (unit_vector(c.heading[avatar_]).x < 0) == (direction < 0);
        PlayerInput input{.held = keys_for_direction(is_there && (faces_it || !fights) ? 0 : direction)};
        const Motion& m = sim().platformer_states[avatar_].motion;
        if (m.footing == Footing::ladder) {
            input.held = PlayerInput::bit(offset.y < 0 ? Action::up : Action::down);
        } else if (m.footing == Footing::ground && !m.platform && !is_there &&
                   !walk_on_floor(CollisionMap(sim()), platformer_params_of(sim(), avatar_), m.at,
                                  lookahead * direction)) {
            return true;
        }
        pull(trigger, input);
        if (!step(input)) return false;
        still = sim().last_move_of(avatar_) == Vec2{} && !(fights && is_there && abs(offset.y) < tile() * 2) ? still + 1
                                                                                                             : 0;
    }
    return true;
}

// Makes a jump that lands near a point, or else where runs have seldom been. It returns false if the move must end.
bool Pilot::leap(std::optional<Vec2> towards, const Trigger& trigger) {
    PlatformerParams params = platformer_params_of(sim(), avatar_);
    if (!profile().dash) params.abilities.dash_speed = 0;
    const PlannedBody body(sim(), avatar_, params);
    const Motion start = sim().platformer_states[avatar_].motion;
    PlanningGround ground(sim(), body, start.at, tile() * 16);
    ground.add_moving_solids(avatar_);
    const Landing* best = nullptr;
    double least = 0;
    for (const Landing& landing :
         jumps_.run(ground, {&start, 1}, dice_.percent(85) ? quick_search / 3 : thorough_search / 2)) {
        const Vec2 middle = params.body.moved(landing.at).centre();
        const double rank = towards
                                ? (length(landing.at - *towards) + tile() * 2).to_double() + cost_of(landing.plan) / 8.0
                                : known_->visits[play_.grid.place_at(middle)] + 1.0;
        const double shaken = rank * (1 + dice_.fraction() * (towards ? 0.5 : 20));
        if (best != nullptr && shaken >= least) continue;
        best = &landing;
        least = shaken;
    }
    if (best == nullptr) return false;
    const JumpPlan plan = best->plan;
    // A lift may have moved on, or a blow may have spoilt the jump, so the last keys are held until the body is down.
    const auto is_aloft = [&] { return sim().platformer_states[avatar_].motion.footing == Footing::air; };
    for (int tick = 0; tick < plan.ticks || (is_aloft() && tick < plan.ticks + ticks_per_second); ++tick) {
        PlayerInput input = keys_for(plan, tick, profile().dash);
        if (trigger.button != Action::jump) pull(trigger, input);
        if (!step(input)) return false;
    }
    return true;
}

// A shaft takes more wall jumps than a plan can hold, so this jumps off each wall as it comes to it.
void Pilot::climb_walls() {
    const std::uint32_t jump_key = PlayerInput::bit(Action::jump);
    const bool crosses = dice_.percent(60);
    const int least_gap = dice_.between(8, 24);
    int direction = dice_.one_of(std::array{-1, 1}), last_jump = 0;
    for (int tick = 0, end = dice_.between(60, 300); tick < end; ++tick) {
        const Motion& m = sim().platformer_states[avatar_].motion;
        if (tick > 1 && m.footing != Footing::air) return;
        const int wall = wall_beside(CollisionMap(sim()), platformer_params_of(sim(), avatar_), m);
        const bool jumps =
            tick == 0 || (wall != 0 && tick - last_jump >= least_gap) || (m.speed.y > 0 && dice_.percent(8));
        if (jumps) last_jump = tick;
        if (jumps && wall != 0 && crosses) direction = -wall;
        if (dice_.percent(1)) direction = -direction;
        if (!step({.held = keys_for_direction(direction) | jump_key, .pressed = jumps ? jump_key : 0})) return;
    }
}

void Pilot::make_side_move() {
    if (dice_.percent(8) && platformer_params_of(sim(), avatar_).abilities.wall_jump) return climb_walls();
    const Creatures& c = sim().creatures;
    const std::optional<Slot> foe = nearest_foe();
    std::optional<Slot> target;
    if (foe && length(c.position[*foe] - position()) < tile() * 6 && dice_.percent(50)) {
        target = foe;
    } else if (dice_.percent(35)) {
        leap(std::nullopt, choose_trigger(15));
        return;
    } else if (dice_.percent(60)) {
        target = choose_target([&](Slot slot) { return length(c.position[slot] - position()); });
    }
    const CreatureId id = target ? c.id(*target) : CreatureId{};
    Vec2 point = position() + Vec2{dice_.between(-24, 24), dice_.between(-12, 12)} * tile();
    const Trigger trigger = choose_trigger(target && is_foe(*target) ? 95 : 60);
    for (int legs = dice_.between(1, 3); legs > 0 && (!id || c.alive(id)); --legs) {
        if (id) point = c.position[id.slot];
        const bool is_level = abs(point.y - position().y) < tile() || abs(point.x - position().x) > tile() * 4;
        if ((is_level || dice_.percent(40)) && !walk_towards(point, id, trigger)) return;
        if (c.alive(id) && overlaps(grown(sim().body_of(avatar_), tile() / 2), sim().body_of(id.slot))) {
            if (dice_.percent(40)) press_button();
            return;
        }
        if (!leap(point, dice_.percent(50) ? trigger : Trigger{})) return;
    }
}

}  // namespace bestiary::tools

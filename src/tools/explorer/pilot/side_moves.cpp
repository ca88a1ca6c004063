// The part of Pilot that moves a platformer. Its jumps come from the search that enemies plan theirs with.
#include <algorithm>

#include "sim/bodies/platformer/params.h"
#include "sim/navigation/platformer/ledge_graph.h"
#include "tools/debugger/rule_values.h"
#include "tools/explorer/pilot/pilot.h"

namespace bestiary::tools {
namespace {

std::uint32_t keys_for_direction(int direction) {
    return direction == 0 ? 0 : PlayerInput::bit(direction < 0 ? Action::left : Action::right);
}

// Returns the keys with which a player makes one tick of a planned jump.
PlayerInput keys_for(const JumpPlan& plan, int tick, std::optional<Action> dash_button, bool began_in_a_jump) {
    using enum JumpInput::Act;
    const JumpInput& planned = input_at(plan, tick);
    const std::uint32_t jump_key = PlayerInput::bit(Action::jump), down_key = PlayerInput::bit(Action::down);
    const auto has_jumped = [&](const JumpInput& input) { return input.act == jump && input.tick <= tick; };
    PlayerInput input{.held = keys_for_direction(planned.direction)};
    if (!planned.releases_jump &&
        (began_in_a_jump || std::ranges::any_of(std::span(plan.inputs).first(plan.count), has_jumped)))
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

// Makes the jump whose landing costs least. It returns false if the move must end.
bool Pilot::leap(const std::function<double(const Landing&)>& cost_of_landing, const Trigger& trigger) {
    PlatformerParams params = platformer_params_of(sim(), avatar_);
    if (!profile().dash || holds_now(sim(), profile().can_dash, avatar_) == false) params.abilities.dash_speed = 0;
    const PlannedBody body(sim(), avatar_, params);
    const Motion start = sim().platformer_states[avatar_].motion;
    PlanningGround ground(sim(), body, start.at, tile() * 16);
    ground.add_moving_solids(avatar_);
    const Landing* best = nullptr;
    double least = 0;
    for (const Landing& landing :
         jumps_.run(ground, {&start, 1}, dice_.percent(85) ? quick_search / 3 : thorough_search / 2)) {
        const double cost = cost_of_landing(landing);
        if (best != nullptr && cost >= least) continue;
        best = &landing;
        least = cost;
    }
    if (best == nullptr) return false;
    const JumpPlan plan = best->plan;
    // A lift may have moved on, or a blow may have spoilt the jump, so the last keys are held until the body is down.
    const auto is_aloft = [&] { return sim().platformer_states[avatar_].motion.footing == Footing::air; };
    for (int tick = 0; tick < plan.ticks || (is_aloft() && tick < plan.ticks + ticks_per_second); ++tick) {
        PlayerInput input = keys_for(plan, tick, profile().dash, start.can_cut);
        if (trigger.button != Action::jump) pull(trigger, input);
        if (!step(input)) return false;
    }
    return true;
}

bool Pilot::leap_towards(Vec2 point, const Trigger& trigger) {
    const auto cost = [&](const Landing& landing) {
        return ((length(landing.at - point) + tile() * 2).to_double() + cost_of(landing.plan) / 8.0) *
               (1 + dice_.fraction() / 2);
    };
    return leap(cost, trigger);
}

void Pilot::leap_somewhere_new() {
    const auto cost = [&](const Landing& landing) {
        const Vec2 middle = sim().kind_of(avatar_).physics.box.moved(landing.at).centre();
        return (orders_.known->visits_to(play_.grid.place_at(middle)) + 1.0) * (1 + dice_.fraction() * 20);
    };
    leap(cost, choose_trigger(15));
}

// Heads for a point with jumps and buttons at random times. That gets past what no plan knows of, such as the edge of
// a room, a spring, or a barrier that gives way to a dash or a blow.
void Pilot::lunge(Vec2 point) {
    const std::uint32_t jump_key = PlayerInput::bit(Action::jump);
    const Fixed rise = position().y - point.y;
    const int length = dice_.between(20, 70), level = play_.grid.level;
    const int first_jump = dice_.percent(rise > tile() * 2 ? 85 : 40) ? dice_.between(0, 12) : INT16_MAX;
    const int second_jump = dice_.percent(65) ? first_jump + dice_.between(14, 40) : INT16_MAX;
    const int button_tick = dice_.between(0, length);
    const bool has_button = !profile().buttons.empty() && dice_.percent(70),
               climbs = abs(rise) > tile() && dice_.percent(70);
    const std::uint32_t button = has_button ? PlayerInput::bit(dice_.one_of(profile().buttons)) : 0;
    // Beyond the top or the bottom of the room, the point says nothing of which way to go.
    const int direction_beyond = abs(rise) > abs(point.x - position().x) ? dice_.between(-1, 1)
                                 : point.x < position().x                ? -1
                                                                         : 1;
    for (int tick = 0;
         tick < length || (tick < length + ticks_per_second && sim().platformer_states[avatar_].motion.is_aloft());
         ++tick) {
        const Fixed across = point.x - position().x;
        PlayerInput input{.held = keys_for_direction(play_.grid.level != level ? direction_beyond
                                                     : abs(across) < 3         ? 0
                                                     : across < 0              ? -1
                                                                               : 1)};
        if (climbs) input.held |= PlayerInput::bit(rise > 0 ? Action::up : Action::down);
        if (tick >= first_jump) input.held |= jump_key;
        if (tick == first_jump || tick == second_jump) input.pressed |= jump_key;
        if (tick == button_tick) input.pressed |= button;
        if (!step(input)) return;
    }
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
        return leap_somewhere_new();
    } else if (dice_.percent(60)) {
        target = choose_target([&](Slot slot) { return length(c.position[slot] - position()); });
    }
    const CreatureId id = target ? c.id(*target) : CreatureId{};
    Vec2 point = position() + Vec2{dice_.between(-24, 24), dice_.between(-12, 12)} * tile();
    if (dice_.percent(5)) return lunge(id ? c.position[id.slot] : point);
    const Trigger trigger = choose_trigger(target && is_foe(*target) ? 95 : 60);
    for (int legs = dice_.between(1, 3); legs > 0 && (!id || c.alive(id)); --legs) {
        if (id) point = c.position[id.slot];
        const bool is_level = abs(point.y - position().y) < tile() || abs(point.x - position().x) > tile() * 4;
        if ((is_level || dice_.percent(40)) && !walk_towards(point, id, trigger)) return;
        if (c.alive(id) && overlaps(grown(sim().body_of(avatar_), tile() / 2), sim().body_of(id.slot))) {
            if (dice_.percent(50)) interact();
            return;
        }
        if (!leap_towards(point, dice_.percent(50) ? trigger : Trigger{})) return;
    }
}

}  // namespace bestiary::tools

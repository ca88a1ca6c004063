// The part of Pilot that follows a room's directions to an exit or a thing.
#include <algorithm>

#include "sim/bodies/platformer/params.h"
#include "sim/navigation/pathfinding.h"
#include "tools/explorer/pilot/pilot.h"

namespace bestiary::tools {

std::optional<Slot> Pilot::creature_at_goal() const {
    const Goal& goal = orders_.directions->goal;
    if (goal.is_opening()) return std::nullopt;
    const std::vector<Slot>& slots = sim().all(goal.kind);
    const auto found = std::ranges::find(slots, goal.origin, [&](Slot slot) { return sim().creatures.origin[slot]; });
    return found != slots.end() ? std::optional(*found) : std::nullopt;
}

// The engine's own search finds the whole way, so one move does it.
void Pilot::cross_the_ground() {
    const Directions& directions = *orders_.directions;
    const std::optional<Slot> thing = creature_at_goal();
    const CreatureId id = thing ? sim().creatures.id(*thing) : CreatureId{};
    orders_.ticks += 10 * ticks_per_second;
    survey_paths(6000);
    const Size room = sim().level().size;
    const Vec2 inside = directions.grid.middle_of(dice_.one_of(directions.goal.squares));
    const Vec2 at = dice_.percent(50)
                        ? directions.goal.at
                        : Vec2{std::min<Fixed>(inside.x, room.width - 1), std::min<Fixed>(inside.y, room.height - 1)};
    const std::optional<Point> cell = cell_near(thing ? sim().creatures.position[*thing] : at);
    const Trigger trigger = choose_trigger(60);
    if (cell) follow(path_to(*cell), id, trigger);
    if (orders_.directions == nullptr || play_.avatar() != avatar_) return;
    orders_.ticks = play_.ticks() + ticks_per_second;
    if (cell && id) close_in(id, trigger);
    for (int left = cell && directions.goal.is_opening() ? 40 : 0; left > 0; --left) {
        if (!step(heading_for(directions.goal.outward * tile(), std::nullopt))) break;
    }
    orders_.directions = nullptr;
}

// Walks to the spot on this floor that is nearest to the goal. It returns false if the move must end.
bool Pilot::walk_by_directions(const Trigger& trigger) {
    const Directions& directions = *orders_.directions;
    const CollisionMap map(sim());
    const PlatformerParams params = platformer_params_of(sim(), avatar_);
    const Fixed start = position().x, stride = tile() / 2;
    Fixed best = start;
    int least = ticks_to_goal();
    for (const int direction : {-1, 1}) {
        std::optional<Vec2> at = position();
        for (int strides = 1; strides <= 40 && (at = walk_on_floor(map, params, *at, stride * direction)); ++strides) {
            const int ticks = directions.ticks_from(params.body.moved(*at).centre()) + 2 * strides;
            if (ticks >= least) continue;
            least = ticks;
            best = at->x;
        }
    }
    const int direction = best < start ? -1 : 1;
    orders_.ticks += (abs(best - start) * 10 / tile()).floor();
    for (int still = 0; (best - position().x) * direction > 2 && still < 8 && orders_.directions != nullptr;) {
        PlayerInput input{.held = PlayerInput::bit(direction < 0 ? Action::left : Action::right)};
        pull(trigger, input);
        if (!step(input)) return false;
        still = sim().last_move_of(avatar_).x == 0 ? still + 1 : 0;
    }
    return orders_.directions != nullptr;
}

// Climbs for as long as that leads nearer to the goal. It returns false if the move must end.
bool Pilot::climb_by_directions() {
    const Directions& directions = *orders_.directions;
    const Vec2 up{0, -tile()};
    const auto ticks_beyond = [&](Vec2 offset) {
        const Vec2 middle = sim().centre_of(avatar_);
        return std::min(directions.ticks_from(middle + offset), directions.ticks_from(middle + offset * 2));
    };
    const bool rises =
        ticks_to_goal() == 0 ? directions.goal.outward.y < 0 : ticks_beyond(up) < ticks_beyond(Vec2{} - up);
    const auto is_worth_it = [&] {
        return ticks_beyond(rises ? up : Vec2{} - up) < ticks_to_goal() ||
               (ticks_to_goal() == 0 && directions.goal.outward.y != 0);
    };
    for (int still = 0; still < 3 && orders_.directions != nullptr && is_worth_it(); ++orders_.ticks) {
        if (!step({.held = PlayerInput::bit(rises ? Action::up : Action::down)})) return false;
        const bool is_climbing = sim().platformer_states[avatar_].motion.footing == Footing::ladder;
        still = is_climbing && sim().last_move_of(avatar_).y != 0 ? 0 : still + 1;
    }
    return orders_.directions != nullptr;
}

// It waits on while it is carried nearer to the goal. It returns false if the move must end.
bool Pilot::wait_for_a_while() {
    int least = ticks_to_goal();
    for (int left = dice_.between(10, 120); left > 0; --left, ++orders_.ticks) {
        if (!step({}) || orders_.directions == nullptr) return false;
        if (ticks_to_goal() < least) left = std::max(left, dice_.between(20, 60));
        least = std::min(least, ticks_to_goal());
    }
    return true;
}

void Pilot::go_side_on() {
    const Directions& directions = *orders_.directions;
    const Goal& goal = directions.goal;
    const Trigger trigger = choose_trigger(70);
    const auto footing = [&] { return sim().platformer_states[avatar_].motion.footing; };
    const int before = ticks_to_goal();
    // Where there is a lift or a barrier that comes and goes, the right moment may not have come yet.
    const bool rides = footing() == Footing::ground && sim().platformer_states[avatar_].motion.platform;
    if (dice_.percent(rides ? 70 : setbacks_ > 0 ? 15 : 0) && !wait_for_a_while()) return;
    if (footing() == Footing::ground && !walk_by_directions(trigger)) return;
    const Box feet = sim().body_of(avatar_);
    const CollisionMap map(sim());
    const bool is_at_ladder = map.is_over_ladder(feet) || map.is_over_ladder(feet.moved({0, -tile() / 2}));
    if (is_at_ladder && !climb_by_directions()) return;

    const std::optional<Slot> thing = creature_at_goal();
    const Vec2 offset = goal.at - sim().centre_of(avatar_);
    if (thing && (overlaps(grown(sim().body_of(avatar_), tile() / 2), sim().body_of(*thing)) || ticks_to_goal() == 0)) {
        orders_.directions = nullptr;
        orders_.ticks = play_.ticks() + ticks_per_second;
        if (walk_towards(goal.at, sim().creatures.id(*thing), trigger)) interact();
        return;
    }
    const bool can_climb_walls = platformer_params_of(sim(), avatar_).abilities.wall_jump;
    const bool is_near = ticks_to_goal() < 30 || (chebyshev_length(offset) < tile() * 5 && dice_.percent(50));
    if (goal.is_opening() && is_near) {
        if (goal.outward.y < 0 && can_climb_walls && dice_.percent(50)) return climb_walls();
        return lunge(goal.at + goal.outward * tile() * 4);
    }
    if (ticks_to_goal() < before && dice_.percent(60)) return;
    if (dice_.percent(setbacks_ > 0 ? 50 : 10)) {
        std::size_t ahead = directions.grid.square_at(sim().centre_of(avatar_));
        for (int left = dice_.between(1, 8); left > 0 && ticks_to_goal() < Directions::nowhere; --left)
            ahead = directions.next[ahead];
        const Vec2 point = directions.grid.middle_of(ahead);
        return can_climb_walls && point.y < position().y - tile() * 3 && dice_.percent(60) ? climb_walls()
                                                                                           : lunge(point);
    }
    const Box body = sim().kind_of(avatar_).physics.box;
    // The directions are only a guess where no run has been, so a new foothold is worth a detour.
    const auto cost = [&](const Landing& landing) {
        constexpr int worth_of_a_new_place = 200;
        const Vec2 middle = body.moved(landing.at).centre();
        const bool is_new = orders_.known->visits_to(play_.grid.place_at(middle)) < 3;
        return directions.ticks_from(middle) + cost_of(landing.plan) / 2.0 + dice_.between(0, 30 + 100 * setbacks_) -
               (is_new ? worth_of_a_new_place : 0);
    };
    leap(cost, trigger);
}

void Pilot::make_directed_move() {
    constexpr int max_setbacks = 3, longest_run = 30 * ticks_per_second;
    if (!sim().kind_of(avatar_).is_platformer()) return cross_the_ground();
    setbacks_ = ticks_to_goal() < nearest_to_goal_ ? 0 : setbacks_ + 1;
    nearest_to_goal_ = std::min(nearest_to_goal_, ticks_to_goal());
    if (setbacks_ == max_setbacks || play_.ticks() > longest_run) {
        orders_.directions = nullptr;
        orders_.ticks = play_.ticks();
        return;
    }
    orders_.ticks = play_.ticks() + 3 * ticks_per_second;
    go_side_on();
}

}  // namespace bestiary::tools

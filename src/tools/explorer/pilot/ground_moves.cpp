// The part of Pilot that moves a free body or a grid body, along paths from the engine's own search.
#include <algorithm>

#include "sim/bodies/bodies.h"
#include "sim/navigation/pathfinding.h"
#include "sim/navigation/search.h"
#include "tools/explorer/pilot/pilot.h"

namespace bestiary::tools {
namespace {

constexpr int ticks_to_be_stuck = 45;

// Holds the keys for the nearest of eight directions to an offset. An axis with less than `near` to go is left alone.
void hold_keys_for(Vec2 offset, Fixed near, Action left, Action right, PlayerInput& input) {
    if (abs(offset.x) > near && abs(offset.x) * 3 > abs(offset.y))
        input.held |= PlayerInput::bit(offset.x < 0 ? left : right);
    if (abs(offset.y) > near && abs(offset.y) * 3 > abs(offset.x))
        input.held |= PlayerInput::bit(offset.y < 0 ? Action::up : Action::down);
}

}  // namespace

// In the first person the body can face one way and walk another, and then it faces along `look`.
PlayerInput Pilot::heading_for(Vec2 offset, std::optional<Vec2> look) const {
    PlayerInput input;
    const Fixed near = speed_of(sim(), avatar_) / 2;
    const bool is_grid_body = sim().kind_of(avatar_).is_grid_body();
    if (is_grid_body) offset = abs(offset.x) > abs(offset.y) ? Vec2{offset.x, 0} : Vec2{0, offset.y};
    if (sim().game->view != View::first_person) {
        if (sim().game->view == View::isometric && !is_grid_body) offset = {offset.x - offset.y, offset.x + offset.y};
        hold_keys_for(offset, near, Action::left, Action::right, input);
        return input;
    }
    const Angle heading = sim().creatures.heading[avatar_];
    const Vec2 facing = is_grid_body ? offset : look.value_or(offset);
    const int turn = facing == Vec2{} ? 0 : static_cast<std::int16_t>(angle_of(facing).raw - heading.raw);
    constexpr int full_look = 65'536 / 8, fastest_turn = full_look / 3;
    if (is_grid_body) {
        if (std::abs(turn) < full_look)
            hold_keys_for({0, -length(offset)}, near, Action::left, Action::right, input);
        else if (play_.ticks() % 4 == 0)
            input.held |= PlayerInput::bit(turn < 0 ? Action::left : Action::right);
        return input;
    }
    const int turned = std::clamp(turn, -fastest_turn, fastest_turn);
    input.axis(Axis::look) = static_cast<std::int16_t>(turned * PlayerInput::axis_full / full_look);
    const Vec2 ahead = unit_vector(rotated(heading, turned));
    const auto along = [&](Vec2 direction) { return Fixed::from_raw(raw_dot(offset, direction) / Fixed::one); };
    hold_keys_for({along(perpendicular(ahead)), -along(ahead)}, near, Action::strafe_left, Action::strafe_right, input);
    return input;
}

// The search spreads out from the player, so one search gives the way to everything near.
void Pilot::survey_paths(int effort) {
    SearchQuery query =
        query_for(sim(), sim().kind_of(avatar_), avatar_, through_of(sim(), avatar_), sim().creatures.id(avatar_));
    set_goal(sim(), query, sim().centre_of(avatar_));
    clear_field(field_);
    Search search(sim(), field_);
    search.begin(query);
    search.advance(query.is_fine() ? effort * 2 : effort, false);
}

// A solid target fills its own cell, so the cells round it count too.
std::optional<Point> Pilot::cell_near(Vec2 point) const {
    const Point middle = search_cell_at(sim(), sim().kind_of(avatar_), field_.progress.query, point);
    if (field_.cell_at(middle).has(FieldCell::settled)) return middle;
    std::optional<Point> best;
    for (int reach = 1; reach <= (field_.progress.query.is_fine() ? 4 : 2) && !best; ++reach) {
        for (std::size_t i = 0; i < steps.size(); i += 2) {
            const Point cell = middle + Point{steps[i].x * reach, steps[i].y * reach};
            const FieldCell known = field_.cell_at(cell);
            if (known.has(FieldCell::settled) && (!best || known.cost < field_.cell_at(*best).cost)) best = cell;
        }
    }
    return best;
}

std::vector<Vec2> Pilot::path_to(Point cell) const {
    std::vector<Vec2> path;
    for (std::uint32_t cost = UINT32_MAX;
         field_.cell_at(cell).has(FieldCell::settled) && field_.cell_at(cell).cost < cost;) {
        path.push_back(position_on(sim(), sim().kind_of(avatar_), field_, cell));
        cost = field_.cell_at(cell).cost;
        cell = cell + steps[field_.cell_at(cell).marks & FieldCell::step_bits];
    }
    std::ranges::reverse(path);
    return path;
}

// It stops early if a target that moves has come into plain view.
void Pilot::follow(const std::vector<Vec2>& path, CreatureId target, const Trigger& trigger) {
    const Creatures& c = sim().creatures;
    const bool is_grid_body = sim().kind_of(avatar_).is_grid_body();
    const auto is_clear_to = [&](Vec2 point) {
        return !is_grid_body &&
               collision_map_for(sim(), avatar_).is_clear_path(sim().body_of(avatar_), point - position(), target);
    };
    int ticks_stuck = 0;
    for (std::size_t next = 0; next < path.size() && ticks_stuck < ticks_to_be_stuck;) {
        const Vec2 offset = path[next] - position();
        const bool looks_ahead = play_.ticks() % 4 == 0 || next == 0;
        if (chebyshev_length(offset) <= speed_of(sim(), avatar_) + 1 ||
            (looks_ahead && next + 1 < path.size() && is_clear_to(path[next + 1])) || (is_grid_body && next == 0)) {
            ++next;
            continue;
        }
        if (target && !c.alive(target)) return;
        if (target && looks_ahead && length(c.position[target.slot] - position()) < tile() * 8 &&
            is_clear_to(c.position[target.slot]))
            return;
        const std::optional<Slot> foe = trigger.button ? nearest_foe() : std::nullopt;
        const bool faces_foe = foe && length(c.position[*foe] - position()) < trigger.range;
        PlayerInput input =
            heading_for(offset, faces_foe ? std::optional(c.position[*foe] - position()) : std::nullopt);
        pull(trigger, input);
        // A rule may put the body back after each move, so only its position shows whether it is getting on.
        const Vec2 before = position();
        if (!step(input)) return;
        ticks_stuck = position() == before ? ticks_stuck + 1 : 0;
    }
}

void Pilot::close_in(CreatureId target, const Trigger& trigger) {
    const Creatures& c = sim().creatures;
    if (!c.alive(target)) return;
    const bool fights = is_foe(target.slot);
    const Fixed distance = fights && dice_.percent(60) ? trigger.range * dice_.between(3, 9) / 10 : Fixed();
    const int circles = fights ? dice_.one_of(std::array{0, 0, 0, 1, -1}) : 0;
    int ticks_there = 0;
    for (int left = dice_.between(20, fights ? 90 : 180); left > 0 && c.alive(target) && !sim().is_dead(target.slot);
         --left) {
        const Vec2 offset = c.position[target.slot] - position();
        const bool is_near = length(offset) < distance;
        // A body that faces the way that it walks has to keep edging towards its foe to aim.
        const bool aims = sim().game->view != View::first_person && left % 10 == 0;
        PlayerInput input = heading_for(!is_near || aims ? offset : perpendicular(offset) * circles, offset);
        pull(trigger, input);
        if (!step(input)) return;
        if (!fights && sim().last_move_of(avatar_) == Vec2{} && ++ticks_there > 6) break;
    }
    if (fights || !c.alive(target) || play_.outcome() != Playthrough::Outcome::playing) return;
    // It is still there, so perhaps it wants a button: a lever, a crate or someone to talk to.
    if (dice_.percent(profile().role_of(c.kind[target.slot]).can_be_hit ? 90 : 30)) press_button();
}

void Pilot::travel() {
    survey_paths(dice_.percent(75) ? 600 : 6000);
    const std::optional<Slot> target = choose_target([&](Slot slot) -> std::optional<Fixed> {
        const std::optional<Point> cell = cell_near(sim().creatures.position[slot]);
        return cell ? std::optional(Fixed(static_cast<int>(field_.cell_at(*cell).cost / 128))) : std::nullopt;
    });
    if (!target) return;
    const CreatureId id = sim().creatures.id(*target);
    const Trigger trigger = choose_trigger(is_foe(*target) ? 95 : 50);
    follow(path_to(cell_near(sim().creatures.position[*target]).value_or(Point{})), id, trigger);
    if (play_.avatar() == avatar_) close_in(id, trigger);
}

// Of a few cells that it can get to, it goes to the one that all runs so far have seen least of.
void Pilot::roam() {
    const bool goes_far = dice_.percent(45);
    survey_paths(goes_far ? dice_.one_of(std::array{300, 1000, 6000}) : dice_.between(8, 40));
    std::optional<Point> best;
    std::uint32_t least = UINT32_MAX;
    const int wanted = goes_far ? 8 : 1;
    for (int tries = 0, found = 0; tries < 400 && found < wanted && field_.progress.pages_used > 0; ++tries) {
        const Page& page =
            field_.pages[static_cast<std::size_t>(dice_.between(0, static_cast<int>(field_.progress.pages_used) - 1))];
        const Point cell =
            field_.corner_of(page) + Point{dice_.between(0, Page::side - 1), dice_.between(0, Page::side - 1)};
        if (!field_.cell_at(cell).has(FieldCell::settled)) continue;
        ++found;
        const std::uint32_t visits =
            orders_.known->visits_to(play_.grid.place_at(position_on(sim(), sim().kind_of(avatar_), field_, cell)));
        if (visits >= least) continue;
        best = cell;
        least = visits;
    }
    if (best) follow(path_to(*best), {}, choose_trigger(goes_far ? 40 : 15));
    for (int left = !goes_far && dice_.percent(40) ? dice_.between(20, 150) : 0; left > 0 && step({}); --left) {
    }
}

// Returns a path from the last survey to the nearest place that no run has seen, or an empty one. A place seems nearer
// the further it lies along `bias`.
std::vector<Vec2> Pilot::path_to_a_new_place(Vec2 bias) const {
    const Vec2 to_centre = sim().centre_of(avatar_) - position();
    const Fixed nudge = sim().kind_of(avatar_).is_grid_body() ? Fixed() : tile() / 4;
    std::optional<Point> best;
    Vec2 end;
    Fixed least;
    const auto consider = [&](Point cell, Vec2 at) {
        const Vec2 offset = at - position();
        const Fixed cost = length(offset) - offset.x * bias.x - offset.y * bias.y;
        const PlaceId place = play_.grid.place_at(at + to_centre);
        if ((best && cost >= least) || !orders_.known->is_worth_scouting(place) ||
            play_.sightings.visits_to(place) > 0 || scouted_.contains(place))
            return;
        best = cell;
        end = at;
        least = cost;
    };
    for (const Page& page : std::span(field_.pages).first(field_.progress.pages_used)) {
        for (int i = 0; i < Page::side * Page::side; ++i) {
            const Point cell = field_.corner_of(page) + Point{i % Page::side, i / Page::side};
            if (!field_.cell_at(cell).has(FieldCell::settled)) continue;
            const Vec2 at = position_on(sim(), sim().kind_of(avatar_), field_, cell);
            const Vec2 off_middle = at + to_centre - play_.grid.middle_of(play_.grid.square_at(at + to_centre));
            // A body that is two tiles wide walks along the borders of squares, and must step to one side to be in one.
            const auto nudge_for = [&](Fixed off) {
                return abs(off) > Fixed(play_.grid.side) * 0.35 ? nudge : Fixed();
            };
            const Vec2 aside{nudge_for(off_middle.x), nudge_for(off_middle.y)};
            consider(cell, at + aside);
            if (aside != Vec2{}) consider(cell, at - aside);
            if (aside.x == 0 || aside.y == 0) continue;
            consider(cell, at + Vec2{aside.x, -aside.y});
            consider(cell, at + Vec2{-aside.x, aside.y});
        }
    }
    std::vector<Vec2> path = best ? path_to(*best) : std::vector<Vec2>();
    if (best && path.back() != end) path.push_back(end);
    return path;
}

// The runs of one round know nothing of each other, so each leans its own way. A scout stops when nothing new is near,
// because going back to a snapshot costs less than walking.
void Pilot::scout() {
    constexpr int furthest_in_squares = 4;
    const Vec2 bias = unit_vector(Angle::degrees(static_cast<int>(orders_.seed % 360))) * 0.4;
    for (const int effort : {60, 400}) {
        survey_paths(effort);
        const std::vector<Vec2> path = path_to_a_new_place(bias);
        if (path.empty()) continue;
        if (!scouted_.empty() && length(path.back() - position()) > play_.grid.side * furthest_in_squares) break;
        const PlaceId place = play_.grid.place_at(path.back() + (sim().centre_of(avatar_) - position()));
        scouted_.insert(place);
        follow(path, {}, choose_trigger(30));
        const bool was_cut_short = play_.outcome() != Playthrough::Outcome::playing || play_.ticks() >= orders_.ticks;
        if (!was_cut_short && play_.avatar() == avatar_ && play_.grid.place_at(sim().centre_of(avatar_)) != place)
            ++play_.sightings.misses[place];
        return;
    }
    orders_.ticks = play_.ticks();
}

// It keeps away from the foes near it, the nearest most of all, by going straight back or to one side.
void Pilot::evade() {
    const Creatures& c = sim().creatures;
    const Angle swerve = Angle::degrees(dice_.one_of(std::array{0, 0, 40, -40, 80, -80}));
    const Trigger trigger = choose_trigger(40);
    const Fixed range = tile() * 8;
    Vec2 away;
    for (int left = dice_.between(2, 8) * 10; left > 0; --left) {
        if (left % 10 == 0) away = {};
        for (Slot slot = level_slot + 1; left % 10 == 0 && slot < c.slots(); ++slot) {
            const Vec2 offset = position() - c.position[slot];
            if (chebyshev_length(offset) >= range || c.serial[slot] == 0 || offset == Vec2{} || !is_foe(slot)) continue;
            const Fixed nearness = (range - chebyshev_length(offset)) / range;
            away += with_length(offset, nearness * nearness * nearness);
        }
        if (away == Vec2{}) return;
        PlayerInput input = heading_for(unit_vector(rotated(angle_of(away), swerve.raw)) * range, Vec2{} - away);
        pull(trigger, input);
        if (!step(input)) return;
    }
}

// A puzzle wants one tile at a time, with a pause for whatever that step has set moving.
void Pilot::take_single_steps() {
    for (int count = dice_.between(2, 8); count > 0; --count) {
        const Point direction = steps[2 * static_cast<std::size_t>(dice_.between(0, 3))];
        const Vec2 from = position(), offset = Vec2{direction.x, direction.y} * tile();
        for (int left = 20; left > 0 && chebyshev_length(position() - from) * 3 < tile(); --left) {
            if (!step(heading_for(offset, std::nullopt))) return;
        }
        for (int left = 16; left > 0; --left) {
            if (!step({})) return;
        }
    }
}

// The engine's paths lead through anything that can move, so a walk among crates is planned here, tile by tile.
std::map<Pilot::TileKey, Pilot::TileKey> Pilot::tiles_within_reach() const {
    constexpr std::size_t max_tiles = 300;
    const CollisionMap map = collision_map_for(sim(), avatar_);
    const Box body = sim().body_of(avatar_), probe = grown(body, -std::min(body.width, body.height) / 4);
    const TileKey start = tile_key_at(body.centre());
    std::map<TileKey, TileKey> came_from{{start, start}};
    std::vector<TileKey> open{start};
    for (std::size_t next = 0; next < open.size() && open.size() < max_tiles; ++next) {
        for (std::size_t i = 0; i < steps.size(); i += 2) {
            const TileKey to{open[next].first + steps[i].x, open[next].second + steps[i].y};
            const Box there = probe.moved(middle_of(to) - body.centre());
            if (came_from.contains(to) || !map.is_free(there) || map.touches_hazard(there)) continue;
            came_from[to] = open[next];
            open.push_back(to);
        }
    }
    return came_from;
}

// It walks round to one side of a crate or the like, and pushes it by a tile or a few.
void Pilot::push_something() {
    const Creatures& c = sim().creatures;
    std::vector<Slot> things;
    for (const KindId kind : profile().pushable_kinds) std::ranges::copy(sim().all(kind), std::back_inserter(things));
    if (things.empty()) return;
    const std::map<TileKey, TileKey> came_from = tiles_within_reach();
    for (int tries = 0; tries < 16; ++tries) {
        const CreatureId thing = c.id(dice_.one_of(things));
        const Point direction = steps[2 * static_cast<std::size_t>(dice_.between(0, 3))];
        const Vec2 from = sim().centre_of(thing.slot), offset = Vec2{direction.x, direction.y} * sim().game->tile_size;
        if (!came_from.contains(tile_key_at(from - offset)) || CollisionMap(sim()).is_wall_at(from + offset)) continue;
        std::vector<Vec2> path;
        for (TileKey at = tile_key_at(from - offset);; at = came_from.at(at)) {
            path.insert(path.begin(), middle_of(at) + (position() - sim().centre_of(avatar_)));
            if (came_from.at(at) == at) break;
        }
        follow(path, {}, {});
        if (play_.avatar() == avatar_) push(thing, offset);
        return;
    }
}

// Games differ in how long a key must be held to move a crate by one tile, so that varies.
void Pilot::push(CreatureId thing, Vec2 offset) {
    const Creatures& c = sim().creatures;
    if (!c.alive(thing)) return;
    const Vec2 from = c.position[thing.slot];
    const auto moved = [&] { return c.alive(thing) ? chebyshev_length(c.position[thing.slot] - from) : Fixed(); };
    const Fixed far_enough = chebyshev_length(offset) * dice_.one_of(std::array{0, 0, 0, 7, 7, 12, 20}) / 8;
    for (int left = dice_.one_of(std::array{1, 2, 30, 30, 90}); left > 0 && moved() <= far_enough; --left) {
        if (!step(heading_for(offset, std::nullopt))) return;
    }
    if (moved() == 0 && dice_.percent(30)) press_button();
    for (int left = 16; left > 0 && step({}); --left) {
    }
}

void Pilot::make_ground_move() {
    const int before = play_.ticks();
    if (!profile().pushable_kinds.empty() && dice_.percent(nearest_foe() ? 25 : 65)) push_something();
    if (play_.ticks() > before) return;
    if (sim().kind_of(avatar_).is_grid_body() && dice_.percent(nearest_foe() ? 5 : 50)) return take_single_steps();
    const std::optional<Slot> foe = nearest_foe();
    const bool is_pressed = foe && length(sim().creatures.position[*foe] - position()) < tile() * 7 &&
                            CollisionMap(sim()).in_sight(sim().centre_of(avatar_), sim().centre_of(*foe));
    if (is_pressed && dice_.percent(55))
        return dice_.percent(65) ? close_in(sim().creatures.id(*foe), choose_trigger(90)) : evade();
    if (dice_.percent(8)) return press_button();
    dice_.percent(60) ? travel() : roam();
}

}  // namespace bestiary::tools

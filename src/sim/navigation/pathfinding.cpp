#include "sim/navigation/pathfinding.h"

#include <bit>

#include "sim/bodies/height/flight.h"
#include "sim/bodies/walking.h"
#include "sim/collision/pit_map.h"
#include "sim/navigation/fine_walker.h"
#include "sim/navigation/hierarchy/coarse_paths.h"
#include "sim/navigation/search.h"
#include "sim/state/keys.h"

namespace bestiary::sim {
namespace {

// A walker tests a straight line of up to this many tiles, along either axis, before it asks for a path.
constexpr int max_line_tiles = 64;
// Within this many tiles of the goal, a clear line overrides the flow field, which knows only whole tiles.
constexpr int final_approach_tiles = 3;
constexpr int short_line_tiles = 4;
// Walkers on coarse paths take turns, so that a tick's work does not grow with their number. About this many of them
// look for a shortcut in one tick.
constexpr std::size_t looks_in_a_tick = 64;
// About this many of them ask for a new path because the level has changed or their goals have moved a little.
constexpr std::size_t renewals_in_a_tick = 8;
// One that is cut off from its goal does so at least once in this many ticks.
constexpr std::size_t longest_at_dead_end = 128;

// Returns the offset from a body's position to the middle of its cell's top left tile, when the body is centred in that
// cell.
BESTIARY_HOT inline Vec2 corner_offset(const Simulation& sim, const Kind& kind) {
    const std::int64_t half_tile = std::int64_t{sim.game->tile_size} * (Fixed::one / 2);
    const Physics& physics = kind.physics;
    return {Fixed::from_raw(physics.box.x.raw + physics.box.width.raw / 2 - (physics.span.width - 1) * half_tile),
            Fixed::from_raw(physics.box.y.raw + physics.box.height.raw / 2 - (physics.span.height - 1) * half_tile)};
}

BESTIARY_HOT inline Point tile_under(const Simulation& sim, Vec2 point) {
    return {sim.game->per_tile(std::max(point.x.floor(), 0)), sim.game->per_tile(std::max(point.y.floor(), 0))};
}

bool is_clear_between(const Simulation& sim, const Kind& kind, const SearchQuery& query, Through through,
                      const Box& body, Vec2 from, Vec2 to, Fixed margin_from_pits) {
    return map_for(sim, kind, through).is_clear_path(body.moved(from), to - from, query.target) &&
           (query.avoids_pits == 0 || !PitMap(sim, kind.is_grid_body()).is_crossed(from, to, margin_from_pits));
}

class Pathfinder {
public:
    Pathfinder(Simulation& sim, const Kind& kind, Through through, Slot slot, Vec2 from, Vec2 goal, CreatureId target)
        : sim_(sim),
          c_(sim.creatures),
          kind_(kind),
          through_(through),
          slot_(slot),
          at_(from),
          goal_(goal),
          target_(target),
          query_(query_for(sim, kind, slot, through, target)) {}

    PathStep find() {
        const PathStep step = find_on_ground();
        return sim_.game->has_height && crosses_low_solid(step) ? PathStep{} : step;
    }

private:
    PathStep find_on_ground() {
        if (!target_) set_goal(sim_, query_, goal_ + kind_.physics.box.centre());
        const std::vector<FlowField>& fields = sim_.navigation.fields;
        for (std::size_t index = 0; index < fields.size(); ++index) {
            if (!serves(fields[index], query_)) continue;
            const PathStep step = follow(fields[index], static_cast<FlowFieldId>(index));
            if (query_.avoids_pits != 0 && leaves_field(fields[index], step)) return {};
            if (step.kind != PathStep::Kind::unknown || !spreads_slowly(sim_, query_) ||
                fields[index].far.progress.stage == DistanceField::Stage::finished || is_hurried(sim_, fields[index]))
                return step;
            // The walker goes its own way until the field reaches it, and meanwhile keeps that field growing.
            const PathStep own = find_alone();
            if (c_.path_request[slot_].of == PathRequest::Of::own_path)
                c_.path_request[slot_].of = PathRequest::Of::further;
            return own;
        }
        return find_alone();
    }

    PathStep find_alone() {
        Path* const path = c_.path[slot_] == 0 ? nullptr : &sim_.navigation.paths[c_.path[slot_] - 1];
        PathRequest::Of& need = c_.path_request[slot_].of;
        if (path != nullptr && target_) set_goal(sim_, query_, goal_ + kind_.physics.box.centre());
        if (const std::optional<PathStep> step = path != nullptr ? carry_on(*path) : std::nullopt) {
            c_.path_goal[slot_] = goal_;
            need = PathRequest::Of::own_path;
            return *step;
        }
        // No path starts over a pit.
        if (query_.avoids_pits != 0 && PitMap(sim_).contains(at_)) return {};
        const bool is_straight = is_clear_to(goal_, max_line_tiles);
        // Among many walkers, a long straight line is stored as a path with no waypoints, to spare testing it each
        // tick.
        if (is_straight && (sim_.navigation.paths.size() < many_walkers || is_within(goal_ - at_, short_line_tiles)))
            return {};
        c_.path_goal[slot_] = goal_;
        need = target_ ? PathRequest::Of::new_field : PathRequest::Of::new_path;
        if (path == nullptr) return {is_straight ? PathStep::Kind::straight : PathStep::Kind::unknown};
        if (is_straight) {
            *path = {.query = query_, .walker = path->walker};
            path->query.terrain = sim_.navigation.counters.terrain;
            need = PathRequest::Of::own_path;
            return {};
        }
        const PathStep step = follow(*path);
        const bool nears_dead_end = path->end == Path::End::dead_end && path->next + 1 == path->count;
        return query_.avoids_pits != 0 && nears_dead_end && is_in_the_air() ? PathStep{} : step;
    }

    // Whether this is the walker's tick, of all that share work of which a tick should have `in_a_tick`.
    bool is_my_turn(std::size_t in_a_tick, std::size_t longest_wait = SIZE_MAX) const {
        const std::size_t period = std::min(std::bit_ceil(sim_.navigation.paths.size() / in_a_tick + 1), longest_wait);
        return has_turn(sim_, slot_, period);
    }

    // Returns the step to the next waypoint of a coarse path, unless the walker has cause to look about it.
    BESTIARY_HOT std::optional<PathStep> carry_on(const Path& path) const {
        if (!is_coarse(path) || is_my_turn(looks_in_a_tick, longest_without_looking) ||
            !path.query.has_grid_of(query_) || (path.query.goal != query_.goal && !leads_near_goal(path)))
            return std::nullopt;
        const bool is_straight = path.next == path.count;
        const Vec2 point = is_straight ? goal_ : position_of_waypoint(sim_, kind_, path, path.next);
        const Fixed distance = chebyshev_length(point - at_), tile = sim_.game->tile_size;
        if (distance == 0 || (path.next + 1 >= path.count && distance <= tile)) return std::nullopt;
        // Close to a waypoint or the goal, a walker on the fine grid may be sliding round a wall.
        if (query_.is_fine() && std::min(distance, chebyshev_length(goal_ - at_)) <=
                                    (fine_goal_cells + 2) * static_cast<int>(query_.cell_size))
            return std::nullopt;
        // Walking into a wall would make the walker `blocked`, where it should ask for a new path.
        if ((path.query.terrain != sim_.navigation.counters.terrain || c_.has(slot_, Flag::blocked)) &&
            !is_still_clear_to(distance <= tile ? point : at_ + (point - at_) * (tile / distance)))
            return std::nullopt;
        if (distance > 2 * tile && query_.avoids_pits == 0 && !kind_.is_grid_body()) {
            // Keeping a heading that is still right spares working one out.
            const auto heading = static_cast<std::uint8_t>((c_.heading[slot_].raw + 128) >> 8);
            const Vec2 ahead = walking::compass[heading], offset = point - at_;
            if (std::abs(raw_dot(perpendicular(ahead), offset)) * 72 < raw_dot(ahead, offset))
                return PathStep{PathStep::Kind::along, heading};
        }
        return is_straight ? PathStep{} : PathStep{.kind = PathStep::Kind::through, .point = point};
    }

    // The further off a goal is, the further it may move before a coarse path to it has to be replaced.
    bool leads_near_goal(const Path& path) const {
        return 4 * tiles_between(path.query.goal, query_.goal) <=
               tiles_between(query_.goal, search_cell_at(sim_, kind_, query_, at_));
    }

    bool is_up_to_date(const Path& path) const {
        if (path.query.goal == query_.goal && path.query.terrain == sim_.navigation.counters.terrain) return true;
        return is_coarse(path) && leads_near_goal(path) &&
               !is_my_turn(renewals_in_a_tick, path.end == Path::End::dead_end ? longest_at_dead_end : SIZE_MAX);
    }

    // Whether the walker, which is heading for the path's last waypoint, should ask for the next part of its way.
    bool runs_out(const Path& path, Vec2 last) const {
        return path.end == Path::End::unfinished && (!is_coarse(path) || is_within(last - at_, 1));
    }

    // Whether a walker that is high enough to pass over a solid creature goes straight, in place of a step that stops
    // before that creature or turns back. Paths take no account of height, so no other step would get it across.
    bool crosses_low_solid(const PathStep& step) const {
        const Fixed z = z_of(sim_, slot_);
        const Vec2 ahead = goal_ - at_;
        const bool leads_on = step.kind == PathStep::Kind::along || step.kind == PathStep::Kind::straight ||
                              (step.kind == PathStep::Kind::through && raw_dot(step.point - at_, ahead) > 0);
        if (z == 0 || leads_on) return false;
        const Box body = kind_.physics.box.moved(at_), near = grown(body, sim_.game->tile_size);
        const bool horizontal = abs(ahead.x) >= abs(ahead.y);
        Fixed to_far_side;
        path_map(sim_, query_).each_solid(near, [&](Slot solid, const Box& box) {
            if (!overlaps(near, box) || heights_of(sim_, solid).high > z) return;
            to_far_side =
                std::max(to_far_side, horizontal ? (ahead.x > 0 ? box.right() - body.x : body.right() - box.x)
                                                 : (ahead.y > 0 ? box.bottom() - body.y : body.bottom() - box.y));
        });
        if (to_far_side == 0) return false;
        // With a wall right behind the solid creature, the walker would be stuck on top.
        const CollisionMap walls = map_for(sim_, kind_, Through::solids);
        const Fixed move = std::clamp(horizontal ? ahead.x : ahead.y, -to_far_side, to_far_side);
        return (horizontal ? walls.sweep_x(body, move) : walls.sweep_y(body, move)) == move;
    }

    bool is_in_the_air() const { return !test_flight(sim_, slot_, ExprOp::grounded); }

    // Whether a walker that avoids pits goes straight in place of taking this step. It does so to cross a pit that it
    // has jumped at, and on a strip of ground too narrow for the field. A step `along` always stands, as it does for a
    // FlowFollower, so a creature that hops still goes round.
    bool leaves_field(const FlowField& field, const PathStep& step) {
        if (step.kind == PathStep::Kind::along || step.kind == PathStep::Kind::straight) return false;
        const Point cell = search_cell_at(sim_, kind_, query_, at_);
        const bool is_by_pit = PitMap(sim_).overlaps(middles_in(query_, cell, sim_.game->tile_size));
        if (is_by_pit && step.kind == PathStep::Kind::unknown &&
            field.far.progress.stage == DistanceField::Stage::finished) {
            c_.path_request[slot_].of = PathRequest::Of::far;
            return true;
        }
        return (is_by_pit || step.kind == PathStep::Kind::up_to) && is_in_the_air();
    }

    bool is_within(Vec2 offset, int tiles) const { return chebyshev_length(offset) <= tiles * sim_.game->tile_size; }

    bool is_clear_for(const Box& body, Vec2 position, int tiles, Fixed margin) const {
        return is_within(position - at_, tiles) &&
               is_clear_between(sim_, kind_, query_, through_, body, at_, position, margin);
    }

    bool is_clear_to(Vec2 position, int tiles) const {
        return is_clear_for(kind_.physics.box, position, tiles, pit_margin);
    }

    // Tests with a slightly smaller box, because a step along a line that grazes a corner may end just off that line.
    bool is_still_clear_to(Vec2 position) const {
        const Box& body = kind_.physics.box;
        const Box core = grown(body, -std::min<Fixed>(std::min(body.width, body.height) / 4, 1));
        return is_clear_for(core, position, max_line_tiles, 0);
    }

    PathStep through(Point cell) const {
        return {.kind = PathStep::Kind::through, .point = position_on(sim_, kind_, cell)};
    }

    // The goal cannot be reached, so the walker goes to the point of this cell that is nearest to it.
    PathStep up_to(Point cell) const {
        const Vec2 middle = position_on(sim_, kind_, cell);
        const auto nearest = [&](Fixed wanted, Fixed centre, int tiles, Fixed side) {
            const Fixed room = std::max<Fixed>(Fixed(tiles * sim_.game->tile_size) - side, 0) / 2;
            return std::clamp(wanted, centre - room, centre + room);
        };
        Vec2 point{nearest(goal_.x, middle.x, kind_.physics.span.width, kind_.physics.box.width),
                   nearest(goal_.y, middle.y, kind_.physics.span.height, kind_.physics.box.height)};
        if (query_.avoids_pits != 0 && !kind_.is_grid_body()) {
            // A body can hang over a pit, so it goes on to the edge of the cell unless a wall is there.
            const Box inside = grown(middles_in(query_, cell, sim_.game->tile_size), -0.25);
            const CollisionMap map = path_map(sim_, query_);
            const Box& body = kind_.physics.box;
            point.x += map.sweep_x(body.moved(point), std::clamp(goal_.x, inside.x, inside.right()) - point.x);
            point.y += map.sweep_y(body.moved(point), std::clamp(goal_.y, inside.y, inside.bottom()) - point.y);
        }
        return {.kind = PathStep::Kind::up_to, .point = point};
    }

    PathStep follow(const FlowField& field, FlowFieldId index) {
        PathRequest& need = c_.path_request[slot_];
        need = {PathRequest::Of::near, index};
        if (query_.is_fine()) {
            if (is_clear_to(goal_, final_approach_tiles)) return {};
            return FineWalker(sim_, kind_, query_, at_).follow(field, goal_, need.of);
        }
        const Point cell = tile_under(sim_, at_ + corner_offset(sim_, kind_));
        const FieldCell near = field.near.cell_at(cell);
        const bool is_near = near.has(FieldCell::settled);
        if ((is_near && near.has(FieldCell::direct)) || is_clear_to(goal_, final_approach_tiles)) return {};
        const FieldCell known = is_near ? near : field.far.cell_at(cell);
        if (!is_near) need.of = known.has(FieldCell::settled) ? PathRequest::Of::far : PathRequest::Of::further;
        if (!known.has(FieldCell::leads)) return leave_blocked_cell(field, cell);
        if (known.has(FieldCell::dead_end)) return is_clear_to(goal_, max_line_tiles) ? PathStep{} : up_to(cell);
        return known.via_x == 0 && known.via_y == 0 ? PathStep{} : PathStep{PathStep::Kind::along, known.heading};
    }

    // A walker may stand in a cell that counts as blocked because a solid creature or a pit covers part of it. It then
    // walks to the best open neighbour.
    PathStep leave_blocked_cell(const FlowField& field, Point cell) {
        for (const DistanceField* part : {&field.near, &field.far}) {
            if (!part->cell_at(cell).has(FieldCell::blocked)) continue;
            std::optional<Point> best;
            for (const Point step : steps) {
                const FieldCell known = part->cell_at(cell + step);
                if (known.has(FieldCell::settled) && (!best || known.cost < part->cell_at(*best).cost) &&
                    is_clear_to(position_on(sim_, kind_, cell + step), final_approach_tiles))
                    best = cell + step;
            }
            if (!best) continue;
            c_.path_request[slot_].of = part == &field.near ? PathRequest::Of::near : PathRequest::Of::far;
            return through(*best);
        }
        return {PathStep::Kind::unknown};
    }

    // Follows the walker's own path. It keeps to an outdated one while it waits for a new one.
    PathStep follow(Path& path) {
        if (!path.query.has_grid_of(query_)) return {PathStep::Kind::unknown};
        // This was a straight line, which is no longer clear.
        if (is_coarse(path) && path.count == 0) return {PathStep::Kind::unknown};
        const bool is_current = is_up_to_date(path);
        if (query_.is_fine()) return follow_fine(path, is_current);
        const auto position = [&](std::size_t index) { return position_on(sim_, kind_, path.waypoints[index]); };
        while (path.next + 1 < path.count &&
               (at_ == position(path.next) || is_clear_to(position(path.next + 1U), max_line_tiles)))
            ++path.next;
        const bool is_last = path.next + 1 == path.count;
        if (is_last && search_cell_at(sim_, kind_, query_, at_) == path.waypoints[path.next]) {
            // The final approach may take the walker out of the last cell, and it must not turn back then.
            if (path.end == Path::End::at_goal) path.next = path.count;
            if (path.end == Path::End::dead_end && is_current) {
                c_.path_request[slot_].of = PathRequest::Of::own_path;
                return up_to(path.waypoints[path.next]);
            }
        }
        const bool is_over = path.next == path.count;
        const Size span = kind_.physics.span;
        const int approach_tiles =
            is_coarse(path) ? std::max(span.width, span.height) : final_approach_tiles + span.width + span.height;
        const bool holds =
            is_over ? is_within(goal_ - at_, approach_tiles) || path.count == 0
                    : !(is_last && runs_out(path, position(path.next))) && is_still_clear_to(position(path.next));
        if (is_current && holds) c_.path_request[slot_].of = PathRequest::Of::own_path;
        if (is_over) return {is_current ? PathStep::Kind::straight : PathStep::Kind::unknown};
        return through(path.waypoints[path.next]);
    }

    PathStep follow_fine(Path& path, bool is_current) {
        const FineWalker walker(sim_, kind_, query_, at_);
        const auto position = [&](std::size_t index) { return position_of_waypoint(sim_, kind_, path, index); };
        const auto holding = [&](PathStep step) {
            if (is_current) c_.path_request[slot_].of = PathRequest::Of::own_path;
            return step;
        };
        if (const std::optional<PathStep> step = walker.step_to_goal(goal_)) return holding(*step);
        if (path.next == path.count) return holding({is_current ? PathStep::Kind::straight : PathStep::Kind::unknown});
        while (path.next + 1 < path.count &&
               (at_ == position(path.next) || is_clear_to(position(path.next + 1U), max_line_tiles) ||
                walker.step_to(position(path.next + 1U))))
            ++path.next;
        const Vec2 point = position(path.next);
        const bool is_last = path.next + 1 == path.count;
        const std::optional<PathStep> slide = walker.step_to(point);
        if (is_last && slide && path.end == Path::End::dead_end && walker.cell_of(at_) == walker.cell_of(point))
            return holding(walker.step_up_to(goal_));
        const PathStep step = slide.value_or(PathStep{.kind = PathStep::Kind::through, .point = point});
        const bool is_over = is_last && (runs_out(path, point) || at_ == point);
        return !is_over && (slide || is_still_clear_to(point)) ? holding(step) : step;
    }

    Simulation& sim_;
    Creatures& c_;
    const Kind& kind_;
    Through through_;
    Slot slot_;
    Vec2 at_;
    Vec2 goal_;
    CreatureId target_;
    SearchQuery query_;
};

bool needs_paths(const Simulation& sim, Slot slot, const BodySettings& body) {
    const bool has_obstacles = sim.level_rules().has_walls || !sim.tile_changes.empty() ||
                               !sim.game->solid_kinds.empty() || (sim.game->has_pits && avoids_pits(sim, slot));
    return has_obstacles && body.through != Through::everything && body.slides;
}

}  // namespace

Point search_cell_at(const Simulation& sim, const Kind& kind, const SearchQuery& query, Vec2 position) {
    if (query.is_fine()) return fine_cell_at(sim, query, position + fine_offset(kind, query));
    return tile_under(sim, position + corner_offset(sim, kind));
}

Vec2 position_on(const Simulation& sim, const Kind& kind, Point cell) {
    return Vec2{Fixed(cell.x) + 0.5, Fixed(cell.y) + 0.5} * sim.game->tile_size - corner_offset(sim, kind);
}

Vec2 position_on(const Simulation& sim, const Kind& kind, const DistanceField& field, Point cell) {
    const SearchQuery& query = field.progress.query;
    return query.is_fine() ? anchor_of(field, cell) - fine_offset(kind, query) : position_on(sim, kind, cell);
}

Vec2 position_of_waypoint(const Simulation& sim, const Kind& kind, const Path& path, std::size_t index) {
    const Point point = path.waypoints[index];
    if (!path.query.is_fine()) return position_on(sim, kind, point);
    return Vec2{Fixed::from_raw(point.x), Fixed::from_raw(point.y)} - fine_offset(kind, path.query);
}

void set_goal(const Simulation& sim, SearchQuery& query, Vec2 centre) {
    if (query.is_fine()) {
        query.exact_goal = centre - body_at(query, {}).centre();
        query.goal = fine_cell_at(sim, query, query.exact_goal);
        return;
    }
    const Point tile = tile_under(sim, centre);
    query.goal = {std::min(tile.x, sim.level().size_in_tiles.width - 1),
                  std::min(tile.y, sim.level().size_in_tiles.height - 1)};
}

bool is_clear_way(const Simulation& sim, Slot slot, const SearchQuery& query, Vec2 from, Vec2 to) {
    const Kind& kind = sim.kind_of(slot);
    return chebyshev_length(to - from) <= max_line_tiles * sim.game->tile_size &&
           is_clear_between(sim, kind, query, through_of(sim, slot), kind.physics.box, from, to, pit_margin);
}

PathStep find_path(Simulation& sim, Slot slot, Vec2 goal, CreatureId target) {
    return find_path_from(sim, slot, sim.creatures.position[slot], goal, target);
}

PathStep find_path_from(Simulation& sim, Slot slot, Vec2 from, Vec2 goal, CreatureId target) {
    const Kind& kind = sim.kind_of(slot);
    std::optional<BodySettings> own;
    const BodySettings& usual = kind.physics;
    const BodySettings& body = kind.varies.body ? own.emplace(own_body_settings(sim, slot)) : usual;
    // A free body that gravity pulls along y cannot follow a path.
    if (!needs_paths(sim, slot, body) || (sim.read(kind, slot, VariableId::gravity) != 0 && !sim.game->has_height))
        return {};
    return Pathfinder(sim, kind, body.through, slot, from, goal, target).find();
}

FlowFollower::FlowFollower(const Simulation& sim, Slot slot)
    : per_cell_(sim.game->per_tile), offset_(corner_offset(sim, sim.kind_of(slot))) {
    const Kind& kind = sim.kind_of(slot);
    const CreatureId target = sim.creatures.target[slot];
    // Creatures of one kind need different fields if only some of them avoid pits.
    if (sim.game->has_pits && !(kind.is_constant(VariableId::wary) && kind.is_constant(VariableId::gravity))) return;
    const bool falls =
        !sim.game->has_height && (!kind.is_constant(VariableId::gravity) ||
                                  kind.variables[static_cast<std::size_t>(VariableId::gravity)].initial != 0);
    if (!sim.creatures.alive(target) || !needs_paths(sim, slot, kind.physics) || falls || kind.varies.body) return;
    const SearchQuery query = query_for(sim, kind, slot, kind.physics.through, target);
    if (query.is_fine()) {
        per_cell_ = Divider(static_cast<int>(query.cell_size));
        offset_ = fine_offset(kind, query);
    }
    const std::vector<FlowField>& fields = sim.navigation.fields;
    for (std::size_t index = 0; index < fields.size(); ++index) {
        const DirectionTable& table = direction_tables_of(sim)[index];
        if (!table.fresh || !serves(fields[index], query)) continue;
        directions_ = table.directions.data();
        size_ = table.size;
        id_ = static_cast<FlowFieldId>(index);
    }
    goal_ = sim.creatures.position[target.slot];
    const Fixed touching = kind.physics.extent + sim.kind_of(target.slot).physics.extent;
    const Fixed sliding = query.is_fine() ? touching + (fine_goal_cells + 2) * static_cast<int>(query.cell_size) : 0;
    close_ = static_cast<std::uint32_t>(
        std::max<Fixed>({final_approach_tiles * sim.game->tile_size, touching, sliding}).raw);
}

}  // namespace bestiary::sim

// The compiler's last step. It precomputes values from the compiled tables, such as bounding sizes and lists of kinds,
// which let the simulation skip work. It also marks the rules that dead creatures skip.
#include <algorithm>
#include <array>
#include <numeric>
#include <tuple>

#include "core/hash.h"
#include "core/limits.h"
#include "core/sort.h"
#include "language/rules/death.h"
#include "language/rules/dependencies.h"
#include "language/tables/steps.h"

namespace bestiary::language {
namespace {

// Returns how far a box reaches from the origin, along either axis.
Fixed furthest(const Box& box) { return std::max({abs(box.x), abs(box.y), abs(box.right()), abs(box.bottom())}); }

// Returns how far the hitboxes or hurtboxes in a clip's art reach from the creature's position.
Fixed furthest_drawn(const Kind& kind, const Clip& clip, std::vector<Rect> Frame::* boxes) {
    int bound = 0;
    for (const Direction& direction : clip.directions) {
        for (const Frame& frame : direction.frames) {
            for (const Rect& rect : frame.*boxes)
                bound = std::max({bound, -rect.x, -rect.y, rect.x + rect.width, rect.y + rect.height});
        }
    }
    return kind.appearance.scale * bound;
}

// Returns a bound on how far a kind's body and hurtboxes reach from its position.
Fixed extent_of(const Kind& kind) {
    Fixed bound = furthest(kind.physics.box);
    for (const Box& box : kind.combat.hurt) bound = std::max(bound, furthest(box));
    for (const Clip* clip : kind.appearance.clips) bound = std::max(bound, furthest_drawn(kind, *clip, &Frame::hurt));
    return bound + 1;
}

// Returns a bound on how far a kind's attack reaches, or nothing if no bound is known before the game runs. A box's
// height above the position is added to its rotated offset, so the bound for a box is doubled.
std::optional<Fixed> attack_extent_of(const Game& game, const Kind& kind) {
    if (kind.combat.attack == no_state) return 0;
    if (kind.varies.scale) return std::nullopt;
    const State& state = kind.states[kind.combat.attack];
    const Shape& shape = state.hit->shape;
    if (shape.form == Shape::Form::body || (shape.form == Shape::Form::drawn && game.view == View::isometric))
        return std::nullopt;
    if (shape.form == Shape::Form::box) return furthest(shape.box) * 2 + 1;
    if (shape.form == Shape::Form::drawn)
        return furthest_drawn(kind, *kind.appearance.clips[state.clip], &Frame::hit) * 2 + 1;
    Fixed bound = furthest(kind.physics.box) + abs(shape.offset.x) + abs(shape.offset.y) + 2;
    for (const ExprId size : {shape.length, shape.width}) {
        if (game.expressions[size].op != ExprOp::constant) return std::nullopt;
        bound += abs(Number::from_raw(game.expressions[size].constant).to_fixed());
    }
    return bound;
}

Size span_of(const Game& game, const Kind& kind) {
    const auto tiles = [&](Fixed side) {
        return std::clamp((side - Fixed::from_raw(1)).floor() / game.tile_size + 1, 1, max_body_span);
    };
    return {tiles(kind.physics.box.width), tiles(kind.physics.box.height)};
}

// Returns the smallest box that contains the origin and the art of every tile.
Box reach_of(const std::vector<TileArt>& tile_arts) {
    Vec2 low, bound;
    for (const auto& [frames, box, is_terrain] : tile_arts) {
        low = {std::min(low.x, box.x), std::min(low.y, box.y)};
        bound = {std::max(bound.x, box.right()), std::max(bound.y, box.bottom())};
    }
    return {low.x, low.y, bound.x - low.x, bound.y - low.y};
}

// A map editor lists objects in the order in which the author added them, which must not decide their random numbers or
// who wins a tie. So each placed creature is ranked in reading order, as in a text level. Item `i + 1` of the result is
// what to add to the index `i` of a placement to get that rank. Item 0 is for creatures that spawn later.
std::vector<std::uint32_t> seniority_shifts(const Game& game, const std::vector<Placement>& placements) {
    std::vector<std::uint32_t> order(placements.size()), shifts(placements.size() + 1);
    std::iota(order.begin(), order.end(), 0U);
    const auto key = [&](std::uint32_t index) {
        const Placement& one = placements[index];
        return std::tuple(one.at.y, one.at.x, game.kinds[one.kind + 1].name_id, index);
    };
    compact_sort(order.begin(), order.end(), [&](std::uint32_t a, std::uint32_t b) { return key(a) < key(b); });
    for (std::uint32_t rank = 0; rank < order.size(); ++rank) shifts[order[rank] + 1] = rank - order[rank];
    return shifts;
}

// Assigns each kind to a spatial hash. Kinds of the same crowd share one as long as the widest is less than twice as
// wide as the narrowest. Every other kind gets its own.
void assign_spatial_hashes(Game& game) {
    std::vector<KindId> kinds;
    for (std::size_t i = 1; i <= game.package.creatures.size(); ++i) kinds.push_back(static_cast<KindId>(i));
    const auto rank = [&](KindId id) {
        return std::tuple(game.kind(id).physics.crowd, crowd_width(game.kind(id)), id);
    };
    compact_sort(kinds.begin(), kinds.end(), [&](KindId a, KindId b) { return rank(a) < rank(b); });
    for (const KindId id : kinds) {
        Kind& kind = game.kinds[static_cast<std::size_t>(id)];
        const bool shares = kind.physics.crowd != no_crowd && !game.spatial_hashes.empty() &&
                            game.spatial_hashes.back().crowd == kind.physics.crowd &&
                            crowd_width(kind) < game.spatial_hashes.back().narrowest * 2;
        if (!shares) game.spatial_hashes.push_back({.crowd = kind.physics.crowd, .narrowest = crowd_width(kind)});
        game.spatial_hashes.back().kinds.push_back(id);
        game.spatial_hashes.back().widest = crowd_width(kind);
        kind.physics.spatial_hash = game.spatial_hashes.size() - 1;
    }
}

std::vector<GroupPart> group_parts_of(const Game& game, const std::vector<KindId>& kinds) {
    std::vector<GroupPart> parts;
    for (const KindId id : kinds) {
        const Kind& kind = game.kind(id);
        // Only the kinds of a crowd share a hash.
        auto part = std::find_if(
            kind.physics.crowd == no_crowd ? parts.end() : parts.begin(), parts.end(), [&](const GroupPart& other) {
                const Kind& first = game.kind(other.kinds.front());
                return first.team == kind.team && first.physics.spatial_hash == kind.physics.spatial_hash;
            });
        if (part == parts.end()) part = parts.emplace(part);
        part->kinds.push_back(id);
        part->extent = std::max(part->extent, kind.physics.extent);
        part->attack_extent = std::max(part->attack_extent, kind.combat.attack_extent.value_or(limits::level_side));
    }
    return parts;
}

// Finds the touch rules that always bounce a platformer by the same height.
void derive_springs(Game& game, Kind& kind) {
    for (const Handler& handler : kind.script.handlers) {
        if (!is_touch(handler.message)) continue;
        const GroupId group = static_cast<GroupId>(handler.message) - static_cast<GroupId>(MessageId::first_touch);
        for (const Statement& statement : handler.statements) {
            const bool needs_fall = statement.condition != no_expr;
            if (needs_fall && game.expressions[statement.condition].op != ExprOp::falling) continue;
            for (const ActionCall& call : statement.actions) {
                if (call.op == ActionOp::only_if) break;
                const Expr& height = game.expressions[call.args[0]];
                if (call.op != ActionOp::bounce || height.op != ExprOp::constant || group < players_group) continue;
                for (const KindId spring : game.groups[group]) {
                    kind.physics.springs.push_back({spring, Number::from_raw(height.constant).to_fixed(), needs_fall});
                    if (std::count(game.spring_kinds.begin(), game.spring_kinds.end(), spring) == 0)
                        game.spring_kinds.push_back(spring);
                }
            }
        }
    }
}

unsigned bit_of(Collision collision) { return 1U << static_cast<unsigned>(collision); }

// Returns the pieces with which a tile collides in this game, or none if it collides as a whole. The first-person view
// can draw only whole tiles. A slope is a triangle in the side view, and a whole wall in the others.
std::vector<Trapezoid> shape_in_play(const Tile& tile, const Game& game) {
    if (game.view == View::first_person) return {};
    const bool rises = tile.collision == Collision::slope_up;
    if (!tile.shape.empty() || game.view != View::side || (!rises && tile.collision != Collision::slope_down))
        return tile.shape;
    const Fixed side = game.tile_size;
    return {{0, side, rises ? side : 0, rises ? 0 : side, side, side}};
}

void derive_collisions(Game& game) {
    game.wall_bits = bit_of(Collision::solid) | bit_of(Collision::slope_up) | bit_of(Collision::slope_down);
    for (const Tile& tile : game.package.tiles) {
        const bool is_shaped = !game.tile_shapes.emplace_back(shape_in_play(tile, game)).empty();
        game.collisions.push_back(is_shaped ? shaped : tile.collision);
        game.has_shapes |= is_shaped;
        const auto is_hazard = [](const auto& part) { return part.collision == Collision::hazard; };
        game.has_pits |=
            game.has_height && (is_hazard(tile) || std::any_of(tile.shape.begin(), tile.shape.end(), is_hazard));
        for (const Trapezoid& piece : tile.shape) {
            const std::array values{piece.left.raw,
                                    piece.right.raw,
                                    piece.top_left.raw,
                                    piece.top_right.raw,
                                    piece.bottom_left.raw,
                                    piece.bottom_right.raw,
                                    static_cast<int>(piece.collision),
                                    static_cast<int>(game.collisions.size())};
            game.shapes_hash = hash_bytes(values.data(), sizeof values, game.shapes_hash);
        }
    }
}

}  // namespace

void derive_tables(Game& game) {
    game.per_tile = Divider(game.tile_size);
    derive_collisions(game);
    for (const Tile& tile : game.package.tiles) {
        const Fixed reach = tile.light.radius + std::max(abs(tile.light.offset.x), abs(tile.light.offset.y));
        if (tile.light.exists()) game.tile_light_reach = std::max(game.tile_light_reach, reach.floor() + 1);
    }
    for (Kind& kind : game.kinds) {
        if (kind.is_platformer()) derive_springs(game, kind);
    }
    const auto is_shaped = [&](std::uint16_t tile) { return game.collisions[tile] == shaped; };
    const auto is_wall = [&](std::uint16_t tile) { return (game.wall_bits & bit_of(game.collisions[tile])) != 0; };
    const auto is_floor = [&](std::uint16_t tile) { return game.collisions[tile] != Collision::empty; };
    const auto derive_from_map = [&](const Level& level, LevelRules& rules) {
        rules.tile_art_reach = reach_of(level.scenery.tile_arts);
        rules.seniority_shifts = seniority_shifts(game, level.placements);
        rules.has_shapes = std::any_of(level.cells.begin(), level.cells.end(), is_shaped);
        rules.has_walls = rules.has_shapes || std::any_of(level.cells.begin(), level.cells.end(), is_wall);
        rules.has_floors = std::any_of(level.cells.begin(), level.cells.end(), is_floor);
    };
    for (std::size_t i = 0; i < game.levels.size(); ++i) derive_from_map(game.package.levels[i], game.levels[i]);
    for (std::size_t i = 0; i < game.rooms.size(); ++i) derive_from_map(game.package.rooms[i].map, game.rooms[i]);
    leave_out_the_dead(game);
    plan_selectors(game);
    for (Kind& kind : game.kinds) {
        // A grid body whose step is blocked touches whatever is on the next tile.
        kind.physics.extent = std::max<Fixed>(extent_of(kind), kind.is_grid_body() ? game.tile_size : 0);
        kind.combat.attack_extent = attack_extent_of(game, kind);
        kind.physics.span = span_of(game, kind);
        kind.combat.answers_hits = kind.listens(MessageId::hit) || kind.listens(MessageId::incoming);
        kind.uses.hears_frames = kind.listens(MessageId::first_frame, MessageId::first_touch);
        for (const State& state : kind.states) {
            kind.physics.can_be_solid |= state.solid != Solidity::no || state.solid_varies;
            kind.combat.strikes |= state.hit.has_value();
            kind.uses.takes_turns |= state.at_once != no_expr;
        }
        kind.parallel = find_parallel_rules(game.expressions, kind);
        const auto id = static_cast<KindId>(&kind - game.kinds.data());
        if (kind.physics.can_be_solid) game.solid_kinds.push_back(id);
        if (kind.varies.scale) game.scaling_kinds.push_back(id);
        if (kind.listens(MessageId::wall) && !kind.physics.rides) game.wall_kinds.push_back(id);
        if (!kind.is_constant(VariableId::through) && kind.uses.moves) game.phasing_kinds.push_back(id);
        if (!kind.timers.empty()) game.timer_kinds.push_back(id);
        std::vector<KindId>& platformers = game.platformer_kinds;
        if (kind.is_platformer())
            platformers.insert(kind.physics.can_be_solid ? platformers.begin() : platformers.end(), id);
    }
    assign_spatial_hashes(game);
    for (const std::vector<KindId>& group : game.groups) game.group_parts.push_back(group_parts_of(game, group));
    std::vector<KindId> creatures;
    for (std::size_t id = 1; id <= game.package.creatures.size(); ++id) creatures.push_back(static_cast<KindId>(id));
    game.all_parts = group_parts_of(game, creatures);
}

}  // namespace bestiary::language

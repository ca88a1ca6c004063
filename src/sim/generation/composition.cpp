#include "sim/generation/composition.h"

#include <algorithm>

#include "model/generation/layout.h"
#include "model/key_variables.h"
#include "sim/collision/geometry.h"
#include "sim/generation/room_copy.h"

namespace bestiary::sim {
namespace {

constexpr std::uint32_t left_out_placement = UINT32_MAX;

void copy_tiles(const RoomCopy& copy, Level& level) {
    const Level& map = copy.room.map;
    const auto [columns, rows] = level.size_in_tiles;
    for (int y = std::max(-copy.at.y, 0); y < std::min(map.size_in_tiles.height, rows - copy.at.y); ++y) {
        for (int x = std::max(-copy.at.x, 0); x < std::min(map.size_in_tiles.width, columns - copy.at.x); ++x) {
            const Point source = copy.source_of({x, y});
            const std::size_t cell = static_cast<std::size_t>(y + copy.at.y) * columns + (x + copy.at.x);
            const std::size_t own = static_cast<std::size_t>(source.y) * map.size_in_tiles.width + source.x;
            level.cells[cell] = map.cells[own];
            level.scenery.cell_has_tiles[cell] = map.scenery.has_tiles_at(own) ? 1 : 0;
        }
    }
}

// Adds the room's placements, but not those in a closed door or outside the level. Returns the new index of each.
std::vector<std::uint32_t> copy_placements(const RoomCopy& copy, const Game& game, ComposedLevel& composed) {
    std::vector<Placement>& placements = composed.level.placements;
    const std::size_t first = placements.size();
    std::vector<std::uint32_t> indices;
    for (Placement placement : copy.room.map.placements) {
        // In the side view a position is at the feet, which are on the border of the tile below.
        const Vec2 within = placement.at - Vec2{0, game.view == View::side ? epsilon : 0};
        const Point cell{within.x.floor() / copy.tile_size, within.y.floor() / copy.tile_size};
        const Vec2 in_level = within + copy.offset();
        const bool is_kept = copy.source_of(cell) == cell && in_level.x >= 0 && in_level.y >= -epsilon &&
                             in_level.x <= composed.level.size.width && in_level.y < composed.level.size.height;
        indices.push_back(is_kept ? static_cast<std::uint32_t>(placements.size()) : left_out_placement);
        placement.at += copy.offset();
        if (is_kept) placements.push_back(placement);
    }
    // Each room's creatures rank after those of the rooms before it, and among themselves in reading order.
    std::vector<std::uint32_t> by_rank(indices.size());
    for (std::uint32_t i = 0; i < indices.size(); ++i)
        by_rank[i + game.rooms[copy.index].seniority_shifts[i + 1]] = indices[i];
    composed.rules.seniority_shifts.resize(placements.size() + 1);
    auto rank = static_cast<std::uint32_t>(first);
    for (const std::uint32_t index : by_rank) {
        if (index != left_out_placement) composed.rules.seniority_shifts[index + 1] = rank++ - index;
    }
    return indices;
}

// Adds the room's routes and its creatures' fields. The fields that refer to a creature, a route or a point of the room
// are changed to mean the same in the level.
void copy_fields(const RoomCopy& copy, const Game& game, const std::vector<std::uint32_t>& indices,
                 ComposedLevel& composed) {
    const Level& map = copy.room.map;
    const Number earlier_routes = static_cast<int>(composed.level.routes.size());
    for (const std::vector<Vec2>& route : map.routes) {
        for (Vec2& point : composed.level.routes.emplace_back(route)) point += copy.offset();
    }
    const auto index_of = [&](Value placement) {
        return static_cast<std::uint64_t>(placement) < indices.size() ? indices[static_cast<std::size_t>(placement)]
                                                                      : left_out_placement;
    };
    for (PlacedInitialValue field : game.rooms[copy.index].initial_values) {
        const Variable& variable = game.variables[static_cast<std::size_t>(field.variable)];
        const Vec2 point = to_point(field.value);
        field.placement = indices[field.placement];
        if (field.is_placement) field.value = index_of(field.value);
        if (field.variable == VariableId::route) field.value += earlier_routes.raw;
        // A point outside the room is an offset, and not a position.
        if (is_place_in_own_map(variable, game) && point.x >= 0 && point.y >= 0 && point.x <= map.size.width &&
            point.y <= map.size.height)
            field.value = to_value(point + copy.offset());
        if (field.placement != left_out_placement && !(field.is_placement && field.value == left_out_placement))
            composed.rules.initial_values.push_back(field);
    }
    // A save recognises a creature by its fields as they were written, so those are copied too.
    for (InitialValueDef field : map.initial_values) {
        field.placement = indices[field.placement];
        if (field.is_creature) {
            const std::uint32_t other = index_of(field.value.number.raw / Number::one);
            if (other == left_out_placement) continue;
            field.value.number = static_cast<int>(other);
        } else if (field.value.key == "route") {
            field.value.number = field.value.number + earlier_routes;
        }
        if (field.placement != left_out_placement) composed.level.initial_values.push_back(std::move(field));
    }
}

void add_room(ComposedLevel& composed, PlacedRoom placed, std::uint64_t open_doors) {
    const Game& game = game_of(composed.content);
    const RoomCopy copy{game.package.rooms[placed.room], placed.room, placed.at, game.tile_size, open_doors};
    copy_tiles(copy, composed.level);
    copy_fields(copy, game, copy_placements(copy, game, composed), composed);
    copy_scenery(copy, composed);
    const LevelRules& own = game.rooms[placed.room];
    LevelRules& rules = composed.rules;
    rules.has_walls |= own.has_walls;
    rules.has_shapes |= own.has_shapes;
    rules.has_floors |= own.has_floors;
    rules.tile_art_reach = joined(rules.tile_art_reach, own.tile_art_reach);
    composed.rooms.push_back(placed);
}

}  // namespace

ComposedLevel compose_level(const Content& content, std::uint32_t index, std::span<const PlacedRoom> layout) {
    const Game& game = game_of(content);
    const std::vector<Room>& rooms = game.package.rooms;
    ComposedLevel composed{content, index, {}, game.package.levels[index], game.levels[index]};
    composed.first_tile_art.resize(rooms.size());
    Level& level = composed.level;
    if (!layout.empty()) {
        const auto [columns, rows] = level.size_in_tiles = size_of(rooms, layout);
        level.size = {columns * game.tile_size, rows * game.tile_size};
        level.cells.assign(static_cast<std::size_t>(columns) * rows, level.generator.fill);
        level.diamond = rooms[layout.front().room].map.diamond;
        // A cell that has tile art gets no placeholder, so this leaves the space between the rooms blank.
        level.scenery.has_tiles = !level.generator.is_fill_drawn;
        composed.rules.has_walls = composed.rules.has_floors = true;
        composed.rules.has_shapes = game.collisions[level.generator.fill] == shaped;
    }
    level.scenery.cell_has_tiles.resize(level.cells.size(), level.scenery.has_tiles ? 1 : 0);

    std::vector<std::uint64_t> open_doors(layout.size());
    for (const Joint& joint : find_joints(rooms, layout).value_or(std::vector<Joint>())) {
        for (const std::size_t side : {0U, 1U}) open_doors[joint.room[side]] |= std::uint64_t{1} << joint.door[side];
    }
    for (std::size_t i = 0; i < layout.size(); ++i) add_room(composed, layout[i], open_doors[i]);
    composed.own_layers = level.scenery.layers.size();
    return composed;
}

void add_stamp(ComposedLevel& composed, PlacedRoom stamp) { add_room(composed, stamp, UINT64_MAX); }

ComposedLevel stamped_level(const Content& content, std::uint32_t index, std::span<const PlacedRoom> stamps) {
    ComposedLevel composed = compose_level(content, index, {});
    for (const PlacedRoom stamp : stamps) add_stamp(composed, stamp);
    return composed;
}

bool is_place_in_own_map(const Variable& variable, const Game& game) {
    if (variable.type != Type::point || find_key_variable(variable.name)) return false;
    const std::string level = variable.name + "_level";
    return std::none_of(game.variables.begin(), game.variables.end(),
                        [&](const Variable& other) { return other.name == level; });
}

}  // namespace bestiary::sim

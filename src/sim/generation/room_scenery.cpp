// Implements `copy_scenery`. Layers that look alike are merged, so a level of many rooms draws as quickly as one map.
#include <algorithm>

#include "model/generation/layout.h"
#include "sim/collision/geometry.h"
#include "sim/generation/room_copy.h"

namespace bestiary::sim {
namespace {

// Whether a layer belongs to the whole view and not to a place, as a sky does.
bool is_background(const SceneryLayer& layer) {
    return layer.parallax != Vec2{} || layer.scale != 1 || layer.repeats_x || layer.repeats_y;
}

bool look_alike(const SceneryLayer& a, const SceneryLayer& b) {
    return a.depth == b.depth && a.tint == b.tint && a.blend == b.blend && a.offset == b.offset &&
           a.is_terrain == b.is_terrain && a.cell == b.cell && a.from_right == b.from_right &&
           a.from_bottom == b.from_bottom && !is_background(a) && !is_background(b);
}

bool has_cell(const Rect& span, Point cell) {
    return cell.x >= span.x && cell.y >= span.y && cell.x < span.x + span.width && cell.y < span.y + span.height;
}

std::size_t index_in(const Rect& span, Point cell) {
    return static_cast<std::size_t>(cell.y - span.y) * span.width + (cell.x - span.x);
}

// Under a stamp, the level's own layers lose the art of their terrain, as with `set_tile`. Earlier stamps lose all.
void clear_under(const RoomCopy& copy, ComposedLevel& composed) {
    Scenery& scenery = composed.level.scenery;
    const Projection projection = composed.level.projection();
    const Box area = Box{0, 0, copy.room.map.size.width, copy.room.map.size.height}.moved(copy.offset());
    for (std::size_t i = 0; i < scenery.layers.size(); ++i) {
        SceneryLayer& layer = scenery.layers[i];
        const auto goes = [&](std::uint32_t tile_art, Vec2 middle) {
            return (i >= composed.own_layers || layer.is_terrain || scenery.tile_arts[tile_art].is_terrain) &&
                   contains(area, middle);
        };
        each_cell(layer, cells_under({}, area, layer.cell), false, [&](Point cell, std::uint32_t tile_art) {
            if (goes(tile_art, {(Fixed(cell.x) + 0.5) * layer.cell.width, (Fixed(cell.y) + 0.5) * layer.cell.height}))
                layer.cells[index_in(layer.span, cell)] = 0;
        });
        std::erase_if(layer.stamps, [&](const Stamp& picture) {
            return goes(picture.tile_art, projection.on_ground(picture.box.moved(picture.at).centre()));
        });
    }
}

// The art of a closed door, and of the walls at its two ends, is replaced by that of plain wall. Those walls often show
// a door frame.
void copy_cells(const RoomCopy& copy, const SceneryLayer& from, std::uint32_t first_art, Level& level,
                SceneryLayer& to) {
    const auto [width, height] = from.cell;
    const int tile = copy.tile_size;
    const Point corner{copy.at.x * tile, copy.at.y * tile};
    const bool is_on_grid = corner.x % width == 0 && corner.y % height == 0;
    if (is_on_grid && to.cells.empty()) {
        to.span = {0, 0, (level.size.width + width - 1) / width, (level.size.height + height - 1) / height};
        to.cells.resize(static_cast<std::size_t>(to.span.width) * to.span.height);
    }
    for (int y = 0; y * height < copy.room.map.size.height; ++y) {
        for (int x = 0; x * width < copy.room.map.size.width; ++x) {
            const Point middle{x * width + width / 2, y * height + height / 2};
            const Point own{middle.x / tile, middle.y / tile}, wall = copy.source_of(own, 1);
            const Point source{(middle.x + (wall.x - own.x) * tile) / width,
                               (middle.y + (wall.y - own.y) * tile) / height};
            const std::uint32_t number = has_cell(from.span, source) ? from.cells[index_in(from.span, source)] : 0;
            if (number == 0) continue;
            const Point cell{corner.x / width + x, corner.y / height + y};
            if (!is_on_grid) {
                const std::uint32_t tile_art = first_art + number - 1;
                to.stamps.push_back({tile_art, level.projection().shown({corner.x + x * width, corner.y + y * height}),
                                     level.scenery.tile_arts[tile_art].box});
            } else if (has_cell(to.span, cell)) {
                to.cells[index_in(to.span, cell)] = first_art + number;
            }
        }
    }
}

// Copies the freely placed pictures. Those that are tiles close the doors just as the cells of a layer do.
void copy_pictures(const RoomCopy& copy, const SceneryLayer& from, std::uint32_t first_art, Vec2 shift,
                   SceneryLayer& to) {
    for (Stamp picture : from.stamps) {
        const std::optional<Point> tile = tile_of(picture, copy.room.map, copy.tile_size);
        picture.tile_art += first_art;
        picture.at += shift;
        if (!tile || copy.source_of(*tile, 1) == *tile) to.stamps.push_back(picture);
        const auto is_copied = [&](const Door& door) { return door.wall == tile; };
        if (std::none_of(copy.room.doors.begin(), copy.room.doors.end(), is_copied)) continue;
        const auto [columns, rows] = copy.room.map.size_in_tiles;
        for (int y = 0; y < rows; ++y) {
            for (int x = 0; x < columns; x += y == 0 || y == rows - 1 ? 1 : std::max(columns - 1, 1)) {
                if (Point{x, y} == *tile || copy.source_of({x, y}, 1) != *tile) continue;
                to.stamps.emplace_back(picture).at += Vec2{x - tile->x, y - tile->y} * copy.tile_size;
            }
        }
    }
}

}  // namespace

void copy_scenery(const RoomCopy& copy, ComposedLevel& composed) {
    if (copy.room.is_stamp) clear_under(copy, composed);
    const Level& map = copy.room.map;
    Scenery& scenery = composed.level.scenery;
    std::optional<std::uint32_t>& first_art = composed.first_tile_art[copy.index];
    if (!first_art) {
        first_art = static_cast<std::uint32_t>(scenery.tile_arts.size());
        for (const TileArt& tile_art : map.scenery.tile_arts) scenery.tile_arts.push_back(tile_art);
    }
    const Vec2 shift = composed.level.projection().shown(copy.offset()) - map.projection().shown({});
    // Each layer is merged into the next level layer that looks alike. The search only goes upwards, so the room's
    // layers keep their order.
    std::size_t next = composed.own_layers;
    for (const SceneryLayer& layer : map.scenery.layers) {
        // A level has only one background, which is that of its start room.
        if (is_background(layer) && (copy.room.is_stamp || !composed.rooms.empty())) continue;
        while (next < scenery.layers.size() && !look_alike(scenery.layers[next], layer)) ++next;
        if (next == limits::layers) return;
        if (next == scenery.layers.size()) {
            SceneryLayer& added = scenery.layers.emplace_back(layer);
            added.rests_at += shift;
            added.span = {};
            added.cells.clear();
            added.stamps.clear();
        }
        SceneryLayer& merged = scenery.layers[next++];
        if (!layer.cells.empty()) copy_cells(copy, layer, *first_art, composed.level, merged);
        copy_pictures(copy, layer, *first_art, shift, merged);
    }
}

}  // namespace bestiary::sim

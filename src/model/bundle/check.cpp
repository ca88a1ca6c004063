#include "model/bundle/check.h"

#include <algorithm>
#include <utility>

#include "core/limits.h"

namespace bestiary::model {
namespace {

template <typename Items, typename Test>
bool all(const Items& items, Test test) {
    return std::all_of(items.begin(), items.end(), test);
}

template <typename Items>
bool has_from_one_to(const Items& items, std::size_t high) {
    return !items.empty() && items.size() <= high;
}

bool within(std::int64_t value, std::int64_t low, std::int64_t high) { return value >= low && value <= high; }
// Returns whether an offset in pixels is small enough that sums of a few cannot overflow.
bool is_offset(int value) { return within(value, -8 * limits::image_side, 8 * limits::image_side); }
bool is_size(Size size, int high) { return within(size.width, 1, high) && within(size.height, 1, high); }

bool is_near_pivot(const Rect& rect) {
    return is_offset(rect.x) && is_offset(rect.y) && is_offset(rect.width) && is_offset(rect.height);
}

bool is_valid(const Cutout& cutout, const Atlas& atlas) {
    return static_cast<std::size_t>(cutout.picture) <= atlas.regions.size() && is_offset(cutout.offset.x) &&
           is_offset(cutout.offset.y);
}

bool is_valid(const Clip& clip, const Atlas& atlas) {
    const auto frame_ok = [&](const Frame& frame) {
        return is_valid(frame.body, atlas) && is_valid(frame.shadow, atlas) &&
               within(frame.duration.raw, 1, Time::ms(65'535).raw) && all(frame.hit, is_near_pivot) &&
               all(frame.hurt, is_near_pivot);
    };
    const auto direction_ok = [&](const Direction& direction) {
        return has_from_one_to(direction.frames, limits::frames) && all(direction.frames, frame_ok);
    };
    return clip.mode <= PlayMode::ping_pong && within(clip.passes, 0, 65'535) &&
           has_from_one_to(clip.directions, 65'535) && all(clip.directions, direction_ok);
}

bool is_valid(const Sprite& sprite, const Atlas& atlas) {
    const auto clip_ok = [&](const Clip& clip) { return is_valid(clip, atlas); };
    return has_from_one_to(sprite.clips, 65'535) && all(sprite.clips, clip_ok) && is_near_pivot(sprite.figure);
}

bool is_valid(const PictureSwaps& swaps, const Atlas& atlas) {
    return all(swaps, [&](const PictureSwap& swap) {
        return within(static_cast<std::int64_t>(swap.to), 1, std::ssize(atlas.regions));
    });
}

bool is_valid(const Atlas& atlas) {
    const auto page_ok = [](const Image& page) { return is_size({page.width, page.height}, limits::image_side); };
    const auto region_ok = [&](const Atlas::Region& region) {
        if (static_cast<std::size_t>(region.page) >= atlas.pages.size()) return false;
        const Image& page = atlas.pages[static_cast<std::size_t>(region.page)];
        const Rect& rect = region.rect;
        return within(rect.x, 0, page.width) && within(rect.y, 0, page.height) &&
               within(rect.width, 1, page.width - rect.x) && within(rect.height, 1, page.height - rect.y);
    };
    return all(atlas.pages, page_ok) && all(atlas.regions, region_ok);
}

// The compiler checks that the piece ends within its tile, because only it knows the size of a tile.
bool is_valid(const Trapezoid& piece) {
    const Collision type = piece.collision;
    return (type == Collision::solid || type == Collision::one_way || type == Collision::ladder ||
            type == Collision::hazard) &&
           within(piece.left.raw, 0, piece.right.raw) && within(piece.top_left.raw, 0, piece.bottom_left.raw) &&
           within(piece.top_right.raw, 0, piece.bottom_right.raw);
}

// The renderers accept any value of the other fields.
bool is_valid(const LightDef& light) {
    return within(light.radius.floor(), 0, max_light_radius) && is_offset(light.offset.x.floor()) &&
           is_offset(light.offset.y.floor());
}

bool is_valid(const Node& node) {
    return node.type <= Node::Type::flag && node.number.raw != INT64_MIN &&
           within(node.place.column, 0, limits::text_bytes) &&
           all(node.children, [](const Node& child) { return is_valid(child); });
}

bool is_valid(const Scenery& scenery, Size level, const Atlas& atlas) {
    const auto frame_ok = [&](const TileArtFrame& frame) {
        return is_valid(frame.cutout, atlas) && is_size(frame.size, 2 * limits::image_side) && frame.duration.raw >= 0;
    };
    const auto layer_ok = [&](const SceneryLayer& layer) {
        const auto fits = [](int start, int count, int cell, int level_length) {
            return start >= 0 && count >= 0 && (std::int64_t{start} + count) * cell <= level_length;
        };
        // Importers never make a repeating picture smaller than 64 pixels. A tiny one would flood the draw list.
        const auto stamp_ok = [&](const Stamp& stamp) {
            return stamp.tile_art < scenery.tile_arts.size() && (!layer.repeats_x || stamp.box.width >= 64) &&
                   (!layer.repeats_y || stamp.box.height >= 64);
        };
        const Rect& span = layer.span;
        return layer.depth <= Depth::over && layer.blend <= Blend::multiply && layer.scale >= 0.0625 &&
               is_size(layer.cell, limits::image_side) && fits(span.x, span.width, layer.cell.width, level.width) &&
               fits(span.y, span.height, layer.cell.height, level.height) &&
               layer.cells.size() == static_cast<std::uint64_t>(span.width) * span.height &&
               all(layer.cells, [&](std::uint32_t cell) { return cell <= scenery.tile_arts.size(); }) &&
               all(layer.stamps, stamp_ok) && (layer.stamps.size() <= 1 || !(layer.repeats_x || layer.repeats_y));
    };
    return all(scenery.tile_arts, [&](const TileArt& tile_art) { return all(tile_art.frames, frame_ok); }) &&
           scenery.layers.size() <= limits::layers && all(scenery.layers, layer_ok);
}

bool is_valid(const Level& level, const Package& package) {
    std::uint32_t last_placement = 0;
    const auto initial_ok = [&](const InitialValueDef& initial) {
        return initial.placement >= std::exchange(last_placement, initial.placement) &&
               initial.placement < level.placements.size() && is_valid(initial.value);
    };
    const auto placement_ok = [&](const Placement& placement) {
        return placement.kind < package.creatures.size() && within(placement.at.x.floor(), 0, level.size.width) &&
               within(placement.at.y.floor(), 0, level.size.height);
    };
    return is_size(level.size, limits::level_side) && is_size(level.size_in_tiles, limits::level_side) &&
           level.cells.size() == static_cast<std::uint64_t>(level.size_in_tiles.width) * level.size_in_tiles.height &&
           all(level.cells, [&](std::uint16_t cell) { return cell < package.tiles.size(); }) &&
           (level.scenery.cell_has_tiles.empty() || level.scenery.cell_has_tiles.size() == level.cells.size()) &&
           all(level.placements, placement_ok) && is_valid(level.definition) && all(level.initial_values, initial_ok) &&
           all(level.routes, [](const std::vector<Vec2>& route) { return !route.empty(); }) &&
           (level.diamond == Size{} || is_size(level.diamond, limits::image_side)) &&
           is_valid(level.scenery, level.size, *package.atlas) && is_valid(level.backdrop.cutout, *package.atlas) &&
           (level.backdrop.cutout.picture == PictureId::none || is_size(level.backdrop.period, limits::image_side));
}

bool is_valid(const Room& room, const Package& package) {
    const auto is_inside = [&](Rect cells) {
        const auto [columns, rows] = room.map.size_in_tiles;
        return within(cells.x, 0, columns) && within(cells.y, 0, rows) && within(cells.width, 1, columns - cells.x) &&
               within(cells.height, 1, rows - cells.y);
    };
    const auto door_ok = [&](const Door& door) {
        return is_inside(door.cells) && is_inside({door.wall.x, door.wall.y, 1, 1}) && within(door.outward.x, -1, 1) &&
               within(door.outward.y, -1, 1);
    };
    return is_valid(room.map, package) && room.doors.size() <= limits::doors && all(room.doors, door_ok);
}

// The compiler checks that the fallback can be played, because only it knows the size of a tile.
bool is_valid(const Generator& generator, const Package& package) {
    const auto has_room = [&](const auto& user) { return user.room < package.rooms.size(); };
    return generator.pool.size() <= limits::room_maps && all(generator.pool, has_room) &&
           all(generator.fallback, has_room) && (!generator.exists() || generator.fill < package.tiles.size());
}

bool is_valid(const ShapedTexts& shaped_texts, const Atlas& atlas) {
    const auto glyph_ok = [&](const Glyph& glyph) {
        return is_valid(glyph.face, atlas) && is_valid(glyph.outline, atlas);
    };
    const auto placed_ok = [&](const PlacedGlyph& placed) {
        return placed.glyph < shaped_texts.glyphs.size() && is_offset(placed.at.x) && is_offset(placed.at.y);
    };
    const auto run_ok = [&](const GlyphRun& run) {
        return within(run.width, 0, limits::line_width) &&
               within(run.placeholder, no_placeholder, limits::placeholders - 1) && all(run.glyphs, placed_ok);
    };
    const auto font_ok = [&](const Font& font) {
        return is_offset(font.ascent) && within(font.height, 1, limits::image_side) &&
               within(font.line_step, 1, limits::image_side) && is_offset(font.shadow.x) && is_offset(font.shadow.y) &&
               (font.numerals.empty() || font.numerals.size() == numeral_characters.size()) &&
               all(font.numerals, run_ok);
    };
    const auto text_ok = [&](const Text& text) {
        if (text.font >= shaped_texts.fonts.size()) return false;
        const bool has_numerals = !shaped_texts.fonts[text.font].numerals.empty();
        const auto can_fill = [&](const GlyphRun& run) { return has_numerals || run.placeholder == no_placeholder; };
        return has_from_one_to(text.lines, limits::text_lines) && all(text.lines, [&](const TextLine& line) {
                   return line.runs.size() <= limits::placeholders + 1 && all(line.runs, run_ok) &&
                          all(line.runs, can_fill);
               });
    };
    return all(shaped_texts.glyphs, glyph_ok) && all(shaped_texts.fonts, font_ok) && all(shaped_texts.texts, text_ok);
}

}  // namespace

bool is_valid(const Package& package) {
    const Atlas& atlas = *package.atlas;
    const auto tile_ok = [&](const Tile& tile) {
        const auto last = static_cast<std::int64_t>(package.sprites.size()) - 1;
        return tile.collision <= Collision::hazard && within(tile.sprite, no_sprite, last) &&
               within(tile.ceiling, open_sky, last) && tile.shape.size() <= limits::tile_pieces &&
               is_valid(tile.light) && all(tile.shape, [](const Trapezoid& piece) { return is_valid(piece); });
    };
    return is_valid(atlas) && is_valid(package.shaped_texts, atlas) && is_valid(package.game) &&
           package.creatures.size() <= limits::kinds && package.languages.size() <= limits::languages &&
           all(package.creatures, [](const Node& creature) { return is_valid(creature); }) &&
           all(package.sprites, [&](const Sprite& sprite) { return is_valid(sprite, atlas); }) &&
           all(package.map_skins,
               [&](const Skin& skin) { return skin.walk.directions.empty() || is_valid(skin.walk, atlas); }) &&
           all(package.palettes, [&](const Palette& palette) { return is_valid(palette.swaps, atlas); }) &&
           is_valid(package.outlines, atlas) && package.tiles.size() <= limits::tile_types &&
           all(package.tiles, tile_ok) && has_from_one_to(package.levels, limits::levels) &&
           all(package.levels, [&](const Level& level) { return is_valid(level, package); }) &&
           all(package.levels, [&](const Level& level) { return is_valid(level.generator, package); }) &&
           package.rooms.size() <= limits::room_maps &&
           all(package.rooms, [&](const Room& room) { return is_valid(room, package); });
}

}  // namespace bestiary::model

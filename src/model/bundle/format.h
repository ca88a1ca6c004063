// Defines the layout of a bundle, the file that holds a baked game. Reading and writing both use this one definition.
// Numbers are little-endian.
//
//     "BESTIARY"  u32 version  the chunk "DEFS"  u64 XXH3 of all that comes before  part…
//     chunk = tag (4 letters)  u32 size  u32 packed size  a zlib stream
//
// The chunk "DEFS" holds the fields of a Package in the order below; a list or text is a u32 count and its items.
// It goes on with what later versions have added, which `definitions` lists, and ends with a PartTable. The parts hold
// the pixels and the sounds' files, as model/bundle/parts.h describes.
//
// Before version 5 there were no parts. "DEFS" held the sounds' files, one chunk "PAGE" followed it for each page of
// the atlas, holding its premultiplied RGBA pixels, and the hash came last.
#pragma once

#include <string_view>
#include <type_traits>

#include "model/package.h"

namespace bestiary::model::bundle {

inline constexpr std::string_view magic = "BESTIARY";
inline constexpr std::uint32_t version = 5;
inline constexpr std::string_view definitions_tag = "DEFS";
inline constexpr std::string_view page_tag = "PAGE";

// Calls `visit` with the stored members of `value`, which may be const. A type that is not listed here gives its
// members in a static function `members`. The order is the format, so it must not change within a version.
template <typename T, typename Visit>
void fields(T& value, Visit& visit) {
    using Plain = std::remove_const_t<T>;
    if constexpr (requires { Plain::members(value, visit); }) {
        Plain::members(value, visit);
    } else if constexpr (std::is_same_v<Plain, Fixed> || std::is_same_v<Plain, Number> || std::is_same_v<Plain, Time> ||
                         std::is_same_v<Plain, Angle>) {
        visit(value.raw);
    } else if constexpr (std::is_same_v<Plain, Vec2> || std::is_same_v<Plain, Point>) {
        visit(value.x, value.y);
    } else if constexpr (std::is_same_v<Plain, Size> || std::is_same_v<Plain, Image>) {
        visit(value.width, value.height);
    } else if constexpr (std::is_same_v<Plain, Rect> || std::is_same_v<Plain, Box>) {
        visit(value.x, value.y, value.width, value.height);
    } else if constexpr (std::is_same_v<Plain, Node>) {
        visit(value.type, value.key, value.place.file, value.place.line, value.place.column, value.text, value.number,
              value.flag, value.children);
    } else if constexpr (std::is_same_v<Plain, Cutout>) {
        visit(value.picture, value.offset);
    } else if constexpr (std::is_same_v<Plain, Frame>) {
        visit(value.body, value.shadow, value.duration, value.hit, value.hurt, value.events);
    } else if constexpr (std::is_same_v<Plain, Direction>) {
        visit(value.angle, value.mirrored, value.frames);
    } else if constexpr (std::is_same_v<Plain, Clip>) {
        visit(value.name, value.mode, value.reverse, value.passes, value.directions);
    } else if constexpr (std::is_same_v<Plain, Sprite>) {
        visit(value.clips, value.figure);
    } else if constexpr (std::is_same_v<Plain, Tile>) {
        visit(value.collision, value.sprite, value.name, value.ceiling);
    } else if constexpr (std::is_same_v<Plain, Trapezoid>) {
        visit(value.left, value.right, value.top_left, value.top_right, value.bottom_left, value.bottom_right,
              value.collision);
    } else if constexpr (std::is_same_v<Plain, Placement>) {
        visit(value.kind, value.at, value.facing);
    } else if constexpr (std::is_same_v<Plain, InitialValueDef>) {
        visit(value.placement, value.value, value.is_creature);
    } else if constexpr (std::is_same_v<Plain, TileArtFrame>) {
        visit(value.cutout, value.size, value.duration);
    } else if constexpr (std::is_same_v<Plain, TileArt>) {
        visit(value.frames, value.box, value.is_terrain);
    } else if constexpr (std::is_same_v<Plain, Stamp>) {
        visit(value.tile_art, value.at, value.box, value.rotation, value.alpha);
    } else if constexpr (std::is_same_v<Plain, SceneryLayer>) {
        visit(value.depth, value.tint, value.offset, value.parallax, value.rests_at, value.scale, value.is_terrain,
              value.cell, value.span, value.cells, value.from_right, value.from_bottom, value.stamps, value.repeats_x,
              value.repeats_y);
    } else if constexpr (std::is_same_v<Plain, Scenery>) {
        visit(value.tile_arts, value.layers, value.has_tiles);
    } else if constexpr (std::is_same_v<Plain, Level>) {
        visit(value.size, value.size_in_tiles, value.cells, value.placements, value.definition, value.backdrop.cutout,
              value.backdrop.period, value.initial_values, value.routes, value.diamond, value.scenery, value.name);
    } else if constexpr (std::is_same_v<Plain, Sound>) {
        visit(value.name, value.file);
    } else if constexpr (std::is_same_v<Plain, Atlas::Region>) {
        visit(value.page, value.rect);
    } else if constexpr (std::is_same_v<Plain, Color>) {
        visit(value.r, value.g, value.b, value.a);
    } else if constexpr (std::is_same_v<Plain, Glyph>) {
        visit(value.face, value.outline);
    } else if constexpr (std::is_same_v<Plain, PlacedGlyph>) {
        visit(value.glyph, value.at);
    } else if constexpr (std::is_same_v<Plain, GlyphRun>) {
        visit(value.glyphs, value.width, value.placeholder);
    } else if constexpr (std::is_same_v<Plain, TextLine>) {
        visit(value.runs);
    } else if constexpr (std::is_same_v<Plain, Font>) {
        visit(value.name, value.ascent, value.height, value.line_step, value.color, value.outline_color,
              value.shadow_color, value.shadow, value.numerals);
    } else if constexpr (std::is_same_v<Plain, Text>) {
        visit(value.font, value.wrap, value.source, value.lines);
    } else if constexpr (std::is_same_v<Plain, ShapedTexts>) {
        visit(value.fonts, value.glyphs, value.texts);
    } else if constexpr (std::is_same_v<Plain, Atlas>) {
        visit(value.pages, value.regions);
    } else {
        static_assert(std::is_same_v<Plain, Package>);
        visit(value.game, value.creatures, value.sprites, value.tiles, value.levels, value.sounds, value.atlas,
              value.shaped_texts);
    }
}

// Calls `visit` with all that the chunk "DEFS" holds in a version of the format.
template <typename PackageOrConst, typename Visit>
void definitions(PackageOrConst& package, Visit& visit, std::uint32_t of_version = version) {
    visit(package);
    if (of_version < 2) return;
    for (auto& tile : package.tiles) visit(tile.shape);
    if (of_version < 3) return;
    for (auto& level : package.levels) visit(level.editor_ids);
    visit(package.languages);
    visit(package.rooms);
    for (auto& level : package.levels) visit(level.generator);
    if (of_version < 4) return;
    for (auto& tile : package.tiles) visit(tile.light);
    visit(package.palettes, package.outlines);
    each_map(package, [&](auto& map) {
        for (auto& layer : map.scenery.layers) visit(layer.blend);
    });
    for (auto& language : package.languages) visit(language.page_texts);
    visit(package.map_skins);
    each_map(package, [&](auto& map) { visit(map.scenery.cell_has_tiles); });
}

}  // namespace bestiary::model::bundle

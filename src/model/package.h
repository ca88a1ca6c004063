// A Package is what the baker produces and a bundle stores: a game's definitions, art, levels and sounds.
// `compile_game` checks it and turns it into the tables that the simulation runs on.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include <bestiary/content.h>
#include <bestiary/image.h>
#include <bestiary/sprite.h>

#include "model/generation/generator.h"
#include "model/lighting/light_def.h"
#include "model/looks/picture_swaps.h"
#include "model/node.h"
#include "model/projection.h"
#include "model/scenery.h"
#include "model/text.h"
#include "model/translation/languages.h"

namespace bestiary::model {

// In a Package's definitions, each key that names art holds an index into Package::sprites instead. This index means
// that there is no art, or that it failed to bake.
inline constexpr int no_sprite = -1;
// The value of Tile::ceiling for a tile that is open to the sky.
inline constexpr int open_sky = -2;

using Collision = TileCollision;

// One piece of a tile's collision shape, in the tile's own pixels. Its left and right sides are vertical, and its top
// and bottom can slant, so any polygon can be cut into such pieces. A piece of a polyline has no thickness.
struct Trapezoid {
    Fixed left;
    Fixed right;
    Fixed top_left;  // The y of each corner.
    Fixed top_right;
    Fixed bottom_left;
    Fixed bottom_right;
    Collision collision = Collision::solid;  // It is solid, one_way, ladder or hazard.

    Trapezoid moved(Vec2 by) const {
        return {left + by.x,        right + by.x,        top_left + by.y, top_right + by.y,
                bottom_left + by.y, bottom_right + by.y, collision};
    }

    auto operator<=>(const Trapezoid&) const = default;
};

// A type of tile. Each cell of a level holds the index of one.
struct Tile {
    Collision collision = Collision::empty;
    std::int32_t sprite = no_sprite;
    std::string name;                  // The name that rules use. If empty, the name of `collision` is used.
    std::int32_t ceiling = no_sprite;  // `no_sprite` means that the level's ceiling is used.
    // The parts of the tile that collide, all within the tile. If there are none, the whole tile has `collision`.
    std::vector<Trapezoid> shape;
    LightDef light;
};

// A creature that spawns when a level starts.
struct Placement {
    std::uint32_t kind = 0;  // Index into Package::creatures.
    Vec2 at;
    Angle facing;
};

// An initial value that a map gives to a variable of a placed creature. The key of `value` names the variable.
struct InitialValueDef {
    std::uint32_t placement = 0;
    Node value;
    bool is_creature = false;  // If true, `value` is the index of another placement.
};

// An image that repeats behind a level's tiles, once every `period` pixels.
struct Backdrop {
    Cutout cutout;
    Size period;
};

// A level's name in its LDtk project, if it has one. This is a separate type so that the game's hash can skip it.
struct LevelName {
    std::string text;

    static void members(auto& self, auto& visit) { visit(self.text); }
};

// Hashes of the ids that a map's editor gave to its objects. This is a separate type so that the game's hash can skip
// it.
struct EditorIds {
    std::vector<std::uint64_t> hashes;  // By placement. It is 0 for one that has no id, and the list may end early.

    std::uint64_t of(std::size_t placement) const { return placement < hashes.size() ? hashes[placement] : 0; }
    static void members(auto& self, auto& visit) { visit(self.hashes); }
};

struct Level {
    Size size;                         // In pixels.
    Size size_in_tiles;                // The last row and column may be partial tiles.
    std::vector<std::uint16_t> cells;  // Row by row; indices into Package::tiles.
    std::vector<Placement> placements;
    Node definition;  // The level's keys, including inherited ones. It is empty for a level that is only a map.
    Backdrop backdrop;
    std::vector<InitialValueDef> initial_values;  // Sorted by placement.
    std::vector<std::vector<Vec2>> routes;        // Patrol routes. Each is a closed loop of waypoints.
    Size diamond;                                 // See Projection::diamond.
    Scenery scenery;
    LevelName name;
    EditorIds editor_ids;
    Generator generator;  // If it exists, the level's tiles and placements are empty, and its rooms bring their own.

    Projection projection() const { return {size, diamond}; }
};

// A map that is not a level itself, but is laid into one during play. The rooms of a world are ordinary levels.
struct Room {
    std::string name;  // The name of a stamp, or else the map's path. Saves know the room by it.
    bool is_stamp = false;
    Level map;
    std::vector<Door> doors;

    static void members(auto& self, auto& visit) { visit(self.name, self.is_stamp, self.map, self.doors); }
};

// Returns how many tiles it takes to cover an area of this many pixels.
inline Size tiles_to_cover(Size area, int tile_size) {
    return {(area.width + tile_size - 1) / tile_size, (area.height + tile_size - 1) / tile_size};
}

// An animation that is drawn instead of a kind's art, and does not affect the simulation. It is a player's own walk
// sheet, or the picture that a map shows for a creature that has no art.
struct Skin {
    std::string kind;  // For a player's sheet, the name of the kind that wears it.
    Clip walk;
    Fixed scale = 1;

    bool is_from_map() const { return kind.empty(); }
    static void members(auto& self, auto& visit) { visit(self.walk); }
};

struct Sound {
    std::string name;
    std::string file;  // The bytes of a WAV, Ogg Vorbis, MP3 or FLAC file.

    bool operator==(const Sound&) const = default;
};

struct Package {
    Node game;  // The keys of game.toml, merged over the stock game.toml.
    // The keys of each creature, including inherited ones. A tree's key is the name of its kind. Variants that a map's
    // properties have changed come last, under the same names as their originals.
    std::vector<Node> creatures;
    std::vector<Sprite> sprites;
    std::vector<Tile> tiles;  // The first tile is the empty tile.
    std::vector<Level> levels;
    std::vector<Sound> sounds;
    // After a hot reload, the old and new versions of a game share the atlas if no picture has changed, and otherwise
    // most of its pages.
    std::shared_ptr<const Atlas> atlas = std::make_shared<Atlas>();
    ShapedTexts shaped_texts;
    // The first is the source language. `shaped_texts` repeats its list of fonts for each language, and a text's font
    // tells its language.
    std::vector<Language> languages;
    Problems missing_translations;  // The warnings that `check` prints. Bundles do not store them.
    // The real path of each file that was read from outside the game's folder without permission. A bundle can be made
    // only if this is empty, so bundles do not store it.
    std::vector<std::string> outside_files;
    std::vector<Room> rooms;  // The maps of the game's `stamps`, and of each level's `generate`.
    std::vector<Palette> palettes;
    // The outline of each picture of a creature that can have one. It is white, and one pixel larger on every side.
    PictureSwaps outlines;
    // By creature. A skin has no directions if no map has a picture for its creature, and the list may end early.
    std::vector<Skin> map_skins;

    // Returns the font that holds a language's texts, given the one that holds the source language's.
    std::uint32_t font_in(LanguageId language, std::uint32_t font) const {
        return font + language * static_cast<std::uint32_t>(shaped_texts.fonts.size() / languages.size());
    }

    // Replaces the shared atlas with a private copy, and returns that copy for changing.
    Atlas& own_atlas() {
        const auto copy = std::make_shared<Atlas>(*atlas);
        atlas = copy;
        return *copy;
    }
};

// Calls `visit(level)` for each level, and then for the map of each room.
void each_map(auto& package, auto visit) {
    for (auto& level : package.levels) visit(level);
    for (auto& room : package.rooms) visit(room.map);
}

inline std::size_t atlas_bytes(const Atlas& atlas) {
    std::size_t bytes = 0;
    for (const Image& page : atlas.pages) bytes += page.pixels.size() * sizeof(Color);
    return bytes;
}

}  // namespace bestiary::model

// What baking makes and a bundle holds. `lower` checks it and turns it into the tables that the simulation runs.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include <bestiary/content.h>
#include <bestiary/image.h>
#include <bestiary/sprite.h>

#include "model/node.h"
#include "model/projection.h"
#include "model/scenery.h"
#include "model/text.h"

namespace bestiary::model {

// Baking replaces the value of each key that holds art with an index into Package::sprites, or with this after a
// mistake.
inline constexpr int no_sprite = -1;
// For a ceiling.
inline constexpr int open_sky = -2;

using Collision = TileCollision;

struct Tile {
    Collision collision = Collision::empty;
    std::int32_t sprite = no_sprite;
    std::string name;                  // Empty for that of its collision.
    std::int32_t ceiling = no_sprite;  // With none, the level's.
};

struct Placement {
    std::uint32_t kind = 0;  // Index into Package::creatures.
    Vec2 at;
    Angle facing;
};

// A first value for one of a placed creature's variables, whose name is the key.
struct InitialValueDef {
    std::uint32_t placement = 0;
    Node value;
    bool is_creature = false;  // Then the value is another placement's index.
};

struct Backdrop {
    Cutout cutout;
    Size period;
};

// Its name within its project, if it is of one. It has a type so that a content's hash can leave it out.
struct LevelName {
    std::string text;

    static void members(auto& self, auto& visit) { visit(self.text); }
};

struct Level {
    Size size;                         // In pixels.
    Size size_in_tiles;                // In tiles; the last row and column may be cut short.
    std::vector<std::uint16_t> cells;  // Row by row; indices into Package::tiles.
    std::vector<Placement> placements;
    Node definition;  // With `like` merged in. Empty for a level that is only a map.
    Backdrop backdrop;
    std::vector<InitialValueDef> initial_values;  // By rising placement.
    std::vector<std::vector<Vec2>> routes;        // Each is walked round and round.
    Size diamond;                                 // See Projection.
    Scenery scenery;
    LevelName name;

    Projection projection() const { return {size, diamond}; }
};

// Returns how many tiles it takes to cover an area of this many pixels.
inline Size tiles_to_cover(Size area, int tile_size) {
    return {(area.width + tile_size - 1) / tile_size, (area.height + tile_size - 1) / tile_size};
}

struct Sound {
    std::string name;
    std::string file;  // The bytes of a WAV or Ogg Vorbis file.

    bool operator==(const Sound&) const = default;
};

struct Package {
    Node game;
    // With `like` merged in. The key of each is the kind's name. Those that a level has changed come last, under the
    // same names again.
    std::vector<Node> creatures;
    std::vector<Sprite> sprites;
    std::vector<Tile> tiles;  // The first is the empty one.
    std::vector<Level> levels;
    std::vector<Sound> sounds;
    // Versions of a game share it while their pictures are the same.
    std::shared_ptr<const Atlas> atlas = std::make_shared<Atlas>();
    ShapedTexts shaped_texts;
    // The real path of each file that baking read from a place that the maker has not allowed. A bundle is made only if
    // there are none, so it does not store this.
    std::vector<std::string> outside_files;

    // A copy that no other version shares, and that may so be changed.
    Atlas& own_atlas() {
        const auto copy = std::make_shared<Atlas>(*atlas);
        atlas = copy;
        return *copy;
    }
};

inline std::size_t atlas_bytes(const Atlas& atlas) {
    std::size_t bytes = 0;
    for (const Image& page : atlas.pages) bytes += page.pixels.size() * sizeof(Color);
    return bytes;
}

}  // namespace bestiary::model

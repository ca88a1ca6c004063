// What baking makes and a bundle holds. `lower` checks it and turns it into the tables that the simulation runs.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <bestiary/image.h>
#include <bestiary/sprite.h>

#include "content/node.h"
#include "content/text.h"

namespace bestiary {

// Baking replaces the value of each key that holds art with an index into Package::sprites, or with this after a
// mistake.
inline constexpr int no_sprite = -1;

enum class Collision : std::uint8_t { empty, solid, one_way, slope_up, slope_down };

struct Tile {
    Collision collision = Collision::empty;
    std::int32_t sprite = no_sprite;
};

struct Placement {
    std::uint32_t kind = 0;  // Index into Package::creatures.
    Vec2 at;
};

struct Backdrop {
    Cutout cutout;
    Size period;
};

struct Level {
    Size size;                         // In pixels.
    Size grid;                         // In tiles; the last row and column may be cut short.
    std::vector<std::uint16_t> cells;  // Row by row; indices into Package::tiles.
    std::vector<Placement> placements;
    Node definition;  // With `like` merged in. Empty for a level that is only a map.
    Backdrop backdrop;
};

struct Sound {
    std::string name;
    std::string file;  // The bytes of a WAV or Ogg Vorbis file.
};

struct Package {
    Node game;
    std::vector<Node> creatures;  // With `like` merged in. The key of each is the kind's name.
    std::vector<Sprite> sprites;
    std::vector<Tile> tiles;  // The empty one, then those of the legend in order.
    std::vector<Level> levels;
    std::vector<Sound> sounds;
    Atlas atlas;
    Lettering lettering;
};

}  // namespace bestiary

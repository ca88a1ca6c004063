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

// Baking replaces each `sprite` key's value with an index into Package::sprites, or with this after a mistake.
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

struct Level {
    Size size;                         // In pixels.
    Size grid;                         // In tiles; the last row and column may be cut short.
    std::vector<std::uint16_t> cells;  // Row by row; indices into Package::tiles.
    std::vector<Placement> placements;
};

struct Backdrop {
    Cutout cutout;
    Size period;
};

struct Sound {
    std::string name;
    std::string file;  // The bytes of a WAV or Ogg Vorbis file.
};

struct Package {
    Node game;
    std::vector<Node> creatures;  // With `like` merged in. The key of each is the kind's name.
    std::vector<Sprite> sprites;
    std::vector<Tile> tiles;
    std::vector<Level> levels;
    Backdrop backdrop;
    std::vector<Sound> sounds;
    Atlas atlas;
    Lettering lettering;
};

}  // namespace bestiary

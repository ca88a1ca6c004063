// An Aseprite file as it is stored. Every index in it has been checked.
#pragma once

#include <array>
#include <string_view>

#include "import/aseprite/blend.h"
#include "import/sprite/source_sprite.h"

namespace bestiary::importers::aseprite {

// The values are bytes a pixel.
enum class ColorMode : std::uint8_t { indexed = 1, grey = 2, rgba = 4 };

// Pixels are one byte, so no later entry can be used.
using Palette = std::array<Color, 256>;

struct Layer : SourceLayer {
    int parent = -1;
    int position = 0;  // Among those with the same parent.
    bool background = false;
    Blend blend = Blend::normal;
    int opacity = 255;
    std::optional<std::size_t> tileset;
};

struct Tileset {
    Size tile;
    std::int64_t count = 0;
    bool zero_is_empty = true;
    std::vector<std::uint8_t> pixels;  // One tile under another.
};

// How a tilemap's numbers hold a tile and its flips.
struct TileBits {
    int bytes = 4;
    std::uint32_t id = 0;
    std::uint32_t flip_x = 0;
    std::uint32_t flip_y = 0;
    std::uint32_t flip_diagonal = 0;
};

// What linked cels share.
struct Drawing {
    Size size;  // In tiles, for a tilemap.
    std::optional<TileBits> tiles;
    std::vector<std::uint8_t> data;
    std::string user_data;
};

struct Cel {
    int layer = 0;
    Point position;
    int opacity = 255;
    int z_index = 0;
    std::size_t drawing = 0;
};

struct DocumentFrame {
    Time duration;
    std::size_t palette = 0;
    std::vector<Cel> cels;  // By rising layer, at most one for each.
};

struct Document {
    Size size;
    ColorMode mode = ColorMode::rgba;
    int clear_index = 0;
    bool groups_blend = false;  // Each group is flattened first, and laid down with its own mode and opacity.
    std::vector<Layer> layers;
    std::vector<DocumentFrame> frames;
    std::vector<Drawing> drawings;
    std::vector<Tileset> tilesets;
    std::vector<Palette> palettes;
    std::vector<SourceTag> tags;
    std::vector<SourceSlice> slices;
};

// Throws `Refusal`.
Document read_document(std::string_view bytes);

}  // namespace bestiary::importers::aseprite

// The parsed contents of an Aseprite file. The parser has checked every index of a layer, drawing, palette or tileset,
// so other code can use those without checks. It has not checked the tile indices in a tilemap, or the frames of a
// slice's keys.
#pragma once

#include <array>
#include <string_view>

#include "import/aseprite/blend.h"
#include "import/sprite/source_sprite.h"

namespace bestiary::importers::aseprite {

// Each value is the number of bytes in one pixel.
enum class ColorMode : std::uint8_t { indexed = 1, grey = 2, rgba = 4 };

// An indexed pixel is one byte, so it cannot refer to more than 256 colours.
using Palette = std::array<Color, 256>;

struct Layer : SourceLayer {
    int parent = -1;   // The index of the group that holds the layer, or -1.
    int position = 0;  // The layer's index among the layers that have the same parent.
    bool background = false;
    Blend blend = Blend::normal;
    int opacity = 255;
    // Only for a tilemap layer: an index into `Document::tilesets`.
    std::optional<std::size_t> tileset;
};

struct Tileset {
    Size tile;
    std::int64_t count = 0;
    bool zero_is_empty = true;
    std::vector<std::uint8_t> pixels;  // The tiles are stacked vertically, in the document's colour mode.
};

// The size of one entry of a tilemap, and the bit masks for its tile index and its flips.
struct TileBits {
    int bytes = 4;
    std::uint32_t id = 0;
    std::uint32_t flip_x = 0;
    std::uint32_t flip_y = 0;
    std::uint32_t flip_diagonal = 0;
};

// The pixels or tiles of a cel. Linked cels share one Drawing.
struct Drawing {
    Size size;  // In tiles for a tilemap, and otherwise in pixels.
    std::optional<TileBits> tiles;
    std::vector<std::uint8_t> data;
    std::string user_data;
};

// The contents of one layer in one frame.
struct Cel {
    int layer = 0;
    Point position;
    int opacity = 255;
    int z_index = 0;
    std::size_t drawing = 0;  // An index into `Document::drawings`.
};

struct DocumentFrame {
    Time duration;
    std::size_t palette = 0;  // An index into `Document::palettes`.
    std::vector<Cel> cels;    // Sorted by layer, with at most one cel for each layer.
};

struct Document {
    Size size;
    ColorMode mode = ColorMode::rgba;
    int clear_index = 0;  // The palette index that means transparent.
    // Whether each group is flattened first, and then blended with its own mode and opacity.
    bool groups_blend = false;
    std::vector<Layer> layers;
    std::vector<DocumentFrame> frames;
    std::vector<Drawing> drawings;
    std::vector<Tileset> tilesets;
    std::vector<Palette> palettes;
    std::vector<SourceTag> tags;
    std::vector<SourceSlice> slices;
};

// Parses an Aseprite file. Throws `ImportError` if the file is damaged, unsupported or too large.
Document read_document(std::string_view bytes);

}  // namespace bestiary::importers::aseprite

// Writes Aseprite files, right or wrong, from the format's specification. It shares no code with the importer.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <bestiary/image.h>

namespace bestiary::test::ase {

using Chunk = std::string;

struct Frame {
    std::vector<Chunk> chunks;
    int ms = 100;
};

struct File {
    Size size{1, 1};
    int depth = 32;
    int flags = 1;  // 1: layers have opacity. 2: groups have opacity and a blend mode.
    int clear_index = 0;
    int default_ms = 100;
    std::vector<Frame> frames;

    std::string bytes() const;
};

struct Layer {
    std::string name = "layer";
    int flags = 1;  // 1: visible. 8: background. 64: reference.
    int type = 0;   // 0: image. 1: group. 2: tilemap.
    int level = 0;
    int blend = 0;
    int opacity = 255;
    int tileset = 0;
};

struct Cel {
    int layer = 0;
    Point at;
    int opacity = 255;
    int z_index = 0;
};

struct Tag {
    std::string name;
    int first = 0;
    int last = 0;
    int direction = 0;  // Forward, reverse, ping-pong, ping-pong reverse.
    int repeat = 0;
};

struct SliceKey {
    int frame = 0;
    Rect bounds;
    std::optional<Point> pivot;
};

inline constexpr unsigned flip_x = 1U << 31;
inline constexpr unsigned flip_y = 1U << 30;
inline constexpr unsigned flip_diagonal = 1U << 29;

Chunk chunk(int type, const std::string& body);
Chunk layer(const Layer& def = {});
Chunk cel(const Cel& def, const Image& image);
// `pixels` are in the file's colour depth. Type 0 is stored as it is, and any other is compressed.
Chunk cel(const Cel& def, Size size, const std::string& pixels, int type = 2);
Chunk linked_cel(const Cel& def, int frame);
Chunk tilemap_cel(const Cel& def, Size size, const std::vector<unsigned>& tiles);
// Flags: 1 links to another file, 2 holds its tiles, 4 has tile 0 empty.
Chunk tileset(int id, Size tile, int count, const std::string& pixels, int flags = 6);
Chunk palette(const std::vector<Color>& colors, int first = 0);
Chunk old_palette(const std::vector<Color>& colors, int skip = 0, bool six_bits = false);
Chunk tags(const std::vector<Tag>& all);
Chunk slice(const std::string& name, const std::vector<SliceKey>& keys, bool nine_patch = false);
Chunk user_data(const std::string& text);

std::string rgba(const Image& image);
// One pixel a frame, whose red is the frame's number.
File numbered(int frame_count, const std::vector<Tag>& all = {});

}  // namespace bestiary::test::ase

// A Tiled map's tilesets, which turn its tiles' numbers into motifs. Each is read when it is first needed.
#pragma once

#include "import/level/map_job.h"

namespace bestiary::importers {

inline constexpr std::uint32_t gid_flip_x = 1U << 31;
inline constexpr std::uint32_t gid_flip_y = 1U << 30;
inline constexpr std::uint32_t gid_flip_diagonal = 1U << 29;
inline constexpr std::uint32_t gid_number = (1U << 28) - 1;

// The image of a tileset, a tile or a layer.
const Image& tiled_image(const JsonValue& holder, MapJob& job);

class Tilesets {
public:
    struct Set;
    // The sets that one file's numbers count through, by their first number.
    using Shelf = std::map<std::uint32_t, Set*>;

    struct Tile {
        std::uint32_t tile_art = 0;
        Size size;  // Before any flip; empty until it has been drawn.
        Point offset;
        bool keeps_shape = false;
        bool is_diagonal = false;
        std::optional<Vec2> alignment;  // Of an object, as shares of its size.
        std::vector<MapField> fields;

        // What it fills when it is given this box.
        Box fitted_to(Box box) const;
    };

    Tilesets(SourceLevel& level, Size cell, MapJob& job);
    Tilesets(const Tilesets&) = delete;
    Tilesets& operator=(const Tilesets&) = delete;
    ~Tilesets();

    // `entry` must outlive this.
    void add(const JsonValue& entry, Shelf& shelf);
    // Null, with a warning, if there is none. One that is not `drawn` needs no image.
    const Tile* find(const Shelf& shelf, std::uint32_t gid, bool drawn, int line);

private:
    void load(Set& set);
    Tile describe(Set& set, std::uint32_t id, std::uint32_t flips);
    bool draw(Set& set, std::uint32_t id, Tile& tile);
    std::optional<Image> picture(const Set& set, std::uint32_t id);

    SourceLevel& level_;
    Size cell_;
    MapJob& job_;
    std::vector<std::unique_ptr<Set>> sets_;
    std::map<std::string, Set*> by_path_;
};

}  // namespace bestiary::importers

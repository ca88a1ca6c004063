// A Tiled map's tilesets, which turn its tiles' numbers into motifs. Each is read when it is first needed.
#pragma once

#include <deque>
#include <unordered_map>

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
    struct Tile {
        std::uint32_t tile_art = 0;
        Size size;  // Before any flip; empty until it has been drawn.
        Point offset;
        bool keeps_aspect_ratio = false;
        bool is_diagonal = false;
        std::optional<Vec2> alignment;  // Of an object, as shares of its size.
        std::vector<MapField> fields;

        // What it fills when it is given this box.
        Box fitted_to(Box box) const;
    };

    struct Set {
        std::string file;  // That holds it.
        int line = 0;      // That names it.
        bool is_loaded = false;
        const JsonValue* root = nullptr;
        JsonValue own;
        std::map<std::uint32_t, const JsonValue*> entries;
        std::unordered_map<std::uint32_t, std::optional<Tile>> tiles;  // By id and flips.

        const JsonValue* entry(std::uint32_t id) const {
            const auto found = entries.find(id);
            return found != entries.end() ? found->second : nullptr;
        }
    };

    // The sets that one file's numbers count through, by their first number.
    using GidTable = std::map<std::uint32_t, Set*>;

    Tilesets(SourceLevel& level, Size cell, MapJob& job) : level_(level), cell_(cell), job_(job) {}

    // `entry` must outlive this.
    void add(const JsonValue& entry, GidTable& gid_table);
    // Null, with a warning, if there is none. One that is not `drawn` needs no image.
    const Tile* find(const GidTable& gid_table, std::uint32_t gid, bool drawn, int line);

private:
    void load(Set& set);
    Tile describe(Set& set, std::uint32_t id, std::uint32_t flips);
    bool draw(Set& set, std::uint32_t id, Tile& tile);
    std::optional<Image> picture(const Set& set, std::uint32_t id);

    SourceLevel& level_;
    Size cell_;
    MapJob& job_;
    std::deque<Set> sets_;
    std::map<std::string, Set*> by_path_;
};

}  // namespace bestiary::importers

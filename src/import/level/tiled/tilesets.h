// Loads the tilesets of a Tiled map, and turns the map's global tile ids (gids) into the level's tiles. Each tileset is
// loaded when one of its tiles is first used.
#pragma once

#include <deque>
#include <unordered_map>

#include "import/level/map_job.h"

namespace bestiary::importers {

// A gid has flags for flipping in its top bits, and the tile's number in the rest.
inline constexpr std::uint32_t gid_flip_x = 1U << 31;
inline constexpr std::uint32_t gid_flip_y = 1U << 30;
inline constexpr std::uint32_t gid_flip_diagonal = 1U << 29;
// In a hexagonal map, the diagonal flag turns a tile by 60 degrees, and this one by 120.
inline constexpr std::uint32_t gid_turn_120 = 1U << 28;
inline constexpr std::uint32_t gid_number = (1U << 28) - 1;

// Returns the image that a tileset, a tile or an image layer refers to.
const Image& tiled_image(const JsonValue& holder, MapJob& job);

class Tilesets {
public:
    // One tile of a tileset, with one combination of flips.
    struct Tile {
        std::uint32_t tile_art = 0;  // An index into `SourceLevel::tile_arts`.
        Size size;                   // The size before any flip. It is known if the tile is drawn or has shapes.
        bool is_drawn = false;       // Its picture has been loaded.
        Point offset;
        bool keeps_aspect_ratio = false;
        bool is_diagonal = false;
        std::optional<Vec2> alignment;     // The anchor of a tile object, in fractions of its size.
        Size margin;                       // What was added on each side of a turned picture, to hold its corners.
        const JsonValue* entry = nullptr;  // The tile's entry in its tileset, if it has one.
        std::string file;                  // The file that contains `entry`.

        // Returns the box that the picture fills when the tile is drawn in `box`, after its offset, aspect ratio and
        // flip.
        Box fitted_to(Box box) const;
    };

    // One tileset.
    struct Set {
        std::string file;  // The file that contains the tileset.
        int line = 0;      // The line that refers to the tileset.
        bool is_loaded = false;
        const JsonValue* root = nullptr;
        JsonValue own;  // The parsed file of an external tileset, to which `root` then points.
        std::map<std::uint32_t, const JsonValue*> entries;
        // The entries that were put together from a file of before Tiled 1.2.
        std::map<std::uint32_t, JsonValue> old_entries;
        // Keyed by the tile's id with its flip bits.
        std::unordered_map<std::uint32_t, std::optional<Tile>> tiles;

        const JsonValue* entry(std::uint32_t id) const {
            const auto found = entries.find(id);
            return found != entries.end() ? found->second : nullptr;
        }
    };

    // The tilesets of one map or template, keyed by their first gid.
    using GidTable = std::map<std::uint32_t, Set*>;

    Tilesets(SourceLevel& level, Size cell, MapJob& job) : level_(level), cell_(cell), job_(job) {}

    // Adds an entry of a file's list of tilesets to that file's table. `entry` must outlive this object.
    void add(const JsonValue& entry, GidTable& gid_table);
    // Returns the tile for a gid. The tile's image is loaded only if `drawn`. If that shows that the tileset lacks the
    // tile, this warns, and returns null for the gid from then on. It returns null too if the tileset's file is
    // missing. It throws `ImportError` if the gid is below the first of every tileset.
    const Tile* find(const GidTable& gid_table, std::uint32_t gid, bool drawn, int line);

private:
    void load(Set& set);
    static void add_old_properties(Set& set);
    Tile describe(Set& set, std::uint32_t id, std::uint32_t flips);
    void set_size(const Set& set, std::uint32_t id, Tile& tile, Size picture_size);
    bool draw(Set& set, std::uint32_t id, Tile& tile);
    std::optional<Image> picture(const Set& set, std::uint32_t id);

    SourceLevel& level_;
    Size cell_;
    MapJob& job_;
    std::deque<Set> sets_;
    std::map<std::string, Set*> by_path_;
};

}  // namespace bestiary::importers

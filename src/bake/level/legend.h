// The legend maps the characters of text levels, and the names in Tiled and LDtk maps, to tiles and creatures. It also
// builds the game's list of tile types. A tile here is an index into that list, in which 0 is the empty tile.
#pragma once

#include <functional>

#include "bake/compose/creature_trees.h"
#include "bake/level/shape_cutter.h"
#include "import/level/source_level.h"
#include "import/level/text_level.h"
#include "import/names.h"
#include "language/keys/definitions.h"

namespace bestiary::baker {

class Legend {
public:
    // Adds the empty tile and the tiles of game.toml's `legend` to `tiles`. `bake_art` bakes a sprite and returns its
    // index.
    Legend(const GameAssetsDef& def, const std::function<int(const Node&)>& bake_art, CreatureTrees& creatures,
           std::vector<Tile>& tiles, Problems& problems);

    const TextLegend& text_key() const { return text_key_; }

    // Looks up a name in game.toml's `legend`, and marks the entry as used.
    std::optional<LegendEntry> find_listed(const std::string& name);
    // Looks up the first of the names that is in the legend, or that is a common word for a collision type, such as
    // "wall".
    std::optional<LegendEntry> find(const Labels& labels);
    // Returns a tile that is like `tile`, but that rules know by `name`, in lower case and with underscores for spaces,
    // hyphens and dots. If `name` is empty or the tile already has a name, it returns `tile`.
    std::uint16_t named(std::uint16_t tile, const std::string& name);
    // Returns the tile that results from flipping this one. Only slopes are affected.
    std::uint16_t flipped(std::uint16_t tile, TileFlips flips);
    // Returns a tile that has the name and the art of `tile`, and collides as `pieces`. It is a whole tile if they
    // amount to one. `place` is for the error if the game has too many tiles.
    std::uint16_t reshaped(std::uint16_t tile, const Pieces& pieces, const Place& place);
    // Looks up the first of the names whose entry has a light and nothing else, and marks that entry as used. The other
    // look-ups skip such entries, so that they leave a map's collision as it is.
    std::optional<LightDef> find_light(const std::vector<std::string>& names);
    // Returns a tile that is like `tile`, but gives off this light.
    std::uint16_t with_light(std::uint16_t tile, const LightDef& light, const Place& place);
    // Returns a tile that is like `tile`, but has no art.
    std::uint16_t without_art(std::uint16_t tile);
    // Whether a tile has art, or a name that says more than its type of collision.
    bool is_distinctive(std::uint16_t tile) const;
    // Returns the `shape` of the legend's entry that made this tile, or null if it has none.
    const Outline* outline_of(std::uint16_t tile) const;
    // Returns the tile that has this collision, and no art or name.
    std::uint16_t plain(Collision collision) { return tile_like({collision}); }
    const Tile& tile(std::uint16_t index) const { return tiles_[index]; }
    Collision collision_of(std::uint16_t tile) const { return tiles_[tile].collision; }

    // Returns a warning for each entry that no map has used, except those whose keys a text level could use, such as
    // single characters. Call it after all levels are baked.
    Problems unused_names() const;

private:
    struct Entry {
        Located name;
        LegendEntry glyph;
        bool is_used = false;
        bool is_only_light = false;
    };

    Entry* entry_named(const std::string& name);

    // Returns the index of an equal tile that this function added earlier, or else adds the tile.
    std::uint16_t tile_like(const Tile& tile, const Place& place = {"game.toml", 1});
    // Checks the `shape` of an entry, and gives it to the last tile.
    void add_shape(const PolygonDef& shape, View view);

    std::vector<Tile>& tiles_;
    Problems& problems_;
    TextLegend text_key_;
    std::map<std::string, Entry> by_name_;
    std::map<std::tuple<Collision, int, std::string, int, Pieces, std::string>, std::uint16_t> made_;
    std::map<std::uint16_t, Outline> outlines_;  // By tile.
    std::size_t shaped_tiles_ = 0;               // How many tiles of `made_` have a shape.
    bool is_full_ = false;                       // A limit on the number of tiles has been passed, and reported.
};

// The warning for a collision shape in a first-person game.
inline constexpr const char* whole_tiles_warning =
    "the first-person view keeps to whole tiles, so collision shapes are rounded to them";

}  // namespace bestiary::baker

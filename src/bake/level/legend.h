// What the characters of text levels, and the names in editors' maps, stand for.
#pragma once

#include <functional>

#include "bake/inherit.h"
#include "import/level/source_level.h"
#include "import/level/text_level.h"
#include "import/names.h"
#include "language/keys/definitions.h"

namespace bestiary::baker {

class Legend {
public:
    // Adds the empty tile and the legend's own to `tiles`. `bake_art` gives a sprite's index.
    Legend(const GameAssetsDef& def, const std::function<int(const Node&)>& bake_art, CreatureTrees& creatures,
           std::vector<Tile>& tiles, Problems& problems);

    const TextLevelKey& text_key() const { return text_key_; }

    std::optional<LevelGlyph> find_listed(const std::string& name);
    // By the first of the marks that the legend has, or that is a usual word for a tile.
    std::optional<LevelGlyph> find(const Marks& marks);
    // A tile like this one, which rules know by this name unless the legend has given it another.
    std::uint16_t named(std::uint16_t tile, const std::string& name);
    // The tile that this one becomes when its picture is flipped. Only slopes change.
    std::uint16_t flipped(std::uint16_t tile, TileFlips flips);
    std::uint16_t plain(Collision collision) { return tile_like({collision}); }
    const Tile& tile(std::uint16_t index) const { return tiles_[index]; }
    Collision collision_of(std::uint16_t tile) const { return tiles_[tile].collision; }

    // Returns a warning for each entry that no map has used. Call it after all levels are baked.
    Problems unused_names() const;

private:
    struct Entry {
        Located name;
        LevelGlyph glyph;
        bool is_used = false;
    };

    std::uint16_t tile_like(const Tile& tile);

    std::vector<Tile>& tiles_;
    Problems& problems_;
    TextLevelKey text_key_;
    std::map<std::string, Entry> by_name_;
    std::map<std::tuple<Collision, int, std::string, int>, std::uint16_t> made_;
};

}  // namespace bestiary::baker

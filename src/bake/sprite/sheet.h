// A plain sprite sheet from which frames are cut, with a cache for hot reloading. If the previous bake cut the same
// frames from the same bytes, the sheet's file is not decoded again.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <span>

#include "bake/sprite/atlas_builder.h"
#include "import/pixels.h"

namespace bestiary::baker {

// A record of what one sprite read from one sheet: the cells that it cut, and the rows whose frames it counted.
struct SheetUsage {
    struct Cell {
        Rect area;
        Cutout cutout;

        static void members(auto& self, auto& visit) { visit(self.area, self.cutout); }
    };

    struct Row {
        Rect first_cell;
        int spacing = 0;
        int drawn = 0;  // The result of `SheetGrid::drawn_in_row`.

        static void members(auto& self, auto& visit) { visit(self.first_cell, self.spacing, self.drawn); }
    };

    std::uint64_t identity = 0;  // A hash of the file and the colour key.
    Size size;
    std::vector<Cell> cells;
    std::vector<Row> rows;

    static void members(auto& self, auto& visit) { visit(self.identity, self.size, self.cells, self.rows); }
};

// The cached results for one sheet, indexed by the rectangle of a cell or by the geometry of a row.
struct CachedSheet {
    Size size;
    std::map<std::array<int, 4>, CachedCutout> cells;
    std::map<std::array<int, 5>, int> rows;

    // Adds the results in `notes`. `pieces` must come from the atlas builder that made the notes' cutouts.
    void learn(const SheetUsage& notes, std::span<const TrimmedPicture> pieces);
};

using CachedSheets = std::map<std::uint64_t, CachedSheet>;  // Keyed by `SheetUsage::identity`.

// The cache that a sprite's bake reads from the previous bake, and the notes that it leaves for the next.
struct SheetCache {
    const CachedSheets& known;
    std::map<std::uint64_t, SheetUsage> notes;
};

// A sheet that answers from the cache where it can, and decodes its file only when it must.
class Sheet {
public:
    // The sheet records what it is asked in `notes`, which may be null. `notes` and `known` must outlive the sheet.
    Sheet(Image image, SheetUsage* notes);
    Sheet(const CachedSheet& known, std::function<Image()> decode, SheetUsage* notes);

    Size size() const { return size_; }
    // Adds the visible pixels of `area` to the atlas, as `AtlasBuilder::add` does.
    Cutout cut(Rect area, AtlasBuilder& atlas);
    // Returns the number of cells in a row, up to the last one that has visible pixels.
    int drawn_in_row(const SheetGrid& grid, int row);

private:
    const Image& image();

    Size size_;
    const CachedSheet& known_;
    std::function<Image()> decode_;
    std::optional<Image> image_;
    SheetUsage* notes_;
};

}  // namespace bestiary::baker

// A plain sheet to cut frames from. If an earlier bake cut the same ones from the same bytes, it is not even decoded.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <span>

#include "bake/sprite/atlas_builder.h"
#include "import/pixels.h"

namespace bestiary::baker {

// All that one sprite asked of one sheet, with the answers.
struct SheetNotes {
    struct Cell {
        Rect area;
        Cutout cutout;

        static void members(auto& self, auto& visit) { visit(self.area, self.cutout); }
    };

    struct Row {
        Rect first_cell;
        int spacing = 0;
        int drawn = 0;

        static void members(auto& self, auto& visit) { visit(self.first_cell, self.spacing, self.drawn); }
    };

    std::uint64_t identity = 0;  // A hash of the file and the colour key.
    Size size;
    std::vector<Cell> cells;
    std::vector<Row> rows;

    static void members(auto& self, auto& visit) { visit(self.identity, self.size, self.cells, self.rows); }
};

struct KnownSheet {
    Size size;
    std::map<std::array<int, 4>, CachedCutout> cells;
    std::map<std::array<int, 5>, int> rows;

    // `pieces` are those of the builder that the notes' cutouts name.
    void learn(const SheetNotes& notes, std::span<const Piece> pieces);
};

using KnownSheets = std::map<std::uint64_t, KnownSheet>;  // By identity.

// What the baking of a sprite takes from the bake before, and leaves for the next.
struct SheetLog {
    const KnownSheets& known;
    std::map<std::uint64_t, SheetNotes> notes;
};

class Sheet {
public:
    // `notes` may be null. It and `known` must outlive this.
    Sheet(Image image, SheetNotes* notes);
    Sheet(const KnownSheet& known, std::function<Image()> decode, SheetNotes* notes);

    Size size() const { return size_; }
    // As `AtlasBuilder::add`.
    Cutout cut(Rect area, AtlasBuilder& atlas);
    // As `SheetGrid::drawn_in_row`.
    int drawn_in_row(const SheetGrid& grid, int row);

private:
    const Image& image();

    Size size_;
    const KnownSheet& known_;
    std::function<Image()> decode_;
    std::optional<Image> image_;
    SheetNotes* notes_;
};

}  // namespace bestiary::baker

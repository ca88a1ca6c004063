#include "bake/sprite/sheet.h"

#include <utility>

namespace bestiary::baker {
namespace {

const CachedSheet unknown_sheet;

std::array<int, 4> cell_key(Rect area) { return {area.x, area.y, area.width, area.height}; }
std::array<int, 5> row_key(Rect first, int spacing) { return {first.x, first.y, first.width, first.height, spacing}; }

}  // namespace

void CachedSheet::learn(const SheetUsage& notes, std::span<const TrimmedPicture> pieces) {
    size = notes.size;
    for (const auto& [area, cutout] : notes.cells) {
        CachedCutout& cut = cells[cell_key(area)] = {.offset = cutout.offset};
        if (cutout.picture != PictureId::none) cut.piece = pieces[static_cast<std::size_t>(cutout.picture) - 1];
    }
    for (const auto& [first_cell, spacing, drawn] : notes.rows) rows[row_key(first_cell, spacing)] = drawn;
}

Sheet::Sheet(Image image, SheetUsage* notes)
    : size_{image.width, image.height}, known_(unknown_sheet), image_(std::move(image)), notes_(notes) {
    if (notes_ != nullptr) notes_->size = size_;
}

Sheet::Sheet(const CachedSheet& known, std::function<Image()> decode, SheetUsage* notes)
    : size_(known.size), known_(known), decode_(std::move(decode)), notes_(notes) {
    if (notes_ != nullptr) notes_->size = size_;
}

Cutout Sheet::cut(Rect area, AtlasBuilder& atlas) {
    const auto known = known_.cells.find(cell_key(area));
    const Cutout cutout = known != known_.cells.end() ? atlas.add(known->second) : atlas.add(image(), area);
    if (notes_ != nullptr) notes_->cells.push_back({area, cutout});
    return cutout;
}

int Sheet::drawn_in_row(const SheetGrid& grid, int row) {
    const Rect first_cell = grid.area(row * grid.columns);
    const auto known = known_.rows.find(row_key(first_cell, grid.spacing.x));
    const int drawn = known != known_.rows.end() ? known->second : grid.drawn_in_row(image(), row);
    if (notes_ != nullptr) notes_->rows.push_back({first_cell, grid.spacing.x, drawn});
    return drawn;
}

const Image& Sheet::image() {
    if (!image_) image_ = decode_();
    return *image_;
}

}  // namespace bestiary::baker

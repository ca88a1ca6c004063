#include "bake/sprite/atlas_builder.h"

#include <algorithm>
#include <cstring>
#include <span>
#include <utility>

#include "core/hash.h"
#include "import/pixels.h"

namespace bestiary::baker {
namespace {

// Every WebGL2 device supports textures of this width and height. A larger picture gets a page to itself.
constexpr int max_page_size = 2048;

void premultiply(Image& image) {
    for (Color& pixel : image.pixels) {
        const unsigned alpha = pixel.a;
        if (alpha == 255) continue;
        const auto scaled = [alpha](unsigned channel) {
            return static_cast<std::uint8_t>((channel * alpha + 127) / 255);
        };
        pixel = alpha == 0 ? Color{} : Color{scaled(pixel.r), scaled(pixel.g), scaled(pixel.b), pixel.a};
    }
}

Rect piece_bounds(const TrimmedPicture& piece) { return bounds_of(piece.pixels->loose); }

// The indices of the pieces that are not yet on a page, tallest first.
using Queue = std::span<const std::size_t>;

// Returns the width that would make a page of these pieces roughly square.
int page_width(const std::vector<TrimmedPicture>& pieces, Queue queue) {
    std::int64_t area = 0;
    int width = 1;
    for (const std::size_t index : queue) {
        area += area_of(piece_bounds(pieces[index]));
        width = std::max(width, pieces[index].size().width);
    }
    // Rows leave gaps, and a page that is a little too narrow would overflow into one more.
    while (width < max_page_size && std::int64_t{width} * width < area + area / 8) ++width;
    return width;
}

// Frees a piece's own pixels, and points it at its copy in the atlas.
void move_to_page(const TrimmedPicture& piece, const std::shared_ptr<Atlas>& atlas, Atlas::Region region) {
    piece.pixels->loose.pixels = std::vector<Color>();
    piece.pixels->atlas = atlas;
    piece.pixels->region = region;
}

// Packs pieces in rows on a new page until it is full, and returns the pieces that are left.
Queue fill_page(const std::vector<TrimmedPicture>& pieces, Queue queue, const std::shared_ptr<Atlas>& atlas) {
    const int width = page_width(pieces, queue);
    Size used;
    Point next;
    std::size_t count = 0;
    for (; count < queue.size(); ++count) {
        const Size size = pieces[queue[count]].size();
        if (next.x + size.width > width) next = {0, used.height};
        if (next.y + size.height > max_page_size) break;
        atlas->regions[queue[count]] = {static_cast<int>(atlas->pages.size()),
                                        {next.x, next.y, size.width, size.height}};
        next.x += size.width;
        used = {std::max(used.width, next.x), std::max(used.height, next.y + size.height)};
    }
    Image& page = atlas->pages.emplace_back(used);
    for (const std::size_t index : queue.first(count)) {
        const Rect bounds = atlas->regions[index].rect;
        for (int y = 0; y < bounds.height; ++y)
            std::copy_n(pieces[index].row(y), bounds.width, &page.at(bounds.x, bounds.y + y));
        move_to_page(pieces[index], atlas, atlas->regions[index]);
    }
    return queue.subspan(count);
}

// Returns the pixels of an oversized piece, without copying them unless an older atlas holds them.
Image page_of_its_own(const TrimmedPicture& piece) {
    auto& [loose, atlas, region] = *piece.pixels;
    if (atlas) return atlas->pages[region.page];
    Image page;
    page.width = loose.width;
    page.height = loose.height;
    page.pixels.swap(loose.pixels);
    return page;
}

}  // namespace

const Color* TrimmedPicture::row(int y) const {
    const auto& [loose, atlas, region] = *pixels;
    return atlas ? &atlas->pages[region.page].at(region.rect.x, region.rect.y + y) : &loose.at(0, y);
}

bool TrimmedPicture::operator==(const TrimmedPicture& other) const {
    if (pixels == other.pixels) return true;
    if (hash != other.hash || size() != other.size()) return false;
    for (int y = 0; y < size().height; ++y) {
        if (std::memcmp(row(y), other.row(y), size().width * sizeof(Color)) != 0) return false;
    }
    return true;
}

TrimmedPicture piece_of(Image premultiplied) {
    TrimmedPicture piece;
    const Image& picture = piece.pixels->loose = std::move(premultiplied);
    piece.hash = hash_bytes(picture.pixels.data(), picture.pixels.size() * sizeof(Color), picture.width);
    return piece;
}

PictureId AtlasBuilder::adopt(TrimmedPicture piece) {
    for (auto [match, end] = by_hash_.equal_range(piece.hash); match != end; ++match) {
        if (pieces_[match->second] != piece) continue;
        if (piece.pixels.use_count() > 1) duplicates_.emplace_back(piece, match->second);
        return static_cast<PictureId>(match->second + 1);
    }
    pixels_ += area_of(piece_bounds(piece));
    by_hash_.emplace(piece.hash, pieces_.size());
    pieces_.push_back(std::move(piece));
    return static_cast<PictureId>(pieces_.size());
}

Cutout AtlasBuilder::add(const Image& image, Rect area) {
    const Rect drawn = drawn_bounds(image, area);
    if (is_empty(drawn)) return {};
    Image picture = cropped(image, drawn);
    premultiply(picture);
    return {adopt(piece_of(std::move(picture))), {drawn.x - area.x, drawn.y - area.y}};
}

Cutout AtlasBuilder::add(const CachedCutout& cut) {
    return cut.piece ? Cutout{adopt(*cut.piece), cut.offset} : Cutout{};
}

Rect AtlasBuilder::drawn(Cutout cutout) const {
    if (cutout.picture == PictureId::none) return {};
    return moved(piece_bounds(piece(cutout.picture)), cutout.offset);
}

std::shared_ptr<Atlas> AtlasBuilder::finish_shared() {
    const AtlasBuilder taken = std::exchange(*this, {});
    const std::vector<TrimmedPicture>& pieces = taken.pieces_;
    auto atlas = std::make_shared<Atlas>();
    atlas->regions.resize(pieces.size());
    std::vector<std::size_t> order;
    for (std::size_t index = 0; index < pieces.size(); ++index) {
        const auto [width, height] = pieces[index].size();
        if (std::max(width, height) <= max_page_size) {
            order.push_back(index);
        } else {
            atlas->regions[index] = {static_cast<int>(atlas->pages.size()), piece_bounds(pieces[index])};
            // The page is allocated before the pixels move, so that running out of memory cannot lose them.
            Image& page = atlas->pages.emplace_back();
            page = page_of_its_own(pieces[index]);
            move_to_page(pieces[index], atlas, atlas->regions[index]);
        }
    }
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t index) { return pieces[index].size().height; });
    for (Queue queue = order; !queue.empty();) queue = fill_page(pieces, queue, atlas);
    for (const auto& [duplicate, index] : taken.duplicates_) move_to_page(duplicate, atlas, atlas->regions[index]);
    return atlas;
}

}  // namespace bestiary::baker

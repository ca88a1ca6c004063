#include "bake/sprite/atlas_builder.h"

#include <algorithm>
#include <cstring>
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

// The indices of the pictures that are not yet on a page, tallest first.
using Queue = std::span<const std::size_t>;

// Returns the width that would make a page of these pictures roughly square.
int page_width(std::span<const Size> sizes, Queue queue) {
    std::int64_t area = 0;
    int width = 1;
    for (const std::size_t index : queue) {
        area += std::int64_t{sizes[index].width} * sizes[index].height;
        width = std::max(width, sizes[index].width);
    }
    // Rows leave gaps, and a page that is a little too narrow would overflow into one more.
    while (width < max_page_size && std::int64_t{width} * width < area + area / 8) ++width;
    return width;
}

void add_page_without_pixels(Atlas& layout, Size size) {
    Image& page = layout.pages.emplace_back();
    page.width = size.width;
    page.height = size.height;
}

// Lays pictures in rows on a new page until it is full, and returns the pictures that are left.
Queue lay_out_page(std::span<const Size> sizes, Queue queue, Atlas& layout) {
    const int width = page_width(sizes, queue);
    Size used;
    Point next;
    std::size_t count = 0;
    for (; count < queue.size(); ++count) {
        const Size size = sizes[queue[count]];
        if (next.x + size.width > width) next = {0, used.height};
        if (next.y + size.height > max_page_size) break;
        layout.regions[queue[count]] = {static_cast<int>(layout.pages.size()),
                                        {next.x, next.y, size.width, size.height}};
        next.x += size.width;
        used = {std::max(used.width, next.x), std::max(used.height, next.y + size.height)};
    }
    add_page_without_pixels(layout, used);
    return queue.subspan(count);
}

// Frees a piece's own pixels, and points it at its copy on a page.
void move_to_page(const TrimmedPicture& piece, std::shared_ptr<Image> page, Point corner) {
    piece.pixels->loose.pixels = std::vector<Color>();
    piece.pixels->page = std::move(page);
    piece.pixels->corner = corner;
}

// Points each piece that equals one of `earlier` at that one's pixels.
void move_to_earlier_pages(std::span<const TrimmedPicture> pieces, std::span<const TrimmedPicture> earlier) {
    std::unordered_map<std::uint64_t, const TrimmedPicture*> by_hash;
    for (const TrimmedPicture& piece : earlier) by_hash.emplace(piece.hash, &piece);
    for (const TrimmedPicture& piece : pieces) {
        const auto found = by_hash.find(piece.hash);
        if (found != by_hash.end() && found->second->pixels->page && *found->second == piece)
            move_to_page(piece, found->second->pixels->page, found->second->pixels->corner);
    }
}

// Returns the pages that the pieces are on already, except those that are better packed afresh. That is a page that is
// mostly pictures which are no longer used, or one of many small pages, since each takes a whole layer on a graphics
// card.
std::vector<std::shared_ptr<Image>> pages_to_keep(std::span<const TrimmedPicture> pieces) {
    constexpr int max_small_pages = 4;
    std::vector<std::shared_ptr<Image>> pages;
    std::unordered_map<const Image*, std::int64_t> used;
    for (const TrimmedPicture& piece : pieces) {
        const std::shared_ptr<Image>& page = piece.pixels->page;
        if (page && !used.contains(page.get())) pages.push_back(page);
        used[page.get()] += area_of(piece_bounds(piece));
    }
    std::ranges::stable_sort(pages, std::greater(), [&](const auto& page) { return used[page.get()]; });
    std::vector<std::shared_ptr<Image>> kept;
    int small_pages = 0;
    for (const std::shared_ptr<Image>& page : pages) {
        const std::int64_t area = area_of(bounds_of(*page));
        const bool is_small = 2 * area < std::int64_t{max_page_size} * max_page_size;
        if (2 * used[page.get()] >= area && (!is_small || ++small_pages <= max_small_pages)) kept.push_back(page);
    }
    return kept;
}

// Moves the pieces to new pages, and returns those. It fills one page at a time, so few pixels are in memory twice.
std::vector<std::shared_ptr<Image>> move_to_new_pages(std::span<const TrimmedPicture> pieces) {
    std::vector<Size> sizes;
    for (const TrimmedPicture& piece : pieces) sizes.push_back(piece.size());
    const Atlas layout = lay_out_atlas(sizes);
    std::vector<std::vector<std::size_t>> on_page(layout.pages.size());
    for (std::size_t index = 0; index < pieces.size(); ++index) on_page[layout.regions[index].page].push_back(index);
    std::vector<std::shared_ptr<Image>> pages;
    for (const std::vector<std::size_t>& indices : on_page) {
        const std::shared_ptr<Image> page = std::make_shared<Image>(layout.pages[pages.size()]);
        pages.push_back(page);
        // A picture that has a page to itself gives it its pixels, which may be very many.
        TrimmedPicture::Pixels& first = *pieces[indices.front()].pixels;
        const bool takes_pixels = indices.size() == 1 && !first.page;
        page->pixels = takes_pixels ? std::move(first.loose.pixels) : std::vector<Color>(area_of(bounds_of(*page)));
        for (const std::size_t index : indices) {
            const Rect bounds = layout.regions[index].rect;
            for (int y = 0; y < bounds.height && !takes_pixels; ++y)
                std::copy_n(pieces[index].row(y), bounds.width, &page->at(bounds.x, bounds.y + y));
            move_to_page(pieces[index], page, {bounds.x, bounds.y});
        }
    }
    return pages;
}

}  // namespace

Atlas lay_out_atlas(std::span<const Size> sizes) {
    Atlas layout;
    layout.regions.resize(sizes.size());
    std::vector<std::size_t> order;
    for (std::size_t index = 0; index < sizes.size(); ++index) {
        const auto [width, height] = sizes[index];
        if (std::max(width, height) <= max_page_size) {
            order.push_back(index);
        } else {
            layout.regions[index] = {static_cast<int>(layout.pages.size()), {0, 0, width, height}};
            add_page_without_pixels(layout, sizes[index]);
        }
    }
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t index) { return sizes[index].height; });
    for (Queue queue = order; !queue.empty();) queue = lay_out_page(sizes, queue, layout);
    return layout;
}

const Color* TrimmedPicture::row(int y) const {
    const auto& [loose, page, corner] = *pixels;
    return page ? &page->at(corner.x, corner.y + y) : &loose.at(0, y);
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

Atlas AtlasBuilder::finish(std::span<const TrimmedPicture> earlier) {
    const AtlasBuilder taken = std::exchange(*this, {});
    const std::vector<TrimmedPicture>& pieces = taken.pieces_;
    Atlas atlas;
    std::unordered_map<const Image*, int> page_numbers;
    const auto add_pages = [&](const std::vector<std::shared_ptr<Image>>& pages) {
        for (const std::shared_ptr<Image>& page : pages) {
            page_numbers[page.get()] = static_cast<int>(atlas.pages.size());
            atlas.pages.push_shared(page);
        }
    };
    if (!earlier.empty()) {
        move_to_earlier_pages(pieces, earlier);
        add_pages(pages_to_keep(pieces));
    }
    std::vector<TrimmedPicture> unplaced;
    std::ranges::copy_if(pieces, std::back_inserter(unplaced),
                         [&](const TrimmedPicture& piece) { return !page_numbers.contains(piece.pixels->page.get()); });
    add_pages(move_to_new_pages(unplaced));
    for (const TrimmedPicture& piece : pieces)
        atlas.regions.push_back(
            {page_numbers.at(piece.pixels->page.get()), moved(piece_bounds(piece), piece.pixels->corner)});
    for (const auto& [duplicate, index] : taken.duplicates_)
        move_to_page(duplicate, pieces[index].pixels->page, pieces[index].pixels->corner);
    return atlas;
}

}  // namespace bestiary::baker

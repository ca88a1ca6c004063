#include "bake/atlas_builder.h"

#include <algorithm>
#include <cstring>
#include <span>
#include <unordered_map>
#include <utility>

#include "core/hash.h"
#include "import/pixels.h"

namespace bestiary {
namespace {

// The texture size that every WebGL2 device has. A larger picture gets a page to itself.
constexpr int page_side = 2048;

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

std::size_t byte_count(const Image& image) { return image.pixels.size() * sizeof(Color); }

bool same_pixels(const Image& a, const Image& b) {
    return &a == &b || (a.width == b.width && a.height == b.height &&
                        std::memcmp(a.pixels.data(), b.pixels.data(), byte_count(a)) == 0);
}

// The pictures that wait for a page, tallest first.
using Queue = std::span<const std::size_t>;

// The width that makes a page about square.
int page_width(const std::vector<Piece>& pieces, Queue queue) {
    std::int64_t area = 0;
    int width = 1;
    for (const std::size_t index : queue) {
        area += area_of(bounds_of(*pieces[index].image));
        width = std::max(width, pieces[index].image->width);
    }
    // Rows leave gaps, and a page that is a little too narrow would overflow into one more.
    while (width < page_side && std::int64_t{width} * width < area + area / 8) ++width;
    return width;
}

// Lays pictures in rows until the page is full, lets go of them, and gives those that are left.
Queue fill_page(std::vector<Piece>& pieces, Queue queue, int width, Atlas& atlas) {
    Size used;
    Point next;
    std::size_t count = 0;
    for (; count < queue.size(); ++count) {
        const Image& picture = *pieces[queue[count]].image;
        if (next.x + picture.width > width) next = {0, used.height};
        if (next.y + picture.height > page_side) break;
        atlas.regions[queue[count]] = {static_cast<int>(atlas.pages.size()),
                                       {next.x, next.y, picture.width, picture.height}};
        next.x += picture.width;
        used = {std::max(used.width, next.x), std::max(used.height, next.y + picture.height)};
    }
    Image& page = atlas.pages.emplace_back(used);
    for (const std::size_t index : queue.first(count)) {
        const std::shared_ptr<const Image> picture = std::move(pieces[index].image);
        const Rect place = atlas.regions[index].rect;
        for (int y = 0; y < place.height; ++y)
            std::copy_n(&picture->at(0, y), place.width, &page.at(place.x, place.y + y));
    }
    return queue.subspan(count);
}

}  // namespace

struct AtlasBuilder::Impl {
    std::vector<Piece> pieces;
    std::unordered_multimap<std::uint64_t, std::size_t> by_hash;
    std::int64_t pixels = 0;

    std::size_t index_of(Piece piece) {
        for (auto [match, end] = by_hash.equal_range(piece.hash); match != end; ++match) {
            if (same_pixels(*pieces[match->second].image, *piece.image)) return match->second;
        }
        pixels += std::ssize(piece.image->pixels);
        by_hash.emplace(piece.hash, pieces.size());
        pieces.push_back(std::move(piece));
        return pieces.size() - 1;
    }
};

AtlasBuilder::AtlasBuilder() : impl_(std::make_unique<Impl>()) {}
AtlasBuilder::~AtlasBuilder() = default;

Cutout AtlasBuilder::add(const Image& image, Rect area) {
    const Rect drawn = drawn_bounds(image, area);
    if (is_empty(drawn)) return {};
    Piece piece;
    Image& picture = *piece.image = cropped(image, drawn);
    premultiply(picture);
    piece.hash = hash_bytes(picture.pixels.data(), byte_count(picture), picture.width);
    return {adopt(std::move(piece)), {drawn.x - area.x, drawn.y - area.y}};
}

Cutout AtlasBuilder::add(const Cut& cut) { return cut.piece ? Cutout{adopt(*cut.piece), cut.offset} : Cutout{}; }

Rect AtlasBuilder::drawn(Cutout cutout) const {
    if (cutout.picture == PictureId::none) return {};
    return moved(bounds_of(*impl_->pieces[static_cast<std::size_t>(cutout.picture) - 1].image), cutout.offset);
}

std::vector<Piece> AtlasBuilder::take_pieces() { return std::exchange(*impl_, {}).pieces; }

PictureId AtlasBuilder::adopt(Piece piece) { return static_cast<PictureId>(impl_->index_of(std::move(piece)) + 1); }

std::int64_t AtlasBuilder::pixels() const { return impl_->pixels; }

bool AtlasBuilder::holds_just(const std::vector<Piece>& pieces) const {
    return std::ranges::equal(impl_->pieces, pieces, [](const Piece& a, const Piece& b) {
        return a.hash == b.hash && same_pixels(*a.image, *b.image);
    });
}

const std::vector<Piece>& AtlasBuilder::pieces() const { return impl_->pieces; }

Atlas AtlasBuilder::finish() {
    std::vector<Piece> pieces = take_pieces();
    Atlas atlas;
    atlas.regions.resize(pieces.size());
    std::vector<std::size_t> order;
    for (std::size_t index = 0; index < pieces.size(); ++index) {
        Image& picture = *pieces[index].image;
        if (std::max(picture.width, picture.height) <= page_side) {
            order.push_back(index);
        } else {
            atlas.regions[index] = {static_cast<int>(atlas.pages.size()), bounds_of(picture)};
            atlas.pages.push_back(pieces[index].image.use_count() == 1 ? std::move(picture) : Image(picture));
        }
    }
    std::stable_sort(order.begin(), order.end(),
                     [&](std::size_t a, std::size_t b) { return pieces[a].image->height > pieces[b].image->height; });
    for (Queue queue = order; !queue.empty();) queue = fill_page(pieces, queue, page_width(pieces, queue), atlas);
    return atlas;
}

}  // namespace bestiary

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
    return a.width == b.width && a.height == b.height &&
           std::memcmp(a.pixels.data(), b.pixels.data(), byte_count(a)) == 0;
}

// The pictures that wait for a page, tallest first.
using Queue = std::span<const std::size_t>;

// The width that makes a page about square.
int page_width(const std::vector<Image>& pictures, Queue queue) {
    std::int64_t area = 0;
    int width = 1;
    for (const std::size_t index : queue) {
        area += area_of(bounds_of(pictures[index]));
        width = std::max(width, pictures[index].width);
    }
    // Rows leave gaps, and a page that is a little too narrow would overflow into one more.
    while (width < page_side && std::int64_t{width} * width < area + area / 8) ++width;
    return width;
}

// Lays pictures in rows until the page is full, frees them, and gives those that are left.
Queue fill_page(std::vector<Image>& pictures, Queue queue, int width, Atlas& atlas) {
    Size used;
    Point next;
    std::size_t count = 0;
    for (; count < queue.size(); ++count) {
        const Image& picture = pictures[queue[count]];
        if (next.x + picture.width > width) next = {0, used.height};
        if (next.y + picture.height > page_side) break;
        atlas.regions[queue[count]] = {static_cast<int>(atlas.pages.size()),
                                       {next.x, next.y, picture.width, picture.height}};
        next.x += picture.width;
        used = {std::max(used.width, next.x), std::max(used.height, next.y + picture.height)};
    }
    Image& page = atlas.pages.emplace_back(used);
    for (const std::size_t index : queue.first(count)) {
        const Image picture = std::move(pictures[index]);
        const Rect place = atlas.regions[index].rect;
        for (int y = 0; y < place.height; ++y)
            std::copy_n(&picture.at(0, y), place.width, &page.at(place.x, place.y + y));
    }
    return queue.subspan(count);
}

}  // namespace

struct AtlasBuilder::Impl {
    std::vector<Image> pictures;
    std::unordered_multimap<std::uint64_t, std::size_t> by_hash;
    std::int64_t pixels = 0;

    std::size_t index_of(Image picture) {
        const std::uint64_t hash = hash_bytes(picture.pixels.data(), byte_count(picture), picture.width);
        for (auto [match, end] = by_hash.equal_range(hash); match != end; ++match) {
            if (same_pixels(pictures[match->second], picture)) return match->second;
        }
        pixels += std::ssize(picture.pixels);
        pictures.push_back(std::move(picture));
        by_hash.emplace(hash, pictures.size() - 1);
        return pictures.size() - 1;
    }
};

AtlasBuilder::AtlasBuilder() : impl_(std::make_unique<Impl>()) {}
AtlasBuilder::~AtlasBuilder() = default;

Cutout AtlasBuilder::add(const Image& image, Rect area) {
    const Rect drawn = drawn_bounds(image, area);
    if (is_empty(drawn)) return {};
    Image picture = cropped(image, drawn);
    premultiply(picture);
    return {adopt(std::move(picture)), {drawn.x - area.x, drawn.y - area.y}};
}

std::vector<Image> AtlasBuilder::take_pictures() { return std::exchange(*impl_, {}).pictures; }

PictureId AtlasBuilder::adopt(Image picture) { return static_cast<PictureId>(impl_->index_of(std::move(picture)) + 1); }

std::int64_t AtlasBuilder::pixels() const { return impl_->pixels; }

Atlas AtlasBuilder::finish() {
    std::vector<Image> pictures = take_pictures();
    Atlas atlas;
    atlas.regions.resize(pictures.size());
    std::vector<std::size_t> order;
    for (std::size_t index = 0; index < pictures.size(); ++index) {
        if (std::max(pictures[index].width, pictures[index].height) <= page_side) {
            order.push_back(index);
        } else {
            atlas.regions[index] = {static_cast<int>(atlas.pages.size()), bounds_of(pictures[index])};
            atlas.pages.push_back(std::move(pictures[index]));
        }
    }
    std::stable_sort(order.begin(), order.end(),
                     [&](std::size_t a, std::size_t b) { return pictures[a].height > pictures[b].height; });
    for (Queue queue = order; !queue.empty();) queue = fill_page(pictures, queue, page_width(pictures, queue), atlas);
    return atlas;
}

}  // namespace bestiary

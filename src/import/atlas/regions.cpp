#include "import/atlas/regions.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "import/pixels.h"
#include "import/sprite/sprite_formats.h"

namespace bestiary::importers {

Image RegionAtlas::find_page(const std::string& path, int line) {
    // People often rename an atlas and its image together, and leave the old name inside the atlas.
    const std::string own = job_.name.substr(0, job_.name.rfind('.'));
    std::vector<std::string> guesses;
    if (pages_.empty()) guesses = {own + ".png", own.substr(0, own.rfind('.')) + ".png"};
    const std::optional<FoundImage> found = search_.find(path, "", guesses);
    if (!found) reject_at(line, "its image is missing; tried {}", search_.tried());
    if (!found->warning.empty()) job_.warn(line, found->warning);
    return value_or_reject(import_picture(found->bytes), fmt::format(R"(its image "{}": )", found->path), line);
}

void RegionAtlas::begin_page(const std::string& path, int line, std::optional<Size> stated, bool premultiplied) {
    if (const auto known = pages_.find(path); known != pages_.end()) {
        page_ = known->second;
        return;
    }
    Image image = find_page(path, line);
    if (stated && stated->width > 0 && *stated != Size{image.width, image.height}) {
        job_.warn(line, fmt::format("its image is {}x{}, but was {}x{} when it was packed", image.width, image.height,
                                    stated->width, stated->height));
    }
    if (premultiplied) undo_premultiplying(image);
    begin_page(std::move(image), line);
    pages_.emplace(path, page_);
}

void RegionAtlas::begin_page(Image image, int line) {
    page_pixels_.spend(std::ssize(image.pixels), line);
    page_ = std::make_shared<const Image>(std::move(image));
}

void RegionAtlas::add(AtlasRegion region) {
    // A packer can trim a fully transparent picture to a size of 0.
    const Size size = region.frame.size = {std::max(region.frame.size.width, 1), std::max(region.frame.size.height, 1)};
    Rect stored = region.area;
    if (region.turns % 2 != 0) std::swap(stored.width, stored.height);
    if (!is_empty(stored) && overlap(stored, bounds_of(*page_)) != stored) {
        reject_at(region.line, R"(the region "{:.80}" reaches outside its image of {}x{})", region.frame.name,
                  page_->width, page_->height);
    }
    const Rect placed{region.offset.x, region.offset.y, region.area.width, region.area.height};
    // The engines that these formats were made for draw all of a region, even where it passes its untrimmed size.
    const Rect whole{0, 0, size.width, size.height}, picture = union_of(whole, placed);
    if (picture != whole) region.frame.overhang = picture;
    check_limit(std::ssize(frames_) + 1, limits::frames, "frames", region.line);
    frame_pixels_.spend(area_of(picture), region.line);
    const Point offset{placed.x - picture.x, placed.y - picture.y};
    regions_.push_back({page_, {picture.width, picture.height}, region.area, offset, region.turns});
    frames_.push_back(std::move(region.frame));
}

Image RegionAtlas::RegionPixels::draw() const {
    Image image(size);
    const Rect shown = overlap({offset.x, offset.y, area.width, area.height}, bounds_of(image));
    for (int row = shown.y; row < shown.y + shown.height; ++row) {
        for (int column = shown.x; column < shown.x + shown.width; ++column) {
            const int x = column - offset.x, y = row - offset.y, back = area.width - 1 - x, up = area.height - 1 - y;
            const Point from = turns == 0   ? Point{x, y}
                               : turns == 1 ? Point{up, x}
                               : turns == 2 ? Point{back, up}
                                            : Point{y, back};
            image.at(column, row) = page->at(area.x + from.x, area.y + from.y);
        }
    }
    return image;
}

SourceSprite RegionAtlas::finish(std::string format, bool are_pivots_meant) {
    if (frames_.empty()) reject("it has no frames");
    // By default, packers put every pivot at the centre or the top left corner, which says nothing about where the
    // creature's feet are.
    const auto is_default = [](const SourceFrame& frame) {
        const Point at = frame.pivot.value_or(Point{});
        return at == Point{} ||
               (std::abs(2 * at.x - frame.size.width) <= 1 && std::abs(2 * at.y - frame.size.height) <= 1);
    };
    if (!are_pivots_meant && std::ranges::all_of(frames_, is_default)) {
        for (SourceFrame& frame : frames_) frame.pivot.reset();
    }
    auto draw = [regions = std::move(regions_)](int frame, Part, const auto&) { return regions[frame].draw(); };
    return {.format = std::move(format), .frames = std::move(frames_), .draw = std::move(draw)};
}

Point pivot_at(double x, double y) {
    const auto pixel = [](double at) {
        return static_cast<int>(std::lround(std::clamp<double>(at, -limits::image_side, limits::image_side)));
    };
    return Point{pixel(x), pixel(y)};
}

}  // namespace bestiary::importers

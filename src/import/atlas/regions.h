// Turns the regions of a texture atlas into a sprite's frames. Every atlas format describes the same thing: named
// rectangles on one or more page images, which may be trimmed and rotated.
#pragma once

#include <map>
#include <memory>

#include "core/limits.h"
#include "import/image/image_search.h"
#include "import/import_job.h"
#include "import/sprite/source_sprite.h"

namespace bestiary::importers {

struct AtlasRegion {
    SourceFrame frame;  // The frame's size is its size before trimming.
    Rect area;          // The region's corner on the page, and its size before rotation.
    Point offset;       // The position of the area within the frame. The area may stick out of the frame.
    int turns = 0;      // The clockwise quarter turns by which the region is rotated on the page.
    int line = 0;       // The line of the atlas file that describes the region.
};

// Collects pages and regions, and checks them against the limits. Its functions throw `ImportError`.
class RegionAtlas {
public:
    explicit RegionAtlas(ImportJob& job) : job_(job), search_(job) {}

    // Loads the page on which the following regions lie. `stated` is the size that the atlas file claims for the page,
    // if any.
    void begin_page(const std::string& path, int line, std::optional<Size> stated = {}, bool premultiplied = false);
    void begin_page(Image image, int line);
    // The caller has counted this page's pixels against the limit.
    void begin_page(std::shared_ptr<const Image> page) { page_ = std::move(page); }
    // Adds a region of the page that `begin_page` last began, as the next frame.
    void add(AtlasRegion region);
    // Returns the sprite, which has no tags yet. If every pivot is a packer's default, the pivots are dropped, unless
    // `are_pivots_meant`. The defaults are the top left corner and the centre.
    SourceSprite finish(std::string format, bool are_pivots_meant = false);

private:
    // What is needed to draw one region as an untrimmed, upright picture.
    struct RegionPixels {
        std::shared_ptr<const Image> page;
        Size size;  // The size of the picture that `draw` returns.
        Rect area;
        Point offset;  // The position of the area within that picture.
        int turns = 0;

        Image draw() const;
    };

    Image find_page(const std::string& path, int line);

    ImportJob& job_;
    ImageSearch search_;
    std::map<std::string, std::shared_ptr<const Image>> pages_;
    std::shared_ptr<const Image> page_;
    std::vector<SourceFrame> frames_;
    std::vector<RegionPixels> regions_;
    Budget page_pixels_{limits::pixels, "its images pass the limit of 1 GiB of pixels"};
    Budget frame_pixels_{limits::pixels, "its frames pass the limit of 1 GiB of pixels"};
};

// Rounds a pivot to the nearest pixel, within the limit on an image's size.
Point pivot_at(double x, double y);

}  // namespace bestiary::importers

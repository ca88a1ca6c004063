// What all atlas formats come down to: named regions of some pages, trimmed and perhaps turned.
#pragma once

#include <map>
#include <memory>

#include "import/import_job.h"
#include "import/sprite/source_sprite.h"

namespace bestiary::importers {

struct AtlasRegion {
    SourceFrame frame;  // With its untrimmed size.
    Rect area;          // Its corner on the page, and its size before it was turned.
    Point offset;       // Of the area in the frame. The area may stick out of the frame.
    int turns = 0;      // Quarters, clockwise, by which it is stored turned.
    int line = 0;
};

class RegionAtlas {
public:
    explicit RegionAtlas(ImportJob& job) : job_(job) {}

    // Later regions are on this page. `stated` is the size that the atlas gives it, if any.
    void begin_page(const std::string& path, int line, std::optional<Size> stated = {}, bool premultiplied = false);
    void begin_page(Image image, int line);
    void add(AtlasRegion region);
    // It has no tags. Pivots that are all a packer's default are dropped, unless they are meant.
    SourceSprite finish(std::string format, bool are_pivots_meant = false);

private:
    struct RegionPixels {
        std::shared_ptr<const Image> page;
        Size size;  // Of the picture that is drawn.
        Rect area;
        Point offset;  // Of the area in that picture.
        int turns = 0;

        Image draw() const;
    };

    Image find_page(const std::string& path, int line);

    ImportJob& job_;
    std::map<std::string, std::shared_ptr<const Image>> pages_;
    std::shared_ptr<const Image> page_;
    std::vector<SourceFrame> frames_;
    std::vector<RegionPixels> regions_;
    std::int64_t page_pixels_ = 0;
    std::int64_t frame_pixels_ = 0;
};

// The nearest pixel.
Point pivot_at(double x, double y);

}  // namespace bestiary::importers

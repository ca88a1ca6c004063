// Trims pictures, keeps one copy of equal ones, and packs them into pages.
#pragma once

#include <memory>

#include <bestiary/image.h>
#include <bestiary/sprite.h>

namespace bestiary {

class AtlasBuilder {
public:
    AtlasBuilder();
    ~AtlasBuilder();

    // Takes the drawn pixels of `area`, in straight alpha. The cutout's offset is from the area's top left corner.
    Cutout add(const Image& image, Rect area);
    // These two carry trimmed, premultiplied pictures from one builder to another. Picture n is at n - 1.
    std::vector<Image> take_pictures();
    PictureId adopt(Image picture);
    std::int64_t pixels() const;
    Atlas finish();

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace bestiary

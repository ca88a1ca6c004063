// Trims pictures, keeps one copy of equal ones, and packs them into pages.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include <bestiary/image.h>
#include <bestiary/sprite.h>

namespace bestiary {

// A trimmed, premultiplied picture that is on no page yet. Copies share its pixels.
struct Piece {
    std::shared_ptr<Image> image = std::make_shared<Image>();
    std::uint64_t hash = 0;

    static void members(auto& self, auto& visit) { visit(*self.image, self.hash); }
};

// The drawn pixels of an area, if it has any.
struct Cut {
    std::optional<Piece> piece;
    Point offset;
};

class AtlasBuilder {
public:
    AtlasBuilder();
    ~AtlasBuilder();

    // Takes the drawn pixels of `area`, in straight alpha. The cutout's offset is from the area's top left corner.
    Cutout add(const Image& image, Rect area);
    Cutout add(const Cut& cut);
    // Where its pixels lie, from the same corner.
    Rect drawn(Cutout cutout) const;
    // These two carry pictures from one builder to another. Picture n is at n - 1.
    std::vector<Piece> take_pieces();
    PictureId adopt(Piece piece);
    std::int64_t pixels() const;
    // Whether it would make the same atlas as those pieces did.
    bool holds_just(const std::vector<Piece>& pieces) const;
    const std::vector<Piece>& pieces() const;
    Atlas finish();

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace bestiary

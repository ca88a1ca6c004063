// Trims pictures, keeps one copy of equal ones, and packs them into pages.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include <bestiary/image.h>
#include <bestiary/sprite.h>

#include "bake/layer.h"

namespace bestiary::baker {

// A trimmed, premultiplied picture. Its copies share its pixels, and follow them onto a page, so they are held once.
struct Piece {
    struct Pixels {
        Image loose;  // Once they are on a page, only their size.
        std::shared_ptr<const Atlas> atlas;
        Atlas::Region region;
    };

    std::shared_ptr<Pixels> pixels = std::make_shared<Pixels>();
    std::uint64_t hash = 0;

    Size size() const { return {pixels->loose.width, pixels->loose.height}; }
    const Color* row(int y) const;
    bool operator==(const Piece& other) const;

    // Only a loose one can be stored.
    static void members(auto& self, auto& visit) { visit(self.pixels->loose, self.hash); }
};

// The drawn pixels of an area, if it has any.
struct CachedCutout {
    std::optional<Piece> piece;
    Point offset;
};

class AtlasBuilder {
public:
    // Takes the drawn pixels of `area`, in straight alpha. The cutout's offset is from the area's top left corner.
    Cutout add(const Image& image, Rect area);
    Cutout add(const CachedCutout& cut);
    // Where its pixels lie, from the same corner.
    Rect drawn(Cutout cutout) const;
    // These two carry pictures from one builder to another. Picture n is at n - 1.
    const std::vector<Piece>& pieces() const { return pieces_; }
    PictureId adopt(Piece piece);
    std::int64_t pixels() const { return pixels_; }
    // The same pieces always give the same atlas.
    std::shared_ptr<Atlas> finish_shared();
    // Takes the pixels away from any copies of the pieces, so it is for a builder that has shared none.
    Atlas finish() { return std::move(*finish_shared()); }

private:
    std::vector<Piece> pieces_;
    // Pieces that equal one in `pieces_` and are also held elsewhere, each with that one's index. They must move to the
    // new atlas too, or they would keep an older atlas alive.
    std::vector<std::pair<Piece, std::size_t>> duplicates_;
    std::unordered_multimap<std::uint64_t, std::size_t> by_hash_;  // Indices into `pieces_`.
    std::int64_t pixels_ = 0;
};

}  // namespace bestiary::baker

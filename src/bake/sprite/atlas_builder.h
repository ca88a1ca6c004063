// Builds a game's texture atlas. The builder trims transparent borders off pictures, keeps one copy of identical
// pictures, and packs the rest into pages.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include <bestiary/image.h>
#include <bestiary/sprite.h>

#include "bake/layer.h"

namespace bestiary::baker {

// A trimmed picture with premultiplied alpha, also called a piece. All copies of a TrimmedPicture share one `Pixels`,
// so when the picture moves to an atlas page every copy finds it there, and it is in memory only once.
struct TrimmedPicture {
    struct Pixels {
        Image loose;                  // The picture until it is packed. After that, only the size is kept.
        std::shared_ptr<Image> page;  // Null until the picture is packed.
        Point corner;                 // The picture's position on the page.
    };

    std::shared_ptr<Pixels> pixels = std::make_shared<Pixels>();
    std::uint64_t hash = 0;

    Size size() const { return {pixels->loose.width, pixels->loose.height}; }
    const Color* row(int y) const;
    bool operator==(const TrimmedPicture& other) const;

    // Lists the fields for the bake cache. Only a piece that has not been packed can be stored.
    static void members(auto& self, auto& visit) { visit(self.pixels->loose, self.hash); }
};

using PiecesByHash = std::unordered_map<std::uint64_t, TrimmedPicture>;

// Makes a piece of an image whose alpha is premultiplied already. It is not trimmed.
TrimmedPicture piece_of(Image premultiplied);

// The result of trimming one area of a sheet, kept from an earlier bake. It has no piece if the area is fully
// transparent.
struct CachedCutout {
    std::optional<TrimmedPicture> piece;
    Point offset;
};

// Finds a place for pictures of these sizes. The pages of the result have their sizes, but no pixels. The same sizes in
// the same order always give the same layout.
Atlas lay_out_atlas(std::span<const Size> sizes);

class AtlasBuilder {
public:
    // Adds the visible pixels of `area`. The image has straight alpha. The cutout's offset is from the area's top left
    // corner.
    Cutout add(const Image& image, Rect area);
    Cutout add(const CachedCutout& cut);
    // Returns the bounds of a cutout's pixels, measured from the same corner as its offset.
    Rect drawn(Cutout cutout) const;
    // Returns every distinct picture so far. The picture whose id is n has the index n - 1.
    const std::vector<TrimmedPicture>& pieces() const { return pieces_; }
    const TrimmedPicture& piece(PictureId picture) const { return pieces_[static_cast<std::size_t>(picture) - 1]; }
    // Adds a piece, usually one from another builder, unless an identical one is already here. Returns its id.
    PictureId adopt(TrimmedPicture piece);
    // Returns the total area of the distinct pictures, in pixels.
    std::int64_t pixels() const { return pixels_; }
    // Packs the pieces and leaves the builder empty. With no `earlier`, the pieces are placed as `lay_out_atlas` says.
    //
    // `earlier` is the pieces of the previous atlas, during a hot reload. A picture that is among them stays where it
    // is, on a page that both atlases share, so an edit costs only the memory of the pictures that it changed.
    Atlas finish(std::span<const TrimmedPicture> earlier = {});

private:
    std::vector<TrimmedPicture> pieces_;
    // Pieces that equal one in `pieces_` and are also held elsewhere, each with that one's index. They must move to the
    // new atlas too, or they would keep an older page alive.
    std::vector<std::pair<TrimmedPicture, std::size_t>> duplicates_;
    std::unordered_multimap<std::uint64_t, std::size_t> by_hash_;  // Indices into `pieces_`.
    std::int64_t pixels_ = 0;
};

}  // namespace bestiary::baker

#include "bake/sprite/outline_baker.h"

#include <algorithm>

#include "bake/sprite/palettes.h"
#include "core/limits.h"

namespace bestiary::baker {
namespace {

// Returns a white picture that, drawn behind the original, makes each pixel as opaque as the most opaque of its four
// neighbours. So a soft edge gets a soft outline, and an evenly translucent area gets none inside.
Image outline_around(const TrimmedPicture& picture) {
    const auto [width, height] = picture.size();
    // The opacities have a margin of two pixels, so that every pixel of the result has all its neighbours.
    const auto stride = static_cast<std::size_t>(width) + 4;
    std::vector<std::uint8_t> alphas(stride * (static_cast<std::size_t>(height) + 4));
    for (int y = 0; y < height; ++y) {
        std::transform(picture.row(y), picture.row(y) + width, &alphas[(y + 2) * stride + 2],
                       [](Color pixel) { return pixel.a; });
    }
    Image ring({width + 2, height + 2});
    for (int y = 0; y < ring.height; ++y) {
        for (int x = 0; x < ring.width; ++x) {
            const std::uint8_t* own = &alphas[(y + 1) * stride + x + 1];
            const int around = std::max({*(own - 1), *(own + 1), *(own - stride), *(own + stride)});
            if (around <= *own) continue;
            const auto alpha = static_cast<std::uint8_t>((around - *own) * 255 / (255 - *own));
            ring.at(x, y) = {alpha, alpha, alpha, alpha};
        }
    }
    return ring;
}

}  // namespace

std::vector<PictureId> pictures_to_outline(const Scope& director) {
    const Game& game = director.game;
    std::set<KindId> written;
    bool reaches_any = false;
    for (const VariableWrite& write : director.symbols.writes) {
        if (write.variable != VariableId::outline) continue;
        reaches_any = reaches_any || write.kinds.empty();
        written.insert(write.kinds.begin(), write.kinds.end());
    }
    std::set<const Sprite*> seen;
    std::vector<PictureId> pictures;
    for (std::size_t id = 0; id < game.kinds.size(); ++id) {
        const Appearance& appearance = game.kinds[id].appearance;
        const bool has_outline = appearance.outline || reaches_any || written.contains(static_cast<KindId>(id));
        if (has_outline && appearance.skin != nullptr)
            std::ranges::copy(body_pictures(Sprite{{appearance.skin->walk}}), std::back_inserter(pictures));
        if (!has_outline || appearance.sprite == nullptr || !seen.insert(appearance.sprite).second) continue;
        std::ranges::copy(body_pictures(*appearance.sprite), std::back_inserter(pictures));
        // A palette can make a colour transparent, which changes the shape. Otherwise the atlas shares the outline.
        for (const auto& [name, palette] : appearance.palettes)
            std::ranges::transform(palette->swaps, std::back_inserter(pictures), &PictureSwap::to);
    }
    return pictures;
}

PictureSwaps bake_outlines(std::vector<PictureId> pictures, AtlasBuilder& atlas, const PiecesByHash* last,
                           PiecesByHash* next) {
    std::ranges::sort(pictures);
    pictures.erase(std::ranges::unique(pictures).begin(), pictures.end());
    PictureSwaps outlines;
    for (const PictureId picture : pictures) {
        const TrimmedPicture inner = atlas.piece(picture);
        if (atlas.pixels() > limits::pixels) break;
        if (std::max(inner.size().width, inner.size().height) + 2 > limits::image_side) continue;
        const bool is_cached = last != nullptr && last->contains(inner.hash);
        const PictureId ring = atlas.adopt(is_cached ? last->at(inner.hash) : piece_of(outline_around(inner)));
        if (next != nullptr) (*next)[inner.hash] = atlas.piece(ring);
        outlines.push_back({picture, ring});
    }
    return outlines;
}

}  // namespace bestiary::baker

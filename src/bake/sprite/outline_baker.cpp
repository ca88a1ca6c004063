#include "bake/sprite/outline_baker.h"

#include <algorithm>

#include "bake/sprite/palettes.h"
#include "core/limits.h"
#include "model/looks/derived_pictures.h"

namespace bestiary::baker {
namespace {

PictureView view_of_piece(const TrimmedPicture& piece) {
    return {piece.row(0), piece.size().height > 1 ? piece.row(1) - piece.row(0) : 0, piece.size()};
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
        const PictureId ring =
            atlas.adopt(is_cached ? last->at(inner.hash) : piece_of(outline_around(view_of_piece(inner))));
        if (next != nullptr) (*next)[inner.hash] = atlas.piece(ring);
        outlines.push_back({picture, ring});
    }
    return outlines;
}

}  // namespace bestiary::baker

#include "bake/panels.h"

#include <algorithm>
#include <array>
#include <map>

#include "import/pixels.h"
#include "language/keys/interface_art.h"
#include "language/keys/keys.h"
#include "model/interface.h"

namespace bestiary::baker {
namespace {

// Returns the visible pixels of a frame, with straight alpha.
Image image_of(const Frame& frame, const AtlasBuilder& atlas) {
    if (frame.body.picture == PictureId::none) return {};
    const TrimmedPicture& piece = atlas.pieces()[static_cast<std::size_t>(frame.body.picture) - 1];
    Image image;
    image.width = piece.size().width;
    image.height = piece.size().height;
    for (int y = 0; y < image.height; ++y)
        image.pixels.insert(image.pixels.end(), piece.row(y), piece.row(y) + image.width);
    undo_premultiplying(image);
    return image;
}

Sprite sliced(const Sprite& art, std::optional<int> given_border, AtlasBuilder& atlas) {
    const std::vector<Direction>& directions = art.clips.front().directions;
    const Frame& whole = std::ranges::min_element(directions, {}, &Direction::mirrored)->frames.front();
    const Image image = image_of(whole, atlas);
    Sprite sprite{.clips = {{.directions = {Direction()}}}, .figure = {0, 0, image.width, image.height}};
    const int border = given_border.value_or(default_border(sprite.figure));
    const bool has_middle = 2 * border < std::min(image.width, image.height);
    const std::array xs{0, border, image.width - border, image.width},
        ys{0, border, image.height - border, image.height};
    for (std::size_t i = 0; i < slice_count; ++i) {
        const Rect area{xs[i % 3], ys[i / 3], xs[i % 3 + 1] - xs[i % 3], ys[i / 3 + 1] - ys[i / 3]};
        const bool has_pixels = has_middle && area.width > 0 && area.height > 0;
        sprite.clips.front().directions.front().frames.push_back(
            {.body = has_pixels ? atlas.add(image, area) : Cutout(), .duration = whole.duration});
    }
    return sprite;
}

void renumber(Node& tree, const std::map<const Node*, int>& indexes) {
    if (const auto found = indexes.find(&tree); found != indexes.end()) tree.number = found->second;
    for (Node& child : tree.children) renumber(child, indexes);
}

}  // namespace

void slice_panels(Package& package, AtlasBuilder& atlas) {
    std::map<std::pair<int, std::optional<int>>, int> made;  // By the art's index and the border.
    std::map<const Node*, int> indexes;
    for (const Node* panel : find_interface_art(package.game).panels) {
        const Node& art = art_of_panel(*panel);
        const auto index = static_cast<int>(art.number.raw / Number::one);
        if (art.type != Node::Type::number || index < 0 || index >= std::ssize(package.sprites)) continue;
        const std::optional<int> border = peek(*panel, "border", form::whole(0, limits::image_side));
        const auto [entry, is_new] = made.try_emplace({index, border}, static_cast<int>(package.sprites.size()));
        if (is_new) package.sprites.push_back(sliced(package.sprites[static_cast<std::size_t>(index)], border, atlas));
        indexes[&art] = entry->second;
    }
    renumber(package.game, indexes);
}

}  // namespace bestiary::baker

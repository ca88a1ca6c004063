#include "bake/bundle/derivations.h"

#include <algorithm>
#include <cstring>
#include <map>
#include <unordered_map>
#include <utility>

#include "core/bytes.h"
#include "model/bundle/parts.h"

namespace bestiary::baker {
namespace {

// Pictures with the same colours need not be turned copies, so a picture is compared with only this many of them.
constexpr std::size_t max_lookalikes = 8;

bool has_same_pixels(const Image& image, PictureView picture) {
    if (Size{image.width, image.height} != picture.size) return false;
    for (int y = 0; y < image.height; ++y) {
        if (std::memcmp(&image.at(0, y), picture.row(y), sizeof(Color) * image.width) != 0) return false;
    }
    return true;
}

// Returns a hash that is the same for a picture in every orientation. It weights each pixel by its distance from the
// centre, which turning does not change.
std::uint64_t hash_of_any_orientation(PictureView picture) {
    const auto [width, height] = picture.size;
    std::uint64_t hash = static_cast<std::uint64_t>(width + height) << 48;
    for (int y = 0; y < height; ++y) {
        const Color* const row = picture.row(y);
        const auto down = static_cast<std::uint64_t>(std::abs(2 * y + 1 - height)) + 1;
        for (int x = 0; x < width; ++x)
            hash += color_bits(row[x]) * down * (static_cast<std::uint64_t>(std::abs(2 * x + 1 - width)) + 1);
    }
    return hash;
}

ColorChanges changes_of(const Palette& palette, const Atlas& atlas) {
    std::map<std::uint32_t, ColorChange> by_color;
    for (const auto& [from, to] : palette.swaps) {
        if (static_cast<std::size_t>(from) - 1 >= atlas.regions.size()) continue;
        const PictureView before = view_of(atlas, from), after = view_of(atlas, to);
        for (int y = 0; y < before.size.height && before.size == after.size; ++y) {
            for (int x = 0; x < before.size.width; ++x) {
                const ColorChange change{before.row(y)[x], after.row(y)[x]};
                if (change.from != change.to) by_color.try_emplace(color_bits(change.from), change);
            }
        }
    }
    ColorChanges changes;
    for (const auto& [bits, change] : by_color) changes.push_back(change);
    return changes;
}

}  // namespace

Derivations find_derivations(const Package& package) {
    const Atlas& atlas = *package.atlas;
    Derivations found{std::vector<Derivation>(atlas.regions.size())};
    const auto try_deriving = [&](PictureId picture, Derivation way, const ColorChanges& changes) {
        Derivation& known = found.of_picture[static_cast<std::size_t>(picture) - 1];
        if (known.source == PictureId::none && way.source != PictureId::none && way.source < picture &&
            has_same_pixels(derived_picture(view_of(atlas, way.source), way.method, changes), view_of(atlas, picture)))
            known = way;
    };
    for (const auto& [from, to] : package.outlines) try_deriving(to, {from, outline_method}, {});
    for (const Palette& palette : package.palettes) {
        const ColorChanges& changes = found.palettes.emplace_back(changes_of(palette, atlas));
        for (const auto& [from, to] : palette.swaps)
            try_deriving(to, {from, recolor_method, found.palettes.size() - 1}, changes);
    }
    std::unordered_map<std::uint64_t, std::vector<PictureId>> lookalikes;
    for (std::size_t index = 0; index < atlas.regions.size(); ++index) {
        if (found.of_picture[index].source != PictureId::none) continue;
        const auto picture = static_cast<PictureId>(index + 1);
        std::vector<PictureId>& earlier = lookalikes[hash_of_any_orientation(view_of(atlas, picture))];
        for (const PictureId source : earlier) {
            for (unsigned orientation = 1; orientation < orientations; ++orientation)
                try_deriving(picture, {source, orientation}, {});
        }
        if (found.of_picture[index].source == PictureId::none && earlier.size() < max_lookalikes)
            earlier.push_back(picture);
    }
    return found;
}

std::string write_derivations(const Derivations& derivations, std::span<const PictureId> pictures) {
    ByteWriter out;
    std::int64_t last_picture = 0, last_source = 0;
    std::size_t last_palette = SIZE_MAX;
    for (const PictureId id : pictures) {
        const Derivation& way = derivations.of_picture[static_cast<std::size_t>(id) - 1];
        const auto picture = static_cast<std::int64_t>(id), source = static_cast<std::int64_t>(way.source);
        out.signed_varint(picture - std::exchange(last_picture, picture));
        out.signed_varint(source - std::exchange(last_source, source));
        const bool has_new_changes =
            way.method == recolor_method && std::exchange(last_palette, way.palette) != way.palette;
        out.fixed(has_new_changes ? bundle::new_changes_method : way.method, 1);
        if (!has_new_changes) continue;
        out.varint(derivations.palettes[way.palette].size());
        for (const auto& [from, to] : derivations.palettes[way.palette]) {
            out.fixed(color_bits(from), 4);
            out.fixed(color_bits(to), 4);
        }
    }
    return std::string(out.bytes());
}

}  // namespace bestiary::baker

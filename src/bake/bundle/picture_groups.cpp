#include "bake/bundle/picture_groups.h"

#include <algorithm>
#include <iterator>

namespace bestiary::baker {
namespace {

using ColorSet = std::vector<std::uint32_t>;  // Sorted.

// The frames of a sheet have nearby ids, so only the groups that were added to most recently are tried.
constexpr std::size_t groups_tried = 8;
// Compressing a group takes about 16 bytes of memory for each pixel.
constexpr std::int64_t max_group_pixels = 1 << 24;
// A group of fewer pixels than this gains more from sharing its tables than from having its own.
constexpr std::int64_t small_group_pixels = 1 << 15;
// A palette that has fewer pixels than this for each colour costs more than it saves.
constexpr std::int64_t min_pixels_for_color = 6;

struct GrowingGroup : PictureGroup {
    std::int64_t pixels = 0;
};

// Returns no colours if there are too many for a palette.
ColorSet colors_of(PictureView picture) {
    ColorIndexes found;
    for (int y = 0; y < picture.size.height; ++y) {
        const Color* const row = picture.row(y);
        for (int x = 0; x < picture.size.width; ++x) {
            if (x > 0 && color_bits(row[x]) == color_bits(row[x - 1])) continue;
            if (found.add(color_bits(row[x])) == ColorIndexes::max_colors) return {};
        }
    }
    ColorSet colors = found.colors();
    std::ranges::sort(colors);
    return colors;
}

// Adds `added` to the recent group that lacks the fewest of its colours, if it may share a palette with any, and
// makes that group the last.
void join_or_append(std::vector<GrowingGroup>& groups, GrowingGroup added, bool needs_shared_colors) {
    auto best = groups.end();
    ColorSet best_colors, both;
    std::size_t fewest_new = SIZE_MAX;
    for (std::size_t back = 1; back <= std::min(groups.size(), groups_tried) && fewest_new > 0; ++back) {
        const auto group = groups.end() - static_cast<std::ptrdiff_t>(back);
        if (group->colors.empty() != added.colors.empty() || group->pixels + added.pixels > max_group_pixels) continue;
        both.clear();
        std::ranges::set_union(group->colors, added.colors, std::back_inserter(both));
        const std::size_t new_colors = both.size() - group->colors.size();
        const std::size_t shared = added.colors.size() - new_colors;
        const bool is_related = needs_shared_colors
                                    ? 2 * shared >= std::min(added.colors.size(), group->colors.size())
                                    : std::min(added.pixels, group->pixels) < small_group_pixels || both.empty();
        if (both.size() > ColorIndexes::max_colors || !is_related || new_colors >= fewest_new) continue;
        best = group;
        best_colors = both;
        fewest_new = new_colors;
    }
    if (best == groups.end()) return groups.push_back(std::move(added));
    best->pictures.insert(best->pictures.end(), added.pictures.begin(), added.pictures.end());
    best->colors = std::move(best_colors);
    best->pixels += added.pixels;
    std::rotate(best, best + 1, groups.end());
}

}  // namespace

std::vector<PictureGroup> group_pictures(const Atlas& atlas, std::span<const PictureId> pictures) {
    std::vector<GrowingGroup> related, indexed, true_color;
    for (const PictureId picture : pictures) {
        const PictureView view = view_of(atlas, picture);
        GrowingGroup alone{{{picture}, colors_of(view)}, std::int64_t{view.size.width} * view.size.height};
        auto& groups = alone.colors.empty() ? true_color : related;
        join_or_append(groups, std::move(alone), true);
    }
    for (GrowingGroup& group : related) {
        const bool is_full = group.colors.size() > ColorIndexes::max_colors / 4;
        if (is_full && group.pixels < min_pixels_for_color * std::ssize(group.colors)) group.colors.clear();
        auto& groups = group.colors.empty() ? true_color : indexed;
        join_or_append(groups, std::move(group), false);
    }
    std::vector<PictureGroup> groups;
    for (std::vector<GrowingGroup>* list : {&indexed, &true_color}) {
        for (PictureGroup& group : *list) {
            std::ranges::sort(group.pictures);
            groups.push_back(std::move(group));
        }
    }
    return groups;
}

}  // namespace bestiary::baker

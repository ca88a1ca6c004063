// Points here are relative to the light and divided by its radii, so that the light is the unit circle.
#include "render/shadow_mask.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

namespace bestiary::render::raster {
namespace {

float dot(FloatPair a, FloatPair b) { return a.x * b.x + a.y * b.y; }

// Returns the point at which a shadow's polygon ends in the direction of `at`. At this distance, a side that spans
// under 90° stays outside the unit circle.
FloatPair far_along(FloatPair at) {
    const float factor = 1.5F / std::sqrt(dot(at, at));
    return {at.x * factor, at.y * factor};
}

// Cuts an edge down to its part inside the unit circle. Returns false if there is none, or if light enters the wall
// through this edge and so casts no shadow from it.
bool clip_to_light(FloatPair& from, FloatPair& to) {
    const FloatPair along{to.x - from.x, to.y - from.y};
    const float length_squared = dot(along, along);
    // This is the edge's length times its distance from the light. It is positive if the light is on the wall's side.
    const float area = along.y * from.x - along.x * from.y;
    constexpr float min_distance_squared = 1e-10F;
    if (!(area > 0 && area * area > min_distance_squared * length_squared && area * area < length_squared))
        return false;
    const float nearest = -dot(from, along) / length_squared;
    const float half_chord = std::sqrt(length_squared - area * area) / length_squared;
    const float first = nearest - half_chord, last = nearest + half_chord;
    if (!(first < 1 && last > 0)) return false;
    // An end that is inside stays exactly as it is, so that it still meets the next edge.
    if (last < 1) to = {from.x + along.x * last, from.y + along.y * last};
    if (first > 0) from = {from.x + along.x * first, from.y + along.y * first};
    return true;
}

// Rounds down to a whole number from 0 to `limit`.
int index_within(float value, int limit) {
    return value > 0 ? static_cast<int>(std::min(value, static_cast<float>(limit))) : 0;
}

}  // namespace

void ShadowMask::set_edges(std::span<const ShadowEdge> edges) {
    constexpr std::size_t group_size = 4;
    groups_.clear();
    for (std::size_t first = 0; first < edges.size(); first += group_size) {
        Group group{edges[first].from, edges[first].from,
                    edges.subspan(first, std::min(group_size, edges.size() - first))};
        for (const ShadowEdge& edge : group.edges) {
            for (const FloatPair at : {edge.from, edge.to}) {
                group.least = {std::min(group.least.x, at.x), std::min(group.least.y, at.y)};
                group.most = {std::max(group.most.x, at.x), std::max(group.most.y, at.y)};
            }
        }
        groups_.push_back(group);
    }
    near_.resize(groups_.size());
}

void ShadowMask::clear(Size size) {
    size_ = size;
    marks_.clear();
    marks_.resize(static_cast<std::size_t>(size.width) * (size.height + 3));
}

void ShadowMask::cast(Ellipse light, Ellipse in_mask) {
    in_mask_ = in_mask;
    const FloatPair scale{1 / light.radii.x, 1 / light.radii.y};
    const auto relative = [&](FloatPair at) {
        return FloatPair{(at.x - light.centre.x) * scale.x, (at.y - light.centre.y) * scale.y};
    };
    // Edges that continue each other share one polygon, so the rays between them need not be drawn.
    std::optional<FloatPair> chain_end;
    const auto end_chain = [&] {
        if (chain_end) add_side(*chain_end, far_along(*chain_end));
    };
    // Which groups are near is too irregular for the CPU to predict, so they are listed with no branch.
    const FloatPair least{light.centre.x - light.radii.x, light.centre.y - light.radii.y};
    const FloatPair most{light.centre.x + light.radii.x, light.centre.y + light.radii.y};
    std::size_t count = 0;
    for (const Group& group : groups_) {
        near_[count] = &group;
        count += static_cast<std::size_t>(int{group.least.x < most.x} & int{group.most.x > least.x} &
                                          int{group.least.y < most.y} & int{group.most.y > least.y});
    }
    for (const Group* group : std::span(near_).first(count)) {
        for (const ShadowEdge& edge : group->edges) {
            FloatPair from = relative(edge.from), to = relative(edge.to);
            if (!clip_to_light(from, to)) continue;
            const FloatPair far_from = far_along(from);
            if (!chain_end || chain_end->x != from.x || chain_end->y != from.y) {
                end_chain();
                add_side(far_from, from);
            }
            add_side(from, to);
            add_far_end(far_from, far_along(to));
            chain_end = to;
        }
    }
    end_chain();
}

void ShadowMask::add_far_end(FloatPair first, FloatPair last) {
    // Below the light, the far end would only stop a shadow where there is no light anyway.
    if (std::min(first.y, last.y) > 0) return;
    if (dot(first, last) > 0) return add_side(last, first);
    // The sum of the two rays and the normal of their difference both point between them, and are never both zero.
    const FloatPair middle = far_along({first.x + last.x + (last.y - first.y), first.y + last.y - (last.x - first.x)});
    add_side(last, middle);
    add_side(middle, first);
}

// A side that goes left begins the shadow below it, and one that goes right ends it. In each column the change is
// spread over the texels that the side passes through, which smooths the shadow's edge.
void ShadowMask::add_side(FloatPair from, FloatPair to) {
    for (FloatPair* at : {&from, &to})
        *at = {in_mask_.centre.x + at->x * in_mask_.radii.x, in_mask_.centre.y + at->y * in_mask_.radii.y};
    const int columns = size_.width, rows = size_.height;
    if (std::min(from.y, to.y) >= static_cast<float>(rows)) return;
    const float sign = from.x > to.x ? 1 : -1;
    if (sign > 0) std::swap(from, to);
    if (!(from.x < to.x)) return;
    const float slope = (to.y - from.y) / (to.x - from.x);
    const bool is_steep = std::abs(slope) > 1;
    const int end = index_within(to.x + 1, columns);
    const auto bottom = static_cast<float>(rows);
    for (int x = index_within(from.x, columns); x < end; ++x) {
        const float left = std::max(static_cast<float>(x), from.x), right = std::min(static_cast<float>(x + 1), to.x);
        const float change = sign * (right - left), middle = from.y + slope * ((left + right) / 2 - from.x);
        float* column = &marks_[static_cast<std::size_t>(x)];
        if (!is_steep) {
            const float y = std::min(bottom, std::max(0.0F, middle));
            const auto row = static_cast<std::ptrdiff_t>(y);
            const float lower = change * (y - static_cast<float>(row)), upper = change - lower;
            column[row * columns] += upper;
            column[(row + 1) * columns] += lower - upper;
            column[(row + 2) * columns] -= lower;
            continue;
        }
        // From `y` down, the shadow grows by `rate` more in each row.
        const auto bend = [&](float y, float rate) {
            y = std::min(y, bottom);
            const auto row = static_cast<std::ptrdiff_t>(std::max(0.0F, y));
            const float lower = rate * (y - static_cast<float>(row));
            column[row * columns] += rate - lower;
            column[(row + 1) * columns] += lower;
        };
        const float height = std::max(1.0F, std::abs(slope) * (right - left)), rate = change / height;
        // A side that is far above the mask is moved down to its top, where the rounding errors are small.
        const float start = std::max(middle - height / 2 + 0.5F, -height);
        bend(start, rate);
        bend(start + height, -rate);
    }
}

}  // namespace bestiary::render::raster

// Points here are relative to the light and divided by its radii, so that the light is the unit circle.
#include "render/shadow_mask.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace bestiary::render::raster {
namespace {

float dot(FloatPair a, FloatPair b) { return a.x * b.x + a.y * b.y; }

FloatPair with_length(FloatPair vector, float length) {
    const float factor = length / std::sqrt(dot(vector, vector));
    return {vector.x * factor, vector.y * factor};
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
    // An end that is inside stays exactly as it is, so that its ray cancels the same ray of the next edge.
    if (last < 1) to = {from.x + along.x * last, from.y + along.y * last};
    if (first > 0) from = {from.x + along.x * first, from.y + along.y * first};
    return true;
}

// Rounds down to a whole number from 0 to `limit`.
int index_within(float value, int limit) {
    return value > 0 ? static_cast<int>(std::min(value, static_cast<float>(limit))) : 0;
}

}  // namespace

void ShadowMask::fill(std::span<const ShadowEdge> edges, Ellipse light, Ellipse in_mask, Size size) {
    size_ = size;
    in_mask_ = in_mask;
    has_shadow_ = false;
    const FloatPair scale{1 / light.radii.x, 1 / light.radii.y};
    const auto relative = [&](FloatPair at) {
        return FloatPair{(at.x - light.centre.x) * scale.x, (at.y - light.centre.y) * scale.y};
    };
    for (const ShadowEdge& edge : edges) {
        FloatPair from = relative(edge.from), to = relative(edge.to);
        if (!clip_to_light(from, to)) continue;
        if (!std::exchange(has_shadow_, true)) changes_.assign(static_cast<std::size_t>(size.width) * size.height, 0);
        cast(from, to);
    }
}

// The far end of the shadow has two sides, each of which spans under 90°. At this distance neither cuts into the
// circle.
void ShadowMask::cast(FloatPair from, FloatPair to) {
    constexpr float distance = 1.5F;
    const FloatPair first = with_length(from, distance), last = with_length(to, distance);
    // The sum of the two rays and the normal of their difference both point between them, and are never both zero.
    const FloatPair middle =
        with_length({first.x + last.x + (last.y - first.y), first.y + last.y - (last.x - first.x)}, distance);
    const std::array corners{from, to, last, middle, first, from};
    const auto in_texels = [&](FloatPair at) {
        return FloatPair{in_mask_.centre.x + at.x * in_mask_.radii.x, in_mask_.centre.y + at.y * in_mask_.radii.y};
    };
    for (std::size_t i = 1; i < corners.size(); ++i) add_side(in_texels(corners[i - 1]), in_texels(corners[i]));
}

// A side that goes down begins the shadow to its right, and one that goes up ends it. In each row the change is spread
// over the texels that the side passes through, which smooths the shadow's edge.
void ShadowMask::add_side(FloatPair from, FloatPair to) {
    if (std::min(from.x, to.x) >= static_cast<float>(size_.width)) return;
    const float sign = from.y < to.y ? 1 : -1;
    if (sign < 0) std::swap(from, to);
    if (!(from.y < to.y)) return;
    const float slope = (to.x - from.x) / (to.y - from.y);
    const int last_row = index_within(to.y + 1, size_.height);
    for (int y = index_within(from.y, size_.height); y < last_row; ++y) {
        const float top = std::max(static_cast<float>(y), from.y), bottom = std::min(static_cast<float>(y + 1), to.y);
        const float width = std::max(std::abs(slope) * (bottom - top), 1.0F), change = sign * (bottom - top);
        const float start = from.x + slope * ((top + bottom) / 2 - from.y) - width / 2 - 0.5F;
        const float per_texel = 1 / width;
        float* changes = &changes_[static_cast<std::size_t>(y) * size_.width];
        float covered = 0;
        for (int x = index_within(start + 1, size_.width); x < size_.width && covered < 1; ++x) {
            const float now = std::min((static_cast<float>(x) - start) * per_texel, 1.0F);
            changes[x] += change * (now - std::exchange(covered, now));
        }
    }
}

}  // namespace bestiary::render::raster

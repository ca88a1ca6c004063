#include "render/frame_plan.h"

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace bestiary::render::raster {
namespace {

// Returns the width in pixels of a texel of the light map. The map has about 230 by 130 texels whatever the picture's
// size, so light always costs about the same, and the edges of shadows look equally soft.
int light_block(Size picture) {
    constexpr double texels_across_square = 170;
    return std::max(1, static_cast<int>(std::lround(std::sqrt(picture.width * picture.height) / texels_across_square)));
}

bool is_empty(Size size) { return size.width == 0 || size.height == 0; }

RasterQuad prepare_zoom(const Zoom& zoom, Size picture, Size target) {
    const float factor = zoom.factor > 0 ? std::clamp(zoom.factor, 0.125F, 64.0F) : 1;
    const auto is_whole = [](float value) { return std::abs(value - std::round(value)) < 0.001F; };
    Filter filter = zoom.smooth && factor >= 1 ? Filter::bilinear : Filter::box;
    // If no pixel straddles two texels, averaging would change nothing.
    if (!zoom.smooth && is_whole(factor) && is_whole(zoom.corner.x * factor) && is_whole(zoom.corner.y * factor))
        filter = Filter::nearest;
    return prepare_backdrop(picture, zoom.corner, factor, filter, target);
}

}  // namespace

void FramePlan::fill(const DrawList& list, const Atlas& atlas, bool has_scene) {
    const Size size = target_size(list);
    world_size = raster::world_size(list);
    light = zoom = std::nullopt;
    grade = std::nullopt;
    quads_.clear();
    world_quads_ = 0;
    if (is_empty(size) || is_empty(world_size)) {
        world_size = size;
        return;
    }
    if (list.zoom.size != Size{}) zoom = prepare_zoom(list.zoom, world_size, size);
    if (list.grading != Grading{}) grade = prepare_grade(list.grading, size);

    quads_.reserve(list.quads.capacity() + 1);
    light_at_eye_.reset();
    if (list.lighting.is_on() && has_scene) find_light_at_eye(list);
    if (list.lighting.is_on() && !has_scene) {
        plan_light(list.lighting);
        // The background is lit too, so it is drawn again as a quad, unless it is black, which light cannot change.
        const Color color{list.background.r, list.background.g, list.background.b, 255};
        if (color != black)
            add({.scale = {static_cast<float>(world_size.width), static_cast<float>(world_size.height)}, .tint = color},
                atlas, world_size);
    }
    auto quad = list.quads.begin();
    for (; quad != list.quads.end() && !(has_two_passes() && quad->layer >= interface_layer); ++quad)
        add(*quad, atlas, world_size);
    world_quads_ = quads_.size();
    for (; quad != list.quads.end(); ++quad) {
        if (const auto prepared = prepare_quad(*quad, atlas, size)) quads_.push_back(*prepared);
    }
}

void FramePlan::add(const Quad& quad, const Atlas& atlas, Size target) {
    const std::optional<RasterQuad> prepared = prepare_quad(quad, atlas, target);
    if (!prepared) return;
    RasterQuad& added = quads_.emplace_back(*prepared);
    if ((!light && !light_at_eye_) || quad.glows || quad.blend != Blend::normal || quad.layer >= overlay_layer) return;
    if (light_at_eye_) {
        for (const auto channel : {&Color::r, &Color::g, &Color::b}) {
            std::uint8_t& factor = added.shade.multiply.*channel;
            factor = static_cast<std::uint8_t>(lit(factor, (*light_at_eye_).*channel));
        }
        return;
    }
    added.is_lit = true;
    if (quad.ground_row != no_ground_row)
        added.ground_row = static_cast<std::int16_t>(std::clamp<int>(quad.ground_row, 0, target.height - 1));
}

// The texel is a quarter of a tile wide, so a weapon darkens gradually as the player walks into a shadow. It acts as a
// tint, which cannot brighten.
void FramePlan::find_light_at_eye(const DrawList& list) {
    constexpr float width = 0.25F;
    light_map_.fill(list.lighting, {{list.scene.eye.x - width / 2, list.scene.eye.y - width / 2}, width, {1, 1}});
    light_at_eye_ = light_map_.texels().at(0, 0);
    for (const auto channel : {&Color::r, &Color::g, &Color::b})
        (*light_at_eye_).*channel = std::min<std::uint8_t>((*light_at_eye_).*channel, 1 << light_bits);
}

void FramePlan::plan_light(const Lighting& lighting) {
    const int block = light_block(world_size);
    // The first texel starts at least one block before the picture, so that every pixel lies between two texels.
    const auto start = [&](int origin) { return origin % block - 2 * block; };
    const Point corner{start(lighting.origin.x), start(lighting.origin.y)};
    // The SIMD renderer loads a whole vector from a row, so a row is never shorter than that.
    const Size texels{std::max((world_size.width - corner.x) / block + 2, max_lanes),
                      (world_size.height - corner.y) / block + 2};
    const auto width = static_cast<float>(block);
    const FloatPair at{static_cast<float>(corner.x), static_cast<float>(corner.y)};
    light_map_.fill(lighting, {at, width, texels});
    light = prepare_backdrop(texels, {-at.x / width, -at.y / width}, width, Filter::bilinear, world_size);
    light->texels = light_map_.texels().pixels.data();
}

}  // namespace bestiary::render::raster

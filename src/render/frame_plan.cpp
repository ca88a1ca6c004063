#include "render/frame_plan.h"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "render/blit.h"

namespace bestiary::render::raster {
namespace {

// Returns the width in pixels of a texel of the light map. The map has about 230 by 130 texels whatever the picture's
// size, so light always costs about the same, and the edges of shadows look equally soft.
int light_block(Size picture) {
    constexpr double texels_across_square = 170;
    return std::max(1, static_cast<int>(std::lround(std::sqrt(picture.width * picture.height) / texels_across_square)));
}

bool is_empty(Size size) { return size.width == 0 || size.height == 0; }

std::optional<RasterQuad> prepare(const Quad& quad, const Atlas& atlas, Size target) {
    const std::optional<Point> corner = blit_corner(quad);
    return corner ? prepare_blit(quad, *corner, atlas, target) : prepare_quad(quad, atlas, target);
}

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
    quads_.reserve(list.quads.capacity() + 1);
    const Passes passes = plan_passes(list, atlas, has_scene);
    for (const Quad& quad : passes.world) add(place_in_world(quad, atlas));
    world_quads_ = quads_.size();
    for (const Quad& quad : passes.interface_quads) add(prepare(quad, atlas, target_size(list)));
}

FramePlan::Passes FramePlan::plan_passes(const DrawList& list, const Atlas& atlas, bool has_scene) {
    const Size size = target_size(list);
    world_size = raster::world_size(list);
    light = zoom = std::nullopt;
    grade = std::nullopt;
    quads_.clear();
    world_quads_ = 0;
    if (is_empty(size) || is_empty(world_size)) {
        world_size = size;
        return {};
    }
    if (list.zoom.size != Size{}) zoom = prepare_zoom(list.zoom, world_size, size);
    if (list.grading != Grading{}) grade = prepare_grade(list.grading, size);

    light_at_eye_.reset();
    if (list.lighting.is_on() && has_scene) find_light_at_eye(list);
    if (list.lighting.is_on() && !has_scene) {
        plan_light(list.lighting);
        // The background is lit too, so it is drawn again as a quad, unless it is black, which light cannot change.
        const Color color{list.background.r, list.background.g, list.background.b, 255};
        const FloatPair scale{static_cast<float>(world_size.width), static_cast<float>(world_size.height)};
        if (color != black) add(place_in_world({.scale = scale, .tint = color}, atlas));
        world_quads_ = quads_.size();
    }
    const std::span quads(list.quads);
    std::size_t in_world = has_two_passes() ? 0 : quads.size();
    while (in_world < quads.size() && quads[in_world].layer < interface_layer) ++in_world;
    return {quads.first(in_world), quads.subspan(in_world)};
}

void FramePlan::add(const std::optional<RasterQuad>& quad) {
    if (quad) quads_.push_back(*quad);
}

std::optional<RasterQuad> FramePlan::place_in_world(const Quad& quad, const Atlas& atlas) const {
    std::optional<RasterQuad> placed = prepare(quad, atlas, world_size);
    if (!placed || !takes_light(quad)) return placed;
    if (light) {
        placed->is_lit = true;
        placed->ground_row = ground_row_of(quad);
        return placed;
    }
    for (const auto channel : {&Color::r, &Color::g, &Color::b}) {
        std::uint8_t& factor = placed->shade.multiply.*channel;
        factor = static_cast<std::uint8_t>(lit(factor, (*light_at_eye_).*channel));
    }
    return placed;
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

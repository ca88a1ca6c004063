// Prepares the passes of a draw list, apart from its first-person scene. Both renderers draw from this plan, so neither
// decides anything that the other could decide differently.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include <bestiary/draw_list.h>

#include "render/color_grade.h"
#include "render/light_map.h"
#include "render/raster_quad.h"

namespace bestiary::render::raster {

class FramePlan {
public:
    // It reuses its memory from frame to frame. A scene has its own light map, and the quads over it all take the light
    // where its camera stands.
    void fill(const DrawList& list, const Atlas& atlas, bool has_scene);

    Size world_size;
    // The light map, as a picture that is stretched over the world's. It is not drawn: lit quads are multiplied by it.
    std::optional<RasterQuad> light;
    // The world's picture, placed on the target. Its `texels` are left for the renderer to set.
    std::optional<RasterQuad> zoom;
    std::optional<ColorGrade> grade;

    // With no zoom and no grading, nothing comes between the world and the interface, and all of the quads count as the
    // world's.
    bool has_two_passes() const { return zoom || grade; }
    std::span<const RasterQuad> world() const { return {quads_.data(), world_quads_}; }
    std::span<const RasterQuad> interface_quads() const { return std::span(quads_).subspan(world_quads_); }

private:
    void plan_light(const Lighting& lighting);
    void find_light_at_eye(const DrawList& list);
    void add(const Quad& quad, const Atlas& atlas, Size target);

    std::vector<RasterQuad> quads_;
    std::size_t world_quads_ = 0;
    LightMap light_map_;
    std::optional<Color> light_at_eye_;
};

}  // namespace bestiary::render::raster

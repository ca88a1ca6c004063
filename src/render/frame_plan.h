// Prepares the passes of a draw list, apart from its first-person scene. Both renderers draw from this plan, so neither
// decides anything that the other could decide differently.
#pragma once

#include <algorithm>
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
    // The quads of a list that each pass draws.
    struct Passes {
        std::span<const Quad> world;
        std::span<const Quad> interface_quads;
    };

    // It reuses its memory from frame to frame. A scene has its own light map, and the quads over it all take the light
    // where its camera stands.
    void fill(const DrawList& list, const Atlas& atlas, bool has_scene);
    // Does all of that but place the list's own quads, for a renderer that places them one by one.
    Passes plan_passes(const DrawList& list, const Atlas& atlas, bool has_scene);
    // Places one of the world's quads, and says how it is lit.
    std::optional<RasterQuad> place_in_world(const Quad& quad, const Atlas& atlas) const;
    bool has_light() const { return light || light_at_eye_; }
    // Whether light changes one of the world's quads. If there is no `light`, it does so as a tint.
    bool takes_light(const Quad& quad) const {
        return has_light() && !quad.glows && quad.blend == Blend::normal && quad.layer < overlay_layer;
    }
    // Returns the row of the light map's picture that lights the whole quad, or `no_ground_row`.
    std::int16_t ground_row_of(const Quad& quad) const {
        if (quad.ground_row == no_ground_row) return no_ground_row;
        return static_cast<std::int16_t>(std::clamp<int>(quad.ground_row, 0, world_size.height - 1));
    }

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
    void add(const std::optional<RasterQuad>& quad);

    std::vector<RasterQuad> quads_;
    std::size_t world_quads_ = 0;
    LightMap light_map_;
    std::optional<Color> light_at_eye_;
};

}  // namespace bestiary::render::raster

// The scalar renderer, which is simple and defines the correct value of every pixel. The SIMD renderer is tested
// against it, and a CPU with no SIMD uses it.
#pragma once

#include "render/color_grade.h"
#include "render/raster_quad.h"
#include "render/scene_plan.h"

namespace bestiary::render::raster {

// Fills the area `clip` with an opaque colour.
void fill_reference(Color background, Bounds clip, Image& target);
// Draws some rows of a first-person scene. `pixels` is the start of the first, and each has the plan's padded width.
void paint_scene_reference(const ScenePlan& plan, RowRange band, Color* pixels);
// Blends the part of a quad that is inside `clip` over the target. `light` is needed only if the quad is lit.
void blend_reference(const RasterQuad& quad, const RasterQuad* light, Bounds clip, Image& target);
// Grades the colours of the area `clip`.
void grade_reference(const ColorGrade& grade, Bounds clip, Image& target);

}  // namespace bestiary::render::raster

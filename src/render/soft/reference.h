// The plain renderer that defines every pixel. The fast one is tested against it, and CPUs without vectors use it.
#pragma once

#include <bestiary/draw_list.h>
#include <bestiary/image.h>

#include "render/placement.h"
#include "render/scene_plan.h"

namespace bestiary::render::raster {

Image draw_reference(const DrawList& list, const Atlas& atlas);

void fill_reference(Color background, Bounds clip, Image& target);
void paint_scene_reference(const ScenePlan& plan, RowRange band, Color* pixels);
void blend_reference(const Placement& placement, Bounds clip, Image& target);

}  // namespace bestiary::render::raster

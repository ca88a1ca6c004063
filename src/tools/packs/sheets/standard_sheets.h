// Recognises the sheets that follow a standard layout, such as LPC's and RPG Maker's.
#pragma once

#include "tools/packs/sprite_plan.h"

namespace bestiary::tools::packs {

// If the sheet has a standard layout, this adds its keys to the plan and returns true. `grid` is what its pixels gave.
bool plan_standard_sheet(const Image& sheet, const SheetGrid& grid, const ArtPack& pack, SpritePlan& plan);

}  // namespace bestiary::tools::packs

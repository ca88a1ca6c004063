// Finds where one animation ends and the next begins, in a sheet whose frames follow each other with no gaps.
#pragma once

#include <vector>

#include "tools/packs/poses.h"

namespace bestiary::tools::packs {

// Returns the number of frames in each animation, counting through the rows from the first. If the rows look as much
// like whole animations as any other division does, those are the rows' own lengths. No frame may be blank.
std::vector<int> animation_lengths(const std::vector<PoseLine>& rows, const Pose& rest);

}  // namespace bestiary::tools::packs

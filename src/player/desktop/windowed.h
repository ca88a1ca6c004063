// Joins a frame loop to a real window, sound and the user's files.
#pragma once

#include <bestiary/play.h>

namespace bestiary {

Result<Done> replay_in_window(World& world, Recording& recording, const ReplayOptions& options);

}  // namespace bestiary

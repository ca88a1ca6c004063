// Tells a player why a desktop game cannot run.
#pragma once

#include <bestiary/error.h>

#include "platform/layer.h"

namespace bestiary::platform {

// Prints the problems. A Windows game that was started from its icon has nowhere to print, and shows a message box.
void show_fatal_error(const Problems& problems);

}  // namespace bestiary::platform

// With no graphics card, Mesa imitates one. That takes more memory than a whole game, and thrice the time of a copy.
#pragma once

#include "platform/layer.h"

namespace bestiary::platform {

// False only if there is surely none. It loads no GL library.
bool may_have_card();
// Of the current GL context.
bool is_imitation();

}  // namespace bestiary::platform

// The timeline and its buttons, under the game.
#pragma once

#include "tools/inspector/time_machine.h"

namespace bestiary::tools {

inline constexpr int time_bar_height = 60;

// Into the present window. A button gives the key that does the same.
std::optional<Button> show_time_bar(TimeMachine& machine, bool is_slow);

}  // namespace bestiary::tools

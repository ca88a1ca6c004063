// The timeline and its buttons, under the game.
#pragma once

#include "workbench/time_machine.h"

namespace bestiary {

inline constexpr int time_bar_height = 60;

// Into the present window. A button gives the key that does the same.
std::optional<Button> show_time_bar(TimeMachine& machine, bool is_slow);

}  // namespace bestiary

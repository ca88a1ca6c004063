// The bar under the game, with the timeline's slider and the playback buttons.
#pragma once

#include "tools/debugger/time_machine.h"

namespace bestiary::tools {

inline constexpr int time_bar_height = 60;  // In GUI pixels.

// Adds the bar to the current ImGui window. If a button was clicked, this returns the function key that has the same
// effect.
std::optional<Button> show_time_bar(TimeMachine& machine, bool is_slow);

}  // namespace bestiary::tools

// Turns a finding into a scenario, and checks whether such a scenario's finding still holds.
#pragma once

#include <bestiary/program.h>
#include <bestiary/recording.h>

#include "tools/layer.h"

namespace bestiary::tools {

// Returns the finding's message if the recording, or exploring on from it, still shows a finding of this type.
std::optional<std::string> find_again(const Program& program, const Content& content, Recording& recording,
                                      const std::string& type);

}  // namespace bestiary::tools

// Asks the system or the browser which languages the user reads.
#pragma once

#include <string>

#include "platform/layer.h"

namespace bestiary::platform {

// Returns tags with commas between them, as in "pt-BR,en". The most preferred comes first.
std::string preferred_languages();

}  // namespace bestiary::platform

// The files under stock/, built into the program by cmake/Stock.cmake.
#pragma once

#include <map>
#include <string>

#include "bake/layer.h"

namespace bestiary::baker {

// By their paths within that folder.
const std::map<std::string, std::string>& stock_files();

}  // namespace bestiary::baker

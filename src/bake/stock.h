// The files under stock/, built into the program by cmake/Stock.cmake.
#pragma once

#include <map>
#include <string>

namespace bestiary {

// By their paths within that folder.
const std::map<std::string, std::string>& stock_files();

}  // namespace bestiary

// The folders under games/, baked into the program by apps/embed.
#pragma once

#include <string_view>
#include <vector>

namespace bestiary::cli {

struct BuiltInGame {
    std::string_view name;
    std::string_view bundle;
};

std::vector<BuiltInGame> built_in_games();

}  // namespace bestiary::cli

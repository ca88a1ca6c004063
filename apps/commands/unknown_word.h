#pragma once

#include <optional>
#include <string>

#include <CLI/CLI.hpp>

#include "games.h"

namespace bestiary::cli {

// After a command line has failed to parse: if it holds an unknown command or option, a message that names that and
// what was probably meant. Such a word is the cause even when the parser complains of something else, as with
// `bake cave --ouput x`, where it misses --output.
std::optional<std::string> unknown_word(const CLI::App& app, const Games& games);

}  // namespace bestiary::cli

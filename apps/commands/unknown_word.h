// Explains a misspelt or misplaced command or option, with a suggestion of what was meant.
#pragma once

#include <optional>
#include <string>

#include <CLI/CLI.hpp>

#include "games.h"

namespace bestiary::cli {

// Call this after a command line has failed to parse. If the line has an unknown command or option, this returns a
// message about it. That word is the real cause even when CLI11 reports another: for `bake cave --ouput x`, CLI11 says
// only that --output is missing.
std::optional<std::string> unknown_word(const CLI::App& app, const Games& games);

}  // namespace bestiary::cli

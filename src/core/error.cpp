// Implements <bestiary/error.h>: formatting and printing problems.
#include <bestiary/error.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include <fmt/core.h>

#include "core/layer.h"

namespace bestiary {

using namespace core;

std::string to_string(const Problem& problem) {
    const Place& place = problem.place;
    std::string text = place.file;
    if (place.line > 0) text += fmt::format(":{}", place.line);
    if (!text.empty()) text += ": ";
    if (problem.warning) text += "warning: ";
    text += problem.message;
    if (place.column > 0) text += fmt::format(" (column {})", place.column);
    // Messages quote untrusted files, which must not be able to send control codes to the terminal.
    std::replace_if(text.begin(), text.end(), [](unsigned char c) { return c < ' ' || c == 0x7f; }, '?');
    return text;
}

std::string to_string(const Problems& problems) {
    std::string text;
    for (const Problem& problem : problems) text += to_string(problem) + '\n';
    return text;
}

void print(const Problems& problems) { std::fputs(to_string(problems).c_str(), stderr); }

bool has_errors(const Problems& problems) {
    return std::any_of(problems.begin(), problems.end(), [](const Problem& problem) { return !problem.warning; });
}

void exit_with(const Problems& problems) {
    print(problems);
    std::exit(1);
}

}  // namespace bestiary

// Adds errors and warnings to a list of problems. The message is a format string, followed by its arguments.
#pragma once

#include <optional>
#include <utility>

#include <bestiary/error.h>
#include <fmt/core.h>

#include "language/layer.h"

namespace bestiary::language {

// Returns `std::nullopt`, so that a function whose result is optional can report an error and fail in one statement.
template <typename... Args>
std::nullopt_t add_error(Problems& problems, const Place& place, fmt::format_string<Args...> message, Args&&... args) {
    problems.push_back({place, fmt::format(message, std::forward<Args>(args)...)});
    return std::nullopt;
}

template <typename... Args>
void add_warning(Problems& problems, const Place& place, fmt::format_string<Args...> message, Args&&... args) {
    problems.push_back({place, fmt::format(message, std::forward<Args>(args)...), true});
}

}  // namespace bestiary::language

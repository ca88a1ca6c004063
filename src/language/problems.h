// Adds errors and warnings to a list of problems. The message is a format string, followed by its arguments.
#pragma once

#include <optional>
#include <utility>

#include <bestiary/error.h>
#include <fmt/core.h>

#include "language/developer_text.h"

namespace bestiary::language {

#ifdef BESTIARY_WEB_PLAYER
template <typename... Args>
using DeveloperFormat = const char*;

template <typename... Args>
DeveloperText developer_text(DeveloperFormat<Args...> /*format*/, Args&&... /*args*/) {
    return {};
}

// A mistake still has its file and line. In a bundle, the likely one is a word that only the game's own program knows.
inline void add_problem(Problems& problems, const Place& place, DeveloperText /*text*/, bool is_warning = false) {
    problems.push_back({place, "this does not compile here; a game with C++ needs its own runtime", is_warning});
}
#else
template <typename... Args>
using DeveloperFormat = fmt::format_string<Args...>;

// Like `fmt::format`, for the wording of an error.
template <typename... Args>
DeveloperText developer_text(DeveloperFormat<Args...> format, Args&&... args) {
    return fmt::format(format, std::forward<Args>(args)...);
}

inline void add_problem(Problems& problems, const Place& place, DeveloperText text, bool is_warning = false) {
    problems.push_back({place, std::move(text), is_warning});
}
#endif

// Returns `std::nullopt`, so that a function whose result is optional can report an error and fail in one statement.
template <typename... Args>
std::nullopt_t add_error(Problems& problems, const Place& place, DeveloperFormat<Args...> message, Args&&... args) {
    add_problem(problems, place, developer_text(message, std::forward<Args>(args)...));
    return std::nullopt;
}

template <typename... Args>
void add_warning(Problems& problems, const Place& place, DeveloperFormat<Args...> message, Args&&... args) {
    add_problem(problems, place, developer_text(message, std::forward<Args>(args)...), true);
}

}  // namespace bestiary::language

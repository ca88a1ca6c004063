// The C++ library of the tools' Emscripten has no std::from_chars for floats. This supplies it from fast_float, which is
// what GCC's library uses, so a number in an artist's file reads the same in every build.
#pragma once

#include <charconv>

#include <fast_float/fast_float.h>

namespace std {

inline from_chars_result from_chars(const char* first, const char* last, double& value) {
    const auto [end, error] = fast_float::from_chars(first, last, value);
    return {end, error};
}

}  // namespace std

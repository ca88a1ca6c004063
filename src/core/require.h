#pragma once

#include <cstdio>
#include <cstdlib>

namespace bestiary::core {

// Stops a program that has misused the API, in every build. Bad data is a Problem instead.
inline void require(bool holds, const char* otherwise) {
    if (holds) return;
    std::fprintf(stderr, "bestiary: %s\n", otherwise);
    std::abort();
}

}  // namespace bestiary::core

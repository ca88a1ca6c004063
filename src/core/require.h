// Defines `require`, an assertion that stays on in release builds.
#pragma once

#include <cstdio>
#include <cstdlib>

namespace bestiary::core {

// Prints `otherwise` and aborts unless the condition holds. Use it for misuse of the API, and a Problem for bad data.
inline void require(bool holds, const char* otherwise) {
    if (holds) return;
    std::fprintf(stderr, "bestiary: %s\n", otherwise);
    std::abort();
}

}  // namespace bestiary::core

// Defines `require`, an assertion that stays on in release builds.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <initializer_list>

namespace bestiary::core {

// Prints `otherwise` and aborts unless the condition holds. Use it for misuse of the API, and a Problem for bad data.
inline void require(bool holds, const char* otherwise) {
    if (holds) return;
    // `fprintf` would add the whole of its formatting to a web page's download.
    for (const char* part : {"bestiary: ", otherwise, "\n"}) std::fputs(part, stderr);
    std::abort();
}

}  // namespace bestiary::core

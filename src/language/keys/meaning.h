#pragma once

#include "language/layer.h"

namespace bestiary::language {

// What a key or a word means, for the reference. A browser never shows that, so there the text is left out.
struct Meaning {
#ifdef __EMSCRIPTEN__
    consteval Meaning(const char*) {}
#else
    constexpr Meaning(const char* words) : text(words) {}
#endif

    const char* text = "";
};

}  // namespace bestiary::language

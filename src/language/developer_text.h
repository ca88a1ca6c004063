// Text that only a game's developer reads: the rows of the reference manual, and the wording of the compiler's errors.
//
// A web page shows no manual, and plays only bundles, which have compiled without an error once already. So there the
// type stores nothing, and neither these texts nor the code that puts them together is in the download.
#pragma once

#include <string>

#include "language/layer.h"

namespace bestiary::language {

#ifdef BESTIARY_WEB_PLAYER
inline constexpr bool has_developer_text = false;

struct DeveloperText {
    DeveloperText() = default;
    DeveloperText(const char* /*text*/) {}
    DeveloperText(const std::string& /*text*/) {}
    friend DeveloperText operator+(DeveloperText /*start*/, DeveloperText /*end*/) { return {}; }
    void operator+=(DeveloperText /*end*/) {}
};
#else
inline constexpr bool has_developer_text = true;
using DeveloperText = std::string;
#endif

}  // namespace bestiary::language

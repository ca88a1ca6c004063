// Reads and writes the text of the kept values, which is JSON of the form {"format": 1, "values": {"best": 120}}. The
// desktop does so with a library, and a page with the browser's own JSON.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <bestiary/world.h>

#include "host/layer.h"

namespace bestiary::host {

inline constexpr int kept_format = 1;

// Each member is empty if the text lacks it, or if it is damaged.
struct KeptJson {
    std::optional<std::uint64_t> format;
    std::optional<std::vector<std::pair<std::string, double>>> values;  // True is 1, and false is 0.
};

KeptJson parse_kept(const std::string& text);
std::string print_kept(const Kept& kept);

}  // namespace bestiary::host

// Kept values as JSON. The desktop has a library for that, and a browser its own, which saves downloading one.
#pragma once

#include <cmath>
#include <optional>
#include <string>

#include <bestiary/world.h>

#include "host/layer.h"

namespace bestiary::host {

inline constexpr int kept_format = 1;

struct KeptText {
    double format = 0;
    std::optional<Kept> values;  // Nothing unless all are numbers or flags.
};

// Nothing if it is no JSON, or has no format.
std::optional<KeptText> parse_kept(const std::string& text);
std::string print_kept(const Kept& kept);

inline Number nearest_number(double value) {
    constexpr std::int64_t largest = INT64_MAX / Number::one - 1;
    double whole = 0;
    const double part = std::modf(std::fmax(std::fmin(value, largest), -largest), &whole);
    return Number::from_raw(static_cast<std::int64_t>(whole) * Number::one + std::llround(part * Number::one));
}

}  // namespace bestiary::host

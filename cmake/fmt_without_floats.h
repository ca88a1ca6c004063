// A web page's runtime leaves out fmt's code for floats. This makes it an error to format one there, in the version of
// fmt that Debian has. `decimal_text` in core/text.h writes a Number.
#pragma once

#include <fmt/core.h>

#if FMT_VERSION / 10000 == 9
template <>
constexpr float fmt::detail::arg_mapper<fmt::format_context>::map(float) = delete;
template <>
constexpr double fmt::detail::arg_mapper<fmt::format_context>::map(double) = delete;
#endif

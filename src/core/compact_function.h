// A std::function that is copied and destroyed through a call. The tables of keys do that in about a thousand places,
// and inlining it in each would add kilobytes to a web page's download.
#pragma once

#include <functional>

#include "core/layer.h"

#ifdef BESTIARY_WEB_PLAYER
#define BESTIARY_NOT_INLINE_IN_PAGE __attribute__((noinline))
#else
#define BESTIARY_NOT_INLINE_IN_PAGE
#endif

namespace bestiary::core {

template <typename Signature>
struct CompactFunction : std::function<Signature> {
    using std::function<Signature>::function;

    CompactFunction() = default;
    BESTIARY_NOT_INLINE_IN_PAGE CompactFunction(const CompactFunction&) = default;
    BESTIARY_NOT_INLINE_IN_PAGE CompactFunction(CompactFunction&&) noexcept = default;
    BESTIARY_NOT_INLINE_IN_PAGE ~CompactFunction() = default;
    CompactFunction& operator=(const CompactFunction&) = default;
    CompactFunction& operator=(CompactFunction&&) noexcept = default;
};

}  // namespace bestiary::core

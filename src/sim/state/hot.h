// Compiler hints for the loops that run over a whole crowd: forced inlining, and prefetching.
#pragma once

#if defined(_MSC_VER)
#define BESTIARY_HOT __forceinline
#define BESTIARY_PREFETCH(address) static_cast<void>(address)
#else
#define BESTIARY_HOT __attribute__((always_inline))
#define BESTIARY_PREFETCH(address) __builtin_prefetch(address)
#endif

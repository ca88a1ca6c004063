// Compiler hints for the loops that run over a whole crowd: forced inlining, unrolling and prefetching. A tight
// loop in a function that is not inlined has all the registers to itself.
#pragma once

#if defined(_MSC_VER)
#define BESTIARY_HOT __forceinline
#define BESTIARY_NOT_INLINE __declspec(noinline)
#define BESTIARY_PREFETCH(address) static_cast<void>(address)
#else
#define BESTIARY_HOT __attribute__((always_inline))
#define BESTIARY_NOT_INLINE __attribute__((noinline))
#define BESTIARY_PREFETCH(address) __builtin_prefetch(address)
#endif

// Unrolls the loop that follows, except in a web page's runtime, where the gain is not worth the download.
#if defined(_MSC_VER) || defined(__EMSCRIPTEN__)
#define BESTIARY_UNROLL_NATIVELY
#else
#define BESTIARY_UNROLL_NATIVELY _Pragma("GCC unroll 8")
#endif

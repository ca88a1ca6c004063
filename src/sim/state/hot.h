// Hints for a crowd's loops: the few functions that compilers would rather call than inline, and memory to fetch early.
#pragma once

#if defined(_MSC_VER)
#define BESTIARY_HOT __forceinline
#define BESTIARY_PREFETCH(address) static_cast<void>(address)
#else
#define BESTIARY_HOT __attribute__((always_inline))
#define BESTIARY_PREFETCH(address) __builtin_prefetch(address)
#endif

// For the few functions in a crowd's loops that compilers would rather call than inline.
#pragma once

#if defined(_MSC_VER)
#define BESTIARY_HOT __forceinline
#else
#define BESTIARY_HOT __attribute__((always_inline))
#endif

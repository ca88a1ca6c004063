#include "support/allocations.h"

#include <atomic>
#include <cstdlib>
#include <new>

#include <hwy/base.h>

namespace {
std::atomic<long> count = 0;
}

long bestiary::test::allocations() { return count; }

#if !HWY_IS_ASAN && !HWY_IS_TSAN && !HWY_IS_MSAN

void* operator new(std::size_t size) {
    ++count;
    if (void* memory = std::malloc(size + (size == 0 ? 1 : 0))) return memory;
    throw std::bad_alloc();
}
HWY_NOINLINE void operator delete(void* memory) noexcept { std::free(memory); }
HWY_NOINLINE void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }

#endif

#include <atomic>
#include <cstdlib>
#include <new>

#include <gtest/gtest.h>
#include <hwy/base.h>

#include <bestiary/renderer.h>
#include <bestiary/threads.h>

#include "scenes.h"

// The sanitizers bring their own operator new.
#if !HWY_IS_ASAN && !HWY_IS_TSAN && !HWY_IS_MSAN

namespace {
std::atomic<long> allocations = 0;
}

void* operator new(std::size_t size) {
    ++allocations;
    if (void* memory = std::malloc(size + (size == 0 ? 1 : 0))) return memory;
    throw std::bad_alloc();
}
HWY_NOINLINE void operator delete(void* memory) noexcept { std::free(memory); }
HWY_NOINLINE void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }

namespace bestiary::test {
namespace {

TEST(Allocation, AWarmFrameNeedsNone) {
    const Atlas atlas = varied_atlas();
    const auto workers = make_thread_pool(2);
    SoftRenderer renderer(atlas, workers.get());
    Dice dice(1);
    DrawList list{.size = {200, 150}};
    Image image;
    const auto draw_frame = [&] {
        list.quads.clear();
        for (int index = 0; index < 500; ++index) {
            list.quads.push_back(random_quad(dice, atlas, list.size));
            list.quads.back().depth = dice.real(0, 100);
        }
        list.sort();
        renderer.draw(list, image);
    };

    draw_frame();
    const long warm = allocations;
    EXPECT_GT(warm, 0);
    for (int frame = 0; frame < 10; ++frame) draw_frame();
    EXPECT_EQ(allocations, warm);
}

}  // namespace
}  // namespace bestiary::test

#endif

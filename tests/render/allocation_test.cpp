#include <gtest/gtest.h>

#include <bestiary/renderer.h>
#include <bestiary/threads.h>

#include "scenes.h"
#include "support/allocations.h"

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
    const long warm = allocations();
    if (warm == 0) GTEST_SKIP() << "a sanitizer owns operator new";
    for (int frame = 0; frame < 10; ++frame) draw_frame();
    EXPECT_EQ(allocations(), warm);
}

}  // namespace
}  // namespace bestiary::test

#include <algorithm>
#include <limits>
#include <utility>
#include <vector>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <bestiary/draw_list.h>

namespace bestiary::test {
namespace {

using Key = std::pair<std::int32_t, float>;  // Layer and depth.

// The keys' indexes, in the order in which they are drawn.
std::vector<int> drawing_order(const std::vector<Key>& keys) {
    DrawList list;
    for (const auto& [layer, depth] : keys) {
        list.quads.push_back({.picture = static_cast<PictureId>(list.quads.size()), .layer = layer, .depth = depth});
    }
    list.sort();
    std::vector<int> order;
    order.reserve(keys.size());
    for (const Quad& quad : list.quads) order.push_back(static_cast<int>(quad.picture));
    return order;
}

TEST(Sort, LayerComesBeforeDepth) {
    EXPECT_EQ(drawing_order({{1, -5}, {0, 9}, {-1, 100}, {0, -2.5F}}), (std::vector{2, 3, 1, 0}));
    EXPECT_EQ(drawing_order({{INT32_MAX, 0}, {INT32_MIN, 0}}), (std::vector{1, 0}));
    EXPECT_TRUE(drawing_order({}).empty());
}

TEST(Sort, BothZerosAndNotANumberAreEqual) {
    const float nan = std::numeric_limits<float>::quiet_NaN();
    const float infinity = std::numeric_limits<float>::infinity();
    EXPECT_EQ(drawing_order({{0, infinity}, {0, 0.0F}, {0, nan}, {0, -0.0F}, {0, -nan}, {0, 0.0F}, {0, -infinity}}),
              (std::vector{6, 1, 2, 3, 4, 5, 0}));
}

RC_GTEST_PROP(Sort, OrdersByKeyAndThenByPlaceInTheList, ()) {
    // Few distinct values, so that many keys are equal.
    const auto layers = rc::gen::oneOf(rc::gen::inRange(-1, 2), rc::gen::arbitrary<std::int32_t>());
    const auto depths = rc::gen::oneOf(rc::gen::element(-1.5F, 0.0F, 2.0F), rc::gen::arbitrary<float>());
    const auto keys = *rc::gen::container<std::vector<Key>>(rc::gen::pair(layers, depths));
    std::vector<int> expected(keys.size());
    for (std::size_t index = 0; index < keys.size(); ++index) expected[index] = static_cast<int>(index);
    std::sort(expected.begin(), expected.end(),
              [&](int a, int b) { return std::pair(keys[a], a) < std::pair(keys[b], b); });
    RC_ASSERT(drawing_order(keys) == expected);
}

}  // namespace
}  // namespace bestiary::test

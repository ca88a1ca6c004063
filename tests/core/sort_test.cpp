#include "core/sort.h"

#include <vector>

#include <gtest/gtest.h>

#include "core/random.h"

namespace bestiary::core {
namespace {

TEST(ShellSort, AgreesWithTheStandardSortAtEveryLength) {
    for (std::uint32_t length = 0; length < 300; ++length) {
        std::vector<std::uint64_t> items(length);
        for (std::uint32_t i = 0; i < length; ++i) items[i] = random_bits(1, length, i) % 200;
        std::vector<std::uint64_t> expected = items;
        std::ranges::sort(expected, std::greater<>());
        shell_sort(items.begin(), items.end(), std::greater<>());
        ASSERT_EQ(items, expected);
    }
}

TEST(ShellSort, ComparesALongListNearlyAsSeldomAsAQuicksort) {
    constexpr std::uint32_t length = 1 << 15;
    std::vector<std::uint64_t> items(length);
    for (std::uint32_t i = 0; i < length; ++i) items[i] = random_bits(1, 0, i);
    std::uint32_t comparisons = 0;
    shell_sort(items.begin(), items.end(), [&](std::uint64_t a, std::uint64_t b) { return ++comparisons, a < b; });
    EXPECT_TRUE(std::ranges::is_sorted(items));
    EXPECT_LT(comparisons, 2 * 15 * length);
}

}  // namespace
}  // namespace bestiary::core

// Tests the fixed-point numbers, vectors and angles.
#include <cmath>

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <bestiary/math.h>

#include "core/random.h"

namespace bestiary {

using namespace core;

namespace {

constexpr double radians_per_unit = 6.283185307179586 / 65536;

TEST(Saturation, HoldsForWholeNumbersAndTimesToo) {
    EXPECT_EQ(Fixed(600'000).raw, INT32_MAX);
    EXPECT_EQ(Fixed(-600'000).raw, -INT32_MAX);
    EXPECT_EQ(Time::ticks(100'000'000).raw, INT32_MAX);
    EXPECT_EQ((Time::ms(5) + Time::ms(-2)).raw, Time::ms(3).raw);
}

TEST(Fixed, SaturatesAndDividesByZeroToZero) {
    EXPECT_EQ((Fixed(500'000) + 500'000).raw, INT32_MAX);
    EXPECT_EQ((Fixed(-1000) * 1000).raw, -INT32_MAX);
    EXPECT_TRUE(Fixed(3) / 0 == 0);
    EXPECT_TRUE(Fixed(3) / 2 == 1.5);
    EXPECT_EQ(Fixed(-0.5).floor(), -1);
}

TEST(Number, TenTenthsMakeOne) {
    Number health = 1;
    for (int i = 0; i < 10; ++i) health = health - 0.1;
    EXPECT_EQ(health.raw, 0);
}

TEST(Number, AgreesWithLongDoubleOrSaturates) {
    EXPECT_TRUE(rc::check([](std::int64_t a, std::int64_t b) {
        RC_PRE(a != INT64_MIN && b != INT64_MIN);
        const auto agrees = [](Number got, long double exact) {
            const long double limited = std::fmin(std::fmax(exact, -INT64_MAX * 1.0L), INT64_MAX * 1.0L);
            return std::fabs(got.raw - limited) <= 2 + std::fabs(limited) * 1e-6L;
        };
        const Number x = Number::from_raw(a), y = Number::from_raw(b);
        const long double wide = a;
        RC_ASSERT(agrees(x + y, wide + b));
        RC_ASSERT(agrees(x * y, wide * b / Number::one));
        RC_ASSERT(agrees(x / y, b == 0 ? 0 : wide * Number::one / b));
    }));
}

TEST(Number, KeepsEveryFixed) {
    EXPECT_TRUE(rc::check(
        [](std::int32_t raw) { RC_ASSERT(Number(Fixed::from_raw(raw)).to_fixed() == Fixed::from_raw(raw)); }));
}

TEST(Time, HoldsTicksAndMillisecondsExactly) {
    EXPECT_EQ(Time::ticks(3).raw, Time::ms(50).raw);
    EXPECT_EQ(Time::ticks(6).in_seconds().raw, Number(0.1).raw);
    EXPECT_EQ(Time::seconds(2.5).raw, Time::ticks(150).raw);
}

TEST(Angle, UnitVectorsAreWithinOneStepOfTheTruth) {
    for (int raw = 0; raw < 65536; ++raw) {
        const Vec2 unit = unit_vector({static_cast<std::uint16_t>(raw)});
        ASSERT_NEAR(unit.x.raw, 4096 * std::cos(raw * radians_per_unit), 0.6) << raw;
        ASSERT_NEAR(unit.y.raw, 4096 * std::sin(raw * radians_per_unit), 0.6) << raw;
    }
}

TEST(Angle, OfAnyVectorIsWithinOneStepOfTheTruth) {
    EXPECT_TRUE(rc::check([](std::int32_t x, std::int32_t y) {
        const double error =
            angle_of({Fixed::from_raw(x), Fixed::from_raw(y)}).raw - std::atan2(y, x) / radians_per_unit;
        RC_ASSERT(std::fabs(std::remainder(error, 65536)) < 1);
    }));
    EXPECT_EQ(angle_of({-3, 3}).in_degrees(), 135);
    EXPECT_EQ(Angle::degrees(-90).in_degrees(), 270);
}

TEST(Vec2, TakesANewLengthHoweverShortOrLong) {
    EXPECT_TRUE(length({300'000, 400'000}) == 500'000);
    EXPECT_TRUE(with_length({300'000, -400'000}, 5) == (Vec2{3, -4}));
    EXPECT_NEAR(length(with_length({Fixed::from_raw(1), Fixed::from_raw(1)}, 10)).to_double(), 10, 0.002);
}

TEST(Random, FillsItsRangeEvenly) {
    std::array<int, 6> counts{};
    for (std::uint32_t i = 0; i < 60'000; ++i) ++counts.at(random_between(random_bits(1, i % 100, i / 100), 5, 0));
    for (const int count : counts) EXPECT_NEAR(count, 10'000, 400);
}

}  // namespace
}  // namespace bestiary

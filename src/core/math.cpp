// Implements <bestiary/math.h>. Every result is exact or is computed with integers, so it is the same on every machine.
#include <bestiary/math.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

#include "core/roots.h"

namespace bestiary {

using namespace core;

namespace {

constexpr int quarter_turn = 1 << 14;

// Adds `amount` to a number's magnitude. It has no branch, because signs are unpredictable.
std::int64_t away_from_zero(std::int64_t number, std::int64_t amount) { return number + (number >> 63 | 1) * amount; }

std::int64_t divide_to_nearest(std::int64_t top, std::int64_t bottom) {
    return away_from_zero(top, bottom / 2) / bottom;
}

// Returns `top / bottom`, for a positive `bottom`. For small enough numbers, dividing doubles gives exactly the same
// result, and is much faster on many CPUs.
std::int64_t quotient(std::int64_t top, std::int64_t bottom) {
    constexpr std::int64_t exact = std::int64_t{1} << 52;
    if (std::abs(top) >= exact || bottom >= exact) return top / bottom;
    return static_cast<std::int64_t>(static_cast<double>(top) / static_cast<double>(bottom));
}

// Neither factor may be negative.
std::int64_t saturated_product(std::int64_t a, std::int64_t b) {
    return a != 0 && b > INT64_MAX / a ? INT64_MAX : a * b;
}

// Gives `magnitude` the sign of the product of `a` and `b`.
Number with_sign(Number magnitude, Number a, Number b) { return (a.raw < 0) == (b.raw < 0) ? magnitude : -magnitude; }

// Returns the square root, rounded down. The floating-point root is only a first guess, which the loops make exact.
std::int64_t whole_root(std::int64_t square) {
    auto root = static_cast<std::uint64_t>(static_cast<std::int64_t>(std::sqrt(static_cast<double>(square))));
    while (root * root > static_cast<std::uint64_t>(square)) --root;
    while ((root + 1) * (root + 1) <= static_cast<std::uint64_t>(square)) ++root;
    return static_cast<std::int64_t>(root);
}

std::int64_t raw_length(std::int64_t x, std::int64_t y) { return whole_root(x * x + y * y); }

// Evaluates a polynomial with only odd powers of x, where x and the coefficients have 30 bits of fraction.
template <std::size_t Terms>
std::int64_t odd_polynomial(std::int64_t x, const std::array<std::int64_t, Terms>& highest_first) {
    const std::int64_t square = (x * x) >> 30;
    std::int64_t sum = 0;
#pragma GCC unroll 8
    for (const std::int64_t coefficient : highest_first) sum = ((sum * square) >> 30) + coefficient;
    return (sum * x) >> 30;
}

// Converts to fixed point with 30 bits of fraction.
consteval std::int64_t q30(double value) { return static_cast<std::int64_t>(value * (1 << 30)); }

// The sine of each angle of a quarter turn, in the raw units of Fixed. Nearly every moving creature needs a few of them
// in each tick.
struct SineTable {
    std::array<std::int16_t, quarter_turn + 1> values;

    SineTable() {
        // The Taylor series of sin(x π / 2).
        constexpr std::array series{q30(0.00016044), q30(-0.00468175), q30(0.07969263), q30(-0.64596410),
                                    q30(1.57079633)};
        for (int angle = 0; angle <= quarter_turn; ++angle) {
            values[angle] = static_cast<std::int16_t>(
                divide_to_nearest(odd_polynomial(std::int64_t{angle} << 16, series), 1 << 18));
        }
    }

    // `angle` is in the units of Angle::raw, of which a full turn has 65,536.
    Fixed operator()(std::uint16_t angle) const {
        const int in_half = angle % (2 * quarter_turn), sign = 1 - angle / (2 * quarter_turn) * 2;
        return Fixed::from_raw(values[std::min(in_half, 2 * quarter_turn - in_half)] * sign);
    }
};

// Returns the angle of a slope from 0 to 1, in the units of Angle::raw.
int arctangent(std::int64_t rise, std::int64_t run) {
    // A minimax fit of atan(x), good to 1e-5 radians.
    constexpr std::array fit{q30(0.0208351), q30(-0.0851330), q30(0.1801410), q30(-0.3302995), q30(0.9998660)};
    constexpr std::int64_t radians_per_unit = q30(6.283185307179586 / 65536);
    if (rise == run) return quarter_turn / 2;
    return static_cast<int>(divide_to_nearest(odd_polynomial(quotient(rise << 30, run), fit), radians_per_unit));
}

}  // namespace

Number operator+(Number a, Number b) {
    if (b.raw > 0 && a.raw > INT64_MAX - b.raw) return Number::from_raw(INT64_MAX);
    if (b.raw < 0 && a.raw < -INT64_MAX - b.raw) return Number::from_raw(-INT64_MAX);
    return Number::from_raw(a.raw + b.raw);
}

Number operator*(Number a, Number b) {
    // The product is made in parts, because the whole of it would need 128 bits.
    const std::int64_t x = std::abs(a.raw), y = std::abs(b.raw);
    const std::int64_t fraction = x % Number::one;
    const Number magnitude = Number::from_raw(saturated_product(x / Number::one, y)) +
                             Number::from_raw(fraction * (y / Number::one)) +
                             Number::from_raw(divide_to_nearest(fraction * (y % Number::one), Number::one));
    return with_sign(magnitude, a, b);
}

Number operator/(Number a, Number b) {
    if (b.raw == 0) return 0;
    const std::int64_t x = std::abs(a.raw), y = std::abs(b.raw);
    const std::int64_t rest = x % y;
    const bool rest_fits = y < INT64_MAX / (2 * Number::one);
    const std::int64_t fraction = rest_fits ? divide_to_nearest(rest * Number::one, y) : rest / (y / Number::one);
    return with_sign(Number::from_raw(saturated_product(x / y, Number::one)) + Number::from_raw(fraction), a, b);
}

Time Time::seconds(Number count) {
    constexpr std::int64_t longest = std::int64_t{INT32_MAX} / per_second * Number::one;
    return {static_cast<std::int32_t>(
        divide_to_nearest(std::clamp<std::int64_t>(count.raw, 0, longest) * per_second, Number::one))};
}

Angle Angle::degrees(Number count) {
    constexpr std::int64_t turn = 360 * Number::one;
    return {static_cast<std::uint16_t>(divide_to_nearest(count.raw % turn * 65536, turn))};
}

Fixed core::root_of_product(Fixed a, Fixed b) {
    return Fixed::from_raw(whole_root(std::max<std::int64_t>(std::int64_t{a.raw} * b.raw, 0)));
}

Number core::square_root(Number square) {
    // A large number has no room for the factor that keeps six decimals in its root, so it keeps three.
    if (square.raw > INT64_MAX / Number::one) return Number::from_raw(whole_root(square.raw) * 1000);
    return Number::from_raw(whole_root(std::max<std::int64_t>(square.raw, 0) * Number::one));
}

Number core::sine_of_degrees(Number degrees) {
    // The Taylor series of sin(x π / 2), with enough terms for six decimals.
    constexpr std::array series{q30(-0.0000035988), q30(0.0001604412),  q30(-0.0046817541),
                                q30(0.0796926262),  q30(-0.6459640975), q30(1.5707963268)};
    constexpr std::int64_t quarter = 90 * Number::one;
    const std::int64_t angle = (degrees.raw % (4 * quarter) + 4 * quarter) % (4 * quarter);
    const std::int64_t in_half = angle % (2 * quarter);
    const std::int64_t x = (std::min(in_half, 2 * quarter - in_half) << 30) / quarter;
    const Number magnitude = Number::from_raw(divide_to_nearest(odd_polynomial(x, series) * Number::one, 1 << 30));
    return angle < 2 * quarter ? magnitude : -magnitude;
}

Fixed length(Vec2 vector) { return Fixed::from_raw(raw_length(vector.x.raw, vector.y.raw)); }

Vec2 with_length(Vec2 vector, Fixed new_length) {
    std::int64_t x = vector.x.raw, y = vector.y.raw;
    if (x == 0 && y == 0) return {};
    // A short vector's own length is too coarse to divide by.
    if (std::abs(x) + std::abs(y) < (1 << 16)) {
        x *= 1 << 14;
        y *= 1 << 14;
    }
    const std::int64_t old_length = raw_length(x, y);
    const auto scaled = [&](std::int64_t part) {
        return Fixed::from_raw(quotient(away_from_zero(part * new_length.raw, old_length / 2), old_length));
    };
    return {scaled(x), scaled(y)};
}

Vec2 unit_vector(Angle angle) {
    static const SineTable sine;
    return {sine(static_cast<std::uint16_t>(angle.raw + quarter_turn)), sine(angle.raw)};
}

Angle angle_of(Vec2 vector) {
    const std::int64_t x = std::abs(std::int64_t{vector.x.raw}), y = std::abs(std::int64_t{vector.y.raw});
    if ((x | y) == 0) return {};
    // Branchless: which way a member of a crowd faces is unpredictable.
    const auto reflected = [](int angle, int sum, bool reflects) {
        return angle + (-int{reflects} & (sum - 2 * angle));
    };
    const std::int64_t excess = (y - x) & -std::int64_t{y > x};
    const int in_quarter = reflected(arctangent(y - excess, x + excess), quarter_turn, y > x);
    return {
        static_cast<std::uint16_t>(reflected(reflected(in_quarter, 2 * quarter_turn, vector.x < 0), 0, vector.y < 0))};
}

}  // namespace bestiary

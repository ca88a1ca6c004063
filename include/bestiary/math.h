/// Fixed-point numbers and geometry, which give the same results on every machine. Distances are in pixels, and y grows
/// downward.
#pragma once

#include <compare>
#include <cstdint>

namespace bestiary {

inline constexpr int ticks_per_second = 60;

namespace detail {
/// Clamps to ±INT32_MAX, so that the result can always be negated.
constexpr std::int32_t clamped_to_int32(std::int64_t value) {
    return static_cast<std::int32_t>(value < -INT32_MAX ? -INT32_MAX : value > INT32_MAX ? INT32_MAX : value);
}

#if defined(__EMSCRIPTEN__) && defined(__OPTIMIZE_SIZE__)
// A web page's runtime saturates in thousands of places, and the clamp takes 40 bytes in each. A call takes 3, and the
// browser inlines it again where it is made often.
[[gnu::noinline]] constexpr std::int32_t saturated_by_call(std::int64_t value) { return clamped_to_int32(value); }
[[gnu::always_inline]] constexpr std::int32_t saturated(std::int64_t value) {
    return __builtin_constant_p(value) ? clamped_to_int32(value) : saturated_by_call(value);
}
#else
constexpr std::int32_t saturated(std::int64_t value) { return clamped_to_int32(value); }
#endif
}  // namespace detail

/// A fixed-point position or length, in steps of 1/4096 of a pixel. Its range is ±524,288 pixels.
struct Fixed {
    static constexpr int fraction_bits = 12;
    static constexpr std::int32_t one = 1 << fraction_bits;

    std::int32_t raw = 0;

    constexpr Fixed() = default;
    constexpr Fixed(int whole) : raw(detail::saturated(std::int64_t{whole} * one)) {}
    /// Accepts only constants, because a float that is computed at run time could differ between machines.
    consteval Fixed(double literal) : raw(static_cast<std::int32_t>(literal * one + (literal < 0 ? -0.5 : 0.5))) {}

    static constexpr Fixed from_raw(std::int64_t raw) {
        Fixed value;
        value.raw = detail::saturated(raw);
        return value;
    }

    constexpr int floor() const { return raw >> fraction_bits; }
    constexpr double to_double() const { return static_cast<double>(raw) / one; }

    // Arithmetic saturates, rounds towards 0 so that left and right behave alike, and gives 0 for x / 0.
    friend constexpr Fixed operator-(Fixed a) { return from_raw(-std::int64_t{a.raw}); }
    friend constexpr Fixed operator+(Fixed a, Fixed b) { return from_raw(std::int64_t{a.raw} + b.raw); }
    friend constexpr Fixed operator-(Fixed a, Fixed b) { return from_raw(std::int64_t{a.raw} - b.raw); }
    friend constexpr Fixed operator*(Fixed a, Fixed b) { return from_raw(std::int64_t{a.raw} * b.raw / one); }
    friend constexpr Fixed operator/(Fixed a, Fixed b) {
        return b.raw == 0 ? Fixed() : from_raw(std::int64_t{a.raw} * one / b.raw);
    }
    constexpr Fixed& operator+=(Fixed other) { return *this = *this + other; }
    constexpr Fixed& operator-=(Fixed other) { return *this = *this - other; }
    friend constexpr bool operator==(Fixed a, Fixed b) { return a.raw == b.raw; }
    friend constexpr std::strong_ordering operator<=>(Fixed a, Fixed b) { return a.raw <=> b.raw; }
};

constexpr Fixed abs(Fixed value) { return value.raw < 0 ? -value : value; }

/// A number in the rule language, such as health or a score. It counts millionths, so ten times 0.1 is exactly 1.
/// Its range is about ±9.2 × 10¹². Arithmetic saturates, and x / 0 is 0.
struct Number {
    static constexpr std::int64_t one = 1'000'000;

    std::int64_t raw = 0;

    constexpr Number() = default;
    constexpr Number(int whole) : raw(whole * one) {}
    consteval Number(double literal) : raw(static_cast<std::int64_t>(literal * one + (literal < 0 ? -0.5 : 0.5))) {}
    constexpr explicit Number(Fixed value) : raw(value.raw * one / Fixed::one) {}

    static constexpr Number from_raw(std::int64_t raw) {
        Number value;
        value.raw = raw;
        return value;
    }

    /// Rounds to the nearest `Fixed`.
    constexpr Fixed to_fixed() const {
        constexpr std::int64_t limit = one << 20;
        const std::int64_t clamped = raw < -limit ? -limit : raw > limit ? limit : raw;
        return Fixed::from_raw((clamped * Fixed::one + (raw < 0 ? -one : one) / 2) / one);
    }
    constexpr double to_double() const { return static_cast<double>(raw) / one; }

    friend constexpr Number operator-(Number a) { return from_raw(-a.raw); }
    friend Number operator+(Number a, Number b);
    friend Number operator-(Number a, Number b) { return a + -b; }
    friend Number operator*(Number a, Number b);
    friend Number operator/(Number a, Number b);
    Number& operator+=(Number other) { return *this = *this + other; }
    Number& operator-=(Number other) { return *this = *this - other; }
    friend constexpr bool operator==(Number a, Number b) { return a.raw == b.raw; }
    friend constexpr std::strong_ordering operator<=>(Number a, Number b) { return a.raw <=> b.raw; }
};

/// A duration. Its unit is 1/3000 s, which represents both ticks and milliseconds exactly. Its range is 8 days.
struct Time {
    static constexpr int per_second = 3000;

    std::int32_t raw = 0;

    static constexpr Time ms(int count) { return {detail::saturated(std::int64_t{count} * (per_second / 1000))}; }
    static constexpr Time ticks(int count) {
        return {detail::saturated(std::int64_t{count} * (per_second / ticks_per_second))};
    }
    static Time seconds(Number count);  ///< Rounds to the nearest unit.

    constexpr Number in_seconds() const { return Number::from_raw(raw * Number::one / per_second); }
    constexpr double in_ms() const { return raw * 1000.0 / per_second; }

    friend constexpr Time operator+(Time a, Time b) { return {detail::saturated(std::int64_t{a.raw} + b.raw)}; }
    friend constexpr bool operator==(Time a, Time b) { return a.raw == b.raw; }
    friend constexpr std::strong_ordering operator<=>(Time a, Time b) { return a.raw <=> b.raw; }
};

/// A direction, in units of 1/65536 of a turn. 0 points right, and angles grow clockwise.
struct Angle {
    std::uint16_t raw = 0;

    static Angle degrees(Number count);  ///< Rounds to the nearest unit.

    constexpr double in_degrees() const { return raw * 360.0 / 65536; }
    /// Returns this direction flipped horizontally.
    constexpr Angle mirrored() const { return {static_cast<std::uint16_t>(32768 - raw)}; }

    friend constexpr bool operator==(Angle a, Angle b) { return a.raw == b.raw; }
};

/// A position, offset or velocity.
struct Vec2 {
    Fixed x;
    Fixed y;

    friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vec2 operator*(Vec2 a, Fixed factor) { return {a.x * factor, a.y * factor}; }
    constexpr Vec2& operator+=(Vec2 other) { return *this = *this + other; }
    constexpr Vec2& operator-=(Vec2 other) { return *this = *this - other; }
    friend constexpr bool operator==(Vec2 a, Vec2 b) { return a.x == b.x && a.y == b.y; }
};

/// An axis-aligned box. It includes its left and top edges, and excludes its right and bottom edges.
struct Box {
    Fixed x;
    Fixed y;
    Fixed width;
    Fixed height;

    constexpr Fixed right() const { return x + width; }
    constexpr Fixed bottom() const { return y + height; }
    constexpr Vec2 centre() const { return {x + width / 2, y + height / 2}; }
    constexpr Box moved(Vec2 by) const { return {x + by.x, y + by.y, width, height}; }
    /// Returns this box reflected in the line x = 0.
    constexpr Box mirrored() const { return {-right(), y, width, height}; }

    friend constexpr bool operator==(const Box& a, const Box& b) {
        return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
    }
};

/// A position in whole pixels or tiles.
struct Point {
    int x = 0;
    int y = 0;
    bool operator==(const Point&) const = default;
};

/// A size in whole pixels or tiles.
struct Size {
    int width = 0;
    int height = 0;
    bool operator==(const Size&) const = default;
};

/// A rectangle in whole pixels or tiles.
struct Rect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
    bool operator==(const Rect&) const = default;
};

Fixed length(Vec2 vector);
Vec2 with_length(Vec2 vector, Fixed new_length);  ///< Rescales a vector. A zero vector stays zero.
Vec2 unit_vector(Angle angle);
Angle angle_of(Vec2 vector);  ///< Returns a vector's direction, or 0 for a zero vector.

}  // namespace bestiary

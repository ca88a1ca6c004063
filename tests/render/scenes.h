// Atlases and draw lists for the renderer's tests.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <ostream>

#include <gtest/gtest.h>

#include <bestiary/draw_list.h>
#include <bestiary/image.h>

#include "core/random.h"

namespace bestiary {

using namespace core;

std::ostream& operator<<(std::ostream& stream, const Color& color);

namespace test {

inline constexpr Color magenta{255, 0, 255, 255};

// Puts a premultiplied picture on a page of its own, with magenta all round it.
PictureId add_picture(Atlas& atlas, const Image& picture, int border = 3);

class Dice {
public:
    explicit Dice(std::uint64_t seed) : seed_(seed) {}
    int roll(int low, int high) { return static_cast<int>(random_between(random_bits(seed_, 0, rolls_++), low, high)); }
    bool one_in(int odds) { return roll(1, odds) == 1; }
    float real(float low, float high) { return low + (high - low) * static_cast<float>(roll(0, 100'000)) / 100'000; }
    std::uint8_t byte() { return static_cast<std::uint8_t>(roll(0, 255)); }
    Color color() { return {byte(), byte(), byte(), byte()}; }

private:
    std::uint64_t seed_;
    std::uint32_t rolls_ = 0;
};

// Pictures of many sizes, opaque, translucent and mixed; some fill their page to its edges.
Atlas varied_atlas();
Quad random_quad(Dice& dice, const Atlas& atlas, Size target);
// Makes a quad a blit, unless it is between pixels in a way that rules that out.
void make_like_a_blit(Dice& dice, Quad& quad);
DrawList random_list(Dice& dice, const Atlas& atlas, Size size, int quads);

// Adds the four edges of a wall.
void add_block(Lighting& lighting, FloatPair corner, FloatPair size);

// Each of these gives the list one feature, with random settings. Zoom and grading move its last quad to the interface.
void add_random_blends(Dice& dice, DrawList& list);
void add_random_lighting(Dice& dice, DrawList& list);
void add_random_zoom(Dice& dice, DrawList& list);
void add_random_grading(Dice& dice, DrawList& list);
inline constexpr std::array random_features{add_random_blends, add_random_zoom, add_random_lighting,
                                            add_random_grading};

// Gives the list a first-person scene, with every kind of surface and billboard.
void add_random_scene(Dice& dice, const Atlas& atlas, DrawList& list);

// Runs `check` once with each instruction set that this CPU has.
void for_each_simd_target(const std::function<void()>& check);

// Names the first pixel that differs.
testing::AssertionResult same_pixels(const Image& actual, const Image& expected);

}  // namespace test
// Draws a whole list with the scalar renderer, which the others must match.
Image draw_reference(const DrawList& list, const Atlas& atlas);

}  // namespace bestiary

// The pictures that rules leave in the world, which fade by themselves. No rule can read them. A colour is stored as
// its Value, where 0 is `none`.
#pragma once

#include "model/game.h"
#include "sim/layer.h"

namespace bestiary::sim {

// A copy of a creature's picture at one moment. The keys that are not stored here are those of its kind's file.
struct Afterimage {
    std::int64_t began = 0;  // The value of Globals::clock when it was made.
    Value palette = no_name;
    Vec2 at;
    Fixed lift;  // It includes the creature's `z`.
    Fixed scale;
    Time life;
    std::uint32_t tint = 0;
    std::uint32_t color = 0;  // The colour of the silhouette, if it is one.
    KindId kind{};
    ClipId clip = 0;
    std::uint16_t direction = 0;
    std::uint16_t frame = 0;
    Angle heading;
    std::uint16_t alpha = 255;
};

// A text that rises from a point of the level.
struct FloatingText {
    std::int64_t began = 0;  // The value of Globals::clock when it appeared.
    // The value of the element's `variant_key` at that time, and then that of each placeholder.
    std::array<Value, limits::floating_placeholders + 1> values{};
    Vec2 at;
    Fixed lift;  // How many pixels above `at` it starts.
    Time life;
    std::uint32_t color = 0;
    std::uint32_t element = 0;  // An index into Interface::floating_texts.
    std::uint32_t over = 0;     // The serial of the creature over which it appeared, or 0.
    std::uint32_t pushed = 0;   // By how many pixels of the screen later texts have pushed it up.
};

}  // namespace bestiary::sim

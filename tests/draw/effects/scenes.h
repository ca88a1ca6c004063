// A small scene in each of the four views, and ways to measure its picture.
#pragma once

#include <algorithm>

#include <bestiary/play.h>
#include <bestiary/save.h>

#include "support/stage.h"

namespace bestiary::test {

using testing::HasSubstr;

inline constexpr Color grey{100, 100, 100, 255};
inline constexpr Color yellow{255, 255, 0, 255};
inline constexpr std::array every_view{"top", "side", "isometric", "first-person"};

inline int count_of(const Image& image, Color color) {
    return static_cast<int>(std::count(image.pixels.begin(), image.pixels.end(), color));
}

// Returns the bounds of the pixels that pass a test.
template <typename Test>
Rect bounds_where(const Image& image, Test test) {
    Point low{image.width, image.height}, high{0, 0};
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            if (!test(x, y)) continue;
            low = {std::min(low.x, x), std::min(low.y, y)};
            high = {std::max(high.x, x + 1), std::max(high.y, y + 1)};
        }
    }
    return high == Point{} ? Rect{} : Rect{low.x, low.y, high.x - low.x, high.y - low.y};
}

inline Rect bounds_of(const Image& image, Color color) {
    return bounds_where(image, [&](int x, int y) { return image.at(x, y) == color; });
}

// Returns the bounds of all that is not the grey background.
inline Rect drawn_in(const Image& image) {
    return bounds_where(image, [&](int x, int y) { return image.at(x, y) != grey; });
}

// A game whose picture is plain grey, apart from the creature "a". "red.png" is a square of 10 pixels.
inline Draft scene(const std::string& view, const std::string& creature, const std::string& keys = "") {
    return Draft()
        .file("red.png", png(Image({10, 10}, red)))
        .creature("eye", "team = 'players'\nvisible = false\nbody.gravity = 0")
        .creature("a", creature)
        .game("view = '" + view + "'\nbackground = '#646464'\nfloor = false\nfog_distance = 0\n" + keys);
}

// In the first person, "a" is three tiles in front of the eye.
struct Shown : Stage {
    explicit Shown(const Content& content, int degrees = 0)
        : Stage(content), eye(spawn("eye", {112, 90})), a(spawn("a", {160, 90}, degrees)) {
        run();
    }
    explicit Shown(const Draft& draft, int degrees = 0) : Shown(draft.content(), degrees) {}

    Image picture() const { return screenshot(world); }

    CreatureId eye;
    CreatureId a;
};

inline Image picture_of(const Draft& draft, int degrees = 0) { return Shown(draft, degrees).picture(); }

inline Content through_a_bundle(const Draft& draft) {
    return load_bundle(make_bundle(draft.content()).or_exit()).or_exit();
}

}  // namespace bestiary::test

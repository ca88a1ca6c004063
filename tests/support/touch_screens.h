// Phones and a tablet, with the controls where an exported page puts them.
#pragma once

#include <string>
#include <vector>

#include "host/touch/free_space.h"
#include "host/touch/touch_layout.h"

namespace bestiary::test {

using namespace host;

// `size` and `safe` are in points. An upright phone has the note that asks to turn it.
inline TouchScreen touch_screen(Size size, Rect safe, double point) {
    const auto pixels = [&](int length) { return static_cast<int>(length * point); };
    const auto box = [&](int x, int y, int width, int height) {
        return Rect{pixels(x), pixels(y), pixels(width), pixels(height)};
    };
    const int right = right_of(safe), bottom = bottom_of(safe);
    TouchScreen device{.size = {pixels(size.width), pixels(size.height)},
                       .pixels_per_point = point,
                       .safe = box(safe.x, safe.y, safe.width, safe.height),
                       .controls = {box(safe.x + 16, bottom - 136, 120, 120), box(right - 84, bottom - 84, 68, 68),
                                    box(right - 162, bottom - 84, 68, 68), box(right - 84, bottom - 162, 68, 68)},
                       .page_buttons = {box(right - 54, safe.y + 10, 44, 98)}};
    if (size.width < 600) device.page_buttons.push_back(box(safe.x + 10, safe.y + 10, size.width - 74, 44));
    return device;
}

inline const TouchScreen upright_phone = touch_screen({390, 664}, {0, 47, 390, 583}, 3);
inline const TouchScreen sideways_phone = touch_screen({844, 390}, {47, 0, 750, 369}, 3);
inline const TouchScreen tablet = touch_screen({1180, 820}, {0, 24, 1180, 776}, 2);
inline const std::vector<TouchScreen> touch_screens{upright_phone,
                                                    sideways_phone,
                                                    tablet,
                                                    touch_screen({664, 390}, {47, 0, 570, 369}, 3),
                                                    touch_screen({360, 640}, {0, 0, 360, 640}, 2),
                                                    touch_screen({800, 360}, {32, 0, 768, 360}, 2.625),
                                                    touch_screen({820, 1180}, {0, 24, 820, 1136}, 2)};

// Returns one line for each way in which the layout fails a player: text under 12 points, a target under 44, or an
// element that is outside the safe area, under a control or on top of another element. Offsets may put elements of one
// anchor on top of each other.
inline std::string faults_of(const Game& game, const TouchLayout& layout, const TouchScreen& device,
                             bool has_controls) {
    std::string faults;
    std::vector<Rect> covered = device.page_buttons;
    if (has_controls) covered.insert(covered.end(), device.controls.begin(), device.controls.end());
    Rect reachable = device.safe;
    reachable.height += layout.overflow;
    for (const SizedElement& sized : layout.elements) {
        const Element& element = *sized.simulated.element;
        const ShapedTexts& texts = game.package.shaped_texts;
        const auto check = [&](bool is_right, const std::string& fault) {
            if (!is_right) faults += (element.text ? texts.texts[*element.text].source : "a picture") + fault + "\n";
        };
        // No font of these tests has lines that are more than 1.2 times its size.
        check(!element.text || texts.fonts[element.font].height / 1.2 * sized.scale >= 12 * device.pixels_per_point,
              " is too small");
        check(!sized.is_target() || std::min(sized.box.width, sized.box.height) >= 44 * device.pixels_per_point,
              " is hard to tap");
        check(intersection(sized.box, reachable) == sized.box, " is outside the safe area");
        for (const Rect& box : covered) check(!intersect(sized.box, box), " is covered");
        for (const SizedElement& other : layout.elements) {
            const bool is_meant =
                other.simulated.element->at == element.at && intersect(other.simulated.box, sized.simulated.box);
            check(is_meant || !intersect(other.box, sized.box), " overlaps another element");
        }
    }
    return faults;
}

}  // namespace bestiary::test

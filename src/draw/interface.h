// The parts of a frame that a host can draw separately. A touch screen uses them to lay out the HUD, the screens and
// speech for its own size; see host/touch.
#pragma once

#include <algorithm>
#include <functional>

#include <bestiary/draw.h>

#include "draw/text.h"
#include "sim/ui/layout.h"

namespace bestiary::draw {

// Receives the slot of a creature that is speaking, and where the middle of the bubble's bottom edge belongs, in screen
// coordinates.
using SpeechVisitor = std::function<void(Slot speaker, Point anchor)>;

// Returns what a creature says. The host's notices are drawn as speech too: `game_slot` stands for the one about an
// unmapped gamepad, and `level_slot` for the one about a failed save.
const Element& speech_of(const Simulation& sim, Slot speaker);
// Calls `speak` for the notices about an unmapped gamepad and a failed save, if they should be shown. Call it last,
// because they are drawn over everything else.
void find_host_notices(const Simulation& sim, const DevicesInUse& devices, Size view, const SpeechVisitor& speak);

// Clears the list, and draws the level and its creatures into it as `camera` sees them. It calls `speak` for each
// speech bubble or subtitle, and leaves drawing them to that function. It does not draw the interface, and does not
// sort.
void draw_world(const Simulation& sim, const Camera& camera, const DrawOptions& options, const SpeechVisitor& speak,
                DrawList& list);

// What one element shows.
struct ElementContent {
    Parts parts;
    Fixed icon_scale;
    Align align = Align::left;
    std::optional<Text> wrapped;  // If set, it is drawn in place of the element's text.
};

// Returns an element's content at the size that the game gave it. The placeholders in its text are evaluated with
// `self` as the current creature.
ElementContent content_of(const Simulation& sim, const Element& element, const DevicesInUse& devices,
                          Slot self = game_slot);

// Draws one element. The boxes of `placed` are in the list's pixels.
void draw_element(const Simulation& sim, const Placed& placed, const ElementContent& content, bool is_selected,
                  float opacity, DrawList& list);

struct ShownScreen {
    const OpenScreen& open;
    const Screen& screen;
    float opacity = 1;  // It rises from 0 to 1 during the screen's `delay`.
    int selected = -1;  // The index of the highlighted menu item, or -1 for none.
};

// Calls `visit` for each visible screen, from back to front. A screen that has a menu hides the screens below it,
// because overlapping menus are unreadable.
template <typename Visit>
void each_shown_screen(const Simulation& sim, Visit visit) {
    const std::vector<Screen>& screens = sim.game->interface.screens;
    for (const OpenScreen& open : sim.screens) {
        const auto has_menu = [&](const OpenScreen& above) { return !screens[above.id].menu.empty(); };
        if (std::any_of(&open + 1, sim.screens.data() + sim.screens.size(), has_menu)) continue;
        const Screen& screen = screens[open.id];
        if (open.age >= screen.delay) {
            visit(ShownScreen{open, screen, 1, open.selected});
        } else {
            visit(ShownScreen{open, screen, static_cast<float>(open.age.raw) / static_cast<float>(screen.delay.raw)});
        }
    }
}

}  // namespace bestiary::draw

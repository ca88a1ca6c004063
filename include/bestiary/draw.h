/// Builds the draw list for a world. Drawing never changes the world.
#pragma once

#include <optional>

#include <bestiary/draw_list.h>
#include <bestiary/world.h>

namespace bestiary {

struct DrawOptions {
    /// Interpolates positions for smooth motion: 0 draws the previous tick, and 1 draws the current tick.
    float between = 1;
    /// Adds the debug overlay, which outlines bodies, hurtboxes, active hitboxes, patrol routes and a map's walls, and
    /// shows lines of sight and platformers' planned paths. A first-person game is then drawn from above.
    bool overlay = false;
    /// The size of the picture in pixels; by default, the game's screen size. Another size shows more or less of the
    /// level around the same centre.
    std::optional<Size> size;
    /// Decides which key or button `{key(jump)}` in a text names. By default, that of a US keyboard.
    DevicesInUse devices;
    /// If set, it is drawn in place of the darkness that `fade` has made, from 0 to 1. A window uses it to slow down
    /// sudden fades for a player who has asked for less flashing.
    std::optional<float> darkness;
    /// If false, light, colour grading, the vignette and flashes are left out, so that a dark level can be read as a
    /// map.
    bool lit = true;
};

/// Replaces the contents of `list` with the world's picture, sorted and ready to render.
void build_draw_list(const World& world, const DrawOptions& options, DrawList& list);

}  // namespace bestiary

/// Builds the draw list for a world. Drawing never changes the world.
#pragma once

#include <optional>

#include <bestiary/draw_list.h>
#include <bestiary/world.h>

namespace bestiary {

/// The values of `Quad::layer` in a world's draw list, from back to front. A creature is drawn on the layer that its
/// `layer` key gives, from -100 to 100. A Tiled or LDtk map's layers lie either behind the creatures, between
/// `backdrop_layer` and `tile_layer`; or among them, on layer 0; or in front of them, below `overlay_layer`.
inline constexpr int backdrop_layer = -3000;
inline constexpr int tile_layer = -2000;
inline constexpr int shadow_layer = -1000;
inline constexpr int overlay_layer = 1000;
inline constexpr int interface_layer = 2000;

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
};

/// Replaces the contents of `list` with the world's picture, sorted and ready to render.
void build_draw_list(const World& world, const DrawOptions& options, DrawList& list);

}  // namespace bestiary

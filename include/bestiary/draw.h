/// From a world to a draw list. Drawing never changes the world.
#pragma once

#include <optional>

#include <bestiary/draw_list.h>
#include <bestiary/world.h>

namespace bestiary {

/// The layers of a world's draw list. A creature's is its `layer` key, from -100 to 100. Those of an editor's map lie
/// between the backdrop and the tiles, at 0, or between the creatures and the overlay.
inline constexpr int backdrop_layer = -3000;
inline constexpr int tile_layer = -2000;
inline constexpr int shadow_layer = -1000;
inline constexpr int overlay_layer = 1000;
inline constexpr int interface_layer = 2000;

struct DrawOptions {
    float between = 1;         ///< How far from the tick before (0) to the present one (1).
    bool overlay = false;      ///< Outlines bodies, hurt boxes, live hit boxes, routes and a map's walls, from above.
    std::optional<Size> size;  ///< Default: the game's. Another shows more or less around the same centre.
};

/// Replaces what `list` held, and sorts it.
void build_draw_list(const World& world, const DrawOptions& options, DrawList& list);

}  // namespace bestiary

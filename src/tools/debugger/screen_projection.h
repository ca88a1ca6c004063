// Converts positions in the level to positions in the GUI, in every view including the first person. The inspector uses
// this to pick a creature with the mouse and to draw over the game.
#pragma once

#include <optional>
#include <vector>

#include <bestiary/draw_list.h>

#include "sim/state/simulation.h"
#include "tools/layer.h"

namespace bestiary::tools {

// Returns up to `max_count` creatures that are on or near the screen, nearest to its centre first. In the first person,
// distance is measured from the camera.
std::vector<Slot> nearest_in_view(const Simulation& sim, std::size_t max_count);

class ScreenProjection {
public:
    // A rectangle in GUI pixels, from its top left corner to its bottom right.
    struct Area {
        FloatPair low;
        FloatPair high;
    };

    // `list` is the frame's draw list, `corner` is the top left corner of the part of the level that it shows, and
    // `game_area` is where the frame appears in the GUI.
    ScreenProjection(const Simulation& sim, const DrawList& list, Point corner, Area game_area)
        : sim_(sim), list_(list), corner_(corner), game_area_(game_area) {}

    bool is_first_person() const { return !list_.scene.cells.empty(); }
    // Converts a position on the ground to GUI pixels. Returns nothing if it is behind the first-person camera, or less
    // than a quarter of a tile in front of it.
    std::optional<FloatPair> project(Vec2 ground) const;
    // Returns the bounds of a creature's sprite, or of its body if it has no sprite. Returns nothing if the creature is
    // hidden from the first-person camera.
    std::optional<Area> area_of(Slot slot) const;
    // Returns the creature at a point in the GUI, or a null id.
    CreatureId pick(FloatPair point) const;

private:
    // A position in the draw list's pixels. `scale` is how many of those one pixel of the level covers there.
    struct Projected {
        FloatPair at;
        float scale = 1;
    };
    std::optional<Projected> project_to_list(Vec2 ground) const;
    FloatPair to_gui(FloatPair in_list) const;

    const Simulation& sim_;
    const DrawList& list_;
    Point corner_;
    Area game_area_;
};

}  // namespace bestiary::tools

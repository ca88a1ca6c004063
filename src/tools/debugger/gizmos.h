// Works out the gizmos that are drawn over the game: the ghosts (translucent copies that show where creatures went
// before an edit) and their trails, and the selected creature's hitboxes, field of view, path and state label.
#pragma once

#include "tools/debugger/ghosts.h"
#include "tools/debugger/screen_projection.h"

namespace bestiary::tools {

// The shapes that are drawn at the window's own resolution. All lengths are in GUI pixels.
struct Gizmos {
    struct Line {
        std::vector<FloatPair> points;  // There are at least two.
        Color color;
        float width = 1;
    };
    struct Dot {
        FloatPair at;
        Color color;
        float radius = 1;
    };
    // The name of the selected creature's state, on a tag that points down to `tip`.
    struct Label {
        FloatPair tip;
        std::string text;
    };

    ScreenProjection projection;  // For picking a creature with the mouse. Use it before the draw list is shown.
    std::vector<Line> lines;
    std::vector<Dot> dots;
    std::optional<Label> label;
};

// Adds the ghosts and the hitboxes to `list`, except in the first person, and returns the other shapes. `ghosts` may be
// null. `between` is the fraction of a tick, from 0 to 1, by which positions are interpolated.
Gizmos make_gizmos(const Simulation& sim, CreatureId selected, const Ghosts* ghosts, float between,
                   ScreenProjection::Area game_area, DrawList& list);

}  // namespace bestiary::tools

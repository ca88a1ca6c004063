// Between places in the level and places in the window, for pointing at creatures and drawing over them.
#pragma once

#include <optional>
#include <vector>

#include <bestiary/draw_list.h>

#include "sim/state/simulation.h"
#include "tools/layer.h"

namespace bestiary::tools {

// Those about the middle of the picture, the nearest first.
std::vector<Slot> nearest_in_view(const Simulation& sim, std::size_t most);

class Lens {
public:
    struct Area {
        FloatPair low;
        FloatPair high;
    };

    // The list shows the world, `corner` is that of its canvas, and `stage` is where it is put.
    Lens(const Simulation& sim, const DrawList& list, Point corner, Area stage)
        : sim_(sim), list_(list), corner_(corner), stage_(stage) {}

    bool is_first_person() const { return !list_.scene.cells.empty(); }
    // Nothing if it is behind the eye.
    std::optional<FloatPair> place(Vec2 ground) const;
    // Round its picture. Nothing if that is hidden.
    std::optional<Area> area_of(Slot slot) const;
    CreatureId pick(FloatPair point) const;

private:
    // In the list's pixels, with how many of those a pixel of the level covers there.
    struct Seen {
        FloatPair at;
        float scale = 1;
    };
    std::optional<Seen> see(Vec2 ground) const;
    FloatPair on_stage(FloatPair in_list) const;

    const Simulation& sim_;
    const DrawList& list_;
    Point corner_;
    Area stage_;
};

}  // namespace bestiary::tools

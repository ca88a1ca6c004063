// A draw list seen through the camera. Everything lands on whole pixels, so that still things never shimmer.
#pragma once

#include <algorithm>

#include <bestiary/draw.h>

#include "draw/layer.h"
#include "sim/collision/geometry.h"
#include "sim/state/simulation.h"

namespace bestiary::draw {

inline float real(Fixed value) { return static_cast<float>(value.to_double()); }

// How far `shake` has moved the picture.
Vec2 shaken(const Simulation& sim);

class Canvas {
public:
    Canvas(const Simulation& sim, const DrawOptions& options, DrawList& list);

    const Projection& projection() const { return projection_; }
    // The part of the level's picture that the list shows.
    Rect visible() const { return {corner_.x, corner_.y, list_.size.width, list_.size.height}; }
    // Where a creature is drawn, in that picture.
    Point place_of(Slot slot) const;
    // From where its position is shown to there.
    Vec2 lag_of(Slot slot) const;

    // From the tick before (0) to the present one (1).
    float progress() const { return static_cast<float>(progress_) / Fixed::one; }

    // Places and boxes are in that picture. `look` gives the rest of the quad. What is off the screen is left out.
    void picture(const Cutout& cutout, Point at, Quad look);
    // Fills `box`, which is measured from `at`, with a picture whose untrimmed size is `size`.
    void stretched(const Cutout& cutout, Size size, Vec2 at, Box box, Quad look);
    void fill(Rect box, Quad look);
    void fill(const TurnedBox& box, Quad look);
    void line(FloatPair from, FloatPair to, Quad look);

private:
    Point between(Vec2 before, Vec2 now) const;
    void add_picture(const Quad& look);
    bool shows(float left, float top, float width, float height) const;

    const Simulation& sim_;
    DrawList& list_;
    std::int64_t progress_;  // As the raw value of a Fixed.
    Projection projection_;
    Point corner_;
};

// All but the interface, unsorted.
void draw_level(const Simulation& sim, bool with_overlay, Canvas& canvas);

// In place of that, in the first person: the list's scene, and what the viewer holds.
void draw_first_person(const Simulation& sim, float progress, DrawList& list);

// Each creature whose state passes the test. A crowd of a kind that has no such state costs nothing.
template <typename Test, typename Visit>
void each_in_state(const Simulation& sim, Test test, Visit visit) {
    for (const std::vector<Slot>& kin : sim.roster) {
        if (kin.empty()) continue;
        const std::vector<State>& states = sim.kind_of(kin.front()).states;
        if (std::none_of(states.begin(), states.end(), test)) continue;
        for (const Slot slot : kin) {
            if (test(sim.state_of(slot))) visit(slot);
        }
    }
}

// The parts of the picture.
const TileArtFrame& motif_frame(const TileArt& tile_art, std::int64_t elapsed);
void draw_layers(const Simulation& sim, Canvas& canvas);
void draw_scenery(const Simulation& sim, Canvas& canvas);
void draw_creatures(const Simulation& sim, Canvas& canvas);
void draw_cones(const Simulation& sim, Canvas& canvas);
void draw_particles(const Simulation& sim, Canvas& canvas);
// Over each speaker's head; or in the first person, the nearest one's words.
void draw_speech(const Simulation& sim, const Canvas& canvas, DrawList& list);
void draw_subtitle(const Simulation& sim, DrawList& list);
// The HUD, the fade and the screens, which do not move with the camera.
void draw_interface(const Simulation& sim, DrawList& list);
// `box` is in the list's pixels.
void draw_map(const Simulation& sim, const Element& element, Rect box, float opacity, DrawList& list);

void outline_creature(const Simulation& sim, Slot slot, Canvas& canvas);
void outline_creatures(const Simulation& sim, Canvas& canvas);
// What each creature sees, feels under its feet, and means to do.
void draw_intentions_of(const Simulation& sim, Slot slot, Canvas& canvas);
void draw_intentions(const Simulation& sim, Canvas& canvas);
void draw_overlay(const Simulation& sim, Canvas& canvas);

}  // namespace bestiary::draw

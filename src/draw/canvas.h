// Adds quads to a draw list as the game's camera sees them, and declares the passes that draw each part of a frame.
//
// There are three coordinate spaces. Ground coordinates are the simulation's. Picture coordinates are those after the
// level's Projection, which changes them only in the isometric view. Screen coordinates are pixels of the draw list.
// A zoom changes none of this: the level is drawn one to one, and the renderer scales the result.
#pragma once

#include <algorithm>

#include <bestiary/draw.h>

#include "draw/interface.h"
#include "draw/layer.h"
#include "sim/collision/geometry.h"
#include "sim/state/simulation.h"

namespace bestiary::draw {

inline float to_float(Fixed value) { return static_cast<float>(value.to_double()); }
inline FloatPair to_floats(Vec2 point) { return {to_float(point.x), to_float(point.y)}; }
inline FloatPair to_floats(int x, int y) { return {static_cast<float>(x), static_cast<float>(y)}; }
inline int rounded(Fixed value) { return (value + 0.5).floor(); }

// Returns a quad that fills a box of the screen with one colour.
inline Quad solid_quad(Rect box, Color color, int layer) {
    return {.at = to_floats(box.x, box.y), .scale = to_floats(box.width, box.height), .tint = color, .layer = layer};
}

// Multiplies a colour's alpha by `opacity`, which is from 0 to 1.
inline Color faded(Color color, float opacity) {
    color.a = static_cast<std::uint8_t>(static_cast<float>(color.a) * opacity);
    return color;
}

// Tiles, icons and particles just play their sprite's first clip. This returns its frame after `elapsed`, which is in
// the raw units of Time (1/3000 s).
const Frame& first_clip_frame(const Sprite& sprite, std::int64_t elapsed);
// Returns the frame of a map's animated tile after `elapsed`, in the raw units of Time. The art must have at least one
// frame.
const TileArtFrame& tile_art_frame(const TileArt& tile_art, std::int64_t elapsed);
// Returns how far screen shake moves the camera in this tick, in pixels.
Vec2 shake_offset(const Simulation& sim);

// Returns the value of `Canvas::progress` for a frame that is this fraction of the way from one tick to the next.
Fixed progress_at(const Simulation& sim, float between);

// Takes shapes in picture coordinates, moves them by the camera, and drops those that are off the screen. The camera
// and the creatures are snapped to whole pixels, so that things which stand still never shimmer.
class Canvas {
public:
    // Clears the list, and sets its size, background and zoom.
    Canvas(const Simulation& sim, const Camera& camera, const DrawOptions& options, DrawList& list);
    Canvas(const Simulation& sim, const DrawOptions& options, DrawList& list)
        : Canvas(sim, sim.globals.camera, options, list) {}

    const Camera& camera() const { return camera_; }
    const Projection& projection() const { return projection_; }
    // Returns the area that is drawn, in picture coordinates. With a zoom, it is a little more than the screen shows.
    Rect visible() const { return {corner_.x, corner_.y, size_.width, size_.height}; }
    // Converts picture coordinates to those of the interface, which is not zoomed.
    Point to_interface(Point at) const;
    Size interface_size() const { return list_.size; }
    // Returns the camera's zoom at the moment that is being drawn.
    float zoom() const { return zoom_; }
    // Whether a point in picture coordinates is on the screen, or within `margin` pixels of it.
    bool is_near_screen(Point at, int margin) const {
        return at.x + margin >= corner_.x && at.y + margin >= corner_.y && at.x - margin <= corner_.x + size_.width &&
               at.y - margin <= corner_.y + size_.height;
    }
    // Returns the columns and rows of the level's tiles that may be on the screen, or within `margin` pixels of it.
    Rect visible_tiles(int margin) const;
    // Returns where a creature is drawn, in picture coordinates. It is interpolated between the last two ticks.
    Point place_of(Slot slot) const;
    // Returns the offset from a creature's simulated position to where it is drawn, in picture coordinates.
    Vec2 draw_offset_of(Slot slot) const;

    // Returns the moment that is being drawn, from 0 for the previous tick to 1 for the current tick. In slow
    // motion it can be a little more than 1.
    float progress() const { return static_cast<float>(progress_) / Fixed::one; }

    // If this is not empty, it tells by slot which creatures are left out of the picture.
    std::vector<bool> hidden;
    bool hides(Slot slot) const { return !hidden.empty() && hidden[slot]; }

    // Each of the five functions below adds one quad, unless there is nothing to see on the screen. It sets the quad's
    // geometry, and `look` supplies the other fields.

    // Draws a sprite frame with its pivot at `at`.
    void picture(const Cutout& cutout, Point at, Quad look);
    // Stretches a picture whose untrimmed size is `size` to fill `box`, which is relative to `at`.
    void stretched(const Cutout& cutout, Size size, Vec2 at, Box box, Quad look);
    void fill(Rect box, Quad look);
    void fill(const OrientedBox& box, Quad look);
    // Draws a line one pixel wide. It lies on the right of its direction, so clockwise lines outline a box from inside.
    void line(FloatPair from, FloatPair to, Quad look);

private:
    void set_up_zoom(const Camera& camera);
    Point interpolate(Vec2 before, Vec2 now) const;
    void add_picture(const Quad& look);
    bool overlaps_screen(float left, float top, float width, float height) const;

    const Simulation& sim_;
    Camera camera_;
    DrawList& list_;
    std::int64_t progress_;  // The value of `progress()`, in the raw units of Fixed.
    Projection projection_;
    float zoom_ = 1;
    Point corner_;  // The top left corner of what is drawn, in picture coordinates.
    Size size_;
};

// Calls `visit(slot)` for each creature whose current state passes `test`. It skips the kinds that have no such state,
// so that their crowds cost nothing.
template <typename Test, typename Visit>
void each_in_state(const Simulation& sim, Test test, Visit visit) {
    for (const std::vector<Slot>& slots : sim.slots_by_kind) {
        if (slots.empty()) continue;
        const std::vector<State>& states = sim.kind_of(slots.front()).states;
        if (std::none_of(states.begin(), states.end(), test)) continue;
        for (const Slot slot : slots) {
            if (test(sim.state_of(slot))) visit(slot);
        }
    }
}

// Draws the level and its creatures in the game's view, with their light, but without speech or the interface.
void draw_view(const Simulation& sim, const DrawOptions& options, Canvas& canvas, DrawList& list);
// Draws the level and its creatures in 2D, without speech or the interface. It does not sort the list.
void draw_level(const Simulation& sim, bool with_overlay, Canvas& canvas);
// Fills the list's first-person scene, and adds quads for whatever the player holds. It is used instead of
// `draw_level`.
void draw_first_person(const Simulation& sim, const Canvas& canvas, DrawList& list);

// Returns the ends of the part of a panel, such as a door, that the first-person view shows across its tile.
std::array<Vec2, 2> ends_of_panel(const Simulation& sim, Slot slot, Vec2 position);

// These are the passes of `draw_level`.
void draw_map_layers(const Simulation& sim, Canvas& canvas);
void draw_backdrop_and_tiles(const Simulation& sim, Canvas& canvas);
void draw_creatures(const Simulation& sim, Canvas& canvas);
void draw_vision_cones(const Simulation& sim, Canvas& canvas);
void draw_particles(const Simulation& sim, Canvas& canvas);
void draw_overlay(const Simulation& sim, Canvas& canvas);

// Draws one creature with these settings in place of its own.
void draw_creature(const Simulation& sim, Slot slot, const DrawSettings& settings, Canvas& canvas);

// Calls `speak` for each creature on the screen that is speaking, up to 64 of them.
void find_speech(const Simulation& sim, const Canvas& canvas, const SpeechVisitor& speak);
// Calls `speak` with the position of a subtitle in a first-person view. The speaker is the nearest one
// that is less than 8 tiles away and not behind a wall, if there is any.
void find_subtitle(const Simulation& sim, const Canvas& canvas, const SpeechVisitor& speak);
// Draws a speech bubble centred just above `anchor`, which is in screen coordinates. The bubble is moved if that is
// needed to keep it on the screen.
void draw_bubble(const Simulation& sim, Slot slot, Point anchor, const DevicesInUse& devices, DrawList& list);
// Draws the HUD, the fade to black and the open screens. They do not move with the camera.
void draw_interface(const Simulation& sim, const DrawOptions& options, DrawList& list);
// Draws a `map` element of the interface into `box`, which is in screen coordinates.
void draw_minimap(const Simulation& sim, const Element& element, Rect box, float opacity, DrawList& list);

// Outlines the level's walls for the debug overlay, and its one-way floors, ladders and hazards if they matter.
void outline_terrain(const Simulation& sim, Canvas& canvas);
// Outlines a creature's body, hurtboxes and active hitboxes, for the debug overlay.
void outline_creature(const Simulation& sim, Slot slot, Canvas& canvas);
void outline_creatures(const Simulation& sim, Canvas& canvas);
// Draws a creature's line of sight, its ground probes and its planned path, for the debug overlay.
void draw_ai_overlay_of(const Simulation& sim, Slot slot, Canvas& canvas);

}  // namespace bestiary::draw

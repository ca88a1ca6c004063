// Plays clips, and picks the direction of a clip that suits a creature's heading. Hitboxes and events belong to frames,
// so no frame is skipped, however fast a clip plays.
#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

// The frame that a creature shows, with the clip and the direction that it comes from.
struct Pose {
    const Clip& clip;
    const Direction& direction;
    std::uint32_t index;

    const Frame& frame() const { return direction.frames[index]; }
};

Pose pose_of(const Simulation& sim, Slot slot);
// Returns the frame number that rules see, counted from 0. It can differ from the pose in two cases: a state that has
// no clip shows a fallback clip, and a grid body at rest shows the first frame of its walk sheet.
std::uint32_t frame_of(const Simulation& sim, Slot slot);
// Whether the hit of the creature's state is active on its present frame.
bool is_striking(const Simulation& sim, Slot slot);
bool is_active_frame(const Hit& hit, const Direction& direction, std::uint32_t frame);
// Returns the index of the clip's direction that rules see. It is 0 for the blank clip, which a state with no clip of
// its own plays.
std::uint16_t playing_direction_index(const Simulation& sim, Slot slot);

// Returns the heading that faces along an offset: only left or right in the side view, unless the art rotates, and one
// of four for a grid body. If the offset points in no such direction, as a zero offset does, it returns the present
// heading.
Angle heading_for(const Simulation& sim, Slot slot, Vec2 offset);
// Returns the index of the clip's direction to show for `heading`. Near a boundary it keeps `shown`, so that a wavering
// heading does not flicker.
std::uint16_t choose_direction(const Clip& clip, Angle heading, Angle shown);

void turn(Simulation& sim, Slot slot, Vec2 offset);
void turn(Simulation& sim, Slot slot, Angle heading);
// Turns a creature towards a point, by no more than one tick's share of a rate.
void turn_towards(Simulation& sim, Slot slot, Vec2 point, Number degrees_per_second);
void start_clip(Simulation& sim, Slot slot, ClipId clip);
// Call it after a hot reload has changed the art. Playback goes on from the nearest point that the new clip has.
void refit_clip(Simulation& sim, Slot slot);
// Starts the clip, unless it is already playing. One that has stopped on its last frame starts again.
void request_clip(Simulation& sim, Slot slot, ClipId clip);

// Advances every clip by a tick. A loop that ends for the first time pauses until the rules have run, since they may
// leave the state on `done`. `wrap_clips` then resumes it. Without that pause, the loop's first frame would send its
// events again even if the state then ended.
void advance_clips(Simulation& sim);
void wrap_clips(Simulation& sim);

}  // namespace bestiary::sim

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
// Returns the frame number that rules see. It differs from the pose only in a state that has no clip, and shows a
// stand-in.
std::uint32_t frame_of(const Simulation& sim, Slot slot);
// Whether the hit of the creature's state is active on its present frame.
bool is_striking(const Simulation& sim, Slot slot);
bool is_active_frame(const Hit& hit, const Direction& direction, std::uint32_t frame);
// Returns the index of the clip's direction that rules see. The blank clip has only one.
std::uint16_t playing_direction_index(const Simulation& sim, Slot slot);

// Returns the heading that faces along an offset: only left or right in the side view, and one of four on the grid. For
// a zero offset it returns the present heading.
Angle heading_for(const Simulation& sim, Slot slot, Vec2 offset);
// Returns the index of the clip's direction to show for `heading`. Near a boundary it keeps `shown`, so that a wavering
// heading does not flicker.
std::uint16_t choose_direction(const Clip& clip, Angle heading, Angle shown);

void turn(Simulation& sim, Slot slot, Vec2 offset);
void turn(Simulation& sim, Slot slot, Angle heading);
void start_clip(Simulation& sim, Slot slot, ClipId clip);
// Call it after a hot reload has changed the art. Playback goes on from the nearest point that the new clip has.
void refit_clip(Simulation& sim, Slot slot);
// Starts the clip, unless it is already playing.
void request_clip(Simulation& sim, Slot slot, ClipId clip);

// Advances every clip by a tick. A loop that ends for the first time pauses until the rules have run, since they may
// leave the state on `done`. `wrap_clips` then resumes it. Otherwise its first frame would send its events once too
// often.
void advance_clips(Simulation& sim);
void wrap_clips(Simulation& sim);

}  // namespace bestiary::sim

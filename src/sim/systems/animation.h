// Clips and facing. Hits and events hang on frames, so no frame is passed over, whatever the speed.
#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

// What a creature shows.
struct Pose {
    const Clip& clip;
    const Direction& direction;
    std::uint32_t index;

    const Frame& frame() const { return direction.frames[index]; }
};

Pose pose_of(const Simulation& sim, Slot slot);
// The frame that its rules go by. It differs from the pose only while a clip stands in.
std::uint32_t frame_of(const Simulation& sim, Slot slot);
// Whether the hit of its state is live on that frame.
bool is_striking(const Simulation& sim, Slot slot);
bool is_live(const Hit& hit, const Direction& direction, std::uint32_t frame);
// Which direction of the clip its rules go by. The blank clip has only one.
std::uint16_t playing_direction_index(const Simulation& sim, Slot slot);

// The heading that looks this way: in the side view, only left or right, and on the grid one of four. With no way, the
// present one.
Angle heading_for(const Simulation& sim, Slot slot, Vec2 way);
// The one to show for `heading`. It keeps to `shown` near a border, so that a wavering heading does not flicker.
std::uint16_t choose_direction(const Clip& clip, Angle heading, Angle shown);

void turn(Simulation& sim, Slot slot, Vec2 way);
void turn(Simulation& sim, Slot slot, Angle heading);
void start_clip(Simulation& sim, Slot slot, ClipId clip);
// After its art has changed: goes on from as near to where it was as the clip now allows.
void refit_clip(Simulation& sim, Slot slot);
// Starts the clip unless it is playing.
void request_clip(Simulation& sim, Slot slot, ClipId clip);

// A loop that ends for the first time waits here for the rules, which may leave on `done`, and goes on in
// wrap_clips. Otherwise its first frame would send its events twice.
void advance_clips(Simulation& sim);
void wrap_clips(Simulation& sim);

}  // namespace bestiary::sim

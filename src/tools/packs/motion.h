// Measures how a figure moves over a run of frames, and says how much that looks like each of the usual animations.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "tools/packs/pack_names.h"
#include "tools/packs/poses.h"

namespace bestiary::tools::packs {

// Returns 0 up to `low`, 1 from `high` on, and a share between them. It limits how much one sign can count.
inline double ramp(double value, double low, double high) { return std::clamp((value - low) / (high - low), 0.0, 1.0); }

// One frame beside the creature at rest. Lengths are in the resting figure's heights.
struct Stance {
    Difference from_rest;
    double left = 0;         // How far it reaches beyond the resting figure on this side.
    double right = 0;        // How far it reaches beyond the resting figure on this side.
    double lift = 0;         // How far its feet are off the ground.
    double shift = 0;        // How far its centre has moved to the right.
    double drop = 0;         // How far its centre has sunk.
    double height = 1;       // As a share of the resting figure's.
    double mass = 1;         // As a share of the resting figure's.
    double recolouring = 0;  // The share of its pixels whose colours the resting figure lacks, or has fewer of.

    double reach() const { return std::max(left, right); }
};

// The frames of one or more animations, none of them blank.
class Motion {
public:
    Motion(PoseLine poses, const Pose& rest);

    int size() const { return static_cast<int>(poses_.size()); }
    const Stance& stance(int frame) const { return stances_[frame]; }
    // Returns the difference between a frame and the next.
    const Difference& step(int frame) const { return steps_[frame]; }
    Difference between(int a, int b) const { return difference_in_place(poses_[a], poses_[b]); }

    // Returns how much the frames from `first` to `last` look like each of the five usual purposes, as the natural
    // logarithm of the odds: 0 is an even chance, and 2 is about seven to one.
    std::array<double, 5> evidence(int first, int last) const;
    std::array<double, 5> evidence() const { return evidence(0, size() - 1); }

private:
    PoseLine poses_;
    std::vector<Stance> stances_;
    std::vector<Difference> steps_;
};

}  // namespace bestiary::tools::packs

// LightView tells which lights can show in a frame, and converts them from ground coordinates to the units of
// `DrawList::lighting`. It is all that differs between the views.
#pragma once

#include "draw/canvas.h"

namespace bestiary::draw {

class LightView {
public:
    LightView(const Simulation& sim, const Canvas& canvas, const DrawList& list);

    // A box that holds all the ground that can be seen.
    const Box& ground() const { return ground_; }
    // Returns the distance from the middle of the screen, or from the first-person eye, to a light that can reach
    // anything visible. For any other light it returns nothing.
    std::optional<float> distance_if_shown(FloatPair at, float radius) const;

    // Converts all the lights and edges, and sets `aspect` and `origin`.
    void convert(Lighting& lighting) const;

private:
    FloatPair converted(FloatPair on_ground) const;

    const Scene* scene_ = nullptr;  // It is null in the 2D views.
    Box ground_;
    FloatPair middle_;  // The point on the ground from which distances are measured.
    FloatPair screen_;  // The size of the world's picture.
    // A point on the ground is converted to `origin_ + x * x_axis_ + y * y_axis_`, and a radius to `radius * scale_`.
    FloatPair origin_;
    FloatPair x_axis_{1, 0};
    FloatPair y_axis_{0, 1};
    float scale_ = 1;
    float aspect_ = 1;
    float turn_ = 0;  // How many degrees the view turns the ground by.
};

}  // namespace bestiary::draw

// The sine and cosine of an angle, with the same result on every platform, which the C library's do not have.
#pragma once

#include "render/layer.h"

namespace bestiary::render::raster {

struct Rotation {
    double cos = 1;
    double sin = 0;
};

// The angle must be finite. Multiples of 90° are exact.
Rotation rotation_of(double degrees);

}  // namespace bestiary::render::raster

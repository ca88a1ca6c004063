#include "render/rotation.h"

#include <cmath>

namespace bestiary::render::raster {

// This is a Taylor series about the nearest multiple of 90°.
Rotation rotation_of(double degrees) {
    if (degrees == 0) return {};
    const double within_circle = std::fmod(degrees, 360.0);
    const double quarters = std::floor(within_circle / 90 + 0.5);
    const double x = (within_circle - quarters * 90) * (3.14159265358979323846 / 180);
    double sin = 1;
    double cos = 1;
    for (int n = 10; n > 0; n -= 2) {
        sin = 1 - sin * x * x * (1.0 / (n * (n + 1)));
        cos = 1 - cos * x * x * (1.0 / (n * (n - 1)));
    }
    sin *= x;
    switch (static_cast<int>(quarters) & 3) {
        case 0: return {cos, sin};
        case 1: return {-sin, cos};
        case 2: return {-cos, -sin};
        default: return {sin, -cos};
    }
}

}  // namespace bestiary::render::raster

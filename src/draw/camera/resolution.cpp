#include "draw/camera/resolution.h"

#include <algorithm>
#include <cmath>

namespace bestiary::draw {

int best_resolution(const DrawList& list, Size window) {
    constexpr std::int64_t max_pixels = 1920 * 1080;
    constexpr float max_factor = 64;
    const Zoom& zoom = list.zoom;
    if (zoom.size == Size{} || zoom.smooth || zoom.factor == std::floor(zoom.factor)) return 1;
    const int scale = window.width / list.size.width;
    // A window that is an exact multiple of the list must stay one, or its pixels would be uneven.
    const bool is_exact = scale * list.size.width == window.width;
    for (int times = scale; times > 1; --times) {
        if ((!is_exact || scale % times == 0) && zoom.factor * static_cast<float>(times) <= max_factor &&
            std::int64_t{list.size.width} * list.size.height * times * times <= max_pixels)
            return times;
    }
    return 1;
}

void raise_resolution(DrawList& list, int times) {
    if (times == 1) return;
    const auto factor = static_cast<float>(times);
    list.zoom.size = list.world_size();
    list.size = {list.size.width * times, list.size.height * times};
    list.zoom.factor *= factor;
    for (Quad& quad : list.quads) {
        if (quad.layer < interface_layer) continue;
        quad.at = {quad.at.x * factor, quad.at.y * factor};
        quad.scale = {quad.scale.x * factor, quad.scale.y * factor};
    }
}

}  // namespace bestiary::draw

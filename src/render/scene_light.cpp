#include "render/scene_light.h"

#include <algorithm>

#include "render/raster_quad.h"

namespace bestiary::render::raster {

void SceneLight::fill(const Lighting& lighting, const Scene& scene, Rect area) {
    area_ = area;
    const Size size{area.width * texels_per_tile, area.height * texels_per_tile};
    Color ambient{.a = 1 << light_bits};
    for (const auto channel : {&Color::r, &Color::g, &Color::b})
        ambient.*channel = static_cast<std::uint8_t>(divide_by_255(lighting.ambient.*channel << light_bits));
    texels_.width = size.width + 2;
    texels_.height = size.height + 2;
    texels_.pixels.assign(static_cast<std::size_t>(texels_.width) * texels_.height, ambient);
    if (size.width == 0 || size.height == 0) return;

    map_.fill(lighting, {{static_cast<float>(area.x), static_cast<float>(area.y)}, 1.0F / texels_per_tile, size});
    for (int y = 0; y < size.height; ++y) std::copy_n(&map_.texels().at(0, y), size.width, &texels_.at(1, y + 1));
    for (int y = 0; y < area.height; ++y) {
        for (int x = 0; x < area.width; ++x) cover_wall(scene, {x, y});
    }
}

// The inside of a wall is lit from every side, so filtering would let light through it. If `cell` is a wall, this
// replaces its outermost texels with those of the open ground next to them. `cell` is relative to the area.
void SceneLight::cover_wall(const Scene& scene, Point cell) {
    const auto is_open = [&](int x, int y) {
        return x >= 0 && y >= 0 && x < area_.width && y < area_.height &&
               !scene.cells[static_cast<std::size_t>(area_.y + y) * scene.grid.width + area_.x + x].wall.exists();
    };
    if (is_open(cell.x, cell.y)) return;
    // The diagonals come first, so that a corner takes its light from a side if it can.
    for (const Point side : {Point{-1, -1}, {1, -1}, {-1, 1}, {1, 1}, {-1, 0}, {1, 0}, {0, -1}, {0, 1}}) {
        if (!is_open(cell.x + side.x, cell.y + side.y)) continue;
        for (int i = 0; i < (side.x != 0 && side.y != 0 ? 1 : texels_per_tile); ++i) {
            const auto edge = [&](int tile, int towards) {
                return 1 + tile * texels_per_tile + (towards == 0 ? i : towards < 0 ? 0 : texels_per_tile - 1);
            };
            const int x = edge(cell.x, side.x), y = edge(cell.y, side.y);
            texels_.at(x, y) = texels_.at(x + side.x, y + side.y);
        }
    }
}

LightLine SceneLight::line(double x, double y, double step_x, double step_y) const {
    const auto fine = [](double tiles, int offset) {
        return static_cast<float>(tiles * texels_per_tile * 256 + offset);
    };
    // The centre of the first texel is half a texel outside the area.
    return {{fine(x - area_.x, 128), fine(y - area_.y, 128)}, {fine(step_x, 0), fine(step_y, 0)}};
}

}  // namespace bestiary::render::raster

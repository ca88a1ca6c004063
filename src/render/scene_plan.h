// A scene as the screen sees it. Rays find the walls; then walls, panels and billboards are all uprights, whose size
// and place in their picture follow from the column. It keeps its memory from frame to frame.
#pragma once

#include <cstdint>
#include <vector>

#include <bestiary/draw_list.h>

#include "render/placement.h"

namespace bestiary::render::raster {

struct Texture {
    const Color* texels = &white;
    int stride = 1;
    int width = 1;
    int height = 1;

    bool is_plain() const { return width == 1 && height == 1; }
};

struct Upright {
    int left = 0;
    int right = 0;  // Excluded.
    Texture texture;
    float size = 0;  // The pixels that a tile covers, in the column `left`.
    float size_step = 0;
    float along = 0;  // The texel's column times the size, which unlike the column itself changes evenly.
    float along_step = 0;
    float top = 0;  // In tiles below the eye.
    float bottom = 0;
    Shade shade;
    float fog = 0;  // The size at which it has faded wholly.
    bool is_wall = false;
};

inline float size_in(const Upright& upright, int column) {
    return upright.size + upright.size_step * static_cast<float>(column - upright.left);
}

// In tiles, with 32 bits of fraction.
struct GroundPoint {
    static constexpr std::int64_t one = std::int64_t{1} << 32;
    std::int64_t x = 0;
    std::int64_t y = 0;

    Point cell() const { return {static_cast<int>(x >> 32), static_cast<int>(y >> 32)}; }
};

// Of so many across a cell.
inline int texel_of(std::int64_t place, int texels) { return static_cast<int>((place >> 16 & 0xffff) * texels >> 16); }

// Of the floor or the ceiling.
struct PlaneRow {
    GroundPoint start;
    GroundPoint step;
    float hiding_size = 0;  // A wall so large is sure to cover it.
    Shade shade;
    bool is_clear = false;  // Of fog.
    int sky_row = 0;

    GroundPoint at(int column) const { return {start.x + step.x * column, start.y + step.y * column}; }
};

class ScenePlan {
public:
    // False if the list has no scene, or one that is meaningless. Both must outlive the painting.
    bool fill(const DrawList& list, const Atlas& atlas);

    Texture texture_of(const Surface& surface) const {
        if (static_cast<std::size_t>(surface.picture) - 1 >= atlas_->regions.size()) return {&surface.color};
        const auto& [page, rect] = atlas_->region(surface.picture);
        const Image& image = atlas_->pages[static_cast<std::size_t>(page)];
        return {&image.at(rect.x, rect.y), image.width, rect.width, rect.height};
    }

    // None outside the grid.
    const Surface& plane_at(Point cell, bool is_floor) const {
        static constexpr Surface none;
        if (cell.x < 0 || cell.y < 0 || cell.x >= scene->grid.width || cell.y >= scene->grid.height) return none;
        const SceneCell& found = scene->cells[static_cast<std::size_t>(cell.y) * scene->grid.width + cell.x];
        return is_floor ? found.floor : found.ceiling;
    }

    // The target's, rounded up to whole vectors.
    int padded_width() const { return static_cast<int>(wall_size.size()); }

    const Scene* scene = nullptr;
    Color background;
    Color fog;
    Texture sky;
    int horizon_row = 0;  // The first of the floor.
    std::vector<PlaneRow> rows;

    // By column.
    std::vector<float> wall_size;  // 0 where no wall is met.
    std::vector<std::int32_t> sky_column;

    std::vector<float> least_wall_size;  // By `max_lanes` columns.

    std::vector<Upright> uprights;  // The walls, then the rest from far to near.

private:
    struct Ranked {
        float size;
        std::uint32_t order;
        Upright upright;
    };

    void plan_rows();
    void plan_columns();
    void add_walls();
    void add_billboards();
    void add_panel_slices(const Upright& panel, std::size_t facing_count);

    const Atlas* atlas_ = nullptr;
    Size size_;
    std::vector<Ranked> ranked_;
};

// How much of its own colour is left to a thing of this size, of 255.
inline int clarity(float size, float fog) { return size > fog ? static_cast<int>((1 - fog / size) * 255) : 0; }

// The shade that gives `shade` and then the fog.
Shade fogged(const Shade& shade, int clarity, Color fog);

}  // namespace bestiary::render::raster

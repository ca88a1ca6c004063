// A scene as the screen sees it. Rays find the walls; then walls, panels and billboards are all uprights, whose size
// and place in their picture follow from the column. It keeps its memory from frame to frame.
#pragma once

#include <cstdint>
#include <vector>

#include <bestiary/draw_list.h>

#include "render/placement.h"

namespace bestiary::raster {

struct Texture {
    const Color* texels = &white;
    int stride = 1;
    int width = 1;
    int height = 1;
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

// Of the floor or the ceiling.
struct PlaneRow {
    float depth = 0;
    Shade shade;
    int sky_row = 0;
};

class ScenePlan {
public:
    // The lists by column go on to a multiple of this.
    static constexpr int band_width = 64;

    // False if the list has no scene, or one that is meaningless. Both must outlive the painting.
    bool fill(const DrawList& list, const Atlas& atlas);

    Texture texture_of(const Surface& surface) const;
    // None outside the grid.
    const Surface& plane_at(int x, int y, bool is_floor) const;
    // The one that is on every cell from here to there, if so and they are few.
    const Surface* common_plane(FloatPair least, FloatPair most, bool is_floor) const;

    const Scene* scene = nullptr;
    Color background;
    Color fog;
    Texture sky;
    int horizon_row = 0;  // The first of the floor.
    std::vector<PlaneRow> rows;

    // By column.
    std::vector<float> ray_x;
    std::vector<float> ray_y;
    std::vector<float> wall_size;  // 0 where no wall is met.
    std::vector<std::int32_t> sky_column;

    std::vector<Upright> uprights;                  // The walls, then the rest from far to near.
    std::vector<std::vector<std::uint32_t>> bands;  // Those of them that show in each band of columns.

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
    void list_by_band();

    const Atlas* atlas_ = nullptr;
    Size size_;
    std::vector<Ranked> ranked_;
};

// How much of its own colour is left to a thing of this size, of 255.
inline int clarity(float size, float fog) { return size > fog ? static_cast<int>((1 - fog / size) * 255) : 0; }

// The shade that gives `shade` and then the fog.
Shade fogged(const Shade& shade, int clarity, Color fog);

}  // namespace bestiary::raster

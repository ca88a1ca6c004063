// The first stage of the raycaster. It casts a ray for each column to find the walls, and projects walls, doors and
// billboards onto the screen as vertical spans. A billboard is an upright picture in the scene, such as a creature. The
// renderers then only have to fill pixels.
#pragma once

#include <cstdint>
#include <vector>

#include <bestiary/draw_list.h>

#include "render/raster_quad.h"
#include "render/scene_light.h"
#include "render/scene_textures.h"

namespace bestiary::render::raster {

// A wall, door or billboard as it appears in a range of the screen's columns. Its "size" in a column is how many pixels
// high one tile appears there. That is inversely proportional to its distance, so a greater size means nearer.
struct VerticalSpan {
    int left = 0;   // The first column.
    int right = 0;  // The first column that is not included.
    Texture texture;
    float size = 0;       // The size in the column `left`.
    float size_step = 0;  // The change in size from each column to the next.
    // The texture's x coordinate times the size, in the column `left`. Unlike the coordinate itself, this product is
    // linear across the screen, which makes the texturing perspective-correct.
    float along = 0;
    float along_step = 0;  // The change in `along` from each column to the next.
    float top = 0;         // How many tiles the top edge is below the eye. It is negative if the edge is above.
    float bottom = 0;      // How many tiles the bottom edge is below the eye.
    ColorTransform shade;
    float fog = 0;  // The size at which fog hides it completely, or 0 for no fog.
    bool is_wall = false;
    bool multiplies = false;  // Its blend mode is `multiply`. One that adds needs no flag: its `shade` has no alpha.
    bool is_lit = false;
    LightLine light;  // Where it takes its light from. Each column of the texture is one step.
};

inline float size_in(const VerticalSpan& span, int column) {
    return span.size + span.size_step * static_cast<float>(column - span.left);
}

// A position on the floor or the ceiling, in tiles, as fixed point with 32 fraction bits.
struct GroundPoint {
    static constexpr std::int64_t one = std::int64_t{1} << 32;
    std::int64_t x = 0;
    std::int64_t y = 0;

    Point cell() const { return {static_cast<int>(x >> 32), static_cast<int>(y >> 32)}; }
};

// Returns the texel at one coordinate of a GroundPoint, for a texture that is `texels` wide and fills each cell.
inline int texel_of(std::int64_t coordinate, int texels) {
    return static_cast<int>((coordinate >> 16 & 0xffff) * texels >> 16);
}

// One screen row of the floor or the ceiling. All its pixels are at the same distance from the camera.
struct PlaneRow {
    GroundPoint start;                   // What the first column shows.
    GroundPoint step;                    // The change from each column to the next.
    float hiding_size = 0;               // A wall of at least this size is certain to cover this row.
    ColorTransform shade;                // Applies the fog.
    bool is_clear = false;               // Whether there is no fog, so that `shade` can be skipped.
    int sky_row = 0;                     // The row of the sky's texture that shows where there is no ceiling.
    int max_texture_height = INT32_MAX;  // A higher texture is replaced with one of its mipmaps.
    ColorTransform sky_shade;            // Above the top of the sky's texture, this fades it to a plain colour.
    LightLine light;  // Where the row is on the light map, if the scene is lit. Each column is one step.

    GroundPoint at(int column) const { return {start.x + step.x * column, start.y + step.y * column}; }
};

// The projected form of one frame's scene. A plan that is reused from frame to frame keeps its memory, and allocates
// only when it needs more. It must always be given the same atlas.
class ScenePlan {
public:
    // Projects the scene. Returns false if the list has none or an invalid one. The plan points into both arguments.
    bool fill(const DrawList& list, const Atlas& atlas);

    Texture texture_of(const Surface& surface) const {
        if (static_cast<std::size_t>(surface.picture) - 1 >= atlas_->regions.size()) return {&surface.color};
        const auto& [page, rect] = atlas_->region(surface.picture);
        const Image& image = atlas_->pages[static_cast<std::size_t>(page)];
        return {&image.at(rect.x, rect.y), image.width, rect.width, rect.height, surface.picture};
    }

    // Returns the texture with which a floor or a ceiling is drawn in a row.
    Texture texture_of(const Surface& surface, const PlaneRow& row) const {
        const Texture whole = texture_of(surface);
        return whole.height > row.max_texture_height ? mipmaps.reduced(whole, row.max_texture_height) : whole;
    }

    // Returns a cell's floor or ceiling. Outside the scene, it returns a surface that does not exist.
    const Surface& plane_at(Point cell, bool is_floor) const {
        static constexpr Surface none;
        if (cell.x < 0 || cell.y < 0 || cell.x >= scene->grid.width || cell.y >= scene->grid.height) return none;
        const SceneCell& found = scene->cells[static_cast<std::size_t>(cell.y) * scene->grid.width + cell.x];
        return is_floor ? found.floor : found.ceiling;
    }

    // Returns a rectangle of the scene's cells that holds all that is in view, with a margin. It leaves out cells that
    // are more than `range` from the camera along an axis, or more than `max_depth` ahead of it.
    Rect cells_in_view(int margin = 1, int range = 512, double max_depth = 1e5) const;

    // Returns the colour to which a span fades with distance. White is the colour that multiplies nothing.
    Color fog_of(const VerticalSpan& span) const { return span.multiplies ? white : fog; }

    // Returns the target's width, rounded up to a multiple of `max_lanes`.
    int padded_width() const { return static_cast<int>(wall_size.size()); }

    const Scene* scene = nullptr;
    Color background;
    Color fog;
    Texture sky;
    Mipmaps mipmaps;
    bool is_lit = false;
    SceneLight light;     // It is filled only if the scene is lit.
    int horizon_row = 0;  // The first row that shows the floor.
    std::vector<PlaneRow> rows;

    std::vector<float> wall_size;          // For each column, the size of the wall there, or 0 if there is none.
    std::vector<std::int32_t> sky_column;  // For each column, the x coordinate in the sky's texture.

    std::vector<float> min_wall_size;  // The smallest `wall_size` in each group of `max_lanes` columns.

    std::vector<VerticalSpan> spans;  // First the walls, and then everything else from far to near.

private:
    // A billboard, or a slice of a door, with the key that sorts it by distance.
    struct Ranked {
        float size;
        std::uint32_t order;
        VerticalSpan span;
    };

    void plan_rows();
    void plan_sky();
    void plan_columns();
    void add_walls();
    void fill_light(const Lighting& lighting);
    void add_billboards();
    void choose_mipmaps();
    void add_panel_slices(const VerticalSpan& panel, std::size_t facing_count);

    const Atlas* atlas_ = nullptr;
    Size size_;
    std::vector<Ranked> ranked_;
};

// Returns how much of a surface's own colour shows through fog, from 0 to 255. `size` is how many pixels high a tile
// appears there, and `fog` is the size at which fog hides everything.
inline int clarity(float size, float fog) { return size > fog ? static_cast<int>((1 - fog / size) * 255) : 0; }

// Returns one transform that has the effect of `shade` followed by fog.
ColorTransform fogged(const ColorTransform& shade, int clarity, Color fog);

}  // namespace bestiary::render::raster

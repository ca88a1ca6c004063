// Lays out the cells of a staggered or a hexagonal Tiled map, and turns the pictures of hexagons.
#pragma once

#include "import/level/map_job.h"

namespace bestiary::importers {

class StaggeredGrid {
public:
    // `cell` is the map's tile size.
    StaggeredGrid(const JsonValue& map, Size cell);

    const Stagger& stagger() const { return stagger_; }
    // Returns the distance between the corners of neighbouring columns and rows, leaving aside their shift.
    Size pitch() const;
    // Returns the size of the picture of a map that has this many columns and rows.
    Size picture_of(Size cells) const;
    // Returns the size of the squares that a game uses for the map's collision.
    int tile_size() const;
    // Moves a layer's cells, which are in Tiled's columns and rows, to the chessboard that `Stagger` describes.
    void spread(SceneryLayer& layer) const;

private:
    bool shifts_columns_;  // If false, rows are shifted.
    int shifted_parity_;   // 1 if the odd ones are shifted, and 0 if the even ones are.
    Stagger stagger_;
};

// Returns the margin that a picture of this size needs on each side, so that no rotation cuts off its corners.
Size margin_for_turning(Size picture);
// Returns a picture with that margin added, and turned about its centre.
Image turned_picture(const Image& picture, Angle by);

}  // namespace bestiary::importers

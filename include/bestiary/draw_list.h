/// What to draw, in a form that any renderer can take. Coordinates are pixels of the target image.
#pragma once

#include <cstdint>
#include <vector>

#include <bestiary/image.h>
#include <bestiary/scene.h>

namespace bestiary {

/// One picture on the screen. The point `pivot` of the picture lands on `at`; flips, then scale, then rotation are
/// about that point. A pixel is drawn when its centre is inside the result, give or take 1/128 of a pixel, which keeps
/// neighbouring tiles free of seams. A quad whose geometry is not finite, or whose picture is unknown, draws nothing.
struct Quad {
    PictureId picture = PictureId::none;  ///< None stands for one white pixel: scale and tint it to fill a box.
    FloatPair at;
    FloatPair pivot;           ///< From the picture's top left corner.
    FloatPair scale = {1, 1};  ///< More than 0, or nothing is drawn.
    float rotation = 0;        ///< Degrees, clockwise.
    bool flip_x = false;
    bool flip_y = false;
    bool smooth = false;  ///< Blends the four nearest texels, never any outside the picture.
    Color tint = white;   ///< Multiplies colour and alpha.
    Color flash;          ///< The tinted colours move towards this one by its alpha; the outline stays.
    std::int32_t layer = 0;
    float depth = 0;  ///< Within a layer, a greater depth is drawn later.
};

struct DrawList {
    Size size;
    Color background = black;  ///< Its alpha is ignored: the target is opaque.
    std::vector<Quad> quads;   ///< Drawn in this order.
    Scene scene;               ///< Under them, in the first person.

    /// Orders the quads by layer, then depth. Equal ones keep their order, so nothing flickers. A depth that is not a
    /// number counts as 0. Keep the list from frame to frame, and this allocates nothing.
    void sort();

    /// Memory that `sort` reuses. It is a public member only so that the list can be built with named fields.
    class SortSpace {
        friend DrawList;
        struct Entry {
            std::uint64_t key;
            std::uint32_t quad;
        };
        std::vector<Entry> entries_;
        std::vector<Entry> spare_entries_;
        std::vector<Quad> spare_quads_;
    } sort_space;
};

}  // namespace bestiary

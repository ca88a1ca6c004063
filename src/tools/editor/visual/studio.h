// Takes pictures of single tiles and creatures, with the game's own drawing code. No tick is played.
#pragma once

#include <bestiary/renderer.h>

#include "draw/canvas.h"
#include "tools/editor/requests.h"

namespace bestiary::tools::editor {

// The pixels of some pictures, one after another, which the page reads from a file.
class PictureFile {
public:
    // Returns what the page needs to find the picture: its first byte, its size, and the `box` of game pixels that it
    // covers.
    Json add(const Image& image, FloatPair corner = {}, float pixels_per_unit = 1);
    // Writes the file that the request's argument `to` names, and returns `value`.
    Result<Json> reply(const Json& arguments, Json value) const;

private:
    std::string bytes_;
};

class Studio {
public:
    Studio(const Content& content, int level);

    Simulation& sim() { return sim_; }
    // Returns nothing if the world is full.
    std::optional<Slot> spawn(KindId kind);

    // Each of these returns null if there is nothing to see. A tile's box is measured from its top left corner, and a
    // creature's from its position.
    Json tile_picture(std::uint16_t tile, PictureFile& file);
    Json creature_picture(Slot slot, PictureFile& file);
    Json backdrop_picture(PictureFile& file);

private:
    Canvas new_canvas();
    Json picture_of_list(PictureFile& file);

    Simulation sim_;
    SoftRenderer renderer_;
    DrawList list_;
    Backdrop backdrop_;
};

}  // namespace bestiary::tools::editor

// Adds the later parts of a page's bundle to its game while that runs. page/downloads.js fetches their files.
#pragma once

#include <bestiary/world.h>

#include "host/gl_display.h"
#include "model/bundle/unpacker.h"

namespace bestiary::host {

// A part is unpacked when the game first wants it, and not when it arrives, so that the work falls between levels.
class LaterParts {
public:
    // `unpacker` has opened the content's bundle. The three must outlive this object.
    LaterParts(bundle::Unpacker& unpacker, const Content& content, GlDisplay& display);

    // Unpacks what the world's level, its music and the frame need. Returns false if the frame must wait for a part.
    // `old_list` is the other picture of a slide, or null.
    bool prepare(const World& world, const DrawList& list, const DrawList* old_list);

private:
    void want_pictures(const DrawList& list);
    void want_picture(PictureId picture);
    void want(std::size_t part, bool waits);

    bundle::Unpacker& unpacker_;
    const bundle::PartTable& table_ = unpacker_.table();
    const Content& content_;
    GlDisplay& display_;
    std::size_t missing_ = 0;  // How many parts have not been unpacked.
    bool is_ready_ = true;
};

}  // namespace bestiary::host

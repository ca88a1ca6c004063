// Erases from a picture what no key of a sprite can leave out: captions, and the uneven background of a JPEG.
#pragma once

#include "import/pixels.h"
#include "tools/layer.h"

namespace bestiary::tools::packs {

// Erases words that are written in one colour among figures of several colours. Returns whether there were any.
bool erase_captions(Image& sheet);
// Erases a background that was flat until lossy compression blurred it. Returns whether there was one.
bool erase_noisy_background(Image& image);

}  // namespace bestiary::tools::packs

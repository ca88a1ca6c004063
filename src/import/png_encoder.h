#pragma once

#include <string>

#include <bestiary/image.h>

#include "import/layer.h"

namespace bestiary::importers {

// The bytes of a PNG file. The image's size must be within the limits.
std::string encode_png(const Image& image);

}  // namespace bestiary::importers

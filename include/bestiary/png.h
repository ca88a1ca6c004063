/// PNG files, as 8-bit RGBA with straight alpha.
#pragma once

#include <filesystem>

#include <bestiary/error.h>
#include <bestiary/image.h>

namespace bestiary {

Result<Image> read_png(const std::filesystem::path& path);
/// Writes the whole file or leaves what was there. Refuses another picture format's name, such as `a.jpg`.
Result<Done> write_png(const std::filesystem::path& path, const Image& image);

}  // namespace bestiary

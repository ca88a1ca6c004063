/// Reads and writes PNG files. Images in memory are 8-bit RGBA with straight alpha.
#pragma once

#include <filesystem>

#include <bestiary/error.h>
#include <bestiary/image.h>

namespace bestiary {

Result<Image> read_png(const std::filesystem::path& path);
/// Writes the file atomically: on failure, an existing file is unchanged. It refuses a file name that belongs to
/// another picture format, such as `a.jpg`.
Result<Done> write_png(const std::filesystem::path& path, const Image& image);

}  // namespace bestiary

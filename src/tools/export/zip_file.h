// Reads and writes zip files in memory.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "core/limits.h"
#include "tools/export/file_set.h"

namespace bestiary::tools {

inline constexpr std::int64_t max_zip_entries = 50'000;

// `program` names the file, if any, that is marked as runnable.
Result<std::string> write_zip(const FileSet& files, std::string_view comment = "", std::string_view program = "");

// Returns the files whose paths `is_wanted` accepts. It leaves out any path that leads out of the archive, and the
// copies that macOS adds. An archive past a limit is refused before any of it is unpacked. An error has no place.
Result<FileSet> read_zip(std::string_view bytes, const std::function<bool(const std::string& path)>& is_wanted,
                         std::int64_t max_bytes = limits::binary_bytes);
// Returns all the files of a zip file, in the same way.
Result<FileSet> read_zip_file(const std::filesystem::path& path, std::int64_t max_bytes = limits::binary_bytes);

}  // namespace bestiary::tools

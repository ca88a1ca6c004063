// Writes an export of any kind, as a folder and as a zip file beside it. It overwrites only an earlier export.
#pragma once

#include <string_view>

#include "tools/export/file_set.h"

namespace bestiary::tools {

// An export has a marker in one of its files and in its zip's comment. The marker tells an earlier export, which may be
// overwritten, from the user's own files.
inline constexpr std::string_view export_marker = "Exported by Bestiary";
inline constexpr std::string_view viewer_marker = "A viewer made by Bestiary";

struct Export {
    FileSet files;
    std::string marker_file;  // The name of the file that contains the marker.
    std::string program;      // The name of the executable file, or empty if there is none.
    std::string_view marker = export_marker;
};

// Writes the folder and the zip file, and returns the zip file's path.
Result<std::filesystem::path> write_export(const Export& output, const std::filesystem::path& folder);

// Returns the error for a runtime folder that is missing or incomplete. `target` is the CMake target that builds it.
Problem missing_runtime(const std::filesystem::path& runtime, std::string_view kind, const std::string& target);

}  // namespace bestiary::tools

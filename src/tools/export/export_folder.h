// An export of any kind: a folder, and the same again as a zip beside it.
#pragma once

#include <string_view>

#include "tools/export/file_set.h"

namespace bestiary::tools {

// In one of its files, and at the zip's end: it tells an earlier export from the user's own files.
inline constexpr std::string_view export_mark = "Exported by Bestiary";
inline constexpr std::string_view viewer_mark = "A viewer made by Bestiary";

struct Export {
    FileSet files;
    std::string marked;   // Which of them has the mark.
    std::string program;  // Which can be run, if any.
    std::string_view mark = export_mark;
};

// Gives the zip's path.
Result<std::filesystem::path> write_export(const Export& made, const std::filesystem::path& folder);

// For a runtime's folder that lacks a file.
Problem missing_runtime(const std::filesystem::path& runtime, std::string_view kind);

}  // namespace bestiary::tools

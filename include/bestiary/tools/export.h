/// What a player gets.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include <bestiary/bake.h>
#include <bestiary/content.h>
#include <bestiary/error.h>
#include <bestiary/tools/exhibit.h>

namespace bestiary {

/// The bytes of each file of the game's web page, by name. `runtime` is the folder that CMake's
/// `bestiary_web_runtime` builds.
Result<std::map<std::string, std::string>> web_files(const Content& content, const std::filesystem::path& runtime,
                                                     const BakeCache& cache = {});

/// Writes those files into `folder`, and again as FOLDER.zip beside it, whose path it gives. It replaces an earlier
/// export, refuses to replace anything else, and leaves other files alone. As with `make_bundle`, a game with files
/// from outside its folder needs `GameSource::allow`.
Result<std::filesystem::path> export_web(const Content& content, const std::filesystem::path& runtime,
                                         const std::filesystem::path& folder, const BakeCache& cache = {});

/// Likewise, a page of the viewer. `runtime` is the folder `viewer`.
Result<std::filesystem::path> export_viewer(const Exhibit& exhibit, const std::filesystem::path& runtime,
                                            const std::filesystem::path& folder, const BakeCache& cache = {});

struct DesktopExport {
    std::filesystem::path program;
    std::filesystem::path zip;
};

/// Likewise, a program with the game inside, and the libraries that it needs. `runtime` is the folder that CMake's
/// `bestiary_desktop_runtime` builds.
Result<DesktopExport> export_desktop(const Content& content, const std::filesystem::path& runtime,
                                     const std::filesystem::path& folder, const BakeCache& cache = {});

enum class Runtime { web, desktop, viewer };

/// This program's own: PROGRAM-web beside it, or once it is installed, ../lib/PROGRAM/web; and so on.
std::filesystem::path runtime_folder(Runtime runtime);

}  // namespace bestiary

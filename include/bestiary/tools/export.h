/// Exports a game for players, as a web page or a desktop program.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include <bestiary/bake.h>
#include <bestiary/content.h>
#include <bestiary/error.h>
#include <bestiary/tools/exhibit.h>

namespace bestiary {

/// Returns the contents of each file of the game's web page, by name. `runtime` is the folder that CMake's
/// `bestiary_web_runtime` builds.
Result<std::map<std::string, std::string>> web_files(const Content& content, const std::filesystem::path& runtime,
                                                     const BakeCache& cache = {});

/// Writes the game's web page into `folder`, and also as FOLDER.zip beside it. Returns the path of the zip file. It
/// replaces the files of an earlier export, refuses to overwrite any other file, and leaves unrelated files alone. As
/// with `make_bundle`, a game with files from outside its folder needs `GameSource::allow`.
Result<std::filesystem::path> export_web(const Content& content, const std::filesystem::path& runtime,
                                         const std::filesystem::path& folder, const BakeCache& cache = {});

/// Writes a web page that shows an exhibit in the viewer. It treats `folder` as `export_web` does. `runtime` is the
/// folder that `runtime_folder(Runtime::viewer)` returns.
Result<std::filesystem::path> export_viewer(const Exhibit& exhibit, const std::filesystem::path& runtime,
                                            const std::filesystem::path& folder, const BakeCache& cache = {});

/// The paths that `export_desktop` wrote.
struct DesktopExport {
    std::filesystem::path program;
    std::filesystem::path zip;
};

/// The system that an exported desktop game runs on.
enum class DesktopSystem { gnu_linux, windows };
#ifdef _WIN32
inline constexpr DesktopSystem this_desktop_system = DesktopSystem::windows;
#else
inline constexpr DesktopSystem this_desktop_system = DesktopSystem::gnu_linux;
#endif

/// Writes one program that contains the game, and a folder of licences. It treats `folder` as `export_web` does.
/// `runtime` is the folder that CMake's `bestiary_desktop_runtime` builds, and must have the runtime for `system`.
Result<DesktopExport> export_desktop(const Content& content, const std::filesystem::path& runtime,
                                     const std::filesystem::path& folder, const BakeCache& cache = {},
                                     DesktopSystem system = this_desktop_system);

/// A runtime is the prebuilt engine, with no game in it, that an export copies. `editor` is the web editor's site.
enum class Runtime { web, desktop, viewer, editor };

/// Returns where the running program's runtime of this kind is. For the web runtime, that is PROGRAM-web beside the
/// program, or ../lib/PROGRAM/web once it is installed.
std::filesystem::path runtime_folder(Runtime runtime);

}  // namespace bestiary

#include "tools/export/export_folder.h"

#include <array>
#include <optional>

#include <bestiary/tools/export.h>
#include <fmt/format.h>

#include "core/files.h"
#include "core/system.h"
#include "model/bundle/payload.h"
#include "tools/export/windows_resources.h"
#include "tools/export/zip_file.h"

namespace bestiary::tools {
namespace {

namespace fs = std::filesystem;

bool path_exists(const fs::path& path) {
    std::error_code ignored;
    return fs::exists(path, ignored);
}

std::string bytes_of(const fs::path& path) {
    Result<std::string> bytes = read_file(path);
    return bytes ? std::move(*bytes) : "";
}

// Whether overwriting this path would lose anything. An empty file may be overwritten.
bool has_contents(const fs::path& path) {
    std::error_code ignored;
    return path_exists(path) && !(fs::is_regular_file(path, ignored) && fs::is_empty(path, ignored));
}

// The marker counts only at the zip's end, where its comment is, because a user's own archive may contain an export.
// The name of the file that holds the marker, which a zip stores as plain text, tells a web export from a desktop one.
bool is_zip_of_same_kind(const Export& output, const std::string& bytes) {
    return bytes.ends_with(output.marker) && bytes.find(output.marker_file) != std::string::npos;
}

bool is_exported_program(const std::string& bytes) { return payload_of(bytes) || has_game_resources(bytes); }

bool has_marker(const Export& output, const fs::path& folder) {
    return bytes_of(folder / output.marker_file).find(output.marker) != std::string::npos;
}

// Returns a file that the export would overwrite and that is not from an earlier export, if there is one.
std::optional<fs::path> conflicting_file(const Export& output, const fs::path& folder, const fs::path& zip) {
    if (has_contents(zip) && !is_zip_of_same_kind(output, bytes_of(zip))) return zip;
    // A program is named after its game, so an earlier export's marker does not prove that this file is ours.
    fs::path program = folder / output.program;
    if (!output.program.empty() && has_contents(program) && !is_exported_program(bytes_of(program))) return program;
    if (has_marker(output, folder)) return std::nullopt;
    // The folder is not an export. If it holds other files, the zip may be the only copy left of an earlier export.
    if (has_contents(zip) && holds_other_files(folder, output.files)) return zip;
    for (const auto& [name, bytes] : output.files) {
        if (has_contents(folder / name) && bytes_of(folder / name) != bytes) return folder / name;
    }
    return std::nullopt;
}

fs::path zip_beside(const fs::path& folder) {
    fs::path zip = normal_path(folder / "").parent_path();
    if (zip.empty() || zip.filename() == "..") zip = normal_absolute_path(folder);
    return zip += ".zip";
}

}  // namespace

Result<fs::path> write_export(const Export& output, const fs::path& typed) {
    const Result<fs::path> found = folder_to_write(typed);
    if (!found) return found.problems();
    const fs::path& folder = *found;
    const fs::path zip = zip_beside(folder);
    if (const std::optional<fs::path> taken = conflicting_file(output, folder, zip))
        return Problem{{taken->string()},
                       "this is not from an earlier export of this kind; move it, or export to another folder"};
    const Result<std::string> packed = write_zip(output.files, output.marker, output.program);
    if (!packed) return packed.problems();

    FileBatch batch;
    const auto add = [&](const std::string& name) {
        batch.add(
            {.folder = folder, .name = name, .bytes = output.files.at(name), .is_program = name == output.program});
    };
    // In a new export the file that holds the marker comes first, so that after a crash the next export recognises what
    // is left. Over an earlier export it comes last, so that a page never names files that are not there yet.
    const bool is_first_export = !has_marker(output, folder);
    if (is_first_export) add(output.marker_file);
    for (const auto& [name, bytes] : output.files) {
        if (name != output.marker_file) add(name);
    }
    if (!is_first_export) add(output.marker_file);
    batch.add({.folder = zip.parent_path(), .name = zip.filename(), .bytes = *packed});
    if (const Result<Done> written = batch.commit(); !written) return written.problems();
    return zip;
}

Problem missing_runtime(const fs::path& runtime, std::string_view kind, [[maybe_unused]] const std::string& target) {
#ifdef __EMSCRIPTEN__
    const std::string advice = "this copy of Bestiary was built without it";
#else
    const std::string advice = fmt::format("build the CMake target {}, as ./run does", target);
#endif
    return {{runtime.string()}, fmt::format("the {} runtime is not here; {}", kind, advice)};
}

}  // namespace bestiary::tools

namespace bestiary {

using namespace tools;

fs::path runtime_folder(Runtime runtime) {
    const char* kind = std::array{"web", "desktop", "viewer", "editor"}[static_cast<std::size_t>(runtime)];
#ifdef __EMSCRIPTEN__
    // The program is the script tools.js of the editor's site.
    const fs::path site = program_path().parent_path();
    return runtime == Runtime::editor ? site : site / "runtimes" / kind;
#else
    const fs::path program = program_path().replace_extension(), beside = fs::path(program) += fmt::format("-{}", kind);
    const fs::path installed = program.parent_path().parent_path() / "lib" / program.filename() / kind;
    return !path_exists(beside) && path_exists(installed) ? installed : beside;
#endif
}

}  // namespace bestiary

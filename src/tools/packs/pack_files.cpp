#include "tools/packs/pack_files.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "bake/sprite/art_reader.h"
#include "core/folders.h"
#include "import/image/png.h"
#include "import/import_job.h"
#include "import/names.h"
#include "tools/export/zip_file.h"
#include "tools/packs/frame_grid.h"
#include "tools/packs/pack_names.h"
#include "tools/packs/sheet_cleaning.h"

namespace bestiary::tools::packs {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t max_pack_entries = 50'000;
constexpr int max_pack_depth = 12;  // This also ends a loop of symbolic links.
constexpr const char* too_many_entries = "it passes the limit of {} files and folders; name one creature's folder";
// macOS adds this folder to a zip file. Its files are named like the pictures, but are not pictures.
constexpr std::string_view mac_folder = "__MACOSX";

bool has_extension(const std::string& path, std::initializer_list<std::string_view> extensions) {
    return std::ranges::find(extensions, extension_of(path)) != extensions.end();
}

bool may_be_art(const std::string& path) {
    return is_picture_name(path) ||
           has_extension(path, {".ase", ".aseprite", ".json", ".xml", ".atlas", ".tres", ".wad"});
}

void list_below(const GameFiles& files, const std::string& folder, int depth, Budget& entries,
                std::vector<std::string>& paths) {
    for (const std::string& name : files.list(folder)) {
        entries.spend(1);
        if (may_be_art(name)) paths.push_back(fmt::format("{}/{}", folder, name));
    }
    if (depth == max_pack_depth) return;
    for (const std::string& name : files.list_folders(folder)) {
        entries.spend(1);
        if (name != mac_folder) list_below(files, fmt::format("{}/{}", folder, name), depth + 1, entries, paths);
    }
}

// A path on another drive has no relative form, and counts as lying above.
std::string first_name_in(const fs::path& relative) { return relative.empty() ? ".." : relative.begin()->string(); }

// A file outside the pack has to be in the same Godot project, or in a neighbouring folder that is named for game art.
// A pack that is one file may also use any folder beside its own, unless those are the folders of the user's home.
bool belongs_to_pack(const fs::path& file, const fs::path& pack) {
    const bool is_one_file = !fs::is_directory(pack);
    fs::path folder = is_one_file ? pack.parent_path() : pack;
    constexpr std::array art_folders{"art", "assets", "gfx", "graphics", "images", "img", "sprites", "textures"};
    const auto step_towards_file = [&] { return first_name_in(file.lexically_relative(folder)); };
    if (step_towards_file() != "..") return true;
    while (folder.has_relative_path() && step_towards_file() == "..") folder = folder.parent_path();
    if (is_one_file && folder == pack.parent_path().parent_path() && folder != file.parent_path() &&
        folder != home_folder())
        return true;
    if (std::ranges::count(art_folders, lower_case(step_towards_file())) > 0) return true;
    for (std::error_code error; folder.has_relative_path(); folder = folder.parent_path()) {
        if (fs::exists(folder / "project.godot", error)) return true;
    }
    return false;
}

}  // namespace

void keep_to_pack(GameFiles& files, const fs::path& pack) {
    files.set_boundary([real = real_path(pack)](const fs::path& file) { return belongs_to_pack(file, real); },
                       "which is outside the pack; if it is the pack's, name a folder that holds both");
}

bool is_picture_name(const std::string& path) {
    return has_extension(path, {".png", ".gif", ".jpg", ".jpeg", ".bmp", ".webp", ".apng"});
}

bool is_jpeg_name(const std::string& path) { return has_extension(path, {".jpg", ".jpeg"}); }

std::string with_extension(const std::string& path, const char* extension) {
    return path.substr(0, path.size() - extension_of(path).size()) + extension;
}

std::vector<std::string> list_pack(const GameFiles& files, const std::string& folder) {
    Budget entries{max_pack_entries, too_many_entries};
    std::vector<std::string> paths;
    list_below(files, folder, 0, entries, paths);
    return paths;
}

FileSet unzip_pack(std::string_view bytes, const std::string& folder) {
    Result<FileSet> unpacked = read_zip(
        bytes, [](const std::string& path) { return may_be_art(path) || has_extension(path, {".godot", ".lmp"}); });
    if (!unpacked) reject("{}", unpacked.problems().front().message);
    FileSet files;
    for (auto& [path, contents] : *unpacked) files[fmt::format("{}/{}", folder, path)] = std::move(contents);
    return files;
}

std::string read_art_bytes(const GameFiles& files, const std::string& path) {
    Problems problems;
    std::optional<std::string> bytes = files.read({path}, problems, byte_limit_for(path));
    if (!bytes) reject("{}", problems.front().message);
    return std::move(*bytes);
}

SourceSprite open_art(const GameFiles& files, const std::string& path) {
    Problems problems;
    std::optional<SourceSprite> art = read_source({path, {path}}, files, std::nullopt, problems);
    if (!art) reject("{}", std::ranges::find(problems, false, &Problem::warning)->message);
    if (art->sheet && is_jpeg_name(path)) erase_noisy_background(*art->sheet);
    return std::move(*art);
}

bool shows_one_figure(const GameFiles& files, const std::string& path) {
    Problems ignored;
    std::optional<SourceSprite> art = read_source({path}, files, std::nullopt, ignored);
    if (!art || !art->sheet) return false;
    remove_background(*art->sheet);
    return is_one_figure(*art->sheet);
}

std::pair<std::string, std::string> copy_of_art(const GameFiles& files, const std::string& path) {
    if (const std::optional<Image> sheet = is_jpeg_name(path) ? open_art(files, path).sheet : std::nullopt)
        return {with_extension(path, ".png"), encode_png(*sheet)};
    return {path, read_art_bytes(files, path)};
}

}  // namespace bestiary::tools::packs

#include "bake/sprite/art_reader.h"

#include <algorithm>

#include <fmt/core.h>

#include "import/level/level_formats.h"
#include "import/pixels.h"
#include "import/sprite/sprite_formats.h"

namespace bestiary::baker {
namespace {

// Three levels of subfolders allow one each for the creature, the clip and the direction. The limit also stops a loop
// of symbolic links.
constexpr int max_frame_folder_depth = 3;

// Appends the paths, relative to `folder`, of the files in `folder`/`within` and its subfolders. `within` is empty or
// ends in a slash.
void list_frames(const GameFiles& files, const std::string& folder, const std::string& within, int depth,
                 std::vector<std::string>& paths) {
    const std::string here = folder + '/' + within;
    for (const std::string& name : files.list(here)) paths.push_back(within + name);
    if (depth == max_frame_folder_depth) return;
    for (const std::string& name : files.list_folders(here)) {
        if (std::ssize(paths) <= limits::frames) list_frames(files, folder, within + name + '/', depth + 1, paths);
    }
}

// Returns a job that reads files relative to `folder`. `path` is the game's reference to the file being imported.
ImportJob job_in(const std::filesystem::path& folder, const Located& path, const GameFiles& files, Problems& problems) {
    ImportJob job;
    job.read_relative = [folder, &path, &files, &problems](const std::string& name) -> std::optional<std::string> {
        const Located beside{(folder / name).generic_string(), path.place};
        if (!files.exists(beside.text)) return std::nullopt;
        Problems found;
        std::optional<std::string> bytes = files.read(beside, found, byte_limit_for(name));
        if (!bytes) throw ImportError(found.front().message);
        problems.insert(problems.end(), found.begin(), found.end());
        return bytes;
    };
    job.list_relative = [folder, &files](const std::string& within) {
        std::string place = path_from(folder.generic_string(), within);
        if (place == ".") place.clear();
        if (!files.may_search(place)) return std::vector<std::string>();
        std::vector<std::string> names = files.list(place);
        for (const std::string& name : files.list_folders(place)) names.push_back(name + '/');
        return names;
    };
    return job;
}

std::string with_forward_slashes(std::string path) {
    std::ranges::replace(path, '\\', '/');
    return path;
}

// Adds an importer's problems to the game's, with the names of their files filled in.
void report_imported(const Problems& found, const Located& path, Problems& problems) {
    for (const auto& [place, message, warning] : found) {
        const std::string file = place.file.empty() ? path.text : path_from(folder_of(path.text), place.file);
        problems.push_back(place.line > 0 || path.place.file.empty()
                               ? Problem{{file, place.line}, message, warning}
                               : Problem{path.place, fmt::format("\"{}\": {}", file, message), warning});
    }
}

void apply_color_key(SourceSprite& art, Color key) {
    if (art.sheet) return make_color_transparent(*art.sheet, key);
    art.draw = [draw = std::move(art.draw), key](int frame, Part part, const std::vector<std::string>& hidden) {
        Image image = draw(frame, part, hidden);
        make_color_transparent(image, key);
        return image;
    };
}

// Reports an import's problems and, if it succeeded, applies the colour key.
std::optional<SourceSprite> accepted(Result<SourceSprite> art, const Located& path, std::optional<Color> color_key,
                                     Problems& problems) {
    report_imported(art.problems(), path, problems);
    if (!art) return std::nullopt;
    if (color_key) apply_color_key(*art, *color_key);
    return std::move(*art);
}

}  // namespace

std::optional<SourceSprite> read_source(const Located& path, const GameFiles& files, std::optional<Color> color_key,
                                        Problems& problems) {
    const std::string text = with_forward_slashes(path.text);
    if (files.is_folder(text)) {
        std::vector<std::string> paths;
        list_frames(files, text, "", 0, paths);
        ImportJob job = job_in(text, path, files, problems);
        return accepted(import_frame_folder(paths, job), path, color_key, problems);
    }
    const std::optional<std::string> bytes = files.read(path, problems, byte_limit_for(text));
    return bytes ? import_source(*bytes, path, files, color_key, problems) : std::nullopt;
}

std::optional<SourceSprite> import_source(std::string_view bytes, const Located& path, const GameFiles& files,
                                          std::optional<Color> color_key, Problems& problems) {
    const std::filesystem::path own = with_forward_slashes(path.text);
    ImportJob job = job_in(own.parent_path(), path, files, problems);
    job.name = own.filename().string();
    return accepted(import_sprite(bytes, std::move(job)), path, color_key, problems);
}

std::optional<std::vector<SourceLevel>> read_levels(const Located& path, const std::string& which,
                                                    const std::string& project, const GameFiles& files,
                                                    Problems& problems) {
    const std::optional<std::string> bytes = files.read(path, problems, limits::text_bytes);
    if (!bytes) return std::nullopt;
    Result<std::vector<SourceLevel>> levels =
        import_levels(*bytes, job_in(folder_of(path.text), path, files, problems), which, project);
    report_imported(levels.problems(), path, problems);
    return levels ? std::optional(std::move(*levels)) : std::nullopt;
}

}  // namespace bestiary::baker

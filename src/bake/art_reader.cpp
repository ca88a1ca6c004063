#include "bake/art_reader.h"

#include <algorithm>

#include <fmt/core.h>

#include "import/binary.h"
#include "import/frame_folder.h"
#include "import/pixels.h"
#include "import/sprite_formats.h"

namespace bestiary {
namespace {

// Enough for a creature, a clip and a direction. It also ends a loop of links.
constexpr int deepest_frame_folder = 3;

// `within` is empty, or ends in a slash.
void list_frames(const GameFiles& files, const std::string& folder, const std::string& within, int depth,
                 std::vector<std::string>& paths) {
    const std::string here = folder + '/' + within;
    for (const std::string& name : files.list(here)) paths.push_back(within + name);
    if (depth == deepest_frame_folder) return;
    for (const std::string& name : files.list_folders(here)) {
        if (std::ssize(paths) <= limits::frames) list_frames(files, folder, within + name + '/', depth + 1, paths);
    }
}

ImportJob job_in(const std::filesystem::path& folder, const Located& path, const GameFiles& files, Problems& problems) {
    return {.read_beside = [folder, &path, &files, &problems](const std::string& name) -> std::optional<std::string> {
        const Located beside{(folder / name).generic_string(), path.place};
        if (!files.exists(beside.text)) return std::nullopt;
        Problems found;
        std::optional<std::string> bytes = files.read(beside, found);
        if (!bytes) throw Refusal(found.front().message);
        problems.insert(problems.end(), found.begin(), found.end());
        return bytes;
    }};
}

std::optional<Result<SourceSprite>> import_from(const Located& path, const GameFiles& files, Problems& problems) {
    std::string text = path.text;
    std::ranges::replace(text, '\\', '/');
    const std::filesystem::path own = text;
    if (files.is_folder(text)) {
        std::vector<std::string> paths;
        list_frames(files, text, "", 0, paths);
        return import_frame_folder(paths, job_in(own, path, files, problems));
    }
    const std::optional<std::string> bytes = files.read(path, problems);
    if (!bytes) return std::nullopt;
    ImportJob job = job_in(own.parent_path(), path, files, problems);
    job.name = own.filename().string();
    return import_sprite(*bytes, std::move(job));
}

void apply_color_key(SourceSprite& art, Color key) {
    if (art.sheet) return key_out(*art.sheet, key);
    art.draw = [draw = std::move(art.draw), key](int frame, Part part, const std::vector<std::string>& hidden) {
        Image image = draw(frame, part, hidden);
        key_out(image, key);
        return image;
    };
}

}  // namespace

std::optional<SourceSprite> read_source(const Located& path, const GameFiles& files, std::optional<Color> color_key,
                                        Problems& problems) {
    std::optional<Result<SourceSprite>> found = import_from(path, files, problems);
    if (!found) return std::nullopt;
    Result<SourceSprite>& art = *found;
    for (const auto& [place, message, warning] : art.problems()) {
        problems.push_back(place.line > 0
                               ? Problem{{path.text, place.line}, message, warning}
                               : Problem{path.place, fmt::format("\"{}\": {}", path.text, message), warning});
    }
    if (!art) return std::nullopt;
    if (color_key) apply_color_key(*art, *color_key);
    return std::move(*art);
}

}  // namespace bestiary

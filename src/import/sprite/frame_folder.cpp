// Imports a folder that has one image file for each frame. The files' names decide the clips and the order of their
// frames.

#include <algorithm>

#include <fmt/core.h>

#include "core/text.h"
#include "import/doom/doom_frames.h"
#include "import/pixels.h"
#include "import/sprite/readers.h"

namespace bestiary::importers {
namespace {

// TGA files count too, so that they cause an error and are not silently skipped.
bool is_named_like_a_picture(const std::string& path) {
    return has_picture_extension(path) || lower_case(path).ends_with(".tga");
}

// Imports a folder whose pictures all have DOOM names. Returns nothing for any other folder.
std::optional<SourceSprite> import_doom_folder(const std::vector<std::string>& pictures, ImportJob& job) {
    std::vector<std::string> names;
    for (const std::string& path : pictures)
        names.push_back(path.substr(0, path.rfind('.')).substr(path.rfind('/') + 1));
    if (!are_doom_names(names)) return std::nullopt;
    DoomFrames frames(job);
    for (std::size_t i = 0; i < pictures.size(); ++i) {
        try {
            frames.add(names[i], read_doom_picture(job.read_relative(pictures[i]).value_or("")));
        } catch (const ImportError& error) {
            reject("\"{}\": {}", pictures[i], error.what());
        }
    }
    return frames.finish("folder");
}

}  // namespace

Result<SourceSprite> import_frame_folder(const std::vector<std::string>& paths, ImportJob& job) try {
    std::vector<std::string> pictures;
    std::ranges::copy_if(paths, std::back_inserter(pictures), is_named_like_a_picture);
    if (std::optional<SourceSprite> doom = import_doom_folder(pictures, job))
        return {std::move(*doom), std::move(job.warnings)};
    RegionAtlas atlas(job);
    std::set<std::string> stems;
    bool is_lossy = false;
    for (const std::string& path : pictures) {
        const std::string bytes = job.read_relative(path).value_or("");
        SourceSprite art = value_or_reject(import_sprite(bytes), fmt::format("\"{}\": ", path));
        if (!art.sheet || !stems.insert(path.substr(0, path.rfind('.'))).second) {
            const char* fault = art.sheet ? "the name of another frame" : "frames of its own";
            job.warn(0, fmt::format("\"{}\" has {}, and is left out", path, fault));
            continue;
        }
        is_lossy = is_lossy || art.is_lossy;
        const AtlasRegion whole{.frame = {.size = art.size(), .name = path}, .area = bounds_of(*art.sheet)};
        atlas.begin_page(std::move(*art.sheet), 0);
        atlas.add(whole);
    }
    if (stems.empty()) reject("this folder has no pictures");
    SourceSprite sprite = atlas.finish("folder");
    sprite.is_lossy = is_lossy;
    sprite.tags = tags_from_names(sprite.frames);
    return {std::move(sprite), std::move(job.warnings)};
} catch (const ImportError& error) {
    return Problem{{}, error.what()};
}

}  // namespace bestiary::importers

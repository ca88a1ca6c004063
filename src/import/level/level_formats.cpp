#include "import/level/level_formats.h"

#include <algorithm>
#include <filesystem>

#include <fmt/core.h>

#include "core/text.h"
#include "import/level/map_job.h"

namespace bestiary::importers {
namespace {

std::string extension_of(std::string_view path) { return lower_case(std::filesystem::path(path).extension().string()); }

std::vector<SourceLevel> import_document(const JsonValue& root, MapJob& job, const std::string& which) {
    if (root.has("defs")) return import_ldtk(root, job, which);
    if (root.has("layerInstances"))
        reject("this is one level of an LDtk project; open the project's .ldtk file, which has the tilesets");
    if (root.has("maps") || root.has("patterns"))
        reject("this is a Tiled world, and not one map; name it as `world` in game.toml, or open its maps one by one");
    if (!root.has("layers") && root.has("tilewidth")) reject("this is a tileset; open a map that uses it");
    if (!root.has("layers")) reject("it is neither a Tiled map nor an LDtk project");
    if (!which.empty() && which != "0") reject(R"(there is no level "{:.60}": a Tiled map holds only level 0)", which);
    std::vector<SourceLevel> levels;
    levels.push_back(import_tiled(root, job));
    return levels;
}

}  // namespace

bool is_map_name(std::string_view path) {
    constexpr std::array known{".tmx", ".tmj", ".tsx", ".tsj", ".world", ".ldtk", ".ldtkl", ".json", ".xml"};
    return std::ranges::find(known, extension_of(path)) != known.end();
}

bool is_map(std::string_view path, std::string_view bytes) {
    const auto has = [&](std::string_view word) { return bytes.find(word) != std::string_view::npos; };
    if (extension_of(path) == ".json") return has(R"("tilesets")") && has(R"("layers")");
    return extension_of(path) == ".xml" ? has("<map ") : is_map_name(path);
}

Result<std::size_t> find_level(const std::vector<std::string>& names, const std::string& which) {
    const std::string wanted = lower_case(which);
    std::vector<std::size_t> found;
    for (std::size_t i = 0; i < names.size(); ++i) {
        const std::string name = lower_case(names[i]);
        if (name == wanted || name.ends_with('/' + wanted) || std::to_string(i) == wanted) found.push_back(i);
    }
    if (found.size() == 1) return found.front();
    if (found.size() > 1)
        return Problem{
            {},
            fmt::format(R"(the level could be "{}" or "{}"; write one of those)", names[found[0]], names[found[1]])};
    return Problem{{},
                   fmt::format(R"(there is no level "{:.60}" among levels 0 to {}{})", which, names.size() - 1,
                               suggestion(which, names))};
}

Result<std::vector<SourceLevel>> import_levels(std::string_view bytes, ImportJob job, const std::string& which,
                                               const std::string& project) {
    MapJob map_job(job, project);
    try {
        std::vector<SourceLevel> levels = import_document(parse_map_document(bytes), map_job, which);
        // The warnings are dropped with the levels, because a missing image makes false ones.
        if (!map_job.missing_files().empty()) return map_job.missing_files();
        return {std::move(levels), std::move(job.warnings)};
    } catch (const ImportError& error) {
        Problems problems = map_job.missing_files();
        problems.push_back({{error.file, error.line}, error.what()});
        return problems;
    }
}

}  // namespace bestiary::importers

// Lists and renders a Tiled or LDtk map that is named on the command line, for the `inspect` and `render` commands.
#include <bestiary/tools/map.h>

#include <set>

#include "bake/level/tiled_project.h"
#include "bake/sprite/art_reader.h"
#include "core/files.h"
#include "core/output_rules.h"
#include "import/image/png.h"
#include "import/level/level_formats.h"
#include "tools/layer.h"

namespace bestiary {

using namespace tools;

namespace {

// Imports the map and runs `job` on its levels. Problems name files relative to the working directory.
template <typename T, typename Job>
Result<T> with_map_file(const std::filesystem::path& path, const MapOptions& options, Job job) try {
    const std::map<std::string, std::string> none;
    GameFiles files(".", none);
    files.allow_outside();
    files.refuse_to_read(options.destination);
    Problems problems;
    const std::string project = tiled_project_of(normal_absolute_path(path).generic_string(), files, problems);
    const std::optional<std::vector<SourceLevel>> levels =
        read_levels({path.generic_string()}, options.level, project, files, problems);
    if (!levels) return problems;
    Result<T> made = job(*levels);
    for (const Problem& problem : made.problems())
        problems.push_back(problem.place.file.empty() ? Problem{{path.string()}, problem.message} : problem);
    return made ? Result<T>(std::move(*made), problems) : problems;
} catch (const std::bad_alloc&) {
    return Problem{{path.string()}, "there is not enough memory to read it"};
}

MapListing listing_of(const SourceLevel& level) {
    constexpr std::array types{"tiles", "objects", "image", "background", "values"};
    MapListing listing{level.format, level.name, level.projection.ground, level.tile, level.projection.is_isometric()};
    listing.orientation = level.stagger ? level.stagger->name() : listing.isometric ? "isometric" : "orthogonal";
    for (const MapLayer& layer : level.layers)
        listing.layers.push_back({layer.name, types[static_cast<std::size_t>(layer.type)], layer.visible});
    for (const MapObject& object : level.objects) {
        listing.objects.push_back({object.name, object.labels.name, level.layers[object.layer].name, object.bounds});
        for (const MapField& field : object.fields) listing.objects.back().fields.push_back(field.value.key);
    }
    std::set<std::string> names;
    for (const MapTile& tile_art : level.tile_arts) {
        names.insert(tile_art.labels.all.begin(), tile_art.labels.all.end());
        for (const TileShape& shape : tile_art.shapes) names.insert(shape.labels.all.begin(), shape.labels.all.end());
    }
    names.erase("");
    listing.names.assign(names.begin(), names.end());
    return listing;
}

}  // namespace

bool is_map_file(const std::filesystem::path& path) {
    if (!is_map_name(path.string())) return false;
    const Result<std::string> bytes = read_file(path, limits::text_bytes);
    return is_map(path.string(), bytes ? std::string_view(*bytes) : "");
}

Result<std::vector<MapListing>> list_map(const std::filesystem::path& path) {
    return with_map_file<std::vector<MapListing>>(path, {.level = ""}, [](const std::vector<SourceLevel>& levels) {
        std::vector<MapListing> listings;
        std::ranges::transform(levels, std::back_inserter(listings), listing_of);
        return listings;
    });
}

Result<Image> render_map(const std::filesystem::path& path, const MapOptions& options) {
    return with_map_file<Image>(
        path, {.level = options.level.empty() ? "0" : options.level, .destination = options.destination},
        [&](const std::vector<SourceLevel>& levels) { return paint_level(levels.front(), options.hidden); });
}

Result<Done> write_map_png(const std::filesystem::path& path, const MapOptions& options) {
    const auto write = [&](const std::vector<SourceLevel>& levels) {
        const SourceLevel& level = levels.front();
        PngEncoder encoder({level.canvas.width, level.canvas.height});
        std::optional<OutputFile> file;
        const Result<Done> painted = paint_level_in_strips(level, options.hidden, [&](const Image& strip) {
            if (file) return file->write(encoder.add_rows(strip));
            file.emplace(options.destination, OutputKind::png).write(with_png_mark(encoder.add_rows(strip)));
        });
        return painted ? file->commit() : painted;
    };
    return with_map_file<Done>(
        path, {.level = options.level.empty() ? "0" : options.level, .destination = options.destination}, write);
}

}  // namespace bestiary

// What the Tiled and LDtk importers share: loading the files that a map refers to, enforcing the limits on their total
// size, and converting values. Functions here throw `ImportError` for a bad file.
#pragma once

#include <map>
#include <memory>
#include <set>

#include "core/limits.h"
#include "import/image/image_search.h"
#include "import/import_job.h"
#include "import/level/source_level.h"
#include "import/parse/json.h"

namespace bestiary::importers {

// Parses a map, a tileset or a template. Tiled's XML is converted to the structure of Tiled's JSON.
JsonValue parse_map_document(std::string_view text);

class TiledProject;

// The state of importing one map. Paths are relative to the folder of the map that was opened.
class MapJob {
public:
    // `project` is the path of the Tiled project that the map belongs to, or empty.
    MapJob(ImportJob& job, std::string project);
    ~MapJob();

    // Calls `read` with `file` as the current file, so that errors are reported in that file and paths are resolved
    // from its folder.
    template <typename Read>
    auto within(const std::string& file, Read read) {
        const std::string outer = std::exchange(file_, file);
        try {
            auto value = read();
            file_ = outer;
            return value;
        } catch (ImportError& error) {
            if (!std::exchange(error.is_placed, true)) error.file = file;
            throw;
        }
    }

    // Returns the current file, or an empty string for the map that was opened.
    const std::string& file() const { return file_; }
    // Resolves a path that is written in the current file.
    std::string path_of(std::string named) const;
    // Reads and parses another file. `what` is "tileset", "template" or "level", and `line` is where
    // the current file refers to it. If the file has moved, `path` is changed to where it is. If it is missing, this
    // adds to `missing_files`, and returns nothing.
    std::optional<JsonValue> document(std::string& path, const char* what, int line);
    // Returns an image, which is decoded only the first time. `path` must already be resolved, as by `path_of`. Pixels
    // of the colour `color_key` become transparent. A missing one adds to `missing_files`, and is one blank pixel.
    const Image& image(const std::string& path, int line, std::optional<Color> color_key = {});
    // Does the same for an image that the map can do without. It throws if that is missing.
    const Image& optional_image(const std::string& path, int line);
    // Returns an error for each file that was missing. The import goes on without them, so that it finds them all, but
    // its result is of no use.
    const Problems& missing_files() const { return missing_files_; }

    // Returns the custom types of the map's Tiled project.
    TiledProject& project();

    // Adds a warning, unless the same message has been added before or there are already `ImportJob::max_warnings`.
    void warn(int line, const std::string& message);

    // Each `count_` function adds to a running total, and throws once the total passes its limit.
    void count_pixels(std::int64_t pixels, int line) { pixels_.spend(pixels, line); }
    void count_cells(std::int64_t cells, int line);
    // Appends a tile to the level's `tile_arts`, and returns its index.
    std::uint32_t add_tile_art(SourceLevel& level, MapTile tile_art, int line);
    // Makes `image` the only picture of an image layer. Set the layer's `repeats_x` and `repeats_y` first.
    void add_image(SourceLevel& level, SceneryLayer& layer, Image image, Box box, int line);

private:
    std::optional<std::string> read(std::string& path, const char* what, int line);

    ImportJob& job_;
    std::string project_path_;
    std::unique_ptr<TiledProject> project_;
    std::map<std::string, ImageSearch> searches_;  // By the kind of file.
    Problems missing_files_;
    std::set<std::string> missing_paths_;
    Image blank_{Size{1, 1}};
    std::string file_;
    std::map<std::string, Image> images_;
    std::set<std::string> warned_;
    Budget pixels_{limits::pixels, "its pictures pass the limit of 1 GiB of pixels"};
    Budget cells_{4 * limits::tiles, "its layers pass the limit of {} tiles together"};
};

// Reads a Tiled map.
SourceLevel import_tiled(const JsonValue& root, MapJob& job);
// Reads an LDtk project. `which` is a level's name or number, or empty for all. The numbers run on through all worlds.
std::vector<SourceLevel> import_ldtk(const JsonValue& root, MapJob& job, const std::string& which);

// Throws if the width or the height, in pixels, passes the limit.
void check_level_size(std::int64_t width, std::int64_t height, int line);
// Throws if the level already has as many layers as it may. Call it before adding one.
void check_layer_count(const SourceLevel& level, int line);

// Converts to the nearest `Fixed`, clamped to the limit on a level's width and height.
Fixed to_pixels(double value);
// Converts the two members of `table` whose names are passed as `x` and `y`, as `to_pixels` does. A missing member
// counts as 0.
Vec2 pixels_in(const JsonValue& table, const char* x, const char* y);
// Converts an opacity from 0 to 1 into an alpha from 0 to 255.
std::uint8_t to_alpha(double opacity);
// Parses "#rrggbb" or "#aarrggbb". The "#" is optional.
std::optional<Color> parse_map_color(std::string_view hex);
// Parses a colour as `parse_map_color` does, but throws if it is invalid.
Color to_color(const JsonValue& value);
// Makes a custom property whose value is a list. `items` must not be empty.
MapField list_field(const std::string& name, int line, std::vector<MapField> items);
// Converts a JSON flag, number or text to a `Node`.
Node to_node(const JsonValue& value, const std::string& key);

}  // namespace bestiary::importers

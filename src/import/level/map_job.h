// What the importers of levels share: the files that a map names, the limits on all that they hold, and its values.
#pragma once

#include <map>
#include <set>

#include "import/import_job.h"
#include "import/level/source_level.h"
#include "import/parse/json.h"

namespace bestiary::importers {

// JSON; or Tiled's XML, in the shape of its JSON.
JsonValue parse_map_document(std::string_view text);

// Paths are from the opened file's folder.
class MapJob {
public:
    explicit MapJob(ImportJob& job) : job_(job) {}

    // Runs `read` as part of another file, to which its mistakes and its paths then belong.
    template <typename Read>
    auto within(const std::string& file, Read read) {
        const std::string outer = std::exchange(file_, file);
        try {
            auto value = read();
            file_ = outer;
            return value;
        } catch (Refusal& error) {
            if (!std::exchange(error.is_placed, true)) error.file = file;
            throw;
        }
    }

    // Empty for the opened one.
    const std::string& file() const { return file_; }
    // Of a file that the present one names.
    std::string path_of(std::string named) const;
    // `what` is for the message, as in "tileset".
    JsonValue document(const std::string& path, const char* what, int line);
    const Image& image(const std::string& path, int line, std::optional<Color> color_key = {});

    // Each is said once.
    void warn(int line, const std::string& message);

    void count_pixels(std::int64_t pixels, int line);
    void count_cells(std::int64_t cells, int line);
    // Gives its index.
    std::uint32_t add_tile_art(SourceLevel& level, MapMotif tile_art, int line);
    // As the one picture of this layer, which says whether it repeats.
    void add_image(SourceLevel& level, SceneryLayer& layer, Image image, Box box, int line);

private:
    std::string read(const std::string& path, const char* what, int line);

    ImportJob& job_;
    std::string file_;
    std::map<std::string, Image> images_;
    std::set<std::string> warned_;
    std::int64_t pixels_ = 0;
    std::int64_t cells_ = 0;
};

// Reads a Tiled map.
SourceLevel import_tiled(const JsonValue& root, MapJob& job);
// Reads an LDtk project. `which` is a level's name or number, or empty for all. The numbers run on through all worlds.
std::vector<SourceLevel> import_ldtk(const JsonValue& root, MapJob& job, const std::string& which);

void check_level_size(std::int64_t width, std::int64_t height, int line);
void check_layer_count(const SourceLevel& level, int line);

// The nearest, within the limit of a level's side.
Fixed to_pixels(double value);
std::uint8_t to_alpha(double opacity);
// "#rrggbb" or "#aarrggbb"; the "#" may be left out.
std::optional<Color> parse_map_color(std::string_view hex);
// The same, where anything else is a mistake.
Color to_color(const JsonValue& value);
// A property that is a list of these items, of which there must be at least one.
MapField list_field(const std::string& name, int line, std::vector<MapField> items);
// A flag, a number or text.
Node to_node(const JsonValue& value, const std::string& key);

}  // namespace bestiary::importers

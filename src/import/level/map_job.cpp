#include "import/level/map_job.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <filesystem>

#include <fmt/core.h>

#include "import/binary.h"
#include "import/level/tiled/project.h"
#include "import/level/tiled/xml.h"
#include "import/pixels.h"
#include "import/sprite/sprite_formats.h"

namespace bestiary::importers {

JsonValue parse_map_document(std::string_view text) {
    const char opening = check_text(text);
    if (opening == '<') return tiled_xml_as_json(text);
    if (opening != '{') reject_at(1, "{}", text.empty() ? "the file is empty" : "it is neither XML nor JSON");
    return parse_json(text, {"data", "intGridCsv", "src", "d"});
}

MapJob::MapJob(ImportJob& job, std::string project) : job_(job), project_path_(std::move(project)) {
    searches_.emplace("image", ImageSearch(job));
    searches_.emplace("tileset", ImageSearch(job, "tileset", {".tsx", ".tsj"}));
    searches_.emplace("template", ImageSearch(job, "template", {".tx", ".tj"}));
    searches_.emplace("level", ImageSearch(job, "level", {".ldtkl"}));
}

MapJob::~MapJob() = default;

TiledProject& MapJob::project() {
    if (project_) return *project_;
    project_ = within(project_path_, [&] {
        const std::optional<std::string> text =
            project_path_.empty() ? std::nullopt : job_.read_relative(project_path_);
        return std::make_unique<TiledProject>(text ? project_path_ : "", text ? parse_json(*text) : JsonValue{}, *this);
    });
    return *project_;
}

std::string MapJob::path_of(std::string named) const {
    std::ranges::replace(named, '\\', '/');
    return (std::filesystem::path(file_).parent_path() / named).lexically_normal().generic_string();
}

std::optional<std::string> MapJob::read(std::string& path, const char* what, int line) {
    constexpr std::int64_t most_missing = 1000;
    if (missing_paths_.contains(path)) return std::nullopt;
    if (std::optional<FoundImage> found = searches_.at(what).find(path, file_.substr(0, file_.rfind('/') + 1))) {
        if (!found->warning.empty()) warn(line, found->warning);
        path = std::move(found->path);
        return std::move(found->bytes);
    }
    missing_paths_.insert(path);
    check_limit(std::ssize(missing_paths_), most_missing, "missing files", line);
    missing_files_.push_back({{file_, line}, fmt::format(R"(its {} is missing; tried "{}")", what, path)});
    return std::nullopt;
}

std::optional<JsonValue> MapJob::document(std::string& path, const char* what, int line) {
    const std::optional<std::string> text = read(path, what, line);
    if (!text) return std::nullopt;
    return within(path, [&] { return parse_map_document(*text); });
}

const Image& MapJob::image(const std::string& path, int line, std::optional<Color> color_key) {
    const std::string name =
        color_key ? fmt::format("{}\n{} {} {}", path, color_key->r, color_key->g, color_key->b) : path;
    if (const auto known = images_.find(name); known != images_.end()) return known->second;
    const bool is_embedded = path.starts_with(embedded_image);
    std::string found = is_embedded ? "(embedded)" : path;
    const std::optional<std::string> bytes =
        is_embedded ? path.substr(embedded_image.size()) : read(found, "image", line);
    if (!bytes) return blank_;
    Image image = value_or_reject(import_picture(*bytes), fmt::format(R"(its image "{}": )", found), line);
    count_pixels(std::ssize(image.pixels), line);
    if (color_key) make_color_transparent(image, *color_key);
    return images_[name] = std::move(image);
}

const Image& MapJob::optional_image(const std::string& path, int line) {
    const std::size_t before = missing_files_.size();
    const Image& found = image(path, line);
    if (missing_files_.size() == before) return found;
    const std::string message = missing_files_.back().message;
    missing_files_.pop_back();
    missing_paths_.erase(path);
    reject_at(line, "{}", message);
}

void MapJob::warn(int line, const std::string& message) {
    if (warned_.size() < ImportJob::max_warnings && warned_.insert(message).second) job_.warn(line, message, file_);
}

void MapJob::count_cells(std::int64_t cells, int line) {
    if (cells > limits::tiles) reject_at(line, "this layer passes the limit of {} tiles", limits::tiles);
    cells_.spend(cells, line);
}

std::uint32_t MapJob::add_tile_art(SourceLevel& level, MapTile tile_art, int line) {
    // Each tile counts as this many extra pixels, so that tiny tiles reach the limit too.
    constexpr int bookkeeping = 64;
    count_pixels(bookkeeping, line);
    level.tile_arts.push_back(std::move(tile_art));
    return static_cast<std::uint32_t>(level.tile_arts.size() - 1);
}

void MapJob::add_image(SourceLevel& level, SceneryLayer& layer, Image image, Box box, int line) {
    if (layer.repeats_x || layer.repeats_y) {
        image = repeated_for_drawing(image, layer.repeats_x, layer.repeats_y);
        box = {box.x, box.y, image.width, image.height};
    }
    count_pixels(std::ssize(image.pixels), line);
    MapTile tile_art{.tile_art = {.frames = {{.size = {image.width, image.height}}}}};
    tile_art.pictures.frames->push_back(std::move(image));
    layer.stamps.push_back({.tile_art = add_tile_art(level, std::move(tile_art), line), .box = box});
}

void check_level_size(std::int64_t width, std::int64_t height, int line) {
    if (std::max(width, height) > limits::level_side)
        reject_at(line, "the level passes the limit of {} pixels a side", limits::level_side);
}

void check_layer_count(const SourceLevel& level, int line) {
    if (std::ssize(level.layers) >= limits::layers)
        reject_at(line, "the level passes the limit of {} layers", limits::layers);
}

Fixed to_pixels(double value) {
    return Fixed::from_raw(
        std::llround(std::clamp<double>(value, -limits::level_side, limits::level_side) * Fixed::one));
}

Vec2 pixels_in(const JsonValue& table, const char* x, const char* y) {
    return {to_pixels(table.number_or(x, 0)), to_pixels(table.number_or(y, 0))};
}

std::uint8_t to_alpha(double opacity) {
    return static_cast<std::uint8_t>(std::lround(std::clamp(opacity, 0.0, 1.0) * 255));
}

std::optional<Color> parse_map_color(std::string_view hex) {
    if (hex.starts_with('#')) hex.remove_prefix(1);
    std::uint32_t bits = 0;
    const char* end = std::to_address(hex.end());
    if ((hex.size() != 6 && hex.size() != 8) || std::from_chars(std::to_address(hex.begin()), end, bits, 16).ptr != end)
        return std::nullopt;
    if (hex.size() == 6) bits |= 0xff000000;
    const auto byte = [&](int shift) { return static_cast<std::uint8_t>(bits >> shift); };
    return Color{byte(16), byte(8), byte(0), byte(24)};
}

Color to_color(const JsonValue& value) {
    const std::optional<Color> color = parse_map_color(value.text());
    if (!color) value.fail(R"("#rrggbb" or "#aarrggbb")");
    return *color;
}

MapField list_field(const std::string& name, int line, std::vector<MapField> items) {
    MapField list{{.type = Node::Type::list, .key = name, .place = {"", line}}, items.front().meaning, true};
    for (MapField& item : items) list.value.children.push_back(std::move(item.value));
    return list;
}

Node to_node(const JsonValue& value, const std::string& key) {
    constexpr double largest = limits::number;
    Node node{.key = key, .place = {"", value.line}};
    if (value.type == JsonValue::Type::flag) {
        node.type = Node::Type::flag;
        node.flag = value.flag();
    } else if (value.type == JsonValue::Type::number) {
        node.type = Node::Type::number;
        node.number = Number::from_raw(std::llround(std::clamp(value.number(), -largest, largest) * Number::one));
    } else {
        node.type = Node::Type::text;
        node.text = value.string;
    }
    return node;
}

}  // namespace bestiary::importers

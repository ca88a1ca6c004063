// Implements the `inspect` and `render` commands for Tiled maps and LDtk projects.
#include <bestiary/tools/map.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "art_commands.h"
#include "reporting.h"

namespace bestiary::cli {
namespace {

nlohmann::ordered_json map_as_json(const MapListing& map) {
    using List = nlohmann::ordered_json;
    List layers = List::array(), objects = List::array();
    for (const auto& [name, type, visible] : map.layers)
        layers.push_back({{"name", name}, {"type", type}, {"visible", visible}});
    for (const auto& [name, type, layer, box, fields] : map.objects) {
        objects.push_back(
            {{"name", name},
             {"class", type},
             {"layer", layer},
             {"fields", fields},
             {"bounds", {box.x.to_double(), box.y.to_double(), box.width.to_double(), box.height.to_double()}}});
    }
    return {{"name", map.name},
            {"size", {map.size.width, map.size.height}},
            {"tile", map.tile},
            {"isometric", map.isometric},
            {"orientation", map.orientation},
            {"layers", layers},
            {"names", map.names},
            {"objects", objects}};
}

template <typename... Parts>
void print_line(fmt::format_string<Parts...> form, Parts&&... parts) {
    std::fputs(printable(fmt::format(form, std::forward<Parts>(parts)...)).c_str(), stdout);
}

void print_map(const MapListing& map, std::size_t number) {
    print_line("level {}{}: {}{}, {}x{} pixels, tiles of {}", number, map.name.empty() ? "" : " " + map.name,
               map.orientation == "orthogonal" ? "" : map.orientation + " ", map.format, map.size.width,
               map.size.height, map.tile);
    for (const auto& [name, type, visible] : map.layers)
        print_line("  layer {}: {}{}", name, type, visible ? "" : ", hidden");
    if (!map.names.empty()) print_line("  names on tiles: {}", fmt::join(map.names, ", "));
    for (const auto& [name, type, layer, box, fields] : map.objects) {
        if (name.empty() && type.empty()) continue;
        print_line("  object {}{} at {:g}, {:g}{}{}", type,
                   name.empty() ? "" : fmt::format("{}\"{}\"", type.empty() ? "" : " ", name), box.x.to_double(),
                   box.y.to_double(), fields.empty() ? "" : ": ", fmt::join(fields, ", "));
    }
}

}  // namespace

int inspect_map(const InspectArguments& options) {
    const Result<std::vector<MapListing>> maps = list_map(options.file);
    if (status_of(maps) != 0) return 1;
    nlohmann::ordered_json root{{"format", maps->front().format}};
    for (std::size_t i = 0; i < maps->size(); ++i) {
        if (options.json) {
            root["levels"].push_back(map_as_json((*maps)[i]));
        } else {
            print_map((*maps)[i], i);
        }
    }
    if (options.json) fmt::print("{}\n", root.dump(2, ' ', false, nlohmann::json::error_handler_t::replace));
    return 0;
}

int render_map_file(const RenderArguments& options) {
    if (options.frame != 0 || options.name || options.direction || options.sheet || names_a_gif(options.output))
        return fail(options.file, "a level is drawn as one PNG, and takes only --level and --hide", wrong_usage);
    return status_of(write_map_png(options.file, {options.level.value_or("0"), options.hide, options.output}));
}

}  // namespace bestiary::cli

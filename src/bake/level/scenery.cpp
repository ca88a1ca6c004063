// Converts a map's visible layers into the Scenery that a game draws, and decides whether each layer is drawn under,
// among or over the creatures.
#include <array>

#include <algorithm>

#include "bake/level/map_bake.h"
#include "language/problems.h"

namespace bestiary::baker {
namespace {

// Returns a layer's default depth. In the top and side views, creatures are drawn at the topmost layer that holds any,
// or above all layers if none does. In the isometric view, and in a staggered or hexagonal map that is seen from the
// top, object layers and the tile layers above the floor are sorted among them. In first person, only a layer whose
// name begins with "ceiling" or "roof" is over them.
Depth default_depth(const MapBake& map, std::size_t index) {
    const std::vector<MapLayer>& layers = map.source.layers;
    const MapLayer::Type type = layers[index].type;
    if (map.game.view == View::first_person) {
        const std::string name = normalized_name(layers[index].name);
        return name.starts_with("ceiling") || name.starts_with("roof") ? Depth::over : Depth::under;
    }
    if (map.source.has_heights() && map.game.view != View::side) {
        const auto floor = std::ranges::find_if(
            layers, [](const MapLayer& layer) { return layer.visible && layer.type == MapLayer::Type::tiles; });
        if (type != MapLayer::Type::objects && static_cast<std::ptrdiff_t>(index) <= floor - layers.begin())
            return Depth::under;
        return type == MapLayer::Type::image ? Depth::over : Depth::among;
    }
    const std::size_t theirs = map.spawning_layers.empty() ? layers.size() : std::ranges::max(map.spawning_layers);
    if (index == theirs && type == MapLayer::Type::objects && map.game.view != View::side && !layers[index].keeps_order)
        return Depth::among;
    return index <= theirs ? Depth::under : Depth::over;
}

// Tells whether a name refers to this layer, or to a group that contains it.
bool has_name(const MapLayer& layer, const std::string& name) {
    return normalized_name(layer.name) == normalized_name(name) ||
           std::ranges::find(layer.groups, normalized_name(name), normalized_name) != layer.groups.end();
}

}  // namespace

void bake_scenery(MapBake& map, const std::vector<Named<Depth>>& depths) {
    std::vector<MapLayer>& layers = map.source.layers;
    for (const auto& [name, depth] : depths) {
        std::vector<std::string> known;
        bool is_found = false;
        for (MapLayer& layer : layers) {
            known.push_back(layer.name);
            if (has_name(layer, name.text)) std::tie(layer.depth, is_found) = std::pair(depth, true);
        }
        if (!is_found)
            add_error(map.problems, name.place, R"(no layer "{}"{})", name.text, suggestion(name.text, known));
    }

    Scenery& scenery = map.level.scenery;
    // `set_tile` removes terrain art, so a decorative layer needs its own copy of the art, which stays. For each piece
    // of source art, this holds the indexes of both copies in `scenery` plus 1, or 0 if there is no copy yet.
    std::vector<std::array<std::uint32_t, 2>> numbers(map.source.tile_arts.size());
    const auto number_of = [&](std::uint32_t tile_art, bool is_decorative) {
        const MapTile& source = map.source.tile_arts[tile_art];
        const bool is_terrain = source.tile_art.is_terrain && !is_decorative;
        std::uint32_t& number = numbers[tile_art][is_terrain ? 1 : 0];
        if (number != 0) return number;
        scenery.tile_arts.emplace_back(map.pictures.art_of(source)).is_terrain = is_terrain;
        return number = static_cast<std::uint32_t>(scenery.tile_arts.size());
    };
    for (std::size_t index = 0; index < layers.size(); ++index) {
        if (!layers[index].visible || layers[index].type == MapLayer::Type::values) continue;
        SceneryLayer layer = std::move(layers[index].layer);
        layer.depth = layers[index].depth.value_or(default_depth(map, index));
        const bool is_decorative = map.decorative_layers.contains(index);
        layer.is_terrain = layer.is_terrain && !is_decorative;
        std::erase_if(layer.stamps, [](const Stamp& stamp) { return stamp.alpha == 0; });
        // A cell holds the index of its art plus 1, or 0 if it is empty. A stamp holds the index itself.
        for (std::uint32_t& cell : layer.cells) cell = cell != 0 ? number_of(cell - 1, is_decorative) : 0;
        for (Stamp& stamp : layer.stamps) stamp.tile_art = number_of(stamp.tile_art, is_decorative) - 1;
        if (layer.stamps.empty() && std::ranges::all_of(layer.cells, std::logical_not())) continue;
        scenery.has_tiles = scenery.has_tiles || layers[index].type == MapLayer::Type::tiles ||
                            layers[index].type == MapLayer::Type::image;
        scenery.layers.push_back(std::move(layer));
    }
    if (map.source.stagger) fit_scenery_to_stagger(map);
    if (!scenery.has_tiles || map.undrawn_cells.empty()) return;
    scenery.cell_has_tiles.assign(map.level.cells.size(), 1);
    for (const std::size_t cell : map.undrawn_cells) scenery.cell_has_tiles[cell] = 0;
}

}  // namespace bestiary::baker

// Gives the lights of a map's tiles and objects to the cells under them. A cell's light is then part of its type of
// tile, so it works in generated levels and stamps too, and `set_tile` puts it out.
#include <cmath>

#include "bake/level/fields.h"
#include "language/keys/light_keys.h"

namespace bestiary::baker {
namespace {

class TileLightBaker {
public:
    explicit TileLightBaker(MapBake& map) : map_(map) {}

    void run() {
        std::vector<std::optional<LightDef>> lights;  // By tile art.
        for (const MapTile& tile : map_.source.tile_arts) lights.push_back(light_of(tile.fields, tile.labels.all));
        for (const MapLayer& layer : map_.source.layers) {
            if (layer.type == MapLayer::Type::tiles || layer.type == MapLayer::Type::values) add_layer(layer, lights);
        }
        for (const MapObject& object : map_.source.objects) {
            const std::optional<LegendEntry> glyph = map_.meaning_of(object);
            if ((glyph && glyph->creature) || has_parallax(map_.source.layers[object.layer])) continue;
            std::vector<std::string> names = object.labels.all;
            names.insert(names.begin(), object.name);
            if (const std::optional<LightDef> light = light_of(object.fields, names))
                add(*light, object.flips, object.bounds.centre(), object.line);
        }
    }

private:
    // Such a layer has no fixed place in the level.
    bool has_parallax(const MapLayer& layer) const {
        return layer.layer.parallax != Vec2{} && map_.game.view != View::first_person;
    }

    // Returns the light that the legend has for one of these names, as changed by the custom properties. The map may
    // use a property's name for another purpose, so an invalid one causes only a warning.
    std::optional<LightDef> light_of(const std::vector<MapField>& fields, const std::vector<std::string>& names) {
        std::optional<LightDef> light = map_.legend.find_light(names);
        for (const MapField& field : fields) {
            // A property that is true is a label, which the legend may know.
            const bool is_label = field.value.type == Node::Type::flag && lower_case(field.value.key) == "light";
            const std::optional<Node> change =
                is_light_field(field) && !is_label ? as_creature_key(placed_field(field, map_)) : std::nullopt;
            if (!change) continue;
            Problems found;
            const std::optional<LightKeys> keys = form_.read(change->children.front(), found);
            for (const Problem& problem : found)
                map_.warn_once(problem.message, field.value.place.line,
                               left_out_message(field.value.key, problem.message));
            if (!light) light.emplace();
            light->set(keys.value_or(LightKeys()));
        }
        return light;
    }

    void add_layer(const MapLayer& source, const std::vector<std::optional<LightDef>>& lights) {
        if (has_parallax(source)) return;
        const SceneryLayer& layer = source.layer;
        const std::optional<LightDef> of_layer = map_.legend.find_light(source.labels.all);
        const Vec2 offset = map_.source.has_heights() ? Vec2{} : layer.offset;
        const auto add_tile = [&](std::uint32_t tile_art, const Box& box) {
            if (const std::optional<LightDef>& light = lights[tile_art] ? lights[tile_art] : of_layer)
                add(*light, map_.source.tile_arts[tile_art].flips, box.centre() + offset, source.line);
        };
        each_cell(layer, layer.span, false,
                  [&](Point at, std::uint32_t tile_art) { add_tile(tile_art, map_.source.cell_box(layer, at)); });
        for (const Stamp& stamp : layer.stamps) add_tile(stamp.tile_art, stamp.box.moved(stamp.at));
    }

    void add(LightDef light, TileFlips flips, Vec2 centre, int line) {
        Level& level = map_.level;
        const Point at{centre.x.floor(), centre.y.floor()};
        if (!light.exists() || at.x < 0 || at.y < 0 || at.x >= level.size.width || at.y >= level.size.height) return;
        const int side = map_.game.tile;
        light.offset = flips.applied_to(light.offset) + Vec2{at.x % side - side / 2, at.y % side - side / 2};
        if (light.cone < 360) {
            const Angle beam = angle_of(flips.applied_to(unit_vector(Angle::degrees(Number(light.direction)))));
            light.direction = static_cast<int>(std::lround(beam.in_degrees()));
        }
        std::uint16_t& cell =
            level.cells[static_cast<std::size_t>(at.y / side) * level.size_in_tiles.width + at.x / side];
        cell = map_.legend.with_light(cell, light, {map_.file, line});
    }

    MapBake& map_;
    Form<LightKeys> form_ = state_light_form();
};

}  // namespace

void bake_tile_lights(MapBake& map) { TileLightBaker(map).run(); }

}  // namespace bestiary::baker

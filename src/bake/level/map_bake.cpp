#include "bake/level/map_bake.h"

namespace bestiary {
namespace {

std::optional<LevelGlyph> listed_or_creature(const MapBake& map, const std::string& name) {
    if (const std::optional<LevelGlyph> listed = map.legend.find_listed(name)) return listed;
    if (!map.spawns) return std::nullopt;
    std::optional<std::uint32_t> creature = map.creatures.find_own(name);
    if (!creature) creature = map.creatures.find_stock(name);
    return creature ? std::optional(LevelGlyph{.creature = creature}) : std::nullopt;
}

}  // namespace

bool MapBake::denies_wall(const Marks& marks) const {
    const std::optional<LevelGlyph> denied = legend.find({.all = marks.denied});
    return denied && legend.collision_of(denied->tile) != Collision::empty;
}

std::optional<LevelGlyph> MapBake::meaning_of(const Marks& marks) const {
    std::optional<LevelGlyph> glyph = listed_or_creature(*this, marks.name);
    if (!glyph) glyph = legend.find(marks);
    if (!glyph && marks.has_shapes && !denies_wall(marks)) glyph = {legend.plain(Collision::solid)};
    return glyph;
}

std::optional<LevelGlyph> MapBake::meaning_of(const MapObject& object) const {
    std::optional<LevelGlyph> glyph = legend.find_listed(object.name);
    // A line with no class is a route, which may well be named after who walks it.
    const bool is_plain = object.type.empty() && !object.is_route();
    if (!glyph && is_plain) glyph = listed_or_creature(*this, object.name);
    const MapLayer& layer = source.layers[object.layer];
    if (!glyph && is_plain && !listed_or_creature(*this, object.marks.name)) {
        if (const std::optional<LevelGlyph> of_layer = listed_or_creature(*this, layer.name);
            of_layer && of_layer->creature)
            return of_layer;
    }
    if (!glyph) glyph = meaning_of(object.marks);
    if (!glyph && object.type.empty() && !denies_wall(object.marks)) glyph = legend.find(layer.marks);
    return glyph;
}

}  // namespace bestiary

#include "bake/level/map_bake.h"

#include <algorithm>

#include <fmt/core.h>

namespace bestiary::baker {
namespace {

std::optional<LegendEntry> listed_or_creature(const MapBake& map, const std::string& name) {
    if (const std::optional<LegendEntry> listed = map.legend.find_listed(name)) return listed;
    if (!map.spawns) return std::nullopt;
    std::optional<std::uint32_t> creature = map.creatures.find_own(name);
    if (!creature) creature = map.creatures.find_stock(name);
    return creature ? std::optional(LegendEntry{.creature = creature}) : std::nullopt;
}

}  // namespace

Vec2 MapBake::spawn_position(const MapObject& object) const {
    if (object.is_route()) return object.outline.front();
    Box box = object.bounds;
    // A tall tile object that is not rotated shows a standing figure, whose feet are in the square at its bottom.
    if (object.form == MapObject::Form::tile && !object.is_rotated && box.height > box.width)
        box = {box.x, box.bottom() - box.width, box.width, box.width};
    return spawn_position(box);
}

std::uint32_t MapBake::kind_to_place(const Placement& creature, const MapLayer& layer, const Stamp* picture,
                                     std::vector<Node> changes, int line) {
    Clip clip;
    if (picture != nullptr && layer.visible && creatures.tree(creature.kind).find("sprite") == nullptr) {
        Stamp relative = *picture;
        relative.at += layer.layer.offset - source.projection.shown(creature.at);
        clip = pictures.clip_of(source, relative, layer.layer.tint, creature.facing, game.view);
    }
    return creatures.add_placed(creature.kind, std::move(changes), clip, {file, line});
}

void MapBake::warn_of_unknown_class(const std::string& name, int line, bool may_have_other_use) {
    constexpr std::size_t max_checked = 200;
    if (name.empty() || legend.find_light({name}) || checked_classes.size() == max_checked) return;
    if (!checked_classes.emplace(name, may_have_other_use).second) return;
    const std::string fix = suggestion(name, creatures.names());
    const bool is_near_miss = fix.find("did you mean") != std::string::npos && !legend.find_listed(name);
    if (may_have_other_use && !is_near_miss) return;
    warn_once(
        name, line,
        fmt::format(R"(nothing starts here, since there is no creature "{0:.60}" and [legend] has no "{0:.60}"{1})",
                    name, is_near_miss ? fix : ""));
}

bool MapBake::denies(const Labels& labels, Collision collision) const {
    return std::ranges::any_of(labels.denied, [&](const std::string& name) {
        const std::optional<LegendEntry> glyph = legend.find({.all = {name}});
        return glyph && legend.collision_of(glyph->tile) == collision;
    });
}

std::optional<LegendEntry> MapBake::meaning_from_layer(const Labels& own, const MapLayer& layer) const {
    const std::optional<LegendEntry> glyph = legend.find(layer.labels);
    if (!glyph || denies(own, Collision::solid)) return std::nullopt;
    const Collision collision = legend.collision_of(glyph->tile);
    const bool is_denied = denies(own, collision) || denies(layer.labels, collision);
    return is_denied && collision != Collision::empty ? std::nullopt : glyph;
}

std::optional<LegendEntry> MapBake::meaning_of(const Labels& labels) const {
    std::optional<LegendEntry> glyph = listed_or_creature(*this, labels.name);
    if (!glyph) glyph = legend.find(labels);
    if (!glyph && labels.has_shapes && !denies(labels, Collision::solid)) glyph = {legend.plain(Collision::solid)};
    return glyph;
}

std::optional<LegendEntry> MapBake::meaning_of(const MapObject& object) const {
    std::optional<LegendEntry> glyph = legend.find_listed(object.name);
    // A line without a class is a patrol route. It may be named after the creature that walks it, so its name must not
    // spawn one.
    const bool is_plain = object.type.empty() && !object.is_route();
    if (!glyph && is_plain) glyph = listed_or_creature(*this, object.name);
    const MapLayer& layer = source.layers[object.layer];
    if (!glyph && is_plain && !listed_or_creature(*this, object.labels.name)) {
        const std::optional<LegendEntry> of_layer = listed_or_creature(*this, layer.name);
        if (of_layer && of_layer->creature) return of_layer;
    }
    if (!glyph) glyph = meaning_of(object.labels);
    if (!glyph && object.type.empty()) glyph = meaning_from_layer(object.labels, layer);
    return glyph;
}

}  // namespace bestiary::baker

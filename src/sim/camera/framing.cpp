#include "sim/camera/framing.h"

#include <algorithm>

#include "sim/collision/geometry.h"
#include "sim/collision/shapes.h"
#include "sim/systems/camera.h"

namespace bestiary::sim {
namespace {

// Returns the group's oldest living member, or its oldest dead one if none is alive.
std::optional<Slot> oldest_of(const Simulation& sim, GroupId group) {
    const auto rank = [&](Slot slot) { return std::pair(sim.is_dead(slot), sim.seniority(slot)); };
    std::optional<Slot> best;
    for (const KindId kind : sim.game->groups[group]) {
        for (const Slot slot : sim.all(kind)) {
            if (!best || rank(slot) < rank(*best)) best = slot;
        }
    }
    return best;
}

// What `camera.follow` stands for at present. There is no group if a rule has chosen one creature.
struct Followed {
    std::optional<Slot> leader;
    std::optional<GroupId> group;
};

Followed find_followed(const Simulation& sim) {
    const Game& game = *sim.game;
    if (!game.kind(director_kind).is_constant(VariableId::camera_follow)) {
        const CreatureId chosen = to_creature(sim.read(game_slot, VariableId::camera_follow));
        if (sim.creatures.alive(chosen) && !is_director(chosen.slot)) return {chosen.slot};
        const std::optional<GroupId> group = game.named(sim.read(game_slot, VariableId::camera_group)).group;
        if (const std::optional<Slot> member = group ? oldest_of(sim, *group) : std::nullopt) return {member, group};
    }
    return {oldest_of(sim, game.followed_group), game.followed_group};
}

Box shown_box(const Projection& projection, const Box& ground) {
    const Fixed left = projection.shown({ground.x, ground.bottom()}).x, top = projection.shown({ground.x, ground.y}).y;
    return {left, top, projection.shown({ground.right(), ground.y}).x - left,
            projection.shown({ground.right(), ground.bottom()}).y - top};
}

// Returns the smallest zone that the whole subject is in.
std::optional<Slot> zone_around(const Simulation& sim, const Framing& framing) {
    const auto rank = [&](Slot zone) {
        const Box& box = sim.kind_of(zone).physics.box;
        return std::pair(std::int64_t{box.width.raw} * box.height.raw, sim.seniority(zone));
    };
    std::optional<Slot> best;
    for (const KindId kind : sim.game->zone_kinds) {
        for (const Slot zone : sim.all(kind)) {
            const Box box = sim.body_of(zone);
            bool holds_all = true;
            const auto test = [&](Slot slot) {
                const Vec2 at = sim.centre_of(slot);
                holds_all = holds_all && at.x >= box.x && at.x < box.right() && at.y >= box.y && at.y < box.bottom();
            };
            framing.group ? each_framed(sim, *framing.group, test) : test(framing.leader);
            if (holds_all && (!best || rank(zone) < rank(*best))) best = zone;
        }
    }
    return best;
}

}  // namespace

std::optional<Slot> followed(const Simulation& sim) { return find_followed(sim).leader; }

CreatureId followed_id(const Simulation& sim) {
    const std::optional<Slot> slot = followed(sim);
    return slot ? sim.creatures.id(*slot) : CreatureId{};
}

Box level_area(const Simulation& sim) {
    const Projection projection = sim.level().projection();
    const Size picture = projection.picture();
    // In the isometric view, the camera may go above the map's top, because tall tiles there rise out of it.
    const int rise =
        projection.is_isometric() ? std::max(sim.game->tile_size, -sim.level_rules().tile_art_reach.y.floor()) : 0;
    return {0, -rise, picture.width, picture.height + rise};
}

Box figure_of(const Simulation& sim, Slot slot) {
    const Kind& kind = sim.kind_of(slot);
    const Sprite* sprite = kind.appearance.sprite;
    const Box figure = sprite != nullptr ? scaled(sprite->figure, kind.appearance.scale) : kind.physics.box;
    return figure.moved(sim.level().projection().shown(sim.creatures.position[slot]));
}

std::optional<Framing> framing_of(const Simulation& sim, const CameraRules& rules) {
    const auto [leader, group] = find_followed(sim);
    if (!leader) return std::nullopt;
    Framing framing{.leader = *leader, .area = level_area(sim), .zoom = rules.zoom};
    int members = 0;
    if (group && rules.frames_group && sim.game->view != View::first_person) {
        each_framed(sim, *group, [&](Slot slot) {
            if (members == 0 || sim.seniority(slot) < sim.seniority(framing.leader)) framing.leader = slot;
            framing.bounds = members++ == 0 ? figure_of(sim, slot) : joined(framing.bounds, figure_of(sim, slot));
            framing.subject += sim.creatures.serial[slot];
        });
    }
    if (members > 1) framing.group = group;
    if (members == 0) {
        framing.bounds = figure_of(sim, *leader);
        framing.subject = sim.creatures.serial[*leader];
    }
    framing.zone = zone_around(sim, framing);
    if (framing.zone) {
        framing.area = shown_box(sim.level().projection(), sim.body_of(*framing.zone));
        framing.zoom = sim.kind_of(*framing.zone).zone->zoom.value_or(rules.zoom);
    }
    framing.min_zoom =
        framing.group && rules.min_zoom > 0 ? std::clamp<Number>(rules.min_zoom, 0.25, framing.zoom) : framing.zoom;
    return framing;
}

Number zoom_to_fit(const Simulation& sim, const Framing& framing, Fixed margin) {
    if (framing.min_zoom == framing.zoom) return framing.zoom;
    const auto along = [&](int screen, Fixed length, Fixed area) {
        return Number(screen) / Number(std::max<Fixed>(std::min(length + 2 * margin, area), 1));
    };
    return std::clamp(std::min(along(sim.game->size.width, framing.bounds.width, framing.area.width),
                               along(sim.game->size.height, framing.bounds.height, framing.area.height)),
                      framing.min_zoom, framing.zoom);
}

}  // namespace bestiary::sim

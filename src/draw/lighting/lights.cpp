// Collects the lights of creatures, tiles and particles that can show in a frame. It works in ground coordinates until
// its last step.
#include <algorithm>
#include <array>
#include <cmath>

#include "core/random.h"
#include "draw/creature_look.h"
#include "draw/lighting/light_view.h"
#include "draw/lighting/lighting.h"
#include "sim/collision/collision_map.h"
#include "sim/systems/first_person.h"
#include "sim/ui/screens.h"

namespace bestiary::draw {
namespace {

// A frame has at most this many lights. Past the limit the least important are left out, and the last few that stay are
// dimmed, so that none appears suddenly.
constexpr std::size_t max_lights = 256;
constexpr std::size_t dimmed_lights = 32;
// Tiles give light and cast shadows only within this many tiles of the view, which bounds the work of a frame.
constexpr int max_tiles_off_screen = 64;
// The side that faces the viewer is first.
constexpr std::array<Vec2, 4> wall_sides{{{0, 1}, {1, 0}, {-1, 0}, {0, -1}}};

// A light that can show, before walls have moved it and before it flickers.
struct LightSource {
    LightDef def;
    Vec2 holder;  // The centre of the body, tile or burst.
    Vec2 at;
    float facing = 0;            // In degrees.
    std::uint32_t identity = 0;  // Gives each light a flicker of its own.
    float strength = 1;          // A further factor on the intensity.
    float importance = 0;
};

bool is_more_important(const LightSource& a, const LightSource& b) {
    return a.importance != b.importance ? a.importance > b.importance : a.identity < b.identity;
}

// Returns a number from 0 to 1 that wanders smoothly, and takes a new direction once in each `period` of ticks.
float smooth_noise(std::uint32_t identity, std::int64_t clock, float progress, std::uint32_t period) {
    const std::uint64_t shifted = static_cast<std::uint64_t>(clock) + identity;
    const auto knot = [&](std::uint64_t index) {
        return static_cast<float>(random_bits(period, identity, static_cast<std::uint32_t>(index)) & 255) / 255;
    };
    const float part = (static_cast<float>(shifted % period) + progress) / static_cast<float>(period);
    const float from = knot(shifted / period), to = knot(shifted / period + 1);
    return from + (to - from) * part * part * (3 - 2 * part);
}

// A light inside a wall would light only that wall. So a light stops short of a wall between it and its holder, and one
// that starts in a wall moves to the nearest open side.
Vec2 out_of_walls(const CollisionMap& map, Vec2 holder, Vec2 at) {
    if (at != holder && !map.is_wall_at(holder)) {
        if (const std::optional<std::int64_t> hit = map.cast_ray(holder, at))
            at = holder + fraction_of(at - holder, *hit);
    }
    const Box spot{at.x - 0.5, at.y - 0.5, 1, 1};
    if (map.is_clear_of_walls(spot)) return at;
    Vec2 nearest = at;
    Fixed limit = map.tile_size() + 1;
    for (const Vec2 side : wall_sides) {
        const std::optional<Fixed> shift = map.escape_along(spot, side.y == 0, limit * (side.x + side.y));
        const Vec2 out = at + side * abs(shift.value_or(0));
        if (!shift || !contains(Box{0, 0, map.width(), map.height()}, out)) continue;
        nearest = out;
        limit = abs(*shift) - epsilon;
    }
    return nearest;
}

class LightCollector {
public:
    LightCollector(const Simulation& sim, const Canvas& canvas, const DrawList& list, std::vector<LightSource>& sources)
        : sim_(sim), canvas_(canvas), view_(sim, canvas, list), sources_(sources) {
        sources.clear();
    }

    void add_creatures() {
        for (const std::vector<Slot>& slots : sim_.slots_by_kind) {
            if (!slots.empty() && !is_director(slots.front())) add_kind(sim_.kind_of(slots.front()), slots);
        }
    }

    void add_tiles() {
        if (sim_.game->tile_light_reach == 0) return;
        const Box area = near_view(sim_.game->tile_light_reach);
        const auto [columns, rows] = map_.size_in_tiles();
        const int right = std::min(map_.line_at(area.right()), columns - 1);
        const int bottom = std::min(map_.line_at(area.bottom()), rows - 1);
        const std::vector<std::uint16_t>& cells = sim_.cells();
        for (int row = std::max(map_.line_at(area.y), 0); row <= bottom; ++row) {
            for (int column = std::max(map_.line_at(area.x), 0); column <= right; ++column) {
                const auto cell = static_cast<std::uint32_t>(row * columns + column);
                const LightDef& def = sim_.game->package.tiles[cells[cell]].light;
                if (def.exists()) add_tile({column, row}, def, ~cell);
            }
        }
    }

    void add_bursts() {
        for (const ParticleBurst& burst : sim_.bursts) {
            const Particles& effect = sim_.game->particles[burst.effect];
            if (!effect.light.exists() || effect.life <= Time{}) continue;
            const float ticks = static_cast<float>(sim_.globals.clock - burst.began) + tick_part_;
            const float left = 1 - ticks * static_cast<float>(one_tick.raw) / static_cast<float>(effect.life.raw);
            // Bursts come suddenly, so a player who wants less flashing gets dimmer ones.
            offer({effect.light, burst.at, burst.at + effect.light.offset,
                   static_cast<float>(burst.heading.in_degrees()), burst.seed,
                   std::clamp(left, 0.0F, 1.0F) * (1 + 2 * flashing_) / 3});
        }
    }

    void finish(Lighting& lighting) {
        std::sort_heap(sources_.begin(), sources_.end(), is_more_important);
        Fixed reach;  // How far outside the view the walls matter.
        std::optional<Box> shadowed;
        for (const LightSource& source : sources_) {
            const LightDef& def = source.def;
            const Vec2 at = def.shadows ? out_of_walls(map_, source.holder, source.at) : source.at;
            const std::size_t room = std::min(max_lights - lighting.lights.size(), dimmed_lights);
            const float dip = flicker_of(source);
            lighting.lights.push_back({.at = to_floats(at),
                                       .radius = to_float(def.radius) * (1 - dip / 4),
                                       .color = def.color,
                                       .intensity = to_float(def.intensity) * source.strength * (1 - dip) *
                                                    static_cast<float>(room) / dimmed_lights,
                                       .cone = to_float(def.cone),
                                       .direction = source.facing + to_float(def.direction),
                                       .casts_shadows = def.shadows});
            if (!def.shadows) continue;
            const Box lit = grown({at.x, at.y}, def.radius);
            shadowed = shadowed ? joined(*shadowed, lit) : lit;
            reach = std::max(reach, def.radius);
        }
        if (shadowed)
            find_shadow_edges(sim_, box_within(*shadowed, near_view(reach)), canvas_.progress(), lighting.edges);
        view_.convert(lighting);
    }

private:
    static Box box_within(const Box& a, const Box& b) {
        const Fixed left = std::max(a.x, b.x), top = std::max(a.y, b.y);
        return {left, top, std::min(a.right(), b.right()) - left, std::min(a.bottom(), b.bottom()) - top};
    }

    // Returns the visible ground, with a margin.
    Box near_view(Fixed margin) const {
        return grown(view_.ground(), std::min<Fixed>(margin, max_tiles_off_screen * sim_.game->tile_size));
    }

    void add_tile(Point tile, const LightDef& def, std::uint32_t identity) {
        const Vec2 centre = (Vec2{tile.x, tile.y} + Vec2{0.5, 0.5}) * map_.tile_size();
        if (sim_.game->view != View::first_person || def.offset != Vec2{} || !map_.is_wall(tile.x, tile.y))
            return offer({def, centre, centre + def.offset, 0, identity});
        // The first-person view shows a wall's art, and so its torch, on every side.
        for (const Vec2 side : wall_sides) {
            const Vec2 at = centre + side * (map_.tile_size() * 0.625);
            if (map_.is_free({at.x, at.y, epsilon, epsilon})) offer({def, at, at, 0, identity});
        }
    }

    void add_kind(const Kind& kind, const std::vector<Slot>& slots) {
        const auto light_from = [](const KeyReader& keys) {
            LightDef def;
            for (auto key = VariableId::light_radius; key <= VariableId::light_shadows; key = key + 1)
                def.set(key, keys.raw(key));
            return def;
        };
        const VariableReader radius = sim_.reader(kind, VariableId::light_radius);
        const auto has_light = [](const State& state) { return !state.light.empty(); };
        if (kind.is_constant(VariableId::light_radius) && radius(slots.front()) == 0 &&
            std::none_of(kind.states.begin(), kind.states.end(), has_light))
            return;
        bool varies = false;
        for (auto key = VariableId::light_radius; key <= VariableId::light_shadows; key = key + 1)
            varies |= !kind.is_constant(key);
        const LightDef usual = light_from({kind});
        for (const Slot slot : slots) {
            const State& state = kind.states[sim_.creatures.state[slot]];
            if (radius(slot) <= 0 && !has_light(state)) continue;
            LightDef def = varies ? light_from(keys_of(sim_, slot)) : usual;
            def.set(state.light);
            if (def.exists()) add_creature(kind, slot, def);
        }
    }

    void add_creature(const Kind& kind, Slot slot, const LightDef& def) {
        const Vec2 centre = position_between_ticks(sim_, slot, canvas_.progress()) + kind.physics.box.centre();
        Angle heading = sim_.creatures.heading[slot];
        // The first-person camera turns smoothly between ticks, and what the viewer carries must turn with it.
        const FirstPersonCamera& camera = canvas_.camera().first_person;
        if (moves_with_viewer(sim_, slot, camera)) {
            const float turned = static_cast<std::int16_t>(camera.facing.raw - camera.previous_facing.raw);
            heading = rotated(camera.previous_facing, static_cast<int>(turned * canvas_.progress()));
        }
        Vec2 at = centre;
        // The offset's y is a height, which means nothing where all is simulated flat on the ground.
        if (def.offset != Vec2{})
            at += unit_vector(heading) * def.offset.x + Vec2{0, sim_.game->is_flat() ? 0 : def.offset.y};
        offer({def, centre, at, static_cast<float>(heading.in_degrees()), sim_.creatures.serial[slot]});
    }

    // Keeps a light if it can show, and is among the most important so far: the large, the bright and the near.
    // `sources_` is a heap with the least important on top.
    void offer(LightSource source) {
        const float radius = to_float(source.def.radius), intensity = to_float(source.def.intensity) * source.strength;
        // The margin allows for the light's being moved out of a wall.
        const std::optional<float> distance =
            view_.distance_if_shown(to_floats(source.at), radius + to_float(map_.tile_size()));
        if (!distance || intensity <= 0) return;
        source.importance = intensity * radius / (*distance + to_float(map_.tile_size()) * 8);
        if (sources_.size() == max_lights) {
            if (!is_more_important(source, sources_.front())) return;
            std::pop_heap(sources_.begin(), sources_.end(), is_more_important);
            sources_.pop_back();
        }
        sources_.push_back(source);
        std::push_heap(sources_.begin(), sources_.end(), is_more_important);
    }

    // Returns the fraction of its intensity that a light has lost at this moment.
    float flicker_of(const LightSource& source) const {
        if (source.def.flicker == 0) return 0;
        const auto noise = [&](std::uint32_t period) {
            return smooth_noise(source.identity, sim_.globals.clock, tick_part_, period);
        };
        // With less flashing, the light stays nearer to its average.
        return to_float(source.def.flicker) * (0.5F + (0.6F * noise(17) + 0.4F * noise(5) - 0.5F) * flashing_);
    }

    const Simulation& sim_;
    const Canvas& canvas_;
    LightView view_;
    std::vector<LightSource>& sources_;
    CollisionMap map_{sim_, Through::solids};
    float tick_part_ = is_paused(sim_) ? 1 : canvas_.progress();
    float flashing_ = static_cast<float>(flashing_percent(sim_)) / 100;
};

}  // namespace

void draw_lights(const Simulation& sim, const Canvas& canvas, DrawList& list) {
    list.lighting.ambient = keys_of(sim, level_slot).color(VariableId::ambient).value_or(white);
    // It keeps its capacity from frame to frame, so that drawing does not allocate.
    thread_local std::vector<LightSource> sources;
    LightCollector collector(sim, canvas, list, sources);
    collector.add_creatures();
    collector.add_tiles();
    collector.add_bursts();
    collector.finish(list.lighting);
}

}  // namespace bestiary::draw

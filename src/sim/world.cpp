#include <bestiary/world.h>

#include <algorithm>

#include <bestiary/creature.h>

#include "core/require.h"
#include "sim/collision/collision_map.h"
#include "sim/collision/shapes.h"
#include "sim/state/variable_views.h"
#include "sim/systems/animation.h"
#include "sim/systems/camera.h"
#include "sim/systems/combat.h"
#include "sim/systems/levels.h"
#include "sim/systems/population.h"
#include "sim/systems/saves.h"
#include "sim/systems/tiles.h"
#include "sim/tick.h"
#include "sim/ui/parts.h"

namespace bestiary {

using namespace sim;

namespace {

std::vector<VariableView> variables_of(const Simulation& sim, Slot slot) {
    std::vector<VariableView> views;
    each_declared(sim.kind_of(slot), [&](VariableId id) {
        if (!sim.game->variables[static_cast<std::size_t>(id)].name.starts_with(dialogue_prefix))
            views.push_back(view_of(sim, id, sim.read(slot, id)));
    });
    return views;
}

Number volume_of(const Simulation& sim, VariableId variable) {
    return std::clamp<Number>(sim.number(game_slot, variable) / 100, 0, 1);
}

HitboxView hitbox_view(const Area& area) {
    if (area.form == Area::Form::sector) {
        const auto& [centre, radius, heading, half_arc] = area.sector;
        return {centre, {radius, radius}, heading, Number(half_arc) * 360 / 32768};
    }
    const OrientedBox box = area.form == Area::Form::box ? area.box : turned(area.body, {}, area.move);
    return {box.centre, box.half, angle_of(box.axis), 0};
}

void require_between_steps(const Simulation& sim) {
    require(!sim.ticking, "a condition or action may use only its Creature, and not the World");
}

}  // namespace

World::World(Content content, const WorldDef& def) : simulation_(std::make_unique<Simulation>(std::move(content))) {
    Simulation& sim = *simulation_;
    require(def.level >= 0 && def.level < sim.content.level_count(), "the game has no such level");
    sim.loaded_kept = def.kept;
    start_world(sim, def);
}

World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

void World::step(const Input& input) {
    require_between_steps(*simulation_);
    play_tick(*simulation_, input);
}

void World::use_workers(Workers* workers) { simulation_->workers = workers; }

const std::vector<Event>& World::events() const { return simulation_->last_events; }

CreatureId World::spawn(const SpawnDef& def) {
    Simulation& sim = *simulation_;
    require_between_steps(sim);
    require(sim.game->is_creature(def.kind), "spawn needs a kind of this world's content");
    return spawn_now(sim, {.at = def.at, .kind = def.kind, .heading = def.facing});
}

Creature World::creature(CreatureId id) { return detail::WorldAccess::creature(*simulation_, id); }
Creature World::game() { return creature(simulation_->creatures.id(game_slot)); }
Creature World::current_level() { return game().level(); }

const Content& World::content() const { return simulation_->content; }
std::int64_t World::tick() const { return simulation_->globals.tick; }
int World::level() const { return static_cast<int>(simulation_->globals.level); }
Vec2 World::camera() const {
    const Box area = visible_area(*simulation_);
    return {area.x, area.y};
}

Number World::zoom() const { return simulation_->globals.camera.zoom; }

Size World::level_size() const { return simulation_->level().size; }
Size World::level_size_in_tiles() const { return simulation_->level().size_in_tiles; }

std::optional<TileView> World::tile(Point cell) const {
    const auto [columns, rows] = level_size_in_tiles();
    if (cell.x < 0 || cell.y < 0 || cell.x >= columns || cell.y >= rows) return std::nullopt;
    const Game& game = *simulation_->game;
    const std::uint16_t index = simulation_->cells()[static_cast<std::size_t>(cell.y) * columns + cell.x];
    return TileView{game.named(game.tile_names[index]).text, game.package.tiles[index].collision};
}

std::optional<Vec2> World::cast_ray(Vec2 from, Vec2 to) const {
    const std::optional<std::int64_t> fraction = CollisionMap(*simulation_).cast_ray(from, to);
    return fraction ? std::optional(from + fraction_of(to - from, *fraction)) : std::nullopt;
}

std::string_view World::screen() const {
    const Simulation& sim = *simulation_;
    return sim.screens.empty() ? std::string_view() : sim.game->interface.screens[sim.screens.back().id].name;
}

std::string_view World::music() const {
    const Simulation& sim = *simulation_;
    return sim.globals.music == no_sound ? std::string_view() : sim.game->package.sounds[sim.globals.music - 1].name;
}

Number World::sound_volume() const { return volume_of(*simulation_, VariableId::sound_volume); }
Number World::music_volume() const { return volume_of(*simulation_, VariableId::music_volume); }
Kept World::kept() const { return kept_values(*simulation_); }

std::string_view World::language() const {
    return simulation_->game->package.languages[language_of(*simulation_)].code;
}

Result<Done> World::set_language(std::string_view tag) {
    Simulation& sim = *simulation_;
    require_between_steps(sim);
    const std::optional<LanguageId> found = match_language(sim.game->package.languages, tag);
    if (!found) return content().language(tag).problems();
    const Variable& variable = sim.game->variables[static_cast<std::size_t>(VariableId::language)];
    sim.write(game_slot, VariableId::language, variable.choices[*found]);
    return Done{};
}

bool World::alive(CreatureId creature) const {
    return !is_director(creature.slot) && simulation_->creatures.alive(creature);
}

int World::count(KindId kind) const {
    const Game& game = *simulation_->game;
    if (!game.is_creature(kind)) return 0;
    // A map object that overrides a kind's keys adds a variant of it with the same name, and variants count too.
    std::size_t count = 0;
    for (std::size_t i = 1; i <= game.package.creatures.size(); ++i)
        count += game.kinds[i].name_id == game.kind(kind).name_id ? simulation_->slots_by_kind[i].size() : 0;
    return static_cast<int>(count);
}

std::vector<CreatureId> World::creatures() const {
    std::vector<CreatureId> ids;
    simulation_->for_each([&](Slot slot) {
        if (!is_director(slot)) ids.push_back(simulation_->creatures.id(slot));
    });
    std::sort(ids.begin(), ids.end(), [](CreatureId a, CreatureId b) { return a.serial < b.serial; });
    return ids;
}

std::optional<CreatureView> World::view(CreatureId creature) const {
    if (!alive(creature)) return std::nullopt;
    const Simulation& sim = *simulation_;
    const Creatures& c = sim.creatures;
    const Slot slot = creature.slot;
    const Pose pose = pose_of(sim, slot);
    return CreatureView{
        .id = creature,
        .kind = sim.kind_of(slot).name,
        .position = c.position[slot],
        .facing = pose.clip.directions.size() >= 4 ? sim.game->on_ground(pose.direction.angle) : c.heading[slot],
        .state = sim.state_of(slot).name,
        .clip = pose.clip.name,
        .frame = static_cast<int>(pose.index),
        .health = sim.number(slot, VariableId::health),
        .target = alive(c.target[slot]) ? c.target[slot] : CreatureId{},
        .z = z_of(sim, slot)};
}

std::optional<CreatureBoxes> World::boxes(CreatureId creature) const {
    if (!alive(creature)) return std::nullopt;
    const Simulation& sim = *simulation_;
    const Slot slot = creature.slot;
    CreatureBoxes found{.body = sim.body_of(slot)};
    if (can_be_hit(sim, slot)) each_hurtbox(sim, slot, [&](const Box& box) { found.hurtboxes.push_back(box); });
    each_striking_area(sim, slot, [&](const Area& area) { found.hitboxes.push_back(hitbox_view(area)); });
    return found;
}

std::vector<VariableView> World::variables(CreatureId creature) const {
    return alive(creature) ? variables_of(*simulation_, creature.slot) : std::vector<VariableView>();
}

std::vector<VariableView> World::game_variables() const { return variables_of(*simulation_, game_slot); }
std::vector<VariableView> World::level_variables() const { return variables_of(*simulation_, level_slot); }

std::uint64_t World::hash() const { return hash_of(*simulation_, *simulation_->game); }

Snapshot World::snapshot() const {
    Snapshot made;
    snapshot(made);
    return made;
}

void World::snapshot(Snapshot& into) const {
    into.content_ = simulation_->content;
    if (into.state_.use_count() != 1) into.state_ = std::make_shared<detail::SnapshotState>();
    into.state_->world = *simulation_;
    into.state_->saves = simulation_->saves;
}

void World::restore(const Snapshot& snapshot) {
    require(snapshot.state_ != nullptr, "this snapshot is empty");
    Simulation& sim = *simulation_;
    require_between_steps(sim);
    sim.events.clear();
    sim.last_events.clear();
    sim.content = *snapshot.content_;
    sim.game = &game_of(sim.content);
    sim.saves = snapshot.state_->saves;
    replace_state(sim, snapshot.state_->world);
}

}  // namespace bestiary

#include <bestiary/world.h>

#include <algorithm>

#include "content/clip_names.h"
#include "content/rules/vocabulary.h"
#include "core/require.h"
#include "sim/animation.h"
#include "sim/population.h"
#include "sim/simulation.h"
#include "sim/tick.h"

namespace bestiary {
namespace {

std::vector<VariableView> variables_of(const Simulation& sim, Slot slot) {
    std::vector<VariableView> views;
    for (std::size_t i = builtin_variables().size(); i < sim.game->variables.size(); ++i) {
        if (!sim.kind_of(slot).variables[i].declared) continue;
        const Variable& variable = sim.game->variables[i];
        const Value value = sim.read(slot, static_cast<VariableId>(i));
        VariableView& view = views.emplace_back(VariableView{variable.name, Number::from_raw(value)});
        if (variable.type == Type::flag) view.value.emplace<bool>(value != 0);
        if (variable.type == Type::point)
            view.value = value == no_point ? std::nullopt : std::optional(to_point(value));
        if (variable.type == Type::creature) {
            view.value = sim.creatures.alive(to_creature(value)) ? to_creature(value) : CreatureId{};
        }
    }
    return views;
}

}  // namespace

World::World(Content content, const WorldDef& def) : simulation_(std::make_unique<Simulation>(std::move(content))) {
    Simulation& sim = *simulation_;
    require(def.level >= 0 && def.level < sim.content.level_count(), "the game has no such level");
    sim.globals.seed = def.seed;
    sim.globals.level = static_cast<std::uint32_t>(def.level);
    begin_level(sim);
}

World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

void World::step(const Input& input) { play_tick(*simulation_, input); }
const std::vector<Event>& World::events() const { return simulation_->last_events; }

CreatureId World::spawn(const SpawnDef& def) {
    Simulation& sim = *simulation_;
    require(def.kind != KindId::none && static_cast<std::size_t>(def.kind) < sim.game->kinds.size(),
            "spawn needs a kind of this world's content");
    return give_birth(sim, {.at = def.at, .kind = def.kind, .heading = def.facing});
}

bool World::play(CreatureId creature, std::string_view clip) {
    Simulation& sim = *simulation_;
    if (!alive(creature) || sim.kind_of(creature.slot).sprite == nullptr) return false;
    const std::optional<std::size_t> index = find_clip(*sim.kind_of(creature.slot).sprite, clip);
    if (index) request_clip(sim, creature.slot, static_cast<ClipId>(*index + 1));
    return index.has_value();
}

const Content& World::content() const { return simulation_->content; }
std::int64_t World::tick() const { return simulation_->globals.tick; }
int World::level() const { return static_cast<int>(simulation_->globals.level); }
Vec2 World::camera() const { return simulation_->globals.camera; }

std::string_view World::screen() const { return {}; }
std::string_view World::music() const { return {}; }
Number World::sound_volume() const { return 1; }
Number World::music_volume() const { return 1; }
Kept World::kept() const { return {}; }

bool World::alive(CreatureId creature) const {
    return creature.slot != director_slot && simulation_->creatures.alive(creature);
}

int World::count(KindId kind) const {
    const bool known = kind != KindId::none && static_cast<std::size_t>(kind) < simulation_->roster.size();
    return known ? static_cast<int>(simulation_->all(kind).size()) : 0;
}

std::vector<CreatureId> World::creatures() const {
    std::vector<CreatureId> ids;
    simulation_->for_each([&](Slot slot) {
        if (slot != director_slot) ids.push_back(simulation_->creatures.id(slot));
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
    return CreatureView{.id = creature,
                        .kind = sim.kind_of(slot).name,
                        .position = c.position[slot],
                        .facing = pose.clip.directions.size() >= 4 ? pose.direction.angle : c.heading[slot],
                        .state = sim.state_of(slot).name,
                        .clip = pose.clip.name,
                        .frame = static_cast<int>(pose.index),
                        .health = sim.number(slot, VariableId::health),
                        .target = alive(c.target[slot]) ? c.target[slot] : CreatureId{}};
}

std::vector<VariableView> World::variables(CreatureId creature) const {
    return alive(creature) ? variables_of(*simulation_, creature.slot) : std::vector<VariableView>();
}

std::vector<VariableView> World::game_variables() const { return variables_of(*simulation_, director_slot); }

std::uint64_t World::hash() const { return hash_of(*simulation_); }

Snapshot World::snapshot() const {
    Snapshot snapshot;
    snapshot.content_ = simulation_->content;
    snapshot.state_ = std::make_shared<WorldState>(*simulation_);
    return snapshot;
}

void World::restore(const Snapshot& snapshot) {
    require(snapshot.state_ != nullptr, "this snapshot is empty");
    Simulation& sim = *simulation_;
    sim.events.clear();
    sim.last_events.clear();
    sim.content = *snapshot.content_;
    sim.game = &sim.content.game();
    static_cast<WorldState&>(sim) = *snapshot.state_;
    rebuild_roster(sim);
}

}  // namespace bestiary

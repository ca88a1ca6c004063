#include <bestiary/creature.h>

#include <algorithm>

#include "model/clip_names.h"
#include "sim/bodies/bodies.h"
#include "sim/bodies/body_kind.h"
#include "sim/bodies/platformer/platformers.h"
#include "sim/bodies/steering.h"
#include "sim/rules/messages.h"
#include "sim/systems/animation.h"
#include "sim/systems/combat.h"
#include "sim/systems/population.h"
#include "sim/systems/senses.h"

namespace bestiary {

using namespace sim;

namespace {

template <typename Items, typename NameOf>
std::optional<std::size_t> position_of(std::string_view name, const Items& items, NameOf name_of) {
    const auto found =
        std::find_if(items.begin(), items.end(), [&](const auto& item) { return name_of(item) == name; });
    return found == items.end() ? std::nullopt : std::optional<std::size_t>(found - items.begin());
}

// A number or a flag that this creature has.
std::optional<VariableId> find_variable(const Simulation& sim, Slot slot, std::string_view name) {
    const std::vector<Variable>& variables = sim.game->variables;
    const auto index = position_of(name, variables, [](const Variable& item) -> std::string_view { return item.name; });
    if (!index || !sim.kind_of(slot).variables[*index].declared || variables[*index].type > Type::flag)
        return std::nullopt;
    return static_cast<VariableId>(*index);
}

bool is_flag(const Simulation& sim, VariableId id) {
    return sim.game->variables[static_cast<std::size_t>(id)].type == Type::flag;
}

}  // namespace

bool Creature::alive() const { return sim_->creatures.alive(id_); }
bool Creature::has_body() const { return alive() && !is_director(id_.slot); }

std::string_view Creature::kind() const { return has_body() ? sim_->kind_of(id_.slot).name : std::string_view(); }
std::string_view Creature::state() const { return alive() ? sim_->state_of(id_.slot).name : std::string_view(); }
Time Creature::time() const { return alive() ? sim_->creatures.time[id_.slot] : Time{}; }
bool Creature::done() const { return alive() && sim_->creatures.has(id_.slot, Flag::done); }
Vec2 Creature::position() const { return alive() ? sim_->creatures.position[id_.slot] : Vec2{}; }
Vec2 Creature::velocity() const {
    return alive() ? (position() - sim_->creatures.previous_position[id_.slot]) * ticks_per_second : Vec2{};
}
Angle Creature::facing() const { return alive() ? sim_->creatures.heading[id_.slot] : Angle{}; }
Number Creature::health() const { return alive() ? sim_->number(id_.slot, VariableId::health) : 0; }
Creature Creature::owner() const { return {*sim_, alive() ? sim_->creatures.owner[id_.slot] : CreatureId{}}; }
Creature Creature::target() const { return {*sim_, alive() ? sim_->creatures.target[id_.slot] : CreatureId{}}; }
Creature Creature::game() const { return {*sim_, sim_->creatures.id(game_slot)}; }
bool Creature::sees() const { return has_body() && target().has_body() && can_see(*sim_, id_.slot, target().id_.slot); }
bool Creature::in_reach() const { return has_body() && sim::in_reach(*sim_, id_.slot); }
bool Creature::grounded() const { return has_body() && ask_footing(*sim_, id_.slot, ExprOp::grounded); }
Time Creature::lost() const { return alive() ? sim_->creatures.time_since_seen[id_.slot] : long_ago; }

std::optional<Number> Creature::get(std::string_view variable) const {
    const std::optional<VariableId> id = alive() ? find_variable(*sim_, id_.slot, variable) : std::nullopt;
    if (!id) return std::nullopt;
    return Number::from_raw(sim_->read(id_.slot, *id) * (is_flag(*sim_, *id) ? Number::one : 1));
}

bool Creature::set(std::string_view variable, Number value) {
    const std::optional<VariableId> id = alive() ? find_variable(*sim_, id_.slot, variable) : std::nullopt;
    if (!id || sim_->kind_of(id_.slot).variables[static_cast<std::size_t>(*id)].offset < 0) return false;
    sim_->write(id_.slot, *id, is_flag(*sim_, *id) ? value != 0 : std::max(value.raw, -INT64_MAX));
    return true;
}

std::int64_t* Creature::words(std::size_t first, std::size_t bytes) const {
    const bool exists = alive() && first * 8 + bytes <= sim_->game->extensions.first_data.size() * 8;
    return exists ? &sim_->variables[sim_->creatures.block[id_.slot] + first] : nullptr;
}

void Creature::move(Angle direction) {
    if (has_body()) operations_of(*sim_, id_.slot).move(*sim_, id_.slot, direction);
}

void Creature::move_to(Vec2 point) {
    if (has_body()) operations_of(*sim_, id_.slot).move_to(*sim_, id_.slot, point);
}

void Creature::chase() {
    if (has_body()) sim::chase(*sim_, id_.slot, std::nullopt);
}

void Creature::face(Vec2 point) {
    if (has_body()) sim::face(*sim_, id_.slot, point);
}

void Creature::push(Vec2 speed) {
    if (has_body()) sim::push(*sim_, id_.slot, Number(speed.x), Number(speed.y));
}

void Creature::jump() {
    if (has_body()) order(*sim_, id_.slot, ActionOp::jump);
}

void Creature::bounce(Fixed height) {
    if (has_body()) order(*sim_, id_.slot, ActionOp::bounce, height);
}

void Creature::place(Vec2 point) {
    if (has_body()) place_body(*sim_, id_.slot, point);
}

void Creature::hunt(const Creature& prey) {
    if (has_body()) sim::hunt(*sim_, id_.slot, prey.id_);
}

bool Creature::go(std::string_view state) {
    if (!alive()) return false;
    const auto index = position_of(state, sim_->kind_of(id_.slot).states,
                                   [](const State& item) -> std::string_view { return item.name; });
    if (!index && (state != "gone" || !has_body())) return false;
    sim_->creatures.requested[id_.slot] = index ? static_cast<StateId>(*index) : gone_state;
    return true;
}

bool Creature::play(std::string_view clip) {
    const Sprite* sprite = alive() ? sim_->kind_of(id_.slot).appearance.sprite : nullptr;
    const std::optional<std::size_t> index = sprite != nullptr ? find_clip(*sprite, clip) : std::nullopt;
    if (index) request_clip(*sim_, id_.slot, static_cast<ClipId>(*index + 1));
    return index.has_value();
}

bool Creature::send(std::string_view message, Number value) {
    const auto index = position_of(message, sim_->game->messages, [](std::string_view item) { return item; });
    if (!index || !alive() || !sim_->kind_of(id_.slot).listens(MessageId::first_named + *index)) return false;
    sim::send(*sim_, {.to = id_, .id = MessageId::first_named + *index, .detail = std::max(value.raw, -INT64_MAX)});
    return true;
}

void Creature::spawn(const SpawnDef& def) {
    if (!alive() || !sim_->game->is_creature(def.kind) || !has_room_to_spawn(*sim_)) return;
    sim_->queued_spawns.push_back(spawn_by(*sim_, id_.slot, def.kind, def.at, def.facing));
}

Number Creature::random(Number low, Number high) {
    return alive() ? Number::from_raw(random_between(sim_->draw(id_.slot), low.raw, high.raw)) : low;
}

}  // namespace bestiary

#include <bestiary/creature.h>

#include <algorithm>
#include <functional>

#include "model/clip_names.h"
#include "model/key_variables.h"
#include "sim/bodies/bodies.h"
#include "sim/bodies/body_kind.h"
#include "sim/bodies/platformer/platformers.h"
#include "sim/bodies/steering.h"
#include "sim/rules/messages.h"
#include "sim/state/height.h"
#include "sim/state/variable_views.h"
#include "sim/systems/aiming.h"
#include "sim/systems/animation.h"
#include "sim/systems/camera.h"
#include "sim/systems/combat.h"
#include "sim/systems/population.h"
#include "sim/systems/senses.h"

namespace bestiary {

using namespace sim;

namespace {

// Returns the index of the item whose name, as `name_of` gives it, is `name`.
template <typename Items, typename NameOf>
std::optional<std::size_t> index_of(std::string_view name, const Items& items, NameOf name_of) {
    const auto found =
        std::find_if(items.begin(), items.end(), [&](const auto& item) { return std::invoke(name_of, item) == name; });
    return found == items.end() ? std::nullopt : std::optional<std::size_t>(found - items.begin());
}

// Returns an index into Game::variables, or nothing if the creature is gone or has no variable of this name.
std::optional<std::size_t> find_variable(const Simulation& sim, CreatureId id, std::string_view name) {
    if (!sim.creatures.alive(id)) return std::nullopt;
    const std::vector<VariableSlot>& slots = sim.kind_of(id.slot).variables;
    const std::optional<std::size_t> index = index_of(name, sim.game->variables, &Variable::name);
    if (index && slots[*index].declared) return index;
    // The name may be that of a key here, and of a variable that only other kinds declare.
    const std::optional<VariableId> key = find_key_variable(name);
    if (!key || !slots[static_cast<std::size_t>(*key)].declared) return std::nullopt;
    return static_cast<std::size_t>(*key);
}

// Converts a value to the form in which the world stores it. Returns nothing if the variable cannot hold it.
std::optional<Value> encode(const Simulation& sim, const Variable& variable, const VariableValue& value) {
    if (const auto* number = std::get_if<Number>(&value); number != nullptr && variable.type == Type::number)
        return std::max(number->raw, -INT64_MAX);
    if (const auto* flag = std::get_if<bool>(&value); flag != nullptr && variable.type == Type::flag)
        return *flag ? 1 : 0;
    if (const auto* point = std::get_if<std::optional<Vec2>>(&value); point != nullptr && variable.type == Type::point)
        return *point ? to_value(**point) : no_point;
    if (const auto* id = std::get_if<CreatureId>(&value); id != nullptr && variable.type == Type::creature)
        return to_value(sim.creatures.alive(*id) ? *id : CreatureId{});
    const auto* name = std::get_if<std::string_view>(&value);
    if (name != nullptr && variable.type == Type::color) {
        if (const std::optional<Color> color = parse_color(*name)) return to_value(*color);
        return name->empty() ? std::optional(none_of(Type::color)) : std::nullopt;
    }
    if (name == nullptr || variable.type != Type::name) return std::nullopt;
    const std::optional<std::size_t> index = index_of(*name, sim.game->names, &Name::text);
    const std::vector<Value>& choices = variable.choices;
    if (variable.table && name->empty()) return no_name;
    if (!index || (!choices.empty() && std::count(choices.begin(), choices.end(), static_cast<Value>(*index)) == 0))
        return std::nullopt;
    return static_cast<Value>(*index);
}

}  // namespace

bool Creature::alive() const { return sim_->creatures.alive(id_); }
bool Creature::has_body() const { return alive() && !is_director(id_.slot); }

std::string_view Creature::kind() const { return has_body() ? sim_->kind_of(id_.slot).name : std::string_view(); }
std::string_view Creature::state() const { return alive() ? sim_->state_of(id_.slot).name : std::string_view(); }
Time Creature::time() const { return alive() ? sim_->creatures.time[id_.slot] : Time{}; }
bool Creature::done() const { return alive() && sim_->creatures.has(id_.slot, Flag::done); }
Vec2 Creature::position() const { return alive() ? sim_->creatures.position[id_.slot] : Vec2{}; }
Fixed Creature::z() const { return has_body() ? z_of(*sim_, id_.slot) : Fixed(); }
Vec2 Creature::velocity() const {
    return alive() ? (position() - sim_->creatures.previous_position[id_.slot]) * ticks_per_second : Vec2{};
}
Angle Creature::facing() const { return alive() ? sim_->creatures.heading[id_.slot] : Angle{}; }
Angle Creature::aim() const { return alive() ? aim_of(*sim_, id_.slot) : Angle{}; }
Number Creature::health() const { return alive() ? sim_->number(id_.slot, VariableId::health) : 0; }
Creature Creature::owner() const { return {*sim_, alive() ? sim_->creatures.owner[id_.slot] : CreatureId{}}; }
Creature Creature::target() const { return {*sim_, alive() ? sim_->creatures.target[id_.slot] : CreatureId{}}; }
Creature Creature::game() const { return {*sim_, sim_->creatures.id(game_slot)}; }
Creature Creature::level() const { return {*sim_, sim_->creatures.id(level_slot)}; }
bool Creature::sees() const { return has_body() && target().has_body() && can_see(*sim_, id_.slot, target().id_.slot); }
bool Creature::in_reach() const { return has_body() && sim::in_reach(*sim_, id_.slot); }
bool Creature::grounded() const { return has_body() && test_movement_state(*sim_, id_.slot, ExprOp::grounded); }
Time Creature::lost() const { return alive() ? sim_->creatures.time_since_seen[id_.slot] : long_ago; }

std::optional<VariableValue> Creature::variable(std::string_view name) const {
    const std::optional<std::size_t> index = find_variable(*sim_, id_, name);
    if (!index) return std::nullopt;
    const auto which = static_cast<VariableId>(*index);
    if (which == VariableId::player) return Number(sim_->creatures.player[id_.slot] + 1);
    if (which == VariableId::camera_follow) return followed_id(*sim_);
    return view_of(*sim_, which, sim_->read(id_.slot, which)).value;
}

bool Creature::set_variable(std::string_view name, const VariableValue& value) {
    const std::optional<std::size_t> index = find_variable(*sim_, id_, name);
    if (!index || sim_->kind_of(id_.slot).variables[*index].offset < 0) return false;
    const std::optional<Value> encoded = encode(*sim_, sim_->game->variables[*index], value);
    if (encoded) sim_->write(id_.slot, static_cast<VariableId>(*index), *encoded);
    return encoded.has_value();
}

std::optional<Number> Creature::get(std::string_view name) const {
    const VariableValue value = variable(name).value_or(CreatureId{});
    if (const auto* flag = std::get_if<bool>(&value)) return Number(*flag ? 1 : 0);
    const auto* number = std::get_if<Number>(&value);
    return number != nullptr ? std::optional(*number) : std::nullopt;
}

bool Creature::set(std::string_view name, Number value) {
    return set_variable(name, value) || set_variable(name, value != 0);
}

std::int64_t* Creature::data_at(std::size_t offset, std::size_t bytes) const {
    const bool exists = alive() && offset * 8 + bytes <= tables_of(sim_->game->extensions).initial_data.size() * 8;
    return exists ? &sim_->variables[sim_->creatures.block[id_.slot] + offset] : nullptr;
}

void Creature::move(Angle direction) {
    if (has_body()) operations_of(*sim_, id_.slot).move(*sim_, id_.slot, direction);
}

void Creature::move_to(Vec2 point) {
    if (has_body()) operations_of(*sim_, id_.slot).move_to(*sim_, id_.slot, point);
}

void Creature::chase() {
    if (has_body()) sim::chase(*sim_, id_.slot);
}

void Creature::face(Vec2 point) {
    if (has_body()) sim::face(*sim_, id_.slot, point);
}

void Creature::push(Vec2 velocity) {
    if (has_body()) sim::push(*sim_, id_.slot, Number(velocity.x), Number(velocity.y));
}

void Creature::jump() {
    if (has_body()) request_move(*sim_, id_.slot, ActionOp::jump);
}

void Creature::bounce(Fixed height) {
    if (has_body()) request_move(*sim_, id_.slot, ActionOp::bounce, height);
}

void Creature::place(Vec2 point) {
    if (has_body()) place_body(*sim_, id_.slot, point);
}

void Creature::hunt(const Creature& target) {
    if (has_body()) sim::hunt(*sim_, id_.slot, target.id_);
}

bool Creature::go(std::string_view state) {
    if (!alive()) return false;
    const auto index = index_of(state, sim_->kind_of(id_.slot).states, &State::name);
    if (!index && (state != "gone" || !has_body())) return false;
    sim_->creatures.requested[id_.slot] = index ? static_cast<StateId>(*index) : gone_state;
    return true;
}

bool Creature::play(std::string_view clip) {
    const Sprite* sprite = alive() ? sim_->kind_of(id_.slot).appearance.sprite : nullptr;
    const std::optional<std::size_t> index = sprite != nullptr ? find_clip(*sprite, clip) : std::nullopt;
    // A ClipId is the clip's index plus 1, because 0 is the blank clip.
    if (index) request_clip(*sim_, id_.slot, static_cast<ClipId>(*index + 1));
    return index.has_value();
}

bool Creature::send(std::string_view message, Number value) {
    const auto index = index_of(message, sim_->game->messages, [](std::string_view item) { return item; });
    if (!index || !alive() || !sim_->kind_of(id_.slot).listens(MessageId::first_named + *index)) return false;
    sim::send(*sim_, {.to = id_, .id = MessageId::first_named + *index, .detail = std::max(value.raw, -INT64_MAX)});
    return true;
}

void Creature::damage(Number amount, CreatureId by) {
    if (!has_body()) return;
    sim_->enqueue(sim_->messages, {.to = id_,
                                   .id = MessageId::incoming,
                                   .other = sim_->creatures.alive(by) ? by : CreatureId{},
                                   .detail = std::max(amount.raw, -INT64_MAX)});
}

void Creature::spawn(const SpawnDef& def) {
    if (!alive() || !sim_->game->is_creature(def.kind) || !has_room_to_spawn(*sim_)) return;
    sim_->queued_spawns.push_back(spawn_by(*sim_, id_.slot, def.kind, def.at, def.facing));
}

Number Creature::random(Number low, Number high) {
    return alive() ? Number::from_raw(random_between(sim_->draw(id_.slot), low.raw, high.raw)) : low;
}

}  // namespace bestiary

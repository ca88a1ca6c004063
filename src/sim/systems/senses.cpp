#include "sim/systems/senses.h"

#include <algorithm>

#include "sim/collision/collision_map.h"
#include "sim/rules/index_cache.h"
#include "sim/rules/messages.h"
#include "sim/rules/selectors.h"
#include "sim/state/chunks.h"

namespace bestiary::sim {
namespace {

// An attack that strikes only the target must not switch targets halfway through.
bool keeps_target(const State& state) { return state.hit && state.hit->only_target; }

BESTIARY_HOT inline void remember_position(Simulation& sim, const Kind& kind, Slot slot, Value position) {
    sim.creatures.time_since_seen[slot] = {};
    const std::int32_t offset = kind.variables[static_cast<std::size_t>(VariableId::last_seen)].offset;
    if (offset >= 0) sim.variables[sim.creatures.block[slot] + static_cast<std::size_t>(offset)] = position;
}

void remember_position(Simulation& sim, Slot slot, Value position) {
    remember_position(sim, sim.kind_of(slot), slot, position);
}

void choose_target(Simulation& sim, Slot slot, CreatureId usual) {
    Creatures& c = sim.creatures;
    CreatureId& hunted = c.hunted[slot];
    if (hunted && (!c.alive(hunted) || sim.number(hunted.slot, VariableId::health) <= 0)) hunted = {};
    const CreatureId chosen = hunted ? hunted : usual;
    if (c.target[slot] != chosen && (!c.target[slot] || !keeps_target(sim.state_of(slot)))) c.target[slot] = chosen;
}

// Returns whether any of the creatures is hunting.
bool choose_targets(Simulation& sim, const Kind& kind, const Batch& batch) {
    const RuleTimer timer(sim, kind.target_source);
    Values chosen;
    evaluate(sim, kind.target, batch, chosen);
    for (std::size_t i = 0; kind.physics.rides && i < batch.size(); ++i) {
        if (sim.rides_the_dead(batch[i].self)) chosen[i] = to_value(CreatureId{});
    }
    const CreatureId *hunted = sim.creatures.hunted.data(), *targets = sim.creatures.target.data();
    const Value* next = chosen.data();
    bool any_hunts = false;
    for (const Lane& lane : batch) {
        const CreatureId usual = to_creature(*next++);
        if ((hunted[lane.self].serial | (targets[lane.self].serial ^ usual.serial)) == 0) [[likely]]
            continue;
        choose_target(sim, lane.self, usual);
        if (hunted[lane.self]) any_hunts = true;
    }
    return any_hunts;
}

std::int64_t squared_beyond_sight(const Simulation& sim, Slot slot) {
    const std::int64_t beyond = std::max<std::int64_t>(sim.number(slot, VariableId::sight).to_fixed().raw, -1) + 1;
    return beyond * beyond;
}

bool is_in_range(const Simulation& sim, Slot slot, Slot other) {
    return squared_distance(sim.creatures.position[slot], sim.creatures.position[other]) <
           squared_beyond_sight(sim, slot);
}

// Tests what the creatures of one kind can see, however far off it is.
class Sight {
public:
    Sight(const Simulation& sim, const Kind& kind)
        : sim_(sim),
          kind_(kind),
          map_(sim),
          field_(sim.reader(kind, VariableId::field)),
          centre_(kind.physics.box.centre()) {}

    // Whether the other creature is in the field of view with a clear line of sight.
    BESTIARY_HOT bool is_in_view(Slot slot, Slot other) const {
        const Creatures& c = sim_.creatures;
        if (sim_.is_out_of_action(kind_, slot)) return false;
        const Vec2 at = c.position[slot];
        if (const Number field = number(field_(slot)); field < 360) {
            const Vec2 offset = c.position[other] - at;
            const int widest = Angle::degrees(std::max<Number>(field, 0) / 2).raw;
            if (offset != Vec2{} && angle_between(angle_of(offset), c.heading[slot]) > widest) return false;
        }
        const Box body = box_at(sim_.kind_of(other).physics.box, c.position[other]);
        return map_.in_sight({unchecked(at.x.raw + centre_.x.raw), unchecked(at.y.raw + centre_.y.raw)},
                             {unchecked(body.x.raw + body.width.raw / 2), unchecked(body.y.raw + body.height.raw / 2)});
    }

private:
    const Simulation& sim_;
    const Kind& kind_;
    CollisionMap map_;
    VariableReader field_;
    Vec2 centre_;
};

// A creature that hunts always knows where its prey is, unless it is dead or rides on a dead owner.
void hear_prey(Simulation& sim, const Batch& batch) {
    Creatures& c = sim.creatures;
    const Kind& kind = sim.kind_of(batch[0].self);
    for (const Lane& lane : batch) {
        if (!c.hunted[lane.self] || sim.is_out_of_action(kind, lane.self)) continue;
        c.set(lane.self, Flag::hears);
        remember_position(sim, kind, lane.self, to_value(c.position[c.hunted[lane.self].slot]));
    }
}

// Updates the targets and the sight of a batch of creatures of one kind.
void sense_batch(Simulation& sim, const Kind& kind, const Batch& batch) {
    Creatures& c = sim.creatures;
    const bool any_hunts = choose_targets(sim, kind, batch);
    if (!kind.uses.watches || batch.empty()) return;
    // Most of a crowd is too far from its target to see it, so distance is tested before any ray is cast.
    const bool has_one_range = kind.is_constant(VariableId::sight);
    const std::int64_t too_far = has_one_range ? squared_beyond_sight(sim, batch[0].self) : INT64_MAX;
    std::array<Slot, Batch::capacity> near;
    std::size_t count = 0;
    const Vec2* const positions = c.position.data();
    for (const Lane& lane : batch) {
        const Slot slot = near[count] = lane.self;
        c.flags[slot] &= static_cast<std::uint16_t>(~(bit(Flag::sees) | bit(Flag::hears)));
        std::int32_t& unseen = c.time_since_seen[slot].raw;
        unseen = std::min(unseen, long_ago.raw - one_tick.raw) + one_tick.raw;
        count += squared_distance(positions[slot], positions[c.target[slot].slot]) < too_far ? 1 : 0;
    }
    if (any_hunts) hear_prey(sim, batch);
    if (count == 0) return;
    sim.reader(kind, VariableId::health).prefetch(std::span(near).first(count));
    const Sight sight(sim, kind);
    for (const Slot slot : std::span(near).first(count)) {
        const CreatureId target = c.target[slot];
        if (!c.alive(target) || (!has_one_range && !is_in_range(sim, slot, target.slot))) continue;
        if (!sight.is_in_view(slot, target.slot)) continue;
        c.set(slot, Flag::sees);
        remember_position(sim, kind, slot, to_value(positions[target.slot]));
    }
}

void listen(Simulation& sim, Slot slot, const Noise& noise) {
    Creatures& c = sim.creatures;
    const bool is_call = noise.friends != no_team;
    const Fixed range = is_call ? noise.loudness : sim.number(slot, VariableId::hearing).to_fixed() * noise.loudness;
    const std::int64_t beyond = std::int64_t{range.raw} + 1;
    if (c.id(slot) == noise.by || range <= 0 || squared_distance(c.position[slot], noise.at) >= beyond * beyond ||
        sim.is_out_of_action(slot))
        return;
    send(sim, {.to = c.id(slot),
               .id = is_call ? MessageId::help : MessageId::noise,
               .other = noise.by,
               .detail = noise.about});
    // Any noise in range sends a message, but only the target's noise or a call for help sets `hears`.
    if (!is_call && (!noise.by || c.target[slot] != noise.by)) return;
    c.set(slot, Flag::hears);
    if (!c.has(slot, Flag::sees)) remember_position(sim, slot, noise.about);
}

// What the kinds of one of Game::all_parts can hear.
struct Listeners {
    Fixed hearing;          // The best among their creatures.
    bool has_rule = false;  // Some kind has `on.noise`.
};

struct NoiseScratch {
    std::vector<Listeners> listeners;
    std::vector<std::uint8_t> is_target;  // For each slot.
};

Listeners listeners_in(const Simulation& sim, const GroupPart& part) {
    Listeners found;
    Value best = 0;
    for (const KindId id : part.kinds) {
        const Kind& kind = sim.game->kind(id);
        const VariableReader hearing = sim.reader(kind, VariableId::hearing);
        found.has_rule |= kind.listens(MessageId::noise);
        for (const Slot slot : sim.all(id)) {
            best = std::max(best, hearing(slot));
            if (kind.is_constant(VariableId::hearing)) break;
        }
    }
    found.hearing = pixels(best);
    return found;
}

void spread_noises(Simulation& sim) {
    if (sim.noises.empty()) return;
    const std::vector<GroupPart>& parts = sim.game->all_parts;
    auto& [listeners, is_target] = sim.scratch.of<NoiseScratch>();
    listeners.clear();
    for (const GroupPart& part : parts) listeners.push_back(listeners_in(sim, part));
    is_target.assign(sim.creatures.slots(), 0);
    for (const CreatureId target : sim.creatures.target) {
        if (target.slot < is_target.size()) is_target[target.slot] = 1;
    }
    for (const Noise& noise : sim.noises) {
        const bool is_call = noise.friends != no_team;
        // A creature with no `on.noise` notices only the noises of its target.
        const bool is_by_target = noise.by.slot < is_target.size() && is_target[noise.by.slot] != 0;
        for (std::size_t i = 0; i < parts.size(); ++i) {
            const Fixed range = is_call ? noise.loudness : listeners[i].hearing * noise.loudness;
            const bool matters = is_call ? sim.game->kind(parts[i].kinds.front()).team == noise.friends
                                         : listeners[i].has_rule || is_by_target;
            if (matters && range > 0)
                each_near_in_part(sim, parts[i], {noise.at.x, noise.at.y}, range + 1,
                                  [&](Slot slot) { listen(sim, slot, noise); });
        }
    }
    sim.noises.clear();
}

}  // namespace

bool can_see(const Simulation& sim, Slot slot, Slot other) {
    return is_in_range(sim, slot, other) && Sight(sim, sim.kind_of(slot)).is_in_view(slot, other);
}

void sense(Simulation& sim) {
    const IndexedPass pass(sim);
    for (std::size_t index = 0; index < sim.slots_by_kind.size(); ++index) {
        const Kind& kind = sim.game->kinds[index];
        if (kind.target == no_expr) continue;
        in_chunks(sim, sim.slots_by_kind[index], kind.parallel.sensing,
                  [&](std::span<const Slot> slots, std::vector<Deferred>&) {
                      const auto is_active = [&](Slot slot) { return sim.creatures.active(slot); };
                      Batch::each_where(slots, is_active, [&](Batch& batch) {
                          sense_batch(sim, kind, batch);
                          note_change(sim, batch, change_by_action);
                      });
                  });
        if (kind.parallel.sensing && sim.chunks_used > 1) note_change(sim, sim.slots_by_kind[index], change_by_action);
    }
    spread_noises(sim);
}

void hunt(Simulation& sim, Slot slot, CreatureId prey) {
    Creatures& c = sim.creatures;
    const bool is_prey = c.alive(prey) && !is_director(prey.slot) && prey.slot != slot;
    c.hunted[slot] = is_prey ? prey : CreatureId{};
    if (!is_prey) return;
    c.target[slot] = prey;
    remember_position(sim, slot, to_value(c.position[prey.slot]));
}

void make_noise(Simulation& sim, Slot slot, Fixed loudness) {
    const Vec2 at = sim.creatures.position[slot];
    sim.enqueue(sim.noises, {.about = to_value(at), .at = at, .by = sim.creatures.master[slot], .loudness = loudness});
}

void call_for_help(Simulation& sim, Slot slot) {
    const Creatures& c = sim.creatures;
    const Fixed range = sim.number(slot, VariableId::call).to_fixed();
    if (range <= 0 || c.team[slot] == no_team) return;
    // A guard that is killed by one hit must not call for help as it leaves its idle state. Its death state still may.
    if (sim.is_dead(slot) && c.entered_dead[slot] == 0) return;
    const Value seen = sim.read(slot, VariableId::last_seen);
    sim.enqueue(sim.noises, {.about = seen != no_point ? seen : to_value(c.position[slot]),
                             .at = c.position[slot],
                             .by = c.id(slot),
                             .loudness = range,
                             .friends = c.team[slot]});
}

}  // namespace bestiary::sim

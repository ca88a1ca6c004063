// Simulation is what every system works on. It joins the compiled game, which never changes, to the world's state and
// to caches that can be rebuilt from those two.
#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

#include <bestiary/creature.h>
#include <bestiary/parallel.h>

#include "core/limits.h"
#include "core/random.h"
#include "model/game.h"
#include "sim/collision/spatial_hash.h"
#include "sim/state/composed_level.h"
#include "sim/state/hot.h"
#include "sim/state/observer.h"
#include "sim/state/save_slots.h"
#include "sim/state/scratch.h"
#include "sim/state/state.h"

namespace bestiary::sim {

// What a tick can run out of: room for creatures, room in a queue, or effort, which counts the creatures that its
// searches have looked at.
enum class Limit : std::uint8_t { creatures, queue, effort };

// Work for one creature that a parallel job may not do itself. The job lists it, and it is done afterwards on one
// thread.
struct Deferred {
    Slot slot = 0;
    StateId state = no_state;          // The state to change to, if the work is a change of state.
    const Transition* rule = nullptr;  // The transition that chose that state. It is null if `go` asked for it.
};

// A hit that is about to land, while the victim's `on.incoming` rules run.
struct IncomingHit {
    // The damage, the knockback in pixels per second, the hit-stop in seconds, and the height of the launch.
    std::array<Value, 4> amounts{};
    CreatureId weapon;  // The creature whose hit it is.
    bool is_refused = false;
};

class IndexCache;

// What one thread needs to evaluate selectors.
struct SelectorScratch {
    std::vector<std::uint64_t> found;  // The creatures that `all` or `pick` has found, each a sort key above a slot.
    bool is_busy = false;              // A selector is being evaluated, so any that begins now is nested in it.
};

// The results of one parallel job (see chunks.h). Each has a cache line to itself, so that threads do not contend.
struct alignas(64) Chunk {
    std::vector<Deferred> notes;
    SelectorScratch selector_scratch;
    std::int64_t effort_left = 0;
    std::int32_t corpses = 0;  // The job's change to Simulation::corpse_counts, which is added once all jobs have run.
};

// The chunk that this thread is working on, or null outside a parallel job.
inline thread_local Chunk* running_chunk = nullptr;

// Reads one variable of one kind's creatures quickly, for loops over many. Any spawn invalidates it.
class VariableReader {
public:
    VariableReader(const WorldState& state, const VariableSlot& where)
        : blocks_(state.creatures.block.data()),
          first_(where.offset < 0 ? nullptr : state.variables.data() + where.offset),
          initial_(where.initial) {}

    Value operator()(Slot slot) const { return first_ == nullptr ? initial_ : first_[blocks_[slot]]; }
    // Spawns and removals scatter a crowd's variables in memory. Prefetching lets the cache misses overlap.
    BESTIARY_HOT void prefetch(Slot slot) const {
        if (first_ != nullptr) BESTIARY_PREFETCH(first_ + blocks_[slot]);
    }
    BESTIARY_HOT void prefetch(std::span<const Slot> slots) const {
        if (first_ == nullptr) return;
        for (const Slot slot : slots) prefetch(slot);
    }

private:
    const std::uint32_t* blocks_;
    const Value* first_;
    Value initial_;
};

}  // namespace bestiary::sim

namespace bestiary::detail {

using namespace sim;

struct Simulation : WorldState {
    explicit Simulation(Content played) : content(std::move(played)), game(&game_of(content)) {}

    Content content;
    const Game* game;
    Workers* workers = nullptr;
    Observer* observer = nullptr;
    Kept loaded_kept;  // The stored values that the world was made with, before any rule changed them.
    SaveSlots saves;

    std::vector<std::vector<Slot>> slots_by_kind;  // For each kind, the slots of its creatures in rising order.
    // For each kind, how many are corpses, so that the rule `count` needs no loop.
    std::vector<std::int32_t> corpse_counts;
    std::unique_ptr<ComposedLevel> composed;  // It is null unless the level is generated or has been stamped.
    // A copy of the level's tiles with `tile_changes` applied. It is unused until a tile changes.
    std::vector<std::uint16_t> changed_cells;
    bool has_placed_shapes = false;                    // Whether any of `tile_changes` is to a shaped tile.
    std::vector<SpatialHash> spatial_hashes;           // One for each of Game::spatial_hashes.
    std::vector<std::uint32_t> index_in_spatial_hash;  // For each slot, its index in its spatial hash.
    std::vector<Event> events;                         // The events of the tick that is being played.
    std::vector<Event> last_events;                    // The events of the last finished tick, which the host reads.
    IncomingHit incoming;
    int spawning_copy = 0;  // The value of the word `copy`, while the arguments of `spawn` are evaluated.
    mutable Scratch scratch;
    // The selectors' indexes, and the changes that they must be told of. Both are 0 outside an IndexedPass.
    IndexCache* indexes = nullptr;
    Changes indexed_changes = 0;
    SelectorScratch selector_scratch;
    std::vector<Chunk> chunks;
    std::size_t chunks_used = 0;

    // Effort is counted only during a tick. Drawing evaluates rules too, perhaps on another thread, and must change
    // nothing.
    bool ticking = false;
    mutable std::int64_t effort_left = 0;
    mutable unsigned limits_met = 0;  // A bit for each Limit.

    // Charges the tick for looking at this many creatures. It returns false once the tick's effort is used up, and the
    // caller then skips its search.
    bool spend(std::size_t creatures_considered) const {
        if (!ticking) return true;
        std::int64_t& left = running_chunk != nullptr ? running_chunk->effort_left : effort_left;
        left -= static_cast<std::int64_t>(creatures_considered);
        return left >= 0;
    }
    // Returns `fits`, and records that the limit was reached if that is false.
    bool within(bool fits, Limit limit) const {
        if (!fits) limits_met |= 1U << static_cast<unsigned>(limit);
        return fits;
    }
    // Drops the item if the queue is at its limit.
    template <typename T>
    void enqueue(std::vector<T>& queue, const T& item) {
        if (within(queue.size() < limits::queued, Limit::queue)) queue.push_back(item);
    }

    bool is_observed(Slot slot) const {
        return observer != nullptr && (observer->watches_all || observer->watched == creatures.id(slot));
    }

    // Breaks ties between creatures, lowest first, and selects a creature's random numbers. Spawned creatures rank by
    // age. Those of a map rank in reading order (top to bottom, then left to right), so the order in which its editor
    // lists them never matters.
    std::uint32_t seniority(Slot slot) const {
        return creatures.serial[slot] + level_rules().seniority_shifts[creatures.origin[slot]];
    }
    // Returns the creature's next 64 random bits. Each creature has a stream of its own.
    std::uint64_t draw(Slot slot) { return random_bits(globals.seed, seniority(slot), creatures.random_draws[slot]++); }

    const Level& level() const { return composed ? composed->level : game->package.levels[globals.level]; }
    const LevelRules& level_rules() const { return composed ? composed->rules : game->levels[globals.level]; }
    // The index into Package::tiles of each cell of the level, row by row.
    const std::vector<std::uint16_t>& cells() const { return tile_changes.empty() ? level().cells : changed_cells; }
    // Whether the level began with a shaped tile, or has been given one.
    bool has_shapes() const {
        return game->has_shapes && (level_rules().has_shapes || (has_placed_shapes && !tile_changes.empty()));
    }
    const Kind& kind_of(Slot slot) const { return game->kind(creatures.kind[slot]); }
    const State& state_of(Slot slot) const { return kind_of(slot).states[creatures.state[slot]]; }
    const std::vector<Slot>& all(KindId kind) const { return slots_by_kind[static_cast<std::size_t>(kind)]; }
    const PlayerInput& input_of(Slot slot) const {
        static constexpr PlayerInput idle{};
        return rides_the_dead(slot) ? idle : globals.input.players[creatures.player[slot]];
    }
    Box body_of(Slot slot) const { return kind_of(slot).physics.box.moved(creatures.position[slot]); }
    Vec2 centre_of(Slot slot) const { return body_of(slot).centre(); }
    // Returns how far the creature went in its last move.
    Vec2 last_move_of(Slot slot) const { return creatures.position[slot] - creatures.previous_position[slot]; }

    VariableReader reader(const Kind& kind, VariableId variable) const {
        return {*this, kind.variables[static_cast<std::size_t>(variable)]};
    }
    Value read(const Kind& kind, Slot slot, VariableId variable) const { return reader(kind, variable)(slot); }
    Value read(Slot slot, VariableId variable) const { return read(kind_of(slot), slot, variable); }
    Number number(Slot slot, VariableId variable) const { return Number::from_raw(read(slot, variable)); }

    // Does nothing if the creature's kind has no such variable.
    void write(Slot slot, VariableId variable, Value value) {
        const VariableSlot& where = kind_of(slot).variables[static_cast<std::size_t>(variable)];
        if (where.offset < 0) return;
        Value& held = variables[creatures.block[slot] + static_cast<std::size_t>(where.offset)];
        if (variable == VariableId::health) return keeping_corpse_count(slot, [&] { held = value; });
        held = value;
        if (variable != VariableId::player) return;
        creatures.player[slot] = static_cast<std::uint8_t>(std::clamp<Value>(value / Number::one, 1, max_players) - 1);
    }

    // A dead creature is still in the world, usually to play its death animation. See docs/rules.md, "The dead".
    bool is_dead(const Kind& kind, Slot slot) const {
        return kind.combat.is_mortal && read(kind, slot, VariableId::health) <= 0;
    }
    bool is_dead(Slot slot) const { return is_dead(kind_of(slot), slot); }
    // Whether the creature is stopped because it rides on an owner who is dead. A weapon or a turret stops in this way,
    // unless that death spawned it or put it in its present state.
    bool rides_the_dead(Slot slot) const {
        return kind_of(slot).physics.rides && creatures.alive(creatures.owner[slot]) &&
               is_dead(creatures.owner[slot].slot) && !creatures.has(slot, Flag::spawned_by_the_dead) &&
               !state_of(slot).answers_death;
    }
    BESTIARY_HOT bool is_out_of_action(const Kind& kind, Slot slot) const {
        return is_dead(kind, slot) || (kind.physics.rides && rides_the_dead(slot));
    }
    bool is_out_of_action(Slot slot) const { return is_out_of_action(kind_of(slot), slot); }
    // A corpse is a creature that entered its state dead, and that no rule will remove or revive. The rule `count`
    // usually leaves corpses out, since it would otherwise include them for ever. In the state's first tick it is not
    // yet a corpse, because whatever it spawns on entering is still queued.
    bool is_corpse(Slot slot) const {
        return creatures.entered_dead[slot] != 0 && creatures.time[slot] > Time{} && state_of(slot).keeps_corpse &&
               is_dead(slot);
    }
    // Every change to anything that `is_corpse` reads must go through this, to keep `corpse_counts` right.
    template <typename Change>
    void keeping_corpse_count(Slot slot, Change change) {
        const bool was_corpse = is_corpse(slot);
        change();
        if (is_corpse(slot) == was_corpse) return;
        const auto kind = static_cast<std::size_t>(creatures.kind[slot]);
        (running_chunk != nullptr ? running_chunk->corpses : corpse_counts[kind]) += was_corpse ? -1 : 1;
    }

    // Calls `visit(slot)` for every creature, kind by kind. That includes the two directors, the hidden creatures that
    // run the game's and the level's rules.
    template <typename Visit>
    void for_each(Visit visit) const {
        for (const std::vector<Slot>& slots : slots_by_kind) {
            for (const Slot slot : slots) visit(slot);
        }
    }
};

struct WorldAccess {
    static Simulation& simulation(const World& world) { return *world.simulation_; }
    static Creature creature(Simulation& sim, CreatureId id) { return {sim, id}; }
};

}  // namespace bestiary::detail

namespace bestiary::sim {

// The engine's own layers reach a public World's state through these.
inline Simulation& simulation_of(World& world) { return detail::WorldAccess::simulation(world); }
inline const Simulation& simulation_of(const World& world) { return detail::WorldAccess::simulation(world); }

}  // namespace bestiary::sim

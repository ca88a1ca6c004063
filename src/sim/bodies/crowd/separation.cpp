#include "sim/bodies/crowd/separation.h"

#include "sim/bodies/body_kind.h"
#include "sim/collision/collision_map.h"
#include "sim/collision/nearby.h"
#include "sim/state/chunks.h"
#include "sim/state/keys.h"

namespace bestiary::sim {
namespace {

// A body stops walking when its overlaps add up to this share of its width.
constexpr Fixed jam = 0.375;

// Bodies on the same spot feel the same push and would never part, so each gets a random nudge.
Vec2 scatter(const Simulation& sim, Slot slot, std::int32_t crowding) {
    const std::uint64_t bits = scramble(static_cast<std::uint64_t>(sim.globals.clock) << 32 | sim.seniority(slot));
    return unit_vector({static_cast<std::uint16_t>(bits)}) * Fixed::from_raw(crowding / 16);
}

// Copies each body's pressure into its step. A body whose crowding reaches `piled` is scattered.
void gather_pressures(const Simulation& sim, const Kind& kind, std::span<const Slot> slots, std::int32_t piled,
                      CrowdSteps& steps) {
    const Pressure* const pressures = sim.spatial_hashes[kind.physics.spatial_hash].pressures.data();
    const std::uint32_t* const indices = sim.index_in_spatial_hash.data();
    // The first loop has no branch, so that its cache misses overlap.
    std::array<std::uint32_t, chunk_size> in_pile;
    std::size_t count = 0;
    for (std::uint32_t i = 0; i < slots.size(); ++i) {
        const Pressure pressure = pressures[indices[slots[i]]];
        steps.across.push[i] = pressure.x;
        steps.down.push[i] = pressure.y;
        steps.crowding[i] = pressure.crowding;
        in_pile[count] = i;
        count += pressure.crowding >= piled ? 1 : 0;
    }
    for (const std::uint32_t i : std::span(in_pile).first(count)) {
        const Vec2 nudge = scatter(sim, slots[i], steps.crowding[i]);
        steps.across.push[i] += nudge.x.raw;
        steps.down.push[i] += nudge.y.raw;
    }
}

bool is_pushed(const Game& game, const SpatialHashDef& hash) {
    return std::any_of(hash.kinds.begin(), hash.kinds.end(),
                       [&](KindId id) { return operations_of(game.kind(id)).is_pushed_by_crowd; });
}

// Each body is checked for being stalled once in this many ticks. The number is odd, so that it does not keep step with
// a body that jitters.
constexpr std::size_t check_ticks = 7;
// Each body has a random priority, which changes this often. That breaks a ring of three or more that wait for each
// other.
constexpr std::int64_t priority_ticks = 64;
// A body with more neighbours than this gets no right of way, since separation alone untangles such a pile.
constexpr std::uint32_t max_neighbours = 48;

// Decides whether one stalled body may take the right of way.
class Claim {
public:
    Claim(const Simulation& sim, const Kind& kind, Slot slot) : sim_(sim), kind_(kind), slot_(slot) {}

    bool holds() const {
        bool gives_way = false;
        each_spatial_hash_of_crowd(sim_, kind_.physics.spatial_hash,
                                   [&](std::size_t index) { gives_way = gives_way || gives_way_in(index); });
        return !gives_way;
    }

private:
    bool gives_way_in(std::size_t index) const {
        const SpatialHash& hash = sim_.spatial_hashes[index];
        const std::int32_t radius = crowd_width(kind_).raw / 2,
                           widest = sim_.game->spatial_hashes[index].widest.raw / 2;
        if (radius > 2 * widest) return false;
        const std::int32_t reach = radius + widest;
        bool gives_way = false;
        const auto offset_to = [&](std::uint32_t i) {
            return Vec2{unchecked(hash.xs[i] - at_.x.raw), unchecked(hash.ys[i] - at_.y.raw)};
        };
        const auto check_run = [&](std::uint32_t begin, std::uint32_t end) {
            gives_way = gives_way || end - begin > max_neighbours;
            if (gives_way) return;
            // Branchless: which neighbours are in the way is unpredictable.
            std::array<std::uint32_t, max_neighbours> ahead;
            std::size_t count = 0;
            for (std::uint32_t i = begin; i < end; ++i) {
                const Vec2 offset = offset_to(i);
                const std::int64_t touch = radius + hash.radii[i];
                ahead[count] = i;
                count += int{raw_dot(offset, offset) < touch * touch} & int{raw_dot(offset, desired_) >= 0} &
                         int{2 * hash.radii[i] >= radius} & int{hash.slots[i] != slot_};
            }
            for (std::size_t i = 0; i < count && !gives_way; ++i)
                gives_way = waits_for(hash.slots[ahead[i]], offset_to(ahead[i]));
        };
        const int left = hash.line_at(at_.x.raw - reach), right = hash.line_at(at_.x.raw + reach);
        const int top = hash.line_at(at_.y.raw - reach), bottom = hash.line_at(at_.y.raw + reach);
        // The rows are taken from the front, where a neighbour to wait for is likeliest.
        for (int row = 0; row <= bottom - top && !gives_way; ++row)
            hash.each_run(left, right, desired_.y > 0 ? bottom - row : top + row, check_run);
        return gives_way;
    }

    // Whether this body must wait for another, which is ahead of it by `offset`. It waits for one that stands still or
    // walks away from it. Otherwise the one with the lower priority waits.
    bool waits_for(Slot other, Vec2 offset) const {
        constexpr int three_eighths_turn = 65536 * 3 / 8;
        const Vec2 its_desired = c_.desired_velocity[other];
        if (its_desired == Vec2{} || raw_dot(offset, its_desired) > 0) return true;
        if (priority_of(slot_) > priority_of(other)) return false;
        // If two meet head on where neither could step aside, both go on through each other.
        return angle_between(c_.heading[other], c_.heading[slot_]) <= three_eighths_turn || has_room_to_pass();
    }

    std::uint64_t priority_of(Slot slot) const {
        return scramble(static_cast<std::uint64_t>(sim_.globals.clock / priority_ticks) << 32 | sim_.seniority(slot));
    }

    bool has_room_to_pass() const {
        const CollisionMap map(sim_, body_setting(sim_, kind_, slot_, &BodySettings::through));
        const Box body = sim_.body_of(slot_);
        const Fixed room = abs(desired_.x) >= abs(desired_.y)
                               ? map.sweep_y(body, body.width) - map.sweep_y(body, -body.width)
                               : map.sweep_x(body, body.width) - map.sweep_x(body, -body.width);
        return room >= body.width;
    }

    const Simulation& sim_;
    const Creatures& c_ = sim_.creatures;
    const Kind& kind_;
    Slot slot_;
    Vec2 at_ = c_.position[slot_];
    Vec2 desired_ = c_.desired_velocity[slot_];
};

// A body must be stalled at two checks in a row, which leaves it time to step round the other in the usual way.
void check_stalls(Simulation& sim, const Kind& kind, std::span<const Slot> slots, std::size_t first) {
    Creatures& c = sim.creatures;
    const SpatialHash& hash = sim.spatial_hashes[kind.physics.spatial_hash];
    // Branchless: which bodies are stalled is unpredictable.
    std::array<Slot, chunk_size / check_ticks + 1> claimants;
    std::size_t count = 0;
    for (std::size_t i = first; i < slots.size(); i += check_ticks) {
        const Slot slot = claimants[count] = slots[i];
        const Vec2 desired = c.desired_velocity[slot];
        const std::int64_t wanted = raw_dot(desired, desired);
        const std::int64_t made = raw_dot(c.position[slot], desired) - raw_dot(c.previous_position[slot], desired);
        const int is_held = int{wanted != 0} & int{hash.pressures[sim.index_in_spatial_hash[slot]].crowding > 0};
        const int is_stalled = is_held & int{made < wanted / 4};
        count += (is_held & int{c.has(slot, Flag::has_right_of_way)}) | (is_stalled & int{c.has(slot, Flag::stalled)});
        c.flags[slot] = static_cast<std::uint16_t>(
            (c.flags[slot] & ~(bit(Flag::stalled) | bit(Flag::has_right_of_way))) | is_stalled * bit(Flag::stalled));
    }
    for (const Slot slot : std::span(claimants).first(count)) {
        if (Claim(sim, kind, slot).holds()) c.set(slot, Flag::has_right_of_way);
    }
}

}  // namespace

void measure_pressures(Simulation& sim) {
    const std::vector<SpatialHashDef>& defs = sim.game->spatial_hashes;
    for (std::size_t index = 0; index < defs.size(); ++index) {
        if (defs[index].crowd != no_crowd) refresh_spatial_hash(sim, index);
    }
    for (std::size_t index = 0; index < defs.size(); ++index) {
        SpatialHash& hash = sim.spatial_hashes[index];
        if (defs[index].crowd == no_crowd || !hash.fresh || !is_pushed(*sim.game, defs[index])) continue;
        hash.pressures.resize(hash.slots.size());
        in_ranges(sim, hash.slots.size(), [&](std::size_t begin, std::size_t end) {
            add_pressures(hash, begin, end, hash, defs[index].widest.raw / 2);
            each_spatial_hash_of_crowd(sim, index, [&](std::size_t other) {
                if (other != index)
                    add_pressures(hash, begin, end, sim.spatial_hashes[other], defs[other].widest.raw / 2);
            });
        });
    }
}

void settle_right_of_way(Simulation& sim) {
    const std::size_t first = static_cast<std::size_t>(sim.globals.clock) % check_ticks;
    for (std::size_t index = 0; index < sim.slots_by_kind.size(); ++index) {
        const Kind& kind = sim.game->kinds[index];
        if (kind.physics.crowd == no_crowd || !operations_of(kind).is_pushed_by_crowd) continue;
        in_chunks(sim, sim.slots_by_kind[index], true,
                  [&](std::span<const Slot> slots, std::vector<Deferred>&) { check_stalls(sim, kind, slots, first); });
    }
}

void separate_crowd(const Simulation& sim, const Kind& kind, std::span<const Slot> slots, CrowdSteps& steps) {
    const std::int32_t jammed = std::max((crowd_width(kind) * jam).raw, 1);
    if (kind.physics.crowd == no_crowd) {
        for (CrowdSteps::Column* column : {&steps.across.push, &steps.down.push, &steps.crowding})
            std::fill_n(column->begin(), slots.size(), 0);
    } else {
        gather_pressures(sim, kind, slots, 2 * jammed, steps);
    }
    const Size level = sim.level().size;
    apply_pressures(steps, slots.size(),
                    {.jam = jammed,
                     .furthest = kind.uses.moves ? crowd_width(kind).raw / 4 : 0,
                     .tile = sim.game->tile_size,
                     .across = {kind.physics.box.x.raw, kind.physics.box.right().raw - 1, Fixed(level.width).raw},
                     .down = {kind.physics.box.y.raw, kind.physics.box.bottom().raw - 1, Fixed(level.height).raw}});
}

}  // namespace bestiary::sim

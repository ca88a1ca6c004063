#include "sim/bodies/crowd/right_of_way.h"

#include "sim/bodies/body_kind.h"
#include "sim/collision/collision_map.h"
#include "sim/collision/nearby.h"
#include "sim/state/chunks.h"

namespace bestiary::sim {
namespace {

// Each is judged once in so many ticks. It is odd, so that it does not keep step with a body that quivers.
constexpr std::size_t judging_ticks = 7;
// The lots are drawn anew so often, which breaks a ring of three or more who wait for each other.
constexpr std::int64_t lot_ticks = 64;
// A heap sorts itself out by pressure alone.
constexpr std::uint32_t most_judged_neighbours = 48;

std::int64_t raw_dot(Vec2 a, Vec2 b) { return std::int64_t{a.x.raw} * b.x.raw + std::int64_t{a.y.raw} * b.y.raw; }

class Claim {
public:
    Claim(const Simulation& sim, const Kind& kind, Slot slot)
        : sim_(sim),
          c_(sim.creatures),
          kind_(kind),
          slot_(slot),
          at_(c_.position[slot]),
          wish_(c_.desired_velocity[slot]) {}

    bool holds() const {
        bool gives_way = false;
        each_spatial_hash_of_crowd(sim_, kind_.physics.spatial_hash,
                                   [&](std::size_t index) { gives_way = gives_way || gives_way_in(index); });
        return !gives_way;
    }

private:
    bool gives_way_in(std::size_t index) const {
        const SpatialHash& grid = sim_.spatial_hashes[index];
        const std::int32_t radius = crowd_width(kind_).raw / 2,
                           widest = sim_.game->spatial_hashes[index].widest.raw / 2;
        if (radius > 2 * widest) return false;
        const std::int32_t reach = radius + widest;
        bool gives_way = false;
        const auto judge_run = [&](std::uint32_t begin, std::uint32_t end) {
            gives_way = gives_way || end - begin > most_judged_neighbours;
            for (std::uint32_t i = begin; i < end && !gives_way; ++i) {
                const Vec2 way{unchecked(grid.xs[i] - at_.x.raw), unchecked(grid.ys[i] - at_.y.raw)};
                const std::int64_t touch = radius + grid.radii[i];
                gives_way = raw_dot(way, way) < touch * touch && raw_dot(way, wish_) >= 0 &&
                            2 * grid.radii[i] >= radius && grid.slots[i] != slot_ && waits_for(grid.slots[i], way);
            }
        };
        const int left = grid.line_at(at_.x.raw - reach), right = grid.line_at(at_.x.raw + reach);
        for (int row = grid.line_at(at_.y.raw - reach); row <= grid.line_at(at_.y.raw + reach) && !gives_way; ++row)
            grid.each_run(left, right, row, judge_run);
        return gives_way;
    }

    // `way` leads to the other, who is ahead. One who stands, or who leads, keeps its place.
    bool waits_for(Slot other, Vec2 way) const {
        constexpr int three_eighths_turn = 65536 * 3 / 8;
        const Vec2 its_wish = c_.desired_velocity[other];
        if (its_wish == Vec2{} || raw_dot(way, its_wish) > 0) return true;
        if (lot_of(slot_) > lot_of(other)) return false;
        // Where neither could step aside, both go on, through each other.
        return separation(c_.heading[other], c_.heading[slot_]) <= three_eighths_turn || has_room_to_pass();
    }

    std::uint64_t lot_of(Slot slot) const {
        return scramble(static_cast<std::uint64_t>(sim_.globals.clock / lot_ticks) << 32 | sim_.seniority(slot));
    }

    bool has_room_to_pass() const {
        const CollisionMap terrain(sim_, kind_.physics.through);
        const Box body = sim_.body_of(slot_);
        const Fixed room = abs(wish_.x) >= abs(wish_.y)
                               ? terrain.sweep_y(body, body.width) - terrain.sweep_y(body, -body.width)
                               : terrain.sweep_x(body, body.width) - terrain.sweep_x(body, -body.width);
        return room >= body.width;
    }

    const Simulation& sim_;
    const Creatures& c_;
    const Kind& kind_;
    Slot slot_;
    Vec2 at_;
    Vec2 wish_;
};

// It must be stalled twice running, which leaves time to step round the other in the usual way.
void judge(Simulation& sim, const Kind& kind, Slot slot) {
    Creatures& c = sim.creatures;
    const Vec2 desired_velocity = c.desired_velocity[slot];
    const bool is_held =
        desired_velocity != Vec2{} &&
        sim.spatial_hashes[kind.physics.spatial_hash].pressures[sim.index_in_spatial_hash[slot]].crowding > 0;
    const bool is_stalled = is_held && raw_dot(c.position[slot] - c.previous_position[slot], desired_velocity) <
                                           raw_dot(desired_velocity, desired_velocity) / 4;
    const bool claims = c.has(slot, Flag::has_right_of_way) ? is_held : is_stalled && c.has(slot, Flag::stalled);
    c.set(slot, Flag::stalled, is_stalled);
    c.set(slot, Flag::has_right_of_way, claims && Claim(sim, kind, slot).holds());
}

}  // namespace

void settle_right_of_way(Simulation& sim) {
    const std::size_t first = static_cast<std::size_t>(sim.globals.clock) % judging_ticks;
    for (std::size_t index = 0; index < sim.roster.size(); ++index) {
        const Kind& kind = sim.game->kinds[index];
        if (kind.physics.crowd == no_crowd || !operations_of(kind).is_pushed_by_crowd) continue;
        in_chunks(sim, sim.roster[index], true, [&](std::span<const Slot> slots, std::vector<Note>&) {
            for (std::size_t i = first; i < slots.size(); i += judging_ticks) judge(sim, kind, slots[i]);
        });
    }
}

}  // namespace bestiary::sim

#include "sim/navigation/platformer/jump_search.h"

#include <algorithm>
#include <numeric>

#include "core/sort.h"
#include "sim/collision/geometry.h"

namespace bestiary::sim {
namespace {

constexpr std::size_t max_flights = 4096;
constexpr std::size_t max_watched_flights = 65'535;
constexpr Work branch_work = 5;
constexpr int visit_bits = 13;
constexpr int longest_flight = 10 * ticks_per_second;
// A flight no longer branches once it has fallen this many rows.
constexpr int steering_rows = 10;

// The region in which a flight needs no new branch. The body leaves it when its trailing edge clears a column, its feet
// rise past a row, its head falls past one, or it begins to fall.
class BranchRegion {
public:
    // With `is_fine`, a fall may branch twice in each row.
    BranchRegion(const PlannedBody& body, const Motion& m, int direction, bool is_fine)
        : rises_(m.speed.y < 0), clings_(m.clings) {
        const PlatformerParams& params = body.params;
        const int tile = Fixed(body.unit).raw;
        const auto within = [&](int edge, int step) { return edge - floor_divide(edge, step) * step; };
        const int trailing = m.at.x.raw + params.body.x.raw + (direction > 0 ? 0 : params.body.width.raw - 1);
        const int leading = m.at.y.raw + (rises_ ? -1 : params.body.y.raw);
        height_ = static_cast<unsigned>(is_fine && !rises_ ? tile / 2 : tile);
        width_ = static_cast<unsigned>(tile);
        left_ = m.at.x.raw - within(trailing, tile);
        top_ = m.at.y.raw - within(leading, static_cast<int>(height_));
    }

    bool holds(const Motion& m) const {
        return static_cast<unsigned>(m.at.x.raw - left_) < width_ &&
               static_cast<unsigned>(m.at.y.raw - top_) < height_ && (m.speed.y.raw < 0) == rises_ &&
               m.clings == clings_;
    }

private:
    int left_;
    int top_;
    unsigned width_;
    unsigned height_;
    bool rises_;
    bool clings_;
};

// Returns the longest run-up worth trying: enough to reach full speed and the edge of the tile.
Fixed run_up_of(const PlannedBody& body) {
    const PlatformerParams& params = body.params;
    const Fixed to_full_speed = params.speed * params.speed / (params.acceleration * 2);
    return std::min<Fixed>(to_full_speed, body.unit * 8) + body.unit + params.body.width / 2;
}

}  // namespace

const std::vector<Landing>& JumpSearch::run(PlanningGround& ground, std::span<const Motion> starts, Work limit) {
    const PlatformerParams& params = ground.body.params;
    planning_ = &ground;
    ground_ = &ground.map;
    body_ = &ground.body;
    params_ = &params;
    limit += ground.work;
    if (++searches_ == 0) visits_.clear();
    searches_ = std::max<std::uint16_t>(searches_, 1);
    visits_.resize(std::size_t{1} << visit_bits);
    stops_left_.resize(stops.size());
    std::iota(stops_left_.begin(), stops_left_.end(), 0);
    compact_sort(stops_left_.begin(), stops_left_.end(), [&](std::uint32_t a, std::uint32_t b) {
        return std::pair(stops[a].box.y, a) < std::pair(stops[b].box.y, b);
    });
    launch_ = speed_for_height(params, params.jump_height);
    per_speed_ = (1 << 28) / std::max(params.speed.raw, 16);
    per_gravity_ = (1 << 28) / std::max(params.gravity.raw, 16);
    flights_.clear();
    landings_.clear();
    min_ = max_ = starts.front().at;
    run_up_ = run_up_of(*body_);
    lowest_branch_ = min_.y + body_->unit * steering_rows;
    for (std::uint32_t i = 0; i < starts.size(); ++i) take_off({.motion = starts[i], .start = i, .from = starts[i].at});
    // `fly` appends branches to the list while this loop runs.
    std::size_t index = 0;
    while (index < flights_.size() && ground.work < limit) fly(index++);
    is_complete_ = index == flights_.size();
    return landings_;
}

Box JumpSearch::reach() const {
    const Fixed margin = params_->speed + params_->abilities.dash_speed + params_->body.width + body_->unit * 2;
    return grown({min_.x, min_.y - params_->body.height, max_.x - min_.x, max_.y - min_.y + params_->body.height},
                 margin);
}

void JumpSearch::take_off(const Flight& from) {
    using enum JumpInput::Act;
    for (const std::int8_t direction : {0, -1, 1}) {
        if (direction != 0 || from.motion.footing == Footing::air) branch(from, {.direction = direction});
        if (from.motion.footing != Footing::ground) continue;
        const std::optional<Support> floor = ground_->floor_below(params_->body.moved(from.motion.at), 0);
        if (floor && floor->is_one_way) branch(from, {.direction = direction, .act = drop});
    }
    const Box body = params_->body.moved(from.motion.at);
    if (params_->abilities.climb_speed != 0) {
        if (ground_->ladder_row(body)) branch(from, {.act = climb_up});
        if (from.motion.footing == Footing::ladder || ground_->is_over_ladder(body)) branch(from, {.act = climb_down});
    }
    branch_jumps(from);
}

// Scores a flight twice: by its height as it leaves its column, and by its height some ticks later. Of two arcs, one
// may be better for a high ledge and the other for a distant one.
inline std::array<std::int32_t, 2> JumpSearch::scores_of(const Motion& m, const JumpInput& input, int column) const {
    constexpr int later = 24;
    const std::int64_t gravity = params_->gravity.raw, tile = Fixed(body_->unit).raw;
    const std::int64_t speed = input.act == JumpInput::Act::jump ? -launch_.raw : m.speed.y.raw;
    const std::int64_t to_go = input.direction > 0 ? (column + 1) * tile - m.at.x.raw : m.at.x.raw - column * tile;
    // The time to leave the column, in 1/4096 of a tick. A flight that goes straight up or down is scored at its top.
    const std::int64_t ticks =
        input.direction == 0 ? -speed * per_gravity_ >> 16 : std::min<std::int64_t>(to_go * per_speed_ >> 16, 1 << 20);
    const std::int64_t gained = gravity * ticks >> 12;
    const std::int64_t run = params_->acceleration == 0 ? 0 : std::int64_t{m.speed.x.raw} * input.direction * 16;
    const std::int64_t height = run - m.at.y.raw - ((speed + gained / 2) * ticks >> 12);
    return {Fixed::from_raw(height).raw, Fixed::from_raw(height - (speed + gained) * later).raw};
}

inline JumpSearch::Visit JumpSearch::visit_of(const Motion& m, const JumpInput& input, std::size_t flight) const {
    const int column = body_->line_at(m.at.x);
    const int phase = m.speed.y >= 0 || input.act == JumpInput::Act::jump ? 0 : input.releases_jump ? 1 : 2;
    std::uint32_t key = 0;
    const auto add = [&](int value, int bits) {
        key = key << bits | (static_cast<unsigned>(value) & ((1U << bits) - 1));
    };
    add(column, 8);
    add(body_->line_at(unchecked(m.at.y.raw - 1)), 8);
    add(input.direction + 1, 2);
    add(static_cast<int>(input.act), 3);
    add(phase, 2);
    add(m.footing != Footing::air || m.has_coyote ? 0 : m.air_jumps + 1, 7);
    add(m.has_dashed ? 1 : 0, 1);
    const auto own = static_cast<std::uint16_t>(flight);
    return {scores_of(m, input, column), {own, own}, key, searches_};
}

JumpSearch::Visit& JumpSearch::best_at(std::uint32_t key) { return visits_[key * 2654435761U >> (32 - visit_bits)]; }

inline bool JumpSearch::claim(const Visit& visit) {
    constexpr std::int64_t worth_a_try = Fixed::one;
    Visit& best = best_at(visit.key);
    if (best.search != searches_ || best.key != visit.key) {
        best = visit;
        return true;
    }
    for (std::size_t i = 0; i < best.scores.size(); ++i) {
        if (visit.scores[i] < best.scores[i] + worth_a_try) continue;
        best.scores[i] = visit.scores[i];
        best.flights[i] = visit.flights[i];
    }
    return best.is_held_by(visit.flights[0]);
}

void JumpSearch::branch(const Flight& from, JumpInput input) {
    const JumpPlan& plan = from.plan;
    const bool is_full = plan.count == plan.inputs.size() || plan.ticks > UINT8_MAX;
    if (watcher ? flights_.size() == max_watched_flights : is_full || flights_.size() == max_flights) return;
    planning_->work += branch_work;
    const Visit visit = visit_of(from.motion, input, flights_.size());
    if (!claim(visit) && plan.count > 0) return;
    JumpPlan& longer = flights_.emplace_back(from).plan;
    flights_.back().key = visit.key;
    if (is_full) longer = {.count = 1};
    JumpInput& added = longer.inputs[longer.count++] = input;
    added.tick = static_cast<std::uint8_t>(longer.ticks);
}

void JumpSearch::branch_jumps(const Flight& from) {
    const Motion& m = from.motion;
    const bool has_air_jump = m.is_aloft() && m.air_jumps + 1 < params_->jumps;
    if (!has_air_jump && !can_jump_from_ground(*params_, m) && wall_beside(*ground_, *params_, m) == 0) return;
    for (const std::int8_t direction : {0, -1, 1}) {
        if (may_head(from, direction)) branch(from, {.direction = direction, .act = JumpInput::Act::jump});
    }
}

void JumpSearch::branch_all(const Flight& from) {
    using enum JumpInput::Act;
    const Motion& m = from.motion;
    const JumpInput now = from.plan.inputs[from.plan.count - 1];
    for (const std::int8_t direction : {0, -1, 1}) {
        if (direction != now.direction && !may_head(from, direction)) continue;
        if (direction != now.direction) branch(from, {.direction = direction, .releases_jump = now.releases_jump});
        if (direction != 0 && params_->abilities.dash_speed != 0 && !m.has_dashed && m.dash_cooldown == 0)
            branch(from, {.direction = direction, .act = dash});
    }
    if (m.can_cut && from.plan.count == 1 && params_->abilities.jump_cut < 1)
        branch(from, {.direction = now.direction, .releases_jump = true});
    if (m.speed.y < 0) return;
    branch_jumps(from);
    if (params_->abilities.climb_speed != 0 && ground_->ladder_row(params_->body.moved(m.at)))
        branch(from, {.act = climb_up});
}

// Whether steering in this direction is worth a branch. Turning back in open air gains nothing over a later take-off,
// so it is tried only near tiles.
bool JumpSearch::may_head(const Flight& flight, int direction) const {
    constexpr int rows_above = 4, rows_below = 5;
    const Motion& m = flight.motion;
    if ((m.at.x - flight.from.x) * direction >= 0 || !ground_->platforms.empty() || flight.plan.uses_spring)
        return true;
    const Box body = params_->body.moved(m.at);
    const int column =
        ground_->line_at(direction > 0 ? body.right() + ground_->tile_size() - 1 : body.x - ground_->tile_size());
    for (int row = ground_->line_at(body.y) - rows_above; row <= ground_->line_at(m.at.y) + rows_below; ++row) {
        if (ground_->collision_at(column, row) != Collision::empty) return true;
    }
    return false;
}

// Each stop is noted once, with the first and so the simplest flight that comes down on the middle of its top.
void JumpSearch::note_stops(const Flight& flight, Vec2 from) {
    const Vec2 at = flight.motion.at;
    auto next = std::lower_bound(stops_left_.begin(), stops_left_.end(), from.y,
                                 [&](std::uint32_t index, Fixed y) { return stops[index].box.y < y; });
    for (++planning_->work; next != stops_left_.end() && stops[*next].box.y < at.y; ++planning_->work) {
        const auto& [box, spot] = stops[*next];
        if (at.x < box.x || at.x > box.right()) {
            ++next;
            continue;
        }
        landings_.push_back({flight.plan, flight.start, spot.at, Footing::ground, spot.lift, &spot});
        next = stops_left_.erase(next);
    }
}

// Simulates one tick. It returns false if that ends the flight.
inline bool JumpSearch::take_step(Flight& flight, const JumpInput& input) {
    Motion& m = flight.motion;
    JumpPlan& plan = flight.plan;
    const Vec2 from = m.at;
    const Footing footing = m.footing;
    const CreatureId platform = m.platform;
    // A branch in an input's own first tick would replace that input's action.
    const bool may_be_last_chance =
        plan.ticks != input.tick && (footing != Footing::air || m.has_coyote) && can_jump_from_ground(*params_, m);
    if (may_be_last_chance) last_chance_ = flight;
    const StepResult outcome = planning_->step(input, plan.ticks, m, plan);
    if (may_be_last_chance && !can_jump_from_ground(*params_, m)) branch_jumps(last_chance_);
    ++plan.ticks;
    if (outcome.is_hurt || outcome.is_lost) return false;
    if (!stops_left_.empty() && m.at.y > from.y) note_stops(flight, from);
    if (m.footing == Footing::air) return true;
    // Walking onto a lift or off one counts as a landing.
    const bool was_on_lift = planning_->is_lift(platform);
    if (m.footing == footing && !outcome.landed &&
        (m.platform == platform || !(was_on_lift || planning_->is_lift(m.platform)))) {
        // A body that starts in the middle of a lift needs a run-up as long as the lift.
        const bool may_go_on = was_on_lift || chebyshev_length(m.at - flight.from) <= run_up_;
        return may_go_on && m.at != from && (!outcome.blocked || footing == Footing::ladder);
    }
    landings_.push_back({plan, flight.start, m.at, m.footing, m.platform});
    return false;
}

void JumpSearch::extend_bounds(Vec2 at) {
    min_ = {std::min(min_.x, at.x), std::min(min_.y, at.y)};
    max_ = {std::max(max_.x, at.x), std::max(max_.y, at.y)};
}

void JumpSearch::fly(std::size_t index) {
    // A better flight may have been found while this one was waiting.
    const Visit& best = best_at(flights_[index].key);
    if (flights_[index].plan.count > 1 && best.key == flights_[index].key && !best.is_held_by(index)) return;
    Flight flight = flights_[index];
    const Motion& m = flight.motion;
    const JumpInput input = flight.plan.inputs[flight.plan.count - 1],
                    held{.direction = input.direction, .releases_jump = input.releases_jump};
    const auto region_now = [&] { return BranchRegion(*body_, m, input.direction, m.air_jumps + 1 < params_->jumps); };
    for (BranchRegion region = region_now(); flight.plan.ticks < longest_flight;) {
        const bool flies_on = take_step(flight, input);
        if (watcher) watcher(params_->body.moved(m.at));
        if (!flies_on) break;
        if (m.footing != Footing::air || region.holds(m)) continue;
        region = region_now();
        extend_bounds(m.at);
        planning_->work += branch_work;
        if (!claim(visit_of(m, held, index)) && flight.plan.count > 1) break;
        if (m.at.y < lowest_branch_) branch_all(flight);
    }
    extend_bounds(m.at);
}

}  // namespace bestiary::sim

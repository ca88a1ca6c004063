#include "sim/navigation/platformer/lift_track.h"

#include <algorithm>

#include "sim/bodies/bodies.h"
#include "sim/bodies/steering.h"
#include "sim/collision/collision_map.h"

namespace bestiary::sim {
namespace {

constexpr std::size_t max_stops = 8192;
constexpr int max_ticks = 60'000;

}  // namespace

bool LiftTrack::take_corners_of_route() {
    const std::vector<Vec2>* route = patrol_route_of(sim_, lift_);
    if (route == nullptr) return false;
    const CollisionMap map(sim_);
    for (const Vec2 point : *route) corners_.push_back(map.keep_inside(sim_.kind_of(lift_).physics.box, point));
    next_ = next_waypoint_of(sim_, lift_, *route);
    return true;
}

LiftTrack::LiftTrack(const Simulation& sim, Slot lift) : sim_(sim), lift_(lift) {
    if (take_corners_of_route()) return;
    const CollisionMap map(sim, through_of(sim, lift) == Through::everything ? Through::everything : Through::solids);
    const Vec2 at = sim.creatures.position[lift], ahead = unit_vector(sim.creatures.heading[lift]);
    for (const Fixed far : {-limits::level_side, limits::level_side}) {
        corners_.push_back(at + (abs(ahead.y) > abs(ahead.x) ? Vec2{0, map.sweep_y(sim.body_of(lift), far)}
                                                             : Vec2{map.sweep_x(sim.body_of(lift), far), 0}));
    }
}

LiftTrack::LiftTrack(const Simulation& sim, const Fixture& lift) : sim_(sim), lift_(lift.id.slot) {
    if (take_corners_of_route()) return;
    const Box& body = sim.kind_of(lift_).physics.box;
    corners_ = {{lift.box.x - body.x, lift.box.y - body.y},
                {lift.box.right() - body.right(), lift.box.bottom() - body.bottom()}};
    const Vec2 moved = sim.last_move_of(lift_), at = sim.creatures.position[lift_];
    next_ = at == corners_[0] || (at != corners_[1] && moved.x + moved.y > 0) ? 1 : 0;
}

Box LiftTrack::bounds() const {
    Vec2 least = corners_.front(), most = least;
    for (const Vec2 corner : corners_) {
        least = {std::min(least.x, corner.x), std::min(least.y, corner.y)};
        most = {std::max(most.x, corner.x), std::max(most.y, corner.y)};
    }
    return swept(sim_.kind_of(lift_).physics.box.moved(least), most - least);
}

std::vector<Vec2> LiftTrack::stops(Fixed spacing) const {
    std::vector<Vec2> stops{corners_.front()};
    const std::size_t sides = goes_to_and_fro() ? 1 : corners_.size();
    for (std::size_t side = 0; side < sides; ++side) {
        const Vec2 from = corners_[side], move = corners_[(side + 1) % corners_.size()] - from;
        const std::int64_t parts = (length(move) / spacing).floor() + 1;
        for (std::int64_t part = 1; part <= parts && stops.size() < max_stops; ++part)
            stops.push_back(from + fraction_of(move, whole_move * part / parts));
    }
    return stops;
}

std::vector<Vec2> LiftTrack::forecast(int ticks) const {
    std::vector<Vec2> positions{sim_.creatures.position[lift_]};
    const Fixed speed = sim_.last_move_of(lift_) == Vec2{} ? Fixed() : speed_of(sim_, lift_);
    std::size_t next = next_;
    Vec2 step;
    for (int tick = 0, whole_steps = 0; tick < ticks; ++tick, --whole_steps) {
        const Vec2 at = positions.back();
        if (whole_steps <= 0 && speed > 0) {
            if (at == corners_[next]) next = (next + 1) % corners_.size();
            const Vec2 rest = corners_[next] - at;
            whole_steps = length(rest).raw / speed.raw;
            step = whole_steps == 0 ? rest : with_length(rest, speed);
        }
        positions.push_back(at + step);
    }
    return positions;
}

int LiftTrack::ticks_for(Fixed distance) const {
    return std::min(distance.raw / std::max(speed_from(sim_.read(lift_, VariableId::speed)).raw, 1) + 1, max_ticks);
}

int LiftTrack::period() const {
    Fixed distance;
    for (std::size_t i = 0; i < corners_.size(); ++i)
        distance += length(corners_[(i + 1) % corners_.size()] - corners_[i]);
    return ticks_for(distance);
}

int nearest_stop(const std::vector<Vec2>& stops, Vec2 at) {
    const auto is_nearer = [&](Vec2 a, Vec2 b) { return squared_distance(a, at) < squared_distance(b, at); };
    return static_cast<int>(std::min_element(stops.begin(), stops.end(), is_nearer) - stops.begin());
}

}  // namespace bestiary::sim

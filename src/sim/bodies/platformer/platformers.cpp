#include "sim/bodies/platformer/platformers.h"

#include <algorithm>

#include "sim/bodies/bodies.h"
#include "sim/bodies/height/flight.h"
#include "sim/bodies/platformer/params.h"
#include "sim/bodies/steering.h"
#include "sim/collision/collision_map.h"
#include "sim/rules/messages.h"
#include "sim/rules/state_machines.h"
#include "sim/state/keys.h"
#include "sim/systems/animation.h"

namespace bestiary::sim {
namespace {

struct PlatformerScratch {
    std::vector<Slot> changed_posture;  // The creatures that must choose their state again in this tick.
};

// A body that is placed with its feet a little below the top of a one-way platform is meant to stand on it. This
// returns how far it has to rise for that. On a slope, its uphill corner is deeper than its feet.
Fixed rise_onto_one_way(const CollisionMap& ground, const Box& body, const PlatformerDef& abilities) {
    if (const std::optional<Support> under = ground.floor_below(body, 0); under && !under->is_one_way) return 0;
    const Fixed room = ground.headroom(body, abilities.step_up + body.width / 2 * abilities.max_rise);
    const std::optional<Support> floor = ground.floor_below(body.moved({0, -room}), room);
    if (!floor || !floor->is_one_way) return 0;
    const Fixed rise = room - floor->gap;
    return rise <= abilities.step_up + body.width / 2 * abs(floor->rise) ? rise : Fixed();
}

// Returns the position nearest to `wanted` at which a body is inside the level and in no tile.
Vec2 clear_of_ground(const CollisionMap& ground, const Physics& physics, Vec2 wanted) {
    const Vec2 at = ground.keep_inside(physics.box, wanted);
    const Box body = physics.box.moved(at);
    // A body that is placed with its feet on a slope has its uphill corner in the ground, and belongs on top of that.
    const Fixed deepest = body.width * physics.platformer.max_rise + ground.tile_size();
    const std::optional<Fixed> up = ground.escape_along(body, false, -deepest);
    const std::optional<Support> under = up ? ground.floor_below(body.moved({0, *up}), 0) : std::nullopt;
    return at + (under && under->rise != 0 ? Vec2{0, *up} : ground.escape_from_walls(body));
}

// Packs what the conditions `grounded`, `rising`, `falling`, `climbing`, `clinging` and `dashing` read into one number,
// so that a change in any of them is easy to notice.
int posture_of(const Motion& m) {
    return static_cast<int>(m.footing) | (m.speed.y < 0 ? 4 : 0) | (m.clings ? 8 : 0) | (m.dash_left > 0 ? 16 : 0);
}

// Moves one platformer by one tick: it rides its platform, steps, and reports what happened.
class Walker {
public:
    Walker(Simulation& sim, Slot slot) : sim_(sim), slot_(slot) {}

    void move() {
        c_.previous_position[slot_] = m_.at = c_.position[slot_];
        apply_knockback();
        if (sim_.game->solid_kinds.empty()) return step();
        if (c_.alive(m_.platform) && solidity_of(sim_, m_.platform.slot) != Solidity::no) {
            shift_body(ground_, params_.body, c_.position[m_.platform.slot] - platformer_.platform_at, m_);
            c_.position[slot_] = m_.at;
        }
        const Fixed furthest = abs(c_.desired_velocity[slot_].x) + abs(m_.speed.x) + abs(m_.speed.y) + abs(m_.drift) +
                               abs(m_.carried) + speed_for_height(params_, params_.jump_height) +
                               params_.abilities.dash_speed + params_.gravity;
        const NearbySolids solids(sim_, slot_, furthest + ground_.tile_size());
        meet_solids(solids);
        ground_.platforms = solids.all();
        step();
        ground_.platforms = {};
        if (c_.alive(m_.platform)) platformer_.platform_at = c_.position[m_.platform.slot];
    }

private:
    // Turns any new knockback or push into the body's own motion.
    void apply_knockback() {
        const Vec2 drift = c_.drift[slot_];
        if (drift == Vec2{m_.drift, 0}) return;
        platformer_.plan = {};
        m_.drift = drift.x;
        if (m_.footing == Footing::air ? drift.y != 0 : drift.y < 0 || m_.footing == Footing::ladder)
            launch(m_, (m_.footing == Footing::air ? m_.speed.y : 0) + drift.y);
        c_.drift[slot_].y = 0;
    }

    // Solid creatures have already moved in this tick, so they catch or push the body before its own step.
    void meet_solids(const NearbySolids& solids) {
        for (const SolidBody& platform : solids.all())
            meet_solid(ground_, params_.body, platform, solidity_of(sim_, platform.id.slot) == Solidity::yes, m_);
    }

    bool presses_jump() const { return kind_.uses.steers && is_pressed(sim_.input_of(slot_), Action::jump); }

    PlatformerInput intent(const MoveRequests& requests) const {
        const Fixed walk = c_.desired_velocity[slot_].x;
        const bool is_wary = params_.abilities.wary || requests.follows_path, stands = walk == 0;
        const bool is_free = requests.steered || (stands && kind_.uses.steers) || requests.dash || m_.dash_left > 0;
        const int facing = unit_vector(c_.heading[slot_]).x >= 0 ? 1 : -1;
        return {.walk = walk,
                .climb = requests.climb,
                .stops = c_.has(slot_, Flag::arriving),
                .presses_jump = requests.jump || presses_jump(),
                .may_jump = requests.jump || requests.steered,
                .releases_jump = kind_.uses.steers && !is_down(sim_.input_of(slot_), Action::jump),
                .is_full_jump = requests.jump,
                .drops = requests.drop,
                .dash = static_cast<std::int8_t>(requests.dash ? facing : 0),
                .caution = is_free || !is_wary     ? Caution::none
                           : requests.follows_path ? Caution::keeps_footing
                                                   : Caution::keeps_from_edges};
    }

    StepResult follow_plan() {
        const PlatformerParams params = planning_params_of(sim_, slot_);
        const int tick = platformer_.plan_tick++;
        const JumpInput& input = input_at(platformer_.plan, tick);
        const PlatformerInput intent = planned_input(params, input, tick);
        const bool has_glided = only_steers(input, tick) && step_in_open_air(ground_, params, intent.walk, m_);
        const StepResult outcome = has_glided ? StepResult{} : step_platformer(ground_, params, intent, m_);
        if (intent.walk != 0 && !c_.has(slot_, Flag::aiming)) turn(sim_, slot_, Vec2{intent.walk, 0});
        if (outcome.landed && !platformer_.plan.uses_spring) platformer_.plan = {};
        return outcome;
    }

    void step() {
        if (!c_.active(slot_)) {
            // A press during hit-stop is not lost.
            if (presses_jump()) m_.jump_buffer = static_cast<std::uint8_t>(params_.abilities.buffer_ticks + 1);
            c_.position[slot_] = m_.at;
            return;
        }
        const MoveRequests requests = std::exchange(platformer_.requests, {});
        const bool is_limp = sim_.state_of(slot_).pace == 0 || sim_.read(kind_, slot_, VariableId::health) <= 0;
        if (requests.steered || is_limp) platformer_.plan = {};
        const int posture = posture_of(m_);
        const Fixed from = m_.at.x;
        const bool is_on_plan = platformer_.follows_plan();
        const StepResult outcome = is_on_plan ? follow_plan() : step_platformer(ground_, params_, intent(requests), m_);
        const bool is_blocked = (outcome.blocked && !is_on_plan) || c_.has(slot_, Flag::at_dead_end);
        const bool walks = is_on_plan || c_.desired_velocity[slot_].x != 0 || m_.speed.x != 0;
        c_.position[slot_] = m_.at;
        const Fixed across = m_.speed.x != 0 ? m_.speed.x : m_.at.x - from;
        c_.velocity[slot_] = {walks ? across : 0, m_.footing == Footing::ladder ? m_.speed.y : 0};
        c_.drift[slot_].x = m_.drift;
        c_.desired_velocity[slot_] = {};
        c_.set(slot_, Flag::blocked, is_blocked);
        c_.clear(slot_, Flag::arriving, Flag::at_dead_end);
        platformer_.has_path &= requests.follows_path;
        platformer_.search_delay -= platformer_.search_delay > 0 ? 1 : 0;
        announce(outcome);
        if (kind_.uses.reads_movement_state && posture != posture_of(m_))
            sim_.scratch.of<PlatformerScratch>().changed_posture.push_back(slot_);
    }

    void announce(const StepResult& outcome) {
        if (outcome.jump != 0) announce_move(sim_, slot_, Event::Type::jump, MessageId::jump, outcome.jump);
        if (outcome.landed)
            announce_move(sim_, slot_, Event::Type::land, MessageId::land, Number(outcome.impact) * ticks_per_second);
        if (outcome.dashed) send(sim_, {.to = c_.id(slot_), .id = MessageId::dash});
        if (outcome.is_hurt) harm_by_ground(sim_, slot_, MessageId::hazard);
        if (outcome.is_lost) harm_by_ground(sim_, slot_, MessageId::fall_out);
    }

    Simulation& sim_;
    Slot slot_;
    Creatures& c_ = sim_.creatures;
    const Kind& kind_ = sim_.kind_of(slot_);
    PlatformerState& platformer_ = sim_.platformer_states[slot_];
    Motion& m_ = platformer_.motion;
    const PlatformerParams params_ = platformer_params_of(sim_, slot_);
    CollisionMap ground_{sim_};
};

void walk_kind(Simulation& sim, KindId id) {
    Fixed& slack = sim.spatial_hashes[sim.game->kind(id).physics.spatial_hash].slack;
    for (const Slot slot : sim.all(id)) {
        Walker(sim, slot).move();
        slack = std::max(slack, manhattan_length(sim.last_move_of(slot)));
    }
}

void show_footing(Simulation& sim, Slot slot) {
    Creatures& c = sim.creatures;
    const State& state = sim.state_of(slot);
    if (!state.uses_movement_clips || !c.active(slot)) return;
    // A clip that a rule asked for is left to play.
    const auto [idle, walk, rise, fall, climb, cling, dash] = sim.kind_of(slot).appearance.movement_clips;
    const std::array usual{idle, walk, rise, fall, climb, cling, dash};
    if (std::find(usual.begin(), usual.end(), c.clip[slot]) == usual.end()) return;
    const ClipId clip = clip_for_footing(sim, slot);
    if (clip != c.clip[slot]) start_clip(sim, slot, clip);
    // The climb clip pauses while the body holds still on a ladder.
    if (clip == climb && c.velocity[slot] == Vec2{}) c.into_step[slot] = 0;
}

}  // namespace

bool test_movement_state(const Simulation& sim, Slot slot, ExprOp condition) {
    const PlatformerState* platformer = platformer_state_of(sim, slot);
    if (platformer == nullptr)
        return sim.game->has_height ? test_flight(sim, slot, condition) : condition == ExprOp::grounded;
    const Motion& m = platformer->motion;
    switch (condition) {
        case ExprOp::grounded: return m.footing == Footing::ground;
        case ExprOp::rising: return m.footing == Footing::air && m.speed.y < 0;
        case ExprOp::falling: return m.footing == Footing::air && m.speed.y >= 0;
        case ExprOp::climbing: return m.footing == Footing::ladder;
        case ExprOp::clinging: return m.clings;
        case ExprOp::dashing: return m.dash_left > 0;
        default: return platformer->has_path;
    }
}

ClipId clip_for_footing(const Simulation& sim, Slot slot) {
    const State& state = sim.state_of(slot);
    if (!state.uses_movement_clips || !sim.kind_of(slot).is_platformer()) return state.clip;
    const MovementClips& clips = sim.kind_of(slot).appearance.movement_clips;
    const Motion& m = sim.platformer_states[slot].motion;
    const ClipId clip = m.dash_left > 0 && clips.dash != blank_clip ? clips.dash
                        : m.footing == Footing::ladder              ? clips.climb
                        : m.footing == Footing::ground ? (sim.creatures.velocity[slot].x == 0 ? clips.idle : clips.walk)
                        : m.clings                     ? clips.cling
                        : m.speed.y < 0                ? clips.rise
                                                       : clips.fall;
    return clip == blank_clip ? state.clip : clip;
}

void request_move(Simulation& sim, Slot slot, ActionOp action, Fixed height) {
    if (sim.kind_of(slot).physics.has_height) {
        if (action == ActionOp::jump) jump_up(sim, slot);
        if (action == ActionOp::bounce) bounce_up(sim, slot, height);
        return;
    }
    if (!sim.kind_of(slot).is_platformer()) return;
    PlatformerState& platformer = sim.platformer_states[slot];
    platformer.requests.jump |= action == ActionOp::jump;
    platformer.requests.drop |= action == ActionOp::drop;
    platformer.requests.dash |= action == ActionOp::dash;
    if (action != ActionOp::bounce) return;
    const bool is_planned = platformer.follows_plan() && platformer.plan.uses_spring;
    const PlatformerParams params = is_planned ? planning_params_of(sim, slot) : platformer_params_of(sim, slot);
    launch(platformer.motion, -speed_for_height(params, std::max<Fixed>(height, 0)));
    if (!is_planned) platformer.plan = {};
}

void place_platformer(Simulation& sim, Slot slot, Vec2 wanted) {
    const Box& body = sim.kind_of(slot).physics.box;
    CollisionMap ground(sim);
    Vec2& at = sim.creatures.position[slot] = clear_of_ground(ground, sim.kind_of(slot).physics, wanted);
    const NearbySolids around(sim, slot, 1);
    for (const SolidBody& platform : around.all()) {
        if (solidity_of(sim, platform.id.slot) != Solidity::yes || !overlaps(body.moved(at), platform.box)) continue;
        Motion placed = standing_at(at);
        squeeze_out(ground, body, platform, limits::level_side, placed);
        at = placed.at;
    }
    const NearbySolids solids(sim, slot, 1);
    ground.platforms = solids.all();
    at.y -= rise_onto_one_way(ground, body.moved(at), sim.kind_of(slot).physics.platformer);
    if (sim.platformer_states.size() <= slot) sim.platformer_states.resize(slot + 1);
    PlatformerState& platformer = sim.platformer_states[slot] = {.motion = standing_at(at)};
    sim.creatures.drift[slot] = {};
    const std::optional<Support> floor = ground.floor_below(body.moved(at), 0);
    if (!floor) launch(platformer.motion, 0);
    if (!floor || floor->platform == nullptr) return;
    platformer.motion.platform = floor->platform->id;
    platformer.platform_at = sim.creatures.position[floor->platform->id.slot];
}

void move_platformers(Simulation& sim) {
    sim.scratch.of<PlatformerScratch>().changed_posture.clear();
    for (const KindId id : sim.game->platformer_kinds) walk_kind(sim, id);
    for (const Slot slot : sim.scratch.of<PlatformerScratch>().changed_posture) choose_again(sim, slot);
    for (const KindId id : sim.game->platformer_kinds) {
        for (const Slot slot : sim.all(id)) show_footing(sim, slot);
    }
}

}  // namespace bestiary::sim

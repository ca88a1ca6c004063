#include "sim/navigation/platformer/path_follower.h"

#include <algorithm>

#include "sim/bodies/platformer/params.h"
#include "sim/bodies/platformer/platformers.h"
#include "sim/navigation/platformer/obstacles.h"

namespace bestiary::sim {
namespace {

// Improvising is searching for a jump from wherever the body is. It costs as much as a thousand ordinary moves of a
// body, so few creatures may do it in one tick.
constexpr std::uint32_t max_improvised = 4;
constexpr int ticks_between_tries = 12;
constexpr int tiles_in_a_jump = 12;

class PathFollower {
public:
    PathFollower(Simulation& sim, Slot slot, Vec2 goal, CreatureId target)
        : sim_(sim), slot_(slot), goal_point_(goal), target_(target) {}

    PathStep find() {
        if (m_.footing == Footing::air || m_.is_off_edge) return improvise() ? busy : through(m_.at.x);
        const std::optional<NavNodeId> here = graph_.node_at(ground_, m_.at, m_.footing);
        if (!here) return off_the_graph();
        const NavNode& node = graph_.nodes()[*here];
        const bool is_stopped = sim_.creatures.has(slot_, Flag::blocked) && platformer_.has_path;
        if ((is_stopped || platform_of_target()) && improvise()) return busy;
        if (goal_.node && graph_.nodes()[*goal_.node].surface == node.surface) return final_approach(*here);
        const LinkId link = link_from(*here);
        if (link != no_link) return take(graph_.links()[link]);
        return up_to(m_.footing == Footing::ladder ? m_.at.x : nearest_within(node.at.x, node.at.x));
    }

private:
    static constexpr PathStep busy{PathStep::Kind::busy};

    PathStep step_to(PathStep::Kind kind, Fixed x) const { return {.kind = kind, .point = {x, m_.at.y}}; }
    PathStep through(Fixed x) const { return step_to(PathStep::Kind::through, x); }
    PathStep up_to(Fixed x) {
        platformer_.has_path = false;
        return step_to(PathStep::Kind::up_to, x);
    }

    // Returns the x nearest to the goal at which the body is within the tiles of the nodes from `first` to `last`.
    Fixed nearest_within(Fixed first, Fixed last) const {
        const Fixed room = std::max<Fixed>(ground_.tile_size() - graph_.params().body.width, 0) / 2;
        return std::clamp(goal_point_.x, first - room, last + room);
    }

    PathStep climb_to(Fixed y) {
        const Fixed speed = graph_.params().abilities.climb_speed;
        platformer_.requests.climb = std::clamp(y - m_.at.y, -speed, speed);
        return busy;
    }

    // Returns the solid creature that a nearby target stands on, unless this body stands on it too.
    CreatureId platform_of_target() const {
        const CreatureId platform = target_state_ != nullptr ? target_state_->motion.platform : CreatureId{};
        return abs(goal_point_.x - m_.at.x) < ground_.tile_size() * 3 && platform != m_.platform ? platform
                                                                                                 : CreatureId{};
    }

    // On a solid creature, or anywhere else that the graph has no node, the body heads straight for its goal.
    PathStep off_the_graph() {
        platformer_.requests.follows_path = false;
        const bool is_level = (target_state_ != nullptr ? target_state_->motion.ledge.y : goal_point_.y) == m_.at.y;
        return (sim_.creatures.has(slot_, Flag::blocked) || !is_level) && improvise() ? busy : PathStep{};
    }

    // Near their target, creatures of one kind wait in line. On a single floor, pushing each other would only make them
    // jitter.
    bool is_waiting_in_line(Fixed x) const {
        constexpr int tiles_of_line = 12;
        const Creatures& c = sim_.creatures;
        const Kind& kind = sim_.kind_of(slot_);
        if (!target_ || kind.physics.crowd == no_crowd || abs(x - m_.at.x) > ground_.tile_size() * tiles_of_line)
            return false;
        const Fixed direction = x > m_.at.x ? 1 : -1, room = std::min(kind.physics.box.width, abs(x - m_.at.x));
        bool waits = false;
        each_near(sim_, c.kind[slot_], {m_.at.x, m_.at.y}, kind.physics.box.width, [&](Slot other) {
            if (waits || c.velocity[other].x != 0) return;
            const Vec2 apart = c.position[other] - m_.at;
            const bool is_ahead =
                apart.x == 0 ? sim_.seniority(other) < sim_.seniority(slot_) : apart.x * direction > 0;
            waits = is_ahead && abs(apart.x) < room && abs(apart.y) <= abs(apart.x) && c.target[other] == target_ &&
                    c.has(other, Flag::sees);
        });
        return waits;
    }

    // The body is on the same floor or ladder as its goal.
    PathStep final_approach(NavNodeId here) {
        platformer_.has_path = true;
        if (m_.footing == Footing::ladder) {
            const Fixed y = sim_.creatures.path_goal[slot_].y;
            if (y != m_.at.y) return climb_to(y);
            return ground_.line_at(goal_point_.x) == ground_.line_at(m_.at.x) ? step_to(PathStep::Kind::there, 0)
                                                                              : up_to(m_.at.x);
        }
        const auto [first, last] = graph_.surface_of(here);
        const Fixed x = nearest_within(first, last);
        if (is_waiting_in_line(x)) return busy;
        if (x == goal_point_.x) return {};
        return x == m_.at.x ? up_to(x) : step_to(PathStep::Kind::onto, x);
    }

    // Returns the link to take from a node. The answer is cached in the body, so that many creatures with different
    // goals do not each keep a field in the cache.
    LinkId link_from(NavNodeId here) {
        const PlatformerParams& params = graph_.params();
        std::uint64_t query_hash = 0;
        for (const auto part : std::initializer_list<std::int64_t>{
                 here, goal_.node.value_or(no_link), goal_.tile.x, goal_.tile.y, sim_.navigation.counters.walls_changed,
                 params.speed.raw, params.acceleration.raw, params.gravity.raw, params.jump_height.raw, params.jumps})
            query_hash = scramble(query_hash + static_cast<std::uint64_t>(part) + 1);
        // A damaged save may hold any link.
        const bool is_link = platformer_.next_link == no_link || platformer_.next_link < graph_.links().size();
        if (std::exchange(platformer_.query_hash, query_hash) != query_hash || !is_link) {
            const NextLink& next = cached_.field_to(goal_, ground_.tile_size()).from(here);
            platformer_.next_link = next.link;
            platformer_.link_reaches_goal = next.arrives;
        }
        platformer_.has_path = platformer_.link_reaches_goal;
        return platformer_.next_link;
    }

    PathStep take(const Link& link) {
        const Vec2 from = graph_.nodes()[link.from].at, to = graph_.nodes()[link.to].at;
        if (link.kind == Link::Kind::walk) return through(to.x);
        if (m_.footing == Footing::ground && m_.at.x != from.x) return step_to(PathStep::Kind::onto, from.x);
        if (link.kind == Link::Kind::climb) return climb_to(m_.at.y + (to.y - from.y) * 2);
        if (m_.at != from) return climb_to(from.y);
        if (m_.drift != 0 || m_.dash_left > 0 || sim_.state_of(slot_).pace == 0) return busy;
        if (!is_safe_among_solids(*link.plan)) return improvise() ? busy : up_to(m_.at.x);
        m_ = standing_at(from, m_.footing);
        start(*link.plan);
        return busy;
    }

    void start(const JumpPlan& plan) {
        platformer_.plan = plan;
        platformer_.plan_tick = 0;
    }

    // Simulates a jump among the solid creatures nearby, since the graph knows only those that stand still on whole
    // tiles.
    bool is_safe_among_solids(const JumpPlan& plan) const {
        if (sim_.game->solid_kinds.empty()) return true;
        const NearbySolids solids(sim_, slot_, ground_.tile_size() * tiles_in_a_jump);
        CollisionMap ground(sim_);
        ground.platforms = solids.all();
        Motion m = standing_at(m_.at, m_.footing);
        for (int tick = 0; tick < plan.ticks; ++tick) {
            const StepResult outcome =
                step_platformer(ground, graph_.params(), planned_input(graph_.params(), plan, tick), m);
            if (outcome.is_hurt || outcome.is_lost) return false;
            if (outcome.landed) return m.at != m_.at;
        }
        return m.footing != Footing::air;
    }

    std::int64_t cost_from(Vec2 at, Footing footing, CreatureId platform, NavGraphField& field) const {
        constexpr std::int64_t lost_but_safe = INT64_MAX / 2;
        if (platform && platform == platform_of_target()) return INT32_MIN;
        std::optional<NavNodeId> node = graph_.node_at(ground_, at, footing);
        if (!node && platform) node = graph_.node_under(ground_, at);
        if (!node) return lost_but_safe + graph_.ticks_to_walk(goal_point_.x - at.x);
        return field.from(*node).cost;
    }

    // Searches every jump from where the body is, among the solid creatures nearby, and starts the best. A standing
    // body jumps only if that brings it nearer to its goal.
    bool improvise() {
        std::uint64_t& improvised = sim_.navigation.counters.improvised;
        if (platformer_.search_delay > 0 || improvised == max_improvised ||
            sim_.creatures.drift[slot_] != Vec2{m_.drift, 0})
            return false;
        ++improvised;
        platformer_.search_delay = ticks_between_tries;
        const NearbySolids solids(sim_, slot_, ground_.tile_size() * tiles_in_a_jump);
        CollisionMap ground(sim_);
        ground.platforms = solids.all();
        NavGraphField& field = cached_.field_to(goal_, ground_.tile_size());
        const bool is_aloft = m_.footing == Footing::air || m_.is_off_edge;
        const std::int64_t now = is_aloft ? INT64_MAX : cost_from(m_.at, m_.footing, m_.platform, field);
        std::int64_t best_cost = INT64_MAX;
        for (const Landing& landing : nav_graphs_of(sim_).search.run(ground, graph_.params(), {&m_, 1})) {
            const SolidBody* platform = solids.find(landing.platform);
            if (platform != nullptr && platform->moved != Vec2{}) continue;
            const std::int64_t rest = cost_from(landing.at, landing.footing, landing.platform, field);
            if (rest >= now || rest + 2 * cost_of(landing.plan) >= best_cost) continue;
            best_cost = rest + 2 * cost_of(landing.plan);
            start(landing.plan);
        }
        return best_cost != INT64_MAX;
    }

    Simulation& sim_;
    Slot slot_;
    Vec2 goal_point_;
    CreatureId target_;
    const PlatformerState* target_state_ = target_ ? platformer_state_of(sim_, target_.slot) : nullptr;
    PlatformerState& platformer_ = sim_.platformer_states[slot_];
    Motion& m_ = platformer_.motion;
    NavGraphCache::CachedGraph& cached_ = nav_graphs_of(sim_).graph_for(sim_, planning_params_of(sim_, slot_));
    const NavGraph& graph_ = cached_.graph;
    CollisionMap ground_ = nav_graphs_of(sim_).ground(sim_);  // The tiles as the graph sees them.
    NavGoal goal_ = nav_goal(ground_, graph_, sim_.creatures.path_goal[slot_]);
};

}  // namespace

NavGoal nav_goal(const CollisionMap& ground, const NavGraph& graph, Vec2 at) {
    std::optional<NavNodeId> node = graph.node_at(ground, at, Footing::ladder);
    const std::optional<NavNodeId> floor = graph.node_at(ground, at, Footing::ground);
    if (floor && (!node || ground.floor_below(graph.params().body.moved(at), 0))) node = floor;
    return {node ? node : graph.node_under(ground, at), {ground.line_at(at.x), ground.line_at(at.y - 1)}};
}

PathStep find_platformer_path(Simulation& sim, Slot slot, Vec2 goal, CreatureId target) {
    PlatformerState& platformer = sim.platformer_states[slot];
    platformer.requests.follows_path = true;
    platformer.requests.steered = false;
    // A target in mid-jump is sought where it last stood, so that paths do not change with every hop.
    const PlatformerState* other = target ? platformer_state_of(sim, target.slot) : nullptr;
    sim.creatures.path_goal[slot] = other != nullptr ? other->motion.ledge : goal;
    return platformer.follows_plan() ? PathStep{PathStep::Kind::busy} : PathFollower(sim, slot, goal, target).find();
}

void prepare_platformer_paths(Simulation& sim) {
    update_obstacles(sim);
    for (const KindId id : sim.game->platformer_kinds) {
        if (!sim.game->kind(id).uses.finds_paths || sim.game->kind(id).uses.steers) continue;
        for (const Slot slot : sim.all(id)) nav_graphs_of(sim).graph_for(sim, planning_params_of(sim, slot));
    }
}

}  // namespace bestiary::sim

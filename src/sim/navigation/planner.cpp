#include "sim/navigation/planner.h"

#include <algorithm>

#include "sim/navigation/direction_table.h"
#include "sim/navigation/grid_choice.h"
#include "sim/navigation/hierarchy/coarse_paths.h"
#include "sim/navigation/path_searches.h"
#include "sim/navigation/pathfinding.h"
#include "sim/navigation/search.h"
#include "sim/state/keys.h"

namespace bestiary::sim {
namespace {

constexpr int unused_field_ticks = 2 * ticks_per_second;
// The far part of a field is out of date when its goal has moved `far_drift` cells, or has moved at all and `far_ticks`
// have passed.
constexpr int far_drift = 6;
constexpr int far_ticks = ticks_per_second;
// If this many walkers ask for one goal in one tick, they get a flow field.
constexpr std::ptrdiff_t walkers_for_a_field = 8;
// Among many walkers on paths of their own, a flow field with fewer followers than this is not worth its upkeep.
constexpr std::uint32_t fewest_followers = 4;
constexpr int ticks_between_counts = 16;
constexpr std::size_t requesters_compared = 128;
constexpr std::uint32_t max_near_pages = 32;

struct PlannerScratch {
    std::vector<Slot> requesters;  // The creatures that have asked for a new path or flow field in this tick.
};

// Returns a hash that changes whenever a wall or a stationary solid creature does.
std::uint64_t terrain_now(const Simulation& sim) {
    const Creatures& c = sim.creatures;
    std::uint64_t sum =
        scramble(sim.navigation.counters.walls_changed) + (sim.has_shapes() ? sim.game->shapes_hash : 0);
    for (const KindId kind : sim.game->solid_kinds) {
        if (!model::is_obstacle(sim.game->kind(kind))) continue;
        for (const Slot slot : sim.all(kind)) {
            if (!is_barrier(solidity_of(sim, slot)) || lets_paths_through(sim, slot)) continue;
            sum += scramble(scramble(c.serial[slot]) + static_cast<std::uint64_t>(to_value(c.position[slot])));
        }
    }
    return sum;
}

// Returns for each field the furthest part that any walker needed (`near`, `far` or `further`), and lists as many of
// the creatures that ask for a new path or field as one tick can serve.
FieldNeeds gather_needs(const Simulation& sim, std::vector<Slot>& requesters) {
    const Creatures& c = sim.creatures;
    const std::size_t max_requesters = coarse_paths_in_a_tick(sim);
    FieldNeeds needs{};
    requesters.clear();
    const auto gather = [&](Slot begin, Slot end) {
        for (Slot slot = begin; slot < end; ++slot) {
            const PathRequest need = c.path_request[slot];
            if (need.of >= PathRequest::Of::own_path) {
                if (need.of != PathRequest::Of::own_path && requesters.size() < max_requesters)
                    requesters.push_back(slot);
            } else if (PathRequest::Of& furthest = needs[static_cast<std::size_t>(need.field)]; need.of > furthest) {
                furthest = need.of;
            }
        }
    };
    const Slot first = std::min(sim.navigation.counters.next_requester, c.slots());
    gather(first, c.slots());
    gather(0, first);
    return needs;
}

SearchQuery query_of(const Simulation& sim, Slot slot) {
    const Creatures& c = sim.creatures;
    const Kind& kind = sim.kind_of(slot);
    const bool chases = c.path_request[slot].of == PathRequest::Of::new_field && c.alive(c.target[slot]);
    SearchQuery query = query_for(sim, kind, slot, through_of(sim, slot), chases ? c.target[slot] : CreatureId{});
    set_goal(sim, query, c.path_goal[slot] + kind.physics.box.centre());
    return query;
}

// Makes a flow field for each chased target and each goal that many walkers share, while fewer than `max_flow_fields`
// are in use, and removes the walkers that it will serve in time from `requesters`.
void open_fields(Simulation& sim, std::vector<Slot>& requesters, FieldNeeds& needs) {
    std::vector<FlowField>& fields = sim.navigation.fields;
    std::array<SearchQuery, requesters_compared> queries;
    const std::size_t compared = std::min(requesters.size(), queries.size());
    for (std::size_t i = 0; i < compared; ++i) queries[i] = query_of(sim, requesters[i]);
    const bool is_crowded = sim.navigation.paths.size() >= many_walkers;
    std::size_t left = 0;
    for (std::size_t i = 0; i < requesters.size(); ++i) {
        const SearchQuery query = i < compared ? queries[i] : query_of(sim, requesters[i]);
        const auto is_alike = [&](const SearchQuery& other) {
            return other.goal == query.goal && other.has_grid_of(query);
        };
        const auto is_wanted = [&] {
            return (query.target && !is_crowded) ||
                   std::count_if(queries.begin(), queries.begin() + compared, is_alike) >= walkers_for_a_field;
        };
        const auto free = static_cast<std::size_t>(
            std::find_if(fields.begin(), fields.end(), [](const FlowField& field) { return field.use.last_tick < 0; }) -
            fields.begin());
        bool is_served =
            std::any_of(fields.begin(), fields.end(), [&](const FlowField& field) { return serves(field, query); });
        if (!is_served && free < max_flow_fields && is_wanted()) {
            if (free == fields.size()) fields.emplace_back();
            fields[free].use = {query, sim.globals.clock};
            direction_tables_of(sim)[free].fresh = false;
            needs[free] = PathRequest::Of::near;
            is_served = true;
        }
        if (!is_served || spreads_slowly(sim, query)) requesters[left++] = requesters[i];
    }
    requesters.resize(left);
}

void close_field(FlowField& field) {
    field.use = {};
    clear_field(field.near);
    clear_field(field.far);
}

void close_little_used_fields(Simulation& sim) {
    std::array<std::uint32_t, max_flow_fields> followers{};
    for (const PathRequest request : sim.creatures.path_request) {
        if (request.of >= PathRequest::Of::near && request.of <= PathRequest::Of::further)
            ++followers[static_cast<std::size_t>(request.field)];
    }
    for (std::size_t index = 0; index < sim.navigation.fields.size(); ++index) {
        if (followers[index] < fewest_followers) close_field(sim.navigation.fields[index]);
    }
}

// Rebuilds the small part of a field around its goal, if the goal has moved to another tile or the terrain has changed.
// Measuring a fine grid's pages is costly, so there the pages are kept, and the part may take a few ticks to grow.
void update_near_part(Simulation& sim, FlowField& field, DirectionTable& table) {
    SearchQuery& query = field.use.query;
    query.terrain = sim.navigation.counters.terrain;
    if (query.target) set_goal(sim, query, sim.centre_of(query.target.slot));
    const DistanceField::Progress& made = field.near.progress;
    Search search(sim, field.near);
    if (made.stage == DistanceField::Stage::unused || made.query.goal != query.goal ||
        made.query.terrain != query.terrain) {
        note_changed_pages(table, field.near);
        if (!query.is_fine() || made.pages_used > max_near_pages) clear_field(field.near);
        search.begin(query);
    } else if (!query.is_fine() || made.stage == DistanceField::Stage::finished || made.settled >= near_effort / 2 ||
               made.pages_used > max_near_pages) {
        return;
    }
    search.advance(near_effort - (query.is_fine() ? search.effort_used() : 0), false);
    note_changed_pages(table, field.near);
}

// Extends the far part of a field, and returns the effort used. It restarts only once all its followers have a
// direction, or the most distant would never get one.
int update_far_part(Simulation& sim, FlowField& field, DirectionTable& table, PathRequest::Of need, int effort) {
    const SearchQuery& query = field.use.query;
    const DistanceField::Progress& made = field.far.progress;
    const int drift = tiles_between(made.query.goal, query.goal);
    const bool is_outdated = made.query.terrain != query.terrain || drift >= far_drift ||
                             (drift > 0 && sim.globals.clock - made.begun >= far_ticks);
    const bool is_enough = need == PathRequest::Of::far || made.stage == DistanceField::Stage::finished;
    Search search(sim, field.far);
    if (made.stage == DistanceField::Stage::unused || (is_enough && is_outdated)) {
        search.begin(query);
        note_changed_pages(table, field.far);
    } else if (is_enough) {
        return 0;
    }
    if (table.fresh) search.changed_blocks = table.changed_blocks.data();
    const int to_begin = query.is_fine() ? search.effort_used() : 0;
    return to_begin + search.advance(effort - to_begin, true);
}

void update_fields(Simulation& sim, const FieldNeeds& needs) {
    std::vector<FlowField>& fields = sim.navigation.fields;
    int effort = far_effort, hurried_effort = most_hurried_effort;
    for (std::size_t turn = 0; turn < fields.size(); ++turn) {
        const std::size_t index = static_cast<std::size_t>((sim.globals.clock + static_cast<std::int64_t>(turn)) %
                                                           static_cast<std::int64_t>(fields.size()));
        FlowField& field = fields[index];
        if (field.use.last_tick < 0) continue;
        if (needs[index] != PathRequest::Of::nothing) field.use.last_tick = sim.globals.clock;
        const CreatureId target = field.use.query.target;
        if (sim.globals.clock - field.use.last_tick > unused_field_ticks || (target && !sim.creatures.alive(target))) {
            close_field(field);
            continue;
        }
        DirectionTable& table = direction_tables_of(sim)[index];
        update_near_part(sim, field, table);
        if (needs[index] == PathRequest::Of::further && is_hurried(sim, field)) {
            const std::int64_t cells = cell_count(sim, field.use.query);
            const auto share = static_cast<int>(std::min<std::int64_t>(cells / ticks_to_set_off, hurried_effort));
            if (share > 0) hurried_effort -= update_far_part(sim, field, table, needs[index], share);
        } else if (needs[index] >= PathRequest::Of::far && effort > 0) {
            effort -= update_far_part(sim, field, table, needs[index], effort);
        }
        renew_direction_table(table, field, sim.creatures.slots() / fields.size());
    }
}

}  // namespace

void plan_paths(Simulation& sim) {
    sim.navigation.counters.terrain = terrain_now(sim);
    std::vector<Slot>& requesters = sim.scratch.of<PlannerScratch>().requesters;
    FieldNeeds needs = gather_needs(sim, requesters);
    review_grids(sim, needs);
    drop_unused_paths(sim);
    if (sim.navigation.paths.size() >= many_walkers && sim.globals.clock % ticks_between_counts == 0)
        close_little_used_fields(sim);
    const bool has_more = requesters.size() == coarse_paths_in_a_tick(sim);
    const Slot after_last = requesters.empty() ? 0 : requesters.back() + 1;
    if (!requesters.empty()) open_fields(sim, requesters, needs);
    update_fields(sim, needs);
    avoid_dead_ends(sim);
    const std::size_t unserved = requesters.size();
    plan_coarse_paths(sim, requesters);
    search_paths(sim, requesters);
    // Walkers that wait for exact searches must not keep those behind them off the list.
    if (has_more && unserved >= many_walkers) sim.navigation.counters.next_requester = after_last;
    std::fill(sim.creatures.path_request.begin(), sim.creatures.path_request.end(), PathRequest{});
}

}  // namespace bestiary::sim

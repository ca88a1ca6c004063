#include "sim/navigation/grid_choice.h"

#include <algorithm>

#include "sim/navigation/pathfinding.h"
#include "sim/navigation/search.h"
#include "sim/state/keys.h"

namespace bestiary::sim {
namespace {

// Once in this many ticks, each walker's path is traced through its flow field to see where it ends. A trace follows
// at most `max_traced_lines` straight lines.
constexpr int trace_ticks = 16;
constexpr int max_traced_lines = 64;
constexpr int hopeful_search_effort = 2048;

bool is_time_to_trace(const Simulation& sim) { return sim.globals.clock % trace_ticks == 0; }

// A search from a goal by whole tiles, which takes every tile that a solid creature only partly covers to be open. A
// walker that it cannot reach, such as one behind a locked door, has nothing to gain from the fine grid.
class HopefulSearch {
public:
    HopefulSearch(const Simulation& sim, const SearchQuery& query)
        : sim_(sim), query_(query), field_(sim.scratch.of<Memory>().field) {
        query_.walker = nowhere;
        query_.avoids_pits = 0;
    }

    // The first call does the search.
    bool may_reach(Slot walker) {
        if (!effort_used_) {
            clear_field(field_);
            Search search(sim_, field_, SolidsBlock::covered_tiles);
            search.begin(query_);
            effort_used_ = search.advance(hopeful_search_effort, false);
        }
        const Point cell = search_cell_at(sim_, sim_.kind_of(walker), query_, sim_.creatures.position[walker]);
        return field_.progress.stage != DistanceField::Stage::finished || field_.cell_at(cell).has(FieldCell::settled);
    }
    int effort_used() const { return effort_used_.value_or(0); }

private:
    struct Memory {
        DistanceField field;
    };

    const Simulation& sim_;
    SearchQuery query_;
    DistanceField& field_;
    std::optional<int> effort_used_;
};

// Whether the level is of whole tiles, and a solid creature that blocks paths covers only a part of one.
bool has_partly_blocked_tiles(const Simulation& sim) {
    if (sim.has_shapes()) return false;
    const auto is_off_grid = [&](Fixed at) { return at.raw % (sim.game->tile_size * Fixed::one) != 0; };
    for (const KindId kind : sim.game->solid_kinds) {
        if (!model::is_obstacle(sim.game->kind(kind))) continue;
        for (const Slot slot : sim.all(kind)) {
            const Box box = sim.body_of(slot);
            if ((is_off_grid(box.x) || is_off_grid(box.y) || is_off_grid(box.width) || is_off_grid(box.height)) &&
                is_barrier(solidity_of(sim, slot)) && !lets_paths_through(sim, slot))
                return true;
        }
    }
    return false;
}

bool could_use_gaps(const Simulation& sim, Slot slot) {
    const Kind& kind = sim.kind_of(slot);
    return !sim.creatures.has(slot, Flag::needs_fine_grid) && !kind.is_grid_body() && !kind.is_platformer() &&
           through_of(sim, slot) == Through::nothing;
}

// Returns the field that the creature has followed in this tick, if any.
const FlowField* followed_field(const Simulation& sim, Slot slot) {
    const PathRequest request = sim.creatures.path_request[slot];
    const auto index = static_cast<std::size_t>(request.field);
    const bool follows = request.of >= PathRequest::Of::near && request.of <= PathRequest::Of::further;
    return follows && index < sim.navigation.fields.size() ? &sim.navigation.fields[index] : nullptr;
}

Point cell_in(const Simulation& sim, const FlowField& field, Slot slot) {
    return search_cell_at(sim, sim.kind_of(slot), field.use.query, sim.creatures.position[slot]);
}

const DistanceField& part_at(const FlowField& field, Point cell) {
    return field.near.cell_at(cell).has(FieldCell::settled) ? field.near : field.far;
}

// Returns the cell at which the path from this one ends, if that is known.
std::optional<Point> end_of_path(const DistanceField& part, Point cell) {
    for (int line = 0; line < max_traced_lines; ++line) {
        const FieldCell known = part.cell_at(cell);
        if (!known.has(FieldCell::settled)) break;
        if (known.cost == 0) return cell;
        cell = cell + Point{known.via_x, known.via_y};
    }
    return std::nullopt;
}

bool has_dead_ends(const FlowField& field) {
    return field.near.progress.nearest != 0 || field.far.progress.nearest != 0;
}

// Whether the field leads this walker to a dead end short of its goal. A field also has a dead end beside a goal that
// merely shares its tile with a solid creature. That must not move a whole crowd to the fine grid, so such a dead end
// counts only for a walker that has arrived at it and has no clear line to the target.
bool is_cut_off(const Simulation& sim, const FlowField& field, Slot slot) {
    const Point cell = cell_in(sim, field, slot);
    const DistanceField& part = part_at(field, cell);
    const SearchQuery& query = part.progress.query;
    if (part.cell_at(cell).has(FieldCell::dead_end)) {
        const Creatures& c = sim.creatures;
        if (c.has(slot, Flag::blocked) && !is_time_to_trace(sim)) return false;
        return !c.alive(query.target) || !is_clear_line(sim, path_map(sim, query), query, sim.body_of(slot),
                                                        c.position[query.target.slot] - c.position[slot]);
    }
    const std::optional<Point> end = is_time_to_trace(sim) ? end_of_path(part, cell) : std::nullopt;
    if (!end || !part.cell_at(*end).has(FieldCell::dead_end)) return false;
    const auto [x, y] = half_tiles_from_goal(query, *end);
    return std::abs(x) > query.span.width + 1 || std::abs(y) > query.span.height + 1;
}

// Moves a chaser back to whole tiles if their field leads it to its target. Until then it keeps that field up to date.
void try_whole_tiles(Simulation& sim, Slot slot, CreatureId target, FieldNeeds& needs) {
    sim.creatures.clear(slot, Flag::needs_fine_grid);
    const SearchQuery query = query_for(sim, sim.kind_of(slot), slot, through_of(sim, slot), target);
    const std::vector<FlowField>& fields = sim.navigation.fields;
    for (std::size_t index = 0; index < fields.size(); ++index) {
        const FlowField& field = fields[index];
        if (!serves(field, query)) continue;
        const Point cell = cell_in(sim, field, slot);
        const DistanceField& part = part_at(field, cell);
        const std::optional<Point> end = end_of_path(part, cell);
        if (end && !part.cell_at(*end).has(FieldCell::dead_end) && field.near.progress.nearest == 0) return;
        const bool is_known = end || part.cell_at(cell).has(FieldCell::blocked);
        needs[index] = std::max(needs[index], is_known ? PathRequest::Of::far : PathRequest::Of::further);
    }
    sim.creatures.set(slot, Flag::needs_fine_grid);
}

}  // namespace

void review_grids(Simulation& sim, FieldNeeds& needs) {
    if (sim.game->solid_kinds.empty()) return;
    Creatures& c = sim.creatures;
    const bool has_gaps = has_partly_blocked_tiles(sim);
    for (Slot slot = 0; slot < c.slots(); ++slot) {
        const PathRequest::Of need = c.path_request[slot].of;
        if (!c.has(slot, Flag::needs_fine_grid) && (need != PathRequest::Of::further || !has_gaps)) continue;
        const FlowField* const field = followed_field(sim, slot);
        if (!c.has(slot, Flag::needs_fine_grid)) {
            if (field != nullptr && field->far.progress.stage == DistanceField::Stage::finished &&
                could_use_gaps(sim, slot))
                c.set(slot, Flag::needs_fine_grid);
        } else if (need == PathRequest::Of::nothing && !c.has(slot, Flag::frozen)) {
            c.clear(slot, Flag::needs_fine_grid);
        } else if (field != nullptr && field->use.query.target && is_time_to_trace(sim)) {
            try_whole_tiles(sim, slot, field->use.query.target, needs);
        }
    }
}

void avoid_dead_ends(Simulation& sim) {
    for (const FlowField& field : sim.navigation.fields) {
        if (!has_dead_ends(field) || field.use.query.is_fine()) continue;
        if (!has_partly_blocked_tiles(sim)) return;
        HopefulSearch hopeful(sim, field.use.query);
        for (Slot slot = 0; slot < sim.creatures.slots(); ++slot) {
            if (followed_field(sim, slot) == &field && is_cut_off(sim, field, slot) && could_use_gaps(sim, slot) &&
                hopeful.may_reach(slot))
                sim.creatures.set(slot, Flag::needs_fine_grid);
        }
    }
}

bool may_have_gaps(const Simulation& sim, Slot slot) {
    return could_use_gaps(sim, slot) && has_partly_blocked_tiles(sim);
}

bool try_fine_grid(Simulation& sim, Slot slot, const SearchQuery& failed, int& effort) {
    if (failed.is_fine() || !may_have_gaps(sim, slot)) return false;
    HopefulSearch hopeful(sim, failed);
    const bool may_help = hopeful.may_reach(slot);
    effort -= hopeful.effort_used();
    sim.creatures.set(slot, Flag::needs_fine_grid, may_help);
    return may_help;
}

}  // namespace bestiary::sim

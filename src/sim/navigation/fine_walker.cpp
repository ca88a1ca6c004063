#include "sim/navigation/fine_walker.h"

#include <algorithm>
#include <array>

#include "sim/navigation/search.h"

namespace bestiary::sim {
namespace {

PathStep step_through(Vec2 point) { return {.kind = PathStep::Kind::through, .point = point}; }

// Returns false only if the search has reached no cell within `fine_entry_cells` of this one.
bool has_spread_near(const DistanceField& part, Point cell) {
    if (!part.holds(cell)) return false;
    const auto [width, height] = part.progress.size;
    const int left = std::max(cell.x - fine_entry_cells, 0), right = std::min(cell.x + fine_entry_cells, width - 1);
    const int top = std::max(cell.y - fine_entry_cells, 0), bottom = std::min(cell.y + fine_entry_cells, height - 1);
    const auto page_of = [&](int x, int y) { return part.page_of[part.block_of({x, y})]; };
    return (page_of(left, top) | page_of(right, top) | page_of(left, bottom) | page_of(right, bottom)) != 0;
}

}  // namespace

bool FineWalker::is_within(Vec2 point, int cells) const {
    return chebyshev_length(point - at_) <= cells * static_cast<int>(query_.cell_size);
}

std::optional<PathStep> FineWalker::step_to(Vec2 point) const {
    if (!is_within(point, fine_entry_cells + 1)) return std::nullopt;
    const Slide slide = slide_towards(map(), body_, point - at_);
    if (at_ + slide.moved != point || slides_into_pit(sim_, query_, body_, slide)) return std::nullopt;
    return step_through(at_ + slide.first);
}

std::optional<PathStep> FineWalker::step_to_goal(Vec2 goal) const {
    if (!is_within(goal, fine_goal_cells + 2)) return std::nullopt;
    const std::optional<Slide> slide = slide_to_goal(sim_, map(), query_, body_, goal - at_);
    if (!slide) return std::nullopt;
    if (at_ + slide->first == goal && !query_.target) return PathStep{};
    return PathStep{.kind = slide->first == Vec2{} ? PathStep::Kind::up_to : PathStep::Kind::through,
                    .point = at_ + slide->first};
}

PathStep FineWalker::step_up_to(Vec2 goal) const {
    const Point cell = cell_of(at_);
    const auto side = static_cast<int>(query_.cell_size);
    const Vec2 first = Vec2{cell.x * side, cell.y * side} - offset_, last = first + Vec2{side, side};
    const Vec2 nearest{std::clamp(goal.x, first.x, last.x - epsilon), std::clamp(goal.y, first.y, last.y - epsilon)};
    const Slide slide = slide_towards(map(), body_, nearest - at_);
    return {.kind = slide.first == slide.moved ? PathStep::Kind::up_to : PathStep::Kind::through,
            .point = at_ + slide.first};
}

// The walker aims a few cells ahead if it can, because going from anchor to anchor would zigzag.
std::optional<PathStep> FineWalker::step_onward(const DistanceField& part, Point cell) const {
    constexpr std::size_t look_ahead = 4;
    std::array<Point, look_ahead + 1> path{cell};
    std::size_t count = 0;
    for (; count < look_ahead; ++count) {
        const FieldCell known = part.cell_at(path[count]);
        const Point via{known.via_x, known.via_y};
        if (!known.has(FieldCell::leads) || via == Point{} || tiles_between(via, {}) > 2 * int{look_ahead}) break;
        path[count + 1] = path[count] + via;
    }
    for (; count > 1; count /= 2) {
        const Vec2 point = anchor(part, path[count]);
        if (is_clear_line(sim_, map(), query_, body_, point - at_)) return step_through(point);
    }
    return step_to(anchor(part, path[1]));
}

// The walker's cell is blocked, or a wall cuts the walker off from that cell's anchor. It joins the field at the best
// cell that it can slide to.
PathStep FineWalker::step_to_neighbour(const FlowField& field, Point cell, PathRequest::Of& need) const {
    const bool is_near = has_spread_near(field.near, cell), is_far = has_spread_near(field.far, cell);
    for (int reach = 1; reach <= fine_entry_cells; ++reach) {
        for (const DistanceField* part : {&field.near, &field.far}) {
            if (!(part == &field.near ? is_near : is_far)) continue;
            // Each has a cell's cost in its high half, and its row and column of the ring in the low half.
            std::array<std::uint64_t, std::size_t{8} * fine_entry_cells + 1> ranks;
            auto end = ranks.begin();
            for (int y = -reach; y <= reach; ++y) {
                for (int x = -reach; x <= reach; x += reach == 1 || std::abs(y) == reach ? 1 : 2 * reach) {
                    const FieldCell known = part->cell_at(cell + Point{x, y});
                    *end = std::uint64_t{known.cost} << 32 | static_cast<unsigned>((y + reach) << 8 | (x + reach));
                    end += known.has(FieldCell::settled) ? 1 : 0;
                }
            }
            while (end != ranks.begin()) {
                std::uint64_t& best = *std::min_element(ranks.begin(), end);
                const Point offset{static_cast<int>(best & 0xff) - reach, static_cast<int>(best >> 8 & 0xff) - reach};
                best = *--end;
                const std::optional<PathStep> step = step_to(anchor(*part, cell + offset));
                if (!step) continue;
                need = part == &field.near ? PathRequest::Of::near : PathRequest::Of::far;
                return *step;
            }
        }
    }
    need = PathRequest::Of::further;
    return {PathStep::Kind::unknown};
}

PathStep FineWalker::follow(const FlowField& field, Vec2 goal, PathRequest::Of& need) const {
    // A chaser's body may be placed differently about its position than its target's is.
    if (sim_.creatures.alive(query_.target)) goal = at_ + sim_.centre_of(query_.target.slot) - body_.centre();
    if (const std::optional<PathStep> step = step_to_goal(goal)) return *step;
    const Point cell = cell_of(at_);
    const bool is_near = field.near.cell_at(cell).has(FieldCell::settled);
    const DistanceField& part = is_near ? field.near : field.far;
    const FieldCell known = part.cell_at(cell);
    if (!is_near) need = known.has(FieldCell::settled) ? PathRequest::Of::far : PathRequest::Of::further;
    if (!known.has(FieldCell::leads)) return step_to_neighbour(field, cell, need);
    if (known.via_x != 0 || known.via_y != 0) {
        if (part.clearance_at(cell).is_roomy != 0) return {PathStep::Kind::along, known.heading};
        if (const std::optional<PathStep> step = step_onward(part, cell)) return *step;
    } else if (const std::optional<PathStep> step = step_to(anchor(part, cell))) {
        if (known.has(FieldCell::dead_end)) return step_up_to(goal);
        // The goal can be reached from the anchor, unless it has moved since the search.
        return is_near && step->point != at_ ? *step : PathStep{};
    }
    return step_to_neighbour(field, cell, need);
}

}  // namespace bestiary::sim

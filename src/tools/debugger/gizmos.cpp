#include "tools/debugger/gizmos.h"

#include <cmath>

#include "sim/navigation/pathfinding.h"

namespace bestiary::tools {
namespace {

constexpr Color sight_color{255, 255, 255, 90};
constexpr Color path_color{255, 160, 255, 230};
constexpr Color ghost_color{150, 230, 255, 200};

// A trail is broken where it passes behind the first-person camera.
void add_trail(const std::vector<Vec2>& points, Color color, float width, Gizmos& gizmos) {
    std::vector<FloatPair> run;
    const auto end_run = [&] {
        if (run.size() > 1) gizmos.lines.push_back({run, color, width});
        run.clear();
    };
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (i > 0 && points[i - 1] == points[i]) continue;
        if (const std::optional<FloatPair> at = gizmos.projection.project(points[i])) {
            run.push_back(*at);
        } else {
            end_run();
        }
    }
    end_run();
}

std::vector<Vec2> field_of_view(const Simulation& sim, Slot slot) {
    constexpr int sides = 64, whole_turn = 65536;
    const Vec2 eye = sim.body_of(slot).centre();
    const auto spread =
        static_cast<int>(std::clamp(sim.number(slot, VariableId::field).to_double() / 360, 0.0, 1.0) * whole_turn);
    std::vector<Vec2> outline;
    for (int i = 0; i <= sides; ++i) {
        const Angle angle{
            static_cast<std::uint16_t>(sim.creatures.heading[slot].raw - spread / 2 + spread * i / sides)};
        outline.push_back(eye + unit_vector(angle) * sim.number(slot, VariableId::sight).to_fixed());
    }
    if (spread < whole_turn) outline.insert(outline.end(), {eye, outline.front()});
    return outline;
}

// Returns the creature's path as far as pathfinding has computed it. If there is none, this returns a short line along
// its velocity.
std::vector<Vec2> path_ahead(const Simulation& sim, Slot slot) {
    constexpr std::size_t max_segments = 64;
    const Creatures& c = sim.creatures;
    const Kind& kind = sim.kind_of(slot);
    const PathRequest request = c.path_request[slot];
    std::vector<Vec2> path{c.position[slot]};
    if (c.path[slot] != 0) {
        const Path& route = sim.navigation.paths[c.path[slot] - 1];
        for (std::size_t i = route.next; i < route.count; ++i)
            path.push_back(position_of_waypoint(sim, kind, route, i));
        if (route.end == Path::End::at_goal) path.push_back(c.path_goal[slot]);
    } else if (request.of >= PathRequest::Of::near && request.of <= PathRequest::Of::further &&
               static_cast<std::size_t>(request.field) < sim.navigation.fields.size()) {
        const FlowField& field = sim.navigation.fields[static_cast<std::size_t>(request.field)];
        for (Point cell = search_cell_at(sim, kind, field.use.query, path.front()); path.size() < max_segments;) {
            const DistanceField& part = field.near.cell_at(cell).has(FieldCell::settled) ? field.near : field.far;
            const FieldCell spot = part.cell_at(cell);
            if (!spot.has(FieldCell::leads) || (spot.via_x == 0 && spot.via_y == 0)) break;
            cell = {cell.x + spot.via_x, cell.y + spot.via_y};
            path.push_back(position_on(sim, kind, part, cell));
        }
    }
    if (path.size() == 1) path.push_back(path.front() + c.velocity[slot] * 20);
    return path;
}

void add_selected(const Simulation& sim, Slot slot, Gizmos& gizmos) {
    const Kind& kind = sim.kind_of(slot);
    if (kind.uses.watches) add_trail(field_of_view(sim, slot), sight_color, 1, gizmos);
    if (!kind.is_platformer()) add_trail(path_ahead(sim, slot), path_color, 2, gizmos);
    if (const std::optional<ScreenProjection::Area> area = gizmos.projection.area_of(slot))
        gizmos.label = {{std::floor((area->low.x + area->high.x) / 2), std::floor(area->low.y) - 4},
                        sim.state_of(slot).name};
}

void add_ghost_trail(const Ghost& ghost, std::int64_t tick, Gizmos& gizmos) {
    std::vector<Vec2> points;
    for (std::size_t i = 0; i < ghost.steps.size(); i += 2) points.push_back(ghost.steps[i].at);
    add_trail(points, ghost_color, 1.5F, gizmos);
    const Ghost::Step* step = ghost.step_at(tick);
    if (const std::optional<FloatPair> at = step != nullptr ? gizmos.projection.project(step->at) : std::nullopt)
        gizmos.dots.push_back({*at, ghost_color, gizmos.projection.is_first_person() ? 6.0F : 3.0F});
}

}  // namespace

Gizmos make_gizmos(const Simulation& sim, CreatureId selected, const Ghosts* ghosts, float between,
                   ScreenProjection::Area game_area, DrawList& list) {
    DrawList added;
    Canvas canvas(sim, {.between = between, .size = list.size}, added);
    Gizmos gizmos{ScreenProjection(sim, list, {canvas.visible().x, canvas.visible().y}, game_area)};
    if (ghosts != nullptr) {
        for (const Ghost& ghost : ghosts->all) add_ghost_trail(ghost, sim.globals.tick, gizmos);
        draw_ghosts(*ghosts, sim, canvas);
    }
    if (sim.creatures.alive(selected) && !is_director(selected.slot)) {
        add_selected(sim, selected.slot, gizmos);
        outline_creature(sim, selected.slot, canvas);
        draw_ai_overlay_of(sim, selected.slot, canvas);
    }
    if (!gizmos.projection.is_first_person() && !added.quads.empty()) {
        list.quads.insert(list.quads.end(), added.quads.begin(), added.quads.end());
        list.sort();
    }
    return gizmos;
}

}  // namespace bestiary::tools

#include "tools/inspector/gizmos.h"

#include <cmath>

#include "sim/navigation/pathfinding.h"
#include "tools/inspector/gui.h"

namespace bestiary::tools {
namespace {

constexpr ImU32 sight_color = IM_COL32(255, 255, 255, 90);
constexpr ImU32 path_color = IM_COL32(255, 160, 255, 230);

void draw_trail(const ScreenProjection& projection, const std::vector<Vec2>& points, ImU32 color, float width) {
    for (std::size_t i = 1; i < points.size(); ++i) {
        const std::optional<FloatPair> from = projection.project(points[i - 1]), to = projection.project(points[i]);
        if (from && to && points[i - 1] != points[i])
            ImGui::GetBackgroundDrawList()->AddLine({from->x, from->y}, {to->x, to->y}, color, width);
    }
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

void draw_selected(const Simulation& sim, Slot slot, const ScreenProjection& projection) {
    const Kind& kind = sim.kind_of(slot);
    if (kind.uses.watches) draw_trail(projection, field_of_view(sim, slot), sight_color, 1);
    if (!kind.is_platformer()) draw_trail(projection, path_ahead(sim, slot), path_color, 2);
    const std::optional<ScreenProjection::Area> area = projection.area_of(slot);
    if (!area) return;
    const std::string& state = sim.state_of(slot).name;
    const ImVec2 size = ImGui::CalcTextSize(state.c_str());
    const ImVec2 tip{std::floor((area->low.x + area->high.x) / 2), std::floor(area->low.y) - 4},
        text{std::floor(tip.x - size.x / 2), tip.y - 7 - size.y};
    ImDrawList& out = *ImGui::GetBackgroundDrawList();
    out.AddTriangleFilled(tip, {tip.x - 5, tip.y - 6}, {tip.x + 5, tip.y - 6}, colors::highlight);
    out.AddRectFilled({text.x - 4, text.y - 1}, {text.x + size.x + 4, text.y + size.y + 1}, colors::highlight, 3);
    out.AddText(text, IM_COL32_BLACK, state.c_str());
}

void draw_ghost_trail(const Ghost& ghost, std::int64_t tick, const ScreenProjection& projection) {
    std::vector<Vec2> points;
    for (std::size_t i = 0; i < ghost.steps.size(); i += 2) points.push_back(ghost.steps[i].at);
    draw_trail(projection, points, colors::ghost, 1.5F);
    const Ghost::Step* step = ghost.step_at(tick);
    if (const std::optional<FloatPair> at = step != nullptr ? projection.project(step->at) : std::nullopt)
        ImGui::GetBackgroundDrawList()->AddCircleFilled({at->x, at->y}, projection.is_first_person() ? 6 : 3,
                                                        colors::ghost);
}

}  // namespace

ScreenProjection draw_gizmos(const Simulation& sim, CreatureId selected, const Ghosts* ghosts, float between,
                             ScreenProjection::Area game_area, DrawList& list) {
    DrawList gizmos;
    Canvas canvas(sim, {.between = between, .size = list.size}, gizmos);
    const ScreenProjection projection(sim, list, {canvas.visible().x, canvas.visible().y}, game_area);
    const bool has_selection = sim.creatures.alive(selected) && !is_director(selected.slot);

    ImGui::GetBackgroundDrawList()->PushClipRect({game_area.low.x, game_area.low.y},
                                                 {game_area.high.x, game_area.high.y}, true);
    if (ghosts != nullptr) {
        for (const Ghost& ghost : ghosts->all) draw_ghost_trail(ghost, sim.globals.tick, projection);
        draw_ghosts(*ghosts, sim, canvas);
    }
    if (has_selection) {
        draw_selected(sim, selected.slot, projection);
        outline_creature(sim, selected.slot, canvas);
        draw_ai_overlay_of(sim, selected.slot, canvas);
    }
    ImGui::GetBackgroundDrawList()->PopClipRect();

    if (!projection.is_first_person() && !gizmos.quads.empty()) {
        list.quads.insert(list.quads.end(), gizmos.quads.begin(), gizmos.quads.end());
        list.sort();
    }
    return projection;
}

}  // namespace bestiary::tools

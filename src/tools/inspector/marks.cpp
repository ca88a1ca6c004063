#include "tools/inspector/marks.h"

#include "sim/navigation/pathfinding.h"
#include "tools/inspector/gui.h"

namespace bestiary::tools {
namespace {

constexpr ImU32 sight_ink = IM_COL32(255, 255, 255, 90);
constexpr ImU32 way_ink = IM_COL32(255, 160, 255, 230);

void draw_trail(const Lens& lens, const std::vector<Vec2>& places, ImU32 color, float width) {
    for (std::size_t i = 1; i < places.size(); ++i) {
        const std::optional<FloatPair> from = lens.place(places[i - 1]), to = lens.place(places[i]);
        if (from && to && places[i - 1] != places[i])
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

// As far as navigation has worked it out, or else the way that it now walks.
std::vector<Vec2> way_ahead(const Simulation& sim, Slot slot) {
    constexpr std::size_t most_legs = 64;
    const Creatures& c = sim.creatures;
    const Kind& kind = sim.kind_of(slot);
    const PathRequest need = c.path_request[slot];
    std::vector<Vec2> way{c.position[slot]};
    if (c.path[slot] != 0) {
        const Path& route = sim.navigation.paths[c.path[slot] - 1];
        for (std::size_t i = route.next; i < route.count; ++i) way.push_back(position_on(sim, kind, route.places[i]));
        if (route.end == Path::End::at_goal) way.push_back(c.path_goal[slot]);
    } else if (need.of >= PathRequest::Of::near && need.of <= PathRequest::Of::further &&
               static_cast<std::size_t>(need.field) < sim.navigation.fields.size()) {
        const FlowField& field = sim.navigation.fields[static_cast<std::size_t>(need.field)];
        for (Point place = place_at(sim, kind, way.front()); way.size() < most_legs;) {
            const FieldCell near = field.near.spot_at(place),
                            spot = near.has(FieldCell::settled) ? near : field.far.spot_at(place);
            if (!spot.has(FieldCell::leads) || (spot.via_x == 0 && spot.via_y == 0)) break;
            place = {place.x + spot.via_x, place.y + spot.via_y};
            way.push_back(position_on(sim, kind, place));
        }
    }
    if (way.size() == 1) way.push_back(way.front() + c.velocity[slot] * 20);
    return way;
}

void mark_subject(const Simulation& sim, Slot slot, const Lens& lens) {
    const Kind& kind = sim.kind_of(slot);
    if (kind.uses.watches) draw_trail(lens, field_of_view(sim, slot), sight_ink, 1);
    if (!kind.is_platformer()) draw_trail(lens, way_ahead(sim, slot), way_ink, 2);
    const std::optional<Lens::Area> area = lens.area_of(slot);
    if (!area) return;
    const std::string& state = sim.state_of(slot).name;
    const ImVec2 size = ImGui::CalcTextSize(state.c_str());
    const ImVec2 tip{std::floor((area->low.x + area->high.x) / 2), std::floor(area->low.y) - 4},
        text{std::floor(tip.x - size.x / 2), tip.y - 7 - size.y};
    ImDrawList& out = *ImGui::GetBackgroundDrawList();
    out.AddTriangleFilled(tip, {tip.x - 5, tip.y - 6}, {tip.x + 5, tip.y - 6}, ink::lit);
    out.AddRectFilled({text.x - 4, text.y - 1}, {text.x + size.x + 4, text.y + size.y + 1}, ink::lit, 3);
    out.AddText(text, IM_COL32_BLACK, state.c_str());
}

void mark_ghost(const Ghost& ghost, std::int64_t tick, const Lens& lens) {
    std::vector<Vec2> places;
    for (std::size_t i = 0; i < ghost.steps.size(); i += 2) places.push_back(ghost.steps[i].at);
    draw_trail(lens, places, ink::ghost, 1.5F);
    const Ghost::Step* step = ghost.step_at(tick);
    if (const std::optional<FloatPair> at = step != nullptr ? lens.place(step->at) : std::nullopt)
        ImGui::GetBackgroundDrawList()->AddCircleFilled({at->x, at->y}, lens.is_first_person() ? 6 : 3, ink::ghost);
}

}  // namespace

Lens draw_marks(const Simulation& sim, CreatureId subject, const Ghosts* ghosts, float between, Lens::Area stage,
                DrawList& list) {
    DrawList marks;
    Canvas canvas(sim, {.between = between, .size = list.size}, marks);
    const Lens lens(sim, list, {canvas.visible().x, canvas.visible().y}, stage);
    const bool has_subject = sim.creatures.alive(subject) && !is_director(subject.slot);

    ImGui::GetBackgroundDrawList()->PushClipRect({stage.low.x, stage.low.y}, {stage.high.x, stage.high.y}, true);
    if (ghosts != nullptr) {
        for (const Ghost& ghost : ghosts->all) mark_ghost(ghost, sim.globals.tick, lens);
        draw_ghosts(*ghosts, sim, canvas);
    }
    if (has_subject) {
        mark_subject(sim, subject.slot, lens);
        outline_creature(sim, subject.slot, canvas);
        draw_intentions_of(sim, subject.slot, canvas);
    }
    ImGui::GetBackgroundDrawList()->PopClipRect();

    if (!lens.is_first_person() && !marks.quads.empty()) {
        list.quads.insert(list.quads.end(), marks.quads.begin(), marks.quads.end());
        list.sort();
    }
    return lens;
}

}  // namespace bestiary::tools

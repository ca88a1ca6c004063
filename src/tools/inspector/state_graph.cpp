#include "tools/inspector/state_graph.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <set>

#include "tools/inspector/arrows.h"
#include "tools/inspector/gui.h"

namespace bestiary::tools {
namespace {

struct Plate {
    ImVec2 middle;
    ImVec2 half;

    // Where a line from its middle leaves it, with a gap.
    ImVec2 edge(ImVec2 way) const {
        const float share =
            std::min((half.x + 2) / std::max(std::abs(way.x), 1e-3F), (half.y + 2) / std::max(std::abs(way.y), 1e-3F));
        return {middle.x + way.x * share, middle.y + way.y * share};
    }
};

// Each keeps to its own side, so that two between the same states stay apart.
void draw_arrow(ImDrawList& out, const Plate& from, const Plate& to, ImU32 color, float width) {
    const float far = std::max(std::hypot(to.middle.x - from.middle.x, to.middle.y - from.middle.y), 1.0F);
    const ImVec2 way{(to.middle.x - from.middle.x) / far, (to.middle.y - from.middle.y) / far};
    const auto moved = [&](ImVec2 at, float on, float aside) {
        return ImVec2{at.x + way.x * on - way.y * aside, at.y + way.y * on + way.x * aside};
    };
    const ImVec2 tip = moved(to.edge({-way.x, -way.y}), 0, 3);
    out.AddLine(moved(from.edge(way), 0, 3), moved(tip, -6, 0), color, width);
    out.AddTriangleFilled(tip, moved(tip, -8, 3.5F), moved(tip, -8, -3.5F), color);
}

// `any` stands in the middle.
std::map<StateId, Plate> lay_out_plates(const Kind& kind, const std::set<std::pair<StateId, StateId>>& ways,
                                        ImVec2 corner, ImVec2 size) {
    std::vector<StateId> ring;
    for (StateId state = 0; state < static_cast<StateId>(kind.states.size()); ++state) ring.push_back(state);
    if (std::ranges::any_of(ways, [](const auto& way) { return way.second == gone_state; })) ring.push_back(gone_state);

    std::map<StateId, Plate> plates;
    const auto add = [&](StateId state, float across, float down) {
        const ImVec2 text = ImGui::CalcTextSize(state_name(kind, state).c_str()), half{std::ceil(text.x / 2) + 6, 10};
        plates[state] = {{std::floor(corner.x + size.x / 2 + across * (size.x / 2 - std::max(half.x, 36.0F))),
                          std::floor(corner.y + size.y / 2 + down * (size.y / 2 - half.y - 2))},
                         half};
    };
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const float turn = 2 * std::numbers::pi_v<float> * static_cast<float>(i) / static_cast<float>(ring.size());
        add(ring[i], -std::cos(turn), -std::sin(turn));
    }
    if (std::ranges::any_of(ways, [](const auto& way) { return way.first == no_state; })) add(no_state, 0, 0);
    return plates;
}

}  // namespace

StateId show_state_graph(const Game& game, const Kind& kind, const StateGraphDef& def) {
    std::set<std::pair<StateId, StateId>> ways;
    for (const Arrow& arrow : arrows_of(game, kind)) {
        if (arrow.from != arrow.to) ways.emplace(arrow.from, arrow.to);
    }
    const auto count = static_cast<float>(kind.states.size());
    const ImVec2 corner = ImGui::GetCursorScreenPos(),
                 size{std::max(ImGui::GetContentRegionAvail().x, 1.0F), count < 2 ? 48 : std::max(112.0F, 20 * count)};
    const bool is_clicked = ImGui::InvisibleButton("states", size);
    const std::map<StateId, Plate> plates = lay_out_plates(kind, ways, corner, size);

    ImDrawList& out = *ImGui::GetWindowDrawList();
    const std::pair taken(
        ways.contains({def.came_from, def.live}) || def.came_from == no_state ? def.came_from : no_state, def.live);
    for (const auto& [from, to] : ways) {
        const bool was_taken = def.came_from != no_state && std::pair(from, to) == taken;
        const ImU32 color = was_taken ? ink::lit : from == def.live ? ink::plain : IM_COL32(95, 102, 130, 255);
        draw_arrow(out, plates.at(from), plates.at(to), color, was_taken ? 2 : 1);
    }
    StateId clicked = no_state;
    for (const auto& [state, plate] : plates) {
        const ImVec2 low{plate.middle.x - plate.half.x, plate.middle.y - plate.half.y},
            high{plate.middle.x + plate.half.x, plate.middle.y + plate.half.y};
        const bool is_own = state < kind.states.size(), is_live = state == def.live;
        out.AddRectFilled(low, high,
                          is_live ? ink::lit : ImGui::GetColorU32(is_own ? ImGuiCol_Button : ImGuiCol_WindowBg), 4);
        if (is_own && state == def.chosen) out.AddRect(low, high, ink::plain, 4, 0, 2);
        out.AddText({low.x + 6, low.y + 3},
                    is_live  ? IM_COL32_BLACK
                    : is_own ? ink::plain
                             : ink::faint,
                    state_name(kind, state).c_str());
        if (is_own && is_clicked && ImGui::IsMouseHoveringRect(low, high)) clicked = state;
    }
    return clicked;
}

}  // namespace bestiary::tools

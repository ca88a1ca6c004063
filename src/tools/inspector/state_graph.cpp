#include "tools/inspector/state_graph.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <set>

#include "tools/debugger/state_edges.h"
#include "tools/inspector/gui.h"

namespace bestiary::tools {
namespace {

// The labelled box that stands for one state.
struct StateBox {
    ImVec2 middle;
    ImVec2 half;

    // Returns the point just outside the box at which a line from its centre in this direction leaves it.
    ImVec2 border(ImVec2 direction) const {
        const float fraction = std::min((half.x + 2) / std::max(std::abs(direction.x), 1e-3F),
                                        (half.y + 2) / std::max(std::abs(direction.y), 1e-3F));
        return {middle.x + direction.x * fraction, middle.y + direction.y * fraction};
    }
};

// Each arrow is shifted to its right, so that opposite arrows between two states do not overlap.
void draw_arrow(ImDrawList& out, const StateBox& from, const StateBox& to, ImU32 color, float width) {
    const float distance = std::max(std::hypot(to.middle.x - from.middle.x, to.middle.y - from.middle.y), 1.0F);
    const ImVec2 direction{(to.middle.x - from.middle.x) / distance, (to.middle.y - from.middle.y) / distance};
    const auto moved = [&](ImVec2 at, float on, float aside) {
        return ImVec2{at.x + direction.x * on - direction.y * aside, at.y + direction.y * on + direction.x * aside};
    };
    const ImVec2 tip = moved(to.border({-direction.x, -direction.y}), 0, 3);
    out.AddLine(moved(from.border(direction), 0, 3), moved(tip, -6, 0), color, width);
    out.AddTriangleFilled(tip, moved(tip, -8, 3.5F), moved(tip, -8, -3.5F), color);
}

// Puts the states on an ellipse. The node "any", for rules that apply in every state, goes in the centre.
std::map<StateId, StateBox> lay_out_boxes(const Kind& kind, const std::set<std::pair<StateId, StateId>>& transitions,
                                          ImVec2 corner, ImVec2 size) {
    std::vector<StateId> ring;
    for (StateId state = 0; state < static_cast<StateId>(kind.states.size()); ++state) ring.push_back(state);
    if (std::ranges::any_of(transitions, [](const auto& pair) { return pair.second == gone_state; }))
        ring.push_back(gone_state);

    std::map<StateId, StateBox> boxes;
    const auto add = [&](StateId state, float across, float down) {
        const ImVec2 text = ImGui::CalcTextSize(state_name(kind, state).c_str()), half{std::ceil(text.x / 2) + 6, 10};
        boxes[state] = {{std::floor(corner.x + size.x / 2 + across * (size.x / 2 - std::max(half.x, 36.0F))),
                         std::floor(corner.y + size.y / 2 + down * (size.y / 2 - half.y - 2))},
                        half};
    };
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const float turn = 2 * std::numbers::pi_v<float> * static_cast<float>(i) / static_cast<float>(ring.size());
        add(ring[i], -std::cos(turn), -std::sin(turn));
    }
    if (std::ranges::any_of(transitions, [](const auto& pair) { return pair.first == no_state; })) add(no_state, 0, 0);
    return boxes;
}

}  // namespace

StateId show_state_graph(const Game& game, const Kind& kind, const StateGraphDef& def) {
    std::set<std::pair<StateId, StateId>> transitions;
    for (const StateEdge& edge : state_edges(game, kind)) {
        if (edge.from != edge.to) transitions.emplace(edge.from, edge.to);
    }
    const auto count = static_cast<float>(kind.states.size());
    const ImVec2 corner = ImGui::GetCursorScreenPos(),
                 size{std::max(ImGui::GetContentRegionAvail().x, 1.0F), count < 2 ? 48 : std::max(112.0F, 20 * count)};
    const bool is_clicked = ImGui::InvisibleButton("states", size);
    const std::map<StateId, StateBox> boxes = lay_out_boxes(kind, transitions, corner, size);

    ImDrawList& out = *ImGui::GetWindowDrawList();
    const std::pair taken(
        transitions.contains({def.came_from, def.live}) || def.came_from == no_state ? def.came_from : no_state,
        def.live);
    for (const auto& [from, to] : transitions) {
        const bool was_taken = def.came_from != no_state && std::pair(from, to) == taken;
        const ImU32 color = was_taken          ? colors::highlight
                            : from == def.live ? colors::plain
                                               : IM_COL32(95, 102, 130, 255);
        draw_arrow(out, boxes.at(from), boxes.at(to), color, was_taken ? 2 : 1);
    }
    StateId clicked = no_state;
    for (const auto& [state, box] : boxes) {
        const ImVec2 low{box.middle.x - box.half.x, box.middle.y - box.half.y},
            high{box.middle.x + box.half.x, box.middle.y + box.half.y};
        const bool is_own = state < kind.states.size(), is_live = state == def.live;
        out.AddRectFilled(
            low, high, is_live ? colors::highlight : ImGui::GetColorU32(is_own ? ImGuiCol_Button : ImGuiCol_WindowBg),
            4);
        if (is_own && state == def.chosen) out.AddRect(low, high, colors::plain, 4, 0, 2);
        out.AddText({low.x + 6, low.y + 3},
                    is_live  ? IM_COL32_BLACK
                    : is_own ? colors::plain
                             : colors::faint,
                    state_name(kind, state).c_str());
        if (is_own && is_clicked && ImGui::IsMouseHoveringRect(low, high)) clicked = state;
    }
    return clicked;
}

}  // namespace bestiary::tools

#include "tools/inspector/gizmo_painter.h"

#include <cmath>

#include "tools/inspector/gui.h"

namespace bestiary::tools {
namespace {

ImVec2 gui_point(FloatPair point) { return {point.x, point.y}; }
ImU32 gui_color(Color color) { return IM_COL32(color.r, color.g, color.b, color.a); }

void paint_label(const Gizmos::Label& label, ImDrawList& out) {
    const ImVec2 size = ImGui::CalcTextSize(label.text.c_str());
    const ImVec2 tip = gui_point(label.tip), text{std::floor(tip.x - size.x / 2), tip.y - 7 - size.y};
    out.AddTriangleFilled(tip, {tip.x - 5, tip.y - 6}, {tip.x + 5, tip.y - 6}, colors::highlight);
    out.AddRectFilled({text.x - 4, text.y - 1}, {text.x + size.x + 4, text.y + size.y + 1}, colors::highlight, 3);
    out.AddText(text, IM_COL32_BLACK, label.text.c_str());
}

}  // namespace

void paint_gizmos(const Gizmos& gizmos, ScreenProjection::Area game_area) {
    ImDrawList& out = *ImGui::GetBackgroundDrawList();
    out.PushClipRect(gui_point(game_area.low), gui_point(game_area.high), true);
    for (const auto& [points, color, width] : gizmos.lines) {
        for (std::size_t i = 1; i < points.size(); ++i)
            out.AddLine(gui_point(points[i - 1]), gui_point(points[i]), gui_color(color), width);
    }
    for (const auto& [at, color, radius] : gizmos.dots) out.AddCircleFilled(gui_point(at), radius, gui_color(color));
    if (gizmos.label) paint_label(*gizmos.label, out);
    out.PopClipRect();
}

}  // namespace bestiary::tools

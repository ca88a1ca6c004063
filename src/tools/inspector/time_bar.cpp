#include "tools/inspector/time_bar.h"

#include <fmt/format.h>

#include "tools/inspector/gui.h"

namespace bestiary::tools {
namespace {

std::string clock_text(std::int64_t tick) {
    const std::int64_t minute = 60 * ticks_per_second;
    return fmt::format("{}:{:05.2f}", tick / minute, static_cast<double>(tick % minute) / ticks_per_second);
}

const char* status_text(TimeMachine& machine) {
    if (machine.mode() == TimeMachine::Mode::live) return "live";
    return machine.shows_older_version() ? "before the last edit" : "move to take control";
}

}  // namespace

std::optional<Button> show_time_bar(TimeMachine& machine, bool is_slow) {
    const std::int64_t first = machine.timeline().first(), last = machine.timeline().last();
    std::int64_t tick = machine.destination();
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted(fmt::format("{:>8}", clock_text(tick)).c_str());
    if (ImGui::IsItemHovered()) ImGui::SetTooltip("%s", fmt::format("tick {} of {}", tick, last).c_str());
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-1);
    if (ImGui::SliderScalar("##time", ImGuiDataType_S64, &tick, &first, &last, "",
                            ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat) ||
        ImGui::IsItemActive())
        machine.seek_to(tick);

    std::optional<Button> pressed;
    const bool is_stopped = machine.mode() == TimeMachine::Mode::stopped;
    for (const auto& [label, key] : {std::pair(is_stopped ? "F3 Play###play" : "F3 Stop###play", Button::f3),
                                     {"F7 <", Button::f7},
                                     {"F8 >", Button::f8},
                                     {is_slow ? "F4 Fast###slow" : "F4 Slow###slow", Button::f4},
                                     {"F6 Again", Button::f6},
                                     {"F10 Test", Button::f10}}) {
        if (ImGui::Button(label)) pressed = key;
        ImGui::SameLine();
    }
    ImGui::TextColored(ImColor(colors::faint), "%s", status_text(machine));
    return pressed;
}

}  // namespace bestiary::tools

// Connects Dear ImGui to the engine. A Gui takes the window's input events, and renders each ImGui frame into a Picture
// to show over the game. Only one Gui can exist at a time.
#pragma once

#include <chrono>
#include <deque>
#include <string>

#include <bestiary/image.h>
#include <imgui.h>

#include "platform/window.h"
#include "tools/layer.h"

namespace bestiary::tools {

class Gui {
public:
    Gui();
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    ~Gui();

    // Returns the number of window pixels per GUI pixel.
    static int scale_for(Size window) { return std::max(1, (window.height + 200) / 800); }

    // Queues an event for the next `begin`.
    void handle(const WindowEvent& event) { events_.push_back(event); }
    // Whether ImGui needs the keyboard, because a widget is in use, such as a field that is being edited, or a
    // drop-down list is open.
    bool wants_keys() const { return ImGui::IsAnyItemActive() || has_popup_; }
    // Takes the keyboard focus from ImGui at the next `begin`.
    void clear_focus() { clears_focus_ = true; }
    bool is_dragging() const { return ImGui::IsMouseDown(ImGuiMouseButton_Left); }

    // Starts an ImGui frame. `passed` is the time since the last one.
    void begin(Size window, std::chrono::nanoseconds passed);
    // Renders the frame. Returns null if nothing was drawn. The picture is valid until the next call.
    const Picture* end();

private:
    std::deque<WindowEvent> events_;
    int scale_ = 1;
    bool has_popup_ = false;
    bool clears_focus_ = false;
    Image image_;
    Picture picture_;
};

// The inspector's colours.
namespace colors {
inline constexpr ImU32 plain = IM_COL32(230, 232, 240, 255);
inline constexpr ImU32 faint = IM_COL32(140, 146, 165, 255);
inline constexpr ImU32 highlight = IM_COL32(255, 205, 70, 255);
inline constexpr ImU32 good = IM_COL32(120, 225, 130, 255);
inline constexpr ImU32 bad = IM_COL32(255, 130, 120, 255);
}  // namespace colors

// Shows wrapped text. The text is never treated as a format string.
void show_text(const std::string& text, ImU32 color = colors::plain);
// Begins an ImGui window that cannot be moved or resized. A height of 0 fits the contents. Always follow it with
// `ImGui::End`.
bool begin_panel(const char* name, ImVec2 at, ImVec2 size, ImGuiWindowFlags more = 0);

}  // namespace bestiary::tools

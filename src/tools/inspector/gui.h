// Dear ImGui, fed by a window's events and ending in a picture. There is one at a time.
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

    // The window's pixels to one of its own.
    static int scale_for(Size window) { return std::max(1, (window.height + 200) / 800); }

    void hear(const WindowEvent& event) { events_.push_back(event); }
    // While a field is being edited or a list is open.
    bool wants_keys() const { return ImGui::IsAnyItemActive() || has_list_; }
    void let_go() { lets_go_ = true; }
    bool is_dragging() const { return ImGui::IsMouseDown(ImGuiMouseButton_Left); }

    void begin(Size window, std::chrono::nanoseconds passed);
    // Null if nothing was drawn. It lasts until the next call.
    const Picture* end();

private:
    std::deque<WindowEvent> events_;
    int scale_ = 1;
    bool has_list_ = false;
    bool lets_go_ = false;
    Image image_;
    Picture picture_;
};

namespace ink {
inline constexpr ImU32 plain = IM_COL32(230, 232, 240, 255);
inline constexpr ImU32 faint = IM_COL32(140, 146, 165, 255);
inline constexpr ImU32 lit = IM_COL32(255, 205, 70, 255);
inline constexpr ImU32 good = IM_COL32(120, 225, 130, 255);
inline constexpr ImU32 bad = IM_COL32(255, 130, 120, 255);
inline constexpr ImU32 ghost = IM_COL32(150, 230, 255, 200);
}  // namespace ink

// Wrapped, and never taken for a format.
void say(const std::string& text, ImU32 color = ink::plain);
// A window that stays where it is put. With no height, it takes what it needs.
bool begin_panel(const char* name, ImVec2 at, ImVec2 size, ImGuiWindowFlags more = 0);

}  // namespace bestiary::tools

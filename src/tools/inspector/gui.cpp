#include "tools/inspector/gui.h"

#include <algorithm>

#include "tools/inspector/gui_painter.h"

namespace bestiary::tools {
namespace {

// Returns the digit, minus sign or decimal point that a key types, or 0 for any other key. The inspector's fields take
// only numbers, whose keys are in the same positions on most keyboard layouts.
char typed_character(Button key) {
    for (const char digit : std::string_view("0123456789")) {
        if (key == find_button(std::string(1, digit)) || key == find_button(std::string("num-") + digit)) return digit;
    }
    return key == find_button("minus") ? '-' : key == find_button("period") || key == find_button("comma") ? '.' : '\0';
}

constexpr ImGuiKey no_key = ImGuiKey_COUNT;

// Translates the keys that ImGui's text fields and lists respond to. For any other, it returns `no_key`.
ImGuiKey imgui_key(Button button) {
    for (const auto& [key, name] : {std::pair(ImGuiKey_LeftArrow, "left"),
                                    {ImGuiKey_RightArrow, "right"},
                                    {ImGuiKey_Home, "home"},
                                    {ImGuiKey_End, "end"},
                                    {ImGuiKey_Delete, "delete"},
                                    {ImGuiKey_Backspace, "backspace"},
                                    {ImGuiKey_Enter, "enter"},
                                    {ImGuiKey_Enter, "num-enter"},
                                    {ImGuiKey_Escape, "escape"},
                                    {ImGuiKey_Space, "space"},
                                    {ImGuiKey_Tab, "tab"},
                                    {ImGuiKey_A, "a"}}) {
        if (button == find_button(name)) return key;
    }
    return no_key;
}

// Passes one event to ImGui, and returns whether ImGui can take another in this frame. Debian 12 has ImGui 1.86, which
// has no event queue. It sees only the state at the start of a frame, so each press and release needs its own frame.
bool send_to_imgui(const WindowEvent& event, ImVec2 mouse) {
    using enum WindowEvent::Type;
    ImGuiIO& io = ImGui::GetIO();
    const bool is_down = event.type == button_down, is_button = is_down || event.type == button_up;
    const bool is_click = is_button && event.button == Button::first_mouse;
    const bool is_ctrl = is_button && event.button == find_button("left-ctrl");
    const ImGuiKey key = is_button ? imgui_key(event.button) : no_key;
    const bool is_key = key != no_key;
    const char typed = is_down ? typed_character(event.button) : '\0';
    if (typed != '\0') io.AddInputCharacter(static_cast<unsigned>(typed));
#if IMGUI_VERSION_NUM >= 18900
    if (event.type == wheel) io.AddMouseWheelEvent(0, event.value);
    if (event.type == pointer || is_click) io.AddMousePosEvent(mouse.x, mouse.y);
    if (is_click) io.AddMouseButtonEvent(ImGuiMouseButton_Left, is_down);
    if (is_key || is_ctrl) io.AddKeyEvent(is_key ? key : ImGuiMod_Ctrl, is_down);
    return true;
#else
    if (event.type == wheel) io.MouseWheel += event.value;
    if (event.type == pointer || is_click) io.MousePos = mouse;
    if (is_click) io.MouseDown[ImGuiMouseButton_Left] = is_down;
    if (is_key) io.KeyMap[key] = key;
    if (is_key || is_ctrl) return std::exchange(is_key ? io.KeysDown[key] : io.KeyCtrl, is_down) == is_down;
    return !is_click && typed == '\0';
#endif
}

}  // namespace

Gui::Gui() {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = io.LogFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    io.Fonts->Build();

    ImGuiStyle& style = ImGui::GetStyle();
    style.AntiAliasedLinesUseTex = false;
    style.WindowBorderSize = 0;
    style.WindowMinSize = {1, 1};
    style.ItemSpacing = {6, 3};
    style.Colors[ImGuiCol_WindowBg] = style.Colors[ImGuiCol_PopupBg] = ImColor(22, 24, 34);
    style.Colors[ImGuiCol_Header] = style.Colors[ImGuiCol_FrameBg] = ImColor(42, 47, 68);
    style.Colors[ImGuiCol_Button] = ImColor(56, 66, 104);
    style.Colors[ImGuiCol_SliderGrab] = style.Colors[ImGuiCol_PlotHistogram] = ImColor(colors::highlight);
}

Gui::~Gui() { ImGui::DestroyContext(); }

void Gui::begin(Size window, std::chrono::nanoseconds passed) {
    scale_ = scale_for(window);
    ImGuiIO& io = ImGui::GetIO();
    const Size own{(window.width + scale_ - 1) / scale_, (window.height + scale_ - 1) / scale_};
    io.DisplaySize = {static_cast<float>(own.width), static_cast<float>(own.height)};
    io.DeltaTime = std::clamp(std::chrono::duration<float>(passed).count(), 0.001F, 0.05F);
    for (bool takes_more = true; takes_more && !events_.empty(); events_.pop_front()) {
        const Point mouse{events_.front().pixel.x / scale_, events_.front().pixel.y / scale_};
        takes_more = send_to_imgui(events_.front(), {static_cast<float>(mouse.x), static_cast<float>(mouse.y)});
    }
    ImGui::NewFrame();
    if (std::exchange(clears_focus_, false) || (has_popup_ && ImGui::IsKeyPressed(ImGuiKey_Escape)))
        ImGui::SetWindowFocus(nullptr);
}

const Picture* Gui::end() {
    has_popup_ = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    ImGui::Render();
    const auto [x, y, width, height] = paint_gui(*ImGui::GetDrawData(), image_);
    picture_ = {image_.pixels.data(), {width, height}, {x * scale_, y * scale_, width * scale_, height * scale_}};
    return width > 0 ? &picture_ : nullptr;
}

void show_text(const std::string& text, ImU32 color) {
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::TextWrapped("%s", text.c_str());
    ImGui::PopStyleColor();
}

bool begin_panel(const char* name, ImVec2 at, ImVec2 size, ImGuiWindowFlags more) {
    ImGui::SetNextWindowPos(at);
    ImGui::SetNextWindowSize(size);
    return ImGui::Begin(name, nullptr,
                        ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                            ImGuiWindowFlags_NoNav | ImGuiWindowFlags_NoFocusOnAppearing | more);
}

}  // namespace bestiary::tools

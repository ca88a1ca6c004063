#include "tools/inspector/gui.h"

#include <algorithm>

#include "tools/inspector/gui_painter.h"

namespace bestiary::tools {
namespace {

// Only numbers are ever typed, and their keys are in the same places on most keyboards.
char typed_by(Button key) {
    for (const char digit : std::string_view("0123456789")) {
        if (key == find_button(std::string(1, digit)) || key == find_button(std::string("num-") + digit)) return digit;
    }
    return key == find_button("minus") ? '-' : key == find_button("period") || key == find_button("comma") ? '.' : '\0';
}

}  // namespace

Gui::Gui() {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = io.LogFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    io.Fonts->Build();
    for (const auto& [key, name] : {std::pair(ImGuiKey_LeftArrow, "left"),
                                    {ImGuiKey_RightArrow, "right"},
                                    {ImGuiKey_Home, "home"},
                                    {ImGuiKey_End, "end"},
                                    {ImGuiKey_Delete, "delete"},
                                    {ImGuiKey_Backspace, "backspace"},
                                    {ImGuiKey_Enter, "enter"},
                                    {ImGuiKey_KeyPadEnter, "num-enter"},
                                    {ImGuiKey_Escape, "escape"},
                                    {ImGuiKey_Space, "space"},
                                    {ImGuiKey_Tab, "tab"},
                                    {ImGuiKey_A, "a"}})
        io.KeyMap[key] = static_cast<int>(*find_button(name));

    ImGuiStyle& style = ImGui::GetStyle();
    style.AntiAliasedLinesUseTex = false;
    style.WindowBorderSize = 0;
    style.WindowMinSize = {1, 1};
    style.ItemSpacing = {6, 3};
    style.Colors[ImGuiCol_WindowBg] = style.Colors[ImGuiCol_PopupBg] = ImColor(22, 24, 34);
    style.Colors[ImGuiCol_Header] = style.Colors[ImGuiCol_FrameBg] = ImColor(42, 47, 68);
    style.Colors[ImGuiCol_Button] = ImColor(56, 66, 104);
    style.Colors[ImGuiCol_SliderGrab] = style.Colors[ImGuiCol_PlotHistogram] = ImColor(ink::lit);
}

Gui::~Gui() { ImGui::DestroyContext(); }

// It sees only the state at each frame, so a frame gets at most one press or release.
void Gui::feed() {
    ImGuiIO& io = ImGui::GetIO();
    while (!events_.empty()) {
        using enum WindowEvent::Type;
        const WindowEvent event = events_.front();
        events_.pop_front();
        const bool is_edge = event.type == button_down || event.type == button_up;
        const bool is_click = is_edge && event.button == Button::first_mouse;
        if (event.type == wheel) io.MouseWheel += event.value;
        if (const Point at{event.pixel.x / scale_, event.pixel.y / scale_}; event.type == pointer || is_click)
            io.MousePos = {static_cast<float>(at.x), static_cast<float>(at.y)};
        if (is_click) {
            io.MouseDown[ImGuiMouseButton_Left] = event.type == button_down;
            return;
        }
        if (!is_edge || event.button >= Button::first_mouse) continue;
        if (const char letter = event.type == button_down ? typed_by(event.button) : '\0')
            io.AddInputCharacter(static_cast<unsigned>(letter));
        if (std::exchange(io.KeysDown[static_cast<int>(event.button)], event.type == button_down) !=
            (event.type == button_down))
            return;
    }
}

void Gui::begin(Size window, std::chrono::nanoseconds passed) {
    scale_ = scale_for(window);
    ImGuiIO& io = ImGui::GetIO();
    const Size own{(window.width + scale_ - 1) / scale_, (window.height + scale_ - 1) / scale_};
    io.DisplaySize = {static_cast<float>(own.width), static_cast<float>(own.height)};
    io.DeltaTime = std::clamp(std::chrono::duration<float>(passed).count(), 0.001F, 0.05F);
    feed();
    io.KeyCtrl = io.KeysDown[static_cast<int>(*find_button("left-ctrl"))];
    ImGui::NewFrame();
    if (std::exchange(lets_go_, false) || (has_list_ && ImGui::IsKeyPressed(io.KeyMap[ImGuiKey_Escape])))
        ImGui::SetWindowFocus(nullptr);
}

const Picture* Gui::end() {
    has_list_ = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    ImGui::Render();
    const auto [x, y, width, height] = paint_gui(*ImGui::GetDrawData(), image_);
    picture_ = {image_.pixels.data(), {width, height}, {x * scale_, y * scale_, width * scale_, height * scale_}};
    return width > 0 ? &picture_ : nullptr;
}

void say(const std::string& text, ImU32 color) {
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

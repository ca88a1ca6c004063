// Runs a game in a desktop window with the development tools. Each frame shares the input between ImGui and the
// Debugger, applies a hot reload, and draws the time bar and the inspector over the game.
#pragma once

#include <bestiary/tools/workbench.h>

#include "tools/inspector/inspector.h"
#include "tools/inspector/notifications.h"
#include "tools/inspector/reloader.h"

namespace bestiary::tools {

class Workbench {
public:
    // The world, the options, the window and the display must outlive the workbench.
    Workbench(World& world, const WorkbenchOptions& options, Window& window, Display& display, OpenAudio open_audio);

    Session& session() { return debugger_.session(); }
    TimeMachine& machine() { return debugger_.machine(); }
    // Runs one frame. Returns false once the player has quit or the display has failed.
    bool frame();
    Result<Done> finish();

private:
    // The layout of the window, in the window's pixels.
    struct Layout {
        int scale = 1;   // Window pixels per GUI pixel.
        Size game_area;  // The area that is left for the game.
        int bar_top = 0;
        Viewport viewport;
    };

    Layout lay_out();
    bool is_inspecting() { return debugger_.monitor() != nullptr; }
    bool shows_bar() { return is_inspecting() || debugger_.is_slow() || machine().mode() != TimeMachine::Mode::live; }
    bool handle(const WindowEvent& event, const Layout& layout);
    void press(Button key);
    void capture_test();
    void apply_reload();
    void show_notices();
    bool show(std::chrono::nanoseconds passed);
    void show_panels(ImVec2 corner, const ScreenProjection& projection);

    World& world_;
    const WorkbenchOptions& options_;
    Window& window_;
    Debugger debugger_;
    Gui gui_;
    Notifications notifications_;
    Inspector inspector_{debugger_};
    std::optional<Button> clicked_;  // The key of a time bar button that was clicked. The next frame presses it.
    std::chrono::nanoseconds last_frame_;
    Reloader reloader_;
};

}  // namespace bestiary::tools

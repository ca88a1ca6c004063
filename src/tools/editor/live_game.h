// The game that plays in the web editor's page. It has the desktop's debugger, and reports in JSON what the page must
// draw around it. apps/editor/src/game/replies.ts has the types of that JSON.
#pragma once

#include <set>

#include "tools/debugger/debugger.h"
#include "tools/editor/requests.h"

namespace bestiary::tools::editor {

// What the page's controls are doing in one frame.
struct PageState {
    bool has_focus = false;    // Whether the game has the keyboard.
    bool is_picking = false;   // Whether a click selects a creature, even in a game that uses the mouse.
    bool is_dragging = false;  // Whether the timeline is being dragged.
};

class LiveGame {
public:
    // `display` must draw in `window`.
    LiveGame(std::shared_ptr<Window> window, std::shared_ptr<Display> display, OpenAudio open_audio)
        : window_(std::move(window)), display_(std::move(display)), open_audio_(std::move(open_audio)) {}

    // Starts the game anew, on a level or else at its title. Call it before any other function.
    void start(const Content& content, std::optional<int> level);
    // Takes `latest` if it is a new version, plays the ticks that are due and draws the game. Returns its status.
    Result<Json> frame(const Content& latest, const PageState& page);
    // Does what a key of the debugger does, or F1, even if the game binds that key.
    void press(Button key);
    void select(CreatureId creature);

    Debugger& debugger() { return *debugger_; }

private:
    Viewport fill_pane() const;
    void take_version(const Content& latest);
    void handle(WindowEvent event, const Viewport& viewport, const PageState& page);
    void note_overloads(const World& world);
    Result<Json> draw(const Viewport& viewport);
    void add_status(Json& status);

    std::shared_ptr<Window> window_;
    std::shared_ptr<Display> display_;
    OpenAudio open_audio_;
    std::optional<World> world_;
    std::optional<Debugger> debugger_;

    std::optional<Content> offered_;  // The latest version that `frame` has been given.
    std::optional<Problem> refusal_;  // Why the world has not taken that version.
    int version_ = 0;                 // How many versions the world has taken.
    Problems warnings_;               // What has gone wrong in playing this version.
    std::set<std::string, std::less<>> passed_limits_;

    std::chrono::nanoseconds last_frame_{};
    std::chrono::nanoseconds last_activity_{};  // When there was last an event, or the game was last not paused.
    bool is_idle_ = true;                       // Whether the page was told that it need not ask for the next frame.
    bool shows_overlay_ = false;
    bool has_quit_ = false;
    std::optional<Point> clicked_;       // Where to pick a creature in this frame, in the window's pixels.
    Json page_actions_ = Json::array();  // What the page must do after this frame, because of a key or a click.
};

}  // namespace bestiary::tools::editor

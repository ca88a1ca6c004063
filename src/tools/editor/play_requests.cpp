// Answers the web editor's requests about the running game.
#include <bestiary/save.h>

#include "host/gl_display.h"
#include "host/session.h"
#include "tools/editor/requests.h"

namespace bestiary::tools::editor {

class LiveGame {
public:
    LiveGame(const Content& content, WindowWith<GlSurface> opened)
        : opened_(std::move(opened)), world_(start_game(content, {.level = 0}).world) {}

    bool frame(const Content& latest) {
        if (!is_same(latest, world_.content())) change_content(world_, latest);
        return session_.frame();
    }

private:
    WindowWith<GlSurface> opened_;
    GlDisplay display_{*opened_.window, *opened_.surface};
    World world_;
    Session session_{world_, *opened_.window, display_, {.open_audio = open_audio}};
};

namespace {

Result<Json> start_playing(EditedGame& game, const Json& /*arguments*/) {
    if (!game.content) return not_baked_yet();
    game.live.reset();
    Result<WindowWith<GlSurface>> opened = open_gl_window(game.content->name(), game.content->size(), GlUse::any);
    if (!opened) return opened.problems();
    game.live = std::make_shared<LiveGame>(*game.content, std::move(*opened));
    return Json::object();
}

Result<Json> play_frame(EditedGame& game, const Json& /*arguments*/) {
    if (!game.live) return not_baked_yet();
    return Json{{"goesOn", game.live->frame(*game.content)}};
}

}  // namespace

RequestTable play_requests() { return {{"play", start_playing}, {"frame", play_frame}}; }

}  // namespace bestiary::tools::editor

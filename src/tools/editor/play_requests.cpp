// Answers the web editor's requests about the running game, its timeline and its inspector.
#include "host/gl_display.h"
#include "tools/editor/inspection.h"
#include "tools/editor/live_game.h"
#include "tools/scenarios/capture_scenario.h"

namespace bestiary::tools::editor {
namespace {

// The page's canvas, and what draws in it.
struct PageCanvas {
    WindowWith<GlSurface> opened;
    GlDisplay display{*opened.window, *opened.surface};
};

Result<Json> reply_to_change(const Result<Done>& outcome) {
    if (!outcome) return outcome.problems();
    return Json::object();
}

// Starts the last version that baked. With `title` it starts there, and otherwise on the level called `level`, or on
// the first if there is none of that name.
Result<Json> start_playing(EditedGame& game, const Json& arguments) {
    if (!game.content) return not_baked_yet();
    if (!game.live) {
        Result<WindowWith<GlSurface>> opened = open_gl_window(game.content->name(), game.content->size(), GlUse::any);
        if (!opened) return opened.problems();
        const std::shared_ptr<PageCanvas> canvas(new PageCanvas{std::move(*opened)});
        game.live = std::make_shared<LiveGame>(std::shared_ptr<Window>(canvas, canvas->opened.window.get()),
                                               std::shared_ptr<Display>(canvas, &canvas->display), open_audio);
    }
    int level = 0;
    for (int index = 0; index < game.content->level_count(); ++index) {
        if (game.content->level_name(index) == arguments.value("level", "")) level = index;
    }
    game.live->start(*game.content, arguments.value("title", false) ? std::nullopt : std::optional(level));
    return Json::object();
}

// The next `play` then takes the page's canvas anew.
Result<Json> stop_playing(EditedGame& game, const Json& /*arguments*/) {
    game.live.reset();
    return Json::object();
}

// Returns the levels and the touch controls of the last version that baked.
Result<Json> describe_played_game(EditedGame& game, const Json& /*arguments*/) {
    if (!game.content) return not_baked_yet();
    const Controls& controls = game_of(*game.content).controls;
    Json about;
    about["levels"] = Json::array();
    for (int index = 0; index < game.content->level_count(); ++index)
        about["levels"].push_back(game.content->level_name(index));
    Json& touch = about["touch"];
    touch["move"] = static_cast<int>(controls.touch_move);
    if (controls.has_touch_aim) touch["fire"] = controls.touch_fire ? static_cast<int>(*controls.touch_fire) : -1;
    touch["buttons"] = Json::array();
    for (const auto& [action, text] : controls.touch_buttons)
        touch["buttons"].push_back(Json::array({static_cast<int>(action), text}));
    return about;
}

Result<Json> play_frame(EditedGame& game, const Json& arguments) {
    return game.live->frame(*game.content, {arguments.at("hasFocus").get<bool>(), arguments.at("isPicking").get<bool>(),
                                            arguments.at("isDragging").get<bool>()});
}

// `key` is the number of a function key.
Result<Json> press_function_key(EditedGame& game, const Json& arguments) {
    game.live->press(offset(Button::f1, arguments.at("key").get<int>() - 1));
    return Json::object();
}

Result<Json> seek_tick(EditedGame& game, const Json& arguments) {
    game.live->debugger().machine().seek_to(arguments.at("tick").get<std::int64_t>());
    return Json::object();
}

// A `serial` of 0 selects nothing.
Result<Json> select_creature(EditedGame& game, const Json& arguments) {
    game.live->select({arguments.at("slot").get<std::uint32_t>(), arguments.at("serial").get<std::uint32_t>()});
    return Json::object();
}

Result<Json> inspect_creature(EditedGame& game, const Json& arguments) {
    return inspect_selected(game.live->debugger(), arguments.value("state", ""));
}

Result<Json> set_creature_variable(EditedGame& game, const Json& arguments) {
    return reply_to_change(change_selected_variable(game.live->debugger(), arguments.at("name").get<std::string>(),
                                                    arguments.at("value")));
}

Result<Json> force_creature_state(EditedGame& game, const Json& arguments) {
    return reply_to_change(force_selected_state(game.live->debugger(), arguments.at("state").get<std::string>()));
}

// Writes a scenario and its saved game into the game's folder, and returns their paths from there.
Result<Json> save_moment_as_test(EditedGame& game, const Json& /*arguments*/) {
    Debugger& debugger = game.live->debugger();
    const Result<std::filesystem::path> file =
        capture_scenario(debugger.world(), debugger.machine().timeline(), debugger.selected(), game.source.folder);
    if (!file) return file.problems();
    const std::string stem = "tests/" + file->stem().string();
    return Json::array({stem + ".toml", stem + ".save"});
}

template <RequestHandler Handler>
Result<Json> while_playing(EditedGame& game, const Json& arguments) {
    if (!game.live) return Problem{{}, "no game is playing"};
    return Handler(game, arguments);
}

}  // namespace

RequestTable play_requests() {
    return {{"play", start_playing},
            {"stop_playing", stop_playing},
            {"describe_play", describe_played_game},
            {"frame", while_playing<play_frame>},
            {"press_key", while_playing<press_function_key>},
            {"seek", while_playing<seek_tick>},
            {"select_creature", while_playing<select_creature>},
            {"inspect", while_playing<inspect_creature>},
            {"set_variable", while_playing<set_creature_variable>},
            {"force_state", while_playing<force_creature_state>},
            {"save_moment", while_playing<save_moment_as_test>}};
}

}  // namespace bestiary::tools::editor

// The entry point of an exported web game. It plays the page's bundle, or replays a recording of it, with the options
// in the query of the page's address. docs/web.md lists those options.
#include <bestiary/play.h>

#include <fmt/core.h>

#include "core/text.h"
#include "history/recording/page_recording.h"
#include "history/save/slots.h"
#include "host/session.h"
#include "host/web/page_loop.h"
#include "platform/user_data.h"
#include "platform/web/bridge.h"

namespace bestiary {

using namespace host;

namespace {

// page.js downloads `replayed_file` if the address asks for a replay.
constexpr const char* replayed_file = "recording";
constexpr const char* recorded_file = "play.rec";

// Whether the address has this flag, as in `?overlay`.
bool asks_for(const char* name) {
    const std::string value = from_page(page_parameter(name)).value_or("0");
    return value != "0" && value != "false";
}

// A link can hold any text, so a value that is not a number is ignored.
std::optional<std::uint64_t> number_parameter(const char* name) {
    return parse_number<std::uint64_t>(from_page(page_parameter(name)).value_or(""));
}

// Tells the page which touch controls to show.
void describe_controls(const Controls& controls) {
    page_set_touch_move(static_cast<int>(controls.touch_move));
    if (controls.has_touch_aim) page_add_touch_aim(controls.touch_fire ? static_cast<int>(*controls.touch_fire) : -1);
    for (const auto& [action, text] : controls.touch_buttons) {
        page_add_touch_button(static_cast<int>(action), text.c_str());
    }
}

// The browser shows the game's name, its touch buttons and the dialog for saves, so it must be given their
// translations.
void describe_language(const Language& language) {
    if (language.game_name.empty()) return;
    page_set_language(language.code.c_str(), language.game_name.c_str());
    for (std::size_t i = 0; i < language.touch_buttons.size(); ++i)
        page_label_touch_button(i, language.touch_buttons[i].c_str());
    for (const auto& [english, translated] : language.page_texts) page_translate(english.c_str(), translated.c_str());
}

// Offers to download and upload saves while the title or the pause menu is open, and stores a save that was uploaded.
void exchange_saves(Session& session, const World& world) {
    const int slot = page_take_upload();
    if (slot == upload_was_lost) session.resume_saving_slots();
    SlotWriter* const slots = session.slots();
    const Game& game = game_of(world.content());
    if (slots == nullptr || !game.has_load) return;
    page_offer_saves(slots->files().folder().c_str(), world.screen() == "title" || world.screen() == "pause");
    if (slot < 0) return;
    const std::string bytes = read_user_save("upload")->value_or("");
    slots->flush();
    const Result<std::int64_t> checked = ticks_played_in(bytes, "", world.content());
    const Result<Done> stored =
        checked ? slots->files().write(slot % save_slot_count, bytes, world.content()) : checked.problems();
    // The page is about to start again, and the game that it leaves must not replace the uploaded one.
    if (stored) session.stop_saving_slots();
    page_answer_upload(stored ? "" : stored.problems().front().message.c_str());
}

// Gives the session a frame whenever the browser asks for one. At the end, the page shows the text from `summary`.
[[noreturn]] void run_session(Session& session, const World& world, const Window& window,
                              const std::function<std::string(const Result<Done>&)>& summary) {
    std::optional<LanguageId> described;
    run_frames([&](bool save_only) {
        if (const LanguageId language = language_of(simulation_of(world));
            std::exchange(described, language) != language)
            describe_language(game_of(world.content()).package.languages[language]);
        if (save_only) session.save_kept();
        if (save_only && page_is_leaving()) session.save_as_if_closed();
        if (save_only || session.frame()) {
            exchange_saves(session, world);
            if (session.wants(Button::tab)) page_take_tab();
            page_set_screen(!world.screen().empty(), shows_menu(world));
            const std::optional<TouchScreen> device = window.touch_screen();
            page_ask_to_turn(device && is_better_turned(game_of(world.content()), *device));
            return true;
        }
        const Result<Done> finished = session.finish();
        page_end(summary(finished).c_str(), !finished);
        return false;
    });
}

// Returns the options that playing and replaying have in common.
SessionDef session_def(const GameCode& code, const OpenedPage& page, const World& world) {
    return {.after_tick = code.after_tick,
            .overlay = asks_for("overlay"),
            .open_audio = open_audio,
            .front = &page.display.front,
            .has_art = [&](const DrawList& list, const DrawList* old_list) {
                return page.parts.prepare(world, list, old_list);
            }};
}

Problems play_game(const GameCode& code, const OpenedPage& page) {
    const Content& content = page.content;
    StartOptions start{.seed = number_parameter("seed"), .start = code.start};
    if (const std::optional<std::string> name = from_page(page_parameter("level"))) {
        const Result<int> level = content.level(*name);
        if (!level) return level.problems();
        start.level = *level;
    }
    start.language = from_page(page_parameter("language")).value_or("");
    StartedGame game = start_game(content, start);
    SessionDef def = session_def(code, page, game.world);
    def.request_save = page_request_save;
    Session session(game.world, page.window, page.display, std::move(def));
    if (asks_for("record")) {
        const Result<Done> begun = session.record({.file = recorded_file, .world = game.def});
        if (!begun) return begun.problems();
        page_offer_recording(&history::page_recording.bytes, &history::page_recording.size);
    }
    describe_controls(game_of(content).controls);
    session.start_saving_kept();
    run_session(session, game.world, page.window, [](const Result<Done>& finished) {
        return finished ? "Thank you for playing." : to_string(finished.problems());
    });
}

Problems replay_game(std::string bytes, const GameCode& code, const OpenedPage& page) {
    Result<Recording> recording = Recording::from_bytes(std::move(bytes), replayed_file);
    if (!recording) return recording.problems();
    Result<World> world = recording->start(page.content);
    if (!world) return world.problems();
    print(recording.problems());
    print(world.problems());
    if (code.start) code.start(*world);
    SessionDef def = session_def(code, page, *world);
    def.replayed = &*recording;
    def.verify = true;
    def.fast_forward = asks_for("fast");
    if (def.fast_forward) def.open_audio = nullptr;
    Session session(*world, page.window, page.display, std::move(def));
    run_session(session, *world, page.window, [&](const Result<Done>& finished) {
        const bool is_whole = finished && world->tick() == recording->ticks();
        return fmt::format("{}{}{}{}tick {} hash {:016x}", to_string(recording.problems()), to_string(world.problems()),
                           to_string(finished.problems()), is_whole ? "Every tick matches the recording.\n" : "",
                           world->tick(), world->hash());
    });
}

}  // namespace

int run_exported(const GameCode& code, int /*argc*/, char** /*argv*/) {
    return run_page(code.extensions, [&](const OpenedPage& page) {
        std::optional<std::string> replayed = take_download(replayed_file);
        return replayed ? replay_game(std::move(*replayed), code, page) : play_game(code, page);
    });
}

}  // namespace bestiary

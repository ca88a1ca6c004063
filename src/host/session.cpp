#include "host/session.h"

#include <algorithm>
#include <random>

#include "draw/camera/resolution.h"
#include "draw/canvas.h"
#include "draw/creature_look.h"
#include "draw/icon.h"
#include "host/touch/free_space.h"
#include "host/translated_pointer.h"
#include "platform/locale.h"
#include "sim/ui/layout.h"

namespace bestiary::host {
namespace {

constexpr std::chrono::seconds notice_time(6);
constexpr const char* full_screen_setting = "window.full_screen";

bool shows_rebind_prompt(const World& world) {
    const Simulation& sim = simulation_of(world);
    return !sim.screens.empty() && sim.screens.back().id == sim.game->interface.rebind_prompt;
}

bool shows_scrolling_menu(const World& world) {
    const Simulation& sim = simulation_of(world);
    return !sim.screens.empty() && lay_out_screen(sim, sim.screens.back()).list.scrolls();
}

// Sets the language to start in, in `kept`. Only later changes to kept values are stored, so a player who never chooses
// a language keeps following the system's.
void choose_language(const Game& game, const StartOptions& options, Kept& kept) {
    const std::vector<Language>& languages = game.package.languages;
    if (languages.size() == 1) return;
    const std::string& name = game.variables[static_cast<std::size_t>(VariableId::language)].name;
    std::optional<LanguageId> chosen = match_language(languages, options.language);
    const auto is_stored = [&](const Language& one) {
        return kept.contains(name) && kept[name] == kept_number_of(one);
    };
    if (!chosen && !options.headless && std::none_of(languages.begin(), languages.end(), is_stored))
        chosen = match_language(languages, preferred_languages()).value_or(source_language);
    if (chosen) kept[name] = kept_number_of(languages[*chosen]);
}

}  // namespace

bool shows_menu(const World& world) {
    const std::vector<Screen>& screens = game_of(world.content()).interface.screens;
    return shows_rebind_prompt(world) || std::any_of(screens.begin(), screens.end(), [&](const Screen& screen) {
               return screen.name == world.screen() && !screen.menu.empty();
           });
}

Session::Session(World& world, Window& window, Display& display, SessionDef def)
    : world_(world),
      window_(window),
      display_(display),
      def_(std::move(def)),
      runner_(world, def_.after_tick, def_.verify ? def_.replayed : nullptr),
      clock_(window.now()) {
    if (def_.replayed != nullptr) return;
    settings_ = simulation_of(world).loaded_kept;
    const auto full_screen = settings_.find(full_screen_setting);
    if (full_screen != settings_.end() && full_screen->second != 0 && !window.is_full_screen())
        window.toggle_full_screen();
}

bool Session::frame() {
    const Viewport viewport = window_viewport();
    while (const std::optional<WindowEvent> event = window_.poll()) {
        if (!handle(*event, viewport)) return false;
    }
    if (!run_due_ticks()) return false;
    autosave();
    update_mouse_capture(def_.replayed == nullptr);
    return show(draw_for_window(viewport, clock_.between()), nullptr);
}

Viewport Session::window_viewport() const {
    const Game& game = game_of(world_.content());
    return display_.scales_evenly() ? fit_viewport(game, window_.pixels(), window_.display_scale())
                                    : fit_viewport(game, window_.pixels());
}

// Returns the viewport that was drawn for, which is `usual` unless the window is a touch screen.
Viewport Session::draw_for_window(const Viewport& usual, float between) {
    const std::optional<TouchScreen> device = def_.front != nullptr ? window_.touch_screen() : std::nullopt;
    if (!device) {
        if (touch_) def_.front->quads.clear();
        touch_.reset();
        draw(usual, between);
        return usual;
    }
    const Viewport viewport = fit_viewport(game_of(world_.content()), *device);
    if (!touch_) touch_.emplace();
    touch_->draw(world_, prepare_frame(viewport, between), *device, viewport, list_, *def_.front);
    return viewport;
}

Result<Done> Session::finish() {
    save_as_if_closed();
    save_kept();
    Result<Done> finished = runner_.finish();
    return shown_ ? finished : shown_;
}

void Session::start_saving_kept(const std::filesystem::path& data) {
    saver_.emplace(world_, data);
    if (simulation_of(world_).saves.stored) slots_.emplace(world_, data);
}

void Session::save_as_if_closed() {
    if (!slots_) return;
    if (!frozen_) slots_->queue_closing_save(world_);
    slots_->flush();
}

// Returns false if saving has only now begun to fail. The game then stays open to say so, until the player quits again.
bool Session::saves_before_quitting() {
    if (!slots_ || slots_->is_failing()) return true;
    save_as_if_closed();
    return !slots_->is_failing();
}

void Session::save_kept() {
    if (saver_) saver_->save(kept(), kept_game());
}

void Session::autosave() {
    if (slots_) slots_->update(window_.now());
    if (slots_ && slots_->take_failure()) save_notice_end_ = window_.now() + notice_time;
    if (!saver_ || !saver_->is_due(window_.now())) return;
    if (!def_.request_save) return save_kept();
    if (saver_->has_changes(kept(), kept_game())) def_.request_save();
}

void Session::freeze_kept() {
    if (!frozen_) frozen_ = {world_.kept(), world_.content()};
}

void Session::unfreeze_kept(bool was_rewound) {
    if (saver_ && was_rewound) {
        save_kept();
        saver_->set_baseline(world_.kept());
    }
    frozen_.reset();
}

bool Session::handle(const WindowEvent& event, const Viewport& viewport) {
    const auto presses = [&](Button key) {
        return event.type == WindowEvent::Type::button_down && event.button == key;
    };
    if (event.type == WindowEvent::Type::quit) return !saves_before_quitting();
    // Escape ends only a replay. In play, the game decides what it does.
    if (presses(Button::escape) && def_.replayed != nullptr) return false;
    if (presses(Button::f1)) def_.overlay = !def_.overlay;
    if (presses(Button::f11)) toggle_full_screen();
    if (event.type == WindowEvent::Type::pad_unmapped) pad_notice_end_ = window_.now() + notice_time;
    // A web page can learn the keyboard's layout from key presses, so this press may have changed it.
    if (event.type == WindowEvent::Type::button_down) update_devices();
    if (event.type == WindowEvent::Type::pointer) {
        // The game cannot draw in the bars round its picture, so the system's cursor is shown there.
        const bool is_on_picture = !touch_ && is_inside(event.pixel, viewport.destination);
        mouse_ = is_on_picture ? std::optional(viewport.logical(event.pixel)) : std::nullopt;
    }
    if (event.type == WindowEvent::Type::wheel && !shows_scrolling_menu(world_)) return true;
    if (def_.replayed == nullptr && touch_) touch_->handle(event, pending_);
    if (def_.replayed == nullptr && !touch_) pending_.push_back({event, viewport.logical(event.pixel)});
    forward_events();
    // Hiding the window while no screen is open counts as a press of pause, so that it is recorded and the game's own
    // rules decide what it does. A web page can report being hidden several times in a row, and a second press could
    // undo the first.
    if (event.type == WindowEvent::Type::button_down) has_paused_for_absence_ = false;
    if (event.type == WindowEvent::Type::hidden && world_.screen().empty() &&
        !std::exchange(has_paused_for_absence_, true))
        bindings_.press_and_release(Action::pause);
    return true;
}

// Passes pending events to the bindings. An Input does not record which of two presses came first, but in a menu the
// order decides what is chosen. So while a menu is open or about to open, each tick gets only one of the presses that a
// slow frame has collected.
void Session::forward_events() {
    auto next = pending_.begin();
    for (; next != pending_.end(); ++next) {
        const auto& [event, pointer] = *next;
        const std::uint32_t pressed = bindings_.pressed();
        if (event.type == WindowEvent::Type::button_down && (pressed != 0 || bindings_.has_tap()) &&
            (has_backlog_ || (pressed & PlayerInput::bit(Action::pause)) != 0 || shows_menu(world_)))
            break;
        using Purpose = Bindings::Purpose;
        bindings_.purpose = awaits_binding() ? Purpose::rebinding : shows_menu(world_) ? Purpose::menu : Purpose::play;
        if (!is_same(rebound_content_, world_.content())) update_devices();
        const bool points = event.type == WindowEvent::Type::pointer || event.button == Button::first_mouse;
        bindings_.handle(event, game_of(world_.content()),
                         points ? simulated_point(simulation_of(world_), pointer) : pointer);
        if (const std::optional<Button> button = std::exchange(bindings_.captured, std::nullopt))
            finish_rebinding(*button, event.device);
    }
    pending_.erase(pending_.begin(), next);
    has_backlog_ = !pending_.empty();
}

bool Session::awaits_binding() const { return wanted_ && shows_rebind_prompt(world_); }

bool Session::wants(Button key) const {
    const std::vector<ButtonBinding>& bindings = controls_in_use(game_of(world_.content()), devices()).buttons;
    return awaits_binding() ||
           std::any_of(bindings.begin(), bindings.end(), [&](const ButtonBinding& one) { return one.button == key; });
}

// The world gets a press of pause, which closes the prompt. So a recording is the same whichever key was chosen.
void Session::finish_rebinding(Button button, Device device) {
    const Game& game = game_of(world_.content());
    // A hot reload may have taken the action away.
    if (can_be_chosen(button) && static_cast<std::size_t>(wanted_->action) < game.controls.actions.size()) {
        Kept settings = settings_;
        choose_binding(settings, {button, wanted_->action, wanted_->player}, game, devices().keyboard);
        store_settings(std::move(settings));
        // The player's hints then show the new binding, even if someone else's gamepad was used to choose it.
        bindings_.devices.players[static_cast<std::size_t>(*wanted_->player)] = device;
    } else if (!is_fixed(button)) {
        return;
    }
    wanted_.reset();
    bindings_.press_and_release(Action::pause);
}

void Session::change_settings(const Event& event) {
    if (event.type == Event::Type::toggle_full_screen) {
        toggle_full_screen();
    } else if (event.type == Event::Type::reset_controls) {
        Kept settings = settings_;
        reset_bindings(settings);
        store_settings(std::move(settings));
    } else if (event.type == Event::Type::rebind) {
        const std::vector<std::string>& actions = game_of(world_.content()).controls.actions;
        const auto action = std::find(actions.begin(), actions.end(), event.name) - actions.begin();
        wanted_ = {{}, static_cast<Action>(action), static_cast<int>(event.value.raw / Number::one) - 1};
    }
}

void Session::toggle_full_screen() {
    window_.toggle_full_screen();
    Kept settings = settings_;
    settings[full_screen_setting] = window_.is_full_screen() ? 1 : 0;
    store_settings(std::move(settings));
}

void Session::store_settings(Kept settings) {
    for (const auto& [name, value] : settings) {
        if (saver_ && settings_[name] != value) saver_->change_setting(name, value);
    }
    settings_ = std::move(settings);
    rebound_content_.reset();
    update_devices();
}

// Refreshes the keyboard's layout, and the player's bindings, which depend on it and on the game.
void Session::update_devices() {
    DevicesInUse& devices = bindings_.devices;
    const KeyboardLayout layout = window_.keyboard_layout();
    if (std::exchange(devices.keyboard, layout) == layout && is_same(rebound_content_, world_.content())) return;
    rebound_content_ = world_.content();
    rebound_ = rebound_controls(settings_, game_of(world_.content()), layout);
    devices.rebound = rebound_ ? &*rebound_ : nullptr;
}

// For a player who wants less flashing, the picture takes at least half a second to go from clear to black, or back.
float Session::shown_darkness() {
    const Simulation& sim = simulation_of(world_);
    const std::chrono::nanoseconds now = window_.now();
    const float most = 2 * std::chrono::duration<float>(now - std::exchange(darkness_time_, now)).count();
    const float wanted = to_float(sim.globals.darkness.now());
    darkness_ =
        darkness_ && flashing_percent(sim) < 100 ? std::clamp(wanted, *darkness_ - most, *darkness_ + most) : wanted;
    return *darkness_;
}

Input Session::take_input() {
    forward_events();
    return bindings_.take(game_of(world_.content()));
}

bool Session::run_due_ticks() {
    const std::chrono::nanoseconds start = window_.now();
    if (awaits_art_) {
        clock_ = FrameClock(start);
        return true;
    }
    const std::chrono::milliseconds hurried(def_.fast_forward ? 100 : 0);
    // Plays the ticks that are due. When fast-forwarding, it then goes on until the time `hurried` has passed.
    for (int due = clock_.advance(start); due > 0 || window_.now() < start + hurried; --due) {
        const std::optional<Input> input = def_.replayed != nullptr ? def_.replayed->next() : take_input();
        if (!input || !play(*input, def_.replayed == nullptr)) return false;
    }
    return true;
}

bool Session::play(const Input& input, bool is_live) {
    bool quits = false;
    runner_.step(input, [&](const World& world) {
        if (slots_ && is_live && !frozen_) slots_->queue_changes(world);
        reload_sounds_and_icon();
        slide_.watch(world, view_);
        if (cues_) cues_->update(audio_frame_of(world));
        for (const Event& event : world.events()) {
            quits = quits || event.type == Event::Type::quit;
            if (is_live) change_settings(event);
        }
    });
    if (runner_.cannot_record() && !std::exchange(warned_about_recording_, true))
        print({{.message = "the recording cannot go on, but play does", .warning = true}});
    // A replay ignores `quit`, because a headless run can record ticks after one.
    return def_.replayed != nullptr ? !runner_.differs() : !quits || !saves_before_quitting();
}

void Session::update_mouse_capture(bool is_allowed) {
    const bool wants = is_allowed && binds_mouse(game_of(world_.content())) && !shows_menu(world_);
    if (wants != bindings_.is_mouse_captured) window_.capture_mouse(bindings_.is_mouse_captured = wants);
    const bool draws_cursor = is_allowed && !wants && game_of(world_.content()).cursor != nullptr;
    const bool was_hidden = bindings_.devices.mouse.has_value();
    bindings_.devices.mouse = draws_cursor ? mouse_ : std::nullopt;
    if (bindings_.devices.mouse.has_value() != was_hidden) window_.hide_cursor(!was_hidden);
}

// A hot reload or a rewind can give the world different content, with different sounds, and another icon.
void Session::reload_sounds_and_icon() {
    const Content& content = world_.content();
    if (is_same(content_, content)) return;
    const std::vector<Sound>& sounds = game_of(content).package.sounds;
    content_ = content;
#ifndef __EMSCRIPTEN__  // A page has its icon in its HTML.
    if (const Image icon = draw_icon(content, 64); !icon.pixels.empty())
        window_.set_icon({.rgba = icon.pixels.data(), .size = {icon.width, icon.height}});
#endif
    // If the sounds are equal, the old content still serves, unless holding it would keep an old atlas in memory.
    if (audio_content_ && &audio_content_->atlas() == &content.atlas() &&
        sounds == game_of(*audio_content_).package.sounds)
        return;
    if (cues_ && !cues_->replace(sounds)) cues_.reset();
    audio_content_ = content;
    if (!cues_ && def_.open_audio && !sounds.empty()) cues_.emplace(sounds, def_.open_audio);
}

// A hot reload or a change of language can give the game another name.
void Session::update_title() {
    const Game& game = game_of(world_.content());
    const std::string& translated = game.package.languages[language_of(simulation_of(world_))].game_name;
    if (const std::string& name = translated.empty() ? game.name : translated; name != title_)
        window_.set_title(title_ = name);
}

// Refreshes the window's title, the keyboard layout and the notices, loads the sounds and the icon on first use,
// and returns the frame's options.
DrawOptions Session::prepare_frame(const Viewport& viewport, float between) {
    if (!content_) reload_sounds_and_icon();
    update_title();
    update_devices();
    bindings_.devices.has_unmapped_pad = window_.now() < pad_notice_end_;
    bindings_.devices.has_failed_save = window_.now() < save_notice_end_;
    view_ = viewport.view;
    between_ = between;
    return {.between = between,
            .overlay = def_.overlay,
            .size = viewport.view,
            .devices = devices(),
            .darkness = shown_darkness()};
}

DrawList& Session::draw(const Viewport& viewport, float between) {
    build_draw_list(world_, prepare_frame(viewport, between), list_);
    return list_;
}

bool Session::show(const Viewport& viewport, const Picture* over) {
    awaits_art_ = def_.has_art && !def_.has_art(list_, slide_.old_list());
    if (awaits_art_) return true;
    const int resolution = best_resolution(list_, {viewport.destination.width, viewport.destination.height});
    raise_resolution(list_, resolution);
    const std::optional<Slide> slide = slide_.arrange(world_, between_, resolution, list_);
    shown_ = display_.show(world_.content(), list_, viewport.destination, over, slide ? &*slide : nullptr);
    return static_cast<bool>(shown_);
}

}  // namespace bestiary::host

bestiary::StartedGame bestiary::start_game(Content content, const StartOptions& options) {
    WorldDef def{.level = options.level.value_or(0),
                 .seed = options.seed.value_or(options.headless ? 0 : std::random_device()())};
    def.title = !options.headless && !options.level;
    if (!options.headless || !options.data.empty()) {
        def.kept = load_kept(content, options.data).or_exit();
        def.saves = host::read_slots(content, options.data).or_exit();
    }
    host::choose_language(model::game_of(content), options, def.kept);
    StartedGame game{World(std::move(content), def), def};
    if (options.start) options.start(game.world);
    return game;
}

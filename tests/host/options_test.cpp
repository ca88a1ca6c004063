// Tests the stock options screens as a player uses them: with keys, buttons and fingers in a fake window.
#include <filesystem>

#include <random>

#include <bestiary/recording.h>

#include "draw/key_hints.h"
#include "host/session.h"
#include "support/fakes.h"
#include "support/stage.h"
#include "support/system.h"
#include "support/touch_screens.h"

namespace bestiary::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// Two players who walk and count their jumps and dashes.
Draft two_dashers(const std::string& keys = "controls.dash = ['c', 'pad.b']") {
    return Draft()
        .game(
            "size = [320, 180]\nenter = ['spawn(one); spawn(two)']\nhud = [{ text = '{key(jump)}' }]\n"
            "controls.p2 = { jump = ['num-0'] }\n" +
            keys)
        .creature("one",
                  "do = ['steer']\non.press.jump = ['emit(jump, player)']\n"
                  "on.press.dash = ['emit(dash, player)']\non.press.left = ['emit(left, player)']")
        .creature("two", "like = 'one'\nplayer = 2");
}

class AtTheControls {
public:
    explicit AtTheControls(const Draft& draft, const WorldDef& def = {}) : world(draft.content(), def) {}

    void wait(int ticks = 2) {
        for (int tick = 0; tick < ticks; ++tick) {
            window.clock += std::chrono::microseconds(16'667);
            session.frame();
        }
    }

    void send(const WindowEvent& event) {
        window.events.emplace_back(window.clock, event);
        wait();
    }

    // Presses and releases a key or a button. Returns what the creatures made of it, as in "jump 1".
    std::vector<std::string> press(const std::string& name, int pad = 0) {
        const Button button = find_button(name).value();
        heard.clear();
        for (const auto type : {WindowEvent::Type::button_down, WindowEvent::Type::button_up})
            send({.type = type,
                  .button = button,
                  .pad = pad,
                  .device = is_on_pad(button) ? Device::xbox : Device::keyboard});
        return heard;
    }

    std::vector<std::string> menu() const {
        std::vector<std::string> texts;
        for (const Placed& placed : lay_out_screen(sim(), sim().screens.back())) {
            if (placed.choice >= 0) texts.push_back(source_of(*placed.element->text));
        }
        return texts;
    }

    // Moves down the menu to the item whose text has these words.
    void select(const std::string& words) {
        for (int presses = 0; presses < 40; ++presses) {
            const OpenScreen& open = sim().screens.back();
            if (source_of(*sim().game->interface.screens[open.id].menu[open.selected].text).find(words) !=
                std::string::npos)
                return;
            press("down");
        }
        FAIL() << "no item " << words << " in " << world.screen();
    }
    void choose(const std::string& words) {
        select(words);
        press("enter");
    }
    void open_controls() {
        press("escape");
        choose("Options");
        choose("Controls");
    }
    void leave_menus() {
        for (int presses = 0; presses < 5 && !world.screen().empty(); ++presses) press("escape");
        EXPECT_EQ(world.screen(), "");
    }
    void rebind(const std::string& item, const std::string& button) {
        open_controls();
        choose(item);
        EXPECT_EQ(world.screen(), "rebind_prompt");
        press(button);
        EXPECT_EQ(world.screen(), "rebinding");
        leave_menus();
    }

    // Returns the label that is drawn for the key hint in the HUD.
    std::string hint() const {
        const Parts parts = draw::labelled_parts(sim(), sim().game->interface.hud.front(), session.devices());
        std::string label;
        for (const std::uint32_t text : *parts.placeholders[0].label) label += source_of(text).substr(1);
        return label;
    }

    const Simulation& sim() const { return simulation_of(world); }
    const std::string& source_of(std::uint32_t text) const {
        return sim().game->package.shaped_texts.texts[text].source;
    }

    // The tests do not look at most frames, and painting them would take most of their time.
    struct UnseenDisplay : Display {
        Result<Done> show(const Content&, const DrawList&, Rect, const Picture*, const Slide*) override {
            return Done{};
        }
    };

    World world;
    FakeWindow window;
    UnseenDisplay display;
    std::vector<std::string> heard;
    Session session{
        world, window, display, {.after_tick = [this](World& played) {
            for (const Event& event : played.events()) {
                if (event.type == Event::Type::emit)
                    heard.push_back(std::string(event.name) + " " + std::to_string(event.value.raw / Number::one));
            }
        }}};
};

TEST(Options, ListsTheActionsThatTheGameUsesUnderTheirNames) {
    AtTheControls game(Draft()
                           .game("enter = ['spawn(one)']\ncontrols = { air_dash = ['c'], cheat = ['k'] }\n"
                                 "action_names = { attack = 'Bomb', cheat = false }")
                           .creature("one", "on.press.attack = ['health += 1']"));
    game.open_controls();
    EXPECT_THAT(game.menu(), ElementsAre("Bomb: {key(attack)}", "Air dash: {key(air_dash)}", "Pause: {key(pause)}",
                                         "Reset all", "Back"));
    // Listing an action does not give a phone a button for it.
    EXPECT_EQ(game.sim().game->controls.touch_buttons.size(), 1U);
    EXPECT_THAT(Draft().game("\naction_names.jmup = 'Hop'").errors(),
                HasSubstr("game.toml:2: no action \"jmup\"; did you"));
    EXPECT_THAT(Draft().game("action_names.jump = 3").errors(), HasSubstr("text, or false"));
}

TEST(Options, ANewKeyReplacesTheOldOnesAndShowsInHints) {
    AtTheControls game(two_dashers());
    game.wait();
    EXPECT_EQ(game.hint(), "Space");
    game.rebind("P1 Jump", "left-shift");
    EXPECT_EQ(game.hint(), "Left Shift");
    EXPECT_THAT(game.press("left-shift"), ElementsAre("jump 1"));
    EXPECT_THAT(game.press("space"), IsEmpty());
    EXPECT_THAT(game.press("z"), IsEmpty());
    EXPECT_THAT(game.press("pad.a"), ElementsAre("jump 1"));

    game.open_controls();
    game.choose("Reset all");
    game.choose("Yes");
    game.leave_menus();
    EXPECT_EQ(game.hint(), "Space");
    EXPECT_THAT(game.press("left-shift"), IsEmpty());
    EXPECT_THAT(game.press("z"), ElementsAre("jump 1"));
}

TEST(Options, AKeyInUseIsTakenOrElseSwapped) {
    AtTheControls game(two_dashers());
    game.rebind("P1 Jump", "a");
    EXPECT_THAT(game.press("a"), ElementsAre("jump 1"));
    EXPECT_THAT(game.press("left"), ElementsAre("left 1"));
    game.rebind("P1 Jump", "num-0");
    EXPECT_THAT(game.press("num-0"), ElementsAre("jump 1"));
    EXPECT_THAT(game.press("a"), ElementsAre("jump 2"));
}

TEST(Options, EachPlayersGamepadHasItsOwnBindings) {
    AtTheControls game(two_dashers());
    game.rebind("P2 Jump", "pad.b");
    EXPECT_THAT(game.press("pad.b", 1), ElementsAre("jump 2"));
    EXPECT_THAT(game.press("pad.a", 1), ElementsAre("dash 2"));
    EXPECT_THAT(game.press("pad.b", 0), ElementsAre("dash 1"));
    EXPECT_THAT(game.press("num-0"), ElementsAre("jump 2"));
}

TEST(Options, ATriggerThatIsStillHeldDoesNotChooseTheItemAgain) {
    AtTheControls game(two_dashers());
    const auto pull = [&](float value) {
        game.send(
            {.type = WindowEvent::Type::stick, .stick = Stick::right_trigger, .value = value, .device = Device::xbox});
    };
    game.open_controls();
    game.choose("P1 Jump");
    for (const float value : {0.5F, 0.8F, 1.0F}) {
        pull(value);
        EXPECT_EQ(game.world.screen(), "rebinding");
    }
    pull(0);
    EXPECT_EQ(game.hint(), "RT");
    game.leave_menus();
    pull(1);
    EXPECT_THAT(game.heard, ElementsAre("jump 1"));
}

TEST(Options, EscapeStartAFingerOrWaitingCancels) {
    AtTheControls game(two_dashers());
    game.open_controls();
    const std::vector<std::function<void()>> ways{
        [&] { game.press("escape"); }, [&] { game.press("pad.start"); }, [&] { game.wait(370); },
        [&] {
            game.send({.type = WindowEvent::Type::button_down, .button = Button::first_mouse, .device = Device::touch});
        }};
    for (const auto& cancel : ways) {
        game.choose("P1 Jump");
        game.send({.type = WindowEvent::Type::button_down, .button = Button::f1});  // It cannot be bound.
        game.send({.type = WindowEvent::Type::button_up, .button = Button::f1});
        EXPECT_EQ(game.world.screen(), "rebind_prompt");
        cancel();
        EXPECT_EQ(game.world.screen(), "rebinding");
    }
    game.leave_menus();
    EXPECT_EQ(game.session.devices().rebound, nullptr);
}

// `rebind` itself works the menus with the arrows, Enter and Escape, so each round shows that they still do.
TEST(Options, NoChoicesLockThePlayerOutOrLeaveAnActionWithoutAKey) {
    AtTheControls game(two_dashers());
    const std::vector<std::string> items{"P1 Move up", "P1 Move down", "P1 Jump", "P1 Dash", "P1 Pause", "P2 Jump"},
        buttons{"enter", "down", "up", "c", "p", "mouse.left", "num-0", "pad.a", "pad.down", "pad.b"};
    std::mt19937 random(7);
    for (int round = 0; round < 25; ++round) {
        game.rebind(items[random() % items.size()], buttons[random() % buttons.size()]);
        for (const ButtonBinding& own : game.sim().game->controls.buttons) {
            EXPECT_TRUE(std::ranges::any_of(game.session.devices().rebound->controls.buttons, [&](const auto& now) {
                return now.action == own.action && now.player == own.player.value_or(0) &&
                       is_on_pad(now.button) == is_on_pad(own.button);
            })) << round;
        }
    }
    for (const char* button : {"pad.start", "pad.down", "pad.down", "pad.a"}) game.press(button);
    EXPECT_EQ(game.world.screen(), "options");
}

TEST(Options, AChosenKeyKeepsItsPlaceOnAFrenchKeyboard) {
    AtTheControls game(two_dashers());
    game.window.layout[static_cast<std::size_t>(*find_button("q"))] = U'a';
    game.window.layout[static_cast<std::size_t>(*find_button("a"))] = U'q';
    game.rebind("P1 Jump", "q");
    EXPECT_EQ(game.hint(), "A");
    EXPECT_THAT(game.press("q"), ElementsAre("jump 1"));
    EXPECT_THAT(game.press("a"), ElementsAre("left 1"));
}

TEST(Options, SettingsOutlastAnUpdateThatAddsAndReordersActions) {
    const std::filesystem::path folder = std::filesystem::path(testing::TempDir()) / "options-kept";
    std::filesystem::remove_all(folder);
    use_data_folder(folder);
    AtTheControls before(two_dashers());
    before.session.start_saving_kept();
    before.rebind("P1 Dash", "k");
    before.press("escape");
    before.choose("Options");
    before.select("Flashing");
    before.press("left");
    before.choose("Full screen");
    ASSERT_TRUE(before.session.finish());

    const Draft update = two_dashers("controls.map = ['m']\ncontrols.dash = ['v']");
    const Kept kept = load_kept(update.content()).or_exit();
    EXPECT_EQ(kept, (Kept{{"camera.flashing", 75}, {"controls.dash.key", 14}, {"window.full_screen", 1}}));
    AtTheControls after(update, {.kept = kept});
    EXPECT_THAT(after.press("k"), ElementsAre("dash 1"));
    EXPECT_THAT(after.press("v"), IsEmpty());
    EXPECT_TRUE(after.window.is_full);
    std::filesystem::remove_all(folder);
}

TEST(Options, StoredBindingsThatMakeNoSenseAreIgnored) {
    const Kept kept{{"controls.jump.key", 264},           {"controls.jump.pad", -3}, {"controls.dash.key", 41},
                    {"controls.left.key", 1'000'000'000}, {"controls.gone.key", 14}, {"controls.p4.jump.key", 14}};
    AtTheControls game(two_dashers(), {.kept = kept});
    game.wait();
    EXPECT_THAT(game.press("space"), ElementsAre("jump 1"));
    EXPECT_EQ(game.session.devices().rebound, nullptr);
}

TEST(Options, ARecordingOfRebindingVerifiesAndChangesNothingWhereItIsReplayed) {
    const std::filesystem::path file = std::filesystem::path(testing::TempDir()) / "options.rec";
    const auto play = [&](const std::string& key) {
        AtTheControls game(two_dashers());
        EXPECT_TRUE(game.session.record({.file = file}));
        game.rebind("P1 Jump", key);
        EXPECT_THAT(game.press(key), ElementsAre("jump 1"));
        game.press("escape");
        game.choose("Options");
        game.choose("Full screen");
        EXPECT_TRUE(game.session.finish());
        return game.world.hash();
    };
    const std::uint64_t hash = play("k");
    EXPECT_EQ(play("right-shift"), hash);

    Recording recording = Recording::open(file).or_exit();
    World world = recording.start(two_dashers().content()).or_exit();
    FakeWindow window;
    AtTheControls::UnseenDisplay display;
    Session session(world, window, display, {.replayed = &recording, .verify = true});
    while (session.frame()) window.clock += std::chrono::milliseconds(100);
    EXPECT_TRUE(session.finish());
    EXPECT_EQ(world.hash(), hash);
    EXPECT_FALSE(window.is_full);
    std::filesystem::remove(file);
}

// Returns the frames of a second in which the screen shakes, and a creature is hit and then blinks.
std::vector<Quad> looks_of_a_hit(const Kept& kept, std::uint64_t& hash) {
    Stage stage(Draft()
                    .game("enter = ['shake(8, 1)']")
                    .creature("one", "health = 5\ninvulnerable = 2\ntint = '#123456'\nteam = 'a'")
                    .creature("thorn", "team = 'b'\nstates.idle.hit = { box = [-20, -20, 40, 40] }"),
                {.kept = kept});
    stage.spawn("one");
    stage.spawn("thorn");
    std::vector<Quad> looks;
    for (int tick = 0; tick < 40; ++tick) {
        stage.run();
        DrawList list;
        build_draw_list(stage.world, {}, list);
        looks.push_back(*std::ranges::find(list.quads, 0x12, [](const Quad& quad) { return quad.tint.r; }));
    }
    hash = stage.world.hash();
    return looks;
}

TEST(Options, NoShakeAndNoFlashingGiveASteadyPictureAndTheSameHash) {
    std::uint64_t usual_hash = 0, calm_hash = 1;
    const std::vector<Quad> usual = looks_of_a_hit({}, usual_hash),
                            calm = looks_of_a_hit({{"camera.shake", 0}, {"camera.flashing", 0}}, calm_hash);
    const auto changes = [](const std::vector<Quad>& looks, auto part) {
        int count = 0;
        for (std::size_t i = 1; i < looks.size(); ++i) count += part(looks[i]) != part(looks[i - 1]) ? 1 : 0;
        return count;
    };
    const auto place = [](const Quad& quad) { return quad.at.x; };
    const auto flash = [](const Quad& quad) { return quad.flash.a; };
    const auto opacity = [](const Quad& quad) { return quad.tint.a; };
    EXPECT_GT(std::min({changes(usual, place), changes(usual, flash), changes(usual, opacity)}), 4);
    EXPECT_EQ(changes(calm, place) + changes(calm, flash), 0);
    EXPECT_EQ(changes(calm, opacity), 1);  // It turns translucent once, to show that it is invulnerable.
    EXPECT_EQ(calm_hash, usual_hash);
}

TEST(Options, LessFlashingSlowsASuddenFade) {
    for (const int flashing : {100, 75}) {
        AtTheControls game(Draft().game("on.press.jump = ['fade(1, 0)']"), {.kept = {{"camera.flashing", flashing}}});
        const auto darkness = [&] { return game.session.draw(game.session.window_viewport(), 1).quads.back().tint.a; };
        game.wait();
        game.press("space");
        EXPECT_NEAR(darkness(), flashing == 100 ? 255 : 30, 10);
        game.wait(30);
        EXPECT_EQ(darkness(), 255);
    }
}

TEST(Options, APhoneLeavesOutRebindingUntilItHasAGamepad) {
    AtTheControls game(two_dashers());
    game.press("escape");
    game.choose("Options");
    const Game& rules = *game.sim().game;
    for (const TouchScreen& device : touch_screens) {
        for (const Device in_use : {Device::touch, Device::xbox}) {
            const DevicesInUse devices{.players = {in_use}};
            const Viewport viewport = fit_viewport(rules, device);
            const TouchLayout layout =
                TouchLayouter(game.sim(), device, viewport, devices).screen(game.sim().screens.back());
            EXPECT_EQ(layout.list.rows, in_use == Device::touch ? 3 : 5);
            EXPECT_EQ(faults_of(rules, layout, device, false), "");
        }
    }
}

TEST(Options, AGamesOwnScreenOfThatNameStaysAsItWas) {
    const std::string own = "screens.options = { show = [{ text = 'Mine' }], on.press.jump = ['close'] }\n";
    AtTheControls game(Draft().game("view = 'first-person'\n" + own +
                                    "screens.pause.menu = ['...', { text = 'Setup', do = ['open(options)'] }]"));
    game.press("escape");
    EXPECT_THAT(game.menu(), ElementsAre("Resume", "Restart", HasSubstr("look_speed"), "Quit", "Setup"));
    game.choose("Setup");
    EXPECT_THAT(game.menu(), IsEmpty());
    game.press("escape");
    EXPECT_EQ(game.world.screen(), "options");

    AtTheControls opened_by_creature(
        Draft().game("enter = ['spawn(sign)']\n" + own).creature("sign", "enter = ['open(options)']"));
    opened_by_creature.wait(4);
    EXPECT_THAT(opened_by_creature.menu(), IsEmpty());
}

TEST(Options, DotsInARuleOfAGamesOwnScreenDoNotBringInTheStockItems) {
    AtTheControls game(Draft().game(
        "enter = ['open(options)']\n"
        "screens.options = { show = [{ text = 'Mine' }], on.press.jump = [\"notify('Bye...'); close\"] }"));
    game.wait(4);
    EXPECT_EQ(game.world.screen(), "options");
    EXPECT_THAT(game.menu(), IsEmpty());
}

TEST(Options, TheScreenCanBeExtendedOrRemoved) {
    AtTheControls extended(
        Draft().game("vars = { camera = 1, rebind = 2 }\n"
                     "screens.options.menu = [{ text = 'Hard', do = ['close'] }, '...']"));
    extended.press("escape");
    extended.choose("Options");
    EXPECT_THAT(extended.menu(),
                ElementsAre("Hard", HasSubstr("shake"), HasSubstr("Flashing"), "Full screen", "Controls", "Back"));

    AtTheControls removed(Draft().game("screens.options = false"),
                          {.title = true, .kept = {{"controls.pause.key", 14}}});
    removed.wait();
    EXPECT_THAT(removed.menu(), ElementsAre("Play", "Quit"));
    EXPECT_EQ(removed.session.devices().rebound, nullptr);
}

TEST(Options, InvertYIsAKeptSetting) {
    AtTheControls game(Draft().game("view = 'first-person'\ncamera.max_pitch = 30"));
    game.press("escape");
    game.choose("Options");
    game.choose("invert_y");
    EXPECT_EQ(game.sim().read(game_slot, VariableId::camera_invert_y), 1);
    EXPECT_THAT(game.sim().game->kept, testing::Contains(VariableId::camera_invert_y));
}

}  // namespace
}  // namespace bestiary::test

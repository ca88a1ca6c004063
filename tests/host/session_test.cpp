// Tests a Session in a fake window, whose clock and input events each test controls.
#include "host/session.h"

#include "language/compile.h"
#include "support/fakes.h"
#include "support/stage.h"

namespace bestiary::test {

using namespace host;
using namespace language;

namespace {

using namespace std::chrono_literals;
using std::chrono::nanoseconds;
using testing::ElementsAre;
using Type = WindowEvent::Type;

Button named(const char* name) { return find_button(name).value(); }

class Running {
public:
    explicit Running(Draft draft, const std::string& keys = "size = [64, 64]") : stage(draft.game(keys)) {}

    void play(nanoseconds span, int rate) {
        const nanoseconds start = window.clock;
        for (int frame = 1; window.clock < start + span; ++frame) {
            window.clock = start + (frame * nanoseconds(1s) + nanoseconds(rate - 1)) / rate;
            left = !session.frame() || left;
        }
    }

    void now(const WindowEvent& event) { window.events.emplace_back(window.clock, event); }

    Stage stage;
    FakeWindow window;
    std::vector<std::string> trace;
    std::function<void()> watch = [] {};
    bool left = false;
    Session session{stage.world, window, window.display, {.after_tick = [this](World& world) {
                        trace.push_back(trace_line(world));
                        for (const Event& event : world.events()) stage.history.push_back({world.tick(), event});
                        watch();
                    }}};
};

TEST(Session, GivesTheWindowTheGamesIcon) {
    Running game(Draft().file("icon.png", png(picture({"g"}))), "icon = 'icon.png'");
    game.play(20ms, 60);
    EXPECT_EQ(game.window.icon_corner, green);
}

Draft listener() {
    return Draft()
        .creature("a", R"toml(
        vars = { presses = 0, releases = 0, right = false, at = "point", tilt = 0 }
        on.press.jump = ["presses += 1"]
        on.release.jump = ["releases += 1"]
        on.tap = ["at = event.point"]
        do = ["right = held(right); tilt = axis(move_x)"]
    )toml")
        .creature("b", "like = 'a'\nplayer = 2");
}

TEST(Session, P1FrameEventsKeepTheirTicksAtAnyDrawRate) {
    for (const int rate : {60, 10}) {
        Running game(Draft().creature("dummy", "team = 'b'\nhealth = 9").creature("a", R"(
            states.idle = { play = "swing", go = ["swing if time >= 0.1"] }
            states.swing.hit = { frames = [3, 3], box = [0, -8, 30, 16] }
            sprite = { file = "sheet.png", frame = [8, 8] , clips.swing = { frames = [0, 5], frame_ms = 50, mode = "once", events = { e = [0, 1, 2, 3, 4, 5] } } })"));
        game.stage.spawn("a", {10, 10});
        game.stage.spawn("dummy", {30, 10});
        game.play(100ms, rate);
        ASSERT_THAT(game.stage.ticks_of(Event::Type::state), ElementsAre(6));
        game.play(1s, rate);
        const std::vector<int> ticks = game.stage.ticks_of(Event::Type::frame);
        EXPECT_THAT(std::vector(ticks.end() - 6, ticks.end()), ElementsAre(6, 9, 12, 15, 18, 21)) << rate;
        EXPECT_THAT(game.stage.ticks_of(Event::Type::hit), ElementsAre(15)) << rate;
    }
}

TEST(Session, P12TheDrawRateChangesNothingAndAStallIsNotMadeUp) {
    std::vector<std::string> first_trace;
    for (const int rate : {30, 60, 144, 240}) {
        SCOPED_TRACE(rate);
        Running game(Draft().creature("a", "body.gravity = 900\ndo = ['push(0, -300) if every(1)']"),
                     "view = 'side'\nsize = [16, 80]");
        const CreatureId id = game.stage.spawn("a", {8, 80});
        Fixed peak;
        game.watch = [&] { peak = std::max(peak, Fixed(80) - game.stage[id].position.y); };
        game.play(10s, rate);
        EXPECT_EQ(game.stage.world.tick(), 600);
        EXPECT_EQ(peak, 50);
        if (first_trace.empty()) first_trace = game.trace;
        EXPECT_TRUE(game.trace == first_trace);

        game.window.clock += 30s;
        game.session.frame();
        EXPECT_EQ(game.stage.world.tick(), 608);
        game.play(1s, rate);
        EXPECT_NEAR(game.stage.world.tick(), 668, 1);
    }
}

TEST(Session, P13ATapShorterThanATickArrivesOnce) {
    for (const int rate : {10, 60, 240}) {
        Running game(listener());
        const CreatureId id = game.stage.spawn("a");
        game.window.events = {{102ms, {Type::button_down, named("space")}}, {106ms, {Type::button_up, named("space")}}};
        game.play(1s, rate);
        EXPECT_EQ(game.stage.number("presses", id), 1) << rate;
        EXPECT_EQ(game.stage.number("releases", id), 1) << rate;
    }
}

TEST(Session, P13LosingFocusReleasesEverything) {
    Running game(listener());
    const CreatureId id = game.stage.spawn("a");
    std::string held;
    game.watch = [&] { held += std::get<bool>(game.stage.variable("right", id).value) ? "1" : "0"; };
    game.now({Type::button_down, named("right")});
    game.play(50ms, 60);
    game.now({Type::focus_lost});
    game.play(50ms, 60);
    game.now({Type::button_down, named("space")});
    game.play(50ms, 60);
    EXPECT_EQ(held, "111000000");
}

TEST(Bindings, AnActionIsHeldWhileAnyOfItsButtonsIs) {
    Running game(listener());
    const CreatureId id = game.stage.spawn("a");
    game.now({Type::button_down, named("space")});
    game.now({Type::button_down, named("z")});
    game.now({Type::button_up, named("space")});
    game.play(100ms, 60);
    EXPECT_EQ(game.stage.number("presses", id), 1);
    EXPECT_EQ(game.stage.number("releases", id), 0);
}

TEST(Bindings, ComeFromTheGameAndKeepPlayersApart) {
    Running game(listener(), "[controls]\njump = ['K', 'pad.b']\np2.jump = ['l']");
    const CreatureId one = game.stage.spawn("a"), two = game.stage.spawn("b");
    const auto presses_after = [&](const char* button, int pad = 0) {
        game.now({.type = Type::button_down, .button = named(button), .pad = pad});
        game.now({.type = Type::button_up, .button = named(button), .pad = pad});
        game.play(50ms, 60);
        return std::vector{game.stage.number("presses", one), game.stage.number("presses", two)};
    };
    EXPECT_THAT(presses_after("space"), ElementsAre(0, 0));
    EXPECT_THAT(presses_after("k"), ElementsAre(1, 0));
    EXPECT_THAT(presses_after("l"), ElementsAre(1, 1));
    EXPECT_THAT(presses_after("pad.b", 1), ElementsAre(1, 2));
    EXPECT_THAT(presses_after("pad.b", 0), ElementsAre(2, 2));
}

TEST(Bindings, AStickHasADeadZoneAndLetsGoWhenUnplugged) {
    Running game(listener());
    const CreatureId id = game.stage.spawn("a");
    const auto tilt_after = [&](const WindowEvent& event) {
        game.now(event);
        game.play(50ms, 60);
        return game.stage.number("tilt", id);
    };
    EXPECT_EQ(tilt_after({.type = Type::stick, .stick = Stick::left_x, .value = 0.15F}), 0);
    EXPECT_EQ(tilt_after({.type = Type::stick, .stick = Stick::left_x, .value = -0.625F}), Number(-0.5));
    EXPECT_EQ(tilt_after({.type = Type::pad_gone}), 0);
}

TEST(Viewport, FitsEachWayAndMapsClicksBack) {
    struct Case {
        std::string keys;
        Size window;
        Rect destination;
        Point click;
        Vec2 place;
    };
    const std::vector<Case> cases = {
        {"", {2000, 1200}, {40, 60, 1920, 1080}, {1000, 600}, {160, 90}},
        {"", {2000, 1200}, {40, 60, 1920, 1080}, {10, 1190}, {0, 179}},
        {"", {160, 160}, {0, 35, 160, 90}, {80, 35}, {160, 0}},
        {"smooth = true", {800, 800}, {0, 175, 800, 450}, {400, 400}, {160, 90}},
        {"fit = 'cover'", {360, 360}, {-140, 0, 640, 360}, {0, 0}, {70, 0}},
        {"fit = 'expand'", {640, 640}, {0, 0, 640, 640}, {0, 0}, {0, -70}},
    };
    for (const Case& each : cases) {
        Running game(listener(), each.keys);
        const CreatureId id = game.stage.spawn("a");
        game.window.size = each.window;
        game.now({.type = Type::button_down, .button = named("mouse.left"), .pixel = each.click});
        game.now({.type = Type::pointer, .pixel = {1, 1}});
        game.play(20ms, 60);
        EXPECT_EQ(game.window.destination, each.destination) << each.keys;
        EXPECT_EQ(std::get<std::optional<Vec2>>(game.stage.variable("at", id).value), each.place) << each.keys;
    }
}

TEST(Session, F1SwitchesTheOverlay) {
    Running game(listener());
    game.stage.spawn("a", {32, 32});
    for (const bool shows_overlay : {true, false}) {
        game.now({Type::button_down, Button::f1});
        game.play(20ms, 60);
        EXPECT_EQ(game.window.shown.at(26, 26) == green, shows_overlay);
    }
}

TEST(Session, EscapeIsTheGamesToBindAndClosingLeaves) {
    Running game(listener(), "controls.jump = ['escape']");
    const CreatureId id = game.stage.spawn("a");
    game.now({Type::button_down, Button::escape});
    game.play(50ms, 60);
    EXPECT_EQ(game.stage.number("presses", id), 1);
    EXPECT_FALSE(game.left);
    game.now({Type::quit});
    EXPECT_FALSE(game.session.frame());
}

TEST(Session, HidingTheWindowPausesButNeverUnpauses) {
    Running game(listener());
    for (int time = 0; time < 2; ++time) {
        game.now({Type::hidden});
        game.now({Type::hidden});
        game.play(100ms, 60);
        EXPECT_EQ(game.stage.world.screen(), "pause");
    }
}

TEST(Session, AnOnScreenButtonHoldsItsActionWhateverTheBindings) {
    Running game(listener(), "size = [64, 64]\ncontrols.jump = []");
    const CreatureId first = game.stage.spawn("a", {0, 0}), second = game.stage.spawn("b", {0, 0});
    game.now({Type::button_down, offset(Button::first_touch, static_cast<int>(Action::jump))});
    game.now({Type::pad_gone});
    game.play(100ms, 60);
    EXPECT_EQ(game.stage.number("presses", first), 1);
    EXPECT_EQ(game.stage.number("releases", first), 0);
    EXPECT_EQ(game.stage.number("presses", second), 0);
}

TEST(Session, NoTickFollowsAQuit) {
    Running game(listener());
    inject(game.stage.world, {.type = Event::Type::quit});
    game.window.clock += 100ms;
    EXPECT_FALSE(game.session.frame());
    EXPECT_EQ(game.stage.world.tick(), 1);
}

TEST(Session, AMenuTakesThePressesOfOneSlowFrameInTheirOrder) {
    const auto chosen_by = [](const std::vector<const char*>& keys) {
        Running game(Draft(), R"toml(
            vars.chosen = 0
            on.level = ["open(ask)"]
            screens.ask.menu = [{ text = "A", do = ["chosen = 1; close"] }, { text = "B", do = ["chosen = 2; close"] },
                                { text = "C", do = ["chosen = 3; close"] }])toml");
        game.play(1s, 60);
        for (const char* key : keys) {
            game.now({Type::button_down, named(key)});
            game.now({Type::button_up, named(key)});
        }
        game.play(1s, 10);
        return std::get<Number>(game.stage.world.game_variables().front().value);
    };
    EXPECT_EQ(chosen_by({"enter", "down"}), 1);
    EXPECT_EQ(chosen_by({"down", "enter"}), 2);
    EXPECT_EQ(chosen_by({"down", "down", "enter"}), 3);
}

TEST(Session, SoDoesTheMenuThatOneOfThemOpens) {
    const auto screen_after = [](const std::vector<const char*>& keys) {
        Running game{Draft()};
        game.play(1s, 60);
        for (const char* key : keys) {
            game.now({Type::button_down, named(key)});
            game.now({Type::button_up, named(key)});
        }
        game.play(1s, 10);
        return game.left ? "left" : std::string(game.stage.world.screen());
    };
    EXPECT_EQ(screen_after({"escape", "escape"}), "");
    EXPECT_EQ(screen_after({"escape", "enter"}), "");
    EXPECT_EQ(screen_after({"escape", "escape", "down", "escape"}), "pause");
    EXPECT_EQ(screen_after({"escape", "up", "enter", "down", "enter"}), "left");
}

TEST(Session, SoundsReachAnAudioThatOpensOnlyIfTheGameHasAny) {
    const Content silent = listener().content();
    Package package = game_of(silent).package;
    package.sounds.push_back({"bite", ""});
    for (const Content& content : {silent, compile_game(package, {}).or_exit()}) {
        World world(content);
        FakeWindow window;
        FakeAudio ear;
        Session session(world, window, window.display, {.open_audio = ear.opener()});
        inject(world, {.type = Event::Type::sound, .name = "bite", .value = 1});
        window.clock += 100ms;
        session.frame();
        EXPECT_EQ(ear.opened, game_of(content).package.sounds.empty() ? 0 : 1);
        EXPECT_EQ(ear.cues.size(), ear.opened);
    }
}

TEST(Session, AReplayIgnoresTheDevicesAndEndsWithItsRecordingOrOnEscape) {
    const Folder folder;
    const Content content = listener().level({"@.."}, "", "'@' = 'a'").content();
    World played(content);
    FakeWindow window;
    {
        Session session(played, window, window.display, {});
        ASSERT_TRUE(session.record({.file = folder / "r"}));
        window.events = {{200ms, {Type::button_down, named("space")}}, {1500ms, {Type::quit}}};
        while (session.frame()) window.clock += 7ms;
    }
    Recording recording = Recording::open(folder / "r").or_exit();
    for (const char* key : {"right", "escape"}) {
        World world = recording.start(content).or_exit();
        window.clock = {};
        window.events = {{1s, {Type::button_down, named(key)}}};
        Session session(world, window, window.display, {.replayed = &recording, .verify = true});
        while (session.frame()) window.clock += 100ms;
        EXPECT_TRUE(session.finish());
        EXPECT_EQ(world.tick(), named(key) == Button::escape ? 54 : played.tick());
        EXPECT_EQ(world.hash() == played.hash(), named(key) != Button::escape);
    }
}

TEST(Overload, EachLimitIsOneWarning) {
    World world(listener().content());
    const auto overload = [](World& overloaded) {
        for (const char* limit : {"spawns", "spawns", "messages"})
            inject(overloaded, {.type = Event::Type::overload, .name = limit});
    };
    testing::internal::CaptureStderr();
    EXPECT_TRUE(play_headless(world, {.ticks = 5, .after_tick = overload}));
    EXPECT_EQ(testing::internal::GetCapturedStderr(),
              "warning: in tick 2 the rules passed the limit on spawns, and the rest was dropped\n"
              "warning: in tick 2 the rules passed the limit on messages, and the rest was dropped\n");
}

TEST(Mouse, TurnsTheViewByAllOfItsMotionAndIsLetGoForAMenu) {
    Running game(Draft().creature("hero", "like = 'player'"), "view = 'first-person'\nsize = [64, 64]");
    const CreatureId hero = game.stage.spawn("hero", {32, 32});
    game.play(100ms, 60);
    EXPECT_TRUE(game.window.has_mouse);
    // In one jerk, and then in crumbs that are each too small for an axis.
    game.now({.type = Type::motion, .value = 630});
    for (int i = 0; i < 100; ++i) {
        game.now({.type = Type::motion, .value = 0.1F});
        game.play(17ms, 240);
    }
    EXPECT_NEAR(game.stage[hero].facing.in_degrees(), 90, 0.1);

    game.now({.type = Type::button_down, .button = named("escape")});
    game.play(100ms, 60);
    EXPECT_FALSE(game.window.has_mouse);
}

TEST(Mouse, LooksUpAndDownAsFastAsItTurns) {
    Running game(Draft().creature("hero", "like = 'player'"),
                 "view = 'first-person'\nsize = [64, 64]\ncamera.max_pitch = 30\nvars.pitch = 0\n"
                 "do = ['pitch = camera.pitch']");
    const CreatureId hero = game.stage.spawn("hero", {32, 32});
    game.play(100ms, 60);
    game.now({.type = Type::motion, .value = 80, .value_y = -80});
    game.play(100ms, 60);
    EXPECT_EQ(game.stage[hero].facing.in_degrees(), 11.25);
    EXPECT_EQ(game.stage.number("pitch").to_double(), 11.25);
}

}  // namespace
}  // namespace bestiary::test

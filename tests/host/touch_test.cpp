// Tests the interface on a touch screen: its sizes, and what the simulation hears of a finger.
#include <bestiary/renderer.h>

#include "host/session.h"
#include "support/fakes.h"
#include "support/stage.h"
#include "support/touch_screens.h"

namespace bestiary::test {
namespace {

constexpr Color lit_plate{255, 0, 255, 255}, plain_plate{0, 255, 255, 255};

// A game on a touch screen. The tests find its buttons as a player does, by looking at what is drawn.
class Handheld {
public:
    Handheld(const std::string& keys, const TouchScreen& device, Draft draft = {})
        : stage(draft.game("menus = { chosen_plate = '#ff00ff', plate = '#00ffff' }\n" + keys)) {
        window.size = device.size;
        window.device = device;
        wait();
    }

    void wait() {
        for (int frame = 0; frame < 3; ++frame) {
            window.clock += std::chrono::milliseconds(17);
            session.frame();
        }
    }

    void send(WindowEvent::Type type, Point at = {}, Button button = Button::first_mouse) {
        window.events.emplace_back(window.clock, WindowEvent{.type = type, .button = button, .pixel = at});
        wait();
    }

    void drag(Point from, Point to) {
        send(WindowEvent::Type::pointer, from);
        send(WindowEvent::Type::button_down, from);
        send(WindowEvent::Type::pointer, to);
        send(WindowEvent::Type::button_up, to);
    }
    void tap(Point at) { drag(at, at); }

    void press(const char* key) {
        send(WindowEvent::Type::button_down, {}, *find_button(key));
        send(WindowEvent::Type::button_up, {}, *find_button(key));
    }

    // Returns the box around all plates of this colour.
    Rect drawn(Color plate) const {
        std::optional<Rect> all;
        for (const Quad& quad : front.quads) {
            const Rect box{static_cast<int>(quad.at.x), static_cast<int>(quad.at.y), static_cast<int>(quad.scale.x),
                           static_cast<int>(quad.scale.y)};
            if (quad.picture == PictureId::none && quad.tint == plate) all = bounding_box(all.value_or(box), box);
        }
        return all.value_or(Rect{});
    }

    struct TouchWindow : FakeWindow {
        std::optional<TouchScreen> touch_screen() const override { return device; }
        std::optional<TouchScreen> device;
    };

    Stage stage;
    TouchWindow window;
    DrawList front;
    Session session{stage.world, window, window.display, {.front = &front}};
};

// A game that is showing a menu of so many items. Choosing one sets `chosen` to its number, from 1.
std::string menu_game(int items, const std::string& size = "[320, 180]") {
    std::string keys = "size = " + size + "\nvars = { chosen = 0 }\ndo = ['open(list)']\n";
    for (int i = 1; i <= items; ++i)
        keys += "[[screens.list.menu]]\ntext = 'Item'\ndo = ['chosen = " + std::to_string(i) + "']\n";
    return keys;
}

TEST(TouchScreen, ATapChoosesTheItemThatIsDrawnUnderItAtAnySizeOfGame) {
    for (const TouchScreen& device : touch_screens) {
        for (const char* size : {"[64, 64]", "[320, 180]", "[180, 320]", "[1280, 720]"}) {
            SCOPED_TRACE(testing::Message() << size << " on " << device.size.width);
            Handheld game(menu_game(2, size), device);
            const Rect first = game.drawn(lit_plate), second = game.drawn(plain_plate);
            EXPECT_GE(first.height, 44 * device.pixels_per_point - 1);
            game.tap({right_of(second) - 2, bottom_of(second) - 2});
            EXPECT_EQ(game.stage.number("chosen"), 2);
            game.tap({first.x + 1, first.y + 1});
            EXPECT_EQ(game.stage.number("chosen"), 1);
        }
    }
}

TEST(TouchScreen, AFingerThatSlidesOffAnItemChoosesNothing) {
    Handheld game(menu_game(2), upright_phone);
    game.drag(middle_of(game.drawn(lit_plate)), middle_of(game.drawn(plain_plate)));
    EXPECT_EQ(game.stage.number("chosen"), 0);
}

TEST(TouchScreen, EachHalfOfASettingIsATarget) {
    Handheld game(R"toml(vars = { volume = 5 }
        do = ["open(list)"]
        screens.list.menu = [{ text = "i", less = ["volume -= 1"], more = ["volume += 10"] }]
        size = [64, 64])toml",
                  upright_phone);
    const Rect box = game.drawn(lit_plate);
    game.tap({box.x + 44 * 3 - 2, box.y + 20});
    game.tap({right_of(box) - 44 * 3 + 2, box.y + 20});
    EXPECT_EQ(game.stage.number("volume"), 14);
}

TEST(TouchScreen, ALongMenuScrollsToItsLastItemAndADragChoosesNothing) {
    Handheld game(menu_game(20), sideways_phone);
    const Point start = middle_of(game.drawn(lit_plate));
    EXPECT_GT(bottom_of(game.drawn(plain_plate)), sideways_phone.size.height);
    for (int swipe = 0; swipe < 4; ++swipe) game.drag({start.x, 1000}, {start.x, 100});
    EXPECT_EQ(game.stage.number("chosen"), 0);
    const int end = std::max(bottom_of(game.drawn(plain_plate)), bottom_of(game.drawn(lit_plate)));
    EXPECT_LE(end, bottom_of(sideways_phone.safe));
    game.tap({start.x, end - 10});
    EXPECT_EQ(game.stage.number("chosen"), 20);
}

TEST(TouchScreen, ALongMenuFollowsTheSelectionOfAGamepad) {
    Handheld game(menu_game(20), sideways_phone);
    for (const char* key : {"pad.up", "pad.down"}) {
        game.press(key);
        const Rect selected = game.drawn(lit_plate);
        EXPECT_EQ(intersection(selected, sideways_phone.safe), selected) << key;
    }
}

// A game that is showing a menu for a table of 60 rows, over an item that stays in place.
std::string table_game(const std::string& item_keys) {
    std::string keys =
        "size = [320, 180]\nvars = { chosen = 0 }\nenter = ['open(list)']\nscreens.list.menu = [{ each = 'items', "
        "text = 'Item', do = ['chosen = it.index + 1']" +
        item_keys + " }, { text = 'Leave', panel = '#123456' }]\n";
    for (int i = 0; i < 60; ++i) keys += "tables.items.r" + std::to_string(i) + " = {}\n";
    return keys;
}

TEST(TouchScreen, ATablesListScrollsUnderAFingerAndItsTapsPlayAnywhere) {
    for (const char* item_keys : {"", ", columns = 3"}) {
        for (const TouchScreen& device : {upright_phone, sideways_phone}) {
            Handheld game(table_game(item_keys), device);
            const Simulation& sim = simulation_of(game.stage.world);
            const TouchLayouter layouter(sim, device, fit_viewport(*sim.game, device), {});
            EXPECT_EQ(faults_of(*sim.game, layouter.screen(sim.screens.back()), device, false), "");
            const Rect leave = game.drawn({0x12, 0x34, 0x56, 255});
            for (int swipe = 0; swipe < 12; ++swipe) game.drag({5, 1100}, {5, 100});
            EXPECT_EQ(game.stage.number("chosen"), 0);
            EXPECT_EQ(game.drawn({0x12, 0x34, 0x56, 255}), leave);
            const Rect list = game.drawn(plain_plate);
            game.tap({right_of(list) - 20, bottom_of(list) - 20});
            EXPECT_EQ(game.stage.number("chosen"), 60);

            Stage elsewhere(Draft().game(table_game(item_keys)));
            elsewhere.run(2);
            elsewhere.player().tap(sim.globals.menu_pointer);
            elsewhere.run();
            EXPECT_EQ(elsewhere.number("chosen"), 60);
        }
    }
}

TEST(TouchScreen, TheMouseWheelScrollsOnlyAMenuThatIsTooLong) {
    for (const int items : {2, 20}) {
        Handheld game("on.tap = ['chosen = 99']\n" + menu_game(items), tablet);
        game.window.device.reset();
        game.wait();
        game.window.events.emplace_back(game.window.clock, WindowEvent{.type = WindowEvent::Type::wheel, .value = -1});
        game.wait();
        EXPECT_EQ(simulation_of(game.stage.world).screens.back().scroll, items == 20 ? 1 : 0);
        EXPECT_EQ(game.stage.number("chosen"), 0);
    }
}

TEST(TouchScreen, AHudButtonMovesClearOfTheControlsAndIsDeadWhereItWas) {
    Handheld game(R"(size = [320, 180]
        vars = { uses = 0, taps = 0 }
        on.tap = ["taps += 1"]
        hud = [{ text = "Use", at = "bottom-right", do = ["uses += 1"] }])",
                  sideways_phone);
    const Simulation& sim = simulation_of(game.stage.world);
    const Rect button = game.drawn(plain_plate), picture = fit_viewport(*sim.game, sideways_phone).destination;
    for (const Rect& control : sideways_phone.controls) EXPECT_FALSE(intersect(button, control));
    game.tap(middle_of(button));
    const Point simulated = middle_of(lay_out_hud(sim).begin()->box);
    game.tap({picture.x + simulated.x * picture.width / 320, picture.y + simulated.y * picture.height / 180});
    EXPECT_EQ(game.stage.number("uses"), 1);
    EXPECT_EQ(game.stage.number("taps"), 1);
}

TEST(TouchScreen, OversizedTextsBarsAndPicturesAreMadeToFit) {
    const Stage stage(Draft().game(R"(size = [1280, 720]
        fonts.text.size = 10
        hud = [
            { text = "A very long hint, which is far wider than any phone once its letters can be read at all, so it has to wrap over several lines" },
            { text = "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW", at = "top" },
            { bar = 1, size = [1200, 10], text = "Level {12345}", at = "bottom" },
            { icon = { file = "sheet.png", frame = [8, 8] }, count = 50, at = "bottom-left" },
            { icon = { file = "sheet.png", frame = [8, 8] }, count = 40, text = "Lives", at = "bottom-right" },
        ])"));
    const Simulation& sim = simulation_of(stage.world);
    for (const TouchScreen& device : touch_screens) {
        const TouchLayout layout = TouchLayouter(sim, device, fit_viewport(*sim.game, device), {}).hud();
        EXPECT_EQ(layout.elements.size(), 5);
        EXPECT_EQ(faults_of(*sim.game, layout, device, true), "") << device.size.width;
    }
}

TEST(TouchScreen, SpeechIsReadableAndClearOfTheControls) {
    Handheld game("size = [1280, 720]\nfonts.text.size = 10", sideways_phone,
                  Draft().creature("a", "states.idle.say = 'Hello'"));
    game.stage.spawn("a", {100, 700});
    game.wait();
    const Rect bubble = game.drawn(plain_plate);
    EXPECT_GE(bubble.height, 16 * 3);
    EXPECT_FALSE(intersect(bubble, sideways_phone.controls.front()));
}

TEST(TouchScreen, TheUsualInterfaceReturnsWhenTheWindowIsNoLongerTouched) {
    Handheld game(menu_game(1), tablet);
    EXPECT_EQ(std::count(game.window.shown.pixels.begin(), game.window.shown.pixels.end(), lit_plate), 0);
    game.window.device.reset();
    game.wait();
    EXPECT_GT(std::count(game.window.shown.pixels.begin(), game.window.shown.pixels.end(), lit_plate), 0);
    EXPECT_TRUE(game.front.quads.empty());
}

TEST(TouchScreen, ThePictureFillsAPhoneAndAWideGameAsksToBeTurned) {
    const Content wide = Draft().game("size = [320, 180]").content(),
                  tall = Draft().game("size = [180, 320]").content();
    const Rect upright = fit_viewport(game_of(wide), upright_phone).destination;
    EXPECT_EQ(upright.width, 1170);
    for (const Rect& control : upright_phone.controls) EXPECT_FALSE(intersect(upright, control));
    EXPECT_EQ(fit_viewport(game_of(wide), sideways_phone).destination, (Rect{226, 0, 2080, 1170}));

    EXPECT_TRUE(is_better_turned(game_of(wide), upright_phone));
    EXPECT_FALSE(is_better_turned(game_of(wide), sideways_phone));
    EXPECT_TRUE(is_better_turned(game_of(tall), sideways_phone));
    EXPECT_FALSE(is_better_turned(game_of(tall), upright_phone));
    EXPECT_FALSE(is_better_turned(game_of(wide), touch_screens.back()));
}

TEST(Viewport, PixelArtIsAsLargeAtAnyDisplayScale) {
    const Content content = Draft().game("size = [320, 180]").content();
    const auto shown = [&](Size window, double scale) {
        return fit_viewport(game_of(content), window, scale).destination;
    };
    EXPECT_EQ(shown({1200, 675}, 1.25), (Rect{0, 0, 1200, 675}));
    EXPECT_EQ(shown({1440, 810}, 1.5), (Rect{0, 0, 1440, 810}));
    EXPECT_EQ(shown({1680, 945}, 1.75), (Rect{0, 0, 1680, 945}));
    EXPECT_EQ(shown({1277, 718}, 1.33).height, 718);
    EXPECT_EQ(shown({1250, 750}, 1.25), (Rect{25, 37, 1200, 675}));
    EXPECT_EQ(shown({1920, 1080}, 1.25), (Rect{0, 0, 1920, 1080}));
    EXPECT_EQ(shown({2000, 1200}, 2), (Rect{40, 60, 1920, 1080}));
    EXPECT_EQ(shown({1200, 700}, 1), (Rect{120, 80, 960, 540}));
    EXPECT_EQ(shown({480, 270}, 1), (Rect{0, 0, 480, 270}));
    // The software renderer would make some of the pixels wider than others.
    EXPECT_EQ(fit_viewport(game_of(content), Size{1200, 675}).destination, (Rect{120, 67, 960, 540}));
}

TEST(Session, OneAbsencePressesPauseOnceHoweverOftenItIsReported) {
    Handheld game("vars = { presses = 0 }\non.press.pause = ['presses += 1']", tablet);
    game.send(WindowEvent::Type::hidden);
    game.send(WindowEvent::Type::hidden);
    EXPECT_EQ(game.stage.number("presses"), 1);
    game.press("space");
    game.send(WindowEvent::Type::hidden);
    EXPECT_EQ(game.stage.number("presses"), 2);
}

}  // namespace
}  // namespace bestiary::test

// Tests the word `aim` and the game's own cursor, from a window's events to the rules, recordings and pixels.
#include <bestiary/draw.h>

#include "history/recording/format.h"
#include "host/desktop/input_script.h"
#include "host/session.h"
#include "support/fakes.h"
#include "support/stage.h"

namespace bestiary::test {

using namespace host;

namespace {

Draft aiming_game(const std::string& keys = "") {
    return Draft()
        .game("size = [320, 200]\n" + keys)
        .file("cross.png", png(picture({"ggg", "ggg", "ggg"})))
        .creature("hero", R"toml(
            team = "players"
            vars = { aimed = 0 }
            on.press.attack = ["emit(fire)"]
            do = ["steer", "facing = aim", "aimed = aim"])toml")
        .creature("second", "like = 'hero'\nplayer = 2")
        .creature("gun", "rides = [30, 0]\nvars = { aimed = 0 }\ndo = ['aimed = aim']");
}

// A window of the game's own size, with the hero at (100, 100).
class AimingPlayer {
public:
    explicit AimingPlayer(const std::string& keys = "") : stage(aiming_game(keys)) { window.size = {320, 200}; }

    void send(const WindowEvent& event) { window.events.emplace_back(window.clock, event); }
    void point(Point at) { send({.type = WindowEvent::Type::pointer, .pixel = at}); }
    void push(float x, float y, int pad = 0) {
        for (const auto& [stick, value] : {std::pair(Stick::right_x, x), std::pair(Stick::right_y, y)})
            send(
                {.type = WindowEvent::Type::stick, .stick = stick, .value = value, .pad = pad, .device = Device::xbox});
    }
    void key(const char* name, bool is_down) {
        send({is_down ? WindowEvent::Type::button_down : WindowEvent::Type::button_up, find_button(name).value()});
    }
    // Plays a few ticks, and returns the hero's aim.
    double play() {
        window.clock += std::chrono::milliseconds(51);
        session.frame();
        return stage.number("aimed", hero).to_double();
    }
    bool shows_cursor_at(int x, int y) {
        return window.shown.at(x - 1, y - 1) == green && window.shown.at(x + 1, y + 1) == green;
    }

    Stage stage;
    CreatureId hero = stage.spawn("hero");
    FakeWindow window;
    Session session{stage.world, window, window.display, {}};
};

TEST(Aiming, FollowsWhicheverDeviceWasUsedLastAndStaysWhenTheStickIsLetGo) {
    AimingPlayer player;
    player.point({100, 20});
    EXPECT_NEAR(player.play(), 270, 0.1);
    player.push(-0.7F, 0.7F);
    EXPECT_NEAR(player.play(), 135, 0.1);
    player.push(0, 0);
    EXPECT_NEAR(player.play(), 135, 0.1);
    player.push(0.3F, -0.3F);  // The stick springs past the centre.
    EXPECT_NEAR(player.play(), 135, 0.1);
    player.point({150, 150});
    EXPECT_NEAR(player.play(), 45, 0.1);
}

TEST(Aiming, WithKeysAloneItIsTheWayThatThePlayerWalksOrLastWalked) {
    AimingPlayer player;
    for (const auto& [key, degrees] : {std::pair("s", 90), std::pair("a", 180)}) {
        player.key(key, true);
        EXPECT_NEAR(player.play(), degrees, 0.1);
        player.key(key, false);
        EXPECT_NEAR(player.play(), degrees, 0.1);
    }
}

TEST(Aiming, MovingTheMouseInAMenuDoesNotAim) {
    AimingPlayer player;
    for (const bool opens : {true, false}) {
        if (!opens) player.point({5, 5});
        player.key("escape", true);
        player.key("escape", false);
        player.play();
        EXPECT_EQ(player.stage.world.screen(), opens ? "pause" : "");
    }
    EXPECT_EQ(player.play(), 0);
}

TEST(Aiming, EachPlayerHasTheirOwn) {
    AimingPlayer player;
    const CreatureId second = player.stage.spawn("second", {140, 100});
    player.point({20, 100});
    player.push(0, 1, 1);
    EXPECT_NEAR(player.play(), 180, 0.1);
    EXPECT_NEAR(player.stage.number("aimed", second).to_double(), 90, 0.1);
    EXPECT_THAT(trace_line(player.stage.world), testing::HasSubstr(R"("aim":90})"));
}

TEST(DropIn, TheOnlyGamepadIsTheSecondPlayersIfTheFirstBeganWithKeys) {
    for (const bool drops_in : {true, false}) {
        for (const bool begins_with_keys : {true, false}) {
            AimingPlayer player(drops_in ? "drop_in = true" : "");
            if (!begins_with_keys) player.push(1, 0);
            player.key("x", true);
            player.push(0, 1);
            EXPECT_NEAR(player.play(), drops_in && begins_with_keys ? 0 : 90, 0.1);
            const PlayerInput& second = simulation_of(player.stage.world).globals.input.players[1];
            EXPECT_EQ(second.aiming == Aiming::stick, drops_in && begins_with_keys);
        }
    }
}

TEST(Aiming, AStickPointsTheSameWayOnTheScreenInEveryView) {
    for (const char* view : {"top", "side", "isometric"}) {
        Stage stage(aiming_game(std::string("view = '") + view + "'"));
        const CreatureId hero = stage.spawn("hero");
        for (const int degrees : {30, 90, 200}) {
            stage.player().aim_along(Angle::degrees(degrees));
            stage.run();
            const Vec2 on_ground = unit_vector(Angle::degrees(stage.number("aimed", hero))) * 100;
            const Vec2 shown = simulation_of(stage.world).level().projection().vector_shown(on_ground);
            EXPECT_NEAR(angle_of(shown).in_degrees(), degrees, 0.2) << view;
        }
    }
}

TEST(Aiming, InTheFirstPersonItIsWhereThePlayerLooks) {
    Stage stage(aiming_game("view = 'first-person'"));
    const CreatureId hero = stage.spawn("hero", {100, 100}, 90);
    stage.player().aim_along(Angle::degrees(10));
    stage.hold(Action::down, 2);
    EXPECT_EQ(stage.number("aimed", hero), 90);
    EXPECT_FALSE(game_of(stage.world.content()).controls.has_touch_aim);
}

TEST(Aiming, ARiderHasItsOwnersAim) {
    Stage stage(aiming_game().creature("armed", "like = 'hero'\nenter = ['spawn(gun)']"));
    stage.spawn("armed");
    stage.player().aim_at({110, 110});
    stage.run(3);
    EXPECT_NEAR(stage.number("aimed", stage.first("gun")).to_double(), 45, 0.1);
}

TEST(Aiming, ARiderOfARiderHasTheAimOfTheOneWhoCarriesBoth) {
    Stage stage(aiming_game()
                    .creature("armed", "like = 'hero'\nenter = ['spawn(arm)']")
                    .creature("arm", "rides = [20, 0]\nenter = ['spawn(gun)']"));
    stage.spawn("armed");
    stage.player().aim_at({110, 110});
    stage.run(5);
    EXPECT_NEAR(stage.number("aimed", stage.first("gun")).to_double(), 45, 0.1);
}

TEST(Aiming, TheStockPlayerFacesItsAimWhileItWalksAway) {
    Stage stage(aiming_game().creature("walker", R"toml(
        like = "player"
        states."idle, walk, air".do = ["...", "facing = aim"])toml"));
    const CreatureId walker = stage.spawn("walker");
    stage.player().aim_at({300, 100});
    stage.hold(Action::left, 20);
    EXPECT_LT(stage[walker].position.x, 80);
    EXPECT_EQ(stage[walker].facing, Angle{});
}

TEST(Aiming, AGamesOwnAimKeepsItsMeaning) {
    Stage stage(Draft().creature("a", "vars = { aim = 7, seen = 0 }\ndo = ['seen = aim']"));
    const CreatureId a = stage.spawn("a");
    stage.run();
    EXPECT_EQ(stage.number("seen", a), 7);
    EXPECT_FALSE(game_of(stage.world.content()).controls.has_touch_aim);
}

TEST(Aiming, ATouchScreensSecondStickTakesThePlaceOfTheButtonThatItFires) {
    const auto controls = [](const std::string& keys) { return game_of(aiming_game(keys).content()).controls; };
    EXPECT_TRUE(controls("").has_touch_aim);
    EXPECT_EQ(controls("").touch_fire, Action::attack);
    EXPECT_TRUE(controls("").touch_buttons.empty());
    EXPECT_EQ(controls("touch.fire = 'none'").touch_buttons.size(), 1);
    EXPECT_EQ(controls("touch.aim = false").touch_buttons.size(), 1);
    EXPECT_THAT(aiming_game("touch.fire = 'atack'").errors(), testing::HasSubstr(R"(did you mean "attack"?)"));
}

std::vector<Input> varied_aims() {
    std::vector<Input> inputs(60);
    for (std::size_t tick = 1; tick < inputs.size(); ++tick) {
        PlayerInput& player = (inputs[tick] = inputs[tick - 1]).players[tick % 2];
        if (tick % 3 == 0) player.aim = {static_cast<std::uint16_t>(tick * 12'347)};
        if (tick % 5 < 2) player.pointer = {static_cast<int>(tick), 3};
        player.aiming = static_cast<Aiming>(tick / 4 % 3);
    }
    return inputs;
}

TEST(Aiming, AnInputsFileAndARecordingGiveItBackExactly) {
    const std::vector<Input> inputs = varied_aims();
    for (const Content& content : {aiming_game().content(), Draft().content()}) {
        std::string text;
        for (const std::string& line : InputScript::lines_for(inputs, content)) text += line + "\n";
        InputScript script = InputScript::parse(text, "in.txt", content).or_exit();
        for (int tick = 1; tick <= 60; ++tick) EXPECT_TRUE(script.input_for(tick) == inputs[tick - 1]) << tick;
    }
    namespace format = history::recording;
    format::Block written, read;
    written.ticks = inputs.size();
    std::copy(inputs.begin(), inputs.end(), written.inputs.begin());
    format::BlockChain writing, reading;
    const std::string bytes = format::write_block(written, writing);
    ByteReader in{bytes};
    EXPECT_EQ(format::read_block(in, read, reading), format::BlockState::whole);
    EXPECT_TRUE(read.inputs == written.inputs);
}

TEST(Aiming, AnInputsFileRefusesWhatIsNoDirection) {
    for (const char* line : {"1 aim", "1 aim left", "1 aim 45x", "1 aim 361", "1 aim nan"}) {
        EXPECT_THAT(to_string(InputScript::parse(line, "in.txt", Draft().content()).problems()),
                    testing::HasSubstr("aim needs degrees"));
    }
}

TEST(Cursor, FollowsTheMouseBetweenTicksAndOverMenus) {
    AimingPlayer player("cursor = 'cross.png'");
    player.play();
    EXPECT_FALSE(player.window.is_cursor_hidden);
    const std::int64_t tick = player.stage.world.tick();
    player.point({200, 50});
    player.session.frame();
    EXPECT_EQ(player.stage.world.tick(), tick);
    EXPECT_TRUE(player.shows_cursor_at(200, 50));
    EXPECT_TRUE(player.window.is_cursor_hidden);

    player.key("escape", true);
    player.play();
    player.point({160, 100});
    player.play();
    EXPECT_EQ(player.stage.world.screen(), "pause");
    EXPECT_TRUE(player.shows_cursor_at(160, 100));
}

TEST(Cursor, StandsAheadOfAPlayerWhoAimsWithAStick) {
    AimingPlayer player("cursor = 'cross.png'\ntile = 10");
    player.point({200, 50});
    player.push(0, 1);
    player.play();
    EXPECT_TRUE(player.shows_cursor_at(100, 130));
    EXPECT_FALSE(player.shows_cursor_at(200, 50));
}

TEST(Cursor, TheSystemsIsShownInTheBarsAndInAGameWithNone) {
    AimingPlayer barred("cursor = 'cross.png'"), plain;
    barred.window.size = {400, 200};
    for (const int x : {200, 10}) {
        for (AimingPlayer* player : {&barred, &plain}) {
            player->point({x, 50});
            player->play();
        }
        EXPECT_EQ(barred.window.is_cursor_hidden, x == 200);
        EXPECT_FALSE(plain.window.is_cursor_hidden);
    }
}

}  // namespace
}  // namespace bestiary::test

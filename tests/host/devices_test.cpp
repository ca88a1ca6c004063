// Tests how a session follows the player's devices: triggers, keyboard layouts, and which device is in use.
#include "host/session.h"
#include "support/fakes.h"
#include "support/stage.h"

namespace bestiary::test {
namespace {

using namespace std::chrono_literals;
using Type = WindowEvent::Type;

class Player {
public:
    explicit Player(const std::string& keys) : stage(Draft().game(keys).creature("second", "player = 2")) {}

    void send(const WindowEvent& event) {
        window.events.emplace_back(window.clock, event);
        window.clock += 40ms;
        session.frame();
    }

    // `name` is that of the key's position on a US keyboard.
    void press(const char* name, Device device = Device::keyboard, int pad = 0) {
        for (const Type type : {Type::button_down, Type::button_up})
            send({.type = type, .button = find_button(name).value(), .pad = pad, .device = device});
    }

    void set_layout(std::initializer_list<std::pair<const char*, char32_t>> keys) {
        for (const auto& [name, typed] : keys) window.layout.at(static_cast<std::size_t>(*find_button(name))) = typed;
    }

    Stage stage;
    FakeWindow window;
    Session session{stage.world, window, window.display, {}};
};

TEST(Triggers, OneIsAButtonThatDoesNotChatter) {
    Player player(R"toml(
        controls.attack = ["pad.right-trigger"]
        axes.gas = ["pad.right-trigger"]
        vars = { presses = 0, releases = 0, gas = 0 }
        do = ["gas = axis(gas)"]
        on.press.attack = ["presses += 1"]
        on.release.attack = ["releases += 1"])toml");
    const auto pull = [&](float value) {
        player.send({.type = Type::stick, .stick = Stick::right_trigger, .value = value, .device = Device::xbox});
    };
    pull(0.3F);
    EXPECT_EQ(player.stage.number("presses"), 0);
    for (const float value : {0.45F, 0.35F, 0.45F, 1.0F}) pull(value);
    EXPECT_EQ(player.stage.number("presses"), 1);
    EXPECT_EQ(player.stage.number("releases"), 0);
    EXPECT_EQ(player.stage.number("gas"), 1);
    pull(0.1F);
    EXPECT_EQ(player.stage.number("releases"), 1);
    pull(1);
    player.send({.type = Type::pad_gone});
    EXPECT_EQ(player.stage.number("releases"), 2);
}

constexpr const char* last_action = R"toml(
    controls = { map = ["m"], swap = ["q"], yell = ["y"] }
    vars.last = 0
    on.press = { up = ["last = 1"], map = ["last = 2"], swap = ["last = 3"], left = ["last = 4"], jump = ["last = 5"], yell = ["last = 6"] })toml";

TEST(KeyboardLayouts, MovementKeepsItsPlaceAndOtherLettersFollowTheirLabels) {
    Player player(last_action);
    player.set_layout({{"q", 'a'}, {"a", 'q'}, {"w", 'z'}, {"z", 'w'}, {"m", ','}, {"semicolon", 'm'}});
    // Q and Z stay, because the keys with those letters are for walking.
    for (const auto& [key, last] : {std::pair("w", 1), {"m", 1}, {"semicolon", 2}, {"q", 3}, {"a", 4}, {"z", 5}}) {
        player.press(key);
        EXPECT_EQ(player.stage.number("last"), last) << key;
    }
}

TEST(KeyboardLayouts, TwoLettersCanTradePlacesAndOneAloneKeepsItsOldKeyToo) {
    Player both(last_action), alone("vars.jumps_made = 0\non.press.jump = ['jumps_made += 1']");
    for (Player* player : {&both, &alone}) player->set_layout({{"y", 'z'}, {"z", 'y'}});
    for (const auto& [key, last] : {std::pair("y", 5), {"z", 6}}) {
        both.press(key);
        alone.press(key);
        EXPECT_EQ(both.stage.number("last"), last) << key;
    }
    EXPECT_EQ(alone.stage.number("jumps_made"), 2);
}

TEST(DeviceInUse, ItIsTheLastThatEachPlayerUsedOnPurpose) {
    using enum Device;
    using testing::ElementsAre;
    Player player("controls.p2.attack = ['enter']");
    const auto& in_use = player.session.devices().players;
    player.send({.type = Type::device_used, .device = touch});
    EXPECT_THAT(in_use, testing::Each(touch));
    player.send({.type = Type::stick, .value = 0.3F, .device = nintendo});
    player.press("pad.a", playstation, 1);
    EXPECT_THAT(in_use, ElementsAre(touch, playstation, touch, touch));
    player.send({.type = Type::stick, .value = -0.9F, .device = nintendo});
    player.press("enter");
    EXPECT_THAT(in_use, ElementsAre(nintendo, keyboard, keyboard, keyboard));
    player.send({.type = Type::pad_gone});
    EXPECT_THAT(in_use, testing::Each(keyboard));
}

TEST(DeviceInUse, ItChangesThePictureButNotTheWorld) {
    const std::string keys = "hud = [{ text = '{key(jump)}', do = ['quit'] }]";
    Player by_keys(keys), by_pad(keys);
    by_keys.press("space");
    by_pad.press("pad.a", Device::playstation);
    EXPECT_EQ(by_keys.stage.world.hash(), by_pad.stage.world.hash());
    EXPECT_FALSE(by_keys.window.shown.pixels == by_pad.window.shown.pixels);
}

TEST(UnmappedPad, TheNoticeGoesAwayByItself) {
    Player player("");
    player.send({.type = Type::wheel});
    const std::vector<Color> plain = player.window.shown.pixels;
    player.send({.type = Type::pad_unmapped});
    EXPECT_FALSE(player.window.shown.pixels == plain);
    player.window.clock += 7s;
    player.send({.type = Type::wheel});
    EXPECT_TRUE(player.window.shown.pixels == plain);
}

}  // namespace
}  // namespace bestiary::test

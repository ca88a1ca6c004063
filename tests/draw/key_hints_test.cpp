// Tests key hints such as `{key(jump)}`, by comparing each picture with that of a game which has the label written out.
#include <bestiary/draw.h>
#include <bestiary/play.h>

#include <fmt/core.h>
#include "core/files.h"

#include "support/stage.h"

namespace bestiary::test {
namespace {

using testing::HasSubstr;
using enum Device;

constexpr std::array all_devices{keyboard, xbox, playstation, nintendo, touch};

DevicesInUse everyone_on(Device device) { return {.players = {device, device, device, device}}; }

DevicesInUse typing(std::initializer_list<std::pair<int, char32_t>> keys) {
    DevicesInUse devices;
    for (const auto& [key, character] : keys) devices.keyboard.at(key) = character;
    return devices;
}

// The keys are USB usage codes, in which A is 4.
const DevicesInUse azerty = typing({{4, 'q'}, {20, 'a'}, {26, 'z'}, {29, 'w'}, {16, ','}, {51, 'm'}, {52, U'ù'}});

// What a picture has on its black background: the box around it, and the pixels in that box.
struct Ink {
    Rect box;
    std::vector<Color> pixels;
};

Ink ink_of(const Draft& draft, const DevicesInUse& devices = {}) {
    Stage stage(draft);
    stage.run();
    const Image image = screenshot(stage.world, {.devices = devices});
    Point least{image.width, image.height}, most{-1, -1};
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            if (image.at(x, y) == black) continue;
            least = {std::min(least.x, x), std::min(least.y, y)};
            most = {std::max(most.x, x), std::max(most.y, y)};
        }
    }
    Ink ink{{least.x, least.y, most.x + 1 - least.x, most.y + 1 - least.y}};
    for (int y = least.y; y <= most.y; ++y) {
        for (int x = least.x; x <= most.x; ++x) ink.pixels.push_back(image.at(x, y));
    }
    return ink;
}

Draft with_hud(const std::string& elements, const std::string& keys = "") {
    return Draft().game("background = '#000000'\nhud = [" + elements + "]\n" + keys);
}

Draft showing(const std::string& text, const std::string& keys = "") {
    return with_hud("{ text = '" + text + "', at = 'centre' }", keys);
}

// Centring may round differently, by one pixel.
testing::AssertionResult look_alike(const Ink& a, const Ink& b) {
    if (!a.pixels.empty() && a.pixels == b.pixels && std::abs(a.box.x - b.box.x) <= 1 && a.box.y == b.box.y)
        return testing::AssertionSuccess();
    return testing::AssertionFailure() << "the pictures differ; they are at " << a.box << " and " << b.box;
}

testing::AssertionResult reads(const std::string& text, const DevicesInUse& devices, const std::string& expected,
                               const std::string& keys = "") {
    return look_alike(ink_of(showing(text, keys), devices), ink_of(showing(expected, keys))) << ": " << expected;
}

TEST(KeyHints, EachDeviceHasItsOwnNames) {
    const std::string text = "{key(move)}|{key(jump)}|{key(aim)}|{key(pause)}|{key(select)}|{key(choose)}";
    const std::string keys =
        "controls.aim = ['left-shift', 'pad.left-trigger']\n"
        "touch.buttons = [{ action = 'jump', text = 'Hop {!}' }, { action = 'aim' }]";
    EXPECT_TRUE(reads(text, everyone_on(keyboard), "WASD or arrows|Space|Left Shift|Esc|Arrows|Enter", keys));
    EXPECT_TRUE(reads(text, everyone_on(xbox), "Left stick|A|LT|Menu|D-pad|A", keys));
    EXPECT_TRUE(reads(text, everyone_on(playstation), "Left stick|Cross|L2|Options|D-pad|Cross", keys));
    EXPECT_TRUE(reads(text, everyone_on(nintendo), "Left stick|B|ZL|Plus|D-pad|B", keys));
    EXPECT_TRUE(reads(text, everyone_on(touch), "Stick|Hop {{!}}|aim|II|Tap|Tap", keys));
}

TEST(KeyHints, TheFirstPersonViewStrafesAndTurns) {
    const std::string text = "{key(move)}|{key(turn)}|{key(attack)}";
    const std::string keys =
        "view = 'first-person'\nfloor = '#000000'\nceiling = '#000000'\non.press.attack = ['quit']";
    EXPECT_TRUE(reads(text, everyone_on(keyboard), "WASD|Mouse or arrows|Click", keys));
    EXPECT_TRUE(reads(text, everyone_on(xbox), "Left stick|Right stick|X", keys));
    EXPECT_TRUE(reads(text, everyone_on(touch), "Stick|Drag|attack", keys));
}

TEST(KeyHints, AKeyHasTheLabelOfThePlayersLayout) {
    const std::string text = "{key(move)}|{key(map)}|{key(swap)}|{key(say)}|{key(first)}";
    const std::string keys = "controls = { map = ['m'], swap = ['q'], say = ['quote'], first = ['1'] }";
    EXPECT_TRUE(reads(text, azerty, "ZQSD or arrows|M|A|Ù|1", keys));
    EXPECT_TRUE(reads("{key(move)}", typing({{26, U'ц'}, {4, U'ф'}, {22, U'ы'}, {7, U'в'}}), "WASD or arrows"));
}

TEST(KeyHints, ASecondPlayerHasKeysAndADeviceOfTheirOwn) {
    const std::string text = "{key(attack)}|{key(move, player = 2)}|{key(attack, 2)}|{key(attack, 3)}";
    const std::string keys =
        "controls.p2 = { up = ['i'], left = ['j'], down = ['k'], right = ['l'], attack = ['enter'] }\n"
        "touch.buttons = [{ action = 'attack', text = 'Hit' }]";
    EXPECT_TRUE(reads(text, {.players = {playstation}}, "Square|IJKL|Enter|X", keys));
    EXPECT_TRUE(reads(text, {.players = {keyboard, nintendo}}, "X|Left stick|Y|X", keys));
    EXPECT_TRUE(reads(text, everyone_on(touch), "Hit|Left stick|X|X", keys));
}

TEST(KeyHints, APhoneIsNeverToldOfAKey) {
    const std::string keys = "controls.talk = ['e']";
    EXPECT_TRUE(reads("{key(talk)}: talk", everyone_on(xbox), "E: talk", keys));
    EXPECT_TRUE(reads("{key(pause)} or {key(talk)}", everyone_on(touch), "II or -", keys));
    EXPECT_THAT(ink_of(showing("{key(talk)}: talk", keys), everyone_on(touch)).pixels, testing::IsEmpty());
}

TEST(KeyHints, ARowIsAlignedByTheLabelsThatItShows) {
    for (const std::string anchor : {"left", "centre", "right"}) {
        const auto row = [&](const std::string& first, const std::string& second) {
            return with_hud(
                fmt::format("{{ text = '{}', at = '{}' }}, {{ text = '{}', beside = true }}", first, anchor, second));
        };
        EXPECT_TRUE(look_alike(ink_of(row("{key(attack)}: hit", "{key(jump)}: hop"), everyone_on(nintendo)),
                               ink_of(row("Y: hit", "B: hop"))))
            << anchor;
    }
}

TEST(KeyHints, AWrappedTextStaysInsideItsWidthOnEveryDevice) {
    const Draft draft =
        with_hud("{ text = 'Use {key(move)} to walk, then {key(attack)} {key(jump)} {key(pause)}.', wrap = 110 }",
                 "on.press.attack = ['quit']\non.press.jump = ['quit']");
    EXPECT_EQ(draft.errors(), "");
    for (const Device device : all_devices) {
        const Rect box = ink_of(draft, everyone_on(device)).box;
        EXPECT_LE(box.width, 110);
        EXPECT_GT(box.height, 20);
    }
    EXPECT_THAT(with_hud("{ text = '{key(move)}', wrap = 30 }").errors(),
                HasSubstr("game.toml:2: warning: a key's label"));
}

TEST(KeyHints, AButtonKeepsItsPlaceOnEveryDevice) {
    const Draft draft = with_hud("{ text = 'Go ({key(jump)})', at = 'right', do = ['quit'] }");
    for (const Device device : all_devices) EXPECT_EQ(ink_of(draft, everyone_on(device)).box, ink_of(draft).box);
    EXPECT_NE(ink_of(draft, everyone_on(xbox)).pixels, ink_of(draft).pixels);
}

TEST(KeyHints, ASpeechBubbleFitsTheLabel) {
    const auto saying = [](const std::string& text) {
        return Draft()
            .game("background = '#000000'\non.level = ['spawn(guide, at = centre)']")
            .creature("guide", "states.idle.say = '" + text + "'");
    };
    EXPECT_TRUE(
        look_alike(ink_of(saying("Press {key(jump)}"), everyone_on(playstation)), ink_of(saying("Press Cross"))));
}

TEST(KeyHints, ALabelKeepsItsPlaceInRightToLeftText) {
    const auto in_hebrew = [](const std::string& text) {
        return showing(text, "fonts.text = { file = 'sans.ttf', size = 14 }")
            .file("sans.ttf", core::read_file("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf").or_exit());
    };
    EXPECT_TRUE(look_alike(ink_of(in_hebrew("לחץ {key(jump)} כדי לקפוץ"), everyone_on(xbox)),
                           ink_of(in_hebrew("לחץ A כדי לקפוץ"))));
}

TEST(KeyHints, AFontThatLacksALabelsLettersUsesCapitalsOrTheStockFont) {
    const auto in_grid = [](const std::string& text, const std::string& file) {
        return with_hud("{ text = '" + text + "', font = 'grid' }",
                        "fonts.grid = { file = " + file + ", frame = [8, 8], characters = 'SPACE' }")
            .file("font.png", png(numbered_sheet({8, 8}, 5, 1)));
    };
    const Draft draft = in_grid("{key(jump)}", "'font.png'");
    EXPECT_EQ(draft.errors(), "");
    EXPECT_TRUE(look_alike(ink_of(draft), ink_of(in_grid("SPACE", "'font.png'"))));
    EXPECT_EQ(ink_of(draft, everyone_on(playstation)).pixels, ink_of(in_grid("Cross", "['font.png', 'stock']")).pixels);
}

TEST(KeyHints, ATouchButtonInAScriptThatNoFontHasIsNamedByItsAction) {
    const std::string keys = "touch.buttons = [{ action = 'attack', text = '攻撃' }]";
    EXPECT_TRUE(reads("{key(attack)}", everyone_on(touch), "attack", keys));
    EXPECT_THAT(showing("{key(attack)}", keys).errors(), HasSubstr(R"(game.toml:2: warning: font "text" cannot show)"));
    EXPECT_EQ(showing("plain", keys).errors(), "");
}

TEST(KeyHints, MistakesAreRefusedWithTheirPlaceAndFix) {
    EXPECT_EQ(showing("{key(jmup)}").errors(), "game.toml:2: no action \"jmup\"; did you mean \"jump\"? (column 23)\n");
    EXPECT_THAT(showing("{key(jump, player = 5)}").errors(), HasSubstr("a player from 1 to 4"));
    EXPECT_THAT(showing("{key(1 + 1)}").errors(), HasSubstr("write key(jump)"));
    EXPECT_TRUE(reads("{key}", {}, "7", "vars.key = 7"));
}

TEST(UnmappedPad, TheNoticeIsDrawnOnlyWhenAskedForAndCanBeReworded) {
    EXPECT_THAT(ink_of(with_hud("")).pixels, testing::IsEmpty());
    const Rect usual = ink_of(with_hud(""), {.has_unmapped_pad = true}).box;
    EXPECT_GT(usual.width, 200);
    EXPECT_LT(ink_of(with_hud("", "texts.unmapped_pad = 'Pad?'"), {.has_unmapped_pad = true}).box.width, 50);
}

}  // namespace
}  // namespace bestiary::test

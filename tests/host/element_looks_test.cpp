// Tests what elements show from tables, the notice, and nine-slice panels. Most tests compare a game's picture with
// that of a game in which the same thing is written out.
#include <bestiary/play.h>

#include "sim/ui/layout.h"
#include "support/art.h"
#include "support/stage.h"

namespace bestiary::test {
namespace {

using testing::HasSubstr;

Draft game_with(const std::string& keys) {
    return Draft()
        .file("red.png", png(block({6, 6}, {0, 0, 6, 6}, red)))
        .file("blue.png", png(block({8, 8}, {0, 0, 8, 8}, blue)))
        .game("size = [160, 90]\n" + keys);
}

std::vector<Color> pixels_of(const std::string& keys, int ticks = 2) {
    Stage stage(game_with(keys));
    stage.run(ticks);
    return screenshot(stage.world).pixels;
}

bool look_alike(const std::string& one, const std::string& other) {
    const std::vector<Color> pixels = pixels_of(one);
    return pixels == pixels_of(other) && pixels != pixels_of("");
}

const std::string spells = R"toml(
screens.unused.show = [{ icon = "held.icon" }]
vars = { rank = { each = "spells", first = 2 }, held = { row = "spells" }, label = "", yes = true }
define = { best = "spells.bell.name", picture = "held.icon" }
[tables.spells]
bell = { name = "Bell", text = "Passing bell {rank[it] + 1}: a ring", icon = "red.png", color = "#00ff00" }
wisp = { name = "Wisp", text = "{key(jump)}: {it.name} flies off", icon = { file = "blue.png" } }
bare = { name = "Bare" }
)toml";

TEST(CellTexts, TheirOwnPlaceholdersAreFilledAndWrapped) {
    EXPECT_TRUE(look_alike("hud = [{ each = 'spells', when = 'it != bare', text = '- {it.text}', wrap = 90 }]" + spells,
                           "hud = [{ text = '- Passing bell {3}: a ring', wrap = 90 }, { text = '- {key(jump)}: Wisp "
                           "flies off', wrap = 90 }]"));
    EXPECT_TRUE(look_alike("enter = ['held = bell']\nhud = [{ text = '{held.name}. {held.text}', wrap = 70 }]" + spells,
                           "hud = [{ text = 'Bell. Passing bell {3}: a ring', wrap = 70 }]"));
}

TEST(CellTexts, EveryWayToGiveANameShowsIt) {
    for (const char* value :
         {"held.name", "best", "held.name if yes else spells.wisp.name", "label", "first(spells).name"}) {
        EXPECT_TRUE(look_alike(
            "enter = ['held = bell; label = held.name']\nhud = [{ text = '{" + std::string(value) + "}' }]" + spells,
            "hud = [{ text = '{x}' }]\nvars.x = 'Bell'"))
            << value;
    }
    EXPECT_TRUE(look_alike("enter = ['held = wisp']\nhud = [{ text = '{held}' }]" + spells,
                           "hud = [{ text = '{x}' }]\nvars.x = 'wisp'"));
}

TEST(CellTexts, AMistakeIsReportedAtTheCell) {
    for (const char* user : {"hud = [{ each = 't', text = 'A {it.text}' }]", "hud = [{ text = '{held.text}' }]",
                             "do = ['notify(held.text)']"}) {
        for (const auto& [cell, error] : {std::pair("猫", R"(font "text" has no "猫")"), std::pair("{scor}", "scor"),
                                          std::pair("{oops", "never closed")}) {
            const std::string errors =
                game_with(user + ("\nvars.held = { row = 't' }\ntables.t.a.text = '" + std::string(cell) + "'"))
                    .errors();
            EXPECT_THAT(errors, testing::StartsWith("game.toml:4:")) << user;
            EXPECT_THAT(errors, HasSubstr(error)) << user;
        }
    }
    EXPECT_THAT(game_with("hud = [{ text = '{t.a.text}' }]\ntables.t.a.text = '{it.text}'").errors(),
                HasSubstr("shows itself"));
}

TEST(CellArt, IconsAndColoursComeFromTheRow) {
    EXPECT_TRUE(look_alike("hud = [{ each = 'spells', icon = 'it.icon', text = 'a', color = 'it.color' }]" + spells,
                           "hud = [{ icon = 'red.png', text = 'a', color = '#00ff00' }, { icon = 'blue.png', text = "
                           "'a' }, { text = 'a' }]"));
    EXPECT_TRUE(look_alike(
        "enter = ['held = wisp']\nhud = [{ icon = 'red.png', empty = 'picture', count = 1, of = 2 }]" + spells,
        "hud = [{ icon = 'red.png', empty = 'blue.png', count = 1, of = 2 }]"));
}

TEST(CellArt, AMistakeIsReportedWhereItIs) {
    EXPECT_THAT(game_with("tables.t.a.icon.file = 'red.png'").errors(), HasSubstr("no element shows this art"));
    EXPECT_THAT(game_with("hud = [{ each = 't', icon = 'it.icon' }]\ntables.t.a.icon = 'gone.png'").errors(),
                testing::StartsWith("game.toml:3:"));
    EXPECT_THAT(game_with("hud = [{ each = 't', icon = 'it.icno' }]\ntables.t.a.icon = 'red.png'").errors(),
                HasSubstr(R"(no column "icno")"));
}

TEST(Notices, ShowATextOrACellForTheirTime) {
    const std::string look = "notice = { at = 'bottom', panel = '#ff0000', wrap = 90 }\n";
    const auto written = [](const std::string& text) {
        return "hud = [{ text = '" + text + "', at = 'bottom', panel = '#ff0000', wrap = 90 }]";
    };
    EXPECT_TRUE(look_alike(look + "enter = [\"notify('A secret passage is open now!')\"]",
                           written("A secret passage is open now!")));
    EXPECT_TRUE(look_alike(look + "enter = [\"notify('Found {1 + 1}')\"]", written("Found {2}")));
    EXPECT_TRUE(look_alike(look + "enter = ['held = wisp; notify(held.text)']" + spells,
                           written("{key(jump)}: Wisp flies off")));
    EXPECT_FALSE(pixels_of("enter = [\"notify('Hi', 0.5)\"]", 25) == pixels_of(""));
    EXPECT_TRUE(pixels_of("enter = [\"notify('Hi', 0.5)\"]", 35) == pixels_of(""));
}

TEST(Notices, CannotShowTheOwnValuesOfTheCreatureThatNotifies) {
    const auto problems = [](const std::string& value) {
        return Draft().creature("a", "vars.gold = 0\ndo = [\"notify('Got {" + value + "}')\"]").errors();
    };
    for (const std::string value : {"gold", "health", "self.gold", "other.gold", "x"}) {
        EXPECT_THAT(problems(value), testing::StartsWith("creatures/a.toml:2:"));
        EXPECT_THAT(problems(value), HasSubstr("the text of a notice is evaluated as the game's")) << value;
    }
    EXPECT_EQ(problems("a.gold"), "");
}

TEST(Notices, AScreenHidesThem) {
    EXPECT_TRUE(look_alike("enter = [\"notify('Hi'); open(pause)\"]", "enter = ['open(pause)']"));
}

// Returns a picture of 5 by 5 pixels with a border of 1, whose pixels all differ.
Image panel_art() {
    Image art({5, 5});
    for (std::size_t i = 0; i < art.pixels.size(); ++i)
        art.pixels[i] = {static_cast<std::uint8_t>(10 * i + 5), 1, 2, 255};
    return art;
}

TEST(Panels, CornersKeepTheirSizeAndTheRestRepeatsWithNoSeam) {
    const Image art = panel_art();
    for (const int scale : {1, 3}) {
        const Stage stage(game_with("hud = [{ bar = 0, size = [31, 17], at = 'centre', panel = { sprite = 'box.png', "
                                    "border = 1, tile = true, scale = " +
                                    std::to_string(scale) + " } }]")
                              .file("box.png", png(art)));
        const Placed placed = lay_out_hud(simulation_of(stage.world)).all[0];
        const Image drawn = screenshot(stage.world);
        const auto source = [&](int at, int length) {
            return at < scale ? 0 : at >= length - scale ? 4 : 1 + (at / scale - 1) % 3;
        };
        for (int y = 0; y < placed.box.height; ++y) {
            for (int x = 0; x < placed.box.width; ++x) {
                const Point at{placed.box.x + x, placed.box.y + y};
                const bool is_under_bar = at.x >= placed.inner.x && at.x < placed.inner.x + 31 &&
                                          at.y >= placed.inner.y && at.y < placed.inner.y + 17;
                if (is_under_bar) continue;
                ASSERT_EQ(drawn.at(at.x, at.y), art.at(source(x, placed.box.width), source(y, placed.box.height)))
                    << x << ", " << y;
            }
        }
    }
}

TEST(Panels, StretchedArtCoversAScreenAndItsPlates) {
    Stage stage(
        game_with("enter = ['open(pause)']\nscreens.pause = { panel = 'red.png', menu = [{ text = '' }] "
                  "}\nmenus.chosen_plate = 'blue.png'"));
    stage.run(2);
    const Simulation& sim = simulation_of(stage.world);
    const Layout layout = lay_out_screen(sim, sim.screens.back());
    const Image drawn = screenshot(stage.world);
    const Rect plate = layout.all.back().box;
    EXPECT_EQ(std::count(drawn.pixels.begin(), drawn.pixels.end(), blue), plate.width * plate.height);
    for (int x = 0; x < layout.panel.width; ++x) EXPECT_EQ(drawn.at(layout.panel.x + x, layout.panel.y + 3), red);
    EXPECT_NE(drawn.at(layout.panel.x - 1, layout.panel.y), red);
}

TEST(Panels, ABorderMustLeaveAMiddle) {
    EXPECT_THAT(game_with("menus.plate = { sprite = 'red.png', border = 3 }").errors(),
                HasSubstr("game.toml:2: a border of 3 leaves no middle"));
}

}  // namespace
}  // namespace bestiary::test

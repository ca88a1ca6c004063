// Tests the Viewer behind `bestiary view`, without a window.
#include "tools/viewer/viewer.h"

#include <bestiary/renderer.h>
#include <bestiary/tools/exhibit_file.h>

#include "core/files.h"
#include "support/stage.h"
#include "support/touch_screens.h"

namespace bestiary::test {

using namespace tools;

namespace {

using testing::HasSubstr;

const Files knight_game{{"game.toml", ""},
                        {"sheet.png", png(numbered_sheet({8, 8}, 4, 4))},
                        {"creatures/knight.toml",
                         "like = 'chaser'\nstates.attack.hit = { frames = [1, 1], box = [4, -8, 6, 6] "
                         "}\n[sprite]\nfile = 'sheet.png'\nframe = [8, 8]\n"
                         "rows = ['right', 'down']\nclips.idle = { frames = [0, 2], frame_ms = [100, 300, 50] "
                         "}\nclips.attack = { frames = [2, 3] }"}};

void strike(Viewer& viewer, const char* key) {
    viewer.press(*find_button(key));
    viewer.release(*find_button(key));
}

Image seen_in(Viewer& viewer) {
    DrawList list;
    viewer.draw({640, 400}, list);
    Image image;
    SoftRenderer(viewer.content().atlas()).draw(list, image);
    return image;
}

int cell_shown(Viewer& viewer) { return seen_in(viewer).at(300, 180).r; }

TEST(Viewer, GoesThroughThePalettes) {
    const Folder folder(Files{{"game.toml", ""},
                              {"a.png", png(Image({8, 8}, red))},
                              {"creatures/a.toml",
                               "palette = 'moss'\n[sprite]\nfile = 'a.png'\npalettes.moss = { '#ff0000' = '#00ff00' }\n"
                               "palettes.ice = { '#ff0000' = '#0000ff' }"}});
    ExhibitFile file(folder / "creatures/a.toml");
    Viewer viewer(file.open().or_exit());
    EXPECT_THAT(viewer.status(), HasSubstr("palette moss"));
    for (const Color color : {green, blue, red, green}) {
        EXPECT_EQ(seen_in(viewer).at(300, 180), color);
        strike(viewer, "p");
    }
    viewer.replace(file.open().or_exit());
    EXPECT_THAT(viewer.status(), HasSubstr("palette ice"));
}

TEST(Viewer, PlaysByTimeAndPausesStepsAndSlows) {
    const Folder folder(knight_game);
    Viewer viewer(ExhibitFile(folder / "creatures/knight.toml").open().or_exit());
    EXPECT_EQ(cell_shown(viewer), 0);
    viewer.advance(0.39);
    EXPECT_EQ(cell_shown(viewer), 1);
    viewer.advance(0.02);
    EXPECT_EQ(cell_shown(viewer), 2);
    strike(viewer, "period");
    viewer.advance(0.2);
    EXPECT_THAT(viewer.status(), HasSubstr("frame 0 of 0 to 2   100 ms\npaused"));
    for (const char* key : {"space", "left-bracket", "left-bracket"}) strike(viewer, key);
    viewer.advance(0.19);
    EXPECT_EQ(cell_shown(viewer), 0);
    viewer.advance(0.02);
    EXPECT_EQ(cell_shown(viewer), 1);
}

TEST(Viewer, SwitchesClipDirectionZoomAndBoxes) {
    const Folder folder(knight_game);
    Viewer viewer(ExhibitFile(folder / "creatures/knight.toml").open().or_exit());
    strike(viewer, "down");
    EXPECT_EQ(std::ranges::count(seen_in(viewer).pixels, red), 0);
    strike(viewer, "period");
    const auto outline = std::ranges::count(seen_in(viewer).pixels, red);
    EXPECT_GT(outline, 0);
    strike(viewer, "minus");
    EXPECT_LT(std::ranges::count(seen_in(viewer).pixels, red), outline);
    strike(viewer, "b");
    EXPECT_EQ(std::ranges::count(seen_in(viewer).pixels, red), 0);
    strike(viewer, "right");
    EXPECT_EQ(cell_shown(viewer), 7);
    EXPECT_THAT(viewer.status(), HasSubstr("attack (2 of 2)   90 degrees"));
}

TEST(Viewer, IsTurnedByADragAndWorkedByTapsAndButtons) {
    using Type = WindowEvent::Type;
    const Folder folder(knight_game);
    Viewer viewer(ExhibitFile(folder / "creatures/knight.toml").open().or_exit());
    DrawList list;
    viewer.draw(upright_phone.size, list, upright_phone);
    const auto drag = [&](int across) {
        viewer.handle({.type = Type::button_down, .button = Button::first_mouse, .pixel = {600, 600}});
        viewer.handle({.type = Type::pointer, .pixel = {600 + across, 600}});
        viewer.handle({.type = Type::button_up, .button = Button::first_mouse, .pixel = {600 + across, 600}});
    };
    drag(-160);
    EXPECT_THAT(viewer.status(), HasSubstr("idle (1 of 2)   90 degrees"));
    drag(12);
    EXPECT_THAT(viewer.status(), HasSubstr("attack (2 of 2)   90 degrees"));
    for (const int button : {0, 4, static_cast<int>(Action::pause)})
        viewer.handle({.type = Type::button_down, .button = offset(Button::first_touch, button)});
    EXPECT_THAT(viewer.status(), testing::AllOf(HasSubstr("idle"), HasSubstr("paused"), HasSubstr("zoom 16x")));
}

TEST(Viewer, WritesReadablyOnAPhoneAndOffersOnlyWhatWorks) {
    const Folder folder(knight_game);
    Viewer viewer(ExhibitFile(folder / "creatures/knight.toml").open().or_exit());
    EXPECT_THAT(viewer.help(), HasSubstr("Esc quit"));
    viewer.can_close = false;
    EXPECT_THAT(viewer.help(), testing::Not(HasSubstr("Esc")));

    DrawList list;
    viewer.draw(sideways_phone.size, list, sideways_phone);
    EXPECT_EQ(viewer.help(), "Drag: turn   Tap: next clip");
    std::erase_if(list.quads, [](const Quad& quad) { return quad.layer != interface_layer; });
    EXPECT_GT(list.quads.size(), 50);
    for (const Quad& letter : list.quads) {
        const Point at{static_cast<int>(letter.at.x), static_cast<int>(letter.at.y)};
        EXPECT_GE(10 * letter.scale.y, 12 * sideways_phone.pixels_per_point);  // The font's size is 10.
        EXPECT_TRUE(is_inside(at, sideways_phone.safe));
        for (const Rect& control : sideways_phone.controls) EXPECT_FALSE(is_inside(at, control));
    }
}

TEST(Viewer, NoticesASaveOfAnyFileThatItNeedsAndKeepsItsPlace) {
    const Folder folder(knight_game);
    ExhibitFile file(folder / "creatures/knight.toml");
    Viewer viewer(file.open().or_exit());
    strike(viewer, "down");
    EXPECT_FALSE(file.has_changed());
    std::filesystem::remove(folder / "sheet.png");
    ASSERT_TRUE(file.has_changed());
    const Image before = seen_in(viewer);
    viewer.show_errors(file.open().problems());
    EXPECT_FALSE(file.has_changed());
    EXPECT_NE(seen_in(viewer), before);
    EXPECT_EQ(cell_shown(viewer), 2);
    write_file(folder / "sheet.png", png(Image({32, 32}, white))).or_exit();
    ASSERT_TRUE(file.has_changed());
    viewer.replace(file.open().or_exit());
    EXPECT_EQ(cell_shown(viewer), 255);
    EXPECT_THAT(viewer.status(), HasSubstr("attack"));
}

TEST(Viewer, ShowsACreatureAloneWhileItsGameIsBroken) {
    Files files = knight_game;
    files["creatures/other.toml"] = "helth = 1";
    const Folder folder(files);
    const Result<Exhibit> exhibit = ExhibitFile(folder / "creatures/knight.toml").open();
    EXPECT_TRUE(exhibit);
    EXPECT_THAT(messages(exhibit.problems()), HasSubstr("other.toml:1: warning: unknown key"));
    EXPECT_FALSE(ExhibitFile(folder / "creatures/other.toml").open());
}

TEST(Viewer, OpensLoneArtAndEveryKindOfLevel) {
    const Folder folder({{"art/a 'é'.png", png(numbered_sheet({8, 8}, 4, 1))},
                         {"art/creatures/broken.toml", "="},
                         {"game/game.toml", "legend = { '#' = 'solid' }"},
                         {"game/levels/one.txt", "#.\n.#\n##"}});
    const auto status_of = [](const std::filesystem::path& path, const ExhibitDef& def = {}) {
        Result<Exhibit> exhibit = ExhibitFile(path, def).open();
        return exhibit && exhibit.problems().empty() ? Viewer(*exhibit).status() : messages(exhibit.problems());
    };
    EXPECT_THAT(status_of(folder / "art/a 'é'.png", {Size{8, 8}}), HasSubstr("frame 0 of 0 to 3"));
    EXPECT_THAT(status_of(folder / "game/levels/one.txt"), HasSubstr("2 x 3 tiles"));
    EXPECT_THAT(status_of(SOURCE_DIR "/examples/levels/ldtk/keep.ldtk"), HasSubstr("level 0 of 0 to 1"));
    EXPECT_THAT(status_of(SOURCE_DIR "/examples/levels/isometric"), HasSubstr("14 x 14 tiles"));
    EXPECT_THAT(status_of(SOURCE_DIR "/examples/art/knight.aseprite"), HasSubstr("idle"));
    EXPECT_THAT(status_of(folder / "none.png"), HasSubstr("there is no such file"));
}

}  // namespace
}  // namespace bestiary::test

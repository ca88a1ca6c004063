// Blends, palettes, outlines, squash and upright art, from a creature's file to its pixels.
#include <bestiary/tools/map.h>
#include <fmt/core.h>

#include "model/game.h"
#include "scenes.h"

namespace bestiary::test {
namespace {

const std::string red_art = "sprite = 'red.png'\n";
const std::string with_palettes =
    "sprite = { file = 'red.png', palettes.ice = { '#FF0000' = '#0000ff' }, palettes.moss = { '#ff0000' = '#00ff00' } "
    "}\n";

std::size_t pictures_in(const Draft& draft) { return draft.content().atlas().regions.size(); }

TEST(Blend, AddsAndMultipliesInEveryView) {
    for (const char* view : every_view) {
        for (const std::string& art : {red_art, std::string("tint = '#ff0000'\n")}) {
            const int area = count_of(picture_of(scene(view, art)), red);
            ASSERT_GT(area, 0) << view;
            EXPECT_EQ(count_of(picture_of(scene(view, art + "blend = 'add'")), {255, 100, 100, 255}), area) << view;
            EXPECT_EQ(count_of(picture_of(scene(view, art + "do = ['blend = multiply if blend == normal']")),
                               {100, 0, 0, 255}),
                      area)
                << view;
        }
        const Image sparks =
            picture_of(scene(view, "visible = false\nenter = ['particles(p)']",
                             "particles.p = { count = 1, size = 6, color = '#500000', fade = false, blend = 'add' }"));
        EXPECT_GT(count_of(sparks, {180, 100, 100, 255}), 0) << view;
    }
    EXPECT_THAT(scene("top", "blend = 'mutliply'").errors(),
                HasSubstr(R"(a.toml:1: no blend "mutliply"; did you mean "multiply"?)"));
}

TEST(Blend, GlowingCreaturesAndParticlesAreMarkedForTheLight) {
    const Shown shown(
        scene("top", "glows = true\nenter = ['particles(p)']", "particles.p = { count = 3, glows = true }"));
    DrawList list;
    build_draw_list(shown.world, {}, list);
    EXPECT_EQ(std::ranges::count(list.quads, true, &Quad::glows), 4);
}

TEST(Blend, ATiledLayerOrGroupKeepsItsModeInTheCacheAndInABundle) {
    const auto map = [](const std::string& group, const std::string& layer) {
        return fmt::format(R"(<map orientation="orthogonal" width="1" height="1" tilewidth="10" tileheight="10">
            <group {}><imagelayer {}><image source="red.png"/></imagelayer></group></map>)",
                           group, layer);
    };
    for (const auto& [text, color] : {std::pair(map("", R"(mode="add")"), Color{255, 100, 100, 255}),
                                      std::pair(map(R"(mode="multiply")", ""), Color{100, 0, 0, 255})}) {
        const Folder store, folder{{{"game.toml", "levels = ['a.tmx']\nbackground = '#646464'"},
                                    {"a.tmx", text},
                                    {"red.png", png(Image({10, 10}, red))}}};
        for (int pass = 0; pass < 2; ++pass) {
            const Result<Content> content = bestiary::bake({.folder = folder / "", .cache = {store / ""}});
            EXPECT_EQ(messages(content.problems()), "");
            EXPECT_EQ(count_of(screenshot(World(load_bundle(make_bundle(*content).or_exit()).or_exit())), color), 100);
        }
    }
}

TEST(Blend, IsInThePictureOfAMap) {
    for (const auto& [mode, color] :
         {std::pair("add", Color{255, 100, 100, 255}), std::pair("multiply", Color{100, 0, 0, 255})}) {
        const Folder folder{
            {{"a.tmx", fmt::format(R"(<map orientation="orthogonal" width="1" height="1" tilewidth="10" tileheight="10">
            <imagelayer><image source="grey.png"/></imagelayer>
            <imagelayer mode="{}"><image source="red.png"/></imagelayer></map>)",
                                   mode)},
             {"grey.png", png(Image({5, 10}, grey))},
             {"red.png", png(Image({10, 10}, red))}}};
        const Image image = render_map(folder / "a.tmx", {}).or_exit();
        EXPECT_EQ(count_of(image, color), 50) << mode;
        EXPECT_EQ(count_of(image, red), 50) << mode;
    }
}

TEST(Palette, IsChosenByAKeyAnExpressionOrARuleInEveryView) {
    for (const char* view : every_view) {
        const int area = count_of(picture_of(scene(view, with_palettes)), red);
        ASSERT_GT(area, 0);
        for (const char* how : {"palette = 'ice'", "palette = 'ice if x > 0 else moss'", "do = ['palette = ice']",
                                "vars.element = ['ice', 'moss']\nenter = ['palette = element']"})
            EXPECT_EQ(count_of(Shown(through_a_bundle(scene(view, with_palettes + how))).picture(), blue), area)
                << view << how;
        EXPECT_EQ(count_of(picture_of(scene(view, with_palettes + "palette = 'ice'\ndo = ['palette = none']")), red),
                  area);
    }
}

TEST(Palette, LastsByNameThroughAnEdit) {
    Shown shown(scene("top", with_palettes + "enter = ['palette = moss']"));
    change_content(
        shown.world,
        scene("top",
              "enter = ['palette = moss']\nsprite = { file = 'red.png', palettes.moss = { '#ff0000' = '#ffff00' } }")
            .content());
    EXPECT_EQ(count_of(shown.picture(), yellow), 100);
}

TEST(Palette, SwapsAtOnceKeepsOpacityAndSharesUnchangedFrames) {
    Image art = picture({"rgw", "www"});
    art.at(2, 0) = {255, 0, 0, 128};
    const auto draft = [&](const std::string& keys) {
        return scene("top", "palette = 'p'\n[sprite]\nfile = 'b.png'\n" + keys).file("b.png", png(art));
    };
    const Image image =
        picture_of(draft("palettes.p = { '#ff0000' = '#00ff00', '#00ff00' = '#ff0000', '#ffffff' = '#00000000' }"));
    const Rect at = drawn_in(image);
    EXPECT_EQ(at.height, 1);
    EXPECT_EQ(image.at(at.x, at.y), green);
    EXPECT_EQ(image.at(at.x + 1, at.y), red);
    EXPECT_EQ(image.at(at.x + 2, at.y), (Color{50, 178, 50, 255}));
    // Of the two rows, only the first has green, and two palettes that do the same share their picture.
    EXPECT_EQ(pictures_in(draft(
                  "frame = [3, 1]\npalettes.p = { '#00ff00' = '#000000' }\npalettes.q = { '#00ff00' = '#000000' }")),
              pictures_in(draft("frame = [3, 1]\npalettes.p = {}")) + 1);
}

TEST(Palette, ExplainsMistakes) {
    const auto errors = [](const std::string& palettes, const std::string& keys = "") {
        return scene("top", keys + "\n[sprite]\nfile = 'red.png'\n" + palettes).errors();
    };
    EXPECT_THAT(
        errors("palettes.p = { '#fe0100' = '#000000' }"),
        HasSubstr(
            R"(a.toml:4: warning: the art has no pixel of the colour "#fe0100"; the nearest that it has is "#ff0000")"));
    EXPECT_THAT(errors("palettes.p = { red = '#000000' }"), HasSubstr(R"(a.toml:4: "red" is not a colour of the art)"));
    EXPECT_THAT(errors("palettes.p = { '#ff0000' = 3 }"), HasSubstr(R"(must be "#rrggbb")"));
    EXPECT_THAT(errors("palettes.p = { '#ff0000' = '#000000', '#FF0000' = '#000001' }"), HasSubstr("twice"));
    EXPECT_THAT(errors("palettes.'dark ice' = {}"), HasSubstr("rules cannot name"));
    EXPECT_THAT(errors("palettes.ice = {}", "palette = 'icy'"),
                HasSubstr(R"(a.toml:1: no palette "icy"; did you mean "ice"?)"));
    EXPECT_THAT(errors("palettes.ice = {}", "do = ['palette = icy']"), HasSubstr(R"(no palette "icy")"));
    for (const char* keys : {"palette = 'ice'", "do = ['palette = ice']"})
        EXPECT_THAT(scene("top", with_palettes).creature("b", red_art + keys).errors(),
                    HasSubstr(R"(b.toml:2: warning: b has no palette "ice")"));
    std::string many;
    for (int i = 0; i < 65; ++i) many += fmt::format("palettes.p{} = {{}}\n", i);
    EXPECT_THAT(errors(many), HasSubstr("at most 64 palettes"));
}

TEST(Outline, SurroundsArtAndBoxesInEveryView) {
    for (const char* view : every_view) {
        for (const std::string& art :
             {red_art, std::string("tint = '#ff0000'\n"), std::string("tint = '#ff0000'\nz = 4\n")}) {
            if (art.ends_with("4\n") && view == std::string("side")) continue;
            const Image plain = picture_of(scene(view, art));
            const Image image = Shown(through_a_bundle(scene(view, art + "do = ['outline = #ffff00']"))).picture();
            const Rect body = bounds_of(plain, red), ring = bounds_of(image, yellow);
            EXPECT_EQ(count_of(image, red), count_of(plain, red)) << view << art;
            EXPECT_TRUE(ring.x < body.x && ring.y < body.y && ring.x + ring.width > body.x + body.width &&
                        ring.y + ring.height > body.y + body.height)
                << view << art << ring << body;
        }
    }
    EXPECT_EQ(count_of(picture_of(scene("top", red_art + "outline = '#ffff00'")), yellow), 40);
    EXPECT_EQ(count_of(picture_of(scene("top", red_art + "outline = '#ffff00'\nscale = 2")), yellow), 160);
}

TEST(Outline, DoesNotShowThroughATranslucentCreature) {
    const Image image = picture_of(scene("top", with_palettes + "outline = '#ffff00'\nalpha = 0.5\npalette = 'ice'"));
    EXPECT_EQ(count_of(image, {50, 50, 178, 255}), 100);
    EXPECT_EQ(count_of(image, {178, 178, 50, 255}), 40);
    const Image ghost = picture_of(
        scene("top", "sprite = 'b.png'\noutline = '#ffff00'").file("b.png", png(Image({10, 10}, {0, 0, 255, 128}))));
    EXPECT_EQ(count_of(ghost, {50, 50, 178, 255}), 100);
}

TEST(Outline, IsBakedOnlyForTheKindsThatCanHaveOne) {
    const auto with_rule = [](const std::string& rule) {
        return scene("top", red_art, "do = ['" + rule + "']")
            .creature("b", "sprite = 'b.png'")
            .file("b.png", png(Image({4, 4}, blue)));
    };
    const std::size_t plain = pictures_in(with_rule("all(a).tint = #ffff00"));
    EXPECT_EQ(pictures_in(with_rule("all(a).outline = #ffff00")), plain + 1);
    EXPECT_EQ(pictures_in(with_rule("camera.follow.outline = #ffff00")), plain + 2);
}

TEST(Outline, SurroundsASkinAndAHeldWeapon) {
    const Folder folder(Files{{"skin.png", png(block({4, 16}, {0, 0, 4, 16}, blue))}});
    const Content content = scene("top", "outline = '#ffff00'").content();
    EXPECT_GT(count_of(Shown(with_skin(content, "a", folder / "skin.png").or_exit()).picture(), yellow), 0);

    const Image held = picture_of(
        scene("first-person", "visible = false")
            .creature("eye", "team = 'players'\nenter = ['spawn(gun)']")
            .creature("gun", with_palettes + "rides = [0, 0]\nlift = 5\npalette = 'ice'\noutline = '#ffff00'"));
    EXPECT_EQ(count_of(held, blue), 100);
    EXPECT_EQ(count_of(held, yellow), 40);
}

TEST(Squash, KeepsTheFeetAndEasesBackInEveryView) {
    for (const char* view : every_view) {
        for (const std::string& art : {red_art, std::string("sprite = { file = 'red.png', pivot = [5, 6] }\n"),
                                       std::string("tint = '#ff0000'\n")}) {
            Shown shown(scene(view, art + "on.press.jump = ['squash = 0.5']"));
            const Rect rest = bounds_of(shown.picture(), red);
            shown.press(Action::jump);
            const Rect flat = bounds_of(shown.picture(), red);
            EXPECT_NEAR(flat.width, rest.width * 1.5, 1.5) << view << art;
            EXPECT_NEAR(flat.height, rest.height * 0.5, 1.5) << view << art;
            EXPECT_NEAR(flat.y + flat.height, rest.y + rest.height, 1) << view << art;
            shown.run(3);
            EXPECT_LT(bounds_of(shown.picture(), red).width, flat.width);
            EXPECT_GT(bounds_of(shown.picture(), red).width, rest.width);
            shown.run(20);
            EXPECT_EQ(bounds_of(shown.picture(), red), rest) << view << art;
        }
    }
}

TEST(Squash, TakesItsTimeAndMovesNoHitbox) {
    const auto overlay = [](const std::string& rule) {
        const Shown shown(
            scene("top",
                  "sprite = { file = 'b.png', clips.idle.hit.box = [9, -9, 6, 6] }\nstates.idle.hit = {}\n" + rule)
                .file("b.png", png(Image({10, 10}, white))));
        return bounds_of(screenshot(shown.world, {.overlay = true}), red);
    };
    EXPECT_EQ(overlay("").width, 6);
    EXPECT_EQ(overlay("do = ['squash = -0.8']"), overlay(""));
    Shown slow(scene("top", "squash_time = 2\nvars.seen = 0\nenter = ['squash = -7']\ndo = ['seen = squash']"));
    slow.run(30);
    EXPECT_NEAR(slow.number("seen", slow.a).to_double(), -0.32, 0.02);
    slow.run(130);
    EXPECT_EQ(slow.number("seen", slow.a), 0);
}

// The gun's pivot is at its bottom left, and its muzzle, the blue pixels, is at the top right.
Draft gun(const std::string& view, const std::string& keys) {
    Image art({12, 6}, white);
    for (const Point at : {Point{10, 0}, {11, 0}, {10, 1}, {11, 1}}) art.at(at.x, at.y) = blue;
    return scene(view,
                 "rotate = 'upright'\nsprite = { file = 'b.png', pivot = [0, 6], clips.idle.hit.box = [10, -6, 2, 2] "
                 "}\n" +
                     keys)
        .file("b.png", png(art));
}

TEST(Upright, ArtThatPointsLeftIsTheMirrorImageOfArtThatPointsRight) {
    for (const char* view : {"top", "side"}) {
        for (const int degrees : {0, 30, -60}) {
            const Rect right = bounds_of(picture_of(gun(view, ""), degrees), blue),
                       left = bounds_of(picture_of(gun(view, ""), 180 - degrees), blue);
            EXPECT_EQ(left, (Rect{320 - right.x - right.width, right.y, right.width, right.height})) << degrees;
        }
    }
    EXPECT_EQ(bounds_of(picture_of(gun("top", ""), 180), blue), (Rect{148, 84, 2, 2}));
    // In the isometric view, a heading of 135 degrees points left on the screen.
    const Image image = picture_of(gun("isometric", ""), 135);
    EXPECT_EQ(bounds_of(image, blue).y, drawn_in(image).y);
    EXPECT_EQ(bounds_of(image, blue).x, drawn_in(image).x);
}

TEST(Upright, HitboxesRidersAndAheadFollowTheMuzzle) {
    for (const char* view : {"top", "side"}) {
        for (int degrees = 0; degrees < 360; degrees += 45) {
            const Rect muzzle = bounds_of(picture_of(gun(view, ""), degrees), blue);
            const auto expect_at_muzzle = [&](double x, double y, const std::string& what) {
                EXPECT_NEAR(x, muzzle.x + muzzle.width / 2.0, 1.1) << view << degrees << what;
                EXPECT_NEAR(y, muzzle.y + muzzle.height / 2.0, 1.1) << view << degrees << what;
            };
            for (const std::string hit : {"{}", "{ box = [10, -6, 2, 2] }", "{ radius = 2, at = [11, -5] }"}) {
                const Shown shown(gun(view, "states.idle.hit = " + hit), degrees);
                const Rect box = bounds_of(screenshot(shown.world, {.overlay = true}), red);
                expect_at_muzzle(box.x + box.width / 2.0, box.y + box.height / 2.0, hit);
            }
            Shown shown(gun(view, "enter = ['spawn(shot, ahead(11, -5))', 'spawn(flash)']")
                            .creature("shot", "")
                            .creature("flash", "rides = [11, -5]"),
                        degrees);
            for (const char* kind : {"shot", "flash"}) {
                const Vec2 at = shown[shown.first(kind)].position;
                expect_at_muzzle(at.x.to_double(), at.y.to_double(), kind);
            }
        }
    }
}

TEST(Effects, LeaveAGamesOwnNamesAlone) {
    Shown shown(scene("top",
                      "vars = { squash = 1, palette = ['warm', 'add'] }\ndefine.afterimage = 'squash += 1'\n"
                      "states.outline = {}\nenter = ['afterimage; palette = add; go(outline)']",
                      "tables.blend.normal.price = 3\nvars.price = 0\nenter = ['price = blend.normal.price']"));
    shown.run(30);
    EXPECT_EQ(shown.number("squash", shown.a), 2);
    EXPECT_EQ(shown.number("price"), 3);
}

}  // namespace
}  // namespace bestiary::test

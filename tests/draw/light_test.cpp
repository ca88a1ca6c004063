// Light, grading and the flash, from their keys to the draw list. tests/render checks how those are drawn.
#include <algorithm>
#include <set>

#include <bestiary/bake.h>
#include <bestiary/draw.h>
#include <bestiary/play.h>
#include <bestiary/save.h>
#include <fmt/core.h>

#include "support/stage.h"

namespace bestiary::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

DrawList frame_of(const Stage& stage, const DrawOptions& options = {}) {
    DrawList list;
    build_draw_list(stage.world, options, list);
    return list;
}

// Writes a point of the picture relative to the level's origin.
std::string text_of(FloatPair at, const Lighting& lighting) {
    return fmt::format("{:g},{:g}", at.x - static_cast<float>(lighting.origin.x),
                       at.y - static_cast<float>(lighting.origin.y));
}

// Each light's position and radius.
std::vector<std::string> lights_of(const Stage& stage) {
    const Lighting lighting = frame_of(stage).lighting;
    std::vector<std::string> all;
    for (const Light& light : lighting.lights)
        all.push_back(fmt::format("{} r{:g}", text_of(light.at, lighting), light.radius));
    return all;
}

std::vector<std::string> edges_of(const Stage& stage) {
    const Lighting lighting = frame_of(stage).lighting;
    std::vector<std::string> all;
    for (const auto& [from, to] : lighting.edges) all.push_back(text_of(from, lighting) + " " + text_of(to, lighting));
    return all;
}

// A level in which "L" is a lamp.
Draft with_lamp(const std::vector<std::string>& rows, const std::string& keys = "", const std::string& legend = "",
                const std::string& lamp = "light.radius = 100") {
    return Draft().level(rows, keys, "L = 'lamp'\n" + legend).creature("lamp", lamp);
}

TEST(Light, IsOffInAGameThatHasNone) {
    const DrawList list = frame_of(Stage(Draft().level({"#.", ".#"})));
    EXPECT_FALSE(list.lighting.is_on());
    EXPECT_THAT(list.lighting.edges, IsEmpty());
    EXPECT_EQ(list.grading, Grading{});
}

TEST(Light, OfACreatureHasItsKeysAndFollowsItsFacing) {
    Stage stage(Draft().creature("lamp", R"(
        visible = false
        light = { radius = 80, color = "#ffb050", intensity = 1.5, cone = 60, direction = 10, offset = [8, -4], shadows = false })"));
    stage.spawn("lamp", {100, 100}, 90);
    EXPECT_THAT(lights_of(stage), ElementsAre("100,104 r80"));
    const Light light = frame_of(stage).lighting.lights.at(0);
    EXPECT_EQ(light.color, (Color{255, 176, 80, 255}));
    EXPECT_EQ(std::tuple(light.intensity, light.cone, light.direction, light.casts_shadows),
              std::tuple(1.5F, 60.0F, 100.0F, false));
}

TEST(Light, KeysAreVariablesOfEachCreature) {
    Stage stage(
        Draft()
            .game("on.press.jump = ['all(lamp).light.radius += 5', 'spawn(lamp, at = point(9, 9), light.radius = 7)']\n"
                  "on.press.attack = ['lamp.light.radius = lamp.light.radius * 1000']")
            .creature("lamp", "light.radius = 'x / 2'\non.press.left = ['light.radius = -3']"));
    stage.spawn("lamp");
    EXPECT_THAT(lights_of(stage), ElementsAre("100,100 r50"));
    stage.press(Action::jump);
    EXPECT_THAT(lights_of(stage), ElementsAre("100,100 r55", "9,9 r7"));
    stage.press(Action::attack);
    EXPECT_THAT(lights_of(stage), ElementsAre("100,100 r2048", "9,9 r7"));
    stage.press(Action::left);
    EXPECT_THAT(lights_of(stage), IsEmpty());
}

TEST(Light, OfAStateOverridesOnlyTheKeysThatItGives) {
    Stage stage(Draft().creature("lamp", R"toml(
        light = { radius = 30, offset = [0, -5] }
        states.idle.go = ["flare if pressed(jump)"]
        states.flare = { light.radius = 90, go = ["out if pressed(attack)"] }
        states.out.light = false)toml"));
    stage.spawn("lamp");
    stage.press(Action::jump);
    EXPECT_THAT(lights_of(stage), ElementsAre("100,95 r90"));
    stage.press(Action::attack);
    EXPECT_THAT(lights_of(stage), IsEmpty());
}

TEST(Light, OfABurstDiesAway) {
    Stage stage(
        Draft().game("particles.bang = { life = 0.5, light.radius = 40 }\n"
                     "on.press.jump = ['particles(bang, at = point(50, 60))']"));
    stage.press(Action::jump);
    EXPECT_THAT(lights_of(stage), ElementsAre("50,60 r40"));
    const float first = frame_of(stage).lighting.lights.at(0).intensity;
    stage.run(15);
    EXPECT_NEAR(frame_of(stage).lighting.lights.at(0).intensity, first - 0.5, 0.001);
    stage.run(15);
    EXPECT_THAT(lights_of(stage), IsEmpty());
}

TEST(Light, AGamesOwnNamesKeepTheirMeaning) {
    Stage kind(Draft()
                   .game("vars.seen = 0\ndo = ['light.radius += 1; seen = light.radius + light.x']")
                   .creature("light", "vars.radius = 4"));
    kind.spawn("light");
    kind.run(2);
    EXPECT_GE(kind.number("seen"), 105);
    EXPECT_THAT(lights_of(kind), IsEmpty());

    Stage variables(
        Draft().game("vars = { ambient = 1, mix = 2, flash = 3, light = [4, 5] }\n"
                     "do = ['ambient = mix + flash + light.y']\nlegend.vignette = 'empty'"));
    variables.run();
    EXPECT_EQ(variables.number("ambient"), 10);

    Stage flag(Draft().creature("lamp", "vars.light = true\ndo = ['light.radius = 9 if light']"));
    flag.spawn("lamp");
    flag.run();
    EXPECT_THAT(lights_of(flag), ElementsAre("100,100 r9"));
}

TEST(Light, MistakesAreNamedWithTheirLine) {
    const auto of_creature = [](const std::string& text) { return Draft().creature("a", "\n" + text).errors(); };
    const auto of_game = [](const std::string& text) { return Draft().game("\n" + text).errors(); };
    EXPECT_THAT(of_creature("light = 80"), HasSubstr(R"(a.toml:2: "light" must be a table such as { radius = 80 })"));
    EXPECT_THAT(of_creature("light.colour = '#ffffff'"), HasSubstr(R"(did you mean "color"?)"));
    EXPECT_THAT(of_creature("light.radius = 9999"), HasSubstr("from 0 to 2048"));
    EXPECT_THAT(of_creature("do = ['light.radios = 1']"), HasSubstr(R"(did you mean "light.radius"?)"));
    EXPECT_THAT(of_creature("do = ['light = 1']"), HasSubstr("name one, as in light.radius"));
    EXPECT_THAT(of_creature("states.idle.light.radius = 'x'"), HasSubstr(R"(a.toml:2: "radius" must be a number)"));
    EXPECT_THAT(of_game("legend.t.light.color = '#ffffff'"), HasSubstr("game.toml:2: this light has no size"));
    EXPECT_THAT(of_game("ambient = 'dark'"), HasSubstr(R"(game.toml:2: "ambient" must be)"));
    EXPECT_THAT(of_game("do = ['game.ambient = #000000']"), HasSubstr("write level.ambient"));
    EXPECT_THAT(of_game("[legend]\nambient = '#000000'"), HasSubstr("move it above that line"));
    EXPECT_THAT(of_game("states.idle.light.radius = 4"), HasSubstr("has no place to shine from"));
}

TEST(Light, FlickersByTheClockAloneAndLessForAPlayerWhoAsks) {
    const auto brightness = [](const std::string& game, std::uint64_t seed) {
        Stage stage(Draft().game(game).creature("torch", "light = { radius = 50, flicker = 0.5 }"), {.seed = seed});
        stage.spawn("torch");
        stage.spawn("torch");
        std::vector<float> values;
        for (int tick = 0; tick < 120; ++tick) {
            stage.run();
            for (const Light& light : frame_of(stage).lighting.lights) values.push_back(light.intensity);
        }
        return values;
    };
    const std::vector<float> usual = brightness("", 1);
    EXPECT_EQ(usual, brightness("", 2));
    EXPECT_NE(usual[0], usual[1]);
    const auto [low, high] = std::ranges::minmax(usual);
    EXPECT_TRUE(low >= 0.5 && high <= 1 && high - low > 0.2) << low << " " << high;
    EXPECT_THAT(brightness("camera.flashing = 0", 1), testing::Each(0.75F));
}

TEST(Light, ACrowdKeepsTheMostImportantAndNoneThatCannotShow) {
    Stage stage(Draft()
                    .level(std::vector<std::string>(100, std::string(100, '.')))
                    .creature("spark", "light.radius = 10")
                    .creature("sun", "light.radius = 300"));
    const Point origin = frame_of(stage).lighting.origin;
    const Vec2 corner{-origin.x, -origin.y};
    for (int i = 0; i < 50; ++i) stage.spawn("spark", corner + Vec2{400, 100});
    EXPECT_THAT(lights_of(stage), IsEmpty());
    for (int i = 0; i < 1000; ++i) stage.spawn("spark", corner + Vec2{i % 300, i % 170});
    stage.spawn("sun", corner + Vec2{400, 100});
    const std::vector<Light> lights = frame_of(stage).lighting.lights;
    ASSERT_EQ(lights.size(), 256);
    EXPECT_EQ(lights.front().radius, 300);
    EXPECT_EQ(lights[200].intensity, 1);
    EXPECT_LT(lights.back().intensity, 0.1);
}

TEST(Shadows, WholeWallsAreJoinedAndGoClockwise) {
    const Stage stage(
        with_lamp({".....", ".###.", ".###.", "L=H^."}, "", "'=' = 'one-way'\nH = 'ladder'\n'^' = 'hazard'"));
    EXPECT_THAT(edges_of(stage), UnorderedElementsAre("16,16 64,16", "64,16 64,48", "64,48 16,48", "16,48 16,16"));
}

TEST(Shadows, ASlopeHasNoEdgeWhereItMeetsAWall) {
    const Stage stage(with_lamp({"L...", "./#.", "...."}, "view = 'side'", "'/' = 'slope-up'"));
    EXPECT_THAT(edges_of(stage),
                UnorderedElementsAre("16,32 32,16", "32,16 48,16", "48,16 48,32", "48,32 32,32", "32,32 16,32"));
}

TEST(Shadows, ALineBlocksLightFromBothSides) {
    const Stage stage(with_lamp({"L.f."}, "", "f = { tile = 'solid', shape = [[0, 0], [16, 16]] }"));
    EXPECT_THAT(edges_of(stage), UnorderedElementsAre("32,0 48,16", "48,16 32,0"));
}

TEST(Shadows, FollowChangedTilesAndDoors) {
    Stage stage(with_lamp({"L.#.D.u.g"}, "on.press.jump = ['set_tile(point(40, 8), empty)']",
                          "D = 'door'\nu = 'urn'\ng = 'glass'", "light.radius = 200")
                    .creature("door", "solid = true\nbody.size = [16, 16]\non.press.attack = ['solid = false']")
                    .creature("glass", "like = 'door'\nblocks_light = false")
                    .creature("urn", "solid = true\nbody.size = [8, 8]"));
    EXPECT_EQ(edges_of(stage).size(), 8);
    stage.press(Action::jump);
    EXPECT_THAT(edges_of(stage), UnorderedElementsAre("64,0 80,0", "80,0 80,16", "80,16 64,16", "64,16 64,0"));
    stage.press(Action::attack);
    EXPECT_THAT(edges_of(stage), IsEmpty());
}

TEST(Shadows, AreFoundOnlyNearLightsThatCastThem) {
    const std::vector<std::string> rows{"L#........#"};
    EXPECT_EQ(edges_of(Stage(with_lamp(rows, "", "", "light.radius = 40"))).size(), 4);
    EXPECT_THAT(edges_of(Stage(with_lamp(rows, "", "", "light = { radius = 200, shadows = false }"))), IsEmpty());
}

TEST(Shadows, ALightInAWallMovesToTheOpenSide) {
    const std::string torch = "T = { tile = 'solid', light = { radius = 40";
    const auto place = [&](const std::vector<std::string>& rows, const std::string& more = "") {
        const Lighting lighting = frame_of(Stage(with_lamp(rows, "", torch + more + " } }"))).lighting;
        return text_of(lighting.lights.at(0).at, lighting);
    };
    EXPECT_EQ(place({"...", "#T#", "..."}), "24,32.5");
    EXPECT_EQ(place({"...", "#T#", "..."}, ", offset = [0, -2]"), "24,15.5");
    EXPECT_EQ(place({"#..", "T..", "#.."}), "16.5,24");
    EXPECT_EQ(place({"...", "#T#"}), "24,15.5");
    // A lamp that is held out through a thin wall stays on its holder's side.
    const Lighting held =
        frame_of(Stage(with_lamp({"L#.."}, "", "", "light = { radius = 40, offset = [30, 0] }"))).lighting;
    EXPECT_NEAR(held.lights.at(0).at.x - static_cast<float>(held.origin.x), 15.5, 0.01);
}

TEST(Shadows, KeepTheFarSideOfAWallDark) {
    const Stage stage(with_lamp({".....", ".L#..", "....."}, "ambient = '#000000'\nbackground = '#808080'"));
    const Point origin = frame_of(stage).lighting.origin;
    const Image image = screenshot(stage.world);
    EXPECT_GT(image.at(origin.x + 24, origin.y + 44).r, 60);
    EXPECT_EQ(image.at(origin.x + 60, origin.y + 24).r, 0);
}

TEST(LightInViews, IsometricGroundIsSquashedAndFiguresStandOnIt) {
    Stage stage(with_lamp({"L#"}, "view = 'isometric'", "", "light = { radius = 100, cone = 90 }"));
    const DrawList list = frame_of(stage);
    const Light& light = list.lighting.lights.at(0);
    EXPECT_EQ(list.lighting.aspect, 0.5);
    EXPECT_EQ(text_of(light.at, list.lighting), "0,8");
    EXPECT_NEAR(light.radius, 141.42, 0.01);
    EXPECT_EQ(light.direction, 45);
    EXPECT_THAT(edges_of(stage), UnorderedElementsAre("16,8 32,16", "32,16 16,24", "16,24 0,16", "0,16 16,8"));
    std::set<int> rows;
    for (const Quad& quad : list.quads) rows.insert(quad.ground_row - list.lighting.origin.y);
    EXPECT_THAT(rows, ElementsAre(8, 16));
}

TEST(LightInViews, OnlyUprightArtHasAGroundRowFromAbove) {
    const auto row_of = [](const std::string& game, const std::string& pivot) {
        Stage stage(Draft()
                        .game(game)
                        .file("a.png", png(Image({10, 10}, red)))
                        .creature("a", "sprite = { file = 'a.png', pivot = " + pivot + " }"));
        stage.spawn("a");
        return frame_of(stage).quads.at(0).ground_row;
    };
    EXPECT_EQ(row_of("", "[5, 10]"), 100);
    EXPECT_EQ(row_of("", "[5, 5]"), no_ground_row);
    EXPECT_EQ(row_of("view = 'side'", "[5, 10]"), no_ground_row);
}

TEST(LightInViews, FirstPersonLightsAreInTheScenesTiles) {
    const std::string gap(100, '.');
    Stage stage(with_lamp({gap + ".....#.", gap + "L..@.T.", gap + ".....#."}, "view = 'first-person'",
                          "'@' = 'player'\nT = { tile = 'solid', light.radius = 32 }", "light.radius = 8"));
    stage.run();
    const DrawList list = frame_of(stage);
    std::vector<float> ahead;
    for (const Light& light : list.lighting.lights) {
        EXPECT_EQ(std::pair(light.radius, light.at.y), std::pair(2.0F, list.scene.eye.y));
        ahead.push_back(light.at.x - list.scene.eye.x);
    }
    // The torch shines from both open sides of its wall, and the lamp behind the viewer cannot show.
    EXPECT_THAT(ahead, ElementsAre(1.375, 2.625));
    EXPECT_EQ(list.lighting.edges.at(0).from.x, list.scene.eye.x + 1.5);
    EXPECT_FALSE(frame_of(stage, {.overlay = true}).lighting.is_on());
}

TEST(Ambient, ALevelOverridesTheGameAndAnyRuleSetsIt) {
    Stage stage(
        Draft()
            .game(R"toml(
        ambient = "#202040"
        vignette = "#00000080"
        grading = { saturation = 0.5, hue = 10 }
        vars.sky = "#000000"
        levels = [{ grading.hue = 20 }, { ambient = "game.sky" }, {}]
        on.press.jump = ["sky = ambient; next_level"])toml")
            .creature(
                "sun",
                "do = ['ambient = mix(#000000, #ff8040, 0.5); level.grading.contrast = 2; grading.tint = #ff0000']"));
    EXPECT_EQ(frame_of(stage).lighting.ambient, (Color{32, 32, 64, 255}));
    EXPECT_EQ(frame_of(stage).grading, (Grading{.hue = 20, .saturation = 0.5, .vignette = {0, 0, 0, 128}}));
    stage.spawn("sun");
    stage.run();
    EXPECT_EQ(frame_of(stage).grading, (Grading{20, 0.5, 2, 1, red, {0, 0, 0, 128}}));
    Stage loaded(stage.world.content());
    load_save(loaded.world, make_save(stage.world)).or_exit();
    EXPECT_EQ(frame_of(loaded).lighting.ambient, (Color{128, 64, 32, 255}));
    stage.press(Action::jump);
    stage.run();
    EXPECT_EQ(frame_of(stage).lighting.ambient, (Color{128, 64, 32, 255}));
    EXPECT_EQ(frame_of(stage).grading.hue, 10);
    stage.press(Action::jump);
    EXPECT_EQ(frame_of(stage).lighting.ambient, (Color{32, 32, 64, 255}));
    const DrawList map = frame_of(stage, {.lit = false});
    EXPECT_TRUE(!map.lighting.is_on() && map.grading == Grading{});
}

TEST(Ambient, LeavesSpeechAndTheHudAlone) {
    Stage stage(Draft().game("ambient = '#000000'\nhud = [{ text = 'A' }]").creature("a", "states.idle.say = 'B'"));
    stage.spawn("a");
    stage.run();
    const std::vector<Quad> quads = frame_of(stage).quads;
    EXPECT_GE(quads.size(), 3);
    EXPECT_EQ(std::ranges::count_if(quads, [](const Quad& quad) { return quad.layer < overlay_layer && !quad.glows; }),
              1);
}

TEST(Flash, FadesAwayAndObeysTheOption) {
    const auto opacities = [](const std::string& keys) {
        Stage stage(Draft().game(keys).creature("a", "visible = false\non.press.jump = ['flash(#ff0000c8, 0.5)']"));
        stage.spawn("a");
        stage.press(Action::jump);
        std::vector<int> seen;
        for (int step = 0; step < 3; ++step) {
            for (const Quad& quad : frame_of(stage).quads) {
                EXPECT_EQ(std::tuple(quad.scale.x, quad.scale.y, quad.tint.r, quad.tint.g),
                          std::tuple(320, 180, 255, 0));
                seen.push_back(quad.tint.a);
            }
            stage.run(15);
        }
        return seen;
    };
    EXPECT_THAT(opacities(""), ElementsAre(200, 100));
    EXPECT_THAT(opacities("camera.flashing = 50"), ElementsAre(100, 50));
    EXPECT_THAT(opacities("camera.flashing = 0"), IsEmpty());
}

// Tiles of maps

std::string tiled_property(const std::string& name, const std::string& type, const std::string& value) {
    return fmt::format(R"(<properties><property name="{}" type="{}" value="{}"/></properties>)", name, type, value);
}

Draft tiled_game(const std::string& tiles, const std::string& inside, const std::string& keys = "") {
    return Draft()
        .game("levels = ['a.tmx']\n" + keys)
        .file("a.tmx", fmt::format(
                           R"(<map width="4" height="1" tilewidth="8" tileheight="8" orientation="orthogonal">
        <tileset firstgid="1" name="set" tilewidth="8" tileheight="8"><image source="sheet.png"/>{}</tileset>{}</map>)",
                           tiles, inside));
}

std::string tiled_layer(const std::string& name, const std::string& csv) {
    return fmt::format(R"(<layer name="{}" width="4" height="1"><data encoding="csv">{}</data></layer>)", name, csv);
}

TEST(MapLights, ComeFromTiledsPropertiesClassesAndObjects) {
    const Draft draft = tiled_game(
        R"(<tile id="0">)" + tiled_property("light", "string", "{ radius = 20, offset = [2, 0], shadows = false }") +
            R"(</tile><tile id="1" type="torch"/>)",
        tiled_property("ambient", "color", "#ff102030") + tiled_layer("Walls", "0,0,5,0") +
            tiled_layer("Decor", "1,2147483649,2,0") +
            R"(<objectgroup><object id="1" type="lamp" x="25" y="3"><point/>)" +
            tiled_property("light.radius", "int", "50") + "</object></objectgroup>",
        "legend.torch.light = { radius = 30, shadows = false }");
    EXPECT_EQ(draft.errors(), "");
    const Stage stage(load_bundle(make_bundle(draft.content()).or_exit()).or_exit());
    EXPECT_THAT(lights_of(stage), UnorderedElementsAre("6,4 r20", "10,4 r20", "20,4 r30", "25,3 r50"));
    EXPECT_EQ(frame_of(stage).lighting.ambient, (Color{16, 32, 48, 255}));
    EXPECT_THAT(edges_of(stage), testing::Contains("16,0 24,0")) << "the torch leaves the wall under it solid";
}

TEST(MapLights, PropertiesThatAreMeantForAnotherEngineAreWarnings) {
    const Draft draft = tiled_game(R"(<tile id="0">)" + tiled_property("light", "string", "bright") + "</tile>",
                                   tiled_property("ambient", "string", "wind") + tiled_layer("Decor", "1,0,0,0"));
    EXPECT_THAT(draft.errors(), testing::AllOf(HasSubstr(R"(warning: the property "light" is left out)"),
                                               HasSubstr(R"(warning: the property "ambient" is left out)")));
    EXPECT_FALSE(frame_of(Stage(draft)).lighting.is_on());
}

TEST(MapLights, ComeFromLdtksCustomDataTagsValuesAndFields) {
    const Draft draft = Draft()
                            .game(R"toml(
        levels = ["a.ldtk"]
        on.press.jump = ["set_tile(point(20, 4), empty)"]
        legend = { Candle.light.radius = 30, lava = { tile = "hazard", light.radius = 40 }, glow.light.radius = 50 })toml")
                            .file("a.ldtk", R"({"defs": {
        "layers": [{"uid": 1, "intGridValues": [{"value": 1, "identifier": "lava"}, {"value": 2, "identifier": "glow"}]}],
        "tilesets": [{"uid": 2, "relPath": "sheet.png", "tileGridSize": 8,
            "enumTags": [{"enumValueId": "Candle", "tileIds": [1]}],
            "customData": [{"tileId": 0, "data": "a note\r\n\r\nlight.radius = 20\r\nlight.color = #ff0000\r\n"}]}]},
        "levels": [{"identifier": "One", "pxWid": 32, "pxHei": 8,
            "fieldInstances": [{"__identifier": "Ambient", "__type": "Color", "__value": "#102030"},
                               {"__identifier": "grading_saturation", "__type": "Float", "__value": 0.5}],
            "layerInstances": [
            {"__identifier": "Look", "__type": "Tiles", "layerDefUid": 1, "__gridSize": 8, "__cWid": 4, "__cHei": 1,
             "__tilesetDefUid": 2, "gridTiles": [{"px": [0, 0], "src": [0, 0], "t": 0}, {"px": [8, 0], "src": [8, 0], "t": 1}]},
            {"__identifier": "Terrain", "__type": "IntGrid", "layerDefUid": 1, "__gridSize": 8, "__cWid": 4, "__cHei": 1,
             "intGridCsv": [0, 0, 1, 2]}]}]})");
    EXPECT_EQ(draft.errors(), "");
    Stage stage(draft);
    EXPECT_THAT(lights_of(stage), UnorderedElementsAre("4,4 r20", "12,4 r30", "20,4 r40", "28,4 r50"));
    const DrawList list = frame_of(stage);
    EXPECT_EQ(list.lighting.lights.back().color, red);
    EXPECT_EQ(list.lighting.ambient, (Color{16, 32, 48, 255}));
    EXPECT_EQ(list.grading.saturation, 0.5);
    stage.press(Action::jump);
    EXPECT_THAT(lights_of(stage), UnorderedElementsAre("4,4 r20", "12,4 r30", "28,4 r50"));
}

}  // namespace
}  // namespace bestiary::test

// What a first-person scene looks like with light, blends, a sky and mipmaps.
#include <algorithm>
#include <cstdlib>

#include <gtest/gtest.h>

#include <bestiary/renderer.h>

#include "scenes.h"

namespace bestiary::test {
namespace {

constexpr Color stone{200, 200, 200, 255}, stone_in_the_dark{50, 50, 50, 255};

// A corridor along x that is three tiles wide. A wall closes it at x = 4, and it goes on behind that wall. The eye is
// at x = 0.5, and a tile is 70 pixels wide from one tile away, so that wall is 20 pixels high.
class Corridor : public testing::Test {
protected:
    Corridor() {
        scene = {.grid = {9, 3}, .eye = {0.5F, 1.5F}, .centre = {60, 40}, .focal_length = 70};
        scene.cells.assign(27, {.floor = {.color = stone}, .ceiling = {.color = stone}});
        for (int y = 0; y < 3; ++y) scene.cells[y * 9 + 4].wall.color = stone;
    }

    void darken() {
        list.lighting.ambient = {64, 64, 64, 255};
        list.lighting.edges = {{{5, 0}, {5, 3}}, {{4, 3}, {4, 0}}};
    }

    // Adds a plain billboard that covers the middle of the picture.
    Billboard& stand(float x, Color tint, Blend blend = Blend::normal) {
        return scene.billboards.emplace_back(Billboard{
            .at = {x, 1.5F}, .left = -0.1F, .right = 0.1F, .bottom = 0.4F, .top = 0.6F, .tint = tint, .blend = blend});
    }

    Image drawn() {
        Image image;
        SoftRenderer(atlas).draw(list, image);
        return image;
    }
    Color middle() { return drawn().at(60, 40); }

    Atlas atlas;
    PictureId statue = add_picture(atlas, Image({1, 1}, stone));
    DrawList list{.size = {120, 80}};
    Scene& scene = list.scene;
};

TEST_F(Corridor, ATorchLightsTheWallTheFloorAndTheCeilingSmoothly) {
    darken();
    list.lighting.lights = {{.at = {3.5F, 1.5F}, .radius = 2, .color = {255, 128, 0, 255}}};
    const Image image = drawn();
    // Half a tile from the torch, the wall has 0.89 of its light.
    EXPECT_NEAR(image.at(60, 40).r, 50 + 200 * 0.89, 6);
    EXPECT_NEAR(image.at(60, 40).g, 50 + 100 * 0.89, 4);
    EXPECT_EQ(image.at(60, 40).b, 50);
    EXPECT_NEAR(image.at(60, 51).r, 50 + 200 * 0.69, 4) << "the floor under the torch";
    EXPECT_EQ(image.at(60, 28), image.at(60, 51)) << "the ceiling over it";
    EXPECT_EQ(image.at(60, 79), stone_in_the_dark);
    EXPECT_NEAR(image.at(60, 49).r, image.at(60, 50).r, 12) << "where the wall meets the floor";
    for (int x = 20; x < 100; ++x) EXPECT_LE(std::abs(image.at(x, 55).r - image.at(x - 1, 55).r), 4) << x;
}

TEST_F(Corridor, NoLightLeaksThroughAWall) {
    darken();
    // Beyond the ends of the wall there is no floor, so the background shows.
    list.background = stone_in_the_dark;
    list.lighting.lights = {{.at = {5.5F, 1.5F}, .radius = 8, .intensity = 4}};
    EXPECT_TRUE(same_pixels(drawn(), Image({120, 80}, stone_in_the_dark)));
    list.lighting.edges.clear();
    EXPECT_EQ(middle(), white);
}

TEST_F(Corridor, ABillboardTakesTheLightAtItsFootUnlessItGlows) {
    darken();
    Billboard& monster = stand(2, white);
    monster.picture = statue;
    EXPECT_EQ(middle(), stone_in_the_dark);
    monster.flash = white;
    EXPECT_EQ(middle(), white);
    monster.flash = {};
    monster.glows = true;
    EXPECT_EQ(middle(), stone);
    monster.glows = false;
    list.lighting.lights = {{.at = {2, 1.5F}, .radius = 1, .intensity = 0.5F}};
    EXPECT_NEAR(middle().r, 150, 3);
}

TEST_F(Corridor, AWeaponTakesTheLightWhereThePlayerStandsAndTheHudNone) {
    darken();
    list.quads = {{.at = {60, 40}, .tint = stone}, {.at = {61, 40}, .tint = stone, .layer = interface_layer}};
    EXPECT_EQ(middle(), stone_in_the_dark);
    EXPECT_EQ(drawn().at(61, 40), stone);
    list.lighting.lights = {{.at = scene.eye, .radius = 1, .color = {255, 0, 0, 255}}};
    EXPECT_EQ(middle(), (Color{200, 50, 50, 255}));
}

TEST_F(Corridor, ADoorTakesTheLightOfTheSideThatIsSeen) {
    darken();
    scene.billboards = {{.picture = statue, .at = {2.5F, 1.5F}, .along = {0, 1}}};
    list.lighting.edges = {{{2.5F, 0}, {2.5F, 3}}, {{2.5F, 3}, {2.5F, 0}}};
    list.lighting.lights = {{.at = {3, 1.5F}, .radius = 3}};
    EXPECT_EQ(middle(), stone_in_the_dark);
    scene.eye.x = 3.9F;
    scene.ahead = {-1, 0};
    EXPECT_GT(middle().r, 230);
}

TEST_F(Corridor, FogAndTheSkyAreNotDarkened) {
    darken();
    scene.fog = {0, 0, 250, 255};
    scene.fog_distance = 1;
    scene.sky.color = magenta;
    for (SceneCell& cell : scene.cells) cell.ceiling = {};
    const Image image = drawn();
    EXPECT_EQ(image.at(60, 0), magenta);
    EXPECT_EQ(image.at(60, 40), scene.fog);
    EXPECT_EQ(image.at(60, 55), scene.fog);
}

TEST_F(Corridor, OnlyTheAmbientLightReachesFarInAHugeScene) {
    scene.grid = {3000, 3};
    scene.cells.assign(9000, {});
    list.lighting = {.ambient = {64, 64, 64, 255}, .lights = {{.radius = 1e5F, .intensity = 0.5F}}};
    scene.billboards = {{.at = {30, 1.5F}, .tint = stone}};
    EXPECT_NEAR(middle().r, 150, 2);
    scene.billboards[0].at.x = 34;
    EXPECT_NEAR(middle().r, 50, 2);
}

TEST_F(Corridor, BlendsApplyInOrderOfDistanceAndIgnoreLight) {
    darken();
    stand(2, {100, 20, 0, 255}, Blend::add);
    EXPECT_EQ(middle(), (Color{150, 70, 50, 255}));
    Billboard& glass = stand(1, {51, 255, 0, 255}, Blend::multiply);
    EXPECT_EQ(middle(), (Color{30, 70, 0, 255}));
    glass.at.x = 3;
    EXPECT_EQ(middle(), (Color{110, 70, 0, 255}));
    scene.fog = stone;
    scene.fog_distance = 1;
    EXPECT_EQ(middle(), stone) << "both fade away in fog";
}

TEST_F(Corridor, AboveItsPictureTheSkyIsTheAverageOfItsTopRow) {
    Image sky({64, 16}, magenta);
    for (int x = 0; x < 64; ++x) sky.at(x, 0) = x % 2 == 0 ? Color{0, 0, 40, 255} : Color{0, 20, 80, 255};
    scene.sky = {add_picture(atlas, sky)};
    scene.cells.assign(27, {});
    scene.centre.y = 250;
    EXPECT_TRUE(same_pixels(drawn(), Image({120, 80}, {0, 10, 60, 255})));
}

TEST_F(Corridor, MipmapsAverageWhatIsFarAndLeaveWhatIsNear) {
    Image chequers({64, 64});
    for (int i = 0; i < 64 * 64; ++i) chequers.pixels[i] = (i + i / 64) % 2 == 0 ? white : black;
    const PictureId picture = add_picture(atlas, chequers);
    for (SceneCell& cell : scene.cells) cell.floor.picture = picture;
    scene.cells[13].wall.picture = picture;
    scene.billboards = {{picture, {3.5F, 0.5F}}};
    const auto is_average = [&](int x, int y) { return drawn().at(x, y) == Color{128, 128, 128, 255}; };
    EXPECT_FALSE(is_average(60, 40) || is_average(60, 52) || is_average(36, 40));
    scene.has_mipmaps = true;
    EXPECT_TRUE(is_average(60, 40) && is_average(60, 52) && is_average(36, 40));
    EXPECT_FALSE(is_average(60, 79));
}

}  // namespace
}  // namespace bestiary::test

// Tests what the camera shows: a group of players with their leash, zones, and easing between subjects.
#include "field.h"

namespace bestiary::test {
namespace {

using testing::HasSubstr;

bool shows_body(const Stage& stage, const std::string& kind) {
    const sim::Simulation& sim = sim::simulation_of(stage.world);
    const Vec2 at = sim.level().projection().shown(stage[stage.first(kind)].position);
    const Box view = view_of(stage);
    return at.x - 5 >= view.x && at.x + 5 <= view.right() && at.y >= view.y && at.y <= view.bottom();
}

void walk_apart(Stage& stage) {
    stage.player().press(Action::left);
    stage.input.players[1].press(Action::right);
}

Fixed gap_of(const Stage& stage) {
    return stage[stage.first("friend")].position.x - stage[stage.first("hero")].position.x;
}

TEST(Group, WithoutFrameTheCameraFollowsTheOldest) {
    Stage stage(field("", {{'@', 30, 20}, {'2', 32, 20}}));
    walk_apart(stage);
    stage.run(200);
    EXPECT_TRUE(shows_body(stage, "hero"));
    EXPECT_FALSE(shows_body(stage, "friend"));
}

class EachBody : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(Group, EachBody,
                         testing::Values("view = 'top'", "view = 'side'", "grid = true", "view = 'isometric'"));

TEST_P(EachBody, TheCameraZoomsOutAndThenTheLeashHolds) {
    const int row = std::string(GetParam()).find("side") != std::string::npos ? 38 : 20;
    Stage stage(field(GetParam() + std::string("\ncamera = { frame = true, zoom = 2, min_zoom = 0.8, lag = 0.3 }"),
                      {{'@', 29, row}, {'2', 31, row}}, "body.speed = 150"));
    EXPECT_GT(stage.world.zoom(), Number(1.4));
    walk_apart(stage);
    for (int tick = 0; tick < 240; ++tick) {
        stage.run();
        ASSERT_TRUE(shows_body(stage, "hero") && shows_body(stage, "friend")) << tick;
    }
    EXPECT_EQ(stage.world.zoom(), Number(0.8));
    const Fixed widest = gap_of(stage);
    stage.run(30);
    EXPECT_EQ(gap_of(stage), widest);
    // Once the other follows, the one in front can go on.
    const Fixed held_at = stage[stage.first("friend")].position.x;
    stage.player().release(Action::left);
    stage.hold(Action::right, 40);
    EXPECT_GT(stage[stage.first("friend")].position.x, held_at + 20);
}

TEST(Group, TheLeashHoldsADashAndKnockback) {
    for (const std::string move : {"dash", "push(900, 0)"}) {
        Stage stage(field("view = 'side'\ncamera.frame = true", {{'@', 20, 38}, {'2', 22, 38}},
                          "body.dash_distance = 90\ndo = ['" + move + " if player == 2']"));
        for (int tick = 0; tick < 300; ++tick, stage.run())
            ASSERT_TRUE(shows_body(stage, "hero") && shows_body(stage, "friend")) << move << tick;
        EXPECT_GT(gap_of(stage), 250);
    }
}

TEST(Group, WithoutTheLeashTheOldestStaysInView) {
    Stage stage(field("camera = { frame = true, leash = false }", {{'@', 30, 20}, {'2', 32, 20}}));
    walk_apart(stage);
    stage.run(300);
    EXPECT_GT(gap_of(stage), 400);
    EXPECT_TRUE(shows_body(stage, "hero"));
}

// Plays some ticks, and returns the longest step that the camera made.
Fixed longest_step(Stage& stage, int ticks) {
    Fixed longest;
    for (; ticks > 0; --ticks) {
        const Vec2 before = view_of(stage).centre();
        stage.run();
        longest = std::max(longest, length(view_of(stage).centre() - before));
    }
    return longest;
}

TEST(Group, WhenOneDiesTheCameraEasesToTheOther) {
    Stage stage(field("camera.frame = true", {{'@', 24, 20}, {'2', 36, 20}},
                      "do = ['health = 0 if player == 2 and clock > 0.1']"));
    EXPECT_EQ(view_of(stage).centre().x, 488);
    EXPECT_LT(longest_step(stage, 45), 6);
    EXPECT_EQ(view_of(stage).centre().x, 392);
}

TEST(Easing, ANewSubjectIsEasedToOnlyIfTheGameSetsEase) {
    for (const std::string ease : {"", "camera.ease = 1"}) {
        Stage stage(
            field(ease + "\non.press.jump = ['camera.follow = first(friend)']", {{'@', 15, 20}, {'2', 45, 20}}));
        stage.player().press(Action::jump);
        const Fixed longest = longest_step(stage, 61);
        EXPECT_EQ(view_of(stage).centre().x, 728);
        EXPECT_NEAR(longest.to_double(), ease.empty() ? 480 : 12, 1.1);
    }
}

Draft zoned(const std::string& keys, const std::string& game = "") {
    return field(game, {{'@', 18, 20}, {'Z', 20, 12}, {'Z', 43, 27}}, "", "Z = 'arena'")
        .creature("arena", "like = 'camera_zone'\n" + keys);
}

TEST(Zones, OneConfinesTheCameraWhileThePlayerIsInside) {
    Stage stage(zoned(""));
    EXPECT_EQ(stage.count("arena"), 1);
    stage.player().press(Action::right);
    EXPECT_LT(longest_step(stage, 70), 10);
    EXPECT_EQ(view_of(stage).x, 320);
    while (stage[stage.first("hero")].position.x < 694) stage.run();
    EXPECT_NEAR(view_of(stage).right().to_double(), 704, 0.5);
    EXPECT_LT(longest_step(stage, 60), 11);
    EXPECT_EQ(view_of(stage).centre().x, stage[stage.first("hero")].position.x);
}

TEST(Zones, OneLocksTheCameraAtItsOwnZoom) {
    Stage stage(zoned("zone = { lock = true, zoom = 0.625 }"));
    stage.hold(Action::right, 90);
    EXPECT_EQ(view_of(stage), (Box{512 - 256, 320 - 144, 512, 288}));
    stage.player().press(Action::down);
    EXPECT_EQ(longest_step(stage, 30), 0);
}

TEST(Zones, InTheSideViewTheCornersGiveTheSameRectangle) {
    Stage stage(zoned("", "view = 'side'"));
    stage.run(30);
    EXPECT_EQ(sim::simulation_of(stage.world).body_of(stage.first("arena").slot), (Box{320, 192, 384, 256}));
}

TEST(Zones, TheSmallestWins) {
    const Stage stage(field("", {{'Z', 2, 2}, {'z', 10, 10}, {'@', 12, 12}, {'z', 30, 30}, {'Z', 50, 35}}, "",
                            "Z = 'camera_zone'\nz = 'nook'")
                          .creature("nook", "like = 'camera_zone'\nzone.zoom = 2"));
    EXPECT_EQ(stage.world.zoom(), 2);
}

TEST(Zones, ACornerAloneIsAnError) {
    EXPECT_THAT(field("", {{'Z', 4, 6}}, "", "Z = 'camera_zone'").errors(),
                HasSubstr("level.txt:7: the zone in column 5 has only one corner"));
}

TEST(Zones, ARectangleInTiledIsOne) {
    const Stage stage(Draft().game("size = [320, 180]\nlevels = ['map.tmx']").file("map.tmx", R"(
        <map orientation="orthogonal" width="60" height="40" tilewidth="16" tileheight="16"><objectgroup name="things">
          <object id="1" class="player" x="210" y="110"><point/></object>
          <object id="2" class="CameraZone" x="200" y="100" width="160" height="90"><properties>
            <property name="zone_zoom" type="float" value="2"/><property name="zone.lock" type="bool" value="true"/>
          </properties></object>
        </objectgroup></map>)"));
    EXPECT_EQ(view_of(stage), (Box{200, 100, 160, 90}));
}

}  // namespace
}  // namespace bestiary::test

// Routes that use lifts and springs, and planning that keeps to its budget.
#include <fmt/core.h>

#include <bestiary/save.h>
#include <bestiary/tools/reachable.h>

#include "sim/collision/geometry.h"
#include "sim/platformer/side.h"

namespace bestiary::test {
namespace {

constexpr const char* hunts = "do = ['hunt(hero)']\n";

const Rows chasm = under_sky(6, {"g.....................@", "###...L.............###"});

TEST(Riding, AChaserWaitsForALiftAndRidesItOverAChasm) {
    for (const char* lift : {"", "solid = true", "body.speed = 100", "body.size = [16, 4]", "body.size = [96, 8]"}) {
        Side side(side_on(chasm, "", hunts, "'L' = 'ferry'").creature("ferry", fmt::format("like = 'lift'\n{}", lift)));
        EXPECT_TRUE(side.goblin_attacks(1800)) << lift;
    }
}

TEST(Riding, OneThatCannotJumpWalksOnAndOff) {
    const Rows level = under_sky(3, {"g..............@", "###...L......###"});
    const Draft draft = side_on(level, "", std::string(hunts) + "body.jumps = 0", "'L' = 'ferry'");
    EXPECT_TRUE(Side(Draft(draft).creature("ferry", "like = 'lift'\nbody.size = [32, 16]")).goblin_attacks(1500));
}

TEST(Riding, AChaserLetsALiftGoByThatWouldCarryItIntoAWall) {
    const Rows rows = under_sky(4, {"....................g.......", "....................###.....",
                                    "@.........L.................", "##.........................."});
    EXPECT_TRUE(Side(side_on(rows, "", hunts, lift_legend)).goblin_attacks(2400));
}

TEST(Riding, AFastChaserDoesNotBoardALiftThatIsHeadingBack) {
    const Rows rows = under_sky(3, {".g......................@.", "###....................###",
                                    "....L.....................", ".........................."});
    for (const int speed : {140, 180, 220, 260}) {
        const std::string goblin =
            fmt::format("{}body.speed = {}\nbody.acceleration = 400\nbody.jumps = 1", hunts, speed);
        Side side(side_on(rows, "", goblin, "'L' = 'ferry'").creature("ferry", "like = 'lift'\nbody.speed = 48"));
        EXPECT_TRUE(side.goblin_attacks(2000)) << speed;
    }
}

// A side-view game whose level is a map of these objects, with a hero at `hero`.
Draft map_of(const std::string& objects, Vec2 hero) {
    return Draft()
        .game("view = 'side'\nlevels = ['a.tmx']")
        .file("a.tmx",
              fmt::format(R"(<map orientation="orthogonal" width="26" height="15" tilewidth="16" tileheight="16">)"
                          R"(<objectgroup>{}<object class="hero" x="{}" y="{}"><point/></object></objectgroup></map>)",
                          objects, hero.x.to_double(), hero.y.to_double()))
        .creature("hero", "like = 'player'\nbody.size = [12, 14]");
}

// The lift comes down beside the goblin's ledge, leaves along the bottom, and goes up beside the hero's.
Draft loop_lift(const std::string& lift, const std::string& goblin) {
    return map_of(R"(<object class="solid" x="0" y="200" width="48" height="40"/>
                     <object class="solid" x="352" y="80" width="64" height="160"/>
                     <object class="goblin" x="20" y="200"><point/></object>
                     <object class="ferry" x="75" y="208"><polygon points="0,0 250,0 250,-110 0,-110"/></object>)",
                  {400, 80})
        .creature("ferry", "like = 'lift'\nbody.speed = 60\n" + lift)
        .creature("goblin", "like = 'chaser'\n" + (hunts + goblin));
}

TEST(Riding, AChaserDoesNotJumpUnderASolidLiftThatIsComingDown) {
    for (const int side : {12, 16, 20, 24, 28}) {
        const std::string goblin = fmt::format("body.size = [{0}, {0}]", side);
        EXPECT_TRUE(Side(loop_lift("solid = true", goblin)).goblin_attacks(2400)) << side;
    }
}

TEST(Riding, AChaserBoardsALiftBeforeThatGetsAway) {
    for (const int speed : {60, 90, 120, 200}) {
        for (const int acceleration : {0, 200, 600}) {
            const std::string goblin = fmt::format(
                "body = {{ size = [12, 14], speed = {}, acceleration = {}, jumps = 1 }}", speed, acceleration);
            EXPECT_TRUE(Side(loop_lift("", goblin)).goblin_attacks(2400)) << goblin;
        }
    }
}

TEST(Placing, ABodyJustBelowTheTopOfAOneWayPlatformStartsOnIt) {
    const auto y_after_a_while = [](const std::string& points, Fixed y) {
        const std::string line =
            R"(<object class="one-way" x="0" y="48"><polyline points=")" + points + R"("/></object>)";
        Stage stage(map_of(line, {64, y}));
        stage.run(20);
        return stage[stage.first("hero")].position.y;
    };
    EXPECT_EQ(y_after_a_while("0,0 128,0", 48.01), 48);
    EXPECT_EQ(y_after_a_while("0,0 128,0", 52), 48);
    EXPECT_GT(y_after_a_while("0,0 128,0", 53), 60);
    EXPECT_EQ(y_after_a_while("32,32 96,-32", 48), 42);
}

TEST(Riding, ALiftTurnsAtASlopeAndKeepsItsHeight) {
    Stage stage(side_on({"..........", "\\...L..../", "##########"}, "", "", lift_legend));
    const CreatureId lift = stage.first("lift");
    stage.run(900);
    EXPECT_EQ(stage[lift].position.y, 32);
    EXPECT_TRUE(stage[lift].position.x > 32 && stage[lift].position.x < 128);
}

TEST(Riding, AChaserTakesALiftUpAShaft) {
    Rows rows(14, "........###");
    rows.insert(rows.end(), {"g.....U.###", "###########"});
    rows.insert(rows.begin(), {"...........", "...........", "..........@"});
    EXPECT_TRUE(Side(side_on(rows, "", hunts, lift_legend)).goblin_attacks(1800));
}

TEST(Riding, AChaserFollowsItsTargetOntoALift) {
    Side side(side_on(chasm, "", hunts, lift_legend));
    side.world.creature(side.hero).place(side.at(side.first("lift")) - Vec2{0, 8});
    EXPECT_TRUE(side.goblin_attacks(1200));
}

TEST(Riding, ALiftThatStopsInTheMiddleLuresNobodyToTheirDeath) {
    for (int tenths = 5; tenths < 60; tenths += 3) {
        const std::string lift =
            fmt::format("like = 'lift'\ndo = ['...', 'body.speed = 0 if clock > {}']", tenths / 10.0);
        Side side(side_on(chasm, "", hunts, "'L' = 'ferry'").creature("ferry", lift));
        side.run(900);
        EXPECT_TRUE(side.world.alive(side.goblin)) << tenths;
    }
}

// Returns a box around the spots that the navigation graph has on lifts.
std::optional<Box> lift_spots_of(World& world) {
    std::optional<Box> all;
    for (const sim::Ledge& ledge : sim::simulation_of(world).navigation.platformers.ledges) {
        if (ledge.body == 0 || !ledge.first.lift) continue;
        for (const Vec2 at : std::span(ledge.spots).first(ledge.spot_count))
            all = sim::joined(all.value_or(Box{at.x, at.y}), {at.x, at.y});
    }
    return all;
}

TEST(Riding, ANewWallAcrossATrackTakesAllThatItCutsOffOutOfTheGraph) {
    const Rows rows = under_sky(6, {"g" + std::string(62, '.') + "@", "###" + std::string(50, '.') + "L.......###"});
    Side side(side_on(rows, "", hunts, lift_legend, "do = ['set_tile(point(760, 120), solid) if clock > 2']"));
    side.run(110);
    ASSERT_LT(lift_spots_of(side.world).value().x, 100);
    side.run(20);
    EXPECT_GT(lift_spots_of(side.world).value_or(Box{1000}).x, 760);
}

TEST(Riding, AChaserRidesALiftThatHasBeenGivenAnotherRoute) {
    const Rows rows = under_sky(2, {"p.L.1...................", "........................", "........................",
                                    "........................", "........................", "........................",
                                    "g......................@", "###.2..............3.###"});
    const std::string legend =
        "L = { creature = 'ferry', route = ['L', '1'] }\np = { creature = 'post', route = ['2', '3'] }\n"
        "1 = 'empty'\n2 = 'empty'\n3 = 'empty'";
    Side side(side_on(rows, "", hunts, legend)
                  .creature("post", "")
                  .creature("ferry", "like = 'lift'\ndo = ['route = 1 if clock > 2', '...']"));
    EXPECT_TRUE(side.goblin_attacks(2400));
    const sim::Fixture& ferry = sim::simulation_of(side.world).navigation.platformers.fixtures.at(0);
    EXPECT_GT(ferry.box.right(), 19 * 16);
}

TEST(Riding, ASaveMadeAtAnyMomentGoesOnAlike) {
    const Content content = side_on(chasm, "", hunts, lift_legend).content();
    Stage stage(content);
    for (int round = 0; round < 20; ++round) {
        World loaded(content);
        ASSERT_TRUE(load_save(loaded, make_save(stage.world), "save"));
        for (int tick = 0; tick < 37; ++tick) loaded.step();
        stage.run(37);
        ASSERT_EQ(loaded.hash(), stage.world.hash()) << round;
    }
}

Draft with_spring(const std::string& hero, const std::string& goblin, char top_right = '@') {
    Rows rows(8, "........###");
    rows.insert(rows.end(), {"g...s...###", "###########"});
    rows.insert(rows.begin(), {"...........", "...........", std::string("..........") + top_right});
    if (top_right != '@') rows[rows.size() - 2][0] = '@';
    return side_on(rows, hero, hunts + goblin, "'s' = 'spring'\n'o' = 'pickup'")
        .creature("spring", "body.size = [16, 6]");
}

TEST(Springs, AChaserUsesOneThatItsRulesBounceOn) {
    EXPECT_FALSE(Side(with_spring("", "")).goblin_attacks(600));
    EXPECT_FALSE(Side(with_spring("", "on.touch.spring = ['bounce(60)']")).goblin_attacks(600));
    EXPECT_TRUE(Side(with_spring("", "on.touch.spring = ['bounce(120)']")).goblin_attacks(600));
    EXPECT_TRUE(Side(with_spring("", "on.touch.spring = ['bounce(120) if falling']")).goblin_attacks(600));
    EXPECT_TRUE(Side(with_spring("", "on.touch.spring = ['bounce(160)']\nbody.jumps = 0")).goblin_attacks(600));
}

TEST(Springs, CheckCountsThem) {
    EXPECT_NE(messages(check_reachable(with_spring("", "", 'o').content())), "");
    EXPECT_EQ(messages(check_reachable(with_spring("on.touch.spring = ['bounce(120)']", "", 'o').content())), "");
}

TEST(Planning, ALevelStartsWithNoGraphAndBuildsOnlyWhatIsNeeded) {
    Cave cave({1000, 100}, 5);
    Stage stage(side_on(cave.rows, "health = 1000", hunts));
    const sim::LedgeState& graph = sim::simulation_of(stage.world).navigation.platformers;
    const Vec2 at = cave.random_floor();
    stage.spawn("hero", at);
    Vec2 near = cave.random_floor();
    while (length(near - at) > 200 || length(near - at) < 100) near = cave.random_floor();
    const CreatureId goblin = stage.spawn("goblin", near);
    EXPECT_TRUE(graph.ledges.empty());
    stage.run(10);
    EXPECT_GT(graph.ledges.size(), 0U);
    EXPECT_LT(graph.ledges.size(), 300U);
    stage.world.creature(goblin).set("health", 0);
    stage.run(30 * ticks_per_second);
    EXPECT_TRUE(graph.ledges.empty() && graph.links.empty() && graph.routes.empty());
}

TEST(Planning, WorksWithTilesOfOnePixel) {
    Rows rows(12, std::string(60, '.'));
    rows.back().assign(60, '#');
    rows[10][5] = 'g';
    rows[10][55] = '@';
    const Draft draft = side_on(rows, "", "", "", "tile = 1");
    Side side(Draft(draft)
                  .creature("hero", "like = 'player'\nbody.size = [2, 4]")
                  .creature("goblin", std::string("like = 'chaser'\nbody.size = [2, 4]\nbody.step_up = 0\n") + hunts));
    EXPECT_TRUE(side.goblin_attacks(600));
}

TEST(Planning, ASaveWhoseMotionCouldOverflowAJumpIsRefused) {
    const Content content = side_on(chasm, "", hunts, lift_legend).content();
    for (const sim::Motion& damaged :
         {sim::Motion{.at = {Fixed::from_raw(INT32_MAX), 0}}, sim::Motion{.speed = {0, Fixed::from_raw(-INT32_MAX)}}}) {
        World world(content), loaded(content);
        ASSERT_TRUE(load_save(loaded, make_save(world)));
        sim::simulation_of(world).platformer_states.back().motion = damaged;
        EXPECT_FALSE(load_save(loaded, make_save(world)));
    }
}

TEST(Planning, AFarGoalIsReachedAndEveryOneOfACrowdGetsItsTurn) {
    std::string floor, top(400, '.');
    while (floor.size() < top.size()) floor += "#####...";
    for (std::size_t column = 0; column < 320; column += 8) top.replace(column, 5, "ggggg");
    top[394] = '@';
    Side side(side_on(under_sky(6, {top, floor}), "health = 1000000\nbody.drag = 1000000",
                      std::string(hunts) + "body.crowd = false\nstates.attack.hit.knockback = 0"));
    side.run(130 * ticks_per_second);
    EXPECT_EQ(side.count("goblin"), 200);
    for (const CreatureId id : side.world.creatures()) ASSERT_GT(side.at(id).x, 380 * 16);
}

}  // namespace
}  // namespace bestiary::test

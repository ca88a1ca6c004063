#include <fmt/core.h>

#include <bestiary/tools/reachable.h>

#include "sim/platformer/side.h"

namespace bestiary::test {
namespace {

using testing::HasSubstr;

constexpr const char* tough = "health = 1000";
constexpr const char* eager = "do = ['hunt(hero)']";

Rows with_gap(int tiles) {
    const std::string gap(static_cast<std::size_t>(tiles), '.');
    return under_sky(7, {"g.." + gap + "..@", "###" + gap + "###"});
}

TEST(Hunting, ItStartsBySightOrWhenARuleOrTheProgramSaysSo) {
    const Rows open = under_sky(4, {"g......@", "########"}),
               walled = under_sky(3, {"...#....", "g..#...@", "########"});
    EXPECT_TRUE(Side(side_on(open)).goblin_attacks(120));
    EXPECT_TRUE(Side(side_on(walled, "", eager)).goblin_attacks(240));
    Side side(side_on(walled));
    EXPECT_FALSE(side.goblin_attacks(240));
    side.world.creature(side.goblin).hunt(side.world.creature(side.hero));
    EXPECT_TRUE(side.goblin_attacks(240));
}

TEST(Hunting, ItJumpsTheGapsThatItCanClearAndStopsAtTheRest) {
    // One jump carries it 42 pixels, which with its width and the coyote time is nearly four tiles.
    for (const auto& [jumps, widest] : {std::pair(1, 3), std::pair(2, 6)}) {
        const std::string keys = fmt::format("senses.sight = 400\nbody.jumps = {}", jumps);
        EXPECT_TRUE(Side(side_on(with_gap(widest), "", keys)).goblin_attacks(300)) << jumps;
        Side side(side_on(with_gap(widest + 1), "", keys));
        EXPECT_FALSE(side.goblin_attacks(300));
        EXPECT_EQ(side.at(side.goblin), (Vec2{42, 128}));
        EXPECT_EQ(side.jumps(side.goblin), 0U);
    }
}

TEST(Hunting, ItJumpsTheWallsThatItCanClearAndStopsAtTheRest) {
    for (const int tall : {2, 4, 6}) {
        Rows rows(static_cast<std::size_t>(tall - 1), "....#....");
        rows.insert(rows.end(), {"g...#...@", "#########"});
        Side side(side_on(under_sky(3, rows), "", eager));
        EXPECT_EQ(side.goblin_attacks(400), tall < 6) << tall;
        EXPECT_EQ(side.jumps(side.goblin) > 0, tall < 6) << tall;
    }
}

const Rows roundabout = under_sky(
    2, {"..@.............................", "##########################......", "................................",
        "................................", "..............................##", "................................",
        "................................", "..g.............................", "################################"});

TEST(Hunting, ItWalksAwayAndOutOfSightToReachALedge) {
    // It sees the hero once, who is then moved over the roof.
    Side side(side_on(roundabout));
    const Vec2 above = side.at();
    side.world.creature(side.hero).place({140, 160});
    side.run(2);
    side.world.creature(side.hero).place(above);
    EXPECT_TRUE(side.goblin_attacks(1500));
    EXPECT_EQ(side.at(side.goblin).y, above.y);
}

TEST(Hunting, ItUsesLaddersPlanksAndSlopes) {
    const Rows rows = under_sky(1, {"...............", "#H#########===#", ".H........#....", ".H........#....",
                                    ".H........#....", ".H../#\\...#....", ".H./###\\.g#@...", "###############"});
    const std::string no_jumps = std::string(eager) + "\nbody.jumps = 0\n";
    EXPECT_TRUE(Side(side_on(rows, "", no_jumps)).goblin_attacks(900));
    EXPECT_FALSE(Side(side_on(rows, "", no_jumps + "body.climb_speed = 0")).goblin_attacks(900));
}

TEST(Hunting, ItFollowsUpALadder) {
    Rows rows(12, "..H.....");
    rows.insert(rows.end(), {"..H....g", "########"});
    rows[0][2] = '@';
    Side side(side_on(rows, tough, eager));
    side.hold(Action::down, 40);
    ASSERT_FALSE(side.grounded());
    EXPECT_TRUE(side.goblin_attacks(600));
}

TEST(Hunting, OneWithMomentumTakesARunUp) {
    const std::string keys =
        std::string(eager) + "\nbody.jumps = 1\nbody.speed = 120\nbody.acceleration = 240\nbody.air_control = 0.1";
    EXPECT_TRUE(Side(side_on(under_sky(5, {".....g.........@", "######.....#####"}), "", keys)).goblin_attacks(600));
}

TEST(Hunting, KnockedOffCourseItPlansAgain) {
    for (int tick = 40; tick < 90; tick += 3) {
        Side side(side_on(under_sky(7, {"g........@", "###...####"}), "", eager));
        side.run(tick);
        side.world.creature(side.goblin).push({-100, 0});
        EXPECT_TRUE(side.goblin_attacks(400)) << tick;
    }
}

TEST(Hunting, ItsWayFollowsTilesThatChange) {
    const Draft draft = side_on(with_gap(9), "", eager, "", "do = ['set_tile(point(120, 130), solid) if every(2)']");
    Side side(draft);
    EXPECT_FALSE(side.goblin_attacks(119));
    EXPECT_TRUE(side.goblin_attacks(400));
}

TEST(Hunting, ItHopsOverACrateAndOntoOne) {
    const auto with_crate = [](const std::string& row) {
        return side_on(under_sky(5, {row, "############"}), "", eager, "'c' = 'crate'")
            .creature("crate", "solid = true\nbody.size = [24, 30]");
    };
    EXPECT_TRUE(Side(with_crate("g....c.....@")).goblin_attacks(400));
    Side side(with_crate("g.......c..@"));
    side.world.creature(side.hero).place({136, 66});
    EXPECT_TRUE(side.goblin_attacks(400));
}

TEST(Hunting, ItMountsACrateThatItCannotClear) {
    EXPECT_TRUE(Side(side_on(under_sky(5, {"g....c.....@", "############"}), "",
                             std::string(eager) + "\nbody.jumps = 1", "'c' = 'crate'")
                         .creature("crate", "solid = true\nbody.size = [40, 35]"))
                    .goblin_attacks(400));
}

TEST(Hunting, ItPlansRoundAShutDoorAndOverABridgeOfBlocks) {
    const auto with_blocks = [](const Rows& rows) {
        return Side(side_on(rows, "", std::string(eager) + "\nbody.jumps = 0", "'b' = 'block'")
                        .creature("block", "solid = true\nbody.size = [16, 16]"));
    };
    EXPECT_TRUE(
        with_blocks(under_sky(2, {"#H######H#", ".H...b..H.", ".Hg..b..H@", "##########"})).goblin_attacks(600));
    EXPECT_TRUE(with_blocks(under_sky(2, {"g........@", "##bbbbbb##"})).goblin_attacks(300));
}

TEST(Hunting, TheDeadMakeNoSecondJump) {
    Side side(side_on(with_gap(6), "", eager));
    ASSERT_TRUE(side.run_until(100, [&] { return side.jumps(side.goblin) == 1; }));
    side.world.creature(side.goblin).set("health", 0);
    side.run(60);
    EXPECT_EQ(side.jumps(side.goblin), 1U);
}

TEST(Hunting, AGroupWaitsInLineAndNoneQuivers) {
    Side side(side_on(under_sky(3, {"gggggg....@", "###########"}), tough, "states.attack.hit.knockback = 0"));
    const auto places = [&] {
        std::vector<Fixed> xs;
        for (const CreatureId id : side.world.creatures()) xs.push_back(side.at(id).x);
        return xs;
    };
    side.run(900);
    const std::vector<Fixed> settled = places();
    EXPECT_FALSE(side.run_until(300, [&] { return places() != settled; }));
    for (std::size_t i = 1; i < 6; ++i) EXPECT_GE(settled[i] - settled[i - 1], 10) << i;
}

TEST(Hunting, ATallShooterAimsAtAShortPlayer) {
    Side side(
        side_on(under_sky(4, {".......@", "########"})).creature("giant", "like = 'shooter'\nbody.size = [12, 40]"));
    side.spawn("giant", {20, 80});
    EXPECT_TRUE(side.run_until(200, [&] { return side[side.hero].health < 5; }));
}

TEST(Hunting, APointOnALadderIsArrivedAt) {
    Stage stage(side_on({"..H..", "..H..", "..H..", "..H..", "#####"})
                    .creature("monkey",
                              "body.size = [8, 8]\nstates.idle = { do = ['move_to(point(40, 30))'], go = ['rest if "
                              "arrived'] }\nstates.rest = {}"));
    const CreatureId monkey = stage.spawn("monkey", {8, 64});
    stage.run(200);
    EXPECT_EQ(stage[monkey].position, (Vec2{40, 30}));
    EXPECT_EQ(stage[monkey].state, "rest");
}

constexpr const char* fencer = "states.chase = { do = ['keep_distance(40, 60)'], go = [] }\nsenses.sight = 400";

TEST(StandingOff, ItComesToItsDistanceBacksAwayAndNeverJitters) {
    Side side(side_on(under_sky(6, {"........g...........@", "#####################"}), tough, fencer));
    const auto apart = [&] { return abs(side.at().x - side.at(side.goblin).x).to_double(); };
    side.run(200);
    EXPECT_NEAR(apart(), 59, 1);
    const Vec2 stand = side.at(side.goblin), home = side.at();
    for (int tick = 0; tick < 200; ++tick) {
        side.world.creature(side.hero).place(home + Vec2{tick % 3 - 1, 0});
        side.run();
    }
    side.hold(Action::jump, 60);
    EXPECT_EQ(side.at(side.goblin), stand);
    side.world.creature(side.hero).place(stand + Vec2{10, 0});
    side.run(60);
    EXPECT_NEAR(apart(), 41, 1);
    EXPECT_EQ(side[side.goblin].facing, Angle{}) << "it backs away";
}

TEST(StandingOff, TheStockChaserBacksAwayFromOneWhoIsTooCloseAndStrikesFromThere) {
    Side side(side_on(under_sky(3, {"....g.@", "#######"}), tough, "states.attack.hit.knockback = 0"));
    side.run(30);
    side.world.creature(side.hero).place(side.at(side.goblin) + Vec2{2, 0});
    side.run(90);
    const Number health = side[side.hero].health;
    EXPECT_FALSE(side.run_until(600, [&] { return side.at().x - side.at(side.goblin).x < 11; }));
    EXPECT_LT(side[side.hero].health, health - 5);
}

TEST(StandingOff, NoVerbBacksOffACliffOrIntoSpikes) {
    for (const char* verb : {"keep_distance(200, 220)", "flee", "move(180)", "wander"}) {
        for (const Rows& rows : {Rows{"....g.@", "..#####"}, Rows{".^..g.@", "#######"}}) {
            Side side(side_on(under_sky(3, rows), "",
                              fmt::format("body.acceleration = 100\nstates.chase = {{ do = ['{}'], go = [] }}", verb)));
            EXPECT_FALSE(side.run_until(600, [&] {
                return side.at(side.goblin).y != 64 || side.at(side.goblin).x < 38;
            })) << verb;
        }
    }
}

TEST(Patrolling, ItTurnsAtLedgesUnlessItIsNotWary) {
    for (const bool wary : {true, false}) {
        Stage stage(side_on(under_sky(2, {"..###..", ".......", "#######"}))
                        .creature("guard", fmt::format("like = 'patroller'\nbody.wary = {}", wary)));
        const CreatureId guard = stage.spawn("guard", {56, 32});
        std::set<int> facings;
        for (int tick = 0; tick < 300; ++tick) {
            stage.run();
            facings.insert(stage[guard].facing.raw);
        }
        EXPECT_EQ(stage[guard].position.y, wary ? 32 : 64);
        EXPECT_EQ(facings.size(), 2U);
    }
}

TEST(Tapping, TakesTheStockPlayerOverAGap) {
    Side side(side_on(under_sky(9, {"@...................", "####....############"})));
    side.player().pointer = {200, 150};
    side.player().tapped = 1;
    side.run(240);
    EXPECT_EQ(side.at(), (Vec2{200, 160}));
    EXPECT_EQ(side[side.hero].state, "idle");
}

std::string out_of_reach(const Rows& rows, const std::string& hero = "", const std::string& coin = "") {
    return messages(check_reachable(
        side_on(rows, hero, "", "'o' = 'coin'\n'L' = 'lift'").creature("coin", "like = 'pickup'\n" + coin).content()));
}

TEST(Reach, APickupThatTheBodyCannotGetToIsNamed) {
    const Rows rows{".o....", "......", "......", "......", "...o..", "......",
                    "......", "......", "......", "@....o", "######"};
    EXPECT_THAT(out_of_reach(rows),
                testing::AllOf(HasSubstr("level.txt:1: "), HasSubstr("cannot reach the coin on tile 1, 0"),
                               testing::Not(HasSubstr("tile 3, 4"))));
    EXPECT_THAT(out_of_reach(rows, "body.jumps = 1"), HasSubstr("tile 3, 4"));
    EXPECT_EQ(out_of_reach(rows, "body.jumps = 4"), "");
    EXPECT_EQ(out_of_reach(rows, "", "assume_reachable = true"), "");
}

TEST(Reach, LiftsDashesAndWallJumpsCount) {
    EXPECT_NE(out_of_reach(under_sky(6, {"@...................o", "##.................##"})), "");
    EXPECT_EQ(out_of_reach(under_sky(6, {"@...................o", "##...L.............##"})), "");
    const Rows gap = under_sky(6, {"@.............o", "##...........##"});
    EXPECT_NE(out_of_reach(gap), "");
    EXPECT_EQ(out_of_reach(gap, "body.dash_distance = 80"), "");
    Rows shaft(14, "#...#");
    shaft.insert(shaft.end(), {"#.@.#", "#####"});
    shaft[2][2] = 'o';
    EXPECT_NE(out_of_reach(shaft), "");
    EXPECT_EQ(out_of_reach(shaft, "body.wall_jump = true"), "");
}

}  // namespace
}  // namespace bestiary::test

#include <fmt/core.h>

#include "sim/platformer/side.h"

namespace bestiary::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const Rows flat = under_sky(24, {"....@.......", "############"});
constexpr int flat_floor = 25 * 16;
const Rows cliff = under_sky(6, {"@...................", "##..................", "##..................",
                                 "##..................", "##..................", "##..................",
                                 "##..................", "##..................", "####################"});

TEST(Jumping, ItsHeightIsReachedWithinAPixelAndOnTime) {
    for (const int height : {5, 16, 40, 77, 300}) {
        for (const double seconds : {0.1, 0.35, 0.52, 1.0}) {
            Side side(side_on(flat, fmt::format("body.jump_height = {}\nbody.jump_time = {}", height, seconds)));
            side.player().press(Action::jump);
            const int ticks = static_cast<int>(seconds * 60);
            const Fixed early = side.peak(ticks - 2), top = side.peak(4);
            EXPECT_NEAR((Fixed(flat_floor) - top).to_double(), height, 0.1) << seconds;
            EXPECT_GT(early, top) << height << " in " << seconds;
        }
    }
}

TEST(Jumping, LettingGoEarlyJumpsLower) {
    const auto height = [](int held, const std::string& keys = "") {
        Side side(side_on(flat, keys));
        side.hold(Action::jump, held);
        return (Fixed(flat_floor) - side.peak(40)).to_double();
    };
    EXPECT_LT(height(1), 15);
    EXPECT_GT(height(8), height(1) + 10);
    EXPECT_NEAR(height(1, "body.jump_cut = 1"), 40, 0.1);
}

TEST(Jumping, NoInputGetsMoreThanItsJumpsBetweenStands) {
    std::mt19937 random(1);
    for (const int jumps : {0, 1, 2, 3}) {
        const Draft draft = side_on(cliff, fmt::format("body.jumps = {}", jumps));
        int most = 0;
        for (int round = 0; round < 20; ++round) {
            Side side(draft);
            side.player().press(Action::right);
            for (int tick = 0, made = 0; tick < 300; ++tick) {
                if (random() % 9 == 0) side.player().press(Action::jump);
                side.run();
                if (random() % 3 == 0) side.player().release(Action::jump);
                for (const Event& event : side.world.events()) made += event.type == Event::Type::jump ? 1 : 0;
                most = std::max(most, made);
                if (side.grounded()) made = 0;
            }
        }
        EXPECT_EQ(most, jumps);
    }
}

// It runs off the cliff, and the tick `tick` of its fall is the next.
Side off_the_cliff(const std::string& keys, int tick) {
    Side probe(side_on(cliff, keys)), side(side_on(cliff, keys));
    probe.player().press(Action::right);
    probe.run_until(100, [&] { return probe.at().y > 7 * 16; });
    side.player().press(Action::right);
    side.run(static_cast<int>(probe.world.tick()) + tick - 2);
    return side;
}

TEST(Pitfalls, P11CoyoteTimeIsOneJump) {
    const std::string keys = "body.jumps = 1\nbody.coyote = 0.1";
    Side ground(side_on(flat, keys)), sixth = off_the_cliff(keys, 6), seventh = off_the_cliff(keys, 7);
    const auto launch = [](Side& side) {
        const Fixed before = side.at().y;
        side.hold(Action::jump, 1);
        return before - side.at().y;
    };
    EXPECT_EQ(launch(sixth), launch(ground));
    EXPECT_LT(launch(seventh), 0);
    for (Side* side : {&ground, &sixth}) {
        side->run(2);
        side->press(Action::jump);
        side->run(5);
        EXPECT_EQ(side->jumps(), 1U);
    }

    Side by_wall = off_the_cliff(keys, 8);
    by_wall.player().release(Action::right);
    by_wall.player().press(Action::left);
    by_wall.run(10);
    ASSERT_EQ(by_wall.at().x, 38);
    EXPECT_LT(launch(by_wall), 0);

    Side with_none = off_the_cliff("body.jumps = 1\nbody.coyote = 0", 1);
    EXPECT_LT(launch(with_none), 0);

    for (const auto& [tick, jumps] : {std::pair(6, 2U), std::pair(7, 1U)}) {
        Side side = off_the_cliff("body.jumps = 2", tick);
        for (int press = 0; press < 3; ++press) {
            side.hold(Action::jump, 2);
            side.run();
        }
        EXPECT_EQ(side.jumps(), jumps) << tick;
    }
}

TEST(Jumping, TheCoyoteWindowCanBeADistance) {
    const auto jumps = [](const char* reach, int tick) {
        Side side = off_the_cliff(fmt::format("body.jumps = 1\nbody.coyote = {}", reach), tick);
        side.press(Action::jump);
        return side.jumps() == 1;
    };
    // By its tick 12 it is 18 pixels out and 11 down.
    EXPECT_TRUE(jumps("[19, 12]", 12));
    EXPECT_FALSE(jumps("[17, 12]", 12));
    EXPECT_FALSE(jumps("[19, 10]", 12));
}

TEST(Jumping, APressJustBeforeLandingIsKept) {
    for (const auto& [early, jumps] : {std::pair(4, 2U), std::pair(8, 1U)}) {
        Side side(side_on(flat, "body.jumps = 1"));
        side.hold(Action::jump, 42 - early);
        side.hold(Action::jump, 20);
        EXPECT_EQ(side.jumps(), jumps) << early;
    }
}

TEST(Jumping, AHeadThatClipsACornerSlipsPast) {
    for (const auto& [x, height] : {std::pair(35, 40), std::pair(33, 18)}) {
        Side side(side_on(under_sky(3, {"##....", "......", "..@...", "######"})));
        side.world.creature(side.hero).place({x, 96});
        side.player().press(Action::jump);
        EXPECT_NEAR((96 - side.peak(30)).to_double(), height, 0.1) << x;
    }
}

TEST(Jumping, WallJumpsClimbAShaftOnlyWhenAskedFor) {
    Rows shaft(20, "#...#");
    shaft.insert(shaft.end(), {"#.@.#", "#####"});
    for (const bool kicks : {false, true}) {
        Side side(side_on(shaft, fmt::format("body.jumps = 1\nbody.wall_jump = {}", kicks)));
        for (int kick = 0; kick < 6; ++kick) {
            const Action way = kick % 2 == 0 ? Action::right : Action::left;
            side.player().press(way);
            side.hold(Action::jump, 24);
            side.player().release(way);
        }
        EXPECT_EQ(side.at().y < 21 * 16 - 200, kicks);
    }
}

TEST(Dashing, ItGoesItsDistanceLevelAndOnceInTheAir) {
    Side side(side_on(flat, "body.dash_distance = 45\nbody.dash_rest = 0\non.press.confirm = ['dash']"));
    side.hold(Action::jump, 15);
    const Vec2 from = side.at();
    side.hold(Action::confirm, 9);
    EXPECT_EQ(side.at(), (from + Vec2{45, 0}));
    side.run();
    side.hold(Action::confirm, 5);
    EXPECT_EQ(side.at().x, from.x + 45);
}

TEST(Pitfalls, P8TileJoinsAreNotWalls) {
    const Rows floor{std::string(100, '.'), "@" + std::string(99, '.'), std::string(100, '#')};
    for (const Fixed offset : {Fixed(0), Fixed(0.25), Fixed(0.5)}) {
        Side side(side_on(floor, "vars.contacts = 0\ndo = ['contacts += 1 if blocked']"));
        side.world.creature(side.hero).place({offset + 100, 32});
        for (const auto& [way, end] : {std::pair(Action::right, 1000), std::pair(Action::left, 100)}) {
            side.player().press(way);
            EXPECT_FALSE(side.run_until(600, [&] { return !side.grounded() || side.at().y != 32; }));
            side.player().release(way);
            EXPECT_EQ(side.at().x, offset + end);
        }
        EXPECT_EQ(side.number("contacts", side.hero), 0);
    }

    Side beat(side_on(floor, "team = 'nobody'").creature("guard", "like = 'patroller'\nbody.speed = 180"));
    const CreatureId guard = beat.spawn("guard", {100, 32});
    beat.run(600);
    EXPECT_EQ(beat.at(guard).x, 1000);

    Side pressed = off_the_cliff("", 8), free = off_the_cliff("", 8);
    pressed.player().release(Action::right);
    pressed.player().press(Action::left);
    for (int tick = 0; tick < 40; ++tick) {
        pressed.run();
        free.run();
        ASSERT_EQ(pressed.at().y, free.at().y);
    }
}

TEST(Pitfalls, P9Slopes) {
    for (const bool mirrored : {false, true}) {
        Rows rows(2, std::string(20, '.'));
        for (int row = 0; row < 8; ++row) rows.push_back(std::string(6 + row, '#') + "\\" + std::string(13 - row, '.'));
        rows.emplace_back(20, '#');
        rows[1][1] = '@';
        for (std::string& row : rows) {
            if (!mirrored) break;
            std::reverse(row.begin(), row.end());
            std::replace(row.begin(), row.end(), '\\', '/');
        }
        Side side(side_on(rows, "body.speed = 180"));
        const Action down = mirrored ? Action::left : Action::right, up = mirrored ? Action::right : Action::left;
        const auto go = [&](Action way, int ticks) {
            side.player().press(way);
            EXPECT_FALSE(side.run_until(ticks, [&] { return !side.grounded(); }));
            side.player().release(way);
            return side.at().y;
        };
        EXPECT_EQ(go(down, 90), 160);
        EXPECT_EQ(go(up, 90), 32);
        for (const auto& [way, ticks] : {std::pair(down, 48), std::pair(up, 1)}) {
            EXPECT_NEAR(go(way, ticks).to_double(), 96, 4);
            const Vec2 halfway = side.at();
            EXPECT_FALSE(side.run_until(600, [&] { return side.at() != halfway || !side.grounded(); }));
        }
        EXPECT_THAT(side.ticks_of(Event::Type::land), IsEmpty());
    }
}

TEST(Pitfalls, P10MovingPlatforms) {
    for (const char* solid : {"true", "'one-way'"}) {
        const Draft draft = side_on(under_sky(20, {std::string(20, '#')}))
                                .creature("deck", fmt::format(R"(solid = {}
body = {{ size = [32, 8], speed = 120 }}
states.idle = {{ do = ['move(90)'], go = ['up if time > 1'] }}
states.up = {{ do = ['move(270)'], go = ['across if time >= 1'] }}
states.across = {{ pace = 0.25, do = ['move(0)'] }})",
                                                              solid));
        Stage stage(draft);
        const CreatureId platform = stage.spawn("deck", {100, 108}), rider = stage.spawn("hero", {105, 100});
        for (int tick = 0; tick < 240; ++tick) {
            const Snapshot before = stage.world.snapshot();
            stage.hold(Action::jump, 3);
            ASSERT_LT(stage[rider].position.y, stage[platform].position.y - 10) << tick;
            stage.world.restore(before);
            stage.run();
            ASSERT_TRUE(stage.world.creature(rider).grounded()) << tick;
            ASSERT_EQ(stage[rider].position, (stage[platform].position + Vec2{5, -8})) << tick;
        }
        EXPECT_EQ(stage[rider].position, (Vec2{165, 100}));
    }
}

TEST(NearbySolids, OneThatRisesFastCatchesABodyThatFallsFast) {
    Stage stage(
        side_on(under_sky(60, {"####"}), "enter = ['push(0, 1500)']")
            .creature("deck",
                      "solid = 'one-way'\nbody = { size = [32, 2], speed = 900 }\ndo = ['move(270) if y > 100']"));
    const CreatureId platform = stage.spawn("deck", {32, 900}), faller = stage.spawn("hero", {32, 20});
    stage.run(90);
    EXPECT_EQ(stage[faller].position.y, stage[platform].position.y - 2);
}

TEST(NearbySolids, ARiderComesDownWhereItJumpedAndGoesWithOneThatIsMoved) {
    Stage stage(side_on(under_sky(9, {std::string(40, '#')})).creature("ferry", "like = 'lift'"));
    const CreatureId platform = stage.spawn("ferry", {100, 108}), rider = stage.spawn("hero", {105, 100});
    stage.run(5);
    stage.hold(Action::jump, 60);
    EXPECT_NEAR((stage[rider].position.x - stage[platform].position.x).to_double(), 5, 1);
    stage.world.creature(platform).place({400, 108});
    stage.run(5);
    EXPECT_NEAR((stage[rider].position.x - stage[platform].position.x).to_double(), 5, 1);
}

TEST(OneWayFloors, AreJumpedUpThroughAndDroppedDownThrough) {
    Side side(side_on(under_sky(3, {"===", "...", ".@.", "###"}), "body.jump_height = 56"));
    side.hold(Action::jump, 60);
    EXPECT_EQ(side.at().y, 48);
    side.player().press(Action::down);
    side.hold(Action::jump, 60);
    EXPECT_EQ(side.at().y, 96);
    EXPECT_EQ(side.jumps(), 1U);
    side.press(Action::jump);
    EXPECT_EQ(side.jumps(), 2U) << "there is no dropping through rock";
}

TEST(Ladders, AreClimbedStoodOnAndLeftByAJump) {
    Side side(side_on(under_sky(2, {"##H##", "..H..", "..H..", ".@H..", "#####"})));
    side.hold(Action::right, 8);
    side.hold(Action::up, 30);
    const Vec2 halfway = side.at();
    EXPECT_EQ(halfway.x, 40);
    side.run(30);
    EXPECT_EQ(side.at(), halfway);
    side.hold(Action::up, 90);
    EXPECT_EQ(side.at(), (Vec2{40, 32}));
    EXPECT_TRUE(side.grounded());
    side.hold(Action::down, 60);
    side.player().press(Action::right);
    side.press(Action::jump);
    side.run(60);
    EXPECT_EQ(side.jumps(), 1U);
    EXPECT_EQ(side.at(), (Vec2{74, 96}));
}

TEST(Hazards, KillUnlessARuleTakesThemOver) {
    const auto health_after = [](const Rows& rows, const std::string& keys) {
        Side side(side_on(rows, "any = []\n" + keys));
        side.hold(Action::right, 60);
        return side[side.hero].health;
    };
    const Rows spikes{"......", "@.^...", "######"}, pit{"......", "@.....", "#....."};
    EXPECT_EQ(health_after(spikes, ""), 0);
    EXPECT_EQ(health_after(spikes, "on.hazard = ['health = 2']"), 2);
    EXPECT_EQ(health_after(spikes, "states.hurt.on.hazard = ['health = 2']"), 0);
    EXPECT_EQ(health_after(pit, "on.hazard = ['health = 2']"), 0);
    EXPECT_EQ(health_after(pit, "on.fall_out = ['health = 3; position = home']"), 3);
}

TEST(Footing, ClipsAndStatesChangeInTheTickOfTheMotion) {
    std::string art = "[sprite]\nfile = 'sheet.png'\nframe = [8, 8]\n";
    for (const char* clip : {"idle", "run", "jump", "fall"}) art += fmt::format("clips.{}.frames = [0, 1]\n", clip);
    Side side(side_on(cliff, art));
    std::mt19937 random(2);
    std::set<std::string_view> seen;
    for (int tick = 0; tick < 3000; ++tick) {
        const Action action = std::array{Action::left, Action::right, Action::jump, Action::jump}[random() % 4];
        if (random() % 5 == 0) random() % 3 == 0 ? side.player().press(action) : side.player().release(action);
        const Vec2 before = side.at();
        side.run();
        const CreatureView now = side[side.hero];
        const Vec2 moved = now.position - before;
        seen.insert(now.clip);
        const std::vector<Event>& events = side.world.events();
        const auto changes =
            std::count_if(events.begin(), events.end(), [](const Event& e) { return e.type == Event::Type::state; });
        ASSERT_LE(changes, 1) << tick;
        ASSERT_TRUE(changes == 1 || (now.state == "air") == !side.grounded()) << tick;
        if (side.grounded() && moved.x == 0) {
            ASSERT_EQ(now.clip, "idle") << tick;
        }
        if (side.grounded() && moved.x != 0) {
            ASSERT_EQ(now.clip, "run") << tick;
        }
        if (!side.grounded() && moved.y > 0) {
            ASSERT_EQ(now.clip, "fall") << tick;
        }
        if (moved.y < -0.2) {
            ASSERT_EQ(now.clip, "jump") << tick;
        }
        if (moved.x != 0) {
            ASSERT_EQ(now.facing.in_degrees(), moved.x > 0 ? 0 : 180) << tick;
        }
    }
    EXPECT_THAT(seen, ElementsAre("fall", "idle", "jump", "run"));
}

TEST(Platformers, AreTheDefaultForWhatWalksOrHasATeam) {
    Stage stage(side_on(flat)
                    .creature("coin", "like = 'pickup'")
                    .creature("bat", "like = 'flyer'\nsenses.sight = 0")
                    .creature("villager", "do = ['wander']")
                    .creature("ferry", "like = 'lift'"));
    for (const auto& [kind, falls] :
         {std::pair("coin", false), {"bat", false}, {"ferry", false}, {"villager", true}, {"goblin", true}}) {
        const CreatureId id = stage.spawn(kind, {150, 100});
        stage.run(10);
        EXPECT_EQ(stage[id].position.y > 100, falls) << kind;
    }
}

TEST(Platformers, MistakesSayWhatIsNeeded) {
    EXPECT_THAT(Draft().creature("a", "\nbody.kind = 'platformer'").errors(),
                HasSubstr(R"(creatures/a.toml:2: a platformer needs the side view; put view = "side")"));
    EXPECT_THAT(side_on(flat).creature("a", "like = 'flyer'\ndo = ['jump']").errors(),
                HasSubstr(R"(creatures/a.toml:2: "jump" needs a platformer body)"));
}

TEST(Platformers, ARuleCanGiveASecondJumpOrABounce) {
    Side side(side_on(flat, "body.jumps = 1\non.press.confirm = ['body.jumps = 2']\non.press.up = ['bounce(100)']"));
    for (const std::size_t jumps : {1U, 3U}) {
        side.hold(Action::jump, 10);
        side.hold(Action::jump, 80);
        EXPECT_EQ(side.jumps(), jumps);
        side.press(Action::confirm);
    }
    side.press(Action::up);
    EXPECT_NEAR((flat_floor - side.peak(60)).to_double(), 100, 0.1);
}

}  // namespace
}  // namespace bestiary::test

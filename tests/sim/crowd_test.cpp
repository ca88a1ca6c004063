#include <set>

#include <fmt/core.h>
#include <hwy/targets.h>

#include <bestiary/threads.h>

#include "core/random.h"
#include "support/ground.h"
#include "support/stage.h"

namespace bestiary::test {

using namespace core;

namespace {

// 12 pixels wide, at 60 pixels a second.
std::string agent(const std::string& rules) {
    return "team = 'agents'\nbody.size = [12, 12]\nbody.speed = 60\n" + rules;
}

std::vector<CreatureId> spawn_block(Stage& stage, const std::string& kind, Vec2 corner, Size count, int step = 14) {
    std::vector<CreatureId> block;
    block.reserve(static_cast<std::size_t>(count.width) * count.height);
    for (int i = 0; i < count.width * count.height; ++i)
        block.push_back(stage.spawn(kind, corner + Vec2{i % count.width * step, i / count.width * step}));
    return block;
}

// From each to its nearest neighbour, rising.
std::vector<double> spacings(const Stage& stage, const std::vector<CreatureId>& crowd) {
    std::vector<double> nearest(crowd.size(), 1e9);
    for (std::size_t i = 0; i < crowd.size(); ++i) {
        for (const CreatureId other : crowd) {
            if (other != crowd[i])
                nearest[i] = std::min(nearest[i], apart(stage[crowd[i]].position, stage[other].position));
        }
    }
    std::sort(nearest.begin(), nearest.end());
    return nearest;
}

// A wall down column 20, with a door in its middle.
Rows two_rooms(int door) {
    Rows rows = open_ground(40, 22);
    for (int y = 0; y < 22; ++y) rows[y][20] = y >= 10 && y < 10 + door ? '.' : '#';
    return rows;
}

TEST(Crowd, P15ThirtyGetThroughADoorAndNoneIsPushedIntoAWall) {
    const Rows rows = two_rooms(2);
    for (const char* verb : {"move_to(point(496, 176))", "chase"}) {
        for (std::uint32_t seed = 0; seed < 8; ++seed) {
            Stage stage(Draft()
                            .level(rows)
                            .creature("hero", "team = 'players'")
                            .creature("agent", agent(fmt::format("do = ['{}']", verb))));
            stage.spawn("hero", {496, 176});
            std::vector<CreatureId> crowd;
            for (std::uint32_t draw = 0; crowd.size() < 30; ++draw) {
                const std::uint64_t bits = random_bits(15, seed, draw);
                const Vec2 at{static_cast<int>(160 + bits % 154), static_cast<int>(16 + (bits >> 32) % 320)};
                if (apart(at, {320, 176}) <= 160) crowd.push_back(stage.spawn("agent", at));
            }
            while (std::any_of(crowd.begin(), crowd.end(), [&](CreatureId id) { return stage[id].position.x < 342; })) {
                ASSERT_LT(stage.world.tick(), 900) << verb << ", seed " << seed;
                stage.run();
                for (const CreatureId id : crowd) ASSERT_FALSE(is_in_wall(rows, stage[id].position, 12));
            }
        }
    }
}

TEST(Crowd, NeverJamsInADoorOfOneTile) {
    const Rows rows = two_rooms(1);
    for (std::uint32_t seed = 0; seed < 36; ++seed) {
        const int side = std::array{12, 16, 14}[seed % 3], count = std::array{2, 2, 5, 25}[seed / 3 % 4];
        const int speed = std::array{60, 25, 150}[seed / 12];
        Stage stage(
            Draft()
                .level(rows)
                .creature("hero", "team = 'players'")
                .creature("agent",
                          fmt::format("team = 'agents'\nbody = {{ size = [{0}, {0}], speed = {1} }}\ndo = ['{2}']",
                                      side, speed, seed % 2 == 0 ? "chase" : "move_to(point(496, 168))")));
        stage.spawn("hero", {496, 168});
        std::vector<CreatureId> crowd;
        // In pairs that mirror each other, which is the hardest case.
        for (int i = 0; i < count; ++i) {
            const std::uint64_t bits = random_bits(16, seed, i / 2);
            const int aside = static_cast<int>(10 + (bits >> 32) % 140);
            crowd.push_back(
                stage.spawn("agent", {static_cast<int>(160 + bits % 150), 168 + (i % 2 == 0 ? aside : -aside)}));
        }
        const int ticks_allowed = (300 + 4 * side * count) * 60 / speed + 30 * count;
        while (std::any_of(crowd.begin(), crowd.end(), [&](CreatureId id) { return stage[id].position.x < 342; })) {
            ASSERT_LT(stage.world.tick(), ticks_allowed) << "seed " << seed;
            stage.run();
            for (const CreatureId id : crowd) ASSERT_FALSE(is_in_wall(rows, stage[id].position, side));
        }
    }
}

TEST(Crowd, TwoPartiesPassEachOtherWhateverTheRoom) {
    for (int each = 0; each < 24; ++each) {
        const int lanes = std::array{1, 2, 9}[each % 3], count = each / 3 % 2 == 0 ? 1 : 5;
        const int side = each / 6 % 2 == 0 ? 12 : 16, lead = each / 12 * 7;
        Rows rows = open_ground(30, 9);
        for (int y = 0; y < 9; ++y) {
            if ((y + 5) % 9 >= lanes) rows[y].replace(10, 10, 10, '#');
        }
        Stage stage(Draft().level(rows).creature(
            "agent", fmt::format("team = 'agents'\nbody = {{ size = [{0}, {0}], speed = 60 }}\nstates.idle = {{ do = "
                                 "['move_to(point(480 - home.x, 120))'], go = ['gone if abs(x - home.x) > 350'] }}",
                                 side)));
        spawn_block(stage, "agent", {40 + lead, 24}, {1, count}, 18);
        spawn_block(stage, "agent", {440, 24}, {1, count}, 18);
        stage.run(500 + 100 * count);
        EXPECT_EQ(stage.count("agent"), 0) << lanes << " lanes, " << count << " a side, " << side << " wide";
    }
}

TEST(Crowd, OneWhomItPressesAgainstAWallIsNotBlocked) {
    Stage stage(Draft()
                    .level(two_rooms(2))
                    .creature("hero", "team = 'players'")
                    .creature("agent", agent("states.idle = { do = ['chase'], go = ['gone if blocked'] }")));
    stage.spawn("hero", {630, 342});
    spawn_block(stage, "agent", {200, 100}, {5, 8});
    stage.run(1200);
    EXPECT_EQ(stage.count("agent"), 40);
}

TEST(Crowd, P15TwoWhoMeetHeadOnSwapPlaces) {
    for (const Vec2 way : {Vec2{160, 0}, Vec2{0, 160}, Vec2{96, 128}}) {
        Stage stage(
            Draft().level(open_ground(20, 20)).creature("agent", agent("do = ['move_to(nearest(agent).home)']")));
        const Vec2 here{60, 60}, there = here + way;
        const CreatureId one = stage.spawn("agent", here), other = stage.spawn("agent", there);
        double closest = 160;
        for (int tick = 0; tick < 240; ++tick, stage.run())
            closest = std::min(closest, apart(stage[one].position, stage[other].position));
        EXPECT_EQ(stage[one].position, there);
        EXPECT_EQ(stage[other].position, here);
        EXPECT_GT(closest, 8) << "they went through each other";
    }
}

TEST(Crowd, TwoWhoMeetInANarrowPassageSqueezeBy) {
    Stage stage(Draft().level(open_ground(14, 1)).creature("agent", agent("do = ['move_to(nearest(agent).home)']")));
    const CreatureId one = stage.spawn("agent", {24, 8}), other = stage.spawn("agent", {184, 8});
    stage.run(240);
    EXPECT_EQ(stage[one].position, (Vec2{184, 8}));
    EXPECT_EQ(stage[other].position, (Vec2{24, 8}));
}

TEST(Crowd, ThoseBornOnOneSpotSpreadOut) {
    Stage stage(Draft().level(open_ground(40, 40)).creature("agent", agent("do = ['chase']")));
    const std::vector<CreatureId> crowd = spawn_block(stage, "agent", {320, 320}, {20, 10}, 0);
    stage.run(180);
    EXPECT_GT(spacings(stage, crowd).front(), 9);
}

TEST(Crowd, SurroundsItsTargetWithoutStacking) {
    Stage stage(Draft()
                    .level(open_ground(40, 40))
                    .creature("hero", "team = 'players'")
                    .creature("agent", agent("do = ['chase']")));
    const Vec2 middle{400, 320};
    stage.spawn("hero", middle);
    const std::vector<CreatureId> crowd = spawn_block(stage, "agent", {100, 290}, {12, 5});
    stage.run(600);
    std::set<int> eighths;
    for (const CreatureId id : crowd) {
        if (apart(stage[id].position, middle) < 32) eighths.insert(angle_of(stage[id].position - middle).raw >> 13);
    }
    EXPECT_EQ(eighths.size(), 8);
    EXPECT_GT(spacings(stage, crowd).front(), 8);
}

TEST(Crowd, APressOfAllSizesPushesNobodyIntoAWall) {
    const Rows rows = two_rooms(0);
    Stage stage(
        Draft()
            .level(rows)
            .creature("hero", "team = 'players'")
            .creature("small", agent("do = ['move(0)', 'push(random(-900, 900), random(-900, 900)) if chance(0.01)']"))
            .creature("big", "team = 'agents'\nbody = { size = [30, 30], speed = 400 }\ndo = ['chase']"));
    stage.spawn("hero", {500, 176});
    spawn_block(stage, "small", {20, 20}, {25, 24}, 11);
    spawn_block(stage, "big", {20, 20}, {2, 10}, 32);
    for (int tick = 0; tick < 300; ++tick) {
        stage.run();
        for (const CreatureId id : stage.world.creatures()) {
            const CreatureView one = stage[id];
            if (one.kind == "hero") continue;
            ASSERT_TRUE(one.position.x < 320 && !is_in_wall(rows, one.position, one.kind == "big" ? 30 : 12)) << tick;
        }
    }
}

TEST(Crowd, OnlyTheLivingOfOneCrowdPush) {
    const auto moves_aside = [](const std::string& other) {
        Stage stage(Draft().creature("agent", agent("do = ['chase']")).creature("other", other));
        const CreatureId one = stage.spawn("agent", {100, 100});
        stage.spawn("other", {104, 100});
        stage.run(30);
        return stage[one].position != Vec2{100, 100};
    };
    EXPECT_TRUE(moves_aside("like = 'agent'"));
    EXPECT_TRUE(moves_aside("team = 'rivals'\nbody.crowd = 'Agents'"));
    EXPECT_FALSE(moves_aside("like = 'agent'\nteam = 'rivals'"));
    EXPECT_FALSE(moves_aside("like = 'agent'\nbody.crowd = false"));
    EXPECT_FALSE(moves_aside("like = 'agent'\nbody.crowd = 'flyers'"));
    EXPECT_FALSE(moves_aside("like = 'agent'\nenter = ['health = 0']"));
    EXPECT_FALSE(moves_aside("like = 'agent'\nbody.size = [5, 5]"));
    EXPECT_THAT(Draft().creature("a", "body.crowd = true").errors(), testing::HasSubstr("a name, or false"));
}

TEST(Crowd, OnlySoManyAttackAtOnceAndAllGetTheirTurn) {
    Stage stage(Draft()
                    .level(open_ground(60, 20))
                    .creature("hero", "team = 'players'\nhealth = 100000")
                    .creature("wolf", "like = 'chaser'\nstates.attack.at_once = 2\nstates.attack.hit.knockback = 0")
                    .creature("dog", "like = 'wolf'"));
    const std::array heroes{stage.spawn("hero", {100, 160}), stage.spawn("hero", {800, 160})};
    for (const CreatureId hero : heroes) {
        for (int i = 0; i < 6; ++i)
            stage.spawn(i < 3 ? "wolf" : "dog", stage[hero].position + unit_vector(Angle::degrees(60 * i)) * 40);
    }
    std::set<std::uint32_t> attackers;
    int most_in_all = 0;
    for (int tick = 0; tick < 300; ++tick) {
        stage.run();
        std::array<int, 2> attacking{};
        for (const CreatureId id : stage.world.creatures()) {
            if (stage[id].state != "attack") continue;
            ASSERT_LE(++attacking[stage[id].target == heroes[0] ? 0 : 1], 2) << tick;
            attackers.insert(id.serial);
        }
        most_in_all = std::max(most_in_all, attacking[0] + attacking[1]);
    }
    EXPECT_EQ(most_in_all, 4);
    EXPECT_EQ(attackers.size(), 12);
    EXPECT_EQ(Draft().creature("a", "states.idle.at_once = false").errors(), "");
    EXPECT_THAT(Draft().creature("a", "states.idle.at_once = 0.5").errors(), testing::HasSubstr("a whole number"));
}

// Several chunks of each kind, which walk, select, draw lots, strike, die and are born.
Content battle() {
    Rows rows = open_ground(70, 70);
    for (int i = 0; i < 300; ++i) rows[random_bits(2, 0, i) % 70][random_bits(2, 1, i) % 70] = '#';
    return Draft()
        .level(rows,
               "vars.kills = 0\nenter = ['spawn(hero, at = centre)']\ndo = ["
               "'spawn(red, at = random_point(8), copies = 200) if count(red) < 1300', "
               "'spawn(blue, at = random_point(8), copies = 200) if count(blue) < 1100']")
        .creature("hero", "team = 'players'\nhealth = 100000\ndo = ['wander']")
        .creature("red",
                  "like = 'chaser'\nhealth = 1\nsenses.sight = 2000\nstart = 'chase'\nvars.near = 0\n"
                  "body.speed = 'random(40, 90)'\nstates.attack.at_once = 50\nexit = ['game.kills += 1']\n"
                  "do = ['near = count(blue, distance(it) < 30) if chance(0.1)']")
        .creature("blue",
                  "like = 'chaser'\nteam = 'blues'\ntarget = 'nearest(red)'\n"
                  "body = { size = [7, 7], crowd = 'monsters' }")
        .content();
}

std::vector<std::uint64_t> hashes_of(World world, Workers* workers) {
    world.use_workers(workers);
    std::vector<std::uint64_t> hashes;
    for (int tick = 1; tick <= 150; ++tick) {
        world.step();
        if (tick % 10 == 0) hashes.push_back(world.hash());
    }
    EXPECT_GT(std::get<Number>(world.game_variables().at(0).value), 10) << "too few kills to prove much";
    return hashes;
}

TEST(Crowd, HasOneHashOnAnyNumberOfThreads) {
    const Content content = battle();
    const std::vector<std::uint64_t> alone = hashes_of(World(content), nullptr);
    for (const int threads : {2, 3, 7})
        EXPECT_EQ(hashes_of(World(content), make_thread_pool(threads).get()), alone) << threads;
}

TEST(Crowd, HasOneHashOnEveryWidthOfVector) {
    const Content content = battle();
    const std::vector<std::uint64_t> widest = hashes_of(World(content), nullptr);
    const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
    for (const std::int64_t target : targets) {
        hwy::DisableTargets(target - 1);
        EXPECT_EQ(hashes_of(World(content), nullptr), widest) << hwy::TargetName(target);
    }
    hwy::DisableTargets(0);
}

TEST(Crowd, PlaysOnFromASnapshotAsIfItHadNeverStopped) {
    World straight(battle()), restored(Draft().content());
    for (int tick = 0; tick < 120; ++tick) {
        if (tick % 7 == 0) restored.restore(straight.snapshot());
        straight.step();
        restored.step();
        ASSERT_EQ(restored.hash(), straight.hash()) << tick;
    }
}

}  // namespace
}  // namespace bestiary::test

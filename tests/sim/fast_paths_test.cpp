// The quick ways in which a crowd is played must give what the plain ways do.
#include <cmath>

#include <fmt/core.h>
#include <hwy/targets.h>

#include "core/random.h"
#include "sim/bodies/bodies.h"
#include "sim/bodies/platformer/step.h"
#include "sim/collision/collision_map.h"
#include "support/ground.h"
#include "support/stage.h"

namespace bestiary::test {

using namespace core;

namespace {

class Dice {
public:
    int below(int limit) { return static_cast<int>(random_bits(26, 0, draws_++) % static_cast<std::uint64_t>(limit)); }
    Vec2 within(int pixels) {
        return {Fixed::from_raw(below(pixels * Fixed::one)), Fixed::from_raw(below(pixels * Fixed::one))};
    }

    Rows blocks(int side, int count) {
        Rows rows = open_ground(side, side);
        while (count-- > 0) {
            const int row = below(side);
            rows[row][below(side)] = '#';
        }
        return rows;
    }

private:
    std::uint32_t draws_ = 0;
};

template <typename Check>
void on_every_width_of_vector(Check check) {
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        SCOPED_TRACE(hwy::TargetName(target));
        hwy::DisableTargets(target - 1);
        check();
    }
    hwy::DisableTargets(0);
}

sim::Pressure pressure_from_all(const sim::SpatialHash& hash, std::size_t own, const sim::SpatialHash& others) {
    sim::Pressure sum{};
    for (std::size_t other = 0; other < others.slots.size(); ++other) {
        if (others.slots[other] == hash.slots[own] || hash.radii[own] == 0 || 2 * others.radii[other] < hash.radii[own])
            continue;
        const auto x = static_cast<float>(hash.xs[own] - others.xs[other]),
                   y = static_cast<float>(hash.ys[own] - others.ys[other]);
        const float distance = std::sqrt(x * x + y * y);
        const float overlap = static_cast<float>(hash.radii[own] + others.radii[other]) - distance;
        if (overlap <= 0) continue;
        const float share = overlap / std::max(distance, 1.0F);
        const auto rounded = [](float value) { return static_cast<std::int32_t>(std::lrint(value)); };
        sum.add({rounded(x * share), rounded(y * share), rounded(overlap)});
    }
    return sum;
}

TEST(FastPaths, EachBodyIsPushedByAllThatItOverlaps) {
    const Draft draft = Draft()
                            .level(open_ground(100, 100))
                            .creature("small", "team = 'ants'\nbody.size = [8, 8]\ndo = ['wander']")
                            .creature("large", "team = 'ants'\nbody.size = [13, 13]\ndo = ['wander']");
    on_every_width_of_vector([&] {
        Stage stage(draft);
        Dice dice;
        // A dense part, and a thin part that wraps round the table.
        for (int i = 0; i < 701; ++i) {
            const CreatureId id = stage.spawn(i % 3 == 0 ? "large" : "small", dice.within(i < 450 ? 200 : 1600));
            if (i % 17 == 0) stage.world.creature(id).set("health", 0);
        }
        stage.run();
        const sim::Simulation& sim = sim::simulation_of(stage.world);
        const sim::SpatialHash& hash = sim.spatial_hashes[sim.kind_of(2).physics.spatial_hash];
        ASSERT_EQ(hash.slots.size(), 701);
        int pushed = 0;
        for (std::size_t i = 0; i < hash.slots.size(); ++i) {
            const sim::Pressure expected = pressure_from_all(hash, i, hash), found = hash.pressures[i];
            ASSERT_EQ(std::tie(found.x, found.y, found.crowding), std::tie(expected.x, expected.y, expected.crowding))
                << i;
            pushed += found.crowding > 0 ? 1 : 0;
        }
        EXPECT_GT(pushed, 300);
    });
}

TEST(FastPaths, BodiesOfVeryDifferentSizesPushEachOther) {
    Draft draft = Draft().level(open_ground(100, 100));
    const std::array<std::string, 4> sides{"8", "16", "30", "56"};
    for (const std::string& side : sides)
        draft.creature("ant" + side, fmt::format("team = 'ants'\nbody.size = [{0}, {0}]\ndo = ['wander']", side));
    on_every_width_of_vector([&] {
        Stage stage(draft);
        Dice dice;
        for (std::size_t i = 0; i < 600; ++i) stage.spawn("ant" + sides[i % 4], dice.within(i < 200 ? 400 : 1600));
        stage.run();
        const sim::Simulation& sim = sim::simulation_of(stage.world);
        int hashes = 0, pushed_by_others = 0;
        for (const sim::SpatialHash& hash : sim.spatial_hashes) {
            hashes += hash.pressures.empty() ? 0 : 1;
            for (std::size_t i = 0; i < hash.pressures.size(); ++i) {
                sim::Pressure expected{};
                for (const sim::SpatialHash& others : sim.spatial_hashes)
                    expected.add(pressure_from_all(hash, i, others));
                const sim::Pressure found = hash.pressures[i];
                ASSERT_EQ(std::tie(found.x, found.y, found.crowding),
                          std::tie(expected.x, expected.y, expected.crowding));
                pushed_by_others += found.crowding > pressure_from_all(hash, i, hash).crowding ? 1 : 0;
            }
        }
        EXPECT_EQ(hashes, 3);
        EXPECT_GT(pushed_by_others, 100);
    });
}

TEST(FastPaths, ASpeedIsRoundedAsAnyOtherNumberIs) {
    Dice dice;
    for (int round = 0; round < 10'000; ++round) {
        const std::int64_t speed =
            round < 2 ? INT64_MAX * (1 - 2 * round) : std::int64_t{dice.below(1 << 30) - 1000} * dice.below(200);
        ASSERT_EQ(sim::speed_from(speed),
                  std::clamp<Fixed>(Number::from_raw(speed / ticks_per_second).to_fixed(), 0, sim::max_body_speed))
            << speed;
    }
}

TEST(FastPaths, EachOfAnArmyTargetsItsNearestFoe) {
    const std::string soldier =
        "target = 'nearest(foes)'\nbody = { size = [4, 4], speed = 240, crowd = false }\n"
        "do = ['move(90 * roll(0, 3))']\nteam = ";
    Stage stage(
        Draft().level(open_ground(100, 100)).creature("red", soldier + "'reds'").creature("blue", soldier + "'blues'"));
    Dice dice;
    std::vector<CreatureId> soldiers;
    // They keep to a lattice, so that there are many ties.
    for (int i = 0; i < 600; ++i)
        soldiers.push_back(
            stage.spawn(i % 2 == 0 ? "red" : "blue", Vec2{dice.below(100) + i % 2 * 70 + 5, dice.below(180) + 5} * 8));
    const sim::Simulation& sim = sim::simulation_of(stage.world);
    for (int tick = 0; tick < 12; ++tick) {
        // This makes some guesses very poor.
        if (tick == 6) stage.spawn("blue", {8, 8});
        const std::vector<Vec2> at = sim.creatures.position;
        stage.run();
        for (const CreatureId own : soldiers) {
            std::tuple<std::int64_t, std::uint32_t, sim::Slot> best{INT64_MAX, 0, 0};
            for (sim::Slot other = 2; other < at.size(); ++other) {
                if (sim.creatures.team[other] != sim.creatures.team[own.slot])
                    best =
                        std::min(best, {sim::squared_distance(at[other], at[own.slot]), sim.seniority(other), other});
            }
            ASSERT_EQ(sim.creatures.target[own.slot].slot, std::get<2>(best)) << tick;
        }
    }
}

// A kind with few creatures searches for solid ones in every step, while a crowd reads a picture of them.
TEST(FastPaths, ACrowdOnAGridStepsAsSeveralSmallKindsWould) {
    Draft draft = Draft().level(open_ground(34, 34), "grid = true");
    const std::string walker = "body = { size = [16, 16], speed = 'random(30, 200)' }\ndo = ['wander']\n";
    for (const std::string number : {"0", "1", "2", "3"})
        draft.creature("ant" + number, walker).creature("ox" + number, walker + "solid = true");
    Stage crowd(draft), few(draft);
    std::vector<CreatureId> all;
    for (int i = 0; i < 200; ++i) {
        const std::string name = i < 100 ? "ant" : "ox";
        const Vec2 at{i % 10 * 48 + (i < 100 ? 24 : 56), i / 10 % 10 * 48 + 24};
        all.push_back(crowd.spawn(name + "0", at));
        few.spawn(name + std::to_string(i % 100 / 25), at);
    }
    const sim::Creatures &quick = sim::simulation_of(crowd.world).creatures,
                         &plain = sim::simulation_of(few.world).creatures;
    int turned_back = 0;
    for (int tick = 0; tick < 200; ++tick) {
        crowd.run();
        few.run();
        for (const CreatureId id : all) {
            ASSERT_EQ(quick.position[id.slot], plain.position[id.slot]) << tick;
            turned_back +=
                quick.has(id.slot, sim::Flag::blocked) && quick.grid_states[id.slot].course != sim::GridDirection::none
                    ? 1
                    : 0;
        }
    }
    EXPECT_GT(turned_back, 20);
}

// A map with any platform, however far off, has every step taken in full.
TEST(FastPaths, AWalkOnALevelFloorIsTheFullStep) {
    Dice dice;
    Rows rows = open_ground(30, 30);
    for (int i = 0; i < 400; ++i) rows[dice.below(15) * 2][dice.below(30)] = "####-^H"[dice.below(7)];
    Stage stage(Draft().level(rows, "view = 'side'", "'-' = 'one-way'\n'^' = 'hazard'\nH = 'ladder'"));
    const sim::CollisionMap quick(sim::simulation_of(stage.world));
    sim::CollisionMap plain = quick;
    const std::array far_off{sim::SolidBody{.box = {-9000, -9000, 1, 1}}};
    plain.platforms = far_off;
    int level_walks = 0;
    for (int round = 0; round < 2000; ++round) {
        const int width = 4 + dice.below(30);
        const sim::PlatformerParams params{
            .body = {-width / 2, -12, width, 12}, .speed = 2, .acceleration = round % 2, .gravity = 0.25};
        sim::Motion a = sim::standing_at({dice.within(480).x, dice.below(15) * 32}), b = a;
        sim::PlatformerInput input{.walk = dice.below(7) - 3, .caution = static_cast<sim::Caution>(round % 3)};
        for (int tick = 0; tick < 20; ++tick) {
            input.stops = dice.below(8) == 0;
            level_walks += quick.is_level_walk(params.body.moved(a.at), input.walk) ? 1 : 0;
            const sim::StepResult x = step_platformer(quick, params, input, a),
                                  y = step_platformer(plain, params, input, b);
            ASSERT_TRUE(a == b && x.blocked == y.blocked && x.is_hurt == y.is_hurt && x.landed == y.landed) << round;
        }
    }
    EXPECT_GT(level_walks, 5000);
}

TEST(FastPaths, ASearchFindsEachCreatureInItsBoxOnce) {
    const Draft draft = Draft().level(open_ground(300, 300)).creature("ant", "team = 'ants'\nbody.size = [8, 8]");
    on_every_width_of_vector([&] {
        Stage stage(draft);
        Dice dice;
        for (int i = 0; i < 403; ++i) stage.spawn("ant", dice.within(i < 200 ? 40 : 4800));
        stage.run();
        const sim::Simulation& sim = sim::simulation_of(stage.world);
        const sim::SpatialHash& hash = sim.spatial_hashes[sim.kind_of(2).physics.spatial_hash];
        ASSERT_TRUE(hash.fresh);
        for (int round = 0; round < 300; ++round) {
            const Vec2 low = dice.within(round % 2 == 0 ? 60 : 4800) - Vec2{20, 20};
            const Vec2 high = low + dice.within(round % 5 == 0 ? 3000 : 300);
            std::vector<sim::Slot> found, expected;
            hash.each_within(low, high, [&](std::size_t index) { found.push_back(hash.slots[index]); });
            std::sort(found.begin(), found.end());
            for (const sim::Slot slot : sim.all(sim.creatures.kind[2])) {
                const Vec2 at = sim.creatures.position[slot];
                if (at.x >= low.x && at.x <= high.x && at.y >= low.y && at.y <= high.y) expected.push_back(slot);
            }
            ASSERT_EQ(found, expected) << round;
        }
    });
}

TEST(FastPaths, ALineOfSightIsClearWhereARayMeetsNothing) {
    Dice dice;
    Stage stage(Draft().level(dice.blocks(20, 40)));
    const sim::CollisionMap map(sim::simulation_of(stage.world));
    int clear = 0;
    for (int round = 0; round < 20'000; ++round) {
        // Every other line runs between corners and middles of tiles, so that many pass exactly through a corner.
        const auto end = [&] {
            return (round % 2 == 0 ? dice.within(352) : Vec2{dice.below(44) * 8, dice.below(44) * 8}) - Vec2{16, 16};
        };
        const Vec2 from = end(), to = end();
        ASSERT_EQ(map.in_sight(from, to), !map.cast_ray(from, to)) << round;
        clear += map.in_sight(from, to) ? 1 : 0;
    }
    EXPECT_GT(clear, 2000);
}

// A restored world has no table of directions, so each of its chasers finds its way alone.
TEST(FastPaths, ChasersWalkTogetherAsEachWouldAlone) {
    Dice dice;
    Stage stage(Draft()
                    .level(dice.blocks(30, 60))
                    .creature("hero", "team = 'players'\nhealth = 100000\ndo = ['wander']")
                    .creature("mob", "like = 'chaser'\nstates.idle.do = ['hunt(hero)']")
                    .creature("skater", "like = 'mob'\nbody = { speed = 'random(40, 90)', acceleration = 200 }"));
    stage.spawn("hero", {240, 240});
    for (int i = 0; i < 300; ++i) stage.spawn(i % 3 == 0 ? "skater" : "mob", dice.within(480));
    World alone(Draft().content());
    for (int tick = 0; tick < 150; ++tick) {
        alone.restore(stage.world.snapshot());
        alone.step();
        stage.world.step();
        ASSERT_EQ(alone.hash(), stage.world.hash()) << tick;
    }
}

TEST(FastPaths, NoneOfACrowdWalksIntoASolidCreature) {
    Dice dice;
    Stage stage(Draft()
                    .level(open_ground(80, 80))
                    .creature("crate", "solid = true\nbody.size = [10, 22]")
                    .creature("ant", "team = 'ants'\nbody = { size = [6, 6], speed = 200 }\ndo = ['wander']")
                    .creature("ox", "like = 'ant'\nbody.size = [36, 36]"));
    std::vector<CreatureId> crates, walkers;
    for (int i = 0; i < 144; ++i)
        crates.push_back(stage.spawn("crate", Vec2{i % 12 * 100 + 80, i / 12 * 100 + 80} + dice.within(20)));
    for (int i = 0; i < 144; ++i)
        walkers.push_back(stage.spawn(i % 2 == 0 ? "ox" : "ant", {i % 12 * 100 + 40, i / 12 * 100 + 40}));
    const sim::Simulation& sim = sim::simulation_of(stage.world);
    int touches = 0;
    for (int tick = 0; tick < 60; ++tick) {
        stage.run();
        for (const CreatureId walker : walkers) {
            const Box body = sim.body_of(walker.slot), reach = sim::grown(body, sim::epsilon);
            for (const CreatureId crate : crates) {
                if (!sim::overlaps(reach, sim.body_of(crate.slot))) continue;
                ASSERT_FALSE(sim::overlaps(body, sim.body_of(crate.slot))) << tick;
                ++touches;
            }
        }
    }
    EXPECT_GT(touches, 50);
}

}  // namespace
}  // namespace bestiary::test

// The quick ways in which a crowd is played must give what the plain ways do.
#include <cmath>

#include <hwy/targets.h>

#include "core/random.h"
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

sim::Pressure pressure_from_all(const sim::SpatialHash& hash, std::size_t own) {
    sim::Pressure sum{};
    for (std::size_t other = 0; other < hash.slots.size(); ++other) {
        if (other == own || hash.radii[own] == 0 || hash.radii[other] == 0) continue;
        const auto x = static_cast<float>(hash.xs[own] - hash.xs[other]),
                   y = static_cast<float>(hash.ys[own] - hash.ys[other]);
        const float distance = std::sqrt(x * x + y * y);
        const float overlap = static_cast<float>(hash.radii[own] + hash.radii[other]) - distance;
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
            const sim::Pressure expected = pressure_from_all(hash, i), found = hash.pressures[i];
            ASSERT_EQ(std::tie(found.x, found.y, found.crowding), std::tie(expected.x, expected.y, expected.crowding))
                << i;
            pushed += found.crowding > 0 ? 1 : 0;
        }
        EXPECT_GT(pushed, 300);
    });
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

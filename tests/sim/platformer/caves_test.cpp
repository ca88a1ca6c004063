// Random levels. BESTIARY_CAVES says how many the chaser is tried on; `./run test --full` asks for 1,000.
#include <cstdlib>
#include <deque>

#include <fmt/core.h>

#include "sim/bodies/platformer/params.h"
#include "sim/platformer/side.h"

namespace bestiary::test {

using namespace sim;

namespace {

constexpr Size cave_size{40, 22};

// Tries every input every third tick, breadth first. It shares the body with the planner, and nothing else.
bool inputs_lead(const CollisionMap& ground, const PlatformerParams& params, Vec2 from, Vec2 to, Fixed least_x = 0,
                 Fixed most_x = 10'000) {
    std::deque<Motion> open{standing_at(from)};
    // By 3 pixels across, 4 down, speed, and what it can still do.
    constexpr int columns = 256, rows = 160, speeds = 20, abilities = 32;
    std::vector<bool> seen(std::size_t{columns} * rows * speeds * abilities);
    const auto is_new = [&](const Motion& m) {
        const int ability =
            m.air_jumps * 16 + static_cast<int>(m.footing) * 4 + can_jump_from_ground(params, m) * 2 + m.can_cut;
        const int place = m.at.x.floor() / 3 * rows + (m.at.y.floor() + 160) / 4;
        auto bit =
            seen.at(static_cast<std::size_t>(place * speeds + (m.speed.y * 1.5).floor() + 8) * abilities + ability);
        return !bit && (bit = true);
    };
    const Fixed climb = params.abilities.climb_speed;
    for (; !open.empty(); open.pop_front()) {
        const Motion& now = open.front();
        const bool has_ladder = ground.ladder_row(params.body.moved(now.at + Vec2{0, 1})).has_value();
        for (const int way : {-1, 0, 1}) {
            for (PlatformerInput intent : {PlatformerInput{},
                                           {.releases_jump = true},
                                           {.presses_jump = true, .may_jump = true},
                                           {.drops = true},
                                           {.climb = climb},
                                           {.climb = -climb}}) {
                if ((intent.releases_jump && !now.can_cut) || (intent.drops && now.footing != Footing::ground) ||
                    (intent.climb != 0 && !has_ladder))
                    continue;
                Motion m = now;
                intent.walk = params.speed * way;
                bool lives = true;
                for (int tick = 0; tick < 3 && lives; ++tick) {
                    const StepResult outcome = step_platformer(ground, params, intent, m);
                    intent.presses_jump = intent.may_jump = intent.drops = false;
                    lives = !outcome.is_hurt && !outcome.is_lost && m.at.x >= least_x && m.at.x <= most_x;
                }
                if (lives && m.footing == Footing::ground && m.at.y == to.y && abs(m.at.x - to.x) < 8) return true;
                if (lives && is_new(m)) open.push_back(m);
            }
        }
    }
    return false;
}

// It runs at the player, and jumps at walls and edges, twice if it must.
constexpr const char* simpleton = R"toml(
like = "goblin"
body.wary = false
states.chase.do = [
    "move(0) if target.x > x + 1",
    "move(180) if target.x < x - 1",
    "jump if grounded and (blocked or tile_at(ahead(4) + point(0, 2)) == empty)",
    "jump if grounded and tile_at(ahead(14) - point(0, 2)) == hazard",
    "jump if grounded and target.y < y and abs(target.x - x) < 48 or falling",
])toml";

enum class End { arrives, stays_away, dies };

End hunt(const Content& content, const std::string& kind, Vec2 from, Vec2 to, int ticks) {
    World world(content);
    const CreatureId hero = world.spawn({content.kind("hero").or_exit(), to});
    const CreatureId hunter = world.spawn({content.kind(kind).or_exit(), from});
    world.creature(hunter).hunt(world.creature(hero));
    bool has_struck = false;
    // It must also live through the leap that it struck in.
    for (int tick = 0; tick < ticks; ++tick) {
        world.step();
        if (world.creature(hunter).health() == 0) return End::dies;
        if (world.creature(hero).health() < 1000 && !std::exchange(has_struck, true)) ticks = tick + 120;
    }
    return has_struck ? End::arrives : End::stays_away;
}

constexpr int sample = 100;

int caves_wanted() {
    const char* asked = std::getenv("BESTIARY_CAVES");
    return asked != nullptr ? static_cast<int>(std::strtol(asked, nullptr, 10)) : sample;
}

TEST(Caves, TheStockChaserGetsWhereverInputsCanAndNeverJumpsToItsDeath) {
    const int wanted = caves_wanted();
    int levels = 0, arrivals = 0, deaths = 0, simple = 0, doubles = 0, detours = 0, descents = 0;
    std::uint32_t seed = 0;
    while (levels < wanted) {
        Cave cave(cave_size, ++seed);
        const Vec2 from = cave.random_floor(), to = cave.random_floor();
        if (length(to - from) < 160) continue;
        const Content content =
            side_on(cave.rows, "health = 1000\nbody.drag = 1000000").creature("simpleton", simpleton).content();
        Stage stage(content);
        const Simulation& sim = simulation_of(stage.world);
        const PlatformerParams params = platformer_params_of(sim, stage.spawn("goblin", from).slot);
        const End end = hunt(content, "goblin", from, to, 60 * ticks_per_second);
        deaths += end == End::dies ? 1 : 0;
        if (!inputs_lead(CollisionMap(sim), params, from, to)) continue;
        ++levels;
        if (end != End::arrives) fmt::print("The chaser {} in cave {}.\n", end == End::dies ? "dies" : "fails", seed);
        arrivals += end == End::arrives ? 1 : 0;
        simple += hunt(content, "simpleton", from, to, 60 * ticks_per_second) == End::arrives ? 1 : 0;
        if (levels > sample) continue;
        PlatformerParams single = params;
        single.jumps = 1;
        doubles += inputs_lead(CollisionMap(sim), single, from, to) ? 0 : 1;
        detours +=
            inputs_lead(CollisionMap(sim), params, from, to, std::min(from.x, to.x) - 24, std::max(from.x, to.x) + 24)
                ? 0
                : 1;
        descents += to.y > from.y + 48 ? 1 : 0;
    }
    fmt::print("Of {} caves, the stock chaser arrives in {} and the simpleton in {}.\n", levels, arrivals, simple);
    fmt::print("Of the first {}, {} need a double jump, {} a detour and {} a drop.\n", sample, doubles, detours,
               descents);
    EXPECT_GE(arrivals * 100, levels * 98);
    EXPECT_EQ(deaths, 0);
    EXPECT_LE(simple * 2, levels);
    EXPECT_GE(std::min({doubles, detours, descents}) * 10, sample);
}

// Returns one-way platforms along the tracks of the level's lifts, since a player can wait for a lift to come.
std::vector<SolidBody> along_lift_tracks(const Simulation& sim) {
    const CollisionMap map(sim, Through::solids);
    std::vector<SolidBody> platforms;
    for (const KindId kind : sim.game->solid_kinds) {
        for (const Slot slot : sim.all(kind)) {
            const Box lift = sim.body_of(slot);
            if (sim.creatures.heading[slot] == Angle{}) {
                const Fixed left = map.sweep_x(lift, -1000), right = map.sweep_x(lift, 1000);
                platforms.push_back({swept(lift.moved({left, 0}), {right - left, 0}), {}, {}, true});
                continue;
            }
            for (Fixed y = map.sweep_y(lift, 1000); y >= map.sweep_y(lift, -1000); y -= 32)
                platforms.push_back({lift.moved({0, y}), {}, {}, true});
        }
    }
    return platforms;
}

TEST(Caves, TheStockChaserCrossesHillsOfAnyAngleAndRidesLifts) {
    int levels = 0, arrivals = 0, deaths = 0, with_lift = 0, arrivals_with_lift = 0;
    for (std::uint32_t seed = 1; levels < caves_wanted(); ++seed) {
        Cave cave(cave_size, seed);
        cave.add_hills();
        cave.add_lift();
        const Vec2 from = cave.random_floor(), to = cave.random_floor();
        if (length(to - from) < 160) continue;
        const Content content =
            side_on(cave.rows, "health = 1000\nbody.drag = 1000000\non.hazard = []", "", cave.legend + lift_legend)
                .content();
        Stage stage(content);
        const Simulation& sim = simulation_of(stage.world);
        const PlatformerParams params = platformer_params_of(sim, stage.spawn("goblin", from).slot);
        const std::vector<SolidBody> tracks = along_lift_tracks(sim);
        CollisionMap ground(sim);
        const bool needs_lift = !inputs_lead(ground, params, from, to);
        ground.platforms = tracks;
        if (needs_lift && !inputs_lead(ground, params, from, to)) continue;
        const End end = hunt(content, "goblin", from, to, 120 * ticks_per_second);
        if (end != End::arrives)
            fmt::print("The chaser {} in cave {}, {} a lift.\n", end == End::dies ? "dies" : "fails", seed,
                       needs_lift ? "which needs" : "which does not need");
        ++levels;
        arrivals += end == End::arrives ? 1 : 0;
        deaths += end == End::dies ? 1 : 0;
        with_lift += needs_lift ? 1 : 0;
        arrivals_with_lift += needs_lift && end == End::arrives ? 1 : 0;
    }
    fmt::print(
        "Of {} caves, the stock chaser arrives in {} and dies in {}. Of the {} that need a lift, it arrives in {}.\n",
        levels, arrivals, deaths, with_lift, arrivals_with_lift);
    EXPECT_GE(arrivals * 100, levels * 95);
    EXPECT_LE(deaths * 100, levels);
    EXPECT_GE(with_lift * 10, levels);
}

TEST(Caves, NoBodyEndsInAWallAtAnySpeed) {
    for (std::uint32_t seed = 0; seed < 120; ++seed) {
        Cave cave(cave_size, seed);
        if (seed % 2 == 1) cave.add_hills();
        const int speed = std::array{90, 700, 6000}[seed % 3];
        const std::string size = fmt::format("[{}, {}]", cave.between(1, 36), cave.between(1, 30));
        Stage stage(
            side_on(cave.rows, "", "", cave.legend)
                .creature("runner",
                          fmt::format("like = 'player'\non.hazard = []\non.fall_out = ['position = home']\n"
                                      "on.press.confirm = ['push(0, random(-{0}, {0})); dash']\n"
                                      "body = {{ speed = {0}, size = {1}, wall_jump = true, dash_distance = 50 }}",
                                      speed, size)));
        const CreatureId id = stage.spawn("runner", cave.random_floor());
        const Simulation& sim = simulation_of(stage.world);
        if (!CollisionMap(sim).is_clear_of_ground(sim.body_of(id.slot))) continue;
        for (int tick = 0; tick < 1500; ++tick) {
            const auto action = static_cast<Action>(cave.between(0, 6));
            cave.between(0, 1) == 0 && action != Action::attack ? stage.player().press(action)
                                                                : stage.player().release(action);
            stage.run();
            ASSERT_TRUE(CollisionMap(sim).is_clear_of_ground(sim.body_of(id.slot)))
                << "cave " << seed << ", tick " << tick;
        }
    }
}

TEST(Caves, GlidingIsTheSameAsStriding) {
    Cave cave(cave_size, 1);
    Stage stage(side_on(cave.rows, "body.wall_jump = true\nbody.acceleration = 900\nbody.fall_speed = 200"));
    const PlatformerParams params = platformer_params_of(simulation_of(stage.world), stage.spawn("hero").slot);
    const CollisionMap ground = CollisionMap(simulation_of(stage.world));
    int glides = 0;
    for (int flight = 0; flight < 500; ++flight) {
        Motion m = standing_at(cave.random_floor());
        const Fixed walk = params.speed * cave.between(-1, 1);
        for (int tick = 0; tick < 100; ++tick) {
            const bool jumps = tick % 30 == 0;
            Motion quick = m;
            const bool has_glided = !jumps && step_in_open_air(ground, params, walk, quick);
            const StepResult outcome =
                step_platformer(ground, params, {.walk = walk, .presses_jump = jumps, .may_jump = jumps}, m);
            if (!has_glided) continue;
            ++glides;
            ASSERT_TRUE(quick == m && !outcome.is_hurt && !outcome.is_lost) << flight << ", tick " << tick;
        }
    }
    EXPECT_GT(glides, 5000);
}

TEST(Caves, NothingTunnelsThroughOneTile) {
    for (const char* floor : {"#.#####", "#.=====", "#./\\/\\/"}) {
        Side side(side_on(under_sky(40, {"..#...#", "..#.@.#", floor, ".......", "#######"}),
                          "body.speed = 100000\nenter = ['position = point(72, 20)']\ndo = ['push(0, 100000)']"));
        side.run(3);
        side.hold(Action::left, 5);
        EXPECT_EQ(side.at().x, 54) << floor;
        EXPECT_LE(side.at().y, 43 * 16) << floor;
    }
}

// A restored world must find its ledges again, however far they had been built, changed and tidied.
TEST(Caves, ARestoredWorldHuntsAsIfItHadNeverStopped) {
    Cave cave({90, 30}, 3);
    cave.add_hills();
    cave.add_lift();
    const Content content =
        side_on(cave.rows, "health = 1000\non.hazard = []", "enter = ['hunt(hero)']", cave.legend + lift_legend,
                "do = ['set_tile(random_point, solid); set_tile(random_point + point(0, 16), empty) if every(0.2)']")
            .content();
    Stage stage(content);
    stage.spawn("hero", cave.random_floor());
    for (int count = 0; count < 40; ++count) stage.spawn("goblin", cave.random_floor());
    for (int round = 0; round < 6; ++round) {
        World other(content);
        other.restore(stage.world.snapshot());
        for (int tick = 0; tick < 100; ++tick) other.step();
        stage.run(100);
        ASSERT_EQ(other.hash(), stage.world.hash()) << round;
    }
    EXPECT_GT(stage.ticks_of(Event::Type::jump).size(), 100U);
}

}  // namespace
}  // namespace bestiary::test

#include <set>

#include <bestiary/draw.h>
#include <bestiary/recording.h>

#include "support/stage.h"

namespace bestiary::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using Type = Event::Type;

const Content& meadow() {
    static const Content content = open_game(SOURCE_DIR "/games/hydra").or_exit();
    return content;
}

// The same creatures, with no spiders but those that the test places.
Content empty_meadow() {
    return bestiary::bake({SOURCE_DIR "/games/hydra", {{"levels/meadow.toml", "on.leave = []"}}}).or_exit();
}

TEST(Hydra, SpidersRiseEachSecondAwayFromTheEdgesUpToFive) {
    const KindId spider = meadow().kind("spider").or_exit();
    std::set<int> columns;
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        Stage stage(meadow(), {.seed = seed});
        for (int tick = 1; tick <= 900; ++tick) {
            const int before = stage.world.count(spider);
            stage.run();
            const std::vector<int> spawns = stage.ticks_of(Type::spawn, "spider");
            const bool spawned = !spawns.empty() && spawns.back() == tick;
            ASSERT_EQ(spawned, tick % 60 == 0 && before < 5) << tick;
            if (!spawned) continue;
            const CreatureView newest = stage[stage.world.creatures().back()];
            ASSERT_TRUE(newest.position.x >= 50 && newest.position.x <= 1230 && newest.position.y >= 50 &&
                        newest.position.y <= 670);
            ASSERT_EQ(newest.state, "rise");
            columns.insert(newest.position.x.floor() / 128);
        }
        EXPECT_EQ(stage[stage.world.creatures().front()].health, 5);
    }
    EXPECT_EQ(columns.size(), 10);
}

TEST(Hydra, WalksInEightDirectionsToATapAndStopsDead) {
    Stage stage(empty_meadow());
    const CreatureId hydra = stage.spawn("hydra", {640, 360});
    for (int degrees = 0; degrees < 360; degrees += 45) {
        const Vec2 way = stage[hydra].position + unit_vector(Angle::degrees(degrees)) * 100;
        const Point tap{way.x.floor(), way.y.floor()};
        stage.player().tap(tap);
        stage.run(10);
        EXPECT_EQ(stage[hydra].clip, "walk");
        stage.run(30);
        for (int tick = 0; tick < 30; ++tick, stage.run()) {
            ASSERT_EQ(stage[hydra].position, (Vec2{tap.x, tap.y}));
            ASSERT_EQ(stage[hydra].clip, "idle");
            ASSERT_EQ(stage[hydra].facing.in_degrees(), degrees);
        }
    }
}

TEST(Hydra, StopsFacesBitesOneSpiderAsFrameElevenBeginsAndWalksOn) {
    Stage stage(empty_meadow());
    const CreatureId hydra = stage.spawn("hydra", {200, 360});
    const CreatureId prey = stage.spawn("spider", {500, 400}), neighbour = stage.spawn("spider", {503, 403});
    stage.player().tap({900, 360});
    while (stage[hydra].state != "attack" && stage.world.tick() < 300) stage.run();
    const int start = static_cast<int>(stage.world.tick());
    const Vec2 stood = stage[hydra].position;
    for (int tick = 0; tick < 44; ++tick, stage.run()) {
        ASSERT_EQ(stage[hydra].clip, "attack");
        ASSERT_EQ(stage[hydra].frame, tick * 1000 / 60 / 45);
        ASSERT_EQ(stage[hydra].position, stood);
        ASSERT_EQ(stage[hydra].facing.in_degrees(), 45);
        ASSERT_EQ(stage[prey].health, stage[hydra].frame < 11 ? 1 : 0);
    }
    EXPECT_THAT(stage.ticks_of(Type::hit), ElementsAre(start + 30));
    EXPECT_EQ(stage[prey].clip, "die");
    EXPECT_EQ(stage[neighbour].health, 1);
    stage.run(400);
    EXPECT_THAT(stage.ticks_of(Type::gone, "spider"), testing::SizeIs(2));
    EXPECT_EQ(stage[hydra].position, (Vec2{900, 360}));
}

TEST(Hydra, LeavesARisingSpiderAlone) {
    Stage stage(empty_meadow());
    stage.spawn("hydra", {200, 360});
    stage.spawn("spider", {200, 360});
    stage.run(50);
    EXPECT_THAT(stage.ticks_of(Type::state), IsEmpty());
    stage.run(40);
    EXPECT_THAT(stage.ticks_of(Type::state, "attack"), ElementsAre(52));
    EXPECT_THAT(stage.ticks_of(Type::hit), ElementsAre(82));
}

TEST(Hydra, NoBiteEverMisses) {
    Stage stage(meadow(), {.seed = 3});
    const CreatureId hydra = stage.world.creatures().front();
    for (int tick = 0; tick < 20'000 || stage[hydra].state == "attack"; ++tick, stage.run()) {
        const std::optional<CreatureView> prey = stage.world.view(stage[hydra].target);
        if (prey && tick % 40 == 0) stage.player().tap({prey->position.x.floor() + 30, prey->position.y.floor() - 20});
    }
    EXPECT_GT(stage.ticks_of(Type::hit).size(), 100);
    EXPECT_EQ(stage.ticks_of(Type::hit).size(), stage.ticks_of(Type::state, "attack").size());
}

TEST(Hydra, IsDrawnOverSpidersAndShadows) {
    Stage stage(empty_meadow());
    stage.spawn("hydra", {200, 300});
    stage.spawn("spider", {400, 400});
    stage.run(60);
    DrawList list;
    build_draw_list(stage.world, {}, list);
    std::vector<std::pair<int, float>> order;
    for (const Quad& quad : list.quads) {
        if (quad.layer != interface_layer) order.emplace_back(quad.layer, quad.at.x);
    }
    EXPECT_THAT(order, ElementsAre(std::pair{shadow_layer, 200.0F}, std::pair{shadow_layer, 400.0F},
                                   std::pair{0, 400.0F}, std::pair{1, 200.0F}));
}

// `scripts/record-wins hydra` makes it afresh.
TEST(Hydra, ARecordedRunBeatsIt) {
    Recording recording = Recording::open(SOURCE_DIR "/games/hydra/tests/win.recording").or_exit();
    World world = recording.start(meadow()).or_exit();
    EXPECT_EQ(world.screen(), "title");
    std::set<std::string_view> seen;
    while (const std::optional<Input> input = recording.next()) {
        world.step(*input);
        ASSERT_TRUE(recording.verify(world)) << "tick " << world.tick();
        for (const Event& event : world.events()) seen.insert(event.name);
    }
    EXPECT_EQ(world.screen(), "win");
    EXPECT_THAT(seen, testing::IsSupersetOf({"biter", "hunter", "venom", "queen", "roar", "egg", "upgrade"}));
    EXPECT_GT(world.kept().at("best"), 3000);
}

TEST(Hydra, APlayerWhoDoesNothingLosesAndCanTryAgain) {
    Stage stage(meadow(), {.level = 2});
    while (stage.world.screen() != "game_over" && stage.world.tick() < 20'000) stage.run();
    ASSERT_EQ(stage.world.screen(), "game_over");
    stage.run(60);
    stage.press(Action::confirm);
    EXPECT_EQ(stage.world.level(), 2);
    EXPECT_EQ(stage.world.music(), "music_hunt");
    EXPECT_EQ(stage.number("score"), 0);
    EXPECT_EQ(stage[stage.first("hydra")].health, 5);
}

}  // namespace
}  // namespace bestiary::test

// Height in the views that look at the ground: jumps, launches, pits, low things, thrown things and shadows.
#include <random>
#include <set>

#include <bestiary/draw.h>
#include <bestiary/play.h>
#include <bestiary/save.h>

#include "sim/state/simulation.h"
#include "support/rule_values.h"

namespace bestiary::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

const std::string jumper = "like = 'player'\nbody.jump_height = 32\n";

// Plays some ticks, and returns the greatest height that the creature reaches.
double peak_of(Stage& stage, CreatureId id, int ticks) {
    Fixed peak;
    for (int tick = 0; tick < ticks; ++tick) {
        stage.run();
        peak = std::max(peak, stage[id].z);
    }
    return peak.to_double();
}

TEST(Height, ABounceRisesThatHighAndLandsWhereItBegan) {
    for (const char* view : {"view = 'top'", "view = 'isometric'", "view = 'first-person'", "grid = true"}) {
        Stage stage(Draft().game(view).creature("ball", R"toml(
vars = { impact = 0, phases = 0 }
enter = ["bounce(48)"]
do = ["move(0) if false", "phases = 1 if rising", "phases = 2 if falling and phases == 1", "phases = 3 if grounded and phases == 2"]
on.land = ["impact = event.value"])toml"));
        const CreatureId ball = stage.spawn("ball", {104, 104});
        EXPECT_NEAR(peak_of(stage, ball, 60), 48, 0.1) << view;
        EXPECT_EQ(stage[ball].z, 0);
        EXPECT_EQ(stage[ball].position, (Vec2{104, 104}));
        EXPECT_EQ(stage.number("phases", ball), 3);
        // The default gravity is 2 × 40 / 0.35², so 48 pixels take 0.383 seconds each way and give a speed of 250.
        EXPECT_THAT(stage.ticks_of(Event::Type::land), ElementsAre(testing::AllOf(testing::Ge(46), testing::Le(47))));
        EXPECT_NEAR(stage.number("impact", ball).to_double(), 250, 12);
    }
}

TEST(Height, TheButtonJumpsOnlyWithAJumpHeight) {
    const auto peak = [](const std::string& keys, int held) {
        Stage stage(Draft().creature("hero", keys));
        const CreatureId hero = stage.spawn("hero");
        stage.hold(Action::jump, held);
        return std::max(stage[hero].z.to_double(), peak_of(stage, hero, 30));
    };
    EXPECT_EQ(peak("like = 'player'", 21), 0);
    EXPECT_NEAR(peak(jumper, 21), 32, 0.1);
    EXPECT_LT(peak(jumper, 3), 20) << "letting go cuts the jump short";
    EXPECT_NEAR(peak("like = 'player'\non.press.jump = ['jump']", 1), 40, 0.1);
}

TEST(Height, JumpsAreCountedAndAnEarlyPressIsRemembered) {
    Stage stage(Draft().creature("hero", jumper + "body.jump_cut = 1\non.press.jump = ['jump']"));
    const CreatureId hero = stage.spawn("hero");
    for (int i = 0; i < 3; ++i) {
        stage.press(Action::jump);
        stage.run(9);
    }
    EXPECT_THAT(stage.ticks_of(Event::Type::jump), ElementsAre(1, 11)) << "the stock player has two jumps";
    while (stage[hero].z > 8) stage.run();
    stage.press(Action::jump);
    stage.run(6);
    ASSERT_EQ(stage.ticks_of(Event::Type::land).size(), 1);
    EXPECT_THAT(stage.ticks_of(Event::Type::jump), ElementsAre(1, 11, stage.ticks_of(Event::Type::land)[0] + 1));
}

// A thug strikes all round it, beside a hero who has these keys.
Stage blow(const std::string& hero, const std::string& hit, const std::string& thug = "") {
    Stage stage(
        Draft()
            .game("on.level = ['spawn(hero, at = point(100, 90)); spawn(thug, at = point(115, 90), facing = 180)']")
            .creature("hero", "team = 'players'\nhealth = 5\n" + hero)
            .creature("thug", "team = 'monsters'\nstates.swing.hit = { radius = 30, knockback = 120, stop = 0.05" +
                                  hit + " }\n" + thug));
    stage.run(20);
    return stage;
}

bool lands(const std::string& hero, const std::string& hit, const std::string& thug = "") {
    return !blow(hero, hit, thug).ticks_of(Event::Type::hit).empty();
}

TEST(Height, ABlowMissesOneWhoIsAboveIt) {
    const Stage stage = blow("z = 50\nbody.gravity = 0", ", z = [0, 20]");
    EXPECT_EQ(stage[stage.first("hero")].position.x, 100);
    EXPECT_EQ(stage[stage.first("hero")].health, 5);
    EXPECT_EQ(stage[stage.first("hero")].z, 50);
}

TEST(Height, AHitReachesItsHeightsFromTheAttackersOwn) {
    const std::string floats = "body.gravity = 0\n";
    EXPECT_TRUE(lands(floats + "z = 20", ", z = [0, 20]"));
    EXPECT_FALSE(lands(floats + "z = 20.1", ", z = [0, 20]"));
    EXPECT_TRUE(lands("", ", z = [0, 0]"));
    EXPECT_FALSE(lands("body.height = 10", ", z = [11, 40]")) << "it passes over a short victim";
    EXPECT_TRUE(lands("body.height = 12", ", z = [11, 40]"));
    EXPECT_FALSE(lands("", "", floats + "z = 30"));
    EXPECT_TRUE(lands("", ", z = [-30, 0]", floats + "z = 30"));
    EXPECT_FALSE(lands(floats + "z = 30", "", "body.height = 25")) << "by default it reaches as high as the attacker";
    EXPECT_TRUE(lands(floats + "z = 30", "", "body.height = 35"));
}

TEST(Height, AGamesOwnZIsOnlyAVariable) {
    Stage stage = blow("vars.z = 50\non.hit = ['health += 1 if z >= 20']", "");
    const CreatureId hero = stage.first("hero");
    EXPECT_EQ(stage.number("z", hero), 50);
    EXPECT_EQ(stage[hero].z, 0);
    EXPECT_EQ(stage[hero].health, 5);
    EXPECT_LT(stage[hero].position.x, 100);
    EXPECT_FALSE(model::game_of(stage.world.content()).has_height);
}

TEST(Height, AHitLaunchesUnlessTheVictimAnswersIt) {
    const auto z_after = [](const std::string& hero, const std::string& hit) {
        const Stage stage = blow(hero, hit);
        return stage[stage.first("hero")].z.to_double();
    };
    EXPECT_NEAR(z_after("", ", bounce = 24"), 24, 0.5);
    EXPECT_EQ(z_after("on.incoming = ['event.bounce = 0']", ", bounce = 24"), 0);
    EXPECT_EQ(z_after("like = 'shielded'", ", bounce = 24"), 0);
    EXPECT_NEAR(z_after("on.incoming = ['event.bounce = 24']", ""), 24, 0.5);
}

TEST(Height, AHitLaunchesAPlatformerToo) {
    Stage stage(Draft()
                    .game("view = 'side'")
                    .creature("hero", "team = 'players'\nhealth = 5")
                    .creature("thug", "team = 'monsters'\nstates.swing.hit = { radius = 30, bounce = 24 }"));
    const CreatureId hero = stage.spawn("hero", {100, 180});
    stage.spawn("thug", {115, 180});
    stage.run(17);
    EXPECT_NEAR(stage[hero].position.y.to_double(), 180 - 24, 0.5);
}

TEST(Height, TouchesAndReachRespectIt) {
    Stage stage(
        Draft()
            .creature("hero", jumper)
            .creature("coin", "like = 'pickup'\nz = 30\nbody.gravity = 0")
            .creature("bat", "team = 'monsters'\nz = 30\nbody.gravity = 0\ndo = ['emit(near) if hero.in_reach']"));
    stage.spawn("hero");
    stage.spawn("coin");
    stage.spawn("bat", {112, 100});
    stage.run(10);
    EXPECT_EQ(stage.count("coin"), 1);
    EXPECT_THAT(emitted(stage, "near"), IsEmpty());
    stage.hold(Action::jump, 21);
    EXPECT_EQ(stage.count("coin"), 0);
    EXPECT_THAT(emitted(stage, "near"), Not(IsEmpty()));
}

TEST(Height, AShotFliesLevelOverALowSolidAndAThrownOneArcs) {
    Stage stage(
        Draft()
            .creature("crate", "solid = true\nbody.height = 10")
            .creature("rock", "like = 'shot'\nenter = ['bounce(30)']\non.land = ['go(gone)']")
            .game("on.level = ['spawn(shot, at = point(20, 20), z = 12); spawn(shot, at = point(20, 60), z = 8)']"));
    for (const int y : {20, 60, 100}) stage.spawn("crate", {70, y});
    const CreatureId rock = stage.spawn("rock", {20, 100});
    EXPECT_NEAR(peak_of(stage, rock, 34), 30, 0.1);
    EXPECT_GT(stage[rock].position.x, 100);
    stage.run(6);
    EXPECT_EQ(stage.count("rock"), 0);
    ASSERT_EQ(stage.count("shot"), 1);
    EXPECT_EQ(stage[stage.first("shot")].z, 12);
}

TEST(Height, ARiderRisesWithItsOwner) {
    Stage stage(Draft().creature("hero", jumper + "enter = ['spawn(sword)']").creature("sword", "rides = [8, 0]"));
    const CreatureId hero = stage.spawn("hero");
    stage.hold(Action::jump, 10);
    EXPECT_GT(stage[hero].z, 20);
    EXPECT_EQ(stage[stage.first("sword")].z, stage[hero].z);
}

TEST(Height, AJumperPassesOverItsCrowd) {
    Stage stage(Draft().creature("frog", "team = 'frogs'\ndo = ['bounce(40) if grounded and x > 101']"));
    const CreatureId high = stage.spawn("frog", {110, 100});
    stage.run(10);
    const CreatureId low = stage.spawn("frog", {100, 100});
    stage.run(10);
    EXPECT_EQ(stage[low].position, (Vec2{100, 100}));
    EXPECT_EQ(stage[high].position, (Vec2{110, 100}));
}

TEST(Height, NoBodyIsEverInsideASolidOrAWall) {
    for (const char* view : {"view = 'top'", "view = 'isometric'", "grid = true"}) {
        Stage stage(Draft()
                        .creature("hero", jumper + "body.height = 14")
                        .creature("low", "solid = true\nbody = { size = [16, 16], height = 10 }")
                        .creature("high", "solid = true\nbody = { size = [16, 16], height = 30 }")
                        .level({"########", "#@.l.h.#", "#.lh..l#", "#h..l..#", "########"}, view,
                               "'@' = 'hero'\nl = 'low'\nh = 'high'"));
        const CreatureId hero = stage.first("hero");
        std::mt19937 random(1);
        std::set<int> floors;
        for (int tick = 0; tick < 3000; ++tick) {
            const auto action = static_cast<Action>(random() % 5);
            if (tick % 3 == 0) random() % 2 == 0 ? stage.player().press(action) : stage.player().release(action);
            stage.run();
            const Box body = stage.world.boxes(hero)->body;
            ASSERT_TRUE(body.x >= 16 && body.y >= 16 && body.right() <= 112 && body.bottom() <= 64) << view << tick;
            if (stage.world.creature(hero).grounded()) floors.insert(stage[hero].z.floor());
            for (const CreatureId id : stage.world.creatures()) {
                const Box box = stage.world.boxes(id)->body;
                if (id == hero || box.x >= body.right() || body.x >= box.right() || box.y >= body.bottom() ||
                    body.y >= box.bottom())
                    continue;
                ASSERT_GE(stage[hero].z, stage[id].kind == "low" ? 10 : 30) << view << tick;
            }
        }
        EXPECT_THAT(floors, ElementsAre(0, 10, 30)) << view;
    }
}

Draft pit_level(const std::string& walker, const std::string& keys = "") {
    return Draft().creature("walker", walker).level({"......", ".w.O..", "......"}, keys, "w = 'walker'\nO = 'hazard'");
}

TEST(Height, PitsHarmOnlyThoseOnTheGroundInAGameWithHeight) {
    for (const char* keys : {"", "grid = true"}) {
        const auto walk = [&](const std::string& walker) {
            Stage stage(pit_level("team = 'monsters'\n" + walker, keys).creature("ball", "z = 1"));
            stage.run(90);
            return stage[stage.first("walker")];
        };
        const std::string walks = "do = ['move(0)']\n";
        EXPECT_LT(walk(walks).position.x, 48) << keys;
        EXPECT_EQ(walk(walks).health, 1) << keys;
        EXPECT_EQ(walk(walks + "body.wary = false").health, 0) << keys;
        EXPECT_EQ(walk(walks + "body.wary = false\non.hazard = ['health = 7']").health, 7) << keys;
        for (const std::string& crosser :
             {walks + "body.gravity = 0", std::string("do = ['move(0)', 'jump if blocked and grounded and x < 50']")}) {
            EXPECT_GT(walk(crosser).position.x, 64) << keys << crosser;
            EXPECT_EQ(walk(crosser).health, 1) << keys << crosser;
        }
    }
    Stage flat(pit_level("team = 'monsters'\ndo = ['move(0)']"));
    flat.run(90);
    EXPECT_GT(flat[flat.first("walker")].position.x, 64);
    EXPECT_EQ(flat[flat.first("walker")].health, 1);
}

TEST(Height, GravityDoesNotKeepAnEnemyFromFindingItsWay) {
    for (const char* view : {"view = 'top'", "view = 'isometric'", "grid = true"}) {
        Stage stage(Draft()
                        .creature("hero", jumper)
                        .creature("foe", "like = 'chaser'\nenter = ['hunt(hero)']")
                        .level({".......", "...#...", "...#...", ".@.#.f.", "...#...", "...#..."}, view,
                               "'@' = 'hero'\nf = 'foe'"));
        stage.run(240);
        EXPECT_THAT(stage.ticks_of(Event::Type::hit), Not(IsEmpty())) << view;
    }
}

TEST(Height, TheJumpAndFallClipsPlayInTheAir) {
    Stage stage(Draft().creature("hero", jumper + R"toml(
[sprite]
file = "sheet.png"
frame = [8, 8]
clips = { idle.frames = [0, 0], walk.frames = [1, 1], jump.frames = [2, 2], fall.frames = [3, 3] })toml"));
    const CreatureId hero = stage.spawn("hero");
    std::vector<std::string> clips;
    stage.player().press(Action::jump);
    for (int tick = 0; tick < 60; ++tick) {
        stage.run();
        if (clips.empty() || clips.back() != stage[hero].clip) clips.emplace_back(stage[hero].clip);
    }
    EXPECT_THAT(clips, ElementsAre("jump", "fall", "idle"));
}

TEST(Height, ACreatureIsDrawnAboveItsShadowInTheOrderOfTheGround) {
    for (const char* view : {"view = 'top'", "view = 'isometric'"}) {
        const auto quads = [&](const std::string& keys) {
            Stage stage(Draft().game(view).creature("bat", "sprite = { file = 'sheet.png', frame = [8, 8] }\n" + keys));
            stage.spawn("bat", {100, 100});
            stage.run();
            DrawList list;
            build_draw_list(stage.world, {}, list);
            std::erase_if(list.quads, [](const Quad& quad) { return quad.layer != 0 && quad.layer != shadow_layer; });
            return list.quads;
        };
        const std::vector<Quad> low = quads(""), high = quads("z = 30\nbody.gravity = 0");
        ASSERT_EQ(low.size(), 1);
        ASSERT_GT(high.size(), 1);
        EXPECT_EQ(high.back().at.y, low[0].at.y - 30);
        EXPECT_EQ(high.back().depth, low[0].depth);
        EXPECT_EQ(high.front().layer, shadow_layer);
        EXPECT_NEAR(high.front().at.y, low[0].at.y, 4);
    }
}

TEST(Height, InTheFirstPersonBillboardsAndTheEyeRise) {
    Stage stage(Draft()
                    .game("view = 'first-person'")
                    .creature("hero", "like = 'player'\nbody.jump_height = 4")
                    .creature("bat", "z = 8\nbody.gravity = 0"));
    stage.spawn("hero");
    stage.spawn("bat", {140, 100});
    stage.hold(Action::jump, 21);
    DrawList list;
    build_draw_list(stage.world, {}, list);
    EXPECT_NEAR(list.scene.eye_height, 0.75, 0.01);
    ASSERT_EQ(list.scene.billboards.size(), 1);
    EXPECT_EQ(list.scene.billboards[0].bottom, 0.5F);
}

TEST(Height, AJumpGoesOnAfterASaveARewindOrAnEdit) {
    const Draft draft = Draft().creature("hero", jumper + "body.jump_cut = 1");
    Stage stage(draft), loaded(draft), edited(Draft(draft).creature("extra", "vars.n = 1")),
        flat(Draft().creature("hero", "like = 'player'"));
    const CreatureId hero = stage.spawn("hero");
    stage.hold(Action::jump, 5);
    const Snapshot snapshot = stage.world.snapshot();
    for (Stage* other : {&loaded, &edited, &flat}) ASSERT_TRUE(load_save(other->world, make_save(stage.world)));
    for (Stage* each : {&stage, &loaded, &edited, &flat}) each->run(20);
    const Fixed z = stage[hero].z;
    EXPECT_GT(z, 28);
    EXPECT_EQ(loaded.world.hash(), stage.world.hash());
    EXPECT_EQ(edited[hero].z, z);
    EXPECT_EQ(flat[hero].z, 0);
    stage.world.restore(snapshot);
    stage.run(20);
    EXPECT_EQ(stage[hero].z, z);
}

TEST(Height, AProgramAndATraceSeeIt) {
    Draft draft = Draft().creature("a", "");
    Stage flat(draft);
    flat.world.creature(flat.spawn("a")).bounce(20);
    flat.run(5);
    EXPECT_THAT(trace_line(flat.world), Not(HasSubstr(R"("z")")));

    draft.extensions().writes = {"z"};
    Stage stage(draft);
    const CreatureId id = stage.spawn("a");
    Creature a = stage.world.creature(id);
    EXPECT_TRUE(a.set("z", 10));
    EXPECT_EQ(a.z(), 10);
    EXPECT_FALSE(a.grounded());
    EXPECT_THAT(trace_line(stage.world), HasSubstr(R"("z":10)"));
    a.bounce(20);
    EXPECT_NEAR(peak_of(stage, id, 60), 30, 0.1);
    EXPECT_TRUE(a.grounded());
}

TEST(Height, OnlyAKindThatCanLeaveTheGroundStoresIt) {
    const auto room = [](const std::string& hero) {
        const Content content = Draft().creature("hero", hero).creature("foe", "like = 'chaser'").content();
        return model::game_of(content).kind(content.kind("foe").or_exit()).initial_block.size();
    };
    EXPECT_EQ(room(jumper), room("like = 'player'"));
    EXPECT_GT(room("like = 'player'\nstates.attack.hit.bounce = 10"), room("like = 'player'"));
}

TEST(Height, MistakesAreExplained) {
    const auto side = [](const std::string& keys) {
        return Draft().game("view = 'side'").creature("a", "\n" + keys).errors();
    };
    const std::string why = R"(" is about height above the ground, and in the side view up is along y)";
    for (const char* keys : {"z = 4", "do = ['z = 4']", "do = ['emit(high) if z > 4']", "do = ['spawn(a, z = 4)']"})
        EXPECT_THAT(side(keys), testing::AllOf(HasSubstr("creatures/a.toml:2:"), HasSubstr("\"z" + why))) << keys;
    EXPECT_THAT(side("body.height = 4"), HasSubstr("creatures/a.toml:2: \"body.height" + why));
    EXPECT_THAT(side("states.a.hit.z = [0, 4]"), HasSubstr("creatures/a.toml:2: \"hit.z" + why));
    for (const std::string range : {"[4, 0]", "4", "[0, 'a']", "[0, 99999]"})
        EXPECT_THAT(Draft().creature("a", "states.a.hit.z = " + range).errors(), HasSubstr("[low, high]")) << range;
    EXPECT_THAT(Draft().creature("a", "do = ['dash']").errors(), HasSubstr(R"("dash" needs a platformer body)"));
}

}  // namespace
}  // namespace bestiary::test

#include <fmt/core.h>

#include "support/aseprite_writer.h"
#include "support/stage.h"

namespace bestiary::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using Type = Event::Type;

// With no art, a swing lasts 30 ticks and frame n begins 3n ticks in.
Draft duel(const std::string& hit, const std::string& dummy = "") {
    return Draft()
        .creature("fighter",
                  "team = 'players'\nstates.idle.go = ['swing if pressed(attack)']\n"
                  "states.swing = { go = ['idle if done'], hit = { " +
                      hit + " } }")
        .creature("dummy", "team = 'dummies'\nhealth = 100\n" + dummy);
}

void swing(Stage& stage) {
    stage.player().press(Action::attack);
    stage.player().release(Action::attack);
}

TEST(Combat, P6OneSwingHitsEachTargetOnce) {
    Stage stage(
        duel("frames = [2, 3], box = [0, -10, 40, 20], damage = 10")
            .creature("twofold", "like = 'dummy'\nhurt = [[-6, -6, 6, 12], [0, -6, 6, 12]]")
            .creature("latecomer",
                      "like = 'dummy'\nbody.speed = 3000\ndo = ['move_to(point(120, 100)) if time * 60 > 10.5']"));
    stage.spawn("fighter");
    const CreatureId plain = stage.spawn("dummy", {120, 100}), twofold = stage.spawn("twofold", {130, 100});
    const CreatureId latecomer = stage.spawn("latecomer", {120, 140});
    swing(stage);
    stage.run(40);
    swing(stage);
    stage.run(40);
    for (const CreatureId id : {plain, twofold}) {
        EXPECT_THAT(stage.ticks_of(Type::hit, "", id), ElementsAre(7, 47));
        EXPECT_EQ(stage[id].health, 80);
    }
    EXPECT_THAT(stage.ticks_of(Type::hit, "", latecomer), ElementsAre(11, 47));
}

TEST(Combat, AHitOnFrameZeroLandsAsTheStateBegins) {
    Stage stage(duel("frames = [0, 0]"));
    stage.spawn("fighter");
    stage.spawn("dummy", {112, 100});
    swing(stage);
    stage.run(40);
    EXPECT_THAT(stage.ticks_of(Type::hit), ElementsAre(1));
}

TEST(Combat, WithNoBoxGivenItStrikesInFrontMidway) {
    Stage stage(duel("damage = 1"));
    stage.spawn("fighter");
    const CreatureId ahead = stage.spawn("dummy", {118, 100});
    stage.spawn("dummy", {88, 100});
    stage.spawn("dummy", {125, 100});
    swing(stage);
    stage.run(40);
    EXPECT_THAT(stage.ticks_of(Type::hit), ElementsAre(16));
    EXPECT_EQ(stage[ahead].health, 99);
}

TEST(Combat, TheBoxTurnsWithTheFacing) {
    for (int facing = 0; facing < 360; facing += 45) {
        Stage stage(duel("box = [20, -3, 20, 6]", "body.size = [2, 2]"));
        stage.spawn("fighter", {100, 100}, facing);
        std::vector<CreatureId> ring;
        for (int at = 0; at < 360; at += 45)
            ring.push_back(stage.spawn("dummy", Vec2{100, 100} + unit_vector(Angle::degrees(at)) * 30));
        // Inside the turned box's upright bounds on a diagonal, but not inside the box.
        stage.spawn("dummy", Vec2{100, 100} + unit_vector(Angle::degrees(facing + 15)) * 30);
        swing(stage);
        stage.run(20);
        EXPECT_EQ(stage.ticks_of(Type::hit).size(), 1) << facing;
        EXPECT_EQ(stage[ring.at(facing / 45)].health, 99) << facing;
    }
}

TEST(Combat, SparesItsOwnTeamSceneryAndTheUnhurtable) {
    Stage stage(duel("box = [-50, -50, 100, 100]")
                    .creature("friend", "team = 'Players'")
                    .creature("bush", "")
                    .creature("ghost", "team = 'dummies'\nstates.idle.hurt = false"));
    for (const char* kind : {"fighter", "friend", "bush", "ghost"}) stage.spawn(kind);
    const CreatureId dummy = stage.spawn("dummy");
    swing(stage);
    stage.run(20);
    EXPECT_EQ(stage.ticks_of(Type::hit).size(), 1);
    EXPECT_EQ(stage[dummy].health, 99);
}

TEST(Combat, OnlyTargetKeepsItsTargetThroughTheSwing) {
    Stage stage(duel("frames = [5, 5], box = [-50, -50, 100, 100], only = 'target'"));
    stage.spawn("fighter");
    const CreatureId first = stage.spawn("dummy", {130, 100});
    swing(stage);
    stage.run(5);
    const CreatureId nearer = stage.spawn("dummy", {110, 100});
    stage.run(30);
    EXPECT_EQ(stage[first].health, 99);
    EXPECT_EQ(stage[nearer].health, 100);
}

TEST(Combat, TwoCanKillEachOther) {
    const std::string brawler = R"(
        any = ["gone if health <= 0"]
        invulnerable = 1
        states.idle.hit = { frames = [1, 1], box = [-20, -20, 40, 40], stop = 0.1 })";
    Stage stage(Draft().creature("red", "team = 'red'" + brawler).creature("blue", "team = 'blue'" + brawler));
    stage.spawn("red");
    stage.spawn("blue");
    stage.run(20);
    EXPECT_THAT(stage.ticks_of(Type::hit), ElementsAre(3, 3));
    EXPECT_THAT(stage.ticks_of(Type::gone), ElementsAre(10, 10));
}

TEST(Combat, EachLoopIsASwingAndInvulnerabilitySpacesThem) {
    Stage stage(duel("damage = 1")
                    .creature("spikes", "states.idle.hit.box = [-9, -9, 18, 18]")
                    .creature("tough", "like = 'dummy'\ninvulnerable = 0.75"));
    stage.spawn("spikes");
    const CreatureId dummy = stage.spawn("dummy"), tough = stage.spawn("tough");
    stage.run(100);
    EXPECT_THAT(stage.ticks_of(Type::hit, "", dummy), ElementsAre(1, 30, 60, 90));
    EXPECT_THAT(stage.ticks_of(Type::hit, "", tough), ElementsAre(1, 46, 91));
}

TEST(Combat, KnockbackCarriesTheVictimAwayButNotThroughAWall) {
    Stage stage(
        duel("box = [-30, -30, 60, 60], knockback = 240").level({"........#...", "........#...", "........#..."}));
    stage.spawn("fighter", {100, 24});
    const CreatureId walled = stage.spawn("dummy", {115, 24}), free = stage.spawn("dummy", {85, 24});
    swing(stage);
    stage.run(60);
    EXPECT_EQ(stage[walled].position, (Vec2{122, 24}));
    EXPECT_NEAR(stage[free].position.x.to_double(), 85 - 240.0 * 240 / (2 * 600), 2.5);
}

TEST(Combat, HitStopHoldsOnlyThoseInvolvedAndLosesNoPress) {
    Stage stage(duel("frames = [0, 0], box = [0, -5, 20, 10], stop = 0.1", R"toml(
        vars = { jumps = 0, heard = 0 }
        do = ["move(90)", "jumps += 1 if pressed(jump)"]
        on.press.jump = ["heard += 1"])toml"));
    stage.spawn("fighter");
    const CreatureId victim = stage.spawn("dummy", {110, 100}), bystander = stage.spawn("dummy", {200, 100});
    swing(stage);
    stage.run(3);
    stage.player().press(Action::jump);
    stage.run_to(7);
    EXPECT_EQ(stage[victim].position.y, 101);
    EXPECT_EQ(stage[bystander].position.y, 107);
    stage.run_to(40);
    EXPECT_THAT(stage.ticks_of(Type::state, "idle"), ElementsAre(37));
    for (const CreatureId id : {victim, bystander}) {
        EXPECT_EQ(stage.number("jumps", id), 1);
        EXPECT_EQ(stage.number("heard", id), 1);
    }
}

TEST(Combat, TheVictimLearnsWhoHitItAndHowHard) {
    Stage stage(duel("box = [0, -5, 20, 10], damage = 0.1",
                     "vars = { took = 0, from = 'creature' }\non.hit = ['took = event.damage; from = other']"));
    const CreatureId fighter = stage.spawn("fighter"), dummy = stage.spawn("dummy", {110, 100});
    swing(stage);
    stage.run(2);
    EXPECT_EQ(stage[dummy].health, Number(99.9));
    EXPECT_EQ(stage.number("took", dummy), Number(0.1));
    EXPECT_EQ(std::get<CreatureId>(stage.variable("from", dummy).value), fighter);
}

// Four frames of 100 ms, with the pivot at (8, 16). Its hit is at chest height, on frames 1 and 3.
std::string swordsman_art() {
    ase::File file{.size = {32, 16}, .frames = std::vector<ase::Frame>(4)};
    for (ase::Frame& frame : file.frames) frame.chunks = {ase::cel({}, block({32, 16}, {4, 0, 8, 16}))};
    std::vector<ase::Chunk>& first = file.frames[0].chunks;
    first.insert(first.begin(), {ase::layer(), ase::tags({{"Idle", 0, 0}, {"Attack1", 0, 3}})});
    first.push_back(ase::slice("hit", {{0, {}}, {1, {14, 4, 16, 4}}, {2, {}}, {3, {14, 4, 16, 4}}}));
    return file.bytes();
}

TEST(Combat, TheArtsBoxesStrikeOnTheirOwnFramesFromAnySide) {
    for (int from = 0; from < 360; from += 45) {
        Stage stage(
            Draft()
                .file("a.ase", swordsman_art())
                .creature("hero", "team = 'players'\nhealth = 9\nsprite = 'a.ase'")
                .creature("foe", "like = 'chaser'\nsprite = 'a.ase'\nstates.attack.hit = { knockback = 0, stop = 0 }"));
        stage.spawn("hero");
        stage.spawn("foe", Vec2{100, 100} + unit_vector(Angle::degrees(from)) * 60);
        stage.run(76);
        const int start = stage.ticks_of(Type::state, "attack").at(0);
        EXPECT_THAT(stage.ticks_of(Type::hit), ElementsAre(start + 6, start + 18)) << from;
    }
}

TEST(Combat, HurtBoxesInTheArtReplaceTheBody) {
    const auto hits_at = [](Vec2 spikes) {
        Stage stage(Draft().creature("spikes", "states.idle.hit.box = [-1, -1, 2, 2]").creature("snail", R"(
            team = "snails"
            scale = 2
            sprite = { file = "sheet.png", frame = [8, 8], clips.idle.hurt.box = [10, -2, 4, 4] })"));
        stage.spawn("snail", {100, 100}, 180);
        stage.spawn("spikes", spikes);
        stage.run();
        return stage.ticks_of(Type::hit);
    };
    EXPECT_THAT(hits_at({76, 100}), ElementsAre(1));
    EXPECT_THAT(hits_at({124, 100}), IsEmpty());
    EXPECT_THAT(hits_at({100, 100}), IsEmpty());
}

}  // namespace
}  // namespace bestiary::test

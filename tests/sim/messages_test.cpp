// What creatures do to each other through rules: messages, touches, writes and spawning, and the limits on those.
#include "support/stage.h"

namespace bestiary::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using Type = Event::Type;

TEST(Messages, ArriveInTheNextTickWithTheirSenderAndValue) {
    Stage stage(
        Draft()
            .creature("caller", "do = ['send(all(ear, it.x > 50), ring, x) if time == 0.05']")
            .creature("ear", "vars = { heard = 0 }\non.ring = ['heard = event.value + other.y; emit(rung, 2)']"));
    const CreatureId far = stage.spawn("ear", {60, 10}), near = stage.spawn("ear", {40, 10});
    stage.spawn("caller", {7, 30});
    stage.run(10);
    EXPECT_THAT(stage.ticks_of(Type::emit, "rung"), ElementsAre(4));
    EXPECT_EQ(stage.number("heard", far), 37);
    EXPECT_EQ(stage.number("heard", near), 0);
}

TEST(Messages, ThatAnswerEachOtherTakeATickEach) {
    Stage stage(Draft().game("vars = { n = 0 }\nenter = ['send(self, ping)']\non.ping = ['n += 1; send(self, ping)']"));
    stage.run(50);
    EXPECT_EQ(stage.number("n"), 50);
}

TEST(Messages, ComeOnFramesByNumber) {
    Stage stage(Draft().creature("a", R"(
sprite = { file = 'sheet.png', frame = [8, 8], frame_ms = 100, clips.idle.frames = [0, 4] }
on.frame.1 = ['emit(one)']
on.frame.middle = ['emit(middle)'])"));
    stage.spawn("a");
    stage.run(50);
    EXPECT_THAT(stage.ticks_of(Type::emit, "one"), ElementsAre(6, 36));
    EXPECT_THAT(stage.ticks_of(Type::emit, "middle"), ElementsAre(12, 42));
}

TEST(Touch, IsFeltAtAnySpeed) {
    Stage stage(Draft()
                    .creature("bolt", "team = 'players'\nbody = { size = [2, 2], speed = 6000 }\ndo = ['move(0)']")
                    .creature("coin", "like = 'pickup'\nbody.size = [2, 2]"));
    const CreatureId on_path = stage.spawn("coin", {150, 50}), beside = stage.spawn("coin", {150, 53});
    stage.spawn("bolt", {8, 50});
    stage.run(4);
    EXPECT_FALSE(stage.world.alive(on_path));
    EXPECT_TRUE(stage.world.alive(beside));
}

TEST(Touch, GivesOneCoinToOneOfTwoPlayers) {
    Stage stage(Draft()
                    .game("vars = { coins = 0 }")
                    .creature("hero", "like = 'player'")
                    .creature("coin", "like = 'pickup'\non.touch.players = ['game.coins += 1', '...']"));
    for (const char* kind : {"hero", "hero", "coin"}) stage.spawn(kind);
    stage.run(5);
    EXPECT_EQ(stage.number("coins"), 1);
}

TEST(Writes, ReachAllOfAGroupAndCanMoveAndTurnThem) {
    Stage stage(
        Draft()
            .game("enter = ['spawn(bat, copies = 3)']\n"
                  "do = ['all(flying).health += 1; bat.position = point(20, 30); bat.facing = 90 if time == 0.05']")
            .creature("bat", "tags = ['flying']"));
    stage.run(5);
    const std::vector<CreatureId> bats = stage.world.creatures();
    ASSERT_EQ(bats.size(), 3);
    for (const CreatureId bat : bats) EXPECT_EQ(stage[bat].health, 2);
    EXPECT_EQ(stage[bats[0]].position, (Vec2{20, 30}));
    EXPECT_EQ(stage[bats[0]].facing.in_degrees(), 90);
    EXPECT_EQ(stage[bats[1]].position, (Vec2{160, 90}));
}

TEST(Spawn, FansCopiesAndSetsTheirVariablesBeforeKeysAreWorkedOut) {
    const Draft draft =
        Draft()
            .creature("egg", "vars = { size = 1 }\nhealth = 'size * 10'\nenter = ['size = max_health']")
            .creature("fan", "enter = ['spawn(egg, facing = 90, copies = 3, spread = 90, size = 4)']")
            .creature("ring", "enter = ['spawn(egg, copies = 4, spread = 360, health = 7, body.speed = 3)']");
    for (const auto& [parent, degrees, health] : {std::tuple("fan", std::vector<double>{45, 90, 135}, 40),
                                                  std::tuple("ring", std::vector<double>{0, 90, 180, 270}, 7)}) {
        Stage stage(draft);
        stage.spawn(parent);
        stage.run();
        std::vector<double> facings;
        for (const CreatureId id : stage.world.creatures()) {
            if (stage[id].kind != "egg") continue;
            facings.push_back(stage[id].facing.in_degrees());
            EXPECT_EQ(stage[id].health, health);
            EXPECT_EQ(stage.number("size", id), health);
        }
        EXPECT_EQ(facings, degrees);
    }
}

TEST(Riders, KeepTheirSeatAndGoWithTheirOwner) {
    Stage stage(
        Draft()
            .creature("tank", "enter = ['spawn(turret)']\ndo = ['move(180)']\nany = ['gone if time > 0.5']")
            .creature("turret", "rides = [10, -4]\nenter = ['spawn(flag)']\ndo = ['facing = 90 if time > 0.25']")
            .creature("flag", "rides = [0, -8]"));
    const CreatureId tank = stage.spawn("tank");
    stage.run(5);
    const CreatureId turret = stage.first("turret"), flag = stage.first("flag");
    EXPECT_EQ(stage[turret].position, stage[tank].position + (Vec2{-10, -4}));
    EXPECT_EQ(stage[flag].position, stage[tank].position + (Vec2{-10, -12}));
    EXPECT_EQ(stage[turret].facing.in_degrees(), 180);
    stage.run(20);
    EXPECT_EQ(stage[turret].facing.in_degrees(), 90) << "it aims for itself";
    stage.run(10);
    EXPECT_THAT(stage.world.creatures(), IsEmpty());
}

std::vector<std::string> limits_met(const Stage& stage) {
    std::vector<std::string> names;
    for (const Event& event : stage.world.events()) {
        if (event.type == Type::overload) names.emplace_back(event.name);
    }
    return names;
}

// With no limits, each of these would take longer than the test is given.
TEST(Limits, StopRulesThatSpawnWithoutEnd) {
    World world(Draft().game("enter = ['spawn(a)']").creature("a", "enter = ['spawn(a, copies = 1000)']").content());
    for (int tick = 0; tick < 3; ++tick) world.step();
    EXPECT_EQ(world.count(world.content().kind("a").or_exit()), 1'000'000);
    EXPECT_THAT(world.events(), Contains(testing::Field(&Event::name, "creatures")));
}

TEST(Limits, StopRulesThatSendWithoutEnd) {
    Stage stage(Draft()
                    .game("enter = ['spawn(a, copies = 200)']\ndo = ['send(a, echo)']")
                    .creature("a", "on.echo = ['send(all(a), echo)']"));
    stage.run(5);
    EXPECT_THAT(limits_met(stage), ElementsAre("queue", "effort"));
}

TEST(Limits, StopEveryCreatureConsideringEveryOther) {
    Stage stage(Draft()
                    .game("do = ['send(self, more)', 'spawn(a, copies = 1000)']\non.more = ['spawn(a, copies = 1000)']")
                    .creature("a", "vars = { n = 0 }\ndo = ['n = count(a, it.n + n > 1) if clock > 0.33']"));
    stage.run(19);
    EXPECT_THAT(limits_met(stage), IsEmpty());
    stage.run();
    EXPECT_THAT(limits_met(stage), ElementsAre("effort"));
}

}  // namespace
}  // namespace bestiary::test

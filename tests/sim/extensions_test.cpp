// The way out to C++.
#include "support/stage.h"

namespace bestiary::test {

namespace {

using testing::HasSubstr;
using Type = Event::Type;

struct Trail {
    Vec2 first;
    std::int32_t steps = 0;
};

TEST(Extensions, ConditionsNumbersActionsAndDataServeRulesAndSnapshots) {
    Draft draft;
    draft.creature("a", "vars = { n = 0 }\ndo = ['stride(2, 1)', 'n = doubled(x)']\nany = ['gone if tired']");
    const Data<Trail> trail = draft.extensions().data(Trail{.steps = 100});
    draft.extensions().condition("tired", [=](const Creature& self) { return self.get(trail).steps == 110; });
    draft.extensions().number("doubled", [](const Creature&, const Numbers& given) { return given[0] * 2; }, 1);
    draft.extensions().action(
        "stride",
        [=](Creature& self, const Numbers& by) {
            self.set(trail, {self.position(), self.get(trail).steps + 1});
            self.place(self.position() + Vec2{by[0].to_fixed(), by[1].to_fixed()});
        },
        2);
    Stage stage(draft);
    const Creature a = stage.world.creature(stage.spawn("a"));
    stage.run(3);
    const Snapshot snapshot = stage.world.snapshot();
    EXPECT_EQ(a.get("n"), Number(212));
    EXPECT_EQ(a.get(trail).first, (Vec2{104, 102}));
    stage.run(8);
    EXPECT_FALSE(a.alive());
    EXPECT_EQ(a.get(trail).steps, 0);
    stage.world.restore(snapshot);
    EXPECT_EQ(a.get(trail).steps, 103);
    const std::uint64_t hash = stage.world.hash();
    stage.world.creature(a.id()).set(trail, {});
    EXPECT_NE(stage.world.hash(), hash);

    const std::string bundle = make_bundle(stage.world.content()).or_exit();
    EXPECT_TRUE(load_bundle(bundle, "game", draft.extensions()));
    EXPECT_THAT(messages(load_bundle(bundle).problems()), HasSubstr("no action \"stride\""));
}

TEST(Extensions, AProgramSteersSendsAndSpawns) {
    Draft draft;
    draft.game("vars = { alarm = false }")
        .creature("a",
                  "vars = { n = 0 }\non.poke = ['n += event.value']\nany = ['sit if n > 9']\nstates = { idle = {}, sit "
                  "= {} }");
    draft.extensions().messages = {"poke"};
    draft.extensions().writes = {"body.speed"};
    Stage stage(draft);
    Creature a = stage.world.creature(stage.spawn("a"));
    EXPECT_TRUE(a.set("body.speed", 120) && a.send("poke", 3) && a.go("sit") && stage.world.game().set("alarm", 5));
    EXPECT_FALSE(a.set("senses.sight", 1) || a.set("nothing", 1) || a.send("prod") || a.go("fly") || a.get("alarm"));
    a.move_to({100, 0});
    a.spawn({.kind = stage.world.content().kind("a").or_exit(), .at = {5, 6}});
    stage.run(2);
    EXPECT_EQ(a.position(), (Vec2{100, 98}));
    EXPECT_EQ(a.state(), "sit");
    EXPECT_EQ(a.get("n"), Number(3));
    EXPECT_EQ(a.game().get("alarm"), Number(1));
    EXPECT_EQ(stage.world.creature(stage.world.creatures().back()).owner().id(), a.id());
}

std::vector<std::string> story_of(GameSource game) {
    game.add_creature({.name = "hero", .like = "player"});
    Stage stage(bake(game).or_exit());
    stage.spawn("hero", {60, 60});
    const CreatureId goblin = stage.spawn("goblin", {200, 120});
    std::vector<std::string> story;
    for (int tick = 0; tick < 700; ++tick, stage.run()) {
        story.push_back(testing::PrintToString(std::tuple(stage[goblin].position, stage[goblin].state)));
    }
    EXPECT_EQ(stage.ticks_of(Type::hit).size(), 5);
    return story;
}

TEST(Extensions, AnEnemyWhollyInCppPlaysAsItsTomlDoes) {
    GameSource in_toml, in_cpp;
    in_toml.files["creatures/goblin.toml"] = R"(
team = "monsters"
body.speed = 50
states.idle.go = ["chase if sees"]
states.chase = { do = ["chase"], go = ["attack if in_reach", "idle if lost > 2"] }
states.attack = { hit = { box = [0, -6, 16, 12], frames = [5, 6], knockback = 100 }, go = ["chase if done"] })";
    in_cpp.add_creature({.name = "goblin",
                         .team = "monsters",
                         .speed = 50,
                         .states = {
                             {.name = "idle", .go = {{"chase", &Creature::sees}}},
                             {.name = "chase",
                              .each_tick = &Creature::chase,
                              .go = {{"attack", &Creature::in_reach},
                                     {"idle", [](const Creature& self) { return self.lost() > Time::ms(2000); }}}},
                             {.name = "attack",
                              .hit = HitSource{.box = Box{0, -6, 16, 12}, .knockback = 100, .frames = std::pair(5, 6)},
                              .go = {{"chase", &Creature::done}}},
                         }});
    EXPECT_EQ(story_of(in_cpp), story_of(in_toml));
}

}  // namespace
}  // namespace bestiary::test

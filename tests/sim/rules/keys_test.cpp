// Keys as variables: reading and setting them, what follows from a change, and the names that a game keeps for itself.
#include <bestiary/creature.h>
#include <bestiary/draw.h>
#include <bestiary/save.h>

#include "model/key_variables.h"
#include "sim/state/simulation.h"
#include "support/rule_values.h"

namespace bestiary::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

Creature handle_of(Stage& stage, CreatureId id) {
    return detail::WorldAccess::creature(sim::simulation_of(stage.world), id);
}

std::size_t room_of(const Draft& draft, const std::string& kind) {
    const Content content = draft.content();
    return model::game_of(content).kind(content.kind(kind).or_exit()).initial_block.size();
}

std::string creature_errors(const std::string& toml) { return Draft().creature("a", toml).errors(); }

TEST(KeyVariables, ARuleSetsThemAndTheProgramReadsThem) {
    Stage stage(Draft().game("view = 'side'").creature("hero", R"toml(
like = "player"
enter = ["scale = 3; tint = #ffd040", "body.wall_jump = true", "body.fall_speed /= 10"])toml"));
    Creature hero = handle_of(stage, stage.spawn("hero", {60, 20}));
    EXPECT_EQ(hero.get("scale"), 3);
    EXPECT_EQ(hero.get("body.wall_jump"), 1);
    EXPECT_EQ(hero.get("body.dash_time"), Number(0.15));
    EXPECT_EQ(hero.variable("tint"), VariableValue(std::string_view("#ffd040")));
    EXPECT_EQ(hero.variable("body.kind"), VariableValue(std::string_view("platformer")));
    EXPECT_TRUE(hero.set_variable("tint", std::string_view("#10203040")));
    EXPECT_EQ(hero.variable("tint"), VariableValue(std::string_view("#10203040")));
    EXPECT_FALSE(hero.set_variable("tint", std::string_view("red")));
    EXPECT_FALSE(hero.set("layer", 2));
    stage.run(30);
    EXPECT_NEAR(hero.velocity().y.to_double(), 40, 0.1);
}

TEST(KeyVariables, APlatformerJumpsAsIfItsFileHadTheNewValues) {
    const auto path = [](const std::string& keys) {
        Stage stage(Draft().game("view = 'side'").creature("hero", "like = 'player'\n" + keys));
        const CreatureId hero = stage.spawn("hero", {60, 170});
        stage.run(60);
        stage.hold(Action::jump, 15);
        return stage[hero].position.y.to_double();
    };
    EXPECT_NEAR(path("enter = ['body.jump_time = 0.7']"), path("body.jump_time = 0.7"), 0.1);
    EXPECT_NEAR(path("body.jump_time = '0.35 * 2'"), path("body.jump_time = 0.7"), 0.1);
    EXPECT_GT(std::abs(path("") - path("body.jump_time = 0.7")), 3);
}

TEST(KeyVariables, ScaleGrowsTheHurtboxAndTheDefaultHitbox) {
    const auto is_hit = [](const std::string& attacker, const std::string& victim) {
        Stage stage(Draft()
                        .creature("a", "team = 'a'\nstates.idle.hit = {}\n" + attacker)
                        .creature("b", "team = 'b'\nhealth = 9\n" + victim));
        // A crowd this large is searched through its spatial hash.
        for (int i = 0; i < 40; ++i) stage.spawn("b", {10 + i * 7, 170});
        const CreatureId b = stage.spawn("b", {140, 50});
        stage.spawn("a", {100, 50});
        stage.run(30);
        return stage[b].health < 9;
    };
    EXPECT_FALSE(is_hit("", ""));
    EXPECT_TRUE(is_hit("enter = ['scale = 3']", ""));
    EXPECT_TRUE(is_hit("", "enter = ['scale = 5']"));
    EXPECT_FALSE(is_hit("", "enter = ['scale = 5']\nhurt = [-6, -6, 12, 12]"));
}

TEST(KeyVariables, DrawingShowsEachCreaturesOwnKeys) {
    const auto drawn = [](const std::string& view, const std::string& keys) {
        Stage stage(Draft().game("view = '" + view + "'").creature("hero", "team = 'players'").creature("a", keys));
        stage.spawn("hero", {50, 100});
        stage.spawn("a");
        stage.run(2);
        DrawList list;
        build_draw_list(stage.world, {}, list);
        return list;
    };
    const std::string rules = "enter = ['tint = #ff0000; alpha = 0.5; scale = 2; layer = 3; glows = true']";
    const auto is_red = [](const auto& part) { return part.tint == Color{255, 0, 0, 128}; };
    const std::vector<Quad> quads = drawn("top", rules).quads;
    const auto quad = std::ranges::find_if(quads, is_red);
    ASSERT_NE(quad, quads.end());
    EXPECT_EQ(quad->scale.x, 24);
    EXPECT_EQ(quad->layer, 3);
    EXPECT_EQ(std::ranges::count_if(drawn("top", rules + "\ndo = ['visible = false']").quads, is_red), 0);
    EXPECT_EQ(std::ranges::count_if(drawn("top", rules + "\nstates.idle.tint = '#00ff00'").quads, is_red), 0);
    EXPECT_EQ(std::ranges::count_if(drawn("top", "tint = '#ff0000'\nalpha = 0.5").quads, is_red), 1);
    const auto glows_red = [&](const Billboard& one) { return is_red(one) && one.glows; };
    EXPECT_EQ(std::ranges::count_if(drawn("first-person", rules).scene.billboards, glows_red), 1);
}

TEST(KeyVariables, ScaleEnlargesTheBoxOfACreatureWithoutArtHoweverItIsSet) {
    const auto width_of = [](const std::string& keys) {
        Stage stage(Draft().creature("a", "tint = '#ff0000'\n" + keys));
        const CreatureId a = stage.spawn("a");
        stage.run(2);
        EXPECT_EQ(sim::simulation_of(stage.world).kind_of(a.slot).physics.box.width, 12);
        DrawList list;
        build_draw_list(stage.world, {}, list);
        const auto quad = std::ranges::find(list.quads, Color{255, 0, 0, 255}, &Quad::tint);
        return quad != list.quads.end() ? quad->scale.x : 0;
    };
    EXPECT_EQ(width_of("scale = 3"), 36);
    EXPECT_EQ(width_of("scale = '3'"), 36);
    EXPECT_EQ(width_of("scale = 2\nenter = ['scale = 3']"), 36);
    EXPECT_EQ(width_of("scale = 3\nenter = ['scale = 1']"), 12);
}

TEST(KeyVariables, SolidChangesUnlessTheStateHasItsOwn) {
    const auto passes = [](const std::string& gate) {
        Stage stage(Draft().creature("gate", gate).creature("a", "do = ['move(0)']"));
        stage.spawn("gate", {130, 100});
        const CreatureId walker = stage.spawn("a");
        stage.run(60);
        return stage[walker].position.x > 130;
    };
    EXPECT_FALSE(passes("enter = ['solid = true']"));
    EXPECT_FALSE(passes("solid = 'x > 0'"));
    EXPECT_TRUE(passes("solid = true\nenter = ['solid = false']"));
    EXPECT_TRUE(passes("enter = ['solid = true']\nstates.idle.solid = false"));
}

TEST(KeyVariables, OneCreatureOfAKindPassesThroughWallsAndIsNotLeftInOne) {
    Stage stage(Draft()
                    .level({"....#....", "....#....", "....#...."})
                    .creature("a", "vars.until = 0\ndo = ['body.through = x < until', 'move(0)']"));
    const CreatureId plain = stage.spawn("a", {40, 8}), ghost = stage.spawn("a", {40, 24}),
                     late = stage.spawn("a", {40, 40});
    handle_of(stage, ghost).set("until", 999);
    handle_of(stage, late).set("until", 74);
    stage.run(80);
    EXPECT_EQ(stage[plain].position.x, 58);
    EXPECT_GT(stage[ghost].position.x, 100);
    EXPECT_GT(stage[late].position.x, 100);
}

TEST(KeyVariables, InvulnerableRidesAndPlayerChange) {
    Stage stage(Draft()
                    .creature("hat", "rides = [0, -4]\nenter = ['rides = rides * 2']\nvars.n = 0\ndo = ['n = player']")
                    .creature("a", R"toml(
team = "a"
health = 100
vars.n = 0
enter = ["invulnerable = 0.5; player = 2; spawn(hat)"]
do = ["damage(self, 1)", "n += 1 if held(jump)"])toml"));
    const CreatureId a = stage.spawn("a");
    stage.input.players[1].held = 1U << static_cast<unsigned>(Action::jump);
    stage.run(50);
    EXPECT_EQ(stage[a].health, 98);
    EXPECT_EQ(stage.number("n", a), 50);
    EXPECT_EQ(stage.number("n", stage.first("hat")), 2);
    EXPECT_EQ(stage[stage.first("hat")].position, (Vec2{100, 92}));
}

TEST(KeyVariables, TheCameraGlidesToAGroupOrACreatureAndBack) {
    Stage stage(Draft()
                    .level({std::string(100, '.')}, "camera.lag = 0.1", "")
                    .creature("hero", "team = 'players'")
                    .creature("boss", R"toml(
states.idle.steps = ["camera.follow = boss", "wait(2)", "camera.follow = first(players, it.x > 500)", "wait(2)",
                     "camera.follow = players; camera.offset = point(30, 0)", "wait(2)",
                     "camera.follow = self; camera.lag = 0", "wait_until(camera.follow == self)", "go(gone)"])toml"));
    const auto centre = [&] { return stage.world.camera().x.to_double() + stage.world.content().size().width / 2.0; };
    stage.spawn("hero", {300, 8});
    stage.spawn("hero", {600, 8});
    stage.run(90);
    stage.spawn("boss", {1200, 8});
    stage.run(3);
    EXPECT_THAT(centre(), testing::AllOf(testing::Gt(350), testing::Lt(1000)));
    for (const int expected : {1200, 600, 330, 330}) {
        stage.run(110);
        EXPECT_NEAR(centre(), expected, 1);
        stage.run(10);
    }
    EXPECT_EQ(stage.count("boss"), 0);
}

TEST(KeyVariables, OnlyTheKindsThatAWriteCanReachStoreTheKey) {
    const auto draft = [](const std::string& rules) {
        return Draft().creature("a", rules).creature("b", "").creature("c", "");
    };
    const std::size_t plain = room_of(draft(""), "b");
    for (const char* rules :
         {"on.touch.b = ['other.scale = 2']", "do = ['spawn(b, scale = 2)']", "do = ['all(b).tint = #ff0000']"}) {
        EXPECT_EQ(room_of(draft(rules), "b"), plain + 1) << rules;
        EXPECT_EQ(room_of(draft(rules), "c"), plain) << rules;
    }
    EXPECT_EQ(room_of(draft("do = ['target.alpha = 0.5']"), "c"), plain + 1);
    EXPECT_EQ(room_of(draft("do = ['target.solid = false; scale = b.scale']"), "b"), plain);
}

TEST(KeyVariables, NoValueBreaksPlayOrDrawing) {
    for (const char* view : {"top", "side", "first-person"}) {
        for (const std::string extreme : {"999999 * 999999 * 999999", "-999999 * 999999 * 999999", "0"}) {
            std::string rules;
            for (std::size_t id = 0; id < model::key_count; ++id) {
                const model::KeyVariable& key = model::key_variables[id];
                if (key.range.type != model::Type::number ||
                    model::is_reserved_name(static_cast<model::VariableId>(id)))
                    continue;
                if (view == std::string("side") && (key.name == "z" || key.name == "body.height")) continue;
                rules += "'" + std::string(key.name) + " = " + extreme + "', ";
            }
            Stage stage(Draft()
                            .game("view = '" + std::string(view) + "'")
                            .creature("hero", "like = 'player'\nenter = [" + rules + "]")
                            .creature("foe", "like = 'chaser'\nenter = [" + rules + "]"));
            stage.spawn("hero");
            const CreatureId foe = stage.spawn("foe", {140, 100});
            stage.hold(Action::jump, 20);
            EXPECT_LT(abs(stage[foe].position.x - 140), 100) << view << extreme;
            DrawList list;
            build_draw_list(stage.world, {}, list);
            EXPECT_TRUE(load_save(stage.world, make_save(stage.world))) << view << extreme;
        }
    }
}

TEST(KeyVariables, AnEditOfAKeyReachesOnlyTheCreaturesThatHaveNotChangedIt) {
    const auto draft = [](const std::string& scale) {
        return Draft().creature("a", "health = 2\nscale = " + scale +
                                         "\nbody.jump_height = '40'\nenter = ['scale = 5; tint = #ff0000 if x > 100']");
    };
    Stage before(draft("2"));
    const CreatureId plain = before.spawn("a", {50, 50}), big = before.spawn("a", {150, 50});
    Stage after(draft("3"));
    ASSERT_TRUE(load_save(after.world, make_save(before.world)));
    EXPECT_EQ(handle_of(after, plain).get("scale"), 3);
    EXPECT_EQ(handle_of(after, big).get("scale"), 5);
    EXPECT_EQ(handle_of(after, big).variable("tint"), VariableValue(std::string_view("#ff0000")));
}

TEST(KeyVariables, AGameKeepsItsOwnNames) {
    const Draft draft = Draft()
                            .game("vars = { layer = 'low', view = 3 }")
                            .creature("lift", "health = 7")
                            .creature("camera", "vars.lag = 9")
                            .creature("own", "vars.scale = 'major'\nenter = ['scale = major']")
                            .creature("a", R"toml(
vars = { n = 0, side = "left", mode = ["visible", "hidden"] }
enter = ["scale = 2; lift = 3; layer = 4", "n = lift.health + camera.lag + self.lift + camera.fov",
         "n += 1000 if tile_at(point(-9, -9)) == solid and mode == visible and visible and not solid"])toml");
    EXPECT_THAT(draft.errors(), HasSubstr(R"(this variable hides the key "scale")"));
    EXPECT_EQ(std::ranges::count(draft.errors(), '\n'), 1);
    Stage stage(draft);
    stage.spawn("lift");
    stage.spawn("camera");
    const CreatureId own = stage.spawn("own"), a = stage.spawn("a");
    EXPECT_EQ(stage.number("n", a), 1000 + 7 + 9 + 3 + 90);
    EXPECT_EQ(name_in(stage, "scale", own), "major");
    EXPECT_EQ(handle_of(stage, a).get("scale"), 2);
    EXPECT_THAT(Draft().game("vars.view = 3").creature("a", "like = 'chaser'\nvars.side = 'left'").errors(), IsEmpty());
}

TEST(KeyVariables, TheConstantKeysCanBeRead) {
    EXPECT_TRUE(is_true("game.view == side and not game.grid", "view = 'side'"));
    EXPECT_TRUE(is_true("game.view == first_person and game.grid", "view = 'first-person'\ngrid = true"));
    EXPECT_FALSE(is_true("game.view == side or has_sounds"));
    Stage stage(Draft().creature("a", R"toml(
team = "red"
body.size = [10, 6]
vars.n = 0
do = ["move(0)", "n = body.size.y if team == red and body.kind == free and body.crowd == red and start == idle and not panel"])toml"));
    const CreatureId a = stage.spawn("a");
    stage.run();
    EXPECT_EQ(stage.number("n", a), 6);
}

TEST(KeyVariables, MistakesGetTrueMessages) {
    EXPECT_THAT(creature_errors("do = ['team = players']"), HasSubstr(R"(the key "team" cannot change during play)"));
    EXPECT_THAT(creature_errors("do = ['spawn(a, body.size = point(1, 1))']"), HasSubstr("set scale for the art"));
    EXPECT_THAT(creature_errors("do = ['game.view = side']"), HasSubstr("set it in game.toml"));
    EXPECT_THAT(creature_errors("do = ['sprite = 1']"),
                HasSubstr(R"("sprite" is a key that rules cannot read or set)"));
    EXPECT_THAT(creature_errors("do = ['rides = point(1, 1)']"), HasSubstr("a is not a rider"));
    EXPECT_THAT(creature_errors("do = ['camera.lagg = 1']"), HasSubstr(R"(did you mean "camera.lag")"));
    EXPECT_THAT(creature_errors("do = ['body.wall_jmp = true']"), HasSubstr(R"(did you mean "body.wall_jump")"));
    EXPECT_THAT(creature_errors("tint = 'red'"), HasSubstr(R"("tint" must be "#rrggbb")"));
    EXPECT_THAT(creature_errors("alpha = 2"), HasSubstr("from 0 to 1"));
    EXPECT_THAT(errors_in("scale = 2"), HasSubstr("is a key of a creature"));
    EXPECT_THAT(Draft().game("view = 'side'").creature("a", "team = 'a'\ndo = ['body.through = true']").errors(),
                HasSubstr("a is a platformer"));
}

TEST(KeyVariables, AKeyCannotBeReadBeforeItsExpressionIsEvaluated) {
    for (const std::string key : {"health = 'health * 3'", "health = 'max_health * 3'", "body.speed = 'body.speed * 2'",
                                  "scale = 'self.scale'", "senses.sight = 'far'\ndefine.far = 'senses.sight + 1'"})
        EXPECT_THAT(creature_errors("like = 'chaser'\n" + key), HasSubstr("reads itself, but a key replaces")) << key;
    EXPECT_THAT(creature_errors("health = 'health * 3'"),
                HasSubstr(R"(enter = ["...", "health = health * 3; max_health = health"])"));
    EXPECT_THAT(Draft().game("camera.lag = 'camera.lag * 2'").errors(), HasSubstr(R"("camera.lag" reads itself)"));
    EXPECT_THAT(creature_errors("health = 'body.speed'\nbody.speed = 'random(1, 9)'"),
                HasSubstr(R"(this reads "body.speed" before)"));
    EXPECT_THAT(creature_errors("health = 'owner.health + sum(a, it.health)'\nbody.speed = 'health * 9'"), IsEmpty());
}

TEST(OtherCreatures, SettingAVariableThatNoneOfThemHasIsAWarning) {
    const auto problems = [](const std::string& rule, const std::string& victim) {
        return Draft().creature("a", "like = ['player', 'burnable']\n" + rule).creature("b", victim).errors();
    };
    for (const std::string rule :
         {"on.strike = ['other.burning = 3']", "on.touch.b = ['other.burning = 3']", "do = ['target.burning += 1']"}) {
        EXPECT_THAT(problems(rule, "like = 'chaser'"), HasSubstr(R"(no other kind that this can reach has "burning")"));
        EXPECT_THAT(problems(rule, "like = ['chaser', 'burnable']"), IsEmpty());
    }
    for (const std::string rule : {"on.touch.a = ['other.burning = 3']", "do = ['owner.burning = 3']",
                                   "do = ['b.position = position; target.facing = 0']"})
        EXPECT_THAT(problems(rule, "like = 'chaser'"), IsEmpty());
}

}  // namespace
}  // namespace bestiary::test

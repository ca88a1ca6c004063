// Tests what a program with an engine of its own reads from a world: tiles, rays, boxes, kinds, sounds and variables.
#include <fmt/core.h>

#include <bestiary/version.h>

#include "core/files.h"
#include "model/game.h"
#include "support/stage.h"

namespace bestiary::test {
namespace {

TEST(Embedding, TheVersionMacrosAgree) {
    EXPECT_EQ(fmt::format("{}.{}.{}", BESTIARY_VERSION_MAJOR, BESTIARY_VERSION_MINOR, BESTIARY_VERSION_PATCH),
              BESTIARY_VERSION);
}

TEST(Embedding, TilesAndRaysFollowTheLevelAsRulesChangeIt) {
    Stage stage(Draft()
                    .level({"....", "..#.", "...."})
                    .creature("digger", "enter = ['set_tile(point(40, 24), empty)']")
                    .creature("crate", "solid = true\nbody.size = [8, 8]"));
    const World& world = stage.world;
    EXPECT_EQ(world.content().tile_size(), 16);
    EXPECT_EQ(world.level_size(), (Size{64, 48}));
    EXPECT_EQ(world.level_size_in_tiles(), (Size{4, 3}));
    EXPECT_EQ(world.tile({2, 1}).value().collision, TileCollision::solid);
    EXPECT_EQ(world.tile({2, 1}).value().name, "solid");
    EXPECT_FALSE(world.tile({-1, 0}) || world.tile({4, 0}) || world.tile({0, 3}));
    EXPECT_EQ(world.cast_ray({0, 24}, {64, 24}), (Vec2{32, 24}));
    EXPECT_FALSE(world.cast_ray({-100, 8}, {500, 8}) || world.cast_ray({40, 24}, {40, 24}));

    stage.spawn("digger", {8, 8});
    stage.run(2);
    EXPECT_EQ(world.tile({2, 1}).value().collision, TileCollision::empty);
    EXPECT_FALSE(world.cast_ray({0, 24}, {64, 24}));
    stage.spawn("crate", {52, 24});
    EXPECT_EQ(world.cast_ray({0, 24}, {64, 24}), (Vec2{48, 24}));
}

TEST(Embedding, HitboxesAreListedOnlyWhileTheyAreActive) {
    Stage stage(Draft().creature("a", R"(
        team = "monsters"
        body.size = [8, 6]
        states = { idle = {}, sweep.hit = { radius = 10, arc = 90, at = [0, 0] }, stab.hit.box = [4, -1, 12, 2] })"));
    const CreatureId id = stage.spawn("a");
    stage.run();
    const CreatureBoxes idle = stage.world.boxes(id).value();
    EXPECT_EQ(idle.body, (Box{96, 97, 8, 6}));
    EXPECT_THAT(idle.hurtboxes, testing::ElementsAre(idle.body));
    EXPECT_TRUE(idle.hitboxes.empty());
    EXPECT_FALSE(stage.world.boxes({}));

    const auto hitbox_of = [&](const char* state) {
        stage.world.creature(id).go(state);
        stage.run();
        for (int tick = 0; tick < 30 && stage.world.boxes(id).value().hitboxes.empty(); ++tick) stage.run();
        return stage.world.boxes(id).value().hitboxes.at(0);
    };
    EXPECT_THAT(hitbox_of("sweep"), testing::FieldsAre(Vec2{100, 100}, Vec2{10, 10}, Angle{}, Number(90)));
    EXPECT_THAT(hitbox_of("stab"), testing::FieldsAre(Vec2{110, 100}, Vec2{6, 1}, Angle{}, Number(0)));
}

TEST(Embedding, EachKindIsListedOnceThoughAMapOverridesIt) {
    const char* map = R"(<map orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16">
        <objectgroup name="creatures"><object id="1" type="bat" x="8" y="8">
            <properties><property name="scale" type="float" value="2"/></properties>
        </object></objectgroup></map>)";
    const Content content =
        Draft().game("levels = ['one.tmx']").file("one.tmx", map).creature("bat", "").creature("rat", "").content();
    ASSERT_EQ(model::game_of(content).package.creatures.size(), 3);
    std::vector<std::string_view> names;
    for (const KindView& kind : content.kinds()) {
        names.push_back(kind.name);
        EXPECT_EQ(kind.id, content.kind(kind.name).or_exit());
    }
    EXPECT_THAT(names, testing::UnorderedElementsAre("bat", "rat"));
}

TEST(Embedding, ASoundEventNamesAFileInTheContent) {
    const std::string file = core::read_file(SOURCE_DIR "/examples/heist/sounds/hurt.ogg").or_exit();
    Stage stage(Draft().file("sounds/ouch.ogg", file).creature("a", "enter = ['sound(ouch)']"));
    stage.spawn("a");
    stage.run();
    const std::vector<SoundView> sounds = stage.world.content().sounds();
    ASSERT_EQ(sounds.size(), 1);
    EXPECT_EQ(stage.ticks_of(Event::Type::sound, std::string(sounds[0].name)).size(), 1);
    EXPECT_TRUE(sounds[0].bytes == file);
}

TEST(Embedding, VariablesOfEveryTypeCanBeReadAndSet) {
    const std::string vars =
        "vars = { n = 0, lit = false, spot = 'point', pal = 'creature', mood = ['calm', 'cross'] }";
    Stage stage(Draft().game(vars + "\nlevels = ['one.toml']").file("one.toml", vars).creature("a", vars));
    const CreatureId id = stage.spawn("a");
    const std::pair<const char*, VariableValue> values[] = {
        {"n", 7}, {"lit", true}, {"spot", Vec2{3, 4}}, {"spot", std::nullopt}, {"pal", id}, {"mood", "cross"}};
    for (Creature holder : {stage.world.creature(id), stage.world.game(), stage.world.current_level()}) {
        for (const auto& [name, value] : values) {
            EXPECT_FALSE(holder.variable(name) == value) << name;
            EXPECT_TRUE(holder.set_variable(name, value) && holder.variable(name) == value) << name;
        }
        const std::uint64_t hash = stage.world.hash();
        EXPECT_FALSE(holder.set_variable("n", true) || holder.set_variable("spot", 1) || holder.set("mood", 1));
        EXPECT_FALSE(holder.set_variable("mood", "a") || holder.set_variable("mood", "unheard_of"));
        EXPECT_FALSE(holder.set_variable("nothing", 1) || holder.variable("nothing") || holder.get("spot"));
        EXPECT_EQ(stage.world.hash(), hash);
    }
    EXPECT_FALSE(stage.world.creature({}).variable("n") || stage.world.creature({}).set_variable("n", 1));
}

}  // namespace
}  // namespace bestiary::test

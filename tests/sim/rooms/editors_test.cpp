// Tests worlds that come from LDtk projects and from Tiled's .world files.
#include <bestiary/save.h>

#include "rooms.h"

namespace bestiary::test {
namespace {

using testing::HasSubstr;

std::string entity(const std::string& kind, const std::string& id, int x, const std::string& destination = "") {
    const std::string field = fmt::format(
        R"({{"__identifier": "destination", "__type": "EntityRef", "__value": {{"entityIid": "{}"}}}})", destination);
    return fmt::format(R"({{"__identifier": "{}", "iid": "{}", "px": [{}, 0], "fieldInstances": [{}]}})", kind, id, x,
                       destination.empty() ? "" : field);
}

// A room of 96 by 16 pixels.
std::string ldtk_room(const std::string& name, int x, const std::vector<std::string>& entities, int depth = 0) {
    return fmt::format(R"({{"identifier": "{}", "worldX": {}, "worldY": 0, "worldDepth": {}, "pxWid": 96, "pxHei": 16,
        "fieldInstances": [{{"__identifier": "title", "__type": "String", "__value": "The {}"}}],
        "layerInstances": [{{"__identifier": "Things", "__type": "Entities", "layerDefUid": 1, "__gridSize": 16,
        "entityInstances": [{}]}}]}})",
                       name, x, depth, name, fmt::join(entities, ","));
}

Draft ldtk_world(const std::vector<std::string>& rooms, const std::string& keys = "",
                 const std::string& layout = "Free") {
    return world_of({})
        .game("world = 'w.ldtk'\n" + keys)
        .file("w.ldtk", fmt::format(R"({{"defs": {{"layers": [{{"uid": 1}}]}}, "worldLayout": "{}", "levels": [{}]}})",
                                    layout, fmt::join(rooms, ",")));
}

TEST(LdtkWorlds, PlayBeginsWhereThePlayerIsAndRoomsLieAsInTheEditor) {
    Stage stage(ldtk_world(
        {ldtk_room("West", -96, {}), ldtk_room("Cellar", 96, {}, 1), ldtk_room("Gate", 0, {entity("Hero", "h", 32)})},
        "vars = { seen = 0, place = 'none' }\ndo = ['place = level_title']\n"
        "levels = [{ map = 'w.ldtk#west', enter = ['game.seen += 1'] }]"));
    EXPECT_EQ(stage.world.content().level_count(), 3);
    EXPECT_EQ(room_of(stage), "gate");
    stage.hold(Action::right, 90);
    EXPECT_EQ(room_of(stage), "gate");
    walk_to(stage, Action::left, "west");
    stage.run();
    EXPECT_EQ(stage.number("seen"), 1);
    EXPECT_EQ(std::get<std::string_view>(stage.variable("place").value), "The West");
}

TEST(LdtkWorlds, ALinearLayoutIsARow) {
    Stage stage(
        ldtk_world({ldtk_room("A", -1, {entity("Hero", "h", 0)}), ldtk_room("B", -1, {}), ldtk_room("C", -1, {})}, "",
                   "LinearHorizontal"));
    walk_to(stage, Action::right, "c");
}

TEST(LdtkWorlds, DoorwaysThatReferToEachOtherLeadBothWaysAndDoNotBounceThePlayer) {
    Stage stage(ldtk_world({ldtk_room("Street", 0, {entity("Hero", "h", 0), entity("Doorway", "a", 48, "b")}),
                            ldtk_room("Shop", 500, {entity("Doorway", "b", 16, "a")})}));
    walk_to(stage, Action::right, "shop");
    stage.run(60);
    EXPECT_EQ(room_of(stage), "shop");
    EXPECT_EQ(stage[stage.first("hero")].position, (Vec2{24, 8}));
    stage.hold(Action::right, 40);
    walk_to(stage, Action::left, "street");
    EXPECT_EQ(stage[stage.first("hero")].position, (Vec2{56, 8}));
}

TEST(LdtkWorlds, ADoorwayOfThePresentRoomFollowsADestinationThatWasMoved) {
    const auto version = [](int x) {
        return ldtk_world({ldtk_room("Street", 0, {entity("Hero", "h", 0), entity("Doorway", "a", 48, "b")}),
                           ldtk_room("Shop", 500, {entity("Thing", "b", x)})});
    };
    Stage played(version(16)), stage(version(64));
    played.run(5);
    ASSERT_TRUE(load_save(stage.world, make_save(played.world)));
    walk_to(stage, Action::right, "shop");
    EXPECT_EQ(stage[stage.first("hero")].position, (Vec2{72, 8}));
}

TEST(LdtkWorlds, ADoorwayFindsItsLevelAmongOthersOfTheSameName) {
    const auto world = [](const char* name, const std::string& room) {
        return fmt::format(R"({{"identifier": "{}", "levels": [{}]}})", name, room);
    };
    Stage stage(ldtk_world({}).file(
        "w.ldtk", fmt::format(R"({{"defs": {{"layers": [{{"uid": 1}}]}}, "worlds": [{}, {}]}})",
                              world("Below", ldtk_room("Level_0", 0, {entity("Thing", "b", 16)})),
                              world("Above", ldtk_room("Level_0", 0,
                                                       {entity("Hero", "h", 0), entity("Doorway", "a", 48, "b")})))));
    EXPECT_EQ(room_of(stage), "level_0_2");
    walk_to(stage, Action::right, "level_0");
    EXPECT_EQ(stage.count("thing"), 1);
}

TEST(LdtkWorlds, AReferenceToAnotherLevelSaysWhatItNeeds) {
    EXPECT_THAT(
        ldtk_world({ldtk_room("A", 0, {entity("Thing", "a", 0, "b")}), ldtk_room("B", 96, {entity("Thing", "b", 0)})})
            .creature("thing", "vars.destination = 'point'")
            .errors(),
        HasSubstr(R"(destination_level = "none")"));
}

TEST(LdtkWorlds, ACoinIsKnownByItsIdWhereverItIsMovedAndWhereverThePlayerIs) {
    const auto version = [](const std::vector<std::string>& things) {
        return ldtk_world({ldtk_room("Hall", 0, things), ldtk_room("Annex", 96, {})});
    };
    for (const bool has_left : {false, true}) {
        Stage played(version({entity("Coin", "left", 0), entity("Hero", "h", 32), entity("Coin", "taken", 48),
                              entity("Chest", "c", 64)}));
        has_left ? walk_to(played, Action::right, "annex") : played.hold(Action::right, 30);
        // The two coins change places, the chest moves, and a coin is added.
        Stage stage(version({entity("Coin", "new", 16), entity("Coin", "taken", 0), entity("Hero", "h", 32),
                             entity("Chest", "c", 32), entity("Coin", "left", 48)}));
        ASSERT_TRUE(load_save(stage.world, make_save(played.world)));
        if (has_left) walk_to(stage, Action::left, "hall");
        std::set<int> coins;
        for (const CreatureId id : stage.world.creatures()) {
            if (stage[id].kind == "coin") coins.insert(stage[id].position.x.floor());
        }
        EXPECT_EQ(coins, (std::set{24, 56}));
        EXPECT_EQ(stage[stage.first("chest")].state, "open");
        EXPECT_EQ(stage[stage.first("chest")].position.x, 40);
    }
}

Draft tiled_world(const std::string& world, const std::string& orientation = "orthogonal") {
    const auto map = [&](const std::string& objects) {
        return fmt::format(
            R"(<map orientation="{}" width="4" height="2" tilewidth="{}" tileheight="16"><objectgroup>{}</objectgroup></map>)",
            orientation, orientation == "isometric" ? 32 : 16, objects);
    };
    return world_of({})
        .game("world = 'maps/land.world'")
        .file("maps/land.world", world)
        .file("maps/m0_0.tmx", map(R"(<object id="1" type="hero" x="8" y="8"/>)"))
        .file("maps/m1_0.tmx", map(""));
}

TEST(TiledWorlds, MapsAreListedOrFoundByAPattern) {
    for (const char* world :
         {R"({"maps": [{"fileName": "m1_0.tmx", "x": 0, "y": 0}, {"fileName": "m0_0.tmx", "x": -64, "y": 0}]})",
          "\xEF\xBB\xBF{\r\n\"patterns\": [{\"regexp\": \"m(\\\\d+)_(\\\\d+)\\\\.tmx\", \"multiplierX\": 64, "
          "\"offsetY\": 9}]}"}) {
        Stage stage(tiled_world(world));
        walk_to(stage, Action::right, "m1_0");
    }
}

TEST(TiledWorlds, IsometricMapsAreJoinedOnTheGround) {
    Stage stage(tiled_world(
        R"({"maps": [{"fileName": "m0_0.tmx", "x": 0, "y": 0}, {"fileName": "m1_0.tmx", "x": 64, "y": 32}]})",
        "isometric"));
    walk_to(stage, Action::right, "m1_0");
}

TEST(TiledWorlds, MistakesHaveTheirLine) {
    EXPECT_THAT(tiled_world("{\"maps\": [\n{\"fileName\": \"gone.tmx\"}]}").errors(), HasSubstr("maps/land.world:2:"));
    EXPECT_THAT(tiled_world("{\"patterns\": [\n{\"regexp\": \"(\"}]}").errors(), HasSubstr("maps/land.world:2:"));
    EXPECT_THAT(tiled_world("{}").errors(), HasSubstr("no maps"));
}

}  // namespace
}  // namespace bestiary::test

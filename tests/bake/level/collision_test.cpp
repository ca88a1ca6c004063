// What flips and layers do to the collision of a Tiled map's tiles and objects.
#include "maps.h"

namespace bestiary::test {
namespace {

using testing::HasSubstr;

// Tiles 1 to 7. Tile 9 means nothing.
const std::string terrain_tiles =
    tileset(R"(<tile id="0" type="solid"/><tile id="1" type="slope-up"/><tile id="2" type="slope-down"/>
    <tile id="3" type="one-way"/><tile id="4" type="ladder"/><tile id="5" type="bat"/>
    <tile id="6"><objectgroup><object width="8" height="8"/></objectgroup>)" +
            properties(property("one_way", "bool", "false")) + "</tile>");

Draft terrain(int width, const std::string& layers, const std::string& keys = "") {
    return game_of(tmx({width, 1}, terrain_tiles + layers), keys).creature("bat", "");
}

// With no flip, then D, V, VD, H, HD, HV and HVD.
std::string in_all_flips(unsigned tile, const std::string& attributes = "") {
    std::string csv;
    for (unsigned flips = 0; flips < 8; ++flips) csv += fmt::format("{},", flips << 29 | tile);
    return layer({8, 1}, csv, attributes);
}

TEST(FlippedTiles, ASlopeFollowsItsPictureAndIsSolidWhenItHangs) {
    EXPECT_EQ(collisions_of(terrain(8, in_all_flips(2))), R"(//##\\##)");
    EXPECT_EQ(collisions_of(terrain(8, in_all_flips(3))), R"(\##//##\)");
    EXPECT_EQ(collisions_of(terrain(8, in_all_flips(9, R"(name="slope up")"))), "////////");
}

TEST(FlippedTiles, RulesKnowASlopeByTheWayThatItRuns) {
    Stage stage(terrain(8, in_all_flips(2), "vars.down = false\ndo = ['down = tile_at(point(36, 4)) == slope_down']"));
    stage.run();
    EXPECT_TRUE(std::get<bool>(stage.variable("down").value));
}

TEST(FlippedTiles, AOneWayTileStaysAFloor) {
    EXPECT_EQ(collisions_of(terrain(8, in_all_flips(4), "view = 'side'")), "--------");
    EXPECT_THAT(terrain(8, in_all_flips(4), "view = 'side'").errors(), HasSubstr("a one-way tile is upside down"));
    EXPECT_EQ(terrain(1, layer({1, 1}, "2147483652"), "view = 'side'").errors(), "");
}

TEST(FlippedTiles, ATileObjectIsFlippedAndThenTurned) {
    EXPECT_EQ(collisions_of(terrain(4, objects(R"(<object gid="2147483650" y="8"/><object gid="2" x="8" rotation="90"/>
        <object gid="2" x="24" y="8" rotation="-90"/><object gid="2147483650" x="32" y="8" rotation="270"/>)"))),
              R"(\\#/)");
}

TEST(FlippedTiles, ACreatureFacesAsItsTileDoes) {
    Stage stage(terrain(8, in_all_flips(6)));
    std::vector<int> facings;
    for (const CreatureId id : stage.world.creatures()) facings.push_back(stage[id].facing.raw * 360 / 65536);
    EXPECT_THAT(facings, testing::ElementsAre(0, 90, 0, 270, 180, 90, 180, 270));
}

const std::string wall_object = R"(<object type="wall" x="32" width="8" height="8"/>)";

TEST(LayersWithoutWalls, ParallaxMakesScenery) {
    const std::string tiles = layer({5, 1}, "1,7,5,6,0");
    EXPECT_EQ(collisions_of(terrain(5, tiles + objects(wall_object))), "##H.#");
    const Draft far = terrain(5, R"(<group parallaxy="0.5">)" + tiles + objects(wall_object) + "</group>");
    EXPECT_EQ(collisions_of(far), ".....");
    EXPECT_EQ(Stage(far).count("bat"), 0);
    EXPECT_EQ(far.errors(), "");
    const std::string cancelled = layer({1, 1}, "1", R"(parallaxx="2")");
    EXPECT_EQ(collisions_of(terrain(1, R"(<group parallaxx="0.5">)" + cancelled + "</group>")), "#");
    EXPECT_THAT(terrain(1, layer({1, 1}, "9", R"(name="Walls" parallaxx="0.5")")).errors(),
                HasSubstr(R"(warning: the layer "Walls" has parallax)"));
}

TEST(LayersWithoutWalls, SolidFalsePassesOverWallsAndLeavesLowerLayers) {
    const std::string not_solid = properties(property("solid", "bool", "false")), ground = layer({5, 1}, "1,0,0,0,0");
    EXPECT_EQ(collisions_of(terrain(5, ground + layer({5, 1}, "1,7,2,5,9", R"(name="Walls")", not_solid))), "#..H.");
    const std::string solid = layer({5, 1}, "0,9,0,0,0", "", properties(property("solid", "bool", "true")));
    EXPECT_EQ(collisions_of(terrain(5, "<group>" + not_solid + ground + solid + objects(wall_object) + "</group>")),
              ".#...");
    EXPECT_EQ(collisions_of(terrain(1, layer({1, 1}, "1", "", properties(property("hazard", "bool", "false"))))), "#");
}

TEST(LayersWithoutWalls, EmptyOpensEveryCellOfTheLayer) {
    const std::string water = layer({3, 1}, "1,0,1");
    EXPECT_EQ(
        collisions_of(terrain(3, water + layer({3, 1}, "7,1,0", "", properties(property("tile", "string", "empty"))))),
        "..#");
    EXPECT_EQ(collisions_of(terrain(3, water + layer({3, 1}, "7,1,0", R"(name="Bridge")"), "legend.bridge = 'empty'")),
              "..#");
}

TEST(LayersWithoutWalls, KeepTheirPictureWhenATileIsSet) {
    const std::string back = layer({2, 1}, "1,0", "", properties(property("solid", "bool", "false")));
    Stage stage(terrain(2, back + layer({2, 1}, "7,1"),
                        "size = [16, 8]\nbackground = '#640000'\n"
                        "do = ['set_tile(point(4, 4), empty); set_tile(point(12, 4), empty)']"));
    stage.run();
    EXPECT_THAT(tiles_in(screenshot(stage.world)), testing::ElementsAre(1, 101));
}

}  // namespace
}  // namespace bestiary::test

// Rooms and stamps that were made in Tiled and LDtk: their art, shapes, fields, references and routes.
#include <bestiary/draw.h>
#include <bestiary/renderer.h>

#include "../../bake/level/maps.h"
#include "dungeon.h"

namespace bestiary::test {
namespace {

using testing::ElementsAre;

// Tile 1 is floor, 2 wall, 3 a door frame, 4 the wall at the top, and 5 has a shape.
std::string tiled_room(Size size, const std::string& walls, const std::string& things, bool is_isometric = false) {
    std::string floor;
    for (int i = 0; i < size.width * size.height; ++i) floor += "1,";
    const std::string shape = R"(<tile id="4"><objectgroup><object width="4" height="8"/></objectgroup></tile>)";
    return tmx(
        size,
        tileset(shape) + layer(size, floor, R"(name="Floor")") + layer(size, walls, R"(name="Walls")") +
            objects(things),
        is_isometric ? R"(orientation="isometric" tilewidth="16")" : R"(orientation="orthogonal" tilewidth="8")");
}

Draft two_tiled_rooms(const std::string& keys = "", bool is_isometric = false) {
    const std::string things =
        R"(<object id="1" class="coin" x="12" y="12"><point/>)" +
        properties(property("link", "object", "2") + property("spot", "object", "2")) +
        R"(</object><object id="2" class="guard" x="20" y="12"><polyline points="0,0 8,0"/></object>)";
    return dungeon("", "")
        .creature("guard", "like = 'patroller'\nbody.size = [2, 2]\nsenses = { sight = 0, hearing = 0 }")
        .file("a.tmx", tiled_room({7, 3}, "2,4,4,3,0,3,2, 2,0,0,0,0,0,0, 2,2,2,2,2,2,2", things, is_isometric))
        .file("b.tmx", tiled_room({6, 4}, "2,2,2,2,2,2, 0,0,0,0,0,2, 2,5,0,0,0,2, 2,2,2,2,2,2", things, is_isometric))
        .game("size = [104, 32]\nlevels = [{ generate = { start = 'a.tmx', end = 'b.tmx', count = 2 } }]\n" + keys);
}

// The tiles that are drawn, a digit for each, with "|" between the rows. It leaves out the creatures.
std::string art_of(const World& world) {
    DrawList list;
    build_draw_list(world, {}, list);
    std::erase_if(list.quads, [](const Quad& quad) { return quad.layer > tile_layer; });
    Image image;
    SoftRenderer(world.content().atlas()).draw(list, image);
    std::string text;
    for (int y = 4; y < image.height; y += 8) {
        if (y > 4) text += '|';
        for (int x = 4; x < image.width; x += 8)
            text += image.at(x, y) == list.background ? ' '
                    : image.at(x, y).r < 9            ? static_cast<char>('1' + image.at(x, y).r)
                                                      : '#';
    }
    return text;
}

TEST(EditorRooms, BringTheirArtAndShapesAndADoorIsWalledUpWithItsFrame) {
    const Stage stage(two_tiled_rooms());
    EXPECT_EQ(art_of(stage.world), "2444442222222|2111111111112|2222222251112|       222222");
    EXPECT_EQ(simulation_of(stage.world).level().scenery.layers.size(), 2U);
    EXPECT_NEAR(stage.world.cast_ray({90, 20}, {50, 20})->x.to_double(), 68, 0.1);
}

TEST(EditorRooms, KeepTheirReferencesPointsAndRoutesToThemselves) {
    for (const bool is_isometric : {false, true}) {
        Stage stage(two_tiled_rooms("", is_isometric));
        std::vector<CreatureId> coins, guards;
        for (const CreatureId id : stage.world.creatures()) (stage[id].kind == "coin" ? coins : guards).push_back(id);
        ASSERT_EQ(guards.size(), 2U);
        for (const int room : {0, 1}) {
            EXPECT_EQ(std::get<CreatureId>(stage.variable("link", coins[room]).value), guards[room]);
            EXPECT_EQ(*std::get<std::optional<Vec2>>(stage.variable("spot", coins[room]).value),
                      (Vec2{20 + 56 * room, 12}));
        }
        std::set<int> visited;
        for (int tick = 0; tick < 200; ++tick) {
            stage.run();
            visited.insert(stage[guards[1]].position.x.floor());
        }
        EXPECT_NEAR(*visited.begin(), 76, 1);
        EXPECT_NEAR(*visited.rbegin(), 84, 1);
    }
}

TEST(EditorRooms, AStampReplacesTheArtOfTheWallsUnderIt) {
    Draft draft = two_tiled_rooms(
        "stamps = { niche = 'c.tmx', plain = 'd.txt' }\nlegend.'#' = 'solid'\n"
        "on.level = ['stamp(niche, point(8, 16)); stamp(plain, point(80, 0))']");
    Stage stage(draft.file("c.tmx", tiled_room({2, 2}, "0,3,3,3", "")).file("d.txt", ".#"));
    stage.run();
    EXPECT_EQ(art_of(stage.world), "24444422221#2|2111111111112|2132222251112| 33    222222");
}

// A level of 3 by 3 tiles. Its walls have tile 2, stacked over the floor of tile 1.
std::string ldtk_room(const std::string& name, const std::string& walls) {
    std::string values, tiles;
    for (int cell = 0; cell < 9; ++cell) {
        values += fmt::format("{}{}", cell > 0 ? "," : "", walls[cell] == '#' ? 1 : 0);
        for (int art = 0; art < (walls[cell] == '#' ? 2 : 1); ++art) {
            tiles += fmt::format(R"({}{{"px": [{}, {}], "src": [{}, 0], "t": {}}})", tiles.empty() ? "" : ",",
                                 cell % 3 * 8, cell / 3 * 8, art * 8, art);
        }
    }
    return fmt::format(R"({{"identifier": "{}", "pxWid": 24, "pxHei": 24, "layerInstances": [{{"__identifier": "Map",
        "__type": "IntGrid", "layerDefUid": 1, "__gridSize": 8, "__cWid": 3, "__cHei": 3, "__tilesetDefUid": 2,
        "intGridCsv": [{}], "autoLayerTiles": [{}]}}]}})",
                       name, values, tiles);
}

TEST(EditorRooms, EachLevelOfAnLdtkProjectIsARoom) {
    const std::string project =
        R"({"defs": {"layers": [{"uid": 1, "intGridValues": [{"value": 1, "identifier": "wall"}]}],
        "tilesets": [{"uid": 2, "relPath": "sheet.png", "tileGridSize": 8}]}, "levels": [)" +
        ldtk_room("Hall", "###...###") + "," + ldtk_room("Start", "#.##..###") + "]}";
    const World world(
        Draft()
            .file("a.ldtk", project)
            .game("size = [72, 24]\nlevels = [{ generate = { start = 'a.ldtk#Start', rooms = 'a.ldtk', count = 3 } }]")
            .content());
    EXPECT_THAT(rooms_of(world), ElementsAre("a.ldtk#Start", "a.ldtk#Hall", "a.ldtk#Hall"));
    EXPECT_EQ(walls_of(world), "#########|#.......#|#########");
    EXPECT_EQ(art_of(world), "222222222|211111112|222222222");
}

}  // namespace
}  // namespace bestiary::test

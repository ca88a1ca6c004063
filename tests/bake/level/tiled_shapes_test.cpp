// Collision shapes that were drawn in Tiled, on tiles and as objects.
#include <random>

#include "maps.h"

namespace bestiary::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::string shaped_tile(int id, const std::string& shapes, const std::string& attributes = "") {
    return fmt::format(R"(<tile id="{}" {}><objectgroup>{}</objectgroup></tile>)", id, attributes, shapes);
}
std::string rectangle(double x, double y, double width, double height, const std::string& attributes = "") {
    return fmt::format(R"(<object x="{}" y="{}" width="{}" height="{}" {}/>)", x, y, width, height, attributes);
}
std::string path(const std::string& form, const std::string& points, const std::string& attributes = "") {
    return fmt::format(R"(<object {}><{} points="{}"/></object>)", attributes, form, points);
}
std::string walls(const std::string& all) { return R"(<objectgroup name="Collisions">)" + all + "</objectgroup>"; }

// A map of one cell, whose tile has these shapes.
Draft one_tile(const std::string& shapes, const std::string& attributes = "", const std::string& keys = "") {
    return game_of(tmx({1, 1}, tileset(shaped_tile(0, shapes, attributes)) + layer({1, 1}, "1")), keys);
}

const std::string corner_bar = rectangle(0, 0, 4, 2);

TEST(UnknownClasses, AreWarnedOfOnACollisionLayer) {
    for (const std::string& object :
         {path("polygon", "0,0 8,0 8,8", R"(class="rock")"), rectangle(0, 0, 4, 4, R"(class="rock")")}) {
        EXPECT_THAT(game_of(tmx({1, 1}, walls(object))).errors(), HasSubstr(R"(the unknown class "rock"; remove)"));
        EXPECT_EQ(game_of(tmx({1, 1}, walls(object)), "legend.rock = 'solid'").errors(), "");
    }
}

TEST(TileShapes, AreAsDrawn) {
    EXPECT_EQ(shapes_of(one_tile(path("polygon", "0,0 2,0 2,6 6,6 6,0 8,0 8,8 0,8"))), "#..#|#..#|#..#|####");
    EXPECT_EQ(shapes_of(one_tile(R"(<object width="8" height="8"><ellipse/></object>)")), ".##.|####|####|.##.");
    EXPECT_EQ(shapes_of(one_tile(R"(<object width="8" height="4"><capsule/></object>)"), 1).substr(0, 17),
              ".######.|########");
    EXPECT_EQ(shapes_of(one_tile(rectangle(8, 2, 6, 2, R"(rotation="90")"))), "....|...#|...#|...#");
    EXPECT_THAT(pieces_of(one_tile(path("polygon", "0,8 8,4 8,8")).content(), 0),
                ElementsAre(Trapezoid{0, 8, 8, 4, 8, 8}));
    EXPECT_THAT(pieces_of(one_tile(path("polyline", "0,8 8,8 8,2")).content(), 0),
                ElementsAre(Trapezoid{0, 8, 8, 8, 8, 8}, Trapezoid{8, 8, 2, 2, 8, 8}));
}

TEST(TileShapes, EachHasItsOwnClassOrElseItsTiles) {
    const std::string four = rectangle(0, 0, 8, 2, R"(type="spikes")") + rectangle(0, 2, 8, 2, R"(class="empty")") +
                             rectangle(0, 4, 8, 2, R"(type="solid")") + rectangle(0, 6, 8, 2);
    EXPECT_EQ(shapes_of(one_tile(four, "", "legend.spikes = 'hazard'")), "^^^^|....|####|####");
    EXPECT_EQ(shapes_of(one_tile(four, R"(type="ladder")")), "HHHH|....|####|HHHH");
    EXPECT_EQ(shapes_of(one_tile(four, R"(type="empty")")), "....|....|....|....");
    const std::string not_solid = properties(property("solid", "bool", "false"));
    EXPECT_EQ(shapes_of(game_of(tmx({1, 1}, tileset(shaped_tile(0, four)) + layer({1, 1}, "1", "", not_solid)),
                                "legend.spikes = 'hazard'")),
              "^^^^|....|....|....");
}

TEST(TileShapes, FlipWithTheTile) {
    std::string csv;
    for (unsigned flips = 0; flips < 8; ++flips) csv += fmt::format("{},", flips << 29 | 1);
    // With no flip, then D, V, VD, H, HD, HV and HVD.
    EXPECT_EQ(shapes_of(game_of(tmx({8, 1}, tileset(shaped_tile(0, corner_bar)) + layer({8, 1}, csv)))),
              "##..#.............##...#........|"
              "....#..................#........|"
              "............#..................#|"
              "........##..#.............##...#");
}

TEST(TileShapes, FollowABigPictureAndItsOffsetEvenOnAHiddenLayer) {
    const std::string set =
        R"(<tileset firstgid="1" tilewidth="16" tileheight="16"><tileoffset x="4" y="-4"/><image source="sheet.png"/>)" +
        shaped_tile(0, rectangle(0, 4, 12, 4)) + "</tileset>";
    for (const char* attributes : {"", R"(visible="0")"})
        EXPECT_EQ(shapes_of(game_of(tmx({2, 2}, set + layer({2, 2}, "0,0,1,0", attributes))), 4),
                  ".###|....|....|....");
}

TEST(TileShapes, AddToLowerLayersUntilAWholeTileReplacesThem) {
    const std::string set =
        tileset(shaped_tile(0, rectangle(0, 0, 4, 4)) + shaped_tile(1, rectangle(4, 4, 4, 4)) +
                R"(<tile id="2" type="ladder"/><tile id="3" type="solid"/><tile id="4" type="grass"/>)");
    EXPECT_EQ(shapes_of(game_of(tmx({4, 1}, set + layer({4, 1}, "1,4,1,1") + layer({4, 1}, "2,2,3,5"))), 4),
              "#.##HH#.|.###HH..");
}

TEST(TileShapes, ACoveredCellIsAWholeTileAndEqualCellsShareOne) {
    for (const std::string& shapes : {rectangle(0, 0, 8, 8), rectangle(-0.1, 0.1, 8.2, 7.8),
                                      path("polygon", "0,0 8,0 0,8") + path("polygon", "8,8 8,0 0,8")}) {
        EXPECT_EQ(collisions_of(one_tile(shapes)), "#");
        EXPECT_FALSE(model::game_of(one_tile(shapes).content()).has_shapes) << shapes;
    }
    const Content content =
        game_of(tmx({6, 1}, walls(rectangle(2, 0, 10, 8) + rectangle(11, 0, 13, 8) + rectangle(26, 0, 6, 8))))
            .content();
    const std::vector<std::uint16_t>& cells = model::game_of(content).package.levels[0].cells;
    EXPECT_THAT(pieces_of(content, 1), IsEmpty());
    EXPECT_THAT(cells, ElementsAre(cells[3], cells[2], 1, testing::Gt(1), 0, 0));
}

TEST(TileShapes, OfATileObjectAreStretchedFlippedAndTurned) {
    const auto placed = [](const std::string& attributes) {
        return shapes_of(
            game_of(tmx({2, 1}, tileset(shaped_tile(0, corner_bar)) + objects("<object " + attributes + "/>"))));
    };
    EXPECT_EQ(placed(R"(gid="1" x="6" y="10" visible="0")"), "........|...##...|........|........");
    EXPECT_EQ(placed(R"(gid="2147483649" y="8" width="16" height="8")"), "....####|........|........|........");
    EXPECT_EQ(placed(R"(gid="1" x="2" rotation="90")"), "....#...|....#...|........|........");
}

TEST(TileShapes, DoNotDependOnTheGamesTileSize) {
    const std::string set = tileset(shaped_tile(0, rectangle(2, 6, 4, 2)) + shaped_tile(1, rectangle(0, 0, 8, 8)) +
                                    R"(<tile id="2" type="solid"/>)");
    const std::string things =
        objects(R"(<object gid="1" x="8" y="8"/><object gid="2" x="16" y="8"/><object gid="3" x="26" y="8"/>)");
    const std::string map = tmx({5, 1}, set + layer({5, 1}, "1,0,0,0,0") + things);
    for (const char* keys : {"", "tile = 2", "tile = 4"}) {
        const Draft draft = game_of(map, keys);
        EXPECT_EQ(shapes_of(draft),
                  "........####.####...|........####.####...|........####.####...|.##..##.####.####...")
            << keys;
        EXPECT_EQ(draft.errors(), "");
    }
}

TEST(TileShapes, LieOnTheGroundOfAnIsometricMap) {
    const auto placed = [](const std::string& grid, const std::string& shape, const std::string& content) {
        const std::string set = R"(<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="sheet.png"/>)" +
                                grid + shaped_tile(0, shape) + "</tileset>";
        return shapes_of(game_of(tmx({2, 1}, set + content, R"(orientation="isometric" tilewidth="16")")), 4);
    };
    const std::string right_quarter = path("polygon", "12,10 16,12 12,14 8,12");
    EXPECT_EQ(placed("", right_quarter, layer({2, 1}, "0,1")), "...#|....");
    EXPECT_EQ(placed("", right_quarter, layer({2, 1}, "0,2147483649")), "....|..#.");
    EXPECT_EQ(placed("", right_quarter, objects(R"(<object gid="1" x="12" y="8"/>)")), "..#.|....");
    EXPECT_EQ(
        placed(R"(<grid orientation="isometric" width="16" height="8"/>)", rectangle(4, 0, 4, 4), layer({2, 1}, "0,1")),
        "...#|....");
}

TEST(TileShapes, KeepTheirNamesForRules) {
    const std::string map =
        tmx({2, 1}, tileset(shaped_tile(0, rectangle(6, 6, 2, 2), R"(type="Post")")) + layer({2, 1}, "1,0"));
    Stage named(game_of(map,
                        "tile = 4\nvars.posts = false\ndo = ['posts = tile_at(point(1, 1)) == post and "
                        "tile_at(point(7, 7)) == post']"));
    named.run();
    EXPECT_TRUE(std::get<bool>(named.variable("posts").value));

    Stage stage(game_of(map,
                        "vars.n = 0\ndo = ['n += 1', 'set_tile(point(1, 1), empty) if n == 1',"
                        "'set_tile(point(1, 1), post); set_tile(point(9, 1), post) if n == 2']"));
    stage.run();
    EXPECT_EQ(stage.world.cast_ray({0, 7}, {15, 7}), std::nullopt);
    stage.run();
    EXPECT_NEAR(stage.world.cast_ray({0, 7}, {15, 7}).value().x.to_double(), 6, 0.01);
    EXPECT_NEAR(stage.world.cast_ray({0, 1}, {15, 1}).value().x.to_double(), 8, 0.01);
}

TEST(TileShapes, AreWholeTilesInFirstPersonWithAWarning) {
    const Draft draft = one_tile(corner_bar, "", "view = 'first-person'");
    EXPECT_EQ(shapes_of(draft, 4), "##|##");
    EXPECT_THAT(draft.errors(), HasSubstr("a.tmx:2: warning: the first-person view keeps to whole tiles"));
    EXPECT_EQ(one_tile(rectangle(0, 0, 8, 8), "", "view = 'first-person'").errors(), "");
    EXPECT_THAT(game_of(tmx({2, 1}, walls(rectangle(3, 0, 8, 8))), "view = 'first-person'").errors(),
                HasSubstr("keeps to whole tiles"));
}

TEST(TileShapes, OfPostsAndACrateKeepTheirSizeWithATinyTile) {
    const std::string set = R"(<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="sheet.png"/>)" +
                            shaped_tile(0, rectangle(6, 12, 4, 4)) + shaped_tile(1, rectangle(0, 0, 16, 16)) +
                            "</tileset>";
    const std::string map = R"(<map orientation="orthogonal" width="7" height="2" tilewidth="16" tileheight="16">)" +
                            set + layer({7, 2}, "0,0,0,0,0,0,0,0,1,0,0,0,0,0") +
                            objects(R"(<object gid="1" x="48" y="32"/><object gid="2" x="80" y="32"/>)") + "</map>";
    const Content content = game_of(map, "tile = 2").content();
    for (int y = 0; y < 32; ++y) {
        for (int x = 0; x < 112; ++x) {
            const bool is_post = y >= 28 && ((x >= 22 && x < 26) || (x >= 54 && x < 58)),
                       is_crate = y >= 16 && x >= 80 && x < 96;
            ASSERT_EQ(collision_at(content, x + 0.5, y + 0.5) == Collision::solid, is_post || is_crate)
                << x << ", " << y;
        }
    }
    EXPECT_FALSE(model::game_of(content).has_shapes);
}

TEST(WallObjects, APolylineStopsABodyFromBothSides) {
    for (const int x : {32, 35}) {
        const Draft draft =
            game_of(tmx({8, 2}, walls(path("polyline", "0,0 0,16", fmt::format(R"(x="{}")", x)))))
                .creature("walker", "body = { size = [4, 4], acceleration = 900 }\ndo = ['move(facing)']");
        EXPECT_EQ(draft.errors(), "");
        Stage stage(draft);
        const CreatureId east = stage.spawn("walker", {4, 4}), west = stage.spawn("walker", {60, 12}, 180);
        stage.run(90);
        EXPECT_EQ(stage[east].position.x, x - 2);
        EXPECT_EQ(stage[west].position.x, x + 2);
    }
}

TEST(WallObjects, AOneWayObjectIsAFloorOnlyAlongItsTop) {
    for (const char* points : {"0,2 8,4 8,24 0,24", "0,24 8,24 8,4 0,2"}) {
        const Content content = game_of(tmx({1, 3}, objects(path("polygon", points, R"(type="one-way")")))).content();
        EXPECT_THAT(pieces_of(content, 0), ElementsAre(Trapezoid{0, 8, 2, 4, 2, 4, Collision::one_way}));
        EXPECT_EQ(collision_at(content, 4, 12), Collision::empty);
    }
    EXPECT_EQ(collisions_of(game_of(tmx({1, 3}, objects(rectangle(0, 0, 8, 24, R"(type="one-way")"))))), "-|.|.");
}

TEST(WallObjects, ASlopeIsCutWithNoStepAtAnySeam) {
    const Content content = game_of(tmx({12, 5}, walls(path("polygon", "0,37.3 96,1.9 96,40 0,40")))).content();
    std::map<Fixed, Trapezoid> slope;  // The highest piece at each x.
    for (int cell = 59; cell >= 0; --cell) {
        for (const Trapezoid& piece : pieces_of(content, cell)) {
            const Trapezoid placed = piece.moved({cell % 12 * 8, cell / 12 * 8});
            if (piece.top_left != piece.top_right) slope[placed.left] = placed;
        }
    }
    ASSERT_EQ(slope.size(), 16);
    for (auto piece = std::next(slope.begin()); piece != slope.end(); ++piece) {
        EXPECT_EQ(std::prev(piece)->second.right, piece->second.left);
        EXPECT_EQ(std::prev(piece)->second.top_right, piece->second.top_left);
    }
}

using Polygon = std::vector<std::array<double, 2>>;

bool is_inside(const Polygon& polygon, double x, double y) {
    bool inside = false;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const auto [x0, y0] = polygon[i];
        const auto [x1, y1] = polygon[(i + 1) % polygon.size()];
        if ((y0 <= y) != (y1 <= y) && x < x0 + (y - y0) / (y1 - y0) * (x1 - x0)) inside = !inside;
    }
    return inside;
}

// The polygons cross themselves, each other and the level's edges. In half of the maps their corners are on the grid.
TEST(WallObjects, RandomPolygonsCoverExactlyWhatWasDrawn) {
    for (unsigned seed = 0; seed < 40; ++seed) {
        std::mt19937 random(seed);
        const auto coordinate = [&] { return (seed % 2 == 0 ? random() % 15 * 4.0 : random() % 896 / 16.0) - 8; };
        std::vector<Polygon> polygons(1 + random() % 3);
        std::string all;
        for (Polygon& polygon : polygons) {
            std::string points;
            polygon.resize(3 + random() % 6);
            for (auto& point : polygon) {
                point = {coordinate(), coordinate()};
                points += fmt::format("{},{} ", point[0], point[1]);
            }
            all += path("polygon", points);
        }
        const Content content = game_of(tmx({5, 5}, walls(all))).content();
        const auto is_drawn = [&](double x, double y) {
            return std::ranges::any_of(polygons, [&](const Polygon& polygon) { return is_inside(polygon, x, y); });
        };
        for (int i = 0; i < 80 * 80; ++i) {
            constexpr double margin = 0.002;
            const int column = i % 80, line = i / 80;
            const double x = column * 0.5 + 0.213, y = line * 0.5 + 0.137;
            const bool is_solid = collision_at(content, x, y) == Collision::solid;
            ASSERT_TRUE(is_solid == is_drawn(x, y) || is_solid == is_drawn(x + margin, y) ||
                        is_solid == is_drawn(x - margin, y) || is_solid == is_drawn(x, y + margin) ||
                        is_solid == is_drawn(x, y - margin))
                << all << " at " << x << ", " << y;
        }
    }
}

TEST(WallObjects, PastALimitAreRefusedWithTheirLine) {
    std::string zigzag;
    for (int i = 0; i < 300; ++i) zigzag += fmt::format("{},{} ", i / 40.0, i % 2);
    EXPECT_THAT(game_of(tmx({1, 1}, "\n" + walls(path("polyline", zigzag)))).errors(),
                HasSubstr("a.tmx:3: the collision shapes in one tile pass the limit of 256 pieces"));
    for (int i = 0; i < 9000; ++i) zigzag += fmt::format("{},{} ", i % 2 * 8, i * 37 % 80 / 10.0);
    EXPECT_THAT(game_of(tmx({1, 1}, walls(path("polygon", zigzag)))).errors(), HasSubstr("pass the limit on the work"));
    std::string lines;
    std::mt19937 random(1);
    for (int y = 0; y < 70; ++y) {
        std::string points;
        for (int x = 0; x <= 1000; ++x) points += fmt::format("{},{} ", x * 8, y * 8 + random() % 4096 / 512.0);
        lines += path("polyline", points);
    }
    EXPECT_THAT(game_of(tmx({1000, 70}, walls(lines))).errors(),
                HasSubstr("a.tmx:1: the levels pass the limit of 65000 different tiles"));
}

}  // namespace
}  // namespace bestiary::test

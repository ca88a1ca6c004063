// Staggered and hexagonal Tiled maps: where their cells are drawn, and how they play.
#include <random>

#include "maps.h"

namespace bestiary::test {
namespace {

using testing::HasSubstr;

struct Grid {
    Size cell{32, 16};
    int side = 0;  // It is 0 for a staggered map.
    bool shifts_columns = false;
    bool is_even = false;

    std::string map(Size cells, const std::string& inside, const std::string& attributes = "") const {
        return fmt::format(
            R"(<map width="{}" height="{}" tilewidth="{}" tileheight="{}" orientation="{}" hexsidelength="{}" )"
            R"(staggeraxis="{}" staggerindex="{}" {}>{}</map>)",
            cells.width, cells.height, cell.width, cell.height, side == 0 ? "staggered" : "hexagonal", side,
            shifts_columns ? "x" : "y", is_even ? "even" : "odd", attributes, inside);
    }

    std::pair<double, double> centre(int column, int row) const {
        const double shift = ((shifts_columns ? column : row) % 2 == 0) == is_even ? 0.5 : 0;
        if (shifts_columns)
            return {column * (cell.width + side) / 2.0 + cell.width / 2.0, (row + shift + 0.5) * cell.height};
        return {(column + shift + 0.5) * cell.width, row * (cell.height + side) / 2.0 + cell.height / 2.0};
    }

    // Returns less than 1 for a point inside the cell, and more than 1 for a point outside it.
    double reach(int column, int row, double x, double y) const {
        double across = std::abs(x - centre(column, row).first), along = std::abs(y - centre(column, row).second);
        double breadth = cell.width, length = cell.height;
        if (shifts_columns) std::tie(across, along, breadth, length) = std::tuple(along, across, length, breadth);
        return 2 * across / breadth + std::max(2 * along - side, 0.0) / (length - side);
    }
};

std::vector<Grid> all_grids() {
    std::vector<Grid> grids;
    for (const auto& [cell, side] : {std::pair<Size, int>{{32, 16}, 0}, {{22, 14}, 0}, {{14, 12}, 6}, {{60, 70}, 34}}) {
        for (int variant = 0; variant < 4; ++variant) grids.push_back({cell, side, variant % 2 == 1, variant >= 2});
    }
    return grids;
}

const Grid diamonds, hexagons{{32, 32}, 16};
const std::string named_tiles = tileset(R"(<tile id="0" type="wall"/><tile id="1" type="grass"/><tile id="2">)" +
                                        properties(property("tile", "string", "empty")) +
                                        R"(</tile><tile id="3" type="hazard"/><tile id="4" type="rat"/>)");

std::string cells_of(Size size, const std::function<int(int column, int row)>& gid_at) {
    std::string csv;
    for (int i = 0; i < size.width * size.height; ++i)
        csv += fmt::format("{},", gid_at(i % size.width, i / size.width));
    return layer(size, csv);
}

TEST(StaggeredMaps, DrawEachTileAtTheBottomLeftOfItsCell) {
    for (const Grid& grid : all_grids()) {
        for (int at = 0; at < 6; ++at) {
            const auto gid_at = [&](int column, int row) { return row * 3 + column == at ? 7 : 0; };
            const Image image = picture_of(grid.map({3, 2}, tileset() + cells_of({3, 2}, gid_at)));
            const auto [x, y] = grid.centre(at % 3, at / 3);
            const int left = static_cast<int>(x) - grid.cell.width / 2,
                      bottom = static_cast<int>(y) + grid.cell.height / 2;
            EXPECT_EQ(image.at(left, bottom - 1).r, 6);
            EXPECT_EQ(image.at(left + 7, bottom - 8).r, 6);
        }
    }
}

TEST(StaggeredMaps, DrawFromTheTopDownWhateverTheRenderOrder) {
    // The first column is the lower one, so it covers the second.
    const Grid grid{{8, 8}, 0, true, true};
    const Image image = picture_of(grid.map({2, 1}, tileset() + layer({2, 1}, "5,9"), R"(renderorder="left-up")"));
    EXPECT_EQ(image.at(6, 6).r, 4);
}

TEST(StaggeredMaps, AnInfiniteOneKeepsItsShiftAndMovesItsObjects) {
    const std::string chunk =
        R"(<layer><data encoding="csv"><chunk x="-1" y="-1" width="1" height="1">1</chunk></data></layer>)";
    const Draft draft =
        game_of(diamonds.map({1, 1}, named_tiles + chunk + objects(R"(<object type="rat" x="-100" y="-50"/>)"),
                             R"(infinite="1")"))
            .creature("rat", "");
    const auto [x, y] = diamonds.centre(15, 15);
    EXPECT_EQ(collision_at(draft.content(), x, y), Collision::solid);
    const Stage stage(draft);
    EXPECT_EQ(stage[stage.first("rat")].position, (Vec2{412, 78}));
}

TEST(HexagonalMaps, TurnATilesPictureShapesAndCreature) {
    Image arrow({32, 32});
    for (int i = 0; i < 36; ++i) arrow.at(24 + i % 6, 13 + i / 6) = white;
    const std::string set =
        R"(<tileset firstgid="1" tilewidth="32" tileheight="32"><image source="arrow.png"/><tile id="0" type="arrow">)"
        R"(<objectgroup><object x="24" y="13" width="6" height="6"/></objectgroup></tile></tileset>)";
    for (const auto& [flags, degrees] : {std::pair(0U, 0), {2, 60}, {1, 120}, {3, 180}, {8 + 2, 240}, {8 + 1, 300}}) {
        const std::string map = hexagons.map({1, 1}, set + layer({1, 1}, std::to_string(flags << 28 | 1)));
        const Vec2 tip = Vec2{16, 16} + unit_vector(Angle::degrees(degrees)) * 11, tail = Vec2{32, 32} - tip;
        const Image image = picture_of(map, {{"arrow.png", png(arrow)}});
        EXPECT_EQ(image.at(tip.x.floor(), tip.y.floor()), white) << degrees;
        EXPECT_EQ(image.at(tail.x.floor(), tail.y.floor()).a, 0) << degrees;
        Draft draft = game_of(map).file("arrow.png", png(arrow));
        const Content wall = draft.content();
        const Stage stage(draft.creature("arrow", ""));
        EXPECT_EQ(collision_at(wall, tip.x.to_double(), tip.y.to_double()), Collision::solid) << degrees;
        EXPECT_EQ(collision_at(wall, tail.x.to_double(), tail.y.to_double()), Collision::empty) << degrees;
        EXPECT_NEAR(stage[stage.first("arrow")].facing.in_degrees(), degrees, 0.1);
    }
}

TEST(StaggeredMaps, ASolidTileBlocksWithItsDiamondOrHexagon) {
    constexpr Size size{5, 6};
    std::mt19937 chance(1);
    for (const Grid& grid : all_grids()) {
        std::vector<int> below, above;
        for (int i = 0; i < size.width * size.height; ++i) {
            below.push_back(chance() % 2 == 0 ? 1 : 2);
            above.push_back(chance() % 2 == 0 ? 0 : 1 + static_cast<int>(chance() % 4));
        }
        const auto layer_of = [&](const std::vector<int>& gids) {
            return cells_of(size, [&](int column, int row) { return gids[row * size.width + column]; });
        };
        const Content content = game_of(grid.map(size, named_tiles + layer_of(below) + layer_of(above))).content();
        for (int i = 0; i < 3000; ++i) {
            const int at = i % (size.width * size.height), column = at % size.width, row = at / size.width;
            const auto near = [&](double middle, int extent) {
                return middle + (static_cast<double>(chance() % 1000) / 1000 - 0.5) * extent;
            };
            const double x = near(grid.centre(column, row).first, grid.cell.width),
                         y = near(grid.centre(column, row).second, grid.cell.height);
            if (grid.reach(column, row, x, y) > 0.99) continue;
            // Grass means nothing, so it leaves the wall below it. The other tiles replace that.
            const int gid = above[at] == 0 || above[at] == 2 ? below[at] : above[at];
            ASSERT_EQ(collision_at(content, x, y), gid == 1   ? Collision::solid
                                                   : gid == 4 ? Collision::hazard
                                                              : Collision::empty)
                << grid.map(size, "") << " at " << x << ", " << y;
        }
    }
}

TEST(StaggeredMaps, TheInsideOfAWallIsWholeTiles) {
    for (const Grid& grid : all_grids()) {
        const Content content =
            game_of(grid.map({12, 12}, named_tiles + cells_of({12, 12}, [](int, int) { return 1; }))).content();
        const Game& game = model::game_of(content);
        const Level& level = game.package.levels.front();
        const int margin = std::max(grid.cell.width, grid.cell.height) / 2 / game.tile_size + 2;
        for (int y = margin; y < level.size_in_tiles.height - margin; ++y) {
            for (int x = margin; x < level.size_in_tiles.width - margin; ++x) {
                const Tile& tile = game.package.tiles[level.cells[y * level.size_in_tiles.width + x]];
                ASSERT_TRUE(tile.collision == Collision::solid && tile.shape.empty())
                    << grid.map({}, "") << x << ", " << y;
            }
        }
    }
}

TEST(StaggeredMaps, ACellsCentreHasItsNameAndItsCreature) {
    for (const Grid& grid : all_grids()) {
        const auto [x, y] = grid.centre(1, 2);
        const auto around = [](int inner, int outer) {
            return cells_of({4, 5}, [=](int column, int row) { return column == 1 && row == 2 ? inner : outer; });
        };
        Stage stage(
            game_of(grid.map({4, 5}, named_tiles + around(2, 1) + around(5, 0)))
                .creature("rat", "body.size = [2, 2]\nvars.n = 0\ndo = ['n = 1 if tile_at(position) == grass']"));
        stage.run();
        EXPECT_EQ(stage[stage.first("rat")].position, (Vec2{static_cast<int>(x), static_cast<int>(y)}));
        EXPECT_EQ(stage.number("n", stage.first("rat")), 1) << grid.map({}, "");
    }
}

TEST(StaggeredMaps, AChaserFindsItsWayRoundAWall) {
    constexpr Size size{14, 14};
    for (const Grid& grid : all_grids()) {
        // The wall is two cells thick, and reaches from the top to near the bottom.
        const auto gid_at = [](int column, int row) { return (column == 6 || column == 7) && row < 10 ? 1 : 2; };
        Stage stage(game_of(grid.map(size, named_tiles + cells_of(size, gid_at)))
                        .creature("bait", "team = 'players'\nbody.size = [6, 6]")
                        .creature("rat",
                                  "team = 'monsters'\nbody = { size = [6, 6], speed = 120 }\ndo = "
                                  "['hunt(nearest(players))', 'chase']"));
        const auto centre = [&](int column) {
            return Vec2{static_cast<int>(grid.centre(column, 2).first),
                        static_cast<int>(grid.centre(column, 2).second)};
        };
        stage.spawn("bait", centre(10));
        const CreatureId rat = stage.spawn("rat", centre(3));
        Fixed lowest = 0;
        for (int tick = 0; tick < 900 && stage[rat].position.x < centre(9).x; ++tick) {
            stage.run();
            const Vec2 at = stage[rat].position;
            ASSERT_EQ(collision_at(stage.world.content(), at.x.to_double(), at.y.to_double()), Collision::empty);
            lowest = std::max(lowest, at.y);
        }
        EXPECT_GE(stage[rat].position.x, centre(9).x) << grid.map({}, "");
        EXPECT_GT(lowest.to_double(), grid.centre(6, 9).second) << grid.map({}, "");
    }
}

// A tileset of one tall white picture, which fills a cell of `diamonds` and as much again above it.
std::string tall_tile(const std::string& type) {
    return fmt::format(
        R"(<tileset firstgid="300" tilewidth="32" tileheight="32"><image source="tall.png"/><tile id="0" type="{}"/></tileset>)",
        type);
}

// Whether a large creature at this offset from the centre of the cell (1, 4) is drawn in front of what is in that cell.
bool is_in_front(const std::string& upper_layer, Vec2 offset) {
    constexpr Size size{3, 8};
    Stage stage(game_of(diamonds.map(size, tileset() + cells_of(size, [](int, int) { return 9; }) + upper_layer),
                        "size = [112, 72]")
                    .file("tall.png", png(Image({32, 32}, white)))
                    .file("rat.png", png(Image({60, 60}, black)))
                    .creature("rat", "sprite = { file = 'rat.png', pivot = [30, 30] }\nbody.size = [1, 1]"));
    stage.spawn("rat", Vec2{48, 40} + offset);
    return screenshot(stage.world).at(48, 30) == black;
}

TEST(StaggeredMaps, CreaturesSortWithWallsFloorsAndTileObjects) {
    const std::string cells = cells_of({3, 8}, [](int column, int row) { return column == 1 && row == 4 ? 300 : 0; });
    const std::string raised = R"(<group offsety="-6">)" + cells + "</group>";
    const std::string object = objects(R"(<object gid="300" x="32" y="48"/>)");
    for (const std::string& wall : {cells, raised, object}) {
        EXPECT_FALSE(is_in_front(tall_tile("wall") + wall, {17, -2})) << wall;
        EXPECT_TRUE(is_in_front(tall_tile("wall") + wall, {17, 2})) << wall;
    }
    EXPECT_TRUE(is_in_front(tall_tile("rug") + cells, {0, -7}));
    EXPECT_FALSE(is_in_front(tall_tile("rug") + cells, {0, -10}));
}

TEST(StaggeredMaps, AGameDrawsThemAsRenderDoes) {
    std::mt19937 chance(2);
    for (const Grid& grid : all_grids()) {
        const auto any = [&](int, int) {
            return 1 + static_cast<int>(chance() % 2) + 8 * static_cast<int>(chance() % 2);
        };
        const std::string map = grid.map({4, 4}, named_tiles + cells_of({4, 4}, any) + R"(<group offsetx="0">)" +
                                                     cells_of({4, 4}, any) + "</group>");
        const Image expected = picture_of(map);
        const Stage stage(game_of(map, fmt::format("size = [{}, {}]", expected.width, expected.height)));
        const Image shown = screenshot(stage.world);
        for (std::size_t i = 0; i < expected.pixels.size(); ++i) {
            if (expected.pixels[i].a == 0) continue;
            ASSERT_EQ(shown.pixels[i], expected.pixels[i]) << grid.map({}, "") << i;
        }
    }
}

TEST(StaggeredMaps, ATileObjectBlocksTheCellThatItStandsOn) {
    const Content content =
        game_of(diamonds.map({3, 8}, tall_tile("wall") + objects(R"(<object gid="300" x="32" y="48"/>)")))
            .file("tall.png", png(Image({32, 32}, white)))
            .content();
    EXPECT_EQ(collision_at(content, 48, 33), Collision::solid);
    EXPECT_EQ(collision_at(content, 34, 40), Collision::solid);
    EXPECT_EQ(collision_at(content, 34, 46), Collision::empty);
    EXPECT_EQ(collision_at(content, 48, 30), Collision::empty);
}

TEST(StaggeredMaps, RefuseByNameWhatNeedsSquareCells) {
    const std::string map = hexagons.map({2, 2}, named_tiles + layer({2, 2}, "1,2,2,5"));
    const auto errors = [&](const std::string& keys, const std::string& rat = "") {
        return game_of(map, keys).creature("rat", rat).errors();
    };
    EXPECT_EQ(errors(""), "");
    EXPECT_EQ(errors("view = 'side'"), "");
    EXPECT_THAT(errors("", "body.kind = 'grid'"),
                HasSubstr(R"(game.toml:1: "a.tmx" is a hexagonal map, where a grid body cannot move; give rat)"));
    EXPECT_THAT(errors("grid = true", "do = ['wander']"), HasSubstr("a grid body cannot move"));
    EXPECT_THAT(errors("view = 'isometric'"), HasSubstr("hexagonal, and cannot be shown in the isometric view"));
    EXPECT_THAT(errors("view = 'first-person'"), HasSubstr("cannot be shown in the first-person view"));
    EXPECT_THAT(errors("stamps.hut = 'a.tmx'"), HasSubstr("cannot be a stamp or a room"));
    EXPECT_THAT(errors("legend.wall = { tile = 'solid', sprite = 'sheet.png' }"),
                HasSubstr("is not drawn in a hexagonal map"));
    EXPECT_THAT(errors("", "\ndo = ['set_tile(position, empty)']"),
                HasSubstr("rat.toml:2: warning: in a hexagonal map, set_tile"));
    EXPECT_THAT(said_of(Grid{{1, 8}}.map({1, 1}, "")), HasSubstr("at least 2 pixels"));
}

}  // namespace
}  // namespace bestiary::test

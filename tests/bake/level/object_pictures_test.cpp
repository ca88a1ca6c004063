// Tests that the tiles of LDtk entities and Tiled objects are drawn wherever the game has no art of its own for them.
#include <fmt/format.h>

#include "maps.h"

namespace bestiary::test {
namespace {

using testing::HasSubstr;
using Rows = std::vector<std::string>;

// Its corners are red, its sides green and its middle blue.
const Rows frame_tile{"rgr", "gbg", "rgr"};
// No two of its rows or columns are alike.
const Rows flag_tile{"rg", "bb"};

std::string entity(const std::string& name, Rect bounds, const Rows& tile, const std::string& members = "") {
    return fmt::format(R"({{"__identifier": "{}", "defUid": 3, "px": [{}, {}], "width": {}, "height": {}, {}
        "__tile": {{"tilesetUid": 2, "x": 0, "y": 0, "w": {}, "h": {}}}}})",
                       name, bounds.x, bounds.y, bounds.width, bounds.height, members, tile.front().size(),
                       tile.size());
}

// A game with one level of 16 by 16 pixels, on a black background.
Draft with_entities(const std::string& entities, const Rows& tile, const std::string& def = "",
                    const std::string& keys = "", const std::string& image = R"("icons.png")") {
    return Draft()
        .game("levels = ['a.ldtk']\nsize = [16, 16]\ntile = 8\nbackground = '#000000'\n" + keys)
        .file("icons.png", png(picture(tile)))
        .file("a.ldtk",
              fmt::format(R"({{"defs": {{"layers": [{{"uid": 1}}], "entities": [{{{} "uid": 3}}], "tilesets": [
            {{"uid": 2, "relPath": {}}}, {{"uid": 4, "relPath": "sheet.png", "tileGridSize": 8}}]}},
            "levels": [{{"identifier": "One", "pxWid": 16, "pxHei": 16, "layerInstances": [
            {{"__identifier": "Things", "__type": "Entities", "layerDefUid": 1, "__gridSize": 8, "entityInstances": [{}]}},
            {{"__identifier": "Look", "__type": "Tiles", "layerDefUid": 1, "__gridSize": 8, "__tilesetDefUid": 4,
            "gridTiles": [{{"px": [8, 8], "src": [0, 0], "a": 0.01}}]}}]}}]}})",
                          def, image, entities));
}

// Returns the top left of the picture, with "." for black and "?" for any colour but red, green and blue.
Rows corner_of(const World& world, Size size) {
    const Image image = screenshot(world);
    Rows rows(static_cast<std::size_t>(size.height));
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const Color at = image.at(x, y);
            rows[y] += at == red ? 'r' : at == green ? 'g' : at == blue ? 'b' : at == Color{0, 0, 0, 255} ? '.' : '?';
        }
    }
    return rows;
}

Rows corner_of(const Draft& draft, Size size) { return corner_of(World(draft.content()), size); }

TEST(EntityTiles, EachRenderModeFitsTheTileAsLdtkDoes) {
    struct Case {
        std::string mode;
        Rows tile;
        Size size;
        Rows shown;
    };
    for (const auto& [mode, tile, size, shown] : std::vector<Case>{
             {"Stretch", flag_tile, {4, 2}, {"rrgg..", "bbbb..", "......"}},
             {"FitInside", flag_tile, {6, 4}, {"..rrgg", "..rrgg", "..bbbb"}},
             {"Cover", flag_tile, {4, 2}, {"rrgg..", "rrgg..", "......"}},
             {"Repeat", flag_tile, {5, 3}, {"rgrgr.", "bbbbb.", "rgrgr."}},
             {"FullSizeCropped", frame_tile, {2, 2}, {"gr....", "bg....", "......"}},
             {"FullSizeUncropped", frame_tile, {4, 2}, {".rgr..", ".gbg..", ".rgr.."}},
             {"NineSlice", frame_tile, {5, 3}, {"rgggr.", "gbbbg.", "rgggr."}},
         }) {
        SCOPED_TRACE(mode);
        const std::string def = fmt::format(R"("tileRenderMode": "{}", "nineSliceBorders": [1, 1, 1, 1],)", mode);
        // The pivot is at the top right corner.
        const auto placed = [&](const char* name, const Rows& art, Size area) {
            return entity(name, {area.width, 0, area.width, area.height}, art, R"("__pivot": [1, 0],)");
        };
        EXPECT_EQ(corner_of(with_entities(placed("Ladder", tile, size), tile, def), {6, 3}), shown);
        EXPECT_EQ(corner_of(with_entities(placed("Plant", tile, size), tile, def), {6, 3}), shown);
        if (size.width % 2 != 0) continue;
        EXPECT_EQ(corner_of(with_entities(placed("Bat", tile, size), tile, def).creature("bat", ""), {6, 3}), shown);
    }
}

TEST(EntityTiles, TheGamesOwnArtComesFirstAndAnEmptyEntityIsNotDrawn) {
    const auto drawn_with = [](const std::string& keys, const std::string& bat = "") {
        Draft draft = with_entities(entity("Bat", {0, 0, 8, 8}, {"r"}), {"r"}, "", keys);
        return corner_of(draft.file("own.png", png(Image({2, 2}, blue))).creature("bat", bat), {8, 8});
    };
    const auto count = [](const Rows& rows, char color) {
        return std::ranges::count(fmt::format("{}", fmt::join(rows, "")), color);
    };
    EXPECT_EQ(count(drawn_with(""), 'r'), 64);
    EXPECT_EQ(count(drawn_with("legend.Bat = 'empty'"), '.'), 64);
    for (const Rows& rows :
         {drawn_with("", "sprite = 'own.png'"), drawn_with("legend.Bat = { tile = 'ladder', sprite = 'own.png' }")}) {
        EXPECT_EQ(count(rows, 'r'), 0);
        EXPECT_EQ(count(rows, 'b'), 4);
    }
    // The colour of a stock creature's box does not stain its picture.
    EXPECT_EQ(count(drawn_with("legend.Bat = 'doorway'"), 'r'), 64);
}

TEST(EntityTiles, ALadderWhoseTileIsMissingIsDrawnAsAPlainLadderAlsoFromABundle) {
    const std::string ladder = entity("Ladder", {0, 0, 8, 8}, {"r"});
    const Rows plain = corner_of(
        Draft().level({"H.", ".."}, "size = [16, 16]\ntile = 8\nbackground = '#000000'", "H = 'ladder'"), {8, 8});
    ASSERT_THAT(plain.front(), HasSubstr("?"));
    const Draft built_in = with_entities(ladder, {"r"}, "", "", "null");
    EXPECT_EQ(built_in.errors(), "");
    EXPECT_EQ(corner_of(built_in, {8, 8}), plain);
    const Content loaded = load_bundle(make_bundle(built_in.content()).or_exit(), "a").or_exit();
    EXPECT_EQ(corner_of(World(loaded), {8, 8}), plain);

    const Draft not_shipped = with_entities(ladder, {"r"}, "", "", R"("gone.png")");
    EXPECT_THAT(not_shipped.errors(), HasSubstr("warning: the tiles of some entities are not drawn"));
    EXPECT_EQ(corner_of(not_shipped, {8, 8}), plain);
    // An entity that never had a tile is an invisible wall on purpose.
    const std::string bare = R"({"__identifier": "Solid", "px": [0, 0]})";
    EXPECT_EQ(corner_of(with_entities(bare, {"r"}), {8, 8}), Rows(8, "........"));
}

TEST(EntityTiles, APictureFollowsItsCreatureAndChangesNothingInPlay) {
    const auto game = [](const std::string& image) {
        return with_entities(entity("Bat", {0, 0, 2, 2}, flag_tile), flag_tile, "", "", image)
            .creature("bat",
                      "team = 'bats'\nbody.size = [2, 2]\non.press.left = ['position = point(3, 1); facing = 180']");
    };
    Stage stage(load_bundle(make_bundle(game(R"("icons.png")").content()).or_exit(), "a").or_exit()),
        plain(game("null"));
    EXPECT_EQ(corner_of(stage.world, {4, 2}), (Rows{"rg..", "bb.."}));
    for (Stage* each : {&stage, &plain}) {
        each->press(Action::left);
        each->run(2);
    }
    EXPECT_EQ(corner_of(stage.world, {4, 2}), (Rows{"..gr", "..bb"}));
    EXPECT_EQ(stage.world.hash(), plain.world.hash());
}

TEST(EntityTiles, APictureCanHaveAnOutline) {
    const Draft draft = with_entities(entity("Bat", {1, 1, 2, 2}, {"r"}), {"r"}).creature("bat", "outline = '#0000ff'");
    EXPECT_EQ(corner_of(draft, {5, 2}).back(), "brrb.");
}

TEST(EntityTiles, RenderLeavesThemOutAsLdtksExportDoes) {
    const Draft draft = with_entities(entity("Plant", {0, 0, 8, 8}, {"r"}), {"r"});
    const Files files(draft.source().files.begin(), draft.source().files.end());
    EXPECT_EQ(drawn("a.ldtk", files).or_exit().at(0, 0).a, 0);
}

TEST(TileObjects, ACreatureWithoutArtWearsItsOwnTileAndASpawnedOneTheFirstOfItsKind) {
    const std::string coins =
        R"(<tile id="2" type="coin"/><tile id="4" type="coin"/><tile id="6" type="coin"><animation>
        <frame tileid="6" duration="100"/><frame tileid="7" duration="100"/></animation></tile>)";
    const Size row{5, 1};
    Stage stage(game_of(tmx(row, tileset(coins) + layer(row, "3,0,0,0,0") +
                                     objects(R"(<object gid="5" x="8" y="8"/><object gid="7" x="16" y="8"/>
                                                <object gid="2147483651" x="24" y="8"/>)")),
                        "size = [40, 8]\nenter = ['spawn(coin, at = point(36, 4))']")
                    .creature("coin", ""));
    stage.run();
    EXPECT_EQ(stage.count("coin"), 5);
    EXPECT_THAT(tiles_in(screenshot(stage.world)), testing::ElementsAre(3, 5, 7, 3, 3));
    stage.run(6);
    EXPECT_THAT(tiles_in(screenshot(stage.world)), testing::ElementsAre(3, 5, 8, 3, 3));
    // A flipped tile needs no kind of its own.
    EXPECT_EQ(model::game_of(stage.world.content()).package.creatures.size(), 3);
}

}  // namespace
}  // namespace bestiary::test

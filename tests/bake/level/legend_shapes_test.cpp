// The legend's `shape`, and how shapes are stored, reloaded, drawn and checked.
#include <bestiary/save.h>
#include <bestiary/tools/playable.h>

#include "core/compression.h"
#include "core/files.h"
#include "history/recording/content_hash.h"
#include "history/save/fields.h"
#include "language/compile.h"
#include "maps.h"
#include "model/bundle/check.h"
#include "sim/state/simulation.h"
#include "sim/systems/tiles.h"

namespace bestiary::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Rows = std::vector<std::string>;

const std::string ramp = "r = { tile = 'solid', shape = [[0, 16], [16, 8], [16, 16]] }\n";

// The entry `b`, a solid box within its tile.
std::string box_entry(int left, int top, int right, int bottom) {
    return fmt::format("b = {{ tile = 'solid', shape = [[{0}, {1}], [{2}, {1}], [{2}, {3}], [{0}, {3}]] }}\n", left,
                       top, right, bottom);
}

TEST(LegendShapes, GiveATextLevelsTilesTheirPieces) {
    const Content content =
        Draft()
            .level({"rsb"}, "",
                   ramp + "s = { tile = 'one-way', shape = [[16, 4], [0, 6]] }\n" + box_entry(0, 0, 16, 16))
            .content();
    EXPECT_THAT(pieces_of(content, 0), ElementsAre(Trapezoid{0, 16, 16, 8, 16, 16}));
    EXPECT_THAT(pieces_of(content, 1), ElementsAre(Trapezoid{0, 16, 6, 4, 6, 4, Collision::one_way}));
    EXPECT_THAT(pieces_of(content, 2), ElementsAre());
}

TEST(LegendShapes, AreStretchedAndFlippedInAMapAndBeatDrawnShapes) {
    const std::string set =
        tileset(R"(<tile id="0" type="b"><objectgroup><object width="8" height="8"/></objectgroup></tile>)");
    const std::string keys = "tile = 4\nlegend." + box_entry(2, 0, 4, 2), tiles = layer({2, 1}, "1,2147483649");
    EXPECT_EQ(shapes_of(game_of(tmx({2, 1}, set + tiles), keys), 4), ".##.|....");
    EXPECT_EQ(shapes_of(game_of(tmx({2, 1}, set + tiles, R"(orientation="isometric" tilewidth="16")"), keys), 4),
              ".#..|..#.");
}

TEST(LegendShapes, MistakesNameTheirLine) {
    const auto errors = [](const std::string& entry, const std::string& keys = "") {
        return Draft().level({"r"}, keys, "r = { " + entry + " }").errors();
    };
    for (const char* shape : {"3", "[0, 16]", "[[0, 16]]", "[[0, 0], [1, 2, 3]]", "[[0, 0], ['a', 1]]"})
        EXPECT_THAT(errors(fmt::format("tile = 'solid', shape = {}", shape)),
                    HasSubstr(R"(game.toml:5: "shape" must be a list of 2 to 64 points)"));
    EXPECT_THAT(errors("tile = 'solid', shape = [[0, 0], [17.5, 2]]"),
                HasSubstr(R"(game.toml:5: the point [17.5, 2] of "shape" is outside the tile)"));
    EXPECT_THAT(errors("shape = [[0, 0], [8, 2]]"), HasSubstr(R"(game.toml:5: an entry with a "shape" needs tile =)"));
    EXPECT_THAT(errors("tile = 'solid', shape = [[0, 0], [4, 4], [8, 8]]"),
                HasSubstr(R"(game.toml:5: this "shape" has no area)"));
    EXPECT_THAT(errors("tile = 'solid', shape = [[0, 0], [8, 2]]", "view = 'first-person'"),
                HasSubstr("game.toml:5: warning: the first-person view keeps to whole tiles"));
}

TEST(LegendShapes, SetTilePlacesANamedShapeAndAWholeTileForAType) {
    Stage stage(Draft()
                    .file("a.txt", "...\n...\n")
                    .game("levels = ['a.txt']\ndo = ['set_tile(point(20, 1), solid); set_tile(point(20, 20), "
                          "ramp)']\n[legend]\n" +
                          ramp + "s = { like = 'r', name = 'ramp' }"));
    stage.run();
    EXPECT_NEAR(stage.world.cast_ray({0, 1}, {40, 1}).value().x.to_double(), 16, 0.01);
    EXPECT_NEAR(stage.world.cast_ray({0, 28}, {40, 28}).value().x.to_double(), 24, 0.01);
}

TEST(StoredShapes, SurviveABundleWhichIsRefusedIfAPieceIsMalformed) {
    const Content content = Draft().level({"r"}, "", ramp).content();
    EXPECT_THAT(pieces_of(load_bundle(make_bundle(content).or_exit()).or_exit(), 0),
                ElementsAre(Trapezoid{0, 16, 16, 8, 16, 16}));
    const auto errors_with = [&](const std::vector<Trapezoid>& pieces) {
        Package package = model::game_of(content).package;
        package.tiles.back().shape = pieces;
        return is_valid(package) ? messages(language::compile_game(package, {}).problems()) : "invalid";
    };
    EXPECT_EQ(errors_with({{0, 16, 0, 0, 16, 16}}), "");
    for (const Trapezoid& piece :
         {Trapezoid{-1, 4}, Trapezoid{5, 4}, Trapezoid{0, 4, 3, 0, 2, 0}, Trapezoid{.collision = shaped}})
        EXPECT_EQ(errors_with({piece}), "invalid");
    EXPECT_EQ(errors_with(std::vector<Trapezoid>(257)), "invalid");
    EXPECT_THAT(errors_with({{0, 17}}), HasSubstr("another size of tile"));
}

Draft map_with_post(const std::string& shape) {
    const std::string set =
        tileset(R"(<tile id="0" type="post">)" + properties(property("solid", "bool", "true")) + shape + "</tile>");
    return game_of(
               tmx({4, 2}, set + layer({4, 2}, "1,1,0,0,0,0,0,0") + objects(R"(<object type="rat" x="14" y="6"/>)")),
               "vars.n = 0\ndo = ['n += 1', 'set_tile(point(1, 1), empty); set_tile(point(25, 1), post) if n == 1']")
        .creature("rat", "body.size = [2, 2]\nteam = 'rats'");
}
std::string post_of_width(int width) {
    return fmt::format(R"(<objectgroup><object width="{}" height="8"/></objectgroup>)", width);
}

TEST(StoredShapes, AnEditedShapeChangesTheHashesAndMovesBodiesOutOfIt) {
    const Content narrow = map_with_post(post_of_width(2)).content(), wide = map_with_post(post_of_width(7)).content();
    EXPECT_NE(sim::collision_hash(model::game_of(narrow), 0), sim::collision_hash(model::game_of(wide), 0));
    EXPECT_NE(history::recording::content_hash(model::game_of(narrow).package),
              history::recording::content_hash(model::game_of(wide).package));
    Stage stage(narrow);
    stage.run();
    EXPECT_EQ(stage[stage.first("rat")].position, (Vec2{14, 6}));
    EXPECT_EQ(change_content(stage.world, wide), CarriedOver::by_name);
    EXPECT_EQ(stage[stage.first("rat")].position, (Vec2{16, 6}));
}

TEST(StoredShapes, AGameWithoutThemHasTheHashesThatAReleasedSaveHolds) {
    const std::string folder = SOURCE_DIR "/tests/fixtures/format1/",
                      save = core::read_file(folder + "play.save").or_exit();
    constexpr std::size_t size_at = 12, header_bytes = 28;
    std::string body(core::ByteReader{std::string_view(save).substr(size_at)}.u32(), '\0');
    ASSERT_TRUE(core::inflate_bytes(save.substr(header_bytes), body.data(), body.size()));
    const auto is_saved = [&](std::uint64_t hash) {
        core::ByteWriter bytes;
        bytes.fixed(hash, sizeof hash);
        return body.find(bytes.bytes()) != std::string::npos;
    };
    const Content baked = bestiary::bake({.folder = folder + "game"}).or_exit(),
                  released = load_bundle(core::read_file(folder + "game.bundle").or_exit()).or_exit();
    EXPECT_TRUE(is_saved(sim::collision_hash(model::game_of(baked), 1)));
    EXPECT_TRUE(is_saved(history::recording::content_hash(model::game_of(released).package)));
}

// Release 0.1.0 baked every such tile as a whole one, and its saves have no level notes.
TEST(StoredShapes, ASaveFromWhenTheTilesWereWholeKeepsItsTileChanges) {
    Stage before(map_with_post(""));
    before.run(3);
    const sim::Simulation& sim = sim::simulation_of(before.world);
    const std::string save =
        history::save_file_of(history::encode_fields({.names = history::name_table_of(*sim.game, 0), .state = sim}));
    Stage after(map_with_post(post_of_width(2)));
    EXPECT_EQ(messages(load_save(after.world, save).problems()), "");
    EXPECT_EQ(after.number("n"), 3);
    EXPECT_EQ(after.count("rat"), 1);
    EXPECT_NEAR(after.world.cast_ray({0, 1}, {31, 1}).value().x.to_double(), 8, 0.01);
    EXPECT_NEAR(after.world.cast_ray({11, 1}, {31, 1}).value().x.to_double(), 24, 0.01);
}

TEST(DrawnShapes, APlaceholderFillsItsShapeAndTheOverlayLeavesOutSeams) {
    const Stage stage(Draft().level({"r#b"}, "size = [48, 16]\nbackground = '#000000'", ramp + box_entry(0, 8, 8, 16)));
    const Image plain = screenshot(stage.world), outlined = screenshot(stage.world, {.overlay = true});
    for (int x = 0; x < 48; ++x) {
        for (int y = 0; y < 16; ++y) {
            const bool is_wall = collision_at(stage.world.content(), x + 0.5, y + 0.5) == Collision::solid;
            ASSERT_EQ(plain.at(x, y).r != 0, is_wall) << x << ", " << y;
        }
    }
    const auto is_outlined = [&](int x, int y) { return outlined.at(x, y) == Color{255, 0, 255, 255}; };
    EXPECT_TRUE(is_outlined(8, 12) && is_outlined(16, 4) && is_outlined(31, 4) && is_outlined(35, 8) &&
                is_outlined(39, 12));
    for (const int x : {15, 16, 31, 32}) EXPECT_FALSE(is_outlined(x, 12)) << x;
}

TEST(DrawnShapes, TheOverlayOutlinesOneThatARulePlacesInALevelOfWholeTiles) {
    Stage stage(Draft().level({".#."}, "size = [48, 16]\ndo = ['set_tile(point(8, 8), ramp)']",
                              ramp + "s = { like = 'r', name = 'ramp' }"));
    stage.run();
    EXPECT_EQ(screenshot(stage.world, {.overlay = true}).at(8, 12), (Color{255, 0, 255, 255}));
}

TEST(DrawnShapes, TheMinimapShowsThemBetweenFloorAndWall) {
    // Returns all the values of red in the corner of the screen that has the minimap.
    const auto reds_in = [](const std::string& row) {
        Stage stage(Draft().level({row}, "size = [200, 100]\nhud = [{ minimap = 8, at = 'top-left' }]",
                                  "'@' = 'player'\n" + box_entry(4, 4, 12, 12)));
        stage.run();
        const Image image = screenshot(stage.world);
        std::set<int> reds;
        for (int i = 0; i < 40 * 20; ++i) reds.insert(image.at(i % 40, i / 40).r);
        return reds.size();
    };
    EXPECT_EQ(reds_in("@b"), reds_in("@.") + 1);
}

TEST(CheckedShapes, AGapIsOpenExactlyIfTheBodyFits) {
    const Rows rooms{"##########", "#...b....#", "#.@.b..o.#", "#...u....#", "#...g....#", "#...b....#", "##########"};
    for (const int size : {6, 12, 20}) {
        for (const int gap : {size - 2, size}) {
            // The gap is made of the lower end of one tile's shape and the upper end of the next one's.
            const std::string legend = "'@' = 'hero'\no = 'pickup'\n" + box_entry(0, 0, 15, 16) +
                                       fmt::format(
                                           "u = {{ like = 'b', shape = [[0, 0], [15, 0], [15, {0}], [0, {0}]] }}\n"
                                           "g = {{ like = 'b', shape = [[0, {1}], [15, {1}], [15, 16], [0, 16]] }}\n",
                                           16 - gap / 2, gap / 2);
            const Draft draft = Draft()
                                    .level(rooms, "", legend)
                                    .creature("hero", fmt::format("like = 'player'\nbody.size = [{0}, {0}]", size));
            EXPECT_EQ(check_playable(draft.content()).empty(), gap == size) << size << " through " << gap;
        }
    }
}

TEST(CheckedShapes, APieceOfHazardCanEndTheGame) {
    const auto findings = [](const std::string& type) {
        return messages(check_playable(
            Draft()
                .level({"@...h", "#####"}, "view = 'side'",
                       "'@' = 'hero'\nh = { tile = '" + type + "', shape = [[0, 16], [8, 8], [16, 16]] }")
                .creature("hero", "team = 'players'\ndo = ['steer']")
                .content()));
    };
    EXPECT_THAT(findings("hazard"), HasSubstr("game over never opens"));
    EXPECT_EQ(findings("solid"), "");
}

}  // namespace
}  // namespace bestiary::test

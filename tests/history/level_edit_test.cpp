// Tests what a save or a hot reload keeps when a level's map, or the list of levels, is edited.
#include <random>
#include <regex>

#include <bestiary/save.h>
#include <fmt/format.h>

#include "core/files.h"
#include "history/save/fields.h"
#include "sim/state/simulation.h"
#include "support/stage.h"

namespace bestiary::test {

using namespace history;

namespace {

using Rows = std::vector<std::string>;
using testing::ElementsAre;

enum class Carry : std::uint8_t { hot_reload, save, save_without_level_notes };

// Release 0.1.0 stored no level notes.
std::string save_without_level_notes(const World& world) {
    const Simulation& sim = simulation_of(world);
    return save_file_of(encode_fields({.names = name_table_of(*sim.game, sim.globals.level), .state = sim}));
}

class EditedGame : public testing::TestWithParam<Carry> {
protected:
    World carried(const World& world, const Content& edited) {
        World result(edited);
        if (GetParam() == Carry::hot_reload) {
            result.restore(world.snapshot());
            began_another_level = change_content(result, edited) == CarriedOver::to_another_level;
        } else {
            const Result<Done> loaded =
                load_save(result, GetParam() == Carry::save ? make_save(world) : save_without_level_notes(world));
            EXPECT_TRUE(loaded);
            began_another_level = !loaded.problems().empty();
        }
        return result;
    }

    bool knows_old_levels() const { return GetParam() != Carry::save_without_level_notes; }

    bool began_another_level = false;
};

const auto each_way_to_carry = testing::Values(Carry::hot_reload, Carry::save, Carry::save_without_level_notes);

std::string name_of_way(const testing::TestParamInfo<Carry>& way) {
    return std::array{"HotReload", "Save", "SaveWithoutLevelNotes"}[way.index];
}

Draft with_creatures(Draft draft) {
    return draft.creature("hero", "like = 'player'")
        .creature("coin", "vars = { taken = false, link = 'creature', spot = 'point' }\ndo = ['go(gone) if taken']")
        .creature("guard", "like = 'patroller'\nsenses = { sight = 0, hearing = 0 }");
}

// "@" is the hero, and "c" and "C" are coins. `played` collects the capital ones.
Content text_game(const Rows& rows, const std::string& keys = "") {
    return with_creatures(Draft().level(rows, keys, "'@' = 'hero'\nc = 'coin'\nC = 'coin'\n")).content();
}

Point cell_of(const World& world, CreatureId id) {
    const Vec2 at = world.view(id)->position;
    return {at.x.floor() / 16, (at.y.floor() - 1) / 16};
}

CreatureId hero_of(const World& world) {
    for (const CreatureId id : world.creatures()) {
        if (world.view(id)->kind == "hero") return id;
    }
    return {};
}

// Returns a world in which each "C" has been collected, and puts the hero on the "!".
World played(const Rows& marked, const std::string& keys = "") {
    Rows rows = marked;
    for (std::string& row : rows) std::ranges::replace(row, '!', '.');
    World world(text_game(rows, keys));
    const CreatureId hero = hero_of(world);
    for (const CreatureId id : world.creatures()) {
        if (const Point cell = cell_of(world, id); rows[cell.y][cell.x] == 'C') world.creature(id).set("taken", 1);
    }
    for (int y = 0; y < std::ssize(marked); ++y) {
        const auto x = static_cast<int>(marked[y].find('!'));
        const Point from = cell_of(world, hero);
        if (x >= 0) world.creature(hero).place(world.view(hero)->position + Vec2{x - from.x, y - from.y} * 16);
    }
    world.step();
    world.step();
    return world;
}

// Returns the rows with the hero as "!", each coin that is there as "c", and each one that is gone as "C".
Rows picture_of(const World& world, Rows rows) {
    for (std::string& row : rows) std::ranges::replace(row, 'c', 'C');
    for (std::string& row : rows) std::ranges::replace(row, '!', '.');
    for (const CreatureId id : world.creatures()) {
        const Point cell = cell_of(world, id);
        rows.at(cell.y).at(cell.x) = world.view(id)->kind == "hero" ? '!' : 'c';
    }
    return rows;
}

class EditedMap : public EditedGame {
protected:
    // Both lists of rows use the marks of `played`.
    void expect_carried(const Rows& before, const Rows& after, const std::string& keys = "") {
        Rows rows = after;
        for (std::string& row : rows) std::ranges::replace(row, '!', '.');
        World world = carried(played(before, keys), text_game(rows, keys));
        EXPECT_EQ(picture_of(world, after), after);
        world.step();
        EXPECT_EQ(picture_of(world, after), after);
    }
};

INSTANTIATE_TEST_SUITE_P(, EditedMap, each_way_to_carry, name_of_way);

const Rows room{"#########", "#@.C.c..#", "#..##...#", "#c...!.C#", "#########"};

TEST_P(EditedMap, RowsAndColumnsAtTheEdges) {
    for (const char* view : {"", "view = 'side'\n", "grid = true\n", "view = 'first-person'\n"}) {
        expect_carried(room, {"#########", "#########", "#@.C.c..#", "#..##...#", "#c...!.C#", "#########"}, view);
        expect_carried(room, {"..#########", "..#@.C.c..#", "..#..##...#", "..#c...!.C#", "..#########"}, view);
        expect_carried(room, {"#@.C.c..#", "#..##...#", "#c...!.C#", "#########"}, view);
    }
    expect_carried(room, {"...........", ".#########.", ".#@.C.c..#.", ".#..##...#.", ".#c...!.C#.", ".#########.",
                          "..........."});
    expect_carried(room, {"#########", "#########", "#@.C.c..#", "#..##...#", "#c...!.C#"});
}

TEST_P(EditedMap, RowsAndColumnsInTheMiddle) {
    expect_carried(room, {"#########", "#@.C.c..#", "#.c.....#", "#..##...#", "#c...!.C#", "#########"});
    expect_carried(room, {"#########", "#@.C.c..#", "#c...!.C#", "#########"});
    expect_carried(room, {"#######", "#@Cc..#", "#.#...#", "#c.!.C#", "#######"});
    expect_carried(room, {"###########", "#@..C.c...#", "#.........#", "#...##....#", "#c....!..C#", "###########"});
}

TEST_P(EditedMap, TheWallsShowWhereARowWentAmongRowsWithNoCreature) {
    const Rows shaft{"#@C#", "#..#", "##.#", "#!.#", "#.##", "#..#", "#c.#"};
    expect_carried(shaft, {"#@C#", "#..#", "#..#", "##.#", "#!.#", "#.##", "#..#", "#c.#"});
    expect_carried(shaft, {"#@C#", "#..#", "##.#", "#!.#", "#.##", "#..#", "#..#", "#c.#"});
}

TEST_P(EditedMap, CoinsAddedRemovedAndMovedElsewhere) {
    expect_carried(room, {"#########", "#@cC.c..#", "#..##...#", "#....!.C#", "#########"});
    expect_carried(room, {"#########", "#@...c..#", "#.c##...#", "#c...!.C#", "#########"});
    expect_carried(room, {"#########", "#..c....#", "#@...c..#", "#..##..c#", "#c...!.C#", "#########"});
}

TEST_P(EditedMap, ManyEqualCoinsInALine) {
    const Rows line{"############", "#@.CCCcCcc!#", "############"};
    expect_carried(line, {"#############", "##@.CCCcCcc!#", "#############"});
    expect_carried(line, {"#############", "#@..CCCcCcc!#", "#############"});
    expect_carried(line, {"############", "#@cCCCcCcc!#", "############"});
    expect_carried(line, {"############", "#@..CCcCcc!#", "############"});
    expect_carried(line, {"#############", "##@cCCCcCcc!#", "#############"});
    expect_carried({"@", ".", "C", "C", "c", "C", "!"}, {".", "@", ".", "C", "C", "c", "C", "!"});
}

TEST_P(EditedMap, APlayerInARemovedRowStaysOnItsSideOfTheWall) {
    expect_carried({"#@.C#", "#...#", "#.!.#", "#####", "#.c.#"}, {"#@.C#", "#.!.#", "#####", "#.c.#"});
}

TEST_P(EditedMap, ChangedTilesAndRememberedPointsMoveToo) {
    const std::string keys =
        "vars = { door = 'point', is_shut = false }\nenter = ['door = point(40, 40); set_tile(door, solid)']\n"
        "do = ['is_shut = tile_at(door) == solid']\n";
    World world = carried(played({"@.C.", "....", "....", "c..."}, keys),
                          text_game({".....", ".@.C.", ".....", ".....", ".c..."}, keys));
    world.step();
    EXPECT_EQ(std::get<std::optional<Vec2>>(world.game_variables().at(0).value), (Vec2{56, 56}));
    EXPECT_EQ(world.game().get("is_shut"), 1);
}

TEST_P(EditedMap, RandomInsertionsIntoRandomMaps) {
    std::mt19937 random(1);
    for (int round = 0; round < 40; ++round) {
        Rows before(12, std::string(20, '.'));
        for (std::string& row : before) {
            for (char& cell : row) cell = "cC####.............."[random() % 20];
        }
        before[2][3] = '@';
        before[9][15] = '!';
        Rows after = before;
        for (int edit = 0; edit < 2; ++edit) {
            const std::size_t x = random() % after[0].size(), y = random() % after.size();
            if (random() % 2 == 0) {
                after.insert(after.begin() + static_cast<std::ptrdiff_t>(y), std::string(after[0].size(), '.'));
            } else {
                for (std::string& row : after) row.insert(x, 1, '.');
            }
        }
        SCOPED_TRACE(round);
        expect_carried(before, after);
    }
}

TEST_P(EditedMap, TenThousandCoins) {
    Rows before(100, std::string(100, 'c'));
    for (int i = 0; i < 10'000; i += 7) before[i / 100][i % 100] = 'C';
    before[0].replace(0, 2, "@!");
    Rows after = before;
    after.insert(after.begin() + 50, std::string(100, '.'));
    for (std::string& row : after) row.insert(0, "#");
    expect_carried(before, after);
}

// The map's objects are not aligned to tiles. `right` and `down` move them all, and `gap` moves those below y = 100.
// All three are in pixels.
Content tiled_game(int right, int down, int gap, bool is_reversed) {
    const auto object = [&](int id, const char* type, double x, double y, const std::string& inside = "") {
        return fmt::format("<object id='{}' type='{}' x='{}' y='{}'>{}</object>", id, type, x + right,
                           y + down + (y > 100 ? gap : 0), inside);
    };
    std::vector<std::string> objects{
        object(1, "hero", 27, 25),
        object(2, "coin", 50.5, 37),
        object(3, "coin", 83, 141.25),
        object(4, "coin", 64, 48, "<properties><property name='link' type='object' value='3'/></properties>"),
        object(5, "coin", 117, 150, "<properties><property name='spot' type='object' value='1'/></properties>"),
        object(6, "guard", 201, 43, fmt::format("<polyline points='0,0 0,{}'/>", 120 + gap))};
    if (is_reversed) std::ranges::reverse(objects);
    const std::string map = fmt::format(
        "<map orientation='orthogonal' width='{}' height='{}' tilewidth='16' tileheight='16'><objectgroup>{}"
        "</objectgroup></map>",
        20 + right / 16, 14 + (down + gap) / 16, fmt::join(objects, ""));
    return with_creatures(Draft().game("levels = ['a.tmx']").file("a.tmx", map)).content();
}

TEST_P(EditedMap, ATiledMapResizedAndReordered) {
    World world(tiled_game(0, 0, 0, false));
    const std::vector<CreatureId> ids = world.creatures();
    for (const int taken : {1, 3, 4}) world.creature(ids[taken]).set("taken", 1);
    for (int tick = 0; tick < 10; ++tick) world.step();
    for (const auto& [right, down, gap] : {std::tuple(0, 0, 0), {48, 160, 0}, {-16, -16, 0}, {16, 0, 32}}) {
        const World after = carried(world, tiled_game(right, down, gap, true));
        ASSERT_THAT(after.creatures(), ElementsAre(ids[0], ids[2], ids[5])) << right;
        for (const CreatureId id : after.creatures()) {
            const Vec2 was = world.view(id)->position;
            EXPECT_EQ(after.view(id)->position, (was + Vec2{right, down + (was.y > 100 ? gap : 0)})) << right;
        }
    }
}

// Each of a.txt, b.txt and c.txt has the hero in another place, unless `files` says otherwise.
Content listing(const std::string& levels, const std::map<std::string, std::string>& files = {}) {
    Draft draft =
        with_creatures(Draft().game("legend = { '@' = 'hero', c = 'coin', '#' = 'solid' }\nlevels = " + levels));
    draft.file("a.txt", "@.c").file("b.txt", ".@c").file("c.txt", "c.@");
    for (const auto& [path, text] : files) draft.file(path, text);
    return draft.content();
}

class EditedLevelList : public EditedGame {
protected:
    // Returns -1 if the level was not found.
    int level_after(const Content& before, int level, const Content& after) {
        const World world = carried(World(before, {.level = level}), after);
        return began_another_level ? -1 : world.level();
    }
    int level_after(const std::string& before, int level, const std::string& after) {
        return level_after(listing(before), level, listing(after));
    }
};

INSTANTIATE_TEST_SUITE_P(, EditedLevelList, each_way_to_carry, name_of_way);

TEST_P(EditedLevelList, EqualCopiesOfAMapAreToldApartByTheirNeighbours) {
    EXPECT_EQ(level_after("['a.txt', 'b.txt', 'a.txt']", 2, "['a.txt', 'a.txt', 'b.txt', 'a.txt']"), 3);
    EXPECT_EQ(level_after("['b.txt', 'a.txt', 'c.txt', 'a.txt']", 1, "['a.txt', 'b.txt', 'a.txt', 'c.txt', 'a.txt']"),
              2);
    EXPECT_EQ(level_after("['a.txt', 'b.txt', 'a.txt']", 2, "['b.txt', 'a.txt']"), 1);
    EXPECT_EQ(level_after("['a.txt', 'b.txt', 'a.txt']", 0, "['b.txt', 'a.txt']"), -1);
    EXPECT_EQ(level_after("['a.txt', 'a.txt']", 1, "['a.txt', 'a.txt', 'a.txt']"), 1);
    EXPECT_EQ(level_after(listing("['a.txt', 'b.txt', 'a.txt']"), 2,
                          listing("['a.txt', 'a.txt', 'b.txt', 'a.txt']", {{"a.txt", "@cc"}})),
              3);
}

TEST_P(EditedLevelList, CopiesOfAMapAreToldApartByTheirKeys) {
    std::vector<std::string> keys{"vars.wave = {}", "states.wave{} = {{}}"};
    if (knows_old_levels()) keys.insert(keys.end(), {"background = '#00000{}'", "enter = ['shake({})']"});
    for (const std::string& key : keys) {
        const auto list = [&](const std::vector<int>& waves) {
            std::string levels = "[";
            for (const int wave : waves) levels += "{ map = 'a.txt', " + fmt::format(fmt::runtime(key), wave) + " },";
            return levels + "]";
        };
        EXPECT_EQ(level_after(list({1, 2}), 1, list({3, 1, 2})), 2) << key;
        EXPECT_EQ(level_after(list({1, 2}), 0, list({3, 1, 2})), 1) << key;
        EXPECT_EQ(level_after(list({1, 2}), 1, list({2, 1})), 0) << key;
        EXPECT_EQ(level_after(list({1, 2}), 1, list({1, 4})), 1) << key;
        EXPECT_EQ(level_after(list({1, 2, 3}), 1, list({1, 3})), -1) << key;
    }
}

TEST_P(EditedLevelList, CopiesOfAMapAreToldApartByTheirMusic) {
    const std::string wav = read_file(SOURCE_DIR "/tests/fixtures/format1/game/sounds/coin.wav").or_exit();
    const auto game = [&](const std::vector<std::string>& tunes) {
        std::string levels = "[";
        for (const std::string& tune : tunes) levels += "{ map = 'a.txt', music = '" + tune + "' },";
        return listing(levels + "]", {{"sounds/day.wav", wav}, {"sounds/dusk.wav", wav}, {"sounds/night.wav", wav}});
    };
    EXPECT_EQ(level_after(game({"day", "night"}), 1, game({"day", "dusk", "night"})), 2);
    EXPECT_EQ(level_after(game({"day", "day"}), 1, game({"day", "night"})), 1);
}

TEST_P(EditedLevelList, ALevelWithAFileOfItsOwnIsKnownByThatAfterAnEdit) {
    const auto files = [](int night) {
        return std::map<std::string, std::string>{
            {"day.toml", "map = 'a.txt'\nvars.day = 1"},
            {"dusk.toml", "map = 'a.txt'\nvars.dusk = 1"},
            {"night.toml", "map = 'a.txt'\nvars.night = " + std::to_string(night)}};
    };
    EXPECT_EQ(level_after(listing("['day.toml', 'night.toml']", files(1)), 1,
                          listing("['day.toml', 'dusk.toml', 'night.toml']", files(knows_old_levels() ? 2 : 1))),
              2);
}

TEST_P(EditedLevelList, ARenamedMapIsKnownByItsLayout) {
    const Content before = listing("['a.txt', 'b.txt']");
    EXPECT_EQ(level_after(before, 1, listing("['d.txt', 'c.txt', 'a.txt']", {{"d.txt", ".@c"}})), 0);
    EXPECT_EQ(level_after(before, 1, listing("['a.txt', 'b.txt', 'c.txt']", {{"b.txt", "c#@"}, {"c.txt", ".@c"}})), 2);
    EXPECT_EQ(level_after(before, 1, listing("['a.txt', 'd.txt']", {{"d.txt", "#@c"}})), -1);
    if (!knows_old_levels()) return;
    EXPECT_EQ(level_after(before, 1, listing("['a.txt', 'd.txt']", {{"d.txt", "c@c"}})), 1);
    // The other level was already identical before the edit, so it must not be taken for a renamed copy.
    EXPECT_EQ(level_after(listing("['a.txt', 'b.txt']", {{"a.txt", ".@c"}}), 1,
                          listing("['a.txt', 'b.txt']", {{"a.txt", ".@c"}, {"b.txt", "c@c"}})),
              1);
}

TEST_P(EditedLevelList, LevelsOfAnLdtkProject) {
    const auto project = [](const std::string& levels, const std::string& hall = "Hall",
                            const std::string& furnace = "Furnace") {
        GameSource source{.folder = SOURCE_DIR "/examples/levels/ldtk"};
        const auto edited = [&](const char* file, const char* pattern, const std::string& text) {
            if (!source.files.contains(file)) source.files[file] = read_file(source.folder / file).or_exit();
            source.files[file] = std::regex_replace(source.files[file], std::regex(pattern), text);
        };
        edited("game.toml", "levels = .*", "levels = " + levels);
        edited("keep.ldtk", "\"Hall\"", "\"<hall>\"");
        edited("keep.ldtk", "\"Furnace\"", '"' + furnace + '"');
        edited("keep.ldtk", "<hall>", hall);
        return bake(source).or_exit();
    };
    const Content whole = project("['keep.ldtk']");
    EXPECT_EQ(level_after(whole, 1, project("['keep.ldtk#Furnace', 'keep.ldtk']")), 2);
    EXPECT_EQ(level_after(whole, 1, project("['keep.ldtk#Oven', 'keep.ldtk#Hall']", "Hall", "Oven")), 0);
    EXPECT_EQ(level_after(whole, 1, project("['keep.ldtk']", "Furnace", "Hall")), 1);
}

TEST(LevelNotes, ListsThatDoNotFitTheNameTableAreLeftOut) {
    const Content content = text_game({"@.c"});
    const NameTable name_table = name_table_of(game_of(content), 0);
    const auto read_back = [&](const LevelNotes& notes) {
        LevelNotes read = decode_fields(encode_fields({.notes = notes})).value().notes;
        drop_invalid_notes(read, name_table, {});
        return std::vector{read.fingerprints.size(), read.cells.size(), read.starts.size()};
    };
    EXPECT_THAT(read_back(level_notes_of(simulation_of(World(content)))), ElementsAre(1, 3, 2));
    EXPECT_THAT(read_back({{.cells = {0, 0}, .starts = {{}}}, {{}, {}}}), ElementsAre(0, 0, 0));
    EXPECT_THAT(read_back({{.cells = {0, 900, 0}}}), ElementsAre(0, 0, 0));
}

}  // namespace
}  // namespace bestiary::test

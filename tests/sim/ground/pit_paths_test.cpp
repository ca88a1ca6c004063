// Paths round pits, in games with height.
#include <cstdlib>

#include <fmt/core.h>

#include <bestiary/save.h>

#include "sim/ground/shaped_level.h"
#include "sim/navigation/direction_table.h"

namespace bestiary::test {
namespace {

using Rows = std::vector<std::string>;

const std::string pit_legend =
    "O = { tile = 'hazard', name = 'pit' }\nf = { tile = 'empty', name = 'floor' }\n"
    "s = { tile = 'hazard', shape = [[0, 0], [16, 0], [0, 16]] }";

// The walker goes 2 pixels a tick, and counts the ticks in which it is blocked. The ball gives the game height.
Draft pit_walker(const std::string& action, const std::string& keys = "", Spot size = {12, 12}) {
    return Draft()
        .creature("ball", "z = 1")
        .creature("mark", "team = 'players'\nbody = { size = [2, 2], kind = 'free', gravity = 0 }")
        .creature("walker", fmt::format("team = 'foes'\nbody.size = [{}, {}]\nbody.speed = 120\n{}\nvars.stops = 0\n"
                                        "start = 'walk'\nstates.there = {{}}\nstates.walk = {{ go = ['there if "
                                        "arrived'], do = ['stops += 1 if blocked', '{}'] }}",
                                        size.x, size.y, keys, action));
}

// A walker that sets out for a mark.
struct Crossing : Stage {
    CreatureId walker;

    explicit Crossing(const Content& content, Vec2 start = {24, 24}, Vec2 goal = {168, 24}) : Stage(content) {
        spawn("mark", goal);
        walker = spawn("walker", start);
    }

    CreatureView view() const { return (*this)[walker]; }
    Number stops() const { return number("stops", walker); }
    bool arrives(int ticks = 300) {
        for (; ticks > 0 && view().state != "there"; --ticks) run();
        return view().state == "there" && view().health > 0;
    }
};

struct PitCase {
    const char* name;
    const char* action;  // An errand has a search of its own, and a chase follows a shared field.
    const char* keys;
    char corner;  // A shaped tile here puts free bodies on the fine grid.
};

void PrintTo(const PitCase& given, std::ostream* out) { *out << given.name; }  // NOLINT(readability-identifier-naming)

class PitPaths : public testing::TestWithParam<PitCase> {
protected:
    static Draft walker(const std::string& keys = "") { return pit_walker(GetParam().action, keys); }

    // A level with no walls. A trench runs down from its top, from x = 80 to 96.
    static Content trench(Draft draft, int length) {
        Rows rows(8, "............");
        for (int y = 0; y < length; ++y) rows[y][5] = 'O';
        rows[7][0] = GetParam().corner;
        return draft.level(rows, GetParam().keys, pit_legend).content();
    }
};

INSTANTIATE_TEST_SUITE_P(, PitPaths,
                         testing::Values(PitCase{"Errand", "move_to(mark)", "", '.'},
                                         PitCase{"Chase", "chase", "", '.'},
                                         PitCase{"FineErrand", "move_to(mark)", "", 's'},
                                         PitCase{"FineChase", "chase", "", 's'},
                                         PitCase{"GridErrand", "move_to(mark)", "grid = true", 's'},
                                         PitCase{"GridChase", "chase", "grid = true", '.'},
                                         PitCase{"IsometricChase", "chase", "view = 'isometric'", '.'}),
                         [](const auto& given) { return given.param.name; });

TEST_P(PitPaths, LeadRoundWithoutStopping) {
    for (const char* keys : {"", "body.acceleration = 600", "do = ['bounce(8) if grounded']"}) {
        Crossing crossing(trench(walker(keys), 6));
        EXPECT_TRUE(crossing.arrives(200)) << keys;
        EXPECT_EQ(crossing.stops(), 0) << keys;
    }
}

TEST_P(PitPaths, AreStraightForBodiesThatFloatOrAreNotWary) {
    for (const char* keys : {"body.gravity = 0", "body.wary = false\non.hazard = ['health = 1']",
                             "enter = ['body.gravity = 0']", "body.through = true\nz = 8\nbody.gravity = 0"}) {
        Crossing crossing(trench(walker(keys), 6));
        EXPECT_TRUE(crossing.arrives(80)) << keys;
        EXPECT_EQ(crossing.view().position.y, 24) << keys;
    }
    Crossing ghost(trench(walker("body.through = true"), 6));
    EXPECT_FALSE(ghost.arrives(100));
    EXPECT_EQ(ghost.view().position.y, 24);
}

TEST_P(PitPaths, DifferBetweenCreaturesOfOneKind) {
    Crossing crossing(trench(walker("enter = ['body.wary = x < 30']\non.hazard = ['health = 1']"), 6));
    const CreatureId bold = crossing.spawn("walker", {56, 24});
    crossing.run(65);
    EXPECT_EQ(crossing[bold].state, "there");
    EXPECT_GT(crossing.view().position.y, 70);
    EXPECT_TRUE(crossing.arrives());
}

TEST_P(PitPaths, EndAtTheEdgeIfThereIsNoWayRound) {
    Crossing crossing(trench(walker(), 8), {24, 88});
    EXPECT_FALSE(crossing.arrives(100));
    const Vec2 end = crossing.view().position;
    const bool is_exact = GetParam().corner == '.' && std::string(GetParam().keys) != "grid = true";
    EXPECT_LE(length(end - Vec2{80, 24}), is_exact ? 1 : 8) << end;
    const Number stops = crossing.stops();
    crossing.run(10);
    EXPECT_EQ(crossing.stops(), stops + 10);
    EXPECT_EQ(crossing.view().position, end);
    EXPECT_EQ(crossing.view().health, 1);
}

TEST_P(PitPaths, LetABlockedCreatureJumpAcrossAndGoOnRoundTheNextPit) {
    const Rows rows{"...O........O...", "...O........O...", "...O........O...", "...O............",
                    GetParam().corner + std::string("..O............")};
    for (const double side : {6, 12, 16}) {
        Crossing crossing(pit_walker(GetParam().action, "do = ['jump if blocked and grounded']", {side, side})
                              .level(rows, GetParam().keys, pit_legend)
                              .content(),
                          {24, 24}, {232, 24});
        EXPECT_TRUE(crossing.arrives()) << side;
        EXPECT_EQ(crossing.ticks_of(Event::Type::jump).size(), 1U) << side;
    }
}

TEST_P(PitPaths, LetACreatureJumpOffGroundThatIsTooNarrowForAnyPath) {
    const Rows rows{"...O.O......", "...O.O......", "...O.O......", GetParam().corner + std::string("..O.O......")};
    Crossing crossing(pit_walker(GetParam().action, "do = ['jump if blocked and grounded']", {30, 30})
                          .level(rows, GetParam().keys, pit_legend)
                          .content(),
                      {72, 24});
    EXPECT_TRUE(crossing.arrives());
}

TEST_P(PitPaths, LetABlockedCreatureJumpOverLowSolidsToo) {
    for (const std::string crates : {"c..", "cc.", "ccc"}) {
        for (const int side : {8, 16}) {
            Rows rows(3, "....." + crates + "....");
            rows[2][0] = GetParam().corner;
            Crossing crossing(
                walker("do = ['jump if blocked and grounded']")
                    .creature("crate", fmt::format("solid = true\nbody = {{ size = [{0}, {0}], height = 12 }}", side))
                    .level(rows, GetParam().keys, pit_legend + "\nc = 'crate'")
                    .content());
            EXPECT_TRUE(crossing.arrives()) << crates << side;
        }
    }
}

TEST_P(PitPaths, LeadOffALowSolidThatHasAWallBehindIt) {
    const Rows rows{".....#......", "....c#......", ".....#......", GetParam().corner + std::string("...........")};
    Crossing crossing(walker("z = 12")
                          .creature("crate", "solid = true\nbody = { size = [16, 16], height = 12 }")
                          .level(rows, GetParam().keys, pit_legend + "\nc = 'crate'")
                          .content(),
                      {72, 24});
    EXPECT_TRUE(crossing.arrives());
}

TEST_P(PitPaths, LeadAPlayerWhoTapsButNotOneWhoSteers) {
    for (const int length : {6, 8}) {
        Stage stage(trench(walker().creature("hero",
                                             "like = 'player'\nbody.size = [12, 12]\n"
                                             "enter = ['goal = point(168, 24)']"),
                           length));
        const CreatureId hero = stage.spawn("hero", {24, 24});
        stage.run(300);
        ASSERT_TRUE(stage.world.alive(hero)) << length;
        EXPECT_EQ(stage[hero].health, 5) << length;
        EXPECT_EQ(stage[hero].position.x > 160, length == 6) << length;
        stage.world.creature(hero).place({56, 24});
        stage.hold(Action::right, 40);
        EXPECT_FALSE(stage.world.alive(hero) && stage[hero].health > 0) << length;
    }
}

TEST(Momentum, DoesNotSwingAWalkerToAndFroPastANarrowGap) {
    const std::string posts =
        "a = { tile = 'solid', shape = [[6, 0], [11, 0], [11, 7], [6, 7]] }\n"
        "b = { tile = 'solid', shape = [[6, 4], [11, 4], [11, 16], [6, 16]] }\n"
        "w = { tile = 'solid', shape = [[6, 0], [11, 0], [11, 16], [6, 16]] }";
    for (const std::string wall : {"wwwwabwwwww", "#####.#####"}) {
        Rows rows(wall.size(), std::string(20, '.'));
        for (std::size_t y = 0; y < rows.size(); ++y) rows[y][9] = wall[y];
        for (const char* action : {"chase", "move_to(mark)"}) {
            const Content content = pit_walker(action, "body.acceleration = 500\nenter = ['body.speed = 300']")
                                        .level(rows, "", posts)
                                        .content();
            for (const int x : {30, 80, 130}) {
                Crossing crossing(content, {x, 160}, {290, 20});
                int ticks = 0;
                for (; ticks < 600 && crossing.view().position.x < 170; ++ticks) crossing.run();
                EXPECT_LT(ticks, 130) << wall << ", " << action << " from " << x;
            }
        }
    }
}

TEST_P(PitPaths, LeadACrowdOverABridge) {
    Rows rows(8, ".....OO.........");
    rows[6] = "................";
    rows[7][0] = GetParam().corner;
    Crossing crossing(
        walker()
            .creature("walker", fmt::format("team = 'foes'\nbody = {{ size = [10, 10], speed = 120 }}\ndo = ['{}']",
                                            GetParam().action))
            .level(rows, GetParam().keys, pit_legend)
            .content(),
        {24, 24}, {216, 24});
    for (int i = 0; i < 20; ++i) crossing.spawn("walker", {8 + i % 4 * 16, 8 + i / 4 * 16});
    crossing.run(400);
    EXPECT_EQ(crossing.count("walker"), 21);
    for (const CreatureId id : crossing.world.creatures()) {
        EXPECT_GT(crossing[id].position.x, 112);
        EXPECT_EQ(crossing[id].health, 1);
    }
}

TEST(PitMistakes, SuggestTheRightWords) {
    using testing::HasSubstr;
    EXPECT_THAT(Draft().level({"p"}, "", "p = 'pit'").errors(), HasSubstr(R"(did you mean "hazard"?)"));
    EXPECT_THAT(Draft().level({"p"}, "", "p = { tile = 'pit' }").errors(), HasSubstr("hazard"));
    EXPECT_THAT(Draft().creature("a", "states.a.hit.launch = 8").errors(), HasSubstr(R"(did you mean "bounce"?)"));
    EXPECT_THAT(Draft().creature("a", "do = ['set_tile(position, r)']").level({"r"}, "", "r = 'hazard'").errors(),
                HasSubstr("to use an entry of the legend, give it a name"));
}

TEST_P(PitPaths, FollowTilesThatChange) {
    Crossing crossing(trench(walker()
                                 .creature("builder", "states.go.enter = ['set_tile(point(88, 104), floor)']")
                                 .creature("wrecker", "states.go.enter = ['set_tile(point(88, 104), pit)']"),
                             8));
    EXPECT_FALSE(crossing.arrives(60));
    crossing.spawn("builder");
    EXPECT_TRUE(crossing.arrives());
    crossing.walker = crossing.spawn("walker", {24, 24});
    crossing.run(20);
    EXPECT_GT(crossing.view().position.y, 40);
    crossing.spawn("wrecker");
    EXPECT_FALSE(crossing.arrives(100));
    EXPECT_LE(length(crossing.view().position - Vec2{80, 24}), 8);
    EXPECT_GT(crossing.stops(), 0);
}

TEST_P(PitPaths, FollowAnEditOfTheLevelOrTheCreature) {
    for (const Content& edited : {trench(walker(), 6), trench(walker("body.gravity = 0"), 8)}) {
        Crossing crossing(trench(walker(), 8));
        ASSERT_FALSE(crossing.arrives(60));
        change_content(crossing.world, edited);
        EXPECT_TRUE(crossing.arrives());
    }
}

TEST_P(PitPaths, SurviveSavesAndSnapshotsAndNeedNoDirectionTable) {
    const Content content = trench(walker("do = ['jump if blocked and grounded']"), 6);
    Crossing crossing(content);
    for (int i = 0; i < 5; ++i) crossing.spawn("walker", {40 + i % 2 * 16, 8 + i * 16});
    World restored(content), loaded(content);
    for (int tick = 0; tick < 120; ++tick) {
        if (tick % 25 == 0) {
            restored.restore(crossing.world.snapshot());
            ASSERT_TRUE(load_save(loaded, make_save(crossing.world)));
        }
        for (sim::DirectionTable& table : sim::direction_tables_of(sim::simulation_of(restored))) table.fresh = false;
        crossing.run();
        restored.step();
        loaded.step();
        ASSERT_EQ(restored.hash(), crossing.world.hash()) << tick;
        ASSERT_EQ(loaded.hash(), crossing.world.hash()) << tick;
    }
    EXPECT_GT(crossing.view().position.x, 96);
}

TEST(ShapedPits, StopAGridBodyBetweenTheMiddlesOfTwoTiles) {
    const ShapedLevel level{.pits = {rectangle(78, 0, 4, 96)}};
    Crossing walking(level.content(pit_walker("move(0)"), "grid = true"));
    walking.run(60);
    EXPECT_EQ(walking.view().position, (Vec2{72, 24}));
    EXPECT_EQ(walking.view().health, 1);
    EXPECT_TRUE(Crossing(level.content(pit_walker("chase"), "grid = true")).arrives());
}

// BESTIARY_LEVELS in the environment asks for a longer run.
std::uint32_t pit_level_count() {
    const char* const given = std::getenv("BESTIARY_LEVELS");
    return given != nullptr ? std::stoul(given) : 36;
}

const char* action_for(std::uint32_t seed) { return seed % 2 == 0 ? "chase" : "move_to(mark)"; }

// The goal is the furthest place that a flood fill reaches, with the pits as walls and the body a pixel larger.
TEST(RandomPits, AWalkerAmongShapesArrivesUnharmedAndIsNeverBlocked) {
    std::vector<std::uint32_t> failed, stopped;
    for (std::uint32_t seed = 0; seed < pit_level_count(); ++seed) {
        Dice dice(seed);
        ShapedLevel all, level;
        all.scatter(dice, 20 + dice.below(20));
        for (const Polygon& shape : all.walls)
            (shape.size() > 2 && dice.below(4) != 0 ? level.pits : level.walls).push_back(shape);
        const Spot size{6.0 + dice.below(14), 6.0 + dice.below(10)}, larger{size.x + 1, size.y + 1};
        const Spot start = all.free_spot(dice, larger), goal = all.reachable_from(start, larger).back();
        Crossing crossing(level.content(pit_walker(action_for(seed), "", size)), vec_of(start), vec_of(goal));
        if (!crossing.arrives(1000)) failed.push_back(seed);
        if (crossing.stops() != 0) stopped.push_back(seed);
    }
    EXPECT_THAT(failed, testing::IsEmpty());
    EXPECT_THAT(stopped, testing::IsEmpty());
}

TEST(RandomPits, AWalkerAmongWholeTilesArrivesUnharmedAndIsNeverBlocked) {
    std::vector<std::uint32_t> failed, stopped;
    for (std::uint32_t seed = 0; seed < pit_level_count(); ++seed) {
        Dice dice(seed);
        const bool is_grid = seed % 6 < 2;
        const int span = seed % 6 >= 4 ? 2 : 1;
        ShapedLevel all;
        Rows rows(all.tiles.height, std::string(all.tiles.width, '.'));
        for (int count = 60 / (span * span); count > 0; --count) {
            const int x = dice.below(all.tiles.width), y = dice.below(all.tiles.height);
            rows[y][x] = dice.below(4) == 0 ? '#' : 'O';
            all.walls.push_back(rectangle(16 * x, 16 * y, 16, 16));
        }
        const Spot block{16.0 * span, 16.0 * span};
        const double side = 16 * span - dice.below(12);
        const Spot start = all.free_spot(dice, block), goal = all.reachable_from(start, block).back();
        const Draft draft =
            pit_walker(action_for(seed), "", {side, side}).level(rows, is_grid ? "grid = true" : "", pit_legend);
        Crossing crossing(draft.content(), vec_of(start), vec_of(goal));
        if (!crossing.arrives(1000)) failed.push_back(seed);
        if (crossing.stops() != 0) stopped.push_back(seed);
    }
    EXPECT_THAT(failed, testing::IsEmpty());
    EXPECT_THAT(stopped, testing::IsEmpty());
}

}  // namespace
}  // namespace bestiary::test

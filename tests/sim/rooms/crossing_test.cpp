// Tests how the player gets from one room to another: over an edge, and by `travel`.
#include <bestiary/draw.h>

#include "rooms.h"

namespace bestiary::test {
namespace {

using testing::HasSubstr;

const std::vector<RoomPlan> hall_and_yard{{"hall", Point{0, 0}, {"#####", "#@...", "#####"}},
                                          {"yard", Point{5, -1}, {"#####", "#####", "....#", "#####"}}};

class EachView : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(Rooms, EachView,
                         testing::Values("view = 'top'", "view = 'side'", "grid = true", "view = 'first-person'"));

TEST_P(EachView, ThePlayerWalksOverAnEdgeAndBack) {
    const bool is_first_person = std::string(GetParam()).find("first") != std::string::npos;
    Stage stage(world_of(hall_and_yard, GetParam(), "enter = ['gold += 3']"));
    const CreatureId hero = stage.first("hero");
    const Fixed y = stage[hero].position.y;
    walk_to(stage, is_first_person ? Action::up : Action::right, "yard");
    EXPECT_EQ(stage.first("hero"), hero);
    EXPECT_LE(stage[hero].position.x, 8);
    EXPECT_EQ(stage[hero].position.y, y + 16);
    stage.run(30);
    EXPECT_EQ(room_of(stage), "yard");
    walk_to(stage, is_first_person ? Action::down : Action::left, "hall");
    EXPECT_EQ(stage.count("hero"), 1);
    EXPECT_EQ(stage.number("gold", hero), 3);
    EXPECT_GE(stage[hero].position.x, 72);
}

TEST(Rooms, AnIsometricPlayerCrossesToo) {
    Stage stage(world_of(hall_and_yard, "view = 'isometric'"));
    walk_to(stage, Action::right, "yard");
}

TEST(Rooms, SpeedStateAndRidersComeAlong) {
    Stage stage(world_of(hall_and_yard, "view = 'side'", "body.acceleration = 120\nenter = ['spawn(thing)']")
                    .creature("thing", "rides = [4, -2]\nvars.ticks = 0\ndo = ['ticks += 1']"));
    const CreatureId hero = stage.first("hero"), sword = stage.first("thing");
    stage.player().press(Action::right);
    Fixed step;
    for (Fixed x = stage[hero].position.x; stage.run(), room_of(stage) == "hall"; x = stage[hero].position.x)
        step = stage[hero].position.x - x;
    const Fixed arrival = stage[hero].position.x;
    EXPECT_EQ(stage[hero].state, "walk");
    EXPECT_EQ(stage[sword].position, stage[hero].position + (Vec2{4, -2}));
    EXPECT_GT(stage.number("ticks", sword), 30);
    stage.run();
    EXPECT_GT(step, 1);
    EXPECT_GE(stage[hero].position.x - arrival, step);
}

TEST(Rooms, AnEdgeIsAWallWhereTheNeighbourHasOneOrHasAnotherDepth) {
    for (const RoomPlan& neighbour : {RoomPlan{"yard", Point{5, 0}, {"###", "#.#", "###"}},
                                      RoomPlan{"yard", Point{5, 0}, {"###", "..#", "###"}, ", depth = 1"},
                                      RoomPlan{"yard", Point{6, 0}, {"###", "..#", "###"}}}) {
        Stage stage(world_of({hall_and_yard[0], neighbour}));
        stage.hold(Action::right, 120);
        EXPECT_EQ(room_of(stage), "hall");
        EXPECT_EQ(stage[stage.first("hero")].position.x, 75);
    }
}

// Returns the hero's height in the world at each tick at which it differs from the tick before.
std::vector<Fixed> heights_of_a_jump(const std::vector<RoomPlan>& rooms, const std::map<std::string, int>& tops) {
    Stage stage(world_of(rooms, "view = 'side'", "body.jump_height = 50"));
    const CreatureId hero = stage.first("hero");
    std::vector<Fixed> heights;
    stage.player().press(Action::jump);
    for (int tick = 0; tick < 70; ++tick) {
        stage.run();
        const Fixed y = stage[hero].position.y + tops.at(room_of(stage));
        if (heights.empty() || heights.back() != y) heights.push_back(y);
    }
    EXPECT_EQ(stage.ticks_of(Event::Type::level).size(), 2 * (rooms.size() - 1));
    return heights;
}

TEST(Rooms, AJumpThroughTheCeilingHasTheArcThatItWouldHaveInOneRoom) {
    EXPECT_EQ(
        heights_of_a_jump({{"low", Point{0, 3}, {"#.#", "#@#", "###"}}, {"high", Point{0, 0}, {"#.#", "#.#", "#.#"}}},
                          {{"low", 48}, {"high", 0}}),
        heights_of_a_jump({{"all", Point{0, 0}, {"#.#", "#.#", "#.#", "#.#", "#@#", "###"}}}, {{"all", 0}}));
}

TEST(Rooms, AFastFallDownAShaftIsNoFallOutOfTheLevel) {
    for (int length = 4; length < 24; ++length) {
        Rows shaft(static_cast<std::size_t>(length), "#.#");
        shaft[0] = "#@#";
        Stage stage(world_of({{"top", Point{0, 0}, shaft}, {"foot", Point{0, length}, {"#.#", "#.#", "###"}}},
                             "view = 'side'", "body.fall_speed = 2000"));
        stage.run(120);
        EXPECT_EQ(room_of(stage), "foot");
        EXPECT_EQ(stage[stage.first("hero")].health, 5);
        EXPECT_EQ(stage[stage.first("hero")].position.y, 32);
    }
}

TEST(Rooms, ALadderLeadsUpAndDown) {
    Stage stage(
        world_of({{"low", Point{0, 3}, {"#H.#", "#H@#", "####"}}, {"high", Point{0, 0}, {"####", "#..#", "#H##"}}},
                 "view = 'side'"));
    stage.hold(Action::left, 12);
    walk_to(stage, Action::up, "high");
    stage.hold(Action::up, 90);
    EXPECT_EQ(stage[stage.first("hero")].position.y, 32);
    walk_to(stage, Action::down, "low");
    stage.hold(Action::down, 90);
    EXPECT_EQ(stage[stage.first("hero")].position.y, 32);
}

TEST(Rooms, ACompanionComesAlongAndLeavesNoDouble) {
    Stage stage(world_of({{"hall", Point{0, 0}, {"#####", "#x@..", "#####"}}, hall_and_yard[1]})
                    .creature("thing", "do = ['travels = true']"));
    walk_to(stage, Action::right, "yard");
    EXPECT_EQ(stage[stage.first("thing")].position, stage[stage.first("hero")].position);
    for (int trip = 0; trip < 2; ++trip) {
        walk_to(stage, Action::left, "hall");
        EXPECT_EQ(stage.count("thing"), 1);
        walk_to(stage, Action::right, "yard");
    }
}

TEST(Rooms, APlayerWhoIsKilledOnTheThresholdStaysBehind) {
    Stage stage(world_of(hall_and_yard, "", "on.press.confirm = ['travel(yard); damage(self, 9)']"));
    stage.press(Action::confirm);
    stage.run(5);
    EXPECT_EQ(stage[stage.first("hero")].state, "die");
    EXPECT_EQ(room_of(stage), "hall");
}

const std::vector<RoomPlan> two_houses{{"home", {}, {"@.."}}, {"Old Inn", {}, {"....", ".@.x"}}};

TEST(Rooms, TravelArrivesAtAPointAMarkerOrTheLevelsOwnStart) {
    for (const auto& [action, at] :
         {std::pair("travel(old_inn, point(40, 10))", Vec2{40, 10}), std::pair("travel(old_inn, thing)", Vec2{56, 24}),
          std::pair("travel(1)", Vec2{24, 24}), std::pair("travel(next_stop)", Vec2{24, 24})}) {
        Stage stage(world_of(two_houses, "",
                             fmt::format("vars.next_stop = 'old_inn'\non.press.confirm = [\"gold = 7; {}\"]", action)));
        stage.press(Action::confirm);
        ASSERT_EQ(stage.count("hero"), 1) << action;
        EXPECT_EQ(stage[stage.first("hero")].position, at) << action;
        EXPECT_EQ(stage.number("gold", stage.first("hero")), 7);
    }
}

TEST(Rooms, LoadLevelTakesANameAndStillStartsThePlayerAfresh) {
    Stage stage(world_of(
        two_houses,
        "vars = { place = 'none', there = false }\ndo = ['there = level_name == old_inn; place = level_title']",
        "on.press.confirm = ['gold = 7; load_level(old_inn)']"));
    stage.press(Action::confirm);
    stage.run();
    EXPECT_EQ(stage.number("gold", stage.first("hero")), 0);
    EXPECT_TRUE(std::get<bool>(stage.variable("there").value));
    EXPECT_EQ(std::get<std::string_view>(stage.variable("place").value), "Old inn");
}

TEST(Rooms, AVariableHasPriorityOverALevelOfItsName) {
    Stage stage(world_of(two_houses, "", "vars.old_inn = 0\non.press.confirm = ['load_level(old_inn)']"));
    stage.press(Action::confirm);
    EXPECT_EQ(room_of(stage), "home");
}

TEST(Rooms, AValueFromTheProgramCanBeALevelsNumber) {
    Draft draft = world_of(two_houses, "", "on.press.confirm = ['load_level(chosen)']");
    draft.extensions().number("chosen", [](const Creature&) { return Number(1); });
    Stage stage(draft);
    stage.press(Action::confirm);
    EXPECT_EQ(room_of(stage), "old_inn");
}

TEST(Rooms, MistakesAreNamed) {
    EXPECT_THAT(world_of(two_houses, "", "do = ['travel(old_in)']").errors(),
                HasSubstr(R"(no level "old_in"; did you mean "old_inn")"));
    EXPECT_THAT(world_of(two_houses, "first_level = 'hom'").errors(), HasSubstr(R"(game.toml:2: no level "hom")"));
    EXPECT_THAT(world_of({{"a", {}, {"@"}, ", name = 'x'"}, {"b", {}, {"@"}, ", name = 'X'"}}).errors(),
                HasSubstr("a name of its own"));
    EXPECT_THAT(world_of({{"a", {}, {"@"}, ", at = [1]"}}).errors(), HasSubstr("[x, y]"));
    EXPECT_THAT(world_of(two_houses, "world = 'home.txt'").errors(), HasSubstr(".ldtk or a .world"));
}

TEST(Rooms, PlayCanStartInARoomThatPlacesNoPlayer) {
    const Stage stage(world_of(hall_and_yard, "view = 'side'"), {.level = 1});
    EXPECT_EQ(stage[stage.first("hero")].position, (Vec2{8, 48}));
}

TEST(Rooms, TheMapOfTheWorldFillsIn) {
    const auto area = [](const Stage& stage) {
        DrawList list;
        build_draw_list(stage.world, {}, list);
        const Color wall{255, 0, 0, 255};
        float total = 0;
        for (const Quad& quad : list.quads) total += quad.tint == wall ? quad.scale.x * quad.scale.y : 0;
        return total;
    };
    Stage stage(world_of(hall_and_yard, "hud = [{ minimap = 1, world = true, color = '#ff0000' }]"));
    EXPECT_EQ(area(stage), 11);
    walk_to(stage, Action::right, "yard");
    EXPECT_EQ(area(stage), 22);
    walk_to(stage, Action::left, "hall");
    EXPECT_EQ(area(stage), 22);
}

}  // namespace
}  // namespace bestiary::test

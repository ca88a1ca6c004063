// Tests that `check` follows the player from room to room.
#include <bestiary/tools/playable.h>
#include <bestiary/tools/reachable.h>

#include "rooms.h"

namespace bestiary::test {
namespace {

using testing::HasSubstr;

std::string world_findings(const Draft& draft) {
    return messages(check_playable(draft.content())) + messages(check_reachable(draft.content()));
}

TEST(WorldCheck, APartOfARoomThatIsReachedThroughAnotherIsNoMistake) {
    const RoomPlan hall{"hall", Point{}, {"####", "#@..", "####", "#e..", "####"}};
    EXPECT_EQ(world_findings(world_of({hall, {"bend", Point{4, 0}, {"##", ".#", ".#", ".#", "##"}}})), "");
    EXPECT_THAT(world_findings(world_of({hall, {"bend", Point{4, 0}, {"##", ".#", "##", ".#", "##"}}})),
                HasSubstr(R"(in "hall", the player cannot reach the pickup on tile 1, 3)"));
}

TEST(WorldCheck, ARoomThatNothingLeadsToIsNamed) {
    const std::vector<RoomPlan> rooms{{"hall", Point{}, {"####", "#@x.", "####"}},
                                      {"vault", Point{4, 0}, {"###", "#e#", "###"}}};
    EXPECT_THAT(world_findings(world_of(rooms)), HasSubstr("the player cannot reach the room vault"));
    EXPECT_EQ(world_findings(world_of(rooms).creature("thing", "on.touch.players = ['travel(vault)']")), "");
    EXPECT_THAT(world_findings(world_of(rooms).creature("thing", "on.touch.players = ['travel(vault, chest)']")),
                HasSubstr(R"(a rule travels to the chest of "vault", which has none)"));
}

TEST(WorldCheck, ARoomAboveMustBeWithinAJump) {
    const auto tower = [](int height) {
        Rows hall(static_cast<std::size_t>(height), "#..#");
        hall.insert(hall.end(), {"#@.#", "####"});
        return world_findings(
            world_of({{"hall", Point{0, 3}, hall}, {"loft", Point{}, {"####", "#.e#", "#.##"}}}, "view = 'side'"));
    };
    EXPECT_EQ(tower(1), "");
    EXPECT_THAT(tower(8), HasSubstr("cannot reach the room loft"));
}

TEST(WorldCheck, ARuleThatSpawnsThePlayerInEveryRoomIsNamed) {
    const std::vector<RoomPlan> rooms{{"a", Point{}, {"..."}}, {"b", Point{3, 0}, {"..."}}};
    EXPECT_THAT(world_findings(world_of(rooms, "on.level = ['spawn(hero)']")),
                HasSubstr("game.toml:2: warning: this spawns another player"));
    EXPECT_EQ(world_findings(world_of(rooms, "on.level = ['spawn(hero) if not players']")), "");
}

TEST(WorldCheck, OverlapsAndHolesOverWallsAreNamed) {
    EXPECT_THAT(world_findings(world_of({{"a", Point{}, {"@.."}}, {"b", Point{2, 0}, {"..."}}})),
                HasSubstr(R"(the rooms "b" and "a" overlap)"));
    EXPECT_THAT(world_findings(world_of(
                    {{"a", Point{}, {"@...", "##.#"}}, {"b", Point{0, 2}, {"####", "....", "####"}}}, "view = 'side'")),
                HasSubstr(R"(the hole in column 2 of the floor of "a" ends in a wall of "b")"));
}

}  // namespace
}  // namespace bestiary::test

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

TEST(WorldCheck, ArrivingOnAnExitIsNamed) {
    const auto cellar = [](const std::string& arrival, const std::string& way_back) {
        return world_findings(world_of({{"hall", {}, {"@.c"}}, {"cellar", {}, {"x.e"}}})
                                  .creature("chest", "on.touch.players = ['travel(cellar, " + arrival + ")']")
                                  .creature("thing", way_back));
    };
    const std::string stairs = "on.touch.players = ['travel(hall)']";
    for (const char* arrival : {"thing", "point(12, 8)"}) {
        EXPECT_THAT(cellar(arrival, stairs),
                    HasSubstr(R"(in "cellar", the player arrives on the thing on tile 0, 0, and leaves again)"));
    }
    EXPECT_EQ(cellar("pickup", stairs), "");
    EXPECT_EQ(cellar("thing", "like = 'doorway'\nvars.destination_level = 'hall'"), "");
    EXPECT_EQ(cellar("thing", "states.shut.go = ['open if time > 1']\nstates.open." + stairs), "");
}

TEST(WorldCheck, TheFirstMarkerIsTheOneThatPlayArrivesAt) {
    // The file lists the marker in the sealed lower row first, but the upper one comes first in reading order.
    const Draft draft =
        world_of({{"hall", {}, {"@x"}}})
            .game("levels = ['hall.txt', 'vault.tmx']\nlegend = { '@' = 'hero', x = 'thing' }")
            .file("vault.tmx", R"(<map orientation="orthogonal" width="3" height="3" tilewidth="16" tileheight="16">
                                <objectgroup><object type="solid" y="16" width="48" height="16"/>
                                <object type="mark" x="8" y="40"/><object type="mark" x="8" y="8"/>
                                <object type="pickup" x="40" y="8"/></objectgroup></map>)")
            .creature("mark", "")
            .creature("thing", "on.touch.players = ['travel(vault, mark)']");
    Stage stage(draft);
    walk_to(stage, Action::right, "vault");
    EXPECT_EQ(stage[stage.first("hero")].position.y, 8);
    EXPECT_EQ(world_findings(draft), "");
}

TEST(WorldCheck, ATalkerWithNoConversationIsNamed) {
    const auto talker = [](const std::string& keys) {
        return world_findings(world_of({{"hall", Point{}, {"...", "@.x"}}})
                                  .file("dialogue/a.yarn", "title: Hello\n---\nHi\n===\n")
                                  .creature("thing", "like = 'talker'\n" + keys));
    };
    EXPECT_THAT(talker(""), HasSubstr("hall.txt:2: warning: the thing on tile 2, 1 has nothing to say"));
    EXPECT_EQ(talker("vars.conversation = 'Hello'"), "");
    EXPECT_EQ(talker("enter = ['conversation = Hello']"), "");
}

}  // namespace
}  // namespace bestiary::test

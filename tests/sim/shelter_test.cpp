// Walls and solid creatures stop a hit, unless the hit says otherwise.
#include "support/stage.h"

namespace bestiary::test {
namespace {

// "@" strikes to the right in its first tick, and each test says what with.
std::size_t hits(const std::vector<std::string>& rows, const std::string& fighter, const std::string& view = "") {
    Stage stage(
        Draft()
            .level(rows, view, "'@' = 'fighter'\nv = 'victim'\nD = 'door'\nW = { tile = 'solid', creature = 'switch' }")
            .creature("fighter", "team = 'players'\n" + fighter)
            .creature("blade", "rides = [26, 0]\nstates.idle.hit = { radius = 12 }")
            .creature("lance", "rides = [20, 0]\nbody.size = [30, 4]\nstates.idle.hit.shape = 'body'")
            .creature("slash", "states.idle.hit = { radius = 24 }")
            .creature("victim", "team = 'monsters'")
            .creature("switch", "on.hit = ['emit(pulled)']")
            .creature("door", "like = 'sliding_door'\nvars.locked = true"));
    stage.run(3);
    return stage.ticks_of(Event::Type::hit).size();
}

std::vector<std::string> across(char between) { return {"#####", std::string("#@") + between + "v#", "#####"}; }

TEST(Shelter, NoKindOfHitGoesThroughAWallOrAShutDoorInAnyView) {
    for (const std::string view : {"", "view = 'side'", "view = 'isometric'", "view = 'first-person'", "grid = true"}) {
        for (const std::string fighter :
             {"states.idle.hit = { box = [0, -8, 40, 8] }", "states.idle.hit = { radius = 40, arc = 90 }",
              "states.idle.hit = { radius = 8, at = [30, 0] }", "states.idle.hit = { length = 20, at = [25, 0] }",
              "shapes.swing.radius = 40\nstates.idle.hit.shape = 'swing'", "enter = ['spawn(blade)']",
              "enter = ['spawn(lance)']"}) {
            EXPECT_EQ(hits(across('.'), fighter, view), 1U) << view << fighter;
            EXPECT_EQ(hits(across('#'), fighter, view), 0U) << view << fighter;
            EXPECT_EQ(hits(across('D'), fighter, view), 0U) << view << fighter;
        }
    }
}

TEST(Shelter, ASlashThatIsSpawnedInsideAWallStrikesFromItsOwner) {
    EXPECT_EQ(hits(across('.'), "enter = ['spawn(slash, at = ahead(14))']"), 1U);
    EXPECT_EQ(hits(across('#'), "enter = ['spawn(slash, at = ahead(14))']"), 0U);
}

TEST(Shelter, AHitCanSayThatItPassesAndAGhostsDoes) {
    for (const std::string fighter : {"states.idle.hit = { radius = 40, walls = false }",
                                      "shapes.aura = { radius = 40, walls = false }\nstates.idle.hit.shape = 'aura'",
                                      "body.through = true\nstates.idle.hit.radius = 40"})
        EXPECT_EQ(hits(across('#'), fighter), 1U) << fighter;
}

TEST(Shelter, OneWhoIsPartlyInViewOrSetIntoTheWallIsHit) {
    EXPECT_EQ(hits({"@.#..", "....v"}, "states.idle.hit.radius = 80"), 1U);
    const std::string fighter = "states.idle.hit = { radius = 40, teams = 'all' }";
    EXPECT_EQ(hits({"####", "#@W#", "####"}, fighter), 1U);
    EXPECT_EQ(hits({"#####", "#@#W#", "#####"}, fighter), 0U);
}

}  // namespace
}  // namespace bestiary::test

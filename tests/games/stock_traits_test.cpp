// The stock traits, on every stock fighter and in every view.
#include <algorithm>

#include "support/stage.h"

namespace bestiary::test {
namespace {

using testing::HasSubstr;
using testing::Not;

const std::vector<std::string> stock_traits{"burnable", "drops_loot", "elite", "freezable", "poisonable", "shielded"};

// A room with a creature "subject" in it. A "dart" is a shot of another team.
Draft trait_room(const std::string& subject, const std::string& keys = "") {
    return Draft()
        .level({"############", "#..........#", "#..........#", "#.....s....#", "############"}, keys, "s = 'subject'")
        .creature("subject", subject)
        .creature("dart", "like = 'shot'\nteam = 'darts'\nbody.gravity = 0");
}

std::string like_line(const std::string& base, const std::vector<std::string>& traits) {
    std::string line = "like = ['" + base + "'";
    for (const std::string& trait : traits) line += ", '" + trait + "'";
    return line + "]\n";
}

std::string tint_of(const Creature& creature) {
    return std::string(std::get<std::string_view>(creature.variable("tint").value()));
}

void expect_each_trait_to_work(Stage& stage) {
    stage.run(10);
    const CreatureId id = stage.first("subject");
    Creature subject = stage.world.creature(id);
    ASSERT_EQ(subject.health(), 12) << "an elite has three times the health";

    stage.spawn("dart", subject.position() - Vec2{20, 3});
    stage.run(20);
    EXPECT_EQ(subject.health(), 12);
    EXPECT_GT(stage.number("shield_down", id), 0);
    EXPECT_EQ(stage.count("dart"), 0) << "the shield stops a shot";
    subject.set("shield_down", 100);
    stage.run(45);
    stage.spawn("dart", subject.position() - Vec2{20, 3});
    stage.run(60);
    EXPECT_EQ(subject.health(), 11);

    subject.set("burning", 2);
    stage.run(125);
    EXPECT_EQ(subject.health(), 9);
    subject.set("poisoned", 3);
    stage.run(5);
    EXPECT_EQ(tint_of(subject), "#70d040");
    subject.set("frozen", 1);
    stage.run(5);
    EXPECT_EQ(subject.state(), "stiff");
    stage.run(65);
    EXPECT_NE(subject.state(), "stiff");
    EXPECT_EQ(tint_of(subject), "#70d040") << "the poison outlasts the ice";
    stage.run(115);
    EXPECT_EQ(subject.health(), 6);
    EXPECT_EQ(tint_of(subject), "#ffd040");

    subject.set("poison_damage", 50);
    subject.set("poisoned", 3);
    stage.run(150);
    EXPECT_EQ(subject.health(), 1) << "poison does not kill";
    subject.set("frozen", 9);
    subject.set("burning", 2);
    stage.run(120);
    EXPECT_FALSE(subject.alive());
    EXPECT_EQ(stage.count("pickup"), 1);
}

TEST(StockTraits, EachSecondOfAStatusHurtsOnceWheneverItBegins) {
    const Content content = trait_room("like = ['chaser', 'burnable', 'poisonable']\nhealth = 20").content();
    for (int delay = 0; delay <= ticks_per_second; ++delay) {
        Stage stage(content);
        stage.run(delay);
        Creature subject = stage.world.creature(stage.first("subject"));
        subject.set("burning", 1);
        subject.set("poisoned", 3);
        stage.run(200);
        EXPECT_EQ(subject.health(), 16) << delay;
    }
}

TEST(StockTraits, WorkTogetherOnEveryFighterInEveryView) {
    std::vector<std::string> traits = stock_traits;
    for (const std::string view : {"top", "side", "isometric", "first-person"}) {
        for (const char* base : {"player", "chaser", "patroller", "wanderer", "shooter", "flyer"}) {
            // Each round takes another order.
            for (int i = 0; i < 29; ++i) std::ranges::next_permutation(traits);
            SCOPED_TRACE(view + ": " + like_line(base, traits));
            const Draft draft =
                trait_room(like_line(base, traits) + "health = 4\nbody.speed = 0", "view = '" + view + "'");
            EXPECT_EQ(draft.errors(), "");
            Stage stage(draft);
            expect_each_trait_to_work(stage);
        }
    }
}

TEST(StockTraits, EachWorksAloneAndBringsOnlyItsOwnVariables) {
    for (const std::string& trait : stock_traits) {
        const std::string subject = like_line("chaser", {trait});
        EXPECT_EQ(trait_room(subject, "do = ['quit if count(" + trait + ") == 0']").errors(), "");
        EXPECT_EQ(trait_room(subject, "do = ['subject.burning = 1']").errors().empty(), trait == "burnable");
    }
}

TEST(StockTraits, ATintThatTheCreatureTakesDuringAStatusShowsAfterIt) {
    Stage stage(trait_room("like = ['chaser', 'burnable']\non.hit = ['tint = #102030']"));
    Creature subject = stage.world.creature(stage.first("subject"));
    subject.set("burning", 2);
    stage.run(90);
    EXPECT_EQ(tint_of(subject), "#ff7030");
    stage.run(60);
    EXPECT_EQ(tint_of(subject), "#102030");
}

TEST(StockTraits, AGameKeepsTheirNamesForItsOwnUse) {
    for (const char* subject : {"tags = ['elite']\ndo = ['health = 7 if count(elite) == 1']",
                                "vars = { elite = 7, burning = true }\ndo = ['health = elite if burning']",
                                "vars.rank = ['elite', 'burnable']\ndo = ['health = 7 if rank == elite']",
                                "vars.rank = 'elite'\ndo = ['health = 7 if rank != none']"}) {
        SCOPED_TRACE(subject);
        Stage stage(trait_room(subject));
        stage.run(2);
        EXPECT_EQ(stage[stage.first("subject")].health, 7);
        EXPECT_FALSE(stage.world.content().kind("elite"));
    }
    for (const char* subject : {"like = 'elite'", "like = ['chaser', 'elite']"}) {
        Stage stage(trait_room(subject).creature("elite", "health = 7"));
        stage.run(2);
        EXPECT_EQ(stage[stage.first("subject")].health, 7) << "the game's own file wins";
    }
}

TEST(StockTraits, AreNotOfferedAsCreatures) {
    EXPECT_THAT(Draft().level({"e"}, "", "e = 'elite'").errors(), HasSubstr(R"("elite" is a trait, not a creature)"));
    EXPECT_THAT(Draft().level({"e"}, "", "e = 'elitte'").errors(), Not(HasSubstr(R"("elite")")));
}

}  // namespace
}  // namespace bestiary::test

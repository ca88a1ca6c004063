#include <map>
#include <set>

#include <bestiary/recording.h>
#include <bestiary/threads.h>

#include "support/stage.h"

namespace bestiary::test {
namespace {

const Content& graveyard() {
    static const Content content = open_game(SOURCE_DIR "/games/horde").or_exit();
    return content;
}

// The witch alone on an open screen, with none of the dead but those that the test places.
struct QuietNight : Stage {
    static Content content() {
        static const Content baked = bestiary::bake({SOURCE_DIR "/games/horde",
                                                     {{"levels/graveyard.toml",
                                                       "vars = { left = 360, alive = 0, luck = 1, is_full = false }\n"
                                                       "do = ['send(all(gems), fade) if false']\n"
                                                       "states.night = {}"}}})
                                         .or_exit();
        return baked;
    }

    QuietNight() : Stage(content()), witch(spawn("witch", {640, 360})) {}

    void set(std::string_view variable, Number value) { ASSERT_TRUE(world.game().set(variable, value)); }

    // One that neither walks nor dies.
    CreatureId post(Vec2 at) {
        const CreatureId id = spawn("shade", at);
        world.creature(id).set("body.speed", 0);
        world.creature(id).set("health", 100'000);
        return id;
    }

    // The kinds of spell that have landed on it.
    std::set<std::string_view> spells_on(CreatureId victim) const {
        std::map<std::uint32_t, std::string_view> kinds;
        std::set<std::string_view> spells;
        for (const auto& [tick, event] : history) {
            if (event.type == Event::Type::spawn) kinds[event.creature.serial] = event.name;
            if (event.type == Event::Type::hit && event.creature == victim) spells.insert(kinds.at(event.by.serial));
        }
        return spells;
    }

    CreatureId witch;
};

struct Census {
    int alive = 0;
    int in_view = 0;
};

Census census_of(const World& world) {
    const std::set<std::string_view> undead{"shade", "rattler", "bat", "ghoul", "hexer", "reaper"};
    Census census;
    for (const CreatureId id : world.creatures()) {
        const CreatureView creature = *world.view(id);
        if (creature.health <= 0 || !undead.contains(creature.kind)) continue;
        const Vec2 at = creature.position - world.camera();
        ++census.alive;
        census.in_view += at.x >= 0 && at.x < 1280 && at.y >= 0 && at.y < 720 ? 1 : 0;
    }
    return census;
}

// `scripts/record-wins horde` makes it afresh.
TEST(Horde, ARecordedRunOutlastsTenThousand) {
    Recording recording = Recording::open(SOURCE_DIR "/games/horde/tests/win.recording").or_exit();
    const std::unique_ptr<Workers> workers = make_thread_pool(2);
    World world = recording.start(graveyard()).or_exit();
    world.use_workers(workers.get());
    EXPECT_EQ(world.screen(), "title");
    std::set<std::string_view> seen;
    int seconds_at_peak = 0;
    while (const std::optional<Input> input = recording.next()) {
        world.step(*input);
        ASSERT_TRUE(recording.verify(world)) << "tick " << world.tick();
        for (const Event& event : world.events()) {
            ASSERT_NE(event.type, Event::Type::overload) << event.name;
            if (event.type == Event::Type::spawn || event.type == Event::Type::open) seen.insert(event.name);
        }
        if (world.tick() % ticks_per_second != 0 || !world.screen().empty()) continue;
        const Census census = census_of(world);
        seconds_at_peak += census.alive >= 10'000 && census.in_view >= 2000 ? 1 : 0;
    }
    EXPECT_EQ(world.screen(), "win");
    EXPECT_THAT(seen, testing::IsSupersetOf({"shade", "rattler", "bat", "ghoul", "hexer", "hex", "reaper", "upgrade"}));
    EXPECT_FALSE(seen.contains("game_over"));
    EXPECT_GE(seconds_at_peak, 30);
    EXPECT_GT(world.kept().at("best"), 30'000);
}

TEST(Horde, APlayerWhoStandsStillLosesAndCanTryAgain) {
    Stage stage(graveyard());
    while (stage.world.screen() != "game_over" && stage.world.tick() < 150 * ticks_per_second) {
        if (stage.world.screen() == "upgrade") stage.press(Action::confirm);
        if (stage.world.screen() != "game_over") stage.run();
    }
    ASSERT_EQ(stage.world.screen(), "game_over");
    const Number score = stage.number("score");
    EXPECT_GT(score, 0);
    stage.run(60);
    stage.press(Action::confirm);
    stage.run();
    EXPECT_EQ(stage.world.screen(), "");
    EXPECT_EQ(stage.world.music(), "music_night");
    EXPECT_EQ(stage.number("score"), 0);
    EXPECT_GE(stage.number("best"), score);
    EXPECT_EQ(stage.number("witch_level"), 1);
    EXPECT_EQ(stage[stage.first("witch")].health, 100);
}

TEST(Horde, ABoltCastsItselfAtTheNearestAndItsVictimLeavesAGem) {
    QuietNight night;
    night.run(120);
    EXPECT_THAT(night.ticks_of(Event::Type::spawn, "bolt"), testing::IsEmpty());
    const CreatureId far = night.post({1000, 360});
    night.spawn("shade", {340, 360});
    night.run(50);
    EXPECT_EQ(night.number("kills"), 1);
    EXPECT_EQ(night.count("gem"), 1);
    EXPECT_THAT(night.spells_on(far), testing::IsEmpty());
}

TEST(Horde, EachSpellStrikesOnceItHasARank) {
    for (const std::string spell : {"toll", "lightning", "flame", "beam"}) {
        QuietNight night;
        const CreatureId post = night.post({740, 360});
        night.run(300);
        EXPECT_THAT(night.spells_on(post), testing::ElementsAre("bolt"));
        night.world.creature(post).place({740, 360});
        night.set("rank[bolt]", 0);
        night.set("rank[" + spell + "]", 1);
        night.run(300);
        EXPECT_THAT(night.spells_on(post), testing::Contains(spell));
        EXPECT_EQ(night[night.witch].health, 100);
    }
}

TEST(Horde, AGemFliesToHerFromFurtherOffWithALodestone) {
    QuietNight night;
    night.spawn("gem", {720, 360});
    night.spawn("gem", {510, 360});
    night.run(60);
    EXPECT_EQ(night.number("xp"), 1);
    night.set("rank[magnet]", 1);
    night.run(60);
    EXPECT_EQ(night.number("xp"), 2);
}

TEST(Horde, AMagnetCallsEveryGemAndABombSlaysAllAround) {
    QuietNight night;
    night.spawn("gem", {20, 20});
    night.spawn("magnet", {640, 360});
    night.run(180);
    EXPECT_EQ(night.number("xp"), 1);
    for (int degrees = 0; degrees < 360; degrees += 10)
        night.spawn("rattler", Vec2{640, 360} + unit_vector(Angle::degrees(degrees)) * 300);
    night.spawn("bomb", {640, 360});
    night.run(40);
    EXPECT_EQ(night.number("kills"), 36);
}

TEST(Horde, GemsEnoughForTwoLevelsOfferTwoUpgradesInTurn) {
    QuietNight night;
    for (int gem = 0; gem < 3; ++gem) night.spawn("big_gem", {640, 360});
    for (const int level : {2, 3}) {
        night.run(60);
        ASSERT_EQ(night.world.screen(), "upgrade");
        EXPECT_EQ(night.number("witch_level"), level);
        night.press(Action::confirm);
    }
    night.run(60);
    EXPECT_EQ(night.world.screen(), "");
    EXPECT_EQ(night.number("xp"), 0);
}

TEST(Horde, WispsCircleHerEvenlySpaced) {
    QuietNight night;
    for (const std::string spell : {"toll", "lightning", "flame", "beam", "bolt"}) night.set("rank[" + spell + "]", 5);
    for (const std::string upgrade : {"boots", "magnet", "heart"}) night.set("rank[" + upgrade + "]", 4);
    for (const int wisps : {2, 3}) {
        night.set("xp", night.number("need"));
        night.run(60);
        night.press(Action::confirm);
        night.run(10);
        ASSERT_EQ(night.count("wisp"), wisps);
        Vec2 sum;
        for (const CreatureId id : night.world.creatures()) {
            if (night[id].kind != "wisp") continue;
            const Vec2 way = night[id].position - night[night.witch].position;
            EXPECT_NEAR(length(way).to_double(), 88, 1);
            sum = sum + way;
        }
        EXPECT_LT(length(sum), 2);
    }
}

}  // namespace
}  // namespace bestiary::test

// Tests what saves and hot reload do with rows, timers, steps, queued hits and tickets for spawned creatures.
#include <bestiary/save.h>

#include "history/recording/content_hash.h"
#include "sim/rules/steps.h"
#include "support/rule_values.h"

namespace bestiary::test {
namespace {

using namespace sim;
using testing::ElementsAre;

// A sword is a kind too, so its name outlives its row.
Draft shop_with(const std::string& rows) {
    return Draft().creature("sword", "").game(R"toml(
timers = ["reload", "cooldown"]
keep = ["owned"]
on.reload = ["emit(ready)"]
[vars]
prize = { row = "items", first = "potion" }
bag = { each = "items", first = 1 }
owned = { each = "items", first = false }
cooldown.each = "items"
[tables.items]
)toml" + rows);
}

// Runs a test of a change of content twice: as a hot reload, and by loading a save.
template <typename Check>
void after_change(Stage& stage, const Draft& edited, Check check) {
    Stage loaded(edited);
    ASSERT_TRUE(load_save(loaded.world, make_save(stage.world)));
    check(loaded);
    change_content(stage.world, edited.content());
    stage.history.clear();
    check(stage);
}

TEST(EditedTables, ValuesFollowTheirRows) {
    for (const std::string rows : {"axe = {}\npotion = {}\nsword = {}", "sword = {}\npotion = {}", "potion = {}"}) {
        SCOPED_TRACE(rows);
        Stage stage(shop_with("potion = {}\nsword = {}\nbow = {}"));
        Creature game = stage.world.game();
        ASSERT_TRUE(game.set_variable("prize", "sword"));
        for (const char* name :
             {"bag[potion]", "bag[sword]", "bag[bow]", "owned[potion]", "cooldown[potion]", "reload"})
            ASSERT_TRUE(game.set(name, name == std::string("bag[sword]") ? 7 : 2));
        stage.run(30);
        after_change(stage, shop_with(rows), [&](Stage& now) {
            const bool has_sword = rows.find("sword") != std::string::npos;
            EXPECT_EQ(name_in(now, "prize"), has_sword ? "sword" : "potion");
            EXPECT_EQ(now.number("bag[potion]"), 2);
            EXPECT_EQ(now.world.game().get("bag[sword]"), has_sword ? std::optional<Number>(7) : std::nullopt);
            EXPECT_EQ(now.world.game().get("bag[axe]").value_or(1), 1);
            EXPECT_EQ(now.world.kept().at("owned[potion]"), 1);
            EXPECT_EQ(now.number("cooldown[potion]"), Number(1.5));
            now.run(100);
            EXPECT_THAT(emitted(now, "ready"), ElementsAre(120));
        });
    }
}

TEST(EditedTables, TheOrderOfRowsIsPartOfWhatAGameSaysButThatOfCellsIsNot) {
    const auto hash = [](const std::string& rows) {
        return history::recording::content_hash(game_of(shop_with(rows).content()).package);
    };
    EXPECT_NE(hash("potion = {}\nsword = {}"), hash("sword = {}\npotion = {}"));
    EXPECT_EQ(hash("potion = { a = 1, b = 2 }"), hash("potion = { b = 2, a = 1 }"));
}

Draft actor_with(const std::string& steps) { return Draft().creature("a", "states.idle.steps = [" + steps + "]"); }

// Plays half a second, edits the steps, and returns what is emitted after that, with the ticks.
void expect_after_edit(const std::string& before, const std::string& after, const std::string& expected) {
    Stage stage(actor_with(before));
    stage.spawn("a");
    stage.run(30);
    after_change(stage, actor_with(after), [&](Stage& now) {
        now.run(200);
        std::string found;
        for (const auto& [tick, event] : now.history) {
            if (event.type == Event::Type::emit) found += std::string(event.name) + std::to_string(tick) + " ";
        }
        EXPECT_EQ(found, expected) << after;
    });
}

TEST(EditedSteps, NeitherReplayNorSkipAStep) {
    const std::string steps = "'emit(a)', 'emit(b); wait(1); emit(c)', 'wait(1)', 'emit(d)'";
    expect_after_edit(steps, steps, "c61 d121 ");
    expect_after_edit(steps, "'emit(new)', 'wait(1)', " + steps, "c61 d121 ");
    expect_after_edit(steps, "'emit(b); wait(1); emit(c)', 'emit(new)', 'wait(1)', 'emit(d)'", "c61 new61 d121 ");
    expect_after_edit(steps, "'emit(a)', 'emit(new); emit(b); wait(2); emit(c)', 'wait(1)', 'emit(d)'", "c61 d121 ");
    expect_after_edit(steps, "'emit(a)', 'wait(1)', 'emit(d)'", "d91 ");
    expect_after_edit(steps, "", "");
}

TEST(EditedSteps, ThatAreAddedAtTheEndRun) {
    expect_after_edit("", "'emit(a)'", "a31 ");
    expect_after_edit("'emit(a)'", "'emit(first)', 'emit(a)', 'emit(b)'", "b31 ");
}

TEST(EditedSteps, KeepWalking) {
    Stage stage(actor_with("'move(0)', 'wait(1)'"));
    const CreatureId id = stage.spawn("a", {20, 20});
    stage.run(30);
    after_change(stage, actor_with("'emit(new)', 'move(0)', 'wait(1)'"), [&](Stage& now) {
        now.run(60);
        EXPECT_EQ(now[id].position, Vec2(80, 20));
    });
}

// After the first tick, each is in mid-steps, has a hit queued, and holds a ticket with a write and a message for it.
Draft busy_game(const std::string& keys = "") {
    return Draft()
        .creature("wolf", "vars.n = 0\non.howl = ['emit(howl)']")
        .creature("a", keys + R"toml(
team = "t"
health = 9
timers = ["reload"]
vars = { pet = "creature", prize.row = "items", bag.each = "items" }
enter = ["damage(self, 1); reload = 1"]
do = ["bag[prize] += prize.price + reload; prize = next(prize)"]
on.incoming = ["pet = spawn(wolf); pet.n = 7; send(pet, howl); damage(self, -(-2)) if not pet"]
on.wall = ["push(event.normal)"]
states.idle.steps = ["move(0); wait(0.1)", "emit(on)"])toml")
        .game("tables.items.potion.price = 1");
}

TEST(Saves, InMidStepsWithAQueuedHitAndATicketGoOnAsBefore) {
    for (const std::string edit : {"", "tags = ['edited']"}) {
        Stage stage(busy_game()), loaded(busy_game(edit));
        const CreatureId id = stage.spawn("a");
        stage.run();
        ASSERT_EQ(simulation_of(stage.world).queued_spawns.size(), 1U);
        ASSERT_TRUE(load_save(loaded.world, make_save(stage.world)));
        for (Stage* each : {&stage, &loaded}) each->run(10);
        if (edit.empty()) {
            EXPECT_EQ(loaded.world.hash(), stage.world.hash());
        }
        EXPECT_EQ(loaded[id].health, 6);
        EXPECT_EQ(loaded.number("n", std::get<CreatureId>(loaded.variable("pet", id).value)), 7);
        EXPECT_EQ(emitted(loaded, "howl").size(), 1U);
        EXPECT_THAT(emitted(loaded, "on"), ElementsAre(7));
    }
}

TEST(Saves, WithWildValuesInTheseAreRefusedOrPlay) {
    const Content content = busy_game().content(), edited = busy_game("tags = ['edited']").content();
    Stage stage(content);
    const CreatureId id = stage.spawn("a");
    stage.run();
    const Snapshot sound = stage.world.snapshot();
    Simulation& sim = simulation_of(stage.world);
    int refused = 0, played = 0;
    for (const Value wild :
         {Value{-1}, Value{2}, StepPosition{0, 900}.value(), StepPosition{900, 1}.value(), INT64_MAX, INT64_MIN}) {
        const std::size_t words = sim.kind_of(id.slot).initial_block.size();
        for (std::size_t where = 0; where < words + 3; ++where) {
            stage.world.restore(sound);
            if (where < words) sim.variables[sim.creatures.block[id.slot] + where] = wild;
            if (where == words)
                sim.queued_spawns[0].ticket = sim.globals.last_ticket = static_cast<std::uint32_t>(wild);
            if (where == words + 1) sim.writes[0].to = sim.messages[0].to = to_creature(wild);
            for (const MessageId message : {MessageId::incoming, MessageId::wall}) {
                if (where == words + 2)
                    sim.messages.push_back({.to = id, .id = message, .other = to_creature(wild), .detail = wild});
            }
            for (const Content& into : {content, edited}) {
                Stage loaded(into);
                const bool is_loaded = static_cast<bool>(load_save(loaded.world, make_save(stage.world)));
                ++(is_loaded ? played : refused);
                EXPECT_FALSE(is_loaded && wild == INT64_MIN && where == words + 2);
                loaded.run(3);
            }
        }
    }
    EXPECT_GT(refused, 0);
    EXPECT_GT(played, refused);
}

}  // namespace
}  // namespace bestiary::test

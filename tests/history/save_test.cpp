// Tests saving and loading: damaged files, older formats, edited games, and the player's settings.
#include <regex>

#include <bestiary/creature.h>
#include <bestiary/save.h>
#include <gmock/gmock.h>

#include "core/compression.h"
#include "core/files.h"
#include "history/save/fields.h"
#include "history/save/format1.h"
#include "history/save/state_check.h"
#include "sim/state/simulation.h"
#include "support/regex.h"
#include "support/yard.h"

namespace bestiary::test {

using namespace history;

namespace {

using testing::HasSubstr;

World played_yard(int ticks = 300) {
    World world(yard().content());
    play_restlessly(world, ticks);
    return world;
}

// Returns the error from loading the bytes, or "loaded". It also checks that a failed load leaves the world unchanged.
std::string refusal_of(const std::string& bytes, const Draft& game = yard()) {
    World world(game.content());
    const std::uint64_t hash = world.hash();
    const Result<Done> loaded = load_save(world, bytes, "a.save");
    if (loaded) return "loaded";
    EXPECT_EQ(world.hash(), hash);
    return to_string(loaded.problems().front());
}

TEST(Saves, AnyDamageIsRefusedByName) {
    const std::string bytes = make_save(played_yard());
    EXPECT_EQ(refusal_of(bytes), "loaded");
    EXPECT_EQ(refusal_of("name = 'Yard'"), "a.save: this is not a saved game");
    EXPECT_EQ(refusal_of(bytes.substr(0, bytes.size() - 1)), "a.save: this save is cut short");
    EXPECT_EQ(refusal_of(bytes + "x"), "a.save: this save is damaged");
    EXPECT_EQ(refusal_of(std::string(bytes).replace(8, 1, "\3")),
              "a.save: this save is of format 3, and needs a newer Bestiary");

    World world(yard().content());
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        std::string flipped = bytes;
        flipped[at] ^= 1;
        ASSERT_FALSE(load_save(world, flipped)) << at;
        ASSERT_FALSE(load_save(world, bytes.substr(0, at))) << at;
    }
}

TEST(Saves, OneWithAGoodChecksumAndABadIndexIsRefused) {
    const std::vector<std::function<void(WorldState&)>> damages{
        [](WorldState& s) { s.creatures.kind[2] = KindId{900}; },
        [](WorldState& s) { s.creatures.kind[2] = KindId::none; },
        [](WorldState& s) { s.creatures.state[2] = 900; },
        [](WorldState& s) { s.creatures.clip[2] = 900; },
        [](WorldState& s) { s.creatures.block[2] = 90'000; },
        [](WorldState& s) { s.creatures.player[2] = 9; },
        [](WorldState& s) { s.creatures.origin[2] = 900; },
        [](WorldState& s) { s.creatures.position.pop_back(); },
        [](WorldState& s) { s.free_slots.push_back(2); },
        [](WorldState& s) { s.tile_changes.push_back({90'000, 0}); },
        [](WorldState& s) { s.screens.push_back({.id = 900}); },
        [](WorldState& s) { s.queued_spawns.push_back({.kind = KindId{1}, .initial_value_count = 9}); },
        [](WorldState& s) { s.globals.music = 900; },
        [](WorldState& s) { s.globals.clock = INT64_MAX / Number::one + 1; },
        [](WorldState& s) { s.creatures.target[3].slot = 900; },
        [](WorldState& s) { s.creatures.previous_position[2].x.raw = INT32_MIN; },
        [](WorldState& s) { s.variables[s.creatures.block[2]] = INT64_MIN; },
        [](WorldState& s) {
            s.initial_values.resize(1);
            s.queued_spawns.assign(2, {.kind = KindId{1}, .initial_value_count = 1});
        },
    };
    for (std::size_t i = 0; i < damages.size(); ++i) {
        World world = played_yard(10);
        damages[i](simulation_of(world));
        EXPECT_EQ(refusal_of(make_save(world)), "a.save: this save is damaged") << i;
    }
}

TEST(Saves, WhatCanBeWorkedOutAgainIsFixed) {
    World world = played_yard(), loaded(world.content());
    Simulation& sim = simulation_of(world);
    sim.creatures.direction[2] = 900;
    sim.creatures.path[2] = 900;
    sim.free_blocks[1] = 0;
    ASSERT_TRUE(load_save(loaded, make_save(world)));
    EXPECT_TRUE(fits_unchanged(*sim.game, simulation_of(loaded), loaded.level_size_in_tiles()));
}

TEST(Saves, SearchesThatDoNotFitTheLevelBeginAgain) {
    const std::vector<std::function<void(WorldState&)>> damages{
        [](WorldState& s) { s.navigation.path_search.progress.size = {-32, -32}; },
        [](WorldState& s) { s.navigation.path_search.progress.ring = INT32_MAX; },
        [](WorldState& s) { s.creatures.path_request[2].field = FlowFieldId{200}; },
        [](WorldState& s) {
            s.navigation.paths.push_back({.walker = s.creatures.id(3)});
            s.creatures.path[2] = static_cast<std::uint32_t>(s.navigation.paths.size());
        },
    };
    for (std::size_t i = 0; i < damages.size(); ++i) {
        World world = played_yard(), loaded(world.content());
        const Size grid = simulation_of(world).level().size_in_tiles;
        ASSERT_TRUE(has_valid_navigation(simulation_of(world), grid, 16));
        damages[i](simulation_of(world));
        EXPECT_FALSE(has_valid_navigation(simulation_of(world), grid, 16)) << i;
        ASSERT_TRUE(load_save(loaded, make_save(world))) << i;
        EXPECT_TRUE(has_valid_navigation(simulation_of(loaded), grid, 16)) << i;
    }
}

TEST(Saves, AScreenThatHasGainedAnOfferOpensAgainWithItsChoices) {
    const std::string screen = "enter = ['open(shop)']\nscreens.shop.menu = [{ text = 'A', do = 'close' }]\n";
    World world(yard(screen).content()), loaded(yard(screen + "screens.shop.offer = 1").content());
    world.step();
    ASSERT_TRUE(load_save(loaded, make_save(world)));
    ASSERT_EQ(loaded.screen(), "shop");
    EXPECT_EQ(simulation_of(loaded).screens.back().offered, 1);
}

TEST(Saves, AnotherGamesIsRefusedWithTheWayToClaimIt) {
    const std::string bytes = make_save(played_yard());
    EXPECT_THAT(refusal_of(bytes, yard("id = 'Field'\n")), HasSubstr(R"(put id = "Yard" in game.toml)"));
}

TEST(Saves, CreaturesOfAKindThatIsGoneAreLeftOutWithAWarning) {
    const std::string bytes = make_save(played_yard());
    World same(yard().content()), without(Draft()
                                              .level(yard_rows, "name = 'Yard'", "'@' = 'player'\ng = 'goblin'\n")
                                              .creature("goblin", goblin_toml)
                                              .content());
    EXPECT_EQ(messages(load_save(same, bytes, "a.save").problems()), "");
    EXPECT_THAT(messages(load_save(without, bytes, "a.save").problems()),
                matches_regex(R"(a.save: warning: the game no longer has "hero"[^:]*)"));
}

TEST(Saves, KeptValuesCanOutliveALoad) {
    World world = played_yard();
    const std::string bytes = make_save(world);
    world.game().set("best", 50);
    world.game().set("score", 50);
    ASSERT_TRUE(load_save(world, bytes, "save", world.kept()));
    EXPECT_EQ(world.game().get("best"), 50);
    EXPECT_EQ(world.game().get("score"), 0);
}

TEST(Saves, ALevelIsFoundByItsMapWhereverItNowStands) {
    const auto game = [](const std::string& levels) {
        return Draft()
            .game("vars.score = 0\nlegend.'@' = 'player'\nlevels = " + levels)
            .file("a.txt", "@..")
            .file("b.txt", ".@.")
            .file("c.txt", "..@")
            .content();
    };
    World world(game("['a.txt', 'b.txt']"), {.level = 1});
    world.game().set("score", 3);
    play_restlessly(world, 20);
    const std::string bytes = make_save(world);

    World moved(game("['c.txt', 'a.txt', 'b.txt']"));
    EXPECT_THAT(load_save(moved, bytes).problems(), testing::IsEmpty());
    EXPECT_EQ(moved.level(), 2);
    EXPECT_EQ(moved.view(moved.creatures()[0])->position, world.view(world.creatures()[0])->position);

    World without(game("['a.txt']"));
    EXPECT_EQ(to_string(load_save(without, bytes).problems().at(0)),
              "save: warning: its level is no longer in the game, so level 0 begins");
    EXPECT_EQ(without.game().get("score"), 3);
    EXPECT_EQ(without.creatures().size(), 1U);
}

TEST(Saves, AProjectsLevelIsFoundByItsNameAndAnotherMapIsNoStandIn) {
    const auto game = [](const std::string& levels) {
        GameSource source{.folder = SOURCE_DIR "/examples/levels/ldtk"};
        const std::string toml = read_file(source.folder / "game.toml").or_exit();
        source.files["game.toml"] = std::regex_replace(toml, std::regex("levels = .*"), "levels = " + levels);
        return bake(source).or_exit();
    };
    const std::string bytes = make_save(World(game("['keep.ldtk']"), {.level = 1}));
    World reversed(game("['keep.ldtk#Furnace', 'keep.ldtk#Hall']"), {.level = 1}),
        without(game("['keep.ldtk#Hall', 'keep.ldtk#Hall']"));
    EXPECT_THAT(load_save(reversed, bytes).problems(), testing::IsEmpty());
    EXPECT_EQ(reversed.level(), 0);
    EXPECT_EQ(load_save(without, bytes).problems().size(), 1U);
}

FieldMap fields_of(const World& world) {
    const Simulation& sim = simulation_of(world);
    return encode_fields({name_table_of(*sim.game, sim.globals.level), level_notes_of(sim), sim});
}

TEST(Saves, AColumnOrAMemberThatAnOlderEngineLackedTakesItsDefault) {
    World world = played_yard();
    simulation_of(world).globals.camera.corner = {1, 2};
    FieldMap fields = fields_of(world);
    for (const char* name : {"state.creatures.attack", "state.creatures.attack[]", "state.globals.camera.y"})
        ASSERT_EQ(fields.erase(name), 1U) << name;
    fields["state.creatures.since_removed[]"].raw("abc");

    const WorldState state = decode_fields(fields).value().state;
    EXPECT_EQ(state.creatures.swing, std::vector<std::uint32_t>(state.creatures.slots()));
    EXPECT_EQ(state.creatures.position, simulation_of(world).creatures.position);
    EXPECT_EQ(state.globals.camera.corner, (Vec2{1, 0}));
}

TEST(Saves, TheNameTableCanGainAndLoseMembers) {
    const World world = played_yard();
    FieldMap fields = fields_of(world);
    ASSERT_EQ(fields.erase("names.kinds[].variables[].expression"), 1U);
    fields["names.kinds[].traits"].varint(0);
    World loaded(world.content());
    ASSERT_TRUE(load_save(loaded, save_file_of(fields)));
    EXPECT_EQ(loaded.creatures(), world.creatures());
}

TEST(Saves, AFieldThatDoesNotFitItsMemberIsRefused) {
    const auto with = [](const std::string& name, std::int64_t value) {
        FieldMap fields = fields_of(played_yard(10));
        fields.at(name).clear();
        fields.at(name).signed_varint(value);
        return refusal_of(save_file_of(fields));
    };
    EXPECT_EQ(with("state.globals.first_person.facing", 65'535), "loaded");
    EXPECT_EQ(with("state.globals.first_person.facing", 65'536), "a.save: this save is damaged");
    EXPECT_EQ(with("state.globals.input", 3), "a.save: this save is damaged");  // As a length, it reads as 6.
    EXPECT_EQ(with("state.messages", 1 << 24), "a.save: this save is damaged");
    EXPECT_EQ(with("state.creatures.heading[]", 0), "a.save: this save is damaged");
}

TEST(Saves, PlayGoesOnWithTheSameHashes) {
    World world = played_yard(), loaded(world.content());
    ASSERT_TRUE(load_save(loaded, make_save(world)));
    for (int tick = 0; tick < 120; ++tick) {
        ASSERT_EQ(loaded.hash(), world.hash()) << tick;
        for (World* each : {&world, &loaded}) each->step(restless(tick));
    }
}

TEST(Settings, AreNotInTheHash) {
    const Content content = yard().content();
    World usual(content), quiet(content, {.kept = {{"sound_volume", 5}, {"music_volume", 0}}});
    for (World* each : {&usual, &quiet}) play_restlessly(*each, 60);
    EXPECT_EQ(quiet.sound_volume(), Number(0.05));
    EXPECT_EQ(quiet.hash(), usual.hash());
}

TEST(Settings, ChangeTheHashOnlyThroughARuleThatActsOnThem) {
    const Content content = yard("do = ['score = 7 if sound_volume < 50']\n").content();
    World usual(content), louder(content, {.kept = {{"sound_volume", 90}}}),
        quiet(content, {.kept = {{"sound_volume", 5}}});
    for (World* each : {&usual, &louder, &quiet}) each->step();
    EXPECT_EQ(louder.hash(), usual.hash());
    EXPECT_NE(quiet.hash(), usual.hash());
}

TEST(Settings, ARuleSetsThemAndASnapshotAndHotReloadKeepThem) {
    World world(yard("do = ['music_volume -= 1']\n").content());
    world.step();
    const Snapshot snapshot = world.snapshot();
    world.step();
    EXPECT_EQ(world.music_volume(), Number(0.58));
    world.restore(snapshot);
    change_content(world, yard().content());
    EXPECT_EQ(world.music_volume(), Number(0.59));
}

TEST(Settings, ThePlayersOwnOutliveALoad) {
    const World quiet(yard().content(), {.kept = {{"sound_volume", 5}}});
    World world(quiet.content());
    ASSERT_TRUE(load_save(world, make_save(quiet), "save", world.kept()));
    EXPECT_EQ(world.sound_volume(), Number(0.8));
    EXPECT_EQ(world.hash(), quiet.hash());
}

// Release 0.1.0 saved this file from `played_yard()`. It must always open, so never regenerate it.
TEST(Saves, OneOfFormat1Opens) {
    Stage stage(yard());
    ASSERT_TRUE(load_game(stage.world, SOURCE_DIR "/tests/history/format1.save"));
    EXPECT_EQ(stage.world.tick(), 300);
    // If the placements had not been recognised, their creatures would have spawned again with higher serials.
    EXPECT_EQ(stage.world.creatures().back().serial, 4U);
    const CreatureView hero = stage[stage.first("hero")];
    EXPECT_EQ(hero.position.x.floor(), 47);
    EXPECT_EQ(hero.position.y.floor(), 74);
    EXPECT_EQ(hero.health, 998);
    stage.run(600);
    EXPECT_LT(stage[hero.id].health, hero.health);
}

// If this fails, a member's name in saves has changed or is gone, and old saves would lose its values.
TEST(Saves, EachFieldOfFormat1IsStillRead) {
    const std::string file = read_file(SOURCE_DIR "/tests/history/format1.save").or_exit();
    std::string body(core::ByteReader{std::string_view(file).substr(12)}.u32(), '\0');
    ASSERT_TRUE(inflate_bytes(std::string_view(file).substr(28), body.data(), body.size()));
    EXPECT_FALSE(migrate_format1(body.substr(0, body.size() - 1)));
    const FieldMap migrated = migrate_format1(body).value();

    // An empty list has no fields for its elements, so each list gets one.
    SaveContents full = decode_fields(migrated).value();
    const auto fill = [](auto&... lists) { (lists.emplace_back(), ...); };
    WorldState& s = full.state;
    fill(full.names.messages, full.names.axes, full.notes.fingerprints, full.notes.cells, full.notes.starts,
         s.platformer_states, s.free_slots, s.messages, s.writes, s.queued_spawns, s.initial_values, s.hit_records,
         s.noises, s.tile_changes, s.tile_writes, s.screens, s.screen_orders, s.bursts, s.explored, s.navigation.paths,
         s.navigation.fields);
    for (DistanceField* field :
         {&s.navigation.path_search, &s.navigation.fields[0].near, &s.navigation.fields[0].far}) {
        fill(field->page_of, field->open, field->pages);
        fill(field->pages[0].cells);
        field->progress.pages_used = 1;
    }
    const FieldMap today = encode_fields(full);
    // These described a navigation graph that no save held. Platformers plan their routes again after loading.
    const std::array caches{"state.navigation.obstacles", "state.navigation.counters.leap_searches",
                            "state.platformers[].query", "state.platformers[].link"};
    for (const auto& [name, values] : migrated) {
        const std::string_view field = name;
        if (std::any_of(caches.begin(), caches.end(), [&](const char* cache) { return field.starts_with(cache); }))
            continue;
        // The migration also has an entry for each struct, whose name begins the names of its members.
        const auto member = today.lower_bound(name + ".");
        const bool is_struct = member != today.end() && member->first.starts_with(name + ".");
        EXPECT_TRUE(today.contains(name) || is_struct || name.ends_with(".unused")) << name;
    }
}

TEST(Saves, ANameCannotLeaveTheGamesFolder) {
    for (const char* name : {"../x", "", "a/b", "a.b"}) EXPECT_FALSE(save_path(yard().content(), name)) << name;
}

}  // namespace
}  // namespace bestiary::test

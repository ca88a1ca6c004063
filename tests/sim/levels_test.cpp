// Levels, tiles, screens, menus and effects.
#include "sim/ui/layout.h"
#include "support/stage.h"

namespace bestiary::test {

using namespace sim;

namespace {

using testing::ElementsAre;
using Type = Event::Type;

const std::string wav("RIFF\0\0\0\0WAVEfmt ", 16);

Draft two_levels() {
    Draft draft;
    draft.file("one.txt", "@.\n..")
        .file("sounds/Tune.WAV", wav)
        .creature("hero", "like = 'player'")
        .file("two.toml", R"(
map = 'one.txt'
music = 'tune'
vars = { luck = 0 }
enter = ['luck = random(0, 1000); game.order = game.order * 10 + count(hero)'])")
        .game(R"(
levels = ['one.txt', 'two.toml']
legend.'@' = 'hero'
vars = { score = 0, best = 0, order = 0 }
keep = ['best']
on.level = ['order = order * 10 + 2']
on.press.right = ['score += 1; best += 1']
on.press.jump = ['next_level']
on.press.up = ['retry']
on.press.down = ['restart'])");
    return draft;
}

TEST(Levels, TheGameOutlivesALevelAndItsCreaturesDoNot) {
    Stage stage(two_levels());
    const CreatureId first = stage.first("hero");
    stage.press(Action::right);
    stage.press(Action::jump);
    EXPECT_EQ(stage.world.level(), 1);
    EXPECT_EQ(stage.world.music(), "tune");
    EXPECT_FALSE(stage.world.alive(first));
    EXPECT_EQ(stage[stage.first("hero")].position, (Vec2{8, 8}));
    EXPECT_EQ(stage.number("score"), 1);
    EXPECT_EQ(stage.number("order"), 212) << "creatures are placed, then the level enters, then the game is told";
    EXPECT_THAT(stage.ticks_of(Type::level), ElementsAre(2));
    stage.run();
    stage.press(Action::jump);
    EXPECT_EQ(stage.world.screen(), "win");
}

TEST(Levels, RetryAndRestartPutBackAllButWhatIsKept) {
    Stage stage(two_levels(), {.kept = {{"best", 40}, {"score", 99}, {"music_volume", 10}}});
    const auto luck = [&] { return std::get<Number>(stage.world.level_variables().at(0).value); };
    for (const Action action : {Action::right, Action::jump, Action::right}) stage.press(action);
    const Number first_luck = luck();
    stage.press(Action::up);
    EXPECT_THAT((std::array{stage.number("score"), stage.number("best")}), ElementsAre(1, 42));
    EXPECT_NE(luck(), first_luck);
    stage.press(Action::down);
    EXPECT_EQ(stage.world.level(), 0);
    EXPECT_EQ(stage.number("score"), 0);
    EXPECT_EQ(stage.world.kept(), (Kept{{"best", 42},
                                        {"camera.flashing", 100},
                                        {"camera.shake", 100},
                                        {"music_volume", 10},
                                        {"sound_volume", 80}}));
}

TEST(Levels, ASnapshotGoesBackAcrossLevelsScreensAndChangedTiles) {
    const Content content = Draft()
                                .file("a.txt", "@..#....\n........")
                                .creature("hero", "like = 'player'")
                                .game(R"(
levels = ['a.txt', 'a.txt']
legend = { '@' = 'hero', '#' = 'solid' }
particles.puff = {}
on.press.jump = ['set_tile(point(50, 5), empty); particles(puff); shake(2); fade(0.5)']
on.press.up = ['next_level'])")
                                .content();
    const auto play = [](Stage& stage, int until) {
        for (auto tick = stage.world.tick(); tick < until; ++tick) {
            stage.input = {};
            stage.player().press(Action::right);
            if (tick == 30) stage.player().press(Action::jump);
            if (tick == 40 || tick == 50) stage.player().press(Action::pause);
            if (tick == 90) stage.player().press(Action::up);
            stage.run();
        }
    };
    Stage straight(content), rewound(content);
    play(straight, 89);
    EXPECT_GT(straight[straight.first("hero")].position.x, 64);
    play(straight, 150);
    EXPECT_EQ(straight[straight.first("hero")].position.x, 42) << "a new level has its wall again";
    for (int tick = 0; tick < 150; tick += 7) {
        play(rewound, tick);
        const Snapshot snapshot = rewound.world.snapshot();
        play(rewound, 150);
        ASSERT_EQ(rewound.world.hash(), straight.world.hash()) << tick;
        rewound.world.restore(snapshot);
    }
}

TEST(Tiles, AreReadAndSetByName) {
    Stage stage(Draft().level({"~.#"}, "", "'~' = { name = 'water' }").creature("a", R"(
vars = { here = 'none', beyond = 'none' }
do = ['here = tile_at(position); beyond = tile_at(point(-1, 0)); set_tile(my_tile, water)'])"));
    const CreatureId a = stage.spawn("a", {20, 3});
    const auto name = [&](const char* variable) {
        return std::get<std::string_view>(stage.variable(variable, a).value);
    };
    stage.run();
    EXPECT_EQ(name("here"), "empty");
    stage.run();
    EXPECT_EQ(name("here"), "water");
    EXPECT_EQ(name("beyond"), "solid");
}

Draft menu_game() {
    Draft draft;
    draft.creature("hero", "like = 'player'\nvars = { let_go = 0 }\non.release.right = ['let_go += 1']")
        .file("sounds/tick.wav", wav)
        .game(R"(
vars = { picked = 0, dial = 0 }
menus.move_sound = 'tick'
hud = [{ text = 'Shop', at = 'top-right', do = ['open(shop)'] }]
[screens.shop]
menu = [
  { text = 'One', do = ['picked = 1; close'] },
  { text = 'Never', when = 'false', do = ['picked = 9'] },
  { text = 'Dial {dial}', less = ['dial -= 1'], more = ['dial += 1'] },
  { text = 'Three', do = ['picked = 3; close'] },
])");
    return draft;
}

Point middle_of(const Rect& box, int across = 2) { return {box.x + box.width * across / 4, box.y + box.height / 2}; }

void open_shop(Stage& stage) {
    stage.player().tap(middle_of(lay_out_hud(simulation_of(stage.world)).all[0].box));
    stage.run();
    ASSERT_EQ(stage.world.screen(), "shop");
}

TEST(Menus, WorkByKeys) {
    Stage stage(menu_game());
    open_shop(stage);
    for (const Action action : {Action::down, Action::right, Action::left, Action::right, Action::down})
        stage.press(action);
    EXPECT_EQ(stage.number("dial"), 1);
    EXPECT_EQ(stage.ticks_of(Type::sound, "tick").size(), 2);
    stage.press(Action::confirm);
    EXPECT_EQ(stage.number("picked"), 3);
    open_shop(stage);
    stage.press(Action::up);
    stage.press(Action::down);
    stage.press(Action::attack);
    EXPECT_EQ(stage.number("picked"), 1) << "the selection wraps round";
}

TEST(Menus, WorkByAnyPlayersStickOneStepAPush) {
    Stage stage(menu_game());
    open_shop(stage);
    for (const int push : {900, 1000, 200, 900}) {
        stage.input.players[1].axis(Axis::move_y) = static_cast<std::int16_t>(push);
        stage.run(20);
    }
    stage.input.players[1].press(Action::jump);
    stage.run();
    EXPECT_EQ(stage.number("picked"), 3);
}

TEST(Menus, WorkByPointerAndKeepTheirTapsFromCreatures) {
    Stage stage(menu_game());
    const CreatureId hero = stage.spawn("hero");
    open_shop(stage);
    const Simulation& sim = simulation_of(stage.world);
    const Layout layout = lay_out_screen(sim, sim.screens.back());
    ASSERT_EQ(layout.all.size(), 3);
    stage.player().pointer = middle_of(layout.all[2].box);
    stage.run();
    EXPECT_EQ(sim.screens.back().selected, 3);
    for (const Point at : {middle_of(layout.all[1].box, 1), Point{1, 1}, middle_of(layout.all[0].box)}) {
        stage.player().tap(at);
        stage.run();
    }
    stage.run(30);
    EXPECT_THAT((std::array{stage.number("dial"), stage.number("picked")}), ElementsAre(-1, 1));
    EXPECT_EQ(stage[hero].position, (Vec2{100, 100}));
}

TEST(Screens, APauseStopsPlayAndLosesNoRelease) {
    Stage stage(menu_game());
    const CreatureId hero = stage.spawn("hero");
    stage.player().press(Action::right);
    stage.run(5);
    stage.press(Action::pause);
    const Vec2 stood = stage[hero].position;
    stage.run(20);
    stage.player().release(Action::right);
    stage.run(20);
    EXPECT_EQ(stage.world.screen(), "pause");
    stage.press(Action::pause);
    stage.run(5);
    EXPECT_EQ(stage[hero].position, stood);
    EXPECT_EQ(stage.number("let_go", hero), 1);
}

TEST(Screens, TheStockPauseMenuSetsTheVolumeAndQuits) {
    Stage stage(menu_game());
    for (const Action action :
         {Action::pause, Action::down, Action::down, Action::confirm, Action::left, Action::down, Action::right,
          Action::pause, Action::down, Action::confirm, Action::down, Action::confirm}) {
        stage.press(action);
        stage.run();
    }
    EXPECT_EQ(stage.world.sound_volume(), Number(0.7));
    EXPECT_EQ(stage.world.music_volume(), Number(0.7));
    EXPECT_EQ(stage.ticks_of(Type::quit).size(), 1);
}

TEST(Screens, IgnoreInputDuringTheirDelayAndCanBeTakenAway) {
    Stage stage(Draft().game("screens.pause = false\nscreens.title.delay = 0.5"), {.title = true});
    stage.run(20);
    stage.press(Action::confirm);
    EXPECT_EQ(stage.world.screen(), "title");
    stage.run(10);
    stage.press(Action::confirm);
    stage.press(Action::pause);
    EXPECT_EQ(stage.world.screen(), "");
}

TEST(Screens, ThatOpenEachOtherTakeATickEach) {
    Stage stage(Draft().game(
        "enter = ['open(a)']\nscreens.a.enter = ['close; open(b)']\nscreens.b.enter = ['close; open(a)']"));
    stage.run(3);
    EXPECT_EQ(stage.world.screen(), "b");
}

TEST(Sounds, CarryTheirPlaceAndVolume) {
    Stage stage(Draft()
                    .file("noise/a b.wav", wav)
                    .game("sounds.pop = { file = 'noise/a b.wav', volume = 0.5 }")
                    .creature("a", "enter = ['sound(Pop, 0.5)']"));
    stage.spawn("a", {30, 40});
    stage.run();
    const Event& event = stage.world.events().back();
    EXPECT_EQ(event.name, "pop");
    EXPECT_EQ(event.value, Number(0.25));
    EXPECT_EQ(event.at, (Vec2{30, 40}));
}

}  // namespace
}  // namespace bestiary::test

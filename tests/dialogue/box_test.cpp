// Tests the dialogue box, and the typing out of texts.
#include <bestiary/draw.h>

#include "dialogue/reader.h"
#include "sim/ui/layout.h"
#include "support/allocations.h"
#include "support/touch_screens.h"
#include "support/wav.h"

namespace bestiary::test {
namespace {

std::size_t pictures_in(const World& world) {
    DrawList list;
    build_draw_list(world, {}, list);
    return static_cast<std::size_t>(
        std::ranges::count_if(list.quads, [](const Quad& quad) { return quad.picture != PictureId::none; }));
}

Layout box_of(const World& world) {
    const Simulation& sim = simulation_of(world);
    return lay_out_screen(sim, sim.screens.back());
}

PlayerInput tap_at(Point point) {
    PlayerInput input;
    input.tap(point);
    return input;
}

TEST(Typing, LettersAppearAtTheGivenRateAndThenTheRestOfTheScreen) {
    Stage stage(Draft().game(R"toml(enter = ["open(intro)"]
        screens.intro.show = [{ text = "abcdefghij", typing = 10 }, { text = "kl" }]
        screens.intro.menu = [{ text = "m", do = ["close"] }])toml"));
    EXPECT_EQ(pictures_in(stage.world), 0);
    const Rect first = box_of(stage.world).all.front().box;
    stage.run(30);
    EXPECT_EQ(pictures_in(stage.world), 5);
    stage.run(30);
    EXPECT_EQ(pictures_in(stage.world), 13);
    EXPECT_EQ(box_of(stage.world).all.front().box, first);
}

TEST(DialogueBox, OnePressCompletesALineAndTheNextGoesOn) {
    const Content content = with_yarn("A long first line.\nSecond.").content();
    const auto pressing = [](std::uint32_t actions) { return PlayerInput{.pressed = actions}; };
    const std::uint32_t talk = PlayerInput::bit(content.action("talk").or_exit());
    for (const PlayerInput& input :
         {pressing(PlayerInput::bit(Action::jump)), pressing(PlayerInput::bit(Action::attack)), pressing(talk),
          pressing(talk | PlayerInput::bit(Action::confirm)), tap_at({5, 5})}) {
        Reader reader(content);
        reader.push(Action::left);
        reader.push(Action::right);
        EXPECT_LT(pictures_in(reader.world), 3);
        reader.tick(input);
        EXPECT_EQ(pictures_in(reader.world), 16);
        EXPECT_THAT(reader.heard, testing::SizeIs(1));
        reader.tick(input);
        EXPECT_EQ(reader.heard.back(), "Second.");
    }
}

TEST(DialogueBox, AChoiceIsTakenByATapOnItOrByTheTalkButton) {
    const Content content = with_yarn("Q\n-> x\n  X\n-> y\n  Y").content();
    Reader tapper(content), talker(content);
    for (Reader* reader : {&tapper, &talker}) {
        reader->push(Action::left);
        reader->wait_for_typing();
    }
    tapper.tick(tap_at({5, 5}));
    EXPECT_EQ(tapper.heard.back(), "-> y");
    const Rect second = box_of(tapper.world).all.back().box;
    tapper.tick(tap_at({second.x + 2, second.y + 2}));
    EXPECT_EQ(tapper.heard.back(), "Y");
    talker.push(Action::down);
    talker.push(content.action("talk").or_exit());
    EXPECT_EQ(talker.heard.back(), "Y");
}

TEST(DialogueBox, ThePauseMenuOpensOverIt) {
    Reader reader(with_yarn("One.\nTwo."));
    reader.push(Action::left);
    reader.push(Action::pause);
    EXPECT_EQ(reader.world.screen(), "pause");
    reader.push(Action::pause);
    EXPECT_EQ(reader.finish(), (Lines{"One.", "Two."}));
}

TEST(DialogueBox, KeepsItsSizeAndStaysOnEveryScreen) {
    for (const std::string size : {"[160, 144]", "[320, 180]", "[1280, 720]"}) {
        Reader reader(
            with_yarn("Ann: Hi.\nA longer line, without a speaker or a portrait.\n-> Yes\n-> No", "",
                      "size = " + size + "\nspeakers.ann.portrait = { file = 'sheet.png', frame = [24, 24] }"));
        const Game& game = game_of(reader.world.content());
        reader.push(Action::left);
        const Rect first = box_of(reader.world).all[1].box;
        EXPECT_EQ(first.x, game.size.width - first.x - first.width);
        reader.answer();
        reader.wait_for_typing();
        EXPECT_EQ(box_of(reader.world).all[0].box.width, first.width);
        for (const TouchScreen& device : touch_screens) {
            const Simulation& sim = simulation_of(reader.world);
            const Viewport viewport = fit_viewport(game, device);
            const DevicesInUse devices;
            EXPECT_EQ(faults_of(game, TouchLayouter(sim, device, viewport, devices).screen(sim.screens.back()), device,
                                false),
                      "");
        }
    }
}

TEST(DialogueBox, ASpeakersVoiceSoundsOnlyWhileItsLineIsTyped) {
    Reader reader(with_yarn("Ann: Thirty letters of a long line.\nBob: And one without any voice.", "",
                            "speakers.Ann.voice = 'blip'")
                      .file("sounds/blip.wav", steady(1, 10)));
    reader.converse();
    const std::vector<int> blips = reader.ticks_of(Event::Type::sound, "blip");
    EXPECT_THAT(blips, testing::SizeIs(8));
    EXPECT_THAT(blips, testing::Each(testing::Le(41)));
}

TEST(DialogueBox, CanBeReplaced) {
    Reader reader(with_yarn("Ann: One.\nTwo.", "", R"toml(
        vars.ticks = 0
        do = ["ticks += 1"]
        [screens.dialogue]
        pauses = false
        show = [{ text = "> {spoken_line}", at = "top" }]
        do = ["next_line if screen_time >= 1"])toml"));
    reader.push(Action::left);
    EXPECT_EQ(pictures_in(reader.world), 5);
    reader.run(125);
    EXPECT_EQ(reader.ticks_of(Event::Type::line), (std::vector{1, 61}));
    EXPECT_EQ(reader.world.screen(), "");
    EXPECT_EQ(reader.number("ticks"), 126);
}

TEST(DialogueBox, AWarmConversationAllocatesNothing) {
    World world(with_yarn("A: One {1 + 1}.\n-> x\n-> y\n<<jump Start>>").content());
    const auto play = [&] {
        Input input;
        input.players[0].pressed = PlayerInput::bit(Action::left) | PlayerInput::bit(Action::confirm);
        for (int i = 0; i < 20; ++i) world.step(input);
    };
    play();
    const long before = allocations();
    play();
    EXPECT_EQ(allocations(), before);
}

}  // namespace
}  // namespace bestiary::test

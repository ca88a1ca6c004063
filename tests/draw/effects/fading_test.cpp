// Afterimages and floating texts.
#include "scenes.h"
#include "sim/state/simulation.h"

namespace bestiary::test {
namespace {

const std::string unseen = "alpha = 0\n";

// Returns the picture a few ticks after a rule has run once.
Image after(const std::string& rule, const std::string& keys = "", const std::string& game = "") {
    Shown shown(scene("top", unseen + keys + "\nenter = [\"" + rule + "\"]", game));
    shown.run(5);
    return shown.picture();
}

TEST(Afterimage, StaysWhereTheCreatureWasAndFadesInEveryView) {
    for (const char* view : every_view) {
        for (const std::string art : {"sprite = { file = 'red.png', palettes.ice = { '#ff0000' = '#0000ff' } }\nenter "
                                      "= ['palette = ice; scale = 2']\n",
                                      "enter = ['tint = #0000ff; scale = 2']\n"}) {
            Shown shown(scene(view, art + "on.press.jump = ['afterimage(seconds = 0.5); go(gone)']"));
            const Rect body = bounds_of(shown.picture(), blue);
            const auto middle = [&] { return shown.picture().at(body.x + body.width / 2, body.y + body.height / 2); };
            shown.press(Action::jump);
            ASSERT_EQ(shown.count("a"), 0);
            EXPECT_EQ(drawn_in(shown.picture()), body) << view << art;
            EXPECT_EQ(middle(), (Color{40, 40, 193, 255})) << view << art;
            shown.run(15);
            EXPECT_NEAR(middle().r, 70, 1);
            shown.run(16);
            EXPECT_EQ(drawn_in(shown.picture()), Rect{});
            EXPECT_TRUE(sim::simulation_of(shown.world).afterimages.empty());
        }
    }
}

TEST(Afterimage, WithAColourIsASilhouetteBehindItsCreature) {
    Shown shown(scene("top", "sprite = 'red.png'\non.press.jump = ['afterimage(#00ff00); position += point(5, 0)']"));
    shown.press(Action::jump);
    EXPECT_EQ(count_of(shown.picture(), red), 100);
    EXPECT_EQ(count_of(shown.picture(), {40, 193, 40, 255}), 50);
}

TEST(FloatingText, RisesAndFadesOverItsCreatureInEveryView) {
    for (const char* view : every_view) {
        Shown shown(scene(view, "sprite = 'red.png'\non.press.jump = [\"float_text('Hello', #ffff00)\"]",
                          "ambient = '#808080'"));
        const Image before = shown.picture();
        const Rect body = bounds_where(before, [&](int x, int y) { return before.at(x, y).r > before.at(x, y).g; });
        shown.press(Action::jump);
        const Rect first = bounds_of(shown.picture(), yellow);
        EXPECT_NEAR(first.x + first.width / 2.0, body.x + body.width / 2.0, 1.5) << view;
        EXPECT_NEAR(first.y + first.height, body.y - 2, 3) << view;
        shown.run(20);
        EXPECT_LT(bounds_of(shown.picture(), yellow).y, first.y - 8) << view;
        shown.run(20);
        EXPECT_EQ(count_of(shown.picture(), yellow), 0) << view;
        EXPECT_FALSE(shown.picture() == before) << view;
        shown.run(10);
        EXPECT_TRUE(shown.picture() == before) << view;
    }
}

TEST(FloatingText, ShowsTheValuesOfTheMomentOfItsRule) {
    const std::string table = "tables.items.gem = { name = 'Gem', note = 'Worth {it.price}', price = 5 }";
    EXPECT_NE(drawn_in(after("float_text('12')")), Rect{});
    EXPECT_TRUE(after("float_text(n); n = 99", "vars.n = 12") == after("float_text('12')"));
    EXPECT_TRUE(after("float_text('+{n} {kind}'); n = 99", "vars.n = 3") == after("float_text('+3 a')"));
    EXPECT_TRUE(after("float_text('Miss' if n > 3 else 'Hit {n}'); n = 9", "vars.n = 3") ==
                after("float_text('Hit 3')"));
    EXPECT_TRUE(after("float_text('time' if n > 0 else 'x')", "vars.n = 3") == after("float_text('time')"));
    EXPECT_TRUE(after("float_text(pick(items).name)", "", table) == after("float_text('Gem')"));
    EXPECT_TRUE(after("float_text(item.note); item = none", "vars.item = { row = 'items', first = 'gem' }", table) ==
                after("float_text('Worth 5')"));
    EXPECT_TRUE(after("pop(7)", "define.'pop(n)' = 'float_text(n)'") == after("float_text('7')"));
    EXPECT_TRUE(after("float_text('{key(jump)}')") == after("float_text('Space')"));
}

TEST(FloatingText, TakesAFontAPlaceAndATime) {
    const Rect plain = drawn_in(after("float_text('A')"));
    EXPECT_GT(drawn_in(after("float_text('A', font = big)", "", "fonts.big.size = 30")).height, 2 * plain.height - 4);
    EXPECT_EQ(drawn_in(after("float_text('A', at = eye)")).x, plain.x - 48);
    EXPECT_EQ(drawn_in(after("float_text('A', at = point(20, 50))")).x, plain.x - 140);
    for (const char* rule :
         {"float_text('A', seconds = 0.05)", "float_text('A', at = goal)", "float_text('A', at = owner)"})
        EXPECT_EQ(drawn_in(after(rule)), Rect{}) << rule;
    EXPECT_GT(drawn_in(after("float_text('A'); float_text('B')")).height, plain.height * 3 / 2);
    // The game has no head, so its text starts over the creature that the camera follows.
    EXPECT_EQ(drawn_in(after("alpha = 0", "", "do = [\"float_text('A') if clock < 0.02\"]")).x, plain.x - 48);
}

TEST(FloatingText, StaysOverItsCreatureAtAnyZoom) {
    for (const std::string zoom : {"0.5", "2"}) {
        const Image image = picture_of(
            scene("top", "sprite = 'red.png'\nenter = [\"float_text('HH', #ffff00)\"]", "camera.zoom = " + zoom));
        const Rect body = bounds_of(image, red);
        const Rect text = bounds_where(image, [&](int x, int y) { return image.at(x, y).g > image.at(x, y).b + 20; });
        EXPECT_NEAR(text.x + text.width / 2.0, body.x + body.width / 2.0, 2) << zoom;
        EXPECT_NEAR(text.y + text.height, body.y - 5, 6) << zoom;
    }
}

TEST(FloatingText, KeepsItsSizeAndColourUnderZoomAndGrading) {
    const auto letters = [](const std::string& game) {
        return count_of(after("float_text('HH', #ffff00)", "", game), yellow);
    };
    EXPECT_GT(letters(""), 0);
    for (const char* game : {"camera.zoom = 0.5", "camera.zoom = 1.5", "grading.saturation = 0"})
        EXPECT_EQ(letters(game), letters("")) << game;
}

TEST(FloatingText, IsTranslatedWithoutChangingTheHash) {
    const auto played = [](const std::string& text, const std::string& language) {
        const Draft draft = Draft()
                                .game("vars.n = 7\nenter = [\"float_text('" + text + "', at = centre)\"]")
                                .file("text/de.po", "msgid \"{n} left\"\nmsgstr \"Noch {n} übrig\"\n");
        StartedGame game = start_game(draft.content(), {.headless = true, .language = language});
        game.world.step();
        return std::pair(screenshot(game.world), game.world.hash());
    };
    EXPECT_TRUE(played("{n} left", "de").first == played("Noch 7 übrig", "en").first);
    EXPECT_FALSE(played("{n} left", "de").first == played("{n} left", "en").first);
    EXPECT_EQ(played("{n} left", "de").second, played("{n} left", "en").second);
}

TEST(FloatingText, IsHiddenByAWallInTheFirstPerson) {
    const auto shows = [](const std::string& middle) {
        std::vector<std::string> rows(8, "........" + middle + "....");
        Shown shown(
            scene("first-person", "enter = [\"float_text('A', #ffff00)\"]").level(rows, "view = 'first-person'"));
        return count_of(shown.picture(), yellow) > 0;
    };
    EXPECT_TRUE(shows("."));
    EXPECT_FALSE(shows("#"));
}

TEST(FloatingText, ExplainsMistakes) {
    const auto errors = [](const std::string& rule) { return scene("top", "enter = [\"" + rule + "\"]").errors(); };
    EXPECT_THAT(errors("float_text('a {helth}')"),
                HasSubstr(R"x(a.toml:1: no variable or word "helth"; did you mean "health"? (column 26))x"));
    EXPECT_THAT(errors("float_text('{event.damage}')"), HasSubstr("has a meaning only in on.hit"));
    EXPECT_THAT(errors("float_text('a', font = titel)"), HasSubstr(R"(no font "titel")"));
    EXPECT_THAT(errors("float_text('{x}{x}{x}{x}{x}')"), HasSubstr("at most 4 placeholders"));
    EXPECT_THAT(errors("float_text('{x')"), HasSubstr("a.toml:1"));
    EXPECT_THAT(errors("float_text(position)"), HasSubstr("only a number or a name"));
    EXPECT_THAT(errors("float_text"), HasSubstr("lacks its text"));
}

TEST(DamageNumbers, ShowEachHitIncludingTheLast) {
    Shown shown(scene("top", "like = ['chaser', 'damage_numbers']\nhealth = 3", "on.press.jump = ['damage(a, 2)']"));
    const auto& texts = sim::simulation_of(shown.world).floating_texts;
    for (std::size_t hits = 1; hits <= 2; ++hits) {
        shown.press(Action::jump);
        shown.run(5);
        ASSERT_EQ(texts.size(), hits);
        EXPECT_EQ(texts.back().values[1], Number(2).raw);
    }
    EXPECT_GT(count_of(shown.picture(), {255, 244, 192, 255}), 0);
}

const std::string busy =
    "sprite = 'red.png'\ndo = ['move(0)', \"afterimage; float_text('{x} {state}'); squash = 0.4 if every(0.1)\"]";

TEST(Effects, LookTheSameAfterASaveAndSurviveAnEdit) {
    for (const char* view : every_view) {
        Shown shown(scene(view, busy));
        shown.run(20);
        World loaded(shown.world.content());
        load_save(loaded, make_save(shown.world)).or_exit();
        EXPECT_EQ(loaded.hash(), shown.world.hash());
        EXPECT_TRUE(screenshot(loaded) == shown.picture()) << view;
        change_content(shown.world, scene(view, "tint = '#ff0000'").content());
        EXPECT_GT(count_of(shown.picture(), red), 0);
        EXPECT_TRUE(sim::simulation_of(shown.world).floating_texts.empty());
    }
}

TEST(Effects, ThatADamagedSaveHoldsAreDropped) {
    using Damage = void (*)(sim::Simulation&);
    for (const Damage damage :
         std::initializer_list<Damage>{[](sim::Simulation& sim) { sim.afterimages[0].frame = 1; },
                                       [](sim::Simulation& sim) { sim.afterimages[0].kind = KindId{99}; },
                                       [](sim::Simulation& sim) { sim.floating_texts[0].life = {}; },
                                       [](sim::Simulation& sim) { sim.floating_texts[0].element = 1; },
                                       [](sim::Simulation& sim) { sim.floating_texts[0].values[2] = -1; }}) {
        Shown shown(scene("top", busy));
        shown.run(10);
        damage(sim::simulation_of(shown.world));
        load_save(shown.world, make_save(shown.world)).or_exit();
        EXPECT_TRUE(sim::simulation_of(shown.world).afterimages.empty());
    }
}

TEST(Effects, AreBoundedAndKeepTheNewest) {
    Shown shown(scene("top", "do = ['afterimage(seconds = 9); float_text(1, seconds = 9)']"));
    for (int i = 0; i < 700; ++i) shown.spawn("a");
    shown.run(3);
    const sim::Simulation& sim = sim::simulation_of(shown.world);
    EXPECT_EQ(sim.afterimages.size(), 512U);
    EXPECT_EQ(sim.floating_texts.size(), 256U);
    EXPECT_EQ(sim.floating_texts.front().began, sim.globals.clock);
}

TEST(Afterimage, StaysBehindItsCreatureThatGoesUpTheScreen) {
    Shown shown(scene("top", "sprite = 'red.png'\non.press.jump = ['afterimage(#00ff00); position -= point(0, 5)']"));
    shown.press(Action::jump);
    EXPECT_EQ(count_of(shown.picture(), red), 100);
    EXPECT_EQ(count_of(shown.picture(), {40, 193, 40, 255}), 50);
}

TEST(FloatingText, StaysOnTheScreenAtCloseQuartersInTheFirstPerson) {
    const auto letters_at = [](const std::string& point) {
        return count_of(picture_of(scene("first-person",
                                         unseen + "enter = [\"float_text('A', #ffff00, at = point(" + point + "))\"]")),
                        yellow);
    };
    EXPECT_GT(letters_at("160, 90"), 0);
    for (const char* point : {"114, 90", "116, 104", "104, 88"}) EXPECT_GT(letters_at(point), 0) << point;
    EXPECT_EQ(letters_at("40, 90"), 0);
}

TEST(Particles, BurstInAllDirectionsAsSmallSquaresInTheFirstPerson) {
    const auto burst = [](const std::string& count) {
        Shown shown(scene("first-person", unseen + "enter = ['particles(blast)']", "particles.blast.count = " + count));
        shown.run(8);
        return drawn_in(shown.picture());
    };
    EXPECT_THAT(burst("1").height, testing::AllOf(testing::Gt(0), testing::Le(3)));
    EXPECT_GT(burst("60").height * 2, burst("60").width);
}

TEST(Afterimage, IsNotLeftByAnythingThatTheViewerCarries) {
    Shown shown(scene("first-person", unseen)
                    .creature("eye", "team = 'players'\nenter = ['spawn(gun)']")
                    .creature("gun", "rides = [8, 0]\nenter = ['spawn(sight)']")
                    .creature("sight", "rides = [8, 0]\non.press.jump = ['afterimage']"));
    shown.run(3);
    ASSERT_EQ(shown.count("sight"), 1);
    shown.press(Action::jump);
    EXPECT_TRUE(sim::simulation_of(shown.world).afterimages.empty());
}

}  // namespace
}  // namespace bestiary::test

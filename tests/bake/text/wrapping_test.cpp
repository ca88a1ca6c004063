// A text with placeholders must look as it would if its values had been written in.
#include <fmt/format.h>

#include <bestiary/draw.h>

#include "bake/text/text_fixture.h"
#include "model/game.h"
#include "support/allocations.h"
#include "support/stage.h"

namespace bestiary::test {

using namespace model;

namespace {

using testing::HasSubstr;

constexpr const char* plea = "The ghost took our pond and all of the frogs that were living in it. Will you go?";

// The place and size of each quad, in order. A game's pictures are numbered by what else it holds.
std::vector<std::array<float, 4>> drawn_places(const Draft& draft) {
    EXPECT_EQ(draft.errors(), "");
    Stage stage(draft);
    stage.run(2);
    DrawList list;
    build_draw_list(stage.world, {}, list);
    std::vector<std::array<float, 4>> places;
    places.reserve(list.quads.size());
    for (const Quad& quad : list.quads) places.push_back({quad.at.x, quad.at.y, quad.scale.x, quad.scale.y});
    EXPECT_GT(places.size(), 5U);
    return places;
}

std::string variables() {
    return fmt::format(
               R"(vars = {{ line = ["{}", "No."], who = ["Ann", "Bartholomew"], verse = ["One\ntwo"], n = 7 }})",
               plea) +
           '\n';
}

Draft hud_of(const std::string& text, int wrap, const std::string& more = "") {
    return Draft().game(variables() + more + fmt::format("\nhud = [{{ text = \"{}\", wrap = {} }}]", text, wrap));
}

TEST(Wrapping, NamesWrapAsPlainTextDoes) {
    EXPECT_EQ(drawn_places(hud_of("{line}", 100)), drawn_places(hud_of(plea, 100)));
    EXPECT_EQ(drawn_places(hud_of("{{{who}}} says to {next(who)}: {line} {n} times", 90)),
              drawn_places(hud_of(fmt::format("{{{{Ann}}}} says to Bartholomew: {} {{n}} times", plea), 90)));
    EXPECT_EQ(drawn_places(hud_of("{verse} three", 0)), drawn_places(hud_of("One\\ntwo three", 0)));
    EXPECT_EQ(drawn_places(hud_of("{game_name}", 100, fmt::format("name = '{}'", plea))),
              drawn_places(hud_of(plea, 100)));
}

TEST(Wrapping, NamesWrapInSpeechAndMenus) {
    const auto speech = [](const std::string& text) {
        return drawn_places(Draft()
                                .game("on.level = ['spawn(npc, at = point(200, 80))']")
                                .creature("npc", variables() + fmt::format("states.idle.say = '{}'", text)));
    };
    EXPECT_EQ(speech("{line}"), speech(plea));
    const auto menu = [](const std::string& text) {
        return drawn_places(
            Draft().game(variables() + fmt::format("enter = ['open(ask)']\n"
                                                   "screens.ask.menu = [{{ text = '{}', wrap = 80, do = 'close' }}]",
                                                   text)));
    };
    EXPECT_EQ(menu("{line}"), menu(plea));
}

TEST(Wrapping, ALongNumberMovesTheBreaksAndAllocatesNothing) {
    const ReadableFont readable(alphabet("ab"), {{"a {n} b", 9}});
    EXPECT_EQ(readable.lines(0, {{12'345}}), Rows{"a 12345 b"});
    EXPECT_EQ(readable.lines(0, {{123'456}}), (Rows{"a 123456", "b_______"}));
    EXPECT_EQ(readable.lines(0, {{-12'345.5}}), (Rows{"a_______", "-12345.5", "b_______"}));
    const Values values{{123'456'789}};
    const long before = allocations();
    const Size size = readable.fixture.size(0, values);
    EXPECT_EQ(allocations(), before);
    EXPECT_EQ(size.width, 9);
}

TEST(Wrapping, AStockScreenWrapsALongGameName) {
    const Content content = Draft().game(fmt::format("size = [200, 180]\nname = '{}'", plea)).content();
    const Game& game = game_of(content);
    const Element& title = game.interface.screens[game.interface.title.value()].show.front();
    const Size size = measure(game.package.shaped_texts, title.text.value());
    EXPECT_THAT(size.width, testing::AllOf(testing::Gt(100), testing::Le(200)));
}

TEST(Wrapping, TooManyCombinationsKeepRoomForTheWidestNameOrWarn) {
    std::vector<std::string> names;
    names.reserve(40);
    for (int i = 0; i < 40; ++i) names.push_back(fmt::format("'name number {}'", i));
    const auto draft = [&](int wrap) {
        const std::string padding(8000, ' ');
        return Draft().game(fmt::format("vars = {{ a = [{}] }}\nhud = [{{ text = '{{a}} {{a{}}}', wrap = {} }}]",
                                        fmt::join(names, ", "), padding + padding, wrap));
    };
    for (const auto& place : drawn_places(draft(120))) EXPECT_LT(place[0], 126);
    EXPECT_THAT(draft(40).errors(), HasSubstr("warning: this text can show too many combinations"));
}

}  // namespace
}  // namespace bestiary::test

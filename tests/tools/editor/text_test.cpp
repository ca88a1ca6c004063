#include <random>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tools/editor/edited_folder.h"

namespace bestiary::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::IsSupersetOf;
using testing::Not;
using testing::UnorderedElementsAre;
using Labels = std::vector<std::string>;

auto has(const Labels& labels) { return IsSupersetOf(labels); }
auto lacks(const Labels& labels) { return Not(Contains(testing::AnyOfArray(labels))); }

constexpr const char* pond_game = R"toml(name = "Pond"
levels = ["levels/one.txt"]
vars = { coins = 0, weapon = ["sword", "bow"], prize.row = "items" }
define."pay(amount)" = "game.coins -= amount"
tables.items = { potion.price = 5, rope.price = 2 }
particles.splash.count = 3
controls.croak = ["c"]
legend = { t = "toad", f = "fly" }
)toml";

// In the texts of these tests, `|` marks the cursor.
class EditorText : public testing::Test {
protected:
    void SetUp() override { ASSERT_TRUE(pond.ask("bake").contains("value")) << pond.ask("bake"); }

    nlohmann::json ask(std::string_view request, const std::string& path, std::string text) {
        const std::size_t at = text.find('|');
        return pond.ask(request, {{"path", path}, {"text", text.erase(at, 1)}, {"at", at}}).at("value");
    }

    Labels labels(const std::string& text, const std::string& path = "creatures/toad.toml") {
        Labels found;
        const nlohmann::json completion = ask("complete", path, text);
        for (const nlohmann::json& one : completion["suggestions"]) found.push_back(one["label"]);
        return found;
    }

    // Returns what choosing a suggestion writes.
    std::string written(const std::string& text, const std::string& label) {
        const nlohmann::json completion = ask("complete", "creatures/toad.toml", text);
        for (const nlohmann::json& one : completion["suggestions"]) {
            if (one["label"] == label)
                return one.value("before", "") + label + one.value("after", "") + "|" + one.value("closing", "");
        }
        return "";
    }

    nlohmann::json explained(const std::string& text, const std::string& path = "creatures/toad.toml") {
        const nlohmann::json found = ask("explain", path, text)["suggestions"];
        return found.empty() ? nlohmann::json::object() : found[0];
    }

    EditedFolder pond{{
        {"game.toml", pond_game},
        {"levels/one.txt", "t.f\n"},
        {"art/toad.json", "{}"},
        {"creatures/toad.toml",
         "like = 'chaser'\nvars.warts = 2\non.ribbit = ['warts += 1']\ndo = ['send(self, ribbit)']"},
        {"creatures/fly.toml", "# It buzzes\n# about.\nteam = 'bugs'\nvars.wings = 2\nstates.buzz = {}"},
    }};
};

TEST_F(EditorText, KeysDependOnTheFile) {
    EXPECT_THAT(labels("|"), AllOf(has({"health", "like", "states", "body.speed"}), lacks({"levels", "expect"})));
    EXPECT_THAT(labels("na|", "game.toml"), AllOf(has({"name", "levels", "hud"}), lacks({"health", "dialogue"})));
    EXPECT_THAT(labels("|", "levels/two.toml"), AllOf(has({"map", "music"}), lacks({"hud"})));
    EXPECT_THAT(labels("|", "tests/a.toml"), AllOf(has({"expect", "seed"}), lacks({"name"})));
}

TEST_F(EditorText, KeysAreFoundInEveryWayOfWritingATable) {
    for (const char* text :
         {"states.a.hit.|", "[states.a]\nhit.da|", "[states.a.hit]\n\n|", "[ states . \"a\" ]\nhit = {|}",
          "states = { a = { go = [\n'b',\n], hit = { box = [1, 2, 3, 4], | } } }",
          "[states.a.hit] # [body]\r\n|\r\n"}) {
        EXPECT_THAT(labels(text), has({"knockback"})) << text;
    }
    EXPECT_THAT(labels("hud = [\n  { text = 'a' },\n  { | },\n]", "game.toml"), has({"bar", "icon"}));
    EXPECT_THAT(labels("[[screens.title.menu]]\n|", "game.toml"), has({"text", "when"}));
    EXPECT_THAT(labels("levels = [{ generate.| }]", "game.toml"), has({"rooms"}));
    EXPECT_THAT(labels("[sprite]\nclips.walk.|"), has({"frame_ms"}));
    EXPECT_THAT(labels("[|]"), AllOf(has({"body", "states", "sprite"}), lacks({"health"})));
}

TEST_F(EditorText, MistakesOnOtherLinesDoNotMatter) {
    for (const std::string mistake :
         {"do = [\"chase", "body = { size = [1,", "health = = }", "[[[", "a = { b = {", "'"})
        EXPECT_THAT(labels(fmt::format("{0}\n[senses]\n|\n{0}", mistake)), has({"sight"})) << mistake;
    EXPECT_THAT(labels("# a comment |"), IsEmpty());
    EXPECT_THAT(labels("health = 3 |"), IsEmpty());
    EXPECT_THAT(labels("nonsense.|"), IsEmpty());
}

TEST_F(EditorText, AChoiceWritesWhatMustFollowIt) {
    EXPECT_EQ(written("hea|", "health"), "health = |");
    EXPECT_EQ(written("hea| = 3", "health"), "health|");
    EXPECT_EQ(written("|", "like"), "like = \"|\"");
    EXPECT_EQ(written("|", "do"), "do = [\"|\"]");
    EXPECT_EQ(written("|", "body"), "body|");
    EXPECT_EQ(written("like = |", "chaser"), "\"chaser\"|");
    EXPECT_EQ(written("do = ['sp|']", "spawn"), "spawn(|)");
    EXPECT_EQ(written("do = ['|']", "chase"), "chase|");
}

TEST_F(EditorText, ValuesAreThoseThatTheKeyAllows) {
    EXPECT_THAT(labels("body.kind = '|'"), UnorderedElementsAre("free", "platformer", "grid"));
    EXPECT_THAT(labels("solid = |"), UnorderedElementsAre("true", "false", "once-clear", "one-way"));
    EXPECT_THAT(labels("like = ['chaser', '|"), AllOf(has({"elite", "fly"}), lacks({"toad"})));
    EXPECT_THAT(labels("sprite = '|'"), UnorderedElementsAre("art/toad.json"));
    EXPECT_THAT(labels("levels = ['lev|']", "game.toml"), AllOf(has({"levels/one.txt"}), lacks({"game.toml"})));
    EXPECT_THAT(labels("[legend]\n'#' = '|'", "game.toml"), has({"solid", "toad"}));
    EXPECT_THAT(labels("controls.jump = ['|']", "game.toml"), has({"space", "pad.a"}));
    EXPECT_THAT(labels("hud = [{ font = '|' }]", "game.toml"), has({"title"}));
    EXPECT_THAT(labels("level = '|'", "tests/a.toml"), UnorderedElementsAre("one"));
    EXPECT_THAT(labels("vars.music = '|'"), IsEmpty());
}

TEST_F(EditorText, StatesIncludeInheritedOnesAndThoseJustTyped) {
    const std::string start = "like = ['chaser', 'fly']\nstates.nap = {}\nstates.recover = false\n";
    const auto states = AllOf(has({"idle", "attack", "buzz", "nap", "gone"}), lacks({"recover", "spawn"}));
    EXPECT_THAT(labels(start + "states.idle.go = ['|"), states);
    EXPECT_THAT(labels(start + "on.hit = ['go(|)']"), states);
    EXPECT_THAT(labels(start + "states.n|"),
                UnorderedElementsAre("idle", "chase", "attack", "hurt", "die", "buzz", "nap"));
}

TEST_F(EditorText, WordsAreThoseAllowedAtThatPlace) {
    EXPECT_THAT(labels("do = ['|']"), AllOf(has({"chase", "health", "pay"}), lacks({"sees", "wait", "refuse"})));
    EXPECT_THAT(labels("do = ['chase if |']"), AllOf(has({"sees", "not", "fly"}), lacks({"flee", "other", "it"})));
    EXPECT_THAT(labels("do = ['chase |']"), UnorderedElementsAre("if", "and", "or"));
    EXPECT_THAT(labels("states.a.steps = ['flee; |']"), has({"wait"}));
    EXPECT_THAT(labels("on.touch.fly = ['flee if |']"), has({"other"}));
    EXPECT_THAT(labels("on.hit = ['health -= event.|']"), UnorderedElementsAre("damage"));
    EXPECT_THAT(labels("do = ['|']", "game.toml"), AllOf(has({"next_level"}), lacks({"chase", "health"})));
    EXPECT_THAT(labels("body.speed = '2 * |'"), has({"random"}));
    EXPECT_THAT(labels("expect = ['|']", "tests/a.toml"), has({"never", "toad", "coins"}));
    EXPECT_THAT(labels("vars.n = 1\nhud = [{ text = 'Got {|}' }]", "game.toml"), has({"n", "count"}));
    EXPECT_THAT(labels("hud = [{ text = 'Got {n} |' }]", "game.toml"), IsEmpty());
}

TEST_F(EditorText, ArgumentsHaveTheirParametersType) {
    EXPECT_THAT(labels("do = ['spawn(|)']"), UnorderedElementsAre("toad", "fly"));
    EXPECT_THAT(labels("do = ['spawn(fly, |)']"), has({"copies", "position"}));
    EXPECT_THAT(labels("do = ['spawn(fly, at = point(1, 2), facing = |)']"), AllOf(has({"facing"}), lacks({"copies"})));
    EXPECT_THAT(labels("do = ['particles(|']"), UnorderedElementsAre("splash"));
    EXPECT_THAT(labels("do = ['flee if count(|']"), has({"bugs", "monsters", "players", "items"}));
    EXPECT_THAT(labels("do = ['send(self, |']"), has({"ribbit"}));
    EXPECT_THAT(labels("do = ['flee if held(|']"), has({"croak", "jump"}));
    EXPECT_THAT(labels("do = ['flee if game.weapon == |']"), has({"sword", "bow"}));
    EXPECT_THAT(labels("do = ['flee if fly.state == |']"), AllOf(has({"buzz"}), lacks({"recover"})));
    EXPECT_THAT(labels("define.'heal(by, twice)' = 'health += |'"), has({"by", "twice"}));
    EXPECT_EQ(written("do = ['spawn(fly, |)']", "wings"), "wings = |");
    EXPECT_THAT(labels("on.|"), has({"hit", "touch", "ribbit"}));
    EXPECT_THAT(labels("on.press.|"), has({"croak"}));
}

TEST_F(EditorText, MembersAreThoseOfWhatIsBeforeTheDot) {
    EXPECT_THAT(labels("do = ['game.|']"), AllOf(has({"coins"}), lacks({"warts", "health", "sees"})));
    EXPECT_THAT(labels("on.hit = ['flee if other.|']"),
                AllOf(has({"warts", "wings", "is"}), lacks({"coins", "other"})));
    for (const std::string holder : {"fly", "nearest(fly)", "count(fly, it"})
        EXPECT_THAT(labels("do = ['flee if " + holder + ".|']"), AllOf(has({"wings"}), lacks({"warts"}))) << holder;
    EXPECT_THAT(labels("do = ['body.|']"), AllOf(has({"speed"}), lacks({"health"})));
    EXPECT_THAT(labels("do = ['target.senses.|']"), has({"sight"}));
    EXPECT_THAT(labels("do = ['face(velocity.|']"), UnorderedElementsAre("x", "y"));
    EXPECT_THAT(labels("do = ['health = items.|']"), UnorderedElementsAre("potion", "rope"));
    for (const std::string row : {"items.rope", "game.prize", "sum(items, it"})
        EXPECT_THAT(labels("do = ['health = " + row + ".|']"), UnorderedElementsAre("price")) << row;
}

TEST(EditorTextBeforeABake, WordsAndDeclaredNamesStillComplete) {
    EditedFolder game(Files{{"game.toml", "vars.coins = 0\nname = "}});
    const std::string text = "like = 'shot'\ndo = ['game.coins = ";
    const std::string reply =
        game.ask("complete", {{"path", "creatures/a.toml"}, {"text", text}, {"at", text.size()}}).dump();
    EXPECT_THAT(reply, AllOf(HasSubstr(R"("label":"life")"), HasSubstr(R"("label":"random")")));
}

TEST_F(EditorText, KeysWordsAndNamesAreExplained) {
    EXPECT_THAT(explained("[body]\nsp|eed = 3").value("doc", ""), HasSubstr("walking speed"));
    EXPECT_THAT(explained("do = ['body.sp|eed = 3']").value("doc", ""), HasSubstr("walking speed"));
    EXPECT_EQ(explained("do = ['|spawn(fly)']")["parameters"], "(kind, [at], [facing], [copies], [spread])");
    EXPECT_EQ(explained("like = 'Fl|y'")["doc"], "It buzzes about.");
    EXPECT_EQ(explained("like = 'ch|aser'")["file"], "stock/creatures/chaser.toml");
    EXPECT_EQ(explained("do = ['game.co|ins += 1']")["line"], 3);
    EXPECT_THAT(explained("hel|th = 1"), IsEmpty());
}

TEST_F(EditorText, OnlyRulesAreColouredAndPositionsCountAsInJavaScript) {
    const nlohmann::json reply = pond.ask(
        "colour_rules",
        {{"path", "creatures/a.toml"}, {"text", "team = 'if é😀'\ndo = ['flee if x>2']"}, {"from", 0}, {"to", 99}});
    EXPECT_EQ(reply["value"].dump(),
              R"([[23,27,"call"],[28,30,"keyword"],[31,32,"plain"],[32,33,"plain"],[33,34,"number"]])");
}

TEST_F(EditorText, StockFilesCanBeRead) {
    EXPECT_THAT(pond.ask("stock_file", {{"path", "stock/creatures/chaser.toml"}}).value("value", ""),
                HasSubstr("[states"));
    EXPECT_FALSE(pond.ask("stock_file", {{"path", "game.toml"}}).contains("value"));
}

TEST_F(EditorText, AnyTextAndPositionGetsAnAnswer) {
    const Labels parts{"[",      "]",  "{",  "}",    "=",   ".", ",",    "\"",     "'",          "'''",
                       "\\",     "\n", "#",  " ",    "(",   ")", "é",    ";",      "if",         "do",
                       "states", "on", "it", "like", "hud", "1", "do='", "count(", "hud.text='{"};
    std::mt19937 random(1);
    for (int round = 0; round < 600; ++round) {
        std::string text;
        for (auto left = random() % 14; left > 0; --left) text += parts[random() % parts.size()];
        const std::size_t at = random() % (text.size() + 2);
        const char* path = round % 2 == 0 ? "game.toml" : "creatures/toad.toml";
        for (const char* request : {"complete", "explain", "colour_rules"}) {
            const nlohmann::json reply =
                pond.ask(request, {{"path", path}, {"text", text}, {"at", at}, {"from", 0}, {"to", at}});
            ASSERT_TRUE(reply.contains("value")) << text << reply;
        }
    }
    std::string deep;
    for (int level = 0; level < 20'000; ++level) deep += "on={a=[";
    EXPECT_THAT(labels(deep + "\n[body]\n|"), has({"speed"}));
}

}  // namespace
}  // namespace bestiary::test

// Tests that a mistake in Yarn, or a part of it that is not supported, is named with its file and line.
#include <fmt/core.h>

#include "dialogue/reader.h"

namespace bestiary::test {
namespace {

void expect_only(const Draft& draft, const std::string& place, const std::string& message) {
    const std::string errors = draft.errors();
    EXPECT_THAT(errors, testing::AllOf(testing::StartsWith(place), testing::HasSubstr(message)));
    EXPECT_LE(std::ranges::count(errors, '\n'), 1) << errors;
}

TEST(YarnMistakes, InALine) {
    for (const auto& [line, message] : std::vector<std::pair<std::string, std::string>>{
             {"[b]Hi[/b]", "markup"},
             {"<<enum Food>>", "<<enum>> is not supported"},
             {"{\"a\" + \"b\"}", "joining strings"},
             {"{round_places(1, 2)}", "round_places() is not supported"},
             {"<<detour Start>>", "lead back"},
             {"Hi #shadow:x", "shadow line"},
             {"<<jump {$gold}>>", "give a string"},
             {"<<jump Strat>>", R"(did you mean "Start"?)"},
             {"{visited(\"End\")}", R"(no node "End")"},
             {"{$glod}", R"(did you mean "gold"?)"},
             {"<<set $gold to true>>", "a number is needed"},
             {"Hi <<if $gold>>", "true or false is needed"},
             {"Hi <<if $gold = 1>>", R"(write "==")"},
             {"Hi <<shake 2>>", "line of its own"},
             {"<<shkae 2>>", R"(did you mean "shake"?)"},
             {"<<sound chime>>", R"(no sound "chime")"},
             {"<<declare $gold = 6>>", "game.toml:2"},
             {"<<declare $a = not $a>>", "depends on itself"},
             {"<<if true>>", "<<endif>>"},
             {"<<endonce>>", "no <<once>>"},
             {"<<wait 1", "never closed"},
             {"Hi {$gold", "never closed"},
             {"Hi \\n", "backslash"},
             {"{dice(6)}", "set a variable"},
             {"雪", "has no"},
             {"caf\xe9", "UTF-8"},
             {"{" + std::string(200, '(') + "}", "nested deeper"},
             {std::string(20'000, 'a'), "limit"},
         }) {
        SCOPED_TRACE(line.substr(0, 40));
        expect_only(with_yarn("Fine.\n" + line, "", "vars.gold = 5"), "dialogue/a.yarn:4:", message);
    }
}

TEST(YarnMistakes, InTheNodes) {
    expect_only(with_yarn("a", node("Start", "b")), "dialogue/a.yarn:5:", "a.yarn:1 too");
    expect_only(with_yarn("a", "title: B\nwhen: always\n---\n===\n"), "dialogue/a.yarn:6:", "node groups");
    expect_only(with_yarn("a", "title: B\n---\nb\n"), "dialogue/a.yarn:5:", "never ends");
    expect_only(with_yarn("a", "title: Two Words\n---\n===\n"), "dialogue/a.yarn:5:", "letters, digits");
    expect_only(with_yarn("a #line:x\nb #line:x"), "dialogue/a.yarn:4:", "#line:x");
    std::string many;
    for (int i = 0; i < 40'000; ++i) many += "a\n";
    expect_only(with_yarn(many), "dialogue/a.yarn:30001:", "limit");
}

TEST(YarnMistakes, InTheRestOfTheGame) {
    expect_only(Draft().game("enter = ['talk(Start)']"), "game.toml:1:", "no dialogue");
    expect_only(with_yarn("a", "", "enter = ['talk(Strat)']"),
                "game.toml:2:", R"(no node "Strat"; did you mean "Start"?)");
    expect_only(with_yarn("a").creature("ann", "like = 'talker'\nvars.conversation = 'Strat'"),
                "creatures/ann.toml:2:", R"(no node "Strat")");
    expect_only(with_yarn("Ann: a", "", "speakers.Anne.color = '#ff0000'"), "game.toml:2:", R"(did you mean "Ann"?)");
    expect_only(with_yarn("Ann: a", "", "speakers.Ann.portrat = 'sheet.png'"), "game.toml:2:", "portrait");
    expect_only(with_yarn("a", "", "vars.speaker = 0"), "game.toml:2:", "belongs to the dialogue");
    expect_only(with_yarn("a", "", "screens.dialogue = false"), "game.toml:2:", "a table");
    expect_only(Draft().game("dialogue = [1, 2, [3]]"), "game.toml:1:", "dialogue/*.yarn");
    expect_only(Draft().game("hud = [{ text = 'a', typing = 5 }]"), "game.toml:1:", "only a screen");
}

TEST(YarnMistakes, AMisspeltSpeakerIsNamed) {
    for (const char* typo : {"Eldr", "Edler", "Elber", "Eldder", "elder"}) {
        expect_only(with_yarn(fmt::format("Elder: a\nElder: b\n{}: c", typo)),
                    "dialogue/a.yarn:5: warning:", R"(did you mean "Elder"?)");
    }
    expect_only(with_yarn("Elder: a\nEldr: b", "", "speakers.Elder.color = '#ff0000'"),
                "dialogue/a.yarn:4:", R"(did you mean "Elder"?)");
    for (const char* lines : {"Guard1: a\nGuard1: b\nGuard2: c", "Mother: a\nMother: b\nFather: c", "A: a\nA: b\nB: c",
                              "Tom: a\nTom: b\nTim: c\nTim: d"})
        EXPECT_EQ(with_yarn(lines).errors(), "");
    EXPECT_EQ(with_yarn("Tom: a\nTom: b\nTim: c", "", "speakers.Tim = {}").errors(), "");
}

TEST(YarnMistakes, AConversationIsCheckedInAMapThatIsNoLevel) {
    const auto stamped = [](const std::string& title) {
        return with_yarn("a", "", "stamps.hut = 'hut.tmx'")
            .file("hut.tmx",
                  R"(<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16"><objectgroup>
                <object type="talker"><properties><property name="conversation" value=")" +
                      title + R"("/></properties></object></objectgroup></map>)");
    };
    EXPECT_EQ(stamped("Start").errors(), "");
    expect_only(stamped("Strat"), "hut.tmx:2:", R"(no node "Strat"; did you mean "Start"?)");
}

}  // namespace
}  // namespace bestiary::test

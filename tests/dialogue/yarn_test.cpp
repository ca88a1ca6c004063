// Tests what each part of Yarn does in play.
#include "dialogue/reader.h"

namespace bestiary::test {
namespace {

TEST(Yarn, ShowsLinesWithSpeakersValuesAndEscapes) {
    Reader reader(with_yarn(R"(<<declare $gold = 2.5>>
<<declare $pet = "cat">>
Old Man: You have {$gold * 2} coins, and a {$pet}. #line:one #mood:calm // A comment.
It is 12:30, and {$gold > 1}.
Note\: \{a\} \#b \[c\] \<\<d\>\> \/\/ \\
{"Who"}: me)"));
    EXPECT_EQ(reader.converse(), (Lines{"Old Man: You have 5 coins, and a cat.", "It is 12:30, and True.",
                                        R"(Note: {a} #b [c] <<d>> // \)", "Who: me"}));
    EXPECT_TRUE(std::ranges::any_of(reader.history, [](const Happening& one) { return one.event.from == "Old Man"; }));
}

TEST(Yarn, FollowsNestedChoicesAndHidesThoseWhoseConditionFails) {
    const Draft draft = with_yarn(R"(A: Well?
-> Rich <<if $gold > 9>>
    Never.
-> Buy
    -> Sword
        <<set $gold -= 3>>

        A sword.
    -> Shield
    Bought.
-> Leave
    <<stop>>
Bye, with {$gold}.)",
                                  "", "vars.gold = 5");
    EXPECT_EQ(Reader(draft).converse({0, 0}), (Lines{"A: Well?", "-> Buy", "-> Leave", "-> Sword", "-> Shield",
                                                     "A sword.", "Bought.", "Bye, with 2."}));
    EXPECT_EQ(Reader(draft).converse({0, 1}).back(), "Bye, with 5.");
    EXPECT_EQ(Reader(draft).converse({1}), (Lines{"A: Well?", "-> Buy", "-> Leave"}));
}

TEST(Yarn, SkipsAGroupWithNoAvailableChoiceAndSplitsGroupsAtABlankLine) {
    Reader reader(with_yarn("-> No <<if false>>\nQ\n-> Nor <<if false>>\nR\n-> A\n\n-> B"));
    reader.push(Action::left);
    reader.answer();
    EXPECT_EQ(reader.heard, (Lines{"Q", "R", "-> A"}));
    EXPECT_EQ(reader.finish().back(), "-> B");
}

TEST(Yarn, TakesOneBranch) {
    Reader reader(
        with_yarn("<<set $n to 0>>\n<<set $n += visited_count(\"Start\")>>\n"
                  "<<if $n is 0>>\nzero\n<<elseif $n lt 2>>\none\n<<else>>\nmany\n<<endif>>\nodd <<if $n % 2 == 1>>"));
    EXPECT_EQ(reader.converse(), Lines{"zero"});
    EXPECT_EQ(reader.converse(), (Lines{"one", "odd"}));
    EXPECT_EQ(reader.converse(), Lines{"many"});
}

TEST(Yarn, KeepsYarnsPrecedenceAndFunctions) {
    Reader reader(
        with_yarn("{true or true and false} {not true == false} {true xor true} {2 - (3 - 1)} {-(1 + 2) * 2}\n"
                  "{round(2.5)} {round(3.5)} {round(-2.5)} {ceil(1.2)} {int(-1.7)} {decimal(4.25)} {inc(2)} {dec(2)}\n"
                  "<<set $roll = dice(1) + random_range(4, 4)>>\n<<set $roll %= 3>>\n{$roll}"));
    EXPECT_EQ(reader.converse(), (Lines{"False True False 0 -6", "2 4 -2 2 -1 0.25 3 1", "2"}));
}

TEST(Yarn, AStringIsNeverTakenForAVariableOrAWord) {
    Reader reader(with_yarn(R"(<<declare $a = "x">>
<<declare $b = "y">>
<<set $a = "b">>
<<set $b = "screen">>
{$a} {$b} {"b" == $a} {$a == $b}
<<set $a = $b>>
{$a} {$a == "screen"})"));
    EXPECT_EQ(reader.converse(), (Lines{"b screen True False", "screen True"}));
}

TEST(Yarn, OnceAppliesToBlocksLinesAndChoices) {
    Reader reader(
        with_yarn("<<once>>\nHello.\n<<else>>\nAgain.\n<<endonce>>\nPsst. <<once if visited(\"Start\")>>\n"
                  "-> Ask <<once>>\n-> Go"));
    EXPECT_EQ(reader.converse({1}), (Lines{"Hello.", "-> Ask", "-> Go"}));
    EXPECT_EQ(reader.converse({0}), (Lines{"Again.", "Psst.", "-> Ask", "-> Go"}));
    EXPECT_EQ(reader.converse(), (Lines{"Again.", "-> Go"}));
}

TEST(Yarn, ALineGroupPrefersTheLeastSaidAndThenTheMostSpecific) {
    Reader reader(with_yarn("=> plain\n=> special <<if true>>\n    more\n=> never <<if false>>"));
    EXPECT_EQ(reader.converse(), (Lines{"special", "more"}));
    EXPECT_EQ(reader.converse(), Lines{"plain"});
    EXPECT_EQ(reader.converse().front(), "special");
}

TEST(Yarn, ADetourReturnsAndAJumpDoesNot) {
    Reader reader(with_yarn("<<declare $to = \"Last\">>\n<<detour Side>>\nback\n<<detour Away>>\nnever",
                            node("Side", "side\n<<return>>\nnever") + node("Away", "<<jump {$to}>>") +
                                node("Last", R"({visited_count("Start")} {visited_count("Away")} {visited("Last")})")));
    EXPECT_EQ(reader.converse(), (Lines{"side", "back", "1 1 False"}));
    EXPECT_EQ(reader.converse(), (Lines{"side", "back", "2 2 True"}));
}

TEST(Yarn, CommandsAreActionsInEitherSpelling) {
    Reader reader(with_yarn(R"(<<emit one>> <<emit(two, $gold)>>
<<emit three {$gold + 1}>>
<<pay 2>>
<<spawn bat point(8, 8)>>
<<bat.health += 4>>
<<declare $rich = $gold > 2 and bat.health == 5>>
{$gold} {$rich} {count(bat)})",
                            "", "vars.gold = 5\ndefine.'pay(n)' = 'gold -= n'")
                      .creature("bat", "health = 1"));
    EXPECT_EQ(reader.converse(), Lines{"3 True 1"});
    std::string emitted;
    for (const auto& [tick, event] : reader.history) {
        if (event.type == Event::Type::emit)
            emitted += std::string(event.name) + std::to_string(event.value.raw / Number::one);
    }
    EXPECT_EQ(emitted, "one0two5three6");
}

TEST(Yarn, AWaitClosesTheBoxAndLetsTheGameRunWithoutInput) {
    Reader reader(with_yarn("<<wait 0.5>>\n<<go night>>\n<<wait_until ticks >= 40>>\nDone.", "",
                            "vars = { ticks = 0, jumps = 0 }\ndo = ['ticks += 1']\non.press.jump = ['jumps += 1']\n"
                            "states.day = {}\nstates.night.enter = ['emit(dark)']\nstart = 'day'"));
    reader.push(Action::left);
    reader.push(Action::jump);
    reader.run(60);
    EXPECT_EQ(reader.number("jumps"), 0);
    EXPECT_EQ(reader.ticks_of(Event::Type::emit), std::vector{32});
    EXPECT_EQ(reader.ticks_of(Event::Type::line), std::vector{40});
    EXPECT_EQ(reader.number("ticks"), 40);
}

TEST(Yarn, WaitsForAScreenThatItOpensAndGoesOnInAnotherLevel) {
    Reader reader(with_yarn("<<open shop>>\nThanks.\n<<next_level>>\nLevel {level_number}.", "",
                            "levels = [{}, {}]\nscreens.shop.menu = [{ text = 'Leave', do = ['close'] }]"));
    reader.push(Action::left);
    reader.run(5);
    EXPECT_EQ(reader.world.screen(), "shop");
    reader.answer();
    reader.answer();
    reader.tick();
    EXPECT_EQ(reader.heard, (Lines{"Thanks.", "Level 1."}));
}

TEST(Yarn, ACutsceneWaitsForItsConversation) {
    Reader reader(with_yarn("One.\n<<wait 0.2>>\nTwo.", "", "on.level = ['spawn(actor)']")
                      .creature("actor", "states.idle.steps = ['talk(Start); wait_until(not talking)', 'emit(over)']"));
    reader.run(3);
    reader.answer();
    reader.answer();
    EXPECT_THAT(reader.ticks_of(Event::Type::emit), testing::IsEmpty());
    reader.run();
    EXPECT_THAT(reader.ticks_of(Event::Type::emit), testing::SizeIs(1));
    EXPECT_THAT(reader.ticks_of(Event::Type::line), testing::SizeIs(2));
}

TEST(Yarn, AnEndlessLoopHangsNoTickAndCanBePaused) {
    Reader reader(with_yarn("<<jump Start>>"));
    reader.push(Action::left);
    reader.push(Action::pause);
    EXPECT_EQ(reader.world.screen(), "pause");
}

TEST(Yarn, OnlyTheNearestTalkerInRangeAnswers) {
    const auto heard_in = [](const std::string& row) {
        Reader reader(Draft()
                          .level({row}, "", "p = 'player'\na = 'ann'\nb = 'bob'")
                          .creature("ann", "like = 'talker'\nvars.conversation = 'Ann'")
                          .creature("bob", "like = 'talkable'\nvars = { conversation = 'Bob', talk_range = 2.5 }")
                          .file("dialogue/more/people.YARN", node("Ann", "ann") + node("Bob", "bob")));
        reader.run(2);
        reader.push(reader.world.content().action("talk").or_exit());
        return reader.finish();
    };
    EXPECT_EQ(heard_in("b.pa"), Lines{"ann"});
    EXPECT_EQ(heard_in("b.p..a"), Lines{"bob"});
    EXPECT_EQ(heard_in("b...p..a"), Lines{});
}

TEST(Yarn, AFileAsWindowsSavesItPlaysTheSame) {
    Reader reader(with_yarn("").file(
        "dialogue/a.yarn",
        "\xEF\xBB\xBF#tag\r\n\r\ntitle: Start \r\nposition: 1,2\r\n---\r\nA: Hi \r\n-> x\r\n\ty\r\n==="));
    EXPECT_EQ(reader.converse(), (Lines{"A: Hi", "-> x", "y"}));
}

TEST(Yarn, ThousandsOfLinesAndOncesPassNoLimit) {
    std::string nodes;
    for (int i = 0; i < 1100; ++i)
        nodes += node("N" + std::to_string(i), "A: Line " + std::to_string(i) + " <<once>>\n-> Yes\n-> No");
    Reader reader(with_yarn("<<jump N1099>>", nodes));
    EXPECT_EQ(reader.converse().front(), "A: Line 1099");
    EXPECT_THAT(reader.world.game_variables(), testing::SizeIs(1));
}

TEST(Yarn, AGameWithoutDialogueKeepsItsOwnWords) {
    Stage stage(Draft().game("vars = { speaker = 1, talking = 0 }\ndefine.talk = 'talking += speaker'\ndo = ['talk']"));
    stage.run(2);
    EXPECT_EQ(stage.number("talking"), 2);
}

}  // namespace
}  // namespace bestiary::test

// Tests that a conversation survives saves, rewinding, and edits of its Yarn.
#include <bestiary/save.h>

#include "dialogue/reader.h"

namespace bestiary::test {
namespace {

// Saves after some answers, loads that into an edited game, and returns the rest of the conversation.
Lines rest_after_edit(const std::string& before, int answers, const std::string& after) {
    Reader old(with_yarn(before, "", "vars.gold = 0"));
    old.push(Action::left);
    for (; answers > 0; --answers) old.answer();
    Reader edited(
        with_yarn("", "", "vars.gold = 0")
            .file("dialogue/a.yarn", node("Added", "New: x <<once>>\n-> 1\n-> 2\n-> 3") + node("Start", after)));
    load_save(edited.world, make_save(old.world)).or_exit();
    edited.tick();
    return edited.finish();
}

TEST(YarnEdits, ASaveInTheMiddleOfALinePlaysOnExactly) {
    const Content content = with_yarn("A: One.\n-> x\n-> y\n    <<wait 0.1>>\n    Two.").content();
    Reader played(content), loaded(content);
    played.push(Action::left);
    played.run(3);
    load_save(loaded.world, make_save(played.world)).or_exit();
    for (Reader* reader : {&played, &loaded}) {
        reader->answer(1);
        reader->run(10);
        EXPECT_THAT(reader->ticks_of(Event::Type::line, "Two."), testing::SizeIs(1));
    }
    EXPECT_EQ(loaded.world.hash(), played.world.hash());
}

TEST(YarnEdits, ACommandCanSaveAndAnotherLoad) {
    Reader reader(
        with_yarn("<<save 1>>\nGold: {$gold}.\n<<set $gold += 1>>\n-> Again\n  <<load 1>>\n-> Go\nLeft {$gold}.", "",
                  "vars.gold = 0"));
    reader.push(Action::left);
    reader.answer();
    reader.answer(0);
    EXPECT_EQ(reader.number("gold"), 0);
    reader.answer();
    reader.answer(1);
    EXPECT_EQ(reader.heard.back(), "Left 1.");
}

TEST(YarnEdits, ThePlaceIsFoundAgainAndNoCommandRunsTwice) {
    const std::string pay = "<<set $gold += 1>>\n", before = "a\n" + pay + "b\nc {$gold}";
    EXPECT_EQ(rest_after_edit(before, 1, "new\na\n" + pay + "also new\nb\nc {$gold}"), Lines{"c 1"});
    EXPECT_EQ(rest_after_edit(before, 1, "a\n" + pay + "reworded\nc {$gold}"), (Lines{"reworded", "c 1"}));
    EXPECT_EQ(rest_after_edit(before, 1, "a\n" + pay + "c {$gold}"), Lines{"c 1"});
}

TEST(YarnEdits, RemovingTheLastLineOfABranchDoesNotLeadIntoTheNext) {
    EXPECT_EQ(rest_after_edit("-> x\n  a\n  b\n-> y\n  c\nend", 2, "-> x\n  a\n-> y\n  c\nend"), Lines{"end"});
}

TEST(YarnEdits, EditedChoicesAreOfferedAgain) {
    EXPECT_EQ(rest_after_edit("a\nQ\n-> x\n  old", 1, "a\nQ\n-> w\n  new\n-> x"), (Lines{"Q", "-> w", "-> x", "new"}));
}

TEST(YarnEdits, ARewrittenNodeStartsAgainAndARemovedOneEnds) {
    EXPECT_EQ(rest_after_edit("a\nb", 1, "c\nd"), (Lines{"c", "d"}));
    Reader reader(with_yarn("<<jump Other>>", node("Other", "a")));
    reader.push(Action::left);
    change_content(reader.world, with_yarn("b").content());
    reader.tick();
    EXPECT_EQ(reader.world.screen(), "");
    EXPECT_EQ(reader.converse(), (Lines{"a", "b"}));
}

TEST(YarnEdits, OnceIsRememberedWhenItIsMovedOrReworded) {
    Reader reader(with_yarn("<<once>>\nHello.\n<<endonce>>\nTpyo. <<once>>\nLater. <<once if false>>\nEnd."));
    reader.converse();
    change_content(reader.world, with_yarn("New. <<once>>\n<<once>>\nHello.\nThere.\n<<endonce>>\nTypo. <<once>>\n"
                                           "Later. <<once>>\nVisits {visited_count(\"Start\")}.")
                                     .content());
    EXPECT_EQ(reader.converse(), (Lines{"New.", "Later.", "Visits 1."}));
}

TEST(YarnEdits, ATaggedLineIsKnownInAnotherNode) {
    Reader reader(with_yarn("Old. <<once>> #line:secret"));
    reader.converse();
    change_content(reader.world, with_yarn("<<jump B>>", node("B", "New. <<once>> #line:secret\nEnd.")).content());
    EXPECT_EQ(reader.converse(), Lines{"End."});
}

TEST(YarnEdits, RestartForgetsTheConversationAndEveryOnce) {
    Reader reader(with_yarn("Hi. <<once>>\n<<restart>>\nNever."));
    EXPECT_EQ(reader.converse(), Lines{"Hi."});
    reader.run(2);
    EXPECT_EQ(reader.converse(), Lines{"Hi."});
}

}  // namespace
}  // namespace bestiary::test

// A `like` that leads nowhere hides no other mistake, and brings no false one.
#include "support/regex.h"
#include "support/stage.h"

namespace bestiary::test {
namespace {

// The place of each message, and its first two words.
std::string outline_of(const Draft& draft) {
    std::string outline;
    const Result<Content> content = bestiary::bake(draft.source());
    for (const Problem& problem : content.problems()) {
        const std::string& text = problem.message;
        outline += problem.place.file + ':' + std::to_string(problem.place.line) + ' ' +
                   text.substr(0, text.find(' ', text.find(' ') + 1)) + '\n';
    }
    return outline;
}

const std::string needs_a_wanderer = R"(
start = "stroll"
vars.bold = true
states.chase.go = ["idle if range > 3", "..."]
states.attack.hit.damage = 2
)";

TEST(MissingParent, ACreatureIsCheckedAsIfLikeTheOneThatIsSuggested) {
    EXPECT_EQ(outline_of(Draft().creature("a", "like = 'wandrer'" + needs_a_wanderer)),
              "creatures/a.toml:1 no creature\n");
    EXPECT_EQ(outline_of(Draft()
                             .creature("a", "like = 'chasr'\nhelth = 3\nstates.chase.go = ['atack if rnage > 1']")
                             .creature("b", "do = ['a.helth = 1']")),
              "creatures/a.toml:1 no creature\ncreatures/a.toml:2 unknown key\ncreatures/a.toml:3 no state\n"
              "creatures/a.toml:3 no variable\ncreatures/b.toml:1 no variable\n");
}

TEST(MissingParent, WithNothingToSuggestOnlyWhatNoParentCouldFixIsReported) {
    Draft draft = Draft()
                      .creature("a", "like = 'zzzzzz'" + needs_a_wanderer + "sprite.frame = [8, 8]")
                      .creature("heir", "like = 'a'\nstart = 'hurt'\nsprite.clips.idle.row = 1")
                      .creature("other", "do = ['a.range = count(monsters)']");
    EXPECT_EQ(outline_of(draft), "creatures/a.toml:1 no creature\n");
    draft.creature("a",
                   "like = 'zzzzzz'\nhelth = 3\nbody.speed = true\nsprite = 'shet.png'\ndo = ['chsae']\n"
                   "enter = ['sound(roar)']\nstates.idle.go = ['chase if (']");
    EXPECT_THAT(outline_of(draft),
                testing::StartsWith("creatures/a.toml:1 no creature\ncreatures/a.toml:2 unknown key\n"
                                    "creatures/a.toml:3 \"speed\" must\ncreatures/a.toml:4 no file\n"
                                    "creatures/a.toml:5 no action\ncreatures/a.toml:6 no sound\n"
                                    "creatures/a.toml:7 "));
}

TEST(MissingParent, ABrokenOrCircularOneHidesNothingEither) {
    EXPECT_EQ(outline_of(Draft().creature("a", "like = 'b'\nhelth = 1").creature("b", "vars = {")),
              "creatures/a.toml:2 unknown key\ncreatures/b.toml:1 this is\n");
    EXPECT_EQ(outline_of(Draft().creature("a", "like = 'a'\nhelth = 1")),
              "creatures/a.toml:1 \"like\" goes\ncreatures/a.toml:2 unknown key\n");
    EXPECT_EQ(outline_of(Draft().creature("goblin", "like = 'gobin'")), "creatures/goblin.toml:1 no creature\n");
}

TEST(MissingParent, OfASpriteLeavesTheRestOfTheCreatureChecked) {
    for (const std::string model : {"knigt", "zzzzzz"}) {
        Draft draft = Draft().creature("knight", "sprite = { file = 'sheet.png', frame = [8, 8], clips.walk.row = 1 }");
        draft.creature("a", "sprite.like = '" + model +
                                "'\nsprite.fsp = 3\nlike = 'chaser'\nstates.idle.go = ['atack']\n"
                                "states.hurt.play = 'walk'");
        EXPECT_EQ(outline_of(draft),
                  "creatures/a.toml:1 no creature\ncreatures/a.toml:2 unknown key\ncreatures/a.toml:4 no state\n");
    }
}

TEST(MissingParent, OfALevelLeavesItsKeysAndItsMapChecked) {
    for (const std::string base : {"cavs.toml", "zzzzzzzzzz.toml"}) {
        const Draft draft = Draft()
                                .game("levels = ['one.toml']\ndo = ['quit if level.alarm']")
                                .file("cave.toml", "vars.alarm = false\nstates.calm = {}")
                                .file("one.toml", "like = '" + base +
                                                      "'\nmusc = 'a'\nmap = 'one.txt'\nstart = 'calm'\n"
                                                      "do = ['alarm = true']")
                                .file("one.txt", "..\n.?");
        EXPECT_THAT(outline_of(draft), matches_regex("one.toml:1 no file\none.toml:2 unknown key\none.txt:2 [^\n]*\n"));
    }
    EXPECT_EQ(outline_of(Draft().game("levels = [{ like = 'zzz.toml', start = 'calm' }]\nstart = 'nap'")),
              "game.toml:1 no file\ngame.toml:2 no state\n");
}

}  // namespace
}  // namespace bestiary::test

// What `check` says.
#include "support/regex.h"
#include "support/stage.h"

namespace bestiary::test {
namespace {

using testing::HasSubstr;

std::string in_creature(const std::string& toml) {
    return Draft().game("vars = { score = 0 }").creature("a", toml).errors();
}
std::string in_rule(const std::string& rule) { return in_creature("do = [\"" + rule + "\"]"); }
std::string in_game(const std::string& toml) { return Draft().game(toml).errors(); }

std::string repeated(const std::string& text, int count) {
    std::string all;
    for (int i = 0; i < count; ++i) all += text;
    return all;
}

TEST(Mistakes, OfPeopleNewToTomlNameTheirCause) {
    EXPECT_THAT(in_game("[screens.win]\ndelay = 1\nauthor = 'Me'"),
                HasSubstr("game.toml:3: unknown key \"author\" in this table; it is a top-level key"));
    EXPECT_THAT(in_creature("[sprite]\nfile = 'sheet.png'\nstates.idle = {}"), HasSubstr("move it above"));
    EXPECT_THAT(in_game("name = “Cave”"), HasSubstr("straight quotes"));
    EXPECT_THAT(in_game("name = 'Caf\xe9'"), HasSubstr("save it as UTF-8"));
    for (const char* label : {"rt", "R2"})
        EXPECT_THAT(in_game("controls.jump = ['pad." + std::string(label) + "']"), HasSubstr("pad.right-trigger"));
    EXPECT_THAT(in_game("controls.jump = ['pad.lb']"), HasSubstr("pad.left-shoulder"));
}

TEST(Mistakes, AreAllReportedAtOnceInOrderWithFileLineAndFix) {
    const std::string said = Draft()
                                 .creature("goblin", R"(like = "chaser"
helth = 3
sprite = "shet.png"
[body]
speed = true
[states.chase]
go = ["atack if distnce < 3"]
)")
                                 .creature("hobgoblin", "like = 'goblin'")
                                 .errors();
    EXPECT_EQ(said, R"(creatures/goblin.toml:2: unknown key "helth"; did you mean "health"?
creatures/goblin.toml:3: no file "shet.png"; did you mean "sheet.png"?
creatures/goblin.toml:5: "speed" must be a number from 0 to 100000, not true
creatures/goblin.toml:7: no state "atack"; did you mean "attack"? (column 8)
creatures/goblin.toml:7: no variable or word "distnce"; did you mean "distance"? (column 17)
)");
}

TEST(Mistakes, ABrokenFileBringsNoneInTheRulesThatNeedIt) {
    const auto one_line_of = [](const std::string& file) { return matches_regex(file + ":1: [^\n]*TOML[^\n]*\n"); };
    EXPECT_THAT(Draft().game("vars = {").creature("a", "like = 'player'").errors(), one_line_of("game.toml"));
    EXPECT_THAT(Draft().creature("a", "do = ['spawn(b, range = 2)']").creature("b", "vars = {").errors(),
                one_line_of("creatures/b.toml"));
}

TEST(Mistakes, ThatNewcomersMakeNameTheirFix) {
    EXPECT_THAT(in_creature("speed = 100"), HasSubstr("did you mean body.speed?"));
    EXPECT_THAT(in_creature("damage = 2"), HasSubstr("did you mean states.attack.hit.damage?"));
    EXPECT_THAT(in_game("controls.jump = ['shift']"), HasSubstr(R"(did you mean "left-shift"?)"));
    EXPECT_EQ(in_game("[legend]\nvars = { a = 1 }"),
              "game.toml:2: \"vars\" is under [legend] here; move it above that line\n");
    EXPECT_THAT(Draft().game("").file("levels/one.txt", ".").errors(), HasSubstr("warning: no level is played"));
    EXPECT_THAT(in_creature("like = 'chaser'\nany = ['idle if health == 9']"),
                HasSubstr("a.toml:2: warning: this replaces"));
    EXPECT_EQ(in_creature("like = 'chaser'\nany = ['idle if health == 9', '...']"), "");
}

TEST(Mistakes, ACreaturesNameHidesAWordWithAWarningButNotInStockRules) {
    for (const std::string name : {"pointer", "goal"}) {
        Draft draft = Draft().creature(name, "").creature(
            "hero", "like = 'player'\nvars.found = false\ndo = ['...', 'found = " + name + " != none']");
        EXPECT_THAT(draft.errors(), matches_regex("creatures/hero.toml:3: warning: [^\n]*own creature[^\n]*\n"));
        Stage stage(draft);
        const CreatureId hero = stage.spawn("hero");
        stage.run();
        EXPECT_FALSE(std::get<bool>(stage.variable("found", hero).value));
        stage.spawn(name);
        stage.run();
        EXPECT_TRUE(std::get<bool>(stage.variable("found", hero).value));
    }
}

TEST(Mistakes, InRules) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"chse", R"(no action "chse"; did you mean "chase"?)"},
        {"idle if done", "to change state here, write go(idle)"},
        {"chase if health = 0", R"(to compare, write "==")"},
        {"chase if done && sees", R"(write "and")"},
        {"chase if !done", R"(write "not")"},
        {"chase if time > 2s", "\"2s\" is not a number; write it with no unit"},
        {"chase if (done", "expected \")\", but the rule ends"},
        {"", "expected a name or a number, but the rule ends"},
        {"chase if health", "this is a number, but true or false is needed here; compare it"},
        {"health = done", "this is true or false, but a number is needed here"},
        {"health = none", "only a point, a creature, a colour or a name can be none"},
        {"goal += 1", "this is a number, but a point is needed"},
        {"time = 0", "only a variable, position or facing can be set"},
        {"xyzzy = 1", "declare it in vars"},
        {"score += 1", "write game.score"},
        {"game.health = 1", "game.toml has no variable \"health\""},
        {"move_to", "lacks its point; write move_to(point)"},
        {"flee(3)", "there is no place for this argument; write flee"},
        {"spawn(a, near = self)", "what this spawns has no variable \"near\""},
        {"spawn(b)", "no creature \"b\""},
        {"spawn(3)", "a name is needed here"},
        {"chase if held(atack)", "did you mean \"attack\"?"},
        {"chase if state == idel", "did you mean \"idle\"?"},
        {"face(it)", "only inside a selector"},
        {"face(other)", "only in on.hit"},
        {"goal = event.point", "only in on.tap"},
        {"face(nearest(a, count(a) > 1))", "cannot stand inside another"},
        {"chase if target.other", "is about this rule"},
        {"chase if time.x > 1", "a number has no \"x\""},
        {"chase if flee", "is an action, and has no value"},
        {"chase if in_reach", "needs a state that has a hit"},
        {"if done", "the action comes first"},
        {"chase if done; flee", "comes last"},
        {"chase if done else flee", "chooses only between values"},
        {"chase, flee", "between actions"},
        {"state = idle", "write go(STATE)"},
        {"target = self", "write hunt(CREATURE)"},
        {"chase if idle", "write state == idle"},
        {"chase if target == a", "write .is(a)"},
        {"target.flee", "send the other one a message"},
        {"health", "to set it, write health ="},
        {"(1 + 1)", "an action or an assignment"},
        {"health = all(a).health", "use nearest, first or count"},
        {"health = position", "take its .x"},
        {"face(3)", "write point(x, y)"},
        {"health = event.value", "on.NAME of a send"},
        {"health = event.damage", "on.hit, on.incoming and on.strike"},
        {"health = level.score", "the level has no variable"},
        {"chase if next(kind) == a", "a list of names"},
        {"chase if kind == b", "no creature \"b\""},
        {"chase if tile_at(self) == sold", "did you mean \"solid\"?"},
        {"chase if inside(cone, self)", "add it to this creature's shapes"},
        {"open(puase)", "did you mean \"pause\"?"},
        {"sound(bang)", "put a sound file of that name in sounds/"},
        {"particles(puff)", "add them to game.toml"},
        {"send(self, hit)", "only the engine sends"},
        {"send(self, wake)", "add on.wake to a"},
        {"health = 99999999999999", "beyond the largest number"},
        {"health = " + repeated("(", 100'000), "deeper than the limit of 64"},
        {"health = " + repeated("-", 100'000), "deeper than the limit of 64"},
        {"health = 1" + repeated("+1", 100'000), "more than 128 operators"},
        {"face(self" + repeated(".owner", 100'000), "more than 128 operators"},
    };
    for (const auto& [rule, message] : cases) {
        const std::string said = in_rule(rule);
        EXPECT_THAT(said, testing::AllOf(testing::StartsWith("creatures/a.toml:1: "), HasSubstr(message)))
            << rule.substr(0, 40);
        EXPECT_THAT(said, matches_regex("[^\n]+; [^\n]+ \\(column [0-9]+\\)\n")) << "one, with a fix and a column";
    }
}

TEST(Mistakes, InCreatures) {
    const std::string art =
        "\n[sprite]\nfile = 'sheet.png'\nframe = [8, 8]\nclips.idle.frames = [0, 3]\nclips.jump.frames = [0, 1]";
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"health = ", "a.toml:1: this is not valid TOML"},
        {"\xFF\xFEh", "saved as UTF-16"},
        {"format = 2", "get a newer one"},
        {"health = nan", "a number no larger than 9e12"},
        {"health = 2020-01-01", "put it in quotes"},
        {"like = 'chasr'", "did you mean \"chaser\"?"},
        {"like = 'a'", "goes round in a circle"},
        {"start = 'idel'", "did you mean \"idle\"?"},
        {"states.gone = {}", "rename this state"},
        {"states = 3", "\"states\" must be a table of states, not 3"},
        {"any = ['idle; flee']", "names one state"},
        {"on.press.jmp = []", "did you mean \"jump\"?"},
        {"vars = { health = 2 }", "is built in"},
        {"vars = { score = true }", "is true or false here, but a number elsewhere"},
        {"vars = { 'a b' = 1 }", "needs a name of letters"},
        {"body.size = [0, 3]", "not [0, 3]"},
        {"tint = 'red'", "#rrggbb"},
        {"states.idle.play = 'jmup'" + art, R"(no clip "jmup"; did you mean "jump"?)"},
        {"states.jmup = {}" + art,
         R"(warning: this state shows "idle" unless it says play, since there is no clip "jmup")"},
        {"states.idle.hit.frames = [2, 4]" + art,
         R"(the hit is on frame 4, but the clip "idle" has only frames 0 to 3)"},
        {repeated("a.", 100'000) + "a = 1", "deeper than the limit of 64"},
    };
    for (const auto& [toml, message] : cases) EXPECT_THAT(in_creature(toml), HasSubstr(message));
}

TEST(Mistakes, LooseEnds) {
    EXPECT_EQ(in_creature("states.idle = {}\nstates.a.go = ['b']\nstates.b.on.hit = ['go(a)']"),
              R"(creatures/a.toml:2: warning: nothing leads to the state "a"; add "a if …" to a go, or take it out
creatures/a.toml:3: warning: nothing leads to the state "b"; add "b if …" to a go, or take it out
)");
    EXPECT_EQ(in_creature("like = 'chaser'\nstates.idle.go = []"), "") << "what it inherits, it may leave unused";
    EXPECT_THAT(in_creature("do = ['send(self, wake)']\non.waek = []"),
                testing::AllOf(HasSubstr(R"(:1: nobody that this goes to hears "wake"; did you mean "waek"?)"),
                               HasSubstr(R"(:2: nothing sends the message "waek"; did you mean "wake"?)")));
    EXPECT_THAT(in_creature("do = ['send(game, wake)']\non.wake = []"), HasSubstr("add on.wake to game.toml"));
    EXPECT_THAT(in_creature("on.hti = []"), HasSubstr("did you mean \"hit\"?"));
    EXPECT_THAT(in_creature("on.frame.10 = []"), HasSubstr("use one from 0 to 9"));
    EXPECT_THAT(in_creature("on.touch = []"), HasSubstr("write on.touch.GROUP"));
    EXPECT_THAT(in_creature("like = 'shooter'\n\nvars.projectile = 'shto'"),
                HasSubstr("a.toml:3: no creature \"shto\""));
    EXPECT_THAT(in_creature("vars.w = ['sword', 'bow']\ndo = ['w = bwo']"),
                HasSubstr("no w \"bwo\"; did you mean \"bow\"?"));
    EXPECT_THAT(in_creature("states.idle.hit.shape = 'ray'"), HasSubstr("give it a length"));
    EXPECT_THAT(in_creature("states.idle.hit.radius = 'random(1, 2)'"), HasSubstr("set a variable to it in enter"));
}

TEST(Mistakes, InTheInterface) {
    EXPECT_THAT(in_game("hud = [{ text = 'Score {scor}' }]\nvars.score = 0"),
                HasSubstr("did you mean \"score\"? (column 25)"));
    EXPECT_THAT(in_game("hud = [{ text = '{true}' }]"), HasSubstr("only a number or a name"));
    EXPECT_THAT(in_game("hud = [{ at = 'top' }]"), HasSubstr("shows nothing"));
    EXPECT_THAT(in_game("keep = ['best']"), HasSubstr("add it to vars"));
    EXPECT_THAT(in_game("on.hit = []"), HasSubstr("never comes to game.toml"));
    EXPECT_THAT(in_game("music = 'theme'"), HasSubstr("game.toml:1: no sound \"theme\""));
    EXPECT_THAT(Draft().file("sounds/a.wav", "ID3").errors(), HasSubstr("is not WAV, Ogg Vorbis, MP3 or FLAC"));
    EXPECT_THAT(Draft().game("levels = ['a.toml']").file("a.toml", "like = 'a.toml'").errors(),
                HasSubstr("goes round in a circle"));
}

TEST(Mistakes, InTheGame) {
    EXPECT_THAT(
        in_game("view = 'tp'"),
        HasSubstr(R"(game.toml:1: "view" must be "top", "side", "isometric" or "first-person", not the text "tp")"));
    EXPECT_THAT(in_game("levels = ['nowhere.txt']"), HasSubstr("game.toml:1: no file \"nowhere.txt\""));
    EXPECT_THAT(in_game("legend = { ab = 'solid' }"), HasSubstr("is neither one character, nor a name"));
    EXPECT_THAT(in_game("legend = { a = 'sold' }"), HasSubstr("did you mean \"solid\"?"));
    EXPECT_THAT(in_game("controls.jump = ['spcae']"), HasSubstr("did you mean \"space\"?"));
    EXPECT_THAT(in_game("camera.follow = 'player'"), HasSubstr("did you mean \"players\"?"));
    EXPECT_THAT(in_game("do = ['chase']"), HasSubstr("game.toml has no body"));
    EXPECT_THAT(in_game("backdrop = 'game.toml'"), HasSubstr("game.toml:1: \"game.toml\": "));
}

TEST(Mistakes, LikeNestsUpToItsLimit) {
    const auto chain = [](int length) {
        Draft draft = Draft().creature("k0", "");
        for (int i = 1; i <= length; ++i)
            draft.creature("k" + std::to_string(i), "like = 'k" + std::to_string(i - 1) + "'");
        return draft.errors();
    };
    EXPECT_EQ(chain(64), "");
    EXPECT_THAT(chain(65), HasSubstr("deeper than the limit of 64"));
}

TEST(Mistakes, AKeyInTheWrongPlaceIsToldWhereItBelongs) {
    EXPECT_THAT(in_game("zoom = 2"), HasSubstr("did you mean camera.zoom?"));
    EXPECT_THAT(in_game("glows = true"), HasSubstr("glows belongs in a creature's file"));
    EXPECT_THAT(in_creature("ambient = '#303030'"), HasSubstr("ambient belongs in game.toml"));
    EXPECT_THAT(in_creature("camera.zoom = 2"), HasSubstr("camera belongs in game.toml"));
    EXPECT_THAT(in_creature("flicker = 0.2"), HasSubstr("did you mean light.flicker?"));
    EXPECT_THAT(in_creature("palettes.ice = {}"), HasSubstr("did you mean sprite.palettes?"));
    EXPECT_THAT(in_creature("damage_numbers = true"), HasSubstr(R"(like = ["chaser", "damage_numbers"])"));
}

TEST(Mistakes, WithColoursAndAimShowWhatToWrite) {
    for (const char* line : {"ambient = #303050", "grading = { tint=#303050 }\r\n"})
        EXPECT_THAT(in_game(line), HasSubstr(R"(put the colour in quotes, as in "#303050")"));
    EXPECT_THAT(in_game("ambient = # later"), HasSubstr("not valid TOML"));
    EXPECT_THAT(in_rule("flash(red)"), HasSubstr("write one like #ff0000"));
    EXPECT_THAT(in_rule("face(aim)"), HasSubstr("write facing = aim"));
}

TEST(Mistakes, ALightWithNoRadiusGetsAWarning) {
    const std::string light = "light.color = '#ffffff'\n";
    EXPECT_THAT(in_creature(light), HasSubstr("a.toml:1: warning: this light has no size"));
    for (const char* radius : {"light.radius = 9", "do = ['light.radius = 9']", "states.idle.light.radius = 9"})
        EXPECT_EQ(in_creature(light + radius), "");
    EXPECT_EQ(Draft().creature("a", light).creature("b", "like = 'a'\nlight.radius = 9").errors(), "");
}

TEST(Mistakes, CameraKeysAndSlowMotionThatDoNothingGetAWarning) {
    EXPECT_THAT(in_game("camera.min_zoom = 0.5"),
                HasSubstr("game.toml:1: warning: camera.min_zoom does nothing without frame"));
    EXPECT_THAT(in_game("camera = { frame = true, min_zoom = 2 }"), HasSubstr("above camera.zoom"));
    EXPECT_THAT(in_game("camera.max_pitch = 30"), HasSubstr("outside the first-person view"));
    EXPECT_THAT(in_game("view = 'first-person'\ncamera.frame = true"), HasSubstr("in the first-person view"));
    for (const char* rule : {"slow_motion(2)", "slow_motion(0, 1)"})
        EXPECT_THAT(in_rule(rule), HasSubstr("from 0.01 to 1")) << rule;
    EXPECT_THAT(in_rule("slow_motion(0.5, 0)"), HasSubstr("lasts no time"));
    for (const char* fine :
         {"camera.min_zoom = 2\ndo = ['camera.frame = true; camera.zoom = 3']",
          "view = 'first-person'\ncamera.max_pitch = 30", "do = ['slow_motion(0.01, 1); slow_motion(1)']"})
        EXPECT_EQ(in_game(fine), "");
}

}  // namespace
}  // namespace bestiary::test

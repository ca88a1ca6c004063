// Tests the reading of PO files, what is reported about them, and the template.
#include <bestiary/tools/translation.h>
#include <fmt/core.h>

#include "bake/translation/plural_rule.h"
#include "bake/translation/po_file.h"
#include "core/files.h"
#include "translated.h"

namespace bestiary::test {
namespace {

using namespace baker;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

std::string errors_with(const std::string& file, const std::string& game = "vars.n = 0\n" + hud_with("Got {n}")) {
    return Draft().game(game).file("text/fr.po", file).errors();
}

std::string missing_in(const Draft& draft) { return messages(check_translations(draft.content())); }

TEST(PoFile, IsReadAsPeopleSaveIt) {
    const std::string clean = "msgctxt \"c\"\nmsgid \"a\\n\\\"b\\\"\"\nmsgstr \"é\\t\\\\\"\n";
    const std::string messy =
        "\xef\xbb\xbf# A note\r\n\r\n#| msgid \"old\"\r\n  msgctxt\t\"c\"  \r\nmsgid \"\"\r\n\"a\\n\"\r\n\r\n"
        " \"\\\"b\" \"\\\"\"\r\nmsgstr\"\\303\\xa9\\t\\\\\" # why";
    for (const std::string& bytes : {clean, messy}) {
        const std::vector<PoEntry> entries = read_po(bytes, "fr.po").or_exit();
        ASSERT_EQ(entries.size(), 1U);
        EXPECT_EQ(entries[0].context, "c");
        EXPECT_EQ(entries[0].id, "a\n\"b\"");
        EXPECT_EQ(entries[0].forms.at(0).text, "é\t\\");
    }
}

TEST(PoFile, ReadsBackAnyTextThatWasQuoted) {
    std::string text;
    for (int character = 1; character < 128; ++character) {
        text += static_cast<char>(character);
        EXPECT_EQ(read_po("msgid " + po_quoted(text) + "\nmsgstr \"\"", "").or_exit().at(0).id, text);
    }
}

TEST(PoFile, MistakesAreReportedAtTheirLines) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"msgid \"a\"\nmsgstr \"b", "2: a quote on this line is never closed"},
        {"msgid \"a\"\nmsgstr \"say \"b\"\"", "2: this line goes on after its closing quote"},
        {"msgid \"a\"\n\nmsgid \"b\"\nmsgstr \"\"", "1: this entry has no msgstr"},
        {"msgid \"a\"\nmsgstr \"\"\nmsgstr \"\"", "3: this entry already has a msgstr"},
        {"\n\"a\"", "2: this text follows no keyword"},
        {"msgid \"a\"\nmsgstr \"\"\nhello", "3: an entry is msgid"},
        {"msgid \"a\"\nmsgstr \"c:\\q\"", "2: a backslash here starts no escape"},
        {"msgid \"a\"\nmsgstr \"caf\xe9\"", "2: this text is not valid UTF-8"},
        {std::string("\xff\xfem\0", 4), "1: this file is saved as UTF-16"},
        {"msgid \"a\"\nmsgid_plural \"b\"\nmsgstr[1] \"\"", "3: msgstr[0] is needed here"},
        {po({{"a", "b"}, {"a", "c"}}), "3: line 1 has this msgid too"},
        {po_header("nplurals=2; plural=n +;"), "2: the formula of Plural-Forms is not valid"},
        {po_header("nplurals=2; plural=n;"), "2: Plural-Forms gives form 2 for n = 2"},
        {po_header("nplurals=99; plural=0;"), "2: Plural-Forms needs an nplurals from 1 to 8"},
        {po_header("nplurals=2; plural=" + std::string(100'000, '(')), "2: Plural-Forms is past the limit"},
        {po_plural("a", {"b", "c", "d"}), "5: this entry has 3 plural forms, but the file has 2"},
        {po({{"Got {n}", "Reçu {m}"}}), "2: this translation has {m}, which its source lacks"},
        {po({{"Got {n}", "Reçu"}}), "2: this translation lacks {n}"},
        {po({{"Got {n}", "Reçu {n"}}), "2: a \"{\" in this text is never closed"},
        {po({{"Got {n}", "得 {n}"}}), "2: font \"text\" has no \"得\" (U+5F97)"},
    };
    for (const auto& [file, error] : cases) EXPECT_THAT(errors_with(file), StartsWith("text/fr.po:" + error));
    EXPECT_EQ(errors_with(po({{"Got {n}", "Reçu\u202f: {n}"}})), "");
}

TEST(PoFile, ALetterThatTheFontLacksIsFoundInEveryKindOfText) {
    const std::string lacks = ": font \"text\" has no \"得\"";
    EXPECT_THAT(errors_with(po_plural("cat", {"得", "chats"}), "vars.n = 0\n" + hud_with("{n: cat|cats}")),
                StartsWith("text/fr.po:3" + lacks));
    for (const char* game : {"tables.t.a.b = 'Cat'\nhud = [{ text = 'A {t.a.b}' }]", "enter = [\"notify('Cat')\"]",
                             "vars.v = 'none'\ntables.t.a.b = 'Cat'\nenter = ['v = t.a.b']\nhud = [{ text = '{v}' }]"})
        EXPECT_THAT(errors_with(po({{"Cat", "得"}}), game), StartsWith("text/fr.po:2" + lacks)) << game;
}

TEST(PoFile, ManyProblemsDoNotFlood) {
    std::string game, file;
    for (int i = 0; i < 60; ++i) {
        game += fmt::format("[[hud]]\ntext = 'Line {}'\n", i);
        file += po({{fmt::format("Line {}", i), "得"}});
    }
    const std::string errors = errors_with(file, game), missing = missing_in(Draft().game(game).file("text/fr.po", ""));
    EXPECT_EQ(std::ranges::count(errors, '\n'), 11);
    EXPECT_THAT(errors, HasSubstr("50 more problems"));
    EXPECT_EQ(std::ranges::count(missing, '\n'), 6);
    EXPECT_THAT(missing, HasSubstr("in all, 60 of the game's"));
}

TEST(PoFile, ItsNameMustBeALanguage) {
    EXPECT_THAT(Draft().game("").file("text/french.po", "").errors(), HasSubstr("name it after its language"));
    EXPECT_THAT(Draft().game("").file("text/pt-BR.po", "").file("text/pt_BR.po", "").errors(),
                HasSubstr("the same language"));
    EXPECT_THAT(Draft().game("\nlanguage = 'French'").errors(), StartsWith("game.toml:2: \"French\" is not the code"));
}

TEST(PluralRule, FollowsThePrecedenceOfC) {
    const PluralRule arabic =
        read_plural_rule(
            "nplurals=6; plural=n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n%100>=3 && n%100<=10 ? 3 : n%100>=11 ? 4 : 5;")
            .or_exit();
    const std::vector<std::pair<int, int>> forms{{0, 0}, {1, 1}, {2, 2}, {10, 3}, {11, 4}, {102, 5}, {103, 3}};
    for (const auto& [n, form] : forms) EXPECT_EQ(arabic.forms[n], form) << n;
    EXPECT_EQ(read_plural_rule("nplurals=8; plural=9-2*3-1 + !n + (1||0&&0)").or_exit().forms[0], 4);
    EXPECT_EQ(read_plural_rule("nplurals=1; plural=n/0").or_exit().forms[5], 0);
}

TEST(Plurals, MistakesInTheSourceAreReported) {
    const auto errors = [](const std::string& text) {
        return Draft().game("vars = { a = 0, b = 0 }\n" + hud_with(text)).errors();
    };
    EXPECT_THAT(errors("{a: coin}"), StartsWith("game.toml:2: a plural has a count, a singular and a plural"));
    EXPECT_THAT(errors("{a: x|y} {b: x|y}"), StartsWith("game.toml:2: this text has plurals for both"));
    EXPECT_THAT(errors("{c: x|y}"), HasSubstr("no variable or word \"c\""));
    EXPECT_THAT(errors("{a: 得|y}"), StartsWith("game.toml:2: font \"text\" has no"));
}

TEST(MissingTranslations, AreNamedWithBothLines) {
    const std::string game =
        "hud = [\n{ text = 'One' },\n{ text = 'Two' },\n{ text = 'Three' },\n{ text = 'Four' }, { text = '1/2' }]";
    const Draft draft =
        Draft()
            .game(game)
            .file("text/en_GB.po", "")
            .file("text/fr.po", po({{"One", "Un"}, {"Two", ""}}) + "#, fuzzy\n" + po({{"Three", "Trois"}}));
    EXPECT_EQ(draft.errors(), "");
    const Problems missing = check_translations(draft.content());
    ASSERT_EQ(missing.size(), 3U) << messages(missing);
    EXPECT_THAT(to_string(missing[0]),
                AllOf(StartsWith("text/fr.po:3:"), HasSubstr("\"Two\" (game.toml:3) is not translated")));
    EXPECT_THAT(to_string(missing[1]), AllOf(StartsWith("text/fr.po:6:"), HasSubstr("fuzzy")));
    EXPECT_THAT(to_string(missing[2]), HasSubstr("\"Four\" (game.toml:5) is not in this file"));
}

TEST(StockTranslation, CoversEveryStockTextAndKey) {
    for (const std::string view : {"top", "side", "first-person"}) {
        for (const int players : {1, 4}) {
            const Draft draft =
                Draft()
                    .game("view = '" + view + "'\n" + hud_with("{key(tap)} {key(select)} {key(look)} {key(turn)}"))
                    .creature("hero", fmt::format("like = 'player'\nplayer = {}\ndo = ['health = 1 if held(jump) or "
                                                  "held(attack)']\non.press.confirm = ['health = 1']",
                                                  players))
                    .creature("elder", "like = 'talker'\nvars.conversation = 'Start'")
                    .file("dialogue/a.yarn", "title: Start\n---\nYes\n===\n")
                    .file("text/fr.po", po({{"confirm", "valider"}}));
            EXPECT_EQ(missing_in(draft), "") << view << players;
        }
    }
}

TEST(Template, ListsEachTextOnceWithItsPlaces) {
    const Draft draft = Draft()
                            .game(R"toml(name = "Cave"
vars = { n = 0, line = "none" }
tables.items.a = { name = "Potion", kind = "unshown" }
hud = [{ text = "{n} {n: coin|coins}" }, { text = "{#verb}Say \"hi\"\nnow" },
    { text = "{n}/{n}" }, { each = "items", text = "{it.name}" }, { text = "{line}" }]
touch.buttons = [{ action = "jump", text = "Hop" }]
tables.lines.first.text = "Hello"
enter = ["line = lines.first.text"])toml")
                            .creature("a", "\nenter = [\"notify('Potion')\"]\nstates.idle.say = 'Halt'")
                            .file("text/fr.po", "not even a PO file");
    const std::string made = make_translation_template(draft.source()).or_exit().contents;
    for (const char* part :
         {"#: game.toml:1\nmsgid \"Cave\"\n",
          "#: game.toml:4\nmsgid \"{n} coin\"\nmsgid_plural \"{n} coins\"\nmsgstr[0] \"\"\n",
          "msgctxt \"verb\"\nmsgid \"\"\n\"Say \\\"hi\\\"\\n\"\n\"now\"\n", "#: game.toml:3\nmsgid \"Potion\"",
          "#: game.toml:6\nmsgid \"Hop\"", "#: game.toml:7\nmsgid \"Hello\"", "#: creatures/a.toml:3\nmsgid \"Halt\"",
          "msgid \"Game over\"", "msgctxt \"key\"\nmsgid \"Esc\""})
        EXPECT_THAT(made, HasSubstr(part));
    EXPECT_THAT(made, AllOf(Not(HasSubstr("unshown")), Not(HasSubstr("{n}/{n}"))));
    EXPECT_EQ(Draft(draft).file("text/fr.po", made).errors(), "");
}

TEST(Translation, IsWatchedForHotReload) {
    const Folder folder({{"game.toml", hud_with("One")}});
    WatchedGame watched({.folder = folder / ""});
    watched.bake().or_exit();
    std::filesystem::create_directory(folder / "text");
    for (const std::string word : {"Eins", "Einmal"}) {
        write_file(folder / "text/de.po", po({{"One", word}})).or_exit();
        EXPECT_TRUE(watched.has_changed());
        World world(watched.bake().or_exit());
        EXPECT_FALSE(watched.has_changed());
        world.set_language("de").or_exit();
        EXPECT_TRUE(screenshot(world).pixels == picture_of(hud_with(word)));
    }
}

}  // namespace
}  // namespace bestiary::test

// Tests that each kind of text is shown in the player's language.
#include <fmt/core.h>

#include "core/files.h"
#include "support/allocations.h"
#include "translated.h"

namespace bestiary::test {
namespace {

// Fills each % of a game first with the source texts and then with their translations.
void expect_translated(const std::string& pattern, const std::vector<std::pair<std::string, std::string>>& texts) {
    std::string source = pattern, direct = pattern;
    for (const auto& [id, translation] : texts) {
        source.replace(source.find('%'), 1, id);
        direct.replace(direct.find('%'), 1, translation);
    }
    const Draft draft = Draft().game(source).file("text/de.po", po(texts));
    EXPECT_TRUE(shown_in("de", draft) == picture_of(direct)) << source;
    EXPECT_TRUE(shown_in("en", draft) == picture_of(source)) << source;
    EXPECT_FALSE(picture_of(source) == picture_of(direct)) << source;
}

TEST(Translation, CoversTheHudMenusAndNotices) {
    expect_translated("hud = [{ text = '%', at = 'top-right', panel = '#203040' }]", {{"Score", "Punktestand"}});
    expect_translated(
        "enter = ['open(s)']\nscreens.s.show = [{ text = '%', wrap = 60 }]\n"
        "screens.s.menu = [{ text = '%', do = ['close'] }]",
        {{"A shop", "Ein kleiner Laden an der Ecke"}, {"Go", "Den Laden wieder verlassen"}});
    expect_translated("enter = [\"notify('%')\"]", {{"Locked", "Die Tür ist verschlossen"}});
    expect_translated("vars.n = 7\nenter = [\"notify('%')\"]", {{"{n} left", "Noch {n} übrig"}});
    expect_translated("name = '%'\nenter = ['open(s)']\nscreens.s.show = [{ text = '{game_name}' }]",
                      {{"Cave", "Höhle"}});
}

TEST(Translation, CoversCellsAndNames) {
    expect_translated("tables.items.a.name = '%'\nhud = [{ each = 'items', text = '%' }]",
                      {{"Potion", "Trank"}, {"Buy {it.name}", "{it.name} kaufen"}});
    for (const std::string wrap : {"", ", wrap = 70"}) {
        expect_translated(
            "tables.items = { a.name = 'X1', b = { name = '%', cost = 5 } }\nvars.held = { row = 'items' }\n"
            "enter = ['held = b']\nhud = [{ text = '%'" +
                wrap + " }]",
            {{"Sword for {it.cost}", "Für {it.cost} ein langes Schwert"}, {"Take {held.name}", "{held.name} nehmen"}});
        expect_translated("vars.mood = ['%', 'sad']\nhud = [{ text = '%'" + wrap + " }]",
                          {{"happy", "sehr gut gelaunt"}, {"I am {mood}", "Ich bin {mood} heute"}});
    }
    expect_translated("vars.line = 'none'\ntables.t.a.b = '%'\nenter = ['line = t.a.b']\nhud = [{ text = '{line}' }]",
                      {{"Hello", "Guten Tag"}});
}

TEST(Translation, CoversTheTitlesOfLevels) {
    expect_translated("levels = [{ title = '%' }]\nhud = [{ text = '{level_title}' }]",
                      {{"The hall", "Der große Saal"}});
    expect_translated("levels = [{ title = '%' }]\nenter = ['notify(level_title)']", {{"The hall", "Der große Saal"}});
}

TEST(Translation, CoversSpeech) {
    const auto game = [](const std::string& words) {
        return Draft().game("enter = ['spawn(a)']").creature("a", "states.idle.say = '" + words + "'");
    };
    EXPECT_TRUE(shown_in("de", game("Halt").file("text/de.po", po({{"Halt", "Stehen bleiben"}}))) ==
                shown_in("", game("Stehen bleiben")));
}

TEST(Translation, ReordersAndRepeatsPlaceholders) {
    expect_translated("vars = { a = 1, b = 22, c = ['x1', 'y'] }\nhud = [{ text = '%', wrap = 50 }]",
                      {{"{a} of {c} and {b}", "{b} und {c}, { a } und {b} {{so}}"}});
}

TEST(Translation, NamesKeysInThePlayersLanguage) {
    const Draft draft =
        Draft().game(hud_with("Press {key(jump)}")).file("text/fr.po", po({{"Press {key(jump)}", "{key(jump)} !"}}));
    EXPECT_TRUE(shown_in("fr", draft) == picture_of(hud_with("Espace !")));
}

TEST(Translation, UsesTheStockFrenchUnlessTheGameOverridesIt) {
    const auto french = [](const std::string& own) {
        return shown_in("fr", Draft().game(hud_with("Quit")).file("text/fr.po", own));
    };
    EXPECT_TRUE(french("") == picture_of(hud_with("Quitter")));
    EXPECT_TRUE(french(po({{"Quit", ""}})) == picture_of(hud_with("Quitter")));
    EXPECT_TRUE(french(po({{"Quit", "Partir"}})) == picture_of(hud_with("Partir")));
    EXPECT_TRUE(picture_of("language = 'fr'\n" + hud_with("Quit")) == picture_of(hud_with("Quitter")));
}

TEST(Translation, FallsBackFromARegionToItsLanguageAndThenToTheSource) {
    const std::string game =
        "hud = [{ text = 'Bus' }, { text = 'Door' }, { text = 'Key' }, { text = '{language_name}' }]";
    const Draft draft = Draft()
                            .game(game)
                            .file("text/pt.po", po({{"Bus", "Autocarro"}, {"Door", "Porta"}}))
                            .file("text/PT-br.po", po({{"Bus", "Ônibus"}}));
    EXPECT_THAT(draft.content().languages(), testing::ElementsAre("en", "pt", "pt_BR"));
    EXPECT_TRUE(
        shown_in("pt-BR", draft) ==
        picture_of("hud = [{ text = 'Ônibus' }, { text = 'Porta' }, { text = 'Key' }, { text = 'Português (BR)' }]"));
    EXPECT_TRUE(
        shown_in("pt_AO", draft) ==
        picture_of("hud = [{ text = 'Autocarro' }, { text = 'Porta' }, { text = 'Key' }, { text = 'Português' }]"));
}

TEST(Translation, IgnoresFuzzyAndObsoleteEntries) {
    const std::string file = "#, fuzzy\n" + po({{"One", "{wrong}"}}) +
                             "#, fuzzy\n#~ msgid \"Two\"\n#~ msgstr \"Zwei\"\n" + po({{"Three", "Drei"}});
    const auto game = [](const char* last) {
        return fmt::format("hud = [{{ text = 'One' }}, {{ text = 'Two' }}, {{ text = '{}' }}]", last);
    };
    EXPECT_TRUE(shown_in("de", Draft().game(game("Three")).file("text/de.po", file)) == picture_of(game("Drei")));
}

TEST(Translation, TellsTextsApartByContext) {
    const Draft draft =
        Draft()
            .game("tables.t.a.label = '{#verb}Open'\nhud = [{ text = 'Open' }, { text = '{t.a.label}' }]")
            .file("text/de.po", po({{"Open", "Offen"}}) + "msgctxt \"verb\"\n" + po({{"Open", "Öffnen"}}));
    EXPECT_TRUE(shown_in("de", draft) == picture_of("hud = [{ text = 'Offen' }, { text = 'Öffnen' }]"));
    EXPECT_TRUE(shown_in("en", draft) == picture_of("hud = [{ text = 'Open' }, { text = 'Open' }]"));
}

TEST(Plurals, WorkInAGameWithoutTranslations) {
    const auto game = [](int n, const std::string& first, const std::string& second) {
        return fmt::format(
            "vars.n = {}\nhud = [{{ text = '{}' }}, {{ text = '{}', wrap = 90 }}, {{ text = '{{n}} {{n: a|b}}' }}]", n,
            first, second);
    };
    const std::string first = "{n} {n: coin|coins}", second = "There {n: is|are} {n} key{n:|s}";
    EXPECT_TRUE(picture_of(game(1, first, second)) == picture_of(game(1, "{n} coin", "There is {n} key")));
    EXPECT_TRUE(picture_of(game(0, first, second)) == picture_of(game(0, "{n} coins", "There are {n} keys")));
}

TEST(Plurals, FollowTheFilesRule) {
    const std::string file =
        po_header(polish_plurals) + po_plural("{n} coin", {"Jedna moneta", "{n} monety", "{n} monet"});
    const std::vector<std::pair<std::string, std::string>> cases{
        {"1", "Jedna moneta"}, {"3", "{n} monety"},    {"-3", "{n} monety"},  {"12", "{n} monet"},
        {"1012", "{n} monet"}, {"1022", "{n} monety"}, {"1.5", "{n} monety"}, {"2000000", "{n} monet"}};
    for (const auto& [n, expected] : cases) {
        const std::string start = n == "2000000" ? "vars.n = 2000\nenter = ['n *= 1000']\n" : "vars.n = " + n + "\n";
        const Draft draft = Draft().game(start + hud_with("{n} {n: coin|coins}")).file("text/pl.po", file);
        EXPECT_TRUE(shown_in("pl", draft) == picture_of(start + hud_with(expected))) << n;
    }
}

TEST(Plurals, FollowTheRuleOfTheFileThatEachTextComesFrom) {
    const Draft draft =
        Draft()
            .game(
                "vars.n = 0\nhud = [{ text = '{n: cat|cats}' }, { text = '{n: dog|dogs}' }, { text = '{n: hen|hens}' "
                "}]")
            .file("text/pt.po", po_header("nplurals=2; plural=n != 1") + po_plural("cat", {"gato", "gatos"}))
            .file("text/pt_BR.po", po_header("nplurals=2; plural=n > 1") + po_plural("dog", {"cão", "cães"}));
    EXPECT_TRUE(shown_in("pt_BR", draft) ==
                picture_of("hud = [{ text = 'gatos' }, { text = 'cão' }, { text = 'hens' }]"));
}

TEST(Plurals, WorkInNoticesAndInCellsWithCountsOfTheirOwn) {
    const std::string start = "vars = { a = 1, b = 5 }\ntables.t.r.label = '{b} {b: rat|rats}'\n";
    const std::string file =
        po_header(polish_plurals) + po_plural("{b} rat", {"{b} szczur", "{b} szczury", "{b} szczurów"}) +
        po_plural("{a} cat, {t.r.label}", {"{t.r.label} i kot", "{t.r.label} i koty", "{t.r.label} i kotów"});
    const Draft draft =
        Draft().game(start + "enter = [\"notify('{a} {a: cat|cats}, {t.r.label}')\"]").file("text/pl.po", file);
    EXPECT_TRUE(shown_in("pl", draft) == picture_of("vars.b = 5\nenter = [\"notify('{b} szczurów i kot')\"]"));
}

TEST(Translation, WrapsATextThatWouldLeaveTheScreen) {
    const std::string longer = "Ein sehr langer Satz, der auf diesem kleinen Bildschirm niemals in eine Zeile passt";
    const Draft draft = Draft().game(hud_with("Short")).file("text/de.po", po({{"Short", longer}}));
    EXPECT_TRUE(shown_in("de", draft) == picture_of("hud = [{ text = '" + longer + "', wrap = 280 }]"));
}

TEST(Translation, StartsTheLinesOfARightToLeftTextAtItsRightEdge) {
    const std::string hebrew = "יש לך {n} מטבעות זהב בארנק", start = "fonts.text = 'sans.ttf'\nvars.n = 12\n";
    const Draft base =
        Draft().file("sans.ttf", core::read_file("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf").or_exit());
    const auto inked = [](const std::vector<Color>& pixels) {
        // Moves the picture to the left edge, so that only the alignment within the text counts.
        std::size_t least = 320;
        for (std::size_t i = 0; i < pixels.size(); ++i)
            least = pixels[i] != pixels[0] ? std::min(least, i % 320) : least;
        std::vector<std::size_t> places;
        for (std::size_t i = 0; i < pixels.size(); ++i) {
            if (pixels[i] != pixels[0]) places.push_back(i - least);
        }
        return places;
    };
    const auto direct = [&](const std::string& anchor) {
        return inked(shown_in(
            "", Draft(base).game(start + "hud = [{ text = '" + hebrew + "', wrap = 100, at = '" + anchor + "' }]")));
    };
    const Draft draft = Draft(base)
                            .game(start + "hud = [{ text = '{n} gold', wrap = 100 }]")
                            .file("text/he.po", po({{"{n} gold", hebrew}}));
    EXPECT_EQ(inked(shown_in("he", draft)), direct("top-right"));
    EXPECT_NE(direct("top-left"), direct("top-right"));
}

TEST(Translation, SurvivesABundleAndIsDrawnWithoutAllocating) {
    const Draft draft = Draft()
                            .game("vars.n = 5\n" + hud_with("{n} {n: coin|coins} {key(jump)}"))
                            .file("text/pl.po", po_header(polish_plurals) +
                                                    po_plural("{n} coin {key(jump)}",
                                                              {"a {key(jump)}", "b {key(jump)}", "c {key(jump)}"}));
    World world(load_bundle(make_bundle(draft.content()).or_exit()).or_exit());
    world.set_language("pl").or_exit();
    EXPECT_TRUE(screenshot(world).pixels == picture_of(hud_with("c Space")));
    DrawList list;
    build_draw_list(world, {}, list);
    const auto before = allocations();
    build_draw_list(world, {}, list);
    EXPECT_EQ(allocations(), before);
}

}  // namespace
}  // namespace bestiary::test

// Tests conversations in a game that has translations.
#include "dialogue/reader.h"
#include "sim/ui/layout.h"

namespace bestiary::test {
namespace {

Draft in_two_languages() {
    return with_yarn("Elder: You have {$gold} {$gold: coin|coins}.\n-> {#an answer}Good\n    Bye.\n-> Bad", "",
                     "vars.gold = 1")
        .file("text/fr.po", R"po(
msgid ""
msgstr "Plural-Forms: nplurals=2; plural=(n > 1);\n"

msgid "Elder"
msgstr "Ancienne"

msgid "You have {gold} coin."
msgid_plural "You have {gold} coins."
msgstr[0] "Vous possédez en tout et pour tout {gold} pièce."
msgstr[1] "Vous possédez en tout et pour tout {gold} pièces."

msgctxt "an answer"
msgid "Good"
msgstr "Tant mieux"

msgid "Bad"
msgstr "Tant pis, vraiment"
)po");
}

// Returns the width of each text in the box, as the player sees it.
std::vector<int> widths_in(const World& world) {
    const Simulation& sim = simulation_of(world);
    std::vector<int> widths;
    for (const Placed& placed : lay_out_screen(sim, sim.screens.back(), language_of(sim)))
        widths.push_back(parts_of(sim, *placed.element, game_slot, language_of(sim)).text.width);
    return widths;
}

TEST(TranslatedDialogue, TheNameTheLineAndTheChoicesAreTranslatedAndNoTimingChanges) {
    const Content content = in_two_languages().content();
    Reader english(content), french(content);
    french.world.set_language("fr").or_exit();
    for (int tick = 0; tick < 60; ++tick) {
        for (Reader* reader : {&english, &french})
            reader->tick({.pressed = tick == 0 ? PlayerInput::bit(Action::left) : 0});
        ASSERT_EQ(french.world.hash(), english.world.hash());
        ASSERT_EQ(widths_in(french.world).size(), widths_in(english.world).size());
    }
    EXPECT_THAT(widths_in(english.world), testing::SizeIs(4));
    EXPECT_THAT(widths_in(french.world), testing::Pointwise(testing::Gt(), widths_in(english.world)));
    EXPECT_EQ(french.finish(), (Lines{"Elder: You have 1 coin.", "-> Good", "-> Bad", "Bye."}));
}

}  // namespace
}  // namespace bestiary::test

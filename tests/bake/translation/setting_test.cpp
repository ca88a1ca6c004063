// Tests the language as a player's setting: how it is chosen and stored, and that it changes nothing in play.
#include <bestiary/save.h>

#include "host/session.h"
#include "sim/ui/layout.h"
#include "support/fakes.h"
#include "support/system.h"
#include "support/touch_screens.h"
#include "translated.h"

namespace bestiary::test {
namespace {

using Type = WindowEvent::Type;

// In German the heading takes three lines and the items are wider, so nothing is where it is in English.
Draft shop() {
    return Draft()
        .game(R"toml(name = "Shop"
vars = { bought = 0, price = 5 }
enter = ["open(shop)"]
hud = [{ text = "Gold", at = "top-right" }, { text = "Help", beside = true, do = ["bought = 9"] }]
[screens.shop]
show = [{ text = "Wares" }]
menu = [
    { text = "Axe", do = ["bought = 1"] },
    { text = "Bow", do = ["bought = 2"] },
    { text = "Price", less = ["price -= 1"], more = ["price += 1"] },
    { text = "{language_name}", when = "has_translations", less = ["language = previous(language)"], more = ["language = next(language)"] },
    { text = "Go", do = ["close"] },
])toml")
        .file("text/fr.po", "")
        .file("text/de.po", po({{"Shop", "Laden"},
                                {"Wares", "Unsere\\nbesten\\nWaren"},
                                {"Axe", "Eine scharfe Axt aus Stahl"},
                                {"Help", "Hilfe und Anleitung"}}));
}

class Playing {
public:
    Playing(const StartOptions& options, const std::optional<TouchScreen>& device = {})
        : game(start_game(shop().content(), options)) {
        window.size = device ? device->size : Size{320, 180};
        window.device = device;
    }

    void send(const WindowEvent& event) {
        window.events.emplace_back(window.clock, event);
        for (int frame = 0; frame < 2; ++frame) {
            window.clock += std::chrono::milliseconds(17);
            session.frame();
        }
    }

    void click(Point at) {
        for (const Type type : {Type::pointer, Type::button_down, Type::button_up})
            send({.type = type, .button = Button::first_mouse, .pixel = at});
    }

    const Simulation& sim() const { return simulation_of(game.world); }
    // Returns where the player sees an item of the menu.
    Rect item(std::size_t index) const {
        return lay_out_screen(sim(), sim().screens.back(), language_of(sim())).all.at(index + 1).box;
    }
    void click_right_of(Rect box) { click({right_of(box) - 2, box.y + 1}); }
    Number number(std::size_t index) const { return std::get<Number>(game.world.game_variables().at(index).value); }

    struct TitledWindow : FakeWindow {
        void set_title(const std::string& text) override { title = text; }
        std::optional<TouchScreen> touch_screen() const override { return device; }
        std::string title;
        std::optional<TouchScreen> device;
    };

    StartedGame game;
    TitledWindow window;
    DrawList front;
    std::vector<std::uint64_t> hashes;
    Session session{game.world,
                    window,
                    window.display,
                    {.after_tick = [this](World& world) { hashes.push_back(world.hash()); }, .front = &front}};
};

TEST(LanguageSetting, ClicksHitWhatIsShownAndTheRecordingVerifiesInAnyLanguage) {
    const Folder folder;
    Playing german({.headless = true, .language = "de"});
    german.session.record({.file = folder / "play.rec", .world = german.game.def}).or_exit();
    german.send({.type = Type::pointer});
    EXPECT_EQ(german.window.title, "Laden");
    const Rect english_axe = lay_out_screen(german.sim(), german.sim().screens.back()).all.at(1).box;
    ASSERT_FALSE(is_inside({english_axe.x, english_axe.y}, german.item(0)));
    german.click({english_axe.x, english_axe.y});
    EXPECT_EQ(german.number(0), 0);
    for (const int index : {1, 0}) {
        german.click_right_of(german.item(index));
        EXPECT_EQ(german.number(0), index + 1);
    }
    german.click({german.item(2).x, german.item(2).y});
    EXPECT_EQ(german.number(1), 4);
    german.click_right_of(german.item(3));
    EXPECT_EQ(german.game.world.language(), "fr");
    EXPECT_EQ(german.window.title, "Shop");
    german.click({german.item(3).x, german.item(3).y});
    german.click_right_of(german.item(4));
    const Rect help = lay_out_hud(german.sim(), language_of(german.sim())).all.at(1).box;
    german.click({help.x, help.y});
    EXPECT_EQ(german.number(0), 9);
    german.session.finish().or_exit();

    for (const char* language : {"en", "de", "fr"}) {
        Recording recording = Recording::open(folder / "play.rec").or_exit();
        World world = recording.start(shop().content()).or_exit();
        EXPECT_EQ(world.language(), "de");
        world.set_language(language).or_exit();
        std::vector<std::uint64_t> hashes;
        EXPECT_TRUE(replay(world, recording, {.verify = true, .headless = true, .after_tick = [&](World&) {
                                                  hashes.push_back(world.hash());
                                              }}));
        EXPECT_EQ(hashes, german.hashes) << language;
    }
}

TEST(LanguageSetting, TapsOnAPhoneHitWhatIsShown) {
    Playing german({.headless = true, .language = "de"}, tablet);
    german.send({.type = Type::pointer});
    const DevicesInUse devices;
    const TouchLayout layout = TouchLayouter(german.sim(), tablet, fit_viewport(*german.sim().game, tablet), devices)
                                   .screen(german.sim().screens.back());
    for (const int index : {1, 0}) {
        german.click_right_of(layout.elements.at(index + 1).box);
        EXPECT_EQ(german.number(0), index + 1);
    }
}

TEST(LanguageSetting, IsMatchedAgainstThePlayersPreferences) {
    Draft draft = Draft().game("");
    for (const std::string code : {"pt_BR", "zh_CN", "zh_TW", "fr", "fr_CA"}) draft.file("text/" + code + ".po", "");
    const Content content = Draft(draft)
                                .file("text/zh_CN.po", po({{"(language name)", "CN"}}))
                                .file("text/zh_TW.po", po({{"(language name)", "TW"}}))
                                .content();
    const std::vector<std::pair<std::string, std::string>> cases{
        {"fr-FR", "fr"},         {"FR-ca", "fr_CA"},        {"fr_CA.UTF-8", "fr_CA"}, {"pt", "pt_BR"},
        {"zh-Hant-TW", "zh_TW"}, {"fry,nl,en-US,fr", "en"}, {"de,fr", "fr"}};
    for (const auto& [tags, code] : cases) EXPECT_EQ(content.language(tags).or_exit(), code) << tags;
    EXPECT_EQ(messages(content.language("de").problems()),
              "no language \"de\"; the game has en, fr, fr_CA, pt_BR, zh_CN, zh_TW\n");
}

#ifndef _WIN32  // There the system's language does not come from the environment.
TEST(LanguageSetting, FollowsTheSystemUntilThePlayerChooses) {
    const Folder folder;
    use_data_folder(folder / "data");
    const auto play_on = [](const char* system, const StartOptions& options, bool steps = false) {
        setenv("LANG", system, 1);
        unsetenv("LANGUAGE");
        Playing playing(options);
        playing.session.start_saving_kept();
        playing.send({.type = Type::pointer});
        if (steps) playing.click_right_of(playing.item(3));
        playing.session.finish().or_exit();
        return std::string(playing.game.world.language());
    };
    EXPECT_EQ(play_on("de_AT.UTF-8", {.level = 0}), "de");
    EXPECT_EQ(play_on("de_AT.UTF-8", {.level = 0, .language = "fr"}), "fr");
    EXPECT_EQ(play_on("ja_JP.UTF-8", {.level = 0}), "en");
    EXPECT_EQ(play_on("fr_FR.UTF-8", {.level = 0}, true), "en");
    EXPECT_EQ(play_on("de_DE.UTF-8", {.level = 0}, true), "de");
    EXPECT_EQ(play_on("C", {.level = 0}), "de");
    EXPECT_EQ(start_game(shop().content(), {.headless = true}).world.language(), "en");
    // The choice outlasts the addition of a language, and is forgotten while its own is gone.
    EXPECT_EQ(start_game(shop().file("text/cs.po", "").content()).world.language(), "de");
    setenv("LANG", "fr_FR.UTF-8", 1);
    EXPECT_EQ(start_game(Draft().game("name = 'Shop'").file("text/fr.po", "").content()).world.language(), "fr");
    setenv("LANG", "C", 1);
}
#endif

TEST(LanguageSetting, OutlastsRestartsAndIsNotTakenFromASave) {
    const Draft draft =
        Draft().game("on.press.jump = ['language = fr']\non.press.attack = ['restart']").file("text/fr.po", "");
    Stage stage(draft);
    const std::string save = make_save(stage.world);
    stage.press(Action::jump);
    stage.press(Action::attack);
    stage.run(2);
    EXPECT_EQ(stage.world.language(), "fr");
    load_save(stage.world, save, "save", stage.world.kept()).or_exit();
    EXPECT_EQ(stage.world.language(), "fr");
}

TEST(LanguageSetting, IsTheFirstItemOfTheStockOptions) {
    for (const std::string own : {"", "vars.language = 3"}) {
        Stage stage(Draft().game("enter = ['open(options)']\n" + own).file("text/de.po", "").file("text/fr.po", ""));
        stage.run(2);
        stage.press(Action::left);
        EXPECT_EQ(stage.world.language(), "fr");
        stage.press(Action::right);
        EXPECT_EQ(stage.world.language(), "en");
    }
}

TEST(LanguageSetting, LeavesAGamesOwnWordsAlone) {
    Stage stage(Draft()
                    .game("vars = { language = 3, previous = 1, language_name = 2 }\nkeep = ['language']\n"
                          "enter = ['language += previous + language_name']")
                    .file("text/fr.po", ""));
    stage.world.set_language("fr").or_exit();
    EXPECT_EQ(stage.world.kept().at("language"), 6);
    EXPECT_EQ(World(stage.world.content(), {.kept = stage.world.kept()}).language(), "fr");
    EXPECT_THAT(Draft().game("do = ['language = de']").errors(), testing::HasSubstr("no language \"de\""));
}

}  // namespace
}  // namespace bestiary::test

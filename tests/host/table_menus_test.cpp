// Tests elements that repeat for the rows of a table, and the grids and scrolling lists that they make.
#include <bestiary/save.h>

#include "sim/ui/layout.h"
#include "support/rule_values.h"

namespace bestiary::test {
namespace {

using enum Action;
using testing::ElementsAre;
using testing::HasSubstr;

// Returns a table of the rows r0, r1 and so on.
std::string items_table(int count, const std::string& first_rows = "") {
    std::string table = "\n[tables.items]\n" + first_rows;
    for (int i = 0; i < count; ++i) table += "r" + std::to_string(i) + " = { n = " + std::to_string(i) + " }\n";
    return table;
}

// A game whose menu is open. `keys` are those of its repeated item, and `rest` follows that item.
Draft list_game(const std::string& keys, const std::string& rest) {
    return Draft().game(R"toml(size = [320, 180]
        vars = { chosen = -1, seen = { row = "items" }, selections = 0, bag = { each = "items", first = 1 } }
        enter = ["open(list)"]
        [[screens.list.menu]]
        each = "items"
        text = "{it}"
        do = ["chosen = it.n"]
        select = ["seen = it; selections += 1"]
        )toml" + keys + "\n" +
                        rest);
}

constexpr const char* close_item = "[[screens.list.menu]]\ntext = 'Close'\ndo = ['close']\nselect = ['seen = none']\n";

class MenuPlayer : public Stage {
public:
    explicit MenuPlayer(const Draft& draft, const WorldDef& def = {}) : Stage(draft, def) { run(2); }

    Layout layout() const { return lay_out_screen(simulation_of(world), simulation_of(world).screens.back()); }

    // Returns the selected row after each press.
    std::vector<std::string> rows_after(std::initializer_list<Action> actions) {
        std::vector<std::string> rows;
        for (const Action action : actions) {
            press(action);
            run();
            rows.push_back(name_in(*this, "seen"));
        }
        return rows;
    }

    void tap(Point at) {
        player().tap(at);
        run();
    }

    std::vector<std::string> names_in_view() const {
        std::vector<std::string> names;
        for (const Placed& placed : layout()) {
            if (!placed.is_scrolled_out) names.push_back(placed.element->name);
        }
        return names;
    }
};

Point centre_of(Rect box) { return {box.x + box.width / 2, box.y + box.height / 2}; }

TEST(RepeatedElements, ItIsTheRowInEveryKey) {
    MenuPlayer game(list_game(
        "when = 'it.n != 1'\nask = 'Take {it}?'\nless = ['bag[it] -= 1']\nmore = ['bag[it] += 5']", items_table(3)));
    EXPECT_THAT(game.names_in_view(), ElementsAre("0.r0", "0.r2"));
    game.rows_after({down, right, left, confirm});
    EXPECT_EQ(game.number("bag[r2]"), 5);
    EXPECT_EQ(game.world.screen(), "list.menu.0.r2.ask");
    game.rows_after({down, confirm});
    EXPECT_EQ(game.number("chosen"), 2);
}

TEST(RepeatedElements, SelectRunsOnceForEachChangeOfSelection) {
    MenuPlayer game(list_game("when = 'it.n != chosen'", items_table(3)));
    EXPECT_EQ(name_in(game, "seen"), "r0");
    EXPECT_THAT(game.rows_after({up, confirm}), ElementsAre("r2", "r1"));
    game.run(10);
    EXPECT_EQ(game.number("selections"), 3);
}

TEST(RepeatedElements, AGroupGivesItsKeysToItsMembers) {
    const Stage stage(Draft().game(R"(vars.on = false
        hud = [
            { at = "bottom", each = "items", when = "it.n > 0", elements = [{ text = "a" }, { text = "b", beside = true, when = "it.n < 2" }] },
            { when = "on", elements = [{ text = "hidden", when = "true" }] },
        ])" + items_table(3)));
    const Layout hud = lay_out_hud(simulation_of(stage.world));
    std::vector<std::string> names;
    for (const Placed& placed : hud) {
        names.push_back(placed.element->name);
        EXPECT_EQ(placed.element->at, Anchor::bottom);
    }
    ASSERT_THAT(names, ElementsAre("0.r1.0", "0.r1.1", "0.r2.0"));
    EXPECT_EQ(hud.all[0].box.y, hud.all[1].box.y);
}

TEST(RepeatedElements, MistakesAreExplained) {
    const auto errors = [](const std::string& element, int rows = 2) {
        return Draft().game("hud = [" + element + "]" + items_table(rows)).errors();
    };
    EXPECT_THAT(errors("{ each = 'itms', text = 'a' }"),
                HasSubstr(R"(game.toml:1: no table "itms"; did you mean "items"?)"));
    EXPECT_THAT(errors("{ columns = 2, text = 'a' }"), HasSubstr(R"(add "each" or "elements")"));
    EXPECT_THAT(errors("{ select = ['close'], text = 'a' }"), HasSubstr("only a menu's items can be selected"));
    EXPECT_THAT(errors("{ each = 'items', elements = [{ each = 'items', text = 'a' }] }"),
                HasSubstr("repeated already"));
    EXPECT_THAT(errors("{ each = 'items', elements = [{ bar = 1 }, { bar = 1 }, { bar = 1 }] }", 700),
                HasSubstr("at most 2048"));
    EXPECT_THAT(errors("{ each = 'items', bar = 1, when = 'true" + std::string(15'000, ' ') + "' }", 700),
                HasSubstr("can expand to"));
}

TEST(Offers, ATableOfEqualRowsIsDrawnAsWrittenItemsAre) {
    std::string written = "enter = ['open(list)']\nscreens.list.offer = 3\nscreens.list.menu = [";
    for (int i = 0; i < 9; ++i) written += "{ text = 'a' },";
    const Draft plain = Draft().game(written + "]"),
                repeated = list_game("", "[screens.list]\noffer = 3" + items_table(9));
    const auto offered = [](const MenuPlayer& game) { return simulation_of(game.world).screens.back().offered; };
    for (const std::uint64_t seed : {1, 2, 3})
        EXPECT_EQ(offered(MenuPlayer(plain, {.seed = seed})), offered(MenuPlayer(repeated, {.seed = seed})));
}

TEST(Offers, RowsAreDrawnByWeightAndPlainItemsStay) {
    const Content content =
        list_game("", close_item + ("[screens.list]\noffer = 2" + items_table(100, "never = { weight = 0 }\n")) +
                          "often = { weight = 100 }")
            .content();
    int often = 0;
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        Stage stage(content, {.seed = seed});
        stage.run(2);
        const Simulation& sim = simulation_of(stage.world);
        const Layout layout = lay_out_screen(sim, sim.screens.back());
        ASSERT_EQ(layout.all.size(), 3);
        EXPECT_NE(layout.all[0].element->name, "0.never");
        EXPECT_EQ(layout.all[2].element->name, "1");
        often += layout.all[1].element->name == "0.often" ? 1 : 0;
    }
    // It has half the weight, so two draws miss it a quarter of the time.
    EXPECT_NEAR(often, 150, 20);
}

TEST(Offers, TheSelectionAndTheOfferFollowTheirRowsIntoAnEditedGame) {
    const std::string screen = "[screens.list]\noffer = 3";
    MenuPlayer game(list_game("when = 'it.n > 70'", screen + items_table(90)));
    MenuPlayer edited(list_game("when = 'it.n > 70'", screen + items_table(90, "fresh = { n = 99 }\n")), {.seed = 5});
    const std::string row = game.rows_after({down}).back();
    load_save(edited.world, make_save(game.world)).or_exit();
    EXPECT_EQ(edited.names_in_view(), game.names_in_view());
    edited.rows_after({confirm});
    EXPECT_EQ(edited.number("chosen"), std::stoi(row.substr(1)));
    EXPECT_EQ(edited.number("selections"), 2);
}

TEST(Grids, CellsAreEqualAndLineUp) {
    const MenuPlayer game(list_game("columns = 4", close_item + items_table(5, "a_wide_one = {}\n")));
    const std::vector<Placed> cells = game.layout().all;
    for (std::size_t i = 0; i < 6; ++i) {
        EXPECT_EQ(cells[i].box.width, cells[0].box.width);
        EXPECT_EQ(cells[i].box.x, cells[i % 4].box.x);
        EXPECT_EQ(cells[i].box.y, cells[i / 4 * 4].box.y);
    }
    EXPECT_GT(cells[1].box.x, cells[0].box.x + cells[0].box.width);
    EXPECT_GT(cells[6].box.y, cells[4].box.y + cells[4].box.height);
}

TEST(Grids, KeysMoveByRowsAndColumns) {
    MenuPlayer game(list_game("columns = 4", close_item + items_table(10)));
    EXPECT_THAT(game.rows_after({right, right, down, down, down, up, up, left, up, up}),
                ElementsAre("r1", "r2", "r6", "r9", "", "r9", "r5", "r4", "r0", ""));
    MenuPlayer alone(list_game("columns = 4", items_table(8)));
    EXPECT_THAT(alone.rows_after({right, up, down}), ElementsAre("r1", "r5", "r1"));
}

TEST(ScrollingLists, TheSelectionStaysInViewAndPlainItemsStayInPlace) {
    MenuPlayer game(list_game("", close_item + ("[screens.list]\nrows = 3" + items_table(500))));
    const Rect close = game.layout().all.back().box;
    game.rows_after({down, down, down});
    EXPECT_THAT(game.names_in_view(), ElementsAre("0.r1", "0.r2", "0.r3", "1"));
    game.rows_after({up, up, up, up, up});
    EXPECT_THAT(game.names_in_view(), ElementsAre("0.r497", "0.r498", "0.r499", "1"));
    EXPECT_EQ(game.layout().all.back().box, close);
    game.tap(centre_of(game.layout().all[498].box));
    EXPECT_EQ(game.number("chosen"), 498);
}

TEST(ScrollingLists, AListThatDoesNotFitStaysOnTheScreenAndClearOfOtherElements) {
    const MenuPlayer game(list_game("", "[screens.list]\nshow = [{ text = 'Hint', at = 'bottom' }]" + items_table(40)));
    const Layout layout = game.layout();
    EXPECT_GT(layout.list.shown, 5);
    EXPECT_GE(layout.list.box.y, 0);
    EXPECT_LT(layout.list.box.y + layout.list.box.height, layout.all[0].box.y);
}

TEST(ScrollingLists, TheWheelAndTheBarScrollAndChooseNothing) {
    MenuPlayer game(list_game("", "[screens.list]\nrows = 2\non.tap = ['chosen = 99']" + items_table(40)));
    game.tap(wheel_down_point);
    game.tap(wheel_down_point);
    game.tap(wheel_up_point);
    EXPECT_THAT(game.names_in_view(), ElementsAre("0.r1", "0.r2"));
    EXPECT_EQ(name_in(game, "seen"), "r2");
    const Rect track = game.layout().list.track;
    game.tap({track.x, track.y + track.height - 1});
    EXPECT_THAT(game.names_in_view(), ElementsAre("0.r38", "0.r39"));
    EXPECT_EQ(game.number("chosen"), -1);
}

}  // namespace
}  // namespace bestiary::test

// Tests the game that plays in the editor, and what its inspector is told, in a fake window.
#include <gmock/gmock.h>

#include "support/fakes.h"
#include "support/system.h"
#include "support/yard.h"
#include "tools/editor/edited_folder.h"
#include "tools/editor/inspection.h"
#include "tools/editor/live_game.h"

namespace bestiary::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class EditorPlay : public testing::Test {
protected:
    void SetUp() override {
        use_data_folder(data / "");
        window->size = content.size();
        live.start(content, 0);
    }

    json frames(int count) {
        json status;
        for (; count > 0; --count) {
            window->clock += std::chrono::nanoseconds(1'000'000'000 / ticks_per_second + 1);
            status = live.frame(content, page).or_exit();
        }
        return status;
    }
    void send(const WindowEvent& event) { window->events.emplace_back(window->clock, event); }
    World& world() { return live.debugger().world(); }
    json selected() { return tools::editor::inspect_selected(live.debugger(), "")["creature"]; }
    void select_first_goblin() {
        for (const CreatureId id : world().creatures()) {
            if (!live.debugger().selected() && simulation_of(world()).kind_of(id.slot).name == "goblin")
                live.select(id);
        }
    }

    Folder data{Files{}};
    Content content = yard("", {"########", "#@...g.#", "########"}).content();
    std::shared_ptr<FakeWindow> window = std::make_shared<FakeWindow>();
    tools::editor::LiveGame live{window, std::shared_ptr<Display>(window, &window->display), {}};
    tools::editor::PageState page;
};

TEST_F(EditorPlay, LosingTheFocusReleasesKeysAndOpensNoMenu) {
    send({WindowEvent::Type::button_down, *find_button("right")});
    frames(2);
    EXPECT_NE(live.debugger().machine().timeline().input(2).players[0].held, 0U);
    send({WindowEvent::Type::hidden});
    const json status = frames(8);
    EXPECT_EQ(status["tick"], 10);
    EXPECT_EQ(status["hasScreen"], false);
    EXPECT_EQ(live.debugger().machine().timeline().input(10).players[0].held, 0U);
}

TEST_F(EditorPlay, APausedGameAsksForNoFramesAndDoesNotMakeUpForThem) {
    EXPECT_EQ(frames(20)["isIdle"], false);
    live.press(Button::f3);
    for (int count = 0; frames(1)["isIdle"] == false; ++count) ASSERT_LT(count, 15);
    window->clock += std::chrono::seconds(5);
    live.press(Button::f3);
    const json status = frames(1);
    EXPECT_EQ(status["tick"], 21);
    EXPECT_EQ(status["isIdle"], false);
}

TEST_F(EditorPlay, ABakeIsTakenUnlessItLeavesNoPlayer) {
    EXPECT_EQ(frames(10)["version"], 1);
    content = yard("", {"########", "#@...g.#", "########"}).content();
    EXPECT_EQ(frames(1)["version"], 2);
    EXPECT_EQ(world().tick(), 11);

    content = yard("", {"########", "#....g.#", "########"}).content();
    const json status = frames(1);
    EXPECT_EQ(status["version"], 2);
    EXPECT_EQ(status["isRefused"], true);
    EXPECT_THAT(status["problems"][0]["message"].get<std::string>(), HasSubstr("no player"));
    live.start(content, 0);
    EXPECT_EQ(frames(1)["version"], 3);
}

TEST_F(EditorPlay, AClickWhilePausedSelectsTheCreatureAndDoesNotTakeControl) {
    frames(40);
    live.press(Button::f3);
    select_first_goblin();
    const json tip = frames(1)["gizmos"]["label"]["tip"];
    const CreatureId goblin = live.debugger().selected();
    live.select({});
    EXPECT_TRUE(frames(1)["gizmos"].is_null());

    send({.type = WindowEvent::Type::button_down,
          .button = Button::first_mouse,
          .pixel = {tip[0].get<int>(), tip[1].get<int>() + 8}});
    EXPECT_EQ(frames(1)["actions"], json::array({"picked"}));
    EXPECT_EQ(frames(3)["mode"], "paused");
    EXPECT_EQ(live.debugger().selected(), goblin);
}

TEST_F(EditorPlay, TheInspectorExplainsAChangeFromBeforeTheSelection) {
    frames(40);
    select_first_goblin();
    frames(1);
    const json first = selected()["changes"].back();
    EXPECT_EQ(first["to"], "chase");
    EXPECT_THAT(first["values"].get<std::string>(), HasSubstr("sees = true"));
    EXPECT_THAT(first["place"].get<std::string>(), HasSubstr("chaser.toml:"));
}

TEST_F(EditorPlay, VariablesAndTheStateAreChanged) {
    using tools::editor::change_selected_variable;
    frames(1);
    EXPECT_FALSE(change_selected_variable(live.debugger(), "blows", 7));
    select_first_goblin();
    EXPECT_TRUE(change_selected_variable(live.debugger(), "blows", 7));
    EXPECT_TRUE(change_selected_variable(live.debugger(), "mood", "cross"));
    EXPECT_FALSE(change_selected_variable(live.debugger(), "mood", "merry"));
    EXPECT_FALSE(change_selected_variable(live.debugger(), "wings", 2));
    EXPECT_TRUE(tools::editor::force_selected_state(live.debugger(), "recover"));
    EXPECT_FALSE(tools::editor::force_selected_state(live.debugger(), "dance"));

    const json present = selected()["present"];
    json values;
    for (const json& variable : present["variables"]) values[variable["name"].get<std::string>()] = variable["value"];
    EXPECT_EQ(values["blows"], 7);
    EXPECT_EQ(values["mood"], "cross");
    EXPECT_EQ(present["state"], "recover");
}

TEST(EditorPlayRequests, NeedAGameThatIsPlaying) {
    EditedFolder game;
    EXPECT_EQ(game.ask("seek", {{"tick", 1}})["problems"][0]["message"], "no game is playing");
    EXPECT_FALSE(game.ask("play").contains("value"));
}

}  // namespace
}  // namespace bestiary::test

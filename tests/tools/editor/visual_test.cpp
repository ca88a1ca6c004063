#include <gmock/gmock.h>

#include "core/files.h"
#include "tools/editor/edited_folder.h"

namespace bestiary::test {
namespace {

using Json = nlohmann::json;

constexpr const char* painted_game = R"(
levels = ["one.txt"]
[legend]
"#" = "solid"
"é" = "hazard"
"," = "ladder"
12 = "solid"
"@" = "player"
p = { creature = "patroller", route = ["7"] }
)";

class LevelPainter : public testing::Test {
protected:
    void SetUp() override { ASSERT_TRUE(game.ask("bake").contains("value")); }

    Json ask(const char* request, const std::string& text, Json arguments = Json::object()) {
        EXPECT_TRUE(core::write_file(game.folder / "two.txt", text));
        arguments["file"] = "two.txt";
        arguments["to"] = (game.folder / "pixels").string();
        const Json reply = game.ask(request, arguments);
        return reply.contains("value") ? reply["value"] : Json{{"text", reply["problems"][0]["message"]}};
    }

    // Returns the new text, or else the error's message.
    std::string painted(const std::string& text, int x, int y, const std::string& key) {
        const Json cells = ask("level_cells", text);
        const Json stroke{{"key", key}, {"runs", {y * cells["width"].get<int>() + x, 1}}};
        return ask("painted_level", text,
                   {{"area", {0, 0, cells["width"], cells["height"]}}, {"strokes", Json::array({stroke})}})["text"];
    }

    std::string resized(const std::string& text, const std::vector<int>& area) {
        return ask("painted_level", text, {{"area", area}, {"strokes", Json::array()}})["text"];
    }

    EditedFolder game{{{"game.toml", painted_game}, {"one.txt", "#@#"}, {"creatures/ladder.toml", ""}}};
};

TEST_F(LevelPainter, OnlyThePaintedCellChanges) {
    EXPECT_EQ(painted("\xEF\xBB\xBF\r\né#é \r\n#\r\n#0#\r\n\r\n", 1, 0, "é"),
              "\xEF\xBB\xBF\r\nééé \r\n#\r\n#0#\r\n\r\n");
    EXPECT_EQ(painted("####\n#\n#", 2, 1, "@"), "####\n#.@\n#");
    EXPECT_EQ(painted("####\n#\n#", 2, 1, ""), "####\n#\n#");
    EXPECT_EQ(painted("# ?#\n\"#  #\"\n", 3, 1, ""), "# ?#\n\"#  .\"\n");
}

TEST_F(LevelPainter, NumbersAndTablesKeepTheirForm) {
    EXPECT_EQ(painted("12  012 -1\n 0   12 12\n", 1, 1, ""), "12  012 -1\n 0   0 12\n");
    EXPECT_EQ(painted("sep=,\n#,,\"#\"\n#,@,#\n", 1, 0, ","), "sep=,\n#,\",\",\"#\"\n#,@,#\n");
    EXPECT_EQ(resized("12;0\n0;12\n", {-1, 0, 3, 3}), "0;12;0\n0;0;12\n0;0;0\n");
}

TEST_F(LevelPainter, TheSizeStaysWhenTheLastSpaceOrLongRowGoes) {
    EXPECT_EQ(painted("# #  \n#", 1, 0, "#"), "###..\n#....");
    EXPECT_EQ(resized("####\n#\n", {0, 1, 4, 1}), "#...\n");
}

TEST_F(LevelPainter, ALevelIsResizedOnAnySide) {
    EXPECT_EQ(resized("\xEF\xBB\xBF#é\r\n@", {-1, -1, 4, 4}), "\xEF\xBB\xBF....\r\n.#é.\r\n.@\r\n....");
    EXPECT_EQ(resized("###\n#@#\n#\n###\n", {1, 1, 1, 2}), "@\n.\n");
    EXPECT_THAT(resized("#", {0, 0, 0, 1}), testing::HasSubstr("at least one tile"));
    EXPECT_THAT(resized("#", {0, 0, 100000, 100000}), testing::HasSubstr("at most"));
}

TEST_F(LevelPainter, AnEditThatWouldLoseSomethingIsRefused) {
    EXPECT_THAT(painted("#\xE9#", 0, 0, "@"), testing::HasSubstr("not UTF-8"));
    EXPECT_THAT(ask("level_cells", "#\n\n#")["text"].get<std::string>(), testing::HasSubstr("a blank line"));
    EXPECT_EQ(ask("level_cells", "Thanks for playing")["isLevel"], false);
}

TEST_F(LevelPainter, ThePaletteHasWhatTheLevelCanHold) {
    const Json palette = ask("level_palette", "#.");
    std::string listed;
    for (const Json& entry : palette["entries"])
        listed += entry["key"].get<std::string>() + ":" + entry["name"].get<std::string>() + " ";
    EXPECT_EQ(listed, "#:solid é:hazard ,:ladder @:player p:patroller 7:waypoint 7 ");
    EXPECT_EQ(palette["entries"][0]["tile"]["box"], Json({0, 0, 16, 16}));
    EXPECT_EQ(palette["entries"][3]["most"], 1);
    EXPECT_FALSE(palette["entries"][4].contains("most"));
    EXPECT_EQ(palette["unlisted"][0]["legendValue"], Json({{"creature", "ladder"}}));
}

// A game whose creature `knight` has this file. `sheet.png` is two opaque frames of 8 by 8.
class SpriteEditor {
public:
    explicit SpriteEditor(const std::string& knight, const std::string& parent = "")
        : game_({{"game.toml", "view = 'side'"},
                 {"creatures/knight.toml", knight},
                 {"creatures/parent.toml", parent},
                 {"sheet.png", png(Image({16, 8}, white))}}) {}

    Json clip(const std::string& name, int degrees = 0) {
        const Json baked = game_.ask("bake");
        EXPECT_TRUE(baked.contains("value")) << baked;
        const std::string to = (game_.folder / "pixels").string();
        return game_.ask("creature_clip", {{"file", file}, {"clip", name}, {"degrees", degrees}, {"to", to}})["value"];
    }

    // Sets the value of the clip's last shape as the page does, and returns the file's new text.
    std::string set_last_shape(const Json& clip, const Json& value) {
        const Json& shape = clip["shapes"].back();
        Json edits = clip["adoptions"][shape["adoption"].get<std::size_t>()];
        edits.push_back({{"key", shape["key"]}, {"value", value}});
        std::string text = game_.ask("set_keys", {{"file", file}, {"edits", edits}})["value"]["text"];
        EXPECT_TRUE(core::write_file(game_.folder / file, text));
        return text;
    }

private:
    static constexpr const char* file = "creatures/knight.toml";
    EditedFolder game_;
};

constexpr const char* two_clips =
    "sprite = { file = 'sheet.png', frame = [8, 8], clips.idle = {}, clips.attack.hit = "
    "[{ box = [1, -4, 3, 2], frames = [1, 1] }] }\n";

TEST(SpriteEditor, BoxesAreScaledAndMirroredAsInPlay) {
    const Json clip = SpriteEditor(std::string(two_clips) + "like = 'chaser'\nscale = 2").clip("attack", 180);
    EXPECT_EQ(clip["clips"][1]["roles"], Json({"attack"}));
    EXPECT_EQ(clip["isMirrored"], true);
    EXPECT_EQ(clip["shapes"][0]["value"], Json({4, 8}));
    EXPECT_EQ(clip["frames"][0]["picture"]["box"], Json({-8, -16, 16, 16}));
    EXPECT_EQ(clip["frames"][0]["outlines"].back()["role"], "hurt");
    EXPECT_EQ(clip["frames"][1]["outlines"].back()["points"], Json({-2, -4, -8, -4, -8, -8, -2, -8}));
}

TEST(SpriteEditor, AnInheritedListIsCopiedBeforeItIsChanged) {
    SpriteEditor editor("like = 'parent' # Kin.\n", two_clips);
    const Json clip = editor.clip("attack");
    EXPECT_EQ(clip["shapes"].back()["origin"], "It is inherited from creatures/parent.toml.");
    EXPECT_EQ(editor.set_last_shape(clip, {2, -4, 3, 2}),
              "like = 'parent' # Kin.\nsprite.clips.attack.hit = { box = [2, -4, 3, 2], frames = [1, 1] }\n");
    EXPECT_EQ(editor.clip("attack")["shapes"].back()["origin"], "");
}

TEST(SpriteEditor, AStateWithNoClipOfItsOwnHasItsHitboxOnTheFallbackClip) {
    SpriteEditor editor("like = 'chaser'\nsprite = { file = 'sheet.png', frame = [8, 8], clips.idle = {} }\n");
    const Json clip = editor.clip("idle");
    EXPECT_EQ(clip["strikes"], true);
    for (const Json& frame : clip["frames"]) EXPECT_EQ(frame["outlines"].back()["role"], "hit");
    // A hitbox of the clip would do nothing, so none is offered.
    for (const Json& addition : clip["additions"]) EXPECT_EQ(addition["role"], "hurt");
    EXPECT_EQ(clip["shapes"].back()["timing"],
              "The state attack has no clip of its own, so it strikes after 250 ms, on any frame.");
    EXPECT_THAT(editor.set_last_shape(clip, {0, -8, 9, 8}),
                testing::EndsWith("states.attack.hit.frames = [5, 5]\nstates.attack.hit.box = [0, -8, 9, 8]\n"));
}

TEST(SpriteEditor, ADefaultHitboxKeepsItsFrameWhenItIsGivenAShape) {
    SpriteEditor editor("like = 'chaser'\nsprite = { file = 'sheet.png', frame = [8, 8], clips.attack = {} }\n");
    EXPECT_THAT(editor.set_last_shape(editor.clip("attack"), {0, -8, 9, 8}),
                testing::EndsWith("states.attack.hit.frames = [1, 1]\nstates.attack.hit.box = [0, -8, 9, 8]\n"));
    EXPECT_EQ(editor.clip("attack")["frames"][0]["outlines"].back()["role"], "hurt");
}

}  // namespace
}  // namespace bestiary::test

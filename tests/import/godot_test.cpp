// Tests importing Godot's SpriteFrames, and recognising the skeletons of Spine, DragonBones and Spriter.
#include <gmock/gmock.h>

#include "import/binary.h"
#include "support/art.h"

namespace bestiary::test {
namespace {

using namespace std::string_literals;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

const std::string godot4_frames = R"x([gd_resource type="SpriteFrames" load_steps=4 format=3 uid="uid://c4"]

[ext_resource type="Texture2D" uid="uid://b2" path="res://art/cells.png" id="1_a"]

[sub_resource type="AtlasTexture" id="AtlasTexture_a"]
atlas = ExtResource("1_a")
region = Rect2(4, 0, 4, 4)

[sub_resource type="AtlasTexture" id="AtlasTexture_b"]
atlas = ExtResource("1_a")
region = Rect2(12, 0, 4, 4)

[resource]
animations = [{
"frames": [],
"loop": true,
"name": &"default",
"speed": 5.0
}, {
"frames": [{
"duration": 1.0,
"texture": SubResource("AtlasTexture_b")
}, {
"duration": 2.5,
"texture": SubResource("AtlasTexture_a")
}],
"loop": true,
"name": &"run_left",
"speed": 10.0
}, {
"frames": [{
"duration": 1.0,
"texture": SubResource("AtlasTexture_a")
}, {
"duration": 1.0,
"texture": null
}],
"loop": false,
"name": &"die",
"speed": 4.0
}]
)x";

std::string edited(std::string text, const std::string& from, const std::string& to) {
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
        text.replace(at, from.size(), to);
    return text;
}

Baked bake_godot(const std::string& text, Files files = {}, const std::string& keys = "") {
    files["orc/frames/a.tres"] = text;
    files.try_emplace("art/cells.png", png(numbered_sheet({4, 4}, 8, 1)));
    return bake("[sprite]\nfile = 'orc/frames/a.tres'\n" + keys, files);
}

// A resource whose only animation has these frames, in the syntax of Godot 3.
std::string godot3_frames(const std::string& resources, const std::string& frames) {
    return "[gd_resource type=\"SpriteFrames\" format=2]\n[ext_resource path=\"res://art/cells.png\" type=\"Texture\" "
           "id=1]\n" +
           resources + "\n[resource]\nanimations = [ {\n\"frames\": [ " + frames +
           " ],\n\"loop\": true,\n\"name\": \"default\",\n\"speed\": 8.0\n} ]\n";
}

TEST(SpriteFrames, GiveClipsWithTheirTimesAndLoops) {
    for (const std::string& text :
         {godot4_frames, "\xEF\xBB\xBF\r\n; A comment\r\n" + edited(godot4_frames, "\n", " \r\n")}) {
        const Baked baked = bake_godot(text);
        EXPECT_EQ(baked.messages, "");
        EXPECT_THAT(baked.names(), ElementsAre("run", "die"));
        EXPECT_THAT(baked.cells("run", 180), ElementsAre(3, 1));
        EXPECT_THAT(baked.times("run"), ElementsAre(100, 250));
        EXPECT_EQ(baked.clip("run").mode, PlayMode::loop);
        EXPECT_EQ(baked.clip("die").mode, PlayMode::once);
        EXPECT_EQ(baked.frame("die", 1).body.picture, PictureId::none);
    }
    EXPECT_EQ(bake_godot(edited(godot4_frames, "false", "2")).clip("die").mode, PlayMode::ping_pong);
}

TEST(SpriteFrames, HaveMarginsAndShareOneCentre) {
    const Baked baked = bake_godot(
        godot3_frames(
            "[sub_resource type=\"AtlasTexture\" id=1]\natlas = ExtResource( 1 )\n"
            "region = Rect2( 0, 0, 4, 4 )\nmargin = Rect2( 1, 3, 4, 4 )\n"
            "[sub_resource type=\"AtlasTexture\" id=2]\natlas = ExtResource( 1 )\nregion = Rect2( 30, 0, 4, 4 )\n"
            "[sub_resource type=\"AtlasTexture\" id=3]\natlas = SubResource( 1 )\nregion = Rect2( 0, 2, 8, 2 )",
            "SubResource( 1 ), SubResource( 2 ), SubResource( 3 )"),
        {}, "pivot = [0, 0]");
    EXPECT_THAT(baked.times("idle"), ElementsAre(125, 125, 125));
    const auto bounds = [&](int frame) {
        const Cutout body = baked.frame("idle", frame).body;
        return Rect{body.offset.x, body.offset.y, baked.pixels(body).width, baked.pixels(body).height};
    };
    EXPECT_EQ(bounds(0), (Rect{1, 3, 4, 4}));
    EXPECT_EQ(bounds(1), (Rect{2, 2, 2, 4})) << "a region that passes the image's edge is cut off there";
    EXPECT_EQ(bounds(2), (Rect{1, 4, 4, 1}));
}

TEST(SpriteFrames, FindTheirPicturesFromTheProjectsFolder) {
    const std::string text = godot3_frames("", "ExtResource( 1 )"), dot = png(picture({"g"}));
    const auto shown = [&](const Files& files) {
        const Baked baked = bake_godot(text, files);
        EXPECT_EQ(baked.messages, "");
        return baked.pixels(baked.frame("idle").body);
    };
    EXPECT_EQ(shown({{"orc/art/cells.png", dot}}), picture({"g"}));
    EXPECT_EQ(shown({{"orc/art/cells.png", dot}, {"project.godot", ""}}).width, 32);
    EXPECT_THAT(bake_godot(edited(text, "cells", "lost")).messages,
                HasSubstr(R"(orc/frames/a.tres:2: its file "res://art/lost.png" is missing)"));
}

TEST(SpriteFrames, MayHoldTheirPixelsOrTakeThemFromOtherResources) {
    const auto image = [](int id, const std::string& data) {
        return "[sub_resource type=\"Image\" id=" + std::to_string(id) + "]\ndata = {\n\"data\": " + data +
               ",\n\"format\": \"RGBA8\",\n\"height\": 1,\n\"width\": 1\n}\n";
    };
    const std::string text =
        godot3_frames("[ext_resource path=\"res://art/two.tres\" type=\"Texture\" id=2]\n" +
                          image(1, "PoolByteArray( 7, 0, 0, 255 )") +
                          image(2, "PackedByteArray(\"" + importers::to_base64("\x09\0\0\xff"s) + "\")") +
                          "[sub_resource type=\"ImageTexture\" id=3]\nimage = SubResource( 1 )\n"
                          "[sub_resource type=\"ImageTexture\" id=4]\nimage = SubResource( 2 )",
                      "SubResource( 3 ), SubResource( 4 ), ExtResource( 2 )");
    const std::string two =
        "[gd_resource type=\"AtlasTexture\"]\n[ext_resource path=\"cells.png\" id=1]\n[resource]\n"
        "atlas = ExtResource( 1 )\nregion = Rect2( 8, 0, 4, 4 )";
    EXPECT_THAT(bake_godot(text, {{"art/two.tres", two}}).cells("idle"), ElementsAre(7, 9, 2));
    EXPECT_THAT(bake_godot(text, {{"art/two.tres", edited(two, "8, ", "")}}).messages,
                HasSubstr(R"(art/two.tres:5: "region" must be a Rect2)"));
}

TEST(SpriteFrames, AreFoundInAScene) {
    const std::string scene = R"x([gd_scene format=3]
[ext_resource type="Script" path="res://missing.gd" id="1"]
[ext_resource type="SpriteFrames" path="res://body.tres" id="2"]
[ext_resource type="Texture2D" path="res://art/cells.png" id="3"]
[sub_resource type="GDScript" id="4"]
script/source = "var s = \"]\"
[not a section"
[sub_resource type="SpriteFrames" id="5"]
animations = Array[Dictionary]([{"frames": [{"texture": ExtResource("3")}], "name": &"glow"}])
[node name="Orc" type="CharacterBody2D" groups=["a b", "c"] instance=ExtResource( "1" )]
"odd = name" = Object(InputEventKey,"echo":false,"far":inf)
[node name="AnimatedSprite2D" type="AnimatedSprite2D" parent="Hand/Sword"]
sprite_frames = SubResource("5")
[node name="Body" type="AnimatedSprite2D" parent="."]
sprite_frames = ExtResource("2")
)x";
    EXPECT_THAT(bake_godot(scene, {{"body.tres", godot4_frames}}).names(), ElementsAre("run", "die", "Sword_glow"));
    EXPECT_THAT(bake_godot(scene, {{"body.tres", godot4_frames}}, "prefix = 'sword'").names(), ElementsAre("glow"));
}

TEST(SpriteFrames, MistakesNameTheirLineAndCause) {
    const auto with = [](const char* from, const std::string& to) { return edited(godot4_frames, from, to); };
    for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
             {with("id=\"AtlasTexture_b\"", "id=\"c\""), R"(a.tres:22: no resource has the id "AtlasTexture_b")"},
             {with("ExtResource(\"1_a\")", "SubResource(\"AtlasTexture_b\")"), "textures inside each other"},
             {with("type=\"AtlasTexture\"", "type=\"NoiseTexture2D\""), "a.tres:9: a frame that is a NoiseTexture2D"},
             {with("10.0", "\"fast\""), R"(a.tres:29: "speed" must be a number)"},
             {with("[],", std::string(100, '[') + std::string(100, ']') + ","), "limit of 64 levels"},
             {with("Rect2(4, 0, 4, 4)", "Rect2(0, 0, 16384, 16384)"), "limit of 1 GiB"},
             {with("region = ", "region "), R"(a.tres:7: this is not a valid Godot file: "=" is missing)"},
             {godot4_frames.substr(0, godot4_frames.size() - 4),
              "a.tres:14: this is not a valid Godot file: a bracket"},
             {"[gd_scene format=3]\n[node name=\"A\" type=\"Sprite2D\"]\n", "this Godot file has no SpriteFrames"},
             {"RSRC\0\0"s, "save it in Godot as a .tres"}}) {
        const Baked baked = bake_godot(text);
        EXPECT_FALSE(baked.sprite) << message;
        EXPECT_THAT(baked.messages, HasSubstr(message));
    }
}

TEST(Skeletons, AreNamedWithTheAdviceToExportFrames) {
    for (const auto& [name, bytes, message] : std::vector<std::array<std::string, 3>>{
             {"a.json", R"({"skeleton": {"spine": "4.1"}, "bones": [], "animations": {}})", "a Spine skeleton"},
             {"a.skel", "\1\2", "a Spine skeleton"},
             {"a.bytes",
              "{hashes!\x07"
              "4.1.24\0\0"s,
              "a Spine skeleton"},
             {"a_ske.json", R"({"frameRate": 24, "armature": []})", "a DragonBones skeleton"},
             {"a_ske.dbbin", "DBDT\0\0\0\1"s, "a DragonBones skeleton"},
             {"a_tex.json", R"({"imagePath": "a.png", "SubTexture": []})", "the atlas of a DragonBones skeleton"},
             {"a.scml", "<spriter_data/>", "a Spriter skeleton"}}) {
        const Baked baked = bake("sprite = '" + name + "'", {{name, bytes}});
        EXPECT_FALSE(baked.sprite) << name;
        EXPECT_THAT(baked.messages, AllOf(HasSubstr("this is " + message), HasSubstr("as a sequence of PNG frames")));
    }
}

TEST(Skeletons, AnAtlasOfBodyPartsOpensWithAWarning) {
    const auto warnings = [](const std::vector<std::string>& regions, Files files) {
        files["p.png"] = png(picture({"r"}));
        files["orc-pma.atlas"] = "p.png\n";
        for (const std::string& region : regions) files["orc-pma.atlas"] += region + "\nbounds:0,0,1,1\n";
        const Baked baked = bake("sprite = 'orc-pma.atlas'", files);
        EXPECT_TRUE(baked.sprite);
        return baked.messages;
    };
    EXPECT_THAT(warnings({"a", "b"}, {{"orc-pro.skel", ""}}), HasSubstr(R"(the Spine skeleton "orc-pro.skel")"));
    EXPECT_THAT(warnings({"a", "b"}, {{"orc.json", R"({"bones": []})"}}),
                HasSubstr(R"(the Spine skeleton "orc.json")"));
    EXPECT_THAT(warnings({"head", "front-arm", "rearFoot", "torso"}, {}), HasSubstr("looks like the atlas of a Spine"));
    EXPECT_EQ(warnings({"a", "b"}, {{"orc.json", "{}"}, {"elf.skel", ""}}), "");
    EXPECT_EQ(warnings({"ahead", "armor", "legend", "handle"}, {}), "");
    EXPECT_EQ(warnings({"walk1", "walk2", "walk3", "walk4"}, {{"orc.skel", ""}}), "");
}

}  // namespace
}  // namespace bestiary::test

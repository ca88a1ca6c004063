// Tests that every key of a sprite, on every kind of art, either changes the sprite or is reported. It also tests the
// warnings about blank frames.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <bestiary/bake.h>

#include "bake/sprite/sprite_keys.h"
#include "model/bundle/bytes.h"
#include "support/aseprite_writer.h"
#include "support/picture_files.h"
#include "support/wad_writer.h"

namespace bestiary::test {
namespace {

using testing::HasSubstr;

// A figure with a green mark, in a picture that is large enough to be cut into cells.
Image marked_figure(int mark) {
    Image image = numbered_sheet({2, 2}, 6, 8);
    image.at(mark, 1) = green;
    return image;
}

Files art_of_every_kind() {
    const std::string first = png(marked_figure(0)), second = png(marked_figure(1));
    const auto cel = [](int mark) { return ase::cel({}, {12, 16}, ase::rgba(marked_figure(mark)), 0); };
    const ase::Frame tagged{{ase::layer(), cel(0), ase::tags({{"idle", 0, 1}, {"attack", 0, 1}})}};
    return {
        {"a.png", first},
        {"b.png", second},
        {"a.jpg", jpeg()},
        {"moving.png", animated_png({{marked_figure(0)}, {marked_figure(1)}})},
        {"moving.webp", animated_webp()},
        {"a.aseprite", ase::File{.size = {12, 16}, .frames = {tagged, {{cel(1)}}}}.bytes()},
        {"a.json", R"({"frames": {"idle1": {"frame": {"x": 0, "y": 0, "w": 6, "h": 8}},
                           "idle2": {"frame": {"x": 6, "y": 0, "w": 6, "h": 8}}}, "meta": {"image": "a.png"}})"},
        {"a.xml",
         "<TextureAtlas imagePath='a.png'><SubTexture name='idle1' x='0' y='0' w='6' h='8'/>"
         "<SubTexture name='idle2' x='6' y='0' w='6' h='8'/></TextureAtlas>"},
        {"a.atlas", "a.png\nidle_left1\nbounds:0,0,6,8\nidle_left2\nbounds:6,0,6,8\n"},
        {"a.tres",
         "[gd_resource type=\"SpriteFrames\"]\n[ext_resource path=\"a.png\" id=1]\n[ext_resource path=\"b.png\" id=2]\n"
         "[resource]\nanimations = [{\"name\": \"idle\", \"frames\": [ExtResource(1), ExtResource(2)]}]"},
        {"packed.json", R"({"version": 1, "name": "a", "animations": [{"name": "idle", "fps": 10,
                                "frameSize": {"width": 6, "height": 16}, "imageData": ")" +
                            importers::to_base64(first) + "\"}]}"},
        {"a.wad", sprites_wad({{"GOBLA0", first}, {"GOBLB0", second}})},
        {"folder/idle_1.png", first},
        {"folder/idle_2.png", second},
        {"each_idle.png", first},
        {"each_walk.png", second},
        {"turn_left.png", first},
        {"turn_up.png", second}};
}

// Returns all that a bake gives, as bytes that can be compared.
std::string outcome_of(const Baked& baked) {
    model::bundle::Writer writer(model::bundle::Pixels::in_line);
    if (baked.sprite) writer(*baked.sprite, baked.atlas);
    return baked.messages + std::string(writer.bytes());
}

// A value for each key, which differs from its default. The keys that name the art itself have none.
const std::map<std::string, std::string> unusual_values{
    {"file", ""},
    {"image", ""},
    {"clips", ""},
    {"like", ""},
    {"palettes", ""},  // They recolour the pictures of a finished sprite, whatever its art was.
    {"frame", "[3, 4]"},
    {"margin", "1"},
    {"spacing", "1"},
    {"frame_ms", "77"},
    {"fps", "3"},
    {"pivot", "[2, 3]"},
    {"rows", "['up']"},
    {"columns", "['up']"},
    {"row", "1"},
    {"column", "1"},
    {"frames", "[1, 1]"},
    {"sequence", "[0, 0, 0]"},
    {"shadow", "'b.png'"},
    {"mode", "'ping-pong'"},
    {"prefix", "'orc'"},
    {"color_key", "'#00ff00'"},
    {"faces", "'ne'"},
    {"mirror", "false"},
    {"layout", "'rpg-maker-xp'"},
    {"character", "1"},
    {"tag", "'other'"},
    {"reverse", "true"},
    {"direction", "'ne'"},
    {"events", "{ step = [0] }"},
    {"hit", "{ box = [0, 0, 1, 1] }"},
    {"hurt", "{ box = [0, 0, 1, 1] }"}};

TEST(SpriteKeys, EachChangesTheSpriteOrIsReportedForEveryKindOfArt) {
    const Files files = art_of_every_kind();
    std::vector<std::pair<std::string, std::string>> keys;
    for (const auto& doc : baker::sprite_key_docs()) keys.emplace_back("", doc.name);
    for (const auto& doc : baker::clip_key_docs()) keys.emplace_back("clips.idle.", doc.name);
    for (const std::string source :
         {"file = 'a.png'", "file = 'a.png'\nframe = [6, 4]", "file = 'a.jpg'", "file = 'moving.png'",
          "file = 'moving.webp'", "file = 'a.aseprite'", "file = 'a.json'", "file = 'a.xml'", "file = 'a.atlas'",
          "file = 'a.tres'", "file = 'packed.json'", "file = 'a.wad'", "file = 'folder'", "image = 'each_{clip}.png'",
          "file = 'turn_{direction}.png'", "clips.idle.image = 'a.png'", "clips.idle.image = 'moving.png'",
          "clips.idle.image = 'folder'"}) {
        const Baked plain = bake("[sprite]\n" + source, files);
        ASSERT_EQ(plain.messages, "") << source;
        for (const auto& [table, key] : keys) {
            ASSERT_TRUE(unusual_values.contains(key)) << "give the new key \"" << key << "\" a value in this test";
            if (unusual_values.at(key).empty()) continue;
            const std::string text = fmt::format("[sprite]\n{}\n{}{} = {}", source, table, key, unusual_values.at(key));
            if (table.empty() && source.find('\n' + key + " =") != std::string::npos) continue;
            // These frames face the viewer, so they are not mirrored in any case.
            if (key == "mirror" && source == "file = 'a.wad'") continue;
            EXPECT_TRUE(outcome_of(bake(text, files)) != outcome_of(plain)) << text;
        }
    }
}

TEST(SpriteKeys, AnUnusedOneIsNamedAtItsLineWithTheReason) {
    const Files files = art_of_every_kind();
    for (const auto& [keys, message] : std::vector<std::pair<std::string, std::string>>{
             {"file = 'moving.png'\nframe = [2, 2]", R"("frame" has no effect: it is for a plain sheet)"},
             {"file = 'folder'\nframe = [20, 20]", R"("frame" has no effect: no picture in the folder)"},
             {"file = 'a.png'\nspacing = 1", R"("spacing" has no effect: it needs frame)"},
             {"file = 'turn_{direction}.png'\nrows = 1", R"("rows" has no effect: every clip gets its directions)"},
             {"image = 'each_{clip}.png'\nprefix = 'a'", R"("prefix" has no effect)"},
             {"image = 'each_{clip}.png'\nmode = 'once'", R"("mode" has no effect)"},
             {"clips.idle = { image = 'a.png', fps = 2 }\nfps = 3", R"("fps" has no effect: every clip has its own)"},
             {"clips.idle.image = 'a.png'\nfile = 'b.png'", R"("file" has no effect)"},
             {"file = 'a.png'\ncolor_key = '#ff00ff'",
              R"("color_key" has no effect: no pixel has this colour; the art's corner is "#000000")"}}) {
        const Baked baked = bake("[sprite]\n" + keys, files);
        EXPECT_TRUE(baked.sprite) << keys;
        EXPECT_THAT(baked.messages, HasSubstr("a.toml:3: warning: " + message));
    }
}

TEST(SpriteKeys, OneThatAnyClipUsesOrThatIsInheritedIsNotReported) {
    Files files = art_of_every_kind();
    EXPECT_EQ(bake("sprite = { file = 'a.aseprite', frame = [6, 8], clips.die.image = 'a.png' }", files).messages, "");
    files["game.toml"] = "";
    files["creatures/parent.toml"] = "sprite = { file = 'a.png', frame = [6, 8] }";
    files["creatures/child.toml"] = "like = 'parent'\nsprite.file = 'a.aseprite'";
    EXPECT_EQ(messages(bestiary::bake({.files = files}).problems()), "");
}

// Returns the warnings for a clip that has a frame for each letter. A dot is a blank frame.
std::string blank_warnings(const std::string& clip, const std::string& frames, bool is_sheet,
                           const std::string& more = "") {
    std::vector<PngFrame> animation;
    for (const char letter : frames) animation.push_back({picture({{letter}})});
    const std::string keys = is_sheet ? fmt::format("frame = [1, 1], frames = [0, {}], ", frames.size() - 1) : "";
    return bake(
               fmt::format("[sprite]\nclips.still.image = 'b.png'\nclips.{} = {{ {}{}image = 'a.png' }}", clip, keys,
                           more),
               {{"a.png", is_sheet ? png(picture({frames})) : animated_png(animation)}, {"b.png", png(picture({"r"}))}})
        .messages;
}

TEST(BlankFrames, AreReportedUnlessTheySeemMeant) {
    struct Case {
        const char *clip, *frames;
        bool in_sheet, in_own_frames;
    };
    for (const auto& [clip, frames, in_sheet, in_own_frames] : {Case{"walk", "rgb", false, false},
                                                                {"Run", "rg.", true, true},
                                                                {"idle", "r.b", true, true},
                                                                {"attack", "rg.", true, false},
                                                                {"attack", "...", true, true},
                                                                {"hurt", "r.g.", false, false},
                                                                {"death", "rg..", true, false},
                                                                {"boom", ".rg.", false, false},
                                                                {"boom", "r.g", true, false},
                                                                {"boom", "rg..", true, false},
                                                                {"hidden", ".", false, false}}) {
        EXPECT_EQ(blank_warnings(clip, frames, true).empty(), !in_sheet) << clip << ' ' << frames;
        EXPECT_EQ(blank_warnings(clip, frames, false).empty(), !in_own_frames) << clip << ' ' << frames;
    }
    EXPECT_EQ(blank_warnings("idle", "r.b", true, "events.blink = [1], "), "");
    EXPECT_EQ(blank_warnings("attack", "r.b", true, "hit = { frames = [1, 1], box = [0, 0, 1, 1] }, "), "");
}

TEST(BlankFrames, AreNamedWithTheirClipAndDirection) {
    EXPECT_THAT(blank_warnings("walk", "r...", true),
                HasSubstr(R"(a.toml:3: warning: frames 1 to 3 of the clip "walk" are blank;)"));
    EXPECT_THAT(blank_warnings("walk", "r.g.", false),
                HasSubstr(R"(frames 1, 3 of the clip "walk" are blank; check "a.png")"));
    const Files ragged{{"a.png", png(picture({"rgb", "rg.", "rgb"}))}};
    EXPECT_THAT(bake("sprite = { file = 'a.png', frame = [1, 1], rows = ['right', 'down'] }", ragged).messages,
                HasSubstr(R"(frame 2 of the clip "idle" is blank at 90 degrees)"));
    EXPECT_THAT(bake("sprite = { file = 'a.png', frame = [1, 1] }", ragged).messages, HasSubstr("frame 5 of the clip"));
}

}  // namespace
}  // namespace bestiary::test

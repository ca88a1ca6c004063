// Tests that damaged, unsupported and oversized Aseprite files are rejected with a clear message.
#include <array>
#include <random>

#include <gmock/gmock.h>

#include "support/art.h"
#include "support/aseprite_writer.h"

namespace bestiary::test {
namespace {

using namespace ase;
using testing::HasSubstr;

Baked bake_bytes(const std::string& bytes) { return bake("sprite = 'a.ase'", {{"a.ase", bytes}}); }
std::string refusal(const File& file) { return bake_bytes(file.bytes()).messages; }
std::string refusal_of(const std::vector<Chunk>& chunks) { return refusal({.frames = {{chunks}}}); }

std::vector<Chunk> nested_groups(int depth) {
    std::vector<Chunk> chunks;
    for (int level = 0; level <= depth; ++level)
        chunks.push_back(layer({.type = level < depth ? 1 : 0, .level = level}));
    chunks.push_back(cel({depth}, picture({"r"})));
    return chunks;
}

TEST(AsepriteRefusal, NamesWhatIsNotSupported) {
    EXPECT_THAT(refusal_of({tileset(0, {8, 8}, 1, "", 1)}), HasSubstr("the tileset \"stones\" is external"));
    EXPECT_THAT(refusal_of({layer({.name = "odd", .blend = 19})}), HasSubstr("\"odd\" has blend mode 19"));
    EXPECT_THAT(refusal_of({layer({.name = "odd", .type = 3})}), HasSubstr("\"odd\" is of type 3"));
    EXPECT_THAT(refusal_of({layer(), cel({}, {1, 1}, "", 4)}), HasSubstr("is of type 4"));
    EXPECT_THAT(refusal_of({tags({{"odd", 0, 0, 4}})}), HasSubstr("\"odd\" plays in direction 4"));
    EXPECT_THAT(refusal({.depth = 24, .frames = {{}}}), HasSubstr("depth of 24 bits"));
    EXPECT_EQ(refusal_of({chunk(0x2007, "a colour profile"), chunk(0x7777, "")}), "");
}

TEST(AsepriteRefusal, NamesWhatIsBroken) {
    const Chunk dot = cel({}, picture({"r"}));
    EXPECT_THAT(refusal({}), HasSubstr("no frames"));
    EXPECT_THAT(refusal_of({dot}), HasSubstr("a layer that does not exist"));
    EXPECT_THAT(refusal_of({layer(), dot, dot}), HasSubstr("two cels"));
    EXPECT_THAT(refusal_of({layer(), linked_cel({}, 0)}), HasSubstr("does not come before it"));
    EXPECT_THAT(refusal_of({layer(), layer({.level = 1})}), HasSubstr("a group that does not exist"));
    EXPECT_THAT(refusal_of({layer({.type = 2})}), HasSubstr("tileset of the layer"));
    EXPECT_THAT(refusal_of({layer(), tilemap_cel({}, {1, 1}, {0})}), HasSubstr("no tileset"));
    EXPECT_THAT(refusal_of({layer(), cel({}, {2, 2}, "four")}), HasSubstr("cut short"));
    EXPECT_THAT(refusal_of({layer(), cel({}, {16'384, 16'384}, "four")}), HasSubstr("cut short"));
}

TEST(AsepriteLimits, Sizes) {
    EXPECT_THAT(refusal({.size = {16'385, 1}, .frames = {{}}}), HasSubstr("limit of 16384"));
    EXPECT_EQ(refusal({.size = {16'384, 1}, .frames = {{}}}), "");
    EXPECT_THAT(refusal_of({layer(), cel({}, {1, 16'385}, "")}), HasSubstr("limit of 16384"));
    EXPECT_THAT(refusal_of({tileset(0, {16'385, 1}, 1, "")}), HasSubstr("limit of 16384"));
    EXPECT_THAT(refusal_of({layer({.type = 2}), tilemap_cel({}, {4001, 4000}, {})}), HasSubstr("16000000 tiles"));
    EXPECT_THAT(refusal_of({slice("hit", {{0, {0, 0, 1 << 30, 1}}})}), HasSubstr("limit of 65536"));
}

TEST(AsepriteLimits, DecodedPixels) {
    const Size largest{16'384, 16'384};
    EXPECT_THAT(refusal({.size = largest, .frames = {{}, {}}}), HasSubstr("1 GiB"));
    EXPECT_THAT(refusal_of({layer(), layer(), cel({0}, largest, ""), cel({1}, {1, 1}, "")}), HasSubstr("1 GiB"));
    EXPECT_THAT(refusal_of({tileset(0, {256, 256}, 1 << 30, "")}), HasSubstr("1 GiB"));
    EXPECT_THAT(refusal({.size = largest, .flags = 3, .frames = {{nested_groups(1)}}}), HasSubstr("1 GiB"));
}

TEST(AsepriteLimits, Nesting) {
    EXPECT_EQ(refusal({.flags = 3, .frames = {{nested_groups(64)}}}), "");
    EXPECT_THAT(refusal_of(nested_groups(65)), HasSubstr("limit of 64"));
}

TEST(AsepriteLimits, WorkThatLinksAndTilesMultiply) {
    File file{.size = {1024, 1024}, .frames = std::vector<ase::Frame>(200)};
    file.frames[0].chunks = {tileset(0, {64, 64}, 1, rgba(Image({64, 64})))};
    for (int index = 0; index < 6; ++index) {
        file.frames[0].chunks.push_back(layer({.type = 2}));
        file.frames[0].chunks.push_back(tilemap_cel({index}, {16, 16}, std::vector<unsigned>(256)));
        for (int frame = 1; frame < 200; ++frame) file.frames[frame].chunks.push_back(linked_cel({index}, 0));
    }
    EXPECT_THAT(refusal(file), HasSubstr("drawing all its layers"));
}

TEST(AsepriteLimits, FramesBoxesAndEvents) {
    EXPECT_THAT(refusal(numbered(256, std::vector<Tag>(256, {"all", 0, 255}))), HasSubstr("limit of 65535 frames"));

    File boxes{.frames = std::vector<ase::Frame>(1001)};
    boxes.frames[0].chunks.assign(1000, slice("hit", {{0, {0, 0, 1, 1}}}));
    EXPECT_THAT(refusal(boxes), HasSubstr("limit of 1000000 boxes"));
    boxes.frames.resize(600);
    boxes.frames[0].chunks.push_back(tags({{"a", 0, 599}, {"b", 0, 599}}));
    EXPECT_THAT(refusal(boxes), HasSubstr("limit of 1000000 boxes"));

    EXPECT_THAT(refusal_of({layer(), cel({}, picture({"r"})), user_data("event:" + std::string(65, 'x'))}),
                HasSubstr("limit of 64 letters"));
}

// Has every kind of chunk.
std::string rich_file() {
    const std::vector<Chunk> first = {palette({clear, red, green}),
                                      old_palette({red}),
                                      tileset(0, {2, 1}, 2, {0, 0, 1, 2}),
                                      layer({.type = 1, .blend = 12}),
                                      layer({.level = 1, .blend = 9}),
                                      layer({.type = 2, .level = 1}),
                                      layer({"hit"}),
                                      layer({"shadow"}),
                                      tags({{"walk_left", 0, 1, 2, 3}, {"walk_45", 1, 2}}),
                                      user_data("note"),
                                      cel({1, {-1, 1}}, {2, 2}, "\1\2\1\2", 0),
                                      user_data("event:step"),
                                      tilemap_cel({2}, {2, 1}, {1, 1 | flip_diagonal}),
                                      cel({3}, {1, 1}, "\1"),
                                      slice("hurt", {{0, {0, 0, 2, 2}, Point{1, 1}}, {1, {1, 1, 1, 1}}}, true)};
    return File{.size = {4, 4},
                .depth = 8,
                .flags = 3,
                .frames = {{first},
                           {{linked_cel({1}, 0), linked_cel({.layer = 2, .z_index = -1}, 0)}},
                           {{cel({4}, {1, 1}, "\2")}}}}
        .bytes();
}

TEST(AsepriteDamage, EveryTruncationIsRefused) {
    const std::string bytes = rich_file();
    ASSERT_EQ(bake_bytes(bytes).messages, "");
    for (std::size_t size = 0; size < bytes.size(); ++size)
        EXPECT_FALSE(bake_bytes(bytes.substr(0, size)).sprite) << size;
}

void expect_sound(const Baked& baked) {
    ASSERT_FALSE(baked.sprite->clips.empty());
    for (const Clip& clip : baked.sprite->clips) {
        ASSERT_FALSE(clip.directions.empty());
        for (const Direction& direction : clip.directions) {
            ASSERT_FALSE(direction.frames.empty());
            for (const bestiary::Frame& frame : direction.frames) {
                EXPECT_GT(frame.duration.raw, 0);
                EXPECT_LE(static_cast<std::size_t>(frame.body.picture), baked.atlas.regions.size());
            }
        }
    }
}

TEST(AsepriteDamage, MutationsGiveASoundSpriteOrAMessage) {
    const std::string bytes = rich_file();
    std::mt19937 random(7);
    int accepted = 0;
    for (int trial = 0; trial < 5000; ++trial) {
        std::string changed = bytes;
        for (unsigned edits = 1 + random() % 3; edits > 0; --edits) {
            const unsigned value = std::array<unsigned, 4>{0, 1, 255, static_cast<unsigned>(random())}[random() % 4];
            changed[random() % changed.size()] = static_cast<char>(value);
        }
        const Baked baked = bake_bytes(changed);
        const bool has_error = !baked.messages.empty() && baked.messages.find("warning") == std::string::npos;
        ASSERT_NE(baked.sprite.has_value(), has_error) << trial;
        ASSERT_THAT(baked.messages, testing::Not(HasSubstr("cannot read this sprite"))) << trial;
        if (!baked.sprite) continue;
        ++accepted;
        expect_sound(baked);
    }
    EXPECT_GT(accepted, 1000);
}

}  // namespace
}  // namespace bestiary::test

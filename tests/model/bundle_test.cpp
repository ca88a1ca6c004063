#include <zlib.h>

#include "core/hash.h"
#include "core/random.h"
#include "support/stage.h"

namespace bestiary::test {

using namespace core;

namespace {

using testing::HasSubstr;

Content small_game() {
    return Draft()
        .level({"@..g", "#..="}, "backdrop = 'sheet.png'",
               "'@' = 'player'\ng = 'goblin'\n'=' = { sprite = 'sheet.png' }")
        .creature("goblin", R"(
            like = "chaser"
            [sprite]
            file = "sheet.png"
            frame = [8, 8]
            clips.walk = { frames = [0, 1], rows = 2, events = { step = [1] } }
            clips.attack = { frames = [0, 2], mode = "ping-pong", hit = { frames = [1, 1], box = [0, -4, 12, 8] } })")
        .content();
}

std::uint64_t hash_after_play(const Content& content) {
    Stage stage(content);
    stage.run(120);
    return stage.world.hash();
}

std::string little_endian(std::uint64_t value, int bytes) {
    std::string text;
    for (int i = 0; i < bytes; ++i) text += static_cast<char>(value >> 8 * i);
    return text;
}

std::uint32_t number_at(const std::string& bytes, std::size_t at) {
    std::uint32_t value = 0;
    for (std::size_t i = 0; i < 4; ++i) value |= std::uint32_t{static_cast<unsigned char>(bytes.at(at + i))} << 8 * i;
    return value;
}

TEST(Bundle, HoldsTheWholeGame) {
    const Content baked = small_game();
    const std::string bytes = make_bundle(baked).or_exit();
    const Content loaded = load_bundle(bytes).or_exit();
    EXPECT_EQ(hash_after_play(loaded), hash_after_play(baked));
    EXPECT_EQ(loaded.atlas().pages, baked.atlas().pages);
    EXPECT_TRUE(make_bundle(loaded).or_exit() == bytes);
    EXPECT_TRUE(make_bundle(small_game()).or_exit() == bytes);
}

TEST(Bundle, SaysWhyItCannotBeOpened) {
    std::string bytes = make_bundle(small_game()).or_exit();
    EXPECT_THAT(messages(load_bundle("GIF89a", "x").problems()), HasSubstr("x: this is not a bundle"));
    for (std::size_t size = 8; size < bytes.size(); size += 1 + size / 16) {
        EXPECT_THAT(messages(load_bundle(bytes.substr(0, size)).problems()), HasSubstr("damaged or cut short")) << size;
    }
    for (std::size_t at = 12; at < bytes.size(); at += 1 + at / 64) {
        std::string altered = bytes;
        altered[at] ^= 4;
        EXPECT_THAT(messages(load_bundle(altered).problems()), HasSubstr("damaged or cut short")) << at;
    }
    EXPECT_THAT(messages(load_bundle(bytes + "x").problems()), HasSubstr("damaged or cut short"));
    bytes[8] = 6;
    EXPECT_THAT(messages(load_bundle(bytes).problems()), HasSubstr("has format 6, and this Bestiary reads up to 5"));
}

// The checksum is made right again, so that only the checks of the contents stand in the way.
TEST(Bundle, WithAlteredDefinitionsIsRefusedOrPlaysSafely) {
    const std::string bytes = make_bundle(small_game()).or_exit();
    constexpr std::size_t sizes = 16, data = 24;
    uLongf size = number_at(bytes, sizes);
    const std::uint32_t packed_size = number_at(bytes, sizes + 4);
    std::string definitions(size, '\0');
    ASSERT_EQ(uncompress(reinterpret_cast<Bytef*>(definitions.data()), &size,
                         reinterpret_cast<const Bytef*>(&bytes[data]), packed_size),
              Z_OK);

    int refused = 0, played = 0;
    for (std::uint32_t trial = 0; trial < 1500; ++trial) {
        std::string altered = definitions;
        // Half the trials aim at the end, where the sprites, levels and regions are.
        const std::size_t back = random_bits(1, 0, trial) % (trial % 2 == 0 ? size : 1500);
        altered[size - 1 - back] = static_cast<char>(random_bits(1, 1, trial));
        const std::string packed = deflated(altered);
        std::string bundle = bytes.substr(0, sizes + 4) + little_endian(packed.size(), 4) + packed;
        bundle += little_endian(hash_string(bundle), 8);
        const Result<Content> content = load_bundle(bundle + bytes.substr(data + packed_size + 8));
        if (content) hash_after_play(*content);
        ++(content ? played : refused);
    }
    EXPECT_GT(refused, 300);
    EXPECT_GT(played, 300);
}

}  // namespace
}  // namespace bestiary::test

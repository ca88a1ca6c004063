// Tests that the compression of a bundle's pictures loses nothing, and that its decoder survives any bytes.
#include "model/bundle/pixel_coding.h"

#include <set>

#include "bake/bundle/pixel_encoder.h"
#include "core/compression.h"
#include "core/random.h"
#include "support/stage.h"

namespace bestiary::test {
namespace {

// Each style suits another prediction, or another number of channels.
constexpr std::uint32_t styles = 8;

Color styled_pixel(std::uint32_t style, int x, int y, std::uint32_t noise, Color left) {
    const auto byte = [](auto value) { return static_cast<std::uint8_t>(value); };
    const auto faded = [&](Color color) {
        using model::bundle::premultiplied;
        return Color{premultiplied(color.r, color.a), premultiplied(color.g, color.a), premultiplied(color.b, color.a),
                     color.a};
    };
    const std::uint32_t grain = noise % 9;
    switch (style) {
        case 0: return noise % 16 == 0 ? red : x % 7 < 3 ? clear : blue;
        case 1: return {byte((left.r * 5 + noise % 3) % 97), 0, 0, 255};
        case 2: return {byte(2 * x + y), byte(2 * x + y), byte(2 * x + y), 255};
        case 3: return {byte(3 * x + grain), byte(2 * y + grain), byte(x + y + grain), 255};
        case 4: return faded({byte(3 * x), byte(3 * y), byte(noise), byte(x * y / 4)});
        case 5: return {byte(noise), byte(noise >> 8), byte(noise >> 16), byte(noise >> 24)};
        case 6: return {byte((left.r * 3 + noise % 2) % 11), 0, 0, 255};
        default: return noise % 50 == 0 ? Color{byte(noise >> 8), 9, 9, 255} : left;
    }
}

// Each picture has a page of its own, with a margin.
Atlas random_atlas(std::uint32_t seed) {
    Atlas atlas;
    std::uint32_t counter = 0;
    const auto roll = [&] { return static_cast<std::uint32_t>(core::random_bits(seed, 0, ++counter)); };
    for (std::uint32_t count = 1 + roll() % 5; count > 0; --count) {
        const int most = seed % 3 == 0 ? 4 : 90;
        const Size size{1 + static_cast<int>(roll() % most), 1 + static_cast<int>(roll() % most)};
        atlas.regions.push_back({static_cast<int>(atlas.pages.size()), {1, 2, size.width, size.height}});
        Image& page = atlas.pages.emplace_back(Size{size.width + 2, size.height + 2});
        const std::uint32_t style = (seed + (roll() % 8 == 0 ? 1 : 0)) % styles, period = 20 + roll() % 200;
        for (int y = 0; y < size.height; ++y) {
            for (int x = 0; x < size.width; ++x) {
                const auto noise = static_cast<std::uint32_t>(core::random_bits(seed, y, x % period));
                page.at(x + 1, y + 2) = styled_pixel(style, x, y, noise, page.at(x, y + 2));
            }
        }
    }
    return atlas;
}

std::vector<std::string> chunks_of(const Atlas& atlas) {
    std::vector<PictureId> pictures;
    for (std::size_t id = 1; id <= atlas.regions.size(); ++id) pictures.push_back(static_cast<PictureId>(id));
    std::vector<std::string> chunks;
    for (const baker::PictureGroup& group : baker::group_pictures(atlas, pictures)) {
        const baker::PackedChunk chunk = baker::encode_pictures(atlas, group);
        std::string& bytes = chunks.emplace_back(chunk.size, '\0');
        EXPECT_TRUE(core::inflate_bytes(chunk.packed, bytes.data(), bytes.size()));
    }
    return chunks;
}

Atlas emptied(Atlas atlas) {
    for (Image& page : atlas.pages) page = Image({page.width, page.height});
    return atlas;
}

TEST(PixelCoding, GivesBackEveryPixelWithEveryCoding) {
    std::set<int> channels, predictions, flags;
    for (std::uint32_t seed = 0; seed < 240; ++seed) {
        const Atlas atlas = random_atlas(seed);
        Atlas decoded = emptied(atlas);
        std::int64_t allowed = 1 << 20;
        for (const std::string& chunk : chunks_of(atlas)) {
            ASSERT_TRUE(model::bundle::decode_pictures(chunk, decoded, allowed)) << seed;
            channels.insert(chunk[0]);
            predictions.insert(chunk[1]);
            flags.insert(chunk[2] + 2 * chunk[3]);
        }
        ASSERT_TRUE(decoded.pages == atlas.pages) << seed;
    }
    EXPECT_THAT(channels, testing::ElementsAre(1, 3, 4));
    EXPECT_THAT(predictions, testing::ElementsAre(0, 1, 2, 3, 4));
    EXPECT_THAT(flags, testing::IsSupersetOf({0, 1, 2}));
}

TEST(PixelCoding, KeepsEveryPremultipliedValueAtEveryOpacity) {
    Atlas atlas{{Image({256, 256})}, {{0, {0, 0, 256, 256}}}};
    for (int alpha = 0; alpha < 256; ++alpha) {
        for (int x = 0; x < 256; ++x) {
            const auto value = [&](int times) { return static_cast<std::uint8_t>(x * times % (alpha + 1)); };
            atlas.pages[0].at(x, alpha) = {value(1), value(7), value(101), static_cast<std::uint8_t>(alpha)};
        }
    }
    Atlas decoded = emptied(atlas);
    std::int64_t allowed = 256 * 256;
    const std::string chunk = chunks_of(atlas).at(0);
    ASSERT_TRUE(model::bundle::decode_pictures(chunk, decoded, allowed));
    EXPECT_TRUE(decoded.pages == atlas.pages);
    EXPECT_FALSE(model::bundle::decode_pictures(chunk, decoded, allowed)) << "it has used up its pixels";
}

TEST(PixelCoding, AlteredBytesAreRefusedOrStayInsideTheirRegions) {
    int refused = 0, accepted = 0;
    for (std::uint32_t seed = 0; seed < 24; ++seed) {
        const Atlas atlas = random_atlas(seed);
        const std::string chunk = chunks_of(atlas).at(0);
        Atlas decoded = emptied(atlas);
        for (std::uint32_t trial = 0; trial < 200; ++trial) {
            std::string altered = chunk;
            const std::size_t reach = trial % 4 == 0 ? 8 : chunk.size();
            altered[core::random_bits(seed, 1, trial) % reach] =
                static_cast<char>(core::random_bits(seed, 2, trial) % 9);
            if (trial % 10 == 0) altered.resize(core::random_bits(seed, 3, trial) % chunk.size());
            std::int64_t allowed = 1 << 20;
            ++(model::bundle::decode_pictures(altered, decoded, allowed) ? accepted : refused);
        }
        for (const Image& page : decoded.pages) {
            for (int y = 0; y < page.height; ++y) ASSERT_EQ(page.at(0, y), page.at(page.width - 1, y)) << seed;
        }
    }
    EXPECT_GT(refused, 500);
    EXPECT_GT(accepted, 500);
}

}  // namespace
}  // namespace bestiary::test

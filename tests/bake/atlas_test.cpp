#include <random>

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "bake/sprite/atlas_builder.h"
#include "support/art.h"

namespace bestiary::test {

using namespace baker;

namespace {

Cutout add(AtlasBuilder& builder, const Image& image) { return builder.add(image, {0, 0, image.width, image.height}); }

TEST(Atlas, TrimsWithinTheArea) {
    AtlasBuilder builder;
    const Cutout cutout = builder.add(picture({"bbbbb", "b....", "b..r.", "b.g..", "b...."}), {1, 1, 4, 4});
    EXPECT_EQ(cutout.offset, (Point{1, 1}));
    EXPECT_EQ(Baked{.atlas = builder.finish()}.pixels(cutout), picture({".r", "g."}));
}

TEST(Atlas, NothingDrawnTakesNoRoom) {
    AtlasBuilder builder;
    EXPECT_EQ(add(builder, Image({4, 4}, {9, 9, 9, 0})).picture, PictureId::none);
    EXPECT_TRUE(builder.finish().pages.empty());
}

TEST(Atlas, PremultipliesToTheNearest) {
    AtlasBuilder builder;
    add(builder, Image({1, 1}, {255, 101, 1, 128}));
    EXPECT_EQ(builder.finish().pages.at(0), Image({1, 1}, {128, 51, 1, 128}));
}

TEST(Atlas, KeepsOneCopyOfEqualPictures) {
    AtlasBuilder builder;
    Image hidden_colour = picture({"r.g"});
    hidden_colour.at(1, 0) = {1, 2, 3, 0};
    const PictureId first = add(builder, picture({"r.g."})).picture;
    EXPECT_EQ(add(builder, picture({"....", ".r.g"})).picture, first);
    EXPECT_EQ(add(builder, hidden_colour).picture, first);
    EXPECT_NE(add(builder, picture({"r", ".", "g"})).picture, first);
    EXPECT_EQ(builder.finish().regions.size(), 2);
}

TEST(Atlas, TheLongestPicturesFit) {
    AtlasBuilder builder;
    const Image wide({16'384, 2}, red);
    const Image tall({2, 16'384}, green);
    const Cutout first = add(builder, wide);
    const Cutout second = add(builder, tall);
    const Baked baked{.atlas = builder.finish()};
    EXPECT_EQ(baked.pixels(first), wide);
    EXPECT_EQ(baked.pixels(second), tall);
}

TEST(Atlas, ManyPicturesSpillIntoWellFilledPages) {
    AtlasBuilder builder;
    std::vector<Cutout> cutouts;
    const auto nth = [](int i) {
        return Image({150 + i % 50, 150 + i % 37}, {static_cast<std::uint8_t>(i), 0, 0, 255});
    };
    std::size_t drawn = 0;
    for (int i = 0; i < 200; ++i) {
        cutouts.push_back(add(builder, nth(i)));
        drawn += nth(i).pixels.size();
    }
    const Baked baked{.atlas = builder.finish()};
    ASSERT_EQ(baked.atlas.pages.size(), 2);
    EXPECT_LT(baked.atlas.pages[0].pixels.size() + baked.atlas.pages[1].pixels.size(), drawn * 5 / 4);
    for (int i = 0; i < 200; ++i) EXPECT_EQ(baked.pixels(cutouts[i]), nth(i));
}

Image speckled(std::uint32_t seed) {
    std::mt19937 random(seed);
    Image image({static_cast<int>(1 + random() % 12), static_cast<int>(1 + random() % 12)});
    for (Color& pixel : image.pixels) {
        if (random() % 9 == 0) pixel = {static_cast<std::uint8_t>(random()), 0, 0, 255};
    }
    return image;
}

TEST(Atlas, EveryPictureComesBackInItsPlace) {
    EXPECT_TRUE(rc::check([](const std::vector<std::uint32_t>& seeds) {
        AtlasBuilder builder;
        AtlasBuilder again;
        std::vector<Cutout> cutouts;
        for (const std::uint32_t seed : seeds) {
            cutouts.push_back(add(builder, speckled(seed)));
            add(again, speckled(seed));
        }
        const Baked baked{.atlas = builder.finish()};
        RC_ASSERT(baked.atlas.pages == again.finish().pages);
        for (std::size_t i = 0; i < seeds.size(); ++i) {
            const Image original = speckled(seeds[i]);
            const Image trimmed = baked.pixels(cutouts[i]);
            Image restored({original.width, original.height});
            for (int y = 0; y < trimmed.height; ++y) {
                for (int x = 0; x < trimmed.width; ++x)
                    restored.at(cutouts[i].offset.x + x, cutouts[i].offset.y + y) = trimmed.at(x, y);
            }
            RC_ASSERT(restored == original);
        }
    }));
}

}  // namespace
}  // namespace bestiary::test

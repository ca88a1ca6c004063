// Tests that a bundle is no larger than the files that it was made from, and that it has the same pixels and sounds.
#include <cmath>

#include <bestiary/tools/gif.h>
#include <fmt/core.h>

#include "core/files.h"
#include "core/random.h"
#include "model/game.h"
#include "support/aseprite_writer.h"
#include "support/stage.h"
#include "support/wav.h"

namespace bestiary::test {
namespace {

namespace fs = std::filesystem;

// Returns the size of the game's bundle, after checking that it loses nothing.
std::int64_t checked_bundle_size(const Content& baked) {
    const std::string bytes = make_bundle(baked).or_exit();
    const Content loaded = load_bundle(bytes).or_exit();
    EXPECT_TRUE(loaded.atlas().pages == baked.atlas().pages);
    EXPECT_TRUE(model::game_of(loaded).package.sounds == model::game_of(baked).package.sounds);
    return std::ssize(bytes);
}

// Returns how many bytes the files add to the bundle of a game that has nothing of its own.
std::int64_t added_by(const Files& files) {
    static const std::int64_t floor = checked_bundle_size(bestiary::bake({.files = {{"game.toml", ""}}}).or_exit());
    return checked_bundle_size(bestiary::bake({.files = files}).or_exit()) - floor;
}

// Shading with grain, which is like painted or rendered art.
Image painting(Size size, bool has_soft_edges = false) {
    Image image(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const double shade = 110 + 50 * std::sin(x / 9.0 + y / 31.0) + 40 * std::cos(y / 7.0) +
                                 static_cast<double>(core::random_bits(1, y, x) % 8);
            const double alpha = has_soft_edges ? 30 * (30 - std::hypot(x % 64 - 32, y % 64 - 32)) : 255;
            const auto byte = [](double value) { return static_cast<std::uint8_t>(std::clamp(value, 0.0, 255.0)); };
            if (alpha > 0)
                image.at(x, y) = {byte(shade + x / 8.0), byte(shade), byte(shade / 2 + y / 4.0), byte(alpha)};
        }
    }
    return image;
}

std::string indexed_png(const Image& image) {
    std::string rows, palette;
    for (int y = 0; y < image.height; ++y) {
        rows += '\0';
        for (int x = 0; x < image.width; ++x) rows += static_cast<char>(image.at(x, y).g);
    }
    for (int i = 0; i < 256; ++i) palette += {static_cast<char>(i), static_cast<char>(255 - i), 7};
    return raw_png({image.width, image.height}, 8, 3, rows, png_chunk("PLTE", palette));
}

const std::string sheet_keys = "sprite.file = 'a.png'\nsprite.frame = [64, 64]";

TEST(BundleSize, NoSampleGameOrTemplateIsLargerThanItsFolder) {
    int games = 0;
    for (const char* parent : {SOURCE_DIR "/games", SOURCE_DIR "/templates"}) {
        for (const fs::directory_entry& game : fs::directory_iterator(parent)) {
            if (!fs::exists(game.path() / "game.toml")) continue;
            std::int64_t bytes = 0;
            for (const fs::directory_entry& file : fs::recursive_directory_iterator(game)) {
                const bool is_test = file.path().parent_path().filename() == "tests";
                if (file.is_regular_file() && !is_test) bytes += static_cast<std::int64_t>(file.file_size());
            }
            EXPECT_LE(checked_bundle_size(open_game(game.path()).or_exit()), bytes) << game.path();
            ++games;
        }
    }
    EXPECT_GE(games, 10);
}

TEST(BundleSize, AGameWithNothingOfItsOwnHasASmallFloor) {
    EXPECT_LT(checked_bundle_size(bestiary::bake({.files = {{"game.toml", ""}}}).or_exit()), 11'000);
}

TEST(BundleSize, IndexedAndTrueColourSheetsShrink) {
    for (const std::string& file :
         {indexed_png(painting({256, 256})), png(painting({256, 256})), png(painting({256, 256}, true))})
        EXPECT_LT(added_by({{"a.png", file}, {"creatures/a.toml", sheet_keys}}), std::ssize(file));
}

// Both formats store the background once, but each of the atlas's frames has all of it.
TEST(BundleSize, AnAnimationOverAStillBackgroundShrinks) {
    const Image background = painting({240, 160});
    const Folder folder;
    GifWriter gif({folder / "a.gif"});
    ase::File aseprite{.size = {240, 160}};
    for (int frame = 0; frame < 20; ++frame) {
        const Point at{10 * frame, 5 * frame};
        std::vector<ase::Chunk>& chunks = aseprite.frames.emplace_back().chunks;
        if (frame == 0) chunks = {ase::layer(), ase::layer(), ase::cel({}, background)};
        if (frame > 0) chunks = {ase::linked_cel({}, 0)};
        chunks.push_back(ase::cel({.layer = 1, .at = at}, Image({8, 8}, red)));
        Image whole = background;
        for (int i = 0; i < 64; ++i) whole.at(at.x + i % 8, at.y + i / 8) = red;
        gif.add(whole, Time::ms(100));
    }
    gif.finish().or_exit();
    for (const auto& [name, file] :
         Files{{"a.aseprite", aseprite.bytes()}, {"a.gif", core::read_file(folder / "a.gif").or_exit()}})
        EXPECT_LT(added_by({{name, file}, {"creatures/a.toml", "sprite = '" + name + "'"}}), std::ssize(file)) << name;
}

TEST(BundleSize, PalettesOutlinesAndFlippedTilesCostNextToNothing) {
    const std::string sheet = indexed_png(painting({256, 256}, true));
    std::string keys = sheet_keys + "\noutline = '#ffffff'\n";
    for (int i = 1; i <= 6; ++i) keys += fmt::format("sprite.palettes.p{0} = {{ '#00ff07' = '#0000000{0}' }}\n", i);
    const Files plain{{"a.png", sheet}, {"creatures/a.toml", sheet_keys}};
    const Files styled{{"a.png", sheet}, {"creatures/a.toml", keys}};
    EXPECT_GT(bestiary::bake({.files = styled}).or_exit().atlas().regions.size(),
              bestiary::bake({.files = plain}).or_exit().atlas().regions.size() + 6 * 16);
    EXPECT_LT(added_by(styled), added_by(plain) + 2000);

    const auto map = [](std::uint32_t orientations) {
        std::string cells;
        for (std::uint32_t i = 0; i < 128; ++i) cells += fmt::format(",{}", i / 16 % orientations << 29 | (i % 16 + 1));
        return fmt::format(R"(<map orientation="orthogonal" width="16" height="8" tilewidth="64" tileheight="64">
            <tileset firstgid="1" tilewidth="64" tileheight="64"><image source="a.png"/></tileset>
            <layer width="16" height="8"><data encoding="csv">{}</data></layer></map>)",
                           cells.substr(1));
    };
    const std::string game = "tile = 64\nlevels = ['a.tmx']", tiles = indexed_png(painting({256, 256}));
    EXPECT_LT(added_by({{"game.toml", game}, {"a.png", tiles}, {"a.tmx", map(8)}}),
              added_by({{"game.toml", game}, {"a.png", tiles}, {"a.tmx", map(1)}}) + 2000);
}

TEST(BundleSize, SoundsDoNotGrow) {
    std::vector<std::int16_t> samples;
    for (int i = 0; i < 20'000; ++i) samples.push_back(static_cast<std::int16_t>(9000 * std::sin(i * i / 9e4)));
    for (const auto& [name, file] :
         Files{{"sounds/a.wav", Wav{.samples = words(samples)}.bytes()},
               {"sounds/a.ogg", core::read_file(SOURCE_DIR "/games/hydra/sounds/win.ogg").or_exit()}}) {
        const Files silent{{"sounds/a.wav", steady(0, 1)}};
        EXPECT_LT(added_by({{name, file}}) - added_by(silent), std::ssize(file)) << name;
    }
}

}  // namespace
}  // namespace bestiary::test

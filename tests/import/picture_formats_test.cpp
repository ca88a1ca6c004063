// Tests JPEG, WebP, BMP and animated PNG files, and that each serves wherever a picture is named.
#include <gmock/gmock.h>

#include <bestiary/bake.h>

#include "import/pixels.h"
#include "import/sprite/sprite_formats.h"
#include "support/picture_files.h"

namespace bestiary::test {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;

Image still_of(const std::string& file) {
    const Result<Image> image = importers::import_picture(file);
    EXPECT_EQ(messages(image.problems()), "");
    return image ? *image : Image();
}

std::vector<Image> animation_of(const std::string& file) {
    const importers::SourceSprite sprite = importers::import_sprite(file).or_exit();
    std::vector<Image> frames;
    for (int i = 0; i < std::ssize(sprite.frames); ++i)
        frames.push_back(sprite.draw(i, importers::Part::flattened, {}));
    return frames;
}

std::string why_refused(const std::string& file) { return messages(importers::import_sprite(file).problems()); }

int largest_difference(const Image& a, const Image& b) {
    if (a.width != b.width || a.height != b.height) return 255;
    int largest = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i) {
        const Color p = a.pixels[i], q = b.pixels[i];
        largest =
            std::max({largest, std::abs(p.r - q.r), std::abs(p.g - q.g), std::abs(p.b - q.b), std::abs(p.a - q.a)});
    }
    return largest;
}

std::uint32_t pixel_checksum(const Image& image) {
    std::uint32_t sum = 0;
    for (const Color pixel : image.pixels) {
        for (const std::uint8_t channel : {pixel.r, pixel.g, pixel.b, pixel.a}) sum = sum * 31 + channel;
    }
    return sum;
}

TEST(LossyPictures, LookLikeTheirOriginal) {
    for (const std::string& file : {jpeg(), progressive_jpeg(), cmyk_jpeg(), lossy_webp()})
        EXPECT_LE(largest_difference(still_of(file), color_ramp()), 16);
    EXPECT_EQ(still_of(grey_jpeg()), Image({8, 8}, {100, 100, 100, 255}));
}

// The checksums are those of the pixels that Python's Pillow decodes.
TEST(LossyPictures, HaveTheSamePixelsOnEverySystem) {
    EXPECT_EQ(pixel_checksum(still_of(jpeg())), 2142916727U);
    EXPECT_EQ(pixel_checksum(still_of(progressive_jpeg())), 2142916727U);
    EXPECT_EQ(pixel_checksum(still_of(lossy_webp())), 3193033630U);
}

TEST(LossyPictures, AColorKeyMatchesNearbyColors) {
    const auto drawn_width = [](const std::string& path, const std::string& file) {
        const Baked baked = bake("sprite = { color_key = '#696466', file = '" + path + "' }", {{"a/1.jpg", file}});
        return baked.pixels(baked.frame("idle").body).width;
    };
    EXPECT_EQ(drawn_width("a/1.jpg", grey_jpeg()), 0);
    EXPECT_EQ(drawn_width("a", grey_jpeg()), 0);
    EXPECT_EQ(drawn_width("a/1.jpg", png(still_of(grey_jpeg()))), 8);
}

TEST(Jpeg, IsTurnedAsTheCameraWasHeld) {
    const Image stored = still_of(jpeg());
    const int right = stored.width - 1, bottom = stored.height - 1;
    // The stored corner that each orientation shows at the top left.
    const std::vector<Point> corners{{0, 0}, {right, 0},  {right, bottom}, {0, bottom},
                                     {0, 0}, {0, bottom}, {right, bottom}, {right, 0}};
    for (int orientation = 1; orientation <= 8; ++orientation) {
        const auto number = orientation % 2 == 0 ? little_endian : big_endian;
        const std::string exif = "Exif\0\0"s + (orientation % 2 == 0 ? "II" : "MM") + number(42, 2) + number(8, 4) +
                                 number(1, 2) + number(0x112, 2) + number(3, 2) + number(1, 4) + number(orientation, 2);
        const Image shown = still_of(jpeg().insert(2, "\xFF\xE1" + big_endian(std::ssize(exif) + 2, 2) + exif));
        EXPECT_EQ(shown.width, orientation > 4 ? stored.height : stored.width);
        EXPECT_EQ(shown.at(0, 0), stored.at(corners[orientation - 1].x, corners[orientation - 1].y)) << orientation;
    }
}

TEST(Jpeg, MayLackItsEndMarkerButNotHaveEndlessScans) {
    EXPECT_EQ(still_of(jpeg().substr(0, jpeg().size() - 2)), still_of(jpeg()));
    std::string file = progressive_jpeg();
    const std::size_t first = file.find("\xFF\xDA"), end = file.find("\xFF\xC4", first);
    // A scan that leaves out no low bits may be repeated.
    file[first + 13] = '\0';
    const std::string scan = file.substr(first, end - first);
    for (int i = 0; i < 200; ++i) file.insert(first, scan);
    EXPECT_THAT(why_refused(file), HasSubstr("the limit of 100 scans"));
}

TEST(Webp, KeepsItsTransparencyAndItsAnimation) {
    EXPECT_EQ(still_of(lossless_webp()), picture({"rg", "b."}));
    const Baked baked = bake("sprite = { clips.pop.image = 'a.webp' }", {{"a.webp", animated_webp()}});
    EXPECT_THAT(baked.times("pop"), ElementsAre(50, 120, 300));
    EXPECT_EQ(baked.pixels(baked.frame("pop", 1).body), picture({"rg"}));
    EXPECT_EQ(baked.pixels(baked.frame("pop", 2).body), picture({"b"}));
    EXPECT_EQ(importers::import_sprite(animated_webp())->tags.front().passes, 2);
}

TEST(AnimatedPng, EachFrameIsDrawnOverWhatTheLastOneLeft) {
    constexpr int keep = 0, wipe = 1, restore = 2, replace = 0, over = 1;
    EXPECT_THAT(animation_of(animated_png({{picture({"rrr"})},
                                           {picture({".g"}), {1, 0}, restore, over},
                                           {picture({"b"}), {}, wipe},
                                           {picture({"."}), {2, 0}, keep, replace},
                                           {picture({"g"}), {}, keep, over}})),
                ElementsAre(picture({"rrr"}), picture({"rrg"}), picture({"brr"}), picture({".r."}), picture({"gr."})));
}

TEST(AnimatedPng, GivesItsTimesAndPlaysAndMayHaveAStillOfItsOwn) {
    const std::string file = animated_png(
        {{.patch = picture({"r"}), .sixtieths = 3}, {.patch = picture({"g"}), .sixtieths = 0}}, 1, picture({"b"}));
    EXPECT_THAT(animation_of(file), ElementsAre(picture({"r"}), picture({"g"})));
    EXPECT_THAT(bake("sprite = 'a.png'", {{"a.png", file}}).times("idle"), ElementsAre(50, 100));
    EXPECT_EQ(importers::import_sprite(file)->tags.front().mode, PlayMode::once);
    EXPECT_EQ(still_of(file), picture({"b"}));
    EXPECT_THAT(why_refused(animated_png({{picture({"r"})}, {picture({"g"}), {1, 0}}})),
                HasSubstr("outside the picture"));
}

TEST(Bmp, OpensInEveryDepthAndWithEveryHeader) {
    const std::string palette = "\0\0\xff\0\0\xff\0\0\xff\0\0\0"s;
    const auto masks = [](std::initializer_list<std::int64_t> each) {
        std::string bytes;
        for (const std::int64_t mask : each) bytes += little_endian(mask);
        return bytes;
    };
    const std::string os2 = "BM" + std::string(8, '\0') + little_endian(35) + little_endian(12) +
                            "\2\0\2\0\1\0\x08\0"s + "\0\0\xff\0\xff\0\xff\0\0"s + "\2\0\0\0\0\1\0\0"s;
    int number = 0;
    for (const std::string& file :
         {bmp({2, 2}, 24, "\xff\0\0\0\0\xff\0\0"s + "\0\0\xff\0\xff\0"s),
          bmp({2, -2}, 32, masks({0xff0000, 0xff00, 0xff, 0xff0000})), bmp({2, 2}, 16, "\x1f\0\0\x7c\0\x7c\xe0\x03"s),
          bmp({2, 2}, 16, "\x1f\0\0\xf8\0\xf8\xe0\x07"s, masks({0xf800, 0x7e0, 0x1f}), 3),
          bmp({2, 2}, 8, "\2\0\0\0\0\1\0\0"s, palette), bmp({2, 2}, 4, "\x20\0\0\0\x01\0\0\0"s, palette), os2,
          bmp({2, 2}, 8, "\0\3\2\0\0\0"s + "\0\0\1\0\1\1\0\1"s, palette, 1),
          bmp({2, 2}, 4, "\2\x20\0\0\2\x01\0\1"s, palette, 2)}) {
        EXPECT_EQ(still_of(file), picture({"rg", "br"})) << number++;
    }
    EXPECT_EQ(still_of(bmp({3, 1}, 1, "\xa0", palette)), picture({"grg"}));
    EXPECT_EQ(still_of(bmp({1, 1}, 8, "\x09", palette)), picture({"k"}));
    EXPECT_EQ(still_of(bmp({2, 2}, 8, "\0\2\1\1\1\2\0\1"s, palette, 1)), picture({".b", ".."}));
    EXPECT_EQ(still_of(bmp({2, 1}, 32, masks({0xff0000ff, 0}), masks({0xff000000, 0xff0000, 0xff00, 0xff}), 3, 56)),
              picture({"r."}));
    EXPECT_THAT(why_refused(bmp({1, 1}, 0, "", "", 5)), HasSubstr("this kind of BMP file is not supported"));
}

TEST(PictureFormats, AFileThatIsCutShortIsRefused) {
    for (const std::string& file : {jpeg(), progressive_jpeg(), lossy_webp(), lossless_webp(), animated_webp(),
                                    bmp({4, 4}, 24, std::string(48, 'a')),
                                    bmp({20, 1}, 8, std::string(40, '\1') + "\0\1"s, std::string(8, 'a'), 1),
                                    animated_png({{picture({"r"})}, {picture({"g"})}})}) {
        // The last bytes may be only an end marker.
        for (std::size_t size = 0; size + 14 < file.size(); ++size)
            ASSERT_FALSE(importers::import_sprite(file.substr(0, size))) << file.substr(0, 2) << ' ' << size;
    }
}

TEST(PictureFormats, SizesAreCheckedBeforeAnyPixelIsDecoded) {
    const auto jpeg_of = [](int side) {
        return jpeg().replace(jpeg().find("\xFF\xC0") + 5, 4, big_endian(side, 2) + big_endian(side, 2));
    };
    const auto webp_of = [](int side) {
        return animated_webp().replace(24, 6, little_endian(side - 1, 3) + little_endian(side - 1, 3));
    };
    for (const std::string& file : {jpeg_of(20'000), webp_of(20'000), bmp({20'000, 20'000}, 24, "")})
        EXPECT_THAT(why_refused(file), HasSubstr("past the limit of 16384 a side"));
    for (const std::string& file :
         {jpeg_of(16'000), bmp({16'000, 16'000}, 24, ""), bmp({16'000, 16'000}, 8, "\1", "", 1)})
        EXPECT_THAT(why_refused(file), HasSubstr("cut short"));
    const std::string huge_png =
        animated_png({{picture({"r"})}, {picture({"g"})}})
            .replace(8, 25, png_chunk("IHDR", big_endian(16'000) + big_endian(16'000) + "\x08\6\0\0\0"s));
    for (const std::string& file : {webp_of(16'000), huge_png})
        EXPECT_THAT(why_refused(file), HasSubstr("limit of 1 GiB"));
}

TEST(PictureFormats, EachServesWhereverAPictureIsNamed) {
    for (const auto& [extension, file] : {std::pair("jpg", jpeg()),
                                          {"webp", lossy_webp()},
                                          {"bmp", bmp({24, 16}, 24, std::string(24 * 16 * 3, 'a'))}}) {
        const auto game_with = [&](const std::string& ending, const std::string& bytes) {
            Files files{
                {"game.toml",
                 "icon = 'a.EXT'\nbackdrop = 'a.EXT'\nlevels = ['map.tmx']\n"
                 "fonts.grid = { file = 'a.EXT', frame = [8, 16], characters = 'ABC' }\nfonts.page = 'a.fnt'\n"
                 "hud = [{ icon = 'a.EXT' }, { text = 'AB', font = 'grid' }, { text = 'A', font = 'page' }]"},
                {"a.fnt",
                 "common lineHeight=5 base=4\npage id=0 file=\"a.EXT\"\n"
                 "char id=65 x=0 y=0 width=2 height=2 xoffset=0 yoffset=0 xadvance=3\n"},
                {"map.tmx",
                 "<map orientation='orthogonal' width='1' height='1' tilewidth='16' tileheight='16'>"
                 "<tileset firstgid='1' tilewidth='16' tileheight='16'><image source='a.EXT'/></tileset>"
                 "<layer width='1' height='1'><data encoding='csv'>1</data></layer></map>"},
                {"a.xml",
                 "<TextureAtlas imagePath='a.EXT'><SubTexture name='a' x='1' y='0' w='4' h='4'/></TextureAtlas>"},
                {"creatures/sheet.toml", "sprite = { file = 'a.EXT', frame = [8, 8] }"},
                {"creatures/atlas.toml", "sprite = 'a.xml'"},
                {"creatures/folder.toml", "sprite = 'frames'"}};
            for (auto& [name, text] : files) {
                while (text.find("EXT") != std::string::npos) text.replace(text.find("EXT"), 3, ending);
            }
            files["a." + ending] = files["frames/walk_1." + ending] = files["frames/walk_2." + ending] = bytes;
            return bestiary::bake({.files = files});
        };
        const Result<Content> game = game_with(extension, file), plain = game_with("png", png(still_of(file)));
        ASSERT_TRUE(game) << messages(game.problems());
        ASSERT_TRUE(plain) << messages(plain.problems());
        EXPECT_TRUE(game->atlas().pages == plain->atlas().pages) << extension;
    }
}

}  // namespace
}  // namespace bestiary::test

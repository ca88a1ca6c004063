// Tests reading and writing GIF files.
#include <gmock/gmock.h>

#include <bestiary/tools/art.h>

#include "core/files.h"
#include "import/sprite/sprite_formats.h"
#include "support/art.h"

namespace bestiary::test {

using namespace importers;

namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string gif_word(int value) { return {static_cast<char>(value), static_cast<char>(value >> 8)}; }

struct GifStep {
    std::vector<std::string> rows;  // Of r, g, b and a dot for clear, in the order stored.
    Point at;
    int disposal = 0;
    int hundredths = 5;
    bool interlaced = false;
};

// With codes of 8 bits, and the table cleared before each pixel, nothing needs compressing.
std::string gif_file(Size size, const std::vector<GifStep>& steps, std::optional<int> repeats = 0) {
    using namespace std::string_literals;
    std::string file =
        "GIF89a" + gif_word(size.width) + gif_word(size.height) + "\x81\0\0\xff\0\0\0\xff\0\0\0\xff\0\0\0"s;
    if (repeats) file += "\x21\xff\x0bNETSCAPE2.0\3\1" + gif_word(*repeats) + '\0';
    for (const auto& [rows, at, disposal, hundredths, interlaced] : steps) {
        file += "\x21\xf9\4"s + static_cast<char>(disposal << 2 | 1) + gif_word(hundredths) + "\3\0,"s +
                gif_word(at.x) + gif_word(at.y) + gif_word(static_cast<int>(rows[0].size())) +
                gif_word(static_cast<int>(rows.size())) + (interlaced ? '\x40' : '\0') + '\7';
        for (const std::string& row : rows) {
            for (const char letter : row) file += "\2\x80"s + static_cast<char>("rgb."s.find(letter));
        }
        file += "\1\x81\0"s;
    }
    return file + ';';
}

std::vector<Image> frames_of_gif(const std::string& bytes) {
    const SourceSprite art = import_sprite(bytes).or_exit();
    if (art.sheet) return {*art.sheet};
    std::vector<Image> frames(art.frames.size());
    for (int i = 0; i < art.frame_count(); ++i) frames[i] = art.draw(i, Part::flattened, {});
    return frames;
}

TEST(Gif, EachFrameIsDrawnOverWhatTheLastOneLeft) {
    constexpr int keep = 1, wipe = 2, restore = 3;
    EXPECT_THAT(frames_of_gif(gif_file(
                    {3, 1}, {{{"rr."}, {}, keep}, {{".g"}, {1, 0}, restore}, {{"b"}, {}, wipe}, {{"gg"}, {2, 0}}})),
                ElementsAre(picture({"rr."}), picture({"rrg"}), picture({"br."}), picture({".rg"})));
}

TEST(Gif, OdditiesThatBrowsersAllowAreAllowed) {
    std::string file = gif_file({2, 1}, {{{"rr"}}, {{"g"}, {}, 4}, {{"b"}, {1, 0}}});
    file.insert(file.size() - 1, 2, '\0');
    EXPECT_THAT(frames_of_gif(file), ElementsAre(picture({"rr"}), picture({"gr"}), picture({"rb"})));
}

TEST(Gif, OfOneInterlacedPictureIsASheet) {
    const std::string file = gif_file({1, 5}, {{.rows = {"r", "g", "b", ".", "r"}, .interlaced = true}});
    EXPECT_THAT(frames_of_gif(file), ElementsAre(picture({"r", ".", "b", "r", "g"})));
    EXPECT_EQ(bake("sprite = { file = 'a.gif', frame = [1, 1] }", {{"a.gif", file}}).times("idle").size(), 5);
}

TEST(Gif, KeepsItsTimesAndRepeatsAsABrowserDoes) {
    const auto baked = [](std::optional<int> repeats) {
        return bake("sprite = 'a.gif'", {{"a.gif", gif_file({1, 1}, {{{"r"}, {}, 0, 7}, {{"g"}, {}, 0, 0}}, repeats)}});
    };
    EXPECT_THAT(baked(0).times("idle"), ElementsAre(70, 100));
    EXPECT_EQ(baked(0).clip("idle").mode, PlayMode::loop);
    EXPECT_EQ(baked(2).clip("idle").passes, 3);
    EXPECT_EQ(baked(std::nullopt).clip("idle").mode, PlayMode::once);
}

TEST(Gif, CutShortOrAlteredIsRefusedOrDrawnAndAVastOneIsRefused) {
    const std::string file = gif_file({2, 1}, {{{"rg"}}, {{"b"}, {1, 0}}});
    EXPECT_THAT(messages(import_sprite(file.substr(0, file.size() - 8)).problems()), HasSubstr("cut short"));
    EXPECT_EQ(frames_of_gif(file.substr(0, file.size() - 1)).size(), 2);
    for (std::size_t at = 0; at < file.size(); ++at) {
        for (const int bit : {0, 2, 7}) {
            std::string altered = file;
            altered[at] = static_cast<char>(altered[at] ^ 1 << bit);
            const Result<SourceSprite> art = import_sprite(altered);
            EXPECT_NE(static_cast<bool>(art), has_errors(art.problems()));
        }
    }
    EXPECT_THAT(messages(import_sprite(gif_file({16384, 16384}, {{{"r"}}, {{"g"}}})).problems()), HasSubstr("1 GiB"));
}

TEST(GifWriting, FewColoursAreExactAndTheWholeLastsAsLong) {
    const Folder folder;
    Animation animation;
    for (const char* row : {"rg.", ".wb", "k..", "..."}) animation.frames.push_back({picture({row}), Time::ms(45)});
    write_gif(folder / "a.gif", animation).or_exit();
    const std::string file = read_file(folder / "a.gif").or_exit();
    EXPECT_THAT(frames_of_gif(file),
                ElementsAre(picture({"rg."}), picture({".wb"}), picture({"k.."}), picture({"..."})));
    EXPECT_THAT(bake("sprite = 'a.gif'", {{"a.gif", file}}).times("idle"), ElementsAre(50, 40, 50, 40));
    animation.frames.push_back({picture({"r"})});
    EXPECT_THAT(messages(write_gif(folder / "a.gif", animation).problems()), HasSubstr("differ in size"));
    EXPECT_EQ(read_file(folder / "a.gif").or_exit(), file);
}

TEST(GifWriting, ManyColoursStayNear) {
    Image ramp({128, 128});
    for (int y = 0; y < 128; ++y) {
        for (int x = 0; x < 128; ++x)
            ramp.at(x, y) = {static_cast<std::uint8_t>(2 * x), static_cast<std::uint8_t>(2 * y), 9, 255};
    }
    const Folder folder;
    write_gif(folder / "a.gif", {{{ramp}}}).or_exit();
    const Image back = frames_of_gif(read_file(folder / "a.gif").or_exit()).at(0);
    int worst = 0;
    for (std::size_t i = 0; i < ramp.pixels.size(); ++i)
        worst = std::max(
            {worst, std::abs(ramp.pixels[i].r - back.pixels[i].r), std::abs(ramp.pixels[i].g - back.pixels[i].g)});
    EXPECT_LE(worst, 16);
}

TEST(Overviews, AClipPlaysRoundOnceAndAContactSheetHasARowForEachDrawnDirection) {
    const Folder folder(Files{{"a.png", png(picture({"r.g.b.", "w.k..."}))},
                              {"a.toml",
                               "[sprite]\nfile = 'a.png'\nframe = [2, 1]\n"
                               "clips.idle = { row = 0, mode = 'ping-pong', reverse = true, frame_ms = [10, 20, 30] }\n"
                               "clips.walk.row = 1"}});
    std::vector<std::pair<Image, double>> played;
    for (const auto& [image, duration] : render_animation(folder / "a.toml").or_exit().frames)
        played.emplace_back(image, duration.in_ms());
    using testing::Pair;
    EXPECT_THAT(played, ElementsAre(Pair(picture({"b."}), 30), Pair(picture({"g."}), 20), Pair(picture({"r."}), 10),
                                    Pair(picture({"g."}), 20)));
    EXPECT_EQ(render_contact_sheet(folder / "a.toml").or_exit(), picture({"r.g.b.", "w.k..."}));
    EXPECT_EQ(render_contact_sheet(folder / "a.toml", {.clip = "walk", .direction = Angle::degrees(180)}).or_exit(),
              picture({".w.k"}));
    EXPECT_THAT(messages(render_contact_sheet(folder / "a.toml", {.clip = "wlak"}).problems()), HasSubstr("no clip"));
}

}  // namespace
}  // namespace bestiary::test

#include <gmock/gmock.h>

#include <bestiary/tools/art.h>

#include "core/files.h"
#include "import/pixels.h"
#include "support/art.h"
#include "support/system.h"

namespace bestiary::test {

using namespace importers;

namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Packing : public testing::Test {
protected:
    Result<Done> pack(const std::vector<std::string>& sheets, Size frame = {3, 2}, Number fps = 8) const {
        PackDef def{.frame = frame, .fps = fps};
        for (const std::string& sheet : sheets) def.sheets.push_back(folder / sheet);
        return pack_sheets(def, folder / "out.json");
    }

    Baked with_changed(const std::string& from, const std::string& to) const {
        pack({"Run.png"}).or_exit();
        std::string text = read_file(folder / "out.json").or_exit();
        return bake("sprite = 'a.json'", {{"a.json", text.replace(text.find(from), from.size(), to)}});
    }

    const std::string odd_name = has_posix_files ? "é \"a\"" : "é 'a'";
    const Image faint = Image({3, 2}, {200, 100, 50, 3});
    const Image run = numbered_sheet({3, 2}, 4, 2, 6);
    const Folder folder{Files{{"Run.png", png(run)}, {odd_name + ".png", png(faint)}, {"old/run.png", png(run)}}};
};

TEST_F(Packing, ReadsBackWithTheSamePixelsAndTimes) {
    EXPECT_EQ(messages(pack({"Run.png", odd_name + ".png"}, {3, 2}, 12.5).problems()), "");
    const Art art = read_art(folder / "out.json").or_exit();
    ASSERT_EQ(art.sprite.clips.size(), 2);
    ASSERT_EQ(art.sprite.clips[0].directions[0].frames.size(), 6);
    for (int i = 0; i < 6; ++i) {
        EXPECT_EQ(render_art(folder / "out.json", {i, "Run"}).or_exit(), cropped(run, {i % 4 * 3, i / 4 * 2, 3, 2}));
        EXPECT_EQ(art.sprite.clips[0].directions[0].frames[i].duration, Time::ms(80));
    }
    EXPECT_EQ(render_art(folder / "out.json", {0, odd_name}).or_exit(), faint);
    EXPECT_THAT(read_file(folder / "out.json").or_exit(), HasSubstr(R"("name": "out")"));
}

TEST_F(Packing, WritesNothingIfAnySheetIsWrong) {
    EXPECT_THAT(messages(pack({"Run.png", "old/run.png"}).problems()), HasSubstr("would have the name of"));
    EXPECT_THAT(messages(pack({"Run.png", "absent.png"}).problems()), HasSubstr("absent.png"));
    EXPECT_THAT(messages(pack({"Run.png"}, {13, 2}).problems()), HasSubstr("do not fit"));
    EXPECT_THAT(messages(pack({"Run.png"}, {0, 2}).problems()), HasSubstr("holds no picture"));
    EXPECT_THAT(messages(pack({"Run.png"}, {3, 2}, 0).problems()), HasSubstr("frames a second"));
    EXPECT_FALSE(std::filesystem::exists(folder / "out.json"));
}

TEST_F(Packing, ItsOptionalKeysAreRead) {
    EXPECT_EQ(with_changed(R"("loop": true)", R"("loop": false)").clip("Run").mode, PlayMode::once);
    EXPECT_EQ(with_changed(R"("loop")", R"("other")").clip("Run").mode, PlayMode::loop);
    EXPECT_EQ(with_changed("framesCount", "other").times("Run").size(), 8);
    EXPECT_THAT(with_changed(R"("imageData": ")", R"("imageData": "data:image/png;base64,)").cells("Run"),
                ElementsAre(0, 1, 2, 3, 4, 5));
}

TEST_F(Packing, MistakesInItNameTheirLine) {
    EXPECT_THAT(with_changed(R"("version": 1)", R"("version": 2)").messages,
                HasSubstr("a.json:2: version 2 is not supported"));
    EXPECT_THAT(with_changed("iVBOR", "é!").messages, HasSubstr("a.json:7: \"imageData\": it is not a PNG"));
    EXPECT_THAT(with_changed(R"("fps": 8)", R"("fps": 0)").messages, HasSubstr("a.json:17: \"fps\" must be"));
    EXPECT_THAT(with_changed(R"(Count": 6)", R"(Count": 9)").messages,
                HasSubstr("a.json:19: \"framesCount\" must be a number from 1 to 8"));
}

}  // namespace
}  // namespace bestiary::test

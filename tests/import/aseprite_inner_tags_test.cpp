// Tests that Aseprite tags inside other tags play with their own direction and repeat count.
#include <gmock/gmock.h>

#include "sim/systems/playback.h"
#include "support/art.h"
#include "support/aseprite_writer.h"

namespace bestiary::test {

using namespace sim;

namespace {

using testing::ElementsAre;
using testing::HasSubstr;

enum TagDirection : std::uint8_t { forwards, backwards, there_and_back, back_and_there };

Baked bake_tags(const std::vector<ase::Tag>& tags, const std::string& keys = "") {
    return bake("[sprite]\nfile = 'a.ase'\n" + keys, {{"a.ase", ase::numbered(7, tags).bytes()}});
}

// The file's frames as a clip shows them, to its end or for one round.
std::string played(const Baked& baked, const std::string& clip, double degrees = 0) {
    const Playback playback(baked.clip(clip), baked.direction(clip, degrees));
    const std::vector<int> cells = baked.cells(clip, degrees);
    std::string frames;
    for (std::uint32_t step = 0; step < playback.length(); ++step)
        frames += std::to_string(cells[playback.frame(step)]);
    return frames;
}

TEST(AsepriteInnerTags, PlayWithTheirOwnDirectionAndRepeatCount) {
    for (const auto& [tags, frames] : std::vector<std::pair<std::vector<ase::Tag>, std::string>>{
             {{{"a", 0, 3, forwards, 1}, {"b", 1, 2, forwards, 3}}, "01212123"},
             {{{"a", 0, 3}, {"b", 1, 2}}, "0123"},
             {{{"a", 0, 3}, {"b", 1, 1, forwards, 3}}, "011123"},
             {{{"a", 0, 4}, {"b", 1, 3, there_and_back}}, "0123214"},
             {{{"a", 1, 4, forwards, 2}, {"b", 1, 3, backwards, 2}}, "32132143213214"},
             {{{"a", 0, 4, there_and_back, 2}, {"b", 1, 3, backwards, 2}}, "032132141231230"},
             {{{"a", 0, 4, there_and_back}, {"b", 1, 3, there_and_back}}, "012321432123"},
             {{{"a", 1, 5, back_and_there, 2}, {"b", 3, 5, there_and_back, 2}}, "5434521234543"},
             {{{"a", 1, 5, backwards, 1}, {"b", 3, 5, back_and_there, 2}}, "3454321"},
             {{{"a", 0, 5}, {"b", 1, 4, forwards, 2}, {"c", 2, 3, backwards}}, "0132413245"},
             {{{"a", 0, 5}, {"b", 1, 3, forwards, 2}, {"c", 2, 4, forwards, 2}}, "01231232342345"},
             {{{"a", 0, 2}, {"b", 0, 2, backwards}, {"c", 2, 3, forwards, 2}}, "012"}}) {
        const Baked baked = bake_tags(tags);
        EXPECT_EQ(played(baked, "a"), frames);
        EXPECT_EQ(baked.messages, "");
    }
}

TEST(AsepriteInnerTags, LeaveKeysCountingTheFramesAsTheyAreDrawn) {
    const std::vector<ase::Tag> tags{{"a", 0, 3}, {"b", 1, 2, forwards, 2}};
    const Baked baked = bake_tags(tags, R"(
        pivot = [0, 0]
        clips.a = { frame_ms = [10, 20, 30, 40], events = { thud = [3] }, hit = { frames = [2, 2], box = [0, 0, 1, 1] } }
        clips.plain = { tag = "a", frames = [0, 3] })");
    EXPECT_THAT(baked.times("a"), ElementsAre(10, 20, 30, 20, 30, 40));
    for (int step = 0; step < 6; ++step) {
        EXPECT_EQ(baked.frame("a", step).hit.size(), step == 2 || step == 4 ? 1U : 0U) << step;
        EXPECT_EQ(baked.frame("a", step).events.size(), step == 5 ? 1U : 0U) << step;
    }
    EXPECT_EQ(played(baked, "plain"), "0123");
}

TEST(AsepriteInnerTags, PlayInEachDirectionOfAClip) {
    const Baked baked = bake_tags({{"hop_left", 0, 2}, {"hop_right", 3, 6, backwards}, {"b", 3, 4, forwards, 2}});
    EXPECT_EQ(played(baked, "hop", 180), "012");
    EXPECT_EQ(played(baked, "hop", 0), "654343");
}

TEST(AsepriteInnerTags, ThatWouldPassTheLimitOfFramesAreAWarning) {
    const Baked baked = bake_tags({{"a", 0, 4}, {"b", 1, 3, forwards, 65'535}, {"c", 2, 2, forwards, 65'535}});
    EXPECT_THAT(baked.messages, HasSubstr("warning: the tags inside \"a\" are not played"));
    EXPECT_EQ(played(baked, "a"), "01234");
}

}  // namespace
}  // namespace bestiary::test

// Tests which sounds and music the events of a tick play, and at what volume and pan.
#include "host/sound_cues.h"

#include <gmock/gmock.h>

#include "support/fakes.h"

namespace bestiary::test {

using namespace host;

namespace {

using testing::ElementsAre;
using testing::FieldsAre;

Event sound(const char* name, Number value = 1) { return {.type = Event::Type::sound, .name = name, .value = value}; }

Event sound_at(Vec2 at) {
    return {.type = Event::Type::sound, .creature = {1, 1}, .name = "bite", .value = 1, .at = at};
}

class Cues : public testing::Test {
protected:
    // The screen shows from (1000, 500) to (1400, 700).
    std::vector<Cue> of(const std::vector<Event>& events, Number volume = 1) {
        cues.update({.events = events, .camera = {1000, 500}, .screen = {400, 200}, .sound_volume = volume});
        return std::exchange(ear.cues, {});
    }

    const std::vector<Sound> sounds{{"bite", ""}, {"step", ""}, {"tune", ""}};
    FakeAudio ear;
    SoundCues cues{sounds, ear.opener()};
};

TEST_F(Cues, GainIsTheValueTimesTheVolume) {
    EXPECT_THAT(of({sound("step", 0.5), sound("bite", 3)}, 0.5),
                ElementsAre(FieldsAre(1, 0.25F, 0, 1), FieldsAre(0, 1.5F, 0, 1)));
    EXPECT_THAT(of({sound("step", 1000)}), ElementsAre(FieldsAre(1, 4, 0, 1)));
    EXPECT_THAT(of({sound("step")}, 0), ElementsAre());
    EXPECT_THAT(of({sound("step", -1), sound("none"), {.type = Event::Type::frame, .name = "step", .value = 1}}),
                ElementsAre());
}

TEST_F(Cues, ACreaturesSoundIsPannedAndFadesOffTheScreen) {
    EXPECT_THAT(of({sound_at({1200, 510})}), ElementsAre(FieldsAre(0, 1, 0, 1)));
    EXPECT_THAT(of({sound_at({1100, 600})}), ElementsAre(FieldsAre(0, 1, -0.25F, 1)));
    EXPECT_THAT(of({sound_at({1600, 600})}), ElementsAre(FieldsAre(0, 0.5F, 0.5F, 1)));
    EXPECT_THAT(of({sound_at({1200, 1100})}), ElementsAre());
}

TEST_F(Cues, ACrowdIsHeardOnceATickAsItsLoudest) {
    std::vector<Event> crowd(500, sound_at({1600, 600}));
    crowd[300] = sound_at({1100, 600});
    for (int tick = 0; tick < 2; ++tick) EXPECT_THAT(of(crowd), ElementsAre(FieldsAre(0, 1, -0.25F, 1)));
}

TEST_F(Cues, OtherSoundsAreFoundByName) {
    cues.update({.music = "tune"});
    const std::vector<Sound> fewer{{"step", ""}, {"tune", ""}};
    ASSERT_TRUE(cues.replace(fewer));
    EXPECT_THAT(ear.music, ElementsAre(Music{2, 1}, Music{1, 1}));
    EXPECT_THAT(of({sound("step"), sound("bite")}), ElementsAre(FieldsAre(0, 1, 0, 1)));
}

TEST_F(Cues, MusicIsPassedOnWhenItOrItsVolumeChanges) {
    for (const AudioFrame& frame :
         {AudioFrame{}, {.music = "tune"}, {.music = "tune"}, {.music = "tune", .music_volume = 0.5}, {}, {}})
        cues.update(frame);
    EXPECT_THAT(ear.music, ElementsAre(Music{2, 1}, Music{2, 0.5F}, Music{}));
}

TEST_F(Cues, InTheFirstPersonASoundIsOnTheSideOfItsSourceAndFadesWithDistance) {
    const auto frame = [&](Vec2 at) {
        const std::vector events{sound_at(at)};
        cues.update({.events = events, .listener = Listener{{100, 100}, Angle::degrees(90), 16}});
        return std::exchange(ear.cues, {});
    };
    EXPECT_THAT(frame({100, 100}), ElementsAre(FieldsAre(0, 1, 0, 1)));
    EXPECT_THAT(frame({68, 100}), ElementsAre(FieldsAre(0, 1, 0.8F, 1))) << "facing south, west is on the right";
    EXPECT_THAT(frame({132, 100}), ElementsAre(FieldsAre(0, 1, -0.8F, 1)));
    EXPECT_THAT(frame({100, 100 + 11 * 16}), ElementsAre(FieldsAre(0, 0.25F, 0, 1)));
    EXPECT_THAT(frame({100, 100 + 20 * 16}), ElementsAre());
}

}  // namespace
}  // namespace bestiary::test

// Tests a sound's pitch, from game.toml and the rules to the event and the audio device.
#include <algorithm>
#include <set>

#include <gmock/gmock.h>

#include "host/sound_cues.h"
#include "support/fakes.h"
#include "support/stage.h"
#include "support/wav.h"

namespace bestiary::test {
namespace {

Draft beeping(const std::string& keys, const std::string& call = "sound(beep)") {
    return Draft()
        .game(keys + "\nvars.roll = 0\ndo = ['" + call + "; roll = random(0, 1000)']")
        .file("sounds/beep.wav", steady(1, 10));
}

std::vector<Number> pitches_in(const Stage& stage) {
    std::vector<Number> pitches;
    for (const Happening& happening : stage.history) {
        if (happening.event.type == Event::Type::sound) pitches.push_back(happening.event.pitch);
    }
    return pitches;
}

std::vector<Number> pitches_of(const Draft& draft, int ticks, const WorldDef& def = {}) {
    Stage stage(draft, def);
    stage.run(ticks);
    return pitches_in(stage);
}

TEST(SoundPitch, IsTheSoundsOwnTimesTheRules) {
    EXPECT_EQ(pitches_of(beeping(""), 1).at(0), Number(1));
    EXPECT_EQ(pitches_of(beeping("sounds.beep.pitch = 1.2"), 1).at(0), Number(1.2));
    EXPECT_EQ(pitches_of(beeping("sounds.beep.pitch = 1.2", "sound(beep, 1, 2)"), 1).at(0), Number(2.4));
    EXPECT_EQ(pitches_of(beeping("", "sound(beep, 1, 1000)"), 1).at(0), Number(4));
    EXPECT_EQ(pitches_of(beeping("", "sound(beep, 1, -1)"), 1).at(0), Number(0.25));
}

TEST(SoundPitch, InARangeFillsItAndDependsOnlyOnThePlay) {
    const Draft draft = beeping("sounds.beep.pitch = [0.9, 1.1]");
    const std::vector<Number> pitches = pitches_of(draft, 200);
    EXPECT_GT(std::set(pitches.begin(), pitches.end()).size(), 190U);
    EXPECT_NEAR(std::ranges::min(pitches).to_double(), 0.905, 0.005);
    EXPECT_NEAR(std::ranges::max(pitches).to_double(), 1.095, 0.005);
    EXPECT_EQ(pitches_of(draft, 200), pitches);
    EXPECT_NE(pitches_of(draft, 200, {.seed = 77}), pitches);
}

TEST(SoundPitch, InARangeLeavesTheGamesRandomNumbersAndHashAlone) {
    Stage plain(beeping("")), varied(beeping("sounds.beep.pitch = [0.5, 2]"));
    plain.run(30);
    varied.run(30);
    EXPECT_EQ(varied.number("roll"), plain.number("roll"));
    EXPECT_EQ(varied.world.hash(), plain.world.hash());
}

TEST(SoundPitch, ReachesTheAudioDevice) {
    Stage stage(beeping("sounds.beep.pitch = 1.5"));
    const std::vector<model::Sound> sounds{{"beep", ""}};
    FakeAudio ear;
    host::SoundCues cues(sounds, ear.opener());
    stage.run();
    cues.update(host::audio_frame_of(stage.world));
    EXPECT_EQ(ear.cues.at(0).pitch, 1.5F);
}

TEST(SoundPitch, OutsideItsLimitsIsAnError) {
    EXPECT_THAT(beeping("sounds.beep.pitch = [1, 5]").errors(), testing::HasSubstr("a number from 0.25 to 4"));
    EXPECT_THAT(beeping("sounds.beep.pitch = [1, 2, 3]").errors(), testing::HasSubstr("[least, most]"));
}

}  // namespace
}  // namespace bestiary::test

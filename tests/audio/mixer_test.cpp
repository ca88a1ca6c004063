// Tests the mixer's samples, with no device.
#include "audio/mixer.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include <gmock/gmock.h>

#include "support/wav.h"

namespace bestiary::test {

using namespace audio;

namespace {

using Frame = std::array<int, 2>;  // Left and right, as 16-bit numbers.
using Output = std::vector<Frame>;

constexpr std::size_t fade = mixer_rate / 4;

std::vector<std::string_view> views_of(const std::vector<std::string>& files) { return {files.begin(), files.end()}; }

// Mixes in calls of `block` frames.
Output mix(Mixer& mixer, std::size_t frames, std::size_t block = 1024, decltype(&Mixer::mix) how = &Mixer::mix) {
    std::vector<float> samples(2 * frames);
    for (std::size_t done = 0; done < frames; done += block)
        (mixer.*how)(&samples[2 * done], std::min(block, frames - done));
    Output output(frames);
    for (std::size_t i = 0; i < samples.size(); ++i)
        output[i / 2][i % 2] = static_cast<int>(std::lround(samples[i] * 32'768));
    return output;
}

// `frames` of one value, and then silence to make up `total`.
Output level(Frame frame, std::size_t frames, std::size_t total) {
    Output output(frames, frame);
    output.resize(total);
    return output;
}

double wave_at(double hertz, double seconds) { return 16'000 * std::sin(2 * std::numbers::pi * hertz * seconds); }

// A tenth of a second.
std::string tone(double hertz, std::uint32_t rate) {
    std::vector<std::int16_t> samples;
    for (double i = 0; i < rate / 10.0; ++i) samples.push_back(static_cast<std::int16_t>(wave_at(hertz, i / rate)));
    return Wav{.samples = words(samples), .rate = rate}.bytes();
}

TEST(Mixer, PansByTurningTheFarSideDown) {
    const std::vector<std::string> files{steady(8000, 3000), Wav{.samples = words({100, 3000}), .channels = 2}.bytes()};
    Mixer mixer(views_of(files));
    for (const auto& [cue, frame] : std::vector<std::pair<Cue, Frame>>{{{0}, {8000, 8000}},
                                                                       {{0, 0.5F, -0.5F}, {4000, 2000}},
                                                                       {{0, 2, 1}, {0, 16'000}},
                                                                       {{0, 5, 0.5F}, {20'000, 32'768}}}) {
        mixer.play(cue);
        EXPECT_TRUE(mix(mixer, 5000) == level(frame, 3000, 5000)) << frame[0];
    }
    mixer.play({1, 1, -0.5F});
    EXPECT_EQ(mix(mixer, 2), level({100, 1500}, 1, 2));
}

TEST(Mixer, MusicThatArrivesLateFadesInWhereItWouldHaveBeen) {
    const std::string song = tone(333, 22'050), other = steady(5000, 1000);
    for (const std::size_t late : {1, 5000, 100'000}) {
        Mixer punctual({song, other}), waiting({std::string_view(), other});
        for (Mixer* mixer : {&punctual, &waiting}) mixer->set_music({0, 1});
        waiting.play({0});
        mix(punctual, late);
        EXPECT_TRUE(mix(waiting, late) == Output(late)) << late;
        for (Mixer* mixer : {&punctual, &waiting}) mixer->set_music({0, 0.5F});
        waiting.add_late_file(0, song);
        mix(punctual, late / 8 + 2 * fade, 128);
        const Output joining = mix(waiting, late / 8 + 2 * fade, 128);
        EXPECT_LT(std::abs(joining[20][0]), 100) << late;
        EXPECT_TRUE(mix(waiting, 9000) == mix(punctual, 9000)) << late;
        EXPECT_EQ(waiting.take_unplayable(), std::nullopt);
    }
    // The time that one piece was awaited does not count against the next.
    Mixer mixer({std::string_view(), other});
    mixer.set_music({0, 1});
    mix(mixer, 100'000);
    mixer.set_music({1, 1});
    mixer.add_late_file(0, song);
    EXPECT_EQ(mix(mixer, 2), Output(2, {5000, 5000}));
}

TEST(Mixer, ChangesRateAndPitchWithoutDullingOrDistortingATone) {
    for (const auto& [hertz, rate, pitch] : std::vector<std::tuple<double, std::uint32_t, float>>{
             {8000, 22'050, 1}, {15'000, 48'000, 1}, {1000, 8000, 0.25F}, {440, 44'100, 1.5F}, {3000, 44'100, 4}}) {
        const std::string file = tone(hertz, rate);
        Mixer mixer({file});
        mixer.play({.pitch = pitch});
        const auto length = static_cast<std::size_t>(mixer_rate / 10.0 / pitch);
        const Output output = mix(mixer, length + 100);
        double worst = 0;
        for (std::size_t i = 300; i < length - 300; ++i)
            worst = std::max(worst, std::abs(output[i][0] - wave_at(hertz * pitch, 1.0 * i / mixer_rate)));
        EXPECT_LT(worst, 50) << hertz;  // This is 50 dB under the tone.
        EXPECT_NE(output[length - 2], Frame{}) << hertz;
        EXPECT_EQ(output[length + 1], Frame{}) << hertz;
    }
}

TEST(Mixer, RemovesWhatAHigherPitchTakesOutOfHearing) {
    const std::string file = tone(15'000, 44'100);
    Mixer mixer({file});
    mixer.play({.pitch = 2});
    const Output output = mix(mixer, 2000);
    EXPECT_LT(std::max_element(output.begin() + 100, output.end())->at(0), 50);
}

TEST(Mixer, StopsTheOldestOf32Effects) {
    const std::vector<std::string> files{steady(10'000, 9000), steady(100, 9000)};
    Mixer mixer(views_of(files));
    mixer.play({0});
    for (int i = 0; i < 31; ++i) mixer.play({1});
    EXPECT_EQ(mix(mixer, 10).back()[0], 13'100);
    mixer.play({1});
    EXPECT_EQ(mix(mixer, 10).front()[0], 3200);
}

TEST(Mixer, FadesOneMusicOutAndTheNextIn) {
    const std::vector<std::string> files{steady(8000, 2000), steady(-8000, 2000)};
    Mixer mixer(views_of(files));
    mixer.set_music({0});
    EXPECT_TRUE(mix(mixer, 5000) == level({8000, 8000}, 5000, 5000));
    mixer.set_music({1, 0.5F});
    const Output change = mix(mixer, 3 * fade);
    for (std::size_t i = 0; i < change.size(); ++i)
        ASSERT_NEAR(change[i][0], std::max(4000 - 4000.0 * i / fade, -4000.0), 1) << i;
    mixer.set_music({});
    mix(mixer, fade);
    EXPECT_EQ(mix(mixer, 10), Output(10));
}

TEST(Mixer, PlaysTheSameMusicOnThroughAReplacement) {
    std::vector<std::string> files{Wav{.samples = words({1, 2, 3, 4})}.bytes(), steady(1000, 500)};
    const std::vector<std::string> swapped{files[1], files[0]}, edited{files[1], steady(-300, 5)};
    Mixer mixer(views_of(files), true);
    mixer.set_music({0});
    mixer.play({1});
    EXPECT_EQ(mix(mixer, 2).back()[0], 1002);
    mixer.replace(views_of(swapped), {1});
    files.clear();
    EXPECT_EQ(mix(mixer, 1).back()[0], 3);
    mixer.replace(views_of(edited), {1});
    EXPECT_EQ(mix(mixer, 1).back()[0], -300);
}

TEST(Mixer, ReportsEachBadFileOnce) {
    const std::vector<std::string> files{"MThd", steady(5, 10)};
    Mixer mixer(views_of(files));
    mixer.play({0});
    mixer.set_music({0});
    mixer.play({1});
    EXPECT_EQ(mix(mixer, 20), level({5, 5}, 10, 20));
    EXPECT_EQ(mixer.take_unplayable(), 0U);
    EXPECT_EQ(mixer.take_unplayable(), std::nullopt);
}

class MixedFormats : public testing::Test {
protected:
    const std::vector<std::string> files{sound_file("tune.ogg"), sound_file("tune.flac"), sound_file("low_hum.mp3"),
                                         sound_file("squeak.ogg")};
};

TEST_F(MixedFormats, SoundTheSameEachTimeThatTheyPlay) {
    Mixer mixer(views_of(files));
    for (std::size_t sound = 0; sound < files.size(); ++sound) {
        mixer.play({sound});
        const Output first = mix(mixer, 30'000);
        mixer.replace(views_of(files), {});
        mixer.play({sound});
        while (mix(mixer, 10'000) != Output(10'000)) continue;
        mixer.play({sound});
        EXPECT_TRUE(mix(mixer, 30'000) == first) << sound;
        EXPECT_TRUE(first != Output(30'000)) << sound;
        mixer.replace(views_of(files), {});
    }
}

// The desktop asks for 1024 frames at a time, and a page for 128.
TEST_F(MixedFormats, SoundTheSameInBlocksOfAnySize) {
    const auto play = [&](std::size_t block) {
        Mixer mixer(views_of(files));
        mixer.set_music({0, 0.6F});
        mix(mixer, 15'000, block);
        mixer.set_music({2, 0.6F});
        mixer.play({1, 0.5F, 0.3F, 1.37F});
        return mix(mixer, 25'000, block);
    };
    const Output desktop = play(1024);
    EXPECT_TRUE(play(128) == desktop);
    EXPECT_TRUE(play(22'050) == desktop);
}

TEST_F(MixedFormats, CatchUpWithWhatWasMixedAhead) {
    Mixer live(views_of(files)), ahead(views_of(files));
    live.set_music({0, 0.5F});
    mix(live, 1000);
    live.play({2, 0.5F});
    const Output expected = mix(live, 10'000);

    ahead.set_music({0, 0.5F});
    mix(ahead, 1000);
    Output queued = mix(ahead, 4000);
    ahead.play({2, 0.5F});
    Output added = mix(ahead, 4000, 3000, &Mixer::catch_up);
    for (const Frame& frame : mix(ahead, 6000)) queued.push_back(frame);
    added.resize(queued.size());
    for (std::size_t i = 0; i < queued.size(); ++i) ASSERT_NEAR(queued[i][0] + added[i][0], expected[i][0], 1) << i;
}

}  // namespace
}  // namespace bestiary::test

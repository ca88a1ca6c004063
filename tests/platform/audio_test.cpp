// Tests the desktop's audio device, using SDL's driver that writes samples to a file. tests/audio tests the mixing.
#include "platform/audio.h"

#include <cstring>
#include <thread>

#include <SDL.h>
#include <gmock/gmock.h>

#include "core/files.h"
#include "support/art.h"
#include "support/regex.h"
#include "support/system.h"
#include "support/wav.h"

namespace bestiary::test {

using namespace platform;

namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using Sample = std::array<std::int16_t, 2>;

class Speaker : public testing::Test {
protected:
    void SetUp() override {
        if (!has_posix_files) GTEST_SKIP() << "Windows lets nobody read the file while SDL writes the sound to it";
    }

    void open(std::vector<std::string> given, const char* driver = "disk") {
        SDL_setenv("SDL_AUDIODRIVER", driver, 1);
        SDL_setenv("SDL_DISKAUDIOFILE", (folder / "out").string().c_str(), 1);
        testing::internal::CaptureStderr();
        files = std::move(given);
        std::vector<SoundFile> views;
        views.reserve(files.size());
        for (const std::string& file : files) views.push_back({"noise", file});
        audio = open_audio(views);
        if (std::string_view(driver) == "disk") wait_for([&] { return !output().empty(); });
    }

    // Gives the warnings.
    std::string close() {
        audio.reset();
        return testing::internal::GetCapturedStderr();
    }

    void TearDown() override {
        if (audio) {
            EXPECT_THAT(close(), testing::Not(HasSubstr("warning: ")));
        }
    }

    std::vector<Sample> output() const {
        const Result<std::string> bytes = read_file(folder / "out");
        std::vector<Sample> samples(bytes ? bytes->size() / sizeof(Sample) : 0);
        if (!samples.empty()) std::memcpy(samples.data(), bytes->data(), samples.size() * sizeof(Sample));
        return samples;
    }

    std::ptrdiff_t count(int left, int right) const {
        const std::vector<Sample> all = output();
        return std::count_if(all.begin(), all.end(),
                             [&](Sample sample) { return sample[0] == left && sample[1] == right; });
    }

    std::ptrdiff_t count_between(int low, int high) const {
        const std::vector<Sample> all = output();
        return std::count_if(all.begin(), all.end(),
                             [&](Sample sample) { return sample[0] > low && sample[0] < high; });
    }

    static void wait_for(const std::function<bool()>& holds) {
        const auto deadline = std::chrono::steady_clock::now() + 20s;
        while (!holds() && std::chrono::steady_clock::now() < deadline) std::this_thread::sleep_for(20ms);
        EXPECT_TRUE(holds());
    }

    Folder folder;
    std::vector<std::string> files;
    std::unique_ptr<Audio> audio;
};

TEST_F(Speaker, PlaysAWavOnceWithItsGainAndPan) {
    open({steady(8000, 3000)});
    audio->play({.gain = 0.5F, .pan = -0.5F});
    wait_for([&] { return count(4000, 2000) == 3000; });
    audio->play({.gain = 2});
    wait_for([&] { return count(16'000, 16'000) == 3000; });
    EXPECT_EQ(count_between(0, 20'000), 6000);
}

TEST_F(Speaker, MusicLoopsFollowsItsVolumeAndChangesWithAFade) {
    open({steady(8000, 2000), steady(-8000, 2000)});
    audio->set_music({0});
    wait_for([&] { return count(8000, 8000) > 6000; });
    audio->set_music({0, 0.5F});
    wait_for([&] { return count(4000, 4000) > 0; });
    audio->set_music({1, 0.5F});
    wait_for([&] { return count(-4000, -4000) > 0; });
    EXPECT_GT(count_between(0, 4000), 0);
    EXPECT_GT(count_between(-4000, 0), 0);
    audio->set_music({});
    wait_for([&] { return output().back() == Sample{}; });
}

TEST_F(Speaker, OtherFilesAreTakenAndTheSameMusicPlaysOn) {
    // Its first 1000 samples tell whether it has begun again.
    std::string music = steady(100, 900'000);
    music.replace(44, 2000, steady(7000, 1000).substr(44));
    open({music, steady(1000, 500)});
    audio->set_music({0});
    wait_for([&] { return count(100, 100) > 0; });
    audio->play({1});
    wait_for([&] { return count(1100, 1100) == 500; });

    const std::string effect = steady(2000, 500), other_music = steady(-300, 2000);
    ASSERT_TRUE(audio->replace({{"effect", effect}, {"music", music}}, {1}));
    files.clear();
    audio->play({0});
    wait_for([&] { return count(2100, 2100) == 500; });
    EXPECT_EQ(count_between(6999, 9001), 1000);

    ASSERT_TRUE(audio->replace({{"effect", effect}, {"music", other_music}}, {1}));
    wait_for([&] { return count(-300, -300) > 0; });
    EXPECT_THAT(close(), testing::Not(HasSubstr("warning: ")));
}

TEST_F(Speaker, EachBadFileIsOneWarningAndTheRestPlay) {
    open({"MThd is another format", sound_file("squeak.ogg").substr(0, 300), steady(1, 100, 1), steady(500, 100)});
    for (std::size_t pass = 1; pass <= 2; ++pass) {
        for (std::size_t sound = 0; sound < files.size(); ++sound) audio->play({sound});
        audio->set_music({pass - 1});
        wait_for([&] { return count(500, 500) == static_cast<std::ptrdiff_t>(100 * pass); });
    }
    const std::string said = close();
    int warnings = 0;
    for (std::size_t at = 0; (at = said.find("warning: cannot play the sound \"noise\"", at)) != std::string::npos;
         ++at)
        ++warnings;
    EXPECT_EQ(warnings, 3) << said;
}

TEST_F(Speaker, NoDeviceIsOneWarning) {
    open({steady(1, 100)}, "absent");
    for (int i = 0; i < 1000; ++i) audio->play({});
    audio->set_music({0});
    EXPECT_TRUE(audio->replace({}, {}));
    EXPECT_THAT(close(), matches_regex("warning: there will be no sound[^\n]*\n"));
}

}  // namespace
}  // namespace bestiary::test

// Tests the decoding of each format, and its loop points. sounds/make.py says what the files hold.
#include "audio/stream.h"

#include <bit>
#include <cmath>
#include <numbers>

#include <gmock/gmock.h>

#include "support/wav.h"

namespace bestiary::test {

using namespace audio;

namespace {

using Samples = std::vector<float>;

Samples decode(const std::string& file, bool loops = false, std::size_t frames = 100'000) {
    const std::unique_ptr<SoundStream> stream = SoundStream::open(file, loops);
    Samples samples(2 * frames);
    samples.resize(stream ? 2 * stream->read(samples.data(), frames) : 0);
    return samples;
}

// The left channel, as 16-bit numbers.
std::vector<std::int16_t> left_of(const Samples& samples) {
    std::vector<std::int16_t> left;
    for (std::size_t i = 0; i < samples.size(); i += 2)
        left.push_back(static_cast<std::int16_t>(std::lround(samples[i] * 32'768)));
    return left;
}

// The numbers from `start` to just before `end`, for each pair in turn.
std::vector<std::int16_t> runs(const std::vector<std::pair<int, int>>& parts) {
    std::vector<std::int16_t> all;
    for (auto [start, end] : parts) {
        while (start < end) all.push_back(static_cast<std::int16_t>(start++));
    }
    return all;
}

TEST(SoundStreams, PlayAFileOfNextToNoSamplesOnlyOnce) {
    EXPECT_EQ(left_of(decode(Wav{1, 16, words({5, 6})}.bytes(), true)), (std::vector<std::int16_t>{5, 6}));
}

TEST(SoundStreams, DecodeEachEncodingOfWav) {
    const Wav doubles{3, 64, little_endian(std::bit_cast<std::uint64_t>(0.25), std::bit_cast<std::uint64_t>(-1.0))};
    const Wav floats{3, 32, little_endian(std::bit_cast<std::uint32_t>(0.5F), 0x7FC0'0000, 0x7F80'0000)};
    // Each block of ADPCM has its first samples in its header, and then steps of zero.
    const Wav ima{
        .encoding = 0x11, .bits = 4, .samples = words({500, 0, 0, 0}), .block = 8, .extension = words({2, 9})};
    const Wav microsoft{
        .encoding = 2,
        .bits = 4,
        .samples = '\0' + words({16, 700, 700}) + std::string(25, '\0'),
        .block = 32,
        .extension = words({32, 52, 7, 256, 0, 512, -256, 0, 0, 192, 64, 240, 0, 460, -208, 392, -232})};
    for (const auto& [wav, samples] :
         std::vector<std::pair<Wav, std::vector<std::int16_t>>>{{Wav{1, 8, std::string(1, '\0')}, {-32'768}},
                                                                {Wav{1, 12, words({1600})}, {1600}},
                                                                {Wav{1, 24, std::string("\0\0\1", 3)}, {256}},
                                                                {Wav{1, 32, words({0, -77})}.as_extensible(), {-77}},
                                                                {floats, {16'384, 0, 0}},
                                                                {doubles, {8192, -32'768}},
                                                                {doubles.as_extensible(), {8192, -32'768}},
                                                                {Wav{6, 8, "\xAA"}, {32'256}},
                                                                {Wav{7, 8, "\x80"}, {32'124}},
                                                                {ima, std::vector<std::int16_t>(9, 500)},
                                                                {microsoft, std::vector<std::int16_t>(52, 700)}}) {
        EXPECT_EQ(left_of(decode(wav.bytes())), samples) << wav.encoding << " in " << wav.bits << " bits";
    }
    const std::string mp3 = sound_file("low_hum.mp3");
    EXPECT_EQ(decode(Wav{0x55, 0, mp3}.bytes()), decode(mp3));
}

TEST(SoundStreams, EndBeforeABlockOfAdpcmWithAnUnknownPredictor) {
    const std::string steps = words({16, 700, 700}) + std::string(25, '\0');
    const std::string file = Wav{.encoding = 2, .bits = 4, .samples = '\0' + steps + '\7' + steps, .block = 32}.bytes();
    EXPECT_EQ(left_of(decode(file)), std::vector<std::int16_t>(52, 700));
    EXPECT_TRUE(audio::read_sound_layout(file).value().is_cut_short);
}

TEST(SoundStreams, PlayWavFilesWithWrongHeaders) {
    const Wav wav{.samples = words({1, 2, 3})};
    const std::string right = wav.bytes();
    for (const std::string& file :
         {Wav{.samples = wav.samples, .first_chunk = riff_chunk("JUNK", "odd")}.bytes(),
          Wav{.samples = wav.samples, .block = 4}.bytes(), Wav{.samples = wav.samples, .block = 0}.bytes(),
          std::string(right).replace(4, 4, little_endian(20)), std::string(right).replace(40, 4, little_endian(0)),
          std::string(right).replace(40, 4, little_endian(-1)), std::string(right).replace(40, 4, little_endian(900)),
          riff_chunk("RIFF", "WAVE" + riff_chunk("data", wav.samples) + wav.format_chunk())}) {
        EXPECT_THAT(left_of(decode(file)), testing::ElementsAre(1, 2, 3));
    }
}

TEST(SoundStreams, FollowTheLoopPointsOfAWavFile) {
    const auto play = [](const std::string& loop, bool loops, std::size_t frames) {
        return left_of(decode(Wav{.samples = words(runs({{0, 2000}})), .last_chunk = loop}.bytes(), loops, frames));
    };
    EXPECT_EQ(play(loop_chunk(500, 1499), true, 3500), runs({{0, 1500}, {500, 1500}, {500, 1500}}));
    EXPECT_EQ(play(loop_chunk(500, 1499), false, 3500), runs({{0, 2000}}));
    EXPECT_EQ(play(loop_chunk(500, 1499, 2), true, 5000), runs({{0, 1500}, {500, 2000}, {0, 1500}, {500, 1000}}));
    EXPECT_EQ(play(loop_chunk(500, 9999), true, 3500), runs({{0, 2000}, {500, 2000}}));
    for (const std::string& ignored : {std::string(), loop_chunk(500, 500), loop_chunk(900, 5), loop_chunk(3000, 9999)})
        EXPECT_EQ(play(ignored, true, 4000), runs({{0, 2000}, {0, 2000}}));
}

TEST(SoundStreams, PlayAnIntroOnlyOnce) {
    std::vector<std::int16_t> expected(11'025, 8000);
    expected.resize(60'000, -8000);
    EXPECT_EQ(left_of(decode(sound_file("intro.wav"), true, 60'000)), expected);
}

TEST(SoundStreams, FollowTheLoopCommentsOfOggAndFlacToTheSample) {
    constexpr std::ptrdiff_t part = 2 * 8820;
    for (const char* name : {"tune.ogg", "tune.flac"}) {
        const Samples once = decode(sound_file(name));
        ASSERT_EQ(std::ssize(once), 3 * part) << name;
        EXPECT_NEAR(once[part + 2 * 25], 0.4, 0.02) << name;  // The first crest of the middle part.
        Samples expected(once.begin(), once.begin() + part);
        for (int pass = 0; pass < 4; ++pass) expected.insert(expected.end(), &once[part], &once[2 * part]);
        EXPECT_TRUE(decode(sound_file(name), true, expected.size() / 2) == expected) << name;
    }
}

TEST(SoundStreams, LoopAWholeOggFileWithNoGap) {
    const Samples once = decode(sound_file("squeak.ogg"));
    Samples twice = once;
    twice.insert(twice.end(), once.begin(), once.end());
    ASSERT_GT(once.size(), 1000U);
    EXPECT_TRUE(decode(sound_file("squeak.ogg"), true, once.size()) == twice);
}

TEST(SoundStreams, LeaveOutTheSilenceThatAnMp3EncoderAdds) {
    for (const auto& [name, rate] : {std::pair{"hum.mp3", 44'100U}, {"low_hum.mp3", 22'050U}}) {
        EXPECT_EQ(decode(sound_file(name)).size(), 2 * rate / 5) << name;
        const Samples looped = decode(sound_file(name), true, rate);
        ASSERT_EQ(looped.size(), 2 * rate);
        double worst = 0;
        for (std::size_t i = 0; i < rate; ++i)
            worst = std::max(worst, std::abs(looped[2 * i] - 0.4 * std::sin(2 * std::numbers::pi * 440 * i / rate)));
        EXPECT_LT(worst, 0.03) << name;
    }
}

TEST(SoundStreams, ReadEachFormOfLoopComment) {
    for (const auto& [comments, loop] : std::vector<std::pair<std::vector<std::string_view>, LoopPoints>>{
             {{"TITLE=a", "LOOPSTART=10", "LOOPLENGTH=500"}, {10, 510}},
             {{"loop-end=700", "Loop_Start=10"}, {10, 700}},
             {{"LOOPLENGTH=5", "LOOPEND=700"}, {0, 700}},
             {{"LOOPSTART=0:01.25", "LOOPEND=1:02:03"}, {1250, 3'723'000}},
             {{"LOOPSTART=10"}, {10}},
             {{"LOOPSTART=-1", "LOOPEND=700"}, {}},
             {{"LOOPSTART", "LOOPSTARTS=4", ""}, {}}}) {
        EXPECT_EQ(loop_in_comments(comments, 1000), loop) << comments[0];
    }
}

TEST(SoundStreams, GiveTheBeginningOfAFileThatIsCutShort) {
    for (const char* name : {"tune.ogg", "tune.flac", "hum.mp3"}) {
        const std::string file = sound_file(name);
        const std::size_t whole = decode(file).size();
        std::size_t longest = 0;
        for (std::size_t size = 0; size < file.size(); size += size < 200 ? 1 : file.size() / 20) {
            longest = std::max(longest, decode(file.substr(0, size), false, whole).size());
            decode(file.substr(0, size), true, 1000);
        }
        EXPECT_GT(longest, whole / 3) << name;
        EXPECT_LE(longest, whole) << name;
    }
}

// Each of these would overflow a buffer of stb_vorbis, or take gigabytes or minutes.
// A fuzzer made damaged.flac from tune.flac. Seeking to its loop's start ends inside a frame that cannot be decoded.
TEST(SoundStreams, KeepPlayingAfterASeekIntoADamagedFrame) {
    EXPECT_EQ(decode(sound_file("damaged.flac"), true, 12'000).size(), 24'000U);
}

TEST(SoundStreams, RefuseHostileFiles) {
    const std::string ogg = sound_file("tune.ogg");
    const std::size_t vendor_length = ogg.find("\3vorbis") + 7, first_codebook = ogg.find("BCV") + 3;
    const std::size_t comment_count = vendor_length + 4 + static_cast<std::size_t>(ogg[vendor_length]);
    for (const std::size_t offset : {vendor_length, comment_count, comment_count + 4}) {
        for (const int number : {0x7FFF'FFFA, 0x2000'0001, 0x0800'0000})
            EXPECT_FALSE(SoundStream::open(std::string(ogg).replace(offset, 4, little_endian(number)), true));
    }
    EXPECT_FALSE(SoundStream::open(std::string(ogg).replace(first_codebook, 5, 5, '\xFF'), true));

    std::string false_packets = "\xFF\xFB\x90\x04";
    while (false_packets.size() < 4'000'000) false_packets += std::string("\xFF\xFB\0\0\xFF\xFD\0\0", 8);
    EXPECT_LE(decode(false_packets).size(), 2 * 1152U);
    EXPECT_LT(read_sound_layout(false_packets)->data.size(), 1000U);

    for (const Wav& wav : {Wav{.rate = 1}, Wav{.rate = 4'000'000}, Wav{.channels = 0}, Wav{.channels = 60}})
        EXPECT_FALSE(SoundStream::open(wav.bytes(), true));
    EXPECT_TRUE(decode(steady(0, 0), true).empty());
}

}  // namespace
}  // namespace bestiary::test

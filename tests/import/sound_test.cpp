// Tests the checking and conversion of sound files.
#include <bit>

#include <gmock/gmock.h>

#include "core/files.h"
#include "model/bundle/bytes.h"
#include "model/game.h"
#include "support/stage.h"

namespace bestiary::test {

using namespace model;

namespace {

using testing::EndsWith;
using testing::HasSubstr;

template <typename... Numbers>
std::string packed(const Numbers&... numbers) {
    bundle::Writer writer;
    writer(numbers...);
    return std::string(writer.bytes());
}

std::string riff_chunk(const std::string& type, const std::string& bytes) {
    return type + packed(bytes) + std::string(bytes.size() % 2, '\0');
}

struct Wav {
    std::uint16_t encoding = 1;
    std::uint16_t bits = 16;
    std::string samples = std::string(240, '\1');
    std::uint16_t channels = 1;
    std::uint16_t block = channels * ((bits + 7) / 8);
    std::string extension;
    std::uint32_t rate = 22'050;
    std::string first_chunk;

    std::string bytes() const {
        const std::string format = packed(encoding, channels, rate, rate * block, block, bits) + extension;
        return riff_chunk("RIFF", "WAVE" + first_chunk + riff_chunk("fmt ", format) + riff_chunk("data", samples));
    }

    Wav as_extensible() const {
        Wav wav = *this;
        wav.encoding = 0xFFFE;
        wav.extension = packed(std::uint16_t{22}, bits, std::uint32_t{4}, std::uint32_t{encoding},
                               std::uint32_t{0x0010'0000}, std::uint64_t{0x719B'3800'AA00'0080});
        return wav;
    }
};

std::string words(const std::vector<std::int16_t>& numbers) {
    std::string bytes;
    for (const std::int16_t number : numbers) bytes += packed(number);
    return bytes;
}

std::string vorbis_squeak() { return read_file(SOURCE_DIR "/tests/platform/sounds/squeak.ogg").or_exit(); }

Draft game_with_sound(const std::string& file) { return Draft().game("").file("sounds/a.wav", file); }
std::string baked_sound(const std::string& file) {
    return game_of(game_with_sound(file).content()).package.sounds.at(0).file;
}

TEST(SoundFiles, ThatEveryPlayerDecodesAreLeftAsTheyAre) {
    std::string piped = Wav().bytes();
    piped.replace(40, 4, 4, '\xFF');
    std::vector<std::string> files{piped, vorbis_squeak(), vorbis_squeak() + "TAG" + std::string(125, ' ')};
    for (const Wav& wav : {Wav{1, 8}, Wav{1, 16}, Wav{1, 24}, Wav{1, 32}, Wav{3, 32}, Wav{6, 8}, Wav{7, 8}})
        files.insert(files.end(), {wav.bytes(), wav.as_extensible().bytes()});
    for (const std::string& file : files) {
        EXPECT_EQ(game_with_sound(file).errors(), "");
        EXPECT_EQ(baked_sound(file), file);
    }
}

TEST(SoundFiles, InAnotherEncodingAreConvertedAndNamed) {
    const Wav doubles{3, 64, packed(std::bit_cast<std::uint64_t>(0.25), std::bit_cast<std::uint64_t>(-3.0))};
    // Each block has its first samples in its header, and then steps of zero.
    const Wav ima{
        .encoding = 0x11, .bits = 4, .samples = words({500, 0, 0, 0}), .block = 8, .extension = words({2, 9})};
    const Wav microsoft{
        .encoding = 2,
        .bits = 4,
        .samples = '\0' + words({16, 700, 700}) + std::string(25, '\0'),
        .block = 32,
        .extension = words({32, 52, 7, 256, 0, 512, -256, 0, 0, 192, 64, 240, 0, 460, -208, 392, -232})};
    for (const auto& [wav, samples, cause] : std::vector<std::tuple<Wav, std::vector<std::int16_t>, std::string>>{
             {doubles, {8192, -32'768}, "64-bit floating-point samples, which browsers cannot decode"},
             {doubles.as_extensible(), {8192, -32'768}, "64-bit floating-point"},
             {Wav{1, 12, words({1600})}, {1600}, "12-bit PCM samples, which the desktop cannot decode"},
             {ima, std::vector<std::int16_t>(9, 500), "IMA ADPCM"},
             {microsoft, std::vector<std::int16_t>(52, 700), "Microsoft ADPCM"}}) {
        EXPECT_THAT(game_with_sound(wav.bytes()).errors(), HasSubstr("warning: \"sounds/a.wav\" holds " + cause));
        EXPECT_EQ(baked_sound(wav.bytes()), Wav{.samples = words(samples)}.bytes()) << cause;
    }
}

TEST(SoundFiles, WithAHeaderThatOnePlayerCannotReadAreCorrected) {
    const std::string right = Wav().bytes();
    for (const auto& [file, cause] : std::vector<std::pair<std::string, std::string>>{
             {Wav{.first_chunk = riff_chunk("JUNK", "odd")}.bytes(), "odd length"},
             {std::string(right).replace(32, 1, "\4"), "wrong block size"},
             {std::string(right).replace(4, 4, packed(20)), "wrong length"},
             {std::string(right).replace(40, 4, packed(0)), "no length"}}) {
        EXPECT_THAT(game_with_sound(file).errors(), HasSubstr(cause));
        EXPECT_EQ(baked_sound(file), right) << cause;
    }
}

TEST(SoundFiles, ThatCannotBePlayedWholeAreWarningsWithTheirCause) {
    const std::string vorbis = vorbis_squeak();
    for (const auto& [file, cause] : std::vector<std::pair<std::string, std::string>>{
             {riff_chunk("RIFF", "WAVEjunk"), "is empty"},
             {Wav{.samples = ""}.bytes(), "has no samples"},
             {Wav().bytes().substr(0, 30), "is cut short or damaged in its header"},
             {Wav().bytes().substr(0, 40), "is cut short before its samples"},
             {Wav().bytes().substr(0, 84), "is cut short by 200 bytes"},
             {Wav{.encoding = 0x161}.bytes(), "holds samples of the WAV format 0x0161 that cannot be decoded"},
             {Wav{.channels = 10}.bytes(), "has 10 channels"},
             {Wav{.rate = 2000}.bytes(), "has 2000 samples a second"},
             {Wav{.bits = 8, .samples = std::string(3'700'000, '\1'), .rate = 3000}.bytes(),
              "may last over 20 minutes"},
             {vorbis.substr(0, 300), "is cut short"},
             {vorbis.substr(0, vorbis.size() - 1), "is cut short"},
             {std::string(vorbis).replace(1000, 4, "oops"), "is damaged at byte 58"},
             {std::string(vorbis).replace(vorbis.size() - 9, 4, "oops"), "is damaged"},
             {vorbis + vorbis, "holds several streams"}}) {
        EXPECT_THAT(game_with_sound(file).errors(), HasSubstr("warning: \"sounds/a.wav\" " + cause));
        EXPECT_EQ(baked_sound(file), file) << cause;
    }
}

TEST(SoundFiles, OfAnotherFormatAreErrorsThatNameIt) {
    const std::string ogg_page = "OggS" + std::string(24, '\0');
    for (const auto& [file, format] :
         std::vector<std::pair<std::string, std::string>>{{"", "an empty file"},
                                                          {"ID3\4", "an MP3 file"},
                                                          {"\xFF\xFB\x90", "an MP3 file"},
                                                          {ogg_page + "OpusHead", "Opus in an Ogg file"},
                                                          {ogg_page + "\177FLAC", "FLAC in an Ogg file"}}) {
        EXPECT_THAT(game_with_sound(file).errors(), EndsWith("Ogg Vorbis, but " + format + "; save it as one\n"));
        EXPECT_FALSE(bestiary::bake(game_with_sound(file).source()));
    }
}

}  // namespace
}  // namespace bestiary::test

// Tests what the baker says about sound files. tests/audio tests that they play.
#include <gmock/gmock.h>

#include "model/game.h"
#include "support/stage.h"
#include "support/wav.h"

namespace bestiary::test {

using namespace model;

namespace {

using testing::EndsWith;
using testing::HasSubstr;

Draft game_with_sound(const std::string& file) { return Draft().game("").file("sounds/a.wav", file); }
std::string baked_sound(const Draft& draft) { return game_of(draft.content()).package.sounds.at(0).file; }

TEST(SoundFiles, ThatPlayWholeAreStoredAsTheyAre) {
    const std::string id3v1 = "TAG" + std::string(125, ' ');
    std::vector<std::string> files{Wav().bytes().replace(40, 4, 4, '\xFF'), Wav().bytes().replace(40, 4, 4, '\0'),
                                   Wav{.first_chunk = riff_chunk("JUNK", "odd")}.bytes()};
    for (const char* name : {"squeak.ogg", "tune.ogg", "tune.flac", "hum.mp3", "low_hum.mp3", "intro.wav"})
        files.insert(files.end(), {sound_file(name), sound_file(name) + id3v1});
    for (const Wav& wav : {Wav{1, 8}, Wav{1, 12}, Wav{1, 24}, Wav{3, 32}, Wav{3, 64}, Wav{6, 8}, Wav{7, 8}})
        files.insert(files.end(), {wav.bytes(), wav.as_extensible().bytes()});
    for (const std::string& file : files) {
        EXPECT_EQ(game_with_sound(file).errors(), "");
        EXPECT_EQ(baked_sound(game_with_sound(file)), file);
    }
}

TEST(SoundFiles, InMp3OrFlacGiveWayToAWavOrOggOfTheSameName) {
    Draft draft = Draft().game("music = 'a'");
    for (const auto& [extension, name] : {std::pair{"MP3", "hum.mp3"}, {"flac", "tune.flac"}, {"ogg", "tune.ogg"}}) {
        draft.file(std::string("sounds/a.") + extension, sound_file(name));
        EXPECT_EQ(baked_sound(draft), sound_file(name));
    }
    EXPECT_THAT(draft.errors(), HasSubstr(R"(a.MP3: warning: this file is not used, because "sounds/a.ogg" has)"));
    EXPECT_THAT(draft.file("sounds/a.wav", Wav().bytes()).errors(), HasSubstr("has the same name; keep one"));
}

TEST(SoundFiles, ThatCannotBePlayedWholeAreWarningsWithTheirCause) {
    const std::string vorbis = sound_file("squeak.ogg"), flac = sound_file("tune.flac"), mp3 = sound_file("hum.mp3");
    const std::size_t late_packet = mp3.find("\xFF\xFB", 2000);
    for (const auto& [file, cause] : std::vector<std::pair<std::string, std::string>>{
             {riff_chunk("RIFF", "WAVEjunk"), "is cut short"},
             {Wav{.samples = ""}.bytes(), "has no samples"},
             {Wav().bytes().substr(0, 30), "is cut short"},
             {Wav().bytes().substr(0, 84), "is cut short"},
             {Wav{.encoding = 0x161}.bytes(), "holds samples of the WAV format 0x0161, which cannot be decoded"},
             {Wav{.channels = 0}.bytes(), "is damaged, and cannot be decoded"},
             {Wav{.channels = 10}.bytes(), "has 10 channels"},
             {Wav{.rate = 500}.bytes(), "has 500 samples a second"},
             {Wav{.last_chunk = loop_chunk(5000, 9000)}.bytes(),
              "has a loop from sample 5000 to 9001, which is ignored"},
             {vorbis.substr(0, 300), "is cut short"},
             {vorbis.substr(0, vorbis.size() - 1), "is cut short"},
             {std::string(vorbis).replace(1000, 4, "oops"), "is damaged at byte 58"},
             {std::string(vorbis).replace(vorbis.size() - 9, 4, "oops"), "is damaged"},
             {vorbis + vorbis, "holds several streams"},
             {flac.substr(0, 50), "is cut short"},
             {flac.substr(0, flac.size() - 100), "is cut short"},
             {mp3.substr(0, late_packet), "is cut short"},
             {mp3.substr(0, late_packet + 9), "is cut short"},
             {std::string(mp3).replace(late_packet, 4, "oops"), "is damaged at byte " + std::to_string(late_packet)}}) {
        EXPECT_THAT(game_with_sound(file).errors(), HasSubstr("warning: \"sounds/a.wav\" " + cause));
        EXPECT_EQ(baked_sound(game_with_sound(file)), file) << cause;
    }
}

TEST(SoundFiles, OfAnotherFormatAreErrorsThatNameIt) {
    const std::string ogg_page = "OggS" + std::string(24, '\0');
    for (const auto& [file, format] :
         std::vector<std::pair<std::string, std::string>>{{"", "an empty file"},
                                                          {"ID3\4", "an ID3 tag with no MP3 sound after it"},
                                                          {"FORM", "an AIFF file"},
                                                          {ogg_page + "OpusHead", "Opus in an Ogg file"},
                                                          {ogg_page + "\177FLAC", "FLAC in an Ogg file"}}) {
        EXPECT_THAT(game_with_sound(file).errors(),
                    EndsWith("MP3 or FLAC, but " + format + "; save it as one of those\n"));
        EXPECT_FALSE(bestiary::bake(game_with_sound(file).source()));
    }
}

}  // namespace
}  // namespace bestiary::test

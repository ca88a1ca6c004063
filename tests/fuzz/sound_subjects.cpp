// Sound files, as the baker checks them and as the mixer plays them.
#include "audio/mixer.h"
#include "fuzz/subjects.h"
#include "import/sound/sound_check.h"
#include "support/wav.h"

namespace bestiary::fuzz {
namespace {

// The mixer gets the file even if the check finds a fault, as it does in a game.
bool becomes_a_sound(const std::string& input) {
    constexpr std::size_t frames = 20'000;  // Enough to pass the end of each seed's loop.
    audio::Mixer mixer({input});
    mixer.set_music({0});
    mixer.play({.pitch = 1.5F});
    std::vector<float> samples(2 * frames);
    mixer.mix(samples.data(), frames);
    return importers::is_sound_file(input) && importers::check_sound(input).empty();
}

Inputs sound_seeds() {
    using test::Wav;
    const Wav looping{.samples = std::string(2000, '\1'), .last_chunk = test::loop_chunk(100, 900, 2)};
    const Wav microsoft{.encoding = 2, .bits = 4, .samples = std::string(64, '\1'), .block = 32};
    const Wav ima{.encoding = 0x11, .bits = 4, .samples = std::string(64, '\1'), .channels = 2, .block = 32};
    Inputs seeds{looping.bytes(), microsoft.bytes(), ima.bytes(),
                 Wav{.bits = 24, .channels = 5}.as_extensible().bytes()};
    for (const char* name : {"tune.ogg", "squeak.ogg", "tune.flac", "hum.mp3", "low_hum.mp3"})
        seeds.push_back(test::sound_file(name));
    return seeds;
}

}  // namespace

std::vector<Subject> sound_subjects() { return {{"sounds", false, sound_seeds, becomes_a_sound}}; }

}  // namespace bestiary::fuzz

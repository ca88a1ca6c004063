// The mixer as a WebAssembly module of its own, which a web page can run on its audio thread. `WasmMixer` in
// platform/web/page/sound_output.js calls these functions. Each instance of the module has one mixer. The mixer and its
// files are freed only when the page drops the instance.
#include <cstdlib>

#include "audio/mixer.h"

namespace {

bestiary::audio::Mixer* module_mixer = nullptr;
std::vector<float> module_samples;

}  // namespace

extern "C" {

// Call it once, before any other function.
void mixer_open(std::size_t sounds) {
    module_mixer = new bestiary::audio::Mixer(std::vector<std::string_view>(sounds));
}

// Returns a buffer of `size` bytes. Copy a file into it, and pass it to `mixer_add_file`.
void* mixer_allocate(std::size_t size) { return std::malloc(size); }

void mixer_add_file(std::size_t sound, const char* bytes, std::size_t size) {
    module_mixer->add_late_file(sound, {bytes, size});
}

void mixer_play(std::size_t sound, float gain, float pan, float pitch) {
    module_mixer->play({sound, gain, pan, pitch});
}

// A `sound` of -1 stops the music.
void mixer_set_music(int sound, float volume) {
    module_mixer->set_music({sound < 0 ? std::nullopt : std::optional<std::size_t>(sound), volume});
}

// Returns pairs of left and right samples, which are valid until the next call.
const float* mixer_mix(std::size_t frames, bool only_new_sounds) {
    module_samples.resize(2 * frames);
    if (only_new_sounds) {
        module_mixer->catch_up(module_samples.data(), frames);
    } else {
        module_mixer->mix(module_samples.data(), frames);
    }
    return module_samples.data();
}

// Returns the index of a file that could not be played and has not been reported yet, or -1 if there is none.
int mixer_take_unplayable() {
    const std::optional<std::size_t> sound = module_mixer->take_unplayable();
    return sound ? static_cast<int>(*sound) : -1;
}
}

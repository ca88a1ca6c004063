#include "platform/sdl/mixer.h"

#include <algorithm>
#include <climits>
#include <cmath>
#include <utility>

#include <SDL.h>
#include <bestiary/error.h>

namespace bestiary::platform {
namespace {

constexpr int sample_rate = 44'100;
constexpr int buffer_samples = 1024;
constexpr int fade_ms = 250;
// Effects are decoded whole, and kept. Music streams, so it has no such limits.
constexpr double max_effect_seconds = 300;
constexpr std::size_t max_decoded_bytes = std::size_t{256} << 20;

void warn(const std::string& message) { print({{.message = message, .warning = true}}); }

// Silences ALSA's error messages, which fill the terminal when there is no sound card.
void silence_alsa() {
    using Handler = void (*)(const char*, int, const char*, int, const char*, ...);
    static void* const library = SDL_LoadObject("libasound.so.2");
    void* set_handler = library != nullptr ? SDL_LoadFunction(library, "snd_lib_error_set_handler") : nullptr;
    struct Silence {
        static void ignore(const char*, int, const char*, int, const char*, ...) {}
    };
    if (set_handler != nullptr) reinterpret_cast<int (*)(Handler)>(set_handler)(Silence::ignore);
}

SDL_RWops* stream_of(std::string_view bytes) {
    return SDL_RWFromConstMem(bytes.data(), static_cast<int>(bytes.size()));
}

// Scales the left and right samples. SDL2_mixer's own volume and panning cannot make a sound louder than it was
// recorded.
void apply_gains(int /*channel*/, void* stream, int bytes, void* gains) {
    auto* samples = static_cast<std::int16_t*>(stream);
    for (int i = 0; i < bytes / 2; ++i) {
        const float scaled = samples[i] * static_cast<const float*>(gains)[i % 2];
        samples[i] = static_cast<std::int16_t>(std::clamp<float>(scaled, INT16_MIN, INT16_MAX));
    }
}

}  // namespace

Mixer::Mixer(std::vector<SoundFile> files) : files_(std::move(files)), sounds_(files_.size()) {
    silence_alsa();
    initialised_ = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0;
    open_ = initialised_ && Mix_OpenAudioDevice(sample_rate, AUDIO_S16SYS, 2, buffer_samples, nullptr, 0) == 0;
    if (open_) {
        Mix_AllocateChannels(static_cast<int>(channels_.size()));
    } else {
        warn(std::string("there will be no sound, because no audio device opens: ") + SDL_GetError());
    }
}

Mixer::~Mixer() {
    if (open_) {
        Mix_HaltMusic();  // Freeing it would wait for a fade.
        stream_.reset();
        sounds_.clear();
        Mix_CloseAudio();
        Mix_Quit();
    }
    if (initialised_) SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

void Mixer::play(const Cue& cue) {
    Mix_Chunk* chunk = decoded(cue.sound);
    if (chunk == nullptr) return;
    const int number = free_channel();
    // Halting the channel also removes its effect, so the device's thread no longer reads the gains that are about to
    // change.
    Mix_HaltChannel(number);
    Mix_UnregisterAllEffects(number);
    Channel& channel = channels_[static_cast<std::size_t>(number)];
    channel = {{cue.gain * std::min(1.0F, 1 - cue.pan), cue.gain * std::min(1.0F, 1 + cue.pan)}, ++started_};
    Mix_RegisterEffect(number, apply_gains, nullptr, channel.gains.data());
    Mix_PlayChannel(number, chunk, 0);
}

int Mixer::free_channel() const {
    std::size_t oldest = 0;
    for (std::size_t i = 0; i < channels_.size(); ++i) {
        if (Mix_Playing(static_cast<int>(i)) == 0) return static_cast<int>(i);
        if (channels_[i].started < channels_[oldest].started) oldest = i;
    }
    return static_cast<int>(oldest);
}

Mix_Chunk* Mixer::decoded(std::size_t sound) {
    auto& chunk = sounds_[sound].chunk;
    const std::optional<SoundProbe> probed = chunk ? std::nullopt : probe(sound);
    if (!probed) return chunk.get();
    if (probed->max_seconds > max_effect_seconds) {
        mark_unplayable(sound, "it may pass the limit of 5 minutes, which only music can");
    } else if (decoded_bytes_ > max_decoded_bytes) {
        mark_unplayable(sound, "the sounds pass the limit of 256 MiB together, when decoded");
    } else {
        chunk.reset(Mix_LoadWAV_RW(stream_of(files_[sound].bytes), 1));
        if (!chunk) mark_unplayable(sound, SDL_GetError());
        decoded_bytes_ += chunk ? chunk->alen : 0;
    }
    return chunk.get();
}

bool Mixer::update_music(const Music& music) {
    Mix_VolumeMusic(static_cast<int>(std::lround(music.volume * MIX_MAX_VOLUME)));
    if (music.sound == streamed_ && !fading_out_) return true;
    if (Mix_PlayingMusic() != 0) {
        if (!std::exchange(fading_out_, true)) Mix_FadeOutMusic(fade_ms);
        return false;
    }
    stream_.reset();
    streamed_ = music.sound;
    // Music fades in only after other music. After silence it starts at full volume, so that its first note is heard.
    if (music.sound) start_music(*music.sound, fading_out_);
    fading_out_ = false;
    return true;
}

void Mixer::replace(std::vector<SoundFile> files, const Music& music) {
    if (!open_) return;
    files_ = std::move(files);
    sounds_ = std::vector<Decoded>(files_.size());  // Freeing a chunk halts its channels.
    decoded_bytes_ = 0;
    if (stream_ && music.sound && files_[*music.sound].bytes == streamed_bytes_) {
        streamed_ = music.sound;
        return;
    }
    Mix_HaltMusic();
    stream_.reset();
    streamed_.reset();
    fading_out_ = false;
}

void Mixer::start_music(std::size_t sound, bool fades_in) {
    const std::optional<SoundProbe> probed = probe(sound);
    if (!probed) return;
    const Mix_MusicType type = probed->format == SoundProbe::Format::wav ? MUS_WAV : MUS_OGG;
    streamed_bytes_ = files_[sound].bytes;
    stream_.reset(Mix_LoadMUSType_RW(stream_of(streamed_bytes_), type, 1));
    if (!stream_ || Mix_FadeInMusic(stream_.get(), -1, fades_in ? fade_ms : 0) != 0)
        mark_unplayable(sound, SDL_GetError());
}

std::optional<SoundProbe> Mixer::probe(std::size_t sound) {
    if (sounds_[sound].is_unplayable) return std::nullopt;
    const std::string_view bytes = files_[sound].bytes;
    const std::optional<SoundProbe> probed = bytes.size() <= INT_MAX ? probe_sound(bytes) : std::nullopt;
    if (!probed) mark_unplayable(sound, "it is damaged, or is neither WAV nor Ogg Vorbis");
    return probed;
}

void Mixer::mark_unplayable(std::size_t sound, const char* why) {
    sounds_[sound].is_unplayable = true;
    warn("cannot play the sound \"" + std::string(files_[sound].name) + "\": " + why);
}

}  // namespace bestiary::platform

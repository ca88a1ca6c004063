// Implements Audio with SDL2_mixer. Opening a device can take a second and decoding a sound some milliseconds, so a
// background thread owns the Mixer, and the game's thread only queues requests.
#include "platform/audio.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <climits>
#include <cmath>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <future>
#include <mutex>
#include <string>
#include <thread>
#include <utility>

#include <SDL.h>
#include <SDL_mixer.h>
#include <bestiary/error.h>

#include "core/sound_probe.h"
#include "platform/sdl/owned.h"

namespace bestiary::platform {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

// A sound that has been queued for longer is dropped, so that those requested while the device opened do not all play
// at once.
constexpr auto max_wait = 200ms;
constexpr std::size_t max_queued = 64;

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

// Wraps SDL2_mixer's device, sound channels and music stream. These calls can be slow, and must all come from one
// thread.
class Mixer {
public:
    explicit Mixer(std::vector<SoundFile> files) : files_(std::move(files)), sounds_(files_.size()) {
        silence_alsa();
        initialised_ = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0;
        open_ = initialised_ && Mix_OpenAudioDevice(sample_rate, AUDIO_S16SYS, 2, buffer_samples, nullptr, 0) == 0;
        if (open_) {
            Mix_AllocateChannels(static_cast<int>(channels_.size()));
        } else {
            warn(std::string("there will be no sound, because no audio device opens: ") + SDL_GetError());
        }
    }

    Mixer(const Mixer&) = delete;
    Mixer& operator=(const Mixer&) = delete;

    ~Mixer() {
        if (open_) {
            Mix_HaltMusic();  // Freeing it would wait for a fade.
            stream_.reset();
            sounds_.clear();
            Mix_CloseAudio();
            Mix_Quit();
        }
        if (initialised_) SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }

    bool is_open() const { return open_; }

    void play(const Cue& cue) {
        Mix_Chunk* chunk = decoded(cue.sound);
        if (chunk == nullptr) return;
        const int number = free_channel();
        // Halting the channel also removes its effect, so the device's thread no longer reads the gains that are about
        // to change.
        Mix_HaltChannel(number);
        Mix_UnregisterAllEffects(number);
        Channel& channel = channels_[static_cast<std::size_t>(number)];
        channel = {{cue.gain * std::min(1.0F, 1 - cue.pan), cue.gain * std::min(1.0F, 1 + cue.pan)}, ++started_};
        Mix_RegisterEffect(number, apply_gains, nullptr, channel.gains.data());
        Mix_PlayChannel(number, chunk, 0);
    }

    // Moves toward playing this music. Returns false while the old music is still fading out, and must then be called
    // again soon.
    bool update_music(const Music& music) {
        Mix_VolumeMusic(static_cast<int>(std::lround(music.volume * MIX_MAX_VOLUME)));
        if (music.sound == streamed_ && !fading_out_) return true;
        if (Mix_PlayingMusic() != 0) {
            if (!std::exchange(fading_out_, true)) Mix_FadeOutMusic(fade_ms);
            return false;
        }
        stream_.reset();
        streamed_ = music.sound;
        // Music fades in only after other music. After silence it starts at full volume, so that its first note is
        // heard.
        if (music.sound) start_music(*music.sound, fading_out_);
        fading_out_ = false;
        return true;
    }

    // Switches to other files. The music keeps playing if its bytes are unchanged.
    void replace(std::vector<SoundFile> files, const Music& music) {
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

private:
    struct Decoded {
        Owned<Mix_Chunk, Mix_FreeChunk> chunk;
        bool is_unplayable = false;  // The file cannot be played, and a warning has been printed.
    };

    struct Channel {
        std::array<float, 2> gains{};  // Left, right.
        std::uint64_t started = 0;     // The value of `started_` when this channel's sound began.
    };

    // Decodes a sound on first use. Returns null if it cannot be played.
    Mix_Chunk* decoded(std::size_t sound) {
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

    // Returns an idle channel or, if there is none, the one with the oldest sound.
    int free_channel() const {
        std::size_t oldest = 0;
        for (std::size_t i = 0; i < channels_.size(); ++i) {
            if (Mix_Playing(static_cast<int>(i)) == 0) return static_cast<int>(i);
            if (channels_[i].started < channels_[oldest].started) oldest = i;
        }
        return static_cast<int>(oldest);
    }

    void start_music(std::size_t sound, bool fades_in) {
        const std::optional<SoundProbe> probed = probe(sound);
        if (!probed) return;
        const Mix_MusicType type = probed->format == SoundProbe::Format::wav ? MUS_WAV : MUS_OGG;
        streamed_bytes_ = files_[sound].bytes;
        stream_.reset(Mix_LoadMUSType_RW(stream_of(streamed_bytes_), type, 1));
        if (!stream_ || Mix_FadeInMusic(stream_.get(), -1, fades_in ? fade_ms : 0) != 0)
            mark_unplayable(sound, SDL_GetError());
    }

    std::optional<SoundProbe> probe(std::size_t sound) {
        if (sounds_[sound].is_unplayable) return std::nullopt;
        const std::string_view bytes = files_[sound].bytes;
        const std::optional<SoundProbe> probed = bytes.size() <= INT_MAX ? probe_sound(bytes) : std::nullopt;
        if (!probed) mark_unplayable(sound, "it is damaged, or is neither WAV nor Ogg Vorbis");
        return probed;
    }

    void mark_unplayable(std::size_t sound, const char* why) {
        sounds_[sound].is_unplayable = true;
        warn("cannot play the sound \"" + std::string(files_[sound].name) + "\": " + why);
    }

    std::vector<SoundFile> files_;
    bool initialised_ = false;
    bool open_ = false;
    std::vector<Decoded> sounds_;
    std::size_t decoded_bytes_ = 0;
    std::array<Channel, 32> channels_;
    std::uint64_t started_ = 0;   // How many sounds have been started.
    std::string streamed_bytes_;  // A copy of the music's file, so that it can play on through `replace`.
    Owned<Mix_Music, Mix_FreeMusic> stream_;
    std::optional<std::size_t> streamed_;
    bool fading_out_ = false;
};

class SdlAudio final : public Audio {
public:
    explicit SdlAudio(std::vector<SoundFile> files) : thread_(&SdlAudio::serve, this, std::move(files)) {}

    ~SdlAudio() override {
        request([&] { closing_ = true; });
        thread_.join();
    }

    void play(const Cue& cue) override {
        request([&] {
            if (queue_.size() == max_queued) queue_.pop_front();
            queue_.push_back({cue, Clock::now()});
        });
    }

    void set_music(const Music& music) override {
        request([&] { music_ = music; });
    }

    bool replace(const std::vector<SoundFile>& files, const Music& music) override {
        std::future<void> taken;
        request([&] {
            queue_.clear();
            music_ = music;
            taken = replacement_.emplace(Replacement{files}).taken.get_future();
        });
        taken.wait();
        return true;
    }

private:
    struct Replacement {
        std::vector<SoundFile> files;
        std::promise<void> taken;
    };

    struct QueuedCue {
        Cue cue;
        Clock::time_point since;
    };

    // Changes the shared state under the lock, and wakes the audio thread.
    template <typename Change>
    void request(Change change) {
        const std::scoped_lock lock(mutex_);
        change();
        has_request_ = true;
        wake_.notify_one();
    }

    // The audio thread's loop. It polls every 10 ms while music is fading out, and otherwise sleeps until there is a
    // request.
    void serve(std::vector<SoundFile> files) {
        Mixer mixer(std::move(files));
        std::deque<QueuedCue> cues;
        for (bool settled = true;; cues.clear()) {
            std::unique_lock lock(mutex_);
            wake_.wait_for(lock, settled ? 60'000ms : 10ms, [&] { return has_request_; });
            if (closing_) return;
            has_request_ = false;
            cues.swap(queue_);
            const Music music = music_;
            std::optional<Replacement> replacement = std::exchange(replacement_, std::nullopt);
            lock.unlock();

            if (replacement) {
                mixer.replace(std::move(replacement->files), music);
                replacement->taken.set_value();
            }
            if (!mixer.is_open()) continue;
            const Clock::time_point now = Clock::now();
            for (const auto& [cue, since] : cues) {
                if (now - since < max_wait) mixer.play(cue);
            }
            settled = mixer.update_music(music);
        }
    }

    std::mutex mutex_;
    std::condition_variable wake_;
    std::deque<QueuedCue> queue_;
    Music music_;
    std::optional<Replacement> replacement_;
    bool has_request_ = false;
    bool closing_ = false;
    std::thread thread_;  // Declared last, because the thread uses all the other members.
};

}  // namespace

std::unique_ptr<Audio> open_audio(std::vector<SoundFile> files) { return std::make_unique<SdlAudio>(std::move(files)); }

}  // namespace bestiary::platform

// Implements Audio with an SDL audio device. The mixer runs on the device's thread, and the game's thread only queues
// requests, so neither waits for the other's work.
#include "platform/audio.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <future>
#include <mutex>
#include <string>
#include <thread>
#include <utility>

#include <SDL.h>
#include <bestiary/error.h>

namespace bestiary::platform {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

// A sound that has been queued for longer is dropped, so that those requested while the device opened do not all play
// at once.
constexpr auto max_wait = 200ms;
constexpr std::size_t max_queued = 64;
constexpr int buffer_frames = 1024;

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

std::vector<std::string_view> bytes_of(const std::vector<SoundFile>& files) {
    std::vector<std::string_view> bytes;
    for (const SoundFile& file : files) bytes.push_back(file.bytes);
    return bytes;
}

class SdlAudio final : public Audio {
public:
    explicit SdlAudio(std::vector<SoundFile> files)
        : files_(std::move(files)), mixer_(bytes_of(files_), true), opener_(&SdlAudio::open_device, this) {}

    ~SdlAudio() override {
        is_closing_.set_value();
        opener_.join();
    }

    void play(const Cue& cue) override {
        const std::scoped_lock lock(requests_mutex_);
        if (queue_.size() == max_queued) queue_.erase(queue_.begin());
        queue_.push_back({cue, Clock::now()});
    }

    void set_music(const Music& music) override {
        const std::scoped_lock lock(requests_mutex_);
        music_ = music;
    }

    bool replace(const std::vector<SoundFile>& files, const Music& music) override {
        const std::scoped_lock lock(mixer_mutex_, requests_mutex_);
        queue_.clear();
        music_ = music;
        files_ = files;
        mixer_.replace(bytes_of(files), music);
        return true;
    }

private:
    struct QueuedCue {
        Cue cue;
        Clock::time_point since;
    };

    // Opening a device can take a second, so it has its own thread. That thread closes the device too, because on
    // Windows the device belongs to the thread that initialised it.
    void open_device() {
        silence_alsa();
        SDL_AudioSpec spec{};
        spec.freq = audio::mixer_rate;
        spec.format = AUDIO_S16SYS;
        spec.channels = 2;
        spec.samples = buffer_frames;
        spec.userdata = this;
        spec.callback = [](void* self, Uint8* stream, int bytes) {
            static_cast<SdlAudio*>(self)->fill(reinterpret_cast<std::int16_t*>(stream), bytes / sizeof(std::int16_t));
        };
        const bool is_initialised = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0;
        const SDL_AudioDeviceID device = is_initialised ? SDL_OpenAudioDevice(nullptr, 0, &spec, nullptr, 0) : 0;
        if (device != 0) {
            SDL_PauseAudioDevice(device, 0);
            closing_.wait();
            SDL_CloseAudioDevice(device);
        } else {
            warn(std::string("there will be no sound, because no audio device opens: ") + SDL_GetError());
        }
        if (is_initialised) SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }

    // The device's thread calls this whenever it needs more samples.
    void fill(std::int16_t* out, std::size_t count) {
        const std::scoped_lock lock(mixer_mutex_);
        std::unique_lock requests(requests_mutex_);
        taken_.clear();
        taken_.swap(queue_);
        const Music music = music_;
        requests.unlock();

        mixer_.set_music(music);
        const Clock::time_point now = Clock::now();
        for (const auto& [cue, since] : taken_) {
            if (now - since < max_wait) mixer_.play(cue);
        }
        samples_.resize(count);
        mixer_.mix(samples_.data(), count / 2);
        std::transform(samples_.begin(), samples_.end(), out, [](float sample) {
            return static_cast<std::int16_t>(std::min<long>(std::lround(sample * 32'768), INT16_MAX));
        });
        while (const std::optional<std::size_t> sound = mixer_.take_unplayable())
            warn("cannot play the sound \"" + std::string(files_[*sound].name) + R"("; "bestiary check" says why)");
    }

    std::mutex requests_mutex_;  // Guards the next two members.
    std::vector<QueuedCue> queue_;
    Music music_;

    std::mutex mixer_mutex_;  // Guards the next four members.
    std::vector<SoundFile> files_;
    audio::Mixer mixer_;
    std::vector<QueuedCue> taken_;
    std::vector<float> samples_;

    std::promise<void> is_closing_;
    std::future<void> closing_ = is_closing_.get_future();
    std::thread opener_;  // Declared last, because the thread uses all the other members.
};

}  // namespace

std::unique_ptr<Audio> open_audio(std::vector<SoundFile> files) { return std::make_unique<SdlAudio>(std::move(files)); }

}  // namespace bestiary::platform

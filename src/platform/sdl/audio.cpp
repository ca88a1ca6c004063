// Implements Audio with SDL2_mixer. Opening a device can take a second and decoding a sound some milliseconds, so a
// background thread owns the Mixer, and the game's thread only queues requests.
#include "platform/audio.h"

#include <chrono>
#include <condition_variable>
#include <deque>
#include <future>
#include <mutex>
#include <thread>
#include <utility>

#include "platform/sdl/mixer.h"

namespace bestiary::platform {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

// A sound that has been queued for longer is dropped, so that those requested while the device opened do not all play
// at once.
constexpr auto max_wait = 200ms;
constexpr std::size_t max_queued = 64;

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

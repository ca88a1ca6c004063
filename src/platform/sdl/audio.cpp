// A device can take a second to open and a sound some milliseconds to decode, so a thread of its own does both.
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

// Those that piled up while the device opened must not burst out together.
constexpr auto longest_wait = 200ms;
constexpr std::size_t most_waiting = 64;

class SdlAudio final : public Audio {
public:
    explicit SdlAudio(std::vector<SoundFile> files) : thread_(&SdlAudio::serve, this, std::move(files)) {}

    ~SdlAudio() override {
        ask([&] { closing_ = true; });
        thread_.join();
    }

    void play(const Cue& cue) override {
        ask([&] {
            if (waiting_.size() == most_waiting) waiting_.pop_front();
            waiting_.push_back({cue, Clock::now()});
        });
    }

    void set_music(const Music& music) override {
        ask([&] { music_ = music; });
    }

    bool replace(const std::vector<SoundFile>& files, const Music& music) override {
        std::future<void> taken;
        ask([&] {
            waiting_.clear();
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

    struct Waiting {
        Cue cue;
        Clock::time_point since;
    };

    template <typename Change>
    void ask(Change change) {
        const std::scoped_lock lock(mutex_);
        change();
        asked_ = true;
        wake_.notify_one();
    }

    void serve(std::vector<SoundFile> files) {
        Mixer mixer(std::move(files));
        std::deque<Waiting> cues;
        for (bool settled = true;; cues.clear()) {
            std::unique_lock lock(mutex_);
            wake_.wait_for(lock, settled ? 60'000ms : 10ms, [&] { return asked_; });
            if (closing_) return;
            asked_ = false;
            cues.swap(waiting_);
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
                if (now - since < longest_wait) mixer.play(cue);
            }
            settled = mixer.follow(music);
        }
    }

    std::mutex mutex_;
    std::condition_variable wake_;
    std::deque<Waiting> waiting_;
    Music music_;
    std::optional<Replacement> replacement_;
    bool asked_ = false;
    bool closing_ = false;
    std::thread thread_;  // Last, since it uses all the rest.
};

}  // namespace

std::unique_ptr<Audio> open_audio(std::vector<SoundFile> files) { return std::make_unique<SdlAudio>(std::move(files)); }

}  // namespace bestiary::platform

// Implements Audio in a browser, by passing each call to page/sound.js.
#include "platform/audio.h"

#include <string>

#include "platform/web/bridge.h"

namespace bestiary::platform {
namespace {

class PageAudio final : public Audio {
public:
    explicit PageAudio(const std::vector<SoundFile>& files) {
        for (const auto& [name, bytes] : files) page_add_sound(std::string(name).c_str(), bytes.data(), bytes.size());
        page_open_sounds(audio::mixer_rate);
    }
    ~PageAudio() override { page_close_sounds(); }

    void play(const Cue& cue) override { page_play_sound(cue.sound, cue.gain, cue.pan, cue.pitch); }
    void set_music(const Music& music) override {
        page_set_music(music.sound ? static_cast<int>(*music.sound) : -1, music.volume);
    }
};

}  // namespace

// NOLINTNEXTLINE(performance-unnecessary-value-param): the desktop's keeps them.
std::unique_ptr<Audio> open_audio(std::vector<SoundFile> files) { return std::make_unique<PageAudio>(files); }

}  // namespace bestiary::platform

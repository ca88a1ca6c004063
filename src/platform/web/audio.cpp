// Implements Audio in a browser, by passing each call to page/sound.js.
#include "platform/audio.h"

#include <string>

#include "platform/web/bridge.h"

namespace bestiary::platform {
namespace {

class PageAudio final : public Audio {
public:
    explicit PageAudio(const std::vector<SoundFile>& files) {
        for (std::size_t i = 0; i < files.size(); ++i)
            page_add_sound(i, std::string(files[i].name).c_str(), files[i].bytes.data(), files[i].bytes.size());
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

// Implements Audio in a browser, by passing each call to page/sound.js.
#include "platform/audio.h"

#include <string>

#include "core/sound_probe.h"
#include "platform/web/bridge.h"

namespace bestiary::platform {
namespace {

class PageAudio final : public Audio {
public:
    explicit PageAudio(const std::vector<SoundFile>& files) {
        for (const auto& [name, bytes] : files) {
            // A file that is neither WAV nor Ogg Vorbis is passed as empty, so the browser refuses it just as the
            // desktop does.
            const std::optional<SoundProbe> probed = probe_sound(bytes);
            page_add_sound(std::string(name).c_str(), bytes.data(), probed ? bytes.size() : 0,
                           probed ? probed->max_seconds : 0);
        }
    }
    ~PageAudio() override { page_close_sounds(); }

    void play(const Cue& cue) override { page_play_sound(cue.sound, cue.gain, cue.pan); }
    void set_music(const Music& music) override {
        page_set_music(music.sound ? static_cast<int>(*music.sound) : -1, music.volume);
    }
};

}  // namespace

// NOLINTNEXTLINE(performance-unnecessary-value-param): the desktop's keeps them.
std::unique_ptr<Audio> open_audio(std::vector<SoundFile> files) { return std::make_unique<PageAudio>(files); }

}  // namespace bestiary::platform

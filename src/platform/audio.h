// The interface for playing sound effects and music. Each host connects the mixer of the layer `audio` to its own
// output: SDL on the desktop, and Web Audio in a browser.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "audio/mixer.h"
#include "platform/layer.h"

namespace bestiary::platform {

using audio::Cue;
using audio::Music;

struct SoundFile {
    std::string_view name;
    std::string_view bytes;  // The contents of a WAV, Ogg Vorbis, MP3 or FLAC file.
};

// An open audio device. Only `replace` blocks, and no call fails: a missing device or a bad file prints one warning on
// the standard error stream, and plays silence.
class Audio {
public:
    virtual ~Audio() = default;

    // When every channel is busy, this stops the oldest sound.
    virtual void play(const Cue& cue) = 0;
    // Loops this music. Music that was already playing fades out first.
    virtual void set_music(const Music& music) = 0;
    // Switches to other files without closing the device. `music` indexes the new files, and keeps playing if its bytes
    // are unchanged. This blocks until the old files are out of use. It returns false if the device cannot switch and
    // must be opened again.
    virtual bool replace(const std::vector<SoundFile>& /*files*/, const Music& /*music*/) { return false; }
};

// Opens the device in the background. The files' bytes and any window must outlive the result. Only one Audio can exist
// at a time.
std::unique_ptr<Audio> open_audio(std::vector<SoundFile> files);

}  // namespace bestiary::platform

// A place to play sounds.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "platform/layer.h"

namespace bestiary::platform {

struct SoundFile {
    std::string_view name;
    std::string_view bytes;  // Of a WAV or Ogg Vorbis file.
};

struct Cue {
    std::size_t sound = 0;  // Index into the files.
    float gain = 1;         // 1 is as recorded.
    float pan = 0;          // From -1, the left, to 1.
};

struct Music {
    std::optional<std::size_t> sound;
    float volume = 1;  // From 0 to 1.

    bool operator==(const Music&) const = default;
};

// No call waits or fails: a missing device or a bad file is one warning on the standard error stream, and silence.
class Audio {
public:
    virtual ~Audio() = default;

    // When every channel is busy, the oldest sound gives way.
    virtual void play(const Cue& cue) = 0;
    // It loops. Another sound, or none, takes over with a short fade.
    virtual void set_music(const Music& music) = 0;
    // Takes other files, among which `music` counts, and keeps the device open. Music whose bytes are the same plays
    // on. This one does wait, until the old files are out of use. False if it cannot, and must be opened anew.
    virtual bool replace(const std::vector<SoundFile>& /*files*/, const Music& /*music*/) { return false; }
};

// Returns before the device is open. The files must outlive it, as must any window. There can be one at a time.
std::unique_ptr<Audio> open_audio(std::vector<SoundFile> files);

}  // namespace bestiary::platform

// SDL2_mixer's device, channels and music. Its calls can be slow, and all belong to one thread.
#pragma once

#include <array>
#include <cstdint>
#include <string>

#include <SDL_mixer.h>

#include "core/sound_probe.h"
#include "platform/audio.h"
#include "platform/sdl/owned.h"

namespace bestiary::platform {

class Mixer {
public:
    explicit Mixer(std::vector<SoundFile> files);
    Mixer(const Mixer&) = delete;
    Mixer& operator=(const Mixer&) = delete;
    ~Mixer();

    bool is_open() const { return open_; }
    void play(const Cue& cue);
    // False while the old music is fading out: call again soon.
    bool follow(const Music& music);
    void replace(std::vector<SoundFile> files, const Music& music);

private:
    struct Decoded {
        Owned<Mix_Chunk, Mix_FreeChunk> chunk;
        bool refused = false;
    };

    struct Channel {
        std::array<float, 2> gains{};  // Left, right.
        std::uint64_t started = 0;
    };

    Mix_Chunk* decoded(std::size_t sound);
    int free_channel() const;
    void start_music(std::size_t sound, bool fades_in);
    std::optional<SoundProbe> probe(std::size_t sound);
    void refuse(std::size_t sound, const char* why);

    std::vector<SoundFile> files_;
    bool initialised_ = false;
    bool open_ = false;
    std::vector<Decoded> sounds_;
    std::size_t decoded_bytes_ = 0;
    std::array<Channel, 32> channels_;
    std::uint64_t started_ = 0;
    std::string streamed_bytes_;  // A copy, so that the music can outlast its file.
    Owned<Mix_Music, Mix_FreeMusic> stream_;
    std::optional<std::size_t> streamed_;
    bool fading_out_ = false;
};

}  // namespace bestiary::platform

// Wraps SDL2_mixer's device, sound channels and music stream. These calls can be slow, and must all come from one
// thread.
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
    // Moves toward playing this music. Returns false while the old music is still fading out, and must then be called
    // again soon.
    bool update_music(const Music& music);
    // Switches to other files. The music keeps playing if its bytes are unchanged.
    void replace(std::vector<SoundFile> files, const Music& music);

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
    Mix_Chunk* decoded(std::size_t sound);
    // Returns an idle channel or, if there is none, the one with the oldest sound.
    int free_channel() const;
    void start_music(std::size_t sound, bool fades_in);
    std::optional<SoundProbe> probe(std::size_t sound);
    void mark_unplayable(std::size_t sound, const char* why);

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

}  // namespace bestiary::platform

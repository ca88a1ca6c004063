// miniaudio's engine, with no device. It fades, pans and adds up its voices. miniaudio.cpp implements this header.
#pragma once

#include <memory>

#include "audio/resampler.h"

namespace bestiary::audio {

class AudioEngine {
public:
    AudioEngine();
    ~AudioEngine();

    // Writes the next `frames` pairs of left and right samples.
    void mix(float* samples, std::size_t frames);

private:
    friend class Voice;
    struct State;
    std::unique_ptr<State> state_;
};

// One stream that an engine is playing. Destroying the voice stops it.
class Voice {
public:
    // The engine and the stream must outlive the voice. `pitch` multiplies the speed.
    Voice(AudioEngine& engine, SoundStream& stream, float pitch);
    ~Voice();

    void set_gain(float gain);
    // From -1 (left) to 1 (right). Panning turns the far side down, and leaves the near side as it is.
    void set_pan(float pan);
    // Fades linearly to the level `to` over `frames` frames, starting at `from` or else at the current level. The
    // fade's level is separate from the gain of `set_gain`, and the two are multiplied.
    void fade(std::optional<float> from, float to, std::size_t frames);
    void set_paused(bool is_paused);
    bool has_ended() const;

private:
    struct State;
    Resampler resampler_;
    std::unique_ptr<State> state_;
};

}  // namespace bestiary::audio

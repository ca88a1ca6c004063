// One sound that is playing. miniaudio fades it, pans it and adds it to the mix. miniaudio.cpp implements this header.
#pragma once

#include <memory>

#include "audio/resampler.h"

namespace bestiary::audio {

class Voice {
public:
    // The stream must outlive the voice. `pitch` multiplies the speed.
    Voice(SoundStream& stream, float pitch);
    ~Voice();

    void set_gain(float gain) { gain_ = gain; }
    // From -1 (left) to 1 (right). Panning turns the far side down, and leaves the near side as it is.
    void set_pan(float pan);
    // Fades linearly to the level `to` over `frames` frames, starting at `from` or else at the current level. The
    // fade's level is separate from the gain of `set_gain`, and the two are multiplied.
    void fade(std::optional<float> from, float to, std::size_t frames);

    // Adds the voice's next `frames` pairs of left and right samples to those in `samples`.
    void add_to(float* samples, std::size_t frames);
    bool has_ended() const { return has_ended_; }

private:
    struct State;
    Resampler resampler_;
    std::unique_ptr<State> state_;
    float gain_ = 1;
    bool has_ended_ = false;
};

}  // namespace bestiary::audio

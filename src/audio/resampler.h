// Changes a stream's sample rate and pitch with a windowed sinc filter. miniaudio's own resampler interpolates
// linearly, which makes a file of 22,050 Hz dull and adds a whistle above it.
#pragma once

#include <vector>

#include "audio/stream.h"

namespace bestiary::audio {

class Resampler {
public:
    // `step` is the number of the stream's frames for each frame of output. The stream must outlive the resampler.
    Resampler(SoundStream& stream, double step);

    // Gives up to `frames` pairs of left and right samples. Returns how many, which is fewer at the end.
    std::size_t read(float* samples, std::size_t frames);

private:
    // Makes `input_` hold all the frames that the filter reaches from `position_`.
    void refill();

    SoundStream& stream_;
    double step_;
    float stretch_;      // How much the filter is widened, to remove what the output's rate cannot hold.
    std::size_t reach_;  // The filter's length on each side, in frames of the stream.
    std::vector<float> input_;
    double position_;            // The next output's position, in frames from the start of `input_`.
    std::optional<double> end_;  // Where the stream ended, in frames from the start of `input_`.
};

}  // namespace bestiary::audio

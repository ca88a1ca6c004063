// Plays through one sound file, once or in a loop. It decodes only the samples that are asked for, so a sound of any
// length takes the same memory.
#pragma once

#include "audio/decoder.h"

namespace bestiary::audio {

// The limits on a file. The work for each second of sound grows with the rate and the channels.
inline constexpr std::uint32_t min_file_rate = 1000;
inline constexpr std::uint32_t max_file_rate = 768'000;
inline constexpr std::uint32_t max_file_channels = 8;
// Each pass through a loop costs a seek, so loop points that are closer together than 1/100 second are ignored.
inline constexpr std::uint32_t max_loops_a_second = 100;

class SoundStream {
public:
    // Returns null if the file cannot be decoded, or is outside the limits above. With `loops`, the stream repeats
    // between the file's loop points, or from end to start if it has none. `file` must outlive the stream.
    static std::unique_ptr<SoundStream> open(std::string_view file, bool loops);
    SoundStream(SoundLayout layout, bool loops);

    std::uint32_t rate() const { return decoder_.rate(); }
    const LoopPoints& loop_points() const { return loop_; }

    // Gives up to `frames` pairs of left and right samples. Returns how many, which is fewer at the end.
    std::size_t read(float* samples, std::size_t frames);
    void rewind() { seek(0); }

private:
    void seek(Frames position);
    // Moves on from the end of the loop or of the file. Returns false if the sound is over.
    bool wrap();

    SoundLayout layout_;
    SoundDecoder decoder_;
    bool loops_;
    LoopPoints loop_;
    std::uint32_t passes_ = 0;  // The passes through the loop so far. Counted only if `loop_.times` is not 0.
    Frames position_ = 0;
};

}  // namespace bestiary::audio

// miniaudio's decoders for WAV, Ogg Vorbis, MP3 and FLAC. miniaudio.cpp implements this header.
#pragma once

#include <memory>

#include "audio/sound_layout.h"

namespace bestiary::audio {

class SoundDecoder {
public:
    // The layout and its file must outlive the decoder.
    explicit SoundDecoder(const SoundLayout& layout);
    ~SoundDecoder();

    // Whether the headers could be decoded. If not, no other function may be called.
    bool is_open() const { return state_ != nullptr; }
    std::uint32_t rate() const;      // In frames a second. A frame is one sample for each channel.
    std::uint32_t channels() const;  // In the file. `read` always gives two.
    Frames stated_length();          // The length that the file claims, or 0 if it does not say.
    // Returns the comments, each as NAME=value. Call it only for an Ogg Vorbis file.
    std::vector<std::string_view> vorbis_comments() const;

    // Decodes up to `frames` frames as pairs of left and right samples. Returns how many, which is fewer at the end.
    std::size_t read(float* samples, std::size_t frames);
    // Returns false if it cannot get there, and is then back at the start.
    bool seek(Frames position);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace bestiary::audio

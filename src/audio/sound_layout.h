// Reads what a sound file says about itself: its format, where its samples are, and its loop points. Nothing here
// decodes a sample, and the time taken is at most proportional to the file's size.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "audio/layer.h"

namespace bestiary::audio {

enum class SoundFormat { wav, vorbis, mp3, flac };

// A position in a sound, or a length. A frame is one sample for each channel, at the file's own sample rate.
using Frames = std::uint64_t;
inline constexpr Frames end_of_sound = std::numeric_limits<Frames>::max();

// The part of a piece of music that repeats.
struct LoopPoints {
    Frames start = 0;
    Frames end = end_of_sound;  // The first frame after the loop.
    std::uint32_t times = 0;    // How many times the part plays before the music goes on. 0 means forever.

    bool operator==(const LoopPoints&) const = default;
};

struct SoundLayout {
    SoundFormat format = SoundFormat::wav;  // The decoder to use. A WAV file can hold MP3 data.
    // The decoder reads `header` and then `data`. A WAV file gets a new, plain header, because many programs write
    // wrong ones. For the other formats `header` is empty.
    std::string header;
    std::string_view data;
    std::uint16_t wav_encoding = 0;  // A WAV file's format tag. 1 is PCM.

    Frames delay = 0;              // The silence that an MP3 encoder put before the sound.
    Frames length = end_of_sound;  // The length of an MP3 file's sound, without the encoder's delay and padding.

    LoopPoints loop;                         // From a WAV file's "smpl" chunk.
    std::vector<std::string_view> comments;  // A FLAC file's comments, each as NAME=value.

    bool is_cut_short = false;
    // For MP3 data, the offset in the file of the first bytes that are neither a packet nor a tag. `data` ends there.
    std::optional<std::size_t> damaged_at;
};

// Recognises a file by its first bytes.
std::optional<SoundFormat> sound_format(std::string_view file);
// Returns nothing if the format is unknown. `file` must outlive the result.
std::optional<SoundLayout> read_sound_layout(std::string_view file);
// Reads LOOPSTART, LOOPLENGTH and LOOPEND from the comments of an Ogg Vorbis or FLAC file that has this sample rate.
LoopPoints loop_in_comments(const std::vector<std::string_view>& comments, std::uint32_t rate);

}  // namespace bestiary::audio

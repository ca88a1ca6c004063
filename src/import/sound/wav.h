// The chunks of a WAV file. Nothing here decodes its samples.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <bestiary/error.h>

#include "import/layer.h"

namespace bestiary::importers {

// The format tags of the usual encodings. A file can have any other.
enum class WavEncoding : std::uint16_t {
    pcm = 1,
    ms_adpcm = 2,
    floating_point = 3,
    a_law = 6,
    mu_law = 7,
    ima_adpcm = 0x11,
    mp3 = 0x55,
    extensible = 0xFFFE,  // The real one follows, further on in the chunk.
};

struct WavFile {
    WavEncoding encoding = WavEncoding::pcm;
    int bits = 0;              // Of one sample.
    std::string format;        // The "fmt " chunk, corrected.
    std::string_view samples;  // As much of the "data" chunk as the file has.
    std::size_t missing_bytes = 0;
    // Something that SDL_mixer cannot read past, worded to follow the file's name. `write_wav` leaves it out.
    std::string header_fault;
};

// The file must begin as a WAV file does, and outlive the result. A problem is worded to follow the file's name.
Result<WavFile> read_wav(std::string_view file);
// A file of just these two chunks.
std::string write_wav(std::string_view format, std::string_view samples);
// The "fmt " chunk for 16-bit PCM.
std::string pcm_16_format(int channels, int rate);

// Whether SDL_mixer and browsers all decode its encoding.
bool is_played_everywhere(const WavFile& wav);
// Such as "IMA ADPCM samples".
std::string describe_samples(const WavFile& wav);

}  // namespace bestiary::importers

// Reads and writes the chunks of a WAV file, and finds faults in its header. Nothing here decodes the samples.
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
    extensible = 0xFFFE,  // The actual encoding is given later in the "fmt " chunk.
};

struct WavFile {
    WavEncoding encoding = WavEncoding::pcm;
    int bits = 0;                   // The number of bits in one sample.
    std::string format;             // The "fmt " chunk, with a wrong block size corrected.
    std::string_view samples;       // As much of the "data" chunk as the file has.
    std::size_t missing_bytes = 0;  // How much shorter the "data" chunk is than it claims.
    // A fault that stops SDL_mixer from reading the file, worded to follow the file's name. Writing the chunks again
    // with `write_wav` fixes it.
    std::string header_fault;
};

// Finds the format and the samples. `file` must begin with a RIFF WAVE header, and must outlive the result. A problem
// is worded to follow the file's name.
Result<WavFile> read_wav(std::string_view file);
// Returns a WAV file that has only a "fmt " chunk and a "data" chunk.
std::string write_wav(std::string_view format, std::string_view samples);
// Returns the "fmt " chunk for 16-bit PCM.
std::string pcm_16_format(int channels, int rate);

// Whether both SDL_mixer and browsers can decode the file's encoding.
bool is_played_everywhere(const WavFile& wav);
// Describes the encoding for a message, as in "IMA ADPCM samples".
std::string describe_samples(const WavFile& wav);

}  // namespace bestiary::importers

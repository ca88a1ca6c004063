// Decodes a sound file that is in memory, with libsndfile.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <sndfile.h>

#include "import/layer.h"

namespace bestiary::importers {

// The bytes of a file, and how far libsndfile has read them.
struct MemoryFile {
    std::string_view bytes;
    sf_count_t position = 0;
};

class SoundDecoder {
public:
    // `file` must outlive the decoder.
    explicit SoundDecoder(std::string_view file);
    SoundDecoder(const SoundDecoder&) = delete;
    SoundDecoder& operator=(const SoundDecoder&) = delete;

    // Whether the headers could be decoded. If not, no other function may be called.
    bool is_open() const { return sound_ != nullptr; }
    bool has_samples() const { return !block_.empty(); }
    int channels() const { return info_.channels; }
    int rate() const { return info_.samplerate; }  // In samples a second.
    // Returns all the samples, little-endian, with the channels interleaved. Returns nothing if they would exceed
    // `max_bytes`.
    std::optional<std::string> read_16_bit_samples(std::size_t max_bytes);

private:
    void decode_block();

    MemoryFile file_;
    SF_INFO info_{};
    std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> sound_{nullptr, sf_close};
    std::vector<float> block_;  // The samples that were decoded last. It is empty at the end of the sound.
};

}  // namespace bestiary::importers

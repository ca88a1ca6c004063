// Decodes a sound file that is in memory, with libsndfile.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "import/layer.h"

namespace bestiary::importers {

class SoundDecoder {
public:
    // The file must outlive this.
    explicit SoundDecoder(std::string_view file);
    SoundDecoder(const SoundDecoder&) = delete;
    SoundDecoder& operator=(const SoundDecoder&) = delete;
    ~SoundDecoder();

    // False if the headers cannot be decoded. Nothing else may then be called.
    bool is_open() const;
    bool has_samples() const;
    int channels() const;
    int rate() const;
    // All the samples, little-endian, with the channels interleaved. Nothing if they would take more than `most_bytes`.
    std::optional<std::string> read_16_bit_samples(std::size_t most_bytes);

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace bestiary::importers

#include "import/sound/sound_decoder.h"

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace bestiary::importers {

namespace {

// libsndfile reads a `MemoryFile` through these four callbacks.
sf_count_t memory_length(void* file) { return std::ssize(static_cast<MemoryFile*>(file)->bytes); }
sf_count_t memory_tell(void* file) { return static_cast<MemoryFile*>(file)->position; }
sf_count_t memory_seek(sf_count_t offset, int whence, void* file) {
    const sf_count_t from = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? memory_tell(file) : memory_length(file);
    return static_cast<MemoryFile*>(file)->position = std::clamp<sf_count_t>(from + offset, 0, memory_length(file));
}
sf_count_t memory_read(void* into, sf_count_t count, void* file) {
    auto& [bytes, position] = *static_cast<MemoryFile*>(file);
    const auto copied = static_cast<sf_count_t>(bytes.copy(static_cast<char*>(into), count, position));
    position += copied;
    return copied;
}

}  // namespace

SoundDecoder::SoundDecoder(std::string_view file) : file_{file} {
    SF_VIRTUAL_IO access{memory_length, memory_seek, memory_read, nullptr, memory_tell};
    sound_.reset(sf_open_virtual(&access, SFM_READ, &info_, &file_));
    if (is_open()) decode_block();
}

void SoundDecoder::decode_block() {
    constexpr sf_count_t frames_at_once = 256;
    block_.resize(static_cast<std::size_t>(frames_at_once * channels()));
    const sf_count_t frames = sf_readf_float(sound_.get(), block_.data(), frames_at_once);
    block_.resize(static_cast<std::size_t>(std::max<sf_count_t>(frames, 0) * channels()));
}

std::optional<std::string> SoundDecoder::read_16_bit_samples(std::size_t max_bytes) {
    std::string bytes;
    for (; has_samples(); decode_block()) {
        if (bytes.size() + 2 * block_.size() > max_bytes) return std::nullopt;
        for (const float sample : block_) {
            const float scaled = std::isnan(sample) ? 0 : std::clamp<float>(sample * 32'768, INT16_MIN, INT16_MAX);
            const auto bits = static_cast<std::uint16_t>(std::lround(scaled));
            bytes += {static_cast<char>(bits & 0xFF), static_cast<char>(bits >> 8)};
        }
    }
    return bytes;
}

}  // namespace bestiary::importers

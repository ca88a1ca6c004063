#include "import/sound/sound_decoder.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include <sndfile.h>

namespace bestiary::importers {

struct SoundDecoder::Impl {
    static constexpr sf_count_t frames_at_once = 256;

    std::string_view file;
    sf_count_t position = 0;
    SF_INFO info{};
    std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> sound{nullptr, sf_close};
    std::vector<float> block;  // The samples that were decoded last. It is empty at the end of the sound.

    static sf_count_t length(void* self) { return std::ssize(static_cast<Impl*>(self)->file); }
    static sf_count_t tell(void* self) { return static_cast<Impl*>(self)->position; }

    static sf_count_t seek(sf_count_t offset, int whence, void* self) {
        const sf_count_t from = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? tell(self) : length(self);
        return static_cast<Impl*>(self)->position = std::clamp<sf_count_t>(from + offset, 0, length(self));
    }

    static sf_count_t read(void* into, sf_count_t count, void* self) {
        Impl& impl = *static_cast<Impl*>(self);
        const std::size_t copied = impl.file.copy(static_cast<char*>(into), static_cast<std::size_t>(count),
                                                  static_cast<std::size_t>(impl.position));
        impl.position += static_cast<sf_count_t>(copied);
        return static_cast<sf_count_t>(copied);
    }

    void decode_block() {
        block.resize(static_cast<std::size_t>(frames_at_once * info.channels));
        const sf_count_t frames = sf_readf_float(sound.get(), block.data(), frames_at_once);
        block.resize(static_cast<std::size_t>(std::max<sf_count_t>(frames, 0) * info.channels));
    }
};

SoundDecoder::SoundDecoder(std::string_view file) : impl_(std::make_unique<Impl>(Impl{file})) {
    SF_VIRTUAL_IO access{Impl::length, Impl::seek, Impl::read, nullptr, Impl::tell};
    impl_->sound.reset(sf_open_virtual(&access, SFM_READ, &impl_->info, impl_.get()));
    if (is_open()) impl_->decode_block();
}

SoundDecoder::~SoundDecoder() = default;

bool SoundDecoder::is_open() const { return impl_->sound != nullptr; }
bool SoundDecoder::has_samples() const { return !impl_->block.empty(); }
int SoundDecoder::channels() const { return impl_->info.channels; }
int SoundDecoder::rate() const { return impl_->info.samplerate; }

std::optional<std::string> SoundDecoder::read_16_bit_samples(std::size_t most_bytes) {
    std::string bytes;
    for (; has_samples(); impl_->decode_block()) {
        if (bytes.size() + 2 * impl_->block.size() > most_bytes) return std::nullopt;
        for (const float sample : impl_->block) {
            const float scaled = std::isnan(sample) ? 0 : std::clamp<float>(sample * 32'768, INT16_MIN, INT16_MAX);
            const auto bits = static_cast<std::uint16_t>(std::lround(scaled));
            bytes += {static_cast<char>(bits & 0xFF), static_cast<char>(bits >> 8)};
        }
    }
    return bytes;
}

}  // namespace bestiary::importers

#include "core/sound_probe.h"

#include <algorithm>

#include "core/bytes.h"

namespace bestiary::core {
namespace {

// The accepted sample rates, in Hz. No real file is outside them, and resampling from 1 Hz would take gigabytes.
constexpr std::uint32_t lowest_rate = 1000;
constexpr std::uint32_t highest_rate = 768'000;

// Reads a little-endian number at an offset. It is 0 if the bytes end too soon.
std::uint32_t number_at(std::string_view bytes, std::size_t at, int size) {
    ByteReader in{bytes};
    in.skip(at);
    return static_cast<std::uint32_t>(in.fixed(size));
}

bool has_at(std::string_view bytes, std::size_t at, std::string_view text) {
    return at <= bytes.size() && bytes.substr(at).starts_with(text);
}

bool is_valid_rate(std::uint32_t rate) { return rate >= lowest_rate && rate <= highest_rate; }

std::optional<SoundProbe> probe_wav(std::string_view file) {
    double min_bit_rate = 0;  // The lowest bit rate that any format chunk claims, in bits per second.
    for (std::uint64_t at = 12; at + 8 <= file.size();) {
        if (has_at(file, at, "fmt ")) {
            const std::uint32_t channels = number_at(file, at + 10, 2), rate = number_at(file, at + 12, 4);
            const double bits = static_cast<double>(rate) * channels * number_at(file, at + 22, 2);
            if (!is_valid_rate(rate) || bits == 0) return std::nullopt;
            min_bit_rate = min_bit_rate == 0 ? bits : std::min(min_bit_rate, bits);
        }
        const std::uint64_t size = number_at(file, at + 4, 4);
        at += 8 + size + size % 2;
    }
    if (min_bit_rate == 0) return std::nullopt;
    return SoundProbe{SoundProbe::Format::wav, 8.0 * static_cast<double>(file.size()) / min_bit_rate};
}

// Counts the packets, each of which decodes to at most half a long block of samples. A file may chain several streams,
// so the longest packet time of any of them is used.
std::optional<SoundProbe> probe_vorbis(std::string_view file) {
    constexpr std::size_t page_head = 27;
    double packet_seconds = 0, packets = 0;
    // Like a decoder, this loop skips whatever lies between pages.
    for (std::size_t at = 0; at != std::string_view::npos; at = file.find("OggS", at + 1)) {
        const std::size_t segments = number_at(file, at + page_head - 1, 1), body = at + page_head + segments;
        if (has_at(file, body, "\1vorbis")) {
            const std::uint32_t rate = number_at(file, body + 12, 4);
            if (!is_valid_rate(rate)) return std::nullopt;
            packet_seconds = std::max(packet_seconds, (1 << (number_at(file, body + 28, 1) >> 4)) / 2.0 / rate);
        }
        if (packet_seconds == 0) return std::nullopt;
        for (std::size_t i = 0; i < segments; ++i) packets += number_at(file, at + page_head + i, 1) < 255 ? 1 : 0;
    }
    return SoundProbe{SoundProbe::Format::vorbis, packets * packet_seconds};
}

}  // namespace

std::optional<SoundProbe> probe_sound(std::string_view file) {
    if (has_at(file, 0, "RIFF") && has_at(file, 8, "WAVE")) return probe_wav(file);
    return has_at(file, 0, "OggS") ? probe_vorbis(file) : std::nullopt;
}

}  // namespace bestiary::core

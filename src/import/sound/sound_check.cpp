#include "import/sound/sound_check.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "audio/stream.h"
#include "core/bytes.h"

namespace bestiary::importers {
namespace {

constexpr const char* sound_is_cut_short = "is cut short, and will not play whole; copy or save it again";

std::string sound_is_damaged_at(std::size_t offset) {
    return fmt::format("is damaged at byte {}, and will not play whole; save it again", offset);
}

bool first_ogg_page_has(std::string_view file, std::string_view mark) {
    return file.starts_with("OggS") && file.substr(0, 128).find(mark) != std::string_view::npos;
}

// Ogg's CRC-32 takes the highest bit first, unlike zlib's. The page's own checksum counts as zeros.
std::uint32_t ogg_checksum(std::string_view page) {
    static constexpr auto table = [] {
        std::array<std::uint32_t, 256> entries{};
        for (std::uint32_t byte = 0; byte < entries.size(); ++byte) {
            std::uint32_t& entry = entries[byte] = byte << 24;
            for (int bit = 0; bit < 8; ++bit) entry = entry << 1 ^ (entry >> 31 != 0 ? 0x04C1'1DB7 : 0);
        }
        return entries;
    }();
    std::uint32_t sum = 0;
    for (std::size_t i = 0; i < page.size(); ++i)
        sum = sum << 8 ^ table[sum >> 24 ^ (i >= 22 && i < 26 ? 0 : static_cast<std::uint8_t>(page[i]))];
    return sum;
}

// Every page of an Ogg file has a checksum and a number, so damage is found without decoding the samples.
std::string check_ogg_pages(std::string_view file) {
    constexpr std::uint8_t first_page = 2, last_page = 4;
    std::uint32_t next_number = 0;
    bool has_ended = false;
    // Some programs append metadata to the file, which decoders ignore.
    for (core::ByteReader in{file}; in.left() > 0 && (!has_ended || in.rest.starts_with("OggS"));) {
        const std::size_t offset = file.size() - in.left();
        const bool is_page = in.take(5).starts_with("OggS");
        const std::uint8_t flags = in.u8();
        in.skip(12);
        const std::uint32_t number = in.u32(), checksum = in.u32();
        for (const char segment_size : in.take(in.u8())) in.skip(static_cast<std::uint8_t>(segment_size));
        if (in.failed) return sound_is_cut_short;
        if (!is_page || checksum != ogg_checksum(file.substr(offset, file.size() - in.left() - offset)))
            return sound_is_damaged_at(offset);
        if (offset > 0 && (flags & first_page) != 0)
            return "holds several streams, and only the first is sure to play; save it as one";
        if (offset > 0 && number != next_number) return sound_is_damaged_at(offset);
        next_number = number + 1;
        has_ended = (flags & last_page) != 0;
    }
    return has_ended ? "" : sound_is_cut_short;
}

std::string check_loop_points(const audio::LoopPoints& loop, audio::Frames length, std::uint32_t rate) {
    const audio::Frames end = length > 0 ? std::min(loop.end, length) : loop.end;
    if (loop == audio::LoopPoints{} || loop.start + rate / audio::max_loops_a_second <= end) return "";
    return fmt::format(
        "has a loop from sample {} to {}, which is ignored, because a loop must last at least 1/{} second and be "
        "inside the sound",
        loop.start, loop.end == audio::end_of_sound ? end : loop.end, audio::max_loops_a_second);
}

// Decodes the headers and the first samples.
std::string check_decoding(std::string_view file, const audio::SoundLayout& layout) {
    if (layout.data.empty()) return "has no samples, so it is silent";
    audio::SoundDecoder decoder(layout);
    if (!decoder.is_open()) return "is damaged, and cannot be decoded; save it again";
    if (decoder.rate() < audio::min_file_rate || decoder.rate() > audio::max_file_rate) {
        return fmt::format("has {} samples a second, and only {} to {} can be played; save it with 44100",
                           decoder.rate(), audio::min_file_rate, audio::max_file_rate);
    }
    if (decoder.channels() > audio::max_file_channels) {
        return fmt::format("has {} channels, and at most {} can be played; save it as stereo", decoder.channels(),
                           audio::max_file_channels);
    }
    std::array<float, 2> frame{};
    if (decoder.read(frame.data(), 1) == 0) return "has no samples that can be decoded, so it is silent";
    const audio::Frames length = decoder.stated_length();
    // Only decoding its last sample shows that a FLAC file has its end.
    if (layout.format == audio::SoundFormat::flac && length > 0 &&
        (!decoder.seek(length - 1) || decoder.read(frame.data(), 1) == 0))
        return sound_is_cut_short;
    return check_loop_points(audio::SoundStream::open(file, true)->loop_points(), length, decoder.rate());
}

}  // namespace

bool is_sound_file(std::string_view file) { return audio::sound_format(file).has_value(); }

std::string_view other_sound_format(std::string_view file) {
    if (file.empty()) return "an empty file";
    if (first_ogg_page_has(file, "OpusHead")) return "Opus in an Ogg file";
    if (first_ogg_page_has(file, "FLAC")) return "FLAC in an Ogg file";
    if (file.starts_with("OggS")) return "an Ogg file that is cut short or holds another codec";
    if (file.starts_with("RIFF") && file.size() <= 12) return "a file that is cut short";
    if (file.starts_with("RIFX") || file.starts_with("RF64")) return "a big-endian or 64-bit variant of WAV";
    if (file.starts_with("FORM")) return "an AIFF file";
    if (file.starts_with("MThd")) return "a MIDI file";
    if (file.starts_with("version https://git-lfs")) return "a Git LFS pointer";
    if (file.size() >= 8 && file.substr(4, 4) == "ftyp") return "an MP4 file";
    return file.starts_with("ID3") ? "an ID3 tag with no MP3 sound after it" : "";
}

std::string check_sound(std::string_view file) {
    // PCM, Microsoft ADPCM, floating point, A-law, mu-law and IMA ADPCM.
    constexpr std::array<std::uint16_t, 6> wav_encodings{1, 2, 3, 6, 7, 0x11};
    const audio::SoundLayout layout = audio::read_sound_layout(file).value();
    if (layout.damaged_at) return sound_is_damaged_at(*layout.damaged_at);
    if (layout.is_cut_short) return sound_is_cut_short;
    if (layout.wav_encoding != 0 && std::ranges::count(wav_encodings, layout.wav_encoding) == 0) {
        return fmt::format("holds samples of the WAV format 0x{:04X}, which cannot be decoded; save it as 16-bit PCM",
                           layout.wav_encoding);
    }
    if (layout.format == audio::SoundFormat::vorbis) {
        if (std::string fault = check_ogg_pages(file); !fault.empty()) return fault;
    }
    return check_decoding(file, layout);
}

}  // namespace bestiary::importers

#include "audio/sound_layout.h"

#include <algorithm>
#include <array>

#include "core/bytes.h"

namespace bestiary::audio {
namespace {

// Like `substr`, but an offset past the end gives an empty text.
std::string_view bytes_from(std::string_view bytes, std::uint64_t offset) {
    return bytes.substr(static_cast<std::size_t>(std::min<std::uint64_t>(offset, bytes.size())));
}

// Skips the ID3 tags that can come before an MP3 or FLAC stream, and the zeros that some programs leave after them.
std::string_view after_id3_tags(std::string_view file) {
    constexpr std::size_t header_bytes = 10;
    while (file.starts_with("ID3") && file.size() >= header_bytes) {
        std::size_t size = 0;
        for (const char byte : file.substr(6, 4)) size = size << 7 | (byte & 0x7F);
        const bool has_footer = (file[5] & 0x10) != 0;
        file = bytes_from(file, header_bytes + size + (has_footer ? header_bytes : 0));
        file = bytes_from(file, file.find_first_not_of('\0'));
    }
    return file;
}

// MP3

// An MP3 stream is a sequence of packets, which the standard calls frames. Each begins with a header of four bytes.
struct Mp3Packet {
    std::size_t bytes = 0;
    Frames frames = 0;
    std::size_t data_offset = 0;  // The size of the header and the side information.
    std::uint32_t stream = 0;     // The version, sample rate and channel count, which all packets must share.
};

// Reads a header of MPEG 1, 2 or 2.5, layer III.
std::optional<Mp3Packet> mp3_packet(std::string_view bytes) {
    static constexpr std::array<std::array<std::uint16_t, 16>, 2> kilobit_rates{
        {{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160},
         {0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}}};
    static constexpr std::array<std::uint32_t, 4> mpeg1_rates{44'100, 48'000, 32'000};
    const std::uint32_t header = ByteReader{bytes}.u32_big_endian(), version = header >> 19 & 3;
    const bool is_mpeg1 = version == 3, is_mono = (header >> 6 & 3) == 3;
    const std::uint32_t kilobits = kilobit_rates[is_mpeg1 ? 1 : 0][header >> 12 & 15];
    const std::uint32_t rate = mpeg1_rates[header >> 10 & 3] / (is_mpeg1 ? 1 : version == 2 ? 2 : 4);
    if ((header & 0xFFE6'0000) != 0xFFE2'0000 || version == 1 || kilobits == 0 || rate == 0) return std::nullopt;
    const std::uint32_t frames = is_mpeg1 ? 1152 : 576;
    const std::size_t side_bytes = is_mpeg1 ? (is_mono ? 17 : 32) : (is_mono ? 9 : 17);
    return Mp3Packet{frames * kilobits * 125 / rate + (header >> 9 & 1), frames, 4 + side_bytes, 2 * rate + is_mono};
}

// An encoder such as LAME puts a "Xing" or "Info" tag in the first packet, in place of sound. The tag says how much
// silence the encoder added at each end, without which a loop would have a gap.
void read_mp3_gaps(const Mp3Packet& first, SoundLayout& layout) {
    ByteReader in{bytes_from(layout.data.substr(0, first.bytes), first.data_offset)};
    const std::string_view mark = in.take(4);
    if (mark != "Xing" && mark != "Info") return;
    layout.data = bytes_from(layout.data, first.bytes);
    layout.length -= std::min(layout.length, first.frames);

    const std::uint32_t fields = in.u32_big_endian();
    if ((fields & 1) != 0 && in.u32_big_endian() * first.frames > layout.length + first.frames)
        layout.is_cut_short = true;
    in.skip(((fields & 2) != 0 ? 4 : 0) + ((fields & 4) != 0 ? 100 : 0) + ((fields & 8) != 0 ? 4 : 0));
    const bool names_encoder = in.u8() != 0;
    in.skip(19);
    const std::uint32_t gaps = in.u32_big_endian(), delay = gaps >> 12 & 0xFFF, padding = gaps & 0xFFF;
    if (!names_encoder || in.failed) return;
    constexpr Frames decoder_delay = 529;  // The filters of every MP3 decoder delay the sound by this much.
    layout.delay = delay + decoder_delay;
    layout.length -= std::min<Frames>(layout.length, delay + padding);
}

// The decoder gets only whole packets in an unbroken sequence. Given anything else, it would search it for more
// packets, which can take minutes.
SoundLayout read_mp3(std::string_view stream, std::size_t offset) {
    SoundLayout layout{.format = SoundFormat::mp3, .length = 0};
    const Mp3Packet first = mp3_packet(stream).value_or(Mp3Packet{});
    std::string_view rest = stream;
    std::optional<Mp3Packet> packet;
    while ((packet = mp3_packet(rest)) && packet->stream == first.stream && packet->bytes <= rest.size()) {
        rest.remove_prefix(packet->bytes);
        layout.length += packet->frames;
    }
    layout.data = stream.substr(0, stream.size() - rest.size());
    const bool is_tag = rest.starts_with("TAG") || rest.starts_with("ID3") || rest.starts_with("APETAGEX") ||
                        rest.starts_with("LYRICS");
    if (packet && packet->stream == first.stream) {
        layout.is_cut_short = true;
    } else if (!is_tag && rest.find_first_not_of('\0') != std::string_view::npos) {
        layout.damaged_at = offset + layout.data.size();
    }
    read_mp3_gaps(first, layout);
    return layout;
}

// WAV

constexpr std::uint16_t wav_pcm = 1, wav_ms_adpcm = 2, wav_float = 3, wav_a_law = 6, wav_mu_law = 7, wav_mp3 = 0x55;
constexpr std::uint16_t wav_extensible = 0xFFFE;  // The actual encoding comes later in the "fmt " chunk.

bool begins_with_a_chunk(std::string_view bytes) {
    ByteReader in{bytes};
    const std::string_view type = in.take(4);
    in.skip(in.u32());
    return !in.failed && std::all_of(type.begin(), type.end(), [](char c) { return c >= ' ' && c <= '~'; });
}

// Returns the first forward loop of a "smpl" chunk.
LoopPoints read_sampler_loop(std::string_view chunk) {
    ByteReader in{bytes_from(chunk, 28)};
    std::uint32_t loops = in.u32();
    for (in.skip(4); loops > 0 && in.left() >= 24; --loops) {
        in.skip(4);
        const std::uint32_t type = in.u32(), start = in.u32(), last = in.u32();
        in.skip(4);
        const std::uint32_t times = in.u32();
        if (type == 0) return {start, Frames{last} + 1, times};
    }
    return {};
}

// Each block of Microsoft ADPCM begins with one byte for each channel, which chooses one of seven predictors. The
// decoder reads beyond its table for any other value, so the sound ends before such a block.
void cut_before_unknown_predictor(std::size_t channels, std::size_t block_bytes, SoundLayout& layout) {
    const auto is_known = [](char predictor) { return static_cast<std::uint8_t>(predictor) < 7; };
    for (std::size_t at = 0; at < layout.data.size(); at += std::max<std::size_t>(block_bytes, 1)) {
        const std::string_view predictors = layout.data.substr(at, std::min<std::size_t>(channels, 2));
        if (std::all_of(predictors.begin(), predictors.end(), is_known)) continue;
        layout.data = layout.data.substr(0, at);
        layout.is_cut_short = true;
    }
}

// Sets `layout.header` to a minimal WAV header, made from the file's "fmt " chunk. It stays empty if the chunk is too
// short.
void write_wav_header(std::string_view format, SoundLayout& layout) {
    ByteReader in{format};
    std::uint16_t encoding = in.u16();
    const std::uint16_t channels = in.u16();
    const std::string_view rates = in.take(8);
    std::uint32_t block_bytes = in.u16();
    const std::uint16_t bits = in.u16();
    if (encoding == wav_extensible) {
        in.skip(8);
        encoding = in.u16();
    }
    if (in.failed) return;
    if (encoding == wav_pcm || encoding == wav_float || encoding == wav_a_law || encoding == wav_mu_law)
        block_bytes = channels * ((bits + 7U) / 8);
    if (encoding == wav_ms_adpcm) cut_before_unknown_predictor(channels, block_bytes, layout);

    ByteWriter out;
    out.raw("RIFF");
    out.fixed(36 + layout.data.size(), 4);
    out.raw("WAVEfmt ");
    out.fixed(16, 4);
    out.fixed(encoding, 2);
    out.fixed(channels, 2);
    out.raw(rates);
    out.fixed(block_bytes, 2);
    out.fixed(bits, 2);
    out.raw("data");
    out.fixed(layout.data.size(), 4);
    layout.header = out.bytes();
    layout.wav_encoding = encoding;
}

SoundLayout read_wav(std::string_view file) {
    // A program that writes to a pipe cannot go back to fill in the length. It writes 0, or at least this.
    constexpr std::size_t unknown_length = 0x7FFF'0000;
    SoundLayout layout;
    std::string_view format;
    bool has_data = false;
    for (ByteReader in{bytes_from(file, 12)}; in.left() >= 8;) {
        const std::string_view type = in.take(4);
        std::size_t size = in.u32();
        if (type == "fmt " && format.empty()) format = in.rest.substr(0, size);
        if (type == "smpl") layout.loop = read_sampler_loop(in.rest.substr(0, size));
        if (type == "data" && !has_data) {
            if (size >= unknown_length || (size == 0 && !begins_with_a_chunk(in.rest))) size = in.left();
            has_data = true;
            layout.data = in.rest.substr(0, size);
            layout.is_cut_short = size > in.left();
        }
        in.skip(std::uint64_t{size} + size % 2);
    }
    layout.is_cut_short = layout.is_cut_short || !has_data;
    write_wav_header(format, layout);
    if (layout.wav_encoding != wav_mp3 || !has_data) return layout;
    return read_mp3(layout.data, static_cast<std::size_t>(layout.data.data() - file.data()));
}

// FLAC

SoundLayout read_flac(std::string_view stream) {
    constexpr std::uint32_t comment_block = 4, max_comments = 1000;
    SoundLayout layout{.format = SoundFormat::flac, .data = stream};
    ByteReader in{bytes_from(stream, 4)};
    for (bool is_last = false; !is_last && !in.failed;) {
        const std::uint32_t header = in.u32_big_endian();
        ByteReader block{in.take(header & 0xFF'FFFF)};
        is_last = header >> 31 != 0;
        if ((header >> 24 & 0x7F) != comment_block) continue;
        block.skip(block.u32());  // The encoder's name.
        for (std::uint32_t count = block.u32(); count > 0 && layout.comments.size() < max_comments; --count)
            layout.comments.push_back(block.take(block.u32()));
    }
    layout.is_cut_short = in.failed;
    return layout;
}

}  // namespace

std::optional<SoundFormat> sound_format(std::string_view file) {
    if (file.starts_with("RIFF") && file.size() > 12 && file.substr(8, 4) == "WAVE") return SoundFormat::wav;
    if (file.starts_with("OggS") && file.substr(0, 128).find("\1vorbis") != std::string_view::npos)
        return SoundFormat::vorbis;
    const std::string_view stream = after_id3_tags(file);
    if (stream.starts_with("fLaC")) return SoundFormat::flac;
    return mp3_packet(stream) ? std::optional(SoundFormat::mp3) : std::nullopt;
}

std::optional<SoundLayout> read_sound_layout(std::string_view file) {
    const std::optional<SoundFormat> format = sound_format(file);
    if (!format) return std::nullopt;
    if (format == SoundFormat::wav) return read_wav(file);
    if (format == SoundFormat::vorbis) return SoundLayout{.format = SoundFormat::vorbis, .data = file};
    const std::string_view stream = after_id3_tags(file);
    return format == SoundFormat::flac ? read_flac(stream) : read_mp3(stream, file.size() - stream.size());
}

}  // namespace bestiary::audio

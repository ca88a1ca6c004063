#include "import/sound/wav.h"

#include <algorithm>

#include <fmt/core.h>

#include "import/binary.h"
#include "model/bundle/bytes.h"

namespace bestiary::importers {
namespace {

constexpr std::size_t riff_header_bytes = 12;
constexpr std::size_t wav_chunk_header_bytes = 8;
constexpr std::size_t block_size_offset = 12;  // In the "fmt " chunk.
// A program that writes to a pipe cannot go back to fill in the length, so it writes a dummy length of at least this.
constexpr std::size_t unknown_data_length = 0x7FFF'0000;

template <typename... Numbers>
std::string little_endian(Numbers... numbers) {
    bundle::Writer writer;
    writer(numbers...);
    return std::string(writer.bytes());
}

bool begins_with_a_chunk(std::string_view bytes) {
    return bytes.size() >= wav_chunk_header_bytes &&
           std::ranges::all_of(bytes.substr(0, 4), [](char c) { return c >= ' ' && c <= '~'; }) &&
           ByteReader(bytes.substr(4)).u32() <= bytes.size() - wav_chunk_header_bytes;
}

void read_wav_format(std::string_view chunk, WavFile& wav) {
    ByteReader in(chunk);
    wav.format = chunk;
    wav.encoding = static_cast<WavEncoding>(in.u16());
    const int channels = in.u16();
    in.skip(8);
    const int block_bytes = in.u16();
    wav.bits = in.u16();
    if (wav.encoding == WavEncoding::extensible) {
        in.skip(8);
        wav.encoding = static_cast<WavEncoding>(in.u16());
    }
    if (!is_played_everywhere(wav) || block_bytes == channels * wav.bits / 8) return;
    wav.header_fault = "gives a wrong block size";
    wav.format.replace(block_size_offset, 2, little_endian(static_cast<std::uint16_t>(channels * wav.bits / 8)));
}

// `rest` is all of the file after the chunk's header.
void read_wav_samples(std::size_t stated_size, std::string_view rest, WavFile& wav) {
    wav.samples = rest.substr(0, stated_size);
    if (stated_size < unknown_data_length) wav.missing_bytes = stated_size - wav.samples.size();
    if (stated_size > 0 || begins_with_a_chunk(rest)) return;
    wav.samples = rest;
    wav.header_fault = "gives no length for its samples";
}

}  // namespace

Result<WavFile> read_wav(std::string_view file) try {
    const std::size_t stated_end = wav_chunk_header_bytes + ByteReader(file.substr(4)).u32();
    ByteReader in(file.substr(riff_header_bytes));
    WavFile wav;
    bool has_samples = false;
    while (in.left() >= wav_chunk_header_bytes && (!has_samples || wav.format.empty())) {
        const std::string_view type = in.take(4);
        const std::size_t size = in.u32(), position = file.size() - in.left();
        if (type == "fmt ") read_wav_format(file.substr(position, size), wav);
        if (type == "data") {
            has_samples = true;
            read_wav_samples(size, file.substr(position), wav);
            if (wav.format.empty()) wav.header_fault = "has its samples before their format";
            // SDL takes a length of 0 to mean that it is not known.
            if (stated_end > wav_chunk_header_bytes && stated_end < position)
                wav.header_fault = "gives a wrong length for the file";
        } else if (size % 2 != 0) {
            wav.header_fault = "has a chunk of odd length before its samples";
        }
        in.skip(std::min(size + size % 2, in.left()));
    }
    if (wav.format.empty()) return Problem{{}, "is empty or cut short, with no format and no samples; save it again"};
    if (!has_samples) return Problem{{}, "is cut short before its samples; copy or save it again"};
    return wav;
} catch (const ImportError&) {
    return Problem{{}, "is cut short or damaged in its header; copy or save it again"};
}

std::string write_wav(std::string_view format, std::string_view samples) {
    const auto append_chunk = [](std::string& file, const char* type, std::string_view bytes) {
        file.append(type).append(little_endian(static_cast<std::uint32_t>(bytes.size()))).append(bytes);
        file.append(bytes.size() % 2, '\0');
    };
    std::string file = "RIFF....WAVE";
    append_chunk(file, "fmt ", format);
    append_chunk(file, "data", samples);
    file.replace(4, 4, little_endian(static_cast<std::uint32_t>(file.size() - wav_chunk_header_bytes)));
    return file;
}

std::string pcm_16_format(int channels, int rate) {
    const auto block_bytes = static_cast<std::uint16_t>(2 * channels);
    return little_endian(WavEncoding::pcm, static_cast<std::uint16_t>(channels), static_cast<std::uint32_t>(rate),
                         static_cast<std::uint32_t>(rate) * block_bytes, block_bytes, std::uint16_t{16});
}

bool is_played_everywhere(const WavFile& wav) {
    switch (wav.encoding) {
        case WavEncoding::pcm: return wav.bits == 8 || wav.bits == 16 || wav.bits == 24 || wav.bits == 32;
        case WavEncoding::floating_point: return wav.bits == 32;
        case WavEncoding::a_law:
        case WavEncoding::mu_law: return wav.bits == 8;
        default: return false;
    }
}

std::string describe_samples(const WavFile& wav) {
    switch (wav.encoding) {
        case WavEncoding::pcm: return fmt::format("{}-bit PCM samples", wav.bits);
        case WavEncoding::floating_point: return fmt::format("{}-bit floating-point samples", wav.bits);
        case WavEncoding::ms_adpcm: return "Microsoft ADPCM samples";
        case WavEncoding::ima_adpcm: return "IMA ADPCM samples";
        case WavEncoding::mp3: return "MP3 samples";
        default: return fmt::format("samples of the WAV format 0x{:04X}", static_cast<unsigned>(wav.encoding));
    }
}

}  // namespace bestiary::importers

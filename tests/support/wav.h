// Makes WAV files for tests, and reads the sounds in tests/audio/sounds.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/bytes.h"
#include "core/files.h"

namespace bestiary::test {

// The numbers in little-endian order, each in as many bytes as its type has.
template <typename... Numbers>
std::string little_endian(Numbers... numbers) {
    core::ByteWriter out;
    (out.fixed(static_cast<std::uint64_t>(numbers), sizeof numbers), ...);
    return std::string(out.bytes());
}

inline std::string riff_chunk(const std::string& type, const std::string& bytes) {
    return type + little_endian(static_cast<std::uint32_t>(bytes.size())) + bytes + std::string(bytes.size() % 2, '\0');
}

inline std::string words(const std::vector<std::int16_t>& numbers) {
    core::ByteWriter out;
    for (const std::int16_t number : numbers) out.fixed(static_cast<std::uint64_t>(number), 2);
    return std::string(out.bytes());
}

// A "smpl" chunk with one forward loop, which includes the frame `last`.
inline std::string loop_chunk(int start, int last, int times = 0) {
    return riff_chunk("smpl", std::string(28, '\0') + little_endian(1, 0, 0, 0, start, last, 0, times));
}

struct Wav {
    std::uint16_t encoding = 1;
    std::uint16_t bits = 16;
    std::string samples = std::string(240, '\1');
    std::uint16_t channels = 1;
    std::uint16_t block = channels * ((bits + 7) / 8);
    std::string extension;
    std::uint32_t rate = 44'100;
    std::string first_chunk;
    std::string last_chunk;

    std::string format_chunk() const {
        return riff_chunk("fmt ", little_endian(encoding, channels, rate, rate * block, block, bits) + extension);
    }

    std::string bytes() const {
        return riff_chunk("RIFF", "WAVE" + first_chunk + format_chunk() + riff_chunk("data", samples) + last_chunk);
    }

    Wav as_extensible() const {
        Wav wav = *this;
        wav.encoding = 0xFFFE;
        wav.extension = little_endian(std::uint16_t{22}, bits, 4, std::uint32_t{encoding}, 0x0010'0000,
                                      std::uint64_t{0x719B'3800'AA00'0080});
        return wav;
    }
};

// Mono, and every sample the same, so that the output shows just what was mixed.
inline std::string steady(int level, int frames, std::uint32_t rate = 44'100) {
    const std::vector<std::int16_t> samples(static_cast<std::size_t>(frames), static_cast<std::int16_t>(level));
    return Wav{.samples = words(samples), .rate = rate}.bytes();
}

inline std::string sound_file(const std::string& name) {
    return core::read_file(SOURCE_DIR "/tests/audio/sounds/" + name).or_exit();
}

}  // namespace bestiary::test

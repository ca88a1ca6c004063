// The parts of a recording's file, each written and read side by side. docs/recordings.md gives the layout.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include <bestiary/recording.h>

#include "core/bytes.h"
#include "core/hash.h"

namespace bestiary::history::recording {

inline constexpr std::string_view magic = "BESTPLAY";
inline constexpr std::uint32_t version = 1;
inline constexpr std::size_t most_header_bytes = std::size_t{1} << 20;
inline constexpr std::int64_t most_file_bytes = std::int64_t{256} << 20;

struct Header {
    std::string built_in;
    std::string relative_path;  // From the recording's folder.
    std::string home_path;      // "~/" and the way from the home folder. In older recordings, an absolute path.
    std::uint64_t content_hash = 0;
    std::uint64_t simulation = simulation_version;
    WorldDef world;
    // What the bits and axes of the inputs meant, since a later game may number them otherwise.
    std::vector<std::string> actions;
    std::vector<std::string> axes;
};

// A second of play, or less at the end.
struct Block {
    std::size_t ticks = 0;
    std::array<Input, ticks_per_second> inputs{};
    std::array<std::uint16_t, ticks_per_second> short_digests{};
    std::uint64_t digest = 0;  // After its last tick.
};

// What each part takes from the one before. The checksums are chained so that no block can be lost or moved.
struct Carried {
    Input input;
    std::uint32_t checksum = 0;
};

enum class BlockState { whole, torn, damaged };

// Whether every value is one that a device or a script could give.
bool is_in_range(const Input& input);

std::string write_header(const Header& header, Carried& carried);
// The problem has no place.
Result<Header> read_header(ByteReader& in, Carried& carried);

std::string write_block(const Block& block, Carried& carried);
BlockState read_block(ByteReader& in, Block& block, Carried& carried);

}  // namespace bestiary::history::recording

// Writes and reads the parts of a recording's file: one header, and then a block for each second.
// docs/recordings.md gives the layout.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <bestiary/recording.h>

#include "core/bytes.h"
#include "core/hash.h"
#include "history/layer.h"
#include "sim/state/save_slots.h"

namespace bestiary::history::recording {

inline constexpr std::string_view magic = "BESTPLAY";
inline constexpr std::uint32_t version = 3;
inline constexpr std::size_t max_header_bytes = std::size_t{64} << 20;
inline constexpr std::int64_t max_file_bytes = std::int64_t{256} << 20;

// Says which game was played, and how its world began.
struct Header {
    std::string built_in;       // The name of a built-in game, or empty.
    std::string relative_path;  // The game's path relative to the recording's folder, or empty.
    std::string home_path;      // The game's path as "~/...", or empty. Release 0.1.0 wrote an absolute path.
    std::uint64_t content_hash = 0;
    std::uint64_t simulation = simulation_version;
    WorldDef world;
    // The names of the inputs' bits and axes, because a later version of the game may number them differently.
    std::vector<std::string> actions;
    std::vector<std::string> axes;
    // The files of the saves that the run began with, or nothing if it had no storage. They are stored in place of
    // `world.saves`, whose decoded states fit only one version of the content.
    std::optional<sim::SaveFiles> saves;
};

// One second of play. The last block of a file may be shorter.
struct Block {
    std::size_t ticks = 0;
    std::array<Input, ticks_per_second> inputs{};
    std::array<std::uint16_t, ticks_per_second> short_digests{};  // The low bits of each tick's digest.
    std::uint64_t digest = 0;                                     // The whole digest of the block's last tick.
};

// What each block depends on from the part before it. Input is stored as changes, and the checksums are chained so that
// a lost or moved block is noticed.
struct BlockChain {
    Input input;
    std::uint32_t checksum = 0;
};

// `truncated` means that the file ends inside the block, as it does when the recording program is killed. It also
// covers a block with a bad checksum that only zeros, or nothing, follow.
enum class BlockState { whole, truncated, damaged };

// Returns whether every value is one that a device or a script could give.
bool is_in_range(const Input& input);

std::string write_header(const Header& header, BlockChain& chain);
// An error does not name the file, which the caller adds.
Result<Header> read_header(ByteReader& in, BlockChain& chain);

std::string write_block(const Block& block, BlockChain& chain);
BlockState read_block(ByteReader& in, Block& block, BlockChain& chain);

}  // namespace bestiary::history::recording

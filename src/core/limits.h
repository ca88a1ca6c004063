// Lists the limits on input, and on how much a running game may do. Input past a limit is refused before anything big
// is allocated for it.
#pragma once

#include <cstddef>
#include <cstdint>

namespace bestiary::core::limits {

inline constexpr int image_side = 16'384;                             // The width or height of an image, in pixels.
inline constexpr std::int64_t decoded_bytes = std::int64_t{1} << 30;  // The memory of decoded images.
inline constexpr std::int64_t pixels = decoded_bytes / 4;
inline constexpr int frames = 65'535;              // The frames of one animation.
inline constexpr std::int64_t tiles = 16'000'000;  // The cells of one level.
inline constexpr std::size_t tile_types = 65'000;  // The different tiles of a game. A cell holds a 16-bit index.
inline constexpr std::size_t tile_pieces = 256;    // The trapezoids that one tile's collision shape is cut into.
inline constexpr int level_side = 262'144;         // The width or height of a level, in pixels.
inline constexpr int world_side = 100'000'000;     // How far a room may be from its world's origin, in pixels.
inline constexpr int creatures = 1'000'000;        // The creatures in a world at one time.
inline constexpr int kinds = 4096;
inline constexpr int levels = 4096;
inline constexpr int elements = 64;  // The elements of the HUD, of one screen or of one menu.
// The entries in one of a tick's queues, such as its messages or its changes to other creatures' variables.
inline constexpr std::size_t queued = 1 << 21;
// How many times in one tick a creature may be examined on behalf of another, as by `nearest` or `count`.
inline constexpr std::int64_t effort = 50'000'000;
inline constexpr int nesting = 64;  // The depth of nested data, such as TOML tables or a chain of `like`.
inline constexpr std::int64_t json_values = 4'000'000;
inline constexpr std::int64_t toml_values = 1'000'000;
inline constexpr std::size_t route_stops = 64;                       // The waypoints of one route in a text level.
inline constexpr std::int64_t text_bytes = std::int64_t{256} << 20;  // The size of a text file.
inline constexpr std::int64_t binary_bytes = std::int64_t{1} << 30;  // The size of any other file.
inline constexpr double number = 9e12;                               // The magnitude of a number in a file.
// Deflate's best compression ratio. A stream that claims to hold more than this allows can be refused unread.
inline constexpr std::int64_t deflation = 1032;

}  // namespace bestiary::core::limits

// Sizes past which input is refused before anything big is allocated.
#pragma once

#include <cstddef>
#include <cstdint>

namespace bestiary::core::limits {

inline constexpr int image_side = 16'384;
inline constexpr std::int64_t decoded_bytes = std::int64_t{1} << 30;
inline constexpr std::int64_t pixels = decoded_bytes / 4;
inline constexpr int frames = 65'535;
inline constexpr std::int64_t tiles = 16'000'000;
inline constexpr int level_side = 262'144;
inline constexpr int creatures = 1'000'000;
inline constexpr int kinds = 4096;
inline constexpr int levels = 4096;
inline constexpr int elements = 64;  // Of the HUD, of a screen and of a menu.
// For one tick: messages, changes to others and the like that wait; and creatures that are considered by others.
inline constexpr std::size_t queued = 1 << 21;
inline constexpr std::int64_t effort = 50'000'000;
inline constexpr int nesting = 64;
inline constexpr std::int64_t json_values = 4'000'000;
inline constexpr std::int64_t toml_values = 1'000'000;
inline constexpr std::size_t route_stops = 64;  // In a text level.
inline constexpr std::int64_t text_bytes = std::int64_t{256} << 20;
inline constexpr std::int64_t binary_bytes = std::int64_t{1} << 30;
inline constexpr double number = 9e12;
// Deflate packs no better than this, so a longer claim can be refused before anything is allocated for it.
inline constexpr std::int64_t deflation = 1032;

}  // namespace bestiary::core::limits

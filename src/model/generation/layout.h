// Arranges rooms into a level by joining them at their doors. The baker and the simulation both use this, so that the
// baker can tell whether a pool works. `rooms` is always Package::rooms.
#pragma once

#include <array>
#include <optional>
#include <span>

#include "model/package.h"

namespace bestiary::model {

// Two doors that meet. Item 0 and item 1 of each array are about the two sides.
struct Joint {
    std::array<std::size_t, 2> room{};  // Indices into the layout.
    std::array<std::size_t, 2> door{};  // Indices into Room::doors.
};

// The tiles of an LDtk layer are baked as freely placed pictures. This returns the cell that such a picture lies on, or
// nothing if the picture is larger than a tile or the map is isometric.
std::optional<Point> tile_of(const Stamp& picture, const Level& map, int tile_size);

// Returns the cells that a placed room covers.
Rect cells_of(const std::vector<Room>& rooms, PlacedRoom placed);
// Returns the size in tiles of the level that holds a layout.
Size size_of(const std::vector<Room>& rooms, std::span<const PlacedRoom> layout);
// Whether two rooms can be joined at these doors, which they can if the doors are equally wide and face each other.
bool can_join(const Door& a, const Door& b);
// Returns every pair of doors that meet, or nothing if two rooms overlap.
std::optional<std::vector<Joint>> find_joints(const std::vector<Room>& rooms, std::span<const PlacedRoom> layout);
// Whether a layout can be played: its rooms do not overlap, all can be reached from the first, and the level is within
// the limits on size. Each of its indices must be in range.
bool is_playable(const std::vector<Room>& rooms, std::span<const PlacedRoom> layout, int tile_size);

// Makes one attempt at a playable layout of `count` rooms, and returns an empty one if that fails. Each comparison of
// two rooms is taken from `effort`, and the attempt fails when none is left.
RoomLayout try_layout(const std::vector<Room>& rooms, const Generator& generator, int count, int tile_size,
                      std::uint64_t seed, std::int64_t& effort);
// Always returns a playable layout, in bounded time. It has `count` rooms if an attempt at that many succeeds, and
// otherwise fewer, down to Generator::fallback.
RoomLayout generate_layout(const std::vector<Room>& rooms, const Generator& generator, int count, int tile_size,
                           std::uint64_t seed);

// What `generate_layout` spends at most on one number of rooms.
inline constexpr int layout_attempts = 32;
inline constexpr std::int64_t layout_effort = 40'000'000;

}  // namespace bestiary::model

// The constant data from which levels are generated. A room is an ordinary map that is laid into a level during play,
// by a generator or by the action `stamp`. All lengths here are in tiles.
#pragma once

#include <cstdint>
#include <vector>

#include <bestiary/math.h>

#include "model/layer.h"

namespace bestiary::core::limits {
inline constexpr int room_maps = 4096;        // The maps of all of a game's pools and stamps.
inline constexpr int rooms = 1000;            // The rooms of one generated level.
inline constexpr std::size_t doors = 64;      // The doors of one room.
inline constexpr std::size_t stamps = 65536;  // The rooms and stamps in a level at one time.
}  // namespace bestiary::core::limits

namespace bestiary::model {

// An opening in a room's border.
struct Door {
    Rect cells;     // It is one tile thick, and never includes a corner of the room.
    Point outward;  // The step that leads out of the room.
    Point wall;     // The cell of the room whose tile and art close the door if it leads nowhere.

    static void members(auto& self, auto& visit) { visit(self.cells, self.outward, self.wall); }
};

// One use of a room in a level. The world's state holds a list of these.
struct PlacedRoom {
    std::uint32_t room = 0;  // An index into Package::rooms.
    Point at;                // The level's cell that the room's top left cell lies on.

    static void members(auto& self, auto& visit) { visit(self.room, self.at); }
    bool operator==(const PlacedRoom&) const = default;
};

// The rooms of a level, in the order in which they were placed. The start room is first.
using RoomLayout = std::vector<PlacedRoom>;

enum class RoomRole : std::uint8_t { start, ordinary, end };

// A room that a generator can choose.
struct PoolEntry {
    std::uint32_t room = 0;  // An index into Package::rooms.
    RoomRole role = RoomRole::ordinary;
    std::uint32_t weight = 1000;  // In thousandths.
    std::uint16_t min = 0;        // How often a level must have the room, and how often it may.
    std::uint16_t max = limits::rooms;

    static void members(auto& self, auto& visit) { visit(self.room, self.role, self.weight, self.min, self.max); }
};

// A level's key `generate`.
struct Generator {
    std::vector<PoolEntry> pool;  // Empty for a level that is not generated.
    // A layout that the baker found, which is played if every random attempt fails. No layout has fewer rooms.
    RoomLayout fallback;
    std::uint16_t fill = 0;  // The tile between the rooms.
    bool is_fill_drawn = false;

    bool exists() const { return !pool.empty(); }

    static void members(auto& self, auto& visit) { visit(self.pool, self.fallback, self.fill, self.is_fill_drawn); }
};

}  // namespace bestiary::model

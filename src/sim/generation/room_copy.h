// Describes how one room is copied into a level.
#pragma once

#include "sim/state/composed_level.h"

namespace bestiary::sim {

struct RoomCopy {
    const Room& room;
    std::uint32_t index = 0;  // The room's index in Package::rooms.
    Point at;                 // The level's cell that the room's top left cell lies on.
    int tile_size = 0;
    std::uint64_t open_doors = 0;  // A bit for each of Room::doors. The others are walled up.

    // Converts a position in the room to one in the level.
    Vec2 offset() const { return {at.x * tile_size, at.y * tile_size}; }

    // Returns the room's cell that stands in for `cell`, which is a piece of wall if `cell` is in a closed door.
    // `margin` lengthens each door by so many cells at each end, but never into a corner of the room.
    Point source_of(Point cell, int margin = 0) const {
        const auto [columns, rows] = room.map.size_in_tiles;
        const bool is_at_side = cell.x == 0 || cell.x == columns - 1, is_at_end = cell.y == 0 || cell.y == rows - 1;
        for (std::size_t i = 0; is_at_side != is_at_end && i < room.doors.size(); ++i) {
            const Rect& door = room.doors[i].cells;
            const int across = is_at_end ? margin : 0, down = margin - across;
            if ((open_doors >> i & 1) == 0 && cell.x >= door.x - across && cell.x < door.x + door.width + across &&
                cell.y >= door.y - down && cell.y < door.y + door.height + down)
                return room.doors[i].wall;
        }
        return cell;
    }
};

// Adds the layers of a room that was made in Tiled or LDtk to those of the level. A stamp first removes the art of the
// terrain that it replaces.
void copy_scenery(const RoomCopy& copy, ComposedLevel& composed);

}  // namespace bestiary::sim

#include "model/generation/layout.h"

#include <algorithm>
#include <utility>

#include "core/limits.h"
#include "core/random.h"

namespace bestiary::model {
namespace {

constexpr int unreached = limits::rooms;

bool share_a_cell(const Rect& a, const Rect& b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

// Returns where a room must lie for its door `own` to meet the door `other` of a room that lies at `at`.
Point position_to_join(const Door& own, const Door& other, Point at) {
    return {at.x + other.cells.x + other.outward.x - own.cells.x, at.y + other.cells.y + other.outward.y - own.cells.y};
}

// Adds the joints between one room of a layout and those before it. Returns false if it overlaps any of them.
bool add_joints(const std::vector<Room>& rooms, std::span<const PlacedRoom> layout, std::size_t index,
                std::vector<Joint>& joints) {
    const Rect cells = cells_of(rooms, layout[index]);
    const Rect around{cells.x - 1, cells.y - 1, cells.width + 2, cells.height + 2};
    const std::vector<Door>& own = rooms[layout[index].room].doors;
    // The latest rooms are the likeliest to be in the way.
    for (std::size_t other = index; other-- > 0;) {
        const Rect theirs = cells_of(rooms, layout[other]);
        if (!share_a_cell(around, theirs)) continue;
        if (share_a_cell(cells, theirs)) return false;
        const std::vector<Door>& doors = rooms[layout[other].room].doors;
        for (std::size_t i = 0; i < own.size(); ++i) {
            for (std::size_t j = 0; j < doors.size(); ++j) {
                if (can_join(own[i], doors[j]) &&
                    position_to_join(own[i], doors[j], layout[other].at) == layout[index].at)
                    joints.push_back({{index, other}, {i, j}});
            }
        }
    }
    return true;
}

// Returns, for each room, how many doors lie on the shortest way to it from the first room.
std::vector<int> distances_from_start(std::size_t count, const std::vector<Joint>& joints) {
    std::vector<int> distances(count, unreached);
    distances[0] = 0;
    for (bool has_changed = true; std::exchange(has_changed, false);) {
        for (const Joint& joint : joints) {
            int &a = distances[joint.room[0]], &b = distances[joint.room[1]];
            if (std::abs(a - b) <= 1) continue;
            (a > b ? a : b) = std::min(a, b) + 1;
            has_changed = true;
        }
    }
    return distances;
}

// Grows a layout from its start room. Each further room is put at a door that leads nowhere yet, so the layout is
// connected at every step.
class LayoutAttempt {
public:
    LayoutAttempt(const std::vector<Room>& rooms, const Generator& generator, std::uint64_t seed, std::int64_t& effort)
        : rooms_(rooms), pool_(generator.pool), seed_(seed), effort_(effort), uses_(pool_.size()) {}

    RoomLayout run(int count) {
        const std::optional<std::size_t> start = choose(RoomRole::start), end = choose(RoomRole::end);
        if (!start || !place(*start, {}, false)) return {};
        int required = 0;
        for (const PoolEntry& entry : pool_) required += entry.min;
        constexpr int max_misses = 24;
        for (int left = count - (end ? 2 : 1), misses = 0; left > 0;) {
            // The required rooms are spread among the others, and take all the places that are left if they must.
            const bool is_required = below(static_cast<std::uint64_t>(left)) < static_cast<std::uint64_t>(required);
            const std::optional<std::size_t> entry = choose(RoomRole::ordinary, is_required || !has_optional_room());
            if (!entry || ++misses > max_misses) return {};
            if (!attach(*entry, left > 1 || end)) continue;
            required -= uses_[*entry] <= pool_[*entry].min ? 1 : 0;
            --left;
            misses = 0;
        }
        if (required > 0 || (end && !attach_end(*end))) return {};
        Point corner;
        for (const PlacedRoom& one : layout_) corner = {std::min(corner.x, one.at.x), std::min(corner.y, one.at.y)};
        for (PlacedRoom& one : layout_) one.at = {one.at.x - corner.x, one.at.y - corner.y};
        return std::move(layout_);
    }

private:
    // A door that leads nowhere yet, and that no room stands in front of.
    struct FreeDoor {
        std::size_t room = 0;  // An index into the layout.
        const Door* door = nullptr;
        Rect outside;  // The cells in front of it.
    };

    std::uint64_t below(std::uint64_t bound) { return random_bits(seed_, 0, draws_++) % bound; }

    std::uint64_t weight_of(std::size_t index, RoomRole role, bool only_required) const {
        const PoolEntry& entry = pool_[index];
        if (entry.role != role || uses_[index] >= (only_required ? entry.min : entry.max)) return 0;
        return only_required ? static_cast<std::uint64_t>(entry.min - uses_[index]) : entry.weight;
    }

    std::uint64_t total_weight(RoomRole role, bool only_required) const {
        std::uint64_t total = 0;
        for (std::size_t i = 0; i < pool_.size(); ++i) total += weight_of(i, role, only_required);
        return total;
    }

    bool has_optional_room() const { return total_weight(RoomRole::ordinary, false) > 0; }

    std::optional<std::size_t> choose(RoomRole role, bool only_required = false) {
        const std::uint64_t total = total_weight(role, only_required);
        if (total == 0) return std::nullopt;
        std::size_t index = 0;
        for (std::uint64_t roll = below(total); roll >= weight_of(index, role, only_required); ++index)
            roll -= weight_of(index, role, only_required);
        return index;
    }

    // Adds a room, unless it would overlap another, or leave no free door when one is needed. An end room is refused if
    // it would have a second way in, since that could be a short cut.
    bool place(std::size_t entry, Point at, bool needs_free_door) {
        const std::size_t index = layout_.size(), joints_before = joints_.size();
        layout_.push_back({pool_[entry].room, at});
        effort_ -= static_cast<std::int64_t>(index);
        if (effort_ >= 0 && add_joints(rooms_, layout_, index, joints_) &&
            (pool_[entry].role != RoomRole::end || joints_.size() == joints_before + 1)) {
            std::vector<FreeDoor> free = free_doors_with_last_room();
            if (!needs_free_door || !free.empty()) {
                free_ = std::move(free);
                ++uses_[entry];
                return true;
            }
        }
        layout_.pop_back();
        joints_.resize(joints_before);
        return false;
    }

    std::vector<FreeDoor> free_doors_with_last_room() {
        const auto [room, at] = layout_.back();
        const Rect cells = cells_of(rooms_, layout_.back());
        std::vector<FreeDoor> free;
        for (const FreeDoor& door : free_) {
            if (!share_a_cell(door.outside, cells)) free.push_back(door);
        }
        for (const Door& door : rooms_[room].doors) {
            const Rect outside{at.x + door.cells.x + door.outward.x, at.y + door.cells.y + door.outward.y,
                               door.cells.width, door.cells.height};
            const auto blocks = [&](PlacedRoom other) { return share_a_cell(outside, cells_of(rooms_, other)); };
            effort_ -= std::ssize(layout_);
            if (std::none_of(layout_.begin(), layout_.end(), blocks))
                free.push_back({layout_.size() - 1, &door, outside});
        }
        return free;
    }

    // `free` is a copy, because success replaces the list that it came from.
    bool attach_at(FreeDoor free, std::size_t entry, bool needs_free_door) {
        const std::vector<Door>& doors = rooms_[pool_[entry].room].doors;
        const std::uint64_t first = below(limits::doors * limits::doors);
        effort_ -= std::ssize(doors);
        for (std::size_t i = 0; i < doors.size(); ++i) {
            const Door& own = doors[(first + i) % doors.size()];
            if (can_join(own, *free.door) &&
                place(entry, position_to_join(own, *free.door, layout_[free.room].at), needs_free_door))
                return true;
        }
        return false;
    }

    // Tries the free doors in a random order. Half of the time it begins at the newest, which makes long branches where
    // chance alone would make one round clump.
    bool attach(std::size_t entry, bool needs_free_door) {
        const std::size_t count = free_.size();
        if (count == 0) return false;
        const auto first = static_cast<std::size_t>(below(below(2) == 0 ? std::min<std::size_t>(count, 3) : count));
        for (std::size_t i = 0; i < count && effort_ >= 0; ++i) {
            if (attach_at(free_[count - 1 - (first + i) % count], entry, needs_free_door)) return true;
        }
        return false;
    }

    // Puts the end room at the farthest door where it fits, if that is at least half as far as the farthest room.
    bool attach_end(std::size_t entry) {
        const std::vector<int> distances = distances_from_start(layout_.size(), joints_);
        const int farthest = *std::max_element(distances.begin(), distances.end());
        const std::uint64_t first = below(free_.size() + 1);
        for (int distance = farthest; 2 * distance >= farthest && distance >= 0; --distance) {
            for (std::size_t i = 0; i < free_.size(); ++i) {
                const FreeDoor& free = free_[(first + i) % free_.size()];
                if (distances[free.room] == distance && attach_at(free, entry, false)) return true;
            }
        }
        return false;
    }

    const std::vector<Room>& rooms_;
    const std::vector<PoolEntry>& pool_;
    std::uint64_t seed_;
    std::int64_t& effort_;
    std::uint32_t draws_ = 0;
    std::vector<int> uses_;  // How often each entry of the pool has been placed.
    RoomLayout layout_;
    std::vector<Joint> joints_;
    std::vector<FreeDoor> free_;
};

}  // namespace

std::optional<Point> tile_of(const Stamp& picture, const Level& map, int tile_size) {
    const Vec2 middle = picture.box.moved(picture.at).centre();
    if (map.projection().is_isometric() || std::max(picture.box.width, picture.box.height) > tile_size ||
        std::min(middle.x, middle.y) < 0)
        return std::nullopt;
    return Point{middle.x.floor() / tile_size, middle.y.floor() / tile_size};
}

Rect cells_of(const std::vector<Room>& rooms, PlacedRoom placed) {
    const Size size = rooms[placed.room].map.size_in_tiles;
    return {placed.at.x, placed.at.y, size.width, size.height};
}

Size size_of(const std::vector<Room>& rooms, std::span<const PlacedRoom> layout) {
    Size size;
    for (const PlacedRoom& placed : layout) {
        const Rect cells = cells_of(rooms, placed);
        size = {std::max(size.width, cells.x + cells.width), std::max(size.height, cells.y + cells.height)};
    }
    return size;
}

bool can_join(const Door& a, const Door& b) {
    return a.outward == Point{-b.outward.x, -b.outward.y} && a.cells.width == b.cells.width &&
           a.cells.height == b.cells.height;
}

std::optional<std::vector<Joint>> find_joints(const std::vector<Room>& rooms, std::span<const PlacedRoom> layout) {
    std::vector<Joint> joints;
    for (std::size_t index = 1; index < layout.size(); ++index) {
        if (!add_joints(rooms, layout, index, joints)) return std::nullopt;
    }
    return joints;
}

bool is_playable(const std::vector<Room>& rooms, std::span<const PlacedRoom> layout, int tile_size) {
    const int longest = limits::level_side / tile_size;
    std::size_t creatures = 0;
    for (const auto& [room, at] : layout) {
        if (rooms[room].is_stamp || std::min(at.x, at.y) < 0 || std::max(at.x, at.y) > longest) return false;
        creatures += rooms[room].map.placements.size();
    }
    const auto [width, height] = size_of(rooms, layout);
    if (layout.empty() || layout.size() > limits::rooms || creatures > limits::creatures ||
        std::max(width, height) > longest || std::int64_t{width} * height > limits::tiles)
        return false;
    const std::optional<std::vector<Joint>> joints = find_joints(rooms, layout);
    if (!joints) return false;
    const std::vector<int> distances = distances_from_start(layout.size(), *joints);
    return std::count(distances.begin(), distances.end(), unreached) == 0;
}

RoomLayout try_layout(const std::vector<Room>& rooms, const Generator& generator, int count, int tile_size,
                      std::uint64_t seed, std::int64_t& effort) {
    RoomLayout layout = LayoutAttempt(rooms, generator, seed, effort).run(count);
    if (std::ssize(layout) != count || !is_playable(rooms, layout, tile_size)) layout.clear();
    return layout;
}

RoomLayout generate_layout(const std::vector<Room>& rooms, const Generator& generator, int count, int tile_size,
                           std::uint64_t seed) {
    const auto fewest = static_cast<int>(generator.fallback.size());
    for (count = std::clamp(count, fewest, limits::rooms);; count = std::max(count * 3 / 4, fewest)) {
        std::int64_t effort = layout_effort;
        for (std::uint32_t attempt = 0; attempt < layout_attempts && effort >= 0; ++attempt) {
            const std::uint64_t own_seed = random_bits(seed, static_cast<std::uint32_t>(count), attempt);
            RoomLayout layout = try_layout(rooms, generator, count, tile_size, own_seed, effort);
            if (!layout.empty()) return layout;
        }
        if (count == fewest) return generator.fallback;
    }
}

}  // namespace bestiary::model

#include "bake/generation/pool_trial.h"

#include <algorithm>

#include "bake/generation/doors.h"
#include "language/problems.h"
#include "model/generation/layout.h"

namespace bestiary::baker {
namespace {

class PoolTrial {
public:
    PoolTrial(const std::vector<Room>& rooms, const Generator& generator, const GenerateDef& def, int tile_size,
              Problems& problems)
        : rooms_(rooms), generator_(generator), def_(def), tile_size_(tile_size), problems_(problems) {}

    RoomLayout run() {
        int fewest = def_.end.empty() ? 1 : 2, most = fewest;
        for (const PoolEntry& entry : generator_.pool) {
            fewest += entry.min;
            if (entry.role == RoomRole::ordinary) most += entry.weight > 0 ? entry.max : entry.min;
        }
        // An expression can ask for any number of rooms, so the fallback is the smallest level that can be made.
        constexpr int extra_rooms_tried = 16;
        const bool is_constant = def_.count.rule == nullptr;
        const int first = is_constant ? static_cast<int>(def_.count.number.raw / Number::one) : fewest;
        const int last = is_constant ? first : std::min({fewest + extra_rooms_tried, most, limits::rooms});
        if (fewest > last)
            return fail(R"(this level needs {} rooms for its start, its end and each "min", but can have only {})",
                        fewest, last);
        if (first > most)
            return fail(R"("count" is {}, but these rooms can make only {}; add to "rooms", or raise a "max")", first,
                        most);
        if (!can_pick(RoomRole::start) || (!def_.end.empty() && !can_pick(RoomRole::end)))
            return fail(R"("start" and "end" each need a room whose weight is more than 0)");
        if (most > 1 && !(is_constant && first == 1) && !check_doors_have_partners()) return {};
        for (int count = first; count <= last; ++count) {
            if (is_reliable(count)) return std::move(found_);
        }
        if (found_.empty()) {
            return fail(
                "these rooms never fit together into a level of {} rooms; add rooms with more doors, or smaller "
                "ones, or lower \"count\"",
                last);
        }
        add_warning(problems_, def_.place,
                    "these rooms rarely fit together, so the same level will often be played; add rooms with more "
                    "doors, or smaller ones");
        return std::move(found_);
    }

private:
    template <typename... Arguments>
    RoomLayout fail(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
        problems_.push_back({def_.place, fmt::format(format, std::forward<Arguments>(arguments)...)});
        return {};
    }

    static bool is_used(const PoolEntry& entry) { return entry.min > 0 || (entry.weight > 0 && entry.max > 0); }

    bool can_pick(RoomRole role) const {
        return std::ranges::any_of(generator_.pool,
                                   [&](const PoolEntry& entry) { return entry.role == role && is_used(entry); });
    }

    // Reports each room none of whose doors fits a door of a room that could lie next to it. Returns false if the level
    // needs such a room.
    bool check_doors_have_partners() {
        // Few doors differ in their side and width, so one of each sort is enough to compare with.
        std::vector<std::pair<Door, RoomRole>> sorts;
        const auto fits_one = [&](const Door& door, auto accepts) {
            return std::ranges::any_of(
                sorts, [&](const auto& sort) { return accepts(sort.second) && can_join(door, sort.first); });
        };
        for (const PoolEntry& entry : generator_.pool) {
            for (const Door& door : rooms_[entry.room].doors) {
                if (is_used(entry) && !fits_one(facing(door), [&](RoomRole role) { return role == entry.role; }))
                    sorts.emplace_back(door, entry.role);
            }
        }
        bool is_usable = true;
        for (const PoolEntry& entry : generator_.pool) {
            const Room& room = rooms_[entry.room];
            const auto may_be_neighbour = [&](RoomRole role) {
                return role == RoomRole::ordinary || role != entry.role;
            };
            const auto has_partner = [&](const Door& door) { return fits_one(door, may_be_neighbour); };
            if (!is_used(entry) || std::ranges::any_of(room.doors, has_partner)) continue;
            const bool is_needed = entry.role != RoomRole::ordinary || entry.min > 0;
            problems_.push_back(
                {def_.place,
                 fmt::format(R"("{}" fits no other room: it has {}, so another needs {})", room.name,
                             describe_door(room.doors.front()), describe_door(facing(room.doors.front()))),
                 !is_needed});
            is_usable = is_usable && !is_needed;
        }
        return is_usable;
    }

    // Returns a door that can join this one.
    static Door facing(Door door) {
        door.outward = {-door.outward.x, -door.outward.y};
        return door;
    }

    // Whether attempts at this many rooms succeed often enough that play will hardly ever need the fallback. It leaves
    // a layout in `found_` if any attempt succeeds.
    bool is_reliable(int count) {
        constexpr int successes_wanted = 8;
        int successes = 0;
        std::int64_t effort = 4 * layout_effort;
        for (int attempt = 0; attempt < 4 * layout_attempts && effort >= 0; ++attempt) {
            RoomLayout layout =
                try_layout(rooms_, generator_, count, tile_size_, static_cast<std::uint64_t>(attempt), effort);
            if (layout.empty()) continue;
            found_ = std::move(layout);
            ++successes;
            // A pool that never fails needs no more proof, which keeps hot reload quick.
            if (successes == successes_wanted || (successes == 3 && attempt == 2)) return true;
        }
        return false;
    }

    const std::vector<Room>& rooms_;
    const Generator& generator_;
    const GenerateDef& def_;
    int tile_size_;
    Problems& problems_;
    RoomLayout found_;
};

}  // namespace

RoomLayout try_pool(const std::vector<Room>& rooms, const Generator& generator, const GenerateDef& def, int tile_size,
                    Problems& problems) {
    return PoolTrial(rooms, generator, def, tile_size, problems).run();
}

}  // namespace bestiary::baker

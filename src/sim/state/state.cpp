#include "sim/state/state.h"

#include <algorithm>
#include <type_traits>

#include "core/hash.h"
#include "core/limits.h"

namespace bestiary::sim {
namespace {

// Calls `visit(bytes, size)` for each piece of the state. The structured bindings name every member, so a new member
// fails to compile until it is listed here.
template <typename Visit>
void each_piece(const WorldState& state, Visit visit) {
    const auto items = [&]<typename T>(const T* first, std::size_t count) {
        static_assert(std::has_unique_object_representations_v<T>, "padding would make the hash differ");
        visit(first, count * sizeof(T));
    };
    const auto lists = [&](const auto&... list) { (items(list.data(), list.size()), ...); };
    // `page_of` is left out, because it can be worked out from the pages.
    const auto distance_field = [&](const DistanceField& one) {
        [[maybe_unused]] const auto& [progress, page_of, pages, open] = one;
        items(&progress, 1);
        lists(open);
        for (std::uint32_t i = 0; i < progress.pages_used; ++i) {
            const auto& [block, round, cells, clearances, terrain] = pages[i];
            items(std::array{block, round}.data(), 2);
            lists(cells);
            if (clearances.empty()) continue;
            lists(clearances);
            items(&terrain, 1);
        }
    };
    const auto& [globals, creatures, platformer_states, free_slots, variables, free_blocks, messages, writes,
                 queued_spawns, initial_values, hit_records, noises, tile_changes, tile_writes, saved_block, screens,
                 screen_orders, bursts, waiting_input, afterimages, floating_texts, explored, placed_rooms,
                 queued_stamps, navigation, rooms, arrivals] = state;
    items(&globals, 1);
    Creatures::each_column(creatures, lists);
    lists(platformer_states, free_slots, variables, free_blocks, messages, writes, queued_spawns, initial_values,
          hit_records, noises, tile_changes, tile_writes, saved_block, screens, screen_orders, bursts, explored);
    if (!waiting_input.empty()) lists(waiting_input);
    const auto stored_room = [&](const StoredRoom& room) {
        [[maybe_unused]] const auto& [level, size, unused, stored, values, level_values, tiles, seen, stamps] = room;
        items(&level, 1);
        items(&size, 1);
        lists(stored, values, level_values, tiles, seen, stamps);
    };
    std::for_each(rooms.begin(), rooms.end(), stored_room);
    if (!arrivals.creatures.empty()) stored_room(arrivals);
    // A level that is neither generated nor stamped hashes nothing for these.
    if (!placed_rooms.empty() || !queued_stamps.empty()) lists(placed_rooms, queued_stamps);
    if (!afterimages.empty() || !floating_texts.empty()) lists(afterimages, floating_texts);
    const auto& [counters, fields, paths, path_search, platformers] = navigation;
    items(&counters, 1);
    const auto& [ledge_counters, ledges, links, fixtures, routes] = platformers;
    items(&ledge_counters, 1);
    lists(paths, ledges, links, fixtures, routes);
    distance_field(path_search);
    for (const auto& [use, near, far] : fields) {
        items(&use, 1);
        distance_field(near);
        distance_field(far);
    }
}

}  // namespace

bool is_near_level(Vec2 position) {
    constexpr Fixed margin = 4 * limits::image_side;
    return std::min(position.x, position.y) >= -margin &&
           std::max(position.x, position.y) <= limits::level_side + margin;
}

bool Creatures::is_within_bounds(Slot slot, const ColumnLimits& limit) const {
#define BESTIARY_COLUMN(Type, member, name, bounds) \
    if ([[maybe_unused]] const auto& value = this->member[slot]; !(bounds)) return false;
#include "creature_columns.h"
    return true;
}

// Rules can read and set the player's settings (such as the volumes), so a snapshot must hold them, among
// the game's variables. To keep them out of the hash, a world in which one has changed is hashed through a copy in
// which they all have their defaults.
std::uint64_t hash_of(const WorldState& state, const Game& game) {
    std::optional<WorldState> copy;
    for (const VariableId id :
         {VariableId::sound_volume, VariableId::music_volume, VariableId::look_speed, VariableId::camera_invert_y,
          VariableId::camera_shake, VariableId::camera_flashing, VariableId::language}) {
        const VariableSlot& setting = game.kind(director_kind).variables[static_cast<std::size_t>(id)];
        if (setting.offset < 0) continue;                             // No rule of this game sets it.
        const auto index = static_cast<std::size_t>(setting.offset);  // The game's block is the first.
        if (state.variables[index] == setting.initial && state.saved_block[index] == setting.initial) continue;
        if (!copy) copy = state;
        copy->variables[index] = copy->saved_block[index] = setting.initial;
    }
    std::uint64_t hash = 0;
    each_piece(copy ? *copy : state,
               [&](const void* bytes, std::size_t size) { hash = hash_bytes(bytes, size, hash); });
    return hash;
}

std::size_t bytes_of(const WorldState& state) {
    std::size_t total = 0;
    each_piece(state, [&](const void*, std::size_t size) { total += size; });
    return total;
}

}  // namespace bestiary::sim

#include "sim/state.h"

#include <type_traits>

#include "core/hash.h"

namespace bestiary {

std::uint64_t hash_of(const WorldState& state) {
    static_assert(std::has_unique_object_representations_v<Globals>);
    std::uint64_t hash = hash_bytes(&state.globals, sizeof(Globals));
    const auto add = [&]<typename T>(const std::vector<T>& items) {
        static_assert(std::has_unique_object_representations_v<T>, "padding would make the hash differ");
        hash = hash_bytes(items.data(), items.size() * sizeof(T), hash);
    };
    // Naming every member makes a new one fail to compile until it is hashed.
    const auto& [globals, creatures, free_slots, variables, free_blocks, messages, writes, births, gifts, struck, cries,
                 tile_changes, tile_writes, saved_block, screens, screen_orders, bursts] = state;
    Creatures::each_column(creatures, add);
    const auto add_all = [&](const auto&... lists) { (add(lists), ...); };
    add_all(free_slots, variables, free_blocks, messages, writes, births, gifts, struck, cries, tile_changes,
            tile_writes, saved_block, screens, screen_orders, bursts);
    return hash;
}

}  // namespace bestiary

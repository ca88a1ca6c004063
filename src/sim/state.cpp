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
    const auto& [globals, creatures, free_slots, variables, free_blocks, messages, writes, births, struck] = state;
    Creatures::each_column(creatures, add);
    add(free_slots);
    add(variables);
    add(free_blocks);
    add(messages);
    add(writes);
    add(births);
    add(struck);
    return hash;
}

}  // namespace bestiary

#include "sim/state/state.h"

#include <type_traits>

#include "core/hash.h"

namespace bestiary::sim {
namespace {

// Calls `visit(bytes, size)` for each piece. Naming every member makes a new one fail to compile until it is listed.
template <typename Visit>
void each_piece(const WorldState& state, Visit visit) {
    const auto items = [&]<typename T>(const T* first, std::size_t count) {
        static_assert(std::has_unique_object_representations_v<T>, "padding would make the hash differ");
        visit(first, count * sizeof(T));
    };
    const auto lists = [&](const auto&... list) { (items(list.data(), list.size()), ...); };
    // Which page is which block's follows from the pages.
    const auto chart = [&](const DistanceField& one) {
        [[maybe_unused]] const auto& [progress, page_of, pages, open] = one;
        items(&progress, 1);
        lists(open);
        for (std::uint32_t i = 0; i < progress.pages_used; ++i) {
            const auto& [block, round, spots] = pages[i];
            items(std::array{block, round}.data(), 2);
            lists(spots);
        }
    };
    const auto& [globals, creatures, platformer_states, free_slots, variables, free_blocks, messages, writes,
                 queued_spawns, initial_values, struck, noises, tile_changes, tile_writes, saved_block, screens,
                 screen_orders, bursts, explored, navigation] = state;
    items(&globals, 1);
    Creatures::each_column(creatures, lists);
    lists(platformer_states, free_slots, variables, free_blocks, messages, writes, queued_spawns, initial_values,
          struck, noises, tile_changes, tile_writes, saved_block, screens, screen_orders, bursts, explored);
    const auto& [counters, obstacles, fields, routes, errand] = navigation;
    items(&counters, 1);
    lists(obstacles, routes);
    chart(errand);
    for (const auto& [use, near, far] : fields) {
        items(&use, 1);
        chart(near);
        chart(far);
    }
}

}  // namespace

std::uint64_t hash_of(const WorldState& state) {
    std::uint64_t hash = 0;
    each_piece(state, [&](const void* bytes, std::size_t size) { hash = hash_bytes(bytes, size, hash); });
    return hash;
}

std::size_t bytes_of(const WorldState& state) {
    std::size_t total = 0;
    each_piece(state, [&](const void*, std::size_t size) { total += size; });
    return total;
}

}  // namespace bestiary::sim

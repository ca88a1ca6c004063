#include "tools/check/generated_levels.h"

#include <fmt/core.h>

#include "bake/game_files.h"
#include "import/level/level_formats.h"
#include "model/generation/layout.h"
#include "sim/generation/placed_rooms.h"

namespace bestiary::tools {

std::vector<std::uint64_t> seeds_to_try(const Content& content, int level) {
    const Generator& generator = game_of(content).package.levels[static_cast<std::size_t>(level)].generator;
    if (!generator.exists()) return {0};
    // A fault can lie in how two rooms meet, so a few layouts are tried even if they bring no new room.
    constexpr std::uint64_t always_tried = 4, looked_at = 200;
    std::set<std::uint32_t> unseen;
    for (const PoolEntry& entry : generator.pool) {
        if (entry.weight > 0) unseen.insert(entry.room);
    }
    std::vector<std::uint64_t> seeds;
    for (std::uint64_t seed = 0; seed < always_tried || (seed < looked_at && !unseen.empty()); ++seed) {
        const World world(content, {.level = level, .seed = seed});
        std::size_t newly_seen = 0;
        for (const PlacedRoom& placed : simulation_of(world).placed_rooms) newly_seen += unseen.erase(placed.room);
        if (seed < always_tried || newly_seen > 0) seeds.push_back(seed);
    }
    return seeds;
}

void add_placed_kinds(const Game& game, std::size_t level, KindSet& kinds) {
    const auto add = [&](const Level& map) {
        for (const Placement& placement : map.placements) kinds.insert(static_cast<KindId>(placement.kind + 1));
    };
    add(game.package.levels[level]);
    for (const PoolEntry& entry : game.package.levels[level].generator.pool) add(game.package.rooms[entry.room].map);
}

void check_only_start_has_player(const Game& game, const RuleIndex& rules, int level, Problems& problems) {
    for (const PoolEntry& entry : game.package.levels[static_cast<std::size_t>(level)].generator.pool) {
        const Room& room = game.package.rooms[entry.room];
        for (const Placement& placement : room.map.placements) {
            const auto kind = static_cast<KindId>(placement.kind + 1);
            if (entry.role == RoomRole::start || entry.max <= 1 || !rules.is_player(kind)) continue;
            const RoomTile where{room, {0, std::max(placement.at.y.floor() - 1, 0) / game.tile_size}};
            problems.push_back(where.problem(
                fmt::format("each copy of this room adds another {}; put the player only in the start room",
                            game.kind(kind).name),
                true));
        }
    }
}

Problem RoomTile::problem(const std::string& message, bool is_warning) const {
    if (!is_map_name(map_file_of(room.name))) return {{room.name, tile.y + 1}, message, is_warning};
    const Place& place = room.map.definition.place;
    return {{place.file, place.line}, fmt::format(R"(in "{}", {})", room.name, message), is_warning};
}

std::optional<RoomTile> room_tile_at(const Simulation& sim, Point tile) {
    for (const PlacedRoom& placed : generated_rooms(sim)) {
        const Rect cells = cells_of(sim.game->package.rooms, placed);
        const Point own{tile.x - cells.x, tile.y - cells.y};
        if (own.x >= 0 && own.y >= 0 && own.x < cells.width && own.y < cells.height)
            return RoomTile{sim.game->package.rooms[placed.room], own};
    }
    return std::nullopt;
}

}  // namespace bestiary::tools

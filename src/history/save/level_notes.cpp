#include "history/save/level_notes.h"

#include <algorithm>

#include "core/hash.h"
#include "history/recording/content_hash.h"
#include "sim/generation/composition.h"

namespace bestiary::history {
namespace {

std::uint64_t keys_hash(const Level& level) {
    Package keys{.game = {.children = level.definition.children}};
    std::erase_if(keys.game.children, [](const Node& key) { return key.key == "map"; });
    return recording::content_hash(keys);
}

// An edit elsewhere in the game can renumber tiles and reorder placements. So tiles are hashed by their names, and the
// placements' hashes are summed.
std::uint64_t layout_hash(const Game& game, const Level& level, const std::vector<std::uint64_t>& tile_hashes) {
    std::uint64_t hash = 0;
    std::vector<std::uint64_t> row(level.size_in_tiles.width);
    for (std::size_t first = 0; first < level.cells.size(); first += row.size()) {
        for (std::size_t x = 0; x < row.size(); ++x) row[x] = tile_hashes[level.cells[first + x]];
        hash = hash_bytes(row.data(), row.size() * sizeof row[0], hash);
    }
    for (const NameTable::Placement& placement : placements_of(game, level))
        hash += hash_string(placement.kind, placement.hash);
    return hash;
}

MapNotes notes_of_map(const Level& level) {
    MapNotes notes{.cells = level.cells, .editor_ids = level.editor_ids.hashes};
    for (const Placement& placement : level.placements) notes.starts.push_back(placement.at);
    return notes;
}

void drop_invalid_lists(MapNotes& notes, std::size_t placements, Size size, const NameTable& names) {
    if (notes.starts.size() != placements) notes.starts.clear();
    if (std::ssize(notes.cells) != std::int64_t{size.width} * size.height ||
        *std::max_element(notes.cells.begin(), notes.cells.end()) >= names.tiles.size())
        notes.cells.clear();
}

}  // namespace

std::vector<LevelFingerprint> fingerprints_of(const Game& game) {
    std::vector<std::uint64_t> tile_hashes;
    for (const Value name : game.tile_names) tile_hashes.push_back(hash_string(game.named(name).text));
    std::vector<LevelFingerprint> fingerprints;
    for (const Level& level : game.package.levels) {
        fingerprints.push_back({.file = hash_string(level.definition.place.file),
                                .keys = keys_hash(level),
                                .layout = layout_hash(game, level, tile_hashes)});
    }
    return fingerprints;
}

LevelNotes level_notes_of(const Simulation& sim, const std::vector<LevelFingerprint>* fingerprints) {
    const Game& game = *sim.game;
    LevelNotes notes{notes_of_map(sim.level()), fingerprints != nullptr ? *fingerprints : fingerprints_of(game)};
    const auto add = [&](const Level& map) { notes.rooms.push_back({notes_of_map(map), placements_of(game, map)}); };
    for (const StoredRoom& room : sim.rooms)
        room.stamps.empty() ? add(game.package.levels[room.level])
                            : add(stamped_level(sim.content, room.level, room.stamps).level);
    return notes;
}

void drop_invalid_notes(LevelNotes& notes, const NameTable& names, const WorldState& state) {
    if (notes.fingerprints.size() != names.levels.size()) notes.fingerprints.clear();
    drop_invalid_lists(notes, names.placements.size(), names.size_in_tiles, names);
    notes.rooms.resize(state.rooms.size());
    for (std::size_t i = 0; i < notes.rooms.size(); ++i)
        drop_invalid_lists(notes.rooms[i], notes.rooms[i].placements.size(), state.rooms[i].size_in_tiles, names);
}

}  // namespace bestiary::history

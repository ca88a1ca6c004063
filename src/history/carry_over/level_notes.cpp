#include "history/carry_over/level_notes.h"

#include <algorithm>
#include <cstring>

#include "history/recording/bytes.h"
#include "history/recording/content_hash.h"

namespace bestiary::history {
namespace {

// These names are the format: none may change.
void each_level_note(auto& notes, auto visit) {
    visit("levels.fingerprints", notes.fingerprints);
    visit("level.cells", notes.cells);
    visit("level.starts", notes.starts);
}

std::uint64_t keys_hash(const Level& level) {
    Package keys{.game = {.children = level.definition.children}};
    std::erase_if(keys.game.children, [](const Node& key) { return key.key == "map"; });
    return recording::content_hash(keys);
}

// Tiles count by their names and placements in any order, since an edit elsewhere may renumber both.
std::uint64_t layout_hash(const Game& game, const Level& level, const std::vector<std::uint64_t>& tile_hashes) {
    std::uint64_t hash = 0;
    std::vector<std::uint64_t> row(level.size_in_tiles.width);
    for (std::size_t first = 0; first < level.cells.size(); first += row.size()) {
        for (std::size_t x = 0; x < row.size(); ++x) row[x] = tile_hashes[level.cells[first + x]];
        hash = hash_bytes(row.data(), row.size() * sizeof row[0], hash);
    }
    for (const NameTable::Placement& placement : placements_of(game, level))
        hash += recording::hash_of(placement.kind, placement.details);
    return hash;
}

}  // namespace

std::vector<LevelFingerprint> fingerprints_of(const Game& game) {
    std::vector<std::uint64_t> tile_hashes;
    for (const Value name : game.tile_names) tile_hashes.push_back(recording::hash_of(game.named(name).text));
    std::vector<LevelFingerprint> fingerprints;
    for (const Level& level : game.package.levels) {
        fingerprints.push_back({.file = recording::hash_of(level.definition.place.file),
                                .keys = keys_hash(level),
                                .layout = layout_hash(game, level, tile_hashes)});
    }
    return fingerprints;
}

LevelNotes level_notes_of(const Game& game, std::size_t level) {
    LevelNotes notes{fingerprints_of(game), game.package.levels[level].cells};
    for (const Placement& placement : game.package.levels[level].placements) notes.starts.push_back(placement.at);
    return notes;
}

void append_parts(const LevelNotes& notes, std::vector<StatePart>& parts) {
    each_level_note(notes, [&]<typename T>(const char* name, const std::vector<T>& list) {
        const auto* bytes = reinterpret_cast<const char*>(list.data());
        parts.push_back({name, sizeof(T), {bytes, bytes + list.size() * sizeof(T)}});
    });
}

LevelNotes level_notes_from(const std::vector<StatePart>& parts, const NameTable& name_table) {
    LevelNotes notes;
    each_level_note(notes, [&]<typename T>(const char* name, std::vector<T>& list) {
        const auto part = std::ranges::find(parts, std::string_view(name), &StatePart::name);
        if (part == parts.end() || part->element_size != sizeof(T)) return;
        list.resize(part->bytes.size() / sizeof(T));
        if (!list.empty()) std::memcpy(static_cast<void*>(list.data()), part->bytes.data(), list.size() * sizeof(T));
    });
    if (notes.fingerprints.size() != name_table.levels.size()) notes.fingerprints.clear();
    if (notes.starts.size() != name_table.placements.size()) notes.starts.clear();
    if (std::ssize(notes.cells) != std::int64_t{name_table.grid.width} * name_table.grid.height ||
        std::ranges::max(notes.cells) >= name_table.tiles.size())
        notes.cells.clear();
    return notes;
}

}  // namespace bestiary::history

#include "history/carry_over/level_match.h"

#include <set>

#include "core/hash.h"
#include "core/paths.h"
#include "history/carry_over/sequence_alignment.h"
#include "sim/systems/tiles.h"

namespace bestiary::history {
namespace {

// Hashes of everything by which a level can be recognised.
struct LevelTraits {
    std::uint64_t map = 0;     // The map's path, and the level's name in an LDtk project.
    std::uint64_t rules = 0;   // The names of the level's states, and its variables with their initial values.
    std::uint64_t file = 0;    // See LevelFingerprint::file.
    std::uint64_t keys = 0;    // See LevelFingerprint::keys.
    std::uint64_t layout = 0;  // See LevelFingerprint::layout.
};

using LevelTrait = std::uint64_t LevelTraits::*;

// Each entry lists the traits that two levels must share to be paired, from the surest evidence to the weakest. An
// unchanged layout counts for more than a name, because inserting a level often renumbers the names of the rest.
std::vector<std::vector<LevelTrait>> traits_to_compare() {
    using T = LevelTraits;
    return {{&T::map, &T::file, &T::keys, &T::rules, &T::layout},
            {&T::map, &T::keys, &T::rules, &T::layout},
            {&T::keys, &T::rules, &T::layout},
            {&T::map, &T::file, &T::keys, &T::rules},
            {&T::map, &T::keys, &T::rules},
            {&T::map, &T::file, &T::rules},
            {&T::map, &T::file},
            {&T::map, &T::rules},
            {&T::map},
            {&T::layout}};
}

// Computes LevelTraits::rules from the level's director, which is the hidden creature that runs the level's rules.
std::uint64_t rules_hash(const NameTable& names, const NameTable::Kind& director) {
    std::uint64_t hash = 0;
    for (const std::string& state : director.states) hash += hash_string(state);
    for (const NameTable::KindVariable& variable : director.variables) {
        const auto& [name, type] = names.variables[variable.variable];
        const std::string initial = type == Type::name ? names.names[static_cast<std::size_t>(variable.initial)]
                                                       : std::to_string(variable.initial);
        hash += hash_string(initial, hash_string(name));
    }
    return hash;
}

std::vector<LevelTraits> traits_of(const NameTable& names, const std::vector<LevelFingerprint>& fingerprints) {
    std::vector<LevelTraits> all;
    std::set<std::string> maps;
    for (const std::string& name : names.levels) {
        // `level_names` adds a count such as " (2)" to a map that is listed again.
        const std::string uncounted = name.substr(0, name.rfind(" ("));
        const std::string& map = name.ends_with(')') && maps.contains(uncounted) ? uncounted : name;
        maps.insert(map);
        const auto [file, keys, layout] = fingerprints.empty() ? LevelFingerprint{} : fingerprints[all.size()];
        // A bundle holds only the file name of a map from outside the game, and a save may hold its whole path.
        all.push_back({hash_string(without_outside_folders(map)),
                       rules_hash(names, names.kinds[names.first_level_director() + all.size()]), file, keys, layout});
    }
    return all;
}

class LevelMatcher {
public:
    LevelMatcher(const NameTable& old, const LevelNotes& notes, std::size_t played, const NameTable& now,
                 const Game& game)
        : saved_(old),
          notes_(notes),
          played_(played),
          game_(game),
          old_(traits_of(old, notes.fingerprints)),
          now_(traits_of(now, notes.fingerprints.empty() ? notes.fingerprints : fingerprints_of(game))),
          matches_(old_.size()) {
        if (notes.fingerprints.empty()) estimate_missing_traits();
    }

    IndexMap run() {
        for (const std::vector<LevelTrait>& traits : traits_to_compare()) {
            if (std::count(matches_.begin(), matches_.end(), std::nullopt) > 0) pair_by(traits);
        }
        // If the played level was renamed and also edited, it is still recognised if its index and its tiles are
        // unchanged.
        if (!matches_[played_] && played_ < now_.size() && !inverse_of(matches_, now_.size())[played_] &&
            has_saved_tiles(played_))
            matches_[played_] = played_;
        return matches_;
    }

private:
    bool has_saved_tiles(std::size_t index) const {
        if (notes_.cells.empty()) return collision_hash(game_, index) == saved_.tiles_hash;
        const Level& level = game_.package.levels[index];
        const std::vector<std::string> tiles = tile_names_of(game_);
        const auto is_same = [&](std::uint16_t old, std::uint16_t now) { return saved_.tiles[old] == tiles[now]; };
        return level.size_in_tiles == saved_.size_in_tiles &&
               std::equal(notes_.cells.begin(), notes_.cells.end(), level.cells.begin(), is_same);
    }

    bool has_saved_layout(std::size_t level) const {
        return has_saved_tiles(level) && placements_of(game_, game_.package.levels[level]) == saved_.placements;
    }

    bool has_saved_music(std::size_t level) const {
        const SoundId music = game_.levels[level].music.value_or(no_sound);
        if (music == no_sound || saved_.music >= saved_.sounds.size()) return music == saved_.music;
        return saved_.sounds[saved_.music] == game_.package.sounds[music - 1].name;
    }

    // Estimates the traits for a save that has no fingerprints. Its name table has the layout and the music of the
    // played level only. For every other level, the map's name stands in for the layout.
    void estimate_missing_traits() {
        const std::uint64_t played_map = old_[played_].map, played_layout = saved_.tiles_hash;
        for (LevelTraits& level : old_) level.layout = level.map == played_map ? played_layout : level.map;
        int copies = 0;  // How many new levels use the played level's map.
        std::vector<std::size_t> with_same_music;
        for (std::size_t level = 0; level < now_.size(); ++level) {
            now_[level].layout = has_saved_layout(level) ? played_layout : now_[level].map;
            if (now_[level].map != played_map) continue;
            ++copies;
            if (has_saved_music(level)) with_same_music.push_back(level);
        }
        // Music tells copies of a map apart, but only if the list of levels has changed. Otherwise, different music is
        // more likely an edit of that key.
        if (copies > 1 && with_same_music.size() == 1 && saved_.levels != level_names(game_))
            old_[played_].file = now_[with_same_music.front()].file = 1;
    }

    // Pairs the levels that have no pair yet and that agree in all of these traits.
    void pair_by(const std::vector<LevelTrait>& traits) {
        const auto key_of = [&](const LevelTraits& level) {
            std::uint64_t key = 0;
            for (const LevelTrait trait : traits) key = hash_bytes(&(level.*trait), sizeof key, key);
            return key;
        };
        std::vector<std::uint64_t> old_keys, new_keys;
        for (const LevelTraits& level : old_) old_keys.push_back(key_of(level));
        for (const LevelTraits& level : now_) new_keys.push_back(key_of(level));

        // Among equal levels, the neighbours in the list decide which is which. Levels that are already paired count
        // too.
        IndexMap sources = inverse_of(matches_, now_.size());
        const auto is_same = [&](std::size_t i, std::size_t j) {
            return matches_[i] || sources[j] ? matches_[i] == j : old_keys[i] == new_keys[j];
        };
        const IndexMap aligned =
            align_sequences(static_cast<int>(old_.size()), static_cast<int>(now_.size()),
                            [&](int i, int j) { return is_same(i, j) ? 2 * alignment_gap_cost : 0; });
        for (std::size_t i = 0; i < old_.size(); ++i) {
            if (!aligned[i] || !is_same(i, *aligned[i])) continue;
            matches_[i] = aligned[i];
            sources[*aligned[i]] = i;
        }

        // Levels that were reordered cannot be aligned, so they are paired by the traits alone.
        pair_equal_keys(
            matches_, now_.size(), [&](std::size_t i) { return old_keys[i]; },
            [&](std::size_t j) { return new_keys[j]; });
    }

    const NameTable& saved_;
    const LevelNotes& notes_;
    const std::size_t played_;
    const Game& game_;
    std::vector<LevelTraits> old_;
    std::vector<LevelTraits> now_;
    IndexMap matches_;
};

}  // namespace

IndexMap match_levels(const NameTable& old, const LevelNotes& notes, std::size_t played, const NameTable& now,
                      const Game& game) {
    const bool is_same_game = old.levels == now.levels && old.content_hash == now.content_hash;
    const int count = static_cast<int>(old.levels.size());
    return is_same_game ? same_indices(count, count) : LevelMatcher(old, notes, played, now, game).run();
}

}  // namespace bestiary::history

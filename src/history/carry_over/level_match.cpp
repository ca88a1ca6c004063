#include "history/carry_over/level_match.h"

#include <deque>
#include <map>
#include <set>

#include "core/paths.h"
#include "history/carry_over/sequence_alignment.h"
#include "history/recording/bytes.h"
#include "sim/systems/tiles.h"

namespace bestiary::history {
namespace {

// Hashes of everything by which a level can be recognised.
struct LevelTraits {
    std::uint64_t map = 0;    // Its map's path, and its name in a project.
    std::uint64_t brain = 0;  // The names of its states, and its variables with their initial values.
    std::uint64_t file = 0;   // These three are those of its LevelFingerprint.
    std::uint64_t keys = 0;
    std::uint64_t layout = 0;
};

using LevelTrait = std::uint64_t LevelTraits::*;

// Each entry lists the traits that two levels must share to be paired, from the surest evidence to the weakest. An
// unchanged layout counts for more than a name, because inserting a level often renumbers the names of the rest.
std::vector<std::vector<LevelTrait>> traits_to_compare() {
    using T = LevelTraits;
    return {{&T::map, &T::file, &T::keys, &T::brain, &T::layout},
            {&T::map, &T::keys, &T::brain, &T::layout},
            {&T::keys, &T::brain, &T::layout},
            {&T::map, &T::file, &T::keys, &T::brain},
            {&T::map, &T::keys, &T::brain},
            {&T::map, &T::file, &T::brain},
            {&T::map, &T::file},
            {&T::map, &T::brain},
            {&T::map},
            {&T::layout}};
}

std::uint64_t brain_hash(const NameTable& name_table, const NameTable::Kind& director) {
    std::uint64_t hash = 0;
    for (const std::string& state : director.states) hash += recording::hash_of(state);
    for (const NameTable::Declared& own : director.variables) {
        const auto& [name, type] = name_table.variables[own.variable];
        const std::string initial =
            type == Type::name ? name_table.names[static_cast<std::size_t>(own.initial)] : std::to_string(own.initial);
        hash += recording::hash_of(initial, recording::hash_of(name));
    }
    return hash;
}

std::vector<LevelTraits> traits_of(const NameTable& name_table, const std::vector<LevelFingerprint>& fingerprints) {
    std::vector<LevelTraits> all;
    std::set<std::string> maps;
    const std::size_t first_director = name_table.kinds.size() - name_table.levels.size();
    for (const std::string& name : name_table.levels) {
        // `level_names` adds a count such as " (2)" to a map that is listed again.
        const std::string uncounted = name.substr(0, name.rfind(" ("));
        const std::string& map = name.ends_with(')') && maps.contains(uncounted) ? uncounted : name;
        maps.insert(map);
        const auto [file, keys, layout] = fingerprints.empty() ? LevelFingerprint{} : fingerprints[all.size()];
        // A bundle holds only the file name of a map from outside the game, and a save may hold its whole path.
        all.push_back({recording::hash_of(without_outside_folders(map)),
                       brain_hash(name_table, name_table.kinds[first_director + all.size()]), file, keys, layout});
    }
    return all;
}

class LevelMatcher {
public:
    LevelMatcher(const NameTable& old, const LevelNotes& notes, std::size_t played, const NameTable& now,
                 const Game& game)
        : glossary_(old),
          notes_(notes),
          played_(played),
          game_(game),
          old_(traits_of(old, notes.fingerprints)),
          now_(traits_of(now, notes.fingerprints.empty() ? notes.fingerprints : fingerprints_of(game))),
          places_(old_.size()) {
        if (notes.fingerprints.empty()) fill_in_from_glossary();
    }

    recording::Places run() {
        for (const std::vector<LevelTrait>& traits : traits_to_compare()) {
            if (std::ranges::count(places_, std::optional<std::size_t>()) > 0) pair_by(traits);
        }
        // A level that was renamed and also edited is still known by its index and its tiles.
        if (!places_[played_] && played_ < now_.size() && !inverse_of(places_, now_.size())[played_] &&
            has_saved_tiles(played_))
            places_[played_] = played_;
        return places_;
    }

private:
    bool has_saved_tiles(std::size_t index) const {
        if (notes_.cells.empty()) return ground_hash(game_, index) == glossary_.ground;
        const Level& level = game_.package.levels[index];
        return level.size_in_tiles == glossary_.grid &&
               std::ranges::equal(notes_.cells, level.cells, [&](std::uint16_t old, std::uint16_t now) {
                   return glossary_.tiles[old] == game_.named(game_.tile_names[now]).text;
               });
    }

    bool has_saved_layout(std::size_t level) const {
        return has_saved_tiles(level) && placements_of(game_, game_.package.levels[level]) == glossary_.placements;
    }

    bool has_saved_music(std::size_t level) const {
        const SoundId music = game_.levels[level].music.value_or(no_sound);
        if (music == no_sound || glossary_.music >= glossary_.sounds.size()) return music == glossary_.music;
        return glossary_.sounds[glossary_.music] == game_.package.sounds[music - 1].name;
    }

    // Without fingerprints, the glossary gives the layout of the played level only, and of its keys only the music.
    // For any other layout, the map's name stands in.
    void fill_in_from_glossary() {
        const std::uint64_t played_map = old_[played_].map, played_layout = glossary_.ground;
        for (LevelTraits& level : old_) level.layout = level.map == played_map ? played_layout : level.map;
        std::vector<std::size_t> with_same_music;
        for (std::size_t level = 0; level < now_.size(); ++level) {
            now_[level].layout = has_saved_layout(level) ? played_layout : now_[level].map;
            if (now_[level].map == played_map && has_saved_music(level)) with_same_music.push_back(level);
        }
        // In a list that has not changed, other music is more likely an edit of the key than a sign of another level.
        const bool has_copies = std::ranges::count(now_, played_map, &LevelTraits::map) > 1;
        if (has_copies && with_same_music.size() == 1 && glossary_.levels != level_names(game_))
            old_[played_].file = now_[with_same_music.front()].file = 1;
    }

    void pair_by(const std::vector<LevelTrait>& traits) {
        const auto key_of = [&](const LevelTraits& level) {
            std::uint64_t key = 0;
            for (const LevelTrait trait : traits) key = hash_bytes(&(level.*trait), sizeof key, key);
            return key;
        };
        std::vector<std::uint64_t> old_keys, new_keys;
        std::ranges::transform(old_, std::back_inserter(old_keys), key_of);
        std::ranges::transform(now_, std::back_inserter(new_keys), key_of);

        // Among equal levels, the neighbours in the list decide which is which. Those already paired count too.
        recording::Places sources = inverse_of(places_, now_.size());
        const auto is_same = [&](std::size_t i, std::size_t j) {
            return places_[i] || sources[j] ? places_[i] == j : old_keys[i] == new_keys[j];
        };
        const recording::Places aligned =
            align_sequences(static_cast<int>(old_.size()), static_cast<int>(now_.size()),
                            [&](int i, int j) { return is_same(i, j) ? 2 * alignment_gap_cost : 0; });
        for (std::size_t i = 0; i < old_.size(); ++i) {
            if (!aligned[i] || !is_same(i, *aligned[i])) continue;
            places_[i] = aligned[i];
            sources[*aligned[i]] = i;
        }

        // What is left has changed its order.
        std::map<std::uint64_t, std::deque<std::size_t>> unpaired;
        for (std::size_t j = 0; j < now_.size(); ++j) {
            if (!sources[j]) unpaired[new_keys[j]].push_back(j);
        }
        for (std::size_t i = 0; i < old_.size(); ++i) {
            std::deque<std::size_t>& same = unpaired[old_keys[i]];
            if (places_[i] || same.empty()) continue;
            places_[i] = same.front();
            same.pop_front();
        }
    }

    const NameTable& glossary_;
    const LevelNotes& notes_;
    const std::size_t played_;
    const Game& game_;
    std::vector<LevelTraits> old_;
    std::vector<LevelTraits> now_;
    recording::Places places_;
};

}  // namespace

recording::Places match_levels(const NameTable& old, const LevelNotes& notes, std::size_t played, const NameTable& now,
                               const Game& game) {
    const bool is_same_game = old.levels == now.levels && old.content_hash == now.content_hash;
    const int count = static_cast<int>(old.levels.size());
    return is_same_game ? same_indices(count, count) : LevelMatcher(old, notes, played, now, game).run();
}

}  // namespace bestiary::history

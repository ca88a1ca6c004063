#include "history/carry_over/level_edit.h"

#include "core/hash.h"
#include "core/limits.h"
#include "core/sort.h"
#include "history/carry_over/level_recovery.h"
#include "history/carry_over/sequence_alignment.h"
#include "sim/systems/tiles.h"

namespace bestiary::history {
namespace {

// Returns a hash of each tile's name. The empty tile, which is the first, gets 0.
std::vector<std::uint64_t> tile_identities(const std::vector<std::string>& names) {
    std::vector<std::uint64_t> identities;
    for (const std::string& name : names) identities.push_back(name == names.front() ? 0 : hash_string(name));
    return identities;
}

GridAlignment unshifted(Size old, Size now) {
    return {same_indices(old.width, now.width), same_indices(old.height, now.height)};
}

class EditFinder {
public:
    EditFinder(const NameTable& old, const MapNotes& notes, const Game& game, const Level& level)
        : old_(old), notes_(notes), game_(game), level_(level), hasher_(level_) {}

    // Tries no shift, then aligning rows first, then aligning columns first. The one that matches the most placements
    // wins. A tie goes to the earlier, except that in a resized level an alignment beats no shift.
    LevelEdit run() {
        const bool is_resized = old_.size_in_tiles != level_.size_in_tiles;
        LevelEdit best = edit_for(unshifted(old_.size_in_tiles, level_.size_in_tiles));
        const bool is_explained =
            !is_resized && matches_in(best) == std::min(old_.placements.size(), level_.placements.size());
        const bool can_align =
            old_.tile_size == game_.tile_size &&
            std::max(old_.size_in_tiles.width, old_.size_in_tiles.height) <= limits::level_side / game_.tile_size + 1;
        if (!is_explained && can_align) {
            const LevelLayout before = old_layout(), after = new_layout(!before.cells.empty());
            // A resized level certainly had lines inserted or removed, so an alignment beats "no shift" even on a tie.
            bool wins_ties = is_resized;
            for (const GridAxis first : {GridAxis::rows, GridAxis::columns}) {
                LevelEdit edit = edit_for(align_grids(before, after, first));
                if (matches_in(edit) + (wins_ties ? 1 : 0) <= matches_in(best)) continue;
                best = std::move(edit);
                wins_ties = false;
            }
        }
        match_players(best.placements);
        match_remembered(best.placements);
        match_moved(best);
        return best;
    }

private:
    static std::size_t matches_in(const LevelEdit& edit) {
        return edit.placements.size() - std::count(edit.placements.begin(), edit.placements.end(), std::nullopt);
    }

    const Kind& kind_of(std::size_t placement) const { return game_.kinds[level_.placements[placement].kind + 1]; }

    Landmark landmark(const std::string& kind, Vec2 position, Size size_in_tiles) const {
        const Point cell = cell_of_position(position, size_in_tiles, game_);
        const Vec2 within_cell = position - Vec2{cell.x * game_.tile_size, cell.y * game_.tile_size};
        return {cell, hash_string(kind, static_cast<std::uint64_t>(to_value(within_cell)))};
    }

    LevelLayout old_layout() const {
        LevelLayout layout{old_.size_in_tiles, notes_.cells, tile_identities(old_.tiles)};
        if (layout.cells.empty())
            layout = {old_.size_in_tiles, recover_cells(old_, game_, level_), tile_identities(tile_names_of(game_))};
        std::vector<std::optional<Vec2>> starts(notes_.starts.begin(), notes_.starts.end());
        if (starts.empty()) starts = recover_starts(old_, game_, level_);
        for (std::size_t i = 0; i < starts.size(); ++i) {
            if (starts[i])
                layout.landmarks.push_back(landmark(old_.placements[i].kind, *starts[i], old_.size_in_tiles));
        }
        return layout;
    }

    LevelLayout new_layout(bool with_tiles) const {
        LevelLayout layout{level_.size_in_tiles, {}, tile_identities(tile_names_of(game_))};
        if (with_tiles) layout.cells = level_.cells;
        for (std::size_t i = 0; i < level_.placements.size(); ++i)
            layout.landmarks.push_back(landmark(kind_of(i).name, level_.placements[i].at, level_.size_in_tiles));
        return layout;
    }

    // A new placement is the same as an old one if it has the old kind and hash once the shift is undone.
    LevelEdit edit_for(const GridAlignment& alignment) {
        LevelEdit edit{{alignment, level_.size_in_tiles, game_}, IndexMap(old_.placements.size())};
        const PlacementHasher::Move undo = [&](Vec2 point) { return edit.shift.old_position(point).value_or(point); };
        const auto old_key = [&](std::size_t i) {
            return hash_string(old_.placements[i].kind, old_.placements[i].hash);
        };
        // An editor moves a point that refers to a cell or an object, but not one that was typed in as numbers.
        for (const PlacementHasher::Move& move_fields : {undo, PlacementHasher::Move(PlacementHasher::no_move)}) {
            const auto new_key = [&](std::size_t i) -> std::optional<std::uint64_t> {
                if (!edit.shift.old_position(level_.placements[i].at)) return std::nullopt;
                return hash_string(kind_of(i).name, hasher_.hash(i, undo, move_fields));
            };
            pair_equal_keys(edit.placements, level_.placements.size(), old_key, new_key);
        }
        return edit;
    }

    // Players are matched by their kind alone, so that moving a player's start does not replace the player.
    void match_players(IndexMap& matches) const {
        const auto old_key = [&](std::size_t i) { return hash_string(old_.placements[i].kind); };
        const auto new_key = [&](std::size_t i) {
            return kind_of(i).uses.steers ? std::optional(hash_string(kind_of(i).name)) : std::nullopt;
        };
        pair_equal_keys(matches, level_.placements.size(), old_key, new_key);
    }

    // A creature with `remember` is the same for as long as it has the same id in the editor, wherever it is moved to.
    void match_remembered(IndexMap& matches) const {
        const EditorIds old_ids{notes_.editor_ids};
        for (std::size_t i = 0; i < matches.size(); ++i) {
            if (matches[i] && old_ids.of(i) != 0 && kind_of(*matches[i]).is_remembered) matches[i].reset();
        }
        for (const bool by_position : {false, true}) {
            // An object that was deleted and made again has a new id, but is in the same place.
            const auto old_key = [&](std::size_t i) {
                return hash_string(old_.placements[i].kind, by_position && !notes_.starts.empty()
                                                                ? static_cast<std::uint64_t>(to_value(notes_.starts[i]))
                                                                : old_ids.of(i));
            };
            const auto new_key = [&](std::size_t i) -> std::optional<std::uint64_t> {
                if (!kind_of(i).is_remembered || level_.editor_ids.of(i) == 0) return std::nullopt;
                return hash_string(kind_of(i).name, by_position
                                                        ? static_cast<std::uint64_t>(to_value(level_.placements[i].at))
                                                        : level_.editor_ids.of(i));
            };
            pair_equal_keys(matches, level_.placements.size(), old_key, new_key);
        }
    }

    // A creature with `remember` but no id, as in a text map, may have been moved. Those that have no match are paired
    // with others of their kind, the nearest first.
    void match_moved(LevelEdit& edit) const {
        constexpr std::size_t most_pairs = 1 << 20;
        struct Pair {
            Fixed distance;
            std::size_t old = 0;
            std::size_t now = 0;
        };
        IndexMap origins = inverse_of(edit.placements, level_.placements.size());
        std::vector<std::size_t> added;
        for (std::size_t now = 0; now < origins.size(); ++now) {
            if (!origins[now] && kind_of(now).is_remembered && level_.editor_ids.of(now) == 0) added.push_back(now);
        }
        std::vector<Pair> pairs;
        for (std::size_t old = 0, tried = 0; old < notes_.starts.size() && tried < most_pairs; ++old) {
            if (edit.placements[old]) continue;
            tried += added.size();
            const Vec2 at = edit.shift.new_position(notes_.starts[old]);
            for (const std::size_t now : added) {
                if (kind_of(now).name == old_.placements[old].kind)
                    pairs.push_back({length(level_.placements[now].at - at), old, now});
            }
        }
        compact_sort(pairs.begin(), pairs.end(), [](const Pair& a, const Pair& b) {
            return std::tie(a.distance, a.old, a.now) < std::tie(b.distance, b.old, b.now);
        });
        for (const auto& [distance, old, now] : pairs) {
            if (edit.placements[old] || origins[now]) continue;
            edit.placements[old] = now;
            origins[now] = old;
        }
    }

    const NameTable& old_;
    const MapNotes& notes_;
    const Game& game_;
    const Level& level_;
    PlacementHasher hasher_;
};

}  // namespace

LevelEdit find_level_edit(const NameTable& old, const MapNotes& notes, const Game& game, const Level& level) {
    return EditFinder(old, notes, game, level).run();
}

LevelEdit unrelated_level(const NameTable& old, const Game& game, const Level& level) {
    const Size size_in_tiles = level.size_in_tiles;
    return {{unshifted(old.size_in_tiles, size_in_tiles), size_in_tiles, game}, IndexMap(old.placements.size())};
}

}  // namespace bestiary::history

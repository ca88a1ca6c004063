#include "history/carry_over/level_edit.h"

#include <map>

#include "core/limits.h"
#include "history/carry_over/cell_search.h"
#include "history/carry_over/grid_alignment.h"
#include "history/carry_over/sequence_alignment.h"
#include "history/carry_over/start_search.h"
#include "history/recording/bytes.h"

namespace bestiary::history {
namespace {

// The first tile is the empty one.
std::vector<std::uint64_t> tile_identities(const std::vector<std::string>& names) {
    std::vector<std::uint64_t> identities;
    for (const std::string& name : names) identities.push_back(name == names.front() ? 0 : recording::hash_of(name));
    return identities;
}

GridAlignment unshifted(Size old, Size now) {
    return {same_indices(old.width, now.width), same_indices(old.height, now.height)};
}

class EditFinder {
public:
    EditFinder(const NameTable& old, const LevelNotes& notes, const Game& game, std::size_t level)
        : old_(old), notes_(notes), game_(game), level_(game.package.levels[level]), hasher_(level_) {}

    // Of the explanations that it tries, the first that accounts for the most placements wins.
    LevelEdit run() {
        const bool is_resized = old_.grid != level_.size_in_tiles;
        LevelEdit best = edit_for(unshifted(old_.grid, level_.size_in_tiles));
        const bool is_explained =
            !is_resized && matches_in(best) == std::min(old_.placements.size(), level_.placements.size());
        const bool can_align = old_.tile == game_.tile_size &&
                               std::max(old_.grid.width, old_.grid.height) <= limits::level_side / game_.tile_size + 1;
        if (!is_explained && can_align) {
            const LevelLayout before = old_layout(), after = new_layout(!before.cells.empty());
            // In a level of another size something was inserted or removed, and the tiles know best where.
            bool wins_ties = is_resized;
            for (const GridAxis first : {GridAxis::rows, GridAxis::columns}) {
                LevelEdit edit = edit_for(align_grids(before, after, first));
                if (matches_in(edit) + (wins_ties ? 1 : 0) <= matches_in(best)) continue;
                best = std::move(edit);
                wins_ties = false;
            }
        }
        match_players(best.placements);
        return best;
    }

private:
    static std::size_t matches_in(const LevelEdit& edit) {
        return edit.placements.size() - std::ranges::count(edit.placements, std::optional<std::size_t>());
    }

    const Kind& kind_of(std::size_t placement) const { return game_.kinds[level_.placements[placement].kind + 1]; }

    Landmark landmark(const std::string& kind, Vec2 position, Size grid) const {
        const Point cell = cell_of_position(position, grid, game_);
        const Vec2 within_cell = position - Vec2{cell.x * game_.tile_size, cell.y * game_.tile_size};
        return {cell, recording::hash_of(kind, static_cast<std::uint64_t>(to_value(within_cell)))};
    }

    LevelLayout old_layout() const {
        LevelLayout layout{old_.grid, notes_.cells, tile_identities(old_.tiles)};
        if (layout.cells.empty())
            layout = {old_.grid, search_for_cells(old_, game_, level_), tile_identities(tile_names_of(game_))};
        std::vector<std::optional<Vec2>> starts(notes_.starts.begin(), notes_.starts.end());
        if (starts.empty()) starts = search_for_starts(old_, game_, level_);
        for (std::size_t i = 0; i < starts.size(); ++i) {
            if (starts[i]) layout.landmarks.push_back(landmark(old_.placements[i].kind, *starts[i], old_.grid));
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

    // Pairs the placements that are not yet paired and have equal keys, in order. Nothing is no key.
    template <typename OldKey, typename NewKey>
    void pair_placements(recording::Places& places, OldKey old_key, NewKey new_key) const {
        const recording::Places sources = inverse_of(places, level_.placements.size());
        std::multimap<NameTable::Placement, std::size_t> unpaired;
        for (std::size_t i = 0; i < sources.size(); ++i) {
            if (sources[i]) continue;
            if (std::optional<NameTable::Placement> key = new_key(i)) unpaired.emplace(std::move(*key), i);
        }
        for (std::size_t i = 0; i < places.size(); ++i) {
            if (places[i]) continue;
            const NameTable::Placement key = old_key(old_.placements[i]);
            const auto same = unpaired.lower_bound(key);
            if (same == unpaired.end() || same->first != key) continue;
            places[i] = same->second;
            unpaired.erase(same);
        }
    }

    // A placement is the same if its hash is the old one once the shift is undone.
    LevelEdit edit_for(const GridAlignment& alignment) {
        LevelEdit edit{{alignment, level_.size_in_tiles, game_}, recording::Places(old_.placements.size())};
        const PlacementHasher::Move undo = [&](Vec2 point) { return edit.shift.old_position(point).value_or(point); };
        // An editor moves a point that refers to a cell or an object, but not one that was typed in as numbers.
        for (const PlacementHasher::Move& move_fields : {undo, PlacementHasher::Move(std::identity())}) {
            pair_placements(edit.placements, std::identity(),
                            [&](std::size_t i) -> std::optional<NameTable::Placement> {
                                if (!edit.shift.old_position(level_.placements[i].at)) return std::nullopt;
                                return NameTable::Placement{kind_of(i).name, hasher_.hash(i, undo, move_fields)};
                            });
        }
        return edit;
    }

    void match_players(recording::Places& places) const {
        pair_placements(
            places, [](const NameTable::Placement& old) { return NameTable::Placement{old.kind}; },
            [&](std::size_t i) {
                return kind_of(i).uses.steers ? std::optional(NameTable::Placement{kind_of(i).name}) : std::nullopt;
            });
    }

    const NameTable& old_;
    const LevelNotes& notes_;
    const Game& game_;
    const Level& level_;
    PlacementHasher hasher_;
};

}  // namespace

LevelEdit find_level_edit(const NameTable& old, const LevelNotes& notes, const Game& game, std::size_t level) {
    return EditFinder(old, notes, game, level).run();
}

LevelEdit unrelated_level(const NameTable& old, const Game& game, std::size_t level) {
    const Size grid = game.package.levels[level].size_in_tiles;
    return {{unshifted(old.grid, grid), grid, game}, recording::Places(old.placements.size())};
}

}  // namespace bestiary::history

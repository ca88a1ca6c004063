// Translates the ids in a saved state (kinds, variables, messages, tiles and so on) to the ids of a new version of the
// game, by matching names. A function that returns an optional returns nothing if the new version lacks the thing.
#pragma once

#include "history/carry_over/level_shift.h"
#include "history/recording/renumbering.h"
#include "history/save/name_table.h"
#include "sim/state/state.h"

namespace bestiary::history {

class Translation {
public:
    // `now` describes `game`. All the arguments must outlive the Translation.
    Translation(const NameTable& old, const NameTable& now, const Game& game, const LevelShift& shift);
    // Returns a copy that moves the points and cells of another level than the one being played.
    Translation for_level(const LevelShift& shift, Size old_size, Size new_size) const;

    std::optional<KindId> kind(KindId old) const;
    // Teams have no names, so this returns the new team of the first surviving kind that was on the old team, or
    // `no_team` if there is none.
    TeamId team(TeamId old) const;
    // A variable whose type has changed counts as gone.
    std::optional<VariableId> variable(VariableId old) const;
    // Translates the value that a variable held. A name gets its new id, and a point is moved as `point` does.
    // A row that its table no longer has counts as gone, even if something else still has its name.
    std::optional<Value> value(VariableId old, Value held) const;
    // Whether a variable of the new game holds a point of the level that another variable names, as a doorway's does.
    bool is_in_named_level(VariableId now) const;
    // Moves a point by as much as its row and its column have moved. A point outside the old level is left unchanged.
    Value point(Value old) const;
    std::optional<MessageId> message(MessageId old) const;
    std::optional<std::uint32_t> cell(std::uint32_t old) const;
    std::optional<TileChange> tile_change(TileChange old) const;
    std::optional<ScreenId> screen(std::size_t old) const;
    SoundId sound(SoundId old) const { return static_cast<SoundId>(sounds_[old].value_or(no_sound)); }

    // Appends to `to` the variables of a creature whose kind changes from `was` to `kind`. `block` holds the old
    // values. A variable that still had its initial value gets the new initial value.
    void carry_block(const NameTable::Kind& was, std::span<const Value> block, const Kind& kind,
                     std::vector<Value>& to) const;

    const recording::Renumbering controls;

private:
    const NameTable& old_;
    const NameTable& now_;
    const Game& game_;
    const LevelShift* shift_;
    Size old_size_ = old_.size_in_tiles;
    Size new_size_ = now_.size_in_tiles;
    IndexMap kinds_, variables_, names_, messages_, tiles_, screens_, sounds_, actions_;
    std::vector<bool> moves_with_map_;  // By the new VariableId.
};

}  // namespace bestiary::history

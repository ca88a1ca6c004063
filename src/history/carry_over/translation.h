// From the numbers of one glossary to those of another, by name. What has no counterpart gives nothing.
#pragma once

#include "history/carry_over/level_shift.h"
#include "history/recording/renumbering.h"
#include "history/save/name_table.h"
#include "sim/state/state.h"

namespace bestiary::history {

class Translation {
public:
    // All three must outlive it.
    Translation(const NameTable& old, const NameTable& now, const LevelShift& shift);

    std::optional<KindId> kind(KindId old) const;
    TeamId team(TeamId old) const;
    std::optional<VariableId> variable(VariableId old) const;
    // A name that is no longer known gives nothing. A point in the level moves with its row and its column.
    std::optional<Value> value(VariableId old, Value held) const;
    Value point(Value old) const;
    std::optional<MessageId> message(MessageId old) const;
    std::optional<std::uint32_t> cell(std::uint32_t old) const;
    std::optional<TileChange> tile_change(TileChange old) const;
    std::optional<ScreenId> screen(std::size_t old) const;
    SoundId sound(SoundId old) const { return static_cast<SoundId>(sounds_[old].value_or(no_sound)); }

    // Appends the block of a creature that becomes one of `kind`. What still had its first value gets the new first.
    void carry_block(const NameTable::Kind& was, std::span<const Value> block, const Kind& kind,
                     std::vector<Value>& to) const;

    const recording::Renumbering controls;

private:
    const NameTable& old_;
    const NameTable& now_;
    const LevelShift& shift_;
    recording::Places kinds_, variables_, names_, messages_, tiles_, screens_, sounds_, actions_;
};

}  // namespace bestiary::history

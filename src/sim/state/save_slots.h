// The save slots that rules can see. A world holds them in memory, so `save` and `load` work the same way with or
// without storage, and a snapshot includes them. A host fills them when the world is made, and stores their changes.
//
// They are not part of WorldState. So a save holds no other save, and two players with different saves have the same
// hash until a rule acts on one.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <string>

#include "sim/state/state.h"

namespace bestiary::sim {

// The state in each slot, or null. It always fits the world's present content.
using SavedStates = std::array<std::shared_ptr<const WorldState>, save_slot_count>;
using SaveFiles = std::map<int, std::string>;  // The bytes of each slot's file, by the slot's number.
using SlotMask = std::uint32_t;                // One bit for each slot.
inline constexpr int autosave_slot = 0;

struct SaveSlots {
    SavedStates states;
    std::shared_ptr<const detail::StoredSaves> stored;  // What the run began with, or null if it has no storage.
    bool may_autosave = false;     // False while slot 0 holds an earlier run's save that the player was never offered.
    bool is_autosave_due = false;  // A level has begun, and has not been saved yet.
    std::int64_t last_load = 0;    // The tick in which a rule last loaded a slot, or 0.

    // What rules have asked for. It is done at the end of the tick.
    SlotMask to_save = 0;
    SlotMask to_delete = 0;
    int to_load = -1;

    // What the last tick did, for the host to store.
    SlotMask changed = 0;
    bool has_autosaved = false;  // The change to slot 0 was an autosave.
};

}  // namespace bestiary::sim

namespace bestiary::detail {

struct StoredSaves {
    SaveFiles files;  // A recording holds these.
    SavedStates states;
    const Game* game = nullptr;  // The content that `states` fit. It is only compared, and may no longer exist.
};

struct SnapshotState {
    WorldState world;
    SaveSlots saves;
};

}  // namespace bestiary::detail

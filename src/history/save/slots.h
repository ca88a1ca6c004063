// Converts between the file of a save and the state that a world's save slot holds. save.cpp implements this.
#pragma once

#include <string>
#include <string_view>

#include <bestiary/error.h>

#include "history/layer.h"
#include "sim/state/save_slots.h"

namespace bestiary::history {

// Puts a save in a slot of `saves`, carried over to this content. On failure, nothing changes. Messages use `name` as
// the file's name.
Result<Done> add_stored_save(detail::StoredSaves& saves, int slot, std::string bytes, const std::string& name,
                             const Content& content);

// The remaining functions change nothing and run no rule, so any thread may call them.

// Returns the file for a state that fits this content.
std::string save_file_of(const WorldState& state, const Content& content);
// Returns how many ticks have been played in a save, or fails if the game could not load it.
Result<std::int64_t> ticks_played_in(std::string_view bytes, const std::string& name, const Content& content);
// Whether the bytes begin like a save that only a later release can read.
bool is_of_newer_format(std::string_view bytes);

}  // namespace bestiary::history

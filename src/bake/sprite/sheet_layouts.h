// The standard layouts of sprite sheets, such as LPC's and RPG Maker's. The key `layout` is short for a set of clips.
#pragma once

#include <cstdint>

#include "bake/layer.h"
#include "language/keys/keys.h"

namespace bestiary::baker {

enum class SheetLayout : std::uint8_t { lpc, rpg_maker, rpg_maker_xp, rpg_maker_battler };

Form<SheetLayout> sheet_layout_form();

// Returns a `sprite` table with the keys that its `layout` stands for. The table's own keys take priority.
Node with_layout_clips(Node sprite);

}  // namespace bestiary::baker

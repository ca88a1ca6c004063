// Implements the quick save of the F5 and F9 keys. The save before the latest one is kept as a backup.
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include <bestiary/error.h>
#include <bestiary/world.h>

#include "tools/layer.h"

namespace bestiary::tools {

enum class QuickSlot : std::uint8_t { latest, previous };

Result<std::filesystem::path> quick_save_path(const Content& content, QuickSlot slot);

// Returns why the game should not be saved now, such as "the game is over", or nothing if play can continue from here.
std::optional<std::string_view> reason_not_to_save(const World& world);

// Saves the world in the latest slot, after copying the save that is there to the previous slot. It does nothing if
// that save is identical.
Result<Done> write_quick_save(const World& world);

}  // namespace bestiary::tools

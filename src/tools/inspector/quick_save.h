// The quick save of F5 and F9, and the backup that keeps the one before it.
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

// Why this moment is not worth saving, such as "the game is over". Nothing if play can go on from it.
std::optional<std::string_view> reason_not_to_save(const World& world);

// Copies the latest quick save to the previous slot, and then replaces it.
Result<Done> write_quick_save(const World& world);

}  // namespace bestiary::tools

// Implements the quick save of the F5 and F9 keys. The save before the latest one is kept as a backup.
#pragma once

#include <filesystem>

#include <bestiary/error.h>
#include <bestiary/world.h>

#include "tools/layer.h"

namespace bestiary::tools {

enum class QuickSlot : std::uint8_t { latest, previous };

// `data` is as in StartOptions.
Result<std::filesystem::path> quick_save_path(const Content& content, QuickSlot slot,
                                              const std::filesystem::path& data = {});

// Saves the world in the latest slot, after copying the save that is there to the previous slot. It does nothing if
// that save is identical.
Result<Done> write_quick_save(const World& world, const std::filesystem::path& data = {});

}  // namespace bestiary::tools

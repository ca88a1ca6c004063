#include "tools/debugger/quick_save.h"

#include <bestiary/save.h>

#include "host/saves/slot_files.h"

namespace bestiary::tools {

Result<std::filesystem::path> quick_save_path(const Content& content, QuickSlot slot,
                                              const std::filesystem::path& data) {
    return save_path(content, slot == QuickSlot::latest ? "quick" : "quick-previous", data);
}

Result<Done> write_quick_save(const World& world, const std::filesystem::path& data) {
    const Result<std::filesystem::path> latest = quick_save_path(world.content(), QuickSlot::latest, data);
    if (!latest) return latest.problems();
    return replace_save(*latest, make_save(world), [&](const std::string& /*old*/) {
        return quick_save_path(world.content(), QuickSlot::previous, data);
    });
}

}  // namespace bestiary::tools

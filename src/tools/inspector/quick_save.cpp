#include "tools/inspector/quick_save.h"

#include <bestiary/save.h>

#include "core/files.h"

namespace bestiary::tools {

Result<std::filesystem::path> quick_save_path(const Content& content, QuickSlot slot,
                                              const std::filesystem::path& data) {
    return save_path(content, slot == QuickSlot::latest ? "quick" : "quick-previous", data);
}

Result<Done> write_quick_save(const World& world, const std::filesystem::path& data) {
    const Result<std::filesystem::path> latest = quick_save_path(world.content(), QuickSlot::latest, data);
    if (!latest) return latest.problems();
    const std::string bytes = make_save(world);
    if (std::error_code ignored; std::filesystem::exists(*latest, ignored)) {
        const Result<std::string> replaced = read_file(*latest);
        if (!replaced) return replaced.problems();
        // Saving the same moment twice must not push the earlier save out of the backup.
        if (*replaced == bytes) return Done{};
        const Result<std::filesystem::path> previous = quick_save_path(world.content(), QuickSlot::previous, data);
        if (!previous) return previous.problems();
        if (Result<Done> copied = write_file(*previous, *replaced); !copied) return copied;
    }
    return write_file(*latest, bytes);
}

}  // namespace bestiary::tools

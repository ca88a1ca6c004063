#include "host/saves/slot_files.h"

#include <fmt/core.h>

#include "core/hash.h"
#include "history/save/slots.h"
#include "host/kept_file.h"
#include "platform/user_data.h"

namespace bestiary::host {
namespace {

namespace fs = std::filesystem;

Result<fs::path> slots_folder(const Content& content, const fs::path& data) {
    const Result<fs::path> kept = kept_path(game_of(content).kept_id, data);
    if (!kept) return kept.problems();
    return kept->parent_path();
}

fs::path slot_path(const fs::path& folder, int slot, const char* suffix = "") {
    return folder / fmt::format("slot-{}{}.save", slot, suffix);
}

}  // namespace

Result<std::shared_ptr<const detail::StoredSaves>> read_slots(const Content& content, const fs::path& data) {
    const auto saves = std::make_shared<detail::StoredSaves>(detail::StoredSaves{.game = &game_of(content)});
    Problems warnings;
    // `load_kept` has already warned if there is no folder.
    const Result<fs::path> folder = slots_folder(content, data);
    for (int slot = 0; folder && slot < save_slot_count; ++slot) {
        for (const char* suffix : {"", "-previous"}) {
            const fs::path path = slot_path(*folder, slot, suffix);
            Result<std::optional<std::string>> bytes = read_user_save(path);
            // A slot with no latest save was emptied on purpose.
            if (bytes && !*bytes) break;
            const Result<Done> added =
                bytes ? add_stored_save(*saves, slot, std::move(**bytes), path.string(), content) : bytes.problems();
            const Problems found = added ? added.problems() : as_warning(added.problems(), "this is not loaded");
            warnings.insert(warnings.end(), found.begin(), found.end());
            if (added) break;
        }
    }
    return {saves, std::move(warnings)};
}

Result<Done> replace_save(const fs::path& path, const std::string& bytes, const BackupPath& backup_path) {
    const Result<std::optional<std::string>> stored = read_user_save(path);
    if (!stored) return stored.problems();
    if (*stored) {
        // Saving the same moment twice must not push out the save before it.
        if (**stored == bytes && !bytes.empty()) return Done{};
        const Result<fs::path> backup = backup_path(**stored);
        if (!backup) return backup.problems();
        if (Result<Done> copied = write_user_save(*backup, **stored); !copied) return copied;
    }
    return bytes.empty() ? remove_user_save(path) : write_user_save(path, bytes);
}

SlotFiles::SlotFiles(const Content& content, const fs::path& data, const detail::StoredSaves& read)
    : folder_(slots_folder(content, data)) {
    for (const auto& [slot, bytes] : read.files) known_[static_cast<std::size_t>(slot)] = hash_string(bytes);
}

Result<Done> SlotFiles::write(int slot, const std::string& bytes, const Content& content,
                              std::optional<std::int64_t> ticks_played) {
    if (!folder_) return folder_.problems();
    return with_user_data_lock(*folder_ / "slots", [&] { return replace(slot, bytes, content, ticks_played); });
}

Result<Done> SlotFiles::replace(int slot, const std::string& bytes, const Content& content,
                                std::optional<std::int64_t> ticks_played) {
    const fs::path path = slot_path(*folder_, slot);
    std::uint64_t& known = known_[static_cast<std::size_t>(slot)];
    Result<Done> written = replace_save(path, bytes, [&](const std::string& old) -> Result<fs::path> {
        if (hash_string(old) == known) return slot_path(*folder_, slot, "-previous");
        const Result<std::int64_t> played = ticks_played_in(old, path.string(), content);
        if (is_of_newer_format(old)) return played.problems();
        if (played && ticks_played && *played > *ticks_played)
            return Problem{{path.string()}, "another window has saved a longer play in it"};
        return slot_path(*folder_, slot, played ? "-previous" : "-unreadable");
    });
    if (written) known = hash_string(bytes);
    return written;
}

}  // namespace bestiary::host

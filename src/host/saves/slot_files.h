// Reads and writes the files of a game's save slots, which lie beside its kept values:
//
//     slot-0.save              the latest save
//     slot-0-previous.save     the one before it, which is loaded if the latest is damaged
//     slot-0-unreadable.save   a file that could not be loaded, set aside when the slot was next written
#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include <bestiary/error.h>

#include "host/layer.h"
#include "sim/state/save_slots.h"

namespace bestiary::host {

// Reads every slot, for `WorldDef::saves`. It never fails, but warns of each file that it cannot use.
Result<std::shared_ptr<const detail::StoredSaves>> read_slots(const Content& content,
                                                              const std::filesystem::path& data);

// Given the bytes of a save that is about to be replaced, returns where to keep them, or an error that forbids it.
using BackupPath = std::function<Result<std::filesystem::path>(const std::string& old)>;
// Replaces the save at `path`, or removes it if `bytes` is empty, after copying the old one to its backup. Each step
// leaves a whole save in place, so a kill or a full disk loses only the new one.
Result<Done> replace_save(const std::filesystem::path& path, const std::string& bytes, const BackupPath& backup_path);

// Writes the slots of one window. Other windows may be writing the same ones.
class SlotFiles {
public:
    // `read` is what `read_slots` gave this window.
    SlotFiles(const Content& content, const std::filesystem::path& data, const detail::StoredSaves& read);

    // Replaces a slot's save, or empties the slot if `bytes` is empty. An autosave passes its `ticks_played`, and fails
    // rather than replace another window's save that has more.
    Result<Done> write(int slot, const std::string& bytes, const Content& content,
                       std::optional<std::int64_t> ticks_played = std::nullopt);

    std::filesystem::path folder() const { return folder_ ? *folder_ : std::filesystem::path(); }

private:
    Result<Done> replace(int slot, const std::string& bytes, const Content& content,
                         std::optional<std::int64_t> ticks_played);

    Result<std::filesystem::path> folder_;
    // The hash of each slot's file, as this window last read or wrote it.
    std::array<std::uint64_t, save_slot_count> known_{};
};

}  // namespace bestiary::host

// Manages the temporary files that make writes atomic, here called drafts. A draft is a hidden file that is being
// written, and that is renamed once it is complete. A process that is killed leaves its drafts behind.
// To tell those from the drafts of a process that is still running, each writer holds a lock on an
// empty file beside them, which the system releases however the process ends:
//
//     .bestiary-1a2b3c4d.part      the lock file
//     .bestiary-1a2b3c4d-0.part    its first draft
#pragma once

#include <filesystem>
#include <string>
#include <system_error>

#include "core/files.h"

namespace bestiary::core {

// While a DraftLock exists, no other process deletes its drafts. The first DraftLock that a process makes in a folder
// also deletes the abandoned drafts there.
class DraftLock {
public:
    explicit DraftLock(std::filesystem::path folder);
    DraftLock(const DraftLock&) = delete;
    DraftLock& operator=(const DraftLock&) = delete;
    ~DraftLock();

    // Returns why nothing can be written in the folder, or no error if the lock is held.
    std::error_code error() const { return error_; }
    // Returns the path for a new draft. It does not create the file.
    std::filesystem::path next_draft();

private:
    std::filesystem::path folder_;
    std::string stem_;  // The lock file's name without its extension.
    File file_{nullptr, nullptr};
    std::error_code error_;
    int drafts_ = 0;
};

// Returns whether the name is that of a draft or of a lock file.
bool is_draft(const std::filesystem::path& path);

// Deletes the drafts in the folder whose writers have ended. It looks at each folder only once in a run of the program,
// since listing a folder for every file that is written there would take quadratic time.
void clear_abandoned_drafts(const std::filesystem::path& folder);

}  // namespace bestiary::core

// A draft is a hidden file that is being written, and that is renamed once it is whole. A process that is killed leaves
// its drafts behind. To tell those from the drafts of a process that is still running, each writer holds a lock on an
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

// Protects any number of drafts in one folder for as long as it lives. The first that a process makes in a folder also
// clears the abandoned drafts there.
class DraftLock {
public:
    explicit DraftLock(std::filesystem::path folder);
    DraftLock(const DraftLock&) = delete;
    DraftLock& operator=(const DraftLock&) = delete;
    ~DraftLock();

    // Why nothing can be written in the folder, if so.
    std::error_code error() const { return error_; }
    std::filesystem::path next_draft();

private:
    std::filesystem::path folder_;
    std::string stem_;
    File file_{nullptr, nullptr};
    std::error_code error_;
    int drafts_ = 0;
};

// Whether the name is that of a draft or of a lock file.
bool is_draft(const std::filesystem::path& path);

// Deletes the drafts in the folder whose writers have ended. It looks only once in each run of the program, since
// listing a folder for every file that is written there would take quadratic time.
void clear_abandoned_drafts(const std::filesystem::path& folder);

}  // namespace bestiary::core

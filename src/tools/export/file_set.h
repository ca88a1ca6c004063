// Files that belong together, by their paths within one folder.
#pragma once

#include <filesystem>
#include <list>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include <bestiary/error.h>

#include "core/files.h"
#include "core/paths.h"
#include "tools/layer.h"

namespace bestiary::tools {

using FileSet = std::map<std::string, std::string>;

// With no `..` left in its middle, so that a check and the write that follows it look at the same place.
Result<std::filesystem::path> folder_to_write(const std::filesystem::path& typed);

// Whether the folder holds anything that writing `files` would not put there byte for byte. Drafts, empty folders and
// a repository's .git do not count, so this is false of whatever a killed attempt to write the same files has left.
bool holds_other_files(const std::filesystem::path& folder, const FileSet& files);

// Writes files whose names the engine chose. None takes its name until all are written, so a full disk leaves what was
// there.
class FileBatch {
public:
    FileBatch() = default;
    FileBatch(const FileBatch&) = delete;
    FileBatch& operator=(const FileBatch&) = delete;
    // Removes what was not committed, and the folders that were made for it.
    ~FileBatch();

    struct Entry {
        std::filesystem::path folder;  // No link is followed out of it.
        std::filesystem::path name;    // Within that folder.
        std::string_view bytes;
        OutputKind kind = OutputKind::any;
        bool is_program = false;
    };

    // After a failure it does nothing, and `commit` reports the failure.
    void add(const Entry& entry);
    // Gives the files their names, in the order in which they were added.
    Result<Done> commit();

private:
    Result<Done> write_draft(const Entry& entry);
    Result<Done> make_folder(const std::filesystem::path& folder);

    std::vector<std::filesystem::path> new_folders_;
    std::map<std::filesystem::path, std::shared_ptr<DraftLock>> locks_;  // By folder.
    std::list<OutputFile> outputs_;
    Result<Done> outcome_ = Done{};
};

}  // namespace bestiary::tools

// Writes a group of files safely, for exports and new games. Each is first written as a draft (a temporary file), and
// is renamed only when all have been written.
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

// The contents of some files, by their paths relative to one folder.
using FileSet = std::map<std::string, std::string>;

// Normalises a folder name that the user typed, and refuses an empty one. Removing each `..` from the middle ensures
// that a check and the write after it refer to the same folder.
Result<std::filesystem::path> folder_to_write(const std::filesystem::path& typed);

// Whether the folder holds anything that writing `files` would not put there byte for byte. Drafts, empty folders and
// a repository's .git do not count, so this is false after an interrupted attempt to write the same files.
bool holds_other_files(const std::filesystem::path& folder, const FileSet& files);

// Writes a group of files whose names the engine chose, and not the user. No file gets its real name until all are
// written, so a full disk leaves the old files unchanged.
class FileBatch {
public:
    FileBatch() = default;
    FileBatch(const FileBatch&) = delete;
    FileBatch& operator=(const FileBatch&) = delete;
    // Removes what was not committed, and the folders that were made for it.
    ~FileBatch();

    struct Entry {
        std::filesystem::path folder;  // No symbolic link is followed out of this folder.
        std::filesystem::path name;    // The path relative to `folder`.
        std::string_view bytes;
        OutputKind kind = OutputKind::any;
        bool is_program = false;
    };

    // Writes a draft. After any failure it does nothing, and `commit` reports the failure.
    void add(const Entry& entry);
    // Gives the files their names, in the order in which they were added.
    Result<Done> commit();

private:
    Result<Done> write_draft(const Entry& entry);
    Result<Done> make_folder(const std::filesystem::path& folder);

    std::vector<std::filesystem::path> new_folders_;
    std::map<std::filesystem::path, std::shared_ptr<DraftLock>> locks_;  // One for each folder that has drafts.
    std::list<OutputFile> outputs_;
    Result<Done> outcome_ = Done{};
};

}  // namespace bestiary::tools

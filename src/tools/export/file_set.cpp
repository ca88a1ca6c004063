#include "tools/export/file_set.h"

#include "core/drafts.h"
#include "core/output_rules.h"

namespace bestiary::tools {

Result<std::filesystem::path> folder_to_write(const std::filesystem::path& typed) {
    if (typed.empty()) return Problem{{}, "the folder's name is empty; write . for this one"};
    return normal_path(typed);
}

bool holds_other_files(const std::filesystem::path& folder, const FileSet& files) {
    namespace fs = std::filesystem;
    std::error_code error;
    if (!fs::exists(folder, error)) return false;
    for (fs::recursive_directory_iterator entry(folder, error); !error && entry != fs::recursive_directory_iterator();
         entry.increment(error)) {
        const std::string name = entry->path().lexically_relative(folder).generic_string();
        if (name == ".git") entry.disable_recursion_pending();
        if (name == ".git" || is_draft(entry->path()) || fs::is_directory(entry->symlink_status(error))) continue;
        const auto wanted = files.find(name);
        if (wanted == files.end()) return true;
        const Result<std::string> bytes = read_file(entry->path());
        if (!bytes || *bytes != wanted->second) return true;
    }
    return static_cast<bool>(error);
}

FileBatch::~FileBatch() {
    outputs_.clear();
    locks_.clear();
    // Only a folder that is empty can be removed, so those with committed files stay.
    std::error_code ignored;
    for (auto folder = new_folders_.rbegin(); folder != new_folders_.rend(); ++folder)
        std::filesystem::remove(*folder, ignored);
}

void FileBatch::add(const Entry& entry) {
    if (outcome_) outcome_ = write_draft(entry);
}

Result<Done> FileBatch::commit() {
    // The drafts share these locks, so each is now released when the last draft in its folder is committed.
    locks_.clear();
    for (OutputFile& output : outputs_) {
        if (outcome_) outcome_ = output.commit();
    }
    return outcome_;
}

Result<Done> FileBatch::write_draft(const Entry& entry) {
    const std::filesystem::path path = normal_path(entry.folder / entry.name), parent = path.parent_path();
    // Links are checked before any folder is made, since that would follow them too.
    Result<Done> ready = check_chosen_name(entry.folder, entry.name);
    if (ready) ready = check_destination(path, entry.kind);
    if (ready) ready = make_folder(parent);
    if (!ready) return ready;

    std::shared_ptr<DraftLock>& lock = locks_[parent];
    if (!lock) lock = std::make_shared<DraftLock>(parent);
    OutputFile& output = outputs_.emplace_back(path, entry.kind, lock);
    output.write(entry.bytes);
    if (entry.is_program) output.make_runnable();
    output.close();
    return output.failed() ? output.commit() : Done{};
}

Result<Done> FileBatch::make_folder(const std::filesystem::path& folder) {
    std::error_code error;
    if (folder.empty() || std::filesystem::is_directory(folder, error)) return Done{};
    if (Result<Done> parent = folder.has_relative_path() ? make_folder(folder.parent_path()) : Done{}; !parent)
        return parent;
    if (std::filesystem::create_directory(folder, error)) new_folders_.push_back(folder);
    if (error) return Problem{{folder.string()}, "cannot make this folder: " + error.message()};
    return Done{};
}

}  // namespace bestiary::tools

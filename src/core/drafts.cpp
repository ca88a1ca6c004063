#include "core/drafts.h"

#include <chrono>
#include <mutex>
#include <random>
#include <set>
#include <vector>

#include <fmt/core.h>

#include "core/paths.h"

#ifndef _WIN32
#include <sys/file.h>
#endif

namespace bestiary::core {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view draft_prefix = ".bestiary-";
constexpr const char* draft_extension = ".part";
// A lock file's name is the prefix and eight hexadecimal digits. The names of its drafts start the same way.
constexpr std::size_t lock_stem_length = draft_prefix.size() + 8;

// Node cannot lock a file, so the npm package can neither hold a lock nor test one. It puts a double dash in its
// drafts' names. Those drafts, and all that it finds itself, count as abandoned only once they are a day old.
#ifdef __EMSCRIPTEN__
constexpr bool has_locks = false;
#else
constexpr bool has_locks = true;
#endif
constexpr const char* unlocked_mark = "--";

bool is_a_day_old(const fs::path& path) {
    std::error_code error;
    const fs::file_time_type written = fs::last_write_time(path, error);
    return !error && fs::file_time_type::clock::now() - written > std::chrono::hours(24);
}

#ifdef _WIN32
// Windows refuses to delete a file that is open, so keeping the lock file open is the lock.
void hold_lock(std::FILE* /*file*/) {}

bool remove_unless_locked(const fs::path& path) {
    std::error_code ignored;
    return fs::remove(path, ignored);
}
#else
void hold_lock(std::FILE* file) { flock(fileno(file), LOCK_EX); }

bool remove_unless_locked(const fs::path& path) {
    const File file = open_file(path, "rb");
    std::error_code ignored;
    return file && flock(fileno(file.get()), LOCK_SH | LOCK_NB) == 0 && fs::remove(path, ignored);
}
#endif

bool is_first_visit(const fs::path& folder) {
    static std::mutex mutex;
    static std::set<fs::path> visited;
    const std::scoped_lock lock(mutex);
    return visited.insert(folder).second;
}

}  // namespace

DraftLock::DraftLock(fs::path folder) : folder_(std::move(folder)) {
    clear_abandoned_drafts(folder_);
    // Another process may clear the lock file away in the moment before it is locked. Then a new one is made.
    for (bool is_held = false; !is_held && !error_;) {
        stem_ = fmt::format("{}{:08x}", draft_prefix, std::random_device()());
        const fs::path path = folder_ / (stem_ + draft_extension);
        file_ = open_file(path, "wbx");
        if (!file_) {
            error_ = last_system_error();
            return;
        }
        hold_lock(file_.get());
        is_held = fs::exists(path, error_);
    }
}

DraftLock::~DraftLock() {
    if (!file_) return;
    file_.reset();
    std::error_code ignored;
    fs::remove(folder_ / (stem_ + draft_extension), ignored);
}

fs::path DraftLock::next_draft() {
    return folder_ / fmt::format("{}{}{}{}", stem_, has_locks ? "-" : unlocked_mark, drafts_++, draft_extension);
}

bool is_draft(const fs::path& path) {
    const std::string stem = path.stem().string();
    return path.extension() == draft_extension && stem.starts_with(draft_prefix) && stem.size() >= lock_stem_length &&
           stem.find_first_not_of("0123456789abcdef-", draft_prefix.size()) == std::string::npos;
}

void clear_abandoned_drafts(const fs::path& folder) {
    const fs::path real = real_path(folder);
    if (!is_first_visit(real)) return;
    std::vector<fs::path> drafts;
    std::error_code error;
    for (fs::directory_iterator entry(real, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        if (is_draft(entry->path())) drafts.push_back(entry->path());
    }
    for (const fs::path& draft : drafts) {
        if (!has_locks || draft.stem().string().find(unlocked_mark) != std::string::npos) {
            if (is_a_day_old(draft)) fs::remove(draft, error);
            continue;
        }
        const fs::path lock = real / (draft.stem().string().substr(0, lock_stem_length) + draft_extension);
        const fs::file_type type = fs::symlink_status(lock, error).type();
        if (type == fs::file_type::not_found || (type == fs::file_type::regular && remove_unless_locked(lock)))
            fs::remove(draft, error);
    }
}

}  // namespace bestiary::core

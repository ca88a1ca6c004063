#include "core/files.h"

#include <cerrno>

#include <fmt/core.h>

#include "core/drafts.h"
#include "core/output_rules.h"
#include "core/paths.h"

#ifdef _WIN32
#include <io.h>
#define fsync _commit
#else
#include <unistd.h>
#endif

namespace bestiary::core {

namespace fs = std::filesystem;

namespace {

File owned_file(std::FILE* opened) {
    return {opened, [](std::FILE* file) { return std::fclose(file); }};
}

}  // namespace

File open_file(const fs::path& path, const char* mode) { return owned_file(std::fopen(path.string().c_str(), mode)); }

std::error_code last_system_error() { return {errno != 0 ? errno : EIO, std::generic_category()}; }

Problem write_failure(const fs::path& path, std::error_code error) {
    return {{path.string()}, "cannot write it: " + error.message()};
}

Result<std::string> read_file(const fs::path& path, std::int64_t max_bytes) {
    const auto refuse = [&](const std::string& why) { return Problem{{path.string()}, why}; };
    std::error_code error;
    const std::uintmax_t size = fs::file_size(path, error);
    if (error) return refuse("cannot read it: " + error.message());
    if (size > static_cast<std::uintmax_t>(max_bytes)) {
        return refuse(fmt::format("the file is larger than the limit of {} MiB", max_bytes >> 20));
    }
    std::string bytes(static_cast<std::size_t>(size), '\0');
    const File file = open_file(path, "rb");
    if (!file || std::fread(bytes.data(), 1, bytes.size(), file.get()) != bytes.size()) {
        return refuse("cannot read it: " + std::generic_category().message(errno));
    }
    return bytes;
}

Result<std::string> read_start_of_file(const fs::path& path, std::size_t count) {
    std::string bytes(count, '\0');
    const File file = open_file(path, "rb");
    if (file) bytes.resize(std::fread(bytes.data(), 1, count, file.get()));
    if (!file || std::ferror(file.get()) != 0)
        return Problem{{path.string()}, "cannot read it: " + last_system_error().message()};
    return bytes;
}

OutputFile::OutputFile(fs::path path, OutputKind kind, std::shared_ptr<DraftLock> lock)
    : path_(std::move(path)), lock_(std::move(lock)) {
    if (const Result<Done> allowed = check_destination(path_, kind); !allowed) {
        failure_ = allowed.problems().front();
        return;
    }
    std::error_code ignored;
    const fs::file_status status = fs::status(path_, ignored);
    if (std::FILE* stream = standard_stream_at(path_)) {
        // A copy of the descriptor shares its position, so this output and the program's messages follow each other.
        std::fflush(stream);
        const int copy = dup(fileno(stream));
        if (copy >= 0) file_ = owned_file(fdopen(copy, "wb"));
    } else if (fs::is_other(status)) {
        // A rename would replace a pipe or a device with a plain file.
        file_ = open_file(path_, "wb");
    } else {
        open_draft(status);
    }
    check(file_ != nullptr);
}

void OutputFile::open_draft(fs::file_status replaced) {
    std::error_code ignored;
    replaces_ = fs::is_regular_file(replaced);
    // A link that the rules allow is kept, and the file that it leads to is replaced.
    if (replaces_ && is_link(path_)) path_ = real_path(path_);
    if (!lock_) lock_ = std::make_shared<DraftLock>(path_.parent_path());
    note_failure(lock_->error());
    if (failed()) return;
    draft_ = lock_->next_draft();
    file_ = open_file(draft_, "wbx");
    if (file_ && replaces_) fs::permissions(draft_, replaced.permissions(), ignored);
}

void OutputFile::make_runnable() {
    constexpr fs::perms runnable = fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec;
    std::error_code error;
    if (!failed() && !draft_.empty()) fs::permissions(draft_, runnable, fs::perm_options::add, error);
    note_failure(error);
}

OutputFile::~OutputFile() {
    file_.reset();
    std::error_code ignored;
    if (!draft_.empty()) fs::remove(draft_, ignored);
}

void OutputFile::note_failure(std::error_code error) {
    if (error && !failed()) failure_ = write_failure(path_, error);
}

void OutputFile::check(bool succeeded) {
    if (!succeeded) note_failure(last_system_error());
}

void OutputFile::write(std::string_view bytes) {
    if (file_ && !bytes.empty()) check(std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) == bytes.size());
}

void OutputFile::close() {
    if (!file_) return;
    // Without this sync, a power cut could leave an empty file in place of the old one.
    if (replaces_) check(std::fflush(file_.get()) == 0 && fsync(fileno(file_.get())) == 0);
    check(std::fclose(file_.release()) == 0);
}

Result<Done> OutputFile::commit() {
    close();
    std::error_code error;
    if (!failed() && !draft_.empty()) replace_file(draft_, path_, error);
    note_failure(error);
    if (failure_) return *failure_;
    lock_.reset();
    return Done{};
}

Result<File> OutputFile::commit_and_continue() {
    if (draft_.empty()) {
        if (file_) check(std::fflush(file_.get()) == 0);
    } else if (commit()) {
        file_ = open_file(path_, "ab");
        check(file_ != nullptr);
    }
    if (failure_) return *failure_;
    return std::move(file_);
}

Result<Done> write_file(const fs::path& path, std::string_view bytes, OutputKind kind) {
    OutputFile file(path, kind);
    file.write(bytes);
    return file.commit();
}

}  // namespace bestiary::core

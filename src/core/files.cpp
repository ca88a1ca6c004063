#include "core/files.h"

#include <cerrno>
#include <random>

#include <fmt/core.h>

#ifdef _WIN32
#include <io.h>
#define fsync _commit
#else
#include <unistd.h>
#endif

namespace bestiary {

namespace fs = std::filesystem;

File open_file(const fs::path& path, const char* mode) {
    return {std::fopen(path.string().c_str(), mode), [](std::FILE* file) { return std::fclose(file); }};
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

OutputFile::OutputFile(fs::path path) : path_(std::move(path)) {
    std::error_code ignored;
    const fs::file_status status = fs::status(path_, ignored);
    // A rename would replace a pipe, a device or a link with a plain file.
    if (!fs::exists(status) || fs::is_regular_file(status)) {
        if (fs::is_symlink(path_, ignored) && fs::exists(status)) path_ = fs::canonical(path_, ignored);
        draft_ = path_.parent_path() / fmt::format(".bestiary-{:08x}{}", std::random_device()(), draft_extension);
    }
    file_ = open_file(draft_.empty() ? path_ : draft_, "wb");
    check(file_ != nullptr);
    replaces_ = fs::is_regular_file(status);
    if (file_ && replaces_) fs::permissions(draft_, status.permissions(), ignored);
}

void OutputFile::make_runnable() {
    constexpr fs::perms runnable = fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec;
    if (!error_ && !draft_.empty()) fs::permissions(draft_, runnable, fs::perm_options::add, error_);
}

OutputFile::~OutputFile() {
    file_.reset();
    std::error_code ignored;
    if (!draft_.empty()) fs::remove(draft_, ignored);
}

void OutputFile::check(bool succeeded) {
    if (!succeeded && !error_) error_.assign(errno != 0 ? errno : EIO, std::generic_category());
}

void OutputFile::write(std::string_view bytes) {
    if (file_ && !bytes.empty()) check(std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) == bytes.size());
}

void OutputFile::close() {
    if (!file_) return;
    // Or a power cut could leave an empty file in place of the old one.
    if (replaces_) check(std::fflush(file_.get()) == 0 && fsync(fileno(file_.get())) == 0);
    check(std::fclose(file_.release()) == 0);
}

Result<Done> OutputFile::commit() {
    close();
    if (!error_ && !draft_.empty()) fs::rename(draft_, path_, error_);
    if (error_) return Problem{{path_.string()}, "cannot write it: " + error_.message()};
    return Done{};
}

Result<Done> write_file(const fs::path& path, std::string_view bytes) {
    OutputFile file(path);
    file.write(bytes);
    return file.commit();
}

}  // namespace bestiary

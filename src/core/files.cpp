#include "core/files.h"

#include <cerrno>
#include <random>

#include <fmt/core.h>

namespace bestiary {

namespace fs = std::filesystem;

Result<std::string> read_file(const fs::path& path, std::int64_t max_bytes) {
    const auto refuse = [&](const std::string& why) { return Problem{{path.string()}, why}; };
    std::error_code error;
    const std::uintmax_t size = fs::file_size(path, error);
    if (error) return refuse("cannot read it: " + error.message());
    if (size > static_cast<std::uintmax_t>(max_bytes)) {
        return refuse(fmt::format("the file is larger than the limit of {} MiB", max_bytes >> 20));
    }
    std::string bytes(static_cast<std::size_t>(size), '\0');
    std::ifstream stream(path, std::ios::binary);
    if (!stream.read(bytes.data(), static_cast<std::streamsize>(size))) {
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
        draft_ = path_.parent_path() / fmt::format(".bestiary-{:08x}.part", std::random_device()());
    }
    stream_.open(draft_.empty() ? path_ : draft_, std::ios::binary);
    note_failure();
}

OutputFile::~OutputFile() {
    stream_.close();
    std::error_code ignored;
    if (!draft_.empty()) fs::remove(draft_, ignored);
}

void OutputFile::note_failure() {
    if (!stream_ && !error_) error_.assign(errno != 0 ? errno : EIO, std::generic_category());
}

void OutputFile::write(std::string_view bytes) {
    stream_.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    note_failure();
}

Result<Done> OutputFile::commit() {
    stream_.close();
    note_failure();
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

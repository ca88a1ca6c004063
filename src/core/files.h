// Reads whole files, and writes files atomically.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <bestiary/error.h>
#include <bestiary/tools/output.h>

#include "core/limits.h"

namespace bestiary::core {

// A C file that closes itself. The engine avoids C++ streams, which would make the browser runtime much larger.
using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;
// Takes a mode as fopen does, and returns null on failure.
File open_file(const std::filesystem::path& path, const char* mode);

// Returns why the last call to C's file functions failed.
std::error_code last_system_error();
Problem write_failure(const std::filesystem::path& path, std::error_code error);

Result<std::string> read_file(const std::filesystem::path& path, std::int64_t max_bytes = limits::binary_bytes);
// Returns the first `count` bytes, or all of a shorter file.
Result<std::string> read_start_of_file(const std::filesystem::path& path, std::size_t count);

class DraftLock;

// Writes one output file, under the rules of <bestiary/tools/output.h>. The file appears under its name only when
// `commit` succeeds, so a failure leaves what was there before. It is a new file, so a hard link to the old one keeps
// the old contents. The exceptions are a pipe, a device, and the file that stdout or stderr is redirected to, which are
// written directly.
class OutputFile {
public:
    // Files that are written together in one folder can share a `lock`, so that they need not each keep a file open.
    explicit OutputFile(std::filesystem::path path, OutputKind kind = OutputKind::any,
                        std::shared_ptr<DraftLock> lock = nullptr);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    void write(std::string_view bytes);
    // Gives the file permission to be executed.
    void make_runnable();
    bool failed() const { return failure_.has_value(); }
    // Ends the writing, after which only the renaming can still fail. `commit` calls it too.
    void close();
    Result<Done> commit();
    // Commits what has been written so far, and returns the file, open for appending.
    Result<File> commit_and_continue();

private:
    void open_draft(std::filesystem::file_status replaced);
    void note_failure(std::error_code error);
    void check(bool succeeded);

    std::filesystem::path path_;
    std::filesystem::path draft_;  // The temporary file. Empty if the destination is written directly.
    std::shared_ptr<DraftLock> lock_;
    File file_{nullptr, nullptr};
    std::optional<Problem> failure_;  // Only the first failure is kept.
    bool replaces_ = false;           // Whether a regular file already exists at the path.
};

Result<Done> write_file(const std::filesystem::path& path, std::string_view bytes, OutputKind kind = OutputKind::any);

}  // namespace bestiary::core

// Whole files in, whole files out.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include <bestiary/error.h>

#include "core/limits.h"

namespace bestiary {

// C's files, since C++'s streams would add a third to the browser's download.
using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;
File open_file(const std::filesystem::path& path, const char* mode);

Result<std::string> read_file(const std::filesystem::path& path, std::int64_t max_bytes = limits::binary_bytes);

// Of the hidden file that is being written, which a kill leaves behind.
inline constexpr std::string_view draft_extension = ".part";

// Appears under its name only when `commit` succeeds, so a failure leaves what was there before.
class OutputFile {
public:
    explicit OutputFile(std::filesystem::path path);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    void write(std::string_view bytes);
    void make_runnable();
    bool failed() const { return static_cast<bool>(error_); }
    // Ends the writing, after which only the renaming can still fail. `commit` calls it too.
    void close();
    Result<Done> commit();

private:
    void check(bool succeeded);

    std::filesystem::path path_;
    std::filesystem::path draft_;  // Empty when writing straight to a pipe or device.
    File file_{nullptr, nullptr};
    std::error_code error_;
    bool replaces_ = false;
};

Result<Done> write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace bestiary

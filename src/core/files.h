// Whole files in, whole files out.
#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

#include <bestiary/error.h>

#include "core/limits.h"

namespace bestiary {

Result<std::string> read_file(const std::filesystem::path& path, std::int64_t max_bytes = limits::binary_bytes);

// Appears under its name only when `commit` succeeds, so a failure leaves what was there before.
class OutputFile {
public:
    explicit OutputFile(std::filesystem::path path);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    void write(std::string_view bytes);
    bool failed() const { return static_cast<bool>(error_); }
    Result<Done> commit();

private:
    void note_failure();

    std::filesystem::path path_;
    std::filesystem::path draft_;  // Empty when writing straight to a pipe or device.
    std::ofstream stream_;
    std::error_code error_;
};

Result<Done> write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace bestiary

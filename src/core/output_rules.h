// The rules of bestiary/output.h, for the engine's own writers.
#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

#include <bestiary/tools/output.h>

namespace bestiary::core {

// These mark the pictures that Bestiary writes, to tell them from a game's art. An image editor drops both when it
// saves, so a picture that was painted over counts as art.
inline constexpr std::string_view gif_mark = "BESTIARY1.0";  // The name of an application extension.
// Adds an empty private chunk to the bytes of a PNG file.
std::string with_png_mark(std::string png);

// Whether a file of this kind may be written at `file`, judging by what is there and by the links on the way.
Result<Done> check_destination(const std::filesystem::path& file, OutputKind kind);

// The further rule for a name that the engine chose: see `prepare_output`.
Result<Done> check_chosen_name(const std::filesystem::path& folder, const std::filesystem::path& name);

// The standard output or error stream, if the shell has sent it to this regular file, as with `/dev/stdout > log`.
// Otherwise null.
std::FILE* standard_stream_at(const std::filesystem::path& file);

}  // namespace bestiary::core

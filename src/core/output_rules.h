// Decides whether the engine may write a file at a path, so that no command overwrites a user's work or writes through
// a hostile link. <bestiary/tools/output.h> states the rules.
#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

#include <bestiary/tools/output.h>

namespace bestiary::core {

// Bestiary marks the pictures that it writes, to tell them from a game's art. An image editor drops the mark when it
// saves, so a picture that was painted over counts as art.
inline constexpr std::string_view gif_mark = "BESTIARY1.0";  // The name of an application extension in a GIF file.
// Marks the bytes of a PNG file as written by Bestiary, by adding an empty private chunk.
std::string with_png_mark(std::string png);

// Checks that a file of this kind may be written at `file`, judging by what is there and by the links in its path.
Result<Done> check_destination(const std::filesystem::path& file, OutputKind kind);

// Makes the stricter check for a name that the engine chose and the user did not. The name must not be a link, a pipe
// or a device, and no link in its path may lead out of `folder`.
Result<Done> check_chosen_name(const std::filesystem::path& folder, const std::filesystem::path& name);

// Returns stdout or stderr if the shell has redirected it to this regular file, as with `/dev/stdout > log`. Otherwise
// it returns null.
std::FILE* standard_stream_at(const std::filesystem::path& file);

}  // namespace bestiary::core

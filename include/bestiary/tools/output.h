/// The checks that Bestiary makes before it writes a file, so that a typo in a command or a stranger's game destroys
/// nothing.
///
/// `write_png`, `save_game`, `Recorder::create` and the other writers make these checks themselves:
/// - An existing file is replaced only if it is empty, or its contents are of the kind that is being written.
/// - In a game's folder, a picture is replaced only if Bestiary wrote it. Any other is the game's art.
/// - A symbolic link in a game's folder is not followed out of that folder.
///
/// Pipes and devices, such as /dev/stdout, take any output.
#pragma once

#include <cstdint>
#include <filesystem>

#include <bestiary/error.h>

namespace bestiary {

enum class OutputKind : std::uint8_t {
    any,  ///< The existing file's contents are not checked.
    png,
    gif,
    bundle,
    recording,
    saved_game,
    trace,
    packed_sheets,
    schema,
    exploration,
    report,
    translation_template,
};

/// Says whether the file could be written now, and leaves it as it is. Call it before long work, to fail early.
Result<Done> check_output(const std::filesystem::path& file, OutputKind kind);

/// For a file whose `name` the program chose, such as "tests/moment-1.save": makes the folders that lead to it, and
/// returns `folder / name`. The user asked only for a write inside `folder`, so besides the usual checks it refuses a
/// name that is a link, a pipe or a device, or that leads out of `folder` through a link.
Result<std::filesystem::path> prepare_output(const std::filesystem::path& folder, const std::filesystem::path& name,
                                             OutputKind kind);

}  // namespace bestiary

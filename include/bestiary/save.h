/// Saves and loads games, and switches a running world to edited content (hot reload). Loading and switching both match
/// kinds, states and variables by name, so they work after the game has changed. See docs/saves.md.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include <bestiary/error.h>
#include <bestiary/world.h>

namespace bestiary {

/// Returns the path of the save `name` in the user's data folder, or in `data` if that is given (see `StartOptions`).
/// The name may have letters, digits, `-` and `_`.
Result<std::filesystem::path> save_path(const Content& content, std::string_view name = "quick",
                                        const std::filesystem::path& data = {});

/// Saves the world. If writing fails, an existing file is left as it was.
Result<Done> save_game(const World& world, const std::filesystem::path& file);
/// Replaces the world's state with the save's. The world keeps its content, and is unchanged if loading fails.
/// `kept` holds values that persist between runs (see `Kept`), and they override the save's. Pass `world.kept()` so
/// that an old save undoes no high score or setting.
Result<Done> load_game(World& world, const std::filesystem::path& file, const Kept& kept = {});

/// Returns the bytes that `save_game` would write.
std::string make_save(const World& world);
/// Loads a save from memory, as `load_game` does from a file. Error messages use `name` as the file's name.
Result<Done> load_save(World& world, std::string_view bytes, const std::string& name = "save", const Kept& kept = {});

/// How a world's state was fitted to new content.
enum class CarriedOver : std::uint8_t {
    exactly,           ///< The state is unchanged, because the contents differ only in pictures and sounds.
    by_name,           ///< The state was converted by matching names.
    to_another_level,  ///< The world's level is gone, or its rooms no longer fit, so another level has begun.
};

/// Switches the world to another version of its game, keeping as much of its state as still fits.
CarriedOver change_content(World& world, const Content& content);

}  // namespace bestiary

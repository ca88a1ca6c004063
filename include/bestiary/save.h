/// Saved games, and giving a world other content. Both find each creature, state and variable again by its name.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include <bestiary/error.h>
#include <bestiary/world.h>

namespace bestiary {

/// Where a save of this name belongs, in the user's data folder. The name is of letters, digits, `-` and `_`.
Result<std::filesystem::path> save_path(const Content& content, std::string_view name = "quick");

/// Writes the whole file or leaves what was there.
Result<Done> save_game(const World& world, const std::filesystem::path& file);
/// The world keeps its content. A failure changes neither it nor the file. `kept` goes over the save's own values: give
/// `world.kept()`, and an old save takes back no high score or setting.
Result<Done> load_game(World& world, const std::filesystem::path& file, const Kept& kept = {});

/// The same in memory. `name` stands for the bytes in messages.
std::string make_save(const World& world);
Result<Done> load_save(World& world, std::string_view bytes, const std::string& name = "save", const Kept& kept = {});

enum class CarriedOver : std::uint8_t {
    exactly,  ///< The two differ only in pictures and sounds, and so play alike.
    by_name,
    to_another_level,  ///< Its own is no longer in the game.
};

/// Plays on in another version of the game.
CarriedOver change_content(World& world, const Content& content);

}  // namespace bestiary

/// Works out a creature's `sprite` table from a pack of art as it was downloaded: a folder, a zip file, one sprite
/// sheet or any other art file. All guessing is done here, once, and its result is plain keys. The baker never guesses.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <bestiary/error.h>
#include <bestiary/image.h>

namespace bestiary {

/// A pack of art, and what the user has said about it.
struct ArtPack {
    std::filesystem::path path;  ///< A folder, a zip file or an art file.
    std::optional<Size> frame;   ///< The size of one frame, in pixels. The default is to find it from the pictures.
    /// Chooses among the pack's creatures, by part of a name. In a sheet of eight, it is a number from 0.
    std::string pick;
    /// Files in memory, by path. If there are any, `path` is looked for among them and the disk is not read.
    std::map<std::string, std::string> files;
};

struct InferredClip {
    std::string name;
    int frames = 0;
    int directions = 0;  ///< Mirrored directions do not count.
    std::string role;    ///< Which of "idle", "walk", "attack", "hurt" and "die" it is played for, if any.
};

struct InferredSprite {
    std::string name;                          ///< The creature's name in the pack.
    std::string toml;                          ///< Commented lines such as `sprite.frame = [32, 32]`.
    std::map<std::string, std::string> files;  ///< The art that those keys name, by its path in the game.
    std::vector<InferredClip> clips;
    std::vector<std::string> notes;   ///< Sentences on what was chosen, assumed and left out.
    std::vector<std::string> others;  ///< The pack's other creatures, as `ArtPack::pick` takes them.
    Size figure;                      ///< The size of the idle pose, in pixels.
    Image contact_sheet;              ///< A labelled row of frames for each clip and direction.
};

/// Writes nothing. `art_folder` is where the art will be in the game, such as "art/goblin". Each guess that the pack
/// gave too little evidence for is a warning, which says how to correct it.
Result<InferredSprite> infer_sprite(const ArtPack& pack, const std::string& art_folder);

}  // namespace bestiary

// Opens a sprite that is named on the command line, by treating the file as the `sprite` key of a game would.
#pragma once

#include <filesystem>
#include <map>
#include <new>
#include <optional>
#include <set>
#include <string>

#include "bake/sprite/sprite_baker.h"
#include "tools/layer.h"

namespace bestiary::tools {

class SpriteFile {
public:
    // `path` is an art file, a folder of frames, or a TOML file with a `sprite` key. `destination` is the file that the
    // command will write, which must not be one of its inputs. It is empty if the command writes none.
    SpriteFile(const std::filesystem::path& path, const std::filesystem::path& destination);
    SpriteFile(const SpriteFile&) = delete;
    SpriteFile& operator=(const SpriteFile&) = delete;

    // Whether the file is a definition, which is a TOML file, and not the art itself.
    bool is_definition() const { return is_definition_; }
    // Works out the sprite's clips, and adds their pictures to `atlas`. If this, `read_itself` or `read` returns
    // nothing, the reason is in `problems()`.
    std::optional<DraftSprite> draft(AtlasBuilder& atlas);
    // Imports the art file that was named on the command line.
    std::optional<SourceSprite> read_itself();
    // Imports one of the art files that the draft refers to.
    std::optional<SourceSprite> read(const std::string& file);

    // Returns the art file itself, or a definition's `file` if that is a single file. Call this only after `draft` has
    // succeeded.
    std::optional<std::string> main_file() const;

    // Adds an error about the file to `problems()`.
    std::nullopt_t fail(std::string message);
    const Problems& problems() const { return problems_; }

private:
    std::optional<Node> read_definition();
    void add(Problems found);

    std::filesystem::path path_;
    bool is_definition_;
    std::map<std::string, std::string> in_memory_;
    GameFiles files_;
    std::optional<Node> definition_;
    std::optional<Color> color_key_;
    Problems problems_;
    std::set<std::string> reported_;
};

// Opens the sprite and runs `job` on it. The job's value, the file's problems and any exception become the result.
template <typename T, typename Job>
Result<T> with_sprite_file(const std::filesystem::path& path, const std::filesystem::path& destination, Job job) try {
    SpriteFile file(path, destination);
    std::optional<T> value = job(file);
    return value ? Result<T>(std::move(*value), file.problems()) : Result<T>(file.problems());
} catch (const std::bad_alloc&) {
    return Problem{{path.string()}, "there is not enough memory to read it"};
} catch (const std::exception& error) {
    return Problem{{path.string()}, std::string("cannot read it: ") + error.what()};
}

}  // namespace bestiary::tools

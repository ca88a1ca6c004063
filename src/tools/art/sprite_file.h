// A file named on the command line, seen as the `sprite` key of a game.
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
    // An art file is a sprite in its own right. A TOML file holds one.
    SpriteFile(const std::filesystem::path& path, const std::filesystem::path& destination);
    SpriteFile(const SpriteFile&) = delete;
    SpriteFile& operator=(const SpriteFile&) = delete;

    bool is_definition() const { return is_definition_; }
    // Each gives nothing after it has added to `problems`.
    std::optional<DraftSprite> draft(AtlasBuilder& atlas);
    std::optional<SourceSprite> read_itself();
    // One of the files that the draft names.
    std::optional<SourceSprite> read(const std::string& file);

    // Once drafted: the art file itself, or a definition's one `file`.
    std::optional<std::string> main_file() const;

    std::nullopt_t fail(std::string message);
    const Problems& problems() const { return problems_; }

private:
    std::optional<Node> read_definition();
    bool open();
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

// Runs `job` on the file, and turns what it gives or throws into a result.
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

#include "tools/art/sprite_file.h"

#include "bake/creature_files.h"
#include "bake/sprite/art_reader.h"
#include "bake/toml_tree.h"
#include "core/files.h"
#include "core/paths.h"

namespace bestiary::tools {

namespace fs = std::filesystem;

SpriteFile::SpriteFile(const fs::path& path, const fs::path& destination)
    : path_(path),
      is_definition_(lower_case(path.extension().string()) == ".toml"),
      files_(is_definition_ ? game_folder_of(path) : normal_absolute_path(path).parent_path(), in_memory_) {
    if (!is_definition_) files_.allow_outside();
    files_.refuse_to_read(destination);
    definition_ = read_definition();
}

std::optional<Node> SpriteFile::read_definition() {
    std::string name = normal_absolute_path(path_).filename().string();
    const auto itself = [&] {
        return Node{.type = Node::Type::text, .key = "sprite", .place = {path_.string()}, .text = name};
    };
    if (!is_definition_ && fs::is_directory(path_)) return itself();
    Result<std::string> bytes = read_file(path_, byte_limit_for(name));
    if (!bytes) return fail(bytes.problems().front().message);
    if (!is_definition_) {
        std::ranges::replace(name, '\\', '_');  // A backslash would be read as a folder separator.
        in_memory_[name] = std::move(*bytes);
        return itself();
    }
    const std::optional<Node> root = parse_toml(*bytes, path_.string(), problems_);
    if (!root) return std::nullopt;
    const Node* sprite = root->find("sprite");
    const bool inherits = root->find("like") != nullptr || (sprite != nullptr && sprite->find("like") != nullptr);
    if (inherits && is_in_creatures(normal_absolute_path(path_))) {
        if (std::optional<Node> composed = composed_sprite_of(path_.stem().string(), files_)) return composed;
    }
    if (sprite != nullptr) {
        if (sprite->find("like") != nullptr)
            return fail("its sprite is like another creature's; `view` shows it, with its game");
        Node own = *sprite;
        fill_in_kind(own, path_.stem().string());
        return own;
    }
    return fail(root->find("like") == nullptr
                    ? R"(it has no "sprite" key)"
                    : R"(it has no "sprite" key of its own; open the creature that it is like)");
}

// Adds problems without duplicates, since a file is read several times. An art file that was opened directly is named
// by the path that the user gave.
void SpriteFile::add(Problems found) {
    const std::string name = '"' + definition_->text + "\": ";
    for (Problem& problem : found) {
        if (!is_definition_ && problem.message.starts_with(name)) problem.message.erase(0, name.size());
        if (!is_definition_) problem.place.file = path_.string();
        if (reported_.insert(to_string(problem)).second) problems_.push_back(std::move(problem));
    }
}

std::optional<DraftSprite> SpriteFile::draft(AtlasBuilder& atlas) {
    if (!definition_) return std::nullopt;
    Problems found;
    std::optional<DraftSprite> sprite = draft_sprite(*definition_, files_, atlas, found);
    add(std::move(found));
    if (sprite) color_key_ = sprite->color_key;
    return sprite;
}

std::optional<std::string> SpriteFile::main_file() const {
    const Node* file = definition_->type == Node::Type::table ? definition_->find("file") : &*definition_;
    return file != nullptr && files_.exists(file->text) ? std::optional(file->text) : std::nullopt;
}

std::optional<SourceSprite> SpriteFile::read(const std::string& file) {
    Problems found;
    std::optional<SourceSprite> art = read_source({file, {path_.string()}}, files_, color_key_, found);
    if (!art || !is_definition_) add(std::move(found));
    return art;
}

std::optional<SourceSprite> SpriteFile::read_itself() { return definition_ ? read(definition_->text) : std::nullopt; }

std::nullopt_t SpriteFile::fail(std::string message) {
    problems_.push_back({{path_.string()}, std::move(message)});
    return std::nullopt;
}

}  // namespace bestiary::tools

#include "bake/sprite_file.h"

#include <algorithm>

#include "bake/sprite_sources.h"
#include "bake/toml_tree.h"
#include "core/files.h"
#include "import/sprite_formats.h"

namespace bestiary {
namespace {

namespace fs = std::filesystem;

fs::path game_folder_of(const fs::path& definition) {
    const fs::path own = fs::absolute(definition).lexically_normal().parent_path();
    return lower_case(own.filename().string()) == "creatures" ? own.parent_path() : own;
}

}  // namespace

SpriteFile::SpriteFile(const fs::path& path)
    : path_(path),
      is_definition_(lower_case(path.extension().string()) == ".toml"),
      files_(is_definition_ ? game_folder_of(path) : fs::path(), in_memory_) {}

std::optional<Node> SpriteFile::read_definition() {
    Result<std::string> bytes = read_file(path_, is_definition_ ? limits::text_bytes : limits::binary_bytes);
    if (!bytes) return refuse(bytes.problems().front().message);
    if (!is_definition_) {
        std::string name = path_.filename().string();
        std::ranges::replace(name, '\\', '_');  // It would be read as a folder.
        in_memory_[name] = std::move(*bytes);
        return Node{.type = Node::Type::text, .key = "sprite", .place = {path_.string()}, .text = name};
    }
    const std::optional<Node> root = parse_toml(*bytes, path_.string(), problems_);
    if (!root) return std::nullopt;
    if (const Node* sprite = root->find("sprite")) return *sprite;
    return refuse(root->find("like") == nullptr
                      ? R"(it has no "sprite" key)"
                      : R"(it has no "sprite" key of its own; open the creature that it is like)");
}

std::optional<DraftSprite> SpriteFile::draft(AtlasBuilder& atlas) {
    definition_ = read_definition();
    if (!definition_) return std::nullopt;
    std::optional<DraftSprite> sprite = draft_sprite(*definition_, files_, atlas, problems_);
    if (!is_definition_) {
        // The place of each message already names the file.
        const std::string name = '"' + definition_->text + "\": ";
        for (Problem& problem : problems_) {
            if (problem.message.starts_with(name)) problem.message.erase(0, name.size());
        }
    }
    return sprite;
}

std::optional<std::string> SpriteFile::main_file() const {
    const Node* file = definition_->type == Node::Type::table ? definition_->find("file") : &*definition_;
    return file != nullptr && files_.exists(file->text) ? std::optional(file->text) : std::nullopt;
}

std::optional<SourceSprite> SpriteFile::read(const std::string& file) {
    Problems found;
    std::optional<SourceSprite> art = read_source({file, {path_.string()}}, files_, found);
    if (!art) problems_.insert(problems_.end(), found.begin(), found.end());
    return art;
}

std::optional<SourceSprite> SpriteFile::read_itself() {
    const Result<std::string> bytes = read_file(path_);
    if (!bytes) return refuse(bytes.problems().front().message);
    Result<SourceSprite> art = import_sprite(*bytes);
    if (!art) return refuse(art.problems().front().message);
    return std::move(*art);
}

std::nullopt_t SpriteFile::refuse(std::string message) {
    problems_.push_back({{path_.string()}, std::move(message)});
    return std::nullopt;
}

}  // namespace bestiary

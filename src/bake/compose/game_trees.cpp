#include "bake/compose/game_trees.h"

#include <algorithm>

#include "bake/compose/composition.h"
#include "bake/compose/merge.h"
#include "bake/compose/missing_parent.h"
#include "bake/compose/options_screens.h"
#include "bake/dialogue/dialogue.h"
#include "bake/level/legend_parents.h"
#include "bake/stock.h"
#include "bake/toml_tree.h"
#include "language/keys/forms.h"
#include "language/problems.h"

namespace bestiary::baker {
namespace {

bool is_toml_path(const std::string& path) { return lower_case(path).ends_with(".toml"); }

// If a level's `like` names no file, this returns a `like` for the similarly named file in the same folder, if there is
// one.
std::optional<Node> likely_parent_level(const Node& like, const GameFiles& files) {
    if (files.exists(like.text)) return std::nullopt;
    const std::string folder = folder_of(like.text);
    const std::optional<std::string> name =
        likely_name(like.text.substr(like.text.find_last_of("/\\") + 1), files.list(folder));
    if (!name || !is_toml_path(*name)) return std::nullopt;
    Node meant = like;
    meant.text = path_from(folder, *name);
    return is_same_path(meant.text, like.place.file) ? std::nullopt : std::optional(meant);
}

// Reads the files of one level.
class LevelReader {
public:
    LevelReader(const GameFiles& files, Problems& problems)
        : files_(files), problems_(problems), composition_(problems) {}

    Node read(const Node& item) {
        std::optional<Node> tree = item.type == Node::Type::table ? resolve(item, problems_) : open(item, problems_);
        return tree ? composition_.finish(std::move(*tree)) : Node{};
    }

private:
    std::optional<Node> open(const Node& path, Problems& problems) {
        const auto text = files_.read({path.text, line_of(path)}, problems, limits::text_bytes);
        std::optional<Node> own = text ? parse_toml(*text, path.text, problems) : std::nullopt;
        if (!own) return std::nullopt;
        open_paths_.push_back(path.text);
        Node tree = resolve(std::move(*own), problems);
        open_paths_.pop_back();
        return tree;
    }

    Node resolve(Node own, Problems& problems) {
        Inheritance inherited;
        const std::span<const Node> likes = items_of(own.find("like"));
        for (const Node& like : likes)
            composition_.add_parent(inherited, parent(like, problems), &like == likes.data());
        return composition_.add_own_keys(std::move(inherited), std::move(own));
    }

    std::optional<Node> parent(const Node& like, Problems& problems) {
        if (like.type != Node::Type::text) return wrong_form(like, "a path", problems);
        const auto is_like = [&](const std::string& path) { return is_same_path(path, like.text); };
        if (open_paths_.size() > limits::nesting || std::ranges::any_of(open_paths_, is_like)) {
            return add_error(problems, line_of(like),
                             R"("like" goes round in a circle, or deeper than the limit of {})", limits::nesting);
        }
        if (!composition_.is_new(lower_case(path_from("", like.text)), like)) return Node{};
        if (std::optional<Node> tree = open(like, problems)) return tree;
        // The guess may be wrong, so errors in the guessed file are not reported.
        Problems ignored;
        const std::optional<Node> meant = likely_parent_level(like, files_);
        return meant ? open(*meant, ignored) : std::nullopt;
    }

    const GameFiles& files_;
    Problems& problems_;
    Composition composition_;
    std::vector<std::string> open_paths_;  // The files that are being resolved, to detect a cycle.
};

}  // namespace

std::optional<Node> read_tree(const GameFiles& files, const std::string& path, std::string_view prefix,
                              Problems& problems) {
    const std::optional<std::string> text = files.read({path, {path}}, problems, limits::text_bytes);
    return text ? parse_toml(*text, std::string(prefix) + path, problems) : std::nullopt;
}

Node read_level_tree(const Node& item, const GameFiles& files, Problems& problems) {
    if (item.type == Node::Type::text && !is_toml_path(item.text))
        return {.place = item.place, .children = {text_node("map", item.place, item.text)}};
    if (item.type == Node::Type::text || item.type == Node::Type::table) return LevelReader(files, problems).read(item);
    wrong_form(item, "a path or a table", problems);
    return {};
}

std::optional<Node> read_game_tree(const GameFiles& files, Problems& problems) {
    const GameFiles built_in({}, stock_files());
    std::optional<Node> stock = read_tree(built_in, "game.toml", stock_folder, problems);
    if (!find_yarn_files(files).empty())
        stock = merged(std::move(*stock), *read_tree(built_in, "dialogue.toml", stock_folder, problems));
    if (!files.exists("game.toml")) return stock;
    std::optional<Node> own = read_tree(files, "game.toml", "", problems);
    if (!own) return std::nullopt;
    if (const Node* view = own->find("view"); view != nullptr && lower_case(view->text) == "first-person") {
        stock = merged(std::move(*stock), *read_tree(built_in, "first-person.toml", stock_folder, problems));
        if (const Node* camera = own->find("camera"); camera != nullptr && camera->find("max_pitch") != nullptr)
            add_vertical_look(*stock, *read_tree(built_in, "vertical-look.toml", stock_folder, problems));
    }
    drop_unwanted_options(*stock, *own, files);
    if (Node* legend = entry_of(*own, "legend")) resolve_legend_parents(*legend, problems);
    Composition composition(problems);
    return composition.finish(composition.add_own_keys({.tree = std::move(*stock)}, std::move(*own)));
}

}  // namespace bestiary::baker

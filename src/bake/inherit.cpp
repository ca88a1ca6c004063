#include "bake/inherit.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "bake/cache/work_cache.h"
#include "bake/creature_files.h"
#include "bake/missing_parent.h"
#include "bake/stock.h"
#include "bake/toml_tree.h"
#include "import/names.h"
#include "language/compile.h"
#include "language/keys/definitions.h"
#include "language/problems.h"
#include "language/rules/rule_search.h"

namespace bestiary::baker {
namespace {

constexpr std::string_view toml_extension = ".toml";

bool is_ellipsis(const Node& node) { return node.type == Node::Type::text && node.text == "..."; }

// Returns a creature's key `sprite.like`, or null.
const Node* sprite_like(const Node& creature) {
    const Node* sprite = creature.find("sprite");
    return sprite != nullptr ? sprite->find("like") : nullptr;
}

std::int64_t bytes_in(const Node& node) {
    auto bytes = static_cast<std::int64_t>(sizeof(Node) + node.key.size() + node.text.size());
    for (const Node& child : node.children) bytes += bytes_in(child);
    return bytes;
}

std::optional<Node> read_tree(const GameFiles& files, const std::string& path, std::string_view prefix,
                              Problems& problems) {
    const std::optional<std::string> text = files.read({path, {path}}, problems, limits::text_bytes);
    return text ? parse_toml(*text, std::string(prefix) + path, problems) : std::nullopt;
}

// Merges a definition over its parent. If the parent is missing, the result has only its own keys. It is marked as
// incomplete if the parent is missing or is itself incomplete.
Node inherit_from(std::optional<Node> parent, Node own) {
    const bool is_incomplete = !parent || is_parent_missing(*parent);
    Node tree = merged(std::move(parent).value_or(Node{}), std::move(own));
    if (is_incomplete) mark_parent_missing(tree);
    return tree;
}

// If a level's `like` names no file, this returns a `like` for the similarly named file in the same folder, if there is
// one.
std::optional<Node> likely_parent_level(const Node& like, const GameFiles& files) {
    if (like.type != Node::Type::text || files.exists(like.text)) return std::nullopt;
    const std::string folder = folder_of(like.text);
    const std::optional<std::string> name =
        likely_name(like.text.substr(like.text.find_last_of("/\\") + 1), files.list(folder));
    if (!name || !lower_case(*name).ends_with(toml_extension)) return std::nullopt;
    Node meant = like;
    meant.text = path_from(folder, *name);
    return is_same_path(meant.text, like.place.file) ? std::nullopt : std::optional(meant);
}

// Reads a level's definition and merges it over its parents. `depth` is 0 for an item of `levels`, and 1 more for each
// `like` that has been followed.
std::optional<Node> level_tree(const Node& item, const GameFiles& files, int depth, Problems& problems) {
    if (depth > limits::nesting) {
        return add_error(problems, line_of(item), R"("like" goes round in a circle, or deeper than the limit of {})",
                         limits::nesting);
    }
    std::optional<Node> tree = item;
    if (item.type == Node::Type::text) {
        if (depth == 0 && !lower_case(item.text).ends_with(toml_extension)) {
            tree->key = "map";
            return Node{.place = item.place, .children = {*tree}};
        }
        const auto text = files.read({item.text, line_of(item)}, problems, limits::text_bytes);
        tree = text ? parse_toml(*text, item.text, problems) : std::nullopt;
    } else if (item.type != Node::Type::table || depth > 0) {
        return wrong_form(item, depth > 0 ? "a path" : "a path or a table", problems);
    }
    if (!tree) return std::nullopt;
    const Node* like = tree->find("like");
    if (like == nullptr) return merged({}, std::move(*tree));
    std::optional<Node> parent = level_tree(*like, files, depth + 1, problems);
    if (const std::optional<Node> meant = parent ? std::nullopt : likely_parent_level(*like, files)) {
        // The guess may be wrong, so errors in the guessed file are not reported.
        Problems ignored;
        parent = level_tree(*meant, files, depth + 1, ignored);
    }
    return inherit_from(std::move(parent), std::move(*tree));
}

}  // namespace

Node merged(Node base, Node over) {
    if (over.type == Node::Type::list) {
        const auto ellipsis = std::find_if(over.children.begin(), over.children.end(), is_ellipsis);
        if (ellipsis == over.children.end()) return over;
        std::vector<Node> inherited = std::move(base.children);
        if (base.type == Node::Type::text) inherited.push_back(std::move(base));
        over.children.insert(over.children.erase(ellipsis), inherited.begin(), inherited.end());
        return over;
    }
    if (over.type != Node::Type::table) return over;
    std::vector<Node> children;
    if (base.type == Node::Type::table) {
        children = std::move(base.children);
    } else if (base.type == Node::Type::text && base.key == "sprite") {
        // `sprite = "x"` is short for `sprite.file = "x"`.
        children.emplace_back(std::move(base)).key = "file";
    }
    std::map<std::string, std::size_t> positions;
    for (std::size_t i = 0; i < children.size(); ++i) positions.emplace(children[i].key, i);
    for (Node& child : over.children) {
        if (const auto old = positions.find(child.key); old != positions.end()) {
            children[old->second] = merged(std::move(children[old->second]), std::move(child));
        } else {
            children.push_back(merged({}, std::move(child)));
        }
    }
    over.children = std::move(children);
    return over;
}

Node read_level_tree(const Node& item, const GameFiles& files, Problems& problems) {
    return level_tree(item, files, 0, problems).value_or(Node{});
}

std::optional<Node> read_game_tree(const GameFiles& files, Problems& problems) {
    const GameFiles built_in({}, stock_files());
    std::optional<Node> stock = read_tree(built_in, "game.toml", stock_folder, problems);
    if (!files.exists("game.toml")) return stock;
    std::optional<Node> own = read_tree(files, "game.toml", "", problems);
    if (!own) return std::nullopt;
    if (const Node* view = own->find("view"); view != nullptr && lower_case(view->text) == "first-person")
        stock = merged(std::move(*stock), *read_tree(built_in, "first-person.toml", stock_folder, problems));
    return merged(std::move(*stock), std::move(*own));
}

CreatureTrees::CreatureTrees(const GameFiles& files, const detail::AddedCreatures& added, Problems& problems)
    : problems_(problems),
      own_(read_folder(files, "", added)),
      stock_(read_folder(GameFiles({}, stock_files()), stock_folder, {})) {
    for (const auto& [name, file] : own_) {
        own_by_loose_name_.emplace(normalized_name(name), merged_.size());
        add(file);
    }
}

CreatureTrees::Files CreatureTrees::read_folder(const GameFiles& files, std::string_view prefix,
                                                const detail::AddedCreatures& added) {
    std::vector<std::string> paths;
    for (const auto& [path, tree] : added) paths.push_back(path);
    for (const std::string& path : files_in_creatures(files, problems_)) {
        if (!added.contains(path)) paths.push_back(path);
    }
    Files found;
    for (const std::string& path : paths) {
        if (!lower_case(path).ends_with(toml_extension)) continue;
        const std::size_t start = path.rfind('/') + 1;
        const std::string name = path.substr(start, path.size() - start - toml_extension.size());
        if (found.size() == limits::kinds / 2) {
            add_error(problems_, {path}, "a game can have at most {} creature files", limits::kinds / 2);
            break;
        }
        const auto known = found.find(lower_case(name));
        if (known == found.end()) {
            found.emplace(
                lower_case(name),
                File{name, path, added.contains(path) ? *added.at(path) : read_tree(files, path, prefix, problems_)});
            continue;
        }
        // Subfolders are listed last. A copy in one of them is usually a backup, which must not stop the game.
        const File& other = known->second;
        const bool is_backup = folder_of(other.path) == "creatures" && folder_of(path) != "creatures";
        problems_.push_back({{path, 1},
                             fmt::format(R"(this creature has the same name as "{}"{}{}; rename one, or move it out )"
                                         R"(of creatures/)",
                                         other.path, other.name == name ? "" : ", but for letter case",
                                         is_backup ? ", and is left out" : ""),
                             is_backup});
    }
    return found;
}

std::vector<std::string> CreatureTrees::names() const {
    std::vector<std::string> all;
    for (const auto& [key, file] : own_) all.push_back(file.name);
    for (const auto& [key, file] : stock_) {
        if (!own_.contains(key)) all.push_back(file.name);
    }
    return all;
}

// A game's own creature takes priority over a stock one, except as the parent of itself or of a stock creature. So a
// game's player.toml can inherit from the stock `player`.
const CreatureTrees::File* CreatureTrees::find_parent(const std::string& name, const Node& like,
                                                      const File& child_file) const {
    const auto own = own_.find(lower_case(name)), stock = stock_.find(lower_case(name));
    const bool prefers_stock = own == own_.end() || &own->second == &child_file || is_stock(like.place);
    if (stock != stock_.end() && prefers_stock) return &stock->second;
    return own != own_.end() ? &own->second : nullptr;
}

std::optional<Node> CreatureTrees::resolve_parent(const Node& like, const File& file,
                                                  std::vector<const File*> descendants) {
    if (!form::text().read(like, problems_)) return std::nullopt;
    descendants.push_back(&file);
    const File* parent = find_parent(like.text, like, file);
    const bool is_misspelt = parent == nullptr;
    if (is_misspelt) {
        report(problems_, like, fmt::format("no creature \"{}\"{}", like.text, suggestion(like.text, names())));
        // Continuing with the suggested creature lets the rest of the file be checked in full.
        const std::optional<std::string> meant = likely_name(like.text, names());
        if (!meant) return std::nullopt;
        parent = find_parent(*meant, like, file);
    }
    if (std::find(descendants.begin(), descendants.end(), parent) != descendants.end()) {
        if (!is_misspelt)
            add_error(problems_, line_of(like), R"("like" goes round in a circle: "{}" leads back here)", like.text);
        return std::nullopt;
    }
    if (descendants.size() > limits::nesting) {
        return add_error(problems_, line_of(like), "\"like\" is nested deeper than the limit of {}", limits::nesting);
    }
    // A creature with `sprite.like` has two parents. Without this cache, the work would double at each level of
    // inheritance.
    const auto known = parents_.find(parent);
    if (known != parents_.end()) return known->second;
    std::optional<Node> tree = resolve(*parent, descendants);
    if (parent->tree && sprite_like(*parent->tree) != nullptr) parents_[parent] = tree;
    return tree;
}

// Merges a file over its parents. `descendants` lists the files that are being resolved, to detect a cycle.
std::optional<Node> CreatureTrees::resolve(const File& file, const std::vector<const File*>& descendants) {
    if (!file.tree) return std::nullopt;
    const Node *like = file.tree->find("like"), *looks_like = sprite_like(*file.tree);
    std::optional<Node> base = like != nullptr ? resolve_parent(*like, file, descendants) : Node{};
    if (looks_like == nullptr) return inherit_from(std::move(base), *file.tree);

    const std::optional<Node> model = resolve_parent(*looks_like, file, descendants);
    const bool is_model_whole = model && !is_parent_missing(*model);
    const Node* model_sprite = is_model_whole ? model->find("sprite") : nullptr;
    if (is_model_whole && model_sprite == nullptr)
        report(problems_, *looks_like, fmt::format(R"("{}" has no sprite to be like)", looks_like->text));
    Node own = *file.tree;
    Node& own_sprite = *std::ranges::find(own.children, "sprite", &Node::key);
    std::erase_if(own_sprite.children, [](const Node& child) { return child.key == "like"; });
    own_sprite =
        inherit_from(model_sprite != nullptr ? std::optional(*model_sprite) : std::nullopt, std::move(own_sprite));
    if (base) {
        // The sprite comes straight after the inherited keys. A game's hash, which recordings hold, covers that order.
        std::erase_if(base->children, [](const Node& child) { return child.key == "sprite"; });
        base->children.push_back({.key = "sprite"});
    }
    return inherit_from(std::move(base), std::move(own));
}

void CreatureTrees::add(const File& file) {
    const bool has_room = bytes_ <= limits::text_bytes;
    std::optional<Node> resolved = has_room ? resolve(file, {}) : std::nullopt;
    has_broken_ = has_broken_ || !resolved;
    Node& tree = merged_.emplace_back(std::move(resolved).value_or(Node{}));
    tree.key = file.name;
    bytes_ += bytes_in(tree);
    if (has_room && bytes_ > limits::text_bytes) {
        report(problems_, tree,
               fmt::format("the creatures pass the limit of {} MiB together", limits::text_bytes >> 20));
    }
}

std::optional<std::uint32_t> CreatureTrees::find_own(const std::string& name) const {
    const auto found = own_by_loose_name_.find(normalized_name(name));
    return found != own_by_loose_name_.end() && !name.empty() ? std::optional(found->second) : std::nullopt;
}

std::optional<std::uint32_t> CreatureTrees::find_stock(const std::string& name) {
    return stock_.contains(lower_case(name)) ? find({name}) : std::nullopt;
}

std::uint32_t CreatureTrees::add_variant(std::uint32_t kind, std::vector<Node> changes, const Place& place) {
    constexpr std::size_t max_variants = limits::kinds / 4;
    const std::string key = fmt::format("{} {}", kind, fingerprint({.children = changes}));
    if (const auto known = variants_by_changes_.find(key); known != variants_by_changes_.end()) return known->second;
    if (variants_.size() == max_variants || bytes_ > limits::text_bytes) {
        if (!std::exchange(has_broken_, true)) {
            add_error(problems_, place,
                      "the levels pass the limit of {} creatures whose keys differ, or "
                      "of {} MiB of them; give them vars instead",
                      max_variants, limits::text_bytes >> 20);
        }
        return kind;
    }
    Node& tree = variants_.emplace_back(merged_[kind]);
    for (Node& change : changes) {
        std::tie(change.key, change.place) = std::tie(tree.key, tree.place);
        tree = merged(std::move(tree), std::move(change));
    }
    bytes_ += bytes_in(tree);
    return variants_by_changes_[key] = first_variant + static_cast<std::uint32_t>(variants_.size()) - 1;
}

std::vector<Node> CreatureTrees::take(std::vector<Level>& levels) {
    for (Level& level : levels) {
        for (Placement& placement : level.placements) {
            if (placement.kind >= first_variant)
                placement.kind -= first_variant - static_cast<std::uint32_t>(merged_.size());
        }
    }
    std::vector<Node> all;
    for (std::deque<Node>* trees : {&merged_, &variants_}) std::ranges::move(*trees, std::back_inserter(all));
    return all;
}

void CreatureTrees::add_spawned(const Node& game, const std::vector<Level>& levels) {
    std::set<std::string> names;
    add_spawnable_names(game, names);
    for (const Level& level : levels) {
        add_spawnable_names(level.definition, names);
        for (const InitialValueDef& initial : level.initial_values) names.insert(lower_case(initial.value.text));
    }
    for (const Node& tree : variants_) add_spawnable_names(tree, names);
    // A stock creature can spawn another, so this repeats until a round adds none.
    for (std::size_t read = 0, known = SIZE_MAX; known != merged_.size();) {
        known = merged_.size();
        for (; read < known; ++read) add_spawnable_names(merged_[read], names);
        for (const auto& [name, file] : stock_) {
            if (names.contains(name)) find({name});
        }
    }
}

std::optional<std::uint32_t> CreatureTrees::find(const Located& name) {
    const std::string wanted = lower_case(name.text);
    const auto found = std::ranges::find(merged_, wanted, [](const Node& tree) { return lower_case(tree.key); });
    const auto index = static_cast<std::uint32_t>(found - merged_.begin());
    if (index < merged_.size()) return index;
    if (const auto stock = stock_.find(wanted); stock != stock_.end()) {
        add(stock->second);
        return index;
    }
    std::vector<std::string> known = names();
    for (const std::string& tile : collision_names()) {
        if (tile != "empty") known.push_back(tile);
    }
    return add_error(problems_, name.place, "no tile or creature \"{}\"{}", name.text, suggestion(name.text, known));
}

}  // namespace bestiary::baker

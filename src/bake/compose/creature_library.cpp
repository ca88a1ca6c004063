#include "bake/compose/creature_library.h"

#include <algorithm>

#include <fmt/core.h>

#include "bake/compose/game_trees.h"
#include "bake/compose/merge.h"
#include "bake/compose/missing_parent.h"
#include "bake/creature_files.h"
#include "bake/sprite/sprite_keys.h"
#include "bake/stock.h"
#include "bake/toml_tree.h"
#include "language/compile.h"
#include "language/keys/forms.h"
#include "language/problems.h"

namespace bestiary::baker {
namespace {

constexpr std::string_view toml_extension = ".toml";
// Each suggestion for a misspelt name costs a search of all the names, so only this many are made.
constexpr int max_misspelt_likes = 100;

std::span<const Node> likes_of(const CreatureFile& file) {
    return items_of(file.tree ? file.tree->find("like") : nullptr);
}

bool mentions_kind(const Node& node) {
    return node.text.find("{kind}") != std::string::npos || std::ranges::any_of(node.children, mentions_kind);
}

}  // namespace

bool is_stock_trait(const CreatureFile& file) {
    if (!file.tree || !is_stock(file.tree->place)) return false;
    return std::ranges::any_of(items_of(file.tree->find("tags")),
                               [&](const Node& tag) { return tag.text == file.name; });
}

CreatureLibrary::CreatureLibrary(const GameFiles& files, const detail::AddedCreatures& added, Problems& problems)
    : problems_(problems),
      own_(read_folder(files, "", added)),
      stock_(read_folder(GameFiles({}, stock_files()), stock_folder, {})) {
    find_traits();
    find_parents_without_art();
}

CreatureLibrary::Files CreatureLibrary::read_folder(const GameFiles& files, std::string_view prefix,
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
                CreatureFile{name, path,
                             added.contains(path) ? *added.at(path) : read_tree(files, path, prefix, problems_)});
            continue;
        }
        // Subfolders are listed last. A copy in one of them is usually a backup, which must not stop the game.
        const CreatureFile& other = known->second;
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

std::vector<std::string> CreatureLibrary::names() const {
    std::vector<std::string> all;
    for (const auto& [key, file] : own_) all.push_back(file.name);
    for (const auto& [key, file] : stock_) {
        if (!own_.contains(key)) all.push_back(file.name);
    }
    return all;
}

void CreatureLibrary::find_traits() {
    std::map<const CreatureFile*, const CreatureFile*> base_of;
    std::map<const CreatureFile*, int> heirs;  // For each base, how many of the files that are like it may be kinds.
    int misspelt = 0;
    for (const Files* files : {&own_, &stock_}) {
        for (const auto& [name, file] : *files) {
            for (const Node& like : likes_of(file)) {
                const CreatureFile* parent = find_parent(like.text, like, file);
                const bool is_base = &like == likes_of(file).data();
                // A misspelt trait would otherwise become a kind, and give errors of its own.
                if (parent == nullptr && !is_base && ++misspelt <= max_misspelt_likes)
                    parent = find_parent(likely_name(like.text, names()).value_or(""), like, file);
                if (parent == nullptr) continue;
                if (is_base) {
                    ++heirs[base_of[&file] = parent];
                } else {
                    traits_.insert(parent);
                }
            }
        }
    }
    for (const CreatureFile* file : traits_) {
        while (only_traits_.insert(file).second && base_of.contains(file) && --heirs[base_of[file]] == 0)
            file = base_of[file];
    }
}

// A parent whose sprite has `{kind}`, or that inherits such a sprite, describes the art of the files that are like it.
// It may have no art under its own name, so it is treated as a trait is.
void CreatureLibrary::find_parents_without_art() {
    std::map<const CreatureFile*, std::vector<const CreatureFile*>> children;
    std::vector<const CreatureFile*> waiting;
    for (const auto& [name, file] : own_) {
        for (const Node& like : likes_of(file)) children[find_parent(like.text, like, file)].push_back(&file);
        const Node* sprite = file.tree ? file.tree->find("sprite") : nullptr;
        if (sprite != nullptr && mentions_kind(*sprite)) waiting.push_back(&file);
    }
    while (!waiting.empty()) {
        const auto parent = children.extract(waiting.back());
        waiting.pop_back();
        if (!parent) continue;
        only_traits_.insert(parent.key());
        waiting.insert(waiting.end(), parent.mapped().begin(), parent.mapped().end());
    }
}

// A game's own creature takes priority over a stock one, except as the parent of itself or of a stock creature. So a
// game's player.toml can inherit from the stock `player`.
const CreatureFile* CreatureLibrary::find_parent(const std::string& name, const Node& like,
                                                 const CreatureFile& child) const {
    const auto own = own_.find(lower_case(name)), stock = stock_.find(lower_case(name));
    const bool prefers_stock = own == own_.end() || &own->second == &child || is_stock(like.place);
    if (stock != stock_.end() && prefers_stock) return &stock->second;
    return own != own_.end() ? &own->second : nullptr;
}

// Returns the file that a `like` names, or null after an error.
const CreatureFile* CreatureLibrary::checked_parent(const Node& like, const CreatureFile& child) {
    if (!form::text().read(like, problems_)) return nullptr;
    const CreatureFile* parent = find_parent(like.text, like, child);
    const bool is_misspelt = parent == nullptr;
    if (is_misspelt) {
        if (misspelt_likes_.size() == max_misspelt_likes && !misspelt_likes_.contains(&like)) return nullptr;
        const auto [guess, is_new] = misspelt_likes_.try_emplace(&like);
        if (is_new) {
            guess->second = likely_name(like.text, names());
            report(problems_, like, fmt::format("no creature \"{}\"{}", like.text, suggestion(like.text, names())));
        }
        // Continuing with the suggested creature lets the rest of the file be checked in full.
        const std::optional<std::string> meant = guess->second;
        if (!meant) return nullptr;
        parent = find_parent(*meant, like, child);
    }
    if (std::ranges::count(open_files_, parent) > 0) {
        if (!is_misspelt)
            add_error(problems_, line_of(like), R"("like" goes round in a circle: "{}" leads back here)", like.text);
        return nullptr;
    }
    if (open_files_.size() <= limits::nesting) return parent;
    add_error(problems_, line_of(like), "\"like\" is nested deeper than the limit of {}", limits::nesting);
    return nullptr;
}

// Returns the sprite of the creature that a `sprite.like` names, or nothing after an error.
std::optional<Node> CreatureLibrary::inherited_sprite(const Node& like, const CreatureFile& child) {
    const CreatureFile* model = checked_parent(like, child);
    if (model == nullptr) return std::nullopt;
    if (!sprites_.contains(model)) {
        Problems reported_with_the_model;
        Work work{Composition(reported_with_the_model)};
        std::optional<Node> tree = resolve(*model, false, work);
        if (tree) tree = work.composition.finish(std::move(*tree));
        std::optional<Node>& sprite = sprites_[model];
        if (tree && !is_parent_missing(*tree))
            sprite = tree->find("sprite") != nullptr ? *tree->find("sprite") : Node{};
    }
    const std::optional<Node>& sprite = sprites_[model];
    if (!sprite || !sprite->key.empty()) return sprite;
    return add_error(problems_, line_of(like), R"("{}" has no sprite to be like)", like.text);
}

// Merges a file over those of its parents that `work` has not applied yet.
std::optional<Node> CreatureLibrary::resolve(const CreatureFile& file, bool is_in_trait, Work& work) {
    if (!file.tree) return std::nullopt;
    open_files_.push_back(&file);
    Inheritance inherited;
    for (const Node& like : likes_of(file)) {
        const bool is_base = &like == likes_of(file).data();
        const CreatureFile* parent = checked_parent(like, file);
        if (parent == nullptr || !parent->tree) {
            work.composition.add_parent(inherited, std::nullopt, is_base);
        } else if (work.composition.is_new(parent->tree->place.file, like)) {
            work.ancestors.push_back({parent, &file, is_in_trait || !is_base});
            work.composition.add_parent(inherited, resolve(*parent, is_in_trait || !is_base, work), is_base);
        }
    }
    Node own = *file.tree;
    if (Node* sprite = entry_of(own, "sprite"); sprite != nullptr && sprite->find("like") != nullptr) {
        std::optional<Node> model = inherited_sprite(*file.tree->find("sprite")->find("like"), file);
        const bool is_incomplete = !model || is_parent_missing(*model);
        std::erase_if(sprite->children, [](const Node& child) { return child.key == "like"; });
        *sprite = merged(std::move(model).value_or(Node{}), std::move(*sprite));
        if (is_incomplete) mark_parent_missing(*sprite);
        // The sprite comes straight after the inherited keys. A game's hash, which recordings hold, covers that order.
        std::erase_if(inherited.tree.children, [](const Node& child) { return child.key == "sprite"; });
        inherited.tree.children.push_back({.key = "sprite"});
    }
    open_files_.pop_back();
    return work.composition.add_own_keys(std::move(inherited), std::move(own));
}

// Makes the name of each trait a group of the creatures that have it. This comes last, so that a creature's own `tags`
// cannot replace these.
void CreatureLibrary::add_trait_tags(ComposedCreature& creature) const {
    Node tags{.type = Node::Type::list, .key = "tags", .place = creature.tree.place};
    for (const Ancestor& ancestor : creature.ancestors) {
        if (traits_.contains(ancestor.file))
            tags.children.push_back(text_node("tags", tags.place, ancestor.file->name));
    }
    // A `tags` of the wrong form is left as it is, for the compiler to report.
    const Node* old = creature.tree.find("tags");
    if (tags.children.empty() || (old != nullptr && old->type != Node::Type::list && old->type != Node::Type::text))
        return;
    creature.tree = with_trait(std::move(creature.tree), {.children = {std::move(tags)}});
}

std::optional<ComposedCreature> CreatureLibrary::compose(const CreatureFile& file, Problems& state_problems) {
    Work work{Composition(state_problems)};
    std::optional<Node> tree = resolve(file, false, work);
    if (!tree) return std::nullopt;
    ComposedCreature creature{work.composition.finish(std::move(*tree)), std::move(work.ancestors)};
    add_trait_tags(creature);
    if (Node* sprite = entry_of(creature.tree, "sprite")) fill_in_kind(*sprite, file.name);
    return creature;
}

}  // namespace bestiary::baker

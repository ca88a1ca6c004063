#include "bake/compose/creature_trees.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "bake/cache/work_cache.h"
#include "bake/compose/merge.h"
#include "import/names.h"
#include "language/keys/definitions.h"
#include "language/keys/forms.h"
#include "language/problems.h"
#include "language/rules/rule_search.h"

namespace bestiary::baker {
namespace {

std::string bytes_of(const Clip& clip) {
    bundle::Writer writer;
    writer(clip);
    return std::string(writer.bytes());
}

}  // namespace

CreatureTrees::CreatureTrees(const GameFiles& files, const detail::AddedCreatures& added, Problems& problems)
    : problems_(problems), library_(files, added, problems), errors_(library_) {
    for (const auto& [name, file] : library_.own()) {
        own_by_loose_name_.emplace(normalized_name(name), name);
        if (!library_.is_only_trait(file)) {
            add(file);
        } else {
            // This finds the errors in its `like`, even if no kind has the trait. Its states may need a base.
            Problems ignored;
            library_.compose(file, ignored);
        }
    }
}

void CreatureTrees::add(const CreatureFile& file) {
    const bool has_room = bytes_ <= limits::text_bytes;
    std::optional<ComposedCreature> creature = has_room ? library_.compose(file, problems_) : std::nullopt;
    has_broken_ = has_broken_ || !creature;
    if (creature) errors_.add_kind(file, std::move(creature->ancestors));
    Node& tree = merged_.emplace_back(creature ? std::move(creature->tree) : Node{});
    tree.key = file.name;
    indexes_.emplace(lower_case(file.name), merged_.size() - 1);
    bytes_ += bytes_in(tree);
    if (has_room && bytes_ > limits::text_bytes) {
        report(problems_, tree,
               fmt::format("the creatures pass the limit of {} MiB together", limits::text_bytes >> 20));
    }
}

std::optional<std::uint32_t> CreatureTrees::find_own(const std::string& name) {
    const auto found = own_by_loose_name_.find(normalized_name(name));
    return found != own_by_loose_name_.end() && !name.empty() ? find({found->second}) : std::nullopt;
}

std::optional<std::uint32_t> CreatureTrees::find_stock(const std::string& name) {
    // Most tiles of a map have no name, and each of them is looked up.
    if (name.empty()) return std::nullopt;
    const std::string wanted = normalized_name(name);
    for (const auto& [file, stock] : library_.stock()) {
        if (normalized_name(file) == wanted && !is_stock_trait(stock)) return find({file});
    }
    return std::nullopt;
}

std::vector<std::string> CreatureTrees::names() const {
    std::vector<std::string> known = library_.names();
    std::erase_if(known, [&](const std::string& file) {
        return !library_.own().contains(file) && library_.stock().contains(file) &&
               is_stock_trait(library_.stock().at(file));
    });
    return known;
}

std::uint32_t CreatureTrees::add_placed(std::uint32_t kind, std::vector<Node> changes, const Clip& picture,
                                        const Place& place) {
    std::string look;
    if (!picture.directions.empty()) {
        const Clip& usual = pictures_.try_emplace(kind, picture).first->second;
        // Pictures may use only half of the variants, so that they never make a game pass the limit by themselves.
        if (bytes_of(picture) != bytes_of(usual) && variants_.size() < max_variants / 2) look = bytes_of(picture);
    }
    if (changes.empty() && look.empty()) return kind;
    const std::uint32_t variant = add_variant(kind, std::move(changes), look, place);
    if (!picture.directions.empty()) pictures_.try_emplace(variant, picture);
    return variant;
}

std::uint32_t CreatureTrees::add_variant(std::uint32_t kind, std::vector<Node> changes, const std::string& look,
                                         const Place& place) {
    const std::string key = fmt::format("{} {} {}", kind, fingerprint({.children = changes}), look);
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

std::vector<Node> CreatureTrees::take(Package& package) {
    each_map(package, [&](Level& level) {
        for (Placement& placement : level.placements) {
            if (placement.kind >= first_variant)
                placement.kind -= first_variant - static_cast<std::uint32_t>(merged_.size());
        }
    });
    std::vector<Node> all;
    for (std::deque<Node>* trees : {&merged_, &variants_}) std::ranges::move(*trees, std::back_inserter(all));
    take_skins(all, package);
    return all;
}

void CreatureTrees::take_skins(std::vector<Node>& all, Package& package) const {
    // The tint of a stock creature is the colour of its box, and is not meant for a picture. That of a trait is.
    const auto is_color_of_box = [&](const Node& key) {
        const auto file = library_.stock().find(std::filesystem::path(key.place.file).stem().string());
        return key.key == "tint" && is_stock(key.place) && file != library_.stock().end() &&
               !is_stock_trait(file->second);
    };
    for (const auto& [kind, picture] : pictures_) {
        const std::size_t index = kind < first_variant ? kind : kind - first_variant + merged_.size();
        if (all[index].find("sprite") != nullptr) continue;
        std::erase_if(all[index].children, is_color_of_box);
        package.map_skins.resize(std::max(package.map_skins.size(), index + 1));
        package.map_skins[index].walk = picture;
    }
}

void CreatureTrees::add_spawned(const Node& game, const Package& package, const std::set<std::string>& left_out) {
    std::set<std::string> names, named_in_rules;
    const auto search = [&](const Node& tree) {
        add_spawnable_names(tree, names);
        Node rules = tree;
        std::erase_if(rules.children, [](const Node& entry) { return entry.key == "vars" || entry.key == "tables"; });
        add_spawnable_names(rules, named_in_rules);
    };
    search(game);
    each_map(package, [&](const Level& level) {
        search(level.definition);
        for (const InitialValueDef& initial : level.initial_values) names.insert(lower_case(initial.value.text));
    });
    for (const Node& tree : variants_) search(tree);
    const std::size_t first_added = merged_.size();
    // An added creature can spawn another, so this repeats until a round adds none.
    for (std::size_t read = 0, known = SIZE_MAX; known != merged_.size();) {
        known = merged_.size();
        for (; read < known; ++read) search(merged_[read]);
        for (const CreatureLibrary::Files* files : {&library_.stock(), &library_.own()}) {
            for (const auto& [name, file] : *files) {
                if (names.contains(name) && !left_out.contains(name) && !is_stock_trait(file)) find({name});
            }
        }
    }
    for (std::size_t i = first_added; i < merged_.size(); ++i) {
        if (!named_in_rules.contains(lower_case(merged_[i].key))) guessed_.insert(merged_[i].key);
    }
}

std::set<std::string> CreatureTrees::failed_guesses() const {
    std::set<std::string> failed;
    for (const std::string& kind : guessed_) {
        if (errors_.has_errors_in(kind)) failed.insert(lower_case(kind));
    }
    return failed;
}

std::optional<std::uint32_t> CreatureTrees::find(const Located& name) {
    const std::string wanted = lower_case(name.text);
    if (const auto found = indexes_.find(wanted); found != indexes_.end()) return found->second;
    for (const CreatureLibrary::Files* files : {&library_.own(), &library_.stock()}) {
        if (!files->contains(wanted)) continue;
        if (is_stock_trait(files->at(wanted))) {
            return add_error(problems_, name.place, "{}", trait_is_no_creature(wanted));
        }
        add(files->at(wanted));
        return indexes_.at(wanted);
    }
    std::vector<std::string> known = names();
    for (const std::string& tile : collision_names()) {
        if (tile != "empty") known.push_back(tile);
    }
    const std::string fix = wanted == "pit" ? R"(; did you mean "hazard"?)" : suggestion(name.text, known);
    return add_error(problems_, name.place, "no tile or creature \"{}\"{}", name.text, fix);
}

}  // namespace bestiary::baker

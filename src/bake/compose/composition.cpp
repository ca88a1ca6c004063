#include "bake/compose/composition.h"

#include <algorithm>
#include <map>

#include "bake/compose/merge.h"
#include "bake/compose/missing_parent.h"
#include "bake/toml_tree.h"
#include "language/keys/forms.h"
#include "language/problems.h"

namespace bestiary::baker {
namespace {

constexpr std::size_t max_parent_files = 256;
constexpr std::int64_t max_shared_bytes = 16 << 20;

// Splits a key such as "idle, walk" into its names, and leaves out repeats.
std::vector<std::string> state_names_in(const std::string& key) {
    std::vector<std::string> names;
    std::set<std::string> seen;
    for (std::size_t start = 0; (start = key.find_first_not_of(", ", start)) != std::string::npos;) {
        const std::size_t end = std::min(key.find(',', start), key.size());
        std::string name = key.substr(start, key.find_last_not_of(' ', end - 1) + 1 - start);
        if (seen.insert(name).second) names.push_back(std::move(name));
        start = end;
    }
    return names;
}

// Collects each text that has a comma and stands in single quotes in a rule, or is the value of `start`.
void add_names_with_commas(const Node& node, std::set<std::string>& names) {
    if (node.key == "start") names.insert(node.text);
    for (std::size_t open = 0; (open = node.text.find('\'', open)) != std::string::npos;) {
        const std::size_t close = node.text.find('\'', ++open);
        if (close == std::string::npos) break;
        if (std::string name = node.text.substr(open, close - open); name.find(',') != std::string::npos)
            names.insert(std::move(name));
        open = close + 1;
    }
    for (const Node& child : node.children) add_names_with_commas(child, names);
}

// Removes and returns the entries of a file's `states` that serve several states. A comma in the key marks them, unless
// a rule uses the whole key as the name of one state.
std::vector<Node> take_shared_entries(Node& own, const Node& inherited) {
    Node* states = entry_of(own, "states");
    const auto has_comma = [](const Node& state) { return state.key.find(',') != std::string::npos; };
    if (states == nullptr || std::ranges::none_of(states->children, has_comma)) return {};
    std::set<std::string> whole_names;
    add_names_with_commas(own, whole_names);
    add_names_with_commas(inherited, whole_names);
    std::vector<Node> shared, single;
    for (Node& state : states->children)
        (has_comma(state) && !whole_names.contains(state.key) ? shared : single).push_back(std::move(state));
    states->children = std::move(single);
    return shared;
}

std::span<const Node> states_of(const Node& tree) {
    const Node* states = tree.find("states");
    return states != nullptr && states->type == Node::Type::table ? std::span(states->children)
                                                                  : std::span<const Node>();
}

bool any_rule_leads_to(const Node& rules, const std::string& state) {
    return leads_to(rules, state) ||
           std::ranges::any_of(rules.children, [&](const Node& child) { return any_rule_leads_to(child, state); });
}

// Tells whether a rule outside the states leads to this one. Such a state interrupts the others, as `hurt` does.
bool is_interruption(const Node& tree, const std::string& state) {
    return std::ranges::any_of(tree.children, [&](const Node& entry) {
        return (entry.key == "any" || entry.key == "do" || entry.key == "on") && any_rule_leads_to(entry, state);
    });
}

}  // namespace

bool Composition::is_new(const std::string& file, const Node& like) {
    if (files_.size() < max_parent_files || files_.contains(file)) return files_.insert(file).second;
    if (!std::exchange(is_incomplete_, true))
        add_error(problems_, line_of(like), R"("like" leads to more than the limit of {} files)", max_parent_files);
    return false;
}

void Composition::add_parent(Inheritance& inherited, std::optional<Node> parent, bool is_base) {
    if (!parent) {
        is_incomplete_ = true;
    } else if (is_base) {
        inherited.tree = std::move(*parent);
    } else {
        const std::size_t known = states_of(inherited.tree).size();
        inherited.tree = with_trait(std::move(inherited.tree), *parent);
        inherited.traits.push_back(std::move(*parent));
        const std::span<const Node> states = states_of(inherited.tree);
        for (std::size_t i = known; i < states.size(); ++i) trait_states_.insert(states[i].key);
    }
}

Node Composition::add_own_keys(Inheritance inherited, Node own) {
    const std::vector<Node> shared = take_shared_entries(own, inherited.tree);
    for (const Node& state : states_of(own)) {
        if (!is_false(state)) defined_states_.insert(state.key);
    }
    Node tree = with_own_keys(std::move(inherited.tree), std::move(own), inherited.traits);
    if (!shared.empty()) share_keys(*entry_of(tree, "states"), shared);
    return tree;
}

// A trait may name states that only its base defines, so an unknown name makes a new entry here, and is checked last.
void Composition::share_keys(Node& states, const std::vector<Node>& shared) {
    std::map<std::string, std::size_t> positions;
    for (std::size_t i = 0; i < states.children.size(); ++i) positions.emplace(states.children[i].key, i);
    for (const Node& entry : shared) {
        std::vector<std::string> names = state_names_in(entry.key);
        if (names.empty()) names.push_back(entry.key);
        Node keys = entry;
        keys.key.clear();
        shared_bytes_ += std::ssize(names) * bytes_in(keys);
        if (shared_bytes_ > max_shared_bytes) {
            add_error(problems_, line_of(entry), "copied to each state, the shared keys pass the limit of {} MiB",
                      max_shared_bytes >> 20);
            return;
        }
        for (const std::string& name : names) {
            shared_names_.push_back({name, line_of(entry)});
            keys.key = name;
            const auto [position, is_added] = positions.try_emplace(name, states.children.size());
            if (is_added) {
                states.children.push_back(keys);
            } else {
                Node& state = states.children[position->second];
                state = with_shared_keys(std::move(state), keys);
            }
        }
    }
}

// Reports a name that is shared or taken away, but is no state. A trait may take away a state that its base lacks.
void Composition::check_state_names(Node& states, const std::string& own_file) {
    constexpr std::size_t max_reported = 20;
    std::vector<Located> used = shared_names_;
    for (const Node& state : states.children) {
        if (is_false(state) && state.place.file == own_file) used.push_back({state.key, line_of(state)});
    }
    std::set<std::string> unknown;
    for (const auto& [name, place] : used) {
        if (defined_states_.contains(name) || !unknown.insert(name).second) continue;
        if (is_incomplete_ || unknown.size() > max_reported) continue;
        const std::string fix = suggestion(name, {defined_states_.begin(), defined_states_.end()});
        add_error(problems_, place, R"({} has no state "{}"{})", own_file, name, fix.empty() ? "; take it out" : fix);
    }
    std::erase_if(states.children, [&](const Node& state) { return unknown.contains(state.key); });
}

void Composition::check_start_exists(const Node& tree, const Node& states) {
    const Node* named = tree.find("start");
    const Node* start = states.find(named != nullptr ? named->text : "idle");
    if (start == nullptr && named == nullptr && !states.children.empty()) start = &states.children.front();
    const auto other = std::ranges::find_if_not(states.children, is_false);
    if (start == nullptr || !is_false(*start) || other == states.children.end()) return;
    if (!defined_states_.contains(start->key)) return;
    add_error(problems_, line_of(*start),
              R"(this takes away "{}", the state that {} starts in; name another, as in )"
              R"(start = "{}")",
              start->key, tree.place.file, other->key);
}

// The default start is `idle`, or else the first state. A trait that only adds a state must not change it by accident.
void Composition::keep_start_state(Node& tree) const {
    Node& states = *entry_of(tree, "states");
    if (tree.find("start") != nullptr || states.children.empty()) return;
    const auto is_own = [&](const Node& state) { return !trait_states_.contains(state.key); };
    const auto first_own = std::ranges::find_if(states.children, is_own);
    const Node* idle = states.find("idle");
    const bool is_changed =
        idle != nullptr ? !is_own(*idle) && first_own == states.children.begin()
                        : first_own != states.children.begin() && is_interruption(tree, states.children.front().key);
    if (!is_changed) return;
    if (first_own != states.children.end()) {
        tree.children.push_back(text_node("start", first_own->place, first_own->key));
    } else {
        states.children.insert(states.children.begin(), {.key = "idle", .place = {std::string(stock_folder)}});
    }
}

Node Composition::finish(Node tree) {
    remove_ellipses(tree);
    if (!states_of(tree).empty()) {
        check_state_names(*entry_of(tree, "states"), tree.place.file);
        keep_start_state(tree);
        check_start_exists(tree, *tree.find("states"));
    }
    if (is_incomplete_) mark_parent_missing(tree);
    return tree;
}

}  // namespace bestiary::baker

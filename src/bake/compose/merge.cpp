#include "bake/compose/merge.h"

#include <algorithm>
#include <map>
#include <set>

#include "bake/sprite/clip_patterns.h"
#include "language/keys/keys.h"
#include "language/rules/syntax.h"

namespace bestiary::baker {
namespace {

// What a value is to its definition, which decides how it is merged.
enum class Role { definition, states, state, rules, exits, tags, timers, other };
enum class MergeMode { own_keys, trait, shared_keys };

Role role_of(const std::string& key, Role parent) {
    if (parent == Role::states) return Role::state;
    // `on` is a table of lists of rules, which may be nested, as in `on.press.jump`.
    if (parent == Role::rules) return Role::rules;
    if (parent != Role::definition && parent != Role::state) return Role::other;
    if (key == "enter" || key == "do" || key == "exit" || key == "on") return Role::rules;
    if (parent == Role::state) return key == "go" ? Role::exits : Role::other;
    if (key == "any") return Role::rules;
    if (key == "states") return Role::states;
    return key == "tags" ? Role::tags : key == "timers" ? Role::timers : Role::other;
}

bool is_ellipsis(const Node& node) { return node.type == Node::Type::text && node.text == "..."; }
bool is_list_or_text(const Node& node) { return node.type == Node::Type::list || node.type == Node::Type::text; }

std::vector<Node> take_items(Node value) {
    std::vector<Node> items = std::move(value.children);
    if (value.type == Node::Type::text) items.push_back(std::move(value));
    return items;
}

// Returns `over` with its first "..." replaced by the items of `base`.
Node spliced(Node base, Node over) {
    const auto ellipsis = std::ranges::find_if(over.children, is_ellipsis);
    if (ellipsis == over.children.end()) return over;
    const std::vector<Node> inherited = take_items(std::move(base));
    over.children.insert(over.children.erase(ellipsis), inherited.begin(), inherited.end());
    return over;
}

// Returns a list of the items of both. Those of `over` come last, unless it has a "..." or they are the exits of a
// state. A state's own exits would often leave it before an added one is tried, so added exits come first. They never
// come before one that leads to `die`, and shared exits never come before one that the same file gives.
Node with_items_added(Node base, Node over, Role role, MergeMode mode) {
    if (std::ranges::any_of(over.children, is_ellipsis)) return spliced(std::move(base), std::move(over));
    Node list{.type = Node::Type::list, .key = over.key, .place = over.place, .children = take_items(std::move(base))};
    const auto stays_ahead = [&](const Node& item) {
        const bool is_own = item.place.file == list.place.file && !is_ellipsis(item);
        return (mode == MergeMode::shared_keys && is_own) || leads_to(item, "die");
    };
    auto at = list.children.end();
    while (role == Role::exits && at != list.children.begin() && !stays_ahead(*std::prev(at))) --at;
    const std::vector<Node> added = take_items(std::move(over));
    list.children.insert(at, added.begin(), added.end());
    return list;
}

Node without_repeated_names(Node list) {
    std::set<std::string> seen;
    std::erase_if(list.children,
                  [&](const Node& item) { return item.type == Node::Type::text && !seen.insert(item.text).second; });
    return list;
}

Node merge_values(Node base, Node over, Role role, MergeMode mode);

Node merge_tables(Node base, Node over, Role role, MergeMode mode) {
    std::vector<Node> children;
    if (base.type == Node::Type::table) {
        children = std::move(base.children);
        // A table that is only added to still belongs to the file that defined it, which messages then name.
        if (mode != MergeMode::own_keys && !base.place.file.empty()) over.place = base.place;
    } else if (base.type == Node::Type::text && base.key == "sprite") {
        // `sprite = "x"` is short for `sprite.file = "x"`, or for `sprite.image = "x"` if it is a pattern.
        base.key = has_clip_placeholder(base.text) ? "image" : "file";
        children.push_back(std::move(base));
    }
    std::map<std::string, std::size_t> positions;
    for (std::size_t i = 0; i < children.size(); ++i) positions.emplace(children[i].key, i);
    for (Node& child : over.children) {
        if (const auto old = positions.find(child.key); old != positions.end()) {
            // The sprite baker warns of a `false` that takes no clip away, so this one keeps a trace of its clip.
            if (over.key == "clips" && is_false(child)) child.children.emplace_back();
            const Role child_role = role_of(child.key, role);
            children[old->second] = merge_values(std::move(children[old->second]), std::move(child), child_role, mode);
        } else {
            children.push_back(std::move(child));
        }
    }
    over.children = std::move(children);
    return over;
}

Node merge_values(Node base, Node over, Role role, MergeMode mode) {
    const bool adds = mode != MergeMode::own_keys;
    // Adding a rule to a state that has been taken away must not bring back a state that has only that rule.
    if (adds && role == Role::state && is_false(base)) return base;
    if (is_list_or_text(base) && is_list_or_text(over)) {
        if (role == Role::timers || (adds && role == Role::tags))
            return without_repeated_names(with_items_added(std::move(base), std::move(over), role, mode));
        if (adds && (role == Role::rules || role == Role::exits))
            return with_items_added(std::move(base), std::move(over), role, mode);
    }
    const bool are_tables = base.type == Node::Type::table && over.type == Node::Type::table;
    if (mode == MergeMode::shared_keys && role == Role::other && !are_tables && base.place.file == over.place.file)
        return base;
    if (over.type == Node::Type::list) return spliced(std::move(base), std::move(over));
    return over.type == Node::Type::table ? merge_tables(std::move(base), std::move(over), role, mode) : over;
}

// Adds a trait's items to each list in `own` that has no "...", and would therefore replace them.
void keep_trait_items(Node& own, const Node& trait, Role role) {
    if (own.type == Node::Type::table && trait.type == Node::Type::table && role != Role::other) {
        std::map<std::string_view, const Node*> entries;
        for (const Node& entry : trait.children) entries.emplace(entry.key, &entry);
        for (Node& child : own.children) {
            if (const auto found = entries.find(child.key); found != entries.end())
                keep_trait_items(child, *found->second, role_of(child.key, role));
        }
    } else if ((role == Role::rules || role == Role::exits || role == Role::tags) && is_list_or_text(own) &&
               is_list_or_text(trait) && std::ranges::none_of(own.children, is_ellipsis)) {
        const Place place = own.place;
        own = merge_values(std::move(own), trait, role, MergeMode::trait);
        own.place = place;
    }
}

}  // namespace

Node merged(Node base, Node over) {
    Node tree = with_own_keys(std::move(base), std::move(over));
    remove_ellipses(tree);
    return tree;
}

Node with_own_keys(Node base, Node own, std::span<const Node> traits) {
    for (const Node& trait : traits) keep_trait_items(own, trait, Role::definition);
    return merge_values(std::move(base), std::move(own), Role::definition, MergeMode::own_keys);
}

Node with_trait(Node base, Node trait) {
    return merge_values(std::move(base), std::move(trait), Role::definition, MergeMode::trait);
}

Node with_shared_keys(Node state, Node shared) {
    return merge_values(std::move(state), std::move(shared), Role::state, MergeMode::shared_keys);
}

void remove_ellipses(Node& tree) {
    if (tree.type == Node::Type::list) {
        tree = spliced({}, std::move(tree));
    } else {
        for (Node& child : tree.children) remove_ellipses(child);
    }
}

std::span<const Node> items_of(const Node* value) {
    if (value == nullptr) return {};
    return value->type == Node::Type::list ? std::span(value->children) : std::span(value, 1);
}

Node* entry_of(Node& table, std::string_view key) {
    const auto found = std::ranges::find(table.children, key, &Node::key);
    return table.type == Node::Type::table && found != table.children.end() ? &*found : nullptr;
}

bool leads_to(const Node& rule, std::string_view state) {
    if (rule.text.find(state) == std::string::npos) return false;
    Problems reported_by_compiler;
    const std::optional<RuleSyntax> syntax = parse_rule(rule, reported_by_compiler);
    return syntax && std::ranges::any_of(syntax->parts, [&](const Syntax& part) {
               return (part.text == "go" && part.children.size() == 1 ? part.children.front() : part).text == state;
           });
}

std::int64_t bytes_in(const Node& node) {
    auto bytes = static_cast<std::int64_t>(sizeof(Node) + node.key.size() + node.text.size());
    for (const Node& child : node.children) bytes += bytes_in(child);
    return bytes;
}

}  // namespace bestiary::baker

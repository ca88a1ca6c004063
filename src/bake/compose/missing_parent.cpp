#include "bake/compose/missing_parent.h"

#include <algorithm>
#include <array>

#include "bake/toml_tree.h"
#include "core/text.h"
#include "language/rules/rule_search.h"

namespace bestiary::baker {

std::optional<std::string> likely_name(const std::string& misspelt, const std::vector<std::string>& known) {
    const std::string hint = suggestion(misspelt, known);
    const auto found =
        std::ranges::find_if(known, [&](const std::string& name) { return hint.ends_with('"' + name + "\"?"); });
    return found != known.end() ? std::optional(*found) : std::nullopt;
}

void mark_parent_missing(Node& tree) {
    std::erase_if(tree.children, [](const Node& child) { return child.key == "like"; });
    tree.children.push_back(text_node("like", tree.place, ""));
}

bool is_parent_missing(const Node& tree) {
    const Node* like = tree.find("like");
    return like != nullptr && like->type == Node::Type::text && like->text.empty();
}

bool is_error_under_any_parent(const Problem& problem) {
    const std::string& message = problem.message;
    constexpr std::array<std::string_view, 7> openings{"unknown key ", "no file ",   "a backslash ", "no action ",
                                                       "no sound ",    "no screen ", "no particles "};
    const bool is_wrong_form = problem.place.column == 0 && message.find("\" must be ") != std::string::npos;
    return is_wrong_form ||
           std::ranges::any_of(openings, [&](std::string_view opening) { return message.starts_with(opening); });
}

void IncompleteDefinitions::extend(Lines& lines, const Node& node) {
    const int line = node.place.line;
    auto& [first, last] = lines.try_emplace(node.place.file, line, line).first->second;
    first = std::min(first, line);
    last = std::max(last, line);
    for (const Node& child : node.children) extend(lines, child);
}

void IncompleteDefinitions::add(const Node& tree, Problems& problems) {
    if (!is_parent_missing(tree)) return;
    parse_rules_in(tree, problems);
    Lines own;
    extend(own, tree);
    lines_.insert(own.begin(), own.end());
}

bool IncompleteDefinitions::contains(const Place& place) const {
    const auto [first, end] = lines_.equal_range(place.file);
    return std::any_of(first, end, [&](const auto& entry) {
        return place.line >= entry.second.first && place.line <= entry.second.second;
    });
}

}  // namespace bestiary::baker

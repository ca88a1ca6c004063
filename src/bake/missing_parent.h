// A creature, sprite or level whose `like` leads nowhere is still checked, so that one slip hides no others. Much of
// what then looks wrong in it only follows from the missing parent, and is not reported.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "bake/layer.h"
#include "model/node.h"

namespace bestiary::baker {

// The one of `known` that the message about a misspelt name suggests, if any is close enough.
std::optional<std::string> likely_name(const std::string& misspelt, const std::vector<std::string>& known);

// The mark is an empty `like`, which can name no parent.
void mark_parent_missing(Node& tree);
bool is_parent_missing(const Node& tree);

// Whether the mistake would be one whatever a parent declared, such as an unknown key or a missing file.
bool is_mistake_under_any_parent(const Problem& problem);

// The definitions whose parent is missing, by the lines that they take up in their files.
class IncompleteDefinitions {
public:
    // Does nothing unless its parent is missing. Reports its rules that cannot be parsed.
    void add(const Node& tree, Problems& problems);
    bool empty() const { return lines_.empty(); }
    bool contains(const Place& place) const;

private:
    using Lines = std::map<std::string, std::pair<int, int>>;  // The first and the last, by file.

    static void extend(Lines& lines, const Node& node);

    std::multimap<std::string, std::pair<int, int>> lines_;
};

}  // namespace bestiary::baker

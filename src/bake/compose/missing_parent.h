// Handles a creature, sprite or level whose `like` names a parent that cannot be found. The definition is still
// checked, so that one error does not hide others. Errors that may be caused only by the missing parent are not
// reported.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "bake/layer.h"
#include "model/node.h"

namespace bestiary::baker {

// Returns the name in `known` that an error message would suggest for a misspelt name, if any is close enough.
std::optional<std::string> likely_name(const std::string& misspelt, const std::vector<std::string>& known);

// Marks a definition as incomplete. The mark is an empty `like`, which cannot name a real parent.
void mark_parent_missing(Node& tree);
bool is_parent_missing(const Node& tree);

// Tells whether a problem would be an error whatever the parent declared, such as an unknown key or a missing file.
bool is_error_under_any_parent(const Problem& problem);

// Records which lines of which files belong to definitions whose parent is missing.
class IncompleteDefinitions {
public:
    // If the definition's parent is missing, this records its lines and reports the syntax errors in its rules.
    void add(const Node& tree, Problems& problems);
    bool empty() const { return lines_.empty(); }
    bool contains(const Place& place) const;

private:
    using Lines = std::map<std::string, std::pair<int, int>>;  // The first and last line in each file.

    static void extend(Lines& lines, const Node& node);

    std::multimap<std::string, std::pair<int, int>> lines_;
};

}  // namespace bestiary::baker

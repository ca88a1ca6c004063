// Expands a list of elements, such as a menu: it repeats each element that has `each` for its table's rows, and puts
// the members of each group in the group's place.
#pragma once

#include "language/keys/interface_keys.h"
#include "language/rules/scope.h"

namespace bestiary::language {

// One element of the expanded list.
struct ListedElement {
    const ElementDef* def = nullptr;
    std::optional<RowRef> row;         // What `it` stands for.
    const Node* group_when = nullptr;  // The condition of its group, if it has one.
    std::optional<RowRef> group_row;   // What `it` stands for in that condition.
    std::string name;                  // See Element::name.
    int grid = 0;
    int columns = 0;
};

std::vector<ListedElement> expand_elements(const std::vector<ElementDef>& defs, Symbols& symbols, const Game& game,
                                           Problems& problems);

}  // namespace bestiary::language

// A variable without a list of names can hold any name. This finds those that rules are seen to give it, which are the
// ones that a translator needs.
#pragma once

#include <map>
#include <vector>

#include "bake/layer.h"
#include "language/rules/scope.h"

namespace bestiary::baker {

class AssignedNames {
public:
    explicit AssignedNames(const Scope& director);

    // Returns each name that a rule gives to one of these variables, directly or through others, with the rule's place.
    std::map<Value, Place> of(std::vector<VariableId> variables) const;

private:
    struct Assigned {
        ExprId value = no_expr;
        const Node* rule = nullptr;
    };

    void add(const Statements& statements);
    void add(const Script& script);
    void add(const std::vector<Element>& elements);

    const Scope& director_;
    std::multimap<VariableId, Assigned> assigned_;
};

}  // namespace bestiary::baker

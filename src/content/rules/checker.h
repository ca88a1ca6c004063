// Checks the types in one rule and turns its syntax into expressions and commands.
#pragma once

#include <optional>
#include <string>

#include "content/rules/scope.h"
#include "content/rules/syntax.h"
#include "content/rules/vocabulary.h"

namespace bestiary {

// After a mistake it carries on with a placeholder, so that all of a rule's mistakes are found.
class Checker {
public:
    // `message` is the one being handled, if any.
    Checker(Scope& scope, const Node& source, std::optional<MessageId> message, Problems& problems);

    ExprId expression(const Syntax& tree, Type wanted);
    Command command(const Syntax& tree);
    StateId destination(const Syntax& tree);

private:
    struct Typed {
        ExprId id = no_expr;
        Type type = Type::nothing;  // Nothing after a mistake.
    };

    Typed mistake(const Syntax& at, std::string message);
    Typed emit(Type type, Query query, Arguments args = {}, Value constant = 0);
    Typed convert(Typed value, Type wanted, const Syntax& at);

    Typed infer(const Syntax& tree, Type hint = Type::nothing);
    Typed word(const Syntax& tree, Type hint);
    Typed member(const Syntax& tree);
    Typed operation(const Syntax& tree);
    Typed equality(const Syntax& tree);
    Typed sum(const Syntax& tree);
    Typed named_constant(const Syntax& tree, Type type);
    Typed read(const Syntax& tree, VariableId variable);
    Typed call(const Syntax& tree, const Word<Query>& word);
    Typed unknown_word(const Syntax& tree, bool as_member);
    Command assignment(const Syntax& tree);

    std::optional<VariableId> own_variable(const std::string& name) const;
    const char* why_misplaced(Query query) const;
    void note_traits(const Syntax& tree, unsigned traits);
    Arguments arguments(const Syntax& tree, const std::vector<Parameter>& parameters);

    Scope& scope_;
    const Node& source_;
    std::optional<MessageId> message_;
    Problems& problems_;
    bool in_selector_ = false;
};

}  // namespace bestiary

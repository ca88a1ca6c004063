// Checks the types in one rule and turns its syntax into expressions (checker.cpp) and commands (commands.cpp).
#pragma once

#include <optional>
#include <string>

#include "language/rules/scope.h"
#include "language/rules/syntax.h"
#include "language/rules/vocabulary.h"

namespace bestiary::language {

// Where a rule stands.
struct Context {
    std::optional<MessageId> message;  // The one being handled.
    bool is_watched = false;           // Drawing evaluates it too, so it must change nothing.
};

inline constexpr Context watched{.is_watched = true};

// After a mistake it carries on with a placeholder, so that all of a rule's mistakes are found.
class Checker {
public:
    struct Typed {
        ExprId id = no_expr;
        Type type = Type::nothing;         // Nothing after a mistake.
        const Choices* choices = nullptr;  // Of a name, if they are known.
    };

    Checker(Scope& scope, const Node& source, Context context, Problems& problems);

    ExprId expression(const Syntax& tree, Type wanted, const Choices* choices = nullptr);
    Typed infer(const Syntax& tree, Type hint = Type::nothing);
    ActionCall command(const Syntax& tree);
    StateId destination(const Syntax& tree);

private:
    Typed mistake(const Syntax& at, std::string message);
    Typed emit(Type type, ExprOp query, Arguments args = {}, Value constant = 0);
    Typed convert(Typed value, Type wanted, const Syntax& at);
    const Expr& expr(ExprId id) const { return scope_.game.expressions[id]; }

    Typed word(const Syntax& tree, Type hint);
    Typed member(const Syntax& tree);
    Typed operation(const Syntax& tree);
    Typed equality(const Syntax& tree);
    Typed sum(const Syntax& tree);
    Typed name(const Syntax& tree, const Choices* choices);
    Typed named_constant(const Syntax& tree, Type type);
    Typed read(const Syntax& tree, VariableId variable);
    Typed call(const Syntax& tree, const Word<ExprOp>& word);
    std::optional<Typed> ask_program(const Syntax& tree);
    Typed unknown_word(const Syntax& tree, bool as_member);

    ActionCall assignment(const Syntax& tree);
    ActionCall spawn(const Syntax& tree, const Word<ActionOp>& verb);
    void note_sending(const Syntax& tree, const ActionCall& command);

    std::optional<VariableId> own_variable(const std::string& name) const;
    bool hides_built_in(const Syntax& group);
    const Choices* choices_of(VariableId variable) const;
    // The kinds that a creature can be of; none if it may be any.
    std::vector<KindId> kinds_of(ExprId creature) const;
    bool any_declares(const std::vector<KindId>& kinds, VariableId variable) const;
    const char* why_misplaced(const Word<ExprOp>& word) const;
    void note_traits(const Syntax& tree, unsigned traits);
    Arguments arguments(const Syntax& tree, const std::vector<Parameter>& parameters);
    Arguments numbers_for_program(const Syntax& tree, int count);

    Scope& scope_;
    const Node& source_;
    Context context_;
    Problems& problems_;
    bool in_selector_ = false;
};

inline bool is_bare_word(const Syntax& tree) { return tree.kind == Syntax::Kind::word && tree.children.empty(); }

}  // namespace bestiary::language

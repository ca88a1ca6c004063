// The type checker. It turns the syntax tree of one rule into expressions (checker.cpp) and actions (actions.cpp).
#pragma once

#include <optional>
#include <string>

#include "language/problems.h"
#include "language/rules/scope.h"
#include "language/rules/syntax.h"
#include "language/rules/vocabulary.h"

namespace bestiary::language {

// After an error, the checker continues with a dummy value, so that it finds all the errors in a rule.
class Checker {
public:
    // A compiled expression and its type.
    struct TypedExpr {
        ExprId id = no_expr;
        Type type = Type::nothing;         // Type::nothing means that an error has been reported.
        const Choices* choices = nullptr;  // For a name, its possible values, if they are known.
    };

    Checker(Scope& scope, const Node& source, Context context, Problems& problems)
        : scope_(scope), source_(source), context_(context), problems_(problems) {}

    // Compiles an expression, and converts it to the wanted type.
    ExprId expression(const Syntax& tree, Type wanted, const Choices* choices = nullptr);
    // Compiles an expression of any type. `hint` says what type the word `none` has.
    TypedExpr infer(const Syntax& tree, Type hint = Type::nothing);
    ActionCall compile_action(const Syntax& tree);
    // Resolves the state that a transition leads to.
    StateId destination(const Syntax& tree);

private:
    template <typename... Args>
    TypedExpr error(const Syntax& at, fmt::format_string<Args...> message, Args&&... args) {
        add_error(problems_, place_at(source_, at.offset), message, std::forward<Args>(args)...);
        return {};
    }
    TypedExpr emit(Type type, ExprOp op, Arguments args = {}, Value constant = 0);
    TypedExpr convert(TypedExpr value, Type wanted, const Syntax& at);
    const Expr& expr(ExprId id) const { return scope_.game.expressions[id]; }

    TypedExpr word(const Syntax& tree, Type hint);
    TypedExpr member(const Syntax& tree);
    TypedExpr operation(const Syntax& tree);
    TypedExpr equality(const Syntax& tree);
    TypedExpr sum(const Syntax& tree);
    TypedExpr name(const Syntax& tree, const Choices* choices);
    TypedExpr named_constant(const Syntax& tree, Type type);
    TypedExpr read(const Syntax& tree, VariableId variable);
    TypedExpr call(const Syntax& tree, const Word<ExprOp>& word);
    std::optional<TypedExpr> call_extension(const Syntax& tree);
    TypedExpr unknown_word(const Syntax& tree, bool as_member);

    ActionCall assignment(const Syntax& tree);
    ActionCall spawn(const Syntax& tree, const Word<ActionOp>& action);
    void record_send(const Syntax& tree, const ActionCall& command);

    std::optional<VariableId> own_variable(const std::string& name) const;
    bool hides_built_in(const Syntax& group);
    const Choices* choices_of(VariableId variable) const;
    // Returns the kinds that a creature expression can refer to. An empty list means any kind.
    std::vector<KindId> kinds_of(ExprId creature) const;
    // Tells whether one of the kinds has the variable. It is true for an empty list, which means any kind.
    bool any_declares(const std::vector<KindId>& kinds, VariableId variable) const;
    // Returns the end of an error message if the word is not allowed in this context, or else null.
    const char* why_misplaced(const Word<ExprOp>& word) const;
    // Records in the Kind which systems its rules need, and refuses a word that needs a body in a kind without one.
    void record_traits(const Syntax& tree, unsigned traits);
    Arguments arguments(const Syntax& tree, const std::vector<Parameter>& parameters);
    Arguments extension_arguments(const Syntax& tree, int count);

    Scope& scope_;
    const Node& source_;
    Context context_;
    Problems& problems_;
    bool in_selector_ = false;
};

inline bool is_bare_word(const Syntax& tree) { return tree.kind == Syntax::Kind::word && tree.children.empty(); }

}  // namespace bestiary::language

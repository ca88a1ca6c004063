// The type checker. It turns the syntax tree of one rule into expressions and actions. Its functions are spread over
// several files, which the comments in the class name.
#pragma once

#include <forward_list>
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
    ExprId expression(const Syntax& tree, Type wanted, const Choices* choices = nullptr) {
        return compile(tree, {wanted, choices}).id;
    }
    // Compiles an expression of any type. `hint` says what type the word `none` has.
    TypedExpr infer(const Syntax& tree, Type hint = Type::nothing) { return compile(tree, {hint, nullptr, true}); }
    // Appends the actions that one part of a statement stands for.
    void compile_action(const Syntax& tree, std::vector<ActionCall>& actions);
    // Compiles the state that a transition names. If a variable names it, there is a transition for each state that
    // the variable can name, with a condition that tests for it.
    std::vector<Transition> destinations(const Syntax& tree);

private:
    // What the place of an expression asks of it.
    struct Wanted {
        Type type = Type::nothing;
        const Choices* choices = nullptr;
        bool is_hint = false;  // Any type will do.
    };

    // checker.cpp: words, variables and arguments.

    template <typename... Args>
    TypedExpr error(const Syntax& at, DeveloperFormat<Args...> message, Args&&... args) {
        return fail(at, developer_text(message, std::forward<Args>(args)...));
    }
    TypedExpr fail(const Syntax& at, DeveloperText message);
    // Tells whether a word in one of the game's named rules is a variable that the game has, and the rule's user lacks.
    bool lacks_game_prefix(const Syntax& word) const;
    // Reports a word in a notice that needs the creature or the level whose rule shows the notice.
    TypedExpr refuse_in_notice(const Syntax& word);
    Place place_of(const Syntax& tree) const;
    // Reports a word that names a removed state, unless the rule is inherited.
    void refuse_removed_state(const Syntax& tree);
    // In a stock rule, a built-in word keeps its meaning even if the game has a name that hides it elsewhere.
    bool is_stock_text(const Syntax& tree) const;
    TypedExpr emit(Type type, ExprOp op, Arguments args = {}, Value constant = 0);
    const Expr& expr(ExprId id) const { return scope_.game.expressions[id]; }
    TypedExpr compile(const Syntax& tree, Wanted wanted);
    TypedExpr compile_node(const Syntax& tree, Wanted wanted);
    TypedExpr convert(TypedExpr value, Type wanted, const Syntax& at);
    TypedExpr word(const Syntax& tree, Type hint);
    TypedExpr read(const Syntax& tree, VariableId variable);
    TypedExpr call(const Syntax& tree, const Word<ExprOp>& word);
    std::optional<TypedExpr> call_extension(const Syntax& tree);
    TypedExpr unknown_word(const Syntax& tree, Type hint = Type::nothing);
    // Returns the variable that a word means, if the creature that the word is about has one of that name.
    std::optional<VariableId> variable_named(const Syntax& word) const;
    bool hides_built_in(const Syntax& group);
    const Choices* choices_of(VariableId variable) const;
    // Returns the end of an error message if a word is not allowed in this context, or else null.
    const char* why_misplaced(unsigned properties, const HandlerLimit& only_in) const;
    // Records in the Kind which systems its rules need, and refuses a word that needs a body in a kind without one.
    void record_properties(const Syntax& tree, unsigned properties);
    // Returns the argument for each parameter, or null for one that is left out. Returns nothing after an error.
    std::optional<std::vector<const Syntax*>> match_arguments(const Syntax& tree,
                                                              const std::vector<Parameter>& parameters);
    Arguments arguments(const Syntax& tree, const std::vector<Parameter>& parameters);
    Arguments extension_arguments(const Syntax& tree, int count);

    // operators.cpp

    TypedExpr operation(const Syntax& tree);
    TypedExpr equality(const Syntax& tree);
    TypedExpr sum(const Syntax& tree);
    TypedExpr product(const Syntax& tree);
    TypedExpr conditional(const Syntax& tree, Wanted wanted);

    // name_values.cpp: names, and the states, clips, sounds and other things that they stand for.

    // Tells whether a bare word is a variable, a built-in word or a named rule that can give a name.
    bool may_give_name(const Syntax& tree) const;
    // Tells whether a bare word is itself the name of one of the things that are wanted.
    bool is_literal(const Syntax& tree, Wanted wanted) const;
    TypedExpr name(const Syntax& tree, Wanted wanted);
    TypedExpr named_thing(const Syntax& tree, Type type);
    TypedExpr thing_named_by(const TypedExpr& value, const Syntax& tree, Type type);
    TypedExpr level(const Syntax& tree);
    TypedExpr known_thing(Type type, const std::string& name, Value value);

    // members.cpp: what follows a dot.

    TypedExpr member(const Syntax& tree);
    TypedExpr ask(const Syntax& part);
    TypedExpr for_asker(const Syntax& tree, Wanted wanted);
    // Returns the kinds that a creature expression can refer to. An empty list means any kind.
    std::vector<KindId> kinds_of(ExprId creature) const;
    // Tells whether one of the kinds has the variable. It is true for an empty list, which means any kind.
    bool any_declares(const std::vector<KindId>& kinds, VariableId variable) const;
    bool subject_declares(VariableId variable) const;

    // key_words.cpp: keys as variables.

    // Returns the key that a word names, if the creature that the word is about has it. Whatever the game itself calls
    // by that name takes priority, so ask this last.
    std::optional<VariableId> key_named(const Syntax& word) const;
    // Tells whether a stock rule uses a word in its built-in meaning, which nothing of the game's own can hide.
    bool is_stock_word(const Syntax& word) const;
    // Tells whether a tree is `camera.NAME`, and does not mean a variable of something that the game calls `camera`.
    bool is_camera_key(const Syntax& tree) const;
    TypedExpr camera_key(const Syntax& part);
    void set_camera_follow(const Syntax& tree, std::vector<ActionCall>& actions);
    // If a tree is `light.KEY` or `grading.KEY`, perhaps after a creature and a dot, this returns it with the key's two
    // names joined into one word. The parser cannot join them, because a game may have a `light` of its own.
    std::optional<Syntax> with_key_joined(const Syntax& tree) const;
    // Explains why a rule cannot use a word that is a key. Returns an empty string if the word is no key.
    std::string why_not_key(const Syntax& word) const;
    // Records that a rule sets a variable of one of these kinds. `value` is `no_expr` if the new value is not known.
    void record_write(const Syntax& at, VariableId variable, std::vector<KindId> kinds, ExprId value);
    // Like `kinds_of`, but it also knows the kinds of `other` in `on.touch`.
    std::vector<KindId> kinds_changed_through(ExprId holder) const;

    // rows.cpp: tables.

    std::optional<std::size_t> table_named(const Syntax& tree) const;
    TypedExpr look_up(Type type, LookupId lookup, ExprId key, const Choices* choices = nullptr);
    TypedExpr column(const TypedExpr& row, const Syntax& part);
    TypedExpr index(const Syntax& tree);
    TypedExpr row_selector(const Word<ExprOp>& word, std::size_t table, const std::vector<const Syntax*>& given);

    // expansion.cpp: uses of named rules.

    const NamedRule* named_rule(const Syntax& tree);
    std::optional<RuleSyntax> expand(const Syntax& use, const NamedRule& rule, const Node& source, bool as_value);
    TypedExpr named_value(const Syntax& use, const NamedRule& rule, Wanted wanted);
    void named_actions(const Syntax& use, const NamedRule& rule, std::vector<ActionCall>& actions);

    // actions.cpp

    void call_action(const Syntax& tree, const Word<ActionOp>& action, std::vector<ActionCall>& actions);
    void assignment(const Syntax& tree, std::vector<ActionCall>& actions);
    // Warns if no creature that `holder` can be has the variable, so that setting it does nothing.
    void check_write_has_effect(const Syntax& at, ExprId holder, VariableId variable);
    ActionCall spawn(const Syntax& tree, const Word<ActionOp>& action);
    ActionCall travel(const Syntax& tree, const Word<ActionOp>& action);
    void set_game_variable(VariableId variable, ExprId value, std::vector<ActionCall>& actions);
    void flash(const Arguments& args, std::vector<ActionCall>& actions);
    void notify(const Arguments& args, std::vector<ActionCall>& actions);
    void talk(const Syntax& tree, const Word<ActionOp>& action, std::vector<ActionCall>& actions);
    void record_send(const Syntax& tree, const ActionCall& command);
    ExprId or_just_spawned(ExprId creature);

    // floating_text.cpp

    void float_text(const Syntax& tree, const Word<ActionOp>& action, std::vector<ActionCall>& actions);

    Scope& scope_;
    const Node& source_;
    Context context_;
    Problems& problems_;
    // After a dot, the kinds that the other creature can have. An empty list means any kind.
    std::optional<std::vector<KindId>> subject_;
    bool in_selector_ = false;
    std::optional<std::size_t> selected_table_;  // The table that the enclosing selector ranges over, if any.
    bool in_spawn_ = false;
    int depth_ = 0;
    std::forward_list<Expansion> expansions_;
    std::int64_t expansion_left_ = limits::rule_expansion;
};

}  // namespace bestiary::language

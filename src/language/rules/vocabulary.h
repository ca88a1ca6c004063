// The built-in words, variables and messages of the rule language. Each is declared once, in a row of vocabulary.cpp
// or builtin_variables.cpp that holds its type, its properties and its documentation.
#pragma once

#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "language/keys/value_schema.h"
#include "model/rules.h"

namespace bestiary::language {

struct Parameter {
    std::string_view name;
    Type type;
    bool optional = false;
};

// Facts about a word, as bit flags. They tell the checker where the word is allowed, and the compiler what it may
// assume.
enum WordProperty : unsigned {
    anywhere = 0,
    of_the_rule = 1 << 0,  // The word is about the running rule, not about a creature, so it cannot follow a dot.
    needs_body = 1 << 1,   // The word is for creatures only, and is refused in game.toml or a level.
    needs_target = 1 << 2,
    needs_sight = 1 << 3 | needs_target,
    moves = 1 << 4,
    draws = 1 << 5,        // The word takes a random number, so evaluating it changes the world.
    takes_steps = 1 << 6,  // The creature walks by itself, and is not only pushed.
    follows_route = 1 << 7,
    reads_steering = 1 << 8,
    finds_path = 1 << 9,
    reads_movement_state = 1 << 10,  // The word asks whether the body is on the ground, rising, climbing and so on.
    needs_platformer = 1 << 11,
    needs_life = 1 << 12,         // A dead creature skips the action, unless the rule is about death.
    same_for_all = 1 << 13,       // Given the same arguments, every creature that asks gets the same answer.
    stable = 1 << 14,             // The value cannot change while rules run in parallel, so any creature may read it.
    reads_others = 1 << 15,       // The word reads other creatures' state, so it prevents rules running in parallel.
    changes_only_self = 1 << 16,  // The action changes no other creature, so many creatures can run it in parallel.
    tests_shapes = 1 << 17,       // The word evaluates shapes, so it is refused in a shape's size or on the screen.
    needs_attack = 1 << 18,       // The kind must have a state with a `hit`.
    only_in_selector = 1 << 19,   // The word is allowed only inside a selector, or in an element that has `each`.
    only_in_spawn = 1 << 20,      // The word is allowed only in the arguments of `spawn`.
    only_in_steps = 1 << 21,      // The word is allowed only in a state's `steps`.
    leaves_ground = 1 << 22,      // The action needs a platformer in the side view, and gives height in the others.
};

// Limits a word to the handlers of certain messages.
struct HandlerLimit {
    // Empty means no limit. `first_touch` stands for every touch message, and `first_named` for every named message.
    std::vector<MessageId> messages;
    const char* error = nullptr;  // Follows the word's name in the message for a use anywhere else.
};

// One built-in word. `Id` is ExprOp for a word that has a value, and ActionOp for an action.
template <typename Id>
struct Word {
    std::string_view name;
    Id id;
    Type result;
    std::vector<Parameter> parameters;
    unsigned properties;    // A combination of WordProperty flags.
    DeveloperText meaning;  // The text of the word's row in the reference manual, in Markdown.
    HandlerLimit only_in;

    bool needs_arguments() const { return !parameters.empty() && !parameters.front().optional; }
};

struct BuiltinVariable {
    std::string_view name;
    Type type;
    // Null for a variable that only the engine uses.
    std::conditional_t<has_developer_text, const char*, DeveloperText> meaning;
};

const std::vector<Word<ExprOp>>& expression_words();
const std::vector<Word<ActionOp>>& action_words();
// Returns the built-in variables, in the order of VariableId.
const std::vector<BuiltinVariable>& builtin_variables();

// Returns the WordProperty flags of an operation. Literals, operators and C++ conditions have no row, but have flags
// too. Variables, the dot, assignments and C++ actions have none.
unsigned properties_of(ExprOp op);
unsigned properties_of(ActionOp op);

template <typename Id>
const Word<Id>* find_word(const std::vector<Word<Id>>& words, std::string_view name) {
    for (const Word<Id>& word : words) {
        if (word.name == name) return &word;
    }
    return nullptr;
}

// A message that the engine sends.
struct BuiltinMessage {
    std::string_view name;  // A part in capitals, as in "touch.GROUP", stands for a name that the author chooses.
    MessageId id;
    DeveloperText meaning;
};

const std::vector<BuiltinMessage>& builtin_messages();

// Returns a type's name for use in a message, such as "a number".
std::string_view describe(Type type);
// Returns how a word is called, such as "spawn(kind, [at])".
std::string signature(std::string_view name, const std::vector<Parameter>& parameters);

}  // namespace bestiary::language

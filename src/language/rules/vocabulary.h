// The words of the rule language, each declared once with its meaning.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "language/keys/meaning.h"
#include "model/rules.h"

namespace bestiary::language {

struct Parameter {
    std::string_view name;
    Type type;
    bool optional = false;
};

// Where a word makes sense.
enum Trait : unsigned {
    anywhere = 0,
    of_others = 1,   // Can follow a dot, as in `target.state`.
    needs_body = 2,  // Not in game.toml or a level.
    needs_target = 4,
    needs_sight = 8 | needs_target,
    moves = 16,
    draws = 32,  // Takes a random number, so it cannot stand where merely looking would evaluate it.
    takes_steps = 64,
    follows_route = 128,
    reads_steering = 256,
    finds_path = 512,
    asks_footing = 1024,
    needs_platformer = 2048,
    needs_life = 4096,  // An action that a corpse does not take unless the rule is about death.
};

template <typename Id>
struct Word {
    std::string_view name;
    Id id;
    Type result;
    std::vector<Parameter> parameters;
    unsigned traits;
    Meaning meaning;
};

struct BuiltinVariable {
    std::string_view name;
    Type type;
    Meaning meaning;
};

const std::vector<Word<ExprOp>>& expression_words();
const std::vector<Word<ActionOp>>& action_words();
const std::vector<BuiltinVariable>& builtin_variables();

template <typename Id>
const Word<Id>* find_word(const std::vector<Word<Id>>& words, std::string_view name) {
    for (const Word<Id>& word : words) {
        if (word.name == name) return &word;
    }
    return nullptr;
}

// The messages that the engine sends, with what each carries.
struct BuiltinMessage {
    std::string_view name;  // One that ends in capitals is a pattern.
    MessageId id;
    Meaning meaning;
};

const std::vector<BuiltinMessage>& builtin_messages();

// Such as "a number".
std::string_view describe(Type type);
// Such as "spawn(kind, [at])".
std::string signature(std::string_view name, const std::vector<Parameter>& parameters);

}  // namespace bestiary::language

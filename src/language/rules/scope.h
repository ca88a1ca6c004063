// The symbol tables in which the compiler looks up the names that rules use.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "language/keys/keys.h"
#include "language/names.h"
#include "language/rules/named_rules.h"
#include "language/tables/key_labels.h"
#include "model/game.h"
#include "model/key_variables.h"

namespace bestiary::language {

// The names that a variable or a word can have as its value. Knowing them lets the checker report a misspelt name.
struct Choices {
    std::string what;                  // What the names are, such as "state" in the message `no state "x"`.
    Names names;                       // The allowed names.
    std::optional<std::size_t> table;  // If the names are the rows of a table, its index in Game::tables.
    bool is_of_key = false;            // They are the values of a key such as `view`, and no variable hides one.
};

// What the compiler knows about one of Game::tables.
struct TableSymbols {
    Choices rows;
    std::vector<Choices> cells;          // For each column, the names in it.
    std::set<std::string> read_columns;  // The columns that a rule, a text or a variable reads.
    LookupId index_of = 0;               // From a row's name to its index as a plain integer, or to `not_found`.
    LookupId number_of = 0;              // From a row's name to its index as a number.
    LookupId row_at = 0;                 // From an index as a number to the row's name.
    LookupId only_rows = 0;              // From a row's name to itself, and from any other name to `none`.
};

// Returns the index of the table's column of this name, if it has one.
std::optional<std::size_t> column_in(const Table& table, const std::string& name);

// A variable that has a value for each row of a table. Each of those values is a variable, named like "bag[potion]".
struct RowVariable {
    VariableId first{};
    std::size_t table = 0;
};

// A Lookup from names to clips, sounds or the like, for a rule such as `play(pose)`. It is filled in once every rule
// has been compiled, because until then any rule may add a name.
struct PendingLookup {
    LookupId id = 0;
    Type type = Type::nothing;
    KindId kind{};
    StateId state = no_state;
    const Choices* choices = nullptr;  // If null, the value can be any name.
    Place place;
};

// A word that a rule asks of another creature, as in `target.sees`. That creature needs the systems behind the word.
struct AskedWord {
    std::vector<KindId> kinds;  // Empty means any kind.
    unsigned properties = 0;
};

// One place where a rule, a key or the program sets a variable.
struct VariableWrite {
    VariableId variable{};
    std::vector<KindId> kinds;      // The kinds whose variable it may be. Empty means any kind.
    std::optional<Value> constant;  // The new value, if that is always the same.
    Place place;
};

// Returns the error for setting a key that cannot change.
std::string fixed_key_error(VariableId key);

// Tells whether a key is about height above the ground, which the side view does not have.
constexpr bool is_height_key(VariableId key) { return key == VariableId::z || key == VariableId::body_height; }
// Returns the error for using a key of this name in the side view.
std::string side_view_height_error(std::string_view name);

// One use of the action `send`. It is recorded so that a message without a receiver can be reported.
struct SentMessage {
    ExprId message = no_expr;
    Place place;
    std::vector<KindId> to;  // The kinds that may receive the message. Empty means any kind.
};

// One place where a rule names an input action.
struct ActionUse {
    Action action{};
    KindId kind{};
    StateId state = no_state;
    bool is_in_menu = false;  // The rule belongs to a screen that has a menu.
};

// A key hint, such as `{key(jump)}` in a text. Its labels are compiled later, once the touch controls are chosen.
struct KeyHintUse {
    NamedControl control;
    std::uint32_t font = 0;
    bool is_on_button = false;

    bool operator==(const KeyHintUse&) const = default;
};

// Changes of state, as (from, to), with one item for each rule that makes the change.
using StateChanges = std::multiset<std::pair<StateId, StateId>>;

// The names that all of a game's rules share, and what the compiler has learned about their use.
struct Symbols {
    Names variables;                       // Indexed by VariableId.
    std::map<VariableId, Choices> closed;  // The allowed names of each variable that is declared with a list.
    Names names;                           // Every value of Type::name, indexed by that value.
    Choices states{"state"};
    Choices kinds{"creature"};  // In lower case, and indexed by KindId minus 1.
    Choices tiles{"tile"};
    Choices shapes{"shape"};
    Choices screens{"screen"};  // Indexed by ScreenId.
    Choices levels{"level"};    // In the order of Game::levels.
    Choices titles{"title"};    // The levels' titles.
    Names groups;               // In lower case, and indexed by GroupId.
    Names messages;
    Names sounds;  // In lower case, and indexed by SoundId minus 1.
    Names particles;
    Names stamps;  // Indexed like Package::rooms, in which the stamps come first.
    Names table_names;
    std::vector<TableSymbols> tables;
    std::map<std::string, RowVariable> row_variables;
    std::vector<NamedRules> named_rules;  // Indexed by KindId.
    std::set<std::string> handler_names;  // The NAME of each `on.NAME` in the game.
    // The built-in messages whose names the game uses for messages of its own.
    std::set<std::string> taken_messages;

    std::vector<VariableWrite> writes;
    bool is_health_given = false;  // Something sets the health of another creature, which may be one that it spawns.
    bool has_launch = false;       // Some hit has the key `bounce`.
    std::set<VariableId> read;     // The variables that some rule reads.
    std::vector<ActionUse> action_uses;
    std::vector<KeyHintUse> key_hints;  // In the same order as Interface::key_hints.
    Problems warnings;                  // Stored separately, because the checker treats any new problem as an error.
    std::vector<PendingLookup> pending_lookups;
    std::vector<AskedWord> asked_words;
    std::vector<Located> notices;            // Each text that `notify` can show.
    std::set<const Choices*> noticed_lists;  // The lists whose names are all in `notices`.
    std::int64_t expansion_left = limits::expansion;
    std::vector<SentMessage> sent_messages;
    std::vector<Located> handled_messages;  // The `on.NAME` handlers that only a `send` can trigger.

    // Returns the value that stands for this name, and adds the name if it is new.
    Value name(const std::string& text) { return static_cast<Value>(names.add(text)); }
};

// Tells whether a name is that of a message which only the engine sends.
bool is_engine_message(const std::string& name, const Symbols& symbols);

// One row of a table.
struct RowRef {
    std::size_t table = 0;
    Value name = no_name;
};

// Where a rule appears, which decides the words that it may use.
struct Context {
    std::optional<MessageId> message;  // The message that the rule handles, if it is in an `on` list.
    bool is_read_only = false;         // Drawing evaluates the expression too, so it must have no side effects.
    bool is_step = false;              // The rule is one of a state's `steps`.
    bool is_notice = false;            // The expression is in a text that any rule can show with `notify`.
    std::optional<RowRef> row;         // What `it` is, in an element that is repeated for each row of a table.
};

// The context of an expression that drawing evaluates, such as one in the HUD.
inline constexpr Context watched{.is_read_only = true};

// The state of the compiler for one kind: its own names, and the Kind that is being filled in.
struct Scope {
    Game& game;
    Symbols& symbols;
    Kind& kind;
    KindId id{};
    std::string file;         // The kind's own file, as opposed to the files that it inherits from.
    bool art_failed = false;  // The sprite failed to bake, so unknown clip names are not reported.
    struct {
        bool can_be_hurt = true;
        bool visible = true;
    } usual;  // The defaults for the kind's states.
    Names states;
    std::map<std::string, Place> removed_states;  // The states that are set to `false`. They are found as `no_state`.
    std::map<StateId, std::string> lost_exits;    // For a state, a removed state that one of its rules led to.
    Names shapes;
    std::set<VariableId> written;  // The kind's variables that can change after it spawns.
    // A word in the kind's rules that needs a platformer body, if there is one.
    std::optional<Located> platformer_word;
    bool lifts_itself = false;  // Outside the side view, a rule or the jump button lifts the creature off the ground.
    std::map<VariableId, Located> initial_names;  // The initial value of each variable that holds a name.
    // The state whose rules are being compiled, or `no_state` for the rules outside any state.
    StateId compiling = no_state;
    // Each change of state that has been compiled so far.
    StateChanges transitions;
    // The kinds, as groups, that the rules so far in the present list spawn.
    std::set<Value> just_spawned;

    // Tells whether this kind is game.toml or a level, which have rules but no body.
    bool is_director() const { return !game.is_creature(id); }

    // Looks up the name of a state, clip, sound or other constant. A message is found only if some rule handles it.
    std::optional<Value> find(Type type, const std::string& name) const;
    // Looks up a constant that a rule uses. On failure, `why_not` gets an error message.
    std::optional<Value> resolve(Type type, const std::string& name, std::string& why_not) const;
    // Looks up a name that is the value of a key, and reports a failure at that key.
    std::optional<Value> resolve(Type type, const Located& name, Problems& problems) const;
    // Looks up a value of Type::name among `choices`, or among all the game's names if `choices` is null.
    std::optional<Value> resolve_name(const Choices* choices, const std::string& name, std::string& why_not) const;

    std::optional<VariableId> variable(const std::string& name) const;
    bool has_timer(const std::string& name) const;
    bool declares(VariableId variable) const { return kind.variables[static_cast<std::size_t>(variable)].declared; }

    // Appends an expression to the game's table, and returns its id.
    ExprId emit(ExprOp op, Arguments args = {}, Value constant = 0) const;
    // Joins two conditions with `and`. Either can be `no_expr`, which always holds.
    ExprId both(ExprId first, ExprId second) const;
    // Appends a lookup to the game's table, and returns its id.
    LookupId add_lookup(Lookup lookup) const;
};

}  // namespace bestiary::language

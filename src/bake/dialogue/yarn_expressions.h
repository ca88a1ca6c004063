// Translates Yarn's expressions and commands into the text of rules, and keeps track of the variables that they use.
#pragma once

#include <map>
#include <set>

#include "bake/dialogue/yarn_parser.h"
#include "model/node.h"

namespace bestiary::baker {

// An expression in the rule language.
struct RuleText {
    // The type is `other` where only the rule compiler can tell, as for `hero.health`.
    enum class Type : std::uint8_t { number, flag, string, other };
    // The loosest operator that is outside brackets.
    enum class Level : std::uint8_t { either, both, denial, comparison, sum, product, negative, whole };

    std::string text;
    Type type = Type::other;
    Level level = Level::whole;
    std::optional<Node> literal;  // The value, if it is a single number, string, true or false.
    std::string variable;         // The name, if it is a single variable.

    // Returns the text, in brackets if it binds more loosely than `least`.
    std::string at_level(Level least) const { return level < least ? "(" + text + ")" : text; }
};

// Writes a name in the quotes of the rule language.
std::string quoted_name(std::string_view name);
// Returns the name of the hidden variable that counts the visits to a node.
std::string visits_variable(const std::string& title);

class YarnTranslator {
public:
    // Finds the variables that `game` (the tree of game.toml) and the nodes declare.
    YarnTranslator(const Node& game, const std::vector<YarnNode>& nodes, Problems& problems);

    RuleText expression(std::string_view source, const Place& place);
    // Returns the text of a line or an option, with its expressions as placeholders.
    std::string text(const YarnStatement& line);
    // These return the rule for a `<<set>>`, and for a command that is not a part of Yarn itself.
    std::string assignment(const YarnStatement& command);
    std::string action(const YarnStatement& command);
    // Reports a title that no node has.
    bool check_node(const std::string& title, const Place& place);

    // Adds the entries that Yarn's variables need in game.toml. Call it after everything has been translated.
    void add_variables(Node& vars, Node& named_rules);

private:
    class Parser;

    struct Variable {
        RuleText::Type type = RuleText::Type::other;
        Place place;
        std::optional<Node> initial;    // Only a variable that Yarn declares has one.
        std::string formula;            // The expression of a smart variable, which is worked out at each use.
        bool is_resolving = false;      // Its formula is being translated.
        bool is_resolved = false;       // Its formula has given it its type.
        std::set<std::string> strings;  // The strings that it is given or compared with.
        bool is_open = false;           // It is also given strings that are not written out.
    };

    void find_declarations(const std::vector<YarnStatement>& body, std::string_view word);
    void declare(const YarnStatement& command);
    void declare_by_use(const YarnStatement& command);
    RuleText variable(const std::string& name, const Place& place, bool with_prefix);
    void note_string(const RuleText& holder, const RuleText& value);
    std::string with_yarn_values(std::string_view source, const Place& place);

    const Node& game_;
    Problems& problems_;
    std::vector<std::string> titles_;
    std::map<std::string, Variable> variables_;
    std::set<std::string> strings_;
    bool has_all_declarations_ = false;
    int depth_ = 0;
};

}  // namespace bestiary::baker

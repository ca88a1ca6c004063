#include "bake/dialogue/yarn_expressions.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "bake/asset_search.h"
#include "bake/compose/merge.h"
#include "bake/toml_tree.h"
#include "bake/translation/message.h"
#include "language/keys/forms.h"
#include "language/problems.h"
#include "language/rules/syntax.h"
#include "model/translation/languages.h"

namespace bestiary::baker {
namespace {

using RuleType = RuleText::Type;
using RuleLevel = RuleText::Level;

struct YarnOperator {
    std::string_view sign;
    std::string_view word;
    int precedence;  // In Yarn, from the loosest. Unlike in rules, `and` and `or` have the same one.
    std::string_view in_rules;
    RuleLevel level;
};

// A sign comes before any that it starts with.
constexpr std::array<YarnOperator, 15> yarn_operators{{
    {"&&", "and", 0, "and", RuleLevel::both},
    {"||", "or", 0, "or", RuleLevel::either},
    {"^", "xor", 0, "!=", RuleLevel::comparison},
    {"==", "is", 1, "==", RuleLevel::comparison},
    {"==", "eq", 1, "==", RuleLevel::comparison},
    {"!=", "neq", 1, "!=", RuleLevel::comparison},
    {"<=", "lte", 2, "<=", RuleLevel::comparison},
    {">=", "gte", 2, ">=", RuleLevel::comparison},
    {"<", "lt", 2, "<", RuleLevel::comparison},
    {">", "gt", 2, ">", RuleLevel::comparison},
    {"+", "+", 3, "+", RuleLevel::sum},
    {"-", "-", 3, "-", RuleLevel::sum},
    {"*", "*", 4, "*", RuleLevel::product},
    {"/", "/", 4, "/", RuleLevel::product},
    {"%", "%", 4, "%", RuleLevel::product},
}};
constexpr int unary_precedence = 5;

// Each of Yarn's functions of numbers, with the start of the call that it becomes. stock/dialogue.toml defines those
// that the rule language lacks.
const std::map<std::string, std::string_view> yarn_functions{
    {"dice", "roll(1, "}, {"random_range", "roll("}, {"random_range_float", "random("},
    {"min", "min("},      {"max", "max("},           {"round", "round_to_even("},
    {"floor", "floor("},  {"ceil", "ceil("},         {"inc", "inc("},
    {"dec", "dec("},      {"int", "int("},           {"decimal", "decimal("}};
const std::set<std::string> unsupported_yarn_functions{"string",           "number",       "bool",           "format",
                                                       "format_invariant", "round_places", "has_any_content"};

RuleType type_of_value(const Node& value) {
    if (value.type == Node::Type::number) return RuleType::number;
    return value.type == Node::Type::flag ? RuleType::flag : RuleType::other;
}

// Removes a string in double quotes from the start of `rest`, and returns its contents.
std::optional<std::string> take_string(std::string_view& rest) {
    std::string contents;
    for (std::size_t i = 1; i < rest.size(); ++i) {
        if (rest[i] == '"') {
            rest.remove_prefix(i + 1);
            return contents;
        }
        if (rest[i] == '\\' && i + 1 < rest.size()) ++i;
        contents += rest[i];
    }
    return std::nullopt;
}

Node list_of_names(const std::string& key, const Place& place, const std::string& first,
                   const std::set<std::string>& others) {
    Node list{.type = Node::Type::list, .key = key, .place = place, .children = {text_node(key, place, first)}};
    for (const std::string& name : others) list.children.push_back(text_node(key, place, name));
    return list;
}

}  // namespace

// A recursive-descent parser. After the first error, it behaves as if the text had ended.
class YarnTranslator::Parser {
public:
    // `with_prefix` writes `game.gold` for `$gold`, as a named rule must that creatures use too.
    Parser(YarnTranslator& translator, std::string_view source, const Place& place, bool with_prefix = false)
        : translator_(translator), rest_(without_blanks(source)), place_(place), with_prefix_(with_prefix) {}

    RuleText expression(int precedence = 0) {
        if (precedence == unary_precedence) return deeper([&] { return unary(); });
        RuleText left = expression(precedence + 1);
        while (const YarnOperator* sign = next_operator(precedence))
            left = binary(left, *sign, expression(precedence + 1));
        return left;
    }

    RuleText whole_expression() {
        RuleText value = expression();
        finish();
        return value;
    }

    // A value with any `.member` and `[row]` after it, which Yarn itself does not have.
    RuleText postfix() {
        RuleText value = primary();
        while (rest_.starts_with('.') || rest_.starts_with('[')) {
            if (accept(".")) {
                value = {value.at_level(RuleLevel::whole) + "." + word().text};
            } else if (accept("[")) {
                value = {value.text + "[" + expression().text + "]"};
                expect("]");
            }
        }
        return value;
    }

    bool accept(std::string_view token) {
        const bool is_word = identifier_length(token) > 0;
        if (is_word ? rest_.substr(0, identifier_length(rest_)) != token : !rest_.starts_with(token)) return false;
        skip(token.size());
        return true;
    }
    void expect(std::string_view token) {
        if (!accept(token)) unexpected(fmt::format("\"{}\"", token));
    }
    void finish() {
        if (!rest_.empty()) unexpected("an operator, or the end of the expression");
    }
    std::string name() {
        std::string taken(rest_.substr(0, identifier_length(rest_)));
        if (taken.empty()) unexpected("a name or a value");
        skip(taken.size());
        return taken;
    }
    std::string_view rest() const { return rest_; }

    RuleText fail(std::string message) {
        if (!std::exchange(has_failed_, true)) translator_.problems_.push_back({place_, std::move(message)});
        rest_ = {};
        return {};
    }

private:
    void skip(std::size_t count) { rest_ = without_blanks(rest_.substr(std::min(count, rest_.size()))); }

    void unexpected(std::string_view wanted) {
        fail(rest_.empty() ? fmt::format("expected {}, but the expression ends; finish it", wanted)
                           : fmt::format("expected {}, but found \"{:.40}\"{}", wanted, rest_,
                                         rest_.starts_with('=') ? R"(; to compare, write "==")" : ""));
    }

    template <typename Parse>
    RuleText deeper(Parse parse) {
        ++translator_.depth_;
        RuleText value =
            translator_.depth_ > limits::nesting
                ? fail(fmt::format("this is nested deeper than the limit of {}; split it", limits::nesting))
                : parse();
        --translator_.depth_;
        return value;
    }

    const YarnOperator* next_operator(int precedence) {
        for (const YarnOperator& one : yarn_operators) {
            if (one.precedence == precedence && (accept(one.sign) || accept(one.word))) return &one;
        }
        return nullptr;
    }

    RuleText binary(const RuleText& left, const YarnOperator& sign, const RuleText& right) {
        if (sign.sign == "+" && (left.type == RuleType::string || right.type == RuleType::string))
            return fail("joining strings with + is not supported; write the parts side by side, as in {$a}{$b}");
        const bool is_arithmetic = sign.level >= RuleLevel::sum;
        const RuleType type = is_arithmetic ? RuleType::number : RuleType::flag;
        if (sign.precedence == 1 && left.type == RuleType::string && left.literal) {
            if (!right.literal || right.type != RuleType::string) {
                // The rule compiler knows which names the second operand can have only from the first.
                return binary(right, sign, left);
            }
            return {(left.text == right.text) == (sign.sign == "==") ? "true" : "false", type};
        }
        translator_.note_string(left, right);
        const auto tighter = static_cast<RuleLevel>(static_cast<int>(sign.level) + 1);
        return {fmt::format("{} {} {}", left.at_level(sign.level == RuleLevel::comparison ? tighter : sign.level),
                            sign.in_rules, right.at_level(tighter)),
                type, sign.level};
    }

    RuleText unary() {
        if (accept("!") || accept("not")) {
            return {"not " + expression(unary_precedence).at_level(RuleLevel::negative), RuleType::flag,
                    RuleLevel::denial};
        }
        if (!accept("-")) return postfix();
        const RuleText operand = expression(unary_precedence);
        RuleText made{"-" + operand.at_level(RuleLevel::negative), RuleType::number, RuleLevel::negative};
        if (operand.literal && operand.type == RuleType::number)
            made.literal = number_node("", place_, Number::from_raw(-operand.literal->number.raw));
        return made;
    }

    RuleText primary() {
        if (accept("(")) {
            RuleText inner = expression();
            expect(")");
            return inner;
        }
        if (accept("$")) return translator_.variable(name(), place_, with_prefix_);
        if (rest_.starts_with('"')) return string();
        if (rest_.starts_with('.')) return fail("enums are not supported; use a string, as in \"apple\"");
        if (!rest_.empty() && rest_.front() >= '0' && rest_.front() <= '9') return number();
        for (const bool flag : {true, false}) {
            const char* text = flag ? "true" : "false";
            if (accept(text))
                return {text, RuleType::flag, RuleLevel::whole, Node{.type = Node::Type::flag, .flag = flag}};
        }
        return accept("null") ? fail("null is not supported; use 0, false or \"\"") : word();
    }

    RuleText number() {
        const std::string digits(rest_.substr(0, rest_.find_first_not_of("0123456789.")));
        skip(digits.size());
        const std::optional<Syntax> tree = parse_expression({.place = place_, .text = digits}, translator_.problems_);
        return {digits, RuleType::number, RuleLevel::whole, number_node("", place_, tree ? tree->number : 0)};
    }

    RuleText string() {
        const std::optional<std::string> contents = take_string(rest_);
        if (!contents) return fail("this string is never closed; add its second quote");
        if (contents->find_first_of("{}") != std::string::npos) return fail("braces in a string are not supported");
        skip(0);
        translator_.strings_.insert(*contents);
        return {quoted_name(*contents), RuleType::string, RuleLevel::whole, text_node("", place_, *contents)};
    }

    // Any word that is not one of Yarn's functions is left to the rule compiler.
    RuleText word() {
        const std::string called = name();
        if (!accept("(")) return {called};
        std::vector<RuleText> arguments;
        std::vector<std::string> texts;
        while (!has_failed_ && !accept(")")) {
            if (!arguments.empty()) expect(",");
            texts.push_back(arguments.emplace_back(expression()).text);
        }
        if (called == "visited" || called == "visited_count") return visits(called, arguments);
        if (unsupported_yarn_functions.contains(called))
            return fail(fmt::format("Yarn's function {}() is not supported", called));
        if (called == "random" && arguments.empty()) return {"random(0, 1)", RuleType::number};
        const auto known = yarn_functions.find(called);
        if (known == yarn_functions.end()) return {fmt::format("{}({})", called, fmt::join(texts, ", "))};
        return {fmt::format("{}{})", known->second, fmt::join(texts, ", ")), RuleType::number};
    }

    RuleText visits(const std::string& called, const std::vector<RuleText>& arguments) {
        if (arguments.size() != 1 || !arguments[0].literal || arguments[0].type != RuleType::string)
            return fail(fmt::format(R"({0}() supports only a title in quotes, as in {0}("Start"))", called));
        const std::string& title = arguments[0].literal->text;
        translator_.check_node(title, place_);
        const std::string count = (with_prefix_ ? "game." : "") + quoted_name(visits_variable(title));
        if (called == "visited") return {count + " > 0", RuleType::flag, RuleLevel::comparison};
        return {count, RuleType::number};
    }

    YarnTranslator& translator_;
    std::string_view rest_;
    const Place& place_;
    bool with_prefix_;
    bool has_failed_ = false;
};

std::string quoted_name(std::string_view name) {
    std::string quoted = "'";
    for (const char c : name) quoted.append(c == '\'' ? 2 : 1, c);
    return quoted + "'";
}

std::string visits_variable(const std::string& title) { return "dialogue.visits." + title; }

YarnTranslator::YarnTranslator(const Node& game, const std::vector<YarnNode>& nodes, Problems& problems)
    : game_(game), problems_(problems) {
    for (const YarnNode& node : nodes) titles_.push_back(node.title);
    std::ranges::sort(titles_);
    for (const Node& timer : items_of(game.find("timers"))) variables_[timer.text] = {RuleType::number, timer.place};
    for (const Node& own : entries_in(game, "vars")) variables_[own.key] = {type_of_value(own), own.place};
    for (const Node& rule : entries_in(game, "define")) variables_[rule.key] = {type_of_value(rule), rule.place};
    for (const char* word : {"declare", "set"}) {
        for (const YarnNode& node : nodes) find_declarations(node.body, word);
    }
    has_all_declarations_ = true;
}

void YarnTranslator::find_declarations(const std::vector<YarnStatement>& body, std::string_view word) {
    for (const YarnStatement& statement : body) {
        if (statement.word == word) word == "declare" ? declare(statement) : declare_by_use(statement);
        find_declarations(statement.children, word);
    }
}

void YarnTranslator::declare(const YarnStatement& command) {
    const std::size_t known_problems = problems_.size();
    Parser parser(*this, command.rest, command.place);
    parser.expect("$");
    const std::string name = parser.name();
    if (!parser.accept("to")) parser.expect("=");
    if (problems_.size() > known_problems) return;
    // The value may use variables that are declared later, so any error in it is reported when it is next translated.
    const std::string_view source = parser.rest();
    const RuleText value = parser.expression();
    const std::string formula(source.substr(0, source.size() - parser.rest().size()));
    problems_.resize(known_problems);
    const std::string stated = parser.accept("as") ? lower_case(parser.name()) : "";
    parser.finish();
    constexpr std::array type_names{"number", "bool", "string", ""};
    if (value.literal && !stated.empty() && stated != type_names[static_cast<std::size_t>(value.type)])
        add_error(problems_, command.place, "this value is not a {}; change one of the two", stated);

    Variable made{.place = command.place};
    if (value.literal) {
        made.type = value.type;
        made.initial = value.literal;
    } else {
        made.formula = formula.empty() ? "()" : formula;
    }
    const auto [known, is_new] = variables_.try_emplace(name, made);
    if (is_new) return;
    // Yarn's editors ask for a declaration of every variable, so one that agrees with game.toml's is welcome.
    const Node* vars = game_.find("vars");
    const Node* own = vars != nullptr ? vars->find(name) : nullptr;
    if (own != nullptr && own->type == Node::Type::list && !own->children.empty()) own = own->children.data();
    if (own != nullptr && value.literal && own->type == value.literal->type && own->text == value.literal->text &&
        own->number == value.literal->number && own->flag == value.literal->flag)
        return;
    add_error(problems_, command.place, "${} is declared at {}:{} too; {}take one out", name, known->second.place.file,
              known->second.place.line, own != nullptr ? "give both the same value, or " : "");
}

// A variable that is only ever set gets the type of its value, and starts as 0, false or "".
void YarnTranslator::declare_by_use(const YarnStatement& command) {
    const std::size_t known_problems = problems_.size();
    Parser parser(*this, command.rest, command.place);
    parser.expect("$");
    const std::string name = parser.name();
    const bool is_new = !variables_.contains(name) && (parser.accept("to") || parser.accept("="));
    const RuleType type = is_new ? parser.expression().type : RuleType::other;
    problems_.resize(known_problems);
    if (type == RuleType::other) return;
    constexpr std::array node_types{Node::Type::number, Node::Type::flag, Node::Type::text};
    variables_[name] = {type, command.place, Node{.type = node_types[static_cast<std::size_t>(type)]}};
}

RuleText YarnTranslator::variable(const std::string& name, const Place& place, bool with_prefix) {
    const auto found = variables_.find(name);
    if (found == variables_.end()) {
        std::vector<std::string> known;
        for (const auto& [other, variable] : variables_) {
            if (!is_stock(variable.place) && known.size() < limits::dialogue_nodes) known.push_back(other);
        }
        const std::string fix = suggestion(name, known);
        add_error(problems_, place, "no variable ${}{}", name,
                  fix.ends_with('?') ? fix : fmt::format("; declare it, as in <<declare ${} = 0>>", name));
        return {};
    }
    Variable& known = found->second;
    if (known.formula.empty())
        return {.text = (with_prefix ? "game." : "") + name, .type = known.type, .variable = name};
    if (known.is_resolving) {
        add_error(problems_, known.place, "the value of ${} depends on itself; take that use out", name);
    } else if (has_all_declarations_ && !std::exchange(known.is_resolved, true)) {
        known.is_resolving = true;
        known.type = Parser(*this, known.formula, known.place).whole_expression().type;
        known.is_resolving = false;
    }
    return {name, known.type};
}

void YarnTranslator::note_string(const RuleText& holder, const RuleText& value) {
    if (!holder.variable.empty() && value.literal && value.type == RuleType::string)
        variables_[holder.variable].strings.insert(value.literal->text);
}

bool YarnTranslator::check_node(const std::string& title, const Place& place) {
    if (std::ranges::binary_search(titles_, title)) return true;
    add_error(problems_, place, "no node \"{}\"{}", title, suggestion(title, titles_));
    return false;
}

RuleText YarnTranslator::expression(std::string_view source, const Place& place) {
    return Parser(*this, source, place).whole_expression();
}

std::string YarnTranslator::text(const YarnStatement& line) {
    std::string made;
    for (std::size_t i = 0; i < line.text.size(); ++i) {
        if (i % 2 == 0) {
            made += with_escaped_braces(line.text[i]);
            continue;
        }
        // A context, as in {#a sign}, and a plural, as in {$keys: key|keys}, are written as in any other text.
        const std::string& source = line.text[i];
        if (is_context(source)) {
            made += "{" + source + "}";
            continue;
        }
        const std::size_t colon = find_outside_strings(source, ":", 0);
        const RuleText value = expression(std::string_view(source).substr(0, colon), line.place);
        if (colon != std::string::npos) {
            made += "{" + value.text + source.substr(colon) + "}";
        } else if (value.type == RuleType::flag) {
            strings_.insert({"True", "False"});
            made += fmt::format("{{'True' if {} else 'False'}}", value.text);
        } else {
            made += value.literal && value.type == RuleType::string ? value.literal->text : "{" + value.text + "}";
        }
    }
    return made;
}

std::string YarnTranslator::assignment(const YarnStatement& command) {
    Parser parser(*this, command.rest, command.place);
    const RuleText holder = parser.postfix();
    constexpr std::array signs{"to", "=", "+=", "-=", "*=", "/=", "%="};
    const auto sign = std::ranges::find_if(signs, [&](const char* one) { return parser.accept(one); });
    if (sign == signs.end()) return parser.fail("write an assignment like <<set $gold to 5>>").text;
    const RuleText value = parser.whole_expression();
    const std::string_view how = sign == signs.begin() ? "=" : *sign;
    if (how == "+=" && holder.type == RuleType::string) parser.fail("joining strings with += is not supported");
    note_string(holder, value);
    if (!holder.variable.empty() && !value.literal) variables_[holder.variable].is_open = true;
    if (how == "%=") return fmt::format("{0} = {0} % {1}", holder.text, value.at_level(RuleLevel::negative));
    return fmt::format("{} {} {}", holder.text, how, value.text);
}

// Rewrites the `$variables`, "strings" and {expressions} in text that is otherwise a rule already.
std::string YarnTranslator::with_yarn_values(std::string_view source, const Place& place) {
    std::string made;
    while (!source.empty()) {
        std::size_t length = 1;
        if (source.front() == '"') {
            // A string that `notify` shows can have placeholders.
            std::string contents = take_string(source).value_or("");
            for (std::size_t at = 0; (at = contents.find("{$", at)) != std::string::npos;) contents.erase(at + 1, 1);
            made += quoted_name(contents);
            length = source.starts_with('"') ? 1 : 0;
        } else if (source.front() == '$') {
            length += identifier_length(source.substr(1));
            made += expression(source.substr(0, length), place).text;
        } else if (const std::size_t end = source.front() == '{' ? find_outside_strings(source, "}", 1) : source.npos;
                   end != source.npos) {
            length = end + 1;
            made += expression(source.substr(1, end - 1), place).at_level(RuleLevel::whole);
        } else {
            if (source.front() == '\'') length = std::min(source.find('\'', 1), source.size() - 1) + 1;
            made += source.substr(0, length);
        }
        source.remove_prefix(length);
    }
    return made;
}

std::string YarnTranslator::action(const YarnStatement& command) {
    const std::string_view rest = without_blanks(command.rest);
    if (command.word.empty() || command.rest.starts_with('{')) {
        add_error(problems_, command.place,
                  "a command must start with the name of an action; a computed name is not supported");
        return "";
    }
    if (command.word == "call") return expression(rest, command.place).text;
    const bool is_assignment = rest.starts_with('=') || (rest.size() > 1 && rest[1] == '=');
    if (rest.empty() || is_assignment || (command.rest.front() != ' ' && command.rest.front() != '\t'))
        return command.word + with_yarn_values(command.rest, command.place);
    if (command.word == "wait_until") return "wait_until(" + expression(rest, command.place).text + ")";
    // Each run of spaces outside brackets and quotes separates two arguments.
    std::string made = command.word + "(";
    int depth = 0;
    bool is_quoted = false;
    for (const char c : with_yarn_values(rest, command.place)) {
        is_quoted = is_quoted != (c == '\'');
        if (!is_quoted) depth += c == '(' || c == '[' ? 1 : c == ')' || c == ']' ? -1 : 0;
        if (is_quoted || depth > 0 || (c != ' ' && c != '\t')) {
            made += c;
        } else if (made.back() != ',') {
            made += ',';
        }
    }
    return made + ")";
}

void YarnTranslator::add_variables(Node& vars, Node& named_rules) {
    for (auto& [name, known] : variables_) {
        if (known.formula.empty()) continue;
        const RuleText value = Parser(*this, known.formula, known.place, true).whole_expression();
        named_rules.children.push_back(text_node(name, known.place, value.text));
    }
    for (const auto& [name, known] : variables_) {
        if (!known.initial) continue;
        // With a list of its strings, a line that shows the variable is wrapped for each of them.
        const bool is_listed = known.type == RuleType::string && (!known.is_open || known.initial->text == "none");
        Node& entry = vars.children.emplace_back(
            is_listed ? list_of_names(name, known.place, known.initial->text, known.strings) : *known.initial);
        entry.key = name;
        entry.place = known.place;
    }
    // This declares each string as a name.
    vars.children.push_back(list_of_names("dialogue.strings", vars.place, "", strings_));
}

}  // namespace bestiary::baker

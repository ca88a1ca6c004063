#include "tools/debugger/rule_values.h"

#include <algorithm>

#include <fmt/format.h>

#include "language/rules/syntax.h"
#include "language/rules/vocabulary.h"
#include "model/color_text.h"
#include "sim/rules/rules.h"

namespace bestiary::tools {
namespace {

std::string number_text(double value, int decimals = 6) {
    std::string text = fmt::format("{:.{}f}", value, decimals);
    text.erase(text.find_last_not_of('0') + 1);
    return text.ends_with('.') ? text.substr(0, text.size() - 1) : text;
}

// Returns the precedence of the tree's top operator. A higher number binds more tightly.
int precedence(const Syntax& tree) {
    if (tree.kind == Syntax::Kind::conditional) return -1;
    if (tree.kind != Syntax::Kind::operation) return 7;
    if (tree.children.size() == 1) return tree.text == "not" ? 2 : 6;
    if (tree.text == "or" || tree.text == "and") return tree.text == "or" ? 0 : 1;
    return tree.text == "+" || tree.text == "-" ? 4 : tree.text.find_first_of("*/%") == 0 ? 5 : 3;
}

// Prints a syntax tree as rule text, in brackets if its precedence is below `min_precedence`.
std::string source_text(const Syntax& tree, int min_precedence = -1) {
    const std::vector<Syntax>& parts = tree.children;
    const int own = precedence(tree);
    if (own < min_precedence) return "(" + source_text(tree) + ")";
    if (tree.kind == Syntax::Kind::number) return number_text(tree.number.to_double());
    if (tree.kind == Syntax::Kind::member) return source_text(parts[0], own) + "." + source_text(parts[1]);
    if (tree.kind == Syntax::Kind::color) return tree.text;
    if (tree.kind == Syntax::Kind::index)
        return fmt::format("{}[{}]", source_text(parts[0], own), source_text(parts[1]));
    if (tree.kind == Syntax::Kind::conditional)
        return fmt::format("{} if {} else {}", source_text(parts[0], 0), source_text(parts[1], 0),
                           source_text(parts[2]));
    if (tree.kind == Syntax::Kind::word) {
        std::vector<std::string> arguments;
        for (const Syntax& part : parts) arguments.push_back(source_text(part));
        return parts.empty() ? tree.text : fmt::format("{}({})", tree.text, fmt::join(arguments, ", "));
    }
    if (parts.size() == 1) return (tree.text == "not" ? "not " : "-") + source_text(parts[0], own);
    return fmt::format("{} {} {}", source_text(parts[0], own), tree.text, source_text(parts[1], own + 1));
}

std::string short_text(const Simulation& sim, Type type, Value value) {
    return type == Type::number ? number_text(number(value).to_double(), 3) : value_text(sim, type, value);
}

std::string term_text(const Simulation& sim, const Term& term, Slot slot) {
    if (draws_random(*sim.game, term.id)) return "by chance";
    const Expr& expr = sim.game->expressions[term.id];
    const ExprId holder = expr.op == ExprOp::member         ? expr.args[0]
                          : expr.op == ExprOp::row_variable ? expr.args[1]
                                                            : no_expr;
    if (holder != no_expr && !sim.creatures.alive(to_creature(evaluate_pure(sim, holder, slot))))
        return "(no such creature)";
    const Value value = evaluate_pure(sim, term.id, slot);
    if (expr.op == ExprOp::lost && value == long_ago.in_seconds().raw) return "for ever";
    return short_text(sim, term.type, value);
}

void add_once(std::vector<std::string>& items, std::string item) {
    if (std::ranges::count(items, item) == 0) items.push_back(std::move(item));
}

// Collects the variables and words that a named rule reads. They are found in its compiled form, because the compiler
// records terms only for the text of the rule that uses it.
class InputSearch {
public:
    InputSearch(const Simulation& sim, Slot asker) : sim_(sim), asker_(asker) {}

    std::string text_for(ExprId id) {
        search(id, asker_);
        return fmt::format("{}", fmt::join(found_, ", "));
    }

private:
    Value value_of(ExprId id, Slot self) const {
        return evaluate(const_cast<Simulation&>(sim_), id, Lane{self, asker_, 0, 0, 0});
    }

    void add(Slot self, std::string_view name, Type type, Value value) {
        const std::string whose = self == game_slot ? "game" : self == level_slot ? "level" : sim_.kind_of(self).name;
        add_once(found_,
                 fmt::format("{}{} = {}", self == asker_ ? "" : whose + ".", name, short_text(sim_, type, value)));
    }

    void add_variable(Slot self, VariableId id) {
        const Variable& variable = sim_.game->variables[static_cast<std::size_t>(id)];
        add(self, variable.name, variable.type, sim_.read(self, id));
    }

    void search(ExprId id, Slot self) {
        constexpr std::size_t max_shown = 8;
        const Expr& expr = sim_.game->expressions[id];
        if (id == no_expr || found_.size() == max_shown) return;
        const auto variable = static_cast<VariableId>(expr.constant);
        if (expr.op == ExprOp::variable) return add_variable(self, variable);
        if (expr.op == ExprOp::member) {
            const CreatureId holder = to_creature(value_of(expr.args[0], self));
            return sim_.creatures.alive(holder) ? search(expr.args[1], holder.slot) : search(expr.args[0], self);
        }
        if (expr.op == ExprOp::row_variable) {
            const CreatureId holder =
                expr.args[1] == no_expr ? sim_.creatures.id(self) : to_creature(value_of(expr.args[1], self));
            const Value row = value_of(expr.args[0], self);
            if (!sim_.creatures.alive(holder) || row == not_found) return search(expr.args[0], self);
            return add_variable(holder.slot, variable + static_cast<std::size_t>(row));
        }
        if (expr.op == ExprOp::constant || is_row_selector(expr.op)) return;
        const auto word = std::ranges::find(expression_words(), expr.op, &Word<ExprOp>::id);
        const bool has_arguments = expr.args[0] != no_expr;
        if (word != expression_words().end() && word->result <= Type::color &&
            (!has_arguments || (word->properties & same_for_all) == 0))
            return add(self, fmt::format("{}{}", word->name, has_arguments ? "(...)" : ""), word->result,
                       value_of(id, self));
        // The compiler turns `a > b` into `b < a`, but numbers the operands in the order in which they are written.
        Arguments operands = expr.args;
        std::ranges::sort(operands);
        for (const ExprId operand : operands) search(operand, self);
    }

    const Simulation& sim_;
    Slot asker_;
    std::vector<std::string> found_;
};

const Node& file_of(const Simulation& sim, Slot slot) {
    const Package& package = sim.game->package;
    if (is_director(slot)) return slot == game_slot ? package.game : sim.level().definition;
    return package.creatures[static_cast<std::size_t>(sim.creatures.kind[slot]) - 1];
}

// Returns the entry of `define` that a word stands for in this creature's rules, or null. A variable takes priority,
// then the creature's own entry, and then the game's.
const Node* named_rule_of(const Simulation& sim, const Syntax& word, Slot slot) {
    if (word.kind != Syntax::Kind::word) return nullptr;
    const std::vector<Variable>& variables = sim.game->variables;
    const auto index =
        static_cast<std::size_t>(std::ranges::find(variables, word.text, &Variable::name) - variables.begin());
    if (is_bare_word(word) && index < variables.size() && sim.kind_of(slot).variables[index].declared) return nullptr;
    for (const Slot owner : {slot, game_slot}) {
        const Node* define = file_of(sim, owner).find("define");
        for (std::size_t i = define != nullptr ? define->children.size() : 0; i-- > 0;) {
            const Node& entry = define->children[i];
            if (entry.key.substr(0, entry.key.find_first_of("( ")) == word.text) return &entry;
        }
    }
    return nullptr;
}

// Returns the compiled form of a part of a rule, or null if that part has no value alone.
const Term* term_of(const Game& game, const Node& source, const Syntax& tree) {
    const auto term = std::ranges::find_if(game.terms, [&](const Term& one) {
        return one.source == &source && one.offset == tree.offset && one.height == tree.height;
    });
    return term != game.terms.end() && !depends_on_it(game, term->id) ? &*term : nullptr;
}

// Returns the creature that a member access such as `target.healthy` is about, if that can be told.
std::optional<Slot> subject_of(const Simulation& sim, const Node& source, const Syntax& member, Slot slot) {
    const Term* term = term_of(*sim.game, source, member.children[0]);
    if (term == nullptr || term->type != Type::creature || draws_random(*sim.game, term->id)) return std::nullopt;
    const CreatureId subject = to_creature(evaluate_pure(sim, term->id, slot));
    return sim.creatures.alive(subject) ? std::optional(subject.slot) : std::nullopt;
}

bool is_named_rule(const Simulation& sim, const Node& source, const Syntax& tree, Slot slot) {
    if (tree.kind != Syntax::Kind::member) return named_rule_of(sim, tree, slot) != nullptr;
    const std::optional<Slot> subject = subject_of(sim, source, tree, slot);
    return subject && named_rule_of(sim, tree.children[1], *subject) != nullptr;
}

// Walks a syntax tree, and collects "term = value" for each term that is not a literal.
void collect_terms(const Simulation& sim, const Node& source, const Syntax& tree, Slot slot,
                   std::vector<std::string>& found) {
    if (const Term* term = term_of(*sim.game, source, tree)) {
        const Expr& expr = sim.game->expressions[term->id];
        const bool is_named = is_named_rule(sim, source, tree, slot);
        const bool is_cell = tree.kind == Syntax::Kind::member && term->type != Type::name;
        if ((expr.op == ExprOp::constant && !is_named && !is_cell) || term->type > Type::color) return;
        const std::string inputs =
            is_named && !draws_random(*sim.game, term->id) ? InputSearch(sim, slot).text_for(term->id) : "";
        add_once(found, fmt::format("{} = {}{}", source_text(tree), term_text(sim, *term, slot),
                                    inputs.empty() ? "" : " (" + inputs + ")"));
        // The terms inside a selector or after a dot belong to other creatures, so they have no value for this one. The
        // row before a dot is worth showing, though.
        if (tree.kind == Syntax::Kind::member && expr.op == ExprOp::look_up)
            collect_terms(sim, source, tree.children[0], slot, found);
        if (is_selector(expr.op) || is_row_selector(expr.op) || tree.kind == Syntax::Kind::member) return;
    }
    // The same goes for a member access that has no value alone, such as the `hero.bag` of `hero.bag[potion]`.
    if (tree.kind == Syntax::Kind::member) return;
    for (const Syntax& part : tree.children) collect_terms(sim, source, part, slot, found);
}

// Collects the named rules that a text uses, and those that they use.
class NamedRuleSearch {
public:
    explicit NamedRuleSearch(const Simulation& sim) : sim_(sim) {}

    void search_text(const Node& source, Slot slot) {
        for (const Node& item : source.children) search_text(item, slot);
        if (source.type != Node::Type::text) return;
        Problems none;
        if (const std::optional<Syntax> value = parse_expression(source, none)) return search(source, *value, slot);
        const std::optional<RuleSyntax> rule = parse_rule(source, none);
        if (!rule) return;
        for (const Syntax& part : rule->parts) search(source, part, slot);
        if (rule->condition) search(source, *rule->condition, slot);
    }

    std::vector<const Node*> found;

private:
    void search(const Node& source, const Syntax& tree, Slot slot) {
        if (tree.kind == Syntax::Kind::member) {
            search(source, tree.children[0], slot);
            if (const std::optional<Slot> subject = subject_of(sim_, source, tree, slot))
                add(tree.children[1], *subject);
            return;
        }
        add(tree, slot);
        for (const Syntax& part : tree.children) search(source, part, slot);
    }

    void add(const Syntax& word, Slot slot) {
        constexpr std::size_t max_shown = 12;
        const Node* entry = named_rule_of(sim_, word, slot);
        if (entry == nullptr || found.size() == max_shown || std::ranges::count(found, entry) > 0) return;
        found.push_back(entry);
        search_text(*entry, slot);
    }

    const Simulation& sim_;
};

}  // namespace

std::string value_text(const Simulation& sim, Type type, Value value) {
    if (type == Type::flag) return value != 0 ? "true" : "false";
    if (type == Type::creature) return creature_label(sim, to_creature(value));
    if (type == Type::name) return value == no_name ? "none" : sim.game->named(value).text;
    if (type == Type::color) return value == none_of(type) ? "none" : std::string(color_text(value));
    if (type != Type::point) return number_text(number(value).to_double());
    if (value == no_point) return "none";
    return fmt::format("({}, {})", number_text(to_point(value).x.to_double(), 1),
                       number_text(to_point(value).y.to_double(), 1));
}

bool draws_random(const Game& game, ExprId expression) {
    if (expression == no_expr) return false;
    const Expr& expr = game.expressions[expression];
    return (expr.op != ExprOp::extension && (properties_of(expr.op) & draws) != 0) ||
           std::ranges::any_of(expr.args, [&](ExprId argument) { return draws_random(game, argument); });
}

bool depends_on_it(const Game& game, ExprId expression) {
    const Expr& expr = game.expressions[expression];
    if (expression == no_expr || is_selector(expr.op) || is_row_selector(expr.op)) return false;
    return expr.op == ExprOp::it ||
           std::ranges::any_of(expr.args, [&](ExprId part) { return depends_on_it(game, part); });
}

std::optional<bool> holds_now(const Simulation& sim, ExprId condition, Slot slot) {
    if (draws_random(*sim.game, condition)) return std::nullopt;
    return condition == no_expr || evaluate_pure(sim, condition, slot) != 0;
}

std::string rule_values(const Simulation& sim, const Node& rule, Slot slot) {
    Problems none;
    const std::optional<RuleSyntax> syntax = parse_rule(rule, none);
    if (!syntax) return "";
    std::vector<std::string> found;
    for (const Syntax& part : syntax->parts) {
        const bool is_action =
            part.kind == Syntax::Kind::operation || (part.kind == Syntax::Kind::word && !is_bare_word(part));
        if (!is_action || part.text == "wait_until") collect_terms(sim, rule, part, slot, found);
    }
    if (syntax->condition) collect_terms(sim, rule, *syntax->condition, slot, found);
    return fmt::format("{}", fmt::join(found, ", "));
}

std::vector<ConditionPart> condition_parts(const Game& game, const Node& rule, ExprId condition) {
    Problems none;
    const std::optional<RuleSyntax> syntax = parse_rule(rule, none);
    std::vector<ConditionPart> parts;
    std::vector<std::pair<const Syntax*, ExprId>> waiting;
    if (syntax && syntax->condition && condition != no_expr) waiting.emplace_back(&*syntax->condition, condition);
    while (!waiting.empty()) {
        const auto [tree, id] = waiting.back();
        const Expr& expr = game.expressions[id];
        waiting.pop_back();
        if (tree->kind == Syntax::Kind::operation && tree->text == "and" && expr.op == ExprOp::logical_and)
            waiting.insert(waiting.end(), {{&tree->children[1], expr.args[1]}, {&tree->children[0], expr.args[0]}});
        else
            parts.push_back({source_text(*tree), id});
    }
    return parts;
}

std::string expression_values(const Simulation& sim, const Node& expression, Slot slot) {
    Problems none;
    const std::optional<Syntax> tree = parse_expression(expression, none);
    std::vector<std::string> found;
    if (tree) collect_terms(sim, expression, *tree, slot, found);
    return fmt::format("{}", fmt::join(found, ", "));
}

std::vector<const Node*> named_rules_in(const Simulation& sim, const Node& rule, Slot slot) {
    NamedRuleSearch search(sim);
    search.search_text(rule, slot);
    return std::move(search.found);
}

std::string cells_text(const Simulation& sim, const Table& table, Value row) {
    std::vector<std::string> cells;
    for (const Column& column : table.columns) {
        const Value cell = sim.game->lookups[column.cells](row);
        if (cell != none_of(column.type) || column.type == Type::number)
            cells.push_back(fmt::format("{} = {}", column.name, value_text(sim, column.type, cell)));
    }
    return fmt::format("{}", fmt::join(cells, ", "));
}

}  // namespace bestiary::tools

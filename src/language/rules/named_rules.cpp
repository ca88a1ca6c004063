#include "language/rules/named_rules.h"

#include <algorithm>

#include "language/names.h"
#include "language/problems.h"
#include "language/rules/vocabulary.h"

namespace bestiary::language {
namespace {

// Parses a key such as "heal(amount)".
std::optional<NamedRule> read_heading(const Located& key, Problems& problems) {
    Problems ignored;
    const std::optional<Syntax> tree = parse_expression({.text = key.text}, ignored);
    bool is_valid = tree && tree->kind == Syntax::Kind::word;
    NamedRule rule{.name = {is_valid ? tree->text : "", key.place}};
    for (std::size_t i = 0; is_valid && i < tree->children.size(); ++i) {
        const Syntax& parameter = tree->children[i];
        is_valid = is_bare_word(parameter) && parameter.label.empty() && !position_in(rule.parameters, parameter.text);
        rule.parameters.push_back(parameter.text);
    }
    if (is_valid) return rule;
    return add_error(problems, key.place,
                     R"x("{:.60}" cannot name a rule; write a name, or a name with parameters such as "heal(amount)")x",
                     key.text);
}

// A text can be a value or a rule. If it is neither, the error is that of the parser which got further.
bool has_valid_syntax(const Node& source, bool may_be_value, Problems& problems) {
    Problems as_rule, as_value;
    if (source.type != Node::Type::text || parse_rule(source, as_rule)) return true;
    if (may_be_value && parse_expression(source, as_value)) return true;
    const bool is_value = may_be_value && as_value.front().place.column > as_rule.front().place.column;
    problems.push_back(is_value ? as_value.front() : as_rule.front());
    return false;
}

bool has_random_word(const Syntax& tree) {
    const Word<ExprOp>* word = tree.kind == Syntax::Kind::word ? find_word(expression_words(), tree.text) : nullptr;
    return (word != nullptr && (word->properties & draws) != 0 &&
            (!tree.children.empty() || !word->needs_arguments())) ||
           std::any_of(tree.children.begin(), tree.children.end(), has_random_word);
}

}  // namespace

bool NamedRule::has_text_of(const NamedRule& other) const {
    const auto is_same = [](const Node* a, const Node* b) {
        return a->text == b->text && a->number == b->number && a->flag == b->flag;
    };
    return parameters == other.parameters &&
           std::equal(sources.begin(), sources.end(), other.sources.begin(), other.sources.end(), is_same);
}

NamedRules read_named_rules(const std::vector<Named<Rules>>& entries, Problems& problems) {
    NamedRules rules;
    for (const auto& [key, sources] : entries) {
        std::optional<NamedRule> rule = read_heading(key, problems);
        if (!rule) continue;
        rule->sources = sources;
        for (const Node*& source : rule->sources) {
            // A broken text is replaced by this marker, so that its uses report nothing more.
            static const Node broken{.type = Node::Type::table};
            if (!has_valid_syntax(*source, sources.size() == 1, problems)) source = &broken;
        }
        // A creature's own entry comes after an inherited one, and replaces it even if the parameters differ.
        const std::string name = rule->name.text;
        if (const auto old = rules.find(name); old != rules.end() && old->second.name.place.file == key.place.file) {
            add_error(problems, key.place,
                      R"("{}" is defined at line {} too, and a name can have only one list of parameters; rename one)",
                      name, old->second.name.place.line);
        }
        rules[name] = std::move(*rule);
    }
    return rules;
}

std::optional<Syntax> parse_named_value(const NamedRule& rule) {
    if (rule.sources.size() != 1) return std::nullopt;
    const Node& source = *rule.sources.front();
    if (source.type == Node::Type::number) return Syntax{.number = source.number};
    if (source.type == Node::Type::flag)
        return Syntax{.kind = Syntax::Kind::word, .text = source.flag ? "true" : "false"};
    Problems ignored;
    return parse_expression(source, ignored);
}

Substitution::Substitution(const Expansion& expansion, std::vector<Syntax> arguments, std::int64_t& budget)
    : expansion_(expansion), arguments_(std::move(arguments)), uses_(arguments_.size()), budget_(budget) {}

const Syntax* Substitution::repeated_random_argument() const {
    for (std::size_t i = 0; i < arguments_.size(); ++i) {
        if (uses_[i] > 1 && has_random_word(arguments_[i])) return &arguments_[i];
    }
    return nullptr;
}

Syntax Substitution::copy(const Syntax& tree, bool is_definition, int depth) {
    if (depth > max_tree_height) budget_ = 0;
    if (--budget_ < 0) return {};
    if (is_definition && is_bare_word(tree) && !tree.is_quoted) {
        if (const std::optional<std::size_t> index = position_in(expansion_.rule->parameters, tree.text)) {
            ++uses_[*index];
            Syntax argument = copy(arguments_[*index], false, depth);
            argument.label = tree.label;
            return argument;
        }
    }
    Syntax made{tree.kind,   tree.text, tree.number,    tree.label, tree.offset,
                tree.height, {},        tree.is_quoted, tree.owner};
    made.from = is_definition ? &expansion_ : tree.from;
    for (const Syntax& child : tree.children) {
        // The name after a dot is that of another creature's variable, even if a parameter has the same name.
        if (tree.kind == Syntax::Kind::member && !made.children.empty() && is_bare_word(child)) {
            made.children.push_back(child);
            if (is_definition) made.children.back().from = &expansion_;
        } else {
            made.children.push_back(copy(child, is_definition, depth + 1));
        }
    }
    return made;
}

}  // namespace bestiary::language

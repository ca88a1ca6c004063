// A recursive-descent parser for the grammar that syntax.h gives.
#include "language/rules/syntax.h"

#include <algorithm>
#include <initializer_list>

#include <fmt/core.h>

#include "language/keys/keys.h"
#include "language/problems.h"

namespace bestiary::language {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || (c & 0x80) != 0; }
bool is_keyword(std::string_view word) { return word == "if" || word == "and" || word == "or" || word == "not"; }
// A prefix and the name after its dot form a single name, such as `body.speed`.
bool is_prefix(std::string_view word) { return word == "body" || word == "senses" || word == "event"; }

struct Token {
    enum class Kind { end, number, color, name, quoted, sign };
    Kind kind = Kind::end;
    std::string_view text;
    int offset = 0;
};

using Signs = std::initializer_list<std::string_view>;

// After the first error, the parser behaves as if the text had ended, so every loop stops.
class Parser {
public:
    Parser(const Node& source, Problems& problems) : source_(source), text_(source.text), problems_(problems) {
        advance();
    }

    std::optional<RuleSyntax> rule() {
        RuleSyntax rule;
        do {
            rule.parts.push_back(part());
        } while (accept(";"));
        if (accept("if")) rule.condition = expression();
        return finish() ? std::optional(std::move(rule)) : std::nullopt;
    }

    std::optional<Syntax> whole_expression() {
        Syntax tree = expression();
        return finish() ? std::optional(std::move(tree)) : std::nullopt;
    }

private:
    // Reads the token that starts at or after `at`, and moves `at` past it.
    Token scan(std::size_t& at) const {
        while (at < text_.size() && static_cast<unsigned char>(text_[at]) <= ' ') ++at;
        const std::size_t start = at;
        const auto token = [&](Token::Kind kind) {
            return Token{kind, text_.substr(start, at - start), static_cast<int>(start)};
        };
        const auto letter_at = [&](std::size_t index) { return index < text_.size() ? text_[index] : '\0'; };
        const char first = letter_at(at);
        if (at == text_.size()) return token(Token::Kind::end);
        if (is_digit(first) || (first == '.' && is_digit(letter_at(at + 1)))) {
            while (is_digit(letter_at(at)) || is_letter(letter_at(at)) || letter_at(at) == '.') ++at;
            return token(Token::Kind::number);
        }
        if (is_letter(first)) {
            while (is_letter(letter_at(at)) || is_digit(letter_at(at))) ++at;
            return token(is_keyword(text_.substr(start, at - start)) ? Token::Kind::sign : Token::Kind::name);
        }
        if (first == '#') {
            for (++at; is_letter(letter_at(at)) || is_digit(letter_at(at));) ++at;
            return token(Token::Kind::color);
        }
        if (std::size_t close = first == '\'' ? text_.find('\'', at + 1) : text_.npos; close != text_.npos) {
            while (letter_at(close + 1) == '\'' && text_.find('\'', close + 2) != text_.npos)
                close = text_.find('\'', close + 2);
            at = close + 1;
            return {Token::Kind::quoted, text_.substr(start + 1, close - start - 1), static_cast<int>(start)};
        }
        const bool with_equals = letter_at(at + 1) == '=' && std::string_view("=!<>+-*/").find(first) != text_.npos;
        at += with_equals ? 2 : 1;
        return token(Token::Kind::sign);
    }

    Token advance() {
        const Token taken = token_;
        if (!failed_) token_ = scan(at_);
        return taken;
    }

    bool at_sign(Signs signs) const {
        return token_.kind == Token::Kind::sign && std::find(signs.begin(), signs.end(), token_.text) != signs.end();
    }

    bool accept(std::string_view sign) {
        if (!at_sign({sign})) return false;
        advance();
        return true;
    }

    void fail(int offset, DeveloperText message) {
        if (!failed_) report_at(problems_, source_, offset, std::move(message));
        failed_ = true;
        token_ = {};
    }

    void unexpected(std::string_view wanted) {
        const std::string_view found = token_.text;
        const char* fix =
            found == "="    ? R"(; to compare, write "==")"
            : found == "&"  ? R"(; write "and")"
            : found == "|"  ? R"(; write "or")"
            : found == "!"  ? R"(; write "not")"
            : found == "\"" ? "; write a name bare, or in single quotes"
            : found == "if"
                ? R"(; a rule has one "if", at its end; join conditions with "and", or write a value as "A if CONDITION else B")"
            : found == "[" ? "; a rule has no lists, so write a point as point(x, y), and for a creature with traits, "
                             "make a file in creatures/ with like = [BASE, TRAIT]"
            : found == "," ? R"(; put ";" between actions)"
            : found == ";" ? R"(; "if" comes last, and governs every action before it)"
            : found == "else"
                ? R"x(; "else" chooses only between values, as in "go(a if CONDITION else b)"; for actions, add a second rule with the opposite condition)x"
            : token_.kind == Token::Kind::end ? "; finish it"
                                              : "; add what is missing before it, or take it out";
        fail(token_.offset, token_.kind == Token::Kind::end
                                ? developer_text("expected {}, but the rule ends{}", wanted, fix)
                                : developer_text("expected {}, but found \"{:.40}\"{}", wanted, found, fix));
    }

    bool finish() {
        if (token_.kind != Token::Kind::end) unexpected(R"("if", an operator or the end of the rule)");
        return !failed_;
    }

    // Adds a child to a node, and enforces the limit on the tree's height.
    void adopt(Syntax& parent, Syntax child) {
        parent.height = std::max(parent.height, child.height + 1);
        if (parent.height > max_tree_height) {
            fail(parent.offset,
                 developer_text("this rule has more than {} operators in a row; split it", max_tree_height));
        }
        parent.children.push_back(std::move(child));
    }

    static Syntax operation(const Token& sign) {
        return {.kind = Syntax::Kind::operation, .text = std::string(sign.text), .offset = sign.offset};
    }

    // Parses the operator that follows `left`, and then its right operand.
    Syntax binary(Syntax left, Syntax (Parser::*right)()) {
        Syntax tree = operation(advance());
        adopt(tree, std::move(left));
        adopt(tree, (this->*right)());
        return tree;
    }

    // Parses operands that are joined by any of these left-associative operators.
    Syntax chain(Signs signs, Syntax (Parser::*operand)()) {
        Syntax left = (this->*operand)();
        while (at_sign(signs)) left = binary(std::move(left), operand);
        return left;
    }

    // Parses a nested part, and enforces the limit on nesting.
    Syntax deeper(Syntax (Parser::*parse)()) {
        if (++depth_ > limits::nesting) {
            fail(token_.offset,
                 developer_text("this rule is nested deeper than the limit of {}; split it", limits::nesting));
        }
        Syntax tree = failed_ ? Syntax{} : (this->*parse)();
        --depth_;
        return tree;
    }

    // Parses a unary operator followed by `again`, or `otherwise` if the operator is not there.
    Syntax prefixed(std::string_view sign, Syntax (Parser::*again)(), Syntax (Parser::*otherwise)()) {
        if (!at_sign({sign})) return (this->*otherwise)();
        Syntax tree = operation(advance());
        adopt(tree, deeper(again));
        return tree;
    }

    // Tells whether the "if" that is the current token has an "else".
    bool has_else() const {
        int depth = 0;
        for (std::size_t ahead = at_; depth >= 0;) {
            const Token token = scan(ahead);
            if (token.kind == Token::Kind::end) break;
            if (token.kind == Token::Kind::name && token.text == "else" && depth == 0) return true;
            if (token.kind != Token::Kind::sign) continue;
            if (depth == 0 && (token.text == "if" || token.text == ";" || token.text == ",")) break;
            depth += token.text == "(" || token.text == "[" ? 1 : token.text == ")" || token.text == "]" ? -1 : 0;
        }
        return false;
    }

    Syntax expression() {
        Syntax value = disjunction();
        if (!at_sign({"if"}) || !has_else()) return value;
        Syntax tree{.kind = Syntax::Kind::conditional, .offset = advance().offset};
        adopt(tree, std::move(value));
        adopt(tree, disjunction());
        if (token_.text != "else") unexpected("\"else\"");
        advance();
        adopt(tree, deeper(&Parser::expression));
        return tree;
    }

    Syntax disjunction() { return chain({"or"}, &Parser::conjunction); }
    Syntax conjunction() { return chain({"and"}, &Parser::denial); }
    Syntax denial() { return prefixed("not", &Parser::denial, &Parser::comparison); }
    Syntax comparison() { return chain({"==", "!=", "<", "<=", ">", ">="}, &Parser::sum); }
    Syntax sum() { return chain({"+", "-"}, &Parser::product); }
    Syntax product() { return chain({"*", "/", "%"}, &Parser::negative); }
    Syntax negative() { return prefixed("-", &Parser::negative, &Parser::postfix); }

    Syntax part() {
        if (at_sign({"if"})) fail(token_.offset, R"(the action comes first; write "ACTION if CONDITION")");
        Syntax left = postfix();
        if (!at_sign({"=", "+=", "-=", "*=", "/="})) return left;
        return binary(std::move(left), &Parser::expression);
    }

    Syntax postfix() {
        Syntax tree;
        if (token_.kind == Token::Kind::number) {
            tree = number();
        } else if (token_.kind == Token::Kind::color) {
            tree = color();
        } else if (accept("(")) {
            tree = deeper(&Parser::expression);
            if (!accept(")")) unexpected("\")\"");
        } else {
            tree = word();
        }
        while (at_sign({".", "["})) {
            const bool is_index = advance().text == "[";
            Syntax part{.kind = is_index ? Syntax::Kind::index : Syntax::Kind::member, .offset = tree.offset};
            adopt(part, std::move(tree));
            adopt(part, is_index ? deeper(&Parser::expression) : word());
            if (is_index && !accept("]")) unexpected("\"]\"");
            tree = std::move(part);
        }
        return tree;
    }

    Syntax color() {
        const Token hex = advance();
        Problems ignored;
        const std::optional<Color> value =
            form::color().read({.type = Node::Type::text, .text = std::string(hex.text)}, ignored);
        if (!value) {
            fail(hex.offset, developer_text("\"{:.40}\" is not a colour; write #rrggbb or #rrggbbaa, and put a comment "
                                            "outside the rule's quotes",
                                            hex.text));
        }
        return {.kind = Syntax::Kind::color,
                .text = std::string(hex.text),
                .number = Number::from_raw(to_value(value.value_or(Color{}))),
                .offset = hex.offset};
    }

    Syntax number() {
        const Token digits = advance();
        Syntax tree{.offset = digits.offset};
        Number scale = 1;
        bool after_point = false;
        for (const char c : digits.text) {
            if (c == '.' && !after_point) {
                after_point = true;
            } else if (!is_digit(c)) {
                fail(digits.offset, developer_text("\"{:.40}\" is not a number; write it with no unit", digits.text));
            } else if (after_point) {
                scale = scale / 10;
                tree.number = tree.number + scale * (c - '0');
            } else {
                tree.number = tree.number * 10 + (c - '0');
            }
        }
        if (tree.number > Number(limits::number))
            fail(digits.offset, "this is beyond the largest number, 9e12; use a smaller one");
        return tree;
    }

    bool at_name() const { return token_.kind == Token::Kind::name || token_.kind == Token::Kind::quoted; }

    std::string name() {
        if (!at_name()) unexpected("a name or a number");
        const std::string_view written = advance().text;
        std::string text;
        for (std::size_t at = 0; at < written.size(); at += written[at] == '\'' ? 2 : 1) text += written[at];
        return text;
    }

    Syntax word() {
        Syntax tree{
            .kind = Syntax::Kind::word, .offset = token_.offset, .is_quoted = token_.kind == Token::Kind::quoted};
        tree.text = name();
        if (is_prefix(tree.text) && accept(".")) tree.text += "." + name();
        if (!accept("(") || accept(")")) return tree;
        do {
            adopt(tree, argument());
        } while (accept(","));
        if (!accept(")")) unexpected("\",\" or \")\"");
        return tree;
    }

    Syntax argument() {
        std::string label;
        // Look ahead for the `=` of a named argument, whose name may have a prefix, as in `body.speed = 10`.
        std::size_t ahead = at_;
        if ((is_prefix(token_.text) || token_.text == "light") && scan(ahead).text == ".") scan(ahead);
        if (at_name() && scan(ahead).text == "=") {
            label = name();
            if (accept(".")) label += "." + name();
            advance();
        }
        Syntax tree = deeper(&Parser::expression);
        tree.label = std::move(label);
        return tree;
    }

    const Node& source_;
    std::string_view text_;
    Problems& problems_;
    std::size_t at_ = 0;
    Token token_;
    int depth_ = 0;
    bool failed_ = false;
};

}  // namespace

std::optional<RuleSyntax> parse_rule(const Node& source, Problems& problems) { return Parser(source, problems).rule(); }

std::optional<Syntax> parse_expression(const Node& source, Problems& problems) {
    return Parser(source, problems).whole_expression();
}

Place place_at(const Node& source, int offset) {
    Place place = source.place;
    const auto starts_letter = [](char byte) { return (byte & 0xc0) != 0x80; };
    const auto letters = std::count_if(source.text.begin(), source.text.begin() + offset, starts_letter);
    if (place.column > 0) place.column += static_cast<int>(letters);
    return place;
}

void report_at(Problems& problems, const Node& source, int offset, DeveloperText message) {
    add_problem(problems, place_at(source, offset), std::move(message));
}

bool is_plain_name(std::string_view name) {
    return !name.empty() && is_letter(name.front()) && !is_keyword(name) &&
           std::all_of(name.begin(), name.end(), [](char c) { return is_letter(c) || is_digit(c); });
}

}  // namespace bestiary::language

#include "tools/editor/text/rule_tokens.h"

#include "language/rules/syntax.h"

namespace bestiary::tools::text_help {
namespace {

bool is_numeral(char letter) { return letter >= '0' && letter <= '9'; }

bool is_in_name(char letter) {
    const int lower = letter | 0x20;
    return (lower >= 'a' && lower <= 'z') || is_numeral(letter) || letter == '_' || (letter & 0x80) != 0;
}

bool is_rule_keyword(std::string_view word, StringUse use) {
    const bool is_of_assertion = word == "always" || word == "never" || word == "finally" || word == "within";
    return !is_plain_name(word) || word == "else" || (use == StringUse::assertion && is_of_assertion);
}

// Returns the token with which a text begins.
RuleToken first_token(std::string_view text, StringUse use) {
    using enum RuleToken::Kind;
    const char first = text[0];
    if (first == '\'') return {quoted, text.substr(0, std::min(text.find('\'', 1), text.size() - 1) + 1)};
    if (!is_in_name(first) && first != '#') {
        const bool has_equals =
            text.substr(1).starts_with('=') && std::string_view("=!<>+-*/").find(first) != text.npos;
        return {sign, text.substr(0, has_equals || first == '\\' ? 2 : 1)};
    }
    std::size_t end = 1;
    while (end < text.size() && (is_in_name(text[end]) || (is_numeral(first) && text[end] == '.'))) ++end;
    const std::string_view word = text.substr(0, end);
    return {is_numeral(first) || first == '#' ? number : is_rule_keyword(word, use) ? keyword : name, word};
}

}  // namespace

RuleTokens tokens_of(const TomlPiece& string, StringUse use) {
    RuleTokens tokens;
    const std::string_view text = string.text;
    bool in_prose = use == StringUse::placeholders;
    for (std::size_t at = 0; at < text.size();) {
        if (in_prose && text.substr(at).starts_with("{{")) {
            at += 2;
        } else if (in_prose ? text[at] != '{' : static_cast<unsigned char>(text[at]) <= ' ') {
            ++at;
        } else {
            RuleToken& token = tokens.emplace_back(first_token(text.substr(at), use));
            token.from = string.from + at;
            at += token.text.size();
            // After a colon, a placeholder has the forms of a plural, or a format.
            in_prose = use == StringUse::placeholders && (token.text == "}" || token.text == ":");
        }
    }
    return tokens;
}

}  // namespace bestiary::tools::text_help

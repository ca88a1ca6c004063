#include "tools/editor/text/text_help.h"

#include "language/names.h"
#include "language/rules/vocabulary.h"
#include "tools/editor/text/key_suggestions.h"
#include "tools/editor/text/rule_suggestions.h"

namespace bestiary::tools::text_help {
namespace {

constexpr std::string_view inherited_items = "...";

// Tells whether a string is one that its key's description gives, such as "one-way", and so is no expression.
bool is_constant_of(const KeySlot& slot, std::string_view text) {
    return slot.key != nullptr && slot.key->form.find('"' + std::string(text) + '"') != text.npos;
}

// Returns all that could stand in place of the key, value or word that has the byte at this offset.
Completion alternatives_at(const EditedText& edited, std::string_view text, std::size_t offset, bool is_being_typed) {
    const TomlOutline outline = outline_of(text);
    const TomlPiece* piece = piece_at(outline, offset);
    if (piece == nullptr) return {};
    const GameNames names(edited.source, edited.baked, edited.path, outline, is_being_typed ? piece : nullptr);
    const KeyPath path = path_to(*piece, outline);
    if (piece->is_key) return {piece->from, piece->to(), suggest_keys(path, piece->in_header, names)};
    const KeySlot slot = slot_at(names.role(), path);
    Completion whole{piece->from, piece->to(), suggest_values(slot, piece->is_quoted, names)};
    if (piece->text == inherited_items)
        suggest(whole.suggestions, inherited_items, "keyword", {}, "Stands for the items that this list inherits.");
    if (!piece->is_quoted || !has_rule_words(slot.use) || piece->text.starts_with("..") ||
        is_constant_of(slot, piece->text))
        return whole;

    const RuleTokens tokens = tokens_of(*piece, slot.use);
    const auto token = std::ranges::partition_point(tokens, [&](const RuleToken& one) { return one.to() <= offset; });
    if (token == tokens.end() || token->from > offset || token->kind > RuleToken::Kind::keyword) return {};
    Completion word{token->from, token->to(), suggest_in_rule({tokens.begin(), token}, path, slot.use, names)};
    if (token == tokens.begin()) {
        for (Suggestion& value : whole.suggestions) word.suggestions.push_back(std::move(value));
    }
    return word;
}

// Returns the style of a token, given the one after it.
std::string_view style_of(const RuleToken& token, const RuleToken* next, StringUse use) {
    switch (token.kind) {
        case RuleToken::Kind::keyword: return "keyword";
        case RuleToken::Kind::number: return "number";
        case RuleToken::Kind::quoted: return {};
        case RuleToken::Kind::sign: return "plain";
        case RuleToken::Kind::name: break;
    }
    const std::string_view after = next != nullptr ? next->text : ";";
    const bool can_act = use == StringUse::rule || use == StringUse::named_rule;
    const bool is_action =
        can_act && (after == ";" || after == "if") && find_word(action_words(), token.text) != nullptr;
    return after == "(" || is_action ? "call" : "plain";
}

}  // namespace

Completion complete(const EditedText& edited, std::size_t cursor) {
    // With a letter at the cursor, there is a key, a value or a word there even if none has been begun.
    const std::string text = std::string(edited.text).insert(cursor, "_");
    Completion found = alternatives_at(edited, text, cursor, true);
    if (found.suggestions.empty()) return {cursor, cursor};
    const std::size_t next = text.find_first_not_of(" \t", found.to);
    const bool is_followed = next != text.npos && std::string_view("=.(").find(text[next]) != text.npos;
    Completion distinct{found.from, cursor};
    Names seen;
    for (Suggestion& one : found.suggestions) {
        if (one.label.empty() || seen.find(one.label)) continue;
        seen.add(one.label);
        if (is_followed && one.before.empty()) one.after = one.closing = "";
        distinct.suggestions.push_back(std::move(one));
    }
    return distinct;
}

Completion explain(const EditedText& edited, std::size_t offset) {
    Completion found = alternatives_at(edited, edited.text, offset, false);
    const std::string word = lower_case(std::string_view(edited.text).substr(found.from, found.to - found.from));
    for (Suggestion& one : found.suggestions) {
        if (lower_case(one.label) != word) continue;
        Completion only{found.from, found.to};
        only.suggestions.push_back(std::move(one));
        return only;
    }
    return {};
}

std::vector<ColouredRange> colour_rules(const EditedText& edited, std::size_t from, std::size_t to) {
    std::vector<ColouredRange> ranges;
    const TomlOutline outline = outline_of(edited.text);
    for (const TomlPiece& piece : outline) {
        if (piece.is_key || !piece.is_quoted || piece.to() < from || piece.from > to) continue;
        const KeySlot slot = slot_at(role_of(edited.path), path_to(piece, outline));
        const StringUse use = slot.use;
        if (!has_rule_words(use) || piece.text == inherited_items || is_constant_of(slot, piece.text)) continue;
        const RuleTokens tokens = tokens_of(piece, use);
        for (const RuleToken& token : tokens) {
            const std::string_view style = style_of(token, &token != &tokens.back() ? &token + 1 : nullptr, use);
            if (!style.empty()) ranges.push_back({token.from, token.to(), style});
        }
    }
    return ranges;
}

}  // namespace bestiary::tools::text_help

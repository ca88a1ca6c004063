#include "tools/editor/text/rule_suggestions.h"

#include "language/rules/syntax.h"
#include "language/rules/vocabulary.h"

namespace bestiary::tools::text_help {
namespace {

// A bracket that is open at the cursor.
struct OpenCall {
    std::string_view word;  // It is empty for a bracket that only groups.
    std::string_view first_argument;
    std::string_view label;  // The name that the present argument is given, as in `at = goal`.
    std::size_t argument = 0;
    bool has_labels = false;  // An earlier argument has one, so the order no longer tells which are given.
};

const std::vector<Parameter>* parameters_of(std::string_view word) {
    if (const Word<ActionOp>* action = find_word(action_words(), word)) return &action->parameters;
    const Word<ExprOp>* value = find_word(expression_words(), word);
    return value != nullptr ? &value->parameters : nullptr;
}

// Returns the message whose handler is at this path, as a HandlerLimit lists it.
std::optional<MessageId> message_at(const KeyPath& path) {
    const auto handlers = std::ranges::find(path, "on");
    if (path.end() - handlers < 2) return std::nullopt;
    const auto name = handlers + 1;
    const std::string_view head = name->substr(0, name->find('.'));
    for (const BuiltinMessage& message : builtin_messages()) {
        if (message.name.substr(0, message.name.find('.')) == head) return message.id;
    }
    return MessageId::first_named;
}

class RuleSuggester {
public:
    RuleSuggester(std::span<const RuleToken> before, const KeyPath& path, StringUse use, const GameNames& names)
        : before_(before), path_(path), use_(use), names_(names), message_(message_at(path)) {
        for (std::size_t i = 0; i < before.size(); ++i) {
            const std::string_view sign = before[i].text;
            const bool after_name = i > 0 && before[i - 1].kind == RuleToken::Kind::name;
            if (sign == "{") calls_.clear();
            if (sign == "(") calls_.push_back({after_name ? before[i - 1].text : ""});
            if (calls_.empty()) continue;
            OpenCall& call = calls_.back();
            if (i > 0 && before[i - 1].text == "(") call.first_argument = sign;
            if (sign == "=" && after_name) call.label = before[i - 1].text;
            if (sign == ",")
                call = {call.word, call.first_argument, {}, call.argument + 1, call.has_labels || !call.label.empty()};
            if (sign == ")") {
                closed_ = call;
                calls_.pop_back();
            }
        }
    }

    Suggestions suggestions() {
        if (back(0) == ".") {
            add_after_dot();
        } else if (follows_value()) {
            add_keywords();
        } else if (before_.empty() || back(0) == ";") {
            add_at_start();
        } else if (!calls_.empty() && (back(0) == "(" || back(0) == "," || back(0) == "=")) {
            add_argument(calls_.back());
        } else {
            if (back(0) == "[") names_.add_rows({}, list_);
            if (back(0) == "==" || back(0) == "!=" || back(0) == "=") add_values_of(back(1));
            add_values();
        }
        return std::move(list_);
    }

private:
    // Returns the text of a token, counted backwards from the cursor, or an empty text.
    std::string_view back(std::size_t count) const {
        return count < before_.size() ? before_[before_.size() - 1 - count].text : "";
    }

    bool follows_value() const {
        if (before_.empty() || before_.back().kind == RuleToken::Kind::keyword) return false;
        return before_.back().kind != RuleToken::Kind::sign || back(0) == ")" || back(0) == "]";
    }

    // Returns the innermost open call that looks through a group, such as `count(…)`, or null.
    const OpenCall* selector() const {
        const OpenCall* found = nullptr;
        for (const OpenCall& call : calls_) {
            const Word<ExprOp>* word = find_word(expression_words(), call.word);
            if (word != nullptr && is_selector(word->id)) found = &call;
        }
        return found;
    }

    bool is_allowed(unsigned properties, const HandlerLimit& only_in, bool has_body) const {
        const auto has = [&](WordProperty property) { return (properties & property) != 0; };
        // A named rule can be used anywhere.
        if (use_ == StringUse::named_rule) return true;
        const bool in_element = path_.front() == "hud" || path_.front() == "screens";
        if (has(needs_body) && !has_body) return false;
        if (has(only_in_steps) && path_.back() != "steps") return false;
        if (has(only_in_selector) && selector() == nullptr && !in_element) return false;
        if (has(only_in_spawn) && std::ranges::count(calls_, "spawn", &OpenCall::word) == 0) return false;
        return only_in.messages.empty() || (message_ && std::ranges::count(only_in.messages, *message_) > 0);
    }

    bool is_creature() const { return names_.role() == FileRole::creature; }

    template <typename Id>
    void add_word(const Word<Id>& word) {
        const bool is_action = word.result == Type::nothing;
        Suggestion& added = suggest(list_, word.name, is_action ? "action" : "word",
                                    is_action ? "an action" : describe(word.result), word.meaning);
        added.parameters = signature("", word.parameters);
    }

    void add_keyword(std::string_view word, std::string_view doc) {
        suggest(list_, word, "keyword", {}, doc).after = " ";
    }

    void add_keywords() {
        add_keyword("if",
                    "The rule applies only while the condition after `if` is true. `A if CONDITION else B` "
                    "chooses between two values.");
        add_keyword("and", "True if the conditions on both sides are true.");
        add_keyword("or", "True if the condition on either side is true.");
        if (std::ranges::count(before_, "if", &RuleToken::text) > 0)
            add_keyword("else", "`A if CONDITION else B` gives B while the condition is false.");
        if (use_ == StringUse::assertion)
            add_keyword("within", "The condition must be true at least once in this many seconds.");
    }

    // A named rule's key lists its parameters, as in "heal(amount)".
    void add_own_parameters() {
        std::string_view rest = path_.back();
        for (take_until(rest, "("); !rest.empty();) {
            const std::string_view name = take_until(rest, ", )");
            if (!name.empty()) suggest(list_, name, "variable", "a parameter").rank = 2;
        }
    }

    void add_values() {
        if (use_ == StringUse::named_rule) add_own_parameters();
        names_.add_variables({}, list_);
        for (const Word<ExprOp>& word : expression_words()) {
            if (is_allowed(word.properties, word.only_in, is_creature())) add_word(word);
        }
        names_.add_names(Type::group, list_);
        names_.add_of_game("tables", "a table", list_);
        add_keyword("not", "True if the condition after it is false.");
        for (const char* constant : {"true", "false", "none"}) suggest(list_, constant, "keyword");
        if (use_ != StringUse::placeholders) return;
        suggest(list_, "game_name", "word", "a text", "The game's `name`.");
        suggest(list_, "key", "word", "a text", "The key or button that the player has for this input action.")
            .parameters = "(action)";
    }

    void add_at_start() {
        if (use_ == StringUse::transition) return names_.add_names(Type::own_state, list_);
        if (use_ == StringUse::assertion) {
            add_keyword("always", "The condition must be true after every tick.");
            add_keyword("never", "The condition must not be true after any tick.");
            add_keyword("finally", "The condition must be true after the last tick.");
        }
        if (use_ == StringUse::rule || use_ == StringUse::named_rule) {
            for (const Word<ActionOp>& word : action_words()) {
                if (is_allowed(word.properties, word.only_in, is_creature())) add_word(word);
            }
        }
        if (use_ != StringUse::rule) return add_values();
        // Otherwise a rule begins with what it sets, or with the creature that has that.
        names_.add_variables({}, list_);
        for (const Word<ExprOp>& word : expression_words()) {
            const bool can_be_set = word.id == ExprOp::position || word.id == ExprOp::x || word.id == ExprOp::y ||
                                    word.id == ExprOp::facing || word.name.starts_with("event.");
            const bool is_holder = word.result == Type::creature || word.result == Type::crowd;
            if (!(can_be_set || is_holder) || !is_allowed(word.properties, word.only_in, is_creature())) continue;
            add_word(word);
            list_.back().rank = -1;
        }
        names_.add_names(Type::kind, list_);
    }

    // Adds the names that a word can be compared with.
    void add_values_of(std::string_view word) {
        if (word == "state" && back(2) == ".") {
            names_.add_states(back(3), list_);
        } else if (word == "state") {
            names_.add_own("states", describe(Type::own_state), list_);
        }
        if (word == "kind") names_.add_names(Type::kind, list_);
        if (word == "screen") names_.add_names(Type::screen, list_);
        if (word == "level_name") names_.add_names(Type::level, list_);
        if (word == ")" && closed_.word == "tile_at") names_.add_names(Type::tile, list_);
        names_.add_choices(word, list_);
        for (const FileRole role : {FileRole::game, FileRole::creature}) {
            const KeySlot slot = slot_at(role, {word});
            for (const ValueSchema* form : slot.forms) {
                for (const std::string& name : form->words) suggest(list_, name, "name");
            }
        }
        for (Suggestion& name : list_) name.rank = 2;
    }

    // A named argument of `spawn` can set a variable of the new creature.
    void add_spawned_variables(std::string_view kind) {
        Suggestions variables;
        names_.add_variables(kind, variables);
        for (Suggestion& variable : variables) {
            if (variable.kind != "variable" || variable.rank <= 0) continue;
            variable.after = " = ";
            list_.push_back(std::move(variable));
        }
    }

    void add_argument(const OpenCall& call) {
        if (use_ == StringUse::placeholders && call.word == "key") {
            suggest(list_, "move", "name", "the four directions");
            names_.add_names(Type::axis, list_);
            return names_.add_names(Type::action, list_);
        }
        const std::vector<Parameter>* parameters = parameters_of(call.word);
        Type type = Type::nothing;
        for (std::size_t i = 0; parameters != nullptr && i < parameters->size(); ++i) {
            const Parameter& parameter = (*parameters)[i];
            if (call.label.empty() ? i == call.argument : parameter.name == call.label) type = parameter.type;
            const bool is_given = i < call.argument && !call.has_labels;
            if (!call.label.empty() || is_given || !parameter.optional || call.argument == 0) continue;
            Suggestion& added = suggest(list_, parameter.name, "key", describe(parameter.type),
                                        "A parameter of `" + signature(call.word, *parameters) + "`.");
            added.after = " = ";
            added.rank = 2;
        }
        const bool takes_name = (type > Type::crowd && type < Type::nothing) || call.word == "talk";
        if (call.word == "spawn" && call.argument > 0 && call.label.empty()) add_spawned_variables(call.first_argument);
        if (!takes_name || (call.has_labels && call.label.empty())) return add_values();
        if (use_ == StringUse::named_rule) add_own_parameters();
        names_.add_names(type, list_);
        // A level can also be given by its number.
        if (type == Type::level) {
            for (Suggestion& level : list_) level.rank = 2;
            return add_values();
        }
        if (type == Type::group && selector() == &call) names_.add_of_game("tables", "a table", list_);
        if (call.word == "music") suggest(list_, "none", "keyword", {}, "Stops the music.");
        // A variable that holds a name can stand for it.
        Suggestions variables;
        names_.add_variables({}, variables);
        for (Suggestion& variable : variables) {
            if (variable.rank > 0 && names_.type_of(variable.label) == Type::name) list_.push_back(std::move(variable));
        }
    }

    // `dot` is the dot's place, counted backwards from the cursor.
    void add_members(std::size_t dot) {
        std::string_view holder = back(dot + 1);
        const bool is_call = holder == ")";
        const Word<ExprOp>* word = find_word(expression_words(), is_call ? closed_.word : holder);
        const Type declared = names_.type_of(holder);
        const Type type = declared == Type::nothing && word != nullptr ? word->result : declared;
        if (type == Type::point) {
            suggest(list_, "x", "word", describe(Type::number), "The point's x coordinate, which grows to the right.");
            suggest(list_, "y", "word", describe(Type::number), "The point's y coordinate, which grows downwards.");
            return;
        }
        if (!is_call) names_.add_rows(holder, list_);
        if (!list_.empty()) return;
        const bool is_it = holder == "it";
        if (is_call) holder = closed_.first_argument;
        if (is_it && selector() != nullptr) holder = selector()->first_argument;
        Suggestions rows;
        names_.add_rows(is_call || is_it ? holder : back(dot + 3), rows);
        const bool is_row = holder == "it" || holder == "]" || type == Type::name ||
                            (!rows.empty() && (is_call || is_it || back(dot + 2) == "."));
        if (is_row) names_.add_columns(list_);
        if (is_row && !list_.empty()) return;
        names_.add_variables(holder.empty() ? "other" : holder, list_);
        const bool has_body = holder != "game" && holder != "level" && (holder != "self" || is_creature());
        for (const Word<ExprOp>& member : expression_words()) {
            const bool is_general = (member.properties & (of_the_rule | same_for_all | draws)) != 0;
            if (is_general || !is_allowed(member.properties, member.only_in, has_body)) continue;
            add_word(member);
            // The words that are not about a body mostly give the same answer whoever is asked.
            if ((member.properties & (needs_body | stable)) == 0) list_.back().rank = -2;
        }
    }

    // Some names have a dot of their own, as `body.speed` and `event.damage` have.
    void add_after_dot() {
        const std::string prefix = std::string(back(1)) + ".";
        if (back(2) == ".") {
            add_members(2);
        } else {
            add_values();
        }
        std::erase_if(list_, [&](const Suggestion& one) { return !one.label.starts_with(prefix); });
        for (Suggestion& one : list_) one.label.erase(0, prefix.size());
        if (list_.empty() && prefix != "event." && prefix != "body." && prefix != "senses.") add_members(0);
    }

    std::span<const RuleToken> before_;
    const KeyPath& path_;
    StringUse use_;
    const GameNames& names_;
    std::optional<MessageId> message_;
    std::vector<OpenCall> calls_;
    OpenCall closed_;  // The call whose bracket was closed last.
    Suggestions list_;
};

}  // namespace

Suggestions suggest_in_rule(std::span<const RuleToken> before, const KeyPath& path, StringUse use,
                            const GameNames& names) {
    Suggestions list = RuleSuggester(before, path, use, names).suggestions();
    for (Suggestion& one : list) {
        if (!one.parameters.empty() && !one.parameters.starts_with("([")) {
            one.after = "(";
            one.closing = ")";
        } else if (one.kind == "name" && !is_plain_name(one.label)) {
            one.before = one.after = "'";
        }
    }
    return list;
}

}  // namespace bestiary::tools::text_help

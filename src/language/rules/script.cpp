#include "language/rules/script.h"

#include <algorithm>
#include <set>

#include "language/problems.h"
#include "language/rules/checker.h"

namespace bestiary::language {
namespace {

std::vector<Transition> compile_transitions(const Rules& rules, Scope& scope, Problems& problems) {
    std::vector<Transition> transitions;
    for (const Node* source : rules) {
        const std::optional<RuleSyntax> rule = parse_rule(*source, problems);
        if (!rule) continue;
        Checker checker(scope, *source, {}, problems);
        if (rule->steps.size() > 1) {
            report_at(problems, *source, rule->steps[1].offset,
                      "a change of state names one state; put actions in that state's enter");
        }
        Transition& transition = transitions.emplace_back();
        transition.source = source;
        transition.to = checker.destination(rule->steps.front());
        if (rule->condition) transition.condition = checker.expression(*rule->condition, Type::flag);
    }
    return transitions;
}

// Resolves the last part of `on.frame.NUMBER`, and checks that the clip has that frame.
std::optional<MessageId> find_frame(const Located& name, const std::string& which, const Scope& scope,
                                    Problems& problems) {
    if (which == "middle") return MessageId::middle_frame;
    const std::optional<std::size_t> frame = parse_number<std::size_t>(which);
    if (!frame) {
        return add_error(problems, name.place, "no frame \"{}\"; write its number from 0, or middle", which);
    }
    std::size_t frames = 0;
    const Kind& kind = scope.kind;
    const bool any_clip = scope.compiling == no_state;
    for (std::size_t clip = 0; clip < kind.appearance.clips.size(); ++clip) {
        if (!any_clip && clip != kind.states[scope.compiling].clip) continue;
        for (const Direction& direction : kind.appearance.clips[clip]->directions) {
            frames = std::max(frames, direction.frames.size());
        }
    }
    if (*frame < frames) return MessageId::first_frame + *frame;
    if (!scope.art_failed) {
        add_error(problems, name.place, "there is no frame {} here; use one from 0 to {}", *frame, frames - 1);
    }
    return std::nullopt;
}

// Resolves the name of a handler, such as "press.attack". A name that is not built in declares a new message.
std::optional<MessageId> find_message(const Located& name, Scope& scope, Problems& problems) {
    const std::size_t dot = name.text.find('.');
    const Located rest{dot == std::string::npos ? "" : name.text.substr(dot + 1), name.place};
    const std::string head = name.text.substr(0, dot);

    std::vector<std::string> patterns;
    for (const BuiltinMessage& builtin : builtin_messages()) {
        const std::size_t pattern_dot = builtin.name.find('.');
        if (pattern_dot != std::string::npos) patterns.emplace_back(builtin.name.substr(0, pattern_dot));
        if (builtin.id == MessageId::first_named || builtin.name.substr(0, pattern_dot) != head) continue;
        if ((pattern_dot == std::string::npos) != (dot == std::string::npos)) {
            return add_error(problems, name.place, "no message \"{}\"; write on.{}", name.text, builtin.name);
        }
        const bool for_body = !is_input(builtin.id) && builtin.id != MessageId::level;
        if (for_body ? scope.is_director() : builtin.id == MessageId::level && scope.id != director_kind) {
            return add_error(problems, name.place, "\"{}\" never comes to {}; move the rule to {}", head,
                             scope.kind.name, for_body ? "a creature" : "game.toml, or to enter");
        }
        if (dot == std::string::npos) return builtin.id;
        if (is_frame(builtin.id)) return find_frame(name, rest.text, scope, problems);
        const std::optional<Value> which =
            scope.resolve(is_touch(builtin.id) ? Type::group : Type::action, rest, problems);
        return which ? std::optional(builtin.id + static_cast<std::size_t>(*which)) : std::nullopt;
    }
    if (dot != std::string::npos) {
        return add_error(problems, name.place, "no message \"{}\"{}", head, suggestion(head, patterns));
    }
    const Sprite* sprite = scope.kind.appearance.sprite;
    const bool in_art = scope.art_failed || (sprite != nullptr && frame_events_of(*sprite).contains(name.text));
    if (!in_art) scope.symbols.handled_messages.push_back(name);
    return MessageId::first_named + scope.symbols.messages.add(name.text);
}

}  // namespace

std::set<std::string> frame_events_of(const Sprite& sprite) {
    std::set<std::string> events;
    for (const Clip& clip : sprite.clips) {
        for (const Direction& direction : clip.directions) {
            for (const Frame& frame : direction.frames) events.insert(frame.events.begin(), frame.events.end());
        }
    }
    return events;
}

Statements compile_statements(const Rules& rules, Context context, Scope& scope, Problems& problems) {
    Statements statements;
    for (const Node* source : rules) {
        const std::optional<RuleSyntax> rule = parse_rule(*source, problems);
        if (!rule) continue;
        Checker checker(scope, *source, context, problems);
        Statement& statement = statements.emplace_back();
        statement.source = source;
        for (const Syntax& step : rule->steps) statement.actions.push_back(checker.compile_action(step));
        if (rule->condition) statement.condition = checker.expression(*rule->condition, Type::flag);
    }
    return statements;
}

Script compile_script(const ScriptDef& def, Scope& scope, Problems& problems) {
    Script script;
    script.enter = compile_statements(def.enter, {}, scope, problems);
    script.each_tick = compile_statements(def.each_tick, {}, scope, problems);
    script.exit = compile_statements(def.exit, {}, scope, problems);
    script.transitions = compile_transitions(def.transitions, scope, problems);
    for (const auto& [name, rules] : def.handlers) {
        if (const std::optional<MessageId> message = find_message(name, scope, problems)) {
            script.handlers.push_back({*message, compile_statements(rules, {message}, scope, problems)});
            scope.kind.hears.push_back(*message);
        }
    }
    return script;
}

ExprId compile_expression(const Node& source, Type type, Context context, Scope& scope, Problems& problems) {
    const std::optional<Syntax> tree = parse_expression(source, problems);
    return tree ? Checker(scope, source, context, problems).expression(*tree, type) : no_expr;
}

ExprId compile_number(const NumberOrExpr& amount, Context context, Scope& scope, Problems& problems) {
    if (amount.rule == nullptr) return scope.emit(ExprOp::constant, {}, amount.number.raw);
    return compile_expression(*amount.rule, Type::number, context, scope, problems);
}

ExprId compile_number(const std::optional<NumberOrExpr>& amount, Context context, Scope& scope, Problems& problems) {
    return amount ? compile_number(*amount, context, scope, problems) : no_expr;
}

}  // namespace bestiary::language

#include "language/rules/script.h"

#include <algorithm>
#include <set>
#include <span>

#include "language/problems.h"
#include "language/rules/checker.h"

namespace bestiary::language {
namespace {

// Appends a rule's statements. A named rule that has an `if` of its own becomes a statement of its own where it can,
// as if its text stood in the list, so that the engine knows which actions a dead creature skips.
void add_statements(std::span<const ActionCall> actions, ExprId condition, const Node& source, const Scope& scope,
                    Statements& statements) {
    while (!actions.empty()) {
        const auto is_guard = [](const ActionCall& call) { return call.op == ActionOp::only_if; };
        std::size_t count = is_guard(actions.front())
                                ? actions.front().index + 1
                                : std::find_if(actions.begin(), actions.end(), is_guard) - actions.begin();
        // The rule's own condition is tested once, so the actions that it governs must stay together.
        const bool stays_whole = condition != no_expr && count < actions.size();
        if (stays_whole) count = actions.size();
        if (is_guard(actions.front()) && !stays_whole) {
            add_statements(actions.subspan(1, count - 1), scope.both(condition, actions.front().args[0]), source, scope,
                           statements);
        } else {
            statements.push_back(
                {{actions.begin(), actions.begin() + static_cast<std::ptrdiff_t>(count)}, condition, &source});
        }
        actions = actions.subspan(count);
    }
}

std::vector<Transition> compile_transitions(const Rules& rules, Scope& scope, Problems& problems) {
    std::vector<Transition> transitions;
    for (const Node* source : rules) {
        const std::optional<RuleSyntax> rule = parse_rule(*source, problems);
        if (!rule) continue;
        Checker checker(scope, *source, {}, problems);
        if (rule->parts.size() > 1) {
            report_at(problems, *source, rule->parts[1].offset,
                      "a change of state names one state; put actions in that state's enter");
        }
        const std::vector<Transition> destinations = checker.destinations(rule->parts.front());
        // The state has been taken away. The condition is not checked, since it may need that state's hit.
        if (destinations.size() == 1 && destinations.front().to == no_state) continue;
        const ExprId condition = rule->condition ? checker.expression(*rule->condition, Type::flag) : no_expr;
        for (const Transition& one : destinations)
            transitions.push_back({one.to, scope.both(one.condition, condition), source});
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
        if (builtin.id == MessageId::first_named || builtin.name.substr(0, pattern_dot) != head ||
            scope.symbols.taken_messages.contains(head))
            continue;
        if (scope.has_timer(name.text)) {
            return add_error(problems, name.place, R"(the engine sends "{}" too; rename the timer)", name.text);
        }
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
    if (!in_art && !scope.has_timer(name.text)) scope.symbols.handled_messages.push_back(name);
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
        std::vector<ActionCall> actions;
        for (const Syntax& part : rule->parts) checker.compile_action(part, actions);
        const ExprId condition = rule->condition ? checker.expression(*rule->condition, Type::flag) : no_expr;
        add_statements(actions, condition, *source, scope, statements);
    }
    scope.just_spawned.clear();
    return statements;
}

Script compile_script(const ScriptDef& def, Scope& scope, Problems& problems) {
    Script script;
    script.enter = compile_statements(def.enter, {}, scope, problems);
    script.each_tick = compile_statements(def.each_tick, {}, scope, problems);
    script.exit = compile_statements(def.exit, {}, scope, problems);
    script.steps = compile_statements(def.steps, {.is_step = true}, scope, problems);
    script.transitions = compile_transitions(def.transitions, scope, problems);
    for (const auto& [name, rules] : def.handlers) {
        if (const std::optional<MessageId> message = find_message(name, scope, problems)) {
            script.handlers.push_back({*message, compile_statements(rules, {message}, scope, problems)});
            scope.kind.hears.push_back(*message);
        }
    }
    return script;
}

ExprId compile_expression(const Node& source, Type type, Context context, Scope& scope, Problems& problems,
                          const Choices* choices) {
    const std::optional<Syntax> tree = parse_expression(source, problems);
    return tree ? Checker(scope, source, context, problems).expression(*tree, type, choices) : no_expr;
}

ExprId compile_number(const NumberOrExpr& amount, Context context, Scope& scope, Problems& problems) {
    if (amount.rule == nullptr) return scope.emit(ExprOp::constant, {}, amount.number.raw);
    return compile_expression(*amount.rule, Type::number, context, scope, problems);
}

ExprId compile_number(const std::optional<NumberOrExpr>& amount, Context context, Scope& scope, Problems& problems) {
    return amount ? compile_number(*amount, context, scope, problems) : no_expr;
}

}  // namespace bestiary::language

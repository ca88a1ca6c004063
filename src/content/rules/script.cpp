#include "content/rules/script.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "content/rules/checker.h"

namespace bestiary {
namespace {

Statements compile_statements(const Rules& rules, std::optional<MessageId> message, Scope& scope, Problems& problems) {
    Statements statements;
    for (const Node* source : rules) {
        const std::optional<RuleSyntax> rule = parse_rule(*source, problems);
        if (!rule) continue;
        Checker checker(scope, *source, message, problems);
        Statement& statement = statements.emplace_back();
        for (const Syntax& step : rule->steps) statement.commands.push_back(checker.command(step));
        if (rule->condition) statement.condition = checker.expression(*rule->condition, Type::flag);
    }
    return statements;
}

std::vector<Transition> compile_transitions(const Rules& rules, Scope& scope, Problems& problems) {
    std::vector<Transition> transitions;
    for (const Node* source : rules) {
        const std::optional<RuleSyntax> rule = parse_rule(*source, problems);
        if (!rule) continue;
        Checker checker(scope, *source, std::nullopt, problems);
        if (rule->steps.size() > 1) {
            report_at(problems, *source, rule->steps[1].offset,
                      "a change of state names one state; put actions in that state's enter");
        }
        Transition& transition = transitions.emplace_back();
        transition.to = checker.destination(rule->steps.front());
        if (rule->condition) transition.condition = checker.expression(*rule->condition, Type::flag);
    }
    return transitions;
}

std::optional<MessageId> find_message(const Located& name, const Scope& scope, Problems& problems) {
    std::vector<std::string> known{"hit", "tap"};
    std::vector<MessageId> ids{MessageId::hit, MessageId::tap};
    const std::vector<std::string>& actions = scope.game.controls.actions;
    for (std::size_t i = 0; i < actions.size(); ++i) {
        known.insert(known.end(), {"press." + actions[i], "release." + actions[i]});
        ids.insert(ids.end(), {MessageId::first_press + i, MessageId::first_release + i});
    }
    const Sprite* sprite = scope.kind.sprite;
    const std::vector<std::string>& all_events = scope.game.frame_events;
    for (const std::string& event : sprite != nullptr ? frame_events_of(*sprite) : std::set<std::string>()) {
        known.push_back(event);
        const auto found = std::lower_bound(all_events.begin(), all_events.end(), event);
        ids.push_back(MessageId::first_named + static_cast<std::size_t>(found - all_events.begin()));
    }
    if (const auto found = std::find(known.begin(), known.end(), name.text); found != known.end()) {
        return ids[static_cast<std::size_t>(found - known.begin())];
    }
    if (scope.art_failed) return std::nullopt;
    const std::string fix = suggestion(name.text, known);
    problems.push_back(
        {name.place,
         fmt::format(
             "no message \"{}\"{}", name.text,
             fix.empty() ? "; there are hit, tap, press.ACTION, release.ACTION and the events of its sprite" : fix)});
    return std::nullopt;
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

Script compile_script(const ScriptDef& def, Scope& scope, Problems& problems) {
    Script script;
    script.enter = compile_statements(def.enter, std::nullopt, scope, problems);
    script.each_tick = compile_statements(def.each_tick, std::nullopt, scope, problems);
    script.exit = compile_statements(def.exit, std::nullopt, scope, problems);
    script.transitions = compile_transitions(def.transitions, scope, problems);
    for (const auto& [name, rules] : def.handlers) {
        if (const std::optional<MessageId> message = find_message(name, scope, problems)) {
            script.handlers.push_back({*message, compile_statements(rules, message, scope, problems)});
            scope.kind.hears.push_back(*message);
        }
    }
    return script;
}

ExprId compile_expression(const Node& source, Type type, Scope& scope, Problems& problems) {
    const std::optional<Syntax> tree = parse_expression(source, problems);
    return tree ? Checker(scope, source, std::nullopt, problems).expression(*tree, type) : no_expr;
}

}  // namespace bestiary

#include "tools/check/rule_index.h"

#include "language/rules/dependencies.h"

namespace bestiary::tools {
namespace {

void add_statements(const Statements& statements, Rule rule, RuleList& rules) {
    for (const Statement& statement : statements) {
        rule.statement = &statement;
        rules.push_back(rule);
    }
}

void add_script(const Script& script, RuleList& rules, bool enters_once = false) {
    add_statements(script.enter, {.runs_once = enters_once}, rules);
    add_statements(script.each_tick, {}, rules);
    add_statements(script.exit, {}, rules);
    for (std::size_t i = 0; i < script.steps.size(); ++i)
        rules.push_back({.statement = &script.steps[i], .earlier_steps = std::span(script.steps).first(i)});
    for (const Handler& handler : script.handlers)
        add_statements(handler.statements, {.message = handler.message}, rules);
}

void add_buttons(const std::vector<Element>& elements, RuleList& rules) {
    for (const Element& element : elements) {
        for (const Statements* statements : {&element.chosen, &element.less, &element.more, &element.selected})
            add_statements(*statements, {.button = &element}, rules);
    }
}

// Whether a rule does anything besides opening or closing screens, quitting, saving, loading, starting again, showing a
// notice, or playing sounds and effects.
bool changes_play(const Rule& rule) {
    using enum ActionOp;
    constexpr std::array harmless{open,  close,     quit,        retry,      restart,    sound,
                                  music, particles, shake,       fade,       only_if,    wait,
                                  save,  load,      delete_save, afterimage, float_text, slow_motion};
    return rule.any_action([&](const ActionCall& call) {
        return std::ranges::count(harmless, call.op) == 0 && !is_passing_effect(call.variable);
    });
}

bool reacts_to_input(const Game& game, const Kind& kind, const RuleList& rules) {
    const auto input = {ExprOp::held, ExprOp::pressed, ExprOp::axis, ExprOp::steering, ExprOp::pointer, ExprOp::aim};
    const auto in_rule = [&](const Rule& rule) {
        return !rule.belongs_to_screen && changes_play(rule) &&
               (rule.button != nullptr || (rule.message && is_input(*rule.message)) || rule_uses(game, rule, input));
    };
    const auto in_transition = [&](const Transition* each) { return expression_uses(game, each->condition, input); };
    return kind.uses.steers || std::ranges::any_of(rules, in_rule) ||
           std::ranges::any_of(transitions_of(kind), in_transition);
}

}  // namespace

bool Rule::does(std::initializer_list<ActionOp> action_words) const {
    return any_action([&](const ActionCall& call) { return std::ranges::count(action_words, call.op) > 0; });
}

bool Rule::assigns(std::initializer_list<VariableId> variables) const {
    return any_action([&](const ActionCall& call) {
        return call.op == ActionOp::assign && std::ranges::count(variables, call.variable) > 0;
    });
}

RuleList rules_of_screen(const Screen& screen) {
    RuleList rules;
    add_script(screen.script, rules);
    add_buttons(screen.show, rules);
    add_buttons(screen.menu, rules);
    for (Rule& rule : rules) rule.belongs_to_screen = true;
    return rules;
}

RuleList rules_from_screen(const Game& game, ScreenId first) {
    RuleList rules;
    std::set<ScreenId> seen{first};
    for (std::vector<ScreenId> waiting{first}; !waiting.empty();) {
        const RuleList own = rules_of_screen(game.interface.screens[waiting.back()]);
        waiting.pop_back();
        for (const Rule& rule : own) {
            rules.push_back(rule);
            for (const ActionCall& call : rule.statement->actions) {
                for (const ScreenId opened : screens_opened_by(game, call)) {
                    if (seen.insert(opened).second) waiting.push_back(opened);
                }
            }
        }
    }
    return rules;
}

bool any_rule_does(const RuleList& rules, std::initializer_list<ActionOp> action_words) {
    return std::ranges::any_of(rules, [&](const Rule& rule) { return rule.does(action_words); });
}

std::vector<ScreenId> screens_opened_by(const Game& game, const ActionCall& call) {
    std::vector<ScreenId> screens;
    if (call.op != ActionOp::open) return screens;
    for (const Value screen : possible_values(game, call.args[0])) screens.push_back(static_cast<ScreenId>(screen));
    return screens;
}

std::vector<const Transition*> transitions_of(const Kind& kind) {
    std::vector<const Transition*> all;
    for (const Transition& transition : kind.script.transitions) all.push_back(&transition);
    for (const State& state : kind.states) {
        for (const Transition& transition : state.script.transitions) all.push_back(&transition);
    }
    return all;
}

bool expression_uses(const Game& game, ExprId expression, std::initializer_list<ExprOp> words) {
    return any_part(game.expressions, expression,
                    [&](const Expr& expr) { return std::ranges::count(words, expr.op) > 0; });
}

bool expression_reads(const Game& game, ExprId expression, VariableId variable) {
    return any_part(game.expressions, expression, [&](const Expr& expr) {
        return expr.op == ExprOp::variable && expr.constant == static_cast<Value>(variable);
    });
}

bool rule_uses(const Game& game, const Rule& rule, std::initializer_list<ExprOp> words) {
    const auto uses = [&](ExprId expression) { return expression_uses(game, expression, words); };
    return rule.any_condition(uses) ||
           rule.any_action([&](const ActionCall& call) { return std::ranges::any_of(call.args, uses); });
}

bool reacts_to_touch_of(const Game& game, const Kind& kind, KindId other) {
    return std::ranges::any_of(kind.hears, [&](MessageId message) {
        if (!is_touch(message)) return false;
        const auto group = static_cast<GroupId>(message) - static_cast<GroupId>(MessageId::first_touch);
        return std::ranges::binary_search(game.groups[group], other);
    });
}

bool is_objective(const Game& game, const Kind& kind, KindId player) {
    return kind.team == no_team && !kind.uses.walks && !kind.physics.assumed_reachable &&
           reacts_to_touch_of(game, kind, player);
}

RuleIndex::RuleIndex(const Game& game) : game_(game), entries_(game.kinds.size()) {
    for (std::size_t i = 0; i < entries_.size(); ++i) {
        const Kind& kind = game.kinds[i];
        RuleList& rules = entries_[i].rules;
        const bool is_game = static_cast<KindId>(i) == director_kind;
        add_script(kind.script, rules, is_game);
        for (const State& state : kind.states) add_script(state.script, rules);
        if (is_game) {
            add_buttons(game.interface.hud, rules);
            for (const DialogueBlock& block : game.dialogue.blocks)
                add_statements(block.steps, {.belongs_to_screen = true}, rules);
            for (const Screen& screen : game.interface.screens)
                std::ranges::copy(rules_of_screen(screen), std::back_inserter(rules));
        }
        entries_[i].takes_input = reacts_to_input(game, kind, rules);
    }
    const KindSet named = kinds_named_by_variables();
    for (Entry& each : entries_) note_spawns(each, named);
    find_players();
}

// Adds each kind that an expression which gives a name can stand for. Returns false if it can also give whatever a
// variable holds.
bool RuleIndex::add_kinds_named_by(ExprId name, KindSet& kinds) const {
    const Expr& expr = game_.expressions[name];
    const auto index = static_cast<std::size_t>(expr.constant);
    const auto add = [&](const std::vector<Value>& names) {
        for (const Value one : names) kinds.insert(game_.named(one).kind);
        kinds.erase(KindId::none);
        return true;
    };
    switch (expr.op) {
        case ExprOp::constant:
        case ExprOp::look_up: return add(possible_values(game_, name));
        case ExprOp::first_row:
        case ExprOp::pick_row: return add(game_.tables[index].rows);
        case ExprOp::variable:
        case ExprOp::row_variable:
        case ExprOp::previous:
        case ExprOp::next: return game_.variables[index].table && add(game_.variables[index].choices);
        case ExprOp::member: return add_kinds_named_by(expr.args[1], kinds);
        case ExprOp::choose: {
            const bool knows_first = add_kinds_named_by(expr.args[1], kinds);
            return add_kinds_named_by(expr.args[2], kinds) && knows_first;
        }
        default: return false;
    }
}

// A rule can spawn the kind that a variable names, as in `spawn(drops)`. This returns every kind that any variable can
// name.
KindSet RuleIndex::kinds_named_by_variables() const {
    KindSet kinds;
    const auto holds_name = [&](VariableId id) {
        const auto index = static_cast<std::size_t>(id);
        return index < game_.variables.size() && game_.variables[index].type == Type::name;
    };
    const auto add = [&](VariableId id, Value value) {
        if (holds_name(id)) kinds.insert(game_.named(value).kind);
    };
    const auto add_names_in = [&](VariableId id, ExprId value) {
        if (holds_name(id)) add_kinds_named_by(value, kinds);
    };
    for (std::size_t i = 0; i < game_.variables.size(); ++i) {
        const auto id = static_cast<VariableId>(i);
        for (const Value choice : game_.variables[i].choices) add(id, choice);
        for (const Kind& kind : game_.kinds) add(id, kind.variables[i].initial);
    }
    for (const std::vector<LevelRules>* maps : {&game_.levels, &game_.rooms}) {
        for (const LevelRules& map : *maps) {
            for (const PlacedInitialValue& first : map.initial_values) add(first.variable, first.value);
        }
    }
    for (const Entry& each : entries_) {
        for (const Rule& rule : each.rules) {
            for (const ActionCall& call : rule.statement->actions) {
                if (call.op == ActionOp::assign) add_names_in(call.variable, call.args[0]);
                for (const InitialValueExpr& setting : call.initial_values)
                    add_names_in(setting.variable, setting.value);
            }
        }
    }
    kinds.erase(KindId::none);
    return kinds;
}

void RuleIndex::note_spawns(Entry& entry, const KindSet& named) const {
    for (const Rule& rule : entry.rules) {
        KindSet& spawns = rule.runs_once ? entry.spawns_once : entry.spawns;
        for (const ActionCall& call : rule.statement->actions) {
            if (call.op == ActionOp::spawn && !add_kinds_named_by(call.args[0], spawns))
                spawns.insert(named.begin(), named.end());
            if (call.op != ActionOp::stamp) continue;
            for (const Value room : possible_values(game_, call.args[0])) {
                for (const Placement& placement : game_.package.rooms[static_cast<std::size_t>(room)].map.placements)
                    spawns.insert(static_cast<KindId>(placement.kind + 1));
            }
        }
    }
}

// A kind that rides on another creature, as a weapon does, is not taken for a player because of its own input.
void RuleIndex::find_players() {
    const std::vector<KindId>& team = game_.groups[players_group];
    for (std::size_t i = 1; i <= game_.package.creatures.size(); ++i) {
        const auto id = static_cast<KindId>(i);
        const Kind& kind = game_.kind(id);
        if (!kind.physics.rides && (kind.uses.steers || (takes_input(id) && std::ranges::binary_search(team, id))))
            players_.push_back(id);
    }
    // The game's own rules may move the hero, as in `on.tap = ["hero.goal = event.point"]`.
    if (players_.empty() && takes_input(director_kind)) players_ = team;
}

bool RuleIndex::needs_health(KindId id) const {
    const Kind& kind = game_.kind(id);
    const auto asks = [&](ExprId condition) { return expression_reads(game_, condition, VariableId::health); };
    return kind.variables[static_cast<std::size_t>(VariableId::health)].initial > 0 ||
           std::ranges::count(kind.computed_keys, VariableId::health, &InitialValueExpr::variable) > 0 ||
           std::ranges::any_of(transitions_of(kind), asks, &Transition::condition) ||
           any({id, director_kind}, [&](const Rule& rule) { return rule.any_condition(asks); });
}

KindSet RuleIndex::with_spawned(KindSet kinds, int level) const {
    for (std::vector<KindId> waiting(kinds.begin(), kinds.end()); !waiting.empty();) {
        const Entry& parent = entry(waiting.back());
        waiting.pop_back();
        const auto add = [&](KindId child) {
            if (kinds.insert(child).second) waiting.push_back(child);
        };
        std::ranges::for_each(parent.spawns, add);
        if (level == 0) std::ranges::for_each(parent.spawns_once, add);
    }
    return kinds;
}

}  // namespace bestiary::tools

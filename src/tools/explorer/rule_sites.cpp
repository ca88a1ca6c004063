#include "tools/explorer/rule_sites.h"

#include <fmt/format.h>

#include "language/rules/dependencies.h"

namespace bestiary::tools {
namespace {

void add_sites(const Script& script, const Site& owner, std::vector<Site>& sites) {
    for (const Transition& transition : script.transitions)
        sites.push_back({owner.kind, owner.state, {}, transition.source, transition.condition, nullptr, transition.to});
    const auto add = [&](const Statements& statements, std::optional<MessageId> message) {
        for (const Statement& one : statements) {
            Site& site = sites.emplace_back(Site{owner.kind, owner.state, message, one.source, one.condition, &one});
            site.is_exit = &statements == &script.exit;
            if (&statements == &script.steps) site.earlier_steps = {statements.data(), &one};
        }
    };
    for (const Statements* statements : {&script.enter, &script.each_tick, &script.exit, &script.steps})
        add(*statements, std::nullopt);
    for (const Handler& handler : script.handlers) add(handler.statements, handler.message);
}

// Adds the values that must fall for the condition to become `wanted`.
void add_values_to_lower(const Game& game, ExprId condition, bool wanted, std::vector<ExprId>& values) {
    const Expr& expr = game.expressions[condition];
    switch (expr.op) {
        case ExprOp::logical_not: return add_values_to_lower(game, expr.args[0], !wanted, values);
        case ExprOp::logical_and:
        case ExprOp::logical_or:
            add_values_to_lower(game, expr.args[0], wanted, values);
            return add_values_to_lower(game, expr.args[1], wanted, values);
        case ExprOp::less: return values.push_back(expr.args[wanted ? 0 : 1]);
        case ExprOp::equal:
            for (const std::size_t side : {0, 1}) {
                const Expr& limit = game.expressions[expr.args[1 - side]];
                if (wanted && limit.op == ExprOp::constant && limit.constant == 0) values.push_back(expr.args[side]);
            }
            return;
        default:
            if (!wanted) values.push_back(condition);
    }
}

}  // namespace

std::vector<Site> sites_of(const Game& game, const KindSet& kinds) {
    std::vector<Site> sites;
    for (const KindId id : kinds) {
        const Kind& kind = game.kind(id);
        add_sites(kind.script, {id}, sites);
        for (std::size_t state = 0; state < kind.states.size(); ++state)
            add_sites(kind.states[state].script, {id, static_cast<StateId>(state)}, sites);
    }
    std::erase_if(sites, [](const Site& site) { return site.source == nullptr; });
    return sites;
}

bool can_be(const Game& game, ExprId argument, Value value) {
    return std::ranges::count(possible_values(game, argument), value) > 0;
}

bool leads_to(const Game& game, const Site& site, StateId state) {
    return site.to == state || site.does([&](const ActionCall& call) {
        return call.op == ActionOp::go && can_be(game, call.args[0], state);
    });
}

bool sets_state(const Site& site) {
    return site.statement == nullptr || site.does([](const ActionCall& call) { return call.op == ActionOp::go; });
}

bool finishes_the_level(const Game& game, const Site& site) {
    return site.does([&](const ActionCall& call) {
        if (call.op == ActionOp::next_level || (call.op == ActionOp::load_level && !game.has_rooms)) return true;
        return std::ranges::any_of(screens_opened_by(game, call), [&](ScreenId screen) {
            return screen == game.interface.win ||
                   any_rule_does(rules_of_screen(game.interface.screens[screen]), {ActionOp::next_level});
        });
    });
}

bool opens_its_owner(const Game& game, const Site& site) {
    const std::vector<State>& states = game.kind(site.kind).states;
    for (std::size_t state = 0; state < states.size(); ++state) {
        if (states[state].solid == Solidity::no && leads_to(game, site, static_cast<StateId>(state))) return true;
    }
    return leads_to(game, site, gone_state) || site.does([](const ActionCall& call) {
        return call.op == ActionOp::assign && call.variable == VariableId::solid;
    });
}

KindSet kinds_named_in(const Game& game, ExprId expression) {
    KindSet kinds;
    any_part(game.expressions, expression, [&](const Expr& expr) {
        const Expr& group = game.expressions[expr.args[0]];
        const auto index = static_cast<std::size_t>(group.constant);
        if (is_selector(expr.op) && group.op == ExprOp::constant && index < game.groups.size())
            kinds.insert(game.groups[index].begin(), game.groups[index].end());
        return false;
    });
    return kinds;
}

KindSet kinds_to_beat_for(const Game& game, ExprId condition, KindId owner) {
    std::vector<ExprId> values;
    add_values_to_lower(game, condition, true, values);
    KindSet kinds;
    for (const ExprId id : values) {
        const Expr& value = game.expressions[id];
        const bool is_health = expression_reads(game, id, VariableId::health);
        if (is_health && !expression_uses(game, id, {ExprOp::member})) kinds.insert(owner);
        if (is_health || is_selector(value.op) || value.op == ExprOp::is_alive) kinds.merge(kinds_named_in(game, id));
    }
    return kinds;
}

std::string quoted_rule(const Node& rule) {
    return fmt::format(R"("{}" ({}:{}))", rule.text, rule.place.file, rule.place.line);
}

}  // namespace bestiary::tools

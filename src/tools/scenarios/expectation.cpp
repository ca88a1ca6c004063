#include "tools/scenarios/expectation.h"

#include <algorithm>

#include <fmt/format.h>

#include "language/keys/keys.h"
#include "language/problems.h"
#include "language/rules/syntax.h"
#include "sim/rules/rules.h"
#include "tools/debugger/rule_values.h"

namespace bestiary::tools {
namespace {

bool reads_missing_creature(const Simulation& sim, ExprId id) {
    const Expr& expr = sim.game->expressions[id];
    if (id == no_expr || is_selector(expr.op)) return false;
    // Inside a selector over rows, what `it` chooses differs from row to row, and has no one value.
    const auto is_missing = [&](ExprId holder) {
        return !depends_on_it(*sim.game, holder) &&
               !sim.creatures.alive(to_creature(evaluate_pure(sim, holder, game_slot)));
    };
    if (expr.op == ExprOp::member) return is_missing(expr.args[0]);
    if (expr.op == ExprOp::row_variable && expr.args[1] != no_expr && is_missing(expr.args[1])) return true;
    if (expr.op == ExprOp::choose && !depends_on_it(*sim.game, expr.args[0])) {
        const std::optional<bool> takes_first = evaluate_strictly(sim, expr.args[0]);
        return !takes_first || reads_missing_creature(sim, expr.args[*takes_first ? 1 : 2]);
    }
    return std::ranges::any_of(expr.args, [&](ExprId argument) { return reads_missing_creature(sim, argument); });
}

}  // namespace

std::optional<bool> evaluate_strictly(const Simulation& sim, ExprId id) {
    const Expr& expr = sim.game->expressions[id];
    if (expr.op == ExprOp::logical_not) {
        const std::optional<bool> inner = evaluate_strictly(sim, expr.args[0]);
        return inner ? std::optional(!*inner) : std::nullopt;
    }
    if (expr.op == ExprOp::logical_and || expr.op == ExprOp::logical_or) {
        const bool decides = expr.op == ExprOp::logical_or;
        const std::optional<bool> left = evaluate_strictly(sim, expr.args[0]),
                                  right = evaluate_strictly(sim, expr.args[1]);
        return left == decides || right == decides ? std::optional(decides)
               : left && right                     ? std::optional(!decides)
                                                   : std::nullopt;
    }
    return reads_missing_creature(sim, id) ? std::nullopt : std::optional(evaluate_pure(sim, id, game_slot) != 0);
}

Node part_of(const Node& line, std::size_t from, std::size_t to) {
    Node part = line;
    part.place = place_at(line, static_cast<int>(from));
    part.text = line.text.substr(from, to - from);
    return part;
}

std::optional<Expectation> Expectation::read(const Node& line, Problems& problems) {
    Expectation made;
    made.line_ = &line;
    const std::string& text = line.text;
    const std::size_t start = std::min(text.find_first_not_of(' '), text.size()), within = text.rfind(" within ");
    for (const auto& [word, when] : {std::pair<std::string_view, When>("always ", When::always),
                                     {"never ", When::never},
                                     {"finally ", When::finally}}) {
        if (!std::string_view(text).substr(start).starts_with(word)) continue;
        if (within != std::string::npos)
            return add_error(problems, line_of(line), R"("{}" and "within" do not go together; take one away)",
                             word.substr(0, word.size() - 1));
        made.when_ = when;
        made.condition_ = part_of(line, start + word.size(), text.size());
        return made;
    }
    if (within == std::string::npos)
        return add_error(
            problems, line_of(line),
            R"(this does not say when; begin it with always, never or finally, or end it with "within SECONDS")");
    const Node limit = part_of(line, within + std::string_view(" within ").size(), text.size());
    Problems ignored;
    const std::optional<Syntax> seconds = parse_expression(limit, ignored);
    if (!seconds || seconds->kind != Syntax::Kind::number || seconds->number > 86'400)
        return add_error(problems, limit.place, R"("within" takes a number of seconds, up to 86400, with no unit)");
    made.deadline_ = std::max<std::int64_t>(nearest_ticks(seconds->number), 1);
    made.condition_ = part_of(line, 0, within);
    return made;
}

void Expectation::compile(Scope& director, Problems& problems) {
    compiled_ = compile_expression(condition_, Type::flag, watched, director, problems);
}

std::optional<Problem> Expectation::check(const Simulation& sim, std::int64_t tick, bool is_last) {
    if (is_met_ || (when_ == When::finally && !is_last)) return std::nullopt;
    const std::optional<bool> holds = evaluate_strictly(sim, compiled_);
    had_value_ = had_value_ || holds;
    is_met_ = when_ == When::within && holds == true;
    const bool fails = when_ == When::never    ? holds == true || (is_last && !had_value_)
                       : when_ == When::within ? !is_met_ && (tick >= deadline_ || is_last)
                                               : holds != true;
    if (!fails) return std::nullopt;
    const std::string values = expression_values(sim, condition_, game_slot);
    return Problem{line_of(*line_),
                   fmt::format(R"("{}" fails in tick {} ({:.2f} s){}{})", line_->text, tick,
                               static_cast<double>(tick) / ticks_per_second, values.empty() ? "" : ": ", values)};
}

}  // namespace bestiary::tools

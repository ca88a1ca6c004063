// The query planner. It splits each selector's condition at its `and`s, and gives each part a place in a SelectorPlan.
#include "language/rules/dependencies.h"
#include "language/rules/vocabulary.h"

namespace bestiary::language {
namespace {

// Finds what an expression inside a selector depends on.
class Inputs {
public:
    Inputs(const std::vector<Expr>& table, ExprId id) { include(table, id, Subject::asker); }

    bool of_it = false;
    bool of_asker = false;
    bool of_team = false;    // It depends on the asker's team, even if on nothing else about the asker.
    bool of_others = false;  // It reads something that can change, of a creature that is neither `it` nor a director.
    bool has_effects = false;
    Changes reads = 0;

private:
    // The creature that a word is asked of. The directors are the game and the level.
    enum class Subject : std::uint8_t { asker, member, director, other };

    Subject include_holder(const std::vector<Expr>& table, ExprId holder, Subject subject) {
        const ExprOp op = table[holder].op;
        if (holder == no_expr || op == ExprOp::self) return subject;
        if (op == ExprOp::asker) return Subject::asker;
        include(table, holder, subject);
        if (op == ExprOp::it) return Subject::member;
        return op == ExprOp::game || op == ExprOp::level ? Subject::director : Subject::other;
    }

    void read(Subject subject, Changes changes) {
        of_asker |= subject == Subject::asker;
        of_others |= subject == Subject::other && changes != 0;
        reads |= changes;
    }

    void include(const std::vector<Expr>& table, ExprId id, Subject subject) {
        using enum ExprOp;
        const Expr& expr = table[id];
        if (expr.op == member) return include(table, expr.args[1], include_holder(table, expr.args[0], subject));
        if (expr.op == row_variable) {
            read(include_holder(table, expr.args[1], subject), any_change);
            return include(table, expr.args[0], subject);
        }
        for (const ExprId part : expr.args) {
            if (part != no_expr) include(table, part, subject);
        }
        const unsigned properties = properties_of(expr.op);
        const Expr& group = table[expr.args[0]];
        const bool varies_by_team = group.op != constant || group.constant < players_group;
        has_effects |= (properties & draws) != 0;
        if (expr.op == it) {
            of_it = true;
        } else if (expr.op == asker || expr.op == incoming_damage || (properties & of_the_rule) != 0) {
            of_asker = true;
        } else if (expr.op == variable) {
            // Actions set some of the built-in variables, such as `last_seen`.
            const auto which = static_cast<VariableId>(expr.constant);
            const bool is_own = which == VariableId::health || expr.constant >= Value{builtin_variable_count};
            read(subject, change_of(which) | (is_own ? 0 : change_by_action));
        } else if (expr.op == state || expr.op == time) {
            read(subject, change_of_state);
        } else if (is_selector(expr.op)) {
            // Only a group's bare name can stand inside another selector.
            read(Subject::other, change_of_presence | change_of(VariableId::health));
            if (varies_by_team) read(subject, 0);
        } else if (expr.op == self || (properties & stable) != 0 || (expr.op == distance && expr.args[0] != no_expr)) {
            read(subject, 0);
            of_team |= expr.op == is && varies_by_team;
        } else if (expr.op == autosaving || expr.op == followed) {
            read(Subject::other, any_change);
        } else if ((properties & same_for_all) == 0 && expr.op != tile_at && expr.op != centre && expr.op != dt) {
            read(subject, any_change);
            // A rider's input depends on its owner's health.
            of_others |= (properties & (reads_others | tests_shapes)) != 0 || (expr.op >= held && expr.op <= pointer);
        }
    }
};

bool are_same(const std::vector<Expr>& table, ExprId a, ExprId b) {
    if (a == no_expr || b == no_expr) return a == b;
    const Expr &one = table[a], &other = table[b];
    // The constant of a selector is the index of its plan, which follows from the rest.
    bool same = one.op == other.op && one.leaves_out == other.leaves_out &&
                (one.constant == other.constant || is_selector(one.op));
    for (std::size_t i = 0; same && i < one.args.size(); ++i) same = are_same(table, one.args[i], other.args[i]);
    return same;
}

bool are_same(const std::vector<Expr>& table, const IndexDef& a, const IndexDef& b) {
    bool same = a.order == b.order && a.leaves_out == b.leaves_out;
    for (const auto part : {&IndexDef::group, &IndexDef::filter, &IndexDef::compared, &IndexDef::amount})
        same = same && are_same(table, a.*part, b.*part);
    for (std::size_t i = 0; i < a.keys.size(); ++i) same = same && are_same(table, a.keys[i], b.keys[i]);
    return same;
}

class SelectorPlanner {
public:
    // It copies the selector, because adding expressions moves the table.
    SelectorPlanner(Game& game, Expr selector) : game_(game), table_(game.expressions), selector_(selector) {}

    SelectorPlan plan() {
        ExprId condition = selector_.args[1];
        const Inputs tested(table_, condition), added(table_, selector_.args[3]);
        if (tested.has_effects || added.has_effects) return plan_;
        plan_.can_use_index = true;
        plan_.is_same_for_all = !tested.of_asker && !added.of_asker && is(selector_.args[0], ExprOp::constant);
        plan_.follows_dot = is(condition, ExprOp::member) && is(table_[condition].args[0], ExprOp::asker);
        if (plan_.follows_dot) condition = table_[condition].args[1];
        if (condition != no_expr) split(condition);
        if (!added.of_asker) index_.amount = indexed(selector_.args[3]);
        add_index();
        return plan_;
    }

private:
    bool is(ExprId id, ExprOp op) const { return table_[id].op == op; }
    bool is_of_member(ExprId id) const { return !Inputs(table_, id).of_asker; }
    bool is_of_asker(ExprId id) const { return !Inputs(table_, id).of_it; }
    bool is_position_of_it(ExprId id) const {
        return is(id, ExprOp::member) && is(table_[id].args[0], ExprOp::it) && is(table_[id].args[1], ExprOp::position);
    }

    // Records that the index stores an expression's value, and so must follow what that reads.
    ExprId indexed(ExprId id) {
        const Inputs inputs(table_, id);
        index_.reads |= inputs.reads;
        index_.reads_others |= inputs.of_others;
        index_.depends_on_team |= inputs.of_team;
        return id;
    }

    void join(ExprId& condition, ExprId part) {
        if (condition != no_expr) table_.push_back({ExprOp::logical_and, {condition, part}});
        condition = condition == no_expr ? part : static_cast<ExprId>(table_.size() - 1);
    }

    void split(ExprId id) {
        const Expr part = table_[id];
        if (is_of_asker(id)) return join(plan_.asker_condition, id);
        if (is_of_member(id)) return join(index_.filter, indexed(id));
        if (part.op == ExprOp::logical_and && splits_left_-- > 0) {
            split(part.args[0]);
            return split(part.args[1]);
        }
        if (part.op == ExprOp::inside && is_position_of_it(part.args[1]) && is_of_asker(part.args[0]) &&
            !plan_.limits_distance())
            plan_.shape = part.args[0];
        const bool is_negated = part.op == ExprOp::logical_not;
        if (!take_comparison(is_negated ? table_[part.args[0]] : part, is_negated)) join(plan_.residual, id);
    }

    // Returns whether the plan now covers the comparison, so that it need not be in the residual.
    bool take_comparison(const Expr& test, bool is_negated) {
        if (test.op != ExprOp::equal && test.op != ExprOp::less) return false;
        for (const std::size_t side : {0U, 1U}) {
            const ExprId left = test.args[side], right = test.args[1 - side];
            const unsigned plain = test.op == ExprOp::equal ? outcome_same : side == 0 ? outcome_below : outcome_above;
            const unsigned comparison = is_negated ? any_outcome - plain : plain;
            if ((comparison & ~outcome_same) == outcome_below && take_radius(left, right, comparison != outcome_below))
                return !plan_.uses_own_radius;
            if (is_of_member(left) && is_of_asker(right)) return take_values(left, right, comparison);
        }
        return false;
    }

    bool take_values(ExprId of_member, ExprId of_asker, unsigned comparison) {
        if (comparison == outcome_same && keys_ < plan_.keys.size()) {
            index_.keys[keys_] = indexed(of_member);
            plan_.keys[keys_++] = of_asker;
        } else if (comparison == (outcome_below | outcome_above) && is(of_member, ExprOp::it) &&
                   is(of_asker, ExprOp::self)) {
            plan_.skips_self = true;
        } else if (index_.compared == no_expr) {
            index_.compared = indexed(of_member);
            plan_.bound = of_asker;
            plan_.comparison = comparison;
        } else {
            return false;
        }
        return true;
    }

    // Recognises `distance(it) < radius` and `it.distance(centre) < radius`.
    bool take_radius(ExprId distance, ExprId radius, bool includes_radius) {
        const bool is_from_it = is(distance, ExprOp::member) && is(table_[distance].args[0], ExprOp::it);
        const Expr& word = table_[is_from_it ? table_[distance].args[1] : distance];
        if (word.op != ExprOp::distance || plan_.limits_distance()) return false;
        const ExprId to = word.args[0];
        const bool is_asker_point = is(to, ExprOp::member) && is(table_[to].args[0], ExprOp::asker) && is_of_asker(to);
        if (is_from_it ? !is_asker_point : !is_position_of_it(to)) return false;
        if (is_of_asker(radius)) {
            plan_.radius = radius;
        } else if (is_of_member(radius) && index_.compared == no_expr) {
            index_.compared = indexed(radius);
            plan_.uses_own_radius = true;
        } else {
            return false;
        }
        plan_.centre = is_from_it ? to : no_expr;
        plan_.includes_radius = includes_radius;
        return true;
    }

    void add_index() {
        using Order = IndexDef::Order;
        const ExprOp op = selector_.op;
        index_.group = selector_.args[0];
        index_.leaves_out = selector_.leaves_out;
        index_.order = op == ExprOp::nearest || plan_.limits_distance() ? Order::position
                       : op == ExprOp::first                            ? Order::seniority
                       : index_.compared != no_expr                     ? Order::compared_value
                       : op == ExprOp::pick                             ? Order::seniority
                                                                        : Order::any;
        if (index_.leaves_out != LeftOut::nobody) index_.reads |= change_of(VariableId::health);
        if (index_.leaves_out == LeftOut::corpses) index_.reads |= change_of_state;
        std::vector<IndexDef>& indexes = game_.indexes;
        while (plan_.index < indexes.size() && !are_same(table_, indexes[plan_.index], index_)) ++plan_.index;
        if (plan_.index == indexes.size()) indexes.push_back(index_);
    }

    Game& game_;
    std::vector<Expr>& table_;
    Expr selector_;
    SelectorPlan plan_;
    IndexDef index_;
    std::size_t keys_ = 0;
    // The parts are joined again in a chain, whose evaluation takes stack for each.
    int splits_left_ = 16;
};

}  // namespace

void plan_selectors(Game& game) {
    for (std::size_t id = 0; id < game.expressions.size(); ++id) {
        if (!is_selector(game.expressions[id].op)) continue;
        game.selector_plans.push_back(SelectorPlanner(game, game.expressions[id]).plan());
        game.expressions[id].constant = static_cast<Value>(game.selector_plans.size() - 1);
    }
}

}  // namespace bestiary::language

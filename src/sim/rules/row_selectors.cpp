#include "sim/rules/row_selectors.h"

namespace bestiary::sim {
namespace {

const std::vector<Value>& rows_of(const Simulation& sim, const Expr& selector) {
    return sim.game->tables[static_cast<std::size_t>(selector.constant)].rows;
}

}  // namespace

SelectedRows::SelectedRows(Simulation& sim, const Expr& selector, const Lane& lane) {
    const std::vector<Value>& rows = rows_of(sim, selector);
    if (!sim.spend(rows.size())) return;
    for (std::size_t first = 0; first < rows.size(); first += Batch::capacity) {
        Batch batch;
        for (std::size_t i = first; i < rows.size() && !batch.full(); ++i)
            batch.add({lane.self, lane.asker, lane.other, rows[i], lane.detail});
        Values values;
        evaluate(sim, selector.args[1], batch, values);
        const std::size_t before = count;
        batch.remove_if([&](std::size_t i) {
            const bool passes = selector.args[1] == no_expr || values[i] != 0;
            if (passes) indexes[count++] = static_cast<std::uint16_t>(first + i);
            return !passes;
        });
        if (batch.empty()) continue;
        evaluate(sim, selector.args[3], batch, values);
        std::copy_n(values.begin(), batch.size(), amounts.begin() + static_cast<std::ptrdiff_t>(before));
    }
}

Value select_row(Simulation& sim, const Expr& selector, const Lane& lane) {
    const SelectedRows selected(sim, selector, lane);
    const auto name_of = [&](std::size_t i) { return rows_of(sim, selector)[selected.indexes[i]]; };
    if (selector.op == ExprOp::count_rows) return static_cast<Value>(selected.count) * Number::one;
    if (selector.op == ExprOp::first_row) return selected.count > 0 ? name_of(0) : no_name;
    // A row whose weight is not above 0 is never picked.
    const auto amount = [&](std::size_t i) {
        return selector.op == ExprOp::sum_rows ? selected.amounts[i] : std::max<Value>(selected.amounts[i], 0);
    };
    Number total;
    for (std::size_t i = 0; i < selected.count; ++i) total += number(amount(i));
    if (selector.op == ExprOp::sum_rows) return total.raw;
    if (total == 0) return no_name;
    std::size_t picked = 0;
    for (Value left = random_between(sim.draw(lane.asker), 1, total.raw); left > amount(picked); ++picked)
        left -= amount(picked);
    return name_of(picked);
}

}  // namespace bestiary::sim

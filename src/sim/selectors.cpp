#include "sim/selectors.h"

namespace bestiary {

// Of two as near, the older.
Value select_nearest(Simulation& sim, const Expr& selector, const Lane& lane) {
    const Creatures& c = sim.creatures;
    std::pair<std::int64_t, std::uint32_t> best{INT64_MAX, 0};
    Value found = 0;
    select(sim, selector, lane, [&](Slot slot) {
        const Vec2 way = c.position[slot] - c.position[lane.self];
        const std::pair rank{std::int64_t{way.x.raw} * way.x.raw + std::int64_t{way.y.raw} * way.y.raw, c.serial[slot]};
        if (slot == lane.self || best < rank) return;
        best = rank;
        found = to_value(c.id(slot));
    });
    return found;
}

Value select_first(Simulation& sim, const Expr& selector, const Lane& lane) {
    CreatureId oldest;
    select(sim, selector, lane, [&](Slot slot) {
        if (!oldest || sim.creatures.serial[slot] < oldest.serial) oldest = sim.creatures.id(slot);
    });
    return to_value(oldest);
}

Value select_count(Simulation& sim, const Expr& selector, const Lane& lane) {
    std::size_t total = 0;
    if (selector.args[1] != no_expr) {
        select(sim, selector, lane, [&](Slot) { ++total; });
    } else {
        const auto group = static_cast<GroupId>(sim.game->expressions[selector.args[0]].constant);
        for (const KindId kind : sim.game->groups[group])
            total += is_meant(sim, kind, group, lane.self) ? sim.all(kind).size() : 0;
    }
    return static_cast<Value>(total) * Number::one;
}

}  // namespace bestiary

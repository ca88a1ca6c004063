#include "tools/explorer/descriptions.h"

#include <algorithm>

#include <fmt/format.h>

#include "language/rules/dependencies.h"

namespace bestiary::tools {
namespace {

std::string as_list(std::vector<std::string> items) {
    constexpr std::size_t max_items = 4;
    if (items.size() > max_items) {
        items.resize(max_items);
        items.emplace_back("and more");
    }
    return fmt::to_string(fmt::join(items, "; "));
}

}  // namespace

std::string what_is_left(Playthrough& play, const Moment& moment, const Sightings& seen) {
    play.go_back_to(moment);
    const Simulation& sim = play.sim();
    std::vector<std::pair<std::ptrdiff_t, std::string>> kinds;
    for (std::size_t index = 0; index < sim.slots_by_kind.size(); ++index) {
        const Kind& kind = sim.game->kinds[index];
        const GameProfile::Role& role = play.mission.profile.role_of(static_cast<KindId>(index));
        const bool is_enemy = role.can_be_hit && kind.team != no_team && kind.team != sim.game->players_team;
        std::vector<Slot> alive = sim.slots_by_kind[index];
        std::erase_if(alive, [&](Slot slot) { return sim.is_dead(slot); });
        if (alive.empty() || !(is_enemy || role.is_objective)) continue;
        const bool is_unhurt = is_enemy && !seen.hurt[index];
        const Vec2 at = sim.creatures.position[alive.front()];
        kinds.emplace_back(
            is_unhurt ? 0 : std::ssize(alive),
            fmt::format("{} {} {}at {}, {}{}", alive.size(), kind.name, alive.size() > 1 ? "with one " : "",
                        at.x.floor(), at.y.floor(), is_unhurt ? " (never hurt)" : ""));
    }
    std::ranges::sort(kinds);
    std::vector<std::string> items;
    items.reserve(kinds.size());
    for (auto& [rank, text] : kinds) items.push_back(std::move(text));
    return as_list(std::move(items));
}

std::string what_has_changed(Playthrough& play, const Moment& start, const Moment& moment) {
    struct Thing {
        std::uint32_t origin = 0;
        const Kind* kind = nullptr;
        Vec2 at;
        StateId state = 0;
    };
    const Simulation& sim = play.sim();
    const Creatures& c = sim.creatures;
    std::vector<Thing> things;
    play.go_back_to(start);
    sim.for_each([&](Slot slot) {
        if (c.origin[slot] != 0 && sim.kind_of(slot).team == no_team && !sim.kind_of(slot).uses.patrols)
            things.push_back({c.origin[slot], &sim.kind_of(slot), c.position[slot], c.state[slot]});
    });
    // Doors and crates say more than coins do.
    std::ranges::stable_partition(things, [](const Thing& thing) { return thing.kind->physics.can_be_solid; });
    play.go_back_to(moment);
    std::vector<std::string> items;
    // A room's creatures get new ids each time that it is entered, so they are known by their placements.
    std::map<std::uint32_t, CreatureId> ids;
    sim.for_each([&](Slot slot) { ids[c.origin[slot]] = c.id(slot); });
    for (const auto& [origin, kind, at, state] : things) {
        const CreatureId id = ids[origin];
        const std::string name = fmt::format("the {} at {}, {}", kind->name, at.x.floor(), at.y.floor());
        if (!c.alive(id)) {
            items.push_back(name + " is gone");
        } else if (const Vec2 now = c.position[id.slot]; length(now - at) * 2 >= sim.game->tile_size) {
            items.push_back(fmt::format("{} has moved to {}, {}", name, now.x.floor(), now.y.floor()));
        } else if (c.state[id.slot] != state) {
            items.push_back(fmt::format("{} is in the state {}", name, sim.state_of(id.slot).name));
        }
    }
    return as_list(std::move(items));
}

// The commonest kind is blamed. Its rule is one that spawns it or, if the level placed them all, a costly one of its
// own.
void blame_overload(const Simulation& sim, const GameProfile& profile, const Sightings& seen, Fault& overload) {
    const Game& game = *sim.game;
    const auto commonest = std::ranges::max_element(sim.slots_by_kind, {}, &std::vector<Slot>::size);
    const Slot newest =
        *std::ranges::max_element(*commonest, {}, [&](Slot slot) { return sim.creatures.serial[slot]; });
    const KindId kind = sim.creatures.kind[newest];
    const auto spawns_them = [&](const ActionCall& call) {
        const auto is_kind = [&](Value name) { return game.named(name).kind == kind; };
        return call.op == ActionOp::spawn && std::ranges::any_of(possible_values(game, call.args[0]), is_kind);
    };
    const auto blame_of = [&](KindId owner, const Rule& rule) {
        const auto searches = {ExprOp::nearest, ExprOp::first, ExprOp::count, ExprOp::sum, ExprOp::pick, ExprOp::all};
        if (rule.any_action(spawns_them) && seen.rules.contains(rule.statement->source)) return owner == kind ? 3 : 2;
        return owner == kind && rule_uses(game, rule, searches) ? 1 : 0;
    };
    int most = 0;
    for (std::size_t index = 0; index < game.kinds.size(); ++index) {
        for (const Rule& rule : profile.rules.of(static_cast<KindId>(index))) {
            const int blame = blame_of(static_cast<KindId>(index), rule);
            if (blame <= most || rule.statement->source == nullptr) continue;
            most = blame;
            overload.line = rule.statement->source;
        }
    }
    if (is_director(newest)) return;
    overload.at = sim.creatures.position[newest];
    overload.cause = fmt::format("{} creatures of the kind {}", commonest->size(), game.kind(kind).name);
}

}  // namespace bestiary::tools

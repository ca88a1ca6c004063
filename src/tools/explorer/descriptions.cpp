#include "tools/explorer/descriptions.h"

#include <algorithm>

#include <bestiary/tools/explore.h>
#include <fmt/format.h>

#include "language/rules/dependencies.h"
#include "sim/state/keys.h"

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

// Whether a kind's rules do something that other rules depend on, as a key's and a lever's do, and a coin's seldom do.
bool affects_other_rules(const GameProfile& profile, KindId kind) {
    const auto affects = [&](const ActionCall& call) {
        const auto index = static_cast<std::size_t>(call.variable);
        if (call.op != ActionOp::assign)
            return call.op == ActionOp::send || call.op == ActionOp::set_tile || call.op == ActionOp::stamp;
        return index < profile.milestone_weights.size() && profile.milestone_weights[index] > 0;
    };
    return profile.rules.any({kind}, [&](const Rule& rule) { return rule.any_action(affects); });
}

}  // namespace

std::string tile_text(const Mission& mission, Vec2 at) {
    return bestiary::tile_text(mission.content, {at.x.floor(), at.y.floor()});
}

std::string what_is_left(Playthrough& play, const Moment& moment, const Sightings& seen, const KindSet& already_named) {
    play.go_back_to(moment);
    const Simulation& sim = play.sim();
    std::vector<std::pair<std::ptrdiff_t, std::string>> kinds;
    for (std::size_t index = 0; index < sim.slots_by_kind.size(); ++index) {
        const Kind& kind = sim.game->kinds[index];
        const GameProfile::Role& role = play.mission.profile.role_of(static_cast<KindId>(index));
        const bool is_enemy = role.can_be_hit && kind.team != no_team && kind.team != sim.game->players_team;
        std::vector<Slot> alive = sim.slots_by_kind[index];
        std::erase_if(alive, [&](Slot slot) {
            const std::uint32_t origin = sim.creatures.origin[slot];
            return sim.is_dead(slot) ||
                   (role.is_objective && origin != 0 && !seen.has_reached(play.grid.level, origin));
        });
        if (alive.empty() || !(is_enemy || role.is_objective) || already_named.contains(static_cast<KindId>(index)))
            continue;
        const bool is_unhurt = is_enemy && !seen.harm[index].was_hurt;
        kinds.emplace_back(is_unhurt ? 0 : std::ssize(alive),
                           fmt::format("{} {} {}on {}{}", alive.size(), kind.name, alive.size() > 1 ? "with one " : "",
                                       tile_text(play.mission, sim.creatures.position[alive.front()]),
                                       is_unhurt ? " (never hurt)" : ""));
    }
    std::ranges::sort(kinds);
    std::vector<std::string> items;
    items.reserve(kinds.size());
    for (auto& [rank, text] : kinds) items.push_back(std::move(text));
    return as_list(std::move(items));
}

std::string what_has_changed(Playthrough& play, const Moment& start, const Moment& moment,
                             const std::function<bool(Vec2)>& is_in_question) {
    struct Thing {
        std::uint32_t origin = 0;
        KindId kind{};
        Vec2 at;
        StateId state = 0;
        bool was_barrier = false;
    };
    const Simulation& sim = play.sim();
    const Creatures& c = sim.creatures;
    std::vector<Thing> things;
    play.go_back_to(start);
    sim.for_each([&](Slot slot) {
        if (c.origin[slot] != 0 && sim.kind_of(slot).team == no_team && !sim.kind_of(slot).uses.patrols)
            things.push_back(
                {c.origin[slot], c.kind[slot], c.position[slot], c.state[slot], is_barrier(solidity_of(sim, slot))});
    });
    // Doors and crates say more than keys do.
    std::ranges::stable_partition(things,
                                  [&](const Thing& thing) { return sim.game->kind(thing.kind).physics.can_be_solid; });
    play.go_back_to(moment);
    std::vector<std::string> items;
    // A room's creatures get new ids each time that it is entered, so they are known by their placements.
    std::map<std::uint32_t, CreatureId> ids;
    sim.for_each([&](Slot slot) { ids[c.origin[slot]] = c.id(slot); });
    for (const auto& [origin, kind, at, state, was_barrier] : things) {
        const CreatureId id = ids[origin];
        const bool is_gone = !c.alive(id);
        const Vec2 now = is_gone ? at : c.position[id.slot];
        const bool has_shut = !is_gone && !was_barrier && is_barrier(solidity_of(sim, id.slot));
        const bool matters = has_shut || play.mission.profile.role_of(kind).can_be_pushed ||
                             affects_other_rules(play.mission.profile, kind);
        if (!matters || !is_in_question(now)) continue;
        const std::string name = fmt::format("the {} on {}", sim.game->kind(kind).name, tile_text(play.mission, at));
        if (is_gone)
            items.push_back(name + " is gone");
        else if (length(now - at) * 2 >= sim.game->tile_size)
            items.push_back(fmt::format("{} has moved to {}", name, tile_text(play.mission, now)));
        else if (c.state[id.slot] != state)
            items.push_back(fmt::format("{} is in the state {}", name, sim.state_of(id.slot).name));
        else if (has_shut)
            items.push_back(name + " has become solid");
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

namespace bestiary {

std::string tile_text(const Content& content, std::array<int, 2> at) {
    const model::Game& game = model::game_of(content);
    // In the side view a position is at the feet, which are on the border of the tile below.
    const std::int64_t y = std::int64_t{at[1]} - (game.view == model::View::side ? 1 : 0);
    return fmt::format("tile {}, {}", std::max(at[0], 0) / game.tile_size,
                       std::max<std::int64_t>(y, 0) / game.tile_size);
}

}  // namespace bestiary

#include "tools/explorer/survivors.h"

#include <algorithm>

#include <fmt/format.h>

#include "language/keys/forms.h"

namespace bestiary::tools {
namespace {

// Returns the key if the game's own files give it.
const Node* own_key(const Node* table, std::string_view key) {
    const Node* node = table != nullptr ? table->find(key) : nullptr;
    return node != nullptr && !node->place.file.empty() && !is_stock(node->place) ? node : nullptr;
}

Protection blame_key(std::string clause, const Node* key) {
    if (key != nullptr) clause += fmt::format(" ({}:{})", key->place.file, key->place.line);
    return {std::move(clause), key};
}

Protection never_exposed(const Kind& kind, const Node& definition, const std::vector<bool>& states_seen) {
    const Node* key = own_key(&definition, "hurt");
    const Node* states = definition.find("states");
    std::vector<StateId> exposed;
    for (std::size_t i = 0; i < kind.states.size(); ++i) {
        if (kind.states[i].can_be_hurt)
            exposed.push_back(static_cast<StateId>(i));
        else if (key == nullptr && states != nullptr && states_seen[i])
            key = own_key(states->find(kind.states[i].name), "hurt");
    }
    Protection found =
        blame_key(" was never hurt, because its key hurt turns hits off in every state that it was seen in", key);
    found.exposed_states = std::move(exposed);
    return found;
}

}  // namespace

std::optional<Survivor> find_survivor(Playthrough& play, const LevelSearch& search, const Moment& moment,
                                      const KindSet& kinds, std::uint32_t origin, const Sightings& seen) {
    const Simulation& sim = play.sim();
    const Creatures& c = sim.creatures;
    // The creatures of one kind that rules have spawned all have the origin 0, and count as one.
    std::map<std::pair<KindId, std::uint32_t>, Survivor> found;
    play.go_back_to(moment);
    for (const KindId kind : kinds) {
        const Kind& rules = sim.game->kind(kind);
        if (!sim.game->is_creature(kind) || play.mission.profile.rules.is_player(kind) ||
            play.mission.profile.role_of(kind).is_objective ||
            (rules.team == no_team && origin == 0 && !rules.uses.walks && !rules.combat.is_mortal))
            continue;
        for (const Slot slot : sim.all(kind)) {
            const Number health = sim.number(slot, VariableId::health);
            if ((origin == 0 || c.origin[slot] == origin) && !sim.is_corpse(slot))
                found.try_emplace({kind, c.origin[slot]},
                                  Survivor{whereabouts_of(sim, slot), health, health, false, true});
        }
    }
    if (found.empty()) return std::nullopt;
    for (const SharedMoment& other : sample_of(search, level_of(moment.situation.place))) {
        play.go_back_to(*other);
        std::set<const Survivor*> present;
        sim.for_each([&](Slot slot) {
            const auto entry = found.find({c.kind[slot], c.origin[slot]});
            if (entry == found.end()) return;
            Survivor& one = entry->second;
            one.first_health = std::max(one.first_health, sim.number(slot, VariableId::health));
            one.least_health = std::min(one.least_health, sim.number(slot, VariableId::health));
            one.was_exposed |= sim.state_of(slot).can_be_hurt;
            present.insert(&one);
        });
        for (auto& [key, one] : found) one.is_lasting &= present.contains(&one);
    }
    const auto suspicion = [&](const auto& entry) {
        const Survivor& one = entry.second;
        return std::tuple(!seen.harm[static_cast<std::size_t>(one.where.kind)].was_hurt, one.is_lasting,
                          !one.was_hurt(), one.least_health);
    };
    return std::ranges::max_element(found, {}, suspicion)->second;
}

Protection protection_of(const Game& game, const Survivor& survivor, const Sightings& seen,
                         std::span<const Site> sites) {
    const auto index = static_cast<std::size_t>(survivor.where.kind);
    const Kind& kind = game.kinds[index];
    const Node& definition = game.package.creatures[index - 1];
    const Sightings::Harm& harm = seen.harm[index];
    const auto own_rule = [&](const auto& test) -> const Site* {
        const auto site = std::ranges::find_if(sites, [&](const Site& one) {
            return one.kind == survivor.where.kind && seen.rules.contains(one.source) && test(one);
        });
        return site == sites.end() ? nullptr : &*site;
    };
    if (!kind.combat.starts_with_health)
        return blame_key(" was never hurt, because a creature that starts with no health takes no hits",
                         own_key(&definition, "health"));
    if (survivor.least_health <= 0) return {" lost all its health, but stayed in the level"};
    if (survivor.was_hurt() || (harm.was_hurt && !survivor.is_lasting)) {
        const std::string clause = fmt::format(" was hurt, but its health was never seen below {:g} of {:g}",
                                               survivor.least_health.to_double(), survivor.first_health.to_double());
        const Site* heals = own_rule([](const Site& site) {
            return site.does([](const ActionCall& call) {
                return call.op == ActionOp::assign && call.variable == VariableId::health && call.args[1] == no_expr;
            });
        });
        if (heals != nullptr) return {clause + ", and " + quoted_rule(*heals->source) + " changes it", heals->source};
        if (kind.combat.invulnerable > Time::seconds(5))
            return blame_key(clause + ", and it is invulnerable for a long time after each hit",
                             own_key(&definition, "invulnerable"));
        return blame_key(clause, own_key(&definition, "health"));
    }
    if (const Site* refuses = own_rule([&](const Site& site) { return site.source->text == harm.refusal; }))
        return {" was never hurt, because " + quoted_rule(*refuses->source) + " refused the hits", refuses->source,
                refuses};
    if (harm.was_hit) {
        const Site* empties = own_rule([](const Site& site) {
            return site.does([](const ActionCall& call) { return call.op == ActionOp::change_hit && call.index == 0; });
        });
        if (empties != nullptr)
            return {" was never hurt, because " + quoted_rule(*empties->source) + " took the damage out of the hits",
                    empties->source, empties};
        if (!harm.was_hurt) return {" was hit, but no hit did any damage"};
    }
    if (!survivor.was_exposed) return never_exposed(kind, definition, seen.states[index]);
    if (kind.team == no_team && !kind.combat.answers_hits)
        return blame_key(" was never hurt, because a creature with no team takes no hits",
                         own_key(&definition, "team"));
    if (kind.team == game.players_team)
        return blame_key(" was never hurt, because it is on the player's own team", own_key(&definition, "team"));
    const bool has_hit_any = std::ranges::any_of(seen.harm, &Sightings::Harm::was_hit);
    return {.clause = has_hit_any ? " was never hit" : " was never hit, and nor was any other creature but the player",
            .is_unexplained = true};
}

}  // namespace bestiary::tools

#include "sim/combat.h"

#include <algorithm>
#include <tuple>

#include "sim/animation.h"
#include "sim/messages.h"
#include "sim/shapes.h"

namespace bestiary {
namespace {

bool is_before(const Struck& a, const Struck& b) {
    return std::tie(a.attacker, a.swing, a.victim) < std::tie(b.attacker, b.swing, b.victim);
}

bool touches(const Simulation& sim, const TurnedBox& box, Slot victim) {
    bool touching = false;
    each_hurt_box(sim, victim, [&](const Box& hurt) { touching = touching || overlaps(box, hurt); });
    return touching;
}

template <typename Visit>
void each_possible_victim(const Simulation& sim, Slot attacker, const Hit& hit, Visit visit) {
    const auto is_foe = [&](const Kind& kind) {
        return kind.team != no_team && kind.team != sim.kind_of(attacker).team;
    };
    if (hit.only_target) {
        const CreatureId target = sim.creatures.target[attacker];
        if (sim.creatures.alive(target) && is_foe(sim.kind_of(target.slot))) visit(target.slot);
        return;
    }
    for (std::size_t kind = 0; kind < sim.roster.size(); ++kind) {
        if (!is_foe(sim.game->kinds[kind])) continue;
        for (const Slot victim : sim.roster[kind]) visit(victim);
    }
}

void find_blows(Simulation& sim, const Strike& strike) {
    const Creatures& c = sim.creatures;
    const Slot attacker = strike.attacker;
    const Kind& kind = sim.kind_of(attacker);
    const State& state = kind.states[strike.state];
    const Clip& clip = *kind.clips[state.clip];
    const Pose pose{clip, clip.directions[strike.direction], strike.frame};
    each_hit_box(sim, attacker, *state.hit, pose, c.heading[attacker], [&](const TurnedBox& box) {
        each_possible_victim(sim, attacker, *state.hit, [&](Slot victim) {
            if (!can_be_hit(sim, victim) || !touches(sim, box, victim)) return;
            const Struck record{c.serial[attacker], strike.swing, c.serial[victim], attacker};
            if (!std::binary_search(sim.struck.begin(), sim.struck.end(), record, is_before)) {
                sim.blows.push_back({record, victim, &*state.hit});
            }
        });
    });
}

void land(Simulation& sim, const Blow& blow) {
    Creatures& c = sim.creatures;
    const Hit& hit = *blow.hit;
    const Slot attacker = blow.record.attacker_slot, victim = blow.victim;
    sim.write(victim, VariableId::health, std::max<Number>(sim.number(victim, VariableId::health) - hit.damage, 0).raw);
    c.since_hit[victim] = {};
    for (const Slot slot : {attacker, victim}) c.stop[slot] = std::max(c.stop[slot], hit.stop);
    if (hit.knockback != 0) {
        Vec2 away = c.position[victim] - c.position[attacker];
        if (sim.game->view == View::side) away.y = 0;
        const Vec2 push = with_length(away == Vec2{} ? unit_vector(c.heading[attacker]) : away, hit.knockback);
        c.drift[victim] = {push.x, sim.game->view == View::side ? c.drift[victim].y : push.y};
    }
    sim.events.push_back(
        {.type = Event::Type::hit, .creature = c.id(victim), .by = c.id(attacker), .damage = hit.damage});
    send(sim, {.to = c.id(victim), .id = MessageId::hit, .other = c.id(attacker), .detail = hit.damage.raw});
}

}  // namespace

bool is_invulnerable(const Simulation& sim, Slot slot) {
    return sim.creatures.since_hit[slot] < sim.kind_of(slot).invulnerable;
}

bool can_be_hit(const Simulation& sim, Slot slot) {
    return sim.kind_of(slot).team != no_team && sim.state_of(slot).can_be_hurt && !is_invulnerable(sim, slot) &&
           !sim.creatures.has(slot, Flag::leaving) && sim.number(slot, VariableId::health) > 0;
}

bool in_reach(const Simulation& sim, Slot slot) {
    const Creatures& c = sim.creatures;
    const Kind& kind = sim.kind_of(slot);
    if (kind.attack == no_state || !c.alive(c.target[slot])) return false;
    const Slot target = c.target[slot].slot;
    const Angle heading = heading_for(sim, slot, c.position[target] - c.position[slot]);
    const State& attack = kind.states[kind.attack];
    const Clip& clip = *kind.clips[attack.clip];
    const Direction& direction = clip.directions[choose_direction(clip, heading, c.shown[slot])];
    bool reaches = false;
    for (std::uint32_t frame = 0; frame < direction.frames.size() && !reaches; ++frame) {
        if (!is_live(*attack.hit, direction, frame)) continue;
        each_hit_box(sim, slot, *attack.hit, {clip, direction, frame}, heading,
                     [&](const TurnedBox& box) { reaches = reaches || touches(sim, box, target); });
        if (attack.hit->box) break;
    }
    return reaches;
}

void resolve_hits(Simulation& sim) {
    const Creatures& c = sim.creatures;
    sim.for_each([&](Slot slot) {
        if (c.active(slot) && is_striking(sim, slot)) sim.strikes.push_back(strike_on(sim, slot, frame_of(sim, slot)));
    });
    for (const Strike& strike : sim.strikes) find_blows(sim, strike);

    std::sort(sim.blows.begin(), sim.blows.end(),
              [](const Blow& a, const Blow& b) { return is_before(a.record, b.record); });
    const Blow* last = nullptr;
    for (const Blow& blow : sim.blows) {
        if (last != nullptr && !is_before(last->record, blow.record)) continue;
        land(sim, blow);
        sim.struck.push_back(blow.record);
        last = &blow;
    }
    std::erase_if(sim.struck, [&](const Struck& record) {
        return c.serial[record.attacker_slot] != record.attacker || c.swing[record.attacker_slot] != record.swing;
    });
    if (!sim.blows.empty()) std::sort(sim.struck.begin(), sim.struck.end(), is_before);
    sim.strikes.clear();
    sim.blows.clear();
}

}  // namespace bestiary

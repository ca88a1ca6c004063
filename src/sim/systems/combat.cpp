#include "sim/systems/combat.h"

#include <algorithm>
#include <tuple>

#include "core/sort.h"
#include "sim/bodies/platformer/platformers.h"
#include "sim/collision/shapes.h"
#include "sim/rules/messages.h"
#include "sim/rules/selectors.h"
#include "sim/state/chunks.h"
#include "sim/state/keys.h"
#include "sim/systems/animation.h"

namespace bestiary::sim {
namespace {

// A hitbox that is active in this tick.
struct ActiveHitbox {
    Slot attacker = 0;
    StateId state = 0;
    std::uint16_t direction = 0;
    std::uint32_t frame = 0;
    std::uint32_t swing = 0;
};

// A hitbox that has overlapped a victim, and whose damage has not been applied yet.
struct PendingHit {
    HitRecord record;
    Slot victim = 0;
    const Hit* hit = nullptr;
    // Orders the victims of a hit that has the key `most`: lowest first. It is 0 for any other hit.
    std::int64_t nearness = 0;
};

struct CombatScratch {
    std::vector<ActiveHitbox> hitboxes;
    std::vector<PendingHit> hits;
    std::vector<Message> direct_hits;  // The hits from the action `damage`.
    // For each of those, its source's seniority in the high half and its index in the low half.
    std::vector<std::uint64_t> direct_order;
};

ActiveHitbox hitbox_of(const Simulation& sim, Slot slot, std::uint32_t frame) {
    return {slot, sim.creatures.state[slot], playing_direction_index(sim, slot), frame, sim.creatures.swing[slot]};
}

struct ExtentScratch {
    std::vector<Fixed> largest;  // For each kind whose scale can change, the largest extent among its creatures.
};

void measure_extents(Simulation& sim) {
    std::vector<Fixed>& largest = sim.scratch.of<ExtentScratch>().largest;
    largest.assign(sim.game->kinds.size(), 0);
    for (const KindId kind : sim.game->scaling_kinds) {
        Fixed& bound = largest[static_cast<std::size_t>(kind)];
        for (const Slot slot : sim.all(kind)) bound = std::max(bound, extent_of(sim, slot));
    }
}

auto key_of(const HitRecord& record) { return std::tie(record.attacker, record.swing, record.victim); }
bool is_before(const HitRecord& a, const HitRecord& b) { return key_of(a) < key_of(b); }

// Returns how far into its move the area first overlaps one of the victim's hurtboxes, unless a wall is in between.
std::optional<std::int64_t> time_of_impact(const Simulation& sim, const Area& area, Slot victim) {
    if (!meets(area.heights, heights_of(sim, victim))) return std::nullopt;
    const Vec2 moved = sim.last_move_of(victim);
    std::optional<std::int64_t> first;
    each_hurtbox(sim, victim, [&](const Box& hurt) {
        const std::optional<std::int64_t> fraction = time_of_impact(area, hurt, moved);
        if (fraction && (!first || *fraction < *first)) first = fraction;
    });
    return first && !is_occluded(sim, area, sim.body_of(victim)) ? first : std::nullopt;
}

// A solid creature stops a shot at the edge of its body, short of any hurtbox that does not reach beyond that. So a
// shot that has been stopped strikes a solid victim that is within this many pixels.
constexpr Fixed contact_gap = 0.25;

bool is_stopped_shot(const Simulation& sim, Slot slot, const Area& area) {
    return area.form == Area::Form::sweep && sim.creatures.has(slot, Flag::blocked) && !slides_along_walls(sim, slot);
}

bool rests_against(const Simulation& sim, Slot shot, const Area& area, Slot victim) {
    return is_barrier(solidity_of(sim, victim)) && meets(area.heights, heights_of(sim, victim)) &&
           overlaps(grown(sim.body_of(shot), contact_gap), sim.body_of(victim));
}

// Whether the hit's `teams` key lets it strike creatures of this kind.
bool strikes_kind(const Simulation& sim, Slot attacker, const Hit& hit, KindId id) {
    const Kind& kind = sim.game->kind(id);
    if (kind.team == no_team && (hit.teams < Hit::Teams::all || !kind.combat.answers_hits)) return false;
    if (hit.teams == Hit::Teams::foes) return kind.team != sim.creatures.team[attacker];
    const auto holds_kind = [&](GroupId group) { return is_member(sim, id, group, attacker); };
    return hit.teams != Hit::Teams::listed || std::any_of(hit.listed.begin(), hit.listed.end(), holds_kind);
}

// Calls `visit(slot)` for each creature near the box that the hit may strike. A hunted creature may be struck even if
// it is on the attacker's team.
template <typename Visit>
void each_possible_victim(Simulation& sim, Slot attacker, const Hit& hit, const Box& near, Visit visit) {
    const Creatures& c = sim.creatures;
    const CreatureId master = c.master[attacker];
    const CreatureId hunted = c.alive(master) && hit.teams == Hit::Teams::foes ? c.hunted[master.slot] : CreatureId{};
    const auto is_struck_anyway = [&](CreatureId id) { return strikes_kind(sim, attacker, hit, c.kind[id.slot]); };
    const auto consider = [&](Slot victim) {
        if (victim != attacker && (hit.teams == Hit::Teams::all || c.id(victim) != master)) visit(victim);
    };
    if (hit.only_target) {
        const CreatureId target = c.target[attacker];
        if (c.alive(target) && (target == hunted || is_struck_anyway(target))) consider(target.slot);
        return;
    }
    if (c.alive(hunted) && !is_struck_anyway(hunted)) consider(hunted.slot);
    for (std::size_t kind = 1; kind <= sim.game->package.creatures.size(); ++kind) {
        const auto id = static_cast<KindId>(kind);
        if (sim.all(id).empty() || !strikes_kind(sim, attacker, hit, id)) continue;
        if (sim.all(id).size() > few_creatures) refresh_spatial_hash(sim, sim.game->kind(id).physics.spatial_hash);
        const Kind& victims = sim.game->kind(id);
        const Fixed extent =
            victims.varies.scale ? sim.scratch.of<ExtentScratch>().largest[kind] : victims.physics.extent;
        each_near(sim, id, near, extent, consider);
    }
}

// A quick test that returns false only if none of the victim's hurtboxes has touched the box in its last move.
bool is_near(const Simulation& sim, const Box& box, Slot victim) {
    return has_come_near(sim, victim, box, extent_of(sim, victim));
}

// Placing a hit's areas is costly, and most hits of a crowd have nobody within their reach. A cross fills so little of
// its reach that a search of all that would cost more than it saves.
bool may_strike_anyone(Simulation& sim, const ActiveHitbox& strike, const Hit& hit) {
    const Combat& combat = sim.kind_of(strike.attacker).combat;
    if (strike.state != combat.attack || !combat.attack_extent || hit.shape.form == Shape::Form::cross) return true;
    const Vec2 at = sim.creatures.position[strike.attacker];
    const Box reach = grown({at.x, at.y}, *combat.attack_extent);
    bool found = false;
    each_possible_victim(sim, strike.attacker, hit, reach,
                         [&](Slot victim) { found = found || is_near(sim, reach, victim); });
    return found;
}

void find_hits(Simulation& sim, const ActiveHitbox& strike) {
    const Creatures& c = sim.creatures;
    const Slot attacker = strike.attacker;
    if (sim.rides_the_dead(attacker)) return;
    const Kind& kind = sim.kind_of(attacker);
    const Hit& hit = *kind.states[strike.state].hit;
    if (!may_strike_anyone(sim, strike, hit)) return;
    const Clip& clip = *kind.appearance.clips[kind.states[strike.state].clip];
    const Pose pose{clip, clip.directions[strike.direction], strike.frame};
    each_hit_area(sim, attacker, hit, pose, c.heading[attacker], [&](const Area& area) {
        const bool is_stopped = is_stopped_shot(sim, attacker, area);
        const Box near = is_stopped ? grown(bounds_of(area), contact_gap) : bounds_of(area);
        each_possible_victim(sim, attacker, hit, near, [&](Slot victim) {
            if (!is_near(sim, near, victim) || !can_be_hit(sim, victim)) return;
            std::optional<std::int64_t> fraction = time_of_impact(sim, area, victim);
            if (!fraction && is_stopped && rests_against(sim, attacker, area, victim)) fraction = whole_move;
            const HitRecord record{c.serial[attacker], strike.swing, c.serial[victim], attacker};
            if (!fraction || std::binary_search(sim.hit_records.begin(), sim.hit_records.end(), record, is_before))
                return;
            const std::int64_t nearness = hit.max_hits == no_expr ? 0
                                          : area.form == Area::Form::sweep
                                              ? *fraction
                                              : length(c.position[victim] - c.position[attacker]).raw;
            sim.enqueue(sim.scratch.of<CombatScratch>().hits, {record, victim, &hit, nearness});
        });
    });
}

// Keeps one hit for each swing and victim, and sorts each attacker's hits with the nearest first.
void sort_hits(const Simulation& sim, std::vector<PendingHit>& hits) {
    compact_sort(hits.begin(), hits.end(), [](const PendingHit& a, const PendingHit& b) {
        return std::pair(key_of(a.record), a.nearness) < std::pair(key_of(b.record), b.nearness);
    });
    const auto is_same = [](const PendingHit& a, const PendingHit& b) { return key_of(a.record) == key_of(b.record); };
    hits.erase(std::unique(hits.begin(), hits.end(), is_same), hits.end());
    const auto rank = [&](const PendingHit& pending) {
        return std::tuple(sim.seniority(pending.record.attacker_slot), pending.nearness, pending.record.swing,
                          sim.seniority(pending.victim), key_of(pending.record));
    };
    compact_sort(hits.begin(), hits.end(), [&](const PendingHit& a, const PendingHit& b) { return rank(a) < rank(b); });
}

void knock_back(Simulation& sim, Slot attacker, Slot victim, Fixed speed) {
    Creatures& c = sim.creatures;
    const bool is_shot = !slides_along_walls(sim, attacker);
    Vec2 away = is_shot ? unit_vector(c.heading[attacker]) : c.position[victim] - c.position[attacker];
    if (sim.game->view == View::side) away.y = 0;
    const Vec2 push = with_length(away == Vec2{} ? unit_vector(c.heading[attacker]) : away, speed);
    c.drift[victim] = {push.x, sim.game->view == View::side ? c.drift[victim].y : push.y};
}

// Runs the victim's `on.incoming` rules, which can change Simulation::incoming. Returns false if they refuse the hit.
bool offer_hit(Simulation& sim, Slot victim, CreatureId attacker, const IncomingHit& hit) {
    sim.incoming = hit;
    const Lane lane{victim, victim, to_value(attacker), 0, 0};
    for (const Script* script : {&sim.kind_of(victim).script, &sim.state_of(victim).script}) {
        for (const Handler& handler : script->handlers) {
            if (handler.message != MessageId::incoming) continue;
            for (const Statement& statement : handler.statements) {
                execute(sim, {&statement, 1}, lane);
                // A rule that uses named rules can be several statements, and the rest of the refusing rule still runs.
                const bool ends_rule =
                    &statement == &handler.statements.back() || (&statement)[1].source != statement.source;
                if (!sim.incoming.is_refused || !ends_rule) continue;
                sim.enqueue(sim.events, {.type = Event::Type::refuse,
                                         .creature = sim.creatures.id(victim),
                                         .rule = statement.source->text,
                                         .by = hit.weapon,
                                         .damage = number(hit.amounts[0])});
                return false;
            }
        }
    }
    return true;
}

// Takes the damage from the victim's health, and reports the hit. `attacker` gets the credit for the `weapon`'s hit.
void wound(Simulation& sim, Slot victim, CreatureId weapon, CreatureId attacker, Number damage) {
    Creatures& c = sim.creatures;
    sim.write(victim, VariableId::health, std::max<Number>(sim.number(victim, VariableId::health) - damage, 0).raw);
    c.time_since_hit[victim] = {};
    sim.enqueue(sim.events, {.type = Event::Type::hit, .creature = c.id(victim), .by = weapon, .damage = damage});
    send(sim, {.to = c.id(victim), .id = MessageId::hit, .other = attacker, .detail = damage.raw});
}

CreatureId master_of(const Creatures& c, Slot slot) { return c.alive(c.master[slot]) ? c.master[slot] : c.id(slot); }

// Applies or refuses one hit. It returns false if the hit has already landed as often as its key `most` allows.
bool apply_hit(Simulation& sim, const PendingHit& pending) {
    Creatures& c = sim.creatures;
    const Hit& hit = *pending.hit;
    const Slot attacker = pending.record.attacker_slot, victim = pending.victim;
    const CreatureId master = master_of(c, attacker);
    const auto value_of_key = [&](ExprId key) { return evaluate(sim, key, lane_of(attacker)); };
    const Value left =
        hit.max_hits == no_expr ? INT64_MAX : value_of_key(hit.max_hits) / Number::one - c.hits_landed[attacker];
    if (left <= 0) return false;
    const bool is_answered = sim.kind_of(victim).listens(MessageId::incoming);
    if (is_answered && !offer_hit(sim, victim, master,
                                  {{value_of_key(hit.damage), value_of_key(hit.knockback), hit.stop.in_seconds().raw,
                                    value_of_key(hit.bounce)},
                                   c.id(attacker)}))
        return true;
    const auto amount = [&](std::size_t index, ExprId key) {
        return number(is_answered ? sim.incoming.amounts[index] : value_of_key(key));
    };
    // A shot ends where it struck, and not where the rest of its move would have taken it.
    if (left == 1 && hit.shape.form == Shape::Form::body && !slides_along_walls(sim, attacker)) {
        c.position[attacker] =
            c.previous_position[attacker] + fraction_of(sim.last_move_of(attacker), pending.nearness);
        c.set(attacker, Flag::blocked, false);
        invalidate_spatial_hash(sim, sim.kind_of(attacker));
    }
    ++c.hits_landed[attacker];
    const Number damage = std::max<Number>(amount(0, hit.damage), 0);
    wound(sim, victim, c.id(attacker), master, damage);
    const Time stop = is_answered ? Time::seconds(number(sim.incoming.amounts[2])) : hit.stop;
    for (const Slot slot : {attacker, victim, sim.kind_of(attacker).physics.rides ? master.slot : attacker}) {
        c.hit_stop[slot] = std::max(c.hit_stop[slot], stop);
    }
    if (const Fixed speed = amount(1, hit.knockback).to_fixed() / ticks_per_second; speed != 0)
        knock_back(sim, attacker, victim, speed);
    if (const Number height = amount(3, hit.bounce); height > 0)
        request_move(sim, victim, ActionOp::bounce, height.to_fixed());
    send(sim, {.to = c.id(attacker), .id = MessageId::strike, .other = c.id(victim), .detail = damage.raw});
    return true;
}

// Moves the hits of the action `damage` out of the queue of messages. As with hitboxes, whether each victim can be hit
// is decided before any hit lands. The oldest source's hit lands first, because a shield may refuse only the first.
void take_direct_hits(Simulation& sim, std::vector<Message>& direct_hits, std::vector<std::uint64_t>& order) {
    std::erase_if(sim.messages, [&](const Message& message) {
        if (message.id != MessageId::incoming) return false;
        if (!sim.creatures.alive(message.to) || !can_be_hit(sim, message.to.slot)) return true;
        const std::uint64_t seniority = sim.creatures.alive(message.other) ? sim.seniority(message.other.slot) : 0;
        order.push_back(seniority << 32 | direct_hits.size());
        direct_hits.push_back(message);
        return true;
    });
    std::sort(order.begin(), order.end());
}

// Damage that a creature deals itself, or that the game deals, has no attacker for the victim to turn on.
void apply_direct_hit(Simulation& sim, const Message& hit) {
    Creatures& c = sim.creatures;
    const Slot victim = hit.to.slot;
    const bool has_source = c.alive(hit.other) && !is_director(hit.other.slot) && hit.other != hit.to;
    const CreatureId weapon = has_source ? hit.other : CreatureId{};
    const CreatureId attacker = has_source ? master_of(c, weapon.slot) : CreatureId{};
    if (!offer_hit(sim, victim, attacker, {{hit.detail, 0, 0}, weapon})) return;
    const auto [damage, knockback, stop, bounce] = sim.incoming.amounts;
    wound(sim, victim, weapon, attacker, std::max<Number>(number(damage), 0));
    c.hit_stop[victim] = std::max(c.hit_stop[victim], Time::seconds(number(stop)));
    if (has_source && knockback != 0) knock_back(sim, weapon.slot, victim, pixels(knockback) / ticks_per_second);
    if (bounce > 0) request_move(sim, victim, ActionOp::bounce, pixels(bounce));
}

// Calls `visit(Area)` for each area that the creature's attack would strike if it had this heading.
template <typename Visit>
void each_attack_area(const Simulation& sim, Slot slot, Angle heading, Visit visit) {
    const Kind& kind = sim.kind_of(slot);
    if (kind.combat.attack == no_state) return;
    const Hit& hit = *kind.states[kind.combat.attack].hit;
    const Clip& clip = *kind.appearance.clips[kind.states[kind.combat.attack].clip];
    const Direction& direction =
        clip.directions[choose_direction(clip, sim.game->as_shown(heading), sim.creatures.shown_angle[slot])];
    for (std::uint32_t frame = 0; frame < direction.frames.size(); ++frame) {
        if (!is_active_frame(hit, direction, frame)) continue;
        each_hit_area(sim, slot, hit, {clip, direction, frame}, heading, visit);
        if (hit.shape.form != Shape::Form::drawn) break;
    }
}

// A quick test, which casts no ray, that returns false only if the creature's attack cannot reach the box.
bool may_threaten(const Simulation& sim, Slot attacker, const Box& box) {
    const Kind& kind = sim.kind_of(attacker);
    if (kind.combat.attack == no_state) return false;
    const Vec2 at = sim.creatures.position[attacker];
    const Fixed across = std::max(box.x - at.x, at.x - box.right()), down = std::max(box.y - at.y, at.y - box.bottom());
    if (kind.combat.attack_extent && std::max(across, down) > *kind.combat.attack_extent) return false;
    const Shape& shape = kind.states[kind.combat.attack].hit->shape;
    if (shape.form != Shape::Form::cross) return true;
    // The arms of a cross lie along the axes, so most of the square round it is safe.
    const Fixed off_centre = chebyshev_length(kind.physics.box.centre()) + manhattan_length(shape.offset) + epsilon * 8;
    return std::min(across, down) <= abs(pixels(evaluate_pure(sim, shape.width, attacker))) / 2 + off_centre;
}

}  // namespace

bool is_invulnerable(const Simulation& sim, Slot slot) {
    const Time since = sim.creatures.time_since_hit[slot];
    const Kind& kind = sim.kind_of(slot);
    return since < kind.combat.invulnerable &&
           (kind.is_constant(VariableId::invulnerable) || since < keys_of(sim, slot).time(VariableId::invulnerable));
}

bool can_be_hit(const Simulation& sim, Slot slot) {
    const Kind& kind = sim.kind_of(slot);
    return (kind.team != no_team || kind.combat.answers_hits) && sim.state_of(slot).can_be_hurt &&
           !is_invulnerable(sim, slot) && !sim.creatures.has(slot, Flag::leaving) &&
           sim.number(slot, VariableId::health) > 0;
}

bool in_reach(const Simulation& sim, Slot slot) {
    const Creatures& c = sim.creatures;
    if (!c.alive(c.target[slot])) return false;
    const Slot target = c.target[slot].slot;
    const Vec2 to_target = c.position[target] - c.position[slot];
    if (const std::optional<Fixed> extent = sim.kind_of(slot).combat.attack_extent;
        extent && chebyshev_length(to_target) > *extent + extent_of(sim, target))
        return false;
    bool reaches = false;
    each_attack_area(sim, slot, heading_for(sim, slot, to_target),
                     [&](const Area& area) { reaches = reaches || time_of_impact(sim, area, target); });
    return reaches;
}

bool is_threatened(const Simulation& sim, Slot slot, GroupId by, Vec2 shift) {
    bool threatened = false;
    const Vec2 at = sim.creatures.position[slot] + shift;
    const auto reach = [&](const GroupPart& part) { return part.attack_extent + extent_of(sim, slot); };
    each_member_near(sim, by, slot, {at.x, at.y}, reach, [&](Slot other) {
        // A bomb that a blast has set off is dead, and still strikes.
        if (threatened || other == slot || (sim.is_dead(other) && !sim.state_of(other).hit)) return;
        bool is_close = false;
        each_hurtbox(sim, slot,
                     [&](const Box& hurt) { is_close = is_close || may_threaten(sim, other, hurt.moved(shift)); });
        if (!is_close) return;
        each_attack_area(sim, other, sim.creatures.heading[other], [&](const Area& area) {
            if (!meets(area.heights, heights_of(sim, slot))) return;
            each_hurtbox(sim, slot, [&](const Box& hurt) {
                threatened = threatened || (time_of_impact(area, hurt.moved(shift)) &&
                                            !is_occluded(sim, area, sim.body_of(slot).moved(shift)));
            });
        });
    });
    return threatened;
}

void activate_hitbox(Simulation& sim, Slot slot, std::uint32_t frame) {
    sim.scratch.of<CombatScratch>().hitboxes.push_back(hitbox_of(sim, slot, frame));
}

void resolve_hits(Simulation& sim) {
    const Creatures& c = sim.creatures;
    auto& [hitboxes, hits, direct_hits, direct_order] = sim.scratch.of<CombatScratch>();
    for (std::size_t index = 0; index < sim.slots_by_kind.size(); ++index) {
        const Kind& kind = sim.game->kinds[index];
        if (!kind.combat.strikes) continue;
        in_chunks(sim, sim.slots_by_kind[index], true,
                  [&](std::span<const Slot> slots, std::vector<Deferred>& strikers) {
                      const State* const states = kind.states.data();
                      const StateId* const present = c.state.data();
                      for (const Slot slot : slots) {
                          if (!states[present[slot]].hit) [[likely]]
                              continue;
                          if (c.active(slot) && is_striking(sim, slot)) strikers.push_back({slot});
                      }
                  });
        each_deferred(sim, [&, &list = hitboxes](const Deferred& note) {
            list.push_back(hitbox_of(sim, note.slot, frame_of(sim, note.slot)));
        });
    }
    if (!sim.game->scaling_kinds.empty() && !hitboxes.empty()) measure_extents(sim);
    for (const ActiveHitbox& strike : hitboxes) find_hits(sim, strike);
    take_direct_hits(sim, direct_hits, direct_order);

    sort_hits(sim, hits);
    for (const PendingHit& pending : hits) {
        if (apply_hit(sim, pending)) sim.enqueue(sim.hit_records, pending.record);
    }
    for (const std::uint64_t key : direct_order) apply_direct_hit(sim, direct_hits[static_cast<std::uint32_t>(key)]);
    std::erase_if(sim.hit_records, [&](const HitRecord& record) {
        return c.serial[record.attacker_slot] != record.attacker || c.swing[record.attacker_slot] != record.swing;
    });
    if (!hits.empty()) compact_sort(sim.hit_records.begin(), sim.hit_records.end(), is_before);
    hitboxes.clear();
    hits.clear();
    direct_hits.clear();
    direct_order.clear();
}

}  // namespace bestiary::sim

#include "sim/systems/animation.h"

#include <algorithm>

#include "sim/bodies/body_kind.h"
#include "sim/collision/geometry.h"
#include "sim/rules/messages.h"
#include "sim/state/chunks.h"
#include "sim/systems/clocks.h"
#include "sim/systems/combat.h"
#include "sim/systems/playback.h"

namespace bestiary::sim {
namespace {

struct AnimationScratch {
    std::vector<Slot> wrapping;  // The creatures whose loop has just ended, and that wait for `wrap_clips`.
    std::vector<std::vector<Slot>> eventful_by_chunk;  // The creatures that need `catch_up`.
    std::vector<std::vector<Slot>> eventful_by_kind;
};

// The direction that is shown holds until the heading is 4° past the boundary with its neighbour.
constexpr int hysteresis = 8 * 65536 / 360;

// On an exact diagonal, the direction that faces sideways wins, because it shows the most of a character.
std::size_t nearest_direction(const Clip& clip, Angle to) {
    // Each cost is the error, then how far the direction is from sideways, then the index, so no branch is needed.
    std::uint64_t least = UINT64_MAX, index = 0;
    for (const Direction& direction : clip.directions) {
        const int from_right = angle_between(direction.angle, {}), off_level = std::min(from_right, 32768 - from_right);
        const auto error = static_cast<std::uint64_t>(angle_between(direction.angle, to));
        least = std::min(least, (error << 16 | static_cast<std::uint64_t>(off_level)) << 32 | index++);
    }
    return static_cast<std::uint32_t>(least);
}

const Clip& playing_clip(const Simulation& sim, Slot slot) {
    return *sim.kind_of(slot).appearance.clips[sim.creatures.clip[slot]];
}

const Clip& shown_clip(const Simulation& sim, Slot slot) {
    const ClipId clip = sim.creatures.clip[slot];
    return *sim.kind_of(slot).appearance.clips[clip == blank_clip ? sim.state_of(slot).fallback_clip : clip];
}

const Direction& playing_direction(const Simulation& sim, Slot slot) {
    return playing_clip(sim, slot).directions[playing_direction_index(sim, slot)];
}

// Returns the hit of the creature's state, or null. It is also null while the creature plays a clip other than its
// state's own.
const Hit* playing_hit(const Simulation& sim, Slot slot) {
    const State& state = sim.state_of(slot);
    return state.hit && state.clip == sim.creatures.clip[slot] ? &*state.hit : nullptr;
}

bool looks_sideways_only(const Simulation& sim, Slot slot) {
    return sim.game->view == View::side && !sim.kind_of(slot).appearance.rotates;
}

std::int32_t duration_of(const Direction& direction, std::uint32_t frame) {
    return direction.frames[frame].duration.raw * Fixed::one;
}

void show_heading(Simulation& sim, Slot slot) {
    Creatures& c = sim.creatures;
    const Clip& clip = shown_clip(sim, slot);
    c.direction[slot] = sim.kind_of(slot).appearance.rotates
                            ? choose_direction(clip, {}, {})
                            : choose_direction(clip, sim.game->as_shown(c.heading[slot]), c.shown_angle[slot]);
    c.shown_angle[slot] = clip.directions[c.direction[slot]].angle;
    const Direction& direction = playing_direction(sim, slot);
    const Playback playback(playing_clip(sim, slot), direction);
    c.step[slot] = playback.fit(c.step[slot]);
    c.step_lasts[slot] = duration_of(direction, playback.frame(c.step[slot]));
}

// Whether the direction that is shown is still the best one: the heading is nearer to it than to either neighbour.
bool shows_heading(const Simulation& sim, Slot slot) {
    const std::vector<Direction>& all = shown_clip(sim, slot).directions;
    const std::size_t shown = sim.creatures.direction[slot];
    const Angle heading = sim.game->as_shown(sim.creatures.heading[slot]);
    const auto error = [&](std::size_t index) { return angle_between(all[index].angle, heading); };
    return all.size() == 1 || error(shown) <= std::min(error(shown == 0 ? all.size() - 1 : shown - 1),
                                                       error(shown + 1 == all.size() ? 0 : shown + 1));
}

// Sends the events and messages of a frame that has just begun.
void begin_frame(Simulation& sim, Slot slot, const Direction& direction, std::uint32_t frame) {
    const CreatureId id = sim.creatures.id(slot);
    const auto first = sim.game->messages.begin(), last = first + static_cast<std::ptrdiff_t>(sim.game->frame_events);
    for (const std::string& event : direction.frames[frame].events) {
        sim.enqueue(sim.events, {.type = Event::Type::frame, .creature = id, .name = event});
        const auto index = std::lower_bound(first, last, event) - first;
        send(sim, {.to = id, .id = MessageId::first_named + static_cast<std::size_t>(index)});
    }
    if (!sim.kind_of(slot).uses.hears_frames) return;
    send(sim, {.to = id, .id = MessageId::first_frame + frame});
    if (frame == direction.frames.size() / 2) send(sim, {.to = id, .id = MessageId::middle_frame});
}

// Advances through every step of the clip whose time is up, with its events and hitboxes.
void catch_up(Simulation& sim, Slot slot) {
    Creatures& c = sim.creatures;
    const Clip& clip = playing_clip(sim, slot);
    const Direction& direction = playing_direction(sim, slot);
    const Playback playback(clip, direction);
    const Hit* hit = playing_hit(sim, slot);
    for (bool was_shown = true;; was_shown = false) {
        const std::uint32_t frame = playback.frame(c.step[slot]);
        const std::int32_t duration = c.step_lasts[slot] = duration_of(direction, frame);
        if (c.into_step[slot] < duration) return;
        // A frame that both begins and ends within this tick is never shown, but it must still strike.
        if (!was_shown && hit != nullptr && is_active_frame(*hit, direction, frame)) {
            activate_hitbox(sim, slot, frame);
        }
        const bool is_last = c.step[slot] + 1 == playback.length();
        if (is_last && !c.has(slot, Flag::done)) {
            c.set(slot, Flag::done);
            c.set(slot, Flag::ended, !playback.endless());
            if (playback.endless()) sim.scratch.of<AnimationScratch>().wrapping.push_back(slot);
            if (c.clip[slot] != blank_clip) {
                sim.events.push_back({.type = Event::Type::finished, .creature = c.id(slot), .name = clip.name});
            }
            return;
        }
        c.into_step[slot] -= duration;
        c.step[slot] = is_last ? 0 : c.step[slot] + 1;
        const std::uint32_t next = playback.frame(c.step[slot]);
        // A swing, which hits each victim once, is one unbroken run of active frames within one cycle.
        if (hit != nullptr && (c.step[slot] % playback.cycle() == 0 || !is_active_frame(*hit, direction, next)))
            ++c.swing[slot];
        begin_frame(sim, slot, direction, next);
    }
}

// The usual case, which is safe in parallel: takes the next step if that raises no event and activates no hitbox.
// Otherwise it returns false, and leaves the step to `catch_up`.
BESTIARY_HOT inline bool steps_quietly(Simulation& sim, const Kind& kind, Slot slot) {
    Creatures& c = sim.creatures;
    if (kind.uses.hears_frames || kind.states[c.state[slot]].hit) return false;
    const Clip& clip = *kind.appearance.clips[c.clip[slot]];
    const Direction& direction = clip.directions[playing_direction_index(sim, slot)];
    const Playback playback(clip, direction);
    // Branchless: which creatures are on their last step is unpredictable.
    const std::uint32_t is_last = c.step[slot] + 1 == playback.length() ? 1 : 0;
    const std::uint32_t step = (c.step[slot] + 1) & (is_last - 1), frame = playback.frame(step);
    const std::uint32_t is_first_pass = c.has(slot, Flag::done) ? 0 : 1;
    const std::int32_t rest = c.into_step[slot] - c.step_lasts[slot], duration = duration_of(direction, frame);
    if ((is_last & is_first_pass) != 0 || rest >= duration || !direction.frames[frame].events.empty()) return false;
    c.step[slot] = step;
    c.into_step[slot] = rest;
    c.step_lasts[slot] = duration;
    return true;
}

// Adds to each playing clip the difference that its `clip_speed` makes in a tick.
void add_clip_speeds(Simulation& sim, const Kind& kind, std::span<const Slot> slots) {
    Creatures& c = sim.creatures;
    const VariableReader speeds = sim.reader(kind, VariableId::clip_speed);
    for (const Slot slot : slots) {
        const Value speed = std::clamp<Value>(speeds(slot), 0, 100 * Number::one);
        if ((c.flags[slot] & flags_that_stop_clips) == 0)
            c.into_step[slot] += static_cast<std::int32_t>(speed * usual_clip_rate / Number::one) - usual_clip_rate;
    }
}

}  // namespace

std::uint32_t frame_of(const Simulation& sim, Slot slot) {
    return Playback(playing_clip(sim, slot), playing_direction(sim, slot)).frame(sim.creatures.step[slot]);
}

Pose pose_of(const Simulation& sim, Slot slot) {
    const Clip& clip = shown_clip(sim, slot);
    const Direction& direction = clip.directions[sim.creatures.direction[slot]];
    const Kind& kind = sim.kind_of(slot);
    if (&clip == kind.appearance.clips[kind.appearance.walk_sheet] && kind.appearance.walk_sheet != blank_clip &&
        sim.creatures.velocity[slot] == Vec2{} && playing_hit(sim, slot) == nullptr)
        return {clip, direction, 0};
    const bool stands_in = &clip != &playing_clip(sim, slot);
    return {clip, direction,
            stands_in ? frame_after(clip, direction, sim.creatures.time[slot].raw) : frame_of(sim, slot)};
}

bool is_active_frame(const Hit& hit, const Direction& direction, std::uint32_t frame) {
    const auto index = static_cast<int>(frame);
    switch (hit.frames) {
        case Hit::Frames::range: return index >= hit.range.first && index <= hit.range.last;
        case Hit::Frames::drawn: return !direction.frames[frame].hit.empty();
        case Hit::Frames::middle: return frame == direction.frames.size() / 2;
        case Hit::Frames::all: break;
    }
    return true;
}

bool is_striking(const Simulation& sim, Slot slot) {
    const Hit* hit = playing_hit(sim, slot);
    if (hit == nullptr) return false;
    if (hit->frames == Hit::Frames::all) return true;
    return !sim.creatures.has(slot, Flag::ended) &&
           is_active_frame(*hit, playing_direction(sim, slot), frame_of(sim, slot));
}

std::uint16_t playing_direction_index(const Simulation& sim, Slot slot) {
    return sim.creatures.clip[slot] == blank_clip ? 0 : sim.creatures.direction[slot];
}

Angle heading_for(const Simulation& sim, Slot slot, Vec2 offset) {
    const bool is_sideways = looks_sideways_only(sim, slot);
    if (offset.x == 0 && (is_sideways || offset.y == 0)) return sim.creatures.heading[slot];
    if (is_sideways) return offset.x > 0 ? Angle{} : Angle{}.mirrored();
    return operations_of(sim, slot).faces_four_ways ? angle_of(quarter_of(angle_of(offset))) : angle_of(offset);
}

std::uint16_t choose_direction(const Clip& clip, Angle heading, Angle shown) {
    const std::size_t best = nearest_direction(clip, heading);
    const std::size_t held = nearest_direction(clip, shown);
    const auto error = [&](std::size_t index) { return angle_between(clip.directions[index].angle, heading); };
    return static_cast<std::uint16_t>(error(held) <= error(best) + hysteresis ? held : best);
}

void turn(Simulation& sim, Slot slot, Vec2 offset) { turn(sim, slot, heading_for(sim, slot, offset)); }

void turn(Simulation& sim, Slot slot, Angle heading) {
    if (looks_sideways_only(sim, slot) || operations_of(sim, slot).faces_four_ways)
        heading = heading_for(sim, slot, unit_vector(heading));
    if (heading == sim.creatures.heading[slot]) return;
    sim.creatures.heading[slot] = heading;
    if (!sim.kind_of(slot).appearance.rotates && !shows_heading(sim, slot)) show_heading(sim, slot);
}

void turn_towards(Simulation& sim, Slot slot, Vec2 point, Number degrees_per_second) {
    const Angle now = sim.creatures.heading[slot],
                wanted = heading_for(sim, slot, point - sim.creatures.position[slot]);
    // A body that faces only two or four ways would snap back after each small turn.
    const bool snaps = looks_sideways_only(sim, slot) || operations_of(sim, slot).faces_four_ways;
    const int most =
        Angle::degrees(snaps ? 180 : std::clamp<Number>(degrees_per_second / ticks_per_second, 0, 180)).raw;
    turn(sim, slot, rotated(now, std::clamp<int>(static_cast<std::int16_t>(wanted.raw - now.raw), -most, most)));
    sim.creatures.set(slot, Flag::aiming);
}

void start_clip(Simulation& sim, Slot slot, ClipId clip) {
    Creatures& c = sim.creatures;
    c.clip[slot] = clip;
    c.step[slot] = 0;
    c.into_step[slot] = 0;
    c.clear(slot, Flag::done, Flag::ended);
    ++c.swing[slot];
    show_heading(sim, slot);
    begin_frame(sim, slot, playing_direction(sim, slot), frame_of(sim, slot));
}

void refit_clip(Simulation& sim, Slot slot) {
    Creatures& c = sim.creatures;
    show_heading(sim, slot);
    c.into_step[slot] = std::clamp(c.into_step[slot], 0, c.step_lasts[slot]);
    const Playback playback(playing_clip(sim, slot), playing_direction(sim, slot));
    const bool rests = !playback.endless() && c.has(slot, Flag::done) && c.step[slot] + 1 == playback.length();
    c.set(slot, Flag::ended, rests);
    if (!playback.endless()) c.set(slot, Flag::done, rests);
}

void request_clip(Simulation& sim, Slot slot, ClipId clip) {
    if (clip != sim.creatures.clip[slot] || sim.creatures.has(slot, Flag::ended)) start_clip(sim, slot, clip);
}

void advance_clips(Simulation& sim) {
    Creatures& c = sim.creatures;
    for (std::size_t index = 0; index < sim.slots_by_kind.size(); ++index) {
        const Kind& kind = sim.game->kinds[index];
        const VariableSlot& speed = kind.variables[static_cast<std::size_t>(VariableId::clip_speed)];
        if (speed.offset < 0 && speed.initial == Number::one) continue;
        const std::span<const Slot> slots = sim.slots_by_kind[index];
        in_ranges(sim, slots.size(), [&](std::size_t begin, std::size_t end) {
            add_clip_speeds(sim, kind, slots.subspan(begin, end - begin));
        });
    }
    AnimationScratch& scratch = sim.scratch.of<AnimationScratch>();
    scratch.eventful_by_chunk.resize(std::max(scratch.eventful_by_chunk.size(), chunks_in(c.slots())));
    scratch.eventful_by_kind.resize(sim.slots_by_kind.size());
    in_ranges(sim, c.slots(), [&](std::size_t begin, std::size_t end) {
        std::array<Slot, chunk_size> due;
        const std::size_t count = advance_clip_clocks(c, static_cast<Slot>(begin), static_cast<Slot>(end), due.data());
        for (const Slot slot : std::span(due).first(count)) {
            if (!steps_quietly(sim, sim.kind_of(slot), slot))
                scratch.eventful_by_chunk[begin / chunk_size].push_back(slot);
        }
    });
    // Events are raised kind by kind, as in the other systems.
    for (std::vector<Slot>& slots : scratch.eventful_by_chunk) {
        for (const Slot slot : slots) scratch.eventful_by_kind[static_cast<std::size_t>(c.kind[slot])].push_back(slot);
        slots.clear();
    }
    for (std::vector<Slot>& slots : scratch.eventful_by_kind) {
        for (const Slot slot : slots) catch_up(sim, slot);
        slots.clear();
    }
}

void wrap_clips(Simulation& sim) {
    // A creature that has started another clip meanwhile is no longer `done`, and is skipped.
    for (const Slot slot : sim.scratch.of<AnimationScratch>().wrapping) {
        if (sim.creatures.active(slot) && sim.creatures.has(slot, Flag::done)) catch_up(sim, slot);
    }
    sim.scratch.of<AnimationScratch>().wrapping.clear();
}

}  // namespace bestiary::sim

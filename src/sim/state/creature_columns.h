// Declares each column of creature state, once. A column is a vector with one element for each creature slot.
//
//     BESTIARY_COLUMN(element type, member of Creatures, name in a save, bounds)
//
// state.h and state.cpp include this list several times, each time with another definition of the macro, to make the
// members, the hash, the save and the check of a loaded save. So a new column needs only a new line here.
//
// - The name in a save must never change. An older save that lacks the column gives every creature a zero element.
// - The bounds are a condition on the element of one slot in use, `value`. They may use `limit`, a ColumnLimits. A save
//   that breaks them is refused. They are `true` where any value is safe, or where history/save/state_check.cpp checks
//   the column together with other state.

// Identity.

// The spawn counter's value when the creature spawned, or 0 in a free slot.
BESTIARY_COLUMN(std::uint32_t, serial, "serial", true)
BESTIARY_COLUMN(KindId, kind, "kind", true)
// A bit for each Flag.
BESTIARY_COLUMN(std::uint16_t, flags, "flags", (value & bit(Flag::leaving)) == 0)
// The creature that spawned this one.
BESTIARY_COLUMN(CreatureId, owner, "owner", true)
// The creature that gets the credit for this one's hits. A creature whose kind has a team, or that no other creature
// spawned, is its own master. Any other copies its owner's master and team when it spawns, so that a shot still works
// after its shooter is gone.
BESTIARY_COLUMN(CreatureId, master, "master", true)
BESTIARY_COLUMN(TeamId, team, "team", true)
// The player whose input the creature reads, counted from 0.
BESTIARY_COLUMN(std::uint8_t, player, "player", value < max_players)
// The index of the creature's Placement in the level, plus 1. It is 0 for a creature that was spawned during play.
BESTIARY_COLUMN(std::uint32_t, origin, "placement", value <= limit.placements)
// The index in WorldState::variables at which the creature's variables start.
BESTIARY_COLUMN(std::uint32_t, block, "first_variable", true)
// How many random numbers the creature has used.
BESTIARY_COLUMN(std::uint32_t, random_draws, "random_draws", true)
// A bit for each input action pressed since the creature last ran its rules. So no press is lost in hit-stop.
BESTIARY_COLUMN(std::uint32_t, presses, "presses", true)

// The state machine and the senses.

BESTIARY_COLUMN(StateId, state, "state", value < limit.states)
// The state that a rule has asked to enter next, gone_state to remove the creature, or no_state.
BESTIARY_COLUMN(StateId, requested, "requested_state",
                value < limit.states || value == no_state || (value == gone_state && !limit.is_director))
// How long the creature has been in its present state.
BESTIARY_COLUMN(Time, time, "time_in_state", value.raw >= 0)
// In the units of Time::raw. Adding `time` to it gives the creature's age.
BESTIARY_COLUMN(std::int64_t, time_in_earlier_states, "time_in_earlier_states",
                value >= 0 && value < max_tick * one_tick.raw)
// 1 if the creature was already dead when it entered its present state.
BESTIARY_COLUMN(std::uint8_t, entered_dead, "entered_dead", true)
BESTIARY_COLUMN(CreatureId, target, "target", limit.is_director || value.slot < limit.slots)
// A target that a rule chose. The creature's hits can hurt it even if it is not a foe.
BESTIARY_COLUMN(CreatureId, hunted, "hunted", true)
// How long ago the creature last saw its target.
BESTIARY_COLUMN(Time, time_since_seen, "time_since_seen", value.raw >= 0)

// Movement. Positions are in pixels, and velocities are in pixels per tick.

BESTIARY_COLUMN(Vec2, position, "position", is_near_level(value))
// The position one tick ago, for drawing between ticks.
BESTIARY_COLUMN(Vec2, previous_position, "previous_position", is_near_level(value))
// How the creature's rules want it to walk in this tick.
BESTIARY_COLUMN(Vec2, desired_velocity, "desired_velocity", true)
// How the creature really walks, which acceleration can make differ from `desired_velocity`.
BESTIARY_COLUMN(Vec2, velocity, "velocity", true)
// The velocity from knockback, pushes and gravity, which is added to the walking.
BESTIARY_COLUMN(Vec2, drift, "drift", true)
// The direction that the creature faces.
BESTIARY_COLUMN(Angle, heading, "heading", true)
BESTIARY_COLUMN(GridBodyState, grid_states, "grid_body",
                std::max({value.course, value.next, value.latest, value.stopped}) <= GridDirection::up)

// Pathfinding.

BESTIARY_COLUMN(PathRequest, path_request, "path_request", true)
// The goal that the creature last asked for a path to.
BESTIARY_COLUMN(Vec2, path_goal, "path_goal", true)
// The index of the creature's own path in Navigation::paths, plus 1. It is 0 if the creature has none.
BESTIARY_COLUMN(std::uint32_t, path, "path", true)

// Animation.

BESTIARY_COLUMN(ClipId, clip, "clip", value < limit.clips)
// Which of the clip's directions is shown, as an index.
BESTIARY_COLUMN(std::uint16_t, direction, "clip_direction", true)
// The angle of the direction that is shown. It is stored because it must survive a change of clip.
BESTIARY_COLUMN(Angle, shown_angle, "shown_angle", true)
// The position in the clip's sequence of frames: see sim/systems/playback.h.
BESTIARY_COLUMN(std::uint32_t, step, "clip_step", true)
// How long the present frame has been shown, in Time::raw times Fixed::one, so that no clip speed loses a fraction.
BESTIARY_COLUMN(std::int32_t, into_step, "time_into_step", true)
// How long the present frame lasts, in the units of `into_step`. It saves most ticks from looking at the sprite.
BESTIARY_COLUMN(std::int32_t, step_lasts, "step_duration", true)

// Combat.

// Identifies the creature's present attack. It goes up when a clip starts, and between the runs of a hit's active
// frames. One attack hits each victim only once: see HitRecord.
BESTIARY_COLUMN(std::uint32_t, swing, "attack", true)
// How many hits the creature has landed in its present state.
BESTIARY_COLUMN(std::uint32_t, hits_landed, "hits_landed", true)
// How long ago the creature was last hit.
BESTIARY_COLUMN(Time, time_since_hit, "time_since_hit", value.raw >= 0)
// How much longer hit-stop freezes the creature.
BESTIARY_COLUMN(Time, hit_stop, "hit_stop", value.raw >= 0)

#undef BESTIARY_COLUMN

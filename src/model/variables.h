// The ids of the variables that rules read and write.
#pragma once

#include <cstddef>
#include <cstdint>

#include "model/layer.h"

namespace bestiary::model {

// The built-in variables, in the order of `builtin_variables()`. The ids of a game's own variables follow them.
enum class VariableId : std::uint16_t {
// The keys come first.
#define BESTIARY_KEY(id, ...) id,
#define BESTIARY_OTHER_KEY(id, ...) id,
#include "model/key_list.h"
    max_health,
    goal,
    home,
    last_seen,
    route,
    waypoint,
    sound_volume,
    music_volume,
    look_speed,
    // The engine keeps the remaining values as variables so that only the kinds that need them store them.
    steps_position,  // How far a creature has got through its state's `steps`.
    steps_wait,      // The seconds that remain of a `wait`.
    steps_lasting,   // The action that is repeated during a wait, such as `move_to`.
    camera_group,    // The name of the group that a rule has given to `camera.follow`.
    z_speed,         // How fast the creature rises, in pixels per tick.
    z_moved,         // How far `z` changed in the last tick, for drawing between ticks.
    z_floor,         // The height of what is under the creature: 0, or the top of a solid creature.
    z_air_jumps,     // How many jumps the creature has made since it left the ground, apart from the first.
    z_jump_buffer,   // The ticks for which a press of jump still counts.
    z_is_steered,    // Whether the action `steer` has run in this tick.
    z_can_cut,       // Whether releasing the jump button would cut this jump short.
    flash_color,     // The colour that the action `flash` last gave to the screen.
    flash_length,    // The seconds that this flash lasts in all.
    flash_time,      // The seconds that remain of it.
    notice_text,     // The text that `notify` last showed.
    notice_time,     // The seconds for which that text stays.
    // Rules can assign to `position` and `facing` like variables, but both are stored with the body.
    position = 0xfffe,
    facing = 0xffff,
};

inline constexpr std::size_t key_count = static_cast<std::size_t>(VariableId::max_health);
inline constexpr std::size_t builtin_variable_count = static_cast<std::size_t>(VariableId::notice_time) + 1;

// Tells whether a variable only holds a squash, a flash of the screen or a notice, so that setting it cannot change
// play.
constexpr bool is_passing_effect(VariableId id) {
    return id == VariableId::squash || (id >= VariableId::flash_color && id <= VariableId::notice_time);
}

// The values of a variable that has one for each row of a table have consecutive ids.
constexpr VariableId operator+(VariableId first, std::size_t by) {
    return static_cast<VariableId>(static_cast<std::size_t>(first) + by);
}

}  // namespace bestiary::model

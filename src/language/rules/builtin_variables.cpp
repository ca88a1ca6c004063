// The table of the rule language's built-in variables. The text in each row becomes its entry in docs/reference.md.
#include "language/rules/vocabulary.h"
#include "model/key_variables.h"

namespace bestiary::language {

const std::vector<BuiltinVariable>& builtin_variables() {
    // clang-format off
    static const std::vector<BuiltinVariable> variables = {
#define BESTIARY_KEY(id, table, name, range, meaning) {name, KeyRange::range.type, "The key of this name, which a rule can [read and set](keys.md)."},
#define BESTIARY_OTHER_KEY(id, table, name, type, why_fixed) {name, Type::type, key_variable(VariableId::id).is_fixed() ? "The key of this name, which a rule can only read, since " why_fixed "." : "The key of this name, which a rule can [read and set](keys.md)."},
#include "model/key_list.h"
        {"max_health", Type::number, "The creature's maximum health, which starts equal to `health`."},
        {"goal", Type::point, "A destination for the creature's rules to use, which starts as `none`. The stock player sets it to the point that the player taps."},
        {"home", Type::point, "The point at which the creature spawned."},
        {"last_seen", Type::point, "The point at which the creature last saw or heard about its target. It starts as `none`."},
        {"route", Type::number, "Which of the level's [routes](levels.md#routes) the creature patrols, counted from 1, or 0 for none."},
        {"waypoint", Type::number, "The index of the point of the creature's route that `patrol` is walking to, counted from 0."},
        {"sound_volume", Type::number, "A variable of `game`: the volume of sound effects, from 0 to 100. It starts at 80, and is kept between runs."},
        {"music_volume", Type::number, "A variable of `game`: the volume of the music, from 0 to 100. It starts at 60, and is kept between runs."},
        {"look_speed", Type::number, "A variable of `game`: the mouse sensitivity for turning, which is kept between runs. It starts at 100 in the first-person view, and is 0 in the other views."},
        {"steps.position", Type::number, nullptr},
        {"steps.wait", Type::number, nullptr},
        {"steps.lasting", Type::number, nullptr},
        {"camera.group", Type::name, nullptr},
        {"z.speed", Type::number, nullptr},
        {"z.moved", Type::number, nullptr},
        {"z.floor", Type::number, nullptr},
        {"z.air_jumps", Type::number, nullptr},
        {"z.jump_buffer", Type::number, nullptr},
        {"z.is_steered", Type::flag, nullptr},
        {"z.can_cut", Type::flag, nullptr},
        {"flash.color", Type::color, nullptr},
        {"flash.length", Type::number, nullptr},
        {"flash.time", Type::number, nullptr},
        {"notice.text", Type::name, nullptr},
        {"notice.time", Type::number, nullptr},
    };
    // clang-format on
    return variables;
}

}  // namespace bestiary::language

// The table of the rule language's built-in variables. The text in each row becomes its entry in docs/reference.md.
#include "language/rules/vocabulary.h"

namespace bestiary::language {

const std::vector<BuiltinVariable>& builtin_variables() {
    // clang-format off
    static const std::vector<BuiltinVariable> variables = {
        {"health", Type::number, "The creature's current health, which starts at the value of the key `health`. Hits reduce it, and at 0 the creature is [dead](rules.md#the-dead)."},
        {"max_health", Type::number, "The creature's maximum health, which starts equal to `health`."},
        {"goal", Type::point, "A destination for the creature's rules to use, which starts as `none`. The stock player sets it to the point that the player taps."},
        {"home", Type::point, "The point at which the creature spawned."},
        {"last_seen", Type::point, "The point at which the creature last saw or heard about its target. It starts as `none`."},
        {"route", Type::number, "Which of the level's [routes](levels.md#routes) the creature patrols, counted from 1, or 0 for none."},
        {"waypoint", Type::number, "The index of the point of the creature's route that `patrol` is walking to, counted from 0."},
        {"clip_speed", Type::number, "The playback speed of the creature's clips. It starts at the value of the key `clip_speed`."},
        {"body.speed", Type::number, "The walking speed, in pixels per second. It starts at the value of the key `body.speed`."},
        {"body.acceleration", Type::number, "The acceleration, in pixels per second squared. It starts at the value of the key `body.acceleration`."},
        {"body.gravity", Type::number, "The gravity, in pixels per second squared. It starts at the value of the key `body.gravity`."},
        {"body.jump_height", Type::number, "The height of a full jump, in pixels. It starts at the value of the key `body.jump_height`. Changing it does not change gravity, so a higher jump takes longer."},
        {"body.jumps", Type::number, "The total number of jumps. It starts at the value of the key `body.jumps`."},
        {"senses.sight", Type::number, "How far the creature sees, in pixels. It starts at the value of the key `senses.sight`."},
        {"senses.field", Type::number, "The field of view, in degrees. It starts at the value of the key `senses.field`."},
        {"senses.hearing", Type::number, "How far the creature hears, in pixels. It starts at the value of the key `senses.hearing`."},
        {"senses.call", Type::number, "How far the creature's `call_for_help` carries, in pixels. It starts at the value of the key `senses.call`."},
        {"sound_volume", Type::number, "A variable of `game`: the volume of sound effects, from 0 to 100. It starts at 80, and is kept between runs."},
        {"music_volume", Type::number, "A variable of `game`: the volume of the music, from 0 to 100. It starts at 60, and is kept between runs."},
        {"look_speed", Type::number, "A variable of `game`: the mouse sensitivity for turning, which is kept between runs. It starts at 100 in the first-person view, and is 0 in the other views."},
        {"steps.position", Type::number, nullptr},
        {"steps.wait", Type::number, nullptr},
        {"steps.lasting", Type::number, nullptr},
        {"notice.text", Type::name, nullptr},
        {"notice.time", Type::number, nullptr},
    };
    // clang-format on
    return variables;
}

}  // namespace bestiary::language

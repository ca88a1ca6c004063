// Parses facing directions as artists write them in the names of tags, rows and files. Angles run clockwise on the
// screen: right is 0 degrees, and down is 90.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <bestiary/math.h>

#include "bake/layer.h"

namespace bestiary::baker {

// Parses a direction such as `left`, `NE`, `down_left` or `frontRight`.
std::optional<Angle> direction_in_words(std::string_view text);
// Parses degrees such as `45`, `090` or `22.5`. A sixteenth of a turn may be rounded up or down, so `22` and `23` both
// mean 22.5.
std::optional<Angle> direction_in_degrees(std::string_view text);
// Returns the lower-case spellings of all directions, such as `left`, `ne`, `downleft` and `leftdown`. A pair of whole
// words with the vertical one first is also joined by `_` and by `-`.
std::vector<std::string> direction_spellings();

// A name split into its parts: `walk_left` is the clip `walk` at 180 degrees. `angle` is empty if the name has no
// direction.
struct DirectedName {
    std::string clip;
    std::optional<Angle> angle;
};

// Splits each of a sprite's names into a clip and a direction. The names are parsed together, because `get_up` or
// `attack_90` holds a direction only if the other names follow the same pattern. `side_angle` is the direction that the
// word "side" stands for.
std::vector<DirectedName> split_directions(const std::vector<std::string>& names, Angle side_angle);

// Returns the smaller of the two angles between `a` and `b`, in 65,536ths of a turn.
int angular_distance(Angle a, Angle b);

}  // namespace bestiary::baker

// Directions as artists write them: in the names of tags, rows and files.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <bestiary/math.h>

#include "bake/layer.h"

namespace bestiary::baker {

// `left`, `NE`, `down_left`, `frontRight` and the like.
std::optional<Angle> direction_in_words(std::string_view text);
// `45`, `090` or `22.5`. Sixteenths of a turn may be rounded either way: `22` and `23` are 22.5.
std::optional<Angle> direction_in_degrees(std::string_view text);
// The usual spellings, for suggestions.
const std::vector<std::string>& direction_names();
// Every single word, and the pairs joined by `_`, `-` or nothing.
std::vector<std::string> direction_spellings();

struct DirectedName {
    std::string clip;
    std::optional<Angle> angle;
};

// Splits each of a sprite's names into clip and direction. They are read together, because `get_up` or `attack_90`
// holds a direction only if others bear that out. `side_angle` is the angle of the word "side".
std::vector<DirectedName> split_directions(const std::vector<std::string>& names, Angle side_angle);

// The smaller way round, in the units of `Angle`.
int angular_distance(Angle a, Angle b);

}  // namespace bestiary::baker

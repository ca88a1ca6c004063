#include "model/lighting/light_def.h"

#include <algorithm>

#include "model/key_variables.h"

namespace bestiary::model {

void LightDef::set(VariableId key, std::int64_t value) {
    const KeyRange& range = key_variable(key).range;
    const Fixed amount = std::clamp(Number::from_raw(value), range.min, range.max).to_fixed();
    const auto within = [](Fixed part) { return std::clamp<Fixed>(part, -max_light_radius, max_light_radius); };
    switch (key) {
        case VariableId::light_radius: radius = amount; break;
        case VariableId::light_color: color = value == none_of(Type::color) ? white : to_color(value); break;
        case VariableId::light_intensity: intensity = amount; break;
        case VariableId::light_flicker: flicker = amount; break;
        case VariableId::light_cone: cone = amount; break;
        case VariableId::light_direction: direction = amount; break;
        case VariableId::light_offset:
            offset = value == no_point ? Vec2{} : Vec2{within(to_point(value).x), within(to_point(value).y)};
            break;
        default: shadows = value != 0; break;
    }
}

void LightDef::set(const LightKeys& keys) {
    for (const auto& [key, value] : keys) set(key, value);
}

}  // namespace bestiary::model

#include "language/tables/idle_keys.h"

#include <algorithm>
#include <map>

#include "language/problems.h"
#include "model/key_settings.h"

namespace bestiary::language {

void check_lights_have_a_radius(const std::vector<CreatureDef>& creatures, const Game& game, Problems& problems) {
    // A parent may leave the radius to its children, so a line is in order if any kind that inherits it has one.
    std::map<std::pair<std::string, int>, bool> is_used;
    for (std::size_t i = 0; i < creatures.size(); ++i) {
        const Kind& kind = game.kinds[i + 1];
        const auto& given = creatures[i].light.given;
        bool has_radius = given.contains(VariableId::light_radius) || !kind.is_constant(VariableId::light_radius);
        for (const State& state : kind.states) {
            for (const auto& [key, value] : state.light) has_radius |= key == VariableId::light_radius && value > 0;
        }
        for (const auto& [id, key] : given) is_used[{key.node->place.file, key.node->place.line}] |= has_radius;
    }
    std::string reported;
    for (const auto& [line, used] : is_used) {
        if (used || line.first == reported) continue;
        add_warning(problems, {line.first, line.second},
                    "this light has no size, so it lights nothing; give it a radius");
        reported = line.first;
    }
}

void check_camera_keys_take_effect(const CameraDef& camera, const Game& game, Problems& problems) {
    using Id = VariableId;
    const Kind& director = game.kind(director_kind);
    const KeyReader keys{director};
    const auto warn_if = [&](bool is_idle, Id id, const char* why) {
        const auto key = camera.given.find(id);
        if (!is_idle || key == camera.given.end() || key->second.value == 0) return;
        add_warning(problems, line_of(*key->second.node), "{} does nothing {}", key_variable(id).name, why);
    };
    const bool is_first_person = game.view == View::first_person;
    warn_if(!is_first_person, Id::camera_max_pitch, "outside the first-person view; take it out");
    warn_if(is_first_person, Id::camera_frame, "in the first-person view; take it out");
    warn_if(director.is_constant(Id::camera_frame) && keys.raw(Id::camera_frame) == 0, Id::camera_min_zoom,
            "without frame = true; for a fixed zoom, set camera.zoom");
    Number closest = keys.number(Id::camera_zoom);
    for (const KindId zone : game.zone_kinds) closest = std::max(closest, game.kind(zone).zone->zoom.value_or(closest));
    warn_if(director.is_constant(Id::camera_zoom) && director.is_constant(Id::camera_min_zoom) &&
                keys.number(Id::camera_min_zoom) > closest,
            Id::camera_min_zoom, "above camera.zoom; it is how far the camera zooms out, so make it smaller");
}

}  // namespace bestiary::language

// The settings of one light, whether a creature, a tile or a burst of particles gives it off.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include <bestiary/image.h>

#include "model/variables.h"

namespace bestiary::model {

inline constexpr int max_light_radius = 2048;

// The keys that one table `light` gives, each with its Value.
using LightKeys = std::vector<std::pair<VariableId, std::int64_t>>;

// Each field holds the key of its name, which model/key_list.h documents.
struct LightDef {
    Fixed radius;
    Color color = white;
    Fixed intensity = 1;
    Fixed flicker;
    Fixed cone = 360;
    Fixed direction;
    Vec2 offset;
    bool shadows = true;

    // Sets one field from the Value of its key, which is first clamped to that key's range.
    void set(VariableId key, std::int64_t value);
    void set(const LightKeys& keys);

    bool exists() const { return radius > 0; }

    static void members(auto& self, auto& visit) {
        visit(self.radius, self.color, self.intensity, self.flicker, self.cone, self.direction, self.offset,
              self.shadows);
    }
};

}  // namespace bestiary::model

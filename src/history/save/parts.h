// A world's state as named lists of bytes. A part that is missing keeps its default, and so does the end of an element
// that has since grown: so the state may gain columns, and members at the end of a struct, and old saves still open.
#pragma once

#include <string>
#include <vector>

#include "history/layer.h"
#include "sim/state/state.h"

namespace bestiary::history {

inline constexpr std::string_view column_prefix = "creature.";

struct StatePart {
    std::string name;
    std::uint32_t element_size = 0;
    std::string bytes;

    static void members(auto& self, auto& visit) { visit(self.name, self.element_size, self.bytes); }
};

void forget_paths(WorldState& state);

std::vector<StatePart> parts_of(const WorldState& state);
// Nothing if a part has an impossible size. The values are not checked.
std::optional<WorldState> state_from(const std::vector<StatePart>& parts);

}  // namespace bestiary::history

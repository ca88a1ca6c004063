#include "history/carry_over/translation.h"

namespace bestiary::history {
namespace {

using recording::Places;
using recording::places_of;

template <typename Named>
std::vector<std::string> names_in(const std::vector<Named>& list) {
    std::vector<std::string> names;
    for (const Named& named : list) names.push_back(named.name);
    return names;
}

// A creature may share a name with a director, so those are left out.
std::vector<std::string> creature_names(const NameTable& name_table) {
    std::vector<std::string> names = names_in(name_table.kinds);
    names.resize(names.size() - name_table.levels.size());
    names.front().clear();
    return names;
}

template <typename Id>
std::optional<Id> as(const std::optional<std::size_t>& place) {
    return place ? std::optional(static_cast<Id>(*place)) : std::nullopt;
}

}  // namespace

Translation::Translation(const NameTable& old, const NameTable& now, const LevelShift& shift)
    : controls(old.actions, old.axes, now.actions, now.axes),
      old_(old),
      now_(now),
      shift_(shift),
      kinds_(places_of(creature_names(old), creature_names(now))),
      variables_(places_of(names_in(old.variables), names_in(now.variables))),
      names_(places_of(old.names, now.names)),
      messages_(places_of(old.messages, now.messages)),
      tiles_(places_of(old.tiles, now.tiles)),
      screens_(places_of(old.screens, now.screens)),
      sounds_(places_of(old.sounds, now.sounds)),
      actions_(places_of(old.actions, now.actions)) {}

std::optional<KindId> Translation::kind(KindId old) const {
    const std::optional<KindId> found = as<KindId>(kinds_[static_cast<std::size_t>(old)]);
    return found == KindId::none ? std::nullopt : found;
}

TeamId Translation::team(TeamId old) const {
    for (std::size_t id = 0; old != no_team && id < kinds_.size(); ++id) {
        if (old_.kinds[id].team == old && kinds_[id]) return now_.kinds[*kinds_[id]].team;
    }
    return no_team;
}

std::optional<VariableId> Translation::variable(VariableId old) const {
    if (old >= VariableId::position) return old;
    const auto index = static_cast<std::size_t>(old);
    const std::optional<std::size_t> place = variables_[index];
    return place && now_.variables[*place].type == old_.variables[index].type ? as<VariableId>(place) : std::nullopt;
}

std::optional<Value> Translation::value(VariableId old, Value held) const {
    if (old >= VariableId::position) return old == VariableId::position ? point(held) : held;
    const Type type = old_.variables[static_cast<std::size_t>(old)].type;
    if (type == Type::name) return as<Value>(names_[static_cast<std::size_t>(held)]);
    return type == Type::point ? point(held) : held;
}

// A point outside the level is no place in it. It may be the difference of two points.
Value Translation::point(Value old) const {
    const Vec2 at = to_point(old);
    const bool is_inside = old != no_point && at.x >= 0 && at.y >= 0 && at.x <= Fixed(old_.grid.width) * old_.tile &&
                           at.y <= Fixed(old_.grid.height) * old_.tile;
    return is_inside ? to_value(shift_.new_position(at)) : old;
}

// A touch is sent again in each tick that it lasts.
std::optional<MessageId> Translation::message(MessageId old) const {
    const auto among = [&](const Places& places, MessageId first) -> std::optional<MessageId> {
        const std::size_t index = static_cast<std::size_t>(old) - static_cast<std::size_t>(first);
        return index < places.size() && places[index] ? std::optional(first + *places[index]) : std::nullopt;
    };
    if (old >= MessageId::first_named) return among(messages_, MessageId::first_named);
    if (is_touch(old)) return std::nullopt;
    if (is_frame(old) || old < MessageId::first_press) return old;
    return among(actions_, old >= MessageId::first_release ? MessageId::first_release : MessageId::first_press);
}

std::optional<std::uint32_t> Translation::cell(std::uint32_t old) const {
    const int x = static_cast<int>(old) % old_.grid.width, y = static_cast<int>(old) / old_.grid.width;
    const std::optional<Point> moved = shift_.new_cell({x, y});
    if (!moved) return std::nullopt;
    return moved->y * now_.grid.width + moved->x;
}

std::optional<TileChange> Translation::tile_change(TileChange old) const {
    const std::optional<std::uint32_t> place = cell(old.cell), tile = as<std::uint32_t>(tiles_[old.tile]);
    return place && tile ? std::optional(TileChange{*place, *tile}) : std::nullopt;
}

std::optional<ScreenId> Translation::screen(std::size_t old) const {
    return old_.screens[old].empty() ? std::nullopt : as<ScreenId>(screens_[old]);
}

void Translation::carry_block(const NameTable::Kind& was, std::span<const Value> block, const Kind& kind,
                              std::vector<Value>& to) const {
    const std::size_t first = to.size();
    to.insert(to.end(), kind.initial_block.begin(), kind.initial_block.end());
    std::copy_n(block.begin(), std::min(old_.data_words, now_.data_words),
                to.begin() + static_cast<std::ptrdiff_t>(first));
    for (const auto& [id, offset, initial, formula] : was.variables) {
        if (offset < 0 || block[static_cast<std::size_t>(offset)] == initial) continue;
        const std::optional<VariableId> renamed = variable(VariableId{id});
        const std::optional<Value> held = value(VariableId{id}, block[static_cast<std::size_t>(offset)]);
        const int place = renamed && held ? kind.variables[static_cast<std::size_t>(*renamed)].offset : -1;
        if (place >= 0) to[first + static_cast<std::size_t>(place)] = *held;
    }
}

}  // namespace bestiary::history

#include "history/carry_over/translation.h"

#include "model/key_variables.h"
#include "sim/generation/composition.h"

namespace bestiary::history {
namespace {

template <typename Named>
std::vector<std::string> names_in(const std::vector<Named>& list) {
    std::vector<std::string> names;
    for (const Named& named : list) names.push_back(named.name);
    return names;
}

// Returns the names of the kinds without those of the directors, the hidden creatures that run the rules of the game
// and its levels. A creature may have the same name as one. The game's director gets an empty name, so that the indices
// stay the same.
std::vector<std::string> creature_names(const NameTable& table) {
    std::vector<std::string> names = names_in(table.kinds);
    names.resize(table.first_level_director());
    names.front().clear();
    return names;
}

// Matches variables by name. A dialogue's `once` is named after its text, so one that has been reworded is matched with
// the new `once` that follows the same variable. A node's first `once` follows the node's count of visits, whose name
// does not depend on any text.
IndexMap match_variables(const std::vector<std::string>& old, const std::vector<std::string>& now) {
    IndexMap matches = match_names(old, now);
    const IndexMap origins = match_names(now, old);
    const auto is_once = [](const std::string& name) { return name.starts_with("dialogue.once."); };
    for (std::size_t i = 1; i < old.size(); ++i) {
        if (matches[i] || !matches[i - 1] || !is_once(old[i])) continue;
        const std::size_t next = *matches[i - 1] + 1;
        if (next < now.size() && !origins[next] && is_once(now[next])) matches[i] = next;
    }
    return matches;
}

template <typename Id>
std::optional<Id> as(const std::optional<std::size_t>& match) {
    return match ? std::optional(static_cast<Id>(*match)) : std::nullopt;
}

}  // namespace

Translation::Translation(const NameTable& old, const NameTable& now, const Game& game, const LevelShift& shift)
    : controls(old.actions, old.axes, now.actions, now.axes),
      old_(old),
      now_(now),
      game_(game),
      shift_(&shift),
      kinds_(match_names(creature_names(old), creature_names(now))),
      variables_(match_variables(names_in(old.variables), names_in(now.variables))),
      names_(match_names(old.names, now.names)),
      messages_(match_names(old.messages, now.messages)),
      tiles_(match_names(old.tiles, now.tiles)),
      screens_(match_names(old.screens, now.screens)),
      sounds_(match_names(old.sounds, now.sounds)),
      actions_(match_names(old.actions, now.actions)) {
    for (const Variable& variable : game.variables) moves_with_map_.push_back(is_place_in_own_map(variable, game));
}

Translation Translation::for_level(const LevelShift& shift, Size old_size, Size new_size) const {
    Translation copy = *this;
    copy.shift_ = &shift;
    copy.old_size_ = old_size;
    copy.new_size_ = new_size;
    return copy;
}

bool Translation::is_in_named_level(VariableId now) const {
    const auto index = static_cast<std::size_t>(now);
    return game_.variables[index].type == Type::point && !is_key(now) && !moves_with_map_[index];
}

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
    const std::optional<std::size_t> match = variables_[index];
    return match && now_.variables[*match].type == old_.variables[index].type ? as<VariableId>(match) : std::nullopt;
}

std::optional<Value> Translation::value(VariableId old, Value held) const {
    if (old >= VariableId::position) return old == VariableId::position ? point(held) : held;
    const Type type = old_.variables[static_cast<std::size_t>(old)].type;
    const std::optional<VariableId> id = variable(old);
    if (type != Type::name) return id && moves_with_map_[static_cast<std::size_t>(*id)] ? point(held) : held;
    const std::optional<Value> name = as<Value>(names_[static_cast<std::size_t>(held)]);
    if (!name || !id || *name == no_name) return name;
    const Variable& now = game_.variables[static_cast<std::size_t>(*id)];
    return !now.table || std::find(now.choices.begin(), now.choices.end(), *name) != now.choices.end() ? name
                                                                                                       : std::nullopt;
}

// A point outside the level is left alone, because it is probably an offset and not a position.
Value Translation::point(Value old) const {
    const Vec2 at = to_point(old);
    const bool is_inside = old != no_point && at.x >= 0 && at.y >= 0 &&
                           at.x <= Fixed(old_size_.width) * old_.tile_size &&
                           at.y <= Fixed(old_size_.height) * old_.tile_size;
    return is_inside ? to_value(shift_->new_position(at)) : old;
}

// Touch messages are dropped, because one is sent again in every tick that the touch lasts.
std::optional<MessageId> Translation::message(MessageId old) const {
    const auto among = [&](const IndexMap& matches, MessageId first) -> std::optional<MessageId> {
        const std::size_t index = static_cast<std::size_t>(old) - static_cast<std::size_t>(first);
        return index < matches.size() && matches[index] ? std::optional(first + *matches[index]) : std::nullopt;
    };
    if (old >= MessageId::first_named) return among(messages_, MessageId::first_named);
    if (is_touch(old)) return std::nullopt;
    if (is_frame(old) || old < MessageId::first_press) return old;
    return among(actions_, old >= MessageId::first_release ? MessageId::first_release : MessageId::first_press);
}

std::optional<std::uint32_t> Translation::cell(std::uint32_t old) const {
    const int index = static_cast<int>(old), width = old_size_.width;
    const std::optional<Point> moved = shift_->new_cell({index % width, index / width});
    if (!moved) return std::nullopt;
    return moved->y * new_size_.width + moved->x;
}

std::optional<TileChange> Translation::tile_change(TileChange old) const {
    const std::optional<std::uint32_t> moved = cell(old.cell), renamed = as<std::uint32_t>(tiles_[old.tile]);
    return moved && renamed ? std::optional(TileChange{*moved, *renamed}) : std::nullopt;
}

std::optional<ScreenId> Translation::screen(std::size_t old) const {
    return old_.screens[old].empty() ? std::nullopt : as<ScreenId>(screens_[old]);
}

void Translation::carry_block(const NameTable::Kind& was, std::span<const Value> block, const Kind& kind,
                              std::vector<Value>& to) const {
    const std::size_t first = to.size();
    to.insert(to.end(), kind.initial_block.begin(), kind.initial_block.end());
    std::copy_n(block.begin(), std::min(old_.data_words, now_.data_words), to.data() + first);
    for (const auto& [id, offset, initial, expression] : was.variables) {
        if (offset < 0 || block[static_cast<std::size_t>(offset)] == initial) continue;
        const std::optional<VariableId> renamed = variable(VariableId{id});
        const std::optional<Value> held = value(VariableId{id}, block[static_cast<std::size_t>(offset)]);
        const int new_offset = renamed && held ? kind.variables[static_cast<std::size_t>(*renamed)].offset : -1;
        if (new_offset >= 0) to[first + static_cast<std::size_t>(new_offset)] = *held;
    }
}

}  // namespace bestiary::history

#include "content/rules/scope.h"

#include <algorithm>

#include <fmt/core.h>

#include "content/clip_names.h"

namespace bestiary {
namespace {

std::optional<std::size_t> position_in(const std::vector<std::string>& names, const std::string& name) {
    const auto found = std::find(names.begin(), names.end(), name);
    return found == names.end() ? std::nullopt : std::optional<std::size_t>(found - names.begin());
}

}  // namespace

std::optional<Value> Scope::resolve(Type type, const std::string& name, std::string& why_not) const {
    const auto found = [&](std::optional<std::size_t> index, Value first, const char* what,
                           const std::vector<std::string>& known) -> std::optional<Value> {
        if (index) return first + static_cast<Value>(*index);
        why_not = fmt::format("no {} \"{}\"{}", what, name, suggestion(name, known));
        return std::nullopt;
    };
    const Controls& controls = game.controls;
    switch (type) {
        case Type::state_name: return found(symbols.state_names.find(name), 1, "state", symbols.state_names.all());
        case Type::kind: return found(symbols.kinds.find(lower_case(name)), 1, "creature", symbols.kinds.all());
        case Type::group: return found(symbols.groups.find(lower_case(name)), 0, "kind or team", symbols.groups.all());
        case Type::action: return found(position_in(controls.actions, name), 0, "action", controls.actions);
        case Type::axis: return found(position_in(controls.axes, name), 0, "axis", controls.axes);
        case Type::own_state: {
            if (const std::optional<std::size_t> state = states.find(name)) return static_cast<Value>(*state);
            if (name == "gone" && !is_director) return gone_state;
            std::vector<std::string> known = states.all();
            if (!is_director) known.emplace_back("gone");
            return found(std::nullopt, 0, "state", known);
        }
        case Type::clip: {
            if (kind.sprite == nullptr) return blank_clip;
            std::vector<std::string> known;
            for (const Clip& clip : kind.sprite->clips) known.push_back(clip.name);
            return found(find_clip(*kind.sprite, name), 1, "clip", known);
        }
        default: return std::nullopt;
    }
}

std::optional<VariableId> Scope::variable(const std::string& name) const {
    const std::optional<std::size_t> index = symbols.variables.find(name);
    return index ? std::optional(static_cast<VariableId>(*index)) : std::nullopt;
}

}  // namespace bestiary

#include "language/rules/scope.h"

#include <fmt/core.h>

#include "model/clip_names.h"

namespace bestiary::language {
namespace {

std::string no_such(std::string_view what, const std::string& name, std::vector<std::string> known,
                    std::string_view otherwise) {
    std::erase(known, "");
    const std::string fix = suggestion(name, known);
    return fmt::format("no {} \"{}\"{}", what, name, fix.empty() ? fmt::format("; {}", otherwise) : fix);
}

}  // namespace

std::optional<Value> Scope::resolve(Type type, const std::string& name, std::string& why_not) const {
    const auto found = [&](std::optional<std::size_t> index, Value first, const char* what,
                           const std::vector<std::string>& known, const char* otherwise) -> std::optional<Value> {
        if (index) return first + static_cast<Value>(*index);
        why_not = no_such(what, name, known, otherwise);
        return std::nullopt;
    };
    const auto among = [&](const Names& names, const std::string& key, Value first, const char* what,
                           const char* otherwise) {
        return found(names.find(key), first, what, names.all(), otherwise);
    };
    const Controls& controls = game.controls;
    switch (type) {
        case Type::group:
            return among(symbols.groups, lower_case(name), 0, "kind, team or tag", "add it to creatures/");
        case Type::action: {
            const std::optional<std::size_t> index = position_in(controls.actions, name);
            if (index) symbols.action_uses.push_back({static_cast<Action>(*index), id, compiling});
            return found(index, 0, "action", controls.actions, "add it to controls");
        }
        case Type::axis: return found(position_in(controls.axes, name), 0, "axis", controls.axes, "add it to axes");
        case Type::shape: return among(shapes, name, 0, "shape", "add it to this creature's shapes");
        case Type::effect: return among(symbols.particles, name, 0, "particles", "add them to game.toml");
        case Type::screen: return among(symbols.screens.names, name, 0, "screen", "add it to game.toml");
        case Type::label: return symbols.name(name);
        case Type::message: return static_cast<Value>(MessageId::first_named + symbols.messages.add(name));
        case Type::sound:
            if (name == "none") return no_sound;
            return among(symbols.sounds, lower_case(name), 1, "sound", "put a sound file of that name in sounds/");
        case Type::own_state: {
            if (const std::optional<std::size_t> state = states.find(name)) return static_cast<Value>(*state);
            if (name == "gone" && !is_director()) return gone_state;
            std::vector<std::string> known = states.all();
            if (!is_director()) known.emplace_back("gone");
            return found(std::nullopt, 0, "state", known, "add it to states");
        }
        case Type::clip: {
            if (kind.appearance.sprite == nullptr) return blank_clip;
            std::vector<std::string> known;
            for (const Clip& clip : kind.appearance.sprite->clips) known.push_back(clip.name);
            return found(find_clip(*kind.appearance.sprite, name), 1, "clip", known,
                         "`bestiary inspect` lists the clips");
        }
        default: return std::nullopt;
    }
}

std::optional<Value> Scope::resolve(Type type, const Located& name, Problems& problems) const {
    std::string why_not;
    const std::optional<Value> value = resolve(type, name.text, why_not);
    if (!value) problems.push_back({name.place, why_not});
    return value;
}

std::optional<Value> Scope::resolve_name(const Choices* choices, const std::string& name, std::string& why_not) const {
    const Names& known = choices != nullptr ? choices->names : symbols.names;
    for (const std::string& spelling : {name, lower_case(name)}) {
        if (known.find(spelling)) return symbols.name(spelling);
    }
    if (name == "none") return no_name;
    why_not = no_such(choices != nullptr ? choices->what : "name", name, known.all(),
                      choices == &symbols.kinds ? "add it to creatures/" : "declare it first");
    return std::nullopt;
}

std::optional<VariableId> Scope::variable(const std::string& name) const {
    const std::optional<std::size_t> index = symbols.variables.find(name);
    return index ? std::optional(static_cast<VariableId>(*index)) : std::nullopt;
}

ExprId Scope::emit(ExprOp op, Arguments args, Value constant) const {
    game.expressions.push_back({op, args, constant});
    return static_cast<ExprId>(game.expressions.size() - 1);
}

}  // namespace bestiary::language

#include "language/rules/scope.h"

#include <fmt/core.h>

#include "language/problems.h"
#include "language/rules/vocabulary.h"
#include "model/clip_names.h"

namespace bestiary::language {
namespace {

std::string no_such(std::string_view what, const std::string& name, std::vector<std::string> known,
                    std::string_view otherwise) {
    std::erase(known, "");
    const std::string fix = suggestion(name, known);
    return fmt::format("no {} \"{}\"{}", what, name, fix.empty() ? fmt::format("; {}", otherwise) : fix);
}

// Explains that a name is not one of this type, and suggests one that is.
std::string why_unknown(const Scope& scope, Type type, const std::string& name) {
    const Symbols& symbols = scope.symbols;
    const Controls& controls = scope.game.controls;
    std::vector<std::string> known;
    switch (type) {
        case Type::group: return no_such("kind, team or tag", name, symbols.groups.all(), "add it to creatures/");
        case Type::action: return no_such("action", name, controls.actions, "add it to controls");
        case Type::axis: return no_such("axis", name, controls.axes, "add it to axes");
        case Type::shape: return no_such("shape", name, scope.shapes.all(), "add it to this creature's shapes");
        case Type::effect: return no_such("particles", name, symbols.particles.all(), "add them to game.toml");
        case Type::stamp: return no_such("stamp", name, symbols.stamps.all(), "add it to stamps in game.toml");
        case Type::screen: return no_such("screen", name, symbols.screens.names.all(), "add it to game.toml");
        case Type::level: return no_such("level", name, symbols.levels.names.all(), "give a level that name");
        case Type::sound:
            return no_such("sound", name, symbols.sounds.all(), "put a sound file of that name in sounds/");
        case Type::own_state:
            known = scope.states.all();
            if (!scope.is_director()) known.emplace_back("gone");
            return no_such("state", name, known, "add it to states");
        default:
            for (const Clip& clip : scope.kind.appearance.sprite->clips) known.push_back(clip.name);
            return no_such("clip", name, known, "`bestiary inspect` lists the clips");
    }
}

}  // namespace

std::optional<std::size_t> column_in(const Table& table, const std::string& name) {
    for (std::size_t i = 0; i < table.columns.size(); ++i) {
        if (table.columns[i].name == name) return i;
    }
    return std::nullopt;
}

std::string fixed_key_error(VariableId key) {
    return fmt::format(R"(the key "{}" cannot change during play, since {})", key_variable(key).name,
                       key_variable(key).why_fixed);
}

std::string side_view_height_error(std::string_view name) {
    return fmt::format(R"("{}" is about height above the ground, and in the side view up is along y; use {})", name,
                       name == "z"       ? "y, or declare a variable z in vars"
                       : name == "hit.z" ? "the hit's box"
                                         : "body.size");
}

bool is_engine_message(const std::string& name, const Symbols& symbols) {
    const auto has_name = [&](const BuiltinMessage& one) {
        return one.name == name && one.id != MessageId::first_named;
    };
    return !symbols.taken_messages.contains(name) &&
           std::any_of(builtin_messages().begin(), builtin_messages().end(), has_name);
}

std::optional<Value> Scope::find(Type type, const std::string& name) const {
    const auto counted_from = [](Value first, std::optional<std::size_t> index) {
        return index ? std::optional(first + static_cast<Value>(*index)) : std::nullopt;
    };
    switch (type) {
        case Type::group: return counted_from(0, symbols.groups.find(lower_case(name)));
        case Type::action: return counted_from(0, position_in(game.controls.actions, name));
        case Type::axis: return counted_from(0, position_in(game.controls.axes, name));
        case Type::effect: return counted_from(0, symbols.particles.find(name));
        case Type::stamp: return counted_from(0, symbols.stamps.find(name));
        case Type::screen: return counted_from(0, symbols.screens.names.find(name));
        case Type::level: {
            const std::optional<std::size_t> index = symbols.levels.names.find(lower_case(name));
            return index ? std::optional(static_cast<Value>(*index) * Number::one) : std::nullopt;
        }
        case Type::sound: return name == "none" ? no_sound : counted_from(1, symbols.sounds.find(lower_case(name)));
        case Type::own_state:
            if (removed_states.contains(name)) return no_state;
            return name == "gone" && !is_director() ? gone_state : counted_from(0, states.find(name));
        case Type::clip:
            if (kind.appearance.sprite == nullptr) return blank_clip;
            return counted_from(1, find_clip(*kind.appearance.sprite, name));
        case Type::shape: return shapes.find(name) ? std::optional(symbols.name(name)) : std::nullopt;
        case Type::label: return symbols.name(name);
        case Type::message:
            if (!symbols.handler_names.contains(name) || is_engine_message(name, symbols)) return std::nullopt;
            return static_cast<Value>(MessageId::first_named + symbols.messages.add(name));
        default: return std::nullopt;
    }
}

std::optional<Value> Scope::resolve(Type type, const std::string& name, std::string& why_not) const {
    // A message that nothing handles is reported later, with its receiver.
    if (type == Type::message) return static_cast<Value>(MessageId::first_named + symbols.messages.add(name));
    const std::optional<Value> value = find(type, name);
    if (!value && has_developer_text) why_not = why_unknown(*this, type, name);
    if (value && type == Type::action) symbols.action_uses.push_back({static_cast<Action>(*value), id, compiling});
    return value;
}

std::optional<Value> Scope::resolve(Type type, const Located& name, Problems& problems) const {
    std::string why_not;
    const std::optional<Value> value = resolve(type, name.text, why_not);
    if (!value) add_problem(problems, name.place, why_not);
    return value;
}

std::optional<Value> Scope::resolve_name(const Choices* choices, const std::string& name, std::string& why_not) const {
    const Names& known = choices != nullptr ? choices->names : symbols.names;
    for (const std::string& spelling : {name, lower_case(name)}) {
        if (known.find(spelling)) return symbols.name(spelling);
    }
    if (name == "none") return no_name;
    // A variable that can hold any name can be given that of a sound or a clip, for a rule such as `sound(cry)`.
    for (const Type type : {Type::group, Type::own_state, Type::clip, Type::action, Type::axis, Type::message,
                            Type::sound, Type::effect, Type::stamp}) {
        if (choices == nullptr && (type != Type::clip || kind.appearance.sprite != nullptr) && find(type, name))
            return symbols.name(name);
    }
    if constexpr (!has_developer_text) return std::nullopt;
    why_not = no_such(choices != nullptr ? choices->what : "name", name, known.all(),
                      choices == &symbols.kinds ? "add it to creatures/" : "declare it first");
    return std::nullopt;
}

std::optional<VariableId> Scope::variable(const std::string& name) const {
    const std::optional<std::size_t> index = symbols.variables.find(name);
    return index ? std::optional(static_cast<VariableId>(*index)) : std::nullopt;
}

bool Scope::has_timer(const std::string& name) const {
    const std::optional<std::size_t> message = symbols.messages.find(name);
    return message && std::any_of(kind.timers.begin(), kind.timers.end(), [&](const Timer& timer) {
               return timer.message == MessageId::first_named + *message;
           });
}

ExprId Scope::both(ExprId first, ExprId second) const {
    if (first == no_expr || second == no_expr) return first == no_expr ? second : first;
    return emit(ExprOp::logical_and, {first, second});
}

LookupId Scope::add_lookup(Lookup lookup) const {
    game.lookups.push_back(std::move(lookup));
    return static_cast<LookupId>(game.lookups.size() - 1);
}

ExprId Scope::emit(ExprOp op, Arguments args, Value constant) const {
    game.expressions.push_back({op, args, constant});
    return static_cast<ExprId>(game.expressions.size() - 1);
}

}  // namespace bestiary::language

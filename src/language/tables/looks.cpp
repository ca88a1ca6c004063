// Compiles the keys of a creature's look that hold names: `blend` and `palette`.
#include "language/tables/looks.h"

#include "language/problems.h"

namespace bestiary::language {
namespace {

void warn_of_missing_palette(const Kind& kind, const std::string& name, const Place& place, Problems& problems) {
    add_warning(problems, place, R"({0} has no palette "{1}", so it keeps its colours; add sprite.palettes.{1} to it)",
                kind.name, name);
}

}  // namespace

void declare_looks(const Scope& director) {
    Symbols& symbols = director.symbols;
    Choices& blends = symbols.closed[VariableId::blend] = {.what = "blend", .is_of_key = true};
    for (const std::string& name : blend_names())
        director.game.blend_names[blends.names.add(name)] = symbols.name(name);
    Choices& palettes = symbols.closed[VariableId::palette] = {.what = "palette", .is_of_key = true};
    for (const Palette& palette : director.game.package.palettes) palettes.names.add(palette.name);
}

void declare_creature_looks(const CreatureDef& def, const Scope& scope, Problems& problems) {
    Appearance& appearance = scope.kind.appearance;
    const Package& package = scope.game.package;
    for (const Palette& palette : package.palettes) {
        if (appearance.sprite != nullptr && appearance.sprite - package.sprites.data() == std::int64_t{palette.sprite})
            appearance.palettes.emplace_back(scope.symbols.name(palette.name), &palette);
    }
    const GivenKey* rotate = def.find(VariableId::rotate);
    appearance.stays_upright = rotate != nullptr && is_upright(*rotate->node);
    for (const VariableId id : {VariableId::blend, VariableId::palette}) {
        Value& initial = scope.kind.variables[static_cast<std::size_t>(id)].initial;
        initial = id == VariableId::blend ? scope.game.blend_names.front() : no_name;
        const GivenKey* key = def.find(id);
        if (key == nullptr || key->is_expression || scope.art_failed) continue;
        std::string why_not;
        const std::optional<Value> name = scope.resolve_name(&scope.symbols.closed[id], key->node->text, why_not);
        initial = name.value_or(initial);
        if (!name) {
            report(problems, *key->node, why_not);
        } else if (id == VariableId::palette && initial != no_name && appearance.palette_named(initial) == nullptr) {
            warn_of_missing_palette(scope.kind, key->node->text, line_of(*key->node), problems);
        }
    }
}

void finish_looks(const Scope& director, Problems& problems) {
    Game& game = director.game;
    for (std::size_t id = 0; id < game.kinds.size(); ++id) {
        if (!game.kinds[id].is_constant(VariableId::squash)) game.squashing_kinds.push_back(static_cast<KindId>(id));
    }
    for (const auto& [variable, kinds, name, place] : director.symbols.writes) {
        if (variable != VariableId::palette || kinds.size() != 1 || name.value_or(no_name) == no_name) continue;
        if (const Kind& kind = game.kind(kinds.front()); kind.appearance.palette_named(*name) == nullptr)
            warn_of_missing_palette(kind, game.named(*name).text, {place.file, place.line}, problems);
    }
}

}  // namespace bestiary::language

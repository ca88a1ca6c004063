// Compiles a level's look and music, and the initial values that its map gives to the creatures placed in it.
#include <set>

#include "language/problems.h"
#include "language/rules/vocabulary.h"
#include "language/tables/kind.h"
#include "language/tables/steps.h"

namespace bestiary::language {
namespace {

constexpr Color default_background{27, 29, 43, 255};

// Converts a map's text to a name. Letter case is ignored, because map editors often capitalise the values of enums.
std::optional<Value> name_value(const Node& node, VariableId id, const Scope& scope, Problems& problems) {
    if (!form::text().read(node, problems)) return std::nullopt;
    Symbols& symbols = scope.symbols;
    const auto closed = symbols.closed.find(id);
    const Names& known = closed != symbols.closed.end() ? closed->second.names : symbols.names;
    const std::string wanted = lower_case(node.text);
    if (closed == symbols.closed.end() && symbols.names.find(wanted)) return symbols.name(wanted);
    if (const std::string* name = known.like(wanted)) return symbols.name(*name);
    if (closed == symbols.closed.end()) return symbols.name(wanted);
    return add_error(problems, line_of(node), R"(no {} "{}"{})", node.key, node.text,
                     suggestion(node.text, known.all()));
}

std::optional<Value> placed_value(const InitialValueDef& given, const Level& level, VariableId id, const Scope& scope,
                                  Problems& problems) {
    const Node& node = given.value;
    const Type type = scope.game.variables[static_cast<std::size_t>(id)].type;
    if (given.is_creature && type != Type::creature) {
        return add_error(problems, line_of(node), R"("{}" must be {}, not an object)", node.key, describe(type));
    }
    if (given.is_creature) return form::whole(0, static_cast<int>(level.placements.size()) - 1).read(node, problems);
    if (type == Type::name) return name_value(node, id, scope, problems);
    if (type == Type::number && node.type == Node::Type::number) return node.number.raw;
    if (type == Type::flag && node.type == Node::Type::flag) return node.flag ? 1 : 0;
    if (type == Type::color) {
        const std::optional<Color> color = form::color().read(node, problems);
        return color ? std::optional(to_value(*color)) : std::nullopt;
    }
    if (type == Type::point && is_number_pair(node)) return to_value(to_vec2(node));
    return wrong_form(node, type == Type::creature ? "an object that is a creature" : std::string(describe(type)),
                      problems);
}

// `own` holds the level's keys, and `usual` holds those of game.toml, which are the defaults.
Surroundings compile_surroundings(const EnvironmentDef& own, const EnvironmentDef& usual, Color background,
                                  const Game& game, Problems& problems) {
    const auto surface = [&](const Node* EnvironmentDef::* key, SurfaceLook otherwise) -> SurfaceLook {
        const Node* node = own.*key != nullptr ? own.*key : usual.*key;
        if (node == nullptr) return otherwise;
        if (is_art(node)) return {baked_sprite(node, game, problems)};
        if (is_false(*node)) return {};
        return {.color = form::color().read(*node, problems)};
    };
    return {.floor = surface(&EnvironmentDef::floor, {.color = Color{70, 66, 78, 255}}),
            .ceiling = surface(&EnvironmentDef::ceiling, {}),
            .sky = surface(&EnvironmentDef::sky, {}),
            .fog = own.fog.value_or(usual.fog.value_or(background)),
            .fog_distance = own.fog_distance.value_or(usual.fog_distance.value_or(16 * game.tile_size)),
            .side_light = own.side_light.value_or(usual.side_light.value_or(Number(0.75))).to_fixed()};
}

}  // namespace

void compile_level(std::size_t index, const EnvironmentDef& own, const EnvironmentDef& usual, const Scope& director,
                   Problems& problems) {
    Game& game = director.game;
    LevelRules& rules = game.levels[index];
    rules.background = own.background.value_or(usual.background.value_or(default_background));
    rules.surroundings = compile_surroundings(own, usual, rules.background, game, problems);
    if (const std::optional<Located>& music = own.music ? own.music : usual.music)
        rules.music = static_cast<SoundId>(director.resolve(Type::sound, *music, problems).value_or(no_sound));
    const Level& level = game.package.levels[index];
    if (level.size_in_tiles != tiles_to_cover(level.size, game.tile_size))
        report(problems, game.package.game, "a level was baked for another size of tile");
}

std::vector<PlacedInitialValue> compile_placed_values(const Level& level, std::vector<Scope>& scopes,
                                                      Problems& problems) {
    std::vector<PlacedInitialValue> values;
    for (const InitialValueDef& given : level.initial_values) {
        Scope& scope = scopes[level.placements[given.placement].kind + 1];
        const std::optional<VariableId> id = scope.variable(given.value.key);
        // The variable is missing only if the creature's own file has an error, which has already been reported.
        if (!id || !scope.declares(*id)) continue;
        const std::optional<Value> value = placed_value(given, level, *id, scope, problems);
        if (!value) continue;
        values.push_back({*value, given.placement, *id, given.is_creature});
        scope.written.insert(*id);
        if (*id == VariableId::health) scope.written.insert(VariableId::max_health);
    }
    return values;
}

void check_routes_are_walked(const Level& level, const Game& game, Problems& problems) {
    std::set<std::string> told;
    for (const InitialValueDef& given : level.initial_values) {
        const Kind& kind = game.kinds[level.placements[given.placement].kind + 1];
        if (given.value.key != "route" || kind.uses.patrols || !told.insert(kind.name).second) continue;
        add_warning(problems, line_of(given.value),
                    R"(this {} has a route, but none of its rules says patrol; make it like = "patroller")", kind.name);
    }
}

}  // namespace bestiary::language

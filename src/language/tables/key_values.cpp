#include "language/tables/key_values.h"

#include "language/problems.h"
#include "language/rules/script.h"
#include "language/rules/syntax.h"
#include "language/tables/looks.h"
#include "model/key_settings.h"

namespace bestiary::language {
namespace {

Value& initial_of(const Scope& scope, VariableId key) {
    return scope.kind.variables[static_cast<std::size_t>(key)].initial;
}

void take_values(const GivenKeys& keys, const Scope& scope) {
    for (const auto& [id, key] : keys.given) {
        if (!key.is_expression) initial_of(scope, id) = key.value;
    }
}

// Returns what a word such as "one-way" in a key means. `off` is the meaning of false.
template <typename T>
T meaning_of_true(const GivenKey* key, const Form<T>& form, T off, T usual) {
    Problems ignored;
    const T given = key != nullptr ? form.read(*key->node, ignored).value_or(off) : off;
    return given == off ? usual : given;
}

// Returns why a key of this kind cannot change although that of another can, or null.
const char* why_constant(VariableId key, const Kind& kind) {
    if (key == VariableId::rides && !kind.physics.rides) return "is not a rider; give it the key rides";
    if (kind.is_platformer() && (key == VariableId::slides || key == VariableId::through))
        return R"(is a platformer, which always slides along walls; give it body.kind = "free")";
    if (kind.is_grid_body() && key == VariableId::slides)
        return R"(has a grid body, which never stops dead; give it body.kind = "free")";
    return nullptr;
}

// Tells whether an expression reads this key of the creature whose key the expression is. `is_own` is false after a
// dot that leads to another creature.
bool reads_own_key(const Scope& scope, ExprId id, VariableId key, bool is_own = true) {
    if (id == no_expr) return false;
    const Expr& expr = scope.game.expressions[id];
    if (expr.op == ExprOp::variable) return is_own && expr.constant == static_cast<Value>(key);
    if (expr.op == ExprOp::member) {
        const ExprOp holder = scope.game.expressions[expr.args[0]].op;
        const bool stays = holder == ExprOp::asker || (holder == ExprOp::self && is_own) ||
                           (holder == ExprOp::game && scope.id == director_kind);
        return reads_own_key(scope, expr.args[0], key, is_own) || reads_own_key(scope, expr.args[1], key, stays);
    }
    return std::any_of(expr.args.begin(), expr.args.end(),
                       [&](ExprId part) { return reads_own_key(scope, part, key, is_own); });
}

// A key has no value until its expression has been evaluated. This reports the expressions that read the last of the
// kind's computed keys before then, including its own.
void check_key_is_not_read_early(const Scope& scope, Problems& problems) {
    const InitialValueExpr& last = scope.kind.computed_keys.back();
    const std::string_view name = key_variable(last.variable).name;
    const bool is_health = last.variable == VariableId::health;
    for (const auto& [key, value, source] : scope.kind.computed_keys) {
        const bool is_itself = key == last.variable;
        const bool reads_maximum = is_itself && is_health && reads_own_key(scope, value, VariableId::max_health);
        if (!reads_maximum && !reads_own_key(scope, value, last.variable)) continue;
        const std::string rule = fmt::format(R"(enter = ["...", "{} = {:.80}{}"])", key_variable(key).name,
                                             source->text, key == VariableId::health ? "; max_health = health" : "");
        if (is_itself) {
            add_error(problems, line_of(*source),
                      R"("{}" reads itself, but a key replaces the inherited value; scale it in a rule, as in {})",
                      name, rule);
        } else {
            add_warning(problems, line_of(*source),
                        R"(this reads "{}" before that key's expression is evaluated; set it in a rule, as in {})",
                        name, rule);
        }
    }
}

// The host reads the devices of as many players as the game can have.
void count_players(const VariableWrite& write, Game& game) {
    const Value highest = write.constant ? *write.constant / Number::one : max_players;
    game.players = static_cast<int>(std::clamp<Value>(highest, game.players, max_players));
}

}  // namespace

void set_fixed_name(VariableId key, const std::string& name, const Scope& scope) {
    initial_of(scope, key) = scope.symbols.name(name);
    if (!name.empty()) scope.symbols.closed[key].names.add(name);
}

void declare_creature_keys(const CreatureDef& def, Scope& scope, Problems& problems) {
    using Id = VariableId;
    Kind& kind = scope.kind;
    const Game& game = scope.game;
    // The default is measured in tiles, so that an enemy sees across a room whatever the size of the art.
    initial_of(scope, Id::sight) = std::max(Number(12 * game.tile_size).raw, initial_of(scope, Id::sight));
    initial_of(scope, Id::step_up) = std::max((Number(game.tile_size) / 4).raw, initial_of(scope, Id::step_up));
    for (const GivenKeys* keys : std::array<const GivenKeys*, 4>{&def, &def.body, &def.senses, &def.light})
        take_values(*keys, scope);
    if (def.find(Id::rides) != nullptr && def.find(Id::rides)->is_expression) initial_of(scope, Id::rides) = 0;
    // These are 0 until their expression has been evaluated, which tells the checks that the value is not known.
    for (Id id{}; id <= Id::call; id = id + 1) {
        if (def.find(id) != nullptr && def.find(id)->is_expression) initial_of(scope, id) = 0;
    }
    initial_of(scope, Id::max_health) = initial_of(scope, Id::health);
    initial_of(scope, Id::panel) = def.is_panel ? 1 : 0;
    initial_of(scope, Id::assume_reachable) = def.assume_reachable ? 1 : 0;
    initial_of(scope, Id::remember) = def.remember ? 1 : 0;
    kind.is_remembered = def.remember;
    kind.zone = def.zone;
    if (def.zone) scope.game.zone_kinds.push_back(scope.id);
    set_fixed_name(Id::team, def.team ? lower_case(def.team->text) : "", scope);
    declare_creature_looks(def, scope, problems);

    Physics& physics = kind.physics;
    physics.solid_when_set = meaning_of_true(def.find(Id::solid), solidity_form(), Solidity::no, Solidity::yes);
    physics.through_when_set =
        meaning_of_true(def.find(Id::through), through_form(), Through::nothing, Through::everything);
    const KeyReader keys{kind};
    static_cast<DrawSettings&>(kind.appearance) = draw_settings_from(keys, game);
    static_cast<BodySettings&>(physics) = body_settings_from(keys, game);
    kind.combat.invulnerable = keys.time(Id::invulnerable);
    if (def.find(Id::player) != nullptr) kind.player = keys.whole(Id::player) - 1;
    scope.game.players = std::max(game.players, keys.whole(Id::player));

    for (const auto& [name, variable] : def.vars) {
        const std::optional<Id> key = find_key_variable(name.text);
        if (!key || is_reserved_name(*key) || key_variable(*key).is_fixed() || key_variable(*key).is_of_level())
            continue;
        add_warning(
            problems, name.place,
            R"(this variable hides the key "{}" from the creature's rules; rename it, or take it out of vars to change the key)",
            name.text);
    }
}

void declare_game_keys(const GameDef& def, Scope& director) {
    using Id = VariableId;
    const auto list = [&](Id key, const char* what, std::initializer_list<const char*> names) {
        Choices& choices = director.symbols.closed[key] = {.what = what, .is_of_key = true};
        for (const char* name : names) choices.names.add(name);
        return choices.names.all();
    };
    list(Id::team, "team", {"players"});
    list(Id::start, "state", {});
    list(Id::body_crowd, "crowd", {});
    list(Id::body_kind, "type of body", {"free", "platformer", "grid"});
    const std::vector<std::string> views = list(Id::view, "view", {"top", "side", "isometric", "first_person"});
    set_fixed_name(Id::view, views[static_cast<std::size_t>(director.game.view)], director);
    list(Id::language, "language", {});
    std::vector<Value>& codes = director.game.variables[static_cast<std::size_t>(Id::language)].choices;
    for (const Language& language : director.game.package.languages) {
        director.symbols.closed[Id::language].names.add(language.code);
        codes.push_back(director.symbols.name(language.code));
    }
    initial_of(director, Id::language) = codes.front();
    director.written.insert(Id::language);
    initial_of(director, Id::grid) = director.game.is_grid ? 1 : 0;
    initial_of(director, Id::camera_height) = (Number(director.game.tile_size) / 2).raw;
    initial_of(director, Id::camera_margin) = Number(3 * director.game.tile_size).raw;
    for (const auto& [key, style] : {std::pair(Id::camera_transition, def.camera.transition),
                                     std::pair(Id::camera_crossing, def.camera.crossing)}) {
        list(key, "transition", {"fade", "wipe", "iris", "slide"});
        set_fixed_name(key, std::string(transition_names[static_cast<std::size_t>(style)]), director);
    }
    take_values(def.camera, director);
    director.game.camera = camera_rules_from({director.kind});
}

void compile_level_keys(const EnvironmentDef& own, const EnvironmentDef& usual, Scope& level, Problems& problems) {
    // Inserting keeps a key that is there already, so the level's own come first.
    GivenKeys keys;
    for (const GivenKeys* table : std::array<const GivenKeys*, 4>{&own, &own.grading, &usual, &usual.grading}) {
        for (const auto& [id, key] : table->given) keys.given.try_emplace(id, key);
    }
    take_values(keys, level);
    compile_key_expressions(keys, level, problems);
}

void compile_key_expressions(const GivenKeys& keys, Scope& scope, Problems& problems) {
    for (const auto& [id, key] : keys.given) {
        if (!key.is_expression) continue;
        const std::size_t errors_before = problems.size();
        const Type type = key_variable(id).range.type;
        const Choices* choices = type == Type::name ? &scope.symbols.closed[id] : nullptr;
        scope.kind.computed_keys.push_back(
            {id, compile_expression(*key.node, type, {}, scope, problems, choices), key.node});
        scope.symbols.writes.push_back({id, {scope.id}, std::nullopt, line_of(*key.node)});
        if (problems.size() == errors_before) {
            check_key_is_not_read_early(scope, problems);
            continue;
        }
        // A lone word, as in `tint = "red"`, was probably meant as a value and not as a variable.
        const bool is_word = key.node->text.find_first_of(" (.") == std::string::npos;
        if (!is_word || is_reserved_name(id)) continue;
        for (const Key<GivenKeys>& known : variable_keys(key_variable(id).table)) {
            if (known.doc.name != key.node->key) continue;
            problems.resize(errors_before);
            wrong_form(*key.node, known.doc.form, problems);
        }
    }
}

void distribute_writes(std::vector<Scope>& scopes, Problems& problems) {
    Game& game = scopes.front().game;
    const auto note = [](const VariableWrite& write, Scope& scope) {
        if (!scope.declares(write.variable) || why_constant(write.variable, scope.kind) != nullptr) return false;
        // `other.solid = false` must not make every kind one that may be solid.
        if (write.variable != VariableId::solid || write.constant != initial_of(scope, write.variable))
            scope.written.insert(write.variable);
        return true;
    };
    std::set<std::pair<VariableId, bool>> written_in_all;
    for (const VariableWrite& write : scopes.front().symbols.writes) {
        if (write.variable >= VariableId::position) continue;
        if (write.variable == VariableId::player) count_players(write, game);
        const std::pair identity(write.variable, write.constant == 0);
        if (write.kinds.empty() && written_in_all.insert(identity).second) {
            for (Scope& scope : scopes)
                note({write.variable, {}, identity.second ? write.constant : std::nullopt}, scope);
        }
        bool is_possible = write.kinds.empty();
        for (const KindId id : write.kinds) is_possible |= note(write, scopes[static_cast<std::size_t>(id)]);
        if (is_possible) continue;
        const Kind& kind = game.kind(write.kinds.front());
        if (const char* why = why_constant(write.variable, kind))
            add_error(problems, write.place, R"("{}" cannot change, since {} {})", key_variable(write.variable).name,
                      kind.name, why);
    }
}

void find_varying_settings(const BehaviorDef& def, Kind& kind) {
    using Id = VariableId;
    const auto any_varies = [&](Id first, Id last) {
        while (first <= last && kind.is_constant(first)) first = first + 1;
        return first <= last;
    };
    kind.varies = {.drawing = any_varies(Id::scale, Id::rides),
                   .scale = !kind.is_constant(Id::scale),
                   .body = any_varies(Id::rides, Id::drag),
                   .platformer = any_varies(Id::corner_slip, Id::wary),
                   .camera = any_varies(Id::camera_lag, Id::camera_bob)};
    if (!kind.is_constant(Id::invulnerable))
        kind.combat.invulnerable = Time::seconds(key_variable(Id::invulnerable).range.max);
    const StateDef no_keys;
    for (std::size_t i = 0; i < kind.states.size(); ++i) {
        const StateDef& own = i < def.states.size() ? def.states[i].value : no_keys;
        kind.states[i].visible_varies = !own.visible && !kind.is_constant(Id::visible);
        kind.states[i].solid_varies = !own.solid && !kind.is_constant(Id::solid);
        kind.states[i].cone_varies = !own.cone && !kind.is_constant(Id::cone);
    }
}

}  // namespace bestiary::language

// From a Package to a Game. Rules can name other kinds' states and variables, so all is declared before any compiles.
#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "content/controls.h"
#include "content/definitions.h"
#include "content/game.h"
#include "content/lower_kind.h"
#include "content/rules/script.h"
#include "content/rules/syntax.h"
#include "content/rules/vocabulary.h"

namespace bestiary {
namespace {

constexpr std::size_t most_variables = 1024;

class Lowering {
public:
    Lowering(Game& game, Problems& problems) : game_(game), problems_(problems) {}

    void run() {
        game_def_ = read_game_def(game_.package.game, problems_);
        for (const Node& creature : game_.package.creatures) defs_.push_back(read_creature_def(creature, problems_));
        copy_settings();
        game_.expressions.resize(1);
        game_.kinds.resize(defs_.size() + 1);
        for (Kind& kind : game_.kinds) {
            scopes_.push_back({.game = game_, .symbols = symbols_, .kind = kind, .is_director = scopes_.empty()});
        }
        declare_kinds();
        declare_variables();
        declare_frame_events();
        for (std::size_t i = 0; i < scopes_.size(); ++i) {
            if (i > 0) lower_figure(defs_[i - 1], scopes_[i], problems_);
            lower_states(brain(i), scopes_[i], problems_);
        }
        for (std::size_t i = 0; i < scopes_.size(); ++i) compile_rules(i);
        for (Scope& scope : scopes_) lay_out_variables(scope);
        aim_camera();
        check_levels();
    }

private:
    const BrainDef& brain(std::size_t kind) const {
        return kind == 0 ? static_cast<const BrainDef&>(game_def_) : defs_[kind - 1];
    }

    void copy_settings() {
        game_.name = game_def_.name ? game_def_.name->text : "Bestiary";
        game_.view = game_def_.view;
        game_.size = game_def_.size;
        game_.fit = game_def_.fit;
        game_.smooth = game_def_.smooth;
        game_.tile = game_def_.tile;
        game_.background = game_def_.background;
        game_.camera_lag = game_def_.camera.lag;
        game_.controls = read_controls(game_def_, problems_);
        for (const CreatureDef& def : defs_) game_.players = std::max(game_.players, def.player);
    }

    std::vector<KindId>& group(const std::string& name) {
        const std::size_t id = symbols_.groups.add(lower_case(name));
        game_.groups.resize(symbols_.groups.all().size());
        return game_.groups[id];
    }

    void declare_kinds() {
        Names teams;
        game_.players_team = static_cast<TeamId>(teams.add("players") + 1);
        group("players");
        game_.kinds.front().name = "game";
        std::vector<KindId> enemies;
        for (std::size_t i = 0; i < defs_.size(); ++i) {
            const auto id = static_cast<KindId>(i + 1);
            Kind& kind = game_.kinds[i + 1];
            kind.name = game_.package.creatures[i].key;
            if (symbols_.kinds.add(lower_case(kind.name)) != i) {
                report(problems_, game_.package.creatures[i], "another creature has this name in another letter case");
            }
            group(kind.name).push_back(id);
            if (!defs_[i].team) continue;
            const std::string team = lower_case(defs_[i].team->text);
            kind.team = static_cast<TeamId>(teams.add(team) + 1);
            if (team != lower_case(kind.name)) group(team).push_back(id);
            if (kind.team != game_.players_team) enemies.push_back(id);
        }
        enemies_ = static_cast<GroupId>(game_.groups.size());
        game_.groups.push_back(std::move(enemies));
    }

    void declare_variable(const Located& name, Type type) {
        const auto refuse = [&](const std::string& why) {
            problems_.push_back({name.place, fmt::format("the variable \"{}\" {}", name.text, why)});
        };
        const std::optional<std::size_t> known = symbols_.variables.find(name.text);
        if (!is_plain_name(name.text)) {
            refuse("needs a name of letters, digits and _ that is not if, and, or or not");
        } else if (known && *known < builtin_variables().size()) {
            refuse("is built in; take it out of vars");
        } else if (known && game_.variables[*known].type != type) {
            refuse(fmt::format("is {} here, but {} elsewhere; rename one", describe(type),
                               describe(game_.variables[*known].type)));
        } else if (!known && game_.variables.size() == most_variables) {
            refuse(fmt::format("is past the limit of {} in a game", most_variables));
        } else if (!known) {
            symbols_.variables.add(name.text);
            game_.variables.push_back({name.text, type});
        }
    }

    void declare_variables() {
        for (const BuiltinVariable& variable : builtin_variables()) {
            symbols_.variables.add(std::string(variable.name));
            game_.variables.push_back({std::string(variable.name), variable.type});
        }
        for (std::size_t i = 0; i < scopes_.size(); ++i) {
            for (const auto& [name, initial] : brain(i).vars) declare_variable(name, initial.type);
        }
        for (std::size_t i = 0; i < scopes_.size(); ++i) {
            std::vector<VariableSlot>& slots = game_.kinds[i].variables;
            for (const Variable& variable : game_.variables) slots.push_back({.initial = none_of(variable.type)});
            const auto declare = [&](VariableId id, Value initial) {
                slots[static_cast<std::size_t>(id)] = {.initial = initial, .declared = true};
            };
            for (const auto& [name, initial] : brain(i).vars) {
                if (const std::optional<VariableId> id = scopes_[i].variable(name.text)) declare(*id, initial.value);
            }
            if (i == 0) {
                slots[static_cast<std::size_t>(VariableId::clip_speed)].initial = Number::one;
                continue;
            }
            const CreatureDef& def = defs_[i - 1];
            declare(VariableId::health, def.health.raw);
            declare(VariableId::max_health, def.health.raw);
            declare(VariableId::goal, no_point);
            declare(VariableId::clip_speed, def.clip_speed.raw);
            declare(VariableId::speed, def.body.speed.raw);
            declare(VariableId::acceleration, def.body.acceleration.raw);
            declare(VariableId::gravity, def.body.gravity.raw);
            declare(VariableId::sight, def.senses.sight.raw);
            scopes_[i].written.insert(VariableId::health);
        }
    }

    void declare_frame_events() {
        std::set<std::string> events;
        for (const Sprite& sprite : game_.package.sprites) events.merge(frame_events_of(sprite));
        game_.frame_events.assign(events.begin(), events.end());
    }

    // As `nearest(group, it.health > 0)` would compile.
    ExprId nearest_living(GroupId of) {
        const auto emit = [&](Query query, Arguments args = {}, Value constant = 0) {
            game_.expressions.push_back({query, args, constant});
            return static_cast<ExprId>(game_.expressions.size() - 1);
        };
        const ExprId health = emit(Query::variable, {}, static_cast<Value>(VariableId::health));
        const ExprId its_health = emit(Query::member, {emit(Query::it), health});
        const ExprId living = emit(Query::less, {emit(Query::constant), its_health});
        return emit(Query::nearest, {emit(Query::constant, {}, of), living});
    }

    void compile_rules(std::size_t index) {
        Scope& scope = scopes_[index];
        Kind& kind = scope.kind;
        const BrainDef& def = brain(index);
        kind.script = compile_script(def, scope, problems_);
        for (std::size_t i = 0; i < std::min(def.states.size(), kind.states.size()); ++i) {
            kind.states[i].script = compile_script(def.states[i].value, scope, problems_);
        }
        std::sort(kind.hears.begin(), kind.hears.end());
        if (index == 0) return;
        if (const Node* target = defs_[index - 1].target) {
            kind.target = compile_expression(*target, Type::creature, scope, problems_);
        } else if (kind.team != no_team || kind.watches || kind.moves) {
            kind.target = nearest_living(kind.team == game_.players_team ? enemies_ : players_);
        }
    }

    // Only a variable that something can change takes room in each creature.
    void lay_out_variables(Scope& scope) const {
        Kind& kind = scope.kind;
        for (std::size_t i = 0; i < kind.variables.size(); ++i) {
            VariableSlot& slot = kind.variables[i];
            const auto id = static_cast<VariableId>(i);
            if (!slot.declared || !(scope.written.contains(id) || symbols_.written_by_others.contains(id))) continue;
            slot.offset = static_cast<std::int32_t>(kind.first_block.size());
            kind.first_block.push_back(slot.initial);
        }
    }

    void aim_camera() {
        game_.camera_follows = players_;
        const std::optional<Located>& follow = game_def_.camera.follow;
        if (!follow) return;
        std::string why_not;
        if (const std::optional<Value> id = scopes_.front().resolve(Type::group, follow->text, why_not)) {
            game_.camera_follows = static_cast<GroupId>(*id);
        } else {
            problems_.push_back({follow->place, why_not});
        }
    }

    void check_levels() {
        const auto tiles_across = [&](int pixels) { return (pixels + game_.tile - 1) / game_.tile; };
        for (const Level& level : game_.package.levels) {
            if (level.grid == Size{tiles_across(level.size.width), tiles_across(level.size.height)}) continue;
            report(problems_, game_.package.game, "a level was baked for another size of tile");
        }
    }

    Game& game_;
    Problems& problems_;
    GameDef game_def_;
    std::vector<CreatureDef> defs_;
    Symbols symbols_;
    std::vector<Scope> scopes_;
    GroupId players_ = 0;
    GroupId enemies_ = 0;
};

}  // namespace

Result<Content> lower(Package package) {
    auto game = std::make_shared<Game>();
    game->package = std::move(package);
    Problems problems;
    Lowering(*game, problems).run();
    if (has_errors(problems)) return problems;
    return {Content(std::move(game)), std::move(problems)};
}

}  // namespace bestiary

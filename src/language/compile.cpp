// Runs the steps that compile a Package into a Game. A rule can name the states and variables of other kinds, so those
// are all declared before any rule is compiled. A "director" is a kind without a body, which runs the rules of
// game.toml or of a level. Kind 0 is the director of game.toml, so the creature at index `i` is kind `i + 1`.
#include <algorithm>
#include <set>

#include "core/sort.h"
#include "language/compile.h"
#include "language/problems.h"
#include "language/rules/action_use.h"
#include "language/rules/rule_search.h"
#include "language/rules/script.h"
#include "language/rules/vocabulary.h"
#include "language/rules/whole_game_checks.h"
#include "language/tables/idle_keys.h"
#include "language/tables/interface.h"
#include "language/tables/key_values.h"
#include "language/tables/kind.h"
#include "language/tables/looks.h"
#include "language/tables/steps.h"

namespace bestiary::language {
namespace {

class GameCompiler {
public:
    GameCompiler(Game& game, Problems& problems) : game_(game), problems_(problems) {}

    void run(const ExtraRules& extra_rules, const KindProblems& found_in_kind) {
        read_definitions();
        copy_settings();
        declare();
        for (std::size_t i = 0; i < scopes_.size(); ++i) {
            const CreatureDef* def = creature(i);
            const std::size_t before = problems_.size();
            if (def != nullptr) compile_creature_keys(*def, scopes_[i], problems_);
            compile_behavior(*behaviors_[i], scopes_[i], problems_);
            if (def != nullptr) compile_body(*def, game_.package.creatures[i - 1], scopes_[i], problems_);
            if (found_in_kind) found_in_kind(scopes_[i].kind.name, std::span(problems_).subspan(before));
        }
        compile_dialogue(game_def_.dialogue, director(), problems_);
        compile_interface(game_def_, director(), problems_);
        compile_kept_variables(game_def_.keep, director(), problems_);
        fill_pending_lookups(scopes_, problems_);
        find_used_actions(scopes_);
        choose_touch_controls(game_def_, director(), problems_);
        compile_key_hints(director());
        compile_camera();
        for (std::size_t i = 0; i < level_defs_.size(); ++i) {
            compile_level(i, level_defs_[i], game_def_, director(), problems_);
            compile_level_keys(level_defs_[i], game_def_, scopes_[1 + creature_defs_.size() + i], problems_);
        }
        compile_generators(scopes_, problems_);
        game_.autosaves = game_def_.autosave.value_or(game_.has_load);
        if (extra_rules) extra_rules(director(), problems_);
        fill_pending_lookups(scopes_, problems_);
        give_default_targets(scopes_);
        distribute_writes(scopes_, problems_);
        compile_heights(creature_defs_, scopes_);
        compile_rooms(level_defs_, creature_defs_, game_);
        for (Scope& scope : scopes_) {
            std::vector<MessageId>& hears = scope.kind.hears;
            compact_sort(hears.begin(), hears.end());
            hears.erase(std::unique(hears.begin(), hears.end()), hears.end());
            lay_out_variables(scope);
            find_varying_settings(*behaviors_[static_cast<std::size_t>(scope.id)], scope.kind);
        }
        game_.eases_to_subject = game_def_.camera.given.contains(VariableId::camera_ease) ||
                                 !director().kind.is_constant(VariableId::camera_ease);
        assign_crowds();
        list_names();
        problems_.insert(problems_.end(), symbols_.warnings.begin(), symbols_.warnings.end());
        // The remaining checks would report false errors about a rule that failed to compile.
        if (has_errors(problems_)) return;
        finish_looks(director(), problems_);
        if constexpr (has_developer_text) look_for_mistakes();
        derive_tables(game_);
    }

private:
    // These checks only advise the game's developer. A web page skips them, so none of them may change the game.
    void look_for_mistakes() {
        for (std::size_t i = 0; i < scopes_.size(); ++i)
            check_states_are_reached(*behaviors_[i], scopes_[i], problems_);
        check_column_names(game_def_, symbols_, problems_);
        check_lights_have_a_radius(creature_defs_, game_, problems_);
        check_camera_keys_take_effect(game_def_.camera, game_, problems_);
        check_messages(game_, symbols_, problems_);
        each_map(game_.package, [&](const Level& map) { check_routes_are_walked(map, game_, problems_); });
    }

    Scope& director() { return scopes_.front(); }

    // Returns the definition of a kind, or null if the kind is a director.
    const CreatureDef* creature(std::size_t kind) const {
        return game_.is_creature(static_cast<KindId>(kind)) ? &creature_defs_[kind - 1] : nullptr;
    }

    void read_definitions() {
        const Package& package = game_.package;
        game_def_ = game_form().read(package.game, problems_).value_or(GameDef());
        for (const Node& node : package.creatures)
            creature_defs_.push_back(creature_form().read(node, problems_).value_or(CreatureDef()));
        for (const Level& level : package.levels)
            level_defs_.push_back(level_form().read(level.definition, problems_).value_or(LevelDef()));

        game_.kinds.resize(1 + creature_defs_.size() + level_defs_.size());
        const auto add = [&](const BehaviorDef& behavior, const Node& node, const std::string& name) {
            const auto id = static_cast<KindId>(scopes_.size());
            Kind& kind = game_.kinds[scopes_.size()];
            kind.name = name;
            scopes_.push_back({.game = game_, .symbols = symbols_, .kind = kind, .id = id, .file = node.place.file});
            behaviors_.push_back(&behavior);
            return id;
        };
        add(game_def_, package.game, "game.toml");
        for (std::size_t i = 0; i < creature_defs_.size(); ++i) {
            add(creature_defs_[i], package.creatures[i], package.creatures[i].key);
        }
        for (std::size_t i = 0; i < level_defs_.size(); ++i) {
            game_.levels.push_back({.director = add(level_defs_[i], package.levels[i].definition, "the level")});
        }
    }

    void copy_settings() {
        game_.name = game_def_.name ? game_def_.name->text : "Bestiary";
        if (game_def_.author) game_.author = game_def_.author->text;
        game_.icon = baked_sprite(game_def_.icon, game_, problems_);
        game_.cursor = baked_sprite(game_def_.cursor, game_, problems_);
        game_.kept_id = game_def_.id ? game_def_.id->text : game_.name;
        game_.view = game_def_.view;
        game_.is_grid = game_def_.grid;
        if (game_.is_grid && game_.view == View::side)
            report(problems_, *game_.package.game.find("grid"),
                   "a grid game cannot have the side view; take one of the two away");
        game_.size = game_def_.size;
        game_.fit = game_def_.fit;
        game_.smooth = game_def_.smooth;
        game_.tile_size = game_def_.tile;
        game_.controls = read_controls(game_def_, problems_);
    }

    // Numbers the kinds, tiles, screens, variables, states and so on, so that any rule can refer to them.
    void declare() {
        game_.expressions.resize(1);
        symbols_.name("");
        declare_kinds();
        declare_tiles();
        declare_stamps(game_, symbols_);
        declare_frame_events();
        declare_levels(level_defs_, director(), problems_);
        declare_interface(game_def_, director(), problems_);
        declare_tables(game_def_, director(), problems_);
        declare_messages();
        declare_variables(behaviors_, game_, symbols_, problems_);
        declare_looks(director());
        for (std::size_t i = 0; i < scopes_.size(); ++i) {
            set_initial_values(*behaviors_[i], creature(i), scopes_[i], problems_);
            declare_named_rules(*behaviors_[i], scopes_[i]);
            if (i == 0) declare_game_keys(game_def_, director());
            if (const CreatureDef* def = creature(i)) declare_creature(*def, scopes_[i], problems_);
            declare_states(*behaviors_[i], scopes_[i], problems_);
        }
        for (std::size_t i = 0; i < game_.levels.size(); ++i)
            game_.levels[i].initial_values = compile_placed_values(game_.package.levels[i], scopes_, problems_);
        compile_pool_rooms(scopes_, problems_);
    }

    // Adds a kind to the group of this name, and creates the group if it is new.
    void join(const std::string& group, KindId kind) {
        const std::size_t id = symbols_.groups.add(lower_case(group));
        game_.groups.resize(symbols_.groups.all().size());
        if (game_.groups[id].empty() || game_.groups[id].back() != kind) game_.groups[id].push_back(kind);
    }

    void declare_kinds() {
        Names teams;
        game_.players_team = static_cast<TeamId>(teams.add("players") + 1);
        // The built-in groups must come first, because `prey_group` and `players_group` are fixed numbers. `prey_group`
        // is the one with the empty name.
        for (const char* name : {"foes", "", "players"}) symbols_.groups.add(name);
        game_.groups.resize(symbols_.groups.all().size());
        for (std::size_t i = 0; i < creature_defs_.size(); ++i) {
            const CreatureDef& def = creature_defs_[i];
            const auto id = static_cast<KindId>(i + 1);
            Kind& kind = game_.kinds[i + 1];
            symbols_.kinds.names.add(lower_case(kind.name));
            kind.name_id = symbols_.name(lower_case(kind.name));
            join(kind.name, id);
            for (const Located& tag : def.tags) join(tag.text, id);
            if (!def.team) continue;
            kind.team = static_cast<TeamId>(teams.add(lower_case(def.team->text)) + 1);
            for (const std::string& group : {def.team->text, std::string("foes"), std::string()}) join(group, id);
        }
    }

    void declare_tiles() {
        const std::vector<std::string> usual = collision_names();
        for (const Tile& tile : game_.package.tiles) {
            const std::string& name = tile.name.empty() ? usual[static_cast<std::size_t>(tile.collision)] : tile.name;
            symbols_.tiles.names.add(name);
            game_.tile_names.push_back(symbols_.name(name));
        }
        const auto leaves_its_tile = [&](const Tile& tile) {
            return std::any_of(tile.shape.begin(), tile.shape.end(), [&](const Trapezoid& piece) {
                return std::max({piece.right, piece.bottom_left, piece.bottom_right}) > game_def_.tile;
            });
        };
        if (std::any_of(game_.package.tiles.begin(), game_.package.tiles.end(), leaves_its_tile))
            report(problems_, game_.package.game, "a shape was baked for another size of tile");
        symbols_.tiles.names.add("solid");
        game_.outside_name = symbols_.name("solid");
    }

    void declare_frame_events() {
        std::set<std::string> events;
        for (const Sprite& sprite : game_.package.sprites) events.merge(frame_events_of(sprite));
        for (const std::string& event : events) symbols_.messages.add(event);
        game_.frame_events = events.size();
    }

    // Lists the messages that rules handle. A game may have had a message of its own before the engine gained one of
    // that name, so its own takes priority.
    void declare_messages() {
        std::set<std::string>& handled = symbols_.handler_names;
        const auto add = [&](const ScriptDef& script) {
            for (const auto& [name, rules] : script.handlers) handled.insert(name.text);
        };
        for (const BehaviorDef* behavior : behaviors_) {
            add(*behavior);
            for (const auto& [name, state] : behavior->states) add(state);
        }
        for (const BuiltinMessage& builtin : builtin_messages()) {
            const std::string name(builtin.name);
            if (builtin.id <= MessageId::level || builtin.id >= MessageId::tap || !handled.contains(name)) continue;
            std::set<std::string> sent(game_.extensions.messages.begin(), game_.extensions.messages.end());
            add_sent_names(game_.package.game, sent);
            for (const Node& creature : game_.package.creatures) add_sent_names(creature, sent);
            for (const Level& level : game_.package.levels) add_sent_names(level.definition, sent);
            if (sent.contains(name) || symbols_.messages.find(name)) symbols_.taken_messages.insert(name);
        }
    }

    void declare_named_rules(const BehaviorDef& behavior, const Scope& scope) {
        for (const auto& [name, rule] :
             symbols_.named_rules.emplace_back(read_named_rules(behavior.named_rules, problems_))) {
            const std::optional<VariableId> variable = scope.variable(name);
            if (variable && scope.declares(*variable) && rule.parameters.empty())
                add_problem(problems_, rule.name.place, "\"" + name + "\" is a variable too; rename one");
        }
    }

    // Assigns each kind to the crowd whose members push each other apart. The default depends on the kind's rules.
    void assign_crowds() {
        Names crowds;
        crowds.add("");
        for (std::size_t i = 0; i < creature_defs_.size(); ++i) {
            const CreatureDef& def = creature_defs_[i];
            Kind& kind = game_.kinds[i + 1];
            if (kind.is_grid_body()) continue;
            const bool joins_team = def.team && kind.uses.moves && kind.physics.slides && !kind.physics.rides;
            const std::string crowd = def.body.crowd.value_or(joins_team ? lower_case(def.team->text) : "");
            kind.physics.crowd = static_cast<CrowdId>(crowds.add(crowd));
            set_fixed_name(VariableId::body_crowd, crowd, scopes_[i + 1]);
        }
    }

    void compile_camera() {
        const CameraDef& def = game_def_.camera;
        compile_key_expressions(def, director(), problems_);
        if (!def.follow) return;
        const std::optional<Value> group = director().resolve(Type::group, *def.follow, problems_);
        game_.followed_group = static_cast<GroupId>(group.value_or(players_group));
    }

    // Copies the names into the Game, with the kind, tile or group that each one refers to.
    void list_names() {
        game_.messages = symbols_.messages.all();
        for (const std::string& text : symbols_.names.all()) {
            const std::optional<std::size_t> kind = symbols_.kinds.names.find(lower_case(text));
            game_.names.push_back({.text = text, .kind = static_cast<KindId>(kind ? *kind + 1 : 0)});
            if (const auto group = symbols_.groups.find(lower_case(text)); group && !text.empty())
                game_.names.back().group = static_cast<GroupId>(*group);
        }
        // The loop runs backwards so that, of several tiles with one name, the first is chosen.
        for (std::size_t tile = game_.tile_names.size(); tile-- > 0;) {
            game_.names[static_cast<std::size_t>(game_.tile_names[tile])].tile = static_cast<std::uint16_t>(tile);
        }
    }

    Game& game_;
    Problems& problems_;
    GameDef game_def_;
    std::vector<CreatureDef> creature_defs_;
    std::vector<LevelDef> level_defs_;
    Symbols symbols_;
    std::vector<const BehaviorDef*> behaviors_;  // Indexed by KindId.
    std::vector<Scope> scopes_;                  // Indexed by KindId.
};

}  // namespace

Result<Content> compile_game(Package package, const Extensions& extensions, std::vector<Skin> skins,
                             const ExtraRules& extra_rules, const KindProblems& found_in_kind) {
    auto game = std::make_shared<Game>();
    game->package = std::move(package);
    // Bundles before version 3 list no language.
    if (game->package.languages.empty()) game->package.languages.emplace_back();
    game->extensions = extensions;
    game->skins = std::move(skins);
    Problems problems;
    GameCompiler(*game, problems).run(extra_rules, found_in_kind);
    if (has_errors(problems)) return problems;
    return {detail::ContentAccess::make(std::move(game)), std::move(problems)};
}

}  // namespace bestiary::language

// The part of the type checker that compiles actions and assignments.
#include <algorithm>

#include <fmt/core.h>

#include "language/keys/forms.h"
#include "language/problems.h"
#include "language/rules/checker.h"

namespace bestiary::language {
namespace {

constexpr Number default_notice_time = 3;
constexpr Number default_flash_time = 0.2;

// `all(bat)` has no value, so it is checked as `first(bat)`, whose operation is then changed back.
bool replace_all_by_first(Syntax& tree) {
    const bool is_all = tree.kind == Syntax::Kind::word && tree.text == "all" && !tree.children.empty();
    if (is_all) tree.text = "first";
    return is_all;
}

// Records the variables whose deferred writes must be applied in order.
void note_deferred_write(std::vector<Variable>& variables, const ActionCall& call) {
    if (call.assignment == Assignment::add || call.assignment == Assignment::subtract) return;
    // A row that is chosen in play could be any. Their variables follow the first, and have names like "bag[potion]".
    const auto first = static_cast<std::size_t>(call.variable);
    for (std::size_t id = first; id < variables.size(); ++id) {
        if (id > first && (call.args[2] == no_expr || !variables[id].name.ends_with(']'))) break;
        variables[id].has_ordered_writes = true;
    }
}

}  // namespace

void Checker::compile_action(const Syntax& tree, std::vector<ActionCall>& actions) {
    // An operator that ends in `=` is an assignment, unless it is one of the comparisons.
    if (tree.kind == Syntax::Kind::operation && tree.text.ends_with('=') && tree.text.find_first_of("<>!") != 0 &&
        tree.text != "==") {
        return assignment(tree, actions);
    }
    if (tree.kind == Syntax::Kind::member &&
        (find_word(action_words(), tree.children[1].text) != nullptr || named_rule(tree.children[1]) != nullptr)) {
        error(tree.children[1], "a creature can act only for itself; send the other one a message");
        return;
    }
    if (tree.kind != Syntax::Kind::word) {
        error(tree, R"(an action or an assignment is needed here; write one like "score += 1")");
        return;
    }
    if (const NamedRule* rule = named_rule(tree)) return named_actions(tree, *rule, actions);
    std::vector<std::string> known;
    for (const detail::CustomAction& custom : tables_of(scope_.game.extensions).actions) {
        if (custom.name == tree.text && !is_stock_text(tree)) {
            return actions.push_back({.op = ActionOp::extension,
                                      .index = static_cast<std::uint32_t>(known.size()),
                                      .args = extension_arguments(tree, custom.arguments)});
        }
        known.push_back(custom.name);
    }
    if (const Word<ActionOp>* action = find_word(action_words(), tree.text)) return call_action(tree, *action, actions);
    if constexpr (!has_developer_text) return add_problem(problems_, place_of(tree), {});
    for (const Word<ActionOp>& action : action_words()) known.emplace_back(action.name);
    for (const KindId kind : {scope_.id, director_kind}) {
        for (const auto& [name, rule] : scope_.symbols.named_rules[static_cast<std::size_t>(kind)])
            known.push_back(name);
    }
    const bool is_state = scope_.states.find(tree.text) || tree.text == "gone";
    const std::string fix = is_state ? fmt::format("; to change state here, write go({})", tree.text)
                            : variable_named(tree) || key_named(tree)
                                ? fmt::format("; to set it, write {} = …", tree.text)
                                : suggestion(tree.text, known);
    error(tree, "no action \"{}\"{}", tree.text,
          fix.empty() ? "; `bestiary reference` lists them, and a word in C++ needs the game's own program" : fix);
}

void Checker::call_action(const Syntax& tree, const Word<ActionOp>& action, std::vector<ActionCall>& actions) {
    if (const char* why = why_misplaced(action.properties, action.only_in)) {
        error(tree, "\"{}\" {}", action.name, why);
        return;
    }
    record_properties(tree, action.properties);
    if (action.id == ActionOp::spawn) return actions.push_back(spawn(tree, action));
    if (action.id == ActionOp::travel) return actions.push_back(travel(tree, action));
    if (action.id == ActionOp::float_text) return float_text(tree, action, actions);
    if (action.id == ActionOp::talk) return talk(tree, action, actions);
    if (action.id == ActionOp::push && tree.children.size() == 1 && tree.children[0].label.empty()) {
        const TypedExpr impulse = infer(tree.children[0]);
        if (impulse.type == Type::point) return actions.push_back({.op = action.id, .args = {impulse.id}});
        if (impulse.type == Type::nothing) return;
    }
    std::vector<ActionUse>& uses = scope_.symbols.action_uses;
    const auto earlier_uses = std::ssize(uses);
    ActionCall made{.op = action.id, .args = arguments(tree, action.parameters)};
    // Naming an input action in `rebind` does not count as using it, or it would get a touch button.
    if (action.id == ActionOp::rebind) uses.erase(uses.begin() + earlier_uses, uses.end());
    // A `go` to a state that has been taken away is dropped, so that it cannot cancel an earlier one.
    if (action.id == ActionOp::go && expr(made.args[0]).op == ExprOp::constant &&
        expr(made.args[0]).constant == not_found)
        return;
    made.lasts = (action.properties & takes_steps) != 0 || (action.id == ActionOp::face && made.args[1] != no_expr);
    if (action.id == ActionOp::flash) return flash(made.args, actions);
    if (action.id == ActionOp::notify) return notify(made.args, actions);
    if (action.id == ActionOp::send) {
        record_send(tree, made);
        made.args[0] = or_just_spawned(made.args[0]);
    }
    if (action.id >= ActionOp::save && action.id <= ActionOp::delete_save) {
        const Expr slot = expr(made.args[0]);
        if (slot.op == ExprOp::constant && (slot.constant < 0 || slot.constant >= save_slot_count * Number::one))
            error(tree, "there is no such save slot; they are numbered from 0 to {}", save_slot_count - 1);
        scope_.game.has_load |= action.id == ActionOp::load;
    }
    if (const Expr style = expr(made.args[2]);
        action.id == ActionOp::fade && made.args[2] != no_expr && style.op == ExprOp::constant) {
        const TransitionStyle named =
            transition_named(scope_.symbols.names.all()[static_cast<std::size_t>(style.constant)]);
        if (named == TransitionStyle::none || named == TransitionStyle::slide)
            error(tree, "the style of a fade is fade, wipe or iris; for a slide, set camera.transition");
    }
    if (has_developer_text && action.id == ActionOp::slow_motion) {
        const Expr speed = expr(made.args[0]), seconds = expr(made.args[1]);
        const auto is_constant = [&](std::size_t i) {
            return made.args[i] != no_expr && expr(made.args[i]).op == ExprOp::constant;
        };
        if (is_constant(0) && (speed.constant < Number(0.01).raw || speed.constant > Number::one)) {
            add_warning(
                scope_.symbols.warnings, place_of(tree),
                "the speed of slow_motion is a fraction from 0.01 to 1; for half speed, write slow_motion(0.5)");
        }
        if (is_constant(1) && seconds.constant <= 0) {
            add_warning(scope_.symbols.warnings, place_of(tree),
                        "this slow motion lasts no time; give it more than 0 seconds, or leave them out");
        }
    }
    if (action.id == ActionOp::wander) scope_.symbols.read.insert(VariableId::home);
    if (action.id == ActionOp::call_for_help) scope_.symbols.read.insert(VariableId::last_seen);
    actions.push_back(made);
}

// Compiles `travel`. A group as its second argument means a creature of the other level, and not of this one.
ActionCall Checker::travel(const Syntax& tree, const Word<ActionOp>& action) {
    ActionCall made{.op = action.id};
    const std::optional<std::vector<const Syntax*>> given = match_arguments(tree, action.parameters);
    if (!given) return made;
    made.args[0] = expression(*given->front(), Type::level);
    // A stock doorway that nothing gives a destination, as when its name is only a word of the game's, makes no world.
    const Expr& name = expr(expr(made.args[0]).args[0]);
    const auto variable = static_cast<VariableId>(name.constant);
    scope_.game.has_rooms |= !is_stock_text(tree) || name.op != ExprOp::variable || scope_.written.contains(variable) ||
                             scope_.initial_names.contains(variable);
    if (const Syntax* at = given->back()) {
        const bool is_group = is_literal(*at, {Type::group}) && !variable_named(*at);
        made.args[is_group ? 2 : 1] = expression(*at, is_group ? Type::group : Type::point);
    }
    return made;
}

void Checker::set_game_variable(VariableId variable, ExprId value, std::vector<ActionCall>& actions) {
    scope_.symbols.writes.push_back({variable, {director_kind}});
    actions.push_back({.variable = variable, .args = {value, scope_.emit(ExprOp::game)}});
}

// The flash is three variables of the game, of which the last is a timer.
void Checker::flash(const Arguments& args, std::vector<ActionCall>& actions) {
    const ExprId color = args[0] != no_expr ? args[0] : scope_.emit(ExprOp::constant, {}, to_value(white));
    const ExprId seconds = args[1] != no_expr ? args[1] : scope_.emit(ExprOp::constant, {}, default_flash_time.raw);
    set_game_variable(VariableId::flash_color, color, actions);
    set_game_variable(VariableId::flash_length, seconds, actions);
    set_game_variable(VariableId::flash_time, seconds, actions);
}

// The notice is two variables of the game, of which the second is a timer.
void Checker::notify(const Arguments& args, std::vector<ActionCall>& actions) {
    const ExprId seconds = args[1] != no_expr ? args[1] : scope_.emit(ExprOp::constant, {}, default_notice_time.raw);
    set_game_variable(VariableId::notice_text, args[0], actions);
    set_game_variable(VariableId::notice_time, seconds, actions);
}

// A creature's write to the game is deferred, so steps pause for a tick before they can ask whether it is talking.
void Checker::talk(const Syntax& tree, const Word<ActionOp>& action, std::vector<ActionCall>& actions) {
    const std::optional<VariableId> node = scope_.variable("dialogue.node");
    if (!node) return (void)error(tree, "this game has no dialogue; add a file such as dialogue/village.yarn");
    const std::optional<std::vector<const Syntax*>> given = match_arguments(tree, action.parameters);
    if (!given) return;
    const ExprId name = expression(*given->front(), Type::name, choices_of(*node));
    actions.push_back({.variable = *node, .args = {name, scope_.emit(ExprOp::game)}});
    if (context_.is_step) actions.push_back({.op = ActionOp::wait, .args = {scope_.emit(ExprOp::constant, {}, 1)}});
}

// Records a `send`, so that a message which nobody handles can be reported once all rules are compiled.
void Checker::record_send(const Syntax& tree, const ActionCall& command) {
    if (command.args[1] == no_expr) return;
    const Syntax& at = tree.children[std::min<std::size_t>(1, tree.children.size() - 1)];
    if (expr(command.args[1]).op == ExprOp::constant && is_engine_message(at.text, scope_.symbols)) {
        error(at, "only the engine sends \"{}\"; choose another name", at.text);
        return;
    }
    scope_.symbols.sent_messages.push_back({command.args[1], place_of(at), kinds_of(command.args[0])});
}

// A creature appears only after all rules have run. This lets a later action of the same list still refer to it by the
// name of its kind, as in `spawn(hero); spawn(pet, friend = hero)`.
ExprId Checker::or_just_spawned(ExprId creature) {
    const Expr found = expr(creature);
    const Expr& group = expr(found.args[0]);
    const bool is_bare_kind = found.op == ExprOp::first && found.args[1] == no_expr && group.op == ExprOp::constant;
    if (!is_bare_kind || !scope_.just_spawned.contains(group.constant)) return creature;
    return scope_.emit(ExprOp::or_spawned, {creature});
}

// Compiles `spawn`. A named argument that is not one of its parameters sets a variable of the new creature.
ActionCall Checker::spawn(const Syntax& tree, const Word<ActionOp>& action) {
    const auto is_setting = [&](const Syntax& argument) {
        const auto fits = [&](const Parameter& parameter) { return parameter.name == argument.label; };
        return !argument.label.empty() && std::none_of(action.parameters.begin(), action.parameters.end(), fits);
    };
    Syntax plain = tree;
    std::erase_if(plain.children, is_setting);
    in_spawn_ = true;
    ActionCall made{.op = ActionOp::spawn, .args = arguments(plain, action.parameters)};
    // game.toml and a level have no position, so for them `at` defaults to the centre of the level.
    if (scope_.is_director() && made.args[1] == no_expr) made.args[1] = scope_.emit(ExprOp::centre);

    std::vector<KindId> kinds;
    std::optional<Value> group;
    if (made.args[0] != no_expr && expr(made.args[0]).op == ExprOp::constant) {
        const std::string& kind = scope_.symbols.names.all()[static_cast<std::size_t>(expr(made.args[0]).constant)];
        if (const auto index = scope_.symbols.kinds.names.find(kind)) kinds = {static_cast<KindId>(*index + 1)};
        group = scope_.find(Type::group, kind);
    }
    // If a variable holds the kind to spawn, its initial value must be the name of a kind.
    if (expr(made.args[0]).op == ExprOp::variable) {
        const auto first = scope_.initial_names.find(static_cast<VariableId>(expr(made.args[0]).constant));
        std::string why_not;
        if (first != scope_.initial_names.end() &&
            !scope_.resolve_name(&scope_.symbols.kinds, first->second.text, why_not)) {
            add_problem(problems_, first->second.place, why_not);
        }
    }
    for (const Syntax& argument : tree.children) {
        if (!is_setting(argument)) continue;
        std::optional<VariableId> variable = scope_.variable(argument.label);
        if (!variable || !any_declares(kinds, *variable)) variable = find_key_variable(argument.label);
        if (!variable || !any_declares(kinds, *variable)) {
            std::vector<std::string> known{"at", "facing", "copies", "spread"};
            for (std::size_t id = 0; id < scope_.game.variables.size(); ++id) {
                if (any_declares(kinds, static_cast<VariableId>(id))) known.push_back(scope_.game.variables[id].name);
            }
            const std::string fix = suggestion(argument.label, known);
            error(argument, "what this spawns has no variable \"{}\"{}", argument.label,
                  fix.empty() ? "; add it to its vars" : fix);
            continue;
        }
        const Type type = scope_.game.variables[static_cast<std::size_t>(*variable)].type;
        made.initial_values.push_back({*variable, or_just_spawned(expression(argument, type, choices_of(*variable)))});
        record_write(argument, *variable, kinds, made.initial_values.back().value);
        scope_.symbols.is_health_given |= *variable == VariableId::health;
    }
    in_spawn_ = false;
    if (group) scope_.just_spawned.insert(*group);
    return made;
}

void Checker::check_write_has_effect(const Syntax& at, ExprId holder, VariableId variable) {
    const bool is_built_in =
        static_cast<std::size_t>(variable) < builtin_variable_count || variable >= VariableId::position;
    if (holder == no_expr || is_built_in || is_stock_text(at)) return;
    std::vector<KindId> kinds = kinds_changed_through(holder);
    if (kinds.empty()) {
        // An opponent is a creature of another kind. Anything else, such as an owner, may be of the writer's own kind.
        const auto handles = [&](MessageId id) { return context_.message == id; };
        const bool is_in_fight = handles(MessageId::strike) || handles(MessageId::hit) || handles(MessageId::incoming);
        const ExprOp op = expr(holder).op;
        const bool is_opponent =
            op == ExprOp::other ? is_in_fight : op == ExprOp::target && scope_.kind.target == no_expr;
        for (std::size_t i = 0; i < scope_.game.kinds.size() && is_opponent; ++i) {
            const auto kind = static_cast<KindId>(i);
            if (kind != scope_.id && scope_.game.is_creature(kind)) kinds.push_back(kind);
        }
    }
    if (any_declares(kinds, variable)) return;
    const std::string& name = scope_.game.variables[static_cast<std::size_t>(variable)].name;
    add_warning(
        scope_.symbols.warnings, place_of(at),
        R"(no other kind that this can reach has "{}", so setting it does nothing; add it to the vars of those )"
        R"(kinds, or give them the trait that has it)",
        name.substr(0, name.find('[')));
}

void Checker::assignment(const Syntax& tree, std::vector<ActionCall>& actions) {
    Syntax left = with_key_joined(tree.children[0]).value_or(tree.children[0]);
    if (is_camera_key(left) && left.children[1].text == "follow") return set_camera_follow(tree, actions);
    const bool has_row = left.kind == Syntax::Kind::index;
    Syntax& name = has_row ? left.children[0] : left;
    const bool on_all = name.kind == Syntax::Kind::member && replace_all_by_first(name.children[0]);
    const bool on_all_rows = has_row && replace_all_by_first(left.children[1]);
    // Only a variable can be set, so a word means the key here even if a kind has its name.
    const std::optional<VariableId> key = variable_named(left) ? std::nullopt : key_named(left);
    const TypedExpr target = key && named_rule(left) == nullptr ? read(left, *key) : infer(left);
    if (target.type == Type::nothing) return;
    const Expr outer = expr(target.id);
    const Expr inner = outer.op == ExprOp::member ? expr(outer.args[1]) : outer;
    const bool is_by_row = outer.op == ExprOp::row_variable;
    const ExprId holder = outer.op == ExprOp::member ? outer.args[0] : is_by_row ? outer.args[1] : no_expr;
    ExprId row = is_by_row ? outer.args[0] : no_expr;
    if (on_all && holder != no_expr && expr(holder).op != ExprOp::first)
        return (void)error(left, R"("all" cannot be used where a named rule is called "first"; rename that rule)");
    if (on_all && holder != no_expr) scope_.game.expressions[holder].op = ExprOp::all;
    if (on_all_rows && is_by_row && expr(expr(row).args[0]).op == ExprOp::first_row) {
        row = expr(row).args[0];
        scope_.game.expressions[row].op = ExprOp::all_rows;
    }

    ActionCall made{.assignment = static_cast<Assignment>(std::string_view("=+-*/").find(tree.text.front())),
                    .variable = static_cast<VariableId>(inner.constant)};
    if (inner.op == ExprOp::position || inner.op == ExprOp::facing) {
        made.variable = inner.op == ExprOp::position ? VariableId::position : VariableId::facing;
    } else if (outer.op >= ExprOp::incoming_damage && outer.op <= ExprOp::event_bounce) {
        made.op = ActionOp::change_hit;
        made.index = static_cast<std::uint32_t>(outer.op) - static_cast<std::uint32_t>(ExprOp::incoming_damage);
    } else if (inner.op == ExprOp::constant && left.kind == Syntax::Kind::member && left.children[0].text == "game" &&
               find_key_variable(left.children[1].text)) {
        return record_write(left, *find_key_variable(left.children[1].text), {}, no_expr);
    } else if (inner.op != ExprOp::variable && !is_by_row) {
        const bool is_cell = inner.op == ExprOp::look_up || (inner.op == ExprOp::constant && !is_bare_word(left));
        const char* fix = inner.op == ExprOp::state          ? "write go(STATE)"
                          : inner.op == ExprOp::target       ? "write hunt(CREATURE)"
                          : inner.op == ExprOp::velocity     ? "write push(X, Y)"
                          : inner.op == ExprOp::event_damage ? "the hit has landed already, so change it in on.incoming"
                          : is_cell ? R"(a table is constant, so declare a variable like stock = { each = "items" })"
                                    : "declare one in vars";
        error(left, "only a variable, position or facing can be set, and this is none of them; {}", fix);
        return;
    }
    const bool scales = made.assignment == Assignment::multiply || made.assignment == Assignment::divide;
    if (made.assignment != Assignment::set && target.type != Type::number && target.type != Type::point) {
        error(tree, R"("{}" needs a number or a point, but this is {}; use "=")", tree.text, describe(target.type));
        return;
    }
    made.args = {no_expr, or_just_spawned(holder), row};
    const Syntax& value = tree.children[1];
    if (target.type == Type::creature && value.text == "spawn" && !value.children.empty()) {
        call_action(value, *find_word(action_words(), "spawn"), actions);
        actions.back().passes_result = true;
    } else {
        made.args[0] = or_just_spawned(expression(value, scales ? Type::number : target.type, target.choices));
    }
    if (outer.op == ExprOp::event_bounce && made.assignment <= Assignment::add && scope_.game.view != View::side)
        scope_.lifts_itself |= expr(made.args[0]).op != ExprOp::constant || expr(made.args[0]).constant > 0;
    if (made.op == ActionOp::assign) {
        record_write(left, made.variable, kinds_changed_through(holder),
                     made.assignment == Assignment::set ? made.args[0] : no_expr);
        check_write_has_effect(left, holder, made.variable);
        if (holder != no_expr) note_deferred_write(scope_.game.variables, made);
        scope_.symbols.is_health_given |= holder != no_expr && made.variable == VariableId::health;
    }
    actions.push_back(made);
}

}  // namespace bestiary::language

// The part of the type checker that compiles words, variables and their arguments.
#include "language/rules/checker.h"

#include <algorithm>

#include <fmt/core.h>

#include "language/keys/forms.h"
#include "language/problems.h"

namespace bestiary::language {
namespace {

// Maps every touch message to `first_touch` and every named message to `first_named`, as a HandlerLimit lists them.
MessageId family_of(MessageId id) {
    return is_touch(id) ? MessageId::first_touch : std::min(id, MessageId::first_named);
}

// Returns the advice for a value of type `from` where `to` is needed.
const char* how_to_convert(Type from, Type to) {
    if (from == Type::crowd) return "only send, damage and setting a variable take all; use nearest, first or count";
    if (to == Type::flag) return from == Type::name ? R"(compare it with "==")" : R"(compare it, as in "> 0")";
    if (from == Type::flag) return R"(put the condition after "if", as in "1 if CONDITION else 0")";
    if (to == Type::point) return "write point(x, y), or name a creature";
    if (to == Type::creature) return "name one, as in target or nearest(KIND)";
    if (to == Type::color) return "write one like #ff8000";
    if (to == Type::name) return "write the name itself";
    if (from == Type::point) return "take its .x, its .y, its length or its distance";
    return from == Type::creature ? "ask it for one, as in .health" : R"(compare it with "==")";
}

}  // namespace

Place Checker::place_of(const Syntax& tree) const {
    return place_at(tree.from != nullptr ? *tree.from->source : source_, tree.offset);
}

bool Checker::is_stock_text(const Syntax& tree) const {
    return is_stock(tree.from != nullptr ? tree.from->source->place : source_.place);
}

bool Checker::lacks_game_prefix(const Syntax& word) const {
    if (word.from == nullptr || subject_ || !is_bare_word(word)) return false;
    const Symbols& symbols = scope_.symbols;
    const auto rule = symbols.named_rules.front().find(word.from->rule->name.text);
    if (rule == symbols.named_rules.front().end() || &rule->second != word.from->rule) return false;
    const auto by_row = symbols.row_variables.find(word.text);
    const std::optional<VariableId> variable =
        by_row != symbols.row_variables.end() ? by_row->second.first : scope_.variable(word.text);
    return variable && !scope_.declares(*variable) && any_declares({director_kind}, *variable);
}

Checker::TypedExpr Checker::refuse_in_notice(const Syntax& word) {
    return error(word,
                 R"(the text of a notice is evaluated as the game's, so it cannot use a creature's own "{}"; name the )"
                 R"(creature, as in KIND.VARIABLE, or first copy the value to a variable of the game)",
                 word.text);
}

Checker::TypedExpr Checker::fail(const Syntax& at, DeveloperText message) {
    if (has_developer_text && lacks_game_prefix(at)) {
        // The message names no use, so that it is the same for all of them and is reported once.
        message = developer_text(R"(a creature or a level uses the named rule "{0}", and there "{1}" would be its own )"
                                 R"(variable; write game.{1})",
                                 at.from->rule->name.text, at.text);
    } else if (at.from != nullptr) {
        message += developer_text(R"( (in "{}", as {}:{} uses it))", at.from->rule->name.text, source_.place.file,
                                  source_.place.line);
    }
    add_problem(problems_, place_of(at), std::move(message));
    return {};
}

Checker::TypedExpr Checker::emit(Type type, ExprOp op, Arguments args, Value constant) {
    return {scope_.emit(op, args, constant), type};
}

Checker::TypedExpr Checker::convert(TypedExpr value, Type wanted, const Syntax& at) {
    if (value.type == wanted || value.type == Type::nothing) return value;
    if (wanted == Type::crowd) return convert(value, Type::creature, at);
    if (wanted == Type::flag && value.type == Type::point) return emit(wanted, ExprOp::is_point, {value.id});
    const bool is_row = value.choices != nullptr && value.choices->table;
    if (wanted == Type::flag && (value.type == Type::creature || is_row))
        return emit(wanted, ExprOp::is_alive, {value.id});
    if (wanted == Type::point && value.type == Type::creature) {
        return emit(wanted, ExprOp::member, {value.id, emit(wanted, ExprOp::position).id}, no_point);
    }
    if (has_developer_text && wanted == Type::point && expr(value.id).op == ExprOp::aim)
        return error(at, R"("aim" is a direction in degrees, and not a point; write facing = aim)");
    return error(at, "this is {}, but {} is needed here; {}", describe(value.type), describe(wanted),
                 how_to_convert(value.type, wanted));
}

Checker::TypedExpr Checker::compile(const Syntax& tree, Wanted wanted) {
    if (tree.owner != Syntax::Owner::subject && subject_) return for_asker(tree, wanted);
    // The parser limits the height of a rule as it is written, but named rules add to it.
    if (depth_ > max_tree_height) return error(tree, "this is nested too deeply; set a variable to a part of it");
    ++depth_;
    const TypedExpr typed = compile_node(tree, wanted);
    --depth_;
    return typed;
}

Checker::TypedExpr Checker::compile_node(const Syntax& tree, Wanted wanted) {
    using Form = Syntax::Kind;
    if (const std::optional<Syntax> key = with_key_joined(tree)) return compile_node(*key, wanted);
    if (tree.kind == Form::conditional) return conditional(tree, wanted);
    if (wanted.type == Type::level && !wanted.is_hint) return level(tree);
    const NamedRule* rule = is_literal(tree, wanted) ? nullptr : named_rule(tree);
    if (rule == nullptr && !wanted.is_hint) {
        if (wanted.type == Type::name || (wanted.type >= Type::kind && wanted.type <= Type::text))
            return name(tree, wanted);
        if (wanted.type >= Type::group) return named_thing(tree, wanted.type);
        return convert(compile_node(tree, {wanted.type, nullptr, true}), wanted.type, tree);
    }
    if (tree.kind == Form::number || tree.kind == Form::color)
        return emit(tree.kind == Form::color ? Type::color : Type::number, ExprOp::constant, {}, tree.number.raw);
    if (tree.kind == Form::operation) return operation(tree);
    const TypedExpr typed = rule != nullptr            ? named_value(tree, *rule, wanted)
                            : tree.kind == Form::word  ? word(tree, wanted.type)
                            : tree.kind == Form::index ? index(tree)
                                                       : member(tree);
    if (tree.from == nullptr) scope_.game.terms.push_back({&source_, tree.offset, tree.height, typed.id, typed.type});
    return typed;
}

// A game's own variable takes priority over a built-in word, so that a word added in a later release breaks no game.
std::optional<VariableId> Checker::variable_named(const Syntax& word) const {
    const std::optional<VariableId> variable = scope_.variable(word.text);
    if (!variable || !is_bare_word(word) || !subject_declares(*variable)) return std::nullopt;
    return is_stock_word(word) ? std::nullopt : variable;
}

// The name of a kind, team or tag takes priority over a built-in word or variable. Authors rarely intend that, so this
// function warns when it happens.
bool Checker::hides_built_in(const Syntax& group) {
    const std::optional<VariableId> variable = variable_named(group);
    const bool is_built_in = variable ? static_cast<std::size_t>(*variable) < builtin_variables().size()
                                      : find_word(expression_words(), group.text) != nullptr;
    if (!is_built_in || is_stock_text(group)) return false;
    add_warning(
        scope_.symbols.warnings, place_of(group),
        R"("{0}" here is the game's own creature, not the built-in word; write nearest({0}) to say so, or rename it)",
        group.text);
    return true;
}

const Choices* Checker::choices_of(VariableId variable) const {
    const auto found = scope_.symbols.closed.find(variable);
    return found == scope_.symbols.closed.end() ? nullptr : &found->second;
}

Checker::TypedExpr Checker::word(const Syntax& tree, Type hint) {
    const std::string& text = tree.text;
    const bool is_group = is_bare_word(tree) && scope_.symbols.groups.find(lower_case(text));
    const bool hides = is_group && hides_built_in(tree);
    if (is_bare_word(tree) && !hides) {
        if (const std::optional<VariableId> variable = variable_named(tree)) return read(tree, *variable);
        if (text == "true" || text == "false") return emit(Type::flag, ExprOp::constant, {}, text == "true" ? 1 : 0);
        if (text == "none") {
            if (hint == Type::point || hint == Type::creature || hint == Type::color)
                return emit(hint, ExprOp::constant, {}, none_of(hint));
            return error(tree, "only a point, a creature, a colour or a name can be none; write 0 or false");
        }
    }
    if (const std::optional<TypedExpr> answer = call_extension(tree)) return *answer;
    if (const Word<ExprOp>* known = find_word(expression_words(), text); known != nullptr && !hides)
        return call(tree, *known);
    // A group is never a number, so there the word means the key even if a kind has its name, as `lift` may.
    const std::optional<VariableId> key = key_named(tree);
    const bool wants_creature = hint == Type::creature && key && key_variable(*key).range.type != Type::point;
    if (key && (is_group ? hint == Type::number : !wants_creature)) return read(tree, *key);
    if (const auto name = scope_.symbols.names.find(text); name && tree.is_quoted && !is_group)
        return emit(Type::name, ExprOp::constant, {}, static_cast<Value>(*name));
    if (!is_group) return unknown_word(tree, hint);
    return emit(Type::creature, ExprOp::first, {named_thing(tree, Type::group).id});
}

// Compiles a call to a condition or a value that the game's C++ program has registered, if there is one of this name.
std::optional<Checker::TypedExpr> Checker::call_extension(const Syntax& tree) {
    const std::vector<detail::CustomCondition>& conditions = tables_of(scope_.game.extensions).conditions;
    for (std::size_t i = 0; i < conditions.size() && !is_stock_text(tree); ++i) {
        if (conditions[i].name != tree.text) continue;
        return emit(conditions[i].returns_flag ? Type::flag : Type::number, ExprOp::extension,
                    extension_arguments(tree, conditions[i].arguments), static_cast<Value>(i));
    }
    return std::nullopt;
}

Arguments Checker::extension_arguments(const Syntax& tree, int count) {
    std::vector<Parameter> parameters;
    for (const char* label : {"a", "b", "c", "d"}) {
        if (static_cast<int>(parameters.size()) < count) parameters.push_back({label, Type::number});
    }
    // A C++ function can use any sense or move the creature, so the kind needs those systems.
    if (!scope_.is_director() && !subject_) record_properties(tree, needs_sight | moves);
    return arguments(tree, parameters);
}

Checker::TypedExpr Checker::read(const Syntax& tree, VariableId variable) {
    if (is_height_key(variable) && scope_.game.view == View::side)
        return fail(tree, side_view_height_error(key_variable(variable).name));
    scope_.symbols.read.insert(variable);
    if (variable == VariableId::last_seen && (subject_ || !scope_.is_director())) record_properties(tree, needs_sight);
    const Type type = scope_.game.variables[static_cast<std::size_t>(variable)].type;
    const ExprId value = scope_.emit(ExprOp::variable, {}, static_cast<Value>(variable));
    // Any rule can name a key of the level, such as `ambient`, without `level.` before it.
    if (is_key(variable) && key_variable(variable).is_of_level() && !subject_declares(variable))
        return emit(type, ExprOp::member, {scope_.emit(ExprOp::level), value});
    return {value, type, choices_of(variable)};
}

Checker::TypedExpr Checker::unknown_word(const Syntax& tree, Type hint) {
    if constexpr (!has_developer_text) return fail(tree, {});
    const std::string& text = tree.text;
    const Symbols& symbols = scope_.symbols;
    if (const std::optional<VariableId> variable = scope_.variable(text)) {
        if (subject_declares(*variable)) return error(tree, "\"{}\" is a variable; drop the brackets", text);
        if (subject_) {
            return error(tree, "{} has no variable \"{}\"; add it to its vars",
                         subject_->size() == 1 ? scope_.game.kind(subject_->front()).name : "this", text);
        }
        for (const auto& [op, holder] : {std::pair(ExprOp::game, "game"), std::pair(ExprOp::level, "level")}) {
            if (!any_declares(kinds_of(scope_.emit(op)), *variable)) continue;
            return error(tree, "\"{0}\" belongs to the {1}; write {1}.{0}", text, holder);
        }
        if (context_.is_notice) return refuse_in_notice(tree);
        return error(tree, "\"{0}\" belongs to another creature; say whose, as in KIND.{0}, or add it to the vars here",
                     text);
    }
    if (const auto found = symbols.row_variables.find(text); found != symbols.row_variables.end()) {
        return error(tree, "\"{0}\" has a value for each row of {1}; say which, as in {0}[ROW]", text,
                     symbols.table_names.all()[found->second.table]);
    }
    if (symbols.table_names.find(text))
        return error(tree, "\"{0}\" is a table; name one row, as in {0}.ROW or pick({0})", text);
    if (find_word(action_words(), text) != nullptr)
        return error(tree, "\"{}\" is an action, and has no value; put it in do, before any \"if\"", text);
    if (!subject_ && scope_.states.find(text)) return error(tree, "\"{0}\" is a state; write state == {0}", text);
    for (std::size_t table = 0; table < symbols.tables.size() && !subject_; ++table) {
        if (symbols.tables[table].rows.names.find(text))
            return error(tree, "\"{0}\" is a row; write {1}.{0}", text, symbols.table_names.all()[table]);
    }
    for (std::size_t kind = 0; kind < symbols.named_rules.size(); ++kind) {
        if (!symbols.named_rules[kind].contains(text)) continue;
        return error(tree, "\"{}\" is a named rule of {}; to use it here, define it in game.toml", text,
                     scope_.game.kinds[kind].name);
    }
    if (std::string why_not = why_not_key(tree); !why_not.empty()) return fail(tree, std::move(why_not));
    std::vector<std::string> known = subject_ ? std::vector<std::string>() : symbols.kinds.names.all();
    for (std::size_t id = 0; id < scope_.game.variables.size(); ++id) {
        const std::string& other = scope_.game.variables[id].name;
        if (other != text && subject_declares(static_cast<VariableId>(id))) known.push_back(other);
    }
    for (const KindId kind : {scope_.id, director_kind}) {
        for (const auto& [name, rule] : symbols.named_rules[static_cast<std::size_t>(kind)]) known.push_back(name);
    }
    for (const Word<ExprOp>& built_in : expression_words()) known.emplace_back(built_in.name);
    for (const detail::CustomCondition& custom : tables_of(scope_.game.extensions).conditions)
        known.push_back(custom.name);
    const std::string fix = suggestion(text, known);
    if (hint == Type::color && !fix.ends_with('?'))
        return error(tree, "no variable or word \"{}\"; colours have no names, so write one like #ff0000", text);
    return error(tree, "no variable or word \"{}\"{}", text, fix.empty() ? "; declare it in vars" : fix);
}

const char* Checker::why_misplaced(unsigned properties, const HandlerLimit& only_in) const {
    const auto has = [&](WordProperty property) { return (properties & property) != 0; };
    if (has(draws) && context_.is_read_only)
        return "would differ each time that this is drawn; set a variable to it in enter, and use that";
    if (has(tests_shapes) && context_.is_read_only)
        return "cannot stand in a shape or on the screen; set a variable to it in do";
    if (has(only_in_selector) && !in_selector_ && !context_.row)
        return "has a meaning only inside a selector such as count, or in an element with each; use self or other";
    if (has(only_in_spawn) && !in_spawn_)
        return "has a meaning only in the arguments of spawn; pass it on, as in spawn(wisp, number = copy)";
    if (has(only_in_steps) && !context_.is_step)
        return "can stand only in a state's steps; move the rules there, or use a timer";
    for (const MessageId allowed : only_in.messages) {
        if (context_.message && family_of(*context_.message) == allowed) return nullptr;
    }
    return only_in.error;
}

Checker::TypedExpr Checker::call(const Syntax& tree, const Word<ExprOp>& word) {
    const Symbols& symbols = scope_.symbols;
    const bool is_about_creature =
        word.id == ExprOp::self || word.id == ExprOp::other || (word.properties & needs_body) != 0;
    if (context_.is_notice && is_about_creature && !subject_) return refuse_in_notice(tree);
    const char* why = why_misplaced(word.properties, word.only_in);
    if (is_selector(word.id) && in_selector_)
        why = "cannot stand inside another selector; set a variable to it in a rule before";
    if ((word.properties & needs_attack) != 0 && scope_.kind.combat.attack == no_state && !subject_ &&
        !is_stock_text(tree))
        why = "needs a state that has a hit; add one, or compare distance";
    if (why != nullptr) return error(tree, "\"{}\" {}", word.name, why);
    if (word.id == ExprOp::it && selected_table_)
        return {scope_.emit(word.id), Type::name, &symbols.tables[*selected_table_].rows};
    if (word.id == ExprOp::it && !in_selector_) {
        return {scope_.emit(ExprOp::constant, {}, context_.row->name), Type::name,
                &symbols.tables[context_.row->table].rows};
    }
    if (is_selector(word.id)) {
        const std::optional<std::vector<const Syntax*>> given = match_arguments(tree, word.parameters);
        if (!given) return {};
        if (const std::optional<std::size_t> table = table_named(*given->front())) {
            if (word.id == ExprOp::nearest) return error(tree, "a table's rows have no position; use first or pick");
            return row_selector(word, *table, *given);
        }
        if (word.id == ExprOp::pick && given->back() != nullptr)
            return error(*given->back(), "only a table's rows can have weights; narrow the condition instead");
    }
    record_properties(tree, word.properties);
    const bool was_in_selector = std::exchange(in_selector_, in_selector_ || is_selector(word.id));
    const std::size_t errors_before = problems_.size();
    const Arguments args = arguments(tree, word.parameters);
    in_selector_ = was_in_selector;
    if (problems_.size() > errors_before) return {};
    switch (word.id) {
        // The values of these few words are known already.
        case ExprOp::constant: {
            const Package& package = scope_.game.package;
            if (word.result == Type::name)
                return emit(word.result, word.id, {}, scope_.symbols.name(std::string(language_name_source)));
            const bool holds = word.name == "has_sounds" ? !package.sounds.empty() : package.languages.size() > 1;
            return emit(word.result, word.id, {}, holds ? 1 : 0);
        }
        case ExprOp::previous:
        case ExprOp::next: {
            const Expr held = expr(expr(args[0]).op == ExprOp::member ? expr(args[0]).args[1] : args[0]);
            const bool is_variable = held.op == ExprOp::variable || held.op == ExprOp::row_variable;
            // A key such as `team` has known names too, but they are in no order that the author has chosen.
            if (is_variable && !scope_.game.variables[static_cast<std::size_t>(held.constant)].choices.empty())
                return {scope_.emit(word.id, args, held.constant), Type::name,
                        choices_of(static_cast<VariableId>(held.constant))};
            return error(tree,
                         R"("{}" needs a variable with a list of names; declare it like weapon = ["sword", "bow"])",
                         word.name);
        }
        case ExprOp::every: {
            // Outside a state, the timer counts the creature's age, so that a change of state does not reset it.
            const Clock clock = scope_.compiling == no_state ? Clock::age : Clock::state;
            return emit(word.result, word.id, args, static_cast<Value>(clock));
        }
        case ExprOp::pressed:
            scope_.kind.uses.reads_presses |= !subject_;
            return emit(word.result, word.id, args, subject_ ? 1 : 0);
        case ExprOp::aim:
            scope_.game.controls.aims = scope_.game.view != View::first_person;
            return emit(word.result, word.id);
        case ExprOp::sum: return emit(word.result, word.id, {args[0], args[2], no_expr, args[1]});
        case ExprOp::event_damage:
            return emit(word.result, context_.message == MessageId::incoming ? ExprOp::incoming_damage : word.id);
        case ExprOp::event_value:
            // The message `wall` carries one point: the normal multiplied by the speed.
            if (context_.message != MessageId::wall) return emit(word.result, word.id);
            return emit(word.result, ExprOp::length, {scope_.emit(ExprOp::event_point)});
        case ExprOp::state: return {scope_.emit(word.id), word.result, &symbols.states};
        case ExprOp::kind: return {scope_.emit(word.id), word.result, &symbols.kinds};
        case ExprOp::level_name: return {scope_.emit(word.id), word.result, &symbols.levels};
        case ExprOp::saved_place:
        case ExprOp::level_title: return {scope_.emit(word.id, args), word.result, &symbols.titles};
        case ExprOp::screen: return {scope_.emit(word.id), word.result, &symbols.screens};
        case ExprOp::tile_at: return {scope_.emit(word.id, args), word.result, &symbols.tiles};
        default: return emit(word.result, word.id, args);
    }
}

void Checker::record_properties(const Syntax& tree, unsigned properties) {
    const auto has = [&](unsigned property) { return (properties & property) == property; };
    if (subject_) {
        if (has(needs_target)) scope_.symbols.asked_words.push_back({*subject_, properties});
        return;
    }
    if (has(needs_body) && scope_.is_director()) {
        error(tree, "\"{}\" is for a creature, and {} has no body; move the rule to a creature", tree.text,
              scope_.kind.name);
    }
    scope_.kind.uses.targets |= has(needs_target);
    scope_.kind.uses.watches |= has(needs_sight);
    scope_.kind.uses.moves |= has(moves);
    scope_.kind.uses.walks |= has(takes_steps);
    scope_.kind.uses.patrols |= has(follows_route);
    scope_.kind.uses.steers |= has(reads_steering);
    scope_.kind.uses.finds_paths |= has(finds_path);
    scope_.kind.uses.reads_movement_state |= has(reads_movement_state);
    const bool is_side = scope_.game.view == View::side;
    if (has(needs_platformer) || (has(leaves_ground) && is_side))
        scope_.platformer_word = {tree.text, line_of(source_)};
    scope_.lifts_itself |= has(leaves_ground) && !is_side;
}

std::optional<std::vector<const Syntax*>> Checker::match_arguments(const Syntax& tree,
                                                                   const std::vector<Parameter>& parameters) {
    const DeveloperText usage = has_developer_text ? signature(tree.text, parameters) : "";
    std::vector<const Syntax*> given(parameters.size());
    for (std::size_t i = 0; i < tree.children.size(); ++i) {
        const Syntax& argument = tree.children[i];
        std::size_t index = argument.label.empty() ? i : 0;
        while (!argument.label.empty() && index < parameters.size() && parameters[index].name != argument.label)
            ++index;
        if (index >= parameters.size() || given[index] != nullptr) {
            const DeveloperText what =
                argument.label.empty() ? "this argument" : developer_text("\"{}\"", argument.label);
            error(argument, "there is no place for {}; write {}", what, usage);
            return std::nullopt;
        }
        given[index] = &argument;
    }
    for (std::size_t i = 0; i < parameters.size(); ++i) {
        if (given[i] != nullptr || parameters[i].optional) continue;
        error(tree, "\"{}\" lacks its {}; write {}", tree.text, parameters[i].name, usage);
        return std::nullopt;
    }
    return given;
}

Arguments Checker::arguments(const Syntax& tree, const std::vector<Parameter>& parameters) {
    Arguments args{};
    const std::optional<std::vector<const Syntax*>> given = match_arguments(tree, parameters);
    for (std::size_t i = 0; given && i < parameters.size(); ++i) {
        if (const Syntax* argument = (*given)[i]) args[i] = expression(*argument, parameters[i].type);
    }
    return args;
}

}  // namespace bestiary::language

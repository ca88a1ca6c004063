// The part of the type checker that treats keys as variables, as in `scale = 2` and `camera.follow = boss`.
#include "language/rules/checker.h"

#include "language/keys/definitions.h"

namespace bestiary::language {
namespace {

// Tells whether a name such as "body.size" is one of these keys, or a key of one of them.
bool is_among_keys(const std::vector<KeyDoc>& keys, std::string_view name) {
    const std::size_t dot = name.find('.');
    const KeyDoc* key = find_key(keys, name.substr(0, dot));
    return key != nullptr && (dot == std::string_view::npos || is_among_keys(key->schema.keys, name.substr(dot + 1)));
}

}  // namespace

std::optional<VariableId> Checker::key_named(const Syntax& word) const {
    const std::optional<VariableId> key = is_bare_word(word) ? find_key_variable(word.text) : std::nullopt;
    return key && (subject_declares(*key) || (!subject_ && key_variable(*key).is_of_level())) ? key : std::nullopt;
}

bool Checker::is_stock_word(const Syntax& word) const {
    if (!is_stock_text(word)) return false;
    const std::optional<VariableId> key = key_named(word);
    return find_word(expression_words(), word.text) != nullptr || (key && !is_reserved_name(*key));
}

bool Checker::is_camera_key(const Syntax& tree) const {
    if (tree.kind != Syntax::Kind::member) return false;
    const Syntax &holder = tree.children[0], &part = tree.children[1];
    if (!is_bare_word(holder) || holder.text != "camera") return false;
    if (is_stock_text(holder)) return true;
    const Symbols& symbols = scope_.symbols;
    const auto defines = [](const NamedRules& rules) { return rules.contains("camera"); };
    if (variable_named(holder) || table_named(holder) || defines(symbols.named_rules.front()) ||
        defines(symbols.named_rules[static_cast<std::size_t>(scope_.id)]))
        return false;
    const std::optional<std::size_t> group = symbols.groups.find("camera");
    if (!group) return true;
    const std::optional<VariableId> own = scope_.variable(part.text);
    return find_key_variable("camera." + part.text) && !(own && any_declares(scope_.game.groups[*group], *own));
}

Checker::TypedExpr Checker::camera_key(const Syntax& part) {
    const std::string name = "camera." + part.text;
    const std::optional<VariableId> key = is_bare_word(part) ? find_key_variable(name) : std::nullopt;
    if (key == VariableId::camera_follow) return emit(Type::creature, ExprOp::followed);
    if (key) {
        const TypedExpr value = read(part, *key);
        return {scope_.emit(ExprOp::member, {scope_.emit(ExprOp::game), value.id}), value.type, value.choices};
    }
    std::vector<std::string> known;
    for (const KeyVariable& row : key_variables) {
        if (row.table == KeyTable::camera) known.emplace_back(row.name);
    }
    const std::string fix = suggestion(name, known);
    return error(part, "the camera has no key \"{}\"{}", part.text,
                 fix.empty() ? "; `bestiary reference` lists them" : fix);
}

// The camera follows a creature or else a group, which are two variables of the game. Setting one clears the other.
void Checker::set_camera_follow(const Syntax& tree, std::vector<ActionCall>& actions) {
    const Syntax& value = tree.children[1];
    if (tree.text != "=") {
        error(tree, R"("{}" needs a number or a point, but this is a creature; use "=")", tree.text);
        return;
    }
    ExprId creature = scope_.emit(ExprOp::constant), group = creature;
    if (is_literal(value, {Type::group}) && !variable_named(value)) {
        group = scope_.emit(ExprOp::constant, {}, scope_.symbols.name(lower_case(value.text)));
    } else if (value.text == "spawn" && !value.children.empty()) {
        call_action(value, *find_word(action_words(), "spawn"), actions);
        actions.back().passes_result = true;
        creature = no_expr;
    } else if (const TypedExpr given = infer(value, Type::creature); given.type == Type::name) {
        group = given.id;
    } else {
        creature = or_just_spawned(convert(given, Type::creature, value).id);
    }
    for (const auto& [variable, held] :
         {std::pair(VariableId::camera_follow, creature), std::pair(VariableId::camera_group, group)}) {
        record_write(tree, variable, {director_kind}, no_expr);
        actions.push_back({.variable = variable, .args = {held, scope_.emit(ExprOp::game)}});
    }
}

std::optional<Syntax> Checker::with_key_joined(const Syntax& tree) const {
    if (tree.kind != Syntax::Kind::member) return std::nullopt;
    const Syntax &before = tree.children[0], &part = tree.children[1];
    const bool has_holder = before.kind == Syntax::Kind::member;
    const Syntax& prefix = has_holder ? before.children[1] : before;
    const std::string& table = prefix.text;
    if ((table != "light" && table != "grading") || !is_bare_word(prefix) || !is_bare_word(part)) return std::nullopt;

    // The game's own names have priority, wherever they could give this tree a meaning.
    const Symbols& symbols = scope_.symbols;
    const Game& game = scope_.game;
    const std::optional<VariableId> variable = scope_.variable(table), own_part = scope_.variable(part.text);
    const std::optional<std::size_t> group = symbols.groups.find(table);
    const Type held = variable ? game.variables[static_cast<std::size_t>(*variable)].type : Type::nothing;
    bool is_taken = symbols.table_names.find(table) || held == Type::creature || held == Type::name ||
                    (group && !has_holder && own_part && any_declares(game.groups[*group], *own_part));
    for (const NamedRules& rules : symbols.named_rules) is_taken |= rules.contains(table);
    for (const Table& rows : game.tables) {
        for (const Column& column : rows.columns) is_taken |= has_holder && column.name == table;
    }
    Syntax word = prefix;
    word.text += "." + part.text;
    const bool has_other_meaning = variable || group || !tables_of(game.extensions).conditions.empty();
    if ((is_taken && !is_stock_text(prefix)) || (has_other_meaning && !find_key_variable(word.text)))
        return std::nullopt;

    Syntax joined = tree;
    if (has_holder) {
        joined.children = {before.children[0], word};
    } else {
        joined.kind = Syntax::Kind::word;
        joined.text = word.text;
        joined.children.clear();
    }
    return joined;
}

std::string Checker::why_not_key(const Syntax& word) const {
    const std::string& name = word.text;
    if (name == "camera") return R"("camera" is a table of keys; name one, as in camera.follow)";
    if (name == "light") return R"("light" is a table of keys; name one, as in light.radius)";
    if (name == "grading") return R"("grading" is a table of keys; name one, as in grading.saturation)";
    if (const std::optional<VariableId> key = find_key_variable(name); key && !is_reserved_name(*key)) {
        if (subject_declares(*key))
            return is_bare_word(word) ? "" : fmt::format(R"("{}" is a key; drop the brackets)", name);
        if (key_variable(*key).is_of_level())
            return fmt::format(R"("{0}" belongs to the level; write level.{0})", name);
        if (key_variable(*key).is_of_game()) return fmt::format(R"("{0}" belongs to the game; write game.{0})", name);
        return fmt::format(R"("{0}" is a key of a creature; say whose, as in KIND.{0})", name);
    }
    const bool is_of_game = subject_ ? *subject_ == std::vector{director_kind} : scope_.id == director_kind;
    if (!is_among_keys(is_of_game ? game_form().schema.keys : creature_form().schema.keys, name)) return "";
    const char* fix = name == "sprite"   ? "write play(CLIP), or spawn another kind in its place"
                      : name == "states" ? "write state, or go(STATE)"
                      : name == "tags"   ? "write is(TAG)"
                      : name == "hurt"   ? "give the creature a state with hurt = false"
                                         : "for a variable of that name, declare it in vars";
    return fmt::format(R"("{}" is a key that rules cannot read or set; {})", name, fix);
}

void Checker::record_write(const Syntax& at, VariableId variable, std::vector<KindId> kinds, ExprId value) {
    if (is_key(variable) && key_variable(variable).is_fixed()) {
        fail(at, fixed_key_error(variable));
        return;
    }
    if (is_height_key(variable) && scope_.game.view == View::side) {
        fail(at, side_view_height_error(key_variable(variable).name));
        return;
    }
    const bool is_known = value != no_expr && expr(value).op == ExprOp::constant;
    // A variable of `vars` always has room, so only the built-in ones need a record.
    if (static_cast<std::size_t>(variable) >= builtin_variable_count) return;
    scope_.symbols.writes.push_back(
        {variable, std::move(kinds), is_known ? std::optional(expr(value).constant) : std::nullopt, place_of(at)});
}

std::vector<KindId> Checker::kinds_changed_through(ExprId holder) const {
    if (holder == no_expr) return {scope_.id};
    if (expr(holder).op != ExprOp::other || !context_.message || !is_touch(*context_.message)) return kinds_of(holder);
    return scope_.game
        .groups[static_cast<std::size_t>(*context_.message) - static_cast<std::size_t>(MessageId::first_touch)];
}

}  // namespace bestiary::language

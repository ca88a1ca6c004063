// The part of the type checker that compiles the uses of tables: cells, selectors over rows, and variables that have a
// value for each row.
#include <algorithm>

#include "language/rules/checker.h"

namespace bestiary::language {
namespace {

bool share_a_name(const Choices& a, const Choices& b) {
    return std::any_of(a.names.all().begin(), a.names.all().end(),
                       [&](const std::string& name) { return b.names.find(name).has_value(); });
}

}  // namespace

std::optional<std::size_t> Checker::table_named(const Syntax& tree) const {
    if (!is_bare_word(tree) || variable_named(tree)) return std::nullopt;
    return scope_.symbols.table_names.find(tree.text);
}

Checker::TypedExpr Checker::look_up(Type type, LookupId lookup, ExprId key, const Choices* choices) {
    return {scope_.emit(ExprOp::look_up, {key}, lookup), type, choices};
}

// Compiles `row.column`. Any name can serve as the row, as in `kind.price`, if only one table can be meant.
Checker::TypedExpr Checker::column(const TypedExpr& row, const Syntax& part) {
    const std::vector<Table>& tables = scope_.game.tables;
    const bool is_known = row.choices != nullptr && row.choices->table;
    std::vector<std::size_t> found;
    std::vector<std::string> known{"index"};
    for (std::size_t i = 0; i < tables.size(); ++i) {
        if (is_known ? row.choices->table != i
                     : row.choices != nullptr && !share_a_name(scope_.symbols.tables[i].rows, *row.choices))
            continue;
        if (part.text == "index" || column_in(tables[i], part.text)) found.push_back(i);
        for (const Column& one : tables[i].columns) known.push_back(one.name);
    }
    if (found.empty() && known.size() == 1 && !is_known)
        return error(part, "this name is no row of a table, so it has no \"{}\"; add the row", part.text);
    if (found.empty() || !is_bare_word(part))
        return error(part, "no column \"{}\"{}", part.text, suggestion(part.text, known));
    if (found.size() > 1) {
        return error(part, R"(both {0} and {1} have a column "{2}"; say which, as in {0}[…].{2})",
                     tables[found[0]].name, tables[found[1]].name, part.text);
    }
    TableSymbols& symbols = scope_.symbols.tables[found[0]];
    symbols.read_columns.insert(part.text);
    const std::optional<std::size_t> index = column_in(tables[found[0]], part.text);
    if (!index) return look_up(Type::number, symbols.number_of, row.id);
    const Column& cells = tables[found[0]].columns[*index];
    const Choices* names = cells.type == Type::name ? &symbols.cells[*index] : nullptr;
    if (expr(row.id).op != ExprOp::constant) return look_up(cells.type, cells.cells, row.id, names);
    const Value cell = scope_.game.lookups[cells.cells](expr(row.id).constant);
    return {scope_.emit(ExprOp::constant, {}, cell), cells.type, names};
}

// Compiles `table[row]`, `table[number]`, `variable[row]` or `creature.variable[row]`.
Checker::TypedExpr Checker::index(const Syntax& tree) {
    const Symbols& symbols = scope_.symbols;
    const Syntax &left = tree.children[0], &key = tree.children[1];
    if (const std::optional<std::size_t> table = table_named(left)) {
        const TableSymbols& rows = symbols.tables[*table];
        if (is_literal(key, {Type::name, &rows.rows})) return compile(key, {Type::name, &rows.rows});
        const TypedExpr value = infer(key);
        if (value.type == Type::name) return look_up(Type::name, rows.only_rows, value.id, &rows.rows);
        const ExprId whole = scope_.emit(ExprOp::floor, {convert(value, Type::number, key).id});
        return look_up(Type::name, rows.row_at, whole, &rows.rows);
    }
    const bool has_dot = left.kind == Syntax::Kind::member;
    const Syntax& word = has_dot ? left.children[1] : left;
    const auto found = symbols.row_variables.find(word.text);
    if (!is_bare_word(word) || found == symbols.row_variables.end()) {
        std::vector<std::string> known = symbols.table_names.all();
        for (const auto& [name, variable] : symbols.row_variables) known.push_back(name);
        const std::string fix = suggestion(word.text, known);
        return error(word, R"("{}" is neither a table nor a variable with a value for each row{})", word.text,
                     fix.ends_with('?') ? fix : R"(; declare it like bag = { each = "items" })");
    }
    const auto [first, table] = found->second;
    const ExprId holder = has_dot ? expression(left.children[0], Type::creature) : no_expr;
    if (has_dot && holder == no_expr) return {};
    if (!(has_dot ? any_declares(kinds_of(holder), first) : subject_declares(first))) {
        const char* whose = any_declares({director_kind}, first) ? "game" : "KIND";
        return error(word, R"("{0}" is not this creature's; say whose, as in {1}.{0}[…], or add it to the vars)",
                     word.text, whose);
    }
    const TableSymbols& rows = symbols.tables[table];
    const TypedExpr row = compile(key, {Type::name, &rows.rows});
    if (row.type == Type::nothing) return row;
    const Value position = scope_.game.lookups[rows.index_of](expr(row.id).constant);
    if (expr(row.id).op == ExprOp::constant && position != not_found) {
        TypedExpr value = read(word, first + static_cast<std::size_t>(position));
        if (has_dot) value.id = scope_.emit(ExprOp::member, {holder, value.id}, none_of(value.type));
        return value;
    }
    const Arguments args{look_up(Type::number, rows.index_of, row.id).id, holder};
    return {scope_.emit(ExprOp::row_variable, args, static_cast<Value>(first)),
            scope_.game.variables[static_cast<std::size_t>(first)].type, choices_of(first)};
}

// `given` has the argument for each of the word's parameters, or null.
Checker::TypedExpr Checker::row_selector(const Word<ExprOp>& word, std::size_t table,
                                         const std::vector<const Syntax*>& given) {
    if (word.id == ExprOp::all) {
        return error(*given.front(), "all of a table's rows can only be set at once, as in bag[all({})] = 0",
                     given.front()->text);
    }
    in_selector_ = true;
    selected_table_ = table;
    Arguments args{};
    for (std::size_t i = 1; i < given.size(); ++i) {
        const Type type = word.parameters[i].type;
        if (given[i] != nullptr) args[type == Type::flag ? 1 : 3] = expression(*given[i], type);
    }
    in_selector_ = false;
    selected_table_.reset();
    const Table& rows = scope_.game.tables[table];
    if (word.id == ExprOp::pick && args[3] == no_expr) {
        const std::optional<std::size_t> weight = column_in(rows, "weight");
        args[3] = weight ? look_up(Type::number, rows.columns[*weight].cells, scope_.emit(ExprOp::it)).id
                         : scope_.emit(ExprOp::constant, {}, Number::one);
    }
    const auto id = static_cast<Value>(table);
    if (word.result == Type::number)
        return emit(Type::number, word.id == ExprOp::sum ? ExprOp::sum_rows : ExprOp::count_rows, args, id);
    return {scope_.emit(word.id == ExprOp::pick ? ExprOp::pick_row : ExprOp::first_row, args, id), Type::name,
            &scope_.symbols.tables[table].rows};
}

}  // namespace bestiary::language

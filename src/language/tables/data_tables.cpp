// Compiles the key `tables` of game.toml.
#include <algorithm>
#include <map>

#include "language/keys/interface_art.h"
#include "language/problems.h"
#include "language/rules/syntax.h"
#include "language/rules/vocabulary.h"
#include "language/tables/kind.h"
#include "language/tables/steps.h"

namespace bestiary::language {
namespace {

struct Cell {
    Type type = Type::number;
    Value value = 0;
};

// In a table, the name `none` is the empty name. A row of that name is how a table of loot gives nothing.
Value name_in_table(const std::string& text, Symbols& symbols) { return text == "none" ? no_name : symbols.name(text); }

bool is_game_key(const Node& node) { return find_key(game_form().schema.keys, node.key) != nullptr; }

// In TOML, a key that is added below a [table] line belongs to that table.
std::string misplaced_key_message(const Node& node) {
    return fmt::format(R"("{}" is a key of the game, but it is below a [tables] line, which makes it a part of that )"
                       R"(table; move it above the file's first [table] line)",
                       node.key);
}

std::optional<Cell> read_cell(const Node& node, Symbols& symbols, Problems& problems) {
    Problems not_a_color;
    if (node.type == Node::Type::number) return Cell{Type::number, node.number.raw};
    if (node.type == Node::Type::flag) return Cell{Type::flag, node.flag ? 1 : 0};
    if (const auto color = form::color().read(node, not_a_color)) return Cell{Type::color, to_value(*color)};
    if (node.type == Node::Type::text) return Cell{Type::name, name_in_table(node.text, symbols)};
    if (node.type == Node::Type::list && is_number_pair(node)) return Cell{Type::point, to_value(to_vec2(node))};
    if (node.find("file") != nullptr || node.find("clips") != nullptr) {
        return add_error(problems, line_of(node),
                         R"(no element shows this art; give one icon = "it.{}", or take it out)", node.key);
    }
    if (is_game_key(node)) return add_error(problems, line_of(node), "{}", misplaced_key_message(node));
    return wrong_form(node, "a number, true, false, [x, y], a colour or a text", problems);
}

class TableCompiler {
public:
    TableCompiler(const std::string& name, const std::set<std::string>& art_columns, const Scope& director,
                  Problems& problems)
        : director_(director),
          art_columns_(art_columns),
          table_(director.game.tables.emplace_back(Table{name})),
          symbols_(director.symbols.tables.emplace_back()),
          problems_(problems) {
        symbols_.rows = {.what = "row of " + name, .table = director.game.tables.size() - 1};
        symbols_.index_of = director.add_lookup({.otherwise = not_found});
        symbols_.number_of = director.add_lookup({.otherwise = Number(-1).raw});
        symbols_.row_at = director.add_lookup({});
        symbols_.only_rows = director.add_lookup({});
    }

    void add_row(const Located& name, const Node& cells) {
        const Value row = name_in_table(name.text, director_.symbols);
        const auto index = static_cast<Value>(table_.rows.size());
        if (name.text.empty()) return report(problems_, cells, "a row needs a name; give it one");
        if (cells.type != Node::Type::table && is_game_key(cells))
            return report(problems_, cells, misplaced_key_message(cells));
        table_.rows.push_back(row);
        if (row != no_name) symbols_.rows.names.add(name.text);
        lookup(symbols_.index_of).add(row, index);
        lookup(symbols_.number_of).add(row, index * Number::one);
        lookup(symbols_.row_at).add(index * Number::one, row);
        lookup(symbols_.only_rows).add(row, row);
        if (cells.type != Node::Type::table) wrong_form(cells, "a table of cells, such as { price = 5 }", problems_);
        for (std::size_t i = 0; cells.type == Node::Type::table && i < cells.children.size(); ++i)
            add_cell(row, cells.children[i]);
    }

private:
    Lookup& lookup(LookupId id) const { return director_.game.lookups[id]; }

    // A cell that holds art has its own name as its value, such as "items.potion.icon".
    Cell add_art(Value row, const Node& node) {
        Game& game = director_.game;
        Symbols& symbols = director_.symbols;
        const Value name =
            symbols.name(table_.name + "." + symbols.names.all()[static_cast<std::size_t>(row)] + "." + node.key);
        const Sprite* sprite = baked_sprite(&node, game, problems_);
        game.interface.cell_art.add(name, sprite != nullptr ? sprite - game.package.sprites.data() : not_found);
        return {Type::name, name};
    }

    void add_cell(Value row, const Node& node) {
        const bool is_art = art_columns_.contains(node.key);
        const std::optional<Cell> cell = is_art ? add_art(row, node) : read_cell(node, director_.symbols, problems_);
        if (!cell) return;
        const bool is_weight = node.key == "weight";
        if (is_weight && !form::number(0, 1'000'000'000).read(node, problems_)) return;
        const std::size_t index = columns_.add(node.key);
        if (index >= limits::columns) {
            if (index == limits::columns)
                add_error(problems_, line_of(node), "a table can have at most {} columns", limits::columns);
            return;
        }
        if (index == table_.columns.size()) {
            const Value missing = is_weight ? Number::one : none_of(cell->type);
            table_.columns.push_back({node.key, cell->type, director_.add_lookup({.otherwise = missing})});
            symbols_.cells.push_back({.what = node.key});
        }
        const Column& column = table_.columns[index];
        if (column.type != cell->type) {
            add_error(problems_, line_of(node), R"("{}" is {} here, but {} in an earlier row; make them alike)",
                      node.key, describe(cell->type), describe(column.type));
            return;
        }
        lookup(column.cells).add(row, cell->value);
        if (cell->type != Type::name || cell->value == no_name) return;
        symbols_.cells[index].names.add(director_.symbols.names.all()[static_cast<std::size_t>(cell->value)]);
        if (!is_art)
            director_.game.interface.text_cells.emplace(cell->value, TextCell{*symbols_.rows.table, row, &node});
    }

    const Scope& director_;
    const std::set<std::string>& art_columns_;
    Table& table_;
    TableSymbols& symbols_;
    Problems& problems_;
    Names columns_;
};

// The cells of one column, by the index of their row.
using ColumnCells = std::map<std::size_t, const Node*>;

std::map<std::string, ColumnCells> cells_by_column(const std::vector<Named<const Node*>>& rows) {
    std::map<std::string, ColumnCells> columns;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        for (const Node& cell : rows[i].value->children) columns[cell.key][i] = &cell;
    }
    return columns;
}

// A misplaced key such as `vars = { coins = 0 }` is a valid row, but it shares no column with the real ones.
void warn_of_keys_as_rows(const std::vector<Named<const Node*>>& rows, Problems& problems) {
    const std::map<std::string, ColumnCells> columns = cells_by_column(rows);
    const auto is_alone = [&](const Node& cell) { return columns.at(cell.key).size() == 1; };
    for (const auto& [name, row] : rows) {
        const std::vector<Node>& cells = row->children;
        if (rows.size() > 1 && row->type == Node::Type::table && !cells.empty() && is_game_key(*row) &&
            std::all_of(cells.begin(), cells.end(), is_alone))
            add_warning(problems, name.place, "{}", misplaced_key_message(*row));
    }
}

// Returns the columns that an unread one could be a misspelling of. No row has both, and the other is in more rows, or
// in as many and is read. `pick` and `offer` read `weight` without naming it, so no row need spell that one correctly.
std::vector<std::string> columns_meant_by(const std::string& name, const std::map<std::string, ColumnCells>& columns,
                                          const std::set<std::string>& read) {
    const ColumnCells& cells = columns.at(name);
    std::vector<std::string> meant;
    if (!columns.contains("weight") && name != "height") meant.emplace_back("weight");
    for (const auto& column : columns) {
        const ColumnCells& other = column.second;
        const bool is_established = column.first == "weight" || other.size() > cells.size() ||
                                    (other.size() == cells.size() && read.contains(column.first));
        const auto is_in_both = [&](const auto& cell) { return other.contains(cell.first); };
        if (is_established && std::none_of(cells.begin(), cells.end(), is_in_both)) meant.push_back(column.first);
    }
    return meant;
}

}  // namespace

void check_column_names(const GameDef& def, const Symbols& symbols, Problems& problems) {
    // Each check compares a column with all the others, so only this many are made.
    int checks_left = 200;
    for (std::size_t table = 0; table < symbols.tables.size(); ++table) {
        const std::set<std::string>& read = symbols.tables[table].read_columns;
        const std::map<std::string, ColumnCells> columns = cells_by_column(def.tables[table].value);
        for (const auto& [name, cells] : columns) {
            if (name == "weight" || read.contains(name) || --checks_left < 0) continue;
            const std::string fix = suggestion(name, columns_meant_by(name, columns, read));
            if (fix.ends_with('?'))
                add_warning(problems, line_of(*cells.begin()->second), R"(nothing reads the column "{}"{})", name, fix);
        }
    }
}

void declare_tables(const GameDef& def, const Scope& director, Problems& problems) {
    Symbols& symbols = director.symbols;
    const std::set<std::string> art_columns = find_interface_art(director.game.package.game).columns;
    for (const auto& [name, rows] : def.tables) {
        if (symbols.tables.size() == limits::tables || rows.size() > limits::rows) {
            add_error(problems, name.place, "a game can have at most {} tables, of {} rows each", limits::tables,
                      limits::rows);
            break;
        }
        const Word<ExprOp>* word = find_word(expression_words(), name.text);
        const char* why_not =
            !is_plain_name(name.text)                           ? "needs a name of letters, digits and _"
            : symbols.groups.find(lower_case(name.text))        ? "has the name of a kind, a team or a tag; rename one"
            : word != nullptr && word->result == Type::creature ? "has the name of a built-in word; rename it"
            : rows.empty()                                      ? "has no rows; add one, such as potion = { price = 5 }"
                                                                : nullptr;
        if (why_not != nullptr) add_error(problems, name.place, "the table \"{}\" {}", name.text, why_not);
        symbols.table_names.add(name.text);
        TableCompiler table(name.text, art_columns, director, problems);
        for (const auto& [row, cells] : rows) table.add_row(row, *cells);
        warn_of_keys_as_rows(rows, problems);
    }
}

}  // namespace bestiary::language

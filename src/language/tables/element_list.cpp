#include "language/tables/element_list.h"

#include "language/problems.h"
#include "language/tables/element_text.h"

namespace bestiary::language {
namespace {

// Returns the length of the texts, expressions and rules that are compiled for one element.
std::size_t source_bytes_of(const ListedElement& element) {
    const ElementDef& def = *element.def;
    Rules sources =
        joined(Rules{def.text, def.icon, def.empty, def.reveal, def.color, def.when, def.ask, element.group_when},
               def.chosen, def.less, def.more, def.selected);
    for (const std::optional<NumberOrExpr>& amount : {def.count, def.bar, def.of})
        sources.push_back(amount ? amount->rule : nullptr);
    std::size_t bytes = 0;
    for (const Node* source : sources) bytes += source != nullptr ? source->text.size() + 1 : 0;
    return bytes;
}

class ListExpander {
public:
    ListExpander(Symbols& symbols, const Game& game, Problems& problems)
        : symbols_(symbols), game_(game), problems_(problems) {}

    // `outer` has what the elements get from their group. Returns false if a limit has been passed.
    bool add_all(const std::vector<ElementDef>& defs, const ListedElement& outer) {
        for (std::size_t i = 0; i < defs.size(); ++i) {
            ListedElement element = outer;
            element.def = &defs[i];
            element.name += (outer.name.empty() ? "" : ".") + std::to_string(i);
            if (!add_repeats(element)) return false;
        }
        return true;
    }

    std::vector<ListedElement> expanded;

private:
    bool add_repeats(ListedElement element) {
        const ElementDef& def = *element.def;
        if (def.columns > 0) {
            if (!def.each && def.elements.empty())
                add_error(problems_, def.place, R"("columns" arranges several elements; add "each" or "elements")");
            if (element.grid != 0) add_error(problems_, def.place, R"(this is in a grid already; take "columns" out)");
            element.grid = ++grids_;
            element.columns = def.columns;
        }
        if (!def.each) return add(element);
        const std::optional<std::size_t> table = symbols_.table_names.find(def.each->text);
        if (!table) {
            const std::string fix = suggestion(def.each->text, symbols_.table_names.all());
            add_error(problems_, def.place, "no table \"{}\"{}", def.each->text,
                      fix.empty() ? fmt::format("; add [tables.{}] to game.toml", def.each->text) : fix);
            return true;
        }
        if (element.row) {
            add_error(problems_, def.place, R"(this element's group is repeated already; take one "each" out)");
            return false;
        }
        const std::string name = element.name;
        for (const Value row : game_.tables[*table].rows) {
            element.row = {*table, row};
            element.name = name + "." + symbols_.names.all()[static_cast<std::size_t>(row)];
            if (!add(element)) return false;
        }
        return true;
    }

    bool add(ListedElement element) {
        const ElementDef& def = *element.def;
        if (!def.elements.empty()) {
            element.group_when = def.when;
            element.group_row = element.row;
            return add_all(def.elements, element);
        }
        if (expanded.size() == limits::repeated_elements) {
            add_error(problems_, def.place, "with its repeats, a list can have at most {} elements; split the table",
                      limits::repeated_elements);
            return false;
        }
        const bool is_copied = element.row || element.name.find('.') != std::string::npos;
        if (is_copied && !charge_repeat(source_bytes_of(element), def.place, symbols_, problems_)) return false;
        expanded.push_back(std::move(element));
        return true;
    }

    Symbols& symbols_;
    const Game& game_;
    Problems& problems_;
    int grids_ = 0;
};

}  // namespace

std::vector<ListedElement> expand_elements(const std::vector<ElementDef>& defs, Symbols& symbols, const Game& game,
                                           Problems& problems) {
    ListExpander expander(symbols, game, problems);
    expander.add_all(defs, {});
    return std::move(expander.expanded);
}

}  // namespace bestiary::language

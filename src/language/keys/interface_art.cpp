#include "language/keys/interface_art.h"

#include <span>

#include "language/rules/syntax.h"

namespace bestiary::language {
namespace {

// Returns the entries of a key whose value is a table.
std::span<const Node> entries_of(const Node& tree, std::string_view key) {
    const Node* table = tree.find(key);
    if (table == nullptr || table->type != Node::Type::table) return {};
    return table->children;
}

class ArtSearch {
public:
    explicit ArtSearch(const Node& game) : game_(game) {
        each_cell([&](const Node& cell) { all_columns_.insert(cell.key); });
        add_elements(game.find("hud"));
        for (const Node& screen : entries_of(game, "screens")) {
            add_elements(screen.find("show"));
            add_elements(screen.find("menu"));
            add_panel(screen.find("panel"));
        }
        add_elements(game.find("notice"));
        if (const Node* menus = game.find("menus")) {
            for (const char* key : {"plate", "chosen_plate"}) add_panel(menus->find(key));
        }
        each_cell([&](const Node& cell) {
            if (found.columns.contains(cell.key)) found.icons.push_back(&cell);
        });
    }

    InterfaceArt found;

private:
    template <typename Visit>
    void each_cell(Visit visit) const {
        for (const Node& table : entries_of(game_, "tables")) {
            for (const Node& row : table.children) {
                if (row.type != Node::Type::table) continue;
                for (const Node& cell : row.children) visit(cell);
            }
        }
    }

    // A single element counts as a list of one.
    void add_elements(const Node* list, bool is_repeated = false) {
        if (list == nullptr) return;
        const auto items =
            list->type == Node::Type::list ? std::span<const Node>(list->children) : std::span<const Node>(list, 1);
        for (const Node& element : items.first(std::min<std::size_t>(items.size(), limits::elements))) {
            if (element.type != Node::Type::table) continue;
            has_rows_ = is_repeated || element.find("each") != nullptr;
            for (const Node* icon : {element.find("icon"), element.find("empty")}) {
                if (icon != nullptr && !add_columns(*icon, 0)) found.icons.push_back(icon);
            }
            add_panel(element.find("panel"));
            add_elements(element.find("elements"), has_rows_);
        }
    }

    void add_panel(const Node* panel) {
        if (panel == nullptr) return;
        const bool is_art = panel->type == Node::Type::table
                                ? panel->find("sprite") != nullptr
                                : panel->type == Node::Type::number ||
                                      (panel->type == Node::Type::text && !panel->text.starts_with('#'));
        if (is_art) found.panels.push_back(panel);
    }

    // Adds the columns whose cells an expression can give. Returns false if the value is not such an expression. The
    // path "heart.png" parses as one, but no table has a column "png".
    bool add_columns(const Node& source, int depth) {
        if (source.type != Node::Type::text || all_columns_.empty() || depth > limits::nesting) return false;
        Problems ignored;
        const std::optional<Syntax> tree = parse_expression(source, ignored);
        return tree && add_columns(*tree, depth);
    }

    bool add_columns(const Syntax& tree, int depth) {
        if (tree.kind == Syntax::Kind::conditional) {
            add_columns(tree.children[0], depth);
            add_columns(tree.children[2], depth);
            return true;
        }
        if (tree.kind == Syntax::Kind::member) {
            const std::string& column = tree.children[1].text;
            if (all_columns_.contains(column)) found.columns.insert(column);
            // The compiler can suggest the column that `it.icno` was meant to be.
            return all_columns_.contains(column) || (tree.children[0].text == "it" && has_rows_);
        }
        if (tree.kind != Syntax::Kind::word) return false;
        for (const Node& rule : entries_of(game_, "define")) {
            if (rule.key.substr(0, rule.key.find('(')) != tree.text) continue;
            if (seen_rules_.insert(&rule).second)
                add_columns(rule.children.empty() ? rule : rule.children.front(), depth + 1);
            return true;
        }
        return false;
    }

    const Node& game_;
    std::set<std::string> all_columns_;
    std::set<const Node*> seen_rules_;
    bool has_rows_ = false;  // The element that is being searched is repeated.
};

}  // namespace

InterfaceArt find_interface_art(const Node& game) { return ArtSearch(game).found; }

}  // namespace bestiary::language

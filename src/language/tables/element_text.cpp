#include "language/tables/element_text.h"

#include <algorithm>

#include "core/sort.h"
#include "language/problems.h"
#include "language/rules/checker.h"
#include "language/rules/script.h"
#include "model/text.h"

namespace bestiary::language {
namespace {

// How deeply the placeholders of cells can show further cells.
constexpr int max_cell_depth = 4;

PlaceholderExpr add_key_hint(const KeyHintUse& use, const Scope& scope) {
    std::vector<KeyHintUse>& hints = scope.symbols.key_hints;
    const auto index = static_cast<std::size_t>(std::find(hints.begin(), hints.end(), use) - hints.begin());
    if (index == hints.size()) hints.push_back(use);
    return {.key_hint = index * scope.game.package.languages.size()};
}

void add_possible_names(ExprId id, Symbols& symbols, const Game& game, PlaceholderUse& use) {
    const Expr& expr = game.expressions[id];
    if (expr.op == ExprOp::constant) {
        use.names.push_back(expr.constant);
    } else if (expr.op == ExprOp::choose || expr.op == ExprOp::member) {
        add_possible_names(expr.args[1], symbols, game, use);
        if (expr.op == ExprOp::choose) add_possible_names(expr.args[2], symbols, game, use);
    } else if (expr.op == ExprOp::look_up) {
        for (const Lookup::Entry& entry : game.lookups[static_cast<std::size_t>(expr.constant)].entries)
            use.names.push_back(entry.value);
    } else if (expr.op == ExprOp::level_name || expr.op == ExprOp::level_title || expr.op == ExprOp::saved_place) {
        for (const LevelRules& level : game.levels)
            use.names.push_back(expr.op == ExprOp::level_name ? level.name : level.title);
    } else if (expr.op == ExprOp::pick_row || expr.op == ExprOp::first_row) {
        const std::vector<Value>& rows = game.tables[static_cast<std::size_t>(expr.constant)].rows;
        use.names.insert(use.names.end(), rows.begin(), rows.end());
    } else if (expr.op == ExprOp::variable || expr.op == ExprOp::row_variable) {
        const auto variable = static_cast<VariableId>(expr.constant);
        const auto closed = symbols.closed.find(variable);
        if (closed == symbols.closed.end()) {
            use.is_open = true;
            return use.variables.push_back(variable);
        }
        for (const std::string& name : closed->second.names.all()) use.names.push_back(symbols.name(name));
    } else {
        use.is_open = true;
    }
}

bool is_same_expression(ExprId a, ExprId b, const Game& game) {
    if (a == no_expr || b == no_expr) return a == b;
    const Expr &one = game.expressions[a], &other = game.expressions[b];
    return one.op == other.op && one.constant == other.constant &&
           std::equal(one.args.begin(), one.args.end(), other.args.begin(),
                      [&](ExprId x, ExprId y) { return is_same_expression(x, y, game); });
}

// A text that can take the place of a placeholder, and may have placeholders of its own.
struct InnerText {
    Node source;
    std::optional<RowRef> row;  // What `it` stands for in it.
    const Node* cell = nullptr;
};

class TextCompiler {
public:
    TextCompiler(const ElementDef& def, Scope& scope, Element& element, Problems& problems, Context context = {})
        : def_(def), scope_(scope), element_(element), problems_(problems), context_(context) {
        element.font = find_font(shaped_texts_, def.font_name()).value_or(0);
    }

    // Calls `write` once for the element's own wording, and again for each variant that the first call finds.
    template <typename Write>
    void compile(const Place& place, Write write) {
        const auto wording = [&] {
            use_ = {.place = place, .font = def_.font_name(), .wrap = def_.wrap.value_or(0)};
            placeholders_.clear();
            write();
            placeholders_.resize(std::min<std::size_t>(placeholders_.size(), limits::placeholders));
            scope_.game.interface.text_uses.push_back(use_);
            // Errors in the font are not reported here, because the baker has already reported them.
            if (!find_font(shaped_texts_, use_.font)) return Wording{std::nullopt, placeholders_};
            return Wording{find_text(shaped_texts_, element_.font, use_.source, use_.wrap), placeholders_};
        };
        static_cast<Wording&>(element_) = wording();
        for (auto& [key, variant] : element_.variants) {
            if (!charge_repeat(use_.source.size(), place, scope_.symbols, problems_)) break;
            variant_ = key;
            variant = wording();
        }
    }

    // Appends a text, with each cell that it is certain to show written in.
    void write(const Node& text, std::optional<RowRef> row, int depth) {
        const Result<std::vector<Placeholder>> found = find_placeholders(text.text);
        std::size_t written = 0;
        std::optional<Node> count;
        use_.pieces.emplace_back(TextPiece{text.text, text.place});
        // The baker reports an error in the braces.
        for (std::size_t i = 0; found && i < found->size(); ++i) {
            const Placeholder& placeholder = (*found)[i];
            use_.source += text.text.substr(written, placeholder.offset - 1 - written);
            written = placeholder.offset + placeholder.source.size() + 1;
            Node source{.type = Node::Type::text,
                        .place = place_at(text, static_cast<int>(placeholder.offset)),
                        .text = placeholder.source};
            const std::size_t colon = plural_colon_in(source.text), known_pieces = use_.pieces.size();
            // A context or a plural has no value. It stays in the source only to tell the text from others.
            if (colon != std::string::npos || is_context(source.text)) {
                keep(source, {});
            } else {
                write_placeholder(source, row, depth);
            }
            if (use_.pieces.size() == known_pieces) use_.pieces.emplace_back(TextPiece());
            if (colon == std::string::npos) continue;
            source.text.resize(colon);
            count = std::move(source);
        }
        use_.source += text.text.substr(written);
        if (!count) return;
        const ExprId value = compile_expression(*count, Type::number, context_for(row), scope_, problems_);
        keep({.text = std::string(plural_selector)}, {.value = value, .is_plural_count = true});
    }

    // Appends a placeholder that shows one of the names in `use`. `notices` says where those that are not cells are
    // written.
    void write_name(const Node& source, ExprId value, PlaceholderUse use, int depth,
                    std::span<const Located> notices = {}) {
        const Expr expr = scope_.game.expressions[value];
        const auto is_nested = [&](Value name) { return has_braces(name); };
        const bool has_nested = std::any_of(use.names.begin(), use.names.end(), is_nested);
        // With a variant for each row, `it` has a meaning in the cell, and several cells of one row wrap together.
        if (expr.op == ExprOp::look_up && (has_nested || use_.wrap > 0) && vary_by(expr.args[0]))
            return write_cell_of_row(scope_.game.lookups[static_cast<std::size_t>(expr.constant)], depth);
        if (has_nested && !vary_by(value)) {
            report_at(problems_, source, 0,
                      "this can show a cell with placeholders, so it cannot share a text with another row's cells; use "
                      "two elements");
        } else if (variant_ && has_nested && has_braces(*variant_)) {
            return write_inner(text_named(*variant_, source, notices), depth);
        } else if (!variant_) {
            for (const Value name : use.names) {
                if (has_braces(name)) element_.variants[name];
            }
        }
        std::erase_if(use.names, is_nested);
        keep(source, {value, true}, std::move(use));
    }

    // Appends a placeholder whose expression has been compiled.
    void write_value(const Node& source, const Checker::TypedExpr& value, std::optional<RowRef> row, int depth,
                     std::span<const Located> notices = {}) {
        if (value.type != Type::number && value.type != Type::name && value.type != Type::nothing) {
            report_at(problems_, source, 0,
                      developer_text(
                          "this is {}, but a text can show only a number or a name; use two elements with \"when\"",
                          describe(value.type)));
        }
        const Dialogue& dialogue = scope_.game.dialogue;
        if (const Expr read = scope_.game.expressions[value.id]; read.op == ExprOp::variable) {
            const std::size_t slot = dialogue.text_slot_of(static_cast<VariableId>(read.constant));
            if (slot < dialogue.texts.size()) return write_dialogue(source, value.id, dialogue.texts[slot], depth);
        }
        if (value.type != Type::name) return keep(source, {value.id});
        if (const Expr expr = scope_.game.expressions[value.id]; expr.op == ExprOp::constant) {
            if (const std::optional<InnerText> cell = cell_with(expr.constant, row ? row->name : no_name))
                return write_inner(*cell, depth);
        }
        PlaceholderUse use = possible_names(value.id, scope_.symbols, scope_.game);
        // The checker knows the names that a built-in word, such as `state`, can give.
        if (use.is_open && use.variables.empty() && value.choices != nullptr) {
            use.is_open = scope_.game.expressions[value.id].op == ExprOp::choose;
            for (const std::string& name : value.choices->names.all()) use.names.push_back(scope_.symbols.name(name));
        }
        if (charge_repeat(use.names.size(), use_.place, scope_.symbols, problems_))
            write_name(source, value.id, std::move(use), depth, notices);
    }

private:
    const std::string& text_of(Value name) const { return scope_.symbols.names.all()[static_cast<std::size_t>(name)]; }
    bool has_braces(Value name) const { return text_of(name).find_first_of("{}") != std::string::npos; }

    void keep(const Node& source, const PlaceholderExpr& expr, PlaceholderUse use = {}) {
        use_.source += "{" + source.text + "}";
        use_.placeholders.push_back(std::move(use));
        use_.pieces.emplace_back();
        placeholders_.push_back(expr);
    }

    Context context_for(std::optional<RowRef> row) const {
        return {.message = context_.message, .is_read_only = true, .is_notice = element_.is_notice, .row = row};
    }

    // Returns the cell that has this text. If several have, that of the row named `row` is preferred.
    std::optional<InnerText> cell_with(Value text, Value row) const {
        const auto [first, end] = scope_.game.interface.text_cells.equal_range(text);
        if (first == end) return std::nullopt;
        const auto own = std::find_if(first, end, [&](const auto& entry) { return entry.second.row == row; });
        const TextCell& cell = (own != end ? own : first)->second;
        return InnerText{*cell.source, RowRef{cell.table, cell.row}, cell.source};
    }

    void write_inner(const InnerText& inner, int depth) {
        if (depth == max_cell_depth) {
            add_error(problems_, line_of(inner.source),
                      "this text shows itself, or texts that nest more than {} deep; take a placeholder out", depth);
        } else if (charge_repeat(inner.source.text.size(), use_.place, scope_.symbols, problems_)) {
            if (inner.cell != nullptr) use_.cells.push_back(inner.cell);
            if (inner.cell == nullptr) use_.place = inner.source.place;
            write(inner.source, inner.row, depth + 1);
        }
    }

    // Makes `key` the expression that picks the element's variant. Returns false if another one already does.
    bool vary_by(ExprId key) {
        if (element_.variant_key == no_expr && !variant_) element_.variant_key = key;
        return is_same_expression(key, element_.variant_key, scope_.game);
    }

    // The element's own wording is for a row that has no cell in the column, so it gets nothing.
    void write_cell_of_row(const Lookup& column, int depth) {
        if (!variant_) {
            for (const Lookup::Entry& entry : column.entries) element_.variants[entry.key];
            return;
        }
        const Value text = column(*variant_);
        write_inner(cell_with(text, *variant_).value_or(InnerText{{.place = use_.place, .text = text_of(text)}}),
                    depth);
    }

    // Writes a placeholder whose variable holds the key of a line or a choice. Each text is a variant.
    void write_dialogue(const Node& source, ExprId key, const std::map<Value, DialogueText>& texts, int depth) {
        if (!vary_by(key))
            return report_at(problems_, source, 0,
                             "dialogue cannot share a text with a table's cell; use two elements");
        if (!variant_) {
            for (const auto& entry : texts) element_.variants[entry.first];
        } else if (const auto found = texts.find(*variant_); found != texts.end()) {
            write_inner({*found->second.source}, depth);
        }
    }

    // Returns the cell or the notice that has this text. `user` is the placeholder that shows it.
    InnerText text_named(Value name, const Node& user, std::span<const Located> notices) {
        if (const std::optional<InnerText> cell = cell_with(name, no_name)) {
            if (scope_.game.interface.text_cells.count(name) > 1) refuse_row_in_shared_text(user, *cell);
            return *cell;
        }
        const auto is_it = [&](const Located& notice) { return notice.text == text_of(name); };
        const auto notice = std::find_if(notices.begin(), notices.end(), is_it);
        Place place = notice != notices.end() ? notice->place : user.place;
        ++place.column;  // The text starts after its quote.
        return {{.type = Node::Type::text, .place = place, .text = text_of(name)}};
    }

    // Where only a cell's text is known during play, and not its row, `it` must not be able to mean two rows.
    void refuse_row_in_shared_text(const Node& user, const InnerText& cell) {
        const Result<std::vector<Placeholder>> found = find_placeholders(cell.source.text);
        for (std::size_t i = 0; found && i < found->size(); ++i) {
            Problems ignored;
            const std::optional<Syntax> tree = parse_expression({.text = (*found)[i].source}, ignored);
            if (!tree || !mentions_it(*tree)) continue;
            add_error(
                problems_, line_of(cell.source),
                R"(another cell has this text too, so {}:{} cannot tell which row "it" is; make the texts differ)",
                user.place.file, user.place.line);
            return;
        }
    }

    static bool mentions_it(const Syntax& tree) {
        return tree.text == "it" || std::any_of(tree.children.begin(), tree.children.end(), mentions_it);
    }

    void write_placeholder(const Node& source, std::optional<RowRef> row, int depth) {
        const std::optional<Syntax> tree = parse_expression(source, problems_);
        if (!tree) return keep(source, {});
        if (is_key_hint(*tree)) {
            const std::optional<NamedControl> control = read_key_hint(*tree, source, scope_.game.controls, problems_);
            return keep(source, control ? add_key_hint({*control, element_.font, element_.is_button()}, scope_)
                                        : PlaceholderExpr());
        }
        const Checker::TypedExpr value = Checker(scope_, source, context_for(row), problems_).infer(*tree);
        write_value(source, value, row, depth);
    }

    const ElementDef& def_;
    Scope& scope_;
    Element& element_;
    Problems& problems_;
    Context context_;  // That of the rule in which the text is written, if it is in one.
    const ShapedTexts& shaped_texts_ = scope_.game.package.shaped_texts;
    // The rest describes the wording that is being compiled.
    std::optional<Value> variant_;  // Its key in Element::variants, unless it is the element's own.
    TextUse use_;
    std::vector<PlaceholderExpr> placeholders_;
};

void drop_duplicates(std::vector<Value>& names) {
    compact_sort(names.begin(), names.end());
    names.erase(std::unique(names.begin(), names.end()), names.end());
}

}  // namespace

PlaceholderUse possible_names(ExprId id, Symbols& symbols, const Game& game) {
    PlaceholderUse use;
    add_possible_names(id, symbols, game, use);
    drop_duplicates(use.names);
    return use;
}

bool charge_repeat(std::size_t bytes, const Place& place, Symbols& symbols, Problems& problems) {
    // The limit counts words. A word takes about four bytes, and even an empty text has a cost.
    constexpr std::int64_t bytes_per_word = 4, least_words = 8;
    if (symbols.expansion_left < 0) return false;
    symbols.expansion_left -= static_cast<std::int64_t>(bytes) / bytes_per_word + least_words;
    if (symbols.expansion_left >= 0) return true;
    add_error(
        problems, {place.file, place.line},
        "repeated elements, texts and named rules can expand to {} words in a game; use fewer rows or shorter rules",
        limits::expansion);
    return false;
}

void compile_element_text(const ElementDef& def, std::optional<RowRef> row, Scope& scope, Element& element,
                          Problems& problems) {
    TextCompiler compiler(def, scope, element, problems);
    compiler.compile(def.text->place, [&] { compiler.write(*def.text, row, 0); });
}

void compile_floating_text(const ElementDef& def, Context context, Scope& scope, Element& element, Problems& problems) {
    TextCompiler compiler(def, scope, element, problems, context);
    compiler.compile(def.text->place, [&] { compiler.write(*def.text, context.row, 0); });
}

void compile_floating_value(const ElementDef& def, const Checker::TypedExpr& value, std::span<const Located> quoted,
                            Context context, Scope& scope, Element& element, Problems& problems) {
    TextCompiler compiler(def, scope, element, problems, context);
    compiler.compile(def.text->place, [&] { compiler.write_value(*def.text, value, context.row, 0, quoted); });
}

void compile_notice_text(const ElementDef& def, Scope& director, Element& element, Problems& problems) {
    const std::vector<Located>& notices = director.symbols.notices;
    PlaceholderUse use;
    for (const Located& notice : notices) use.names.push_back(director.symbols.name(notice.text));
    drop_duplicates(use.names);
    const ExprId value = director.emit(ExprOp::variable, {}, static_cast<Value>(VariableId::notice_text));
    const Node source{.type = Node::Type::text, .place = def.place, .text = "notice"};
    TextCompiler compiler(def, director, element, problems);
    compiler.compile(def.place, [&] { compiler.write_name(source, value, use, 0, notices); });
}

}  // namespace bestiary::language

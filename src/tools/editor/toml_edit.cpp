#include "tools/editor/toml_edit.h"

#include <algorithm>

#include <fmt/core.h>

#include "bake/sprite/clip_patterns.h"
#include "bake/toml_string.h"
#include "bake/toml_tree.h"
#include "core/text.h"

namespace bestiary::tools::editor {
namespace {

constexpr std::size_t no_offset = std::string::npos;
constexpr std::string_view bare_key_letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";

// A `[header]`, a `key = value` or an item of a list, with its offsets in the text. The top of the file counts as a
// header with no key.
struct Statement {
    KeyPath key;
    std::size_t parent = 0;  // The index of the header, inline table or list that it is written in.
    std::size_t begin = 0;
    std::size_t value = no_offset;  // A header has none.
    std::size_t end = 0;

    bool is_header() const { return value == no_offset; }
};

std::size_t shared_parts(const KeyPath& a, const KeyPath& b) {
    return static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
}

std::size_t text_start(std::string_view text) { return text.starts_with("\xEF\xBB\xBF") ? 3 : 0; }

// Finds the statements of a text that is known to be valid TOML. The parser's tree cannot give them, because it does
// not say which parts of a key are in a header, or where a dotted key begins.
class StatementFinder {
public:
    explicit StatementFinder(std::string_view text) : text_(text), at_(text_start(text)) {}

    std::vector<Statement> find() && {
        found_.push_back({.begin = at_, .end = at_});
        for (std::size_t header = 0; skip_blanks();) {
            if (text_[at_] == '[') {
                header = found_.size();
                read_header();
            } else {
                read_entry(header, std::nullopt);
            }
        }
        return std::move(found_);
    }

private:
    // Skips comments and commas too. Returns false at the end of the text.
    bool skip_blanks() {
        while ((at_ = text_.find_first_not_of(" \t\r\n,", at_)) != no_offset && text_[at_] == '#')
            at_ = text_.find('\n', at_);
        return at_ != no_offset;
    }

    bool is_at_quote() const { return text_[at_] == '"' || text_[at_] == '\''; }

    void skip_string() {
        const char quote = text_[at_];
        const bool is_long = text_.substr(at_, 3) == std::string(3, quote);
        const std::string mark(is_long ? 3 : 1, quote);
        for (at_ += mark.size(); text_.substr(at_, mark.size()) != mark; ++at_) {
            if (text_[at_] == '\\' && quote == '"') ++at_;
        }
        // The text of a long string may itself end in quotes.
        at_ = is_long ? std::min(text_.find_first_not_of(quote, at_), text_.size()) : at_ + 1;
    }

    // Stops at the `=` or `]` after the key.
    void read_key(KeyPath& key) {
        for (;;) {
            const std::size_t begin = at_ = text_.find_first_not_of(" \t.[", at_);
            if (text_[at_] == '=' || text_[at_] == ']') return;
            if (is_at_quote()) {
                skip_string();
                Problems none;
                const std::string entry = fmt::format("{} = 0", text_.substr(begin, at_ - begin));
                key.push_back(parse_toml(entry, "", none)->children.front().key);
            } else {
                at_ = text_.find_first_of(" \t.=]", at_);
                key.emplace_back(text_.substr(begin, at_ - begin));
            }
        }
    }

    void read_header() {
        Statement header{.begin = at_};
        const bool is_list = text_[at_ + 1] == '[';
        KeyPath written;
        read_key(written);
        // A part that names a list of `[[tables]]` means the last table of that list.
        for (const std::string& part : written) {
            header.key.push_back(part);
            int tables = is_list && &part == &written.back() ? 1 : 0;
            for (const std::size_t index : list_headers_) {
                const KeyPath& other = found_[index].key;
                if (other.size() == header.key.size() + 1 && shared_parts(other, header.key) == header.key.size())
                    ++tables;
            }
            if (tables > 0) header.key.push_back(std::to_string(tables - 1));
        }
        header.end = at_ += is_list ? 2 : 1;
        if (is_list) list_headers_.push_back(found_.size());
        found_.push_back(std::move(header));
    }

    // `index` is given for an item of a list.
    void read_entry(std::size_t parent, std::optional<int> index) {
        Statement entry{found_[parent].key, parent, at_};
        if (index) {
            entry.key.push_back(std::to_string(*index));
        } else {
            read_key(entry.key);
            at_ = text_.find_first_not_of(" \t", at_ + 1);
        }
        entry.value = at_;
        const std::size_t own = found_.size();
        found_.push_back(std::move(entry));
        if (const char first = text_[at_]; first == '[' || first == '{') {
            ++at_;
            for (int item = 0; skip_blanks() && text_[at_] != ']' && text_[at_] != '}'; ++item)
                read_entry(own, first == '[' ? std::optional(item) : std::nullopt);
            ++at_;
        } else if (is_at_quote()) {
            skip_string();
        } else {
            at_ = std::min(text_.find_first_of(" \t\r\n,]}#", at_), text_.size());
        }
        found_[own].end = at_;
    }

    std::string_view text_;
    std::size_t at_;
    std::vector<Statement> found_;
    std::vector<std::size_t> list_headers_;
};

// One text with its statements. Each function returns a changed copy of the text.
class TomlText {
public:
    explicit TomlText(std::string text)
        : text_(std::move(text)),
          all_(StatementFinder(text_).find()),
          newline_(text_.find("\r\n") != no_offset ? "\r\n" : "\n") {}

    const Statement* entry_at(const KeyPath& key) const {
        const auto found = std::ranges::find(all_, key, &Statement::key);
        return found != all_.end() && !found->is_header() ? &*found : nullptr;
    }

    std::string with_value(const Statement& entry, const std::string& value) const {
        return std::string(text_).replace(entry.value, entry.end - entry.value, value);
    }

    // Turns `key = value` into `key.part = value`.
    std::string with_longer_key(const Statement& entry, const std::string& part) const {
        return inserted(text_.find_last_not_of(" \t=", entry.value - 1) + 1, "." + part);
    }

    std::string with_item(const Statement& list, const std::string& value) const {
        if (text_[list.value] != '[')
            return with_value(list, fmt::format("[{}, {}]", text_.substr(list.value, list.end - list.value), value));
        const Statement* last = closest_in(list, {});
        if (last == nullptr) return inserted(list.value + 1, value);
        if (!starts_line(*last) || line_end(last->end) >= list.end) return inserted(last->end, ", " + value);
        if (text_[text_.find_first_not_of(" \t", last->end)] == ',') return with_line_after(*last, value + ",");
        return with_line_after(*last, value).insert(last->end, ",");
    }

    std::string with_new_key(const KeyPath& key, const std::string& value) const {
        const Statement* table = &all_.front();
        for (const Statement& other : all_) {
            const bool holds_it = shared_parts(other.key, key) == other.key.size() && other.key.size() < key.size();
            if (holds_it && other.key.size() > table->key.size()) table = &other;
        }
        const std::string entry = fmt::format("{} = {}", dotted_key(key, table->key.size()), value);
        const Statement* neighbour = closest_in(*table, key);
        if (!table->is_header())
            return neighbour != nullptr ? inserted(neighbour->end, ", " + entry)
                                        : with_value(*table, "{ " + entry + " }");
        if (neighbour != nullptr || !table->key.empty())
            return with_line_after(neighbour != nullptr ? *neighbour : *table, entry);
        return all_.size() > 1 ? inserted(line_start(all_[1].begin), entry + newline_) : with_last_lines(entry);
    }

    // TOML does not let a dotted key add to a table that a longer header has already made.
    std::string with_new_header(KeyPath key, const std::string& value) const {
        const std::string last = dotted_key(key, key.size() - 1);
        key.pop_back();
        return with_last_lines(fmt::format("{0}[{1}]{0}{2} = {3}", newline_, dotted_key(key), last, value));
    }

    std::string without(const KeyPath& key) const {
        const auto goes = [&](const Statement& each) { return shared_parts(each.key, key) == key.size(); };
        std::string text = text_;
        for (auto each = all_.rbegin(); each != all_.rend(); ++each) {
            const Statement& parent = all_[each->parent];
            if (!goes(*each) || (!parent.is_header() && goes(parent))) continue;
            std::size_t begin = each->begin, end = std::min(text.find_first_not_of(" \t", each->end), text.size());
            if (text[end] == ',') {
                end = text.find_first_not_of(" \t", end + 1);
            } else if (!starts_line(*each)) {
                begin = text.find_last_not_of(" \t,", begin - 1) + 1;
                end = each->end;
            }
            // A line that is left empty goes too, but a comment stays.
            if (starts_line(*each) && (end == text.size() || text[end] == '\r' || text[end] == '\n')) {
                begin = line_start(begin);
                end = std::min(text.find('\n', end), text.size() - 1) + 1;
            }
            text.erase(begin, end - begin);
        }
        return text;
    }

private:
    // Returns the last of the entries of a table or a list that share the most parts with `key`.
    const Statement* closest_in(const Statement& parent, const KeyPath& key) const {
        const Statement* best = nullptr;
        for (const Statement& each : all_) {
            if (each.is_header() || &all_[each.parent] != &parent) continue;
            if (best == nullptr || shared_parts(each.key, key) >= shared_parts(best->key, key)) best = &each;
        }
        return best;
    }

    std::size_t line_start(std::size_t at) const { return std::max(text_.rfind('\n', at) + 1, text_start(text_)); }
    std::size_t line_end(std::size_t at) const { return std::min(text_.find_first_of("\r\n", at), text_.size()); }
    bool starts_line(const Statement& each) const {
        return text_.find_first_not_of(" \t", line_start(each.begin)) == each.begin;
    }

    std::string inserted(std::size_t at, const std::string& added) const {
        return std::string(text_).insert(at, added);
    }

    std::string with_line_after(const Statement& above, const std::string& line) const {
        const std::size_t start = line_start(above.begin);
        return inserted(line_end(above.end), newline_ + text_.substr(start, above.begin - start) + line);
    }

    std::string with_last_lines(const std::string& lines) const {
        return text_ + (text_.size() == text_start(text_) || text_.ends_with('\n') ? "" : newline_) + lines + newline_;
    }

    std::string text_;
    std::vector<Statement> all_;
    std::string newline_;
};

// Returns the entry of a table, or the item of a list, that one part of a key names.
Node* child_named(Node& parent, const std::string& part) {
    if (parent.type == Node::Type::list) {
        const std::size_t index = parse_number<std::size_t>(part).value_or(no_offset);
        return index < parent.children.size() ? &parent.children[index] : nullptr;
    }
    const auto found = std::ranges::find(parent.children, part, &Node::key);
    return found != parent.children.end() ? &*found : nullptr;
}

// Returns the key that a text stands for where the engine also takes a table, or nothing.
std::string key_of_short_form(const KeyPath& key, const Node& value) {
    if (value.type != Node::Type::text) return "";
    if (key.back() == "sprite") return has_clip_placeholder(value.text) ? "image" : "file";
    return key.size() > 1 && key[key.size() - 2] == "clips" ? "tag" : "";
}

// Returns a text that is equal for equal trees. An empty table in a table counts for nothing, because a table that only
// dotted keys make goes with the last of them.
std::string meaning_of(const Node& node) {
    if (node.type == Node::Type::text) return toml_string(node.text);
    if (node.type == Node::Type::number) return decimal_text(node.number);
    if (node.type == Node::Type::flag) return node.flag ? "true" : "false";
    const bool is_list = node.type == Node::Type::list;
    std::vector<std::string> parts;
    for (const Node& child : node.children) {
        const std::string own = meaning_of(child);
        if (is_list || own != "{}") parts.push_back((is_list ? "" : toml_string(child.key)) + own + ",");
    }
    if (!is_list) std::sort(parts.begin(), parts.end());
    std::string text = is_list ? "[" : "{";
    for (const std::string& part : parts) text += part;
    return text + (is_list ? "]" : "}");
}

}  // namespace

std::string dotted_key(const KeyPath& key, std::size_t first) {
    std::string text;
    for (std::size_t i = first; i < key.size(); ++i) {
        const bool is_bare = !key[i].empty() && key[i].find_first_not_of(bare_key_letters) == no_offset;
        text += (i > first ? "." : "") + (is_bare ? key[i] : toml_string(key[i]));
    }
    return text;
}

Result<std::string> edit_toml(std::string text, const std::string& file, const KeyEdit& edit) {
    using enum KeyEdit::Action;
    Problems problems;
    std::optional<Node> tree = parse_toml(text, file, problems);
    std::optional<Node> given = parse_toml("value = " + (edit.action == remove ? "0" : edit.value), file, problems);
    if (!tree || !given) return problems;
    const Problem refusal{{file}, fmt::format("the editor cannot change {} here; edit the text", dotted_key(edit.key))};
    if (edit.key.empty()) return refusal;

    // The edit is made twice: in the tree, which shows what the result must mean, and in the text.
    Node *parent = nullptr, *node = &*tree;
    bool is_new = false;
    KeyPath walked;
    for (const std::string& part : edit.key) {
        if (edit.action == remove && child_named(*node, part) == nullptr) return text;
        if (const std::string inner = walked.empty() ? "" : key_of_short_form(walked, *node); !inner.empty()) {
            const TomlText source(std::move(text));
            text = source.with_longer_key(*source.entry_at(walked), inner);
            *node = {.key = node->key, .children = {text_node(inner, {}, node->text)}};
        }
        parent = std::exchange(node, child_named(*node, part));
        is_new = node == nullptr;
        if (is_new && parent->type != Node::Type::table) return refusal;
        if (is_new) node = &parent->children.emplace_back(Node{.key = part});
        walked.push_back(part);
    }

    const TomlText source(std::move(text));
    const Statement* entry = source.entry_at(edit.key);
    Node value = std::move(given->children.front());
    value.key = node->key;
    std::vector<std::string> attempts;
    if (edit.action == remove) {
        parent->children.erase(parent->children.begin() + (node - parent->children.data()));
        attempts = {source.without(edit.key)};
    } else if (edit.action == append && !is_new) {
        if (node->type != Node::Type::list) *node = {.type = Node::Type::list, .key = node->key, .children = {*node}};
        node->children.push_back(std::move(value));
        if (entry != nullptr) attempts = {source.with_item(*entry, edit.value)};
    } else {
        const std::string written = edit.action == append ? "[" + edit.value + "]" : edit.value;
        *node = edit.action == append ? Node{.type = Node::Type::list, .key = value.key, .children = {value}} : value;
        if (entry != nullptr) {
            attempts = {source.with_value(*entry, written)};
        } else {
            const TomlText rest(source.without(edit.key));
            attempts = {rest.with_new_key(edit.key, written), rest.with_new_header(edit.key, written)};
        }
    }
    for (std::string& attempt : attempts) {
        const std::optional<Node> result = parse_toml(attempt, file, problems);
        if (result && meaning_of(*result) == meaning_of(*tree)) return std::move(attempt);
    }
    return refusal;
}

}  // namespace bestiary::tools::editor

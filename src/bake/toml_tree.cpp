#include "bake/toml_tree.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>
#include <toml++/toml.h>

#include "core/limits.h"
#include "core/text.h"
#include "language/problems.h"

namespace bestiary::baker {
namespace {

// Each item of a list holds a copy of the list's key, so the key is cut to this length to bound memory use.
constexpr std::size_t max_list_key_length = 64;

Number number_of(const toml::node& source, const Node& node, Problems& problems) {
    const double value =
        source.is_integer() ? static_cast<double>(source.as_integer()->get()) : source.value<double>().value_or(NAN);
    if (!(std::abs(value) <= limits::number)) {
        report(problems, node,
               source.is_number() ? fmt::format("\"{}\" must be a number no larger than 9e12", node.key)
                                  : fmt::format("\"{}\" is a date or a time; put it in quotes", node.key));
        return 0;
    }
    return Number::from_raw(source.is_integer() ? source.as_integer()->get() * Number::one
                                                : std::llround(value * Number::one));
}

// Copies the TOML library's tree into Nodes, and restores the author's order of keys.
Node to_node(const toml::node& source, std::string_view key, int depth, const std::string& file, Problems& problems) {
    const toml::source_position begin = source.source().begin;
    Node node{.key = std::string(key), .place = {file, static_cast<int>(begin.line), static_cast<int>(begin.column)}};
    if (depth > limits::nesting) {
        add_error(problems, {file, node.place.line}, "this is nested deeper than the limit of {}", limits::nesting);
    } else if (const toml::table* table = source.as_table()) {
        for (const auto& [name, child] : *table)
            node.children.push_back(to_node(child, name.str(), depth + 1, file, problems));
        std::ranges::stable_sort(node.children, {},
                                 [](const Node& n) { return std::pair(n.place.line, n.place.column); });
    } else if (const toml::array* array = source.as_array()) {
        node.type = Node::Type::list;
        for (const toml::node& child : *array)
            node.children.push_back(to_node(child, key.substr(0, max_list_key_length), depth + 1, file, problems));
    } else if (const auto* text = source.as_string()) {
        node.type = Node::Type::text;
        node.text = text->get();
        // Skip the opening quote, so that the column is that of the text itself.
        ++node.place.column;
    } else if (const auto* flag = source.as_boolean()) {
        node.type = Node::Type::flag;
        node.flag = flag->get();
    } else {
        node.type = Node::Type::number;
        node.number = number_of(source, node, problems);
    }
    return node;
}

// Returns the position of the quote that closes the string starting at `open`, or `npos`. Escaped quotes are skipped.
std::size_t closing_quote(std::string_view line, std::size_t open) {
    for (std::size_t i = open + 1; i < line.size(); ++i) {
        if (line[i] == line[open]) return i;
        if (line[i] == '\\' && line[open] == '"') ++i;
    }
    return std::string_view::npos;
}

// Checks the limits before parsing. The TOML library does not limit the depth of dotted keys, so a long one would
// overflow the stack. It also allocates hundreds of bytes for each value, so the values must be counted first.
std::optional<Problem> passed_limit(std::string_view text, const std::string& file) {
    std::int64_t values = 0;
    LineReader lines(text);
    for (std::string_view line; lines.next(line);) {
        int dots = 0;
        for (std::size_t i = 0; i < line.size() && line[i] != '#'; ++i) {
            const char c = line[i];
            if (c == '"' || c == '\'') i = std::min(closing_quote(line, i), line.size());
            if (c != ',' && c != '=' && c != '[' && c != '.') continue;
            dots = c == '.' ? dots + 1 : 0;
            if (dots > limits::nesting)
                return Problem{{file, lines.number()},
                               fmt::format("this key is nested deeper than the limit of {}", limits::nesting)};
            if (++values > limits::toml_values)
                return Problem{{file, lines.number()},
                               fmt::format("this file passes the limit of {} values", limits::toml_values)};
        }
    }
    return std::nullopt;
}

bool is_valid_string(std::string_view quoted) {
    try {
        return !toml::parse(fmt::format("text = {}", quoted)).empty();
    } catch (const toml::parse_error&) {
        return false;
    }
}

// Returns the contents of the first string on the line that a backslash makes invalid, such as the Windows path
// "art\hero.png".
std::optional<std::string> string_broken_by_backslash(std::string_view line) {
    for (std::size_t open = line.find_first_of("\"'#"); open < line.size() && line[open] != '#';) {
        const std::size_t close = closing_quote(line, open);
        const std::string_view quoted = line.substr(open, close < line.size() ? close - open + 1 : close);
        // An unterminated string is blamed on a backslash only if one has escaped its closing quote, as in "art\".
        const bool is_suspect = quoted.find(close < line.size() ? "\\" : "\\\"") != std::string_view::npos;
        if (quoted.front() == '"' && is_suspect && !is_valid_string(quoted))
            return std::string(quoted.substr(1, quoted.find('"', 1) - 1));
        open = line.find_first_of("\"'#", close < line.size() ? close + 1 : close);
    }
    return std::nullopt;
}

// Returns the first colour on the line that follows an equals sign with no quotes, where TOML takes it for a comment.
std::optional<std::string_view> unquoted_color(std::string_view line) {
    for (std::size_t at = line.find('#', 1); at < line.size(); at = line.find('#', at + 1)) {
        const std::size_t before = line.find_last_not_of(" \t", at - 1);
        const std::string_view color = line.substr(at, line.find_first_not_of("0123456789abcdefABCDEF", at + 1) - at);
        if (before < at && line[before] == '=' && (color.size() == 7 || color.size() == 9)) return color;
    }
    return std::nullopt;
}

std::string describe_syntax_error(const toml::parse_error& error, std::string_view text) {
    LineReader lines(text);
    std::string_view line;
    while (lines.number() < static_cast<int>(error.source().begin.line)) {
        if (!lines.next(line)) break;
    }
    if (error.description().find("invalid utf-8") != std::string_view::npos)
        return "this file is saved in an old encoding, such as ANSI; save it as UTF-8";
    if (line.find("= “") != std::string_view::npos)
        return R"(TOML needs straight quotes, so write " in place of “ and ”)";
    if (const auto color = unquoted_color(line); color && error.description().find("'#'") != std::string_view::npos)
        return fmt::format(R"(# begins a comment in TOML, so put the colour in quotes, as in "{}")", *color);
    std::optional<std::string> path = string_broken_by_backslash(line);
    if (!path || path->find('\\') == std::string::npos)
        return fmt::format("this is not valid TOML: {}", error.description());
    std::ranges::replace(*path, '\\', '/');
    return fmt::format(R"(a backslash between double quotes begins an escape in TOML; if this is a path, write it )"
                       R"(as "{:.200}", and otherwise write \\ for each backslash)",
                       *path);
}

}  // namespace

std::optional<Node> parse_toml(std::string_view text, const std::string& file, Problems& problems) {
    if (is_utf16(text)) return add_error(problems, {file, 1}, "{}", utf16_message);
    if (const std::optional<Problem> passed = passed_limit(text, file))
        return add_error(problems, passed->place, "{}", passed->message);
    try {
        const std::size_t problems_before = problems.size();
        Node root = to_node(toml::parse(text), "", 0, file, problems);
        return problems.size() == problems_before ? std::optional(std::move(root)) : std::nullopt;
    } catch (const toml::parse_error& error) {
        const toml::source_position at = error.source().begin;
        return add_error(problems, {file, static_cast<int>(at.line), static_cast<int>(at.column)}, "{}",
                         describe_syntax_error(error, text));
    }
}

}  // namespace bestiary::baker

#include "import/godot/resource_text.h"

#include <algorithm>
#include <cmath>

#include "core/limits.h"
#include "core/text.h"
#include "import/binary.h"
#include "import/names.h"

namespace bestiary::importers::godot {
namespace {

constexpr std::string_view blanks = " \t\r\n";

// A position in a text, which knows its line.
struct Cursor {
    std::string_view rest;
    int line = 1;

    bool at(std::string_view any) const { return !rest.empty() && any.find(rest.front()) != std::string_view::npos; }

    std::string_view take(std::size_t count) {
        const std::string_view taken = rest.substr(0, count);
        line += static_cast<int>(std::ranges::count(taken, '\n'));
        rest.remove_prefix(taken.size());
        return taken;
    }
    std::string_view take_before(std::string_view any) { return take(rest.find_first_of(any)); }

    void skip_blanks_and_comments() {
        for (take(rest.find_first_not_of(blanks)); at(";"); take(rest.find_first_not_of(blanks))) take_before("\n");
    }

    bool accept(char wanted) {
        skip_blanks_and_comments();
        return rest.starts_with(wanted) && !take(1).empty();
    }
    void expect(char wanted) {
        if (!accept(wanted)) reject_at(line, R"(this is not a valid Godot file: "{}" is missing)", wanted);
    }

    // Takes a text in quotes, and returns what is between them.
    std::string_view take_quoted() {
        std::size_t end = 1;
        while (end < rest.size() && rest[end] != '"') end += rest[end] == '\\' ? 2 : 1;
        if (end >= rest.size()) reject_at(line, "this is not a valid Godot file: a text has no closing quote");
        return take(end + 1).substr(1, end - 1);
    }

    // Takes everything up to the first of `ends` that is outside all quotes and brackets.
    Section::Field take_field(std::string_view ends) {
        skip_blanks_and_comments();
        const Cursor start = *this;
        int depth = 0;
        while (!rest.empty() && (depth > 0 || !at(ends))) {
            if (at("\"")) {
                take_quoted();
            } else if (at(";")) {
                take_before("\n");
            } else {
                depth += int{at("([{")} - int{at(")]}")};
                take(1);
                take_before(depth > 0 ? "\";()[]{}" : "\";()[]{} \t\r\n=");
            }
        }
        if (depth > 0) reject_at(start.line, "this is not a valid Godot file: a bracket is never closed");
        return {stripped(start.rest.substr(0, start.rest.size() - rest.size()), blanks), start.line};
    }
};

std::string unescaped(std::string_view text) {
    std::string plain;
    for (std::size_t i = 0; i < text.size(); ++i) plain += text[text[i] == '\\' ? ++i : i];
    return plain;
}

class ValueParser {
public:
    explicit ValueParser(Section::Field field) : in_{field.text, field.line} {}

    JsonValue value(const std::string& key, int depth = 0) {
        in_.skip_blanks_and_comments();
        check_limit(depth, limits::nesting, "levels of nesting", in_.line);
        values_.spend(1, in_.line);
        JsonValue result{.line = in_.line, .key = key};
        if (in_.at("&^@")) in_.take(1);  // These mark a text as a name or a path.
        if (in_.at("\"")) {
            result.type = JsonValue::Type::text;
            result.string = unescaped(in_.take_quoted());
        } else if (in_.accept('[')) {
            read_items(result, ']', depth);
        } else if (in_.accept('{')) {
            read_items(result, '}', depth);
        } else {
            read_word(result, depth);
        }
        return result;
    }

private:
    void read_items(JsonValue& parent, char closing, int depth) {
        parent.type = closing == '}' ? JsonValue::Type::object : JsonValue::Type::list;
        // Each item has a copy of its list's name, so a long name would multiply the file's size.
        const std::string own_key = parent.key.substr(0, 15);
        while (!in_.accept(closing)) {
            JsonValue item = value(own_key, depth + 1);
            if (in_.accept(':')) item = value(item.string, depth + 1);
            parent.children.push_back(std::move(item));
            if (!in_.accept(',')) return in_.expect(closing);
        }
    }

    std::string_view word() { return in_.take_before(" \t\r\n,:()[]{}\""); }

    // Reads a number, a constant or a constructor.
    void read_word(JsonValue& result, int depth) {
        const std::string_view name = word();
        if (name.empty()) reject_at(in_.line, "this is not a valid Godot file: a value is missing");
        // A typed collection is written as in `Array[Texture2D]([...])`.
        if ((name == "Array" || name == "Dictionary") && in_.accept('[')) {
            in_.take_before("]");
            in_.expect(']');
            in_.expect('(');
            result = value(result.key, depth + 1);
            in_.expect(')');
        } else if (in_.accept('(')) {
            result.string = name;
            name.ends_with("ByteArray") ? read_bytes(result) : read_items(result, ')', depth);
        } else if (name == "true" || name == "false") {
            result.type = JsonValue::Type::flag;
            result.value = name == "true" ? 1 : 0;
        } else if (const std::optional<double> number = parse_number<double>(name); number && std::isfinite(*number)) {
            result.type = JsonValue::Type::number;
            result.value = *number;
        }
    }

    // Bytes are a list of numbers or, since Godot 4.3, one text in base64.
    void read_bytes(JsonValue& result) {
        result.type = JsonValue::Type::text;
        in_.skip_blanks_and_comments();
        result.string = in_.at("\"") ? from_base64(in_.take_quoted()) : "";
        while (!in_.accept(')')) {
            const std::optional<std::uint8_t> byte = parse_number<std::uint8_t>(word());
            if (!byte) reject_at(in_.line, "this is not a valid Godot file: a byte must be from 0 to 255");
            result.string += static_cast<char>(*byte);
            in_.accept(',');
        }
    }

    Cursor in_;
    Budget values_{limits::json_values, "it passes the limit of {} values"};
};

}  // namespace

std::string Section::attribute(std::string_view name) const {
    const auto found = attributes.find(name);
    if (found == attributes.end()) return "";
    Cursor in{found->second.text, found->second.line};
    return in.at("\"") ? unescaped(in.take_quoted()) : std::string(in.rest);
}

std::optional<JsonValue> Section::property(std::string_view name) const {
    const auto found = properties.find(name);
    if (found == properties.end()) return std::nullopt;
    JsonValue value = ValueParser(found->second).value(std::string(name));
    return value.type == JsonValue::Type::null ? std::nullopt : std::optional(std::move(value));
}

std::vector<Section> read_sections(std::string_view text) {
    check_text(text);
    Cursor in{text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0)};
    Budget entries{limits::toml_values, "it passes the limit of {} sections and properties"};
    std::vector<Section> sections;
    const auto read_entry = [&](std::map<std::string_view, Section::Field>& into, std::string_view ends) {
        entries.spend(1, in.line);
        const std::string_view name = in.take_field("=\n").text;
        if (!in.at("=")) reject_at(in.line, R"(this is not a valid Godot file: "=" is missing)");
        in.take(1);
        into[name] = in.take_field(ends);
    };
    for (in.skip_blanks_and_comments(); !in.rest.empty(); in.skip_blanks_and_comments()) {
        if (!sections.empty() && !in.at("[")) {
            read_entry(sections.back().properties, "\n");
            continue;
        }
        entries.spend(1, in.line);
        in.expect('[');
        Section& section = sections.emplace_back(Section{.line = in.line});
        section.tag = in.take_before(" \t\r\n]");
        while (!in.accept(']')) read_entry(section.attributes, " \t\r\n]");
    }
    return sections;
}

}  // namespace bestiary::importers::godot

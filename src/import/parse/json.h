// JSON that keeps its order and its lines. Asking for what is not there is a `Refusal` that names the line.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "import/layer.h"

namespace bestiary::importers {

struct JsonValue {
    enum class Type : std::uint8_t { null, flag, number, text, list, object, words };

    Type type = Type::null;
    int line = 0;
    double value = 0;    // Of a number or a flag.
    std::string key;     // An item of a list has the list's.
    std::string string;  // Of text; or, four bytes each, of words.
    std::vector<JsonValue> children;

    // A member that is null counts as missing.
    const JsonValue* find(std::string_view name) const;
    const JsonValue& operator[](std::string_view name) const;

    bool flag() const { return as(Type::flag, "true or false").value != 0; }
    double number() const { return as(Type::number, "a number").value; }
    int whole(int min, int max) const;
    const std::string& text() const { return as(Type::text, "text").string; }
    const std::vector<JsonValue>& list() const { return as(Type::list, "a list").children; }
    std::vector<std::uint32_t> words() const;
    void add_word(std::uint32_t word);

    double number_or(std::string_view name, double otherwise) const;
    int whole_or(std::string_view name, int otherwise, int min, int max) const;
    bool flag_or(std::string_view name, bool otherwise) const;
    std::string text_or_empty(std::string_view name) const;
    const std::vector<JsonValue>& list_or_empty(std::string_view name) const;

    [[noreturn]] void fail(std::string_view expected) const;
    // Returns this value if it has the `wanted` type, and otherwise calls `fail`.
    const JsonValue& as(Type wanted, std::string_view expected) const;
};

// A list under one of `word_lists` holds whole numbers, and may hold millions: it is kept as words.
JsonValue parse_json(std::string_view text, const std::vector<std::string_view>& word_lists = {});

}  // namespace bestiary::importers

// A JSON tree for importers. It keeps the order of members and the line of each value, so that errors can name the
// line. Asking `[]` for a missing member, or asking for the wrong type, throws `ImportError`.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "import/layer.h"

namespace bestiary::importers {

struct JsonValue {
    // `words` is a list of 32-bit integers in compact form, which is used for the millions of tiles of a map.
    enum class Type : std::uint8_t { null, flag, number, text, list, object, words };

    Type type = Type::null;
    int line = 0;
    double value = 0;  // The value of a number, or 0 or 1 for a flag.
    // The member's name. An item of a list has the name of the list, which `parse_json` cuts to 15 bytes.
    std::string key;
    std::string string;  // The value of a text, or the little-endian bytes of `words`.
    std::vector<JsonValue> children;

    // Returns the member with this name, or null if it is missing or is JSON's null.
    const JsonValue* find(std::string_view name) const;
    bool has(std::string_view name) const { return find(name) != nullptr; }
    const JsonValue& operator[](std::string_view name) const;

    bool flag() const { return as(Type::flag, "true or false").value != 0; }
    double number() const { return as(Type::number, "a number").value; }
    // Returns the number rounded to an integer. It must be from `min` to `max`.
    int whole(int min, int max) const;
    const std::string& text() const { return as(Type::text, "text").string; }
    const std::vector<JsonValue>& list() const { return as(Type::list, "a list").children; }
    std::vector<std::uint32_t> words() const;
    void add_word(std::uint32_t word);

    // Each function in this group returns a member's value, or a default if the member is missing or is JSON's null.
    double number_or(std::string_view name, double otherwise) const;
    int whole_or(std::string_view name, int otherwise, int min, int max) const;
    bool flag_or(std::string_view name, bool otherwise) const;
    std::string text_or_empty(std::string_view name) const;
    const std::vector<JsonValue>& list_or_empty(std::string_view name) const;

    // Throws an `ImportError` that says that this value must be `expected`, such as "a number".
    [[noreturn]] void fail(std::string_view expected) const;
    // Returns this value if it has the `wanted` type, and otherwise calls `fail`.
    const JsonValue& as(Type wanted, std::string_view expected) const;
};

// A kind of list that can have so many objects that a tree of them would be slow to build. Each item is passed to
// `pack` as soon as it has been read, and is then dropped. `pack` checks it, and stores what is needed with
// `list.add_word`.
struct PackedJsonList {
    std::string_view key;
    void (*pack)(const JsonValue& item, JsonValue& list);
};

// Parses a JSON text. A list whose key is in `word_lists` must hold only integers. It is stored as `words`, as is each
// of `packed_lists`.
JsonValue parse_json(std::string_view text, const std::vector<std::string_view>& word_lists = {},
                     const std::vector<PackedJsonList>& packed_lists = {});

}  // namespace bestiary::importers

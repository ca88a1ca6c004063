#include "history/save/fields.h"

#include <algorithm>

#include "core/limits.h"
#include "history/save/stored_fields.h"

namespace bestiary::history {
namespace {

// Returns the size of the members among the arguments of a `stored_fields` visitor, plus that of the struct's padding.
template <typename T, typename... NamesAndMembers>
constexpr std::size_t size_accounted_for() {
    std::size_t size = ((std::is_array_v<NamesAndMembers> ? 0 : sizeof(NamesAndMembers)) + ...);
    if constexpr (requires(T value) { value.unused; }) size += sizeof(T::unused);
    return size;
}

// One field, with the fields of its members. The tree is built while the first element of a list is visited, so the
// other elements need no lookup by name.
struct FieldNode {
    std::string name;
    ByteWriter out;                // Used only for encoding.
    std::optional<ByteReader> in;  // Used only for decoding. It is empty if the save lacks the field.
    std::vector<FieldNode> members;

    // Returns the node of a struct's member. A null `key` asks for the node of a list's elements.
    FieldNode& member(std::size_t index, const char* key, const FieldMap* stored) {
        if (index == members.size()) add_member(key, stored);
        return members[index];
    }

    void add_member(const char* key, const FieldMap* stored) {
        members.push_back({key == nullptr ? name + "[]" : name.empty() ? key : name + "." + key});
        if (stored == nullptr) return;
        const auto found = stored->find(members.back().name);
        if (found != stored->end() && !found->second.bytes().empty())
            members.back().in = ByteReader{found->second.bytes()};
    }
};

void collect(FieldNode& field, FieldMap& fields) {
    if (!field.out.bytes().empty()) fields[field.name] = std::move(field.out);
    for (FieldNode& member : field.members) collect(member, fields);
}

// Walks through a struct, and either writes each value to its field or replaces it with what the field holds. One walk
// serves both, which halves the code that a web page downloads for it.
struct FieldCoder {
    const FieldMap* stored = nullptr;  // The fields to decode, or null to encode.
    std::uint64_t bytes_allowed = 0;   // How much memory the lists that are still to be decoded may take together.
    bool failed = false;

    // Takes the name of each member of one struct, and then the member.
    struct Members {
        FieldCoder& coder;
        FieldNode& field;
        std::size_t count = 0;
        const char* name = nullptr;

        void add(const char* next_name) { name = next_name; }
        template <typename T>
        void add(T& member) {
            coder.code(member, field.member(count++, name, coder.stored));
        }
    };

    template <typename T>
    void code(T& value, FieldNode& field) {
        if constexpr (std::is_same_v<T, std::string>) {
            code_text(value, field);
        } else if constexpr (!std::is_class_v<T>) {
            const std::int64_t number = code_number(static_cast<std::int64_t>(value), field);
            value = static_cast<T>(number);
            if (static_cast<std::int64_t>(value) != number) failed = true;
        } else if constexpr (requires { value.raw; }) {
            code(value.raw, field);
        } else if constexpr (requires { value.begin(); }) {
            if (stored == nullptr || field.in) code_list(value, code_length(value.size(), field), field);
        } else {
            code_struct(value, field);
        }
    }

    void code_text(std::string& text, FieldNode& field) {
        if (stored == nullptr) field.out.text(text);
        if (!field.in) return;
        text = field.in->text();
        failed = failed || field.in->failed;
    }

    std::int64_t code_number(std::int64_t number, FieldNode& field) {
        if (stored == nullptr) field.out.signed_varint(number);
        if (!field.in) return number;
        number = field.in->signed_varint();
        failed = failed || field.in->failed;
        return number;
    }

    std::uint64_t code_length(std::uint64_t length, FieldNode& field) {
        if (stored == nullptr) field.out.varint(length);
        if (!field.in) return length;
        length = field.in->varint();
        failed = failed || field.in->failed;
        return length;
    }

    // The list is a vector or an array. An array may have grown since the save was made.
    template <typename List>
    void code_list(List& list, std::uint64_t length, FieldNode& field) {
        if constexpr (requires { list.resize(0); }) {
            if (stored != nullptr && length <= bytes_allowed / sizeof list[0]) {
                list.resize(static_cast<std::size_t>(length));
                bytes_allowed -= length * sizeof list[0];
            }
        }
        if (length > list.size()) failed = true;
        FieldNode& elements = field.member(0, nullptr, stored);
        for (std::size_t i = 0; i < length && !failed; ++i) code(list[i], elements);
    }

    template <typename T>
    void code_struct(T& value, FieldNode& field) {
        Members members{*this, field};
        const auto add_all = [&](auto&... pairs) { (members.add(pairs), ...); };
        if constexpr (std::is_same_v<T, Creatures>) {
            Creatures::each_named_column([&](const char* name, auto column) { add_all(name, value.*column); });
        } else if constexpr (requires { T::fields(value, add_all); }) {
            T::fields(value, add_all);
        } else {
            stored_fields(value, [&]<typename... Pairs>(Pairs&... pairs) {
                // With 32-bit pointers, a struct that holds vectors can have padding.
                static_assert(sizeof(void*) < 8 || size_accounted_for<T, Pairs...>() == sizeof(T),
                              "name the new member in stored_fields.h");
                add_all(pairs...);
            });
        }
    }
};

}  // namespace

FieldMap encode_fields(SaveContents contents) {
    const auto drop_spare_pages = [](DistanceField& field) { field.pages.resize(field.progress.pages_used); };
    drop_spare_pages(contents.state.navigation.path_search);
    for (FlowField& field : contents.state.navigation.fields) {
        drop_spare_pages(field.near);
        drop_spare_pages(field.far);
    }
    FieldNode root;
    FieldCoder().code(contents, root);
    FieldMap fields;
    collect(root, fields);
    return fields;
}

std::optional<SaveContents> decode_fields(const FieldMap& fields) {
    // A list's length costs only a few bytes, so a small file could otherwise ask for a great deal of memory.
    constexpr std::uint64_t max_expansion = 64;
    std::uint64_t stored_bytes = 0;
    for (const auto& [name, values] : fields) stored_bytes += values.bytes().size();
    FieldCoder decoder{&fields, std::min<std::uint64_t>(max_expansion * stored_bytes, limits::binary_bytes)};
    SaveContents contents;
    FieldNode root;
    decoder.code(contents, root);

    Creatures& creatures = contents.state.creatures;
    const Slot slots = creatures.slots();
    // Two more slots belong to the hidden creatures that run the rules of the game and of the level.
    if (decoder.failed || slots > limits::creatures + 2) return std::nullopt;
    Creatures::each_column(creatures, [&](auto& column) {
        if (column.empty()) column.resize(slots);
        if (column.size() != slots) decoder.failed = true;
    });
    if (decoder.failed) return std::nullopt;
    // Spawning assumes that a free slot holds only zeros.
    for (Slot slot = 0; slot < slots; ++slot) {
        if (creatures.serial[slot] == 0) Creatures::each_column(creatures, [&](auto& column) { column[slot] = {}; });
    }
    return contents;
}

}  // namespace bestiary::history

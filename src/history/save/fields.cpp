#include "history/save/fields.h"

#include <algorithm>

#include "core/limits.h"
#include "history/save/stored_fields.h"

namespace bestiary::history {
namespace {

template <typename Visit, typename Member, typename... Rest>
void each_pair(Visit& visit, const char* name, Member& member, Rest&... rest) {
    visit(name, member);
    if constexpr (sizeof...(rest) > 0) each_pair(visit, rest...);
}

// Returns the size of the members among the arguments of a `stored_fields` visitor, plus that of the struct's padding.
template <typename T, typename... NamesAndMembers>
constexpr std::size_t size_accounted_for() {
    std::size_t size = ((std::is_array_v<NamesAndMembers> ? 0 : sizeof(NamesAndMembers)) + ...);
    if constexpr (requires(T value) { value.unused; }) size += sizeof(T::unused);
    return size;
}

// Calls `visit(name, member)` for each stored member of a struct.
template <typename T, typename Visit>
void each_field(T& value, Visit visit) {
    if constexpr (std::is_same_v<T, Creatures>) {
        Creatures::each_named_column([&](const char* name, auto column) { visit(name, value.*column); });
    } else if constexpr (requires { T::fields(value, visit); }) {
        T::fields(value, [&](auto&... pairs) { each_pair(visit, pairs...); });
    } else {
        stored_fields(value, [&]<typename... Pairs>(Pairs&... pairs) {
            // With 32-bit pointers, a struct that holds vectors can have padding.
            static_assert(sizeof(void*) < 8 || size_accounted_for<T, Pairs...>() == sizeof(T),
                          "name the new member in stored_fields.h");
            each_pair(visit, pairs...);
        });
    }
}

// One field, with the fields of its members. The tree is built while the first element of a list is visited, so the
// other elements need no lookup by name.
struct FieldNode {
    std::string name;
    ByteWriter out;                // Used only for encoding.
    std::optional<ByteReader> in;  // Used only for decoding. It is empty if the save lacks the field.
    std::vector<FieldNode> members;

    // Returns the node of a struct's member. A null `key` asks for the node of a list's elements.
    FieldNode& member(std::size_t index, const char* key, const FieldMap* stored = nullptr) {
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

template <typename T>
void encode(T& value, FieldNode& field) {
    if constexpr (std::is_same_v<T, std::string>) {
        field.out.text(value);
    } else if constexpr (!std::is_class_v<T>) {
        field.out.signed_varint(static_cast<std::int64_t>(value));
    } else if constexpr (requires { value.raw; }) {
        encode(value.raw, field);
    } else if constexpr (requires { value.begin(); }) {
        field.out.varint(value.size());
        FieldNode& elements = field.member(0, nullptr);
        for (auto& element : value) encode(element, elements);
    } else {
        std::size_t index = 0;
        each_field(value, [&](const char* name, auto& member) { encode(member, field.member(index++, name)); });
    }
}

void collect(FieldNode& field, FieldMap& fields) {
    if (!field.out.bytes().empty()) fields[field.name] = std::move(field.out);
    for (FieldNode& member : field.members) collect(member, fields);
}

struct FieldDecoder {
    const FieldMap& stored;
    std::uint64_t bytes_allowed = 0;  // How much memory the remaining lists may take together.
    bool failed = false;

    template <typename T>
    void decode(T& value, FieldNode& field) {
        if constexpr (std::is_same_v<T, std::string>) {
            if (field.in) value = field.in->text();
        } else if constexpr (!std::is_class_v<T>) {
            if (!field.in) return;
            const std::int64_t number = field.in->signed_varint();
            value = static_cast<T>(number);
            if (static_cast<std::int64_t>(value) != number) failed = true;
        } else if constexpr (requires { value.raw; }) {
            decode(value.raw, field);
        } else if constexpr (requires { value.begin(); }) {
            if (field.in) decode_list(value, field.in->varint(), field.member(0, nullptr, &stored));
        } else {
            std::size_t index = 0;
            each_field(value,
                       [&](const char* name, auto& member) { decode(member, field.member(index++, name, &stored)); });
        }
        if (field.in && field.in->failed) failed = true;
    }

    // The list is a vector or an array. An array may have grown since the save was made.
    template <typename List>
    void decode_list(List& list, std::uint64_t length, FieldNode& elements) {
        if constexpr (requires { list.resize(0); }) {
            if (length <= bytes_allowed / sizeof list[0]) list.resize(static_cast<std::size_t>(length));
            bytes_allowed -= list.size() * sizeof list[0];
        }
        if (length > list.size()) failed = true;
        for (std::size_t i = 0; i < length && !failed; ++i) decode(list[i], elements);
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
    encode(contents, root);
    FieldMap fields;
    collect(root, fields);
    return fields;
}

std::optional<SaveContents> decode_fields(const FieldMap& fields) {
    // A list's length costs only a few bytes, so a small file could otherwise ask for a great deal of memory.
    constexpr std::uint64_t max_expansion = 64;
    std::uint64_t stored_bytes = 0;
    for (const auto& [name, values] : fields) stored_bytes += values.bytes().size();
    FieldDecoder decoder{fields, std::min<std::uint64_t>(max_expansion * stored_bytes, limits::binary_bytes)};
    SaveContents contents;
    FieldNode root;
    decoder.decode(contents, root);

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

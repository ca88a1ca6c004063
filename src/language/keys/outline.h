// What a value may look like, in terms that an editor's schema can be written from.
#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "language/keys/shared_function.h"

namespace bestiary::language {

struct KeyDoc;
struct OutlineDef;

// It is worked out only when asked for. A browser never asks, so there it is left out. With none, anything goes.
struct Outline {
    Outline() = default;
#ifdef __EMSCRIPTEN__
    template <typename Describe>
    explicit Outline(const Describe&) {}
#else
    template <std::invocable Describe>
    explicit Outline(Describe function) : describe(std::move(function)) {}

    std::optional<SharedFunction<OutlineDef()>> describe;
#endif
};

struct KeyDoc {
    std::string name;
    std::string form;
    std::string meaning;
    Outline outline;
};

struct OutlineDef {
    enum class Type {
        flag,
        whole,
        number,
        text,   // One of `words`, if there are any.
        list,   // Of `parts[0]`, or a lone one of those.
        tuple,  // So many numbers as `range` says.
        table,  // With `keys`.
        named,  // A table of `parts[0]`, under any names.
        either,
        elsewhere,  // What the schema's writer knows by the name `words[0]`.
    };

    Type type = Type::flag;
    std::pair<double, double> range;
    std::vector<std::string> words;
    std::vector<Outline> parts;
    std::vector<KeyDoc> keys;
};

namespace outlines {

inline Outline of(OutlineDef::Type type, double least = 0, double most = 0) {
    return Outline([=] { return OutlineDef{type, {least, most}}; });
}

inline Outline around(OutlineDef::Type type, const Outline& part) {
    return Outline([=] { return OutlineDef{.type = type, .parts = {part}}; });
}

inline Outline either(const Outline& one, const Outline& other) {
    return Outline([=] { return OutlineDef{.type = OutlineDef::Type::either, .parts = {one, other}}; });
}

inline Outline text_or(const Outline& other) { return either(of(OutlineDef::Type::text), other); }

inline Outline elsewhere(const char* name) {
    return Outline([=] { return OutlineDef{.type = OutlineDef::Type::elsewhere, .words = {name}}; });
}

// `docs` gives its keys.
template <typename Docs>
Outline table(Docs docs) {
    return Outline([=] { return OutlineDef{.type = OutlineDef::Type::table, .keys = docs()}; });
}

}  // namespace outlines
}  // namespace bestiary::language

// An exported Linux game is the runtime's executable with a payload appended, which the system's loader ignores. The
// payload is the game's bundle, the bundle's size as a u64, and a tag.
#pragma once

#include <optional>
#include <string>

#include "core/bytes.h"
#include "model/layer.h"

namespace bestiary::model {

inline constexpr std::string_view payload_tag = "BESTGAME";

inline std::string with_payload(const std::string& program, const std::string& bundle) {
    ByteWriter tail;
    tail.fixed(bundle.size(), 8);
    tail.raw(payload_tag);
    return program + bundle + std::string(tail.bytes());
}

// Returns the bundle in the bytes of an executable, or nothing if it has no payload.
inline std::optional<std::string_view> payload_of(std::string_view file) {
    constexpr std::size_t tail = sizeof(std::uint64_t) + payload_tag.size();
    if (file.size() < tail || !file.ends_with(payload_tag)) return std::nullopt;
    const std::size_t end = file.size() - tail;
    const std::uint64_t size = core::ByteReader{file.substr(end)}.fixed(8);
    return size <= end ? std::optional(file.substr(end - size, size)) : std::nullopt;
}

}  // namespace bestiary::model

// A bundle at the end of a program's file, where no loader minds it: the bundle, its size as a u64, and a tag.
#pragma once

#include <optional>
#include <string>

#include "model/bundle/bytes.h"

namespace bestiary::model {

inline constexpr std::string_view payload_tag = "BESTGAME";

inline std::string with_payload(const std::string& program, const std::string& bundle) {
    bundle::Writer size;
    size(std::uint64_t{bundle.size()});
    return program + bundle + size.bytes + std::string(payload_tag);
}

inline std::optional<std::string_view> payload_of(std::string_view file) {
    constexpr std::size_t tail = sizeof(std::uint64_t) + payload_tag.size();
    if (file.size() < tail || !file.ends_with(payload_tag)) return std::nullopt;
    const std::size_t end = file.size() - tail;
    const auto size = bundle::Reader(file.substr(end)).get<std::uint64_t>();
    return size <= end ? std::optional(file.substr(end - size, size)) : std::nullopt;
}

}  // namespace bestiary::model

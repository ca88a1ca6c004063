// What an importer needs besides its file's bytes: the files that those name, and somewhere to put warnings.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include <bestiary/error.h>

#include "import/binary.h"

namespace bestiary::importers {

// Throws a `Refusal` if a file has more than `limit` of something. `things` names them in the plural.
inline void check_limit(std::int64_t count, std::int64_t limit, const char* things, int line = 0) {
    if (count > limit) throw Refusal("it passes the limit of " + std::to_string(limit) + ' ' + things, line);
}

struct ImportJob {
    std::string name;  // Of the file, without its folder.
    // Takes a path from the file's folder. Gives nothing if there is no such file, and refuses one that is unreadable.
    std::function<std::optional<std::string>(const std::string&)> read_relative = [](const std::string&) {
        return std::nullopt;
    };
    Problems warnings;

    // What is wrong with one region is often wrong with thousands.
    void warn(int line, std::string message) {
        constexpr std::size_t max_warnings = 10;
        if (warnings.size() < max_warnings) warnings.push_back({{"", line}, std::move(message), true});
    }
};

}  // namespace bestiary::importers

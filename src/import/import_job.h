// What an importer needs besides its file's bytes: a way to read the other files that it refers to, and a list for
// warnings.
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
    static constexpr std::size_t max_warnings = 10;

    std::string name;  // The name of the file that is being imported, without its folder.
    // Reads a file whose path is relative to the imported file's folder. It returns nothing if there is no such file,
    // and throws `Refusal` if the file cannot be read.
    std::function<std::optional<std::string>(const std::string&)> read_relative = [](const std::string&) {
        return std::nullopt;
    };
    Problems warnings;

    // Adds a warning. Only the first few are kept, because a fault in one region is often repeated in thousands.
    // `file` is given only if the fault is in another file than the one that is being imported.
    void warn(int line, std::string message, std::string file = "") {
        if (warnings.size() < max_warnings) warnings.push_back({{std::move(file), line}, std::move(message), true});
    }
};

}  // namespace bestiary::importers

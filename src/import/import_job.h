// What every importer shares: the exception for a bad file, and the `ImportJob` through which an importer reads other
// files and gives warnings.
#pragma once

#include <functional>
#include <optional>
#include <stdexcept>
#include <string>

#include <bestiary/error.h>

#include "import/layer.h"

namespace bestiary::importers {

// The exception that says why a file cannot be used. Each importer catches it and returns a `Problem`.
class ImportError : public std::runtime_error {
public:
    explicit ImportError(const std::string& why, int at_line = 0) : std::runtime_error(why), line(at_line) {}

    int line;                // The line of the error in a text file, or 0.
    std::string file;        // Set only if the error is in a different file from the one that the importer opened.
    bool is_placed = false;  // Whether a handler has set `file`, so that outer handlers leave it alone.
};

// Throws an `ImportError` if a file has more than `limit` of something. `things` names them in the plural.
inline void check_limit(std::int64_t count, std::int64_t limit, const char* things, int line = 0) {
    if (count > limit) throw ImportError("it passes the limit of " + std::to_string(limit) + ' ' + things, line);
}

struct ImportJob {
    static constexpr std::size_t max_warnings = 10;

    std::string name;  // The name of the file that is being imported, without its folder.
    // Reads a file whose path is relative to the imported file's folder. It returns nothing if there is no such file,
    // and throws `ImportError` if the file cannot be read.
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

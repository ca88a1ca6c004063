// What every importer shares: the exception for a bad file and the ways to throw it, and the `ImportJob` through which
// an importer reads other files and gives warnings.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include <bestiary/error.h>
#include <fmt/core.h>

#include "import/layer.h"

namespace bestiary::importers {

// The exception that says why a file cannot be used. The entry points, such as `import_sprite` and `import_levels`,
// catch it and return a `Problem`.
class ImportError : public std::runtime_error {
public:
    explicit ImportError(const std::string& why, int at_line = 0) : std::runtime_error(why), line(at_line) {}

    int line;                // The line of the error in a text file, or 0.
    std::string file;        // Set only if the error is in a different file from the one that the importer opened.
    bool is_placed = false;  // Whether a handler has set `file`, so that outer handlers leave it alone.
};

// Throws an `ImportError` for a line of a text file. The message is formatted as by `fmt::format`.
template <typename... Args>
[[noreturn]] void reject_at(int line, fmt::format_string<Args...> why, Args&&... args) {
    throw ImportError(fmt::format(why, std::forward<Args>(args)...), line);
}

// Throws an `ImportError` that has no line.
template <typename... Args>
[[noreturn]] void reject(fmt::format_string<Args...> why, Args&&... args) {
    reject_at(0, why, std::forward<Args>(args)...);
}

// Returns the result's value, or throws an `ImportError` whose message is `prefix` and then the result's first problem.
template <typename T>
T value_or_reject(Result<T> result, std::string_view prefix = "", int line = 0) {
    if (!result) reject_at(line, "{}{}", prefix, result.problems().front().message);
    return std::move(*result);
}

// A limit on the running total of something that a small file could demand without end.
struct Budget {
    std::int64_t limit = 0;
    const char* message = "";  // The error for passing the limit, in which `{}` stands for the limit.
    std::int64_t spent = 0;

    void spend(std::int64_t amount, int line = 0) {
        spent += amount;
        if (spent > limit) reject_at(line, fmt::runtime(message), limit);
    }
};

// Throws an `ImportError` if a file has more than `limit` of something. `things` names them in the plural.
inline void check_limit(std::int64_t count, std::int64_t limit, const char* things, int line = 0) {
    if (count > limit) reject_at(line, "it passes the limit of {} {}", limit, things);
}

struct ImportJob {
    static constexpr std::size_t max_warnings = 10;

    std::string name;  // The name of the file that is being imported, without its folder.
    // Reads a file whose path is relative to the imported file's folder. It returns nothing if there is no such file,
    // and throws `ImportError` if the file cannot be read.
    std::function<std::optional<std::string>(const std::string&)> read_relative = [](const std::string&) {
        return std::nullopt;
    };
    // Lists a folder whose path is relative to the imported file's folder, and is empty or ends in a slash. The names
    // of subfolders end in a slash too. The list is empty for a folder that is outside the game.
    std::function<std::vector<std::string>(const std::string&)> list_relative = [](const std::string&) {
        return std::vector<std::string>();
    };
    Problems warnings;

    // Adds a warning. Only the first `max_warnings` are kept, because a fault in one region of an atlas is often
    // repeated in thousands. `file` is given only if the fault is in another file than the one that is being imported.
    void warn(int line, std::string message, std::string file = "") {
        if (warnings.size() < max_warnings) warnings.push_back({{std::move(file), line}, std::move(message), true});
    }
};

}  // namespace bestiary::importers

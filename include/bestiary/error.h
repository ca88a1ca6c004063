/// How Bestiary reports bad data. Functions return errors in a `Result` and do not throw them. Only a failure of the
/// machine throws, such as `std::bad_alloc`.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace bestiary {

/// A location in a file.
struct Place {
    std::string file;
    int line = 0;    ///< Counted from 1. It is 0 for a file that has no lines, such as a picture.
    int column = 0;  ///< Counted from 1. It is 0 if the column is unknown.
};

/// An error or a warning.
struct Problem {
    Place place;
    std::string message;  ///< The cause and, where there is one, the likely fix.
    bool warning = false;
};

using Problems = std::vector<Problem>;

/// Formats a problem as one line, such as `creatures/goblin.toml:14: no state "atack"; did you mean "attack"?`
std::string to_string(const Problem& problem);
/// Formats each problem on a line of its own.
std::string to_string(const Problems& problems);
/// Writes each problem to the standard error stream.
void print(const Problems& problems);
/// Returns true if any of the problems is an error and not just a warning.
bool has_errors(const Problems& problems);
/// Prints the problems and ends the process with status 1.
[[noreturn]] void exit_with(const Problems& problems);

/// Holds either a value or the errors that prevented it. A value can come with warnings.
template <typename T>
class [[nodiscard]] Result {
public:
    Result(T value, Problems warnings = {}) : value_(std::move(value)), problems_(std::move(warnings)) {}
    Result(Problems problems) : problems_(std::move(problems)) {}
    Result(Problem problem) : problems_{std::move(problem)} {}

    explicit operator bool() const { return value_.has_value(); }
    // As with std::optional, `*` and `->` may be used only if there is a value.
    T& operator*() { return *value_; }
    const T& operator*() const { return *value_; }
    T* operator->() { return &*value_; }
    const T* operator->() const { return &*value_; }
    const Problems& problems() const { return problems_; }

    /// Prints any problems and returns the value. If there is no value, it ends the process with status 1.
    T or_exit() && {
        if (!value_) exit_with(problems_);
        print(problems_);
        return std::move(*value_);
    }

private:
    std::optional<T> value_;
    Problems problems_;
};

/// The value of a successful `Result` from a function that has nothing else to return.
struct Done {};

}  // namespace bestiary

/// How Bestiary reports bad data. Bad data never throws: only a failing machine can, as with `std::bad_alloc`.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace bestiary {

struct Place {
    std::string file;
    int line = 0;    ///< From 1; 0 where the file has no lines.
    int column = 0;  ///< From 1; 0 if unknown.
};

struct Problem {
    Place place;
    std::string message;  ///< The cause and, where there is one, the likely fix.
    bool warning = false;
};

using Problems = std::vector<Problem>;

/// One line, such as `creatures/goblin.toml:14: no state "atack"; did you mean "attack"?`
std::string to_string(const Problem& problem);
std::string to_string(const Problems& problems);  ///< A line each.
/// Writes each to the standard error stream.
void print(const Problems& problems);
/// Whether any is more than a warning.
bool has_errors(const Problems& problems);
[[noreturn]] void exit_with(const Problems& problems);

/// A value, or all the reasons why there is none. A value can come with warnings.
template <typename T>
class [[nodiscard]] Result {
public:
    Result(T value, Problems warnings = {}) : value_(std::move(value)), problems_(std::move(warnings)) {}
    Result(Problems problems) : problems_(std::move(problems)) {}
    Result(Problem problem) : problems_{std::move(problem)} {}

    explicit operator bool() const { return value_.has_value(); }
    // As with std::optional, these four need a value.
    T& operator*() { return *value_; }
    const T& operator*() const { return *value_; }
    T* operator->() { return &*value_; }
    const T* operator->() const { return &*value_; }
    const Problems& problems() const { return problems_; }

    /// For small programs: prints the problems, and ends the process with status 1 if there is no value.
    T or_exit() && {
        if (!value_) exit_with(problems_);
        print(problems_);
        return std::move(*value_);
    }

private:
    std::optional<T> value_;
    Problems problems_;
};

/// The value of a job that gives nothing back.
struct Done {};

}  // namespace bestiary

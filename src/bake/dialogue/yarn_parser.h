// Parses a file of Yarn, the dialogue language of Yarn Spinner, into nodes and statements. Expressions and commands
// stay as they are written; yarn_expressions.h translates them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <bestiary/error.h>

#include "bake/layer.h"

namespace bestiary::core::limits {
inline constexpr std::size_t dialogue_nodes = 4096;
inline constexpr int dialogue_lines = 30'000;  // In all of a game's files, not counting blank lines and comments.
inline constexpr std::size_t choices = 64;     // The options that are offered together.
}  // namespace bestiary::core::limits

namespace bestiary::baker {

struct YarnStatement {
    enum class Type : std::uint8_t {
        line,        // Also one option, or one line of a group, whose body is in `children`.
        command,     // `word` is its first word, and `rest` is what follows.
        options,     // `children` has each `->`.
        line_group,  // `children` has each `=>`.
        branches,    // An `if` or a `once`. `children` has each clause.
        clause,      // Its body is in `children`. An `else` has no condition.
    };

    Type type = Type::line;
    Place place;
    std::string word;
    std::string rest;
    std::string speaker;
    std::vector<std::string> text;  // Plain text at the even indexes, and an expression between each two.
    std::string tag;                // The NAME of `#line:NAME`.
    std::string shadow;             // The NAME of `#shadow:NAME`, which marks a copy of that line.
    std::string condition;
    bool is_once = false;
    std::vector<YarnStatement> children;
};

struct YarnNode {
    std::string title;
    Place place;
    bool counts_visits = true;  // It is false with the header `tracking: never`.
    std::vector<YarnStatement> body;
};

// Appends a file's nodes, and subtracts its lines from `lines_left`. It stops at the first error in the structure.
void parse_yarn(std::string_view text, const std::string& file, std::vector<YarnNode>& nodes, int& lines_left,
                Problems& problems);

// Returns the length of the identifier that a text starts with, which may be 0.
std::size_t identifier_length(std::string_view text);
// Returns the position of the first `mark` from `from` on that is not in double quotes, or `npos`.
std::size_t find_outside_strings(std::string_view text, std::string_view mark, std::size_t from);

}  // namespace bestiary::baker

// Helpers that all commands share, for reporting problems and for checking output files before any work is done.
#pragma once

#include <algorithm>
#include <filesystem>
#include <string>
#include <vector>

#include <bestiary/error.h>
#include <bestiary/tools/output.h>

namespace bestiary::cli {

// The exit status for a command line that is wrong in itself.
inline constexpr int wrong_usage = 2;

// Prints the result's problems, and returns the exit status.
template <typename T>
int status_of(const Result<T>& result) {
    print(result.problems());
    return result ? 0 : 1;
}

// Prints an error, and returns the exit status for it.
inline int fail(std::string file, std::string message, int status = 1) {
    print({{{std::move(file)}, std::move(message)}});
    return status;
}

#ifdef __EMSCRIPTEN__
inline constexpr bool is_npm_package = true;
#else
inline constexpr bool is_npm_package = false;
#endif

// Prints the error for a command that the npm package cannot do, and returns the exit status for it.
inline int fail_without_window() {
    return fail("",
                "this needs a window or OpenGL, and the npm package has neither; to play in a browser, use "
                "`bestiary edit GAME` or `bestiary play GAME --web`");
}

// Makes a line safe to print, and adds a newline. Names can come from an untrusted file, which must not send control
// codes to the terminal.
inline std::string printable(std::string line) { return to_string(Problem{.message = std::move(line)}) + '\n'; }

// Prints an error and returns true if an output is the same file as an input.
inline bool overwrites_input(const std::vector<std::string>& outputs, const std::vector<std::string>& inputs) {
    for (const std::string& output : outputs) {
        for (const std::string& input : inputs) {
            std::error_code ignored;
            if (!std::filesystem::is_regular_file(input, ignored) ||
                !std::filesystem::equivalent(output, input, ignored))
                continue;
            print({{{output}, "this command reads this file; write to another"}});
            return true;
        }
    }
    return false;
}

struct Output {
    std::string file;  // Empty if its option was not given.
    OutputKind kind = OutputKind::any;
};

// Prints the reason and returns true if any output cannot be written. Commands call this before their slow work, so
// that it is not wasted.
inline bool cannot_write(const std::vector<Output>& outputs) {
    return std::ranges::any_of(outputs, [](const Output& output) {
        return !output.file.empty() && status_of(check_output(output.file, output.kind)) != 0;
    });
}

}  // namespace bestiary::cli

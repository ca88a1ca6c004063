// How commands report, and what they check before they write.
#pragma once

#include <algorithm>
#include <filesystem>
#include <string>
#include <vector>

#include <bestiary/error.h>
#include <bestiary/tools/output.h>

namespace bestiary::cli {

// Prints its problems, and gives the exit status.
template <typename T>
int status_of(const Result<T>& result) {
    print(result.problems());
    return result ? 0 : 1;
}

// Names come from a stranger's file, which must not be able to drive the terminal.
inline std::string printable(std::string line) { return to_string(Problem{.message = std::move(line)}) + '\n'; }

// Says so if it does.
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

// Says why, if any of them could not be written. Commands ask before their work, so that none of it is wasted.
inline bool cannot_write(const std::vector<Output>& outputs) {
    return std::ranges::any_of(outputs, [](const Output& output) {
        return !output.file.empty() && status_of(check_output(output.file, output.kind)) != 0;
    });
}

}  // namespace bestiary::cli

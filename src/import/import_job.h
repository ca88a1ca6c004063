// What an importer needs besides its file's bytes: the files that those name, and somewhere to put warnings.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include <bestiary/error.h>

#include "import/layer.h"

namespace bestiary::importers {

struct ImportJob {
    std::string name;  // Of the file, without its folder.
    // Takes a path from the file's folder. Gives nothing if there is no such file, and refuses one that is unreadable.
    std::function<std::optional<std::string>(const std::string&)> read_beside = [](const std::string&) {
        return std::nullopt;
    };
    Problems warnings;

    // What is wrong with one region is often wrong with thousands.
    void warn(int line, std::string message) {
        constexpr std::size_t most_warnings = 10;
        if (warnings.size() < most_warnings) warnings.push_back({{"", line}, std::move(message), true});
    }
};

}  // namespace bestiary::importers

// A build tool that embeds the built-in games and the templates in the `bestiary` program.
//
// usage: bestiary-embed OUT.cpp games FOLDER...
//        bestiary-embed OUT.cpp templates FOLDER
// Writes the bundles of those games, or the files in that folder, as C++, for apps/bestiary/built_in_games.h.
#include <bestiary/bake.h>

#include <span>

#include <fmt/core.h>

#include "core/files.h"

namespace {

// A string literal compiles far faster than a list of numbers.
std::string as_literal(const std::string& bytes) {
    std::string text = "\"";
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        text += fmt::format("\\{:o}{}", static_cast<unsigned char>(bytes[i]), i % 1024 == 1023 ? "\"\n\"" : "");
    }
    return text + "\"";
}

}  // namespace

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): a failed build step may as well abort.
    using namespace bestiary;
    using namespace bestiary::core;
    if (argc < 4) return 2;
    const std::string_view what = argv[2];
    std::map<std::string, std::string> all;
    for (const std::filesystem::path folder : std::span(argv + 3, argv + argc)) {
        if (what == "games") {
            all[folder.filename().string()] = make_bundle(bake({.folder = folder}).or_exit()).or_exit();
            continue;
        }
        for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
            if (entry.is_regular_file())
                all[entry.path().lexically_relative(folder).generic_string()] = read_file(entry.path()).or_exit();
        }
    }
    std::string entries;
    for (const auto& [name, bytes] : all)
        entries += fmt::format("{{\"{}\", {{{}, {}}}}},\n", name, as_literal(bytes), bytes.size());
    write_file(argv[1],
               fmt::format("#include \"built_in_games.h\"\n"
                           "std::vector<bestiary::cli::BuiltIn> bestiary::cli::built_in_{}() {{ return {{\n{}}}; }}\n",
                           what, entries))
        .or_exit();
}

// usage: bestiary-embed OUT.cpp GAME...
// Bakes each game's folder and writes the bundles as C++, for apps/bestiary/built_in_games.h.
#include <bestiary/bake.h>

#include <fstream>

#include <fmt/core.h>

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
    if (argc < 2) return 2;
    std::string entries;
    for (int i = 2; i < argc; ++i) {
        const std::filesystem::path folder = argv[i];
        const std::string bundle = make_bundle(bake({.folder = folder}).or_exit()).or_exit();
        entries +=
            fmt::format("{{\"{}\", {{{}, {}}}}},\n", folder.filename().string(), as_literal(bundle), bundle.size());
    }
    std::ofstream out(argv[1]);
    out << "#include \"built_in_games.h\"\n"
        << "std::vector<bestiary::cli::BuiltInGame> bestiary::cli::built_in_games() { return {\n"
        << entries << "}; }\n";
    out.close();
    if (!out) exit_with({{{argv[1]}, "cannot write it"}});
}

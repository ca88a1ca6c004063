// A build tool that packs the built-in games and the templates into one file, which is linked into `bestiary`.
//
// usage: bestiary-embed OUT TEMPLATES GAME...
// OUT holds pairs of a name and its bytes: games/NAME with the bundle of each GAME folder, and templates/PATH with each
// file in the folder TEMPLATES. apps/bestiary/main.cpp reads it.
#include <bestiary/bake.h>

#include <span>

#include "core/bytes.h"
#include "core/files.h"

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): a failed build step may as well abort.
    using namespace bestiary;
    using namespace bestiary::core;
    namespace fs = std::filesystem;
    if (argc < 3) return 2;
    std::map<std::string, std::string> files;
    for (const auto& entry : fs::recursive_directory_iterator(argv[2])) {
        if (!entry.is_regular_file()) continue;
        files["templates/" + entry.path().lexically_relative(argv[2]).generic_string()] = read_file(entry).or_exit();
    }
    for (const fs::path folder : std::span(argv + 3, argv + argc))
        files["games/" + folder.filename().string()] = make_bundle(bake({.folder = folder}).or_exit()).or_exit();

    ByteWriter pack;
    for (const auto& [name, bytes] : files) {
        pack.text(name);
        pack.text(bytes);
    }
    write_file(argv[1], pack.bytes()).or_exit();
}

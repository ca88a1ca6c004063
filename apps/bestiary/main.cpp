// The entry point of the `bestiary` program. The built-in games and the templates are linked into the program as one
// file, the pack, which apps/embed writes. As C++ source, so much data would be more than some compilers accept.
#include "command_line.h"
#include "core/bytes.h"

#ifdef _WIN32
#include "core/system.h"
#else
asm(".data\n"
    "bestiary_pack_begin: .incbin \"" BESTIARY_PACK
    "\"\n"
    "bestiary_pack_end:\n"
    ".text");
extern const char pack_begin[] asm("bestiary_pack_begin"), pack_end[] asm("bestiary_pack_end");
#endif

namespace {

using namespace bestiary::cli;

// Returns the pack's files whose names start with `folder`, and names them without it.
std::map<std::string, std::string_view> packed_files(std::string_view folder) {
#ifdef _WIN32
    bestiary::core::ByteReader pack{bestiary::core::program_data()};
#else
    bestiary::core::ByteReader pack{{pack_begin, pack_end}};
#endif
    std::map<std::string, std::string_view> files;
    while (pack.left() > 0) {
        const std::string_view name = pack.text(), bytes = pack.text();
        if (name.starts_with(folder)) files.emplace(name.substr(folder.size()), bytes);
    }
    return files;
}

BuiltIns packed_built_ins() {
    const std::map<std::string, std::string_view> bundles = packed_files("games/");
    BuiltIns built_ins;
    for (const auto& [name, bytes] : bundles) built_ins.game_names.push_back(name);
    built_ins.load_game = [bundles](const std::string& name) { return bestiary::load_bundle(bundles.at(name), name); };
    built_ins.template_files = [](const std::string& name) {
        const std::map<std::string, std::string_view> files = packed_files("templates/" + name + "/");
        return FileContents(files.begin(), files.end());
    };
    return built_ins;
}

}  // namespace

int main(int argc, char** argv) { return run_command_line(Games(packed_built_ins()), argc, argv); }

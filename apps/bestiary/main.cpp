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
std::vector<BuiltIn> packed_files(std::string_view folder) {
#ifdef _WIN32
    bestiary::core::ByteReader pack{bestiary::core::program_data()};
#else
    bestiary::core::ByteReader pack{{pack_begin, pack_end}};
#endif
    std::vector<BuiltIn> files;
    while (pack.left() > 0) {
        const std::string_view name = pack.text(), bytes = pack.text();
        if (name.starts_with(folder)) files.push_back({name.substr(folder.size()), bytes});
    }
    return files;
}

}  // namespace

int main(int argc, char** argv) {
    return run_command_line(Games(packed_files("games/"), packed_files("templates/")), argc, argv);
}

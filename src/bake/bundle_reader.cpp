// Implements `open_bundle_file`.
#include "bake/bundle_files.h"
#include "core/files.h"
#include "language/compile.h"
#include "model/bundle/unpacker.h"

namespace bestiary::baker {

Result<Content> open_bundle_file(const std::filesystem::path& path, const Extensions& extensions) {
    const Result<std::string> bytes = read_file(path);
    if (!bytes) return bytes.problems();
    bundle::Unpacker unpacker;
    Result<Package> package = unpacker.open(*bytes, path.string());
    if (!package) return package.problems();
    for (std::size_t part = unpacker.first_parts(); part < unpacker.table().hashes.size(); ++part) {
        const std::filesystem::path beside = path.parent_path() / bundle::part_file_name(unpacker.table().hashes[part]);
        const Result<std::string> more = read_file(beside);
        if (!more) {
            return Problem{{path.string()},
                           "this bundle is cut short, or is from a web export and needs the file " +
                               beside.filename().string() + " beside it; copy or bake it again"};
        }
        if (!unpacker.add_part(part, *more)) return bundle::damaged_bundle(beside.string());
    }
    return compile_game(std::move(*package), extensions);
}

}  // namespace bestiary::baker

// Exports a game as a desktop program: a copy of the prebuilt runtime, with the game's bundle appended to the
// executable.
#include <cctype>

#include <bestiary/tools/export.h>
#include <fmt/format.h>

#include "core/files.h"
#include "core/text.h"
#include "model/bundle/payload.h"
#include "tools/export/export_folder.h"

namespace bestiary {

using namespace tools;

namespace {

// Makes a file name from the game's name. That can be any text, so every character that could mean something to a shell
// or a file system is dropped.
std::string program_name(const std::string& game) {
    constexpr std::size_t longest = 100;
    std::string name;
    for (std::string_view rest = game; !rest.empty() && name.size() < longest;
         rest.remove_prefix(first_character(rest).size())) {
        const auto first = static_cast<unsigned char>(rest.front());
        if (first >= 0x80 || std::isalnum(first) != 0) {
            name += lower_case(first_character(rest));
        } else if (!name.empty() && name.back() != '-') {
            name += '-';
        }
    }
    if (name.ends_with('-')) name.pop_back();
    return name.empty() || name == "lib" || name == "licences" ? "game" : name;
}

}  // namespace

Result<DesktopExport> export_desktop(const Content& content, const std::filesystem::path& runtime,
                                     const std::filesystem::path& folder, const BakeCache& cache) {
    Export output{.marker_file = "licences/README.txt"};
    std::error_code error;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(runtime, error)) {
        if (!entry.is_regular_file(error)) continue;
        Result<std::string> bytes = read_file(entry.path());
        if (!bytes) return bytes.problems();
        output.files[entry.path().lexically_relative(runtime).generic_string()] = std::move(*bytes);
    }
    const std::string extension = output.files.contains("player.exe") ? ".exe" : "";
    const auto player = output.files.extract("player" + extension);
    if (!player) return missing_runtime(runtime, "desktop");
    const Result<std::string> bundle = make_bundle(content, cache);
    if (!bundle) return bundle.problems();

    output.program = program_name(content.name()) + extension;
    output.files[output.program] = with_payload(player.mapped(), *bundle);
    output.files[output.marker_file].insert(0, fmt::format("{}.\n", export_marker));
    const std::filesystem::path program = folder / output.program;
    const Result<std::filesystem::path> zip = write_export(output, folder);
    if (!zip) return zip.problems();
    return DesktopExport{program, *zip};
}

}  // namespace bestiary

// Exports a game as one desktop program: a copy of the prebuilt runtime, with the game's bundle inside it. A Linux
// program has the bundle appended, and a Windows program has it as a resource.
#include <cctype>
#include <regex>

#include <bestiary/tools/export.h>
#include <fmt/format.h>

#include "core/files.h"
#include "core/system.h"
#include "core/text.h"
#include "model/bundle/payload.h"
#include "tools/export/export_folder.h"
#include "tools/export/windows_resources.h"

namespace bestiary {

using namespace tools;
namespace fs = std::filesystem;

namespace {

// Makes a file name from the game's name. That can be any text, so each run of ASCII characters other than letters and
// digits, which could mean something to a shell or a file system, becomes one hyphen. Hyphens at the ends are dropped.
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
    // The export has a folder named `licences`, and Windows reserves the other names for devices.
    const std::regex taken("|licences|con|prn|aux|nul|com[0-9]|lpt[0-9]");
    return std::regex_match(name, taken) ? "game" : name;
}

Result<std::string> windows_program(const Content& content, const fs::path& player, const std::string& code,
                                    std::string bundle) {
    Result<std::string> manifest = read_file(fs::path(player) += ".manifest");
    if (!manifest) return manifest.problems();
    std::optional<std::string> program =
        with_resources(code, game_resources(content, std::move(bundle), std::move(*manifest)));
    if (!program) return Problem{{player.string()}, "this runtime is damaged, or is not a 64-bit Windows program"};
    return std::move(*program);
}

}  // namespace

Result<DesktopExport> export_desktop(const Content& content, const fs::path& runtime, const fs::path& folder,
                                     const BakeCache& cache, DesktopSystem system) {
    const bool is_windows = system == DesktopSystem::windows;
    const std::string extension = is_windows ? ".exe" : "";
    const fs::path player = runtime / ("player" + extension);
    std::error_code error;
    if (!fs::exists(player, error)) {
        const char* suffix = system == this_desktop_system || !is_windows ? "desktop" : "windows";
        return missing_runtime(runtime, is_windows ? "Windows" : "Linux",
                               fmt::format("{}-{}", program_path().stem().string(), suffix));
    }
    const Result<std::string> code = read_file(player);
    if (!code) return code.problems();
    Result<std::string> bundle = make_bundle(content, cache);
    if (!bundle) return bundle.problems();
    Result<std::string> program =
        is_windows ? windows_program(content, player, *code, std::move(*bundle)) : with_payload(*code, *bundle);
    if (!program) return program.problems();

    Export output{.marker_file = "licences/README.txt", .program = program_name(content.name()) + extension};
    output.files[output.program] = std::move(*program);
    output.files[output.marker_file] = fmt::format(
        "{}.\nThe other files here are the licences of the engine, and of the libraries in it. They do not cover the "
        "game.\n",
        export_marker);
    for (const auto& entry : fs::directory_iterator(fs::path(player) += "-licences", error)) {
        Result<std::string> licence = read_file(entry.path());
        if (!licence) return licence.problems();
        output.files.try_emplace("licences/" + entry.path().filename().string(), std::move(*licence));
    }
    const Result<fs::path> zip = write_export(output, folder);
    if (!zip) return zip.problems();
    return DesktopExport{folder / output.program, *zip};
}

}  // namespace bestiary

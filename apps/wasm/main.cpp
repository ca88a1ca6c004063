// The entry point of the npm package's `bestiary`. Its built-in games and templates are the zip files of the editor's
// site, so that the package has each only once.
#include <algorithm>

#include <bestiary/tools/editor_site.h>
#include <bestiary/tools/export.h>

#include "command_line.h"

namespace {

using namespace bestiary;

cli::BuiltIns built_ins_of(const std::filesystem::path& site) {
    cli::BuiltIns built_ins;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(site / "samples", ignored)) {
        if (entry.path().extension() == ".zip") built_ins.game_names.push_back(entry.path().stem().string());
    }
    std::ranges::sort(built_ins.game_names);
    built_ins.load_game = [site](const std::string& name) -> Result<Content> {
        Result<cli::FileContents> files = read_site_zip(site, "samples/" + name + ".zip");
        if (!files) return files.problems();
        return bake({.files = std::move(*files), .cache = cli::user_cache()});
    };
    built_ins.template_files = [site](const std::string& name) {
        return read_site_zip(site, "templates/" + name + ".zip");
    };
    return built_ins;
}

}  // namespace

int main(int argc, char** argv) {
    return cli::run_command_line(cli::Games(built_ins_of(runtime_folder(Runtime::editor))), argc, argv);
}

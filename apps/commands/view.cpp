// Implements the `view` command, which previews a sprite, a creature or a level in a window, or writes the viewer as a
// web page.
#include <bestiary/tools/exhibit_file.h>
#include <bestiary/tools/export.h>
#include <bestiary/tools/viewer.h>

#include "art_commands.h"
#include "web_commands.h"

namespace bestiary::cli {
namespace {

// Returns an index into Exhibit::levels.
std::optional<int> find_shown_level(const Exhibit& exhibit, const std::string& name_or_number) {
    if (name_or_number.empty()) return 0;
    const Result<int> named = exhibit.content.level(name_or_number);
    const bool is_number = name_or_number.find_first_not_of("0123456789") == std::string::npos;
    for (std::size_t i = 0; named && i < exhibit.levels.size(); ++i) {
        if (*named == (is_number ? static_cast<int>(i) : exhibit.levels[i])) return static_cast<int>(i);
    }
    return std::nullopt;
}

}  // namespace

int view_file(const ViewArguments& arguments) {
    ExhibitFile file(arguments.file, {arguments.frame, user_cache(), arguments.extensions, arguments.allow});
    Result<Exhibit> exhibit = file.open();
    if (status_of(exhibit) != 0) return 1;
    const std::optional<int> level = find_shown_level(*exhibit, arguments.level);
    if (!level) return fail(arguments.file, "it has no such level; give a name, or a number counted from 0");
    if (!arguments.web.empty()) {
        return report_page(export_viewer(*exhibit, runtime_folder(Runtime::viewer), arguments.web, user_cache()),
                           arguments.web);
    }
    if (is_npm_package) return fail_without_window();
    const auto reload = [&]() -> std::optional<Result<Exhibit>> {
        if (!file.has_changed()) return std::nullopt;
        Result<Exhibit> again = file.open();
        print(again.problems());
        return again;
    };
    return status_of(view(std::move(*exhibit), {reload, *level, arguments.renderer}));
}

}  // namespace bestiary::cli

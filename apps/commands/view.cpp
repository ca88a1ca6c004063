// Implements the `view` command, which previews a sprite, a creature or a level in a window, or writes the viewer as a
// web page.
#include <bestiary/tools/exhibit_file.h>
#include <bestiary/tools/export.h>
#include <bestiary/tools/viewer.h>

#include "art_commands.h"
#include "web_commands.h"

namespace bestiary::cli {

int view_file(const ViewArguments& arguments) {
    ExhibitFile file(arguments.file, {arguments.frame, user_cache(), arguments.extensions, arguments.allow});
    Result<Exhibit> exhibit = file.open();
    if (status_of(exhibit) != 0) return 1;
    if (arguments.level >= std::ssize(exhibit->levels))
        return fail(arguments.file, "it has no such level; levels count from 0");
    if (!arguments.web.empty()) {
        return report_page(export_viewer(*exhibit, runtime_folder(Runtime::viewer), arguments.web, user_cache()),
                           arguments.web);
    }
    const auto reload = [&]() -> std::optional<Result<Exhibit>> {
        if (!file.has_changed()) return std::nullopt;
        Result<Exhibit> again = file.open();
        print(again.problems());
        return again;
    };
    return status_of(view(std::move(*exhibit), {reload, arguments.level, arguments.renderer}));
}

}  // namespace bestiary::cli

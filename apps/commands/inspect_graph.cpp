// Implements `inspect --graph`, which prints a creature's state machine as a diagram.
#include <bestiary/tools/exhibit_file.h>
#include <bestiary/tools/workbench.h>

#include "art_commands.h"
#include "games.h"

namespace bestiary::cli {

int inspect_graph(const InspectArguments& options) {
    const std::filesystem::path file = options.file;
    const Result<Exhibit> exhibit = ExhibitFile(file, {.cache = user_cache()}).open();
    if (status_of(exhibit) != 0) return 1;
    const bool has_states =
        file.filename() == "game.toml" ||
        (exhibit->creature != KindId::none && (file.extension() == ".toml" || file.extension() == ".TOML"));
    if (!has_states) return fail(options.file, "--graph takes a creature's TOML file, or game.toml");
    const DiagramFormat format = options.graph == "dot" ? DiagramFormat::dot : DiagramFormat::mermaid;
    std::fputs(brain_diagram(exhibit->content, exhibit->creature, format).c_str(), stdout);
    return 0;
}

}  // namespace bestiary::cli

#include "tools/viewer/web/viewer_page.h"

#include <algorithm>
#include <numeric>

#include "core/text.h"
#include "host/web/page_loop.h"
#include "platform/web/bridge.h"
#include "tools/viewer/viewer.h"

namespace bestiary::tools {
namespace {

Problems show_exhibit(const OpenedPage& page) {
    const Content& content = page.content;
    const std::optional<std::string> name = from_page(page_parameter("creature"));
    const Result<KindId> creature = name ? content.kind(*name) : KindId::none;
    if (!creature) return creature.problems();
    std::vector<int> levels(static_cast<std::size_t>(content.level_count()));
    std::iota(levels.begin(), levels.end(), 0);

    const int level = parse_number<int>(from_page(page_parameter("level")).value_or("")).value_or(0);
    Viewer viewer({"", content, *creature, levels}, std::clamp(level, 0, content.level_count() - 1));
    viewer.can_close = false;
    page_set_touch_move(static_cast<int>(TouchMove::none));
    // The page puts its first button on the right.
    for (std::size_t i = viewer_buttons.size(); i-- > 0;)
        page_add_touch_button(static_cast<int>(i), viewer_buttons[i].label);
    page_set_screen(true, false);
    run_frames([&](bool save_only) {
        // A request to close is ignored, because a page cannot close itself.
        while (const std::optional<WindowEvent> event = page.window.poll()) viewer.handle(*event);
        if (save_only) return true;
        const Result<Done> shown = viewer.show(page.window, page.display);
        if (!shown) page_end(to_string(shown.problems()).c_str(), true);
        return static_cast<bool>(shown);
    });
}

}  // namespace

int run_viewer() { return run_page({}, show_exhibit); }

}  // namespace bestiary::tools

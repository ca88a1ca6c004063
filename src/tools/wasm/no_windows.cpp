// The tools in WebAssembly leave out the workbench and the viewer, because they have no window to show them in.
#include <bestiary/tools/viewer.h>
#include <bestiary/tools/workbench.h>

#include "platform/window.h"

namespace bestiary {
namespace {

Problems why_no_window() { return platform::open_pixel_window({}, {}).problems(); }

}  // namespace

Result<Done> play_in_workbench(World& /*world*/, const WorkbenchOptions& /*options*/) { return why_no_window(); }

// NOLINTNEXTLINE(performance-unnecessary-value-param): the desktop's keeps it.
Result<Done> view(Exhibit /*exhibit*/, const ViewOptions& /*options*/) { return why_no_window(); }

}  // namespace bestiary

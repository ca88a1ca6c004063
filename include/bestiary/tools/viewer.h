/// The window of `bestiary view`, which shows a creature's animations or some levels.
#pragma once

#include <functional>
#include <optional>

#include <bestiary/play.h>
#include <bestiary/tools/exhibit.h>

namespace bestiary {

struct ViewOptions {
    /// Polls for a hot reload ten times a second. It returns nothing if the file has not changed. If it returns errors,
    /// they are shown over the last good exhibit.
    std::function<std::optional<Result<Exhibit>>()> reload;
    int level = 0;  ///< The level to show first, as an index into `Exhibit::levels`.
    RendererKind renderer = RendererKind::automatic;
};

/// Shows an exhibit in a window, and returns when the window is closed.
Result<Done> view(Exhibit exhibit, const ViewOptions& options = {});

}  // namespace bestiary

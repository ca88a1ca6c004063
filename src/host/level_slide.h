// The transition that slides one level out and the next one in. The world holds only one level, so the host keeps the
// picture of the old one. Without that picture, as after a rewind, the new level is shown at rest.
#pragma once

#include <optional>

#include <bestiary/draw.h>

#include "host/display.h"

namespace bestiary::host {

class LevelSlide {
public:
    // Call this after every tick. If a slide is about to begin, it keeps the level's picture, at this size.
    void watch(const World& world, Size size);
    // Returns where the two pictures are in this frame, if a slide is under way. It then moves the interface out of
    // `list` and into the result. `list` has been raised to `resolution` times its size.
    std::optional<Slide> arrange(const World& world, float between, int resolution, DrawList& list);
    // Returns the old level's picture while a slide may need it, and otherwise null.
    const DrawList* old_list() const { return content_ ? &kept_ : nullptr; }

private:
    DrawList kept_;
    DrawList shown_;  // `kept_`, at this frame's resolution.
    std::vector<Quad> interface_quads_;
    bool begins_ = false;  // No frame has shown `kept_` yet.
    std::optional<Content> content_;
    std::int64_t tick_ = 0;  // The tick after which `kept_` was drawn.
};

}  // namespace bestiary::host

// The interface through which a frame's draw list is rendered into the window, either by OpenGL or in software.
#pragma once

#include <bestiary/content.h>
#include <bestiary/draw_list.h>
#include "host/layer.h"
#include "model/game.h"
#include "platform/window.h"

namespace bestiary::host {

class Display {
public:
    virtual ~Display() = default;

    // Renders the list into `destination`, which is in the window's pixels, and presents it. `over` is a picture to
    // blend on top, or null. The content may differ from the last call's, as it does after a hot reload.
    virtual Result<Done> show(const Content& content, const DrawList& list, Rect destination, const Picture* over) = 0;
    // Whether pixel art stays sharp, with equally wide pixels, at a scale that is not a whole number.
    virtual bool scales_evenly() const { return false; }
};

// Whether `held` refers to the same loaded game as `content`. This compares identity, not value.
inline bool is_same(const std::optional<Content>& held, const Content& content) {
    return held && &game_of(*held) == &game_of(content);
}

}  // namespace bestiary::host

// The interface through which a frame's draw list is rendered into the window, either by OpenGL or in software.
#pragma once

#include <vector>

#include <bestiary/content.h>
#include <bestiary/draw_list.h>
#include "host/layer.h"
#include "model/game.h"
#include "platform/window.h"

namespace bestiary::host {

// Two pictures of one size that are side by side, while a new level slides in. The positions are those of their top
// left corners, in the pixels of their lists.
struct Slide {
    const DrawList& old_list;  // It is the same in every frame of a slide, so a display may keep its picture.
    Point old_at;
    Point new_at;
    const std::vector<Quad>& interface_quads;  // These stand still over both pictures. Neither list has them.
    bool begins = false;                       // In the first frame of a slide, only the old picture is in view.
};

class Display {
public:
    virtual ~Display() = default;

    // Renders the list into `destination`, which is in the window's pixels, and presents it. `over` is a picture to
    // blend on top, and `slide` makes the list the new picture of a slide. Either can be null. The content may differ
    // from the last call's, as it does after a hot reload.
    virtual Result<Done> show(const Content& content, const DrawList& list, Rect destination, const Picture* over,
                              const Slide* slide) = 0;
    // Whether pixel art stays sharp, with equally wide pixels, at a scale that is not a whole number.
    virtual bool scales_evenly() const { return false; }
};

// Whether `held` refers to the same loaded game as `content`. This compares identity, not value.
inline bool is_same(const std::optional<Content>& held, const Content& content) {
    return held && &game_of(*held) == &game_of(content);
}

}  // namespace bestiary::host

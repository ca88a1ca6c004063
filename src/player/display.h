// What turns a frame's draw list into a picture in the window.
#pragma once

#include <bestiary/content.h>
#include <bestiary/draw_list.h>
#include "platform/window.h"

namespace bestiary {

class Display {
public:
    virtual ~Display() = default;

    // `destination` is in the window's own pixels. The content may differ from the last call's. `over` may be null.
    virtual Result<Done> show(const Content& content, const DrawList& list, Rect destination, const Picture* over) = 0;
};

inline bool is_same(const std::optional<Content>& held, const Content& content) {
    return held && &held->game() == &content.game();
}

}  // namespace bestiary

// What turns a frame's draw list into a picture in the window.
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

    // `destination` is in the window's own pixels. The content may differ from the last call's. `over` may be null.
    virtual Result<Done> show(const Content& content, const DrawList& list, Rect destination, const Picture* over) = 0;
};

inline bool is_same(const std::optional<Content>& held, const Content& content) {
    return held && &game_of(*held) == &game_of(content);
}

}  // namespace bestiary::host

/// An animated sprite, in the form that every art format is imported to. Coordinates are pixels from the sprite's
/// pivot, before any mirroring.
#pragma once

#include <string>
#include <vector>

#include <bestiary/image.h>
#include <bestiary/math.h>

namespace bestiary {

/// A picture with its transparent border trimmed off, and where to draw it.
struct Cutout {
    PictureId picture = PictureId::none;  ///< It is `none` if there is nothing to draw.
    Point offset;                         ///< From the pivot to the picture's top left corner.
};

/// One frame of an animation.
struct Frame {
    Cutout body;
    Cutout shadow;                    ///< Shadows are drawn behind all bodies.
    Time duration;                    ///< It is more than 0, and at most 65,535 ms.
    std::vector<Rect> hit;            ///< The hitboxes: where an attack hits on this frame.
    std::vector<Rect> hurt;           ///< The hurtboxes: where the creature can be hit on this frame.
    std::vector<std::string> events;  ///< The animation events that are sent as the frame begins.
};

/// The frames of a clip for one facing direction.
struct Direction {
    Angle angle;
    bool mirrored = false;      ///< The frames must be flipped horizontally about the pivot.
    std::vector<Frame> frames;  ///< They are in the art file's order. There is at least one.
};

enum class PlayMode : std::uint8_t { loop, once, ping_pong };

/// A named animation, such as "walk".
struct Clip {
    std::string name;  ///< It has no direction: the tags `Run_left` and `Run_up` make one clip, `Run`.
    PlayMode mode = PlayMode::loop;
    bool reverse = false;  ///< Starts from the last frame.
    int passes = 0;        ///< A loop or ping-pong stops after this many passes over its frames. 0 means never.
    std::vector<Direction> directions;  ///< They are sorted by angle. There is at least one.
};

struct Sprite {
    std::vector<Clip> clips;  ///< There is at least one.
    Rect figure;              ///< The bounds of the idle pose, facing right. They give the default collision box.
};

}  // namespace bestiary

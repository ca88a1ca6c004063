/// Animated art, whatever file it came from. Coordinates are pixels from the pivot, before any mirroring.
#pragma once

#include <string>
#include <vector>

#include <bestiary/image.h>
#include <bestiary/math.h>

namespace bestiary {

/// A trimmed picture and its place.
struct Cutout {
    PictureId picture = PictureId::none;  ///< None where nothing is drawn.
    Point offset;                         ///< Of its top left corner.
};

struct Frame {
    Cutout body;
    Cutout shadow;  ///< Drawn under all bodies.
    Time duration;  ///< More than 0, and at most 65,535 ms.
    std::vector<Rect> hit;
    std::vector<Rect> hurt;
    std::vector<std::string> events;  ///< Sent as the frame begins.
};

/// A clip as seen from one side.
struct Direction {
    Angle angle;
    bool mirrored = false;      ///< Its frames are to be reflected about the pivot.
    std::vector<Frame> frames;  ///< In the order drawn; never empty.
};

enum class PlayMode : std::uint8_t { loop, once, ping_pong };

struct Clip {
    std::string name;  ///< Without the direction: the tags `Run_left` and `Run_up` make the clip `Run`.
    PlayMode mode = PlayMode::loop;
    bool reverse = false;  ///< Starts from the last frame.
    int passes = 0;        ///< If not 0, a loop or ping-pong stops after crossing its frames this many times.
    std::vector<Direction> directions;  ///< By rising angle; never empty.
};

struct Sprite {
    std::vector<Clip> clips;  ///< Never empty.
    Rect figure;              ///< Bounds of the body's pixels at rest, facing right: they give the default body.
};

}  // namespace bestiary

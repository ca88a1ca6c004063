// An open field for the camera's tests, and ways to see where things are drawn.
#pragma once

#include <bestiary/draw.h>

#include "sim/systems/camera.h"
#include "support/stage.h"

namespace bestiary::test {

// Where a character of the legend stands, in tiles.
struct Mark {
    char glyph;
    int column;
    int row;
};

// A level of 60 by 40 tiles with a floor along its bottom, under a screen of 320 by 180. "@" is the red hero and "2"
// the blue second player.
inline Draft field(const std::string& game, const std::vector<Mark>& marks, const std::string& hero = "",
                   const std::string& legend = "") {
    std::vector<std::string> rows(39, std::string(60, '.'));
    rows.emplace_back(60, '#');
    for (const auto& [glyph, column, row] : marks)
        rows[static_cast<std::size_t>(row)][static_cast<std::size_t>(column)] = glyph;
    return Draft()
        .level(rows, "size = [320, 180]\n" + game, "'@' = 'hero'\n'2' = 'friend'\n" + legend)
        .creature("hero", "like = 'player'\nbody.size = [12, 12]\ntint = '#ff0000'\n" + hero)
        .creature("friend", "like = 'hero'\nplayer = 2\ntint = '#0000ff'");
}

inline DrawList frame_of(const Stage& stage, float between = 1) {
    DrawList list;
    build_draw_list(stage.world, {.between = between}, list);
    return list;
}

inline FloatPair on_screen(const DrawList& list, FloatPair in_picture) {
    return {(in_picture.x - list.zoom.corner.x) * list.zoom.factor,
            (in_picture.y - list.zoom.corner.y) * list.zoom.factor};
}

// Returns where the top left corner of the box of this colour appears.
inline FloatPair on_screen(const DrawList& list, Color tint = {255, 0, 0, 255}) {
    for (const Quad& quad : list.quads) {
        if (quad.tint == tint) return on_screen(list, quad.at);
    }
    throw std::runtime_error("the box is not drawn");
}

inline Box view_of(const Stage& stage) { return sim::visible_area(sim::simulation_of(stage.world)); }

}  // namespace bestiary::test

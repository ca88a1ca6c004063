// Draws the background of an element or a screen.
#pragma once

#include <bestiary/draw_list.h>

#include "draw/layer.h"
#include "model/game.h"

namespace bestiary::draw {

// Fills a box of the list with the panel's nine-slice art, or with its colour and rounded corners.
void draw_panel(const Game& game, const Panel& panel, Rect box, float opacity, int layer, DrawList& list);

}  // namespace bestiary::draw

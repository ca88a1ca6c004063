// Chooses what puts a finished picture on the screen.
#pragma once

#include <SDL.h>

#include "platform/sdl/owned.h"

namespace bestiary {

// The graphics card if there is one, and otherwise SDL's own software. Null if neither works.
Owned<SDL_Renderer, SDL_DestroyRenderer> create_presenter(SDL_Window* window);

}  // namespace bestiary

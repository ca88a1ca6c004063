// Lets the tests open OpenGL windows on a machine with no display.
#pragma once

#include <SDL.h>

namespace bestiary::test {

// SDL's offscreen driver needs EGL, which Windows lacks. There the tests use ordinary windows.
inline void use_hidden_windows() {
#ifndef _WIN32
    SDL_setenv("SDL_VIDEODRIVER", "offscreen", 1);
#endif
}

}  // namespace bestiary::test

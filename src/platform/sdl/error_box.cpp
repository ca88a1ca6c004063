#include "platform/error_box.h"

#include <cstdio>

#include <SDL.h>

namespace bestiary::platform {

void show_fatal_error(const Problems& problems) {
    print(problems);
    if (fileno(stderr) < 0)
        SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "The game cannot run", to_string(problems).c_str(), nullptr);
}

}  // namespace bestiary::platform

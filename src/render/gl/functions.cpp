#include "render/gl/functions.h"

namespace bestiary::render::gl {

std::optional<Functions> load_functions([[maybe_unused]] const std::function<void*(const char*)>& look_up) {
    Functions functions;
#ifdef __EMSCRIPTEN__
#define BESTIARY_GL_LOAD(name) functions.name = &gl##name;
#else
#define BESTIARY_GL_LOAD(name)                                                   \
    functions.name = reinterpret_cast<decltype(&gl##name)>(look_up("gl" #name)); \
    if (functions.name == nullptr) return std::nullopt;
#endif
    BESTIARY_GL_FUNCTIONS(BESTIARY_GL_LOAD)
    return functions;
}

}  // namespace bestiary::render::gl

// Detects whether there is a real GPU. Without one, Mesa or Windows emulates OpenGL in software. That uses more memory
// than a whole game and takes three times as long as copying pixels to the window.
#pragma once

#include <string_view>

#include "platform/layer.h"

namespace bestiary::platform {

// Returns false only if there is certainly no GPU. This loads no GL library.
bool may_have_gpu();
// Whether the current GL context is emulated in software.
bool is_software_gl();
// Whether `name`, as GL_RENDERER gives it, is that of a software emulation.
bool is_software_renderer(std::string_view name);

}  // namespace bestiary::platform

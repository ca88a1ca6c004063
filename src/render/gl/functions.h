// The OpenGL functions that the renderer uses, all of which are in both OpenGL 3.3 core and OpenGL ES 3. They are
// loaded at run time, so that a program can start on a machine with no OpenGL.
#pragma once

#include <functional>
#include <optional>

#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
#else
// SDL has copies of the Khronos headers, which Windows lacks. Only their types and constants are used. They would
// include <windows.h>, with all of its macros, unless APIENTRY already names the calling convention.
#pragma push_macro("APIENTRY")
#undef APIENTRY
#define APIENTRY GLAPIENTRY
#define GL_GLEXT_PROTOTYPES
#include <SDL_opengl.h>
#pragma pop_macro("APIENTRY")
#endif

#include "render/layer.h"

namespace bestiary::render::gl {

// clang-format off
#define BESTIARY_GL_FUNCTIONS(each)                                                                                   \
    each(ActiveTexture) each(AttachShader) each(BindBuffer) each(BindFramebuffer) each(BindTexture)                   \
    each(BindVertexArray) each(BlendFunc) each(BufferData) each(Clear) each(ClearColor) each(ColorMask)               \
    each(CompileShader) each(CreateProgram) each(CreateShader) each(DeleteBuffers) each(DeleteFramebuffers)           \
    each(DeleteProgram) each(DeleteShader) each(DeleteTextures) each(DeleteVertexArrays) each(Disable)                \
    each(DrawArrays) each(DrawArraysInstanced) each(Enable) each(EnableVertexAttribArray) each(FramebufferTexture2D)  \
    each(GenBuffers) each(GenFramebuffers) each(GenTextures) each(GenVertexArrays) each(GetError) each(GetIntegerv)   \
    each(GetProgramInfoLog) each(GetProgramiv) each(GetString) each(GetUniformLocation) each(LinkProgram)             \
    each(PixelStorei) each(ReadPixels) each(ShaderSource) each(TexImage2D) each(TexImage3D) each(TexParameteri)       \
    each(TexSubImage3D) each(Uniform1i) each(Uniform2f) each(Uniform4fv) each(UseProgram) each(VertexAttribDivisor)   \
    each(VertexAttribIPointer) each(VertexAttribPointer) each(Viewport) each(CopyTexSubImage2D)
// clang-format on

struct Functions {
#define BESTIARY_GL_MEMBER(name) decltype(&gl##name) name = nullptr;  // NOLINT(bugprone-macro-parentheses)
    BESTIARY_GL_FUNCTIONS(BESTIARY_GL_MEMBER)
#undef BESTIARY_GL_MEMBER
};

// Loads each function by name with `look_up`, and returns nothing if one is missing. A browser has them all, so there
// `look_up` is not called.
std::optional<Functions> load_functions(const std::function<void*(const char*)>& look_up);

}  // namespace bestiary::render::gl

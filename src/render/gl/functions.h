// The OpenGL ES 3 functions that the renderer uses. They are loaded at run time, so that a program can start on a
// machine with no OpenGL.
#pragma once

#include <functional>
#include <optional>

#include <GLES3/gl3.h>

#include "render/layer.h"

namespace bestiary::render::gl {

// clang-format off
#define BESTIARY_GL_FUNCTIONS(each)                                                                                   \
    each(AttachShader) each(BindBuffer) each(BindFramebuffer) each(BindTexture) each(BindVertexArray) each(BlendFunc) \
    each(BufferData) each(Clear) each(ClearColor) each(CompileShader) each(CreateProgram) each(CreateShader)          \
    each(DeleteBuffers) each(DeleteFramebuffers) each(DeleteProgram) each(DeleteShader) each(DeleteTextures)          \
    each(DeleteVertexArrays) each(Disable) each(DrawArrays) each(DrawArraysInstanced) each(Enable)                    \
    each(EnableVertexAttribArray) each(FramebufferTexture2D) each(GenBuffers) each(GenFramebuffers)                   \
    each(GenTextures) each(GenVertexArrays) each(GetError) each(GetIntegerv) each(GetProgramInfoLog)                  \
    each(GetProgramiv) each(GetUniformLocation) each(LinkProgram) each(PixelStorei) each(ReadPixels)                  \
    each(ShaderSource) each(TexImage2D) each(TexParameteri) each(TexStorage3D) each(TexSubImage3D) each(Uniform2f)    \
    each(UseProgram) each(VertexAttribDivisor) each(VertexAttribIPointer) each(VertexAttribPointer) each(Viewport)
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

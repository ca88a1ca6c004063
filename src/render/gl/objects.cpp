#include "render/gl/objects.h"

#include <array>
#include <string>
#include <string_view>

namespace bestiary::render::gl {
namespace {

// Every shader is valid in both dialects of GLSL, and starts with the preamble of the one that the context takes. The
// OpenGL ES specification fixes how its version string starts. WebGL 2 counts as OpenGL ES.
const char* shader_preamble(const Functions& functions) {
    const auto* version = reinterpret_cast<const char*>(functions.GetString(GL_VERSION));
    if (version == nullptr || !std::string_view(version).starts_with("OpenGL ES")) return "#version 330 core\n";
    return R"glsl(#version 300 es
precision highp float;
precision highp int;
precision highp sampler2D;
precision mediump sampler2DArray;
)glsl";
}

}  // namespace

Objects::~Objects() {
    if (abandoned_) return;
    const auto count = [](const std::vector<GLuint>& names) { return static_cast<GLsizei>(names.size()); };
    for (const GLuint name : programs_) gl.DeleteProgram(name);
    gl.DeleteTextures(count(textures_), textures_.data());
    gl.DeleteFramebuffers(count(framebuffers_), framebuffers_.data());
    gl.DeleteBuffers(count(buffers_), buffers_.data());
    gl.DeleteVertexArrays(count(vertex_arrays_), vertex_arrays_.data());
}

Result<GLuint> Objects::program(std::initializer_list<const char*> vertex,
                                std::initializer_list<const char*> fragment) {
    const GLuint name = programs_.emplace_back(gl.CreateProgram());
    const auto attach = [&](GLenum stage, std::initializer_list<const char*> parts) {
        std::string text = shader_preamble(gl);
        for (const char* part : parts) text += part;
        const char* source = text.c_str();
        const GLuint shader = gl.CreateShader(stage);
        gl.ShaderSource(shader, 1, &source, nullptr);
        gl.CompileShader(shader);
        gl.AttachShader(name, shader);
        return shader;
    };
    const std::array shaders{attach(GL_VERTEX_SHADER, vertex), attach(GL_FRAGMENT_SHADER, fragment)};
    gl.LinkProgram(name);
    for (const GLuint shader : shaders) gl.DeleteShader(shader);
    GLint linked = 0;
    gl.GetProgramiv(name, GL_LINK_STATUS, &linked);
    if (linked != 0) return name;
    std::array<char, 512> log{};
    gl.GetProgramInfoLog(name, log.size(), nullptr, log.data());
    return Problem{{}, std::string("the graphics card refuses a shader: ") + log.data()};
}

GLuint Objects::texture(GLenum type) {
    gl.GenTextures(1, &textures_.emplace_back());
    gl.BindTexture(type, textures_.back());
    // The default filter needs mipmaps, and a texture that lacks them reads as black.
    gl.TexParameteri(type, GL_TEXTURE_MIN_FILTER, type == GL_TEXTURE_2D ? GL_LINEAR : GL_NEAREST);
    gl.TexParameteri(type, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl.TexParameteri(type, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return textures_.back();
}

InstanceBuffer Objects::instances(std::size_t stride, std::initializer_list<Attribute> attributes) {
    gl.GenBuffers(1, &buffers_.emplace_back());
    gl.BindBuffer(GL_ARRAY_BUFFER, buffers_.back());
    gl.GenVertexArrays(1, &vertex_arrays_.emplace_back());
    gl.BindVertexArray(vertex_arrays_.back());
    GLuint location = 0;
    for (const auto [type, offset] : attributes) {
        const auto* start = reinterpret_cast<const void*>(offset);  // NOLINT(performance-no-int-to-ptr): GL asks so.
        if (type == GL_UNSIGNED_BYTE || type == GL_FLOAT) {
            gl.VertexAttribPointer(location, 4, type, GL_TRUE, static_cast<GLsizei>(stride), start);
        } else {
            gl.VertexAttribIPointer(location, 4, type, static_cast<GLsizei>(stride), start);
        }
        gl.VertexAttribDivisor(location, 1);
        gl.EnableVertexAttribArray(location++);
    }
    return {buffers_.back(), vertex_arrays_.back()};
}

RenderTarget Objects::target() {
    const GLuint picture = texture();
    gl.GenFramebuffers(1, &framebuffers_.emplace_back());
    gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffers_.back());
    gl.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, picture, 0);
    return {picture, framebuffers_.back()};
}

void Objects::set_pixels(Size size, const void* pixels) const {
    gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.width, size.height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
}

void Objects::draw_into(RenderTarget& target, Size size) const {
    if (target.size != size) {
        target.size = size;
        gl.BindTexture(GL_TEXTURE_2D, target.texture);
        set_pixels(size, nullptr);
    }
    gl.BindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
    gl.Viewport(0, 0, size.width, size.height);
}

}  // namespace bestiary::render::gl

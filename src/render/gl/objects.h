// Makes the OpenGL objects of one renderer, and deletes them with it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <vector>

#include <bestiary/error.h>
#include <bestiary/math.h>

#include "render/gl/functions.h"

namespace bestiary::render::gl {

// Each of these textures stays bound to a texture unit of its own. The first unit is the active one, and has the atlas.
enum TextureUnit : std::uint8_t { layer_unit = 1, pictures_unit, details_unit, table_unit, light_unit, mipmap_unit };

// One vertex attribute of an instance, which has four components. Bytes become floats from 0 to 1.
struct Attribute {
    GLenum type;
    std::size_t offset;
};

// Packs four numbers for an attribute of the type GL_SHORT.
inline std::array<std::int16_t, 4> shorts(int a, int b, int c, int d) {
    using Short = std::int16_t;
    return {static_cast<Short>(a), static_cast<Short>(b), static_cast<Short>(c), static_cast<Short>(d)};
}

// A buffer of instances, and the vertex array that describes them.
struct InstanceBuffer {
    GLuint buffer = 0;
    GLuint attributes = 0;
};

// A texture that can be drawn into. Its first row is the picture's top one, as in an Image.
struct RenderTarget {
    GLuint texture = 0;
    GLuint framebuffer = 0;
    Size size;
};

class Objects {
public:
    explicit Objects(const Functions& functions) : gl(functions) {}
    Objects(const Objects&) = delete;
    Objects& operator=(const Objects&) = delete;
    ~Objects();

    // Call this after the context is lost. The destructor then deletes nothing, since the objects' names may belong to
    // others in a new context.
    void abandon() { abandoned_ = true; }

    // Each shader is its parts joined together, after the preamble for the context's dialect of GLSL.
    Result<GLuint> program(std::initializer_list<const char*> vertex, std::initializer_list<const char*> fragment);
    // The texture repeats its edges, and is left bound. A 2D one filters linearly.
    GLuint texture(GLenum type = GL_TEXTURE_2D);
    // The attributes get the locations 0, 1, 2 and so on. `stride` is the size of an instance in bytes.
    InstanceBuffer instances(std::size_t stride, std::initializer_list<Attribute> attributes);
    RenderTarget target();

    // Gives the bound 2D texture a size and RGBA pixels, which may be null.
    void set_pixels(Size size, const void* pixels) const;
    // Resizes the target if it has another size, and makes it the one that is drawn into.
    void draw_into(RenderTarget& target, Size size) const;

    const Functions gl;

private:
    std::vector<GLuint> programs_, textures_, buffers_, vertex_arrays_, framebuffers_;
    bool abandoned_ = false;
};

}  // namespace bestiary::render::gl

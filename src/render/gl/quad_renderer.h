// Draws quads on the graphics card, as instances. A pass is one draw call, or three if any of its quads multiplies.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "render/frame_plan.h"
#include "render/gl/atlas_texture.h"

namespace bestiary::render::gl {

// Each pass draws into the present framebuffer, whose viewport must have the size that the quads were prepared for.
class QuadRenderer {
public:
    QuadRenderer(Objects& objects, const AtlasTexture& atlas) : objects_(objects), gl_(objects.gl), atlas_(atlas) {}
    // Compiles the shaders. Call it once, before drawing.
    Result<Done> prepare();

    // Draws the quads of a frame's world, under its light.
    void draw_world(const raster::FramePlan& frame);
    // Draws the world's picture, zoomed and graded, and then the frame's interface.
    void draw_interface(const raster::FramePlan& frame, GLuint world_texture, Size size);
    // Draws quads that are not lit.
    void draw(std::span<const raster::RasterQuad> quads, Size size);

private:
    // The vertex attributes of one quad. A card spends time in every pixel on each 32 bits that it reads of them. So
    // small numbers share a word, and the shader reads the later members only if the flags ask for them.
    struct Instance {
        std::array<std::int16_t, 4> bounds;
        // u and v at the target's top left pixel, then u for each column and v for each row. They may wrap around.
        std::array<std::uint32_t, 4> axes;
        AtlasPlace place;
        std::array<std::int16_t, 4> format;  // The picture's width and height, the flags, and both `fraction_bits`.
        std::array<std::int32_t, 2> turn;    // u for each row, and v for each column.
        raster::ColorTransform shade;
        std::array<std::int16_t, 4> effects;  // The widths of the two box filters, and the ground row.
    };

    struct Program {
        GLuint name = 0;
        GLint size_uniform = 0;
    };

    void bind_layer(GLuint texture) const;
    void add(const raster::RasterQuad& quad, int flags);
    void set_vectors(GLint uniform, std::span<const float> values) const;

    Objects& objects_;
    const Functions& gl_;
    const AtlasTexture& atlas_;
    std::vector<Instance> instances_;
    int flags_used_ = 0;  // The flags of all of `instances_` together.
    InstanceBuffer buffer_;
    // Most passes need no effect. They use a shorter program, which is faster where the card is only imitated.
    Program plain_;
    Program with_effects_;
    GLint channel_uniform_ = 0;
    GLint light_uniform_ = 0;
    GLint grade_uniform_ = 0;
    GLuint light_ = 0;  // The texture that holds the light map.
};

}  // namespace bestiary::render::gl

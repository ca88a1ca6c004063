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
    // Compiles the shaders, and uploads where each picture is. Call it once, after the atlas has been uploaded.
    Result<Done> prepare();

    // Draws the quads of a frame's world, under its light. Those that the plan holds already come first.
    void draw_world(const raster::FramePlan& frame, std::span<const Quad> quads);
    // Draws the world's picture, zoomed and graded, and then the quads of the frame's interface.
    void draw_interface(const raster::FramePlan& frame, std::span<const Quad> quads, GLuint world_texture, Size size);
    // Draws quads that are not lit.
    void draw(std::span<const raster::RasterQuad> quads, Size size);

private:
    // The vertex attribute of one quad. It is all that a blit needs.
    struct Instance {
        std::array<std::int16_t, 2> corner;
        std::uint32_t index;  // A blit's picture, or another quad's details.
        Color tint;
        std::int16_t flags;
        std::int16_t ground_row;
    };

    // The vertex shader reads this and the next from textures, 16 bytes to a texel.
    struct Picture {
        AtlasPlace place;
        std::array<std::int16_t, 4>
            format;  // The width and the height. In a quad's details, the last is both `fraction_bits`.
    };

    // The rest of a quad that is not a blit.
    struct Details {
        Picture picture;
        // u and v at the target's top left pixel, then u for each column and v for each row. They may wrap around.
        std::array<std::uint32_t, 4> axes;
        std::array<std::int32_t, 2> turn;  // u for each row, and v for each column.
        raster::ColorTransform shade;
        std::array<std::int16_t, 4> bounds;
        std::array<std::int32_t, 2> box_widths;
    };

    struct Program {
        GLuint name = 0;
        GLint size_uniform = 0;
    };

    void bind_layer(GLuint texture) const;
    void begin(std::size_t most_quads, Size size);
    void add(std::span<const Quad> quads, const raster::FramePlan* world);
    void add(const raster::RasterQuad& quad, int flags);
    template <bool HasLight>
    const Quad* add_blits(const Quad* first, const Quad* last, const raster::FramePlan* world);
    void flush();
    void set_vectors(GLint uniform, std::span<const float> values) const;

    Objects& objects_;
    const Functions& gl_;
    const AtlasTexture& atlas_;
    Size size_;                        // That of the present pass's target.
    std::vector<Instance> instances_;  // It only grows. The present pass has filled the first `count_`.
    std::size_t count_ = 0;
    std::vector<Details> details_;
    int flags_used_ = 0;  // Each of `effect_flags` that any instance of the pass has.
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

#include "render/gl/quad_renderer.h"

#include <algorithm>
#include <cstddef>

#include "render/gl/quad_shaders.h"

namespace bestiary::render::gl {
namespace {

// The fragment shader repeats these flags. The plain program knows only those below `is_averaged`.
enum QuadFlag : std::uint8_t {
    is_turned = 1,
    is_slanted = 2,
    is_bilinear = 4,
    is_shaded = 8,
    is_averaged = 16,
    is_lit = 32,
    multiplies = 64,
    is_world = 128,  // The quad shows the world's picture, graded.
};

std::uint32_t wrapped(int value) { return static_cast<std::uint32_t>(value); }

std::uint32_t at_origin(const raster::Axis& axis, raster::Bounds bounds) {
    return wrapped(axis.start) - wrapped(bounds.left) * wrapped(axis.per_column) -
           wrapped(bounds.top) * wrapped(axis.per_row);
}

}  // namespace

Result<Done> QuadRenderer::prepare() {
    for (Program* program : {&plain_, &with_effects_}) {
        const char* variant = program == &plain_ ? "#define EFFECTS false\n" : "#define EFFECTS true\n";
        const Result<GLuint> name =
            objects_.program({quad_vertex_shader}, {variant, atlas_shader, quad_fragment_shader});
        if (!name) return name.problems();
        *program = {*name, gl_.GetUniformLocation(*name, "size")};
        gl_.UseProgram(*name);
        gl_.Uniform1i(gl_.GetUniformLocation(*name, "layer"), 1);
    }
    channel_uniform_ = gl_.GetUniformLocation(with_effects_.name, "channel");
    light_uniform_ = gl_.GetUniformLocation(with_effects_.name, "light_mapping");
    grade_uniform_ = gl_.GetUniformLocation(with_effects_.name, "grade");
    buffer_ = objects_.instances(sizeof(Instance), {{GL_SHORT, offsetof(Instance, bounds)},
                                                    {GL_UNSIGNED_INT, offsetof(Instance, axes)},
                                                    {GL_INT, offsetof(Instance, place)},
                                                    {GL_INT, offsetof(Instance, turn)},
                                                    {GL_SHORT, offsetof(Instance, effects)}});
    light_ = objects_.texture();
    // Some drivers complain of a bound texture that has no pixels, even if nothing reads it.
    objects_.set_pixels({1, 1}, &white);
    bind_layer(light_);
    return Done{};
}

// The shaders' `layer` is the second texture unit.
void QuadRenderer::bind_layer(GLuint texture) const {
    gl_.ActiveTexture(GL_TEXTURE1);
    gl_.BindTexture(GL_TEXTURE_2D, texture);
    gl_.ActiveTexture(GL_TEXTURE0);
}

void QuadRenderer::set_vectors(GLint uniform, std::span<const float> values) const {
    gl_.UseProgram(with_effects_.name);
    gl_.Uniform4fv(uniform, static_cast<GLsizei>(values.size() / 4), values.data());
}

void QuadRenderer::draw_world(const raster::FramePlan& frame) {
    if (frame.light) {
        const raster::Axis &u = frame.light->u, &v = frame.light->v;
        gl_.BindTexture(GL_TEXTURE_2D, light_);
        objects_.set_pixels({u.texels, v.texels}, frame.light->texels);
        const auto part = [](std::int32_t value, const raster::Axis& axis) {
            return static_cast<float>(value) / static_cast<float>(axis.end());
        };
        set_vectors(light_uniform_,
                    std::array{part(u.start, u), part(v.start, v), part(u.per_column, u), part(v.per_row, v)});
    }
    draw(frame.world(), frame.world_size);
}

void QuadRenderer::draw_interface(const raster::FramePlan& frame, GLuint world_texture, Size size) {
    const raster::ColorGrade grade = frame.grade ? *frame.grade : raster::prepare_grade({}, size);
    constexpr float one = 1 << raster::grade_bits;
    std::array<float, 20> values{};
    for (std::size_t i = 0; i < 12; ++i) values[i] = static_cast<float>(grade.matrix[i / 4][i % 4]) / one;
    const std::array rest{+grade.vignette.r, +grade.vignette.g, +grade.vignette.b,
                          +grade.vignette.a, size.width,        size.height};
    std::copy(rest.begin(), rest.end(), values.begin() + 12);
    set_vectors(grade_uniform_, values);

    bind_layer(world_texture);
    add(frame.zoom ? *frame.zoom : raster::prepare_backdrop(size, {}, 1, raster::Filter::nearest, size), is_world);
    draw(frame.interface_quads(), size);
    // A texture must not be bound while it is drawn into, as the world's will be in the next frame.
    bind_layer(light_);
}

void QuadRenderer::add(const raster::RasterQuad& quad, int flags) {
    const raster::Axis &u = quad.u, &v = quad.v;
    flags |= (u.per_row != 0 || v.per_column != 0 ? is_turned : 0) | (quad.slanted ? is_slanted : 0) |
             (quad.filter == raster::Filter::bilinear ? is_bilinear : 0) |
             (quad.shade != raster::ColorTransform{} ? is_shaded : 0) |
             (quad.filter == raster::Filter::box ? is_averaged : 0) | (quad.is_lit ? is_lit : 0) |
             (quad.multiplies ? multiplies : 0);
    flags_used_ |= flags;
    const raster::Bounds& bounds = quad.bounds;
    instances_.push_back({shorts(bounds.left, bounds.top, bounds.right, bounds.bottom),
                          {at_origin(u, bounds), at_origin(v, bounds), wrapped(u.per_column), wrapped(v.per_row)},
                          atlas_.place_of(quad.picture),
                          shorts(u.texels, v.texels, flags, u.fraction_bits | v.fraction_bits << 8),
                          {u.per_row, v.per_column},
                          quad.shade,
                          shorts(quad.u_box.width, quad.v_box.width, quad.ground_row, 0)});
}

void QuadRenderer::draw(std::span<const raster::RasterQuad> quads, Size size) {
    for (const raster::RasterQuad& quad : quads) add(quad, 0);
    if (instances_.empty()) return;
    gl_.BindBuffer(GL_ARRAY_BUFFER, buffer_.buffer);
    gl_.BufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(instances_.size() * sizeof(Instance)), instances_.data(),
                   GL_STREAM_DRAW);
    gl_.BindVertexArray(buffer_.attributes);
    const Program& program = flags_used_ >= is_averaged ? with_effects_ : plain_;
    gl_.UseProgram(program.name);
    gl_.Uniform2f(program.size_uniform, static_cast<float>(size.width), static_cast<float>(size.height));
    gl_.Enable(GL_BLEND);
    gl_.BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    const auto count = static_cast<GLsizei>(instances_.size());
    if ((flags_used_ & multiplies) == 0) {
        gl_.DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
    } else {
        // Multiplying dims each channel by a different amount, and blending has only one alpha. Changing the blend
        // function could take a draw call for each quad, so instead each channel is drawn alone, with its own alpha.
        for (int channel = 0; channel < 3; ++channel) {
            gl_.ColorMask(channel == 0, channel == 1, channel == 2, GL_FALSE);
            gl_.Uniform1i(channel_uniform_, channel);
            gl_.DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
        }
        gl_.ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    }
    instances_.clear();
    flags_used_ = 0;
}

}  // namespace bestiary::render::gl

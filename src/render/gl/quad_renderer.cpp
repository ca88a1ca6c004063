#include "render/gl/quad_renderer.h"

#include <algorithm>
#include <cstddef>
#include <cstring>

#include "render/blit.h"
#include "render/gl/quad_shaders.h"

namespace bestiary::render::gl {
namespace {

// The shaders repeat these flags.
enum QuadFlag : std::uint16_t {
    is_turned = 1,
    is_slanted = 2,
    is_bilinear = 4,
    is_shaded = 8,
    is_averaged = 16,
    is_lit = 32,
    multiplies = 64,
    is_world = 128,  // The quad shows the world's picture, graded.
    flips_x = 256,   // Only a blit has this flag or the next two.
    flips_y = 512,
    adds = 1024,
    has_details = 2048,
};

// The plain program does not know these flags.
constexpr int effect_flags = is_averaged | is_lit | multiplies | is_world;

// A list of pictures or details is cut into rows of this many texels. The vertex shader repeats the number. Every
// device supports a square texture with such sides.
constexpr std::size_t row_texels = 2048;
constexpr std::size_t texel_bytes = 16;

// Fills the texture of a unit from a list, which must not be empty, and empties the list.
template <typename Entry>
void upload_list(const Functions& functions, TextureUnit unit, std::vector<Entry>& list) {
    constexpr std::size_t texels = sizeof(Entry) / texel_bytes;
    const std::size_t across = std::min(list.size(), row_texels / texels), rows = (list.size() - 1) / across + 1;
    list.resize(across * rows);
    functions.ActiveTexture(GL_TEXTURE0 + unit);
    functions.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32I, static_cast<GLsizei>(across * texels),
                         static_cast<GLsizei>(rows), 0, GL_RGBA_INTEGER, GL_INT, list.data());
    functions.ActiveTexture(GL_TEXTURE0);
    list.clear();
}

std::uint32_t wrapped(int value) { return static_cast<std::uint32_t>(value); }

std::uint32_t word_of(Color color) {
    std::uint32_t word = 0;
    std::memcpy(&word, &color, sizeof word);
    return word;
}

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
        gl_.Uniform1i(gl_.GetUniformLocation(*name, "layer"), layer_unit);
        gl_.Uniform1i(gl_.GetUniformLocation(*name, "details"), details_unit);
        gl_.Uniform1i(gl_.GetUniformLocation(*name, "pictures"), pictures_unit);
    }
    channel_uniform_ = gl_.GetUniformLocation(with_effects_.name, "channel");
    light_uniform_ = gl_.GetUniformLocation(with_effects_.name, "light_mapping");
    grade_uniform_ = gl_.GetUniformLocation(with_effects_.name, "grade");
    buffer_ = objects_.instances(sizeof(Instance), {{GL_INT, 0}});
    for (const TextureUnit unit : {pictures_unit, details_unit}) {
        gl_.ActiveTexture(GL_TEXTURE0 + unit);
        objects_.texture();
        // A texture of integers must not be filtered, and must have pixels even if nothing reads it.
        for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
            gl_.TexParameteri(GL_TEXTURE_2D, filter, GL_NEAREST);
    }
    details_.resize(1);
    upload_list(gl_, details_unit, details_);
    std::vector<Picture> pictures(atlas_.atlas().regions.size() + 1, {{}, shorts(1, 1, 0, 0)});
    for (std::size_t index = 1; index < pictures.size(); ++index) {
        const auto id = static_cast<PictureId>(index);
        const Rect rect = atlas_.atlas().region(id).rect;
        pictures[index] = {atlas_.place_of(id), shorts(rect.width, rect.height, 0, 0)};
    }
    upload_list(gl_, pictures_unit, pictures);
    light_ = objects_.texture();
    // Some drivers complain of a bound texture that has no pixels, even if nothing reads it.
    objects_.set_pixels({1, 1}, &white);
    bind_layer(light_);
    return Done{};
}

void QuadRenderer::bind_layer(GLuint texture) const {
    gl_.ActiveTexture(GL_TEXTURE0 + layer_unit);
    gl_.BindTexture(GL_TEXTURE_2D, texture);
    gl_.ActiveTexture(GL_TEXTURE0);
}

void QuadRenderer::set_vectors(GLint uniform, std::span<const float> values) const {
    gl_.UseProgram(with_effects_.name);
    gl_.Uniform4fv(uniform, static_cast<GLsizei>(values.size() / 4), values.data());
}

void QuadRenderer::draw_world(const raster::FramePlan& frame, std::span<const Quad> quads) {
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
    begin(frame.world().size() + quads.size(), frame.world_size);
    for (const raster::RasterQuad& quad : frame.world()) add(quad, 0);
    add(quads, &frame);
    flush();
}

void QuadRenderer::draw_interface(const raster::FramePlan& frame, std::span<const Quad> quads, GLuint world_texture,
                                  Size size) {
    const raster::ColorGrade grade = frame.grade ? *frame.grade : raster::prepare_grade({}, size);
    constexpr float one = 1 << raster::grade_bits;
    std::array<float, 20> values{};
    for (std::size_t i = 0; i < 12; ++i) values[i] = static_cast<float>(grade.matrix[i / 4][i % 4]) / one;
    const std::array rest{+grade.vignette.r, +grade.vignette.g, +grade.vignette.b,
                          +grade.vignette.a, size.width,        size.height};
    std::copy(rest.begin(), rest.end(), values.begin() + 12);
    set_vectors(grade_uniform_, values);

    bind_layer(world_texture);
    begin(1 + quads.size(), size);
    add(frame.zoom ? *frame.zoom : raster::prepare_backdrop(size, {}, 1, raster::Filter::nearest, size), is_world);
    add(quads, nullptr);
    flush();
    // A texture must not be bound while it is drawn into, as the world's will be in the next frame.
    bind_layer(light_);
}

void QuadRenderer::draw(std::span<const raster::RasterQuad> quads, Size size) {
    begin(quads.size(), size);
    for (const raster::RasterQuad& quad : quads) add(quad, 0);
    flush();
}

void QuadRenderer::begin(std::size_t most_quads, Size size) {
    size_ = size;
    if (instances_.size() < most_quads) instances_.resize(most_quads);
}

// `world` is the plan whose light falls on the quads, or null for the interface.
void QuadRenderer::add(std::span<const Quad> quads, const raster::FramePlan* world) {
    const auto add_run =
        world != nullptr && world->has_light() ? &QuadRenderer::add_blits<true> : &QuadRenderer::add_blits<false>;
    const Quad* const last = quads.data() + quads.size();
    for (const Quad* quad = quads.data(); (quad = (this->*add_run)(quad, last, world)) != last; ++quad) {
        const std::optional<raster::RasterQuad> placed = world != nullptr
                                                             ? world->place_in_world(*quad, atlas_.atlas())
                                                             : raster::prepare_quad(*quad, atlas_.atlas(), size_);
        if (placed) add(*placed, 0);
    }
}

// Adds quads for as long as they are blits, and returns the first that is not. The loop calls no function, and is
// compiled with and without light, so that its variables can stay in registers.
template <bool HasLight>
const Quad* QuadRenderer::add_blits(const Quad* first, const Quad* last, const raster::FramePlan* world) {
    const std::size_t last_picture = atlas_.atlas().regions.size();
    Instance* next = instances_.data() + count_;
    for (; first != last; ++first, ++next) {
        const Quad& quad = *first;
        const auto picture = static_cast<std::uint32_t>(quad.picture);
        const std::optional<Point> corner = raster::blit_corner(quad);
        if (!corner || picture > last_picture) break;
        int flags = int{quad.flip_x} * flips_x | int{quad.flip_y} * flips_y;
        if (HasLight && world->takes_light(quad)) {
            if (!world->light) break;
            flags |= is_lit;
            flags_used_ |= is_lit;
            next->ground_row = world->ground_row_of(quad);
        }
        if (word_of(quad.tint) != word_of(white) || quad.blend != Blend::normal) [[unlikely]] {
            flags |=
                is_shaded | (quad.blend == Blend::add ? adds : 0) | (quad.blend == Blend::multiply ? multiplies : 0);
            flags_used_ |= flags;
            next->tint = quad.tint;
        }
        next->corner = {static_cast<std::int16_t>(corner->x), static_cast<std::int16_t>(corner->y)};
        next->index = picture;
        next->flags = static_cast<std::int16_t>(flags);
    }
    count_ = static_cast<std::size_t>(next - instances_.data());
    return first;
}

void QuadRenderer::add(const raster::RasterQuad& quad, int flags) {
    if (details_.size() * sizeof(Details) == row_texels * row_texels * texel_bytes) flush();
    const raster::Axis &u = quad.u, &v = quad.v;
    flags |= (u.per_row != 0 || v.per_column != 0 ? is_turned : 0) | (quad.slanted ? is_slanted : 0) |
             (quad.filter == raster::Filter::bilinear ? is_bilinear : 0) |
             (quad.shade != raster::ColorTransform{} ? is_shaded : 0) |
             (quad.filter == raster::Filter::box ? is_averaged : 0) | (quad.is_lit ? is_lit : 0) |
             (quad.multiplies ? multiplies : 0) | has_details;
    flags_used_ |= flags;
    const raster::Bounds& bounds = quad.bounds;
    instances_[count_++] = {.index = static_cast<std::uint32_t>(details_.size()),
                            .flags = static_cast<std::int16_t>(flags),
                            .ground_row = quad.ground_row};
    details_.push_back(
        {{atlas_.place_of(quad.picture), shorts(u.texels, v.texels, 0, u.fraction_bits | v.fraction_bits << 8)},
         {at_origin(u, bounds), at_origin(v, bounds), wrapped(u.per_column), wrapped(v.per_row)},
         {u.per_row, v.per_column},
         quad.shade,
         shorts(bounds.left, bounds.top, bounds.right, bounds.bottom),
         {quad.u_box.width, quad.v_box.width}});
}

void QuadRenderer::flush() {
    if (count_ == 0) return;
    if (!details_.empty()) upload_list(gl_, details_unit, details_);
    gl_.BindBuffer(GL_ARRAY_BUFFER, buffer_.buffer);
    gl_.BufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(count_ * sizeof(Instance)), instances_.data(),
                   GL_STREAM_DRAW);
    gl_.BindVertexArray(buffer_.attributes);
    const Program& program = (flags_used_ & effect_flags) != 0 ? with_effects_ : plain_;
    gl_.UseProgram(program.name);
    gl_.Uniform2f(program.size_uniform, static_cast<float>(size_.width), static_cast<float>(size_.height));
    gl_.Enable(GL_BLEND);
    gl_.BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    const auto count = static_cast<GLsizei>(count_);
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
    count_ = 0;
    flags_used_ = 0;
}

}  // namespace bestiary::render::gl

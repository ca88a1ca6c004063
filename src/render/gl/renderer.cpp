#include "render/gl/renderer.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

#include "core/limits.h"
#include "render/gl/shaders.h"
#include "render/raster_quad.h"
#include "render/soft/tile.h"

namespace bestiary::render::gl {
namespace {

// Every device supports textures of this size. The size and the flags below are repeated in the fragment shader.
constexpr int layer_size = 2048;
constexpr int solid = 1, filtered = 2, slanted = 4;

int layers_for(int side) { return (side + layer_size - 1) / layer_size; }

std::array<std::int32_t, 4> packed(const raster::Axis& axis) {
    return {axis.start, axis.per_column, axis.per_row, axis.texels << 8 | axis.fraction_bits};
}

std::array<std::int16_t, 4> shorts(int a, int b, int c, int d) {
    using Short = std::int16_t;
    return {static_cast<Short>(a), static_cast<Short>(b), static_cast<Short>(c), static_cast<Short>(d)};
}

// The OpenGL ES specification fixes how its version string starts. WebGL 2 counts as OpenGL ES.
const char* shader_preamble(const Functions& functions) {
    const auto* version = reinterpret_cast<const char*>(functions.GetString(GL_VERSION));
    return version != nullptr && std::string_view(version).starts_with("OpenGL ES") ? es_preamble : core_preamble;
}

}  // namespace

Result<std::unique_ptr<Renderer>> Renderer::create(const Functions& functions, const Atlas& atlas) {
    std::unique_ptr<Renderer> renderer(new Renderer(functions, atlas));
    Renderer& made = *renderer;
    Result<Done> done = made.link(made.quad_program_, quad_vertex_shader, quad_fragment_shader);
    if (done) done = made.link(made.present_program_, present_vertex_shader, present_fragment_shader);
    if (done) done = made.upload_atlas();
    if (!done) return done.problems();
    made.size_uniform_ = functions.GetUniformLocation(made.quad_program_, "size");
    made.sharpness_uniform_ = functions.GetUniformLocation(made.present_program_, "sharpness");
    made.describe_instances();
    made.make_target();
    functions.Disable(GL_DITHER);
    return renderer;
}

Renderer::~Renderer() {
    if (abandoned_) return;
    gl_.DeleteProgram(quad_program_);
    gl_.DeleteProgram(present_program_);
    gl_.DeleteTextures(1, &layers_);
    gl_.DeleteTextures(1, &picture_);
    gl_.DeleteTextures(1, &over_);
    gl_.DeleteFramebuffers(1, &framebuffer_);
    gl_.DeleteBuffers(1, &buffer_);
    gl_.DeleteVertexArrays(1, &attributes_);
    gl_.DeleteVertexArrays(1, &no_attributes_);
}

Result<Done> Renderer::link(GLuint& program, const char* vertex_shader, const char* fragment_shader) {
    program = gl_.CreateProgram();
    const auto attach = [&](GLenum stage, const char* text) {
        const std::array parts{shader_preamble(gl_), text};
        const GLuint shader = gl_.CreateShader(stage);
        gl_.ShaderSource(shader, parts.size(), parts.data(), nullptr);
        gl_.CompileShader(shader);
        gl_.AttachShader(program, shader);
        return shader;
    };
    const std::array shaders{attach(GL_VERTEX_SHADER, vertex_shader), attach(GL_FRAGMENT_SHADER, fragment_shader)};
    gl_.LinkProgram(program);
    for (const GLuint shader : shaders) gl_.DeleteShader(shader);
    GLint linked = 0;
    gl_.GetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked != 0) return Done{};
    std::array<char, 512> log{};
    gl_.GetProgramInfoLog(program, log.size(), nullptr, log.data());
    return Problem{{}, std::string("the graphics card refuses a shader: ") + log.data()};
}

Result<Done> Renderer::upload_atlas() {
    Size layer{1, 1};
    int count = 0;
    for (const Image& page : atlas_.pages) {
        pages_.push_back({count, layers_for(page.width)});
        count += layers_for(page.width) * layers_for(page.height);
        layer = {std::clamp(page.width, layer.width, layer_size), std::clamp(page.height, layer.height, layer_size)};
    }
    const Problem too_much{{}, "the graphics card has no room for this game's pictures"};
    GLint max_layers = 0;
    gl_.GetIntegerv(GL_MAX_ARRAY_TEXTURE_LAYERS, &max_layers);
    constexpr std::int64_t max_texels = std::int64_t{1} << 29;  // 2 GiB.
    if (count > std::min(max_layers, INT16_MAX) || std::int64_t{count} * layer.width * layer.height > max_texels) {
        return too_much;
    }
    gl_.GenTextures(1, &layers_);
    gl_.BindTexture(GL_TEXTURE_2D_ARRAY, layers_);
    // The default filter needs mipmaps, and a texture that lacks them reads as black.
    gl_.TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl_.TexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, layer.width, layer.height, std::max(1, count), 0, GL_RGBA,
                   GL_UNSIGNED_BYTE, nullptr);
    if (gl_.GetError() != GL_NO_ERROR) return too_much;

    int index = 0;
    for (const Image& page : atlas_.pages) {
        gl_.PixelStorei(GL_UNPACK_ROW_LENGTH, page.width);
        for (int y = 0; y < page.height; y += layer_size) {
            for (int x = 0; x < page.width; x += layer_size) {
                gl_.TexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, index++, std::min(layer_size, page.width - x),
                                  std::min(layer_size, page.height - y), 1, GL_RGBA, GL_UNSIGNED_BYTE, &page.at(x, y));
            }
        }
    }
    gl_.PixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    if (gl_.GetError() != GL_NO_ERROR) return too_much;
    return Done{};
}

void Renderer::describe_instances() {
    gl_.GenBuffers(1, &buffer_);
    gl_.BindBuffer(GL_ARRAY_BUFFER, buffer_);
    gl_.GenVertexArrays(1, &no_attributes_);
    gl_.GenVertexArrays(1, &attributes_);
    gl_.BindVertexArray(attributes_);
    GLuint location = 0;
    const auto describe = [&](GLenum type, std::size_t offset) {
        const auto* start = reinterpret_cast<const void*>(offset);  // NOLINT(performance-no-int-to-ptr): GL asks so.
        if (type == GL_UNSIGNED_BYTE) {
            gl_.VertexAttribPointer(location, 4, type, GL_TRUE, sizeof(Instance), start);
        } else {
            gl_.VertexAttribIPointer(location, 4, type, sizeof(Instance), start);
        }
        gl_.VertexAttribDivisor(location, 1);
        gl_.EnableVertexAttribArray(location++);
    };
    describe(GL_SHORT, offsetof(Instance, bounds));
    describe(GL_INT, offsetof(Instance, u));
    describe(GL_INT, offsetof(Instance, v));
    describe(GL_SHORT, offsetof(Instance, source));
    describe(GL_UNSIGNED_BYTE, offsetof(Instance, multiply));
    describe(GL_UNSIGNED_BYTE, offsetof(Instance, add));
}

// The new texture is left bound.
GLuint Renderer::make_texture() {
    GLuint texture = 0;
    gl_.GenTextures(1, &texture);
    gl_.BindTexture(GL_TEXTURE_2D, texture);
    gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}

void Renderer::make_target() {
    gl_.GetIntegerv(GL_MAX_TEXTURE_SIZE, &max_texture_size_);
    over_ = make_texture();
    picture_ = make_texture();
    gl_.GenFramebuffers(1, &framebuffer_);
    gl_.BindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    gl_.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, picture_, 0);
}

bool Renderer::can_draw(Size size) const {
    return std::min(size.width, size.height) > 0 &&
           std::max(size.width, size.height) <= std::min(max_texture_size_, limits::image_side);
}

void Renderer::fill_instances(const DrawList& list) {
    instances_.clear();
    for (const Quad& quad : list.quads) {
        const std::optional<raster::RasterQuad> prepared = raster::prepare_quad(quad, atlas_, list.size);
        if (!prepared) continue;
        const bool is_solid = quad.picture == PictureId::none;
        const Atlas::Region region = is_solid ? Atlas::Region{} : atlas_.region(quad.picture);
        const PageLayers page = is_solid ? PageLayers{} : pages_[static_cast<std::size_t>(region.page)];
        const int flags =
            (is_solid ? solid : 0) | (prepared->smooth ? filtered : 0) | (prepared->slanted ? slanted : 0);
        const raster::Bounds& bounds = prepared->bounds;
        instances_.push_back({shorts(bounds.left, bounds.top, bounds.right, bounds.bottom), packed(prepared->u),
                              packed(prepared->v),
                              shorts(region.rect.x, region.rect.y, page.first, page.across << 3 | flags),
                              prepared->shade.multiply, prepared->shade.add});
    }
}

// The first-person scene is drawn on the CPU and uploaded. That is fast at a game's logical size, and avoids a second
// raycaster that would have to match the first.
void Renderer::draw_scene() {
    const auto width = static_cast<std::size_t>(scene_.padded_width());
    scene_pixels_.resize(width * size_.height);
    for (int top = 0; top < size_.height; top += raster::band_height)
        raster::draw_scene(scene_, {top, std::min(top + raster::band_height, size_.height)},
                           &scene_pixels_[top * width]);
    gl_.PixelStorei(GL_UNPACK_ROW_LENGTH, scene_.padded_width());
    gl_.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size_.width, size_.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                   scene_pixels_.data());
    gl_.PixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

// The picture's top row is the framebuffer's first, as in an Image.
void Renderer::draw(const DrawList& list) {
    if (list.size != size_) {
        size_ = list.size;
        gl_.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size_.width, size_.height, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    }
    gl_.BindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    gl_.Viewport(0, 0, size_.width, size_.height);
    gl_.ClearColor(list.background.r / 255.0F, list.background.g / 255.0F, list.background.b / 255.0F, 1);
    gl_.Clear(GL_COLOR_BUFFER_BIT);
    if (scene_.fill(list, atlas_)) draw_scene();
    draw_quads(list);
}

void Renderer::draw_quads(const DrawList& list) {
    fill_instances(list);
    if (instances_.empty()) return;
    gl_.BufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(instances_.size() * sizeof(Instance)), instances_.data(),
                   GL_STREAM_DRAW);
    gl_.BindVertexArray(attributes_);
    gl_.UseProgram(quad_program_);
    gl_.Uniform2f(size_uniform_, static_cast<float>(list.size.width), static_cast<float>(list.size.height));
    gl_.Enable(GL_BLEND);
    gl_.BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    gl_.DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(instances_.size()));
}

void Renderer::present(Size window, Rect destination, bool smooth) {
    gl_.BindFramebuffer(GL_FRAMEBUFFER, 0);
    gl_.ClearColor(0, 0, 0, 1);
    gl_.Clear(GL_COLOR_BUFFER_BIT);
    gl_.Disable(GL_BLEND);
    stretch_into(window, destination, size_, smooth);
}

void Renderer::present_over(Size window, Rect destination, Size size, const void* rgba) {
    gl_.BindTexture(GL_TEXTURE_2D, over_);
    gl_.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.width, size.height, 0, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
    gl_.Enable(GL_BLEND);
    gl_.BlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    stretch_into(window, destination, size, false);
    gl_.BindTexture(GL_TEXTURE_2D, picture_);
}

// The window's first row is its bottom one, so the quads are mirrored.
void Renderer::present_quads(Size window, const std::vector<Quad>& quads) {
    upside_down_.size = window;
    upside_down_.quads = quads;
    for (Quad& quad : upside_down_.quads) {
        quad.at.y = static_cast<float>(window.height) - quad.at.y;
        quad.flip_y = !quad.flip_y;
        quad.rotation = -quad.rotation;
    }
    gl_.Viewport(0, 0, window.width, window.height);
    draw_quads(upside_down_);
}

void Renderer::stretch_into(Size window, Rect destination, Size size, bool smooth) {
    gl_.Viewport(destination.x, window.height - destination.y - destination.height, destination.width,
                 destination.height);
    const auto sharpness = [&](int pixels, int texels) {
        return smooth ? 1 : std::max(1.0F, static_cast<float>(pixels) / static_cast<float>(texels));
    };
    gl_.BindVertexArray(no_attributes_);
    gl_.UseProgram(present_program_);
    gl_.Uniform2f(sharpness_uniform_, sharpness(destination.width, size.width),
                  sharpness(destination.height, size.height));
    gl_.DrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

Image Renderer::read() {
    Image image(size_);
    gl_.BindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    gl_.ReadPixels(0, 0, size_.width, size_.height, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
    return image;
}

}  // namespace bestiary::render::gl

#include "render/gl/renderer.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "core/limits.h"

namespace bestiary::render::gl {
namespace {

constexpr const char* present_vertex_shader = R"glsl(
out vec2 uv;

void main() {
    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0);
}
)glsl";

// This is "sharp bilinear" scaling. Texels blend only within one window pixel of their edges. So a whole-number scale
// is exact, and at any other the texels look equally wide. With a sharpness of 1 this is plain linear filtering.
constexpr const char* present_fragment_shader = R"glsl(
uniform sampler2D picture;
uniform vec2 sharpness;
in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    vec2 size = vec2(textureSize(picture, 0)), at = uv * size, edge = floor(at + 0.5);
    color = texture(picture, (edge + clamp((at - edge) * sharpness, -0.5, 0.5)) / size);
}
)glsl";

}  // namespace

Result<std::unique_ptr<Renderer>> Renderer::create(const Functions& functions, const Atlas& atlas) {
    std::unique_ptr<Renderer> renderer(new Renderer(functions, atlas));
    if (const Result<Done> done = renderer->prepare(); !done) return done.problems();
    return renderer;
}

Result<Done> Renderer::prepare() {
    const Result<GLuint> program = objects_.program({present_vertex_shader}, {present_fragment_shader});
    if (!program) return program.problems();
    present_program_ = *program;
    sharpness_uniform_ = gl_.GetUniformLocation(present_program_, "sharpness");
    no_attributes_ = objects_.instances(0, {});
    over_ = objects_.texture();
    for (RenderTarget* target : {&picture_, &world_, &kept_, &joined_}) *target = objects_.target();
    gl_.GetIntegerv(GL_MAX_TEXTURE_SIZE, &max_texture_size_);
    gl_.Disable(GL_DITHER);
    if (Result<Done> done = atlas_texture_.upload(atlas_, objects_); !done) return done;
    if (Result<Done> done = quads_.prepare(); !done) return done;
    return scene_renderer_.prepare();
}

bool Renderer::can_draw(Size size) const {
    return std::min(size.width, size.height) > 0 &&
           std::max(size.width, size.height) <= std::min(max_texture_size_, limits::image_side);
}

void Renderer::draw(const DrawList& list) {
    const bool has_scene = scene_.fill(list, atlas_);
    const raster::FramePlan::Passes passes = frame_.plan_passes(list, atlas_, has_scene);
    const auto start_pass = [&](RenderTarget& target, Size size) {
        objects_.draw_into(target, size);
        gl_.Clear(GL_COLOR_BUFFER_BIT);
    };
    gl_.ClearColor(list.background.r / 255.0F, list.background.g / 255.0F, list.background.b / 255.0F, 1);
    start_pass(frame_.has_two_passes() ? world_ : picture_, frame_.world_size);
    if (has_scene) scene_renderer_.draw(scene_, frame_.world_size);
    quads_.draw_world(frame_, passes.world);
    if (!frame_.has_two_passes()) return;
    start_pass(picture_, list.size);
    quads_.draw_interface(frame_, passes.interface_quads, world_.texture, list.size);
}

void Renderer::keep(const DrawList& list) {
    draw(list);
    std::swap(picture_, kept_);
}

void Renderer::draw_beside_kept(const DrawList& list, Point at, Point kept_at, const std::vector<Quad>& quads) {
    objects_.draw_into(joined_, list.size);
    copy_to_joined(kept_, kept_at);
    if (kept_at != Point{}) {
        draw(list);
        copy_to_joined(picture_, at);
    }
    std::swap(picture_, joined_);
    objects_.draw_into(picture_, list.size);
    loose_quads_.clear();
    for (const Quad& quad : quads) {
        if (const auto prepared = raster::prepare_quad(quad, atlas_, list.size)) loose_quads_.push_back(*prepared);
    }
    quads_.draw(loose_quads_, list.size);
}

void Renderer::copy_to_joined(const RenderTarget& source, Point at) {
    gl_.BindFramebuffer(GL_FRAMEBUFFER, source.framebuffer);
    gl_.BindTexture(GL_TEXTURE_2D, joined_.texture);
    gl_.CopyTexSubImage2D(GL_TEXTURE_2D, 0, std::max(at.x, 0), std::max(at.y, 0), std::max(-at.x, 0),
                          std::max(-at.y, 0), source.size.width - std::abs(at.x), source.size.height - std::abs(at.y));
}

void Renderer::present(Size window, Rect destination, bool smooth) {
    gl_.BindFramebuffer(GL_FRAMEBUFFER, 0);
    gl_.ClearColor(0, 0, 0, 1);
    gl_.Clear(GL_COLOR_BUFFER_BIT);
    gl_.Disable(GL_BLEND);
    gl_.BindTexture(GL_TEXTURE_2D, picture_.texture);
    stretch_into(window, destination, picture_.size, smooth);
}

void Renderer::present_over(Size window, Rect destination, Size size, const void* rgba) {
    gl_.BindTexture(GL_TEXTURE_2D, over_);
    objects_.set_pixels(size, rgba);
    gl_.Enable(GL_BLEND);
    gl_.BlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    stretch_into(window, destination, size, false);
}

// The window's first row is its bottom one, so the quads are mirrored.
void Renderer::present_quads(Size window, const std::vector<Quad>& quads) {
    loose_quads_.clear();
    for (Quad quad : quads) {
        quad.at.y = static_cast<float>(window.height) - quad.at.y;
        quad.flip_y = !quad.flip_y;
        quad.rotation = -quad.rotation;
        if (const auto prepared = raster::prepare_quad(quad, atlas_, window)) loose_quads_.push_back(*prepared);
    }
    gl_.Viewport(0, 0, window.width, window.height);
    quads_.draw(loose_quads_, window);
}

void Renderer::stretch_into(Size window, Rect destination, Size size, bool smooth) {
    gl_.Viewport(destination.x, window.height - destination.y - destination.height, destination.width,
                 destination.height);
    const auto sharpness = [&](int pixels, int texels) {
        return smooth ? 1 : std::max(1.0F, static_cast<float>(pixels) / static_cast<float>(texels));
    };
    gl_.BindVertexArray(no_attributes_.attributes);
    gl_.UseProgram(present_program_);
    gl_.Uniform2f(sharpness_uniform_, sharpness(destination.width, size.width),
                  sharpness(destination.height, size.height));
    gl_.DrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

Image Renderer::read() {
    Image image(picture_.size);
    gl_.BindFramebuffer(GL_FRAMEBUFFER, picture_.framebuffer);
    gl_.ReadPixels(0, 0, picture_.size.width, picture_.size.height, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
    return image;
}

}  // namespace bestiary::render::gl

// The OpenGL renderer. It draws a draw list into a texture, and then scales that texture into the window. With zoom or
// grading, the world is first drawn into a texture of its own.
#pragma once

#include <memory>
#include <vector>

#include <bestiary/draw_list.h>
#include <bestiary/error.h>

#include "render/frame_plan.h"
#include "render/gl/quad_renderer.h"
#include "render/gl/scene_renderer.h"

namespace bestiary::render::gl {

// A Renderer needs a GL context of its own, which must be current for as long as the renderer exists.
class Renderer {
public:
    // Compiles the shaders and uploads the atlas, which must outlive the renderer.
    static Result<std::unique_ptr<Renderer>> create(const Functions& functions, const Atlas& atlas);

    // Call this after the context is lost: see `Objects::abandon`.
    void abandon() { objects_.abandon(); }

    // Uploads a picture of the atlas again. It must not have been drawn yet, or its mipmaps would stay as they were.
    void update_picture(PictureId picture) { atlas_texture_.copy(atlas_.region(picture), gl_); }

    bool can_draw(Size size) const;
    // Draws into an offscreen texture of the list's size. `can_draw` must be true of that size, and of its
    // world's.
    void draw(const DrawList& list);
    // Draws the list into a texture that lasts until the next call, so that a picture which does not change is drawn
    // once.
    void keep(const DrawList& list);
    bool has_kept(Size size) const { return kept_.size == size; }
    // Fills the offscreen texture with the list's picture at `at` and the kept one at `kept_at`, and draws `quads` over
    // both. The two pictures must have one size, and together cover the texture.
    void draw_beside_kept(const DrawList& list, Point at, Point kept_at, const std::vector<Quad>& quads);
    // Scales the offscreen texture into `destination`, and makes the rest of the window black. With `smooth` the
    // filtering is linear, and otherwise texels keep sharp edges.
    void present(Size window, Rect destination, bool smooth);
    // Scales an image into `destination`, and blends it over what `present` has put in the window. `rgba` holds the
    // pixels, with straight alpha, and `size` is the size of the image.
    void present_over(Size window, Rect destination, Size size, const void* rgba);
    // Blends quads over what `present` has put in the window. Their coordinates are the window's pixels.
    void present_quads(Size window, const std::vector<Quad>& quads);
    // Reads back the offscreen texture.
    Image read();

private:
    Renderer(const Functions& functions, const Atlas& atlas) : objects_(functions), atlas_(atlas) {}
    Result<Done> prepare();
    void copy_to_joined(const RenderTarget& source, Point at);
    void stretch_into(Size window, Rect destination, Size size, bool smooth);

    Objects objects_;
    const Functions& gl_ = objects_.gl;
    const Atlas& atlas_;
    AtlasTexture atlas_texture_;
    QuadRenderer quads_{objects_, atlas_texture_};
    raster::FramePlan frame_;
    std::vector<raster::RasterQuad> loose_quads_;  // Those that are drawn outside a list.
    raster::ScenePlan scene_;
    SceneRenderer scene_renderer_{objects_, atlas_texture_};
    GLint max_texture_size_ = 0;
    GLuint present_program_ = 0;
    GLint sharpness_uniform_ = 0;
    RenderTarget picture_;          // What `draw` fills.
    RenderTarget world_;            // The world's picture before zoom and grading, if the list has either.
    RenderTarget kept_;             // What `keep` fills.
    RenderTarget joined_;           // Where `draw_beside_kept` puts two pictures together.
    GLuint over_ = 0;               // The texture for `present_over`.
    InstanceBuffer no_attributes_;  // A core context draws nothing unless a vertex array is bound.
};

}  // namespace bestiary::render::gl

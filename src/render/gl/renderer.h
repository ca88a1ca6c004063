// The OpenGL renderer. It draws a whole draw list into a texture with one instanced call, and then scales that texture
// into the window with another. A first-person scene is drawn on the CPU, and uploaded as the background of the quads.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include <bestiary/draw_list.h>
#include <bestiary/error.h>

#include "render/gl/functions.h"
#include "render/scene_plan.h"

namespace bestiary::render::gl {

// A Renderer needs a GL context of its own, which must be current for as long as the renderer exists.
class Renderer {
public:
    // Compiles the shaders and uploads the atlas, which must outlive the renderer.
    static Result<std::unique_ptr<Renderer>> create(const Functions& functions, const Atlas& atlas);
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;
    ~Renderer();

    // Call this after the context is lost. The destructor then does not delete the GL objects, whose names may belong
    // to others in a new context.
    void abandon() { abandoned_ = true; }

    bool can_draw(Size size) const;
    // Draws into an offscreen texture of the list's size. `can_draw` must be true of that size.
    void draw(const DrawList& list);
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
    // The vertex attributes of one quad.
    struct Instance {
        std::array<std::int16_t, 4> bounds;
        std::array<std::int32_t, 4> u;  // A raster::Axis: start, per_column, per_row, texels << 8 | fraction_bits.
        std::array<std::int32_t, 4> v;
        // The picture's x and y in its atlas page, PageLayers::first, and PageLayers::across << 3 | flags.
        std::array<std::int16_t, 4> source;
        Color multiply;
        Color add;
    };

    // Each atlas page is cut into square layers of one array texture, so that any number of pages of any size need one
    // binding.
    struct PageLayers {
        int first = 0;   // The layer that holds the page's top left corner.
        int across = 1;  // How many layers wide the page is.
    };

    Renderer(const Functions& functions, const Atlas& atlas) : gl_(functions), atlas_(atlas) {}
    Result<Done> link(GLuint& program, const char* vertex_shader, const char* fragment_shader);
    Result<Done> upload_atlas();
    void describe_instances();
    GLuint make_texture();
    void make_target();
    void stretch_into(Size window, Rect destination, Size size, bool smooth);
    void draw_scene();
    void fill_instances(const DrawList& list);
    void draw_quads(const DrawList& list);

    Functions gl_;
    const Atlas& atlas_;
    std::vector<PageLayers> pages_;
    std::vector<Instance> instances_;
    DrawList upside_down_;
    raster::ScenePlan scene_;
    std::vector<Color> scene_pixels_;
    Size size_;
    GLint max_texture_size_ = 0;
    GLuint quad_program_ = 0;
    GLuint present_program_ = 0;
    GLint size_uniform_ = 0;
    GLint sharpness_uniform_ = 0;
    GLuint layers_ = 0;   // The array texture that holds the atlas.
    GLuint picture_ = 0;  // The offscreen texture that `draw` fills.
    GLuint over_ = 0;     // The texture for `present_over`.
    GLuint framebuffer_ = 0;
    GLuint buffer_ = 0;
    GLuint attributes_ = 0;
    GLuint no_attributes_ = 0;  // An empty vertex array, since a core context draws nothing unless one is bound.
    bool abandoned_ = false;
};

}  // namespace bestiary::render::gl

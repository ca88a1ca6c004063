// Turns a draw list into pixels on the graphics card: one instanced call draws it, and one more puts it in the window.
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

// It has a context to itself, which must be current throughout its life.
class Renderer {
public:
    // The atlas must outlive it.
    static Result<std::unique_ptr<Renderer>> create(const Functions& functions, const Atlas& atlas);
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;
    ~Renderer();

    // For when the context is lost: its objects are gone, and their names must not be used in the next one.
    void abandon() { abandoned_ = true; }

    bool can_draw(Size size) const;
    // Into a picture of its own, of the list's size, which must be one that it can draw.
    void draw(const DrawList& list);
    // Scales that picture into `destination`, and makes the rest of the window black.
    void present(Size window, Rect destination, bool smooth);
    // Blends pixels with straight alpha over what `present` has put in the window.
    void present_over(Size window, Rect destination, Size size, const void* rgba);
    Image read();

private:
    // One placed quad.
    struct Instance {
        std::array<std::int16_t, 4> bounds;
        std::array<std::int32_t, 4> u;  // Start, per column, per row; then texels << 8 | fraction bits.
        std::array<std::int32_t, 4> v;
        std::array<std::int16_t, 4> source;  // x and y in its page; its first layer; its layers across << 3 | flags.
        Color keep;
        Color add;
    };

    // A page is cut into layers of one array texture, so that any number of pages of any size need one binding.
    struct PageLayers {
        int first = 0;
        int across = 1;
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

    Functions gl_;
    const Atlas& atlas_;
    std::vector<PageLayers> pages_;
    std::vector<Instance> instances_;
    raster::ScenePlan scene_;
    std::vector<Color> scene_pixels_;
    Size size_;
    GLint largest_side_ = 0;
    GLuint quad_program_ = 0;
    GLuint present_program_ = 0;
    GLint size_uniform_ = 0;
    GLint sharpness_uniform_ = 0;
    GLuint layers_ = 0;
    GLuint picture_ = 0;
    GLuint over_ = 0;
    GLuint framebuffer_ = 0;
    GLuint buffer_ = 0;
    GLuint attributes_ = 0;
    bool abandoned_ = false;
};

}  // namespace bestiary::render::gl

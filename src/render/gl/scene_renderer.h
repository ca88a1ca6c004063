// Draws a first-person scene on the graphics card, in one draw call. The rays are cast on the CPU, by the same
// ScenePlan that the software renderer uses. The plan goes to the card as a table of integers, from which the shaders
// compute every pixel.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "render/gl/atlas_texture.h"
#include "render/scene_plan.h"

namespace bestiary::render::gl {

class SceneRenderer {
public:
    SceneRenderer(Objects& objects, const AtlasTexture& atlas) : objects_(objects), gl_(objects.gl), atlas_(atlas) {}
    // Compiles the shaders. Call it once, before drawing.
    Result<Done> prepare();

    // Draws into the present framebuffer, whose viewport must have the plan's size. Always pass the same plan.
    void draw(const raster::ScenePlan& plan, Size size);

private:
    // One entry of the table. scene_shaders.h gives the layout.
    using Entry = std::array<std::int32_t, 4>;

    Entry entry_of(const raster::Texture& texture, const raster::Mipmaps& mipmaps) const;
    void add_planes(const raster::ScenePlan& plan, Size size, Rect cells);
    void add_shapes(const raster::ScenePlan& plan, Size size, Rect cells);
    void add_span(const raster::ScenePlan& plan, const raster::VerticalSpan& span, Size size, std::size_t first_filter);
    void upload(const raster::ScenePlan& plan);

    Objects& objects_;
    const Functions& gl_;
    const AtlasTexture& atlas_;
    std::vector<Entry> table_;
    std::vector<const raster::VerticalSpan*> filters_;  // The spans that multiply, from far to near.
    std::size_t uploaded_mipmaps_ = 0;                  // How many of the plan's texels of mipmaps the card has.
    InstanceBuffer no_attributes_;
    GLuint program_ = 0;
    GLint size_uniform_ = 0;
    GLint shapes_uniform_ = 0;
};

}  // namespace bestiary::render::gl

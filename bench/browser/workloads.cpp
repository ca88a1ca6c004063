// The workloads `sprites` and `horde`, as functions for bestiary.js to call. It reads their input files.
#include <emscripten/html5.h>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>

#include "../portable/horde_run.h"
#include "../portable/moving_sprites.h"
#include "render/gl/renderer.h"

using namespace bestiary;
using namespace bench;

namespace {

Atlas atlas;
MovingSprites sprites;
std::unique_ptr<render::gl::Renderer> renderer;

HordeInputs horde_inputs;
std::optional<HordeRun> horde;

}  // namespace

extern "C" {

void open_gl() {
    EmscriptenWebGLContextAttributes attributes;
    emscripten_webgl_init_context_attributes(&attributes);
    attributes.majorVersion = 2;
    attributes.alpha = attributes.antialias = attributes.depth = 0;
    emscripten_webgl_make_context_current(emscripten_webgl_create_context("canvas", &attributes));
}

// The pixels have straight alpha.
void add_page(int width, int height, const Color* pixels) {
    Image& page = atlas.pages.emplace_back(Size{width, height});
    std::transform(pixels, pixels + page.pixels.size(), page.pixels.begin(), [](Color color) {
        for (const auto channel : {&Color::r, &Color::g, &Color::b})
            color.*channel = static_cast<std::uint8_t>(render::raster::divide_by_255(color.*channel * color.a));
        return color;
    });
}

// The first picture is the background. The sheet's cells follow it, row by row.
void add_picture(int page, int x, int y, int width, int height) {
    const auto index = static_cast<int>(atlas.regions.size()) - 1;
    atlas.regions.push_back({page, {x, y, width, height}});
    MovingSprites::Picture& picture =
        index < 0 ? sprites.background : sprites.cells[index / sheet_cells][index % sheet_cells];
    picture.id = static_cast<PictureId>(atlas.regions.size());
}

void add_mover(int x, int y, int vx, int vy, int row, int phase, int size, bool flip) {
    sprites.movers.push_back(MovingSprites::mover_of({x, y}, {vx, vy}, row, phase, size, flip));
}

void start_sprites() { renderer = render::gl::Renderer::create(*render::gl::load_functions({}), atlas).or_exit(); }

void play_sprites(int frame) {
    constexpr Size screen = MovingSprites::screen;
    renderer->draw(sprites.list_for(frame));
    renderer->present(screen, {0, 0, screen.width, screen.height}, false);
}

void add_enemy(double x, double y, int delay) { horde_inputs.starts.push_back({{x, y}, delay}); }

void add_waypoint(double x, double y) { horde_inputs.path.push_back({x, y}); }

void start_horde(const char* bundle, std::size_t size) {
    horde.emplace(load_bundle({bundle, size}).or_exit(), horde_inputs);
}

void play_horde(int frame) { horde->play(frame); }

std::uint64_t horde_hash() { return horde->world.hash(); }
}

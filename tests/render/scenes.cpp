#include "scenes.h"

#include "render/frame_plan.h"
#include "render/soft/reference.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <hwy/targets.h>

namespace bestiary {

std::ostream& operator<<(std::ostream& stream, const Color& color) {
    return stream << '(' << +color.r << ", " << +color.g << ", " << +color.b << ", " << +color.a << ')';
}

namespace test {
namespace {

enum class Cover { opaque, translucent, mixed, unpremultiplied };

Image random_picture(Dice& dice, Size size, Cover cover) {
    Image picture(size);
    int run = 0;
    int kind = 0;
    for (Color& pixel : picture.pixels) {
        if (run-- == 0) {
            run = dice.roll(0, 40);
            kind = dice.roll(0, 2);
        }
        pixel = dice.color();
        if (cover == Cover::unpremultiplied) continue;
        if (cover == Cover::opaque || (cover == Cover::mixed && kind == 0)) pixel.a = 255;
        if (cover == Cover::mixed && kind == 1) pixel.a = 0;
        pixel = {std::min(pixel.r, pixel.a), std::min(pixel.g, pixel.a), std::min(pixel.b, pixel.a), pixel.a};
    }
    return picture;
}

// Round numbers take other paths than odd ones, and land on ties.
float random_scale(Dice& dice) {
    switch (dice.roll(0, 4)) {
        case 0: return 1;
        case 1: return static_cast<float>(dice.roll(1, 12)) / 4;
        case 2: return dice.real(0.05F, 1);
        default: return dice.real(0.9F, 4);
    }
}

}  // namespace

PictureId add_picture(Atlas& atlas, const Image& picture, int border) {
    Image page({picture.width + 2 * border, picture.height + 2 * border}, magenta);
    for (int y = 0; y < picture.height; ++y) {
        for (int x = 0; x < picture.width; ++x) page.at(border + x, border + y) = picture.at(x, y);
    }
    atlas.regions.push_back({static_cast<int>(atlas.pages.size()), {border, border, picture.width, picture.height}});
    atlas.pages.push_back(page);
    return static_cast<PictureId>(atlas.regions.size());
}

Atlas varied_atlas() {
    Dice dice(7);
    Atlas atlas;
    for (const Size size : {Size{1, 1}, {1, 9}, {3, 2}, {8, 8}, {16, 16}, {17, 5}, {33, 40}, {90, 70}}) {
        for (const Cover cover : {Cover::opaque, Cover::translucent, Cover::mixed, Cover::unpremultiplied}) {
            for (const int border : {0, 15}) add_picture(atlas, random_picture(dice, size, cover), border);
        }
    }
    return atlas;
}

Quad random_quad(Dice& dice, const Atlas& atlas, Size target) {
    Quad quad{.picture = static_cast<PictureId>(dice.roll(1, static_cast<int>(atlas.regions.size()))),
              .at = {static_cast<float>(dice.roll(-20, target.width + 20)),
                     static_cast<float>(dice.roll(-20, target.height + 20))},
              .flip_x = dice.one_in(3),
              .flip_y = dice.one_in(4),
              .smooth = dice.one_in(2)};
    if (dice.one_in(2)) quad.at = {quad.at.x + dice.real(0, 1), quad.at.y + dice.real(0, 1)};
    if (dice.one_in(2)) quad.pivot = {dice.real(-5, 30), dice.real(-5, 30)};
    if (!dice.one_in(3)) quad.scale = {random_scale(dice), random_scale(dice)};
    if (dice.one_in(3))
        quad.rotation = dice.one_in(3) ? static_cast<float>(90 * dice.roll(-4, 4)) : dice.real(-400, 400);
    if (dice.one_in(4)) quad.tint = dice.color();
    if (dice.one_in(4)) quad.flash = dice.color();
    if (dice.one_in(8)) {
        quad.picture = PictureId::none;
        quad.pivot = {dice.real(0, 1), dice.real(0, 1)};
        quad.scale = {dice.real(0.2F, 150), dice.real(0.2F, dice.one_in(2) ? 2 : 60)};
    }
    return quad;
}

void make_like_a_blit(Dice& dice, Quad& quad) {
    quad.scale = {1, 1};
    quad.rotation = 0;
    quad.flash = {};
    if (dice.one_in(3)) return;
    for (float* part : {&quad.at.x, &quad.at.y, &quad.pivot.x, &quad.pivot.y}) *part = std::round(*part);
}

DrawList random_list(Dice& dice, const Atlas& atlas, Size size, int quads) {
    DrawList list{.size = size, .background = dice.color()};
    for (int index = 0; index < quads; ++index) list.quads.push_back(random_quad(dice, atlas, size));
    return list;
}

void add_block(Lighting& lighting, FloatPair corner, FloatPair size) {
    const FloatPair a = corner, c{corner.x + size.x, corner.y + size.y}, b{c.x, a.y}, d{a.x, c.y};
    lighting.edges.insert(lighting.edges.end(), {{a, b}, {b, c}, {c, d}, {d, a}});
}

void add_random_blends(Dice& dice, DrawList& list) {
    for (Quad& quad : list.quads) quad.blend = static_cast<Blend>(dice.one_in(2) ? 0 : dice.roll(1, 2));
}

void add_random_lighting(Dice& dice, DrawList& list) {
    const auto width = static_cast<float>(list.world_size().width),
               height = static_cast<float>(list.world_size().height);
    const auto place = [&] { return FloatPair{dice.real(-10, width + 10), dice.real(-10, height + 10)}; };
    list.lighting = {.ambient = dice.color(),
                     .aspect = dice.one_in(3) ? 0.5F : 1,
                     .origin = {dice.roll(-99, 99), dice.roll(-99, 99)}};
    for (int i = dice.roll(0, 4); i > 0; --i) {
        list.lighting.lights.push_back({place(), dice.real(1, width + 1), dice.color(), dice.real(0, 2),
                                        dice.one_in(2) ? 360 : dice.real(0, 360), dice.real(-400, 400),
                                        !dice.one_in(4)});
    }
    for (int i = dice.roll(0, 8); i > 0; --i) add_block(list.lighting, place(), {dice.real(1, 30), dice.real(1, 30)});
    for (Quad& quad : list.quads) {
        quad.glows = dice.one_in(5);
        if (dice.one_in(3)) quad.ground_row = static_cast<std::int16_t>(dice.roll(-20, list.world_size().height + 20));
    }
}

void add_random_zoom(Dice& dice, DrawList& list) {
    const float factor = dice.one_in(3) ? static_cast<float>(dice.roll(1, 4)) : dice.real(0.3F, 3);
    const auto side = [&](int pixels) { return static_cast<int>(static_cast<float>(pixels) / factor) + 1; };
    list.zoom = {{side(list.size.width), side(list.size.height)},
                 factor,
                 dice.one_in(2) ? FloatPair{} : FloatPair{dice.real(0, 1), dice.real(0, 1)},
                 dice.one_in(3)};
    if (!list.quads.empty()) list.quads.back().layer = interface_layer;
}

void add_random_grading(Dice& dice, DrawList& list) {
    list.grading = {dice.real(-400, 400),  dice.real(0, 1.3F), dice.real(0.5F, 1.2F),
                    dice.real(0.5F, 1.2F), dice.color(),       dice.color()};
    if (!list.quads.empty()) list.quads.back().layer = interface_layer;
}

void add_random_scene(Dice& dice, const Atlas& atlas, DrawList& list) {
    const auto picture = [&] { return static_cast<PictureId>(dice.roll(0, static_cast<int>(atlas.regions.size()))); };
    const auto surface = [&] { return dice.one_in(5) ? Surface{} : Surface{picture(), dice.color()}; };
    const auto way = [&] {
        const float angle = dice.one_in(4) ? 0 : dice.real(0, 6.2832F);
        return FloatPair{std::cos(angle), std::sin(angle)};
    };
    const auto place = [&] {
        return FloatPair{dice.one_in(4) ? 3 : dice.real(-1, 9), dice.one_in(4) ? 4 : dice.real(-1, 9)};
    };
    const auto width = static_cast<float>(list.world_size().width),
               height = static_cast<float>(list.world_size().height);
    Scene& scene = list.scene = {.grid = {8, 8},
                                 .eye = place(),
                                 .eye_height = dice.real(0.05F, 0.95F),
                                 .ahead = way(),
                                 .centre = {dice.real(0.3F, 0.7F) * width, dice.real(-0.1F, 1.1F) * height},
                                 .focal_length = dice.one_in(2) ? dice.real(10, 200) : dice.real(200, 2000),
                                 .sky = surface(),
                                 .fog = dice.color(),
                                 .fog_distance = dice.one_in(2) ? 0 : dice.real(1, 12),
                                 .side_light = dice.real(0, 1),
                                 .wall_mapping = dice.one_in(2) ? WallMapping::world_aligned : WallMapping::per_face,
                                 .has_mipmaps = dice.one_in(2)};
    const SceneCell usual{.floor = surface(), .ceiling = surface()};
    for (int i = 0; i < 64; ++i)
        scene.cells.push_back(dice.one_in(3) ? SceneCell{dice.one_in(2) ? surface() : Surface{}, surface(), surface()}
                                             : usual);
    for (int i = dice.roll(0, 20); i > 0; --i) {
        scene.billboards.push_back({picture(), place(), dice.one_in(3) ? way() : FloatPair{}, dice.real(-1, 0),
                                    dice.real(0, 1), dice.real(-0.2F, 0.5F), dice.real(0.4F, 1.5F), dice.one_in(2),
                                    dice.one_in(2), dice.one_in(2) ? white : dice.color(),
                                    dice.one_in(2) ? Color{} : dice.color(),
                                    dice.one_in(2) ? Blend::normal : static_cast<Blend>(dice.roll(0, 2))});
    }
    list.lighting = {};
    if (dice.one_in(2)) return;
    list.lighting.ambient = dice.color();
    for (int i = dice.roll(0, 5); i > 0; --i) {
        list.lighting.lights.push_back({place(), dice.real(1, 7), dice.color(), dice.real(0, 3)});
        add_block(list.lighting, place(), {dice.real(0.1F, 2), dice.real(0.1F, 2)});
    }
}

void for_each_simd_target(const std::function<void()>& check) {
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        SCOPED_TRACE(hwy::TargetName(target));
        hwy::SetSupportedTargetsForTest(target);
        check();
    }
    hwy::SetSupportedTargetsForTest(0);
}

testing::AssertionResult same_pixels(const Image& actual, const Image& expected) {
    if (actual.width != expected.width || actual.height != expected.height ||
        actual.pixels.size() != expected.pixels.size()) {
        return testing::AssertionFailure() << "the size is " << actual.width << " by " << actual.height;
    }
    for (int y = 0; y < actual.height; ++y) {
        for (int x = 0; x < actual.width; ++x) {
            if (actual.at(x, y) == expected.at(x, y)) continue;
            return testing::AssertionFailure()
                   << "pixel " << x << ", " << y << " is " << actual.at(x, y) << ", not " << expected.at(x, y);
        }
    }
    return testing::AssertionSuccess();
}

}  // namespace test
Image draw_reference(const DrawList& list, const Atlas& atlas) {
    namespace raster = render::raster;
    raster::ScenePlan scene;
    const bool has_scene = scene.fill(list, atlas);
    raster::FramePlan frame;
    frame.fill(list, atlas, has_scene);
    const auto whole = [](const Image& image) { return raster::Bounds{0, 0, image.width, image.height}; };

    Image picture(frame.world_size);
    raster::fill_reference(list.background, whole(picture), picture);
    for (int y = 0; y < picture.height && has_scene; ++y) {
        std::vector<Color> row(static_cast<std::size_t>(scene.padded_width()));
        raster::paint_scene_reference(scene, {y, y + 1}, row.data());
        std::copy_n(row.begin(), picture.width, &picture.at(0, y));
    }
    const raster::RasterQuad* light = frame.light ? &*frame.light : nullptr;
    for (const raster::RasterQuad& quad : frame.world()) raster::blend_reference(quad, light, whole(picture), picture);
    if (frame.zoom) {
        const Image world = std::exchange(picture, Image(raster::target_size(list), black));
        frame.zoom->texels = world.pixels.data();
        raster::blend_reference(*frame.zoom, nullptr, whole(picture), picture);
    }
    if (frame.grade) raster::grade_reference(*frame.grade, whole(picture), picture);
    for (const auto& quad : frame.interface_quads()) raster::blend_reference(quad, nullptr, whole(picture), picture);
    return picture;
}

}  // namespace bestiary

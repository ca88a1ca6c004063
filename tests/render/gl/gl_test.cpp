// The GL renderer in both kinds of context, held to the software one's pictures. Without a graphics card, Mesa's
// imitation draws them.
#include <cmath>
#include <cstdlib>

#include <SDL.h>
#include <bestiary/bake.h>

#include "host/gl_display.h"
#include "render/gl/hidden_windows.h"
#include "render/scenes.h"
#include "render/soft/reference.h"
#include "support/fakes.h"

namespace bestiary::test {

using namespace host;

namespace {

int worst_difference(const Image& a, const Image& b) {
    if (a.width != b.width || a.height != b.height) return 256;
    int worst = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i) {
        for (const auto channel : {&Color::r, &Color::g, &Color::b, &Color::a}) {
            worst = std::max(worst, std::abs(a.pixels[i].*channel - b.pixels[i].*channel));
        }
    }
    return worst;
}

class Gl : public testing::TestWithParam<GlProfile> {
protected:
    static WindowWith<GlSurface> open() {
        use_hidden_windows();
        return open_gl_window("", {64, 64}, GlUse::offscreen, GetParam()).or_exit();
    }

    gl::Functions functions() const {
        return gl::load_functions([&](const char* name) { return opened.surface->function(name); }).value();
    }

    std::unique_ptr<gl::Renderer> renderer_for(const Atlas& atlas) const {
        return gl::Renderer::create(functions(), atlas).or_exit();
    }

    Image drawn(const DrawList& list, const Atlas& atlas) const {
        const auto renderer = renderer_for(atlas);
        renderer->draw(list);
        return renderer->read();
    }

    // The bottom left corner of what was presented.
    Image window_pixels(Size size) const {
        Image image(size);
        for (int y = 0; y < size.height; ++y) {
            functions().ReadPixels(0, size.height - 1 - y, size.width, 1, GL_RGBA, GL_UNSIGNED_BYTE, &image.at(0, y));
        }
        return image;
    }

    void TearDown() override { EXPECT_EQ(functions().GetError(), GL_NO_ERROR); }

    WindowWith<GlSurface> opened = open();
};

#ifdef _WIN32
constexpr std::array profiles{GlProfile::core};  // Most drivers for Windows have no OpenGL ES.
#else
constexpr std::array profiles{GlProfile::core, GlProfile::es};
#endif
INSTANTIATE_TEST_SUITE_P(Profiles, Gl, testing::ValuesIn(profiles),
                         [](const auto& tested) { return tested.param == GlProfile::core ? "Core" : "Es"; });

TEST_P(Gl, TheContextHasTheProfileThatWasAskedFor) {
    const std::string version = reinterpret_cast<const char*>(functions().GetString(GL_VERSION));
    ASSERT_EQ(version.starts_with("OpenGL ES"), GetParam() == GlProfile::es) << version;
    if (GetParam() == GlProfile::es) return;
    GLint mask = 0;
    functions().GetIntegerv(GL_CONTEXT_PROFILE_MASK, &mask);
    EXPECT_EQ(mask, GL_CONTEXT_CORE_PROFILE_BIT);
}

// Returns the share of pixels that differ by more than rounding.
double stray_share(const Image& a, const Image& b) {
    int strays = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i)
        strays += worst_difference(Image({1, 1}, a.pixels[i]), Image({1, 1}, b.pixels.at(i))) > 5 ? 1 : 0;
    return strays / static_cast<double>(a.pixels.size());
}

// Walls and billboards are projected in floating point, so a pixel on the border of two texels may take either.
TEST_P(Gl, AnySceneGivesTheSoftwarePicture) {
    const Atlas atlas = varied_atlas();
    const auto renderer = renderer_for(atlas);
    Dice dice(5);
    for (int round = 0; round < 200; ++round) {
        DrawList list = random_list(dice, atlas, {dice.roll(40, 160), dice.roll(30, 90)}, 2);
        if (round % 5 == 1) add_random_zoom(dice, list);
        if (round % 7 == 1) add_random_grading(dice, list);
        if (round % 10 != 3) add_random_scene(dice, atlas, list);
        // A card multiplies an added colour before the sum is cut off at white, and software does so after.
        for (Billboard& billboard : list.scene.billboards) {
            if (billboard.blend == (round % 2 == 0 ? Blend::add : Blend::multiply)) billboard.blend = Blend::normal;
        }
        renderer->draw(list);
        EXPECT_LE(stray_share(renderer->read(), draw_reference(list, atlas)), 0.002) << "round " << round;
    }
}

int calls = 0;

// Returns functions that count their draw calls in `calls`.
gl::Functions counting_calls(gl::Functions functions) {
    static decltype(&glDrawArrays) draw_arrays = nullptr;
    draw_arrays = functions.DrawArrays;
    functions.DrawArrays = [](GLenum mode, GLint first, GLsizei count) {
        ++calls;
        draw_arrays(mode, first, count);
    };
    functions.DrawArraysInstanced = [](GLenum, GLint, GLsizei, GLsizei) { ++calls; };
    return functions;
}

TEST_P(Gl, AFrameWithEveryFeatureIsSevenDrawCalls) {
    const Atlas atlas = varied_atlas();
    Dice dice(6);
    DrawList list = random_list(dice, atlas, {64, 64}, 200);
    for (const auto add_feature : random_features) add_feature(dice, list);
    list.quads.back().blend = Blend::normal;  // A game's interface has no blends.
    add_random_scene(dice, atlas, list);
    const auto renderer = gl::Renderer::create(counting_calls(functions()), atlas).or_exit();
    calls = 0;
    renderer->draw(list);
    renderer->present({64, 64}, {0, 0, 64, 64}, false);
    renderer->present_quads({64, 64}, {Quad{}});
    EXPECT_EQ(calls, 7);
}

TEST_P(Gl, NoFrameOfASlideIsOverEightDrawCalls) {
    const Atlas atlas = varied_atlas();
    Dice dice(6);
    DrawList list = random_list(dice, atlas, {64, 64}, 200);
    for (const auto add_feature : random_features) add_feature(dice, list);
    list.quads.back().blend = Blend::normal;
    add_random_scene(dice, atlas, list);
    const auto renderer = gl::Renderer::create(counting_calls(functions()), atlas).or_exit();
    for (const int moved : {0, 20}) {
        calls = 0;
        if (moved == 0) renderer->keep(list);
        renderer->draw_beside_kept(list, {64 - moved, 0}, {-moved, 0}, {Quad{}});
        renderer->present({64, 64}, {0, 0, 64, 64}, false);
        renderer->present_quads({64, 64}, {Quad{}});
        EXPECT_EQ(calls, 8) << moved;
    }
}

TEST_P(Gl, ASlideInAnyDirectionGivesTheSoftwarePicture) {
    const Content content = bake({.files = {{"game.toml", ""}}}).or_exit();
    const Size size{64, 64};
    Dice dice(8);
    FakeWindow software;
    const auto renderer = renderer_for(content.atlas());
    const std::vector<Quad> hud{
        {.at = {10, 20}, .scale = {44, 24}, .tint = {255, 255, 0, 128}, .layer = interface_layer}};
    for (const Point direction : {Point{1, 0}, Point{-1, 0}, Point{0, 1}, Point{0, -1}}) {
        const DrawList old_list = random_list(dice, content.atlas(), size, 30);
        const DrawList new_list = random_list(dice, content.atlas(), size, 30);
        renderer->keep(old_list);
        for (const int moved : {0, 1, 37, 64}) {
            const Point old_at{-direction.x * moved, -direction.y * moved};
            const Slide slide{old_list, old_at, {old_at.x + direction.x * 64, old_at.y + direction.y * 64}, hud};
            ASSERT_TRUE(software.display.show(content, new_list, {0, 0, 64, 64}, nullptr, &slide));
            renderer->draw_beside_kept(new_list, slide.new_at, slide.old_at, hud);
            EXPECT_LE(worst_difference(renderer->read(), software.shown), 3) << moved;
        }
    }
}

TEST_P(Gl, ASceneIsOneDrawCallWithItsBlendsInOrder) {
    DrawList list{.size = {64, 64}, .scene = {.grid = {1, 1}, .cells = {{}}, .centre = {32, 32}, .focal_length = 200}};
    list.background = {90, 90, 90, 255};
    Dice dice(4);
    for (int i = 0; i < 30; ++i) {
        const auto blend = static_cast<Blend>(i % 3);
        const auto level = [&] {
            return static_cast<std::uint8_t>(blend == Blend::add ? dice.roll(0, 30) : dice.roll(60, 200));
        };
        list.scene.billboards.push_back(
            {.at = {dice.real(3, 9), dice.real(-1, 1)}, .tint = {level(), level(), level(), 200}, .blend = blend});
    }
    const Atlas atlas;
    const auto renderer = gl::Renderer::create(counting_calls(functions()), atlas).or_exit();
    calls = 0;
    renderer->draw(list);
    EXPECT_EQ(calls, 1);
    EXPECT_LE(stray_share(renderer->read(), draw_reference(list, atlas)), 0.002);
}

TEST_P(Gl, AnyListGivesTheSoftwarePictureWithinRounding) {
    const Atlas atlas = varied_atlas();
    const auto renderer = renderer_for(atlas);
    Dice dice(1);
    for (int round = 0; round < 200; ++round) {
        const DrawList list = random_list(dice, atlas, {dice.roll(1, 200), dice.roll(1, 150)}, dice.roll(0, 40));
        renderer->draw(list);
        ASSERT_LE(worst_difference(renderer->read(), draw_reference(list, atlas)), 3) << "round " << round;
    }
}

// A card rounds each step in its own way, and light can double an error.
TEST_P(Gl, EveryMixOfFeaturesGivesTheSoftwarePictureWithinRounding) {
    const Atlas atlas = varied_atlas();
    const auto renderer = renderer_for(atlas);
    Dice dice(3);
    for (unsigned round = 0; round < 160; ++round) {
        // In the large pictures, light is computed in blocks.
        const Size size = round % 53 == 4 ? Size{601, 301} : Size{dice.roll(1, 150), dice.roll(1, 90)};
        DrawList list = random_list(dice, atlas, size, dice.roll(0, 30));
        for (std::size_t index = 0; index < random_features.size(); ++index) {
            if ((round >> index & 1) != 0) random_features[index](dice, list);
        }
        renderer->draw(list);
        ASSERT_LE(worst_difference(renderer->read(), draw_reference(list, atlas)), 4) << "round " << round;
    }
}

TEST_P(Gl, BlitsAmongOtherQuadsGiveTheSoftwarePictureWithinRounding) {
    const Atlas atlas = varied_atlas();
    const auto renderer = renderer_for(atlas);
    Dice dice(4);
    for (unsigned round = 0; round < 64; ++round) {
        // The first list has enough other quads to fill several rows of the texture of their details.
        DrawList list =
            round == 0 ? random_list(dice, atlas, {1400, 900}, 2500) : random_list(dice, atlas, {90, 70}, 20);
        for (Quad& quad : list.quads) {
            if (dice.one_in(2)) make_like_a_blit(dice, quad);
        }
        for (std::size_t index = 0; index < random_features.size(); ++index) {
            if ((round >> index & 1) != 0) random_features[index](dice, list);
        }
        renderer->draw(list);
        ASSERT_LE(worst_difference(renderer->read(), draw_reference(list, atlas)), 4) << "round " << round;
    }
}

TEST_P(Gl, OpaquePixelArtIsExactAtAnyAngleAndFromHalfSizeUp) {
    Dice dice(2);
    Image noise({23, 17});
    for (Color& pixel : noise.pixels) pixel = {dice.byte(), dice.byte(), dice.byte(), 255};
    Atlas atlas;
    add_picture(atlas, noise);
    DrawList list = random_list(dice, atlas, {300, 200}, 300);
    for (Quad& quad : list.quads) {
        quad.smooth = false;
        quad.scale = {std::max(quad.scale.x, 0.5F), std::max(quad.scale.y, 0.5F)};
        quad.tint = white;
        quad.flash = {};
    }
    EXPECT_TRUE(same_pixels(drawn(list, atlas), draw_reference(list, atlas)));
}

TEST_P(Gl, APictureLargerThanATextureHasNoSeam) {
    Image large({4200, 2060});
    for (int y = 0; y < large.height; ++y) {
        for (int x = 0; x < large.width; ++x) {
            large.at(x, y) = {static_cast<std::uint8_t>(x * 7), static_cast<std::uint8_t>(y * 5),
                              static_cast<std::uint8_t>(x / 64 + y / 16), 255};
        }
    }
    Atlas atlas;
    add_picture(atlas, Image({4, 4}, white));
    const PictureId picture = add_picture(atlas, large);
    const PictureId after = add_picture(atlas, Image({4, 4}, {1, 2, 3, 255}));
    for (const float x : {2040.0F, 4090.0F}) {
        const DrawList list{{60, 40},
                            black,
                            {{.picture = picture, .pivot = {x, 2040}, .scale = {2.5F, 2.5F}, .smooth = true}, {after}}};
        EXPECT_LE(worst_difference(drawn(list, atlas), draw_reference(list, atlas)), 1);
    }
}

TEST_P(Gl, P16TilesAndDiscsHaveCleanEdges) {
    constexpr Color green{0, 255, 0, 255};
    Image disc({16, 16});
    for (int i = 0; i < 256; ++i) disc.pixels[i] = std::hypot(i % 16 - 7.5, (i >> 4) - 7.5) < 7 ? white : Color{};
    Atlas atlas;
    const PictureId tile = add_picture(atlas, Image({16, 16}, green)), round = add_picture(atlas, disc);
    const auto renderer = renderer_for(atlas);
    for (const float zoom : {1.0F, 1.5F, 3.0F}) {
        for (int step = 0; step < 20; ++step) {
            DrawList list{{64, 64}};
            for (int i = 0; i < 36; ++i) {
                const auto along = [&](int index) { return (index * 16 - step * 0.1F) * zoom; };
                list.quads.push_back({.picture = tile,
                                      .at = {along(i % 6), along(i / 6)},
                                      .scale = {zoom, zoom},
                                      .smooth = step % 2 == 0});
            }
            renderer->draw(list);
            ASSERT_TRUE(same_pixels(renderer->read(), Image({64, 64}, green)));
        }
    }
    renderer->draw(
        {{64, 64},
         white,
         {{.picture = round, .at = {32, 32}, .pivot = {8, 8}, .scale = {2.5F, 2.5F}, .rotation = 30, .smooth = true}}});
    EXPECT_LE(worst_difference(renderer->read(), Image({64, 64}, white)), 1);
}

TEST_P(Gl, PresentingIsExactAtAWholeScaleAndEvenAtAnother) {
    const Atlas atlas;
    const auto renderer = renderer_for(atlas);
    renderer->draw({{4, 2}, magenta, {{.at = {1, 0}}, {.at = {3, 0}}}});
    renderer->present({20, 12}, {2, 1, 12, 6}, false);
    const DrawList enlarged{{20, 12},
                            black,
                            {{.at = {2, 1}, .scale = {12, 6}, .tint = magenta},
                             {.at = {5, 1}, .scale = {3, 3}},
                             {.at = {11, 1}, .scale = {3, 3}}}};
    EXPECT_TRUE(same_pixels(window_pixels({20, 12}), draw_reference(enlarged, atlas)));

    // At 2.5 pixels a texel, only the pixels that two texels share are mixed.
    renderer->present({10, 5}, {0, 0, 10, 5}, false);
    const Image uneven = window_pixels({10, 5});
    const std::array greens{0, 0, 128, 255, 255, 0, 0, 128, 255, 255};
    for (int x = 0; x < 10; ++x) EXPECT_NEAR(uneven.at(x, 0).g, greens[x], 2) << x;
}

TEST_P(Gl, ALostContextAndOtherContentAreBothFollowed) {
    GlDisplay display(*opened.window, *opened.surface);
    const auto check = [&](const Content& content) {
        DrawList list{{64, 16}};
        for (std::uint32_t id = 1; id <= content.atlas().regions.size(); ++id) {
            list.quads.push_back({.picture = PictureId{id}, .at = {static_cast<float>(id % 8 * 8), 0}});
        }
        ASSERT_FALSE(list.quads.empty());
        const Image picture = display.picture(content, list).or_exit();
        EXPECT_LE(worst_difference(picture, draw_reference(list, content.atlas())), 1);
    };
    const Content first = bake({.files = {{"game.toml", ""}}}).or_exit();
    check(first);
    const int before = opened.surface->context();
    SDL_Event reset{.type = SDL_RENDER_DEVICE_RESET};
    SDL_PushEvent(&reset);
    while (opened.window->poll()) {
    }
    check(first);
    EXPECT_NE(opened.surface->context(), before);
    check(
        bake({.files = {{"game.toml", "fonts.text.color = '#ff0000'\nhud = [{ text = 'Other letters' }]"}}}).or_exit());
}

}  // namespace
}  // namespace bestiary::test

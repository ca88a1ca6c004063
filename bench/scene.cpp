// `scene`: what a busy game draws, with little hidden. A scrolling floor of tiles, 2,000 small creatures and 8 big
// ones over their shadows, all sorted by depth, and 200 spinning, fading sparks.
// `scene-smooth`: the same, filtered, and enlarged from 1280 by 720 to 1920 by 1080.
// `scene-lit`: `scene` in the dark, with 64 coloured lights that move and cast the shadows of 120 walls.
// `scene-effects`: `scene-lit` with additive sparks, multiplying shadows, a zoom of 1.3, grading and a vignette.
#include <string_view>
#include <vector>

#include "bake/sprite/atlas_builder.h"
#include "generated_art.h"
#include "workload.h"

namespace bestiary::bench {

using namespace baker;

namespace {

constexpr Size view{1280, 720};
constexpr int tile = 32;
constexpr int small_creatures = 2000;
constexpr int big_creatures = 8;
constexpr int sparks = 200;
constexpr int lights = 64;
constexpr int walls = 120;

enum Layer : std::int32_t { floor_layer, shadow_layer, body_layer, spark_layer };

struct Figure {
    int size = 0;
    std::vector<Cutout> poses;
    Cutout shadow;
};

Figure cut_figure(AtlasBuilder& builder, int size) {
    Figure figure{.size = size, .shadow = builder.add(soft_shadow({size, size / 2}), {0, 0, size, size / 2})};
    const Image sheet = figure_sheet(size);
    for (int pose = 0; pose < sheet_cells * sheet_cells; ++pose) {
        figure.poses.push_back(builder.add(sheet, {pose % sheet_cells * size, pose / sheet_cells * size, size, size}));
    }
    return figure;
}

struct Art {
    Cutout ground;
    Figure small;
    Figure big;
    Atlas atlas;
};

Art make_art() {
    AtlasBuilder builder;
    return {builder.add(opaque_ground({tile, tile}), {0, 0, tile, tile}), cut_figure(builder, 24),
            cut_figure(builder, 256), builder.finish()};
}

class Scene final : public Workload {
public:
    Scene(std::string_view name, Painter& painter)
        : smooth_(name == "scene-smooth"),
          has_effects_(name == "scene-effects"),
          zoom_(smooth_ ? 1.5F : 1),
          painter_(painter) {
        painter_.use(art_.atlas);
        list_.size = smooth_ ? Size{1920, 1080} : view;
        Dice dice;
        for (int index = 0; index < big_creatures + small_creatures + sparks; ++index) {
            movers_.push_back(
                {{dice.roll(0, view.width), dice.roll(0, view.height)}, {dice.roll(-3, 3), dice.roll(-3, 3)}});
        }
        if (name == "scene-lit" || has_effects_) add_lighting(dice);
        if (!has_effects_) return;
        list_.zoom = {.size = {985, 554}, .factor = 1.3F};
        list_.grading = {.saturation = 0.8F, .contrast = 1.1F, .vignette = {0, 0, 0, 160}};
    }

    int count() const override { return static_cast<int>(movers_.size()); }

    void play(int frame) override {
        list_.quads.clear();
        for (int y = 0; y < view.height; y += tile) {
            for (int x = -(frame % tile); x < view.width; x += tile) add(art_.ground, {x, y}, {}, floor_layer);
        }
        for (int index = 0; index < count(); ++index) {
            const Mover& mover = movers_[index];
            const Point at{wrap(mover.start.x + mover.velocity.x * frame, view.width),
                           wrap(mover.start.y + mover.velocity.y * frame, view.height)};
            if (index < big_creatures + small_creatures) {
                add_creature(index < big_creatures ? art_.big : art_.small, at, mover.velocity.x < 0,
                             index * 8 + frame / 4);
            } else {
                add_spark(at, index + frame);
            }
            if (index < std::ssize(list_.lighting.lights))
                list_.lighting.lights[index].at = {static_cast<float>(at.x), static_cast<float>(at.y)};
        }
        list_.sort();
        painter_.draw(list_);
    }

private:
    struct Mover {
        Point start;
        Point velocity;
    };

    // The walls are blocks of up to 3 by 2 tiles. They cast shadows but are not drawn, so the quads are those of
    // `scene`.
    void add_lighting(Dice& dice) {
        const auto roll = [&](int least, int most) { return static_cast<float>(dice.roll(least, most)); };
        const auto channel = [&] { return static_cast<std::uint8_t>(dice.roll(60, 255)); };
        Lighting& lighting = list_.lighting;
        lighting.ambient = {32, 32, 64, 255};
        for (int index = 0; index < lights; ++index) {
            lighting.lights.push_back({.radius = roll(64, 192),
                                       .color = {channel(), channel(), channel(), 255},
                                       .cone = index % 4 == 0 ? 70.0F : 360,
                                       .direction = roll(0, 359)});
        }
        for (int index = 0; index < walls; ++index) {
            const FloatPair a{roll(0, view.width / tile) * tile, roll(0, view.height / tile) * tile};
            const FloatPair c{a.x + roll(1, 3) * tile, a.y + roll(1, 2) * tile}, b{c.x, a.y}, d{a.x, c.y};
            lighting.edges.insert(lighting.edges.end(), {{a, b}, {b, c}, {c, d}, {d, a}});
        }
    }

    Quad& add(const Cutout& cutout, Point at, Point pivot, Layer layer) {
        return list_.quads.emplace_back(Quad{
            .picture = cutout.picture,
            .at = {static_cast<float>(at.x) * zoom_, static_cast<float>(at.y) * zoom_},
            .pivot = {static_cast<float>(pivot.x - cutout.offset.x), static_cast<float>(pivot.y - cutout.offset.y)},
            .scale = {zoom_, zoom_},
            .smooth = smooth_,
            .layer = layer,
            .depth = static_cast<float>(at.y)});
    }

    void add_creature(const Figure& figure, Point feet, bool faces_left, int age) {
        Quad& shadow = add(figure.shadow, feet, {figure.size / 2, figure.size / 4}, shadow_layer);
        if (has_effects_) shadow.blend = Blend::multiply;
        Quad& body = add(figure.poses[age % figure.poses.size()], feet, {figure.size / 2, figure.size}, body_layer);
        body.flip_x = faces_left;
        body.ground_row = static_cast<std::int16_t>(feet.y);
        if (age % 19 == 0) body.flash = {255, 255, 255, 200};
    }

    void add_spark(Point at, int age) {
        Quad& spark = add(art_.small.poses[0], at, {art_.small.size / 2, art_.small.size / 2}, spark_layer);
        spark.rotation = static_cast<float>(age * 7);
        spark.tint = {255, 220, 120, static_cast<std::uint8_t>(255 - age % 200)};
        if (has_effects_) spark.blend = Blend::add;
    }

    bool smooth_;
    bool has_effects_;
    float zoom_;
    std::vector<Mover> movers_;
    Art art_ = make_art();
    Painter& painter_;
    DrawList list_;
};

}  // namespace

MadeWorkload make_scene(const Setup& setup) {
    if (!setup.inputs.empty()) return Problem{{setup.name}, "this workload has no input files; leave out --inputs"};
    return {std::make_unique<Scene>(setup.name, setup.painter)};
}

}  // namespace bestiary::bench
